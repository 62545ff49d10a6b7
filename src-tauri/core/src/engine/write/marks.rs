//! The marks of a plan: what Memtend itself will know differently once it is committed.

use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use jiff::Timestamp;

use crate::engine::history::MarkChange;
use crate::engine::{ItemChange, parts};
use crate::model::policy::Proposal;
use crate::model::{Fields, Id, Item, Kind, Mark, MarkKey, MarkKind, Marks, OperationId, Saved, Target};
use crate::text::{fingerprint, rejection_id};

pub struct MarkPlan {
    before: Arc<Marks>,
    changed: BTreeMap<MarkKey, Option<Arc<Mark>>>,
    pub(super) edits: usize,
    /// The ids of what [`Marks::parts`] gave when the plan began.
    parts: OnceCell<HashMap<Id, Vec<Id>>>,
}

impl MarkPlan {
    pub fn new(before: Arc<Marks>) -> Self {
        Self { before, changed: BTreeMap::new(), edits: 0, parts: OnceCell::new() }
    }

    pub fn get(&self, key: MarkKey) -> Option<Arc<Mark>> {
        self.changed.get(&key).cloned().unwrap_or_else(|| self.before.get(key).cloned())
    }

    pub fn put(&mut self, key: MarkKey, mark: Option<Arc<Mark>>) {
        self.changed.insert(key, mark);
        self.edits += 1;
    }

    pub fn set(&mut self, kind: MarkKind, id: Id, mark: Option<Mark>) {
        self.put((kind, id), mark.map(Arc::new));
    }

    pub fn saved(&self, item: Id) -> Option<Saved> {
        self.get((MarkKind::Saved, item))?.as_saved().cloned()
    }

    /// One store's rows of the inbox, as they were when the plan began.
    pub fn saved_in(&self, store: Id) -> impl Iterator<Item = &Saved> {
        self.before.saved_in(store)
    }

    pub fn proposal(&self, id: Id) -> Option<Proposal> {
        self.get((MarkKind::Proposal, id))?.as_proposal().cloned()
    }

    /// The changes to index text and relations that belonged to a row when the plan began.
    pub fn parts_of(&self, row: Id) -> Vec<Saved> {
        let parts = self.parts.get_or_init(|| {
            let ids = |parts: Vec<&Saved>| parts.iter().map(|part| part.item().id).collect();
            self.before.parts().into_iter().map(|(row, parts)| (row, ids(parts))).collect()
        });
        parts.get(&row).into_iter().flatten().filter_map(|id| self.before.saved(*id).cloned()).collect()
    }

    /// The version that the inbox showed a row in when the plan began.
    pub fn row_version(&self, row: &Saved) -> Id {
        row.version_with(&self.parts_of(row.item().id))
    }

    /// A target that was taken from a row of the inbox, with the version of the row's item in place of the row's.
    pub fn item_target(&self, target: Target) -> Target {
        match self.before.saved(target.id) {
            Some(row) if target.version.is_some_and(|seen| seen == self.row_version(row)) => {
                row.item().into()
            }
            _ => target,
        }
    }

    /// The person has kept or reverted a row, with all that it showed.
    pub fn reviewed(&mut self, row: Id) {
        if self.before.saved(row).is_some() {
            for part in self.parts_of(row) {
                self.set(MarkKind::Saved, part.item().id, None);
            }
        }
        self.decided(row);
    }

    /// The item no longer waits in the inbox, and nor do the parts that belong to it. Other text that was moved
    /// along with it goes on waiting.
    pub fn decided(&mut self, item: Id) {
        if self.before.saved(item).is_some() {
            for part in self.parts_of(item).iter().filter(|part| !part.is_move()) {
                self.set(MarkKind::Saved, part.item().id, None);
            }
        }
        self.set(MarkKind::Saved, item, None);
        self.set(MarkKind::Proposal, item, None);
        self.set(MarkKind::Later, item, None);
    }

    /// The person has edited an item. What an agent did to an index line that it already had goes on waiting,
    /// unless they edited that too: an editor does not show it, and the agent loads it.
    pub fn edited(&mut self, item: &Item, fields: &Fields) {
        let line = (MarkKind::Saved, Item::pointer_id(item.store, item.id));
        let waiting = self.get(line).filter(|mark| mark.as_saved().is_some_and(|row| row.before.is_some()));
        self.decided(item.id);
        if waiting.is_some() && fields.note.hook.is_none() {
            // It is as if the plan had not touched it, so it follows whatever the edit does to the index.
            self.changed.remove(&line);
        }
    }

    /// Notes whether the person wants these words gone, so that they are marked if an agent brings them back.
    pub fn unwanted(&mut self, item: &Item, unwanted: bool) {
        if !item.text.trim().is_empty() {
            // Forget, and earlier releases, mark a text by its fingerprint.
            if !unwanted {
                self.set(MarkKind::Removed, fingerprint(&item.text), None);
            }
            self.set(MarkKind::Removed, rejection_id(&item.text), unwanted.then_some(Mark::Set));
        }
    }

    /// Folds a change into the item's row in the inbox. `start` begins a row where there is none, which only
    /// an outside change does; the person removing an item ends its row.
    pub fn fold(&mut self, change: &ItemChange, start: Option<(OperationId, Timestamp)>) {
        let id = change.before.as_ref().unwrap_or(change.item()).id;
        if start.is_none() && self.changed.contains_key(&(MarkKind::Saved, id)) {
            return;
        }
        let fresh = start.map(|(operation, time)| Saved {
            operation,
            time,
            before: change.before.clone(),
            after: None,
            archived: None,
            former_ids: Vec::new(),
        });
        // A row for a note's line alone says nothing yet of the note's own file.
        let Some(row) = self.saved(id).filter(|row| !row.is_line_only()).or(fresh) else { return };
        let time = start.map_or(row.time, |(_, time)| time);
        if let (None, Some(added), Some(removed), None) =
            (&row.before, &row.after, &change.before, &change.after)
            && let Some(moved) = parts::moved_by_copying(added, removed)
        {
            self.set(MarkKind::Saved, id, None);
            if moved.item().id != id && start.is_some() {
                self.fold(&moved, Some((row.operation, time)));
            }
            return;
        }
        let mut row = Saved { after: change.after.clone(), archived: None, time, ..row };
        if change.after.as_ref().is_some_and(|new| new.kind == Kind::Note && new.id != id) {
            row.former_ids.push(id);
        }
        let settled = match (&row.before, &row.after) {
            (Some(old), Some(new)) if old.kind.is_part() => {
                old.version == new.version && !new.is_moved_from(old)
            }
            (Some(old), Some(new)) => {
                (&old.path, &old.title, &old.text, &old.details)
                    == (&new.path, &new.title, &new.text, &new.details)
            }
            (old, new) => new.is_none() && (old.is_none() || start.is_none()),
        };
        self.set(MarkKind::Saved, id, None);
        if !settled {
            self.set(MarkKind::Saved, row.item().id, Some(Mark::Saved(Box::new(row))));
        }
    }

    pub fn changes(&self) -> Vec<MarkChange> {
        let all = self.changed.iter().map(|(&key, after)| MarkChange {
            key,
            before: self.before.get(key).cloned(),
            after: after.clone(),
        });
        all.filter(|change| change.before != change.after).collect()
    }
}
