//! One folder per feature, with its queries, its changes and its calls for the page.

pub mod actions;
pub mod activity;
pub mod audit;
pub mod budget;
pub mod checkup;
pub mod companion;
pub mod connect;
pub mod context;
pub mod display;
pub mod duplicates;
pub mod forget;
pub mod graph;
pub mod health;
pub mod inbox;
pub mod library;
pub mod mcp;
pub mod origin;
pub mod overview;
pub mod promote;
pub mod search;
pub mod settings;
pub mod skills;
pub mod sync;
pub mod todos;
pub mod transfer;

use crate::engine::catalog::Catalog;
use crate::session::Session;

/// They run after a Forget, and after a change to what is hidden.
pub(crate) const CACHE_CLEANERS: &[fn(&Session)] = &[search::meaning::drop_stale_vectors, origin::tidy];

/// Works out ahead of time what the first key press would otherwise wait for.
pub fn prepare(catalog: &Catalog) {
    search::prepare(catalog);
    duplicates::alike::prepare(catalog).iter().for_each(|reading| _ = reading.fingerprints());
}
