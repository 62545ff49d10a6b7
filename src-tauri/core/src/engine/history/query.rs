//! Reading the history back.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jiff::Timestamp;
use rusqlite::{Params, Row};
use serde::Deserialize;
use ts_rs::TS;

use super::content::Stored;
use super::stored::Encoded;
use super::{History, Json, MarkChange, spelled};
use crate::disk::{FileChange, Node};
use crate::model::{Actor, Id, Mark, Operation, OperationId, Phrase, Refusal, Result, name_of, named};

#[derive(Clone, Debug, Default, Deserialize, TS)]
#[ts(optional_fields)]
pub struct ActivityQuery {
    pub actor: Option<Actor>,
    pub store: Option<Id>,
    pub project: Option<Id>,
    /// Routine operations too.
    pub routine: Option<bool>,
    /// Only older operations than this one: the next page.
    pub before: Option<OperationId>,
    pub limit: Option<u32>,
}

const OPERATIONS: &str = "SELECT id, time, actor, summary, sample, weight, undoes, undone_by FROM operation";
/// An operation that has not finished even its first part has not happened yet.
const HAS_HAPPENED: &str = "(progress IS NULL OR part > 0)";

fn read_operation(row: &Row) -> rusqlite::Result<Operation> {
    Ok(Operation {
        id: row.get(0)?,
        time: Timestamp::from_millisecond(row.get(1)?).unwrap_or_default(),
        actor: named(&row.get::<_, String>(2)?).unwrap_or(Actor::Outside),
        summary: match row.get(3) {
            Ok(Encoded(summary)) => summary,
            // One damaged row must not hide the rest of the log. Health reports it.
            Err(_) => Phrase::new("operation-unreadable"),
        },
        sample: row.get(4)?,
        weight: named(&row.get::<_, String>(5)?).unwrap_or_default(),
        undoes: row.get(6)?,
        undone_by: row.get(7)?,
        paths: Vec::new(),
        stores: Vec::new(),
    })
}

impl History {
    fn operations_where(&self, rest: &str, params: impl Params) -> Result<Vec<Operation>> {
        self.any_operations_where(&format!("{HAS_HAPPENED} AND {rest}"), params)
    }

    fn any_operations_where(&self, condition: &str, params: impl Params) -> Result<Vec<Operation>> {
        let mut operations = self.all(&format!("{OPERATIONS} WHERE {condition}"), params, read_operation)?;
        for operation in &mut operations {
            let files = "SELECT DISTINCT path, store FROM change WHERE operation = ? AND coalesce(before, after) IS NOT NULL";
            let files =
                self.all(files, [operation.id], |row| Ok((super::path(row, 0)?, row.get::<_, Id>(1)?)))?;
            (operation.paths, operation.stores) = files.into_iter().unzip();
            operation.stores.sort();
            operation.stores.dedup();
        }
        Ok(operations)
    }

    /// Newest first. `stores` narrows it to operations on those.
    pub fn operations(&self, query: &ActivityQuery, stores: Option<Vec<Id>>) -> Result<Vec<Operation>> {
        let rest = "id < ?1 AND (?2 IS NULL OR actor = ?2) AND (?3 OR weight != 'routine')
            AND (?4 IS NULL OR id IN (SELECT operation FROM change WHERE store IN (SELECT value FROM json_each(?4))))
            ORDER BY id DESC LIMIT ?5";
        let (before, limit) = (query.before.unwrap_or(OperationId::MAX), query.limit.map_or(-1, i64::from));
        self.operations_where(
            rest,
            (before, query.actor.map(name_of), query.routine.unwrap_or(false), stores.map(Json), limit),
        )
    }

    pub fn operation(&self, id: OperationId) -> Result<Operation> {
        self.operations_where("id = ?", [id])?.pop().ok_or(Refusal::NotFound { id: id.to_string() })
    }

    /// For the writer that has carried it out, whether or not its record could be finished.
    pub fn operation_even_if_unfinished(&self, id: OperationId) -> Result<Operation> {
        self.any_operations_where("id = ?", [id])?.pop().ok_or(Refusal::NotFound { id: id.to_string() })
    }

