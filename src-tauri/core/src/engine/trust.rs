//! Stores that may be a stranger's.

use crate::disk::git;
use crate::engine::Snapshot;
use crate::model::{Role, Store};

/// Whether a store lies in a project and is not trusted at its real path. It came with the project's folder, which
/// may be a clone or a download.
pub fn needs_trust(snapshot: &Snapshot, store: &Store) -> bool {
    if !store.is_in_project() {
        return false;
    }
    let id = store.real_id();
    let is_the_same = !store.replaces_trusted(&snapshot.settings);
    if is_the_same && snapshot.settings.preferences.trusted.contains(&id) {
        return false;
    }
    let is_own =
        is_the_same && snapshot.settings.own_stores.contains(&id) || is_in_an_agents_home(snapshot, store);
    !is_own || is_tracked(store)
}

impl Snapshot {
    /// Whether a store is trusted. None where that makes no difference, as with a subagent's notes.
    pub fn trust_in(&self, store: &Store) -> Option<bool> {
        let matters = store.is_in_project()
            && matches!(store.role, Role::Notes | Role::Skills | Role::Graph)
            && !self.catalog.survey().known_agents.is_a_subagents(store)
            && !is_in_an_agents_home(self, store);
        matters.then(|| !needs_trust(self, store))
    }
}

/// Whether anyone who can push to the project's repository could have written a store.
pub fn is_tracked(store: &Store) -> bool {
    store.is_in_project() && store.project_folder().is_some_and(|folder| git::tracks(folder, &store.path))
}

/// An agent that was started in the user's home makes a project of it, with the agent's own folder inside.
fn is_in_an_agents_home(snapshot: &Snapshot, store: &Store) -> bool {
    let survey = snapshot.catalog.survey();
    let Some(project) = store.project_folder() else { return false };
    let Some(owner) = survey.known_agents.owner_of(store) else { return false };
    let mut homes = survey.homes_of(owner).iter();
    homes.any(|home| home.starts_with(project) && store.path.starts_with(home))
}
