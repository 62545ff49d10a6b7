//! Which of Engramory's notes are for other agents too.

use std::path::{Path, PathBuf};

use super::{Config, DshProfile, Engramory, FOLDER, configs};
use crate::agents::dsh::{self, DshHome};
use crate::engine::agent::sharing::Sharing;
use crate::engine::{Snapshot, Survey};
use crate::model::{Id, Role, Store};

impl Sharing for Engramory {
    fn shares(&self, snapshot: &Snapshot, store: &Store) -> bool {
        store.project.is_some() || snapshot.settings.has_added(store)
    }

    /// The profile's global store, and the one that it is pinned to, which may be another agent's.
    fn stores_in_use(&self, survey: &Survey, _: Option<&Path>, profile: Option<&str>) -> Vec<(Role, Id)> {
        let Ok(profile) = DshProfile::chosen(survey, profile) else { return Vec::new() };
        let mut folders = vec![profile.home.folder.join(FOLDER)];
        let pinned = profile.config().and_then(|config| config.pinned).flatten();
        folders.extend(pinned.as_deref().and_then(Path::parent).map(PathBuf::from));
        let stores = survey.open_stores().iter().map(|open_store| &open_store.store);
        stores
            .filter(|store| store.role == Role::Notes && folders.contains(&store.path))
            .map(|store| (store.role, store.id))
            .collect()
    }

    /// Whether some profile reads this store in companion or social mode.
    fn is_companions(&self, survey: &Survey, store: &Store) -> bool {
        let has_companion = |home: &DshHome| {
            configs(home).iter().any(|config| config.companion && reads(home, config, store))
        };
        store.role == Role::Notes && dsh::homes(survey).iter().any(has_companion)
    }
}

fn reads(home: &DshHome, config: &Config, store: &Store) -> bool {
    match &config.pinned {
        Some(pinned) => pinned.as_deref().and_then(Path::parent) == Some(&store.path),
        None => {
            store.path == home.folder.join(FOLDER) || store.project.is_some() && store.path.ends_with(FOLDER)
        }
    }
}
