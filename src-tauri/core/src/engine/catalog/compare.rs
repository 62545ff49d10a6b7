//! What a change to a file does to its items.

use std::path::Path;
use std::sync::Arc;

use jiff::Timestamp;

use super::{Catalog, Reading};
use crate::disk::{FileChange, Node};
use crate::engine::ItemChange;
use crate::model::{Id, Item, Kind, Store};
use crate::text::merge::{Identity, Piece, align, origins};

fn pieces(items: &[Item]) -> Vec<Piece<'_>> {
    items.iter().map(|item| Piece { key: item.id, text: (&*item.text).into(), line: item.line }).collect()
}

/// The items that a change to a file adds, alters or removes. The file's new reading comes with them if it had to
/// be parsed, so that the next snapshot need not do that again.
pub fn compare(catalog: &Catalog, change: &FileChange) -> (Vec<ItemChange>, Option<Reading>) {
    let Ok(open_store) = catalog.survey().open_store(change.store) else { return Default::default() };
    let store = &open_store.store;
    let path: Arc<Path> = change.path.clone().into();
    if open_store.format.holds(store, &path)
        && let Some([before, after]) = open_store.format.capabilities().shortcuts.differing(
            store,
            &path,
            [&change.before, &change.after],
        )
    {
        return (between(store, &before, &after), None);
    }
    let known = catalog.already_read(change.store, &path);
    let parse_unless_known = |node: &Node| match known {
        Some(known) if node.is_file() && known.hash == Id::of(node.bytes()) => None,
        _ => Some(Reading::of(open_store, &path, node, Some(Timestamp::now()))),
    };
    let old = parse_unless_known(&change.before);
    let new = parse_unless_known(&change.after);
    let [before, after] =
        [&old, &new].map(|parsed| parsed.as_ref().or(known).map_or(&[][..], |reading| &reading.items));
    let changes = between(store, before, after);
    (changes, if change.after.is_file() { new } else { None })
}

impl Catalog {
    /// What some changes to files do besides: to the lines of an index, and to the relations of a graph.
    pub fn part_changes(&self, changes: &[FileChange]) -> Vec<ItemChange> {
        let mut parts = Vec::new();
        for change in changes {
            let Ok(open_store) = self.survey().open_store(change.store) else { continue };
            let path = change.path.as_path().into();
            parts.extend(open_store.format.capabilities().references.changed_parts(
                &open_store.store,
                &path,
                [&change.before, &change.after],
            ));
        }
        parts
    }
}

/// What differs between the items of two versions of a file.
pub fn between(store: &Store, before: &[Item], after: &[Item]) -> Vec<ItemChange> {
    // A fact's id is its text, so an edited one has to be told from a new one by likeness.
    let by_text = matches!(store.role.kind(), Kind::Fact | Kind::Log);
    let places = align(&pieces(before), &pieces(after), if by_text { Identity::Text } else { Identity::Key });
    let mut changes = Vec::new();
    for (old, place) in before.iter().zip(&places) {
        let new = place.map(|at| &after[at]);
        if new.is_none_or(|new| new.version != old.version) {
            changes.push(ItemChange { before: Some(old.clone()), after: new.cloned() });
        }
    }
    for (new, origin) in after.iter().zip(origins(&places, after.len())) {
        if origin.is_none() {
            changes.push(ItemChange { before: None, after: Some(new.clone()) });
        }
    }
    changes
}
