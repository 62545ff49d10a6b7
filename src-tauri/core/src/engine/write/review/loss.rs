//! Whether a change loses anything, and whether it loses a lot.

use std::collections::{HashMap, HashSet};

use crate::engine::ItemChange;
use crate::engine::catalog::Catalog;
use crate::engine::write::moves::words;
use crate::model::{Id, Item, Kind, Store};
use crate::text::tokens;

/// Losing this many items at once is a large loss in any store.
const MANY: usize = 10;
/// So is losing this many, if no more than as many again are left.
const SEVERAL: usize = 3;
/// So is cutting one item down to a quarter, if that takes this many bytes.
const MUCH_TEXT: usize = 2000;
/// A correction replaces no more words than this.
const CORRECTION: usize = 3;

/// Whether a change takes words away, as against adding some or correcting a few.
pub fn loses_text(change: &ItemChange) -> bool {
    let Some(before) = &change.before else { return false };
    let Some(after) = &change.after else { return true };
    let mut balance = HashMap::<&str, isize>::new();
    for (item, sign) in [(before, -1), (after, 1)] {
        let all = tokens(&item.text).into_iter().chain(tokens(item.description().unwrap_or("")));
        for word in all.filter(|token| token.contains(char::is_alphanumeric)) {
            *balance.entry(word).or_default() += sign;
        }
    }
    let lost: usize = balance.values().filter(|count| **count < 0).map(|count| count.unsigned_abs()).sum();
    let gained: usize = balance.values().filter(|count| **count > 0).map(|count| count.unsigned_abs()).sum();
    lost > gained || lost > CORRECTION
}

/// The items that are gone, and that have not come again under another name or in the archive.
pub fn deleted(items: &[ItemChange]) -> Vec<&Item> {
    let gone = items.iter().filter(|change| change.after.is_none()).map(ItemChange::item);
    let mut gone: Vec<&Item> = gone.filter(|item| item.kind != Kind::Index).collect();
    if !gone.is_empty() {
        let added = items.iter().filter(|change| change.before.is_none());
        let added: HashSet<Id> = added.filter_map(|change| words(change.item())).collect();
        gone.retain(|item| words(item).is_none_or(|words| !added.contains(&words)));
    }
    gone
}

fn count_added(changes: &[ItemChange], kind: Kind) -> usize {
    let added = changes.iter().filter(|change| change.before.is_none()).map(ItemChange::item);
    added.filter(|item| item.kind == kind && !item.archived).count()
}

fn is_gutted(change: &ItemChange) -> bool {
    let (Some(before), Some(after)) = (&change.before, &change.after) else { return false };
    before.kind != Kind::Index
        && before.text.len() >= after.text.len() + MUCH_TEXT
        && before.text.len() >= 4 * after.text.len()
}

/// Whether these changes to a store's items and parts lose enough that the person should be told at once.
pub fn is_large(catalog: &Catalog, store: &Store, items: &[ItemChange], parts: &[ItemChange]) -> bool {
    if store.role.is_queue() {
        return false;
    }
    let lost = deleted(items).len();
    if lost >= MANY || !store.role.is_curated() {
        return lost >= MANY;
    }
    let kind = store.role.kind();
    let live = || catalog.items(store.id).filter(|item| item.kind == kind && !item.archived).count();
    if items.iter().any(is_gutted) || lost >= SEVERAL && lost + count_added(items, kind) >= live() {
        return true;
    }

    let mut removed: Vec<&Item> =
        parts.iter().filter(|change| change.after.is_none()).map(ItemChange::item).collect();
    if removed.len() < SEVERAL {
        return false;
    }
    // A pointer or a relation that goes along with its item is no further loss.
    let exists = |id: &Id| catalog.item(*id).is_ok();
    removed.retain(|part| match part.kind {
        Kind::Relation => part.about().iter().all(exists),
        _ => !part.is_pointer() || part.about().iter().any(exists),
    });
    let index = store.index.as_deref().filter(|_| kind == Kind::Note);
    let in_index = index.map(|path| catalog.reading(store.id, path).map_or(0, |index| index.parts().len()));
    let is_half = in_index.is_some_and(|left| removed.len() + count_added(parts, Kind::IndexText) >= left);
    removed.len() >= MANY || removed.len() >= SEVERAL && is_half
}
