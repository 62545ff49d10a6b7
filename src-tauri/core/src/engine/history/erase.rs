//! Taking what is to be forgotten out of the history. What that is, an [`Eraser`] says.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use rusqlite::Row;

use super::content::{ContentId, Stored};
use super::stored::Encoded;
use super::{History, spelled};
use crate::disk::{FileChange, Node};
use crate::model::{Id, Mark, OperationId, Refusal, Result};

/// What is to become of one stored thing.
#[derive(Clone, Copy, PartialEq)]
pub enum Verdict<T> {
    Keep,
    Rewrite(T),
    Drop,
}

pub trait Eraser {
    /// Bits of single lines. A version that holds none of them is left alone, unless its file is suspected.
    fn probes(&self) -> &[Vec<u8>];
    fn suspects(&self, store: Id, path: &Path) -> bool;
    /// Whether every record of a file or folder goes.
    fn drops_path(&self, path: &Path) -> bool;
    /// Whether a file is compared with its latest version. Rewriting that would make it look changed by an agent.
    fn is_followed(&self, store: Id, path: &Path) -> bool;
    fn version(&self, store: Id, path: &Path, bytes: &[u8]) -> Verdict<Vec<u8>>;
    /// The ids that items have come to have in the rewritten versions, by their old ones.
    fn new_ids(&self) -> HashMap<Id, Id>;
    /// `stored` is the mark's JSON, which is all there is of one that cannot be decoded.
    fn mark(&self, mark: Option<&Mark>, stored: &str) -> Verdict<String>;
    fn draft(&self, key: &str, text: &str) -> Verdict<String>;
    fn sample(&self, title: &str) -> String;
    /// Given the summary's JSON.
    fn summary(&self, stored: &str) -> Verdict<String>;
}

/// How much was, or would be, rewritten or dropped.
#[derive(Clone, Copy, Debug, Default)]
pub struct Erased {
    pub versions: usize,
    pub drafts: usize,
    /// Marks, and the records of changes to them.
    marks: usize,
    /// Those of the marks that are proposals.
    pub proposals: usize,
}

impl Erased {
    pub fn is_empty(&self) -> bool {
        self.versions + self.drafts + self.marks == 0
    }
}

/// One pass over the history, which either only counts or also writes.
struct Pass<'a> {
    history: &'a History,
    eraser: &'a dyn Eraser,
    writes: bool,
    suspects: HashSet<ContentId>,
    verdicts: HashMap<(ContentId, PathBuf), Verdict<ContentId>>,
    /// Operations that have lost a row.
    thinned: BTreeSet<OperationId>,
}

/// A column as text, even if damage has left it no valid UTF-8.
fn text_of(row: &Row, column: usize) -> rusqlite::Result<String> {
    Ok(String::from_utf8_lossy(row.get_ref(column)?.as_bytes().unwrap_or_default()).into())
}

