//! Making one item of several that say the same. Those that give way are archived, so no word is lost.

use std::collections::HashSet;

use crate::disk;
use crate::format::{index, links};
use crate::model::{Can, Edit, Fields, Id, Item, Kind, Refusal, Result, Target};
use crate::owner::notes::{ARCHIVE, INDEX, is_called};
use crate::text::{fingerprint, splice};
use crate::write::Planner;
use crate::write::library::{packed, takes};

/// The list, in the archive, of the index lines of notes that gave way.
const MERGED: &str = "merged-notes.md";

pub fn merge(
    planner: &mut Planner,
    keep: Target,
    others: &[Target],
    text: Option<&str>,
    to: Option<Id>,
) -> Result<()> {
    if others.is_empty() || others.iter().any(|other| other.id == keep.id) {
        return Err(Refusal::invalid("merge", ""));
    }
    let kept = planner.item(keep, Can::Edit)?;
    let text = text.unwrap_or(&kept.text);
    planner.did("edited", &kept);
    match to.filter(|to| *to != kept.store) {
        Some(to) => {
            let store = planner.catalog().store(to)?;
            if !takes(store, kept.kind) {
                return Err(Refusal::CannotHold);
            }
            let mut fields = packed(&mut planner.desk(kept.store)?, &kept, store)?;
            if text != kept.text {
                fields.text = Some(text.into());
                fields.original.iter_mut().for_each(|original| original.file = None);
            }
            planner.desk(to)?.add(&fields)?;
            retire(planner, &kept)?;
        }
        None if text == kept.text => {}
        None => drop(planner.edit(&Edit { target: keep, fields: Fields::text(text), base: None })?),
    }
    for &other in others {
        let other = planner.item(other, Can::Archive)?;
        if to.is_none() && other.kind == Kind::Note && other.store == kept.store {
            relink(planner, &other, &kept)?;
        }
        retire(planner, &other)?;
    }
    planner.marks.unwanted(&kept, false);
    Ok(())
}

/// Archives an item. What only its line in the index says is kept in a list, from which restoring takes it again.
fn retire(planner: &mut Planner, item: &Item) -> Result<()> {
    let mut desk = planner.desk(item.store)?;
    if let Some(path) = desk.store.index.as_deref().filter(|_| item.kind == Kind::Note) {
        let (name, list) = (disk::relative(&item.path, &desk.store.path), format!("{ARCHIVE}{MERGED}"));
        let (index, source) = (desk.text(path)?, desk.text(&item.path)?);
        let own = index::pointers(&index).into_iter().filter(|pointer| {
            pointer.owns_line
                && links::leads_to(INDEX, pointer.link.target, &name)
                && !source.contains(pointer.hook)
        });
        let lines = own.map(|it| index::line(it.link.label, &links::target(&list, &name), it.hook));
        desk.rewrite(&desk.store.path.join(&list), |text| {
            lines.fold(text.into(), |text, line| index::insert(&text, None, &line))
        })?;
    }
    planner.archive(item.into())?;
    // These words are still wanted, only not twice.
    planner.marks.unwanted(item, false);
    Ok(())
}

/// Wikilinks to a note that gives way lead to the one that stays.
fn relink(planner: &mut Planner, from: &Item, to: &Item) -> Result<()> {
    let slug = links::stem(disk::name(&to.path));
    let edits = |text: &str| -> Vec<_> {
        let own = links::wikilinks(text).into_iter().filter(|link| is_called(from, link.name));
        let alias = |alias: Option<&str>| alias.map(|alias| format!("|{alias}")).unwrap_or_default();
        own.map(|link| (link.span, format!("[[{slug}{}]]", alias(link.alias)))).collect()
    };
    let notes = planner.catalog().items(from.store);
    let notes = notes.filter(|note| note.can(Can::Edit) && ![from.id, to.id].contains(&note.id));
    let mut desk = planner.desk(from.store)?;
    for note in notes.filter(|note| !edits(&note.text).is_empty()) {
        desk.rewrite(&note.path, |text| splice(text, edits(text)))?;
    }
    Ok(())
}

/// The kept item's text, followed by each line that only the others have.
pub fn combined(kept: &Item, others: &[&Item]) -> String {
    let mut said: HashSet<Id> = kept.text.lines().map(fingerprint).collect();
    let gap = if kept.kind == Kind::Note { "\n\n" } else { "\n" };
    let mut text = kept.text.clone();
    for part in others.iter().flat_map(|other| other.text.split(gap)) {
        // A paragraph comes whole, so that its code and lists stay sound.
        let new = part.lines().filter(|line| !line.trim().is_empty() && said.insert(fingerprint(line)));
        if new.count() > 0 && !text.contains(part.trim()) {
            text = text + gap + part.trim_matches('\n');
        }
    }
    text
}
