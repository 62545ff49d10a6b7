//! Writing an operation down: first what is about to happen, then that it has.

use std::path::Path;
use std::sync::Arc;

use jiff::Timestamp;

use super::content::FILE;
use super::stored::Encoded;
use super::{History, database, spelled};
use crate::disk::FileChange;
use crate::engine::{ItemChange, Survey};
use crate::model::{Actor, Mark, MarkKey, OperationId, Phrase, Refusal, Result, Weight, name_of};

/// What is said of an operation as a whole.
#[derive(Clone, Debug)]
pub struct Heading {
    pub time: Timestamp,
    pub actor: Actor,
    pub summary: Phrase,
    pub sample: String,
    pub weight: Weight,
    pub undoes: Option<OperationId>,
}

#[derive(Clone, Debug)]
pub struct MarkChange {
    pub key: MarkKey,
    pub before: Option<Arc<Mark>>,
    pub after: Option<Arc<Mark>>,
}

/// One part of an operation.
pub struct Entry<'a> {
    pub operation: OperationId,
    pub heading: &'a Heading,
    pub files: &'a [FileChange],
    pub items: &'a [ItemChange],
    pub marks: &'a [MarkChange],
}

/// The last part of an operation whose process died.
pub struct Unfinished {
    pub operation: OperationId,
    /// Every new file had been staged, so one that no longer is has been put in place.
    pub staged: bool,
    pub files: Vec<FileChange>,
    /// A version that it needs is damaged, so it cannot be completed. `files` then has paths and no bytes.
    pub damaged: bool,
}

/// The rows of a table that belong to the last part of operation `?1`.
const LAST_PART: &str = "operation = ?1 AND part = (SELECT part FROM operation WHERE id = ?1)";

impl History {
    /// The id for a new operation. Only the holder of Memtend's lock may ask.
    pub fn next_operation(&self) -> Result<OperationId> {
        Ok(self.one("SELECT seq FROM sqlite_sequence WHERE name = 'operation'", [])?.unwrap_or(0) + 1)
    }

    fn write_entry(&self, survey: &Survey, entry: &Entry) -> Result<()> {
        let (id, Heading { time, actor, summary, sample, weight, undoes }) = (entry.operation, entry.heading);
        let upsert = "INSERT INTO operation (id, time, actor, summary, sample, weight, undoes, seen_on, part, progress)
            VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, 0, 'recorded')
            ON CONFLICT DO UPDATE
            SET time = ?2, summary = ?4, sample = ?5, weight = ?6, seen_on = ?8, part = part + 1, progress = 'recorded'
            RETURNING part";
        let part: Option<i64> = self.one(
            upsert,
            (
                id,
                time.as_millisecond(),
                name_of(actor),
                Encoded(summary),
                sample,
                name_of(weight),
                undoes,
                self.days_counted()?,
            ),
        )?;
        for change in entry.files {
            let open_store = survey.open_store(change.store)?;
            let watched = open_store.format.holds(&open_store.store, &change.path);
            let save = |node, other| match open_store.format.capabilities().secrets {
                Some(secrets) => self.save_node(&secrets.redacted(node, other)),
                None => self.save_node(node),
            };
            let (before, after) =
                (save(&change.before, &change.after)?, save(&change.after, &change.before)?);
            let row = (
                id,
                part,
                change.wave,
                change.store,
                spelled(&change.path)?,
                watched,
                before.0,
                before.1,
                after.0,
                after.1,
            );
            self.run("INSERT INTO change VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row)?;
        }
        // A proposal may be the first word of a store, and other processes need it to approve that.
        let proposed =
            entry.marks.iter().filter_map(|change| Some(change.after.as_ref()?.as_proposal()?.item.store));
        let stores: std::collections::BTreeSet<_> =
            entry.files.iter().map(|change| change.store).chain(proposed).collect();
        stores.into_iter().try_for_each(|store| self.remember(&survey.open_store(store)?.store, false))?;
        for ItemChange { before, after } in entry.items {
            let [before, after] = [before, after].map(|item| item.as_ref().map(|item| item.id));
            self.run("INSERT INTO lineage VALUES (?, ?, ?, ?)", (id, part, before, after))?;
        }
        entry.marks.iter().try_for_each(|MarkChange { key, before, after }| {
            let row = (id, part, Encoded(key), before.as_ref().map(Encoded), after.as_ref().map(Encoded));
            self.run("INSERT INTO mark_change VALUES (?, ?, ?, ?, ?)", row)
        })
    }

    /// Records what is about to be done, and does not return before that is on the disk.
    pub fn record(&self, survey: &Survey, entry: &Entry) -> Result<()> {
        self.db.execute_batch("PRAGMA synchronous = FULL")?;
        let recorded = self.atomically(|| self.write_entry(survey, entry));
        database::sync_as_usual(&self.db)?;
        recorded
    }

    /// Records what has already happened. If the power fails first, it is simply seen again.
    pub fn record_done(&mut self, survey: &Survey, entry: &Entry) -> Result<()> {
        self.atomically(|| {
            self.write_entry(survey, entry).and_then(|()| self.write_finish(entry.operation))
        })?;
        self.learn(entry.marks);
        Ok(())
    }

    pub fn mark_staged(&self, operation: OperationId) -> Result<()> {
        self.run("UPDATE operation SET progress = 'staged' WHERE id = ?", [operation])
    }

