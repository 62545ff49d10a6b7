//! What a change to a file does to its items.

use std::path::Path;
use std::sync::Arc;

use jiff::Timestamp;

use super::{Catalog, Reading};
use crate::disk::{FileChange, Node};
use crate::model::{Id, Item, Kind, Store};
use crate::owner::ItemChange;
use crate::text::merge::{Identity, Piece, align, origins};

fn pieces(items: &[Item]) -> Vec<Piece<'_>> {
    items.iter().map(|item| Piece { key: item.id, text: (&*item.text).into(), line: item.line }).collect()
}

/// With the file's new reading, if it had to be parsed, so that the next snapshot need not do that again.
pub fn compare(catalog: &Catalog, change: &FileChange) -> (Vec<ItemChange>, Option<Reading>) {
    let Ok(shelf) = catalog.survey().shelf(change.store) else { return Default::default() };
    let (store, path): (_, Arc<Path>) = (&shelf.store, change.path.clone().into());
    if shelf.keeper.holds(store, &path)
        && let Some([before, after]) = shelf.keeper.differing(store, &path, [&change.before, &change.after])
    {
        return (between(store, &before, &after), None);
    }
    let known = catalog.already_read(change.store, &path);
    let parse = |node: &Node| match known {
        Some(known) if node.is_file() && known.hash == Id::of(node.bytes()) => None,
        _ => Some(Reading::of(shelf, &path, node, Some(Timestamp::now()))),
    };
    let (old, new) = (parse(&change.before), parse(&change.after));
    let [before, after] =
        [&old, &new].map(|own| own.as_ref().or(known).map_or(&[][..], |reading| &reading.items));
    (between(store, before, after), new.filter(|_| change.after.is_file()))
}

impl Catalog {
    /// What some changes to files do besides: to the lines of an index, and to the relations of a graph.
    pub fn part_changes(&self, changes: &[FileChange]) -> Vec<ItemChange> {
        let mut parts = Vec::new();
        for change in changes {
            let Ok(shelf) = self.survey().shelf(change.store) else { continue };
            let path = change.path.as_path().into();
            parts.extend(shelf.keeper.changed_parts(&shelf.store, &path, [&change.before, &change.after]));
        }
        parts
    }
}

fn between(store: &Store, before: &[Item], after: &[Item]) -> Vec<ItemChange> {
    // A fact's id is its text, so an edited one has to be told from a new one by likeness.
    let by_text = matches!(store.role.kind(), Kind::Fact | Kind::Log);
    let places = align(&pieces(before), &pieces(after), if by_text { Identity::Text } else { Identity::Key });
    let changed = before.iter().zip(&places).filter_map(|(old, place)| {
        let new = place.map(|at| &after[at]);
        new.is_none_or(|new| new.version != old.version)
            .then(|| ItemChange { before: Some(old.clone()), after: new.cloned() })
    });
    let added = after.iter().zip(origins(&places, after.len())).filter(|(_, origin)| origin.is_none());
    changed.chain(added.map(|(new, _)| ItemChange { before: None, after: Some(new.clone()) })).collect()
}
