//! One folder of Codex's memory, and whether Codex is consolidating it.
//!
//! Codex shows its model the folder's changes before a run, and takes a new baseline after it. An edit in between is
//! never shown to the model, and may be written over.

use std::path::{Path, PathBuf};

use jiff::{SignedDuration, Timestamp};
use rusqlite::{Connection, OpenFlags};

use super::{Codex, HOME};
use crate::disk::{
    self,
    lock::{self, Lock, LockKind},
};
use crate::engine::Agent;
use crate::model::{Id, Phrase, Refusal, Result, Role, Store};

pub const FIRST: &str = "memories";
pub const SECOND: &str = "memories_v2";
pub const SUMMARY: &str = "memory_summary.md";
pub const HANDBOOK: &str = "MEMORY.md";
/// What a run shows its model.
pub const DIFF: &str = "phase2_workspace_diff.md";
/// How long a run may take before Codex gives it up.
const LEASE: SignedDuration = SignedDuration::from_hours(1);

#[derive(Clone, Debug)]
pub struct Pipeline {
    pub folder: PathBuf,
    /// The folder of Codex's databases.
    pub databases: PathBuf,
}

impl Pipeline {
    /// The one that a store of memory lies in.
    pub fn around(store: &Store) -> Self {
        let is_it = |folder: &&Path| folder.ends_with(FIRST) || folder.ends_with(SECOND);
        let folder = store.path.ancestors().find(is_it).unwrap_or(&store.path).to_owned();
        Self { databases: folder.with_file_name(""), folder }
    }

    /// The home of the user whose memory it is, if Codex's folder lies in its usual place there.
    pub fn user_home(&self) -> Option<&Path> {
        self.folder.parent().filter(|codex| codex.ends_with(HOME.usual))?.parent()
    }

    pub fn notes(&self) -> PathBuf {
        self.folder.join("extensions").join("ad_hoc").join("notes")
    }

    pub fn notes_store(&self) -> Id {
        Store::new(Codex.name(), Role::Documents, self.notes()).id
    }

    /// Codex holds this for the whole of a run. Releases that have no such file say so only in their database.
    pub fn lock(&self) -> Option<Lock> {
        let path = self.folder.with_extension("lock");
        path.exists().then_some(Lock { rank: 2, path, kind: LockKind::System })
    }

    /// A run that was killed is still leased in the database, but holds no lock.
    pub fn check_free(&self) -> Result<()> {
        let is_leased = self.is_leased().unwrap_or_else(|_| self.has_fresh_diff());
        if is_leased && self.lock().is_none_or(|lock| lock::is_locked(&lock.path)) {
            return Err(Refusal::Invalid { why: Phrase::new("codex-consolidating") });
        }
        Ok(())
    }

    fn is_leased(&self) -> rusqlite::Result<bool> {
        let path = self.databases.join(format!("{}_1.sqlite", disk::name(&self.folder)));
        Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?.query_row(
            "SELECT status = 'running' AND coalesce(lease_until, 0) > ?1 FROM jobs WHERE kind = 'memory_consolidate_global'",
            [Timestamp::now().as_second()],
            |row| row.get(0),
        )
    }

    /// A run that fails leaves its diff behind, so an old one means nothing.
    fn has_fresh_diff(&self) -> bool {
        let diff = disk::Stamp::at(&self.folder.join(DIFF));
        diff.is_some_and(|diff| Timestamp::now().duration_since(diff.modified) < LEASE)
    }
}
