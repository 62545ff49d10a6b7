//! What Memtend shows to the person and hands to no agent.

use serde::Serialize;
use ts_rs::TS;

use crate::disk::git;
use crate::model::{Item, Store};
use crate::owner::engramory;
use crate::view::Scene;

pub(super) const DSH_ONLY: &str = "[dsh-only]";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Withheld {
    Hidden,
    /// Git tracks it, so it may be a stranger's, and the person has not said that they trust it.
    Untrusted,
    /// A dsh profile reads it in companion or social mode.
    Companion,
}

/// Why a store is kept from other agents, if it is.
pub fn withheld(scene: &Scene, store: &Store) -> Option<Withheld> {
    let in_project = store.project_folder().filter(|folder| store.path.starts_with(folder));
    if store.hidden {
        Some(Withheld::Hidden)
    } else if !scene.settings.preferences.trusted.contains(&store.id)
        && in_project.is_some_and(|folder| git::tracks(folder, &store.path))
    {
        Some(Withheld::Untrusted)
    } else {
        engramory::is_companion(&scene.catalog.survey().dsh, store).then_some(Withheld::Companion)
    }
}

/// The plugin honours the tag anywhere in an entry.
pub fn is_dsh_only(item: &Item) -> bool {
    item.tags().is_some_and(|tags| tags.dsh_only || item.text.contains(DSH_ONLY))
}