impl Pass<'_> {
    fn run(&self, sql: &str, params: impl rusqlite::Params) -> Result<()> {
        if self.writes { self.history.run(sql, params) } else { Ok(()) }
    }

    fn version(&mut self, store: Id, path: &Path, content: Option<ContentId>) -> Result<Verdict<ContentId>> {
        let Some(id) = content else { return Ok(Verdict::Keep) };
        let drops_path = self.eraser.drops_path(path);
        if !drops_path && !self.suspects.contains(&id) && !self.eraser.suspects(store, path) {
            return Ok(Verdict::Keep);
        }
        if let Some(known) = self.verdicts.get(&(id, path.to_owned())) {
            return Ok(*known);
        }
        let verdict = match self.history.bytes(id) {
            _ if drops_path => Verdict::Drop,
            Err(Refusal::NotKept) => Verdict::Keep,
            bytes => match self.eraser.version(store, path, &bytes?) {
                Verdict::Keep => Verdict::Keep,
                Verdict::Drop => Verdict::Drop,
                Verdict::Rewrite(clean) if self.writes => Verdict::Rewrite(self.history.save(&clean)?),
                Verdict::Rewrite(_) => Verdict::Rewrite(id),
            },
        };
        self.verdicts.insert((id, path.to_owned()), verdict);
        Ok(verdict)
    }

    fn changes(&mut self) -> Result<()> {
        // An unfinished operation's bytes are yet to be written to a store, so they are no mere record.
        let select = "SELECT change.id, operation, store, path, before, after FROM change
            JOIN operation ON operation.id = operation WHERE progress IS NULL";
        type Change = (i64, OperationId, Id, String, Option<ContentId>, Option<ContentId>);
        let rows: Vec<Change> = self.history.all(select, [], |row| row.try_into())?;
        for (row, operation, store, path, before, after) in rows {
            let path = Path::new(&path);
            let mut sides = [before, after];
            // Half a change would be undone as if the file had been created or deleted.
            let mut is_dropped = before.or(after).is_none() && self.eraser.drops_path(path);
            for side in &mut sides {
                match self.version(store, path, *side)? {
                    Verdict::Keep => {}
                    Verdict::Rewrite(clean) => *side = Some(clean),
                    Verdict::Drop => is_dropped = true,
                }
            }
            let is_rewritten = sides != [before, after];
            if is_dropped || is_rewritten && sides[0] == sides[1] {
                self.run("DELETE FROM change WHERE id = ?", [row])?;
                self.thinned.insert(operation);
            } else if is_rewritten {
                self.run("UPDATE change SET before = ?, after = ? WHERE id = ?", (sides[0], sides[1], row))?;
            }
        }
        Ok(())
    }

    fn latest_versions(&mut self) -> Result<()> {
        let rows: Vec<(Id, String, ContentId)> =
            self.history.all("SELECT store, path, content FROM file", [], |row| row.try_into())?;
        for (store, path, content) in rows {
            let path = Path::new(&path);
            if self.eraser.is_followed(store, path) {
                continue;
            }
            match self.version(store, path, Some(content))? {
                Verdict::Keep => {}
                Verdict::Drop => {
                    self.run("DELETE FROM file WHERE store = ? AND path = ?", (store, spelled(path)?))?
                }
                Verdict::Rewrite(clean) => self.run(
                    "UPDATE file SET content = ?, stamp = NULL WHERE store = ? AND path = ?",
                    (clean, store, spelled(path)?),
                )?,
            }
        }
        Ok(())
    }

    /// A damaged version cannot be searched and may hold anything. Nor can it be restored, so its bytes go.
    fn damaged_versions(&self) -> Result<()> {
        for id in self.history.suspect_versions()? {
            if self.history.bytes(id) == Err(Refusal::NotKept) {
                self.run("UPDATE content SET data = x'', chunked = 0, checksum = NULL WHERE id = ?", [id])?;
            }
        }
        Ok(())
    }

    fn lineage(&self) -> Result<()> {
        for (old, new) in self.eraser.new_ids() {
            self.run("UPDATE lineage SET before = ?2 WHERE before = ?1", (old, new))?;
            self.run("UPDATE lineage SET after = ?2 WHERE after = ?1", (old, new))?;
        }
        Ok(())
    }

    fn mark_in(&self, row: &Row, column: usize) -> rusqlite::Result<Verdict<String>> {
        let mark = row.get::<_, Encoded<Mark>>(column).ok();
        Ok(self.eraser.mark(mark.as_ref().map(|mark| &mark.0), &text_of(row, column)?))
    }

    fn marks(&mut self, erased: &mut Erased) -> Result<()> {
        let judge = |row: &Row| {
            let is_proposal = row.get::<_, Encoded<Mark>>(1).is_ok_and(|mark| mark.0.as_proposal().is_some());
            Ok((row.get::<_, i64>(0)?, is_proposal, self.mark_in(row, 1)?))
        };
        for (row, is_proposal, verdict) in self.history.all("SELECT rowid, value FROM mark", [], judge)? {
            match verdict {
                Verdict::Keep => continue,
                Verdict::Rewrite(clean) => {
                    self.run("UPDATE mark SET value = ? WHERE rowid = ?", (clean, row))?
                }
                Verdict::Drop => self.run("DELETE FROM mark WHERE rowid = ?", [row])?,
            }
            erased.marks += 1;
            erased.proposals += usize::from(is_proposal);
        }
        // A mark that undo put back would name versions that no longer exist, so these are never rewritten.
        let judge = |row: &Row| {
            let is_kept = self.mark_in(row, 2)? == Verdict::Keep && self.mark_in(row, 3)? == Verdict::Keep;
            Ok((row.get::<_, i64>(0)?, row.get::<_, OperationId>(1)?, is_kept))
        };
        let rows = self.history.all("SELECT rowid, operation, before, after FROM mark_change", [], judge)?;
        for (row, operation, is_kept) in rows {
            if !is_kept {
                self.run("DELETE FROM mark_change WHERE rowid = ?", [row])?;
                erased.marks += 1;
                self.thinned.insert(operation);
            }
        }
        Ok(())
    }

    fn drafts(&self) -> Result<usize> {
        let mut count = 0;
        for (key, text) in self.history.drafts()? {
            match self.eraser.draft(&key, &text) {
                Verdict::Keep => continue,
                Verdict::Rewrite(clean) => {
                    self.run("UPDATE draft SET text = ? WHERE key = ?", [&clean, &key])?
                }
                Verdict::Drop => self.run("DELETE FROM draft WHERE key = ?", [&key])?,
            }
            // The text that a draft started from is kept beside it, and is no draft of its own.
            count += usize::from(!key.starts_with("base:"));
        }
        Ok(count)
    }

    fn headings(&self) -> Result<()> {
        let read = |row: &Row| Ok((row.get::<_, OperationId>(0)?, text_of(row, 1)?, text_of(row, 2)?));
        for (id, sample, summary) in
            self.history.all("SELECT id, sample, summary FROM operation", [], read)?
        {
            let clean = self.eraser.sample(&sample);
            if clean != sample {
                self.run("UPDATE operation SET sample = ? WHERE id = ?", (clean, id))?;
            }
            match self.eraser.summary(&summary) {
                Verdict::Keep => {}
                Verdict::Rewrite(clean) => {
                    self.run("UPDATE operation SET summary = ? WHERE id = ?", (clean, id))?
                }
                Verdict::Drop => self.run("UPDATE operation SET summary = '' WHERE id = ?", [id])?,
            }
        }
        // What is left of an operation that was only about the forgotten items is nothing to undo.
        let has_more = "SELECT EXISTS (SELECT 1 FROM change WHERE operation = ?1 AND coalesce(before, after) IS NOT NULL)
            OR EXISTS (SELECT 1 FROM mark_change WHERE operation = ?1 AND instr(coalesce(before, after), '\"title\"'))";
        for &id in &self.thinned {
            if self.history.one(has_more, [id])? != Some(true) {
                self.run("DELETE FROM change WHERE operation = ?", [id])?;
                self.run("DELETE FROM mark_change WHERE operation = ?", [id])?;
                self.run("UPDATE operation SET sample = '', conflict = NULL WHERE id = ?", [id])?;
            }
        }
        Ok(())
    }
}

