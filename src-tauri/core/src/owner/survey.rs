//! Every store of a home, found with no set-up.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::search::{Clues, folder_name};
use super::{OWNERS, Search, Shelf, dsh};
use crate::disk::{Home, platform};
use crate::model::{Agent, Can, Finding, Id, Item, Kind, Project, Refusal, Result, Settings, Store};

/// A store that the history has seen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Remembered {
    pub store: Store,
    /// The disk that it was on.
    pub device: Option<u64>,
}

impl Remembered {
    pub fn of(store: &Store) -> Self {
        Self { store: store.clone(), device: device_of(&store.path) }
    }

    /// A missing store was deleted only if the place that held it is still there.
    fn is_offline(&self, home: &Home) -> bool {
        let Store { path, .. } = &self.store;
        let anchor = match self.store.project_folder().filter(|folder| path.starts_with(folder)) {
            Some(project) => project,
            None if path.starts_with(&home.folder) => &home.folder,
            None => {
                path.ancestors().nth(if self.store.role.is_per_project() { 3 } else { 1 }).unwrap_or(path)
            }
        };
        let dangling = || {
            path.ancestors().find(|part| part.symlink_metadata().is_ok()).is_some_and(|part| !part.exists())
        };
        !path.exists()
            && (!anchor.exists()
                || dangling()
                || self.device.is_some_and(|device| Some(device) != device_of(path)))
    }
}

fn device_of(path: &Path) -> Option<u64> {
    path.ancestors().find_map(|part| part.metadata().ok()).map(|metadata| platform::device(&metadata))
}

pub struct Survey {
    shelves: Vec<Arc<Shelf>>,
    by_id: HashMap<Id, usize>,
    pub projects: HashMap<Id, Arc<Project>>,
    pub agents: Vec<Agent>,
    /// The user's own home first.
    pub dsh: Arc<Vec<dsh::DshHome>>,
    pub findings: Vec<Finding>,
    pub clues: Clues,
    hidden: Vec<PathBuf>,
}

/// A search that has read dsh's settings, and nothing else yet.
fn begin<'a>(home: &'a Home, settings: &Settings) -> Search<'a> {
    let owner_of =
        |path: &Path| OWNERS.iter().find(|owner| owner.recognises(path)).map_or("", |owner| owner.name());
    let mut search = Search {
        home,
        dsh: Arc::default(),
        findings: Vec::new(),
        owner: OWNERS[0],
        added: settings.added.iter().map(|path| (owner_of(path), path.clone())).collect(),
        projects: BTreeMap::new(),
        shelves: Vec::new(),
        taken: Default::default(),
        agents: Vec::new(),
        clues: Clues { paths: settings.added.iter().cloned().collect(), ..Clues::default() },
    };
    search.dsh = Arc::new(dsh::homes(&mut search));
    search
}

impl Survey {
    /// The user's own dsh home, without a search for any store.
    pub fn dsh_alone(home: &Home) -> Arc<Vec<dsh::DshHome>> {
        begin(home, &Settings::default()).dsh
    }

    pub fn take(home: &Home, settings: &Settings, remembered: Vec<Remembered>) -> Self {
        let mut search = begin(home, settings);
        // A folder that no owner recognises is a project.
        let added = search
            .added
            .iter()
            .filter(|(owner, path)| owner.is_empty() && path.is_dir())
            .map(|(_, path)| &**path);
        let known = added
            .chain(remembered.iter().filter_map(|old| old.store.project_folder()))
            .chain(home.working.as_deref());
        for folder in known.map(|folder| folder.to_string_lossy().into_owned()).collect::<Vec<_>>() {
            search.project(&folder);
        }
        for find in [super::Owner::find_projects, super::Owner::find_stores] {
            for owner in OWNERS {
                search.owner = *owner;
                find(*owner, &mut search);
            }
        }
        search.shelves.push(super::settings::shelf(home));
        recall(&mut search, remembered);

        let mut projects: HashMap<Id, Arc<Project>> =
            search.projects.into_values().map(|p| (p.id, p)).collect();
        projects
            .extend(search.shelves.iter().filter_map(|shelf| shelf.store.project.clone()).map(|p| (p.id, p)));
        tell_apart(&mut projects);
        for Shelf { store, .. } in &mut search.shelves {
            store.project = store.project_id().map(|id| projects[&id].clone());
            let in_hidden = |path: &Path| settings.hidden.iter().any(|hidden| path.starts_with(hidden));
            let of_hidden_project =
                store.project_folder().is_some_and(|folder| settings.hidden.contains(folder));
            store.hidden =
                settings.hidden_stores.contains(&store.id) || in_hidden(&store.path) || of_hidden_project;
        }
        Self {
            by_id: search.shelves.iter().enumerate().map(|(at, shelf)| (shelf.store.id, at)).collect(),
            shelves: search.shelves.into_iter().map(Arc::new).collect(),
            projects,
            agents: search.agents,
            dsh: search.dsh,
            findings: search.findings,
            clues: search.clues,
            hidden: settings.hidden.iter().cloned().collect(),
        }
    }

