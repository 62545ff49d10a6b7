//! Renaming, archiving, restoring and deleting a note's own file. The rest of the store [follows](super::follow).

use std::collections::{HashMap, VecDeque};

use super::backlog::{self, Backlog, archive_folder};
use super::follow::{Earlier, Journey, Way};
use super::listing::{self, Line};
use super::{name_of, unarchived};
use crate::engine::{Made, StoreTransaction};
use crate::model::{Item, OperationId, Refusal, Result};
use crate::text::{links, splice};

/// A note's text with its own links leading from `to` where they led from `from`, spelled as in `earlier` if they can be.
fn rebased(text: &str, from: &str, to: &str, earlier: &str) -> String {
    let mut spellings = HashMap::<_, VecDeque<&str>>::new();
    for old in links::with_definitions(earlier) {
        spellings.entry((old.label, links::rebased(to, from, old.target))).or_default().push_back(old.target);
    }
    let edits = links::with_definitions(text).into_iter().filter_map(|link| {
        let target = links::rebased(from, to, link.target)?;
        let old = spellings.get_mut(&(link.label, Some(link.target.into()))).and_then(VecDeque::pop_front);
        Some((link.target_span, old.map_or(target, String::from)))
    });
    splice(text, edits.collect())
}

fn travel(transaction: &mut StoreTransaction, item: &Item, to: String, way: Way) -> Result<Made> {
    let from = name_of(transaction, &item.path);
    let earlier = if let Way::Restored(Some(archiving)) = way {
        Earlier::of(transaction, archiving, &to)
    } else {
        None
    };
    let text = rebased(
        &transaction.text(&item.path)?,
        &from,
        &to,
        earlier.as_ref().map_or("", |earlier| &earlier.text),
    );
    let made = Made::of(&transaction.store.path.join(&to), &text);
    let moved = transaction.node(&item.path)?.holding(text);
    transaction.create(&transaction.store.path.join(&to), moved)?;
    transaction.remove(&item.path)?;
    Backlog::of(transaction).journeys.push(Journey { item: item.clone(), from, to, way });
    Ok(made)
}

/// The store follows at once, since the next step may give the old name to another note.
pub fn rename(transaction: &mut StoreTransaction, item: &Item, to: &str) -> Result<Made> {
    travel(transaction, item, to.into(), Way::Renamed)?;
    backlog::catch_up(transaction)?;
    let path = transaction.store.path.join(to);
    Ok(Made::of(&path, &transaction.text(&path)?))
}

pub fn archive(transaction: &mut StoreTransaction, item: &Item) -> Result<Made> {
    let folder = archive_folder(transaction);
    let name = name_of(transaction, &item.path);
    // An earlier note of the same name keeps its place.
    let mut to = format!("{folder}{name}");
    let mut nth = 1;
    while !transaction.node(&transaction.store.path.join(&to))?.is_absent() {
        nth += 1;
        to = format!("{folder}{}-{nth}.md", links::stem(&name));
    }
    travel(transaction, item, to, Way::Archived)
}

/// Says that the note which has just been archived gave way to another item: `heir`, if that is a note of this store.
pub fn gave_way(transaction: &mut StoreTransaction, heir: Option<&Item>) {
    let heir = heir.map(|heir| name_of(transaction, &heir.path));
    if let Some(journey) = Backlog::of(transaction).journeys.last_mut() {
        journey.way = Way::Merged { heir };
    }
}

/// The name that a note had, less the number that told it from an earlier one in the archive.
fn live_name(
    transaction: &mut StoreTransaction,
    name: &str,
    archiving: Option<OperationId>,
) -> Result<String> {
    let numbered = links::stem(name).rsplit_once('-').filter(|(_, nth)| nth.parse::<u32>().is_ok());
    let (Some((stem, _)), Some(archiving)) = (numbered, archiving) else { return Ok(name.into()) };
    let was_there = |name: &str, operation| {
        transaction
            .records
            .before(operation, &transaction.store.path.join(name))
            .is_ok_and(|node| !node.is_absent())
    };
    let left = |name| was_there(name, archiving) && !was_there(name, archiving + 1);
    let plain = format!("{stem}.md");
    let was_plain =
        !left(name) && left(&plain) && transaction.node(&transaction.store.path.join(&plain))?.is_absent();
    Ok(if was_plain { plain } else { name.into() })
}

pub fn restore(transaction: &mut StoreTransaction, item: &Item) -> Result<Made> {
    let from = name_of(transaction, &item.path);
    let archiving = transaction.records.origin(item.id);
    let name = live_name(transaction, unarchived(&from).ok_or(Refusal::Changed)?, archiving)?;
    let line = Line::back(name.clone(), item, archiving);
    listing::check_room(transaction, &line)?;
    let made = travel(transaction, item, name, Way::Restored(archiving))?;
    transaction.files.set_folder(transaction.store.id, item.path.parent().unwrap_or(&item.path), false);
    Backlog::of(transaction).lines.push(line);
    Ok(made)
}

/// Lines that are about the note go with it. Elsewhere in the index and the archive, a link to it becomes its words.
pub fn delete(transaction: &mut StoreTransaction, item: &Item) -> Result<()> {
    let from = name_of(transaction, &item.path);
    transaction.remove(&item.path)?;
    Backlog::of(transaction).journeys.push(Journey {
        item: item.clone(),
        from,
        to: String::new(),
        way: Way::Deleted,
    });
    Ok(())
}
