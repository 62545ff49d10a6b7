//! Search by meaning: a vector for each statement, made by a model that the person has chosen to install.
//!
//! [`folder`] knows where the model is, [`install`] puts it there, [`loaded`] keeps it in memory while it is in use,
//! [`indexing`] makes the vectors of [`texts`], and [`cache`] keeps them. No write and no hook comes here.

mod cache;
mod folder;
mod indexing;
mod install;
mod loaded;
mod texts;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

pub use cache::{Vectors, drop_stale_vectors};
pub use folder::{ModelState, ModelStatus};
pub use indexing::Coverage;
use loaded::Loaded;
use memtend_embed::Vector;
use parking_lot::{Condvar, Mutex};
use rayon::prelude::*;
use serde::Serialize;
pub use texts::texts_of;
use ts_rs::TS;

use crate::disk::Home;
use crate::engine::catalog::{Catalog, Reading};
use crate::model::{Id, Item, Refusal, Result, Store};
use crate::session::Session;

/// Who asks, which says how long they can wait for the model and for missing vectors.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pace {
    /// It makes vectors itself, since its process ends with the answer.
    Command,
    /// These two leave that to the background.
    Agent,
    Window,
    /// It does not wait at all. A model that is not loaded yet is loaded for the next time.
    IfLoaded,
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
        self.shared.is_behind.load(Ordering::Relaxed)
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
        let loaded = if pace == Pace::IfLoaded { self.if_loaded() } else { Some(self.load()?) };
        self.catch_up(catalog, wanted, pace)?;
        let Some(loaded) = loaded else { return Ok(None) };
        Ok(Some(Nearness { asked: loaded.encode(texts)?, loaded }))
    }
}

/// An item, with how near its nearest statement is.
pub struct Near<'a> {
    pub item: &'a Item,
    /// The item's. A copy, since looking at every item would take longer than comparing every vector.
    pub id: Id,
    pub cosine: f32,
    key: Id,
}

impl<'a> Near<'a> {
    pub fn passage(&self) -> Option<&'a str> {
        texts_of(self.item).into_iter().find(|text| text.key() == self.key).map(|text| text.shown)
    }
}

pub struct Nearness {
    loaded: Arc<Loaded>,
    asked: Vec<Vector>,
}

impl Nearness {
    /// Each item of these files that has a vector, in no order.
    pub fn of_items<'a>(&self, readings: &[&'a Reading]) -> Vec<Near<'a>> {
        // Nothing waits for the other threads while it holds the lock, or a writer could stop them all.
        let near_in = |reading: &&'a Reading| {
            let keys = texts::Keys::of(reading);
            let vectors = self.loaded.vectors.read();
            let mut found = Vec::new();
            for own in keys.all().chunk_by(|a, b| a.item == b.item) {
                let cosines =
                    own.iter().filter_map(|text| Some((self.cosine(vectors.get(text.key)?), text.key)));
                if let Some((cosine, key)) = cosines.max_by(|a, b| a.0.total_cmp(&b.0)) {
                    found.push(Near { item: own[0].item_in(reading), id: own[0].id, cosine, key });
                }
            }
            found
        };
        readings.par_iter().with_min_len(16).flat_map_iter(near_in).collect()
    }

    fn cosine(&self, vector: &Vector) -> f32 {
        self.asked.iter().map(|asked| asked.cosine(vector)).fold(-1.0, f32::max)
    }
}
