//! What the person hid, and all that is derived from it: a project's stores wherever its agents keep them, and its
//! entries in the files that projects share.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Survey;
use super::aliases::Aliases;
use crate::disk::{self, git};
use crate::engine::agent::AgentData;
use crate::engine::{Agents, OpenStore};
use crate::model::{Id, Item, Kind, Project, Role, Settings, Store};
use crate::text::label::project_label;

#[derive(Default, PartialEq)]
pub(super) struct Hiding {
    /// As the person named them.
    paths: HashSet<PathBuf>,
    /// The real path of each hidden store, with the stores inside it that are not hidden.
    stores: HashMap<PathBuf, Vec<PathBuf>>,
    /// Those of the hidden stores, and those that they had before they moved.
    ids: HashSet<Id>,
    projects: HashSet<Id>,
    /// The labels that only hidden projects give their daily entries.
    labels: HashSet<String>,
}

/// Such a store's folder holds other stores' files too.
fn shares_its_folder(store: &Store) -> bool {
    matches!(
        store.role,
        Role::DailyLog
            | Role::DailyTodos
            | Role::Documents
            | Role::Generated
            | Role::Instructions
            | Role::Settings
    )
}

fn label_of(folder: &Path) -> String {
    project_label(&folder.to_string_lossy())
}

/// The folders whose hiding hides a project: its own, and for a worktree the main checkout.
fn folders_of(aliases: &Aliases, folder: &Path) -> Vec<PathBuf> {
    let mut folders = aliases.of(folder);
    let is_worktree =
        aliases.can_look_at(folder) && git::root(folder).is_some_and(|root| root.join(".git").is_file());
    if is_worktree && let Some(main) = git::main_checkout(folder) {
        folders.extend(aliases.of(&main));
    }
    folders
}

/// Whether a store whose project's folder is no longer known is kept under the key of `folder`.
fn is_keyed_by(agents: Agents, store: &Store, folder: &Path) -> bool {
    let has_lost_folder = store.project.is_some() && store.project_folder().is_none();
    has_lost_folder && agents.keys_of(store).is_some_and(|keys| keys.may_belong_to(store, folder))
}

impl Hiding {
    /// Also sets `hidden` on each store.
    pub(super) fn apply(
        settings: &Settings,
        aliases: &Aliases,
        projects: &HashMap<Id, Arc<Project>>,
        agent_data: [&AgentData; 2],
        open_stores: &mut [OpenStore],
    ) -> Self {
        let mut hiding = Self { paths: settings.hidden.iter().cloned().collect(), ..Self::default() };
        if settings.hidden.is_empty() && settings.hidden_stores.is_empty() {
            for open_store in open_stores {
                open_store.store.hidden = false;
            }
            return hiding;
        }
        for project in projects.values() {
            if project.folder.as_ref().is_some_and(|folder| hiding.hides_project(aliases, folder)) {
                hiding.projects.insert(project.id);
            }
        }
        for data in agent_data {
            hiding.add_shared_stores(aliases.agents, data, projects);
        }
        for OpenStore { store, .. } in open_stores.iter_mut() {
            store.hidden = hiding.ids.contains(&store.id) || hiding.is_named(settings, aliases, store);
        }
        hiding.add_store_paths(aliases, open_stores);
        for OpenStore { store, .. } in open_stores.iter_mut() {
            // It may be a link to a store that is hidden under another owner's name.
            if !store.hidden && !shares_its_folder(store) {
                store.hidden = hiding.hides(aliases, &store.path);
            }
            if store.hidden {
                hiding.ids.extend(aliases.ids(store));
            }
        }
        hiding.add_former_ids(settings);
        hiding.add_labels(settings, aliases, projects, open_stores);
        hiding
    }

    /// Clones of a project may share stores, which are listed under only one of them.
    fn add_shared_stores(&mut self, agents: Agents, data: &AgentData, projects: &HashMap<Id, Arc<Project>>) {
        for keys in agents.iter().filter_map(|agent| agent.project_keys()) {
            for folder in self.projects.iter().filter_map(|project| projects[project].folder.as_ref()) {
                self.ids.extend(keys.stores_used_in(data, folder));
            }
        }
    }

    fn is_named(&self, settings: &Settings, aliases: &Aliases, store: &Store) -> bool {
        let by_id = || aliases.ids(store).iter().any(|id| settings.hidden_stores.contains(id));
        store.project_id().is_some_and(|project| self.projects.contains(&project))
            || !settings.hidden_stores.is_empty() && by_id()
            || !self.paths.is_empty() && self.covers(&aliases.of(&store.path))
            || self.paths.iter().any(|folder| is_keyed_by(aliases.agents, store, folder))
    }

    fn add_store_paths(&mut self, aliases: &Aliases, open_stores: &[OpenStore]) {
        let stores = || open_stores.iter().map(|open_store| &open_store.store);
        for store in stores().filter(|store| store.hidden && !shares_its_folder(store)) {
            if !aliases.can_look_at(&store.path) || !store.path.exists() {
                continue;
            }
            let is_inside =
                |other: &&Store| other.path != store.path && disk::below(&other.path, &store.path).is_some();
            let shown = stores().filter(|other| !other.hidden).filter(is_inside);
            self.stores.insert(disk::real(&store.path), shown.map(|other| other.path.clone()).collect());
        }
    }