    /// The person's latest operation that is not undone, is no undo, and left something to undo.
    pub fn last_to_undo(&self) -> Result<Operation> {
        let rest = "actor = 'person' AND undone_by IS NULL AND undoes IS NULL
            AND (EXISTS (SELECT 1 FROM change WHERE operation = operation.id) OR EXISTS (SELECT 1 FROM mark_change WHERE operation = operation.id))
            ORDER BY id DESC LIMIT 1";
        let last = self.operations_where(rest, [])?.pop().ok_or(Refusal::NothingToUndo)?;
        // Whoever asks just after a Forget means that, and not what they did before it.
        if self.has_forget_after(last.id)? {
            return Err(Refusal::invalid("undo-forget", ""));
        }
        Ok(last)
    }

    /// The id of each undo that came after an operation, with what it undid.
    pub fn undos_after(&self, after: OperationId) -> Result<Vec<(OperationId, Operation)>> {
        let undone = self.operations_where("id IN (SELECT undoes FROM operation WHERE id > ?)", [after])?;
        Ok(undone.into_iter().filter_map(|operation| Some((operation.undone_by?, operation))).collect())
    }

    pub fn last_in(&self, store: Id) -> Result<Option<Operation>> {
        Ok(self.operations_where("id = (SELECT max(operation) FROM change WHERE store = ?)", [store])?.pop())
    }

    /// The newest operation's id and time.
    pub fn latest(&self) -> Result<(OperationId, Timestamp)> {
        let newest = self
            .all(&format!("{OPERATIONS} WHERE {HAS_HAPPENED} ORDER BY id DESC LIMIT 1"), [], read_operation)?
            .pop();
        Ok(newest.map(|operation| (operation.id, operation.time)).unwrap_or_default())
    }

    /// How many operations of others that deserve attention came after `since`, and the newest operation of all.
    pub fn news(&self, since: OperationId) -> Result<(usize, OperationId)> {
        let latest = self.latest()?.0;
        let count =
            "SELECT count(*) FROM operation WHERE id > ? AND actor != 'person' AND weight != 'routine'";
        // A history that was begun anew counts from 1 again.
        Ok((self.one::<u32>(count, [if since > latest { 0 } else { since }])?.unwrap_or(0) as usize, latest))
    }

    pub(super) fn rows_where(
        &self,
        condition: &str,
        params: impl Params,
    ) -> Result<Vec<(FileChange, Stored, Stored)>> {
        let sql = format!(
            "SELECT store, path, wave, before_mode, before, after_mode, after FROM change WHERE {condition} ORDER BY id"
        );
        self.all(&sql, params, |row| {
            let (before, after) = Default::default();
            let change = FileChange {
                store: row.get(0)?,
                path: super::path(row, 1)?,
                wave: row.get(2)?,
                before,
                after,
            };
            Ok((change, (row.get(3)?, row.get(4)?), (row.get(5)?, row.get(6)?)))
        })
    }

    pub(super) fn filled(&self, (change, before, after): (FileChange, Stored, Stored)) -> Result<FileChange> {
        Ok(FileChange { before: self.node(before)?, after: self.node(after)?, ..change })
    }

    /// An operation's changes in order, with those that follow one another on one file joined.
    pub fn net_changes(&self, operation: OperationId) -> Result<Vec<FileChange>> {
        self.net_rows(operation)?.into_iter().map(|row| self.filled(row)).collect()
    }

    /// The same, less the files of which a version is damaged. If that leaves none, it fails as the other does.
    pub fn undamaged_changes(&self, operation: OperationId) -> Result<Vec<FileChange>> {
        let mut changes: Vec<_> = self.net_rows(operation)?.into_iter().map(|row| self.filled(row)).collect();
        if changes.iter().any(Result::is_ok) {
            changes.retain(|change| !matches!(change, Err(Refusal::NotKept)));
        }
        changes.into_iter().collect()
    }

    fn net_rows(&self, operation: OperationId) -> Result<Vec<(FileChange, Stored, Stored)>> {
        let (mut rows, mut last) =
            (Vec::<(FileChange, Stored, Stored)>::new(), HashMap::<PathBuf, usize>::new());
        for row in self.rows_where("operation = ?", [operation])? {
            match last.get(&row.0.path).map(|&at| &mut rows[at]).filter(|earlier| earlier.2.1 == row.1.1) {
                Some(earlier) => earlier.2 = row.2,
                None => {
                    last.insert(row.0.path.clone(), rows.len());
                    rows.push(row);
                }
            }
        }
        Ok(rows)
    }

