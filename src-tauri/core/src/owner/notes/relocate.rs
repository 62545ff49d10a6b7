//! Renaming, archiving, restoring and deleting a note's own file. The rest of the store [follows](super::follow).

use std::collections::{HashMap, VecDeque};

use super::backlog::{self, Backlog, archive_folder};
use super::follow::{Earlier, Journey, Way};
use super::listing::{self, Line};
use super::{name_of, unarchived};
use crate::format::links;
use crate::model::{Id, Item, OperationId, Refusal, Result};
use crate::owner::Desk;
use crate::text::splice;

/// A note's text with its own links leading from `to` where they led from `from`, spelled as in `earlier` if they can be.
fn rebased(text: &str, from: &str, to: &str, earlier: &str) -> String {
    let mut spellings = HashMap::<_, VecDeque<&str>>::new();
    for old in links::links(earlier) {
        spellings.entry((old.label, links::rebased(to, from, old.target))).or_default().push_back(old.target);
    }
    let edits = links::links(text).into_iter().filter_map(|link| {
        let target = links::rebased(from, to, link.target)?;
        let old = spellings.get_mut(&(link.label, Some(link.target.into()))).and_then(VecDeque::pop_front);
        Some((link.target_span, old.map_or(target, String::from)))
    });
    splice(text, edits.collect())
}

fn travel(desk: &mut Desk, item: &Item, to: String, way: Way) -> Result<()> {
    let from = name_of(desk, &item.path);
    let earlier =
        if let Way::Restored(Some(archiving)) = way { Earlier::of(desk, archiving, &to) } else { None };
    let text =
        rebased(&desk.text(&item.path)?, &from, &to, earlier.as_ref().map_or("", |earlier| &earlier.text));
    let moved = desk.node(&item.path)?.holding(text);
    desk.files.step.made = None;
    desk.create(&desk.store.path.join(&to), moved)?;
    desk.remove(&item.path)?;
    Backlog::of(desk).journeys.push(Journey { item: item.clone(), from, to, way });
    Ok(())
}

/// The store follows at once, since the next step may give the old name to another note.
pub fn rename(desk: &mut Desk, item: &Item, to: &str) -> Result<()> {
    travel(desk, item, to.into(), Way::Renamed)?;
    backlog::catch_up(desk)?;
    let path = desk.store.path.join(to);
    let version = Id::of(desk.text(&path)?);
    desk.files.step.made = Some((path, version));
    Ok(())
}

pub fn archive(desk: &mut Desk, item: &Item) -> Result<()> {
    let folder = archive_folder(desk);
    let name = name_of(desk, &item.path);
    // An earlier note of the same name keeps its place.
    let mut to = format!("{folder}{name}");
    let mut nth = 1;
    while !desk.node(&desk.store.path.join(&to))?.is_absent() {
        nth += 1;
        to = format!("{folder}{}-{nth}.md", links::stem(&name));
    }
    travel(desk, item, to, Way::Archived)
}

/// Says that the note which has just been archived gave way to another item: `heir`, if that is a note of this store.
pub fn gave_way(desk: &mut Desk, heir: Option<&Item>) {
    let heir = heir.map(|heir| name_of(desk, &heir.path));
    if let Some(journey) = Backlog::of(desk).journeys.last_mut() {
        journey.way = Way::Merged { heir };
    }
}

/// The name that a note had, less the number that told it from an earlier one in the archive.
fn live_name(desk: &mut Desk, name: &str, archiving: Option<OperationId>) -> Result<String> {
    let numbered = links::stem(name).rsplit_once('-').filter(|(_, nth)| nth.parse::<u32>().is_ok());
    let (Some((stem, _)), Some(archiving)) = (numbered, archiving) else { return Ok(name.into()) };
    let was_there = |name: &str, operation| {
        desk.records.before(operation, &desk.store.path.join(name)).is_ok_and(|node| !node.is_absent())
    };
    let left = |name| was_there(name, archiving) && !was_there(name, archiving + 1);
    let plain = format!("{stem}.md");
    let was_plain = !left(name) && left(&plain) && desk.node(&desk.store.path.join(&plain))?.is_absent();
    Ok(if was_plain { plain } else { name.into() })
}

pub fn restore(desk: &mut Desk, item: &Item) -> Result<()> {
    let from = name_of(desk, &item.path);
    let archiving = desk.records.origin(item.id);
    let name = live_name(desk, unarchived(&from).ok_or(Refusal::Changed)?, archiving)?;
    let line = Line::back(name.clone(), item, archiving);
    listing::check_room(desk, &line)?;
    travel(desk, item, name, Way::Restored(archiving))?;
    desk.files.set_folder(desk.store.id, item.path.parent().unwrap_or(&item.path), false);
    Backlog::of(desk).lines.push(line);
    Ok(())
}

/// Lines that are about the note go with it. Elsewhere in the index and the archive, a link to it becomes its words.
pub fn delete(desk: &mut Desk, item: &Item) -> Result<()> {
    let from = name_of(desk, &item.path);
    desk.remove(&item.path)?;
    Backlog::of(desk).journeys.push(Journey {
        item: item.clone(),
        from,
        to: String::new(),
        way: Way::Deleted,
    });
    Ok(())
}