impl History {
    /// The key in `meta` that is set while a Forget is under way, so that a crash cannot leave it half done.
    pub const FORGETTING: &str = "forgetting";
    /// The summary of the operation that a Forget is.
    pub const FORGET_SUMMARY: &str = "operation-forgotten";

    fn pass(&self, eraser: &dyn Eraser, writes: bool) -> Result<Erased> {
        let suspects = self.holding(eraser.probes())?;
        let mut pass = Pass {
            history: self,
            eraser,
            writes,
            suspects,
            verdicts: HashMap::new(),
            thinned: BTreeSet::new(),
        };
        pass.changes()?;
        pass.latest_versions()?;
        let mut erased = Erased { drafts: pass.drafts()?, ..Erased::default() };
        pass.marks(&mut erased)?;
        if writes {
            pass.damaged_versions()?;
            pass.lineage()?;
            pass.headings()?;
        }
        erased.versions = pass.verdicts.values().filter(|verdict| **verdict != Verdict::Keep).count();
        Ok(erased)
    }

    pub fn count_erasable(&self, eraser: &dyn Eraser) -> Result<Erased> {
        self.pass(eraser, false)
    }

    /// Erases all but the latest versions of files that are on the disk. [`History::finish_erasing`] must follow.
    pub fn erase(&mut self, eraser: &dyn Eraser) -> Result<Erased> {
        self.marks = None;
        let erased = self.atomically(|| {
            let erased = self.pass(eraser, true)?;
            self.set_meta(Self::FORGETTING, Some(true))?;
            self.sweep()?;
            Ok(erased)
        })?;
        // A reader may put this off. Finishing insists on it.
        self.empty_log()?;
        Ok(erased)
    }

