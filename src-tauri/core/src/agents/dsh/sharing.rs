//! dsh's skills are for other agents too, unless they are in a further home.

use super::{Dsh, homes};
use crate::engine::agent::sharing::Sharing;
use crate::engine::{Snapshot, Survey};
use crate::model::Store;

impl Sharing for Dsh {
    fn shares(&self, _: &Snapshot, _: &Store) -> bool {
        true
    }

    /// The usual home comes first, and may have been added as well.
    fn is_in_further_home(&self, survey: &Survey, store: &Store) -> bool {
        let place = homes(survey).iter().position(|home| store.path.starts_with(&home.folder));
        place.is_some_and(|nth| nth > 0)
    }
}
