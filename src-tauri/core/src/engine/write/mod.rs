//! The guarded write path. Every change to a store, whoever asks, goes through it:
//!
//! 1. **Plan** from fresh bytes, and **guard** each step ([`Planner`]).
//! 2. **Lock**: Memtend's own lock ([`Writer`]), then the owners'. Plan again if a file moved on.
//! 3. **Record** old and new bytes in the history, durably.
//! 4. **Replace** the files, those that gain before those that lose.
//! 5. **Finish** the record. One whose process died is finished by the next writer.

mod commit;
mod marks;
mod moves;
mod outside;
pub(crate) mod plan;
mod recover;
mod review;
mod summary;
mod torn;
mod undo;

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

pub use outside::{Look, has_begun, has_new_bare_folders, suspects};
pub use plan::{Planner, Preview, Steps};
pub use review::{came_by_switch, worth_naming};

use crate::disk::lock::OwnLock;
use crate::disk::replace::Step;
use crate::engine::catalog::Catalog;
use crate::engine::history::History;
use crate::model::{Actor, Clock, Id, Operation, Refusal, Result, Settings};

/// Told of each step of a commit, and able to fail it there. Tests stage races and crashes with it.
pub type Tripwire = dyn Fn(Step) -> Result<()> + Send + Sync;

/// The right to write, held by one process of a home at a time.
pub struct Writer<'a> {
    pub(crate) lock: &'a OwnLock,
    pub history: &'a mut History,
    /// Kept up to date with what this writer changes.
    pub catalog: Arc<Catalog>,
    pub actor: Actor,
    /// The outside changes that it has recorded.
    pub noticed: Vec<Operation>,
    /// It has queued a suggestion.
    pub suggested: bool,
    settings: &'a Settings,
    pub(crate) clock: &'a Clock,
    tripwire: Option<&'a Tripwire>,
    /// Stores with an unfinished operation that cannot be completed yet, and why.
    pub(crate) stuck: Vec<(Id, Refusal)>,
}

impl<'a> Writer<'a> {
    /// Begins by completing any operation whose process died.
    pub fn begin(
        lock: &'a OwnLock,
        history: &'a mut History,
        catalog: Arc<Catalog>,
        settings: &'a Settings,
        clock: &'a Clock,
        tripwire: Option<&'a Tripwire>,
    ) -> Result<Self> {
        history.prepare()?;
        // A plan that took the marks for none would overwrite what waits in the inbox.
        history.read_marks()?;
        history.count_day(clock.now().timestamp(), &settings.preferences)?;
        let (noticed, suggested, stuck) = Default::default();
        let mut writer = Self {
            lock,
            history,
            catalog,
            actor: Actor::Person,
            noticed,
            suggested,
            settings,
            clock,
            tripwire,
            stuck,
        };
        writer.recover()?;
        writer.give_old_rows_their_lines()?;
        Ok(writer)
    }

    fn refresh(&mut self, files: impl IntoIterator<Item = (Id, PathBuf)>) {
        let (stores, paths): (HashSet<Id>, HashSet<PathBuf>) = files.into_iter().unzip();
        self.catalog = Arc::new(self.catalog.refreshed(stores, &paths).0);
    }

    /// Keeps the history within its bounds, unless the settings that give them could not be read.
    pub fn trim(&mut self) -> Result<()> {
        if !self.settings.is_readable() {
            return Ok(());
        }
        self.history.trim(self.clock.now().timestamp(), &self.settings.preferences)
    }
}
