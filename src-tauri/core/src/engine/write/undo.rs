//! Going back: one operation, one item, or a whole store. All of it restores saved bytes.

use std::cmp::Reverse;
use std::path::Path;

use super::plan::Planner;
use super::review::undo_by_parts;
use crate::disk::{FileChange, Node};
use crate::engine::{ItemChange, OpenStore};
use crate::model::{Id, Item, Kind, OperationId, Phrase, Refusal, Result, Role, Side};
use crate::text::merge;

/// Carries a file's change from `base` to `wanted` over to what the file holds now.
pub(super) fn carry(
    open_store: &OpenStore,
    path: &Path,
    [base, wanted, current]: [&Node; 3],
    prefer: Option<Side>,
) -> Result<Node> {
    if let Some(secrets) = open_store.format.capabilities().secrets {
        return secrets.carry(path, [base, wanted, current], prefer);
    }
    if current == base || current == wanted {
        return Ok(if current.is_file() && wanted.is_file() {
            current.holding(wanted.bytes())
        } else {
            wanted.clone()
        });
    }
    // A missing file of entries is an empty one. A missing note is not an empty note.
    let is_one_item =
        open_store.store.role.kind().is_file() && open_store.store.index.as_deref() != Some(path);
    // The first rule makes an instruction file, and taking that rule back leaves those that have come since.
    let has_later_rules = open_store.store.role.kind() == Kind::Instructions && wanted.is_absent();
    let texts = [base, wanted, current].map(|node| {
        node.text().or(Some("").filter(|_| node.is_absent() && (!is_one_item || has_later_rules)))
    });
    let conflict = |wanted, current| Refusal::Conflict { path: path.into(), wanted, current };
    match (texts, prefer) {
        ([Some(old), Some(new), Some(now)], _) => {
            let merge_unit = open_store.format.merge_unit();
            let merged = merge::merge(merge_unit, old, new, now, prefer)
                .map_err(|overlap| conflict(overlap.wanted, overlap.current))?;
            // Where there is nothing to carry over, the file keeps its spacing, or its absence.
            let same =
                (merge_unit.split)(&merged)
                    .iter()
                    .map(|piece| &piece.text)
                    .eq((merge_unit.split)(now).iter().map(|piece| &piece.text));
            Ok(if same { current.clone() } else { current.holding(merged) })
        }
        (_, Some(Side::Wanted)) => Ok(wanted.clone()),
        (_, Some(Side::Current)) => Ok(current.clone()),
        (_, None) => Err(conflict(wanted.decoded().into(), current.decoded().into())),
    }
}

/// How many of a note's latest changes are searched for its renaming.
const LOOK_BACK: usize = 200;

fn moved_since(later: OperationId) -> Refusal {
    Refusal::invalid("undo-moved-since", &later.to_string())
}

fn is_live_note(item: &Item) -> bool {
    item.kind == Kind::Note && !item.archived
}

