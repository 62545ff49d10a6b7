//! What one machine hides, the others hide too. Only hashes of the names travel.
//!
//! Showing something again does not travel, since nothing from the remote may lower the person's guard.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use super::pairing::Pairing;
use super::projects::Projects;
use super::tree::{self, Tree};
use crate::engine::Snapshot;
use crate::model::Id;

enum Hideable {
    Path(PathBuf),
    Store(Id),
}

/// What hiding comes to in one round.
#[derive(Default)]
pub struct Hiding {
    /// To hide here.
    pub paths: Vec<PathBuf>,
    pub stores: Vec<Id>,
    /// What the remote's list is to be.
    pub remote: BTreeSet<String>,
    /// The base, once it is.
    pub base: BTreeSet<String>,
    /// Something had left before it was hidden. It stays on the remote, as the base for when it is shown again.
    pub came_late: bool,
}

/// By its name on the remote: everything here that could be hidden, and whether it is.
fn hideables(
    snapshot: &Snapshot,
    pairing: &Pairing,
    projects: &Projects,
    tree: &Tree,
) -> BTreeMap<String, Vec<(Hideable, bool)>> {
    let survey = snapshot.catalog.survey();
    let mut all = BTreeMap::<String, Vec<_>>::new();
    let mut add = |name: &str, what, is_hidden| {
        all.entry(name.into()).or_default().push((what, is_hidden));
    };
    for (name, folder) in projects.iter() {
        add(&tree::project_folder(name), Hideable::Path(folder.into()), survey.hides_project(folder));
    }
    for pair in pairing.all() {
        let store = &pair.open_store.store;
        // A hidden project speaks for its stores, and showing it again is to show them.
        if store.project_folder().is_some_and(|folder| survey.hides_project(folder)) {
            continue;
        }
        add(&pair.folder, Hideable::Store(store.id), store.hidden);
        if store.hidden {
            continue;
        }
        let here = snapshot.catalog.paths(&pair.open_store).map(|path| pair.name_of(path));
        let there = tree.stores.get(&pair.folder).into_iter().flat_map(|folder| folder.files.keys().cloned());
        let hidden = snapshot.settings.hidden.iter().filter(|path| path.starts_with(&store.path));
        let mut names = BTreeSet::new();
        for name in here.chain(there).chain(hidden.map(|path| pair.name_of(path))) {
            names.extend(name.match_indices('/').map(|(at, _)| name[..at].to_owned()));
            names.insert(name);
        }
        for name in names.into_iter().filter(|name| crate::features::transfer::is_plain(name)) {
            let path = pair.path_of(&name);
            let is_hidden = snapshot.settings.hidden.contains(&path);
            add(&format!("{}/{name}", pair.folder), Hideable::Path(path), is_hidden);
        }
    }
    all
}

impl Hiding {
    pub fn of(
        snapshot: &Snapshot,
        pairing: &Pairing,
        projects: &Projects,
        tree: &Tree,
        base: &BTreeSet<String>,
    ) -> Self {
        let mut hiding = Self { remote: tree.hidden.clone(), base: base.clone(), ..Self::default() };
        if tree.hidden.is_empty() && base.is_empty() && snapshot.catalog.survey().hides_nothing() {
            return hiding;
        }
        for (name, things) in hideables(snapshot, pairing, projects, tree) {
            let hash = Id::of(&name).to_string();
            let is_hidden_here = things.iter().any(|(_, is_hidden)| *is_hidden);
            hiding.came_late |= is_hidden_here && tree.has_files_in(&name);
            if base.contains(&hash) {
                if !is_hidden_here {
                    hiding.remote.remove(&hash);
                    hiding.base.remove(&hash);
                }
            } else if is_hidden_here {
                hiding.remote.insert(hash.clone());
                hiding.base.insert(hash);
            } else if tree.hidden.contains(&hash) {
                for (what, _) in things {
                    match what {
                        Hideable::Path(path) => hiding.paths.push(path),
                        Hideable::Store(store) => hiding.stores.push(store),
                    }
                }
            }
        }
        hiding
    }

    pub fn changes_settings(&self) -> bool {
        !self.paths.is_empty() || !self.stores.is_empty()
    }
}