    /// Hidden and remembered stores included.
    pub fn shelves(&self) -> &[Arc<Shelf>] {
        &self.shelves
    }

    pub fn shelf(&self, store: Id) -> Result<&Arc<Shelf>> {
        self.by_id
            .get(&store)
            .map(|&at| &self.shelves[at])
            .ok_or_else(|| Refusal::NoStore { name: store.into() })
    }

    /// The stores that were found, and those that are offline. Hidden ones are among them.
    pub fn listed(&self) -> impl Iterator<Item = &Store> {
        self.shelves.iter().filter(|shelf| shelf.found || shelf.is_offline()).map(|shelf| &shelf.store)
    }

    /// Whether the person hid this file or a folder around it.
    pub fn hides(&self, path: &Path) -> bool {
        self.hidden.iter().any(|hidden| path.starts_with(hidden))
    }

    pub fn finds_the_same(&self, other: &Self) -> bool {
        let same_stores =
            self.shelves.iter().map(|shelf| &shelf.store).eq(other.shelves.iter().map(|shelf| &shelf.store));
        same_stores && self.agents == other.agents && self.dsh == other.dsh && self.findings == other.findings
    }

    pub fn hides_the_same(&self, other: &Self) -> bool {
        self.hidden == other.hidden
    }

    /// The store that approving an item would put it in.
    pub fn destination(&self, item: &Item) -> Result<&Store> {
        Ok(&self.shelf(self.shelf(item.store)?.keeper.destination(item)?)?.store)
    }

    /// Whether a suggestion can be approved into `store` instead: a fact among facts, a todo among todos.
    pub fn can_take(&self, store: &Store, item: &Item) -> bool {
        let kind =
            item.suggestion().and_then(|suggestion| suggestion.target).map_or(Kind::Fact, |role| role.kind());
        let same_owner = self.shelf(item.store).is_ok_and(|shelf| shelf.store.owner == store.owner);
        item.can(Can::Retarget)
            && same_owner
            && store.role.kind() == kind
            && store.role != crate::model::Role::TodoArchive
    }
}

impl Shelf {
    pub fn is_offline(&self) -> bool {
        matches!(self.store.read_only, Some(Refusal::Offline { .. }))
    }
}

/// Adds the stores that are no longer found, and marks those that cannot be reached.
fn recall(search: &mut Search, remembered: Vec<Remembered>) {
    let places: HashMap<Id, usize> =
        search.shelves.iter().enumerate().map(|(at, shelf)| (shelf.store.id, at)).collect();
    for old in remembered {
        let offline = old.is_offline(search.home).then(|| Refusal::Offline { path: old.store.path.clone() });
        match (places.get(&old.store.id), OWNERS.iter().find(|owner| owner.name() == old.store.owner)) {
            (Some(&at), _) => {
                search.shelves[at].store.read_only = offline.or(search.shelves[at].store.read_only.take())
            }
            (None, Some(&owner)) => {
                let store = Store { read_only: offline, ..old.store };
                search.clues.paths.insert(PathBuf::from(&store.path));
                search.shelves.push(Shelf { keeper: owner.keeper(&store), store, owner, found: false });
            }
            (None, None) => {}
        }
    }
}

/// Two projects called `api` become `work/api` and `oss/api`.
fn tell_apart(projects: &mut HashMap<Id, Arc<Project>>) {
    for parts in 2..5 {
        let mut counts = HashMap::<String, usize>::new();
        projects
            .values()
            .filter(|p| p.folder.is_some())
            .for_each(|p| *counts.entry(p.name.clone()).or_default() += 1);
        for project in
            projects.values_mut().filter(|project| counts.get(&project.name).is_some_and(|count| *count > 1))
        {
            if let Some(folder) = project.folder.clone() {
                Arc::make_mut(project).name = folder_name(&folder.to_string_lossy(), parts);
            }
        }
    }
}