    fn add_former_ids(&mut self, settings: &Settings) {
        self.ids.extend(&settings.hidden_stores);
        // A store may have moved several times.
        loop {
            let known = self.ids.len();
            for (old, new) in &settings.moved_stores {
                if self.ids.contains(new) {
                    self.ids.insert(*old);
                }
            }
            if self.ids.len() == known {
                return;
            }
        }
    }

    /// Daily entries repeat a project's log, so they are hidden with it.
    fn add_labels(
        &mut self,
        settings: &Settings,
        aliases: &Aliases,
        projects: &HashMap<Id, Arc<Project>>,
        open_stores: &[OpenStore],
    ) {
        let logs = open_stores
            .iter()
            .map(|open_store| &open_store.store)
            .filter(|store| store.role == Role::ProjectLog);
        let mut hidden = self.projects.clone();
        hidden.extend(logs.filter(|log| self.ids.contains(&log.id)).filter_map(Store::project_id));

        let mut labels: HashSet<String> = self.paths.iter().map(|path| label_of(path)).collect();
        for old in settings.moved_folders.keys() {
            if self.hides_project(aliases, settings.present_folder(old)) {
                labels.insert(label_of(old));
            }
        }
        let mut shown = HashSet::new();
        for project in projects.values() {
            let label = project.folder.as_deref().map_or_else(|| project.name.clone(), label_of);
            if hidden.contains(&project.id) {
                labels.insert(label);
            } else if project
                .folder
                .as_ref()
                .is_none_or(|folder| !settings.moved_folders.contains_key(folder))
            {
                shown.insert(label);
            }
        }
        self.labels = &labels - &shown;
    }

    fn is_empty(&self) -> bool {
        self.paths.is_empty() && self.ids.is_empty() && self.stores.is_empty()
    }

    fn covers(&self, names: &[PathBuf]) -> bool {
        names.iter().flat_map(|name| name.ancestors()).any(|place| self.paths.contains(place))
    }

    fn hides_project(&self, aliases: &Aliases, folder: &Path) -> bool {
        !self.paths.is_empty() && self.covers(&folders_of(aliases, folder))
    }

    fn hides(&self, aliases: &Aliases, path: &Path) -> bool {
        if self.paths.is_empty() && self.stores.is_empty() {
            return false;
        }
        let names = aliases.of(path);
        let mut around =
            names.iter().flat_map(|name| name.ancestors()).filter_map(|place| self.stores.get(place));
        self.covers(&names) || around.any(|shown| !shown.iter().any(|store| path.starts_with(store)))
    }
}

impl Survey {
    pub fn hides_nothing(&self) -> bool {
        self.hiding.is_empty()
    }

    pub fn hides_the_same(&self, other: &Self) -> bool {
        self.hiding == other.hiding
    }

    /// Whether the person hid this file, or a folder or store around it, under any of its paths.
    pub fn hides(&self, path: &Path) -> bool {
        self.hiding.hides(&self.aliases, path)
    }

    /// The same for an instruction file, whose store shares its folder and so does not hide all that is in it.
    pub fn hides_instructions(&self, path: &Path) -> bool {
        if self.hides_nothing() {
            return false;
        }
        let real = disk::real(path);
        let holds = |open_store: &Arc<OpenStore>| {
            let OpenStore { store, format, .. } = &**open_store;
            store.hidden
                && store.role == Role::Instructions
                && (format.holds(store, path) || format.holds(store, &real))
        };
        self.hides(path) || self.open_stores().iter().any(holds)
    }

    pub fn hides_project(&self, folder: &Path) -> bool {
        self.hiding.hides_project(&self.aliases, folder)
    }

    /// The ids of the hidden stores, those from before a move among them.
    pub fn hidden_ids(&self) -> &HashSet<Id> {
        &self.hiding.ids
    }

    /// The hidden paths that hide a store.
    pub fn paths_hiding(&self, store: &Store) -> Vec<PathBuf> {
        let mut names = self.aliases.of(&store.path);
        names.extend(store.project_folder().into_iter().flat_map(|folder| folders_of(&self.aliases, folder)));
        let hides = |path: &&PathBuf| {
            names.iter().any(|name| name.starts_with(path)) || is_keyed_by(self.known_agents, store, path)
        };
        self.hiding.paths.iter().filter(hides).cloned().collect()
    }

    /// Whether an item in a file that projects share is a hidden project's, or is meant for a project's hidden store.
    pub fn hides_entry(&self, item: &Item) -> bool {
        if self.hides_nothing() {
            return false;
        }
        let is_hidden = |named: &Project| match self.project_meant(item.store, named) {
            Some(project) => self.hiding.projects.contains(&project.id),
            None => named.folder.as_ref().is_some_and(|folder| self.hides_project(folder)),
        };
        if let Some(suggestion) = item.suggestion() {
            return suggestion.project.as_deref().is_some_and(is_hidden)
                || self.destination(item).is_ok_and(|store| store.hidden && store.project.is_some());
        }
        if let Some(folder) = item.folder() {
            return is_hidden(&crate::engine::project_at(folder));
        }
        let label = item.tags().and_then(|tags| tags.label.as_ref());
        item.kind == Kind::Log && label.is_some_and(|label| self.hiding.labels.contains(label))
    }

    /// For an item that comes from the history, and so was not left out when its store was listed.
    pub fn hides_item(&self, item: &Item) -> bool {
        self.hiding.ids.contains(&item.store) || self.hides(&item.path) || self.hides_entry(item)
    }
}
