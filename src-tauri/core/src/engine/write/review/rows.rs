//! Keeping the inbox's rows right as notes and their lines change apart from each other.

use std::collections::{BTreeMap, HashSet};

use crate::disk::FileChange;
use crate::engine::ItemChange;
use crate::engine::catalog::Catalog;
use crate::engine::write::marks::MarkPlan;
use crate::model::{Id, Item, Kind, Mark, MarkKind, Saved};

impl MarkPlan {
    /// What the person put off comes back once it says something else.
    pub(super) fn end_snoozes(&mut self, changes: &[ItemChange]) {
        for change in changes {
            // A suggestion that is only made once more has a new version and the same words.
            if let (Some(old), Some(new)) = (&change.before, &change.after)
                && old.kind == Kind::Suggestion
                && old.text == new.text
            {
                continue;
            }
            for item in change.sides() {
                for id in item.about().iter().chain([&item.id]) {
                    if self.get((MarkKind::Later, *id)).is_some() {
                        self.set(MarkKind::Later, *id, None);
                    }
                }
            }
        }
    }

    /// A note has a row for as long as a change to its line waits, even if its own file is as it was.
    pub(super) fn keep_lines_with_notes(&mut self, catalog: &Catalog, changes: &[ItemChange]) {
        // By id, each note concerned: its store, and its change if its file has one.
        let mut notes = BTreeMap::<Id, (Id, Option<&ItemChange>)>::new();
        for change in changes {
            let item = change.item();
            if item.kind == Kind::Note {
                notes.insert(item.id, (item.store, Some(change)));
            } else if item.is_pointer() {
                for note in item.about() {
                    notes.entry(*note).or_insert((item.store, None));
                }
            }
        }
        for (id, (store, change)) in notes {
            if self.saved(id).is_some_and(|row| !row.is_line_only()) {
                continue;
            }
            let row =
                self.saved(Item::pointer_id(store, id)).filter(|line| !line.is_move()).and_then(|line| {
                    let note = match change {
                        Some(change) => change.after.as_ref(),
                        None => catalog.item(id).ok(),
                    };
                    let note = note.filter(|note| !note.archived)?;
                    Some(Saved { before: Some(note.clone()), after: Some(note.clone()), ..line })
                });
            self.set(MarkKind::Saved, id, row.map(|row| Mark::Saved(Box::new(row))));
        }
    }

    /// Carries what Memtend itself does to an index or a graph over to the changes to its parts that wait.
    pub(crate) fn follow_parts(&mut self, catalog: &Catalog, files: &[FileChange], items: &[ItemChange]) {
        let mut stores: HashSet<Id> = files.iter().map(|file| file.store).collect();
        stores.retain(|store| self.saved_in(*store).any(|row| row.item().kind.is_part()));
        let mut changes = Vec::new();
        for file in files.iter().filter(|file| stores.contains(&file.store)) {
            changes.extend(catalog.part_changes(std::slice::from_ref(file)));
        }
        for change in &changes {
            self.fold(change, None);
        }
        changes.extend(items.iter().filter(|change| stores.contains(&change.item().store)).cloned());
        self.keep_lines_with_notes(catalog, &changes);
    }
}