    /// A file's lines around what an operation changed, before and after. It costs the change, and not the file.
    pub fn changed_parts(&self, operation: OperationId, path: &Path) -> Result<[Vec<u8>; 2]> {
        let rows = self.rows_where("operation = ? AND path = ?", (operation, spelled(path)?))?;
        self.unshared([rows.first().and_then(|row| row.1.1), rows.last().and_then(|row| row.2.1)])
    }

    pub fn paths(&self, operation: OperationId) -> Result<Vec<PathBuf>> {
        self.all("SELECT DISTINCT path FROM change WHERE operation = ?", [operation], |row| {
            super::path(row, 0)
        })
    }

    /// A file as it was just before an operation; none if it has not changed since.
    pub fn before(&self, operation: OperationId, path: &Path) -> Result<Option<Node>> {
        let first = "id = (SELECT min(id) FROM change WHERE path = ? AND operation >= ?)";
        self.rows_where(first, (spelled(path)?, operation))?
            .pop()
            .map(|(_, before, _)| self.node(before))
            .transpose()
    }

    /// Each path of a store that has changed since just before an operation, as it was then.
    pub fn store_before(&self, store: Id, operation: OperationId) -> Result<Vec<(PathBuf, Node)>> {
        if self.meta("trimmed")?.is_some_and(|through: OperationId| operation <= through) {
            return Err(Refusal::NotKept);
        }
        let firsts = "id IN (SELECT min(id) FROM change WHERE store = ? AND operation >= ? GROUP BY path)";
        let read = |(change, before, _): (FileChange, Stored, Stored)| Ok((change.path, self.node(before)?));
        self.rows_where(firsts, (store, operation))?.into_iter().map(read).collect()
    }

    /// Fails with [`Refusal::NotKept`] if one of them cannot be decoded.
    pub fn mark_changes(&self, operation: OperationId) -> Result<Vec<MarkChange>> {
        let decode = |row: &Row| -> rusqlite::Result<MarkChange> {
            let Encoded(key) = row.get(0)?;
            let Encoded(before) = row.get::<_, Encoded<Option<Arc<Mark>>>>(1)?;
            let Encoded(after) = row.get::<_, Encoded<Option<Arc<Mark>>>>(2)?;
            Ok(MarkChange { key, before, after })
        };
        let select = "SELECT key, coalesce(before, 'null'), coalesce(after, 'null') FROM mark_change
            WHERE operation = ? ORDER BY rowid";
        let changes = self.all(select, [operation], |row| Ok(decode(row)))?;
        changes.into_iter().map(|change| change.map_err(|_| Refusal::NotKept)).collect()
    }

    /// The operations that touched an item, newest first, each with the id that the item had after it or, if removed, before.
    pub fn lineage(&self, mut item: Id, limit: usize) -> Result<Vec<(OperationId, Id)>> {
        let step = "SELECT operation, before FROM lineage WHERE (after = ?1 OR before = ?1 AND after IS NULL) AND operation < ?2
            ORDER BY operation DESC LIMIT 1";
        let mut found: Vec<(OperationId, Id)> = Vec::new();
        while found.len() < limit {
            let below = found.last().map_or(OperationId::MAX, |(operation, _)| *operation);
            let Some((operation, earlier)): Option<(_, Option<Id>)> =
                self.all(step, (item, below), |row| row.try_into())?.pop()
            else {
                break;
            };
            found.push((operation, item));
            item = earlier.unwrap_or(item);
        }
        Ok(found)
    }

    /// Whether an operation brought an item into being, as against changing one that was there.
    pub fn was_added_by(&self, operation: OperationId, item: Id) -> Result<bool> {
        let added =
            "SELECT EXISTS (SELECT 1 FROM lineage WHERE operation = ? AND after = ? AND before IS NULL)";
        Ok(self.one(added, (operation, item))? == Some(true))
    }

    /// The id that an item has come to have through the edits after an operation.
    pub fn descendant(&self, mut item: Id, mut operation: OperationId) -> Result<Id> {
        let step = "SELECT operation, after FROM lineage WHERE before = ?1 AND after != ?1 AND operation > ?2 ORDER BY operation LIMIT 1";
        while let Some(next) = self.all(step, (item, operation), |row| row.try_into())?.pop() {
            (operation, item) = next;
        }
        Ok(item)
    }
}
