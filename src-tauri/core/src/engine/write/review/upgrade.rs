//! The first release kept no mark for an index line, so the rows that it left waiting get theirs from the history.

use std::collections::{BTreeMap, HashMap};

use crate::engine::history::ActivityQuery;
use crate::engine::write::Writer;
use crate::engine::write::marks::MarkPlan;
use crate::model::{Actor, Id, Kind, OperationId, Refusal, Result};

/// The key in the history's `meta` that the migration to format 2 sets.
const ROWS_LACK_LINES: &str = "rows_lack_lines";

/// By note, the operation since which it has waited.
type WaitingNotes = HashMap<Id, OperationId>;

impl Writer<'_> {
    pub(crate) fn give_old_rows_their_lines(&mut self) -> Result<()> {
        if !matches!(self.history.meta(ROWS_LACK_LINES), Ok(Some(true))) {
            return Ok(());
        }
        let marks = self.history.read_marks()?;
        let mut by_store = BTreeMap::<Id, WaitingNotes>::new();
        for row in marks.all_saved() {
            for note in row.sides().filter(|item| item.kind == Kind::Note) {
                by_store.entry(note.store).or_default().insert(note.id, row.operation);
            }
        }
        let mut plan = MarkPlan::new(marks);
        for (store, notes) in by_store {
            self.replay_lines(store, &notes, &mut plan)?;
        }
        for change in plan.changes() {
            if let Some(mark) = &change.after {
                self.history.set_mark(change.key, mark)?;
            }
        }
        self.history.set_meta(ROWS_LACK_LINES, None::<bool>)
    }

    /// Folds in all that has happened to these notes' lines while they waited.
    fn replay_lines(&self, store: Id, notes: &WaitingNotes, plan: &mut MarkPlan) -> Result<()> {
        let Ok(Some(index)) = self.catalog.store(store).map(|store| &store.index) else { return Ok(()) };
        let first = notes.values().copied().min().unwrap_or(OperationId::MAX);
        let query = ActivityQuery { routine: Some(true), ..ActivityQuery::default() };
        for operation in self.history.operations(&query, Some(vec![store]))?.into_iter().rev() {
            if operation.id < first || !operation.paths.contains(index) {
                continue;
            }
            let files = match self.history.undamaged_changes(operation.id) {
                Err(Refusal::NotKept) => continue,
                files => files?,
            };
            let waited_then = |note: &Id| notes.get(note).is_some_and(|since| *since <= operation.id);
            for change in self.catalog.part_changes(&files) {
                let line = change.item();
                // What the person did to a line is followed, but begins no wait.
                let waits = operation.actor == Actor::Outside || plan.saved(line.id).is_some();
                if waits && line.is_pointer() && line.about().iter().any(waited_then) {
                    plan.fold(&change, Some((operation.id, operation.time)));
                }
            }
        }
        Ok(())
    }
}
