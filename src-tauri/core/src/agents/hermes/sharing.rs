//! Which of Hermes' facts and skills are for other agents too.

use super::Hermes;
use crate::engine::Snapshot;
use crate::engine::agent::sharing::Sharing;
use crate::model::Store;

impl Sharing for Hermes {
    /// Only the default profile's. A named profile exists to keep one part of a life apart from the rest.
    fn shares(&self, snapshot: &Snapshot, store: &Store) -> bool {
        let Some(home) = snapshot.catalog.survey().homes_of(self).first() else { return false };
        store.path.starts_with(home) && !store.path.starts_with(home.join("profiles"))
    }
}
