//! Which of Claude Code's notes and skills are for other agents too.

use super::Claude;
use crate::disk;
use crate::engine::agent::sharing::Sharing;
use crate::engine::{Snapshot, Survey};
use crate::model::{Role, Store};

impl Sharing for Claude {
    fn shares(&self, snapshot: &Snapshot, store: &Store) -> bool {
        if store.project.is_some() || store.role == Role::Skills {
            return true;
        }
        // An added folder that is kept under a project's key is that project's, whichever it is.
        let is_a_projects = store.path.ancestors().nth(2).is_some_and(|folder| folder.ends_with("projects"));
        // Only the store that the usual home's settings name has no label.
        let is_chosen = store.label.is_none() || snapshot.settings.has_added(store);
        is_chosen && !is_a_projects && !self.is_a_subagents(store)
    }

    /// The usual home comes first, and may have been added as well.
    fn is_in_further_home(&self, survey: &Survey, store: &Store) -> bool {
        let place = survey.homes_of(self).iter().position(|home| store.path.starts_with(home));
        store.is_owned_by(self) && place.is_some_and(|nth| nth > 0)
    }

    fn is_a_subagents(&self, store: &Store) -> bool {
        store.path.parent().is_some_and(|folder| disk::name(folder).starts_with("agent-memory"))
    }
}
