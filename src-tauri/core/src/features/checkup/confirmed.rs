//! What the person has said is still true. That holds until the words change, or new evidence comes.

use jiff::Timestamp;

use super::Doubt;
use crate::engine::Snapshot;
use crate::engine::catalog::Catalog;
use crate::engine::write::Planner;
use crate::features::display::row;
use crate::model::{Confirmation, Id, Item, Kind, Mark, MarkKind, Refusal, Result, Target};
use crate::text::exact;

/// A hash of all that an agent reads of an item: its text, its summary and its index line.
pub(super) fn words_of(catalog: &Catalog, item: &Item) -> Id {
    let hook = row::listed(catalog, item).map(|listed| listed.hook).unwrap_or_default();
    exact::id(&item.text).and(item.summary().unwrap_or("")).and(hook)
}

/// When the person confirmed an item, if it has not changed since.
pub fn when(snapshot: &Snapshot, item: &Item) -> Option<Timestamp> {
    snapshot.marks.confirmed(item.store, words_of(&snapshot.catalog, item))
}

pub(super) fn when_answered(snapshot: &Snapshot, doubt: &Doubt) -> Option<Timestamp> {
    snapshot.marks.confirmed(doubt.key.store, doubt.key.words)
}

/// Whether the person has answered a doubt, or confirmed all its items, since its evidence arose.
pub(super) fn settles(snapshot: &Snapshot, doubt: &Doubt) -> bool {
    let covers =
        |time: Option<Timestamp>| time.is_some_and(|time| doubt.since.is_none_or(|since| since <= time));
    covers(when_answered(snapshot, doubt))
        || doubt.items_in(&snapshot.catalog).iter().all(|item| covers(when(snapshot, item)))
}

pub(super) fn is_memory(item: &Item) -> bool {
    matches!(item.kind, Kind::Note | Kind::Fact | Kind::Document) && !item.archived
}

/// The items that are counted as the person's memories, each of which can be confirmed.
pub fn memories(catalog: &Catalog) -> Vec<&Item> {
    catalog.items_in(super::is_checked).into_iter().filter(|item| is_memory(item)).collect()
}

pub(super) fn mark(planner: &mut Planner, store: Id, words: Id) {
    let confirmation = Confirmation { words, time: planner.now.timestamp() };
    planner.marks.set(MarkKind::Confirmed, confirmation.key(store), Some(Mark::Confirmed(confirmation)));
}

/// An item as it is on the disk, if that is as the person saw it.
pub(super) fn as_seen(planner: &mut Planner, target: Target) -> Result<Item> {
    let known = planner.catalog().item(target.id)?;
    let item = planner.fresh(known.store, &known.path, known.id)?;
    item.filter(|item| item.version == target.version.unwrap_or(known.version)).ok_or(Refusal::Changed)
}

/// Confirms an item as part of an operation, and gives it.
pub fn confirm(planner: &mut Planner, target: Target) -> Result<Item> {
    let item = as_seen(planner, target)?;
    mark(planner, item.store, words_of(planner.catalog(), &item));
    Ok(item)
}
