//! What the page may ask about Memory Evolve's own sync.

use super::track::conflicts::{self, SyncConflict};
use crate::model::Id;

crate::session::calls::calls! {
    sync_conflicts(session, store: Id) -> Vec<SyncConflict> { Ok(conflicts::of(session.catalog().store(store)?)) }
}
