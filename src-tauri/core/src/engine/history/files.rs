//! The stores that have been seen, and the latest known version of each of their files.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use jiff::Timestamp;

use super::content::{ContentId, Stored};
use super::stored::Encoded;
use super::{History, spelled};
use crate::disk::{self, Node, Stamp};
use crate::engine::Remembered;
use crate::model::{Id, OperationId, Phrase, Refusal, Result, Store};

#[derive(Clone, Copy, Debug)]
pub struct Known {
    mode: u32,
    content: ContentId,
    /// The hash of a [`Stamp`] that the file had while it held this version.
    pub stamp: Option<Id>,
}

impl History {
    /// The stores that have been seen. A failure is also among [`History::warnings`], since a survey goes on without
    /// them. One that cannot be decoded is left out, and is among [`History::deep_findings`].
    pub fn stores(&self) -> Result<Vec<Remembered>> {
        let select =
            "SELECT remembered, NOT EXISTS (SELECT 1 FROM file WHERE file.store = store.id) FROM store";
        let rows = self.all(select, [], |row| Ok((row.get::<_, Encoded<Remembered>>(0), row.get(1)?)));
        self.failed_reads.stores.note("reading known stores", rows.as_ref().err());
        let mut stores = Vec::new();
        for row in rows? {
            if let (Ok(Encoded(remembered)), emptied) = row {
                stores.push(Remembered { emptied, ..remembered });
            }
        }
        Ok(stores)
    }

    /// `seen` says that all of its files have been recorded. It is never taken back.
    pub(super) fn remember(&self, store: &Store, seen: bool) -> Result<()> {
        let upsert = "INSERT INTO store (id, remembered, seen) VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET remembered = ?2, seen = max(seen, ?3)
            WHERE remembered != ?2 OR seen < ?3";
        self.run(upsert, (store.id, Encoded(&Remembered::of(store)), seen))
    }

    pub fn has_seen(&self, store: Id) -> Result<bool> {
        Ok(self.one("SELECT seen FROM store WHERE id = ?", [store])?.unwrap_or(false))
    }

    /// Stops following a store. Its operations stay.
    pub fn let_go(&self, store: Id) -> Result<()> {
        self.run("DELETE FROM file WHERE store = ?", [store])?;
        self.run("DELETE FROM store WHERE id = ?", [store])
    }

    pub fn known(&self, store: Id) -> Result<HashMap<PathBuf, Known>> {
        let read = |row: &rusqlite::Row| {
            Ok((super::path(row, 0)?, Known { mode: row.get(1)?, content: row.get(2)?, stamp: row.get(3)? }))
        };
        Ok(self
            .all("SELECT path, mode, content, stamp FROM file WHERE store = ?", [store], read)?
            .into_iter()
            .collect())
    }

    pub fn version(&self, known: Known) -> Result<Node> {
        self.node((Some(known.mode), Some(known.content)))
    }

    /// Whether `node` is the latest known version of a file; none if no version is known.
    pub fn is_latest(&self, store: Id, path: &Path, node: &Node) -> Result<Option<bool>> {
        let latest =
            "SELECT hash = ? FROM file JOIN content ON content.id = content WHERE store = ? AND path = ?";
        let same = self.one::<bool>(latest, (node.digest(), store, spelled(path)?))?;
        Ok(same.map(|same| same && node.is_file()))
    }

    /// What a file held before another program made it `node`, whether or not that has been recorded yet.
    ///
    /// None if Memtend wrote `node` itself. Absent if the earlier version is unknown or damaged.
    pub fn before_outside_write(&self, store: Id, path: &Path, node: &Node) -> Result<Option<Node>> {
        let place = (store, spelled(path)?);
        let stored = if self.is_latest(store, path, node)? == Some(true) {
            let last_change = "SELECT actor = 'outside', before_mode, before
                FROM change JOIN operation ON operation.id = change.operation
                WHERE +store = ? AND path = ? ORDER BY change.operation DESC, change.id DESC LIMIT 1";
            match self.all(last_change, place, |row| <(bool, _, _)>::try_from(row))?.pop() {
                Some((false, ..)) => return Ok(None),
                Some((true, mode, content)) => Some((mode, content)),
                None => None,
            }
        } else {
            let latest = "SELECT mode, content FROM file WHERE store = ? AND path = ?";
            self.all(latest, place, |row| Stored::try_from(row))?.pop()
        };
        match stored.map(|stored| self.node(stored)) {
            None | Some(Err(Refusal::NotKept)) => Ok(Some(Node::Absent)),
            Some(before) => before.map(Some),
        }
    }

    /// The finished operations that changed a file, oldest first.
    pub fn operations_on(&self, path: &Path) -> Result<Vec<OperationId>> {
        let select = "SELECT DISTINCT operation FROM change JOIN operation ON operation.id = operation
            WHERE path = ? AND progress IS NULL ORDER BY operation";
        self.all(select, [spelled(path)?], |row| row.get(0))
    }

    /// The newest earlier version of a file that is not damaged. Absent if there is none.
    pub fn last_readable(&self, path: &Path) -> Result<Node> {
        let select = "SELECT before_mode, before FROM change WHERE path = ? ORDER BY id DESC";
        for stored in self.all(select, [spelled(path)?], |row| Stored::try_from(row))? {
            match self.node(stored) {
                Err(Refusal::NotKept) => {}
                node => return node,
            }
        }
        Ok(Node::Absent)
    }

    /// Records that another program has changed a file whose last version is damaged. The change cannot be
    /// undone, but it must not pass unseen.
    pub fn record_uncompared(
        &self,
        store: Id,
        path: &Path,
        known: Known,
        after: &Node,
        time: Timestamp,
    ) -> Result<OperationId> {
        let summary = Phrase::new("operation-uncompared").with("file", disk::name(path));
        self.atomically(|| {
            let id = self.next_operation()?;
            let operation = "INSERT INTO operation (id, time, actor, summary, sample, weight, seen_on, part)
                VALUES (?, ?, 'outside', ?, '', 'ordinary', ?, 0)";
            self.run(operation, (id, time.as_millisecond(), Encoded(&summary), self.days_counted()?))?;
            let (mode, content) = self.save_node(after)?;
            let change = "INSERT INTO change
                (operation, part, wave, store, path, watched, before_mode, before, after_mode, after)
                VALUES (?, 0, 0, ?, ?, 1, ?, ?, ?, ?)";
            self.run(change, (id, store, spelled(path)?, known.mode, known.content, mode, content))?;
            self.write_finish(id)?;
            Ok(id)
        })
    }

    /// Takes files as they are, with no operation: a first look, or a new stamp on the same bytes.
    pub fn take_as_known(&self, store: &Store, files: &[(PathBuf, Node, Option<Stamp>)]) -> Result<()> {
        self.atomically(|| {
            self.remember(store, true)?;
            files.iter().try_for_each(|(path, node, stamp)| {
                let (mode, content) = self.save_node(node)?;
                let stamp = stamp.filter(Stamp::is_settled).map(|stamp| stamp.hash);
                self.run(
                    "REPLACE INTO file VALUES (?, ?, ?, ?, ?)",
                    (store.id, spelled(path)?, mode, content, stamp),
                )
            })
        })
    }
}
