//! What the page may ask about Memory Evolve's own sync.

use super::track::conflicts::{self, SyncConflict};
use crate::model::Id;

crate::session::calls::calls! {
    sync_conflicts(session, stores: Vec<Id>) -> Vec<SyncConflict> {
        let catalog = session.catalog();
        let mut all = Vec::new();
        for store in stores {
            for conflict in conflicts::of(catalog.store(store)?) {
                // Stores that share a folder share its list.
                if !all.contains(&conflict) {
                    all.push(conflict);
                }
            }
        }
        Ok(all)
    }
}