impl Planner<'_> {
    pub(crate) fn undo(&mut self, operation: Option<OperationId>, prefer: Option<Side>) -> Result<()> {
        let history = self.sources.history;
        let operation = operation.map_or_else(|| history.last_to_undo(), |id| history.operation(id))?;
        let (changes, marks) = (history.net_changes(operation.id)?, history.mark_changes(operation.id)?);
        match operation.undone_by {
            Some(_) => return Err(Refusal::AlreadyUndone),
            None if changes.is_empty() && marks.is_empty() => return Err(Refusal::NotKept),
            None => (self.restoring, self.undoes) = (true, Some(operation.id)),
        }
        if let Some(later) = self.moved_on_by(operation.id, &changes)? {
            return Err(moved_since(later));
        }
        for change @ FileChange { store, path, before, after, .. } in changes.iter().rev() {
            let mut transaction = self.transaction(*store)?;
            if *before == Node::Folder || *after == Node::Folder {
                transaction.files.set_folder(*store, path, *before == Node::Folder);
                continue;
            }
            let link = transaction.files.link(transaction.open_store, path)?;
            let current = match (after, &link) {
                (Node::Link(_), Some(target)) => Node::Link(target.clone()),
                _ => transaction.node(path)?,
            };
            let mut carried = carry(transaction.open_store, path, [after, before, &current], prefer);
            let is_index =
                transaction.store.role == Role::Notes && transaction.store.index.as_ref() == Some(path);
            if is_index
                && current != *after
                && let Some(undone) = undo_by_parts(change, &current, carried.is_err())
            {
                carried = Ok(undone);
            }
            let undone = match carried? {
                // The file has become a link since. Removing that would leave its entries where it leads.
                Node::Absent
                    if link.is_some() && current.is_file() && !transaction.store.role.kind().is_file() =>
                {
                    current.holding((transaction.open_store.format.merge_unit().join)(&[]))
                }
                undone => undone,
            };
            transaction.set(path, undone)?;
        }
        self.undo_lines(&operation, &changes)?;
        for change in marks.into_iter().rev() {
            if self.marks.get(change.key) == change.after {
                self.marks.put(change.key, change.before);
            }
        }
        let redone = operation.summary.args.get("what").filter(|_| operation.summary.key == "operation-undo");
        self.tally.instead = Some(match redone {
            Some(what) => Phrase::new("operation-redo").with("what", what.clone()),
            None => Phrase::new("operation-undo").with(
                "what",
                operation.summary.args.get("what").cloned().unwrap_or(operation.summary.into()),
            ),
        });
        self.tally.sample = operation.sample;
        Ok(())
    }

    /// The later operation that renamed or moved the one note which this one wrote. Undoing under the old name would
    /// do nothing, or make a second note.
    fn moved_on_by(&self, operation: OperationId, files: &[FileChange]) -> Result<Option<OperationId>> {
        let (catalog, history) = (self.catalog(), self.sources.history);
        // Most notes are still where they were, and then no file need be parsed.
        if files.iter().all(|file| !file.after.is_file() || file.path.exists()) {
            return Ok(None);
        }
        let mut written = catalog.item_changes(files).into_iter().filter_map(|change| change.after);
        let (Some(note), None) = (written.find(is_live_note), written.find(is_live_note)) else {
            return Ok(None);
        };
        let last = history.lineage(note.id, 1)?.pop().map(|(last, _)| last);
        let Some(later) = last.filter(|last| *last > operation && !note.path.exists()) else {
            return Ok(None);
        };
        let changes = catalog.item_changes(&history.net_changes(later)?);
        let left = changes.iter().filter_map(|change| change.before.as_ref()).find(|old| old.id == note.id);
        let mut arrived = changes.iter().filter_map(|change| change.after.as_ref());
        let has_moved = left.is_some_and(|old| arrived.any(|new| is_live_note(new) && new.text == old.text));
        Ok(has_moved.then_some(later))
    }

    /// The latest operation after this one that renamed or moved a note to where it now is.
    fn moved_here_by(&self, operation: OperationId, note: Id) -> Result<Option<OperationId>> {
        let history = self.sources.history;
        for (later, id) in history.lineage(note, LOOK_BACK)? {
            if later <= operation || !history.was_added_by(later, id)? {
                continue;
            }
            let changes = self.catalog().item_changes(&history.net_changes(later)?);
            let arrived = changes.iter().filter_map(|change| change.after.as_ref()).find(|new| new.id == id);
            let mut left = changes.iter().filter(|change| change.after.is_none()).map(ItemChange::item);
            if arrived.is_some_and(|new| {
                is_live_note(new) && left.any(|old| is_live_note(old) && old.text == new.text)
            }) {
                return Ok(Some(later));
            }
        }
        Ok(None)
    }

    pub(crate) fn bring_back(&mut self, operation: OperationId, id: Id) -> Result<()> {
        let mut files = self.sources.history.undamaged_changes(operation)?;
        files.retain(|file| id.may_be_in(file.store));
        let changes = self.catalog().item_changes(&files);
        let change = changes
            .into_iter()
            .chain(files.chunks(1).flat_map(|file| self.catalog().part_changes(file)))
            .find(|change| change.sides().any(|item| item.id == id));
        let Some(change) = change else {
            return Err(self.moved_here_by(operation, id)?.map_or(Refusal::NotKept, moved_since));
        };
        let item = change.item().clone();
        files.retain(|file| *file.path == *item.path);
        if let Some(later) = self.moved_on_by(operation, &files)? {
            return Err(moved_since(later));
        }
        let now = match item.kind {
            Kind::Relation => change.after.clone(),
            _ => self.fresh(item.store, &item.path, self.sources.history.descendant(item.id, operation)?)?,
        };
        self.bring_back_line(operation, &change)?;
        if now.is_some() || change.before.is_some() {
            change.before.iter().for_each(|before| self.marks.unwanted(before, false));
            self.marks.decided(now.as_ref().unwrap_or(&item).id);
            self.did("brought-back", &item);
            self.reverts.insert(
                (Reverse(operation), item.path),
                vec![(0, ItemChange { before: change.before, after: now })],
            );
        }
        Ok(())
    }

    pub(crate) fn rewind(&mut self, store: Id, operation: OperationId) -> Result<()> {
        let history = self.sources.history;
        history.operation(operation)?;
        if store == crate::model::Store::settings_id() {
            return Err(Refusal::NotKept);
        }
        self.restoring = true;
        let mut transaction = self.transaction(store)?;
        // Its files are read even if none is known to have changed, so that an unseen change is noticed.
        for path in transaction.open_store.format.list(transaction.store).files {
            let _ = transaction.node(&path);
        }
        for (path, node) in history.store_before(store, operation)? {
            match node {
                _ if node == Node::Folder || path.is_dir() && !path.is_symlink() => {
                    transaction.files.set_folder(store, &path, node == Node::Folder)
                }
                node => transaction.set(&path, node)?,
            }
        }
        self.tally.instead = Some(
            Phrase::new("operation-rewind")
                .with("store", transaction.store.name())
                .with("place", transaction.store.place()),
        );
        Ok(())
    }
}