    pub fn mark_unstaged(&self, operation: OperationId) -> Result<()> {
        self.run("UPDATE operation SET progress = 'recorded' WHERE id = ?", [operation])
    }

    /// Leaves of an operation only its heading, so that it cannot be undone.
    pub fn drop_changes(&self, operation: OperationId) -> Result<()> {
        ["change", "lineage", "mark_change"]
            .iter()
            .try_for_each(|table| self.run(&format!("DELETE FROM {table} WHERE operation = ?"), [operation]))
    }

    pub(super) fn write_finish(&self, id: OperationId) -> Result<()> {
        for sql in [
            format!(
                "DELETE FROM file WHERE (store, path) IN (SELECT store, path FROM change WHERE {LAST_PART})"
            ),
            format!(
                "REPLACE INTO file SELECT store, path, after_mode, after, NULL FROM change
                WHERE {LAST_PART} AND watched AND after_mode >> 12 = {}",
                FILE >> 12
            ),
            format!("DELETE FROM mark WHERE key IN (SELECT key FROM mark_change WHERE {LAST_PART})"),
            format!(
                "REPLACE INTO mark SELECT key, after FROM mark_change WHERE {LAST_PART} AND after IS NOT NULL"
            ),
            "UPDATE operation SET progress = NULL WHERE id = ?1".into(),
        ] {
            self.run(&sql, [id])?;
        }
        // Undoing an undo puts its target back in force, which undoes that one's target in turn.
        let (mut by, mut undone) = (id, true);
        while let Some(target) = self.one("SELECT undoes FROM operation WHERE id = ?", [by])? {
            self.run("UPDATE operation SET undone_by = ? WHERE id = ?", (undone.then_some(by), target))?;
            (by, undone) = (target, !undone);
        }
        Ok(())
    }

    fn learn(&mut self, changes: &[MarkChange]) {
        if changes.is_empty() {
            return;
        }
        match &mut self.marks {
            Some(read) if read.unreadable.lock().is_empty() => {
                let marks = Arc::make_mut(&mut read.marks);
                changes.iter().for_each(|change| marks.set(change.key, change.after.clone()));
            }
            // A row that could not be decoded may just have been replaced.
            _ => self.marks = None,
        }
    }

    /// The last part has been carried out: its files are now the known ones, and its marks hold.
    pub fn finish(&mut self, operation: OperationId, marks: &[MarkChange]) -> Result<()> {
        self.atomically(|| self.write_finish(operation))?;
        self.learn(marks);
        Ok(())
    }

    /// Finishes a recovered part, less the files that could not be brought to their new state.
    pub fn finish_recovered(&mut self, operation: OperationId, left: &[&Path]) -> Result<()> {
        self.marks = None;
        self.atomically(|| {
            for path in left.iter().rev() {
                let row = (operation, &spelled(path)?);
                self.run(&format!("DELETE FROM change WHERE {LAST_PART} AND path = ?2"), row)?;
                self.run("UPDATE operation SET conflict = ?2 WHERE id = ?1", row)?;
            }
            self.write_finish(operation)
        })
    }

    /// The last part was not carried out after all. `earlier` is what was said of the parts before it.
    pub fn retract(&self, id: OperationId, earlier: Option<&Heading>) -> Result<()> {
        self.atomically(|| {
            let Some(earlier) = earlier else { return self.run("DELETE FROM operation WHERE id = ?", [id]) };
            self.delete_last_part(id)?;
            self.run(
                "UPDATE operation SET part = part - 1, progress = NULL, summary = ?2 WHERE id = ?1",
                (id, Encoded(&earlier.summary)),
            )
        })
    }

    /// Gives up the last part, which cannot be completed. What it did to the files is later seen as an outside change.
    pub fn abandon(&self, operation: OperationId) -> Result<()> {
        self.atomically(|| {
            let close = format!(
                "UPDATE operation SET progress = NULL, conflict = (SELECT max(path) FROM change WHERE {LAST_PART})
                WHERE id = ?1"
            );
            self.run(&close, [operation])?;
            self.delete_last_part(operation)
        })
    }

    fn delete_last_part(&self, operation: OperationId) -> Result<()> {
        ["change", "lineage", "mark_change"]
            .iter()
            .try_for_each(|table| self.run(&format!("DELETE FROM {table} WHERE {LAST_PART}"), [operation]))
    }

    pub fn has_unfinished(&self) -> Result<bool> {
        let any = "SELECT EXISTS (SELECT 1 FROM operation WHERE progress IS NOT NULL)
            OR EXISTS (SELECT 1 FROM meta WHERE key = ?)";
        Ok(self.one(any, [Self::FORGETTING])? == Some(true))
    }

    pub fn unfinished(&self) -> Result<Vec<Unfinished>> {
        let select = "SELECT id, progress = 'staged' FROM operation WHERE progress IS NOT NULL ORDER BY id";
        let mut all = Vec::new();
        for (operation, staged) in self.all(select, [], |row| <(OperationId, bool)>::try_from(row))? {
            let rows = self.rows_where(LAST_PART, [operation])?;
            let filled: Result<Vec<_>> = rows.iter().map(|row| self.filled(row.clone())).collect();
            let (files, damaged) = match filled {
                Err(Refusal::NotKept) => (rows.into_iter().map(|(paths, ..)| paths).collect(), true),
                files => (files?, false),
            };
            all.push(Unfinished { operation, staged, files, damaged });
        }
        Ok(all)
    }
}