    /// Whether the write-ahead log, which keeps earlier states of pages, could be emptied.
    pub(super) fn empty_log(&self) -> Result<bool> {
        Ok(self.one::<bool>("PRAGMA wal_checkpoint(TRUNCATE)", [])? != Some(true))
    }

    /// Drops what Forget's own operation recorded, and leaves nothing in free pages or the log.
    pub fn finish_erasing(&mut self) -> Result<()> {
        if self.meta::<serde_json::Value>(Self::FORGETTING)?.is_none() {
            return Ok(());
        }
        let select = "SELECT id, progress IS NULL FROM operation WHERE instr(summary, ?)";
        let forgets: Vec<(OperationId, bool)> =
            self.all(select, [Self::FORGET_SUMMARY], |row| row.try_into())?;
        // One whose store is busy is completed first, by a later writer.
        if forgets.iter().any(|(_, is_finished)| !is_finished) {
            return Ok(());
        }
        self.atomically(|| {
            forgets.iter().try_for_each(|(id, _)| self.drop_changes(*id))?;
            self.sweep()
        })?;
        self.db.execute_batch("VACUUM")?;
        if !self.empty_log()? {
            return Err(Refusal::Busy { path: self.path.clone() });
        }
        self.set_meta(Self::FORGETTING, None::<()>)
    }

    pub fn has_forget_after(&self, operation: OperationId) -> Result<bool> {
        let select = "SELECT EXISTS (SELECT 1 FROM operation WHERE id > ? AND instr(summary, ?))";
        Ok(self.one(select, (operation, Self::FORGET_SUMMARY))? == Some(true))
    }

    /// Whether Forget has left nothing of what an operation changed.
    pub fn is_erased(&self, operation: OperationId) -> Result<bool> {
        let select = "SELECT NOT EXISTS (SELECT 1 FROM change WHERE operation = ?1)
            AND NOT EXISTS (SELECT 1 FROM mark_change WHERE operation = ?1)";
        Ok(self.one(select, [operation])? == Some(true) && self.has_forget_after(operation - 1)?)
    }

    /// An operation's changes, in which a damaged version counts as no file.
    pub fn readable_changes(&self, operation: OperationId) -> Result<Vec<FileChange>> {
        match self.net_changes(operation) {
            Err(Refusal::NotKept) => {}
            changes => return changes,
        }
        let node = |stored: Stored| match self.node(stored) {
            Err(Refusal::NotKept) => Ok(Node::Absent),
            node => node,
        };
        let mut changes = Vec::new();
        for (change, before, after) in self.rows_where("operation = ?", [operation])? {
            changes.push(FileChange { before: node(before)?, after: node(after)?, ..change });
        }
        Ok(changes)
    }
}
