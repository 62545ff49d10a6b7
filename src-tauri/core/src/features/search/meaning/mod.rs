//! Search by meaning: a vector for each statement, made by a model that the person has chosen to install.
//!
//! [`folder`] knows where the model is, [`install`] puts it there, [`loaded`] keeps it in memory while it is in use,
//! [`indexing`] makes the vectors of [`texts`], [`cache`] keeps them, and [`nearness`] compares them with a query's.
//! No write and no hook loads the model.

mod cache;
mod folder;
mod indexing;
mod install;
mod loaded;
mod nearness;
mod texts;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

pub use cache::{Vectors, drop_stale_vectors, live_keys};
pub use folder::{ModelState, ModelStatus};
pub use indexing::Coverage;
pub use nearness::{Near, Nearness};
use parking_lot::{Condvar, Mutex};
use serde::Serialize;
pub use texts::texts_of;
use ts_rs::TS;

use crate::disk::Home;
use crate::engine::catalog::Catalog;
use crate::model::{Refusal, Result, Store};
use crate::session::Session;

/// Who asks, which says how long they can wait for the model and for missing vectors.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pace {
    /// It makes vectors itself, since its process ends with the answer.
    Command,
    /// These two leave that to the background.
    Agent,
    Window,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ModelStage {
    /// Counted in bytes.
    Installing,
    /// Counted in statements.
    Indexing,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
pub struct ModelWork {
    pub stage: ModelStage,
    pub done: u64,
    pub total: u64,
}

/// What a session's threads share of the model.
#[derive(Default)]
struct Shared {
    loaded: loaded::Slot,
    work: Mutex<Option<ModelWork>>,
    /// Stops an install.
    cancelled: AtomicBool,
    /// Stops a pass.
    is_being_removed: AtomicBool,
    /// The last pass stopped before it had made every vector.
    is_behind: AtomicBool,
    /// When the pass began that runs in the background now.
    pass_began: Mutex<Option<Instant>>,
    pass_ended: Condvar,
    /// Why the last such pass failed.
    trouble: Mutex<Option<Refusal>>,
}

/// A session's way to the model. It may outlive the call that made it, and go to another thread.
#[derive(Clone)]
pub struct Meaning {
    home: Home,
    shared: Arc<Shared>,
}

impl Session {
    pub fn meaning(&self) -> Meaning {
        Meaning { home: self.home().clone(), shared: self.kept() }
    }
}

impl Meaning {
    pub fn work(&self) -> Option<ModelWork> {
        *self.shared.work.lock()
    }

    /// Whether some statements could not be searched by meaning yet.
    pub fn is_behind(&self) -> bool {
        self.shared.is_behind.load(Ordering::Relaxed) || self.work().is_some()
    }

    fn report(&self, stage: ModelStage, done: u64, total: u64) {
        *self.shared.work.lock() = Some(ModelWork { stage, done, total });
    }

    /// The means to tell how near the items of the wanted stores are to some texts. None if there is no model.
    pub fn nearness(
        &self,
        catalog: &Arc<Catalog>,
        wanted: impl Fn(&Store) -> bool,
        texts: &[&str],
        pace: Pace,
    ) -> Result<Option<Nearness>> {
        if texts.is_empty() || !self.is_set_up() {
            return Ok(None);
        }
        self.catch_up(catalog, wanted, pace)?;
        Nearness::to(texts, self.load()?).map(Some)
    }
}
