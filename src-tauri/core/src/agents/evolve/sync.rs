//! Beside the plugin's own sync, which keeps a git repository in its folder and one in each project's.

use std::path::Path;

use super::NAME;
use super::project::PROVENANCE;
use crate::disk;
use crate::engine::Survey;
use crate::engine::agent::sync::{Syncing, Syncs};
use crate::model::{Phrase, Role, Store};

pub struct BesideOwnSync;

/// The switch in the root's `PROVENANCE` that makes the plugin sync a global store.
pub fn global_set(role: Role) -> Option<&'static str> {
    match role {
        Role::GlobalFacts => Some("memory"),
        Role::AboutYou => Some("user"),
        Role::DailyLog => Some("daily"),
        Role::LifeTodos | Role::WorkTodos | Role::DailyTodos => Some("todo"),
        _ => None,
    }
}

fn provenance_beside(store: &Path) -> serde_json::Value {
    disk::json_hint(&store.with_file_name(PROVENANCE))
}

pub fn plugin_syncs(store: &Store) -> bool {
    let provenance = provenance_beside(&store.path);
    match global_set(store.role) {
        Some(set) => provenance["tracks"][set] == true,
        None => store.role.is_per_project() && provenance.is_object() && provenance["enabled"] != false,
    }
}

impl Syncing for BesideOwnSync {
    /// Two syncs of one file would each carry the other's changes round again.
    fn syncs(&self, store: &Store, _: &Survey) -> Syncs {
        let is_memory = global_set(store.role).is_some() || store.role.is_per_project();
        if plugin_syncs(store) {
            Syncs::No(Phrase::new("sync-stays-own-sync").with("agent", NAME))
        } else if is_memory || matches!(store.role, Role::TodoArchive | Role::Prompts) {
            Syncs::Yes
        } else {
            Syncs::No(Phrase::new("sync-stays-local"))
        }
    }
}
