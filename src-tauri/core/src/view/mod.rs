//! Pure functions from a snapshot to what a screen or a command shows.

pub mod activity;
pub mod agent;
pub mod alike;
pub mod budget;
pub mod companion;
pub mod config;
pub mod context;
pub mod diff;
pub mod duplicates;
pub mod export;
pub mod graph;
pub mod health;
pub mod inbox;
pub mod library;
pub mod markdown;
pub mod masked;
mod mentions;
pub mod moved;
pub mod overview;
pub mod review;
pub mod row;
pub mod search;
pub mod skills;
pub mod todos;
pub mod tray;

use std::sync::Arc;

use jiff::ZonedDateTime;

use crate::catalog::Catalog;
use crate::model::{MarkKind, Marks, Settings};

/// Everything that a view depends on, as it stood at one moment.
#[derive(Clone)]
pub struct Snapshot {
    pub catalog: Arc<Catalog>,
    pub marks: Arc<Marks>,
    pub settings: Arc<Settings>,
    pub now: ZonedDateTime,
}

/// Works out ahead of time what the first key press would otherwise wait for.
pub fn prepare(catalog: &Catalog) {
    search::prepare(catalog);
    alike::prepare(catalog).iter().for_each(|reading| _ = reading.fingerprints());
}

impl Snapshot {
    fn marked(&self, kind: MarkKind, id: crate::model::Id) -> bool {
        self.marks.holds(kind, id, self.now.timestamp())
    }
}
