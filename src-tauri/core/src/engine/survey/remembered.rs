//! Stores that were once found, and telling one that was deleted from one that cannot be reached.

use std::collections::HashMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{OtherHome, home_at};
use crate::disk::{self, git, platform};
use crate::engine::{Discovery, OpenStore};
use crate::model::{Id, Refusal, Store};
use crate::text::remote::remote_identity;

/// A store that the history has seen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Remembered {
    pub store: Store,
    /// The disk that it was on.
    pub device: Option<u64>,
    /// Its project's git remote, by which the project is known again once its folder has moved.
    pub remote: Option<String>,
    /// It had no file left when it was last seen.
    #[serde(skip)]
    pub emptied: bool,
}

impl Remembered {
    pub fn of(store: &Store) -> Self {
        let remote = store.project_folder().and_then(Self::remote_of);
        Self { store: store.clone(), device: device_of(&store.path), remote, emptied: false }
    }

    /// The remote of the repository whose root is `folder`, less any password in it.
    pub fn remote_of(folder: &Path) -> Option<String> {
        remote_identity(&git::remote(git::root(folder).filter(|root| *root == folder)?)?)
    }

    /// A missing store was deleted only if the place that held it is still there.
    fn is_offline(&self, discovery: &Discovery, other: Option<&OtherHome>) -> bool {
        let Store { path, .. } = &self.store;
        if path.exists() {
            return false;
        }
        let agents = discovery.agents.iter().flat_map(|agent| &agent.looked_in).filter(|root| *root != path);
        let mut roots =
            other.map(|other| &other.folder).into_iter().chain([&discovery.home.folder]).chain(agents);
        let anchor = match self.store.project_folder().filter(|folder| path.starts_with(folder)) {
            Some(_) if self.emptied => return false,
            Some(project) => project,
            None if let Some(root) = roots.find(|root| path.starts_with(root)) => root,
            None => {
                path.ancestors().nth(if self.store.role.is_per_project() { 3 } else { 1 }).unwrap_or(path)
            }
        };
        let dangling = || {
            path.ancestors().find(|part| part.symlink_metadata().is_ok()).is_some_and(|part| !part.exists())
        };
        !anchor.exists() || dangling() || self.device.is_some_and(|device| Some(device) != device_of(path))
    }
}

/// A checkout may be a stranger's, so a store in it that is now a link out of it is not written to.
pub(super) fn leads_out(store: &Store) -> Option<Refusal> {
    let around = store.project_folder().filter(|folder| store.path.starts_with(folder))?;
    (!disk::is_inside(&store.path, around)).then(|| Refusal::OutsideStore { path: store.path.clone() })
}

fn device_of(path: &Path) -> Option<u64> {
    path.ancestors().find_map(|part| part.metadata().ok()).map(|metadata| platform::device(&metadata))
}

/// Adds the stores that are no longer found, and marks those that cannot be reached.
pub(super) fn recall(discovery: &mut Discovery, homes: &[OtherHome], remembered: Vec<Remembered>) {
    let places: HashMap<Id, usize> =
        discovery.open_stores.iter().enumerate().map(|(at, open_store)| (open_store.store.id, at)).collect();
    for old in remembered {
        let other = home_at(homes, &old.store.path);
        let away = other.is_some_and(|other| !other.online);
        let offline = (away || old.is_offline(discovery, other))
            .then(|| Refusal::Offline { path: old.store.path.clone() });
        match (places.get(&old.store.id), discovery.known_agents.owner_of(&old.store)) {
            (Some(&at), _) => {
                discovery.open_stores[at].store.read_only =
                    offline.or(discovery.open_stores[at].store.read_only.take())
            }
            (None, Some(owner)) => {
                let store = Store { read_only: offline.or_else(|| leads_out(&old.store)), ..old.store };
                discovery.clues.paths.extend((!away).then(|| store.path.clone()));
                discovery.open_stores.push(OpenStore {
                    format: owner.format(&store),
                    store,
                    owner,
                    found: false,
                });
            }
            (None, None) => {}
        }
    }
}
