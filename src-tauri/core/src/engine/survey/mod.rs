//! Every store of a home, found with no set-up.

mod aliases;
mod fingerprint;
mod hidden_lines;
mod hiding;
mod homes;
mod remembered;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use aliases::Aliases;
use hiding::Hiding;
pub use homes::{OtherHome, has_agents};
pub use remembered::Remembered;

use super::agent::{AgentData, Agents};
use super::discovery::{Clues, folder_name};
use super::{Agent, Discovery, OpenStore, Stray};
use crate::disk::Home;
use crate::model::{
    Can, Finding, FoundAgent, Id, Item, Kind, Project, Refusal, Result, Role, Settings, Store,
};

pub struct Survey {
    open_stores: Vec<Arc<OpenStore>>,
    by_id: HashMap<Id, usize>,
    pub projects: HashMap<Id, Arc<Project>>,
    pub agents: Vec<FoundAgent>,
    /// Every agent that Memtend knows, whether or not the person has it.
    pub known_agents: Agents,
    /// What agents learned on this machine while they looked for their stores.
    pub agent_data: AgentData,
    /// The same, from the homes of other machines.
    foreign_agent_data: AgentData,
    pub homes: Vec<OtherHome>,
    /// The git remote that each project had when its memory last changed.
    pub remotes: HashMap<Id, String>,
    pub findings: Vec<Finding>,
    pub clues: Clues,
    /// The user's own home, with their variables.
    pub home: Home,
    /// The user's own home.
    pub home_folder: PathBuf,
    /// Where Memtend keeps its own files.
    pub data_folder: PathBuf,
    aliases: Aliases,
    hiding: Hiding,
}

impl Survey {
    pub fn take(home: &Home, agents: Agents, settings: &Settings, remembered: Vec<Remembered>) -> Self {
        Self::with_projects(home, agents, settings, remembered, &[])
    }

    /// The same, counting some more folders as projects.
    pub fn with_projects(
        home: &Home,
        agents: Agents,
        settings: &Settings,
        mut remembered: Vec<Remembered>,
        more: &[String],
    ) -> Self {
        let homes = OtherHome::all(settings);
        // Checkouts come and go, and their instruction files with them. That is no loss of memory.
        remembered.retain(|Remembered { store, .. }| {
            store.role != Role::Instructions || home_at(&homes, &store.path).is_some() || store.path.is_dir()
        });
        let is_apart = |path: &Path| home_at(&homes, path).is_some_and(OtherHome::is_polled);
        let added = settings.added.iter().chain(homes.iter().map(|other| &other.folder));
        let mut discovery = Discovery::new(home, agents, added.filter(|path| !is_apart(path)), None);
        let known =
            remembered.iter().filter_map(|old| old.store.project_folder()).chain(home.working.as_deref());
        for folder in known.chain(more.iter().map(Path::new)).filter(|folder| !is_apart(folder)) {
            discovery.project(&folder.to_string_lossy());
        }
        discovery.run();
        for other in homes.iter().filter(|other| other.online && other.elsewhere) {
            other.search_into(&mut discovery);
        }
        for OpenStore { store, .. } in &mut discovery.open_stores {
            if let Some(other) = home_at(&homes, &store.path) {
                store.label = Some(other.label(store.label.take()));
            }
        }
        discovery.findings.extend(homes.iter().filter(|other| !other.online).map(|other| {
            Finding::info("home-offline", &other.folder)
                .with("name", &*other.name)
                .with("path", &*other.folder)
        }));
        discovery.open_stores.push(super::settings_store::open(home, agents));
        let remotes =
            remembered.iter().filter_map(|old| old.store.project_id().zip(old.remote.clone())).collect();
        remembered::recall(&mut discovery, &homes, remembered);

        let mut projects: HashMap<Id, Arc<Project>> =
            discovery.projects.into_values().chain(discovery.foreign_projects).map(|p| (p.id, p)).collect();
        projects.extend(
            discovery
                .open_stores
                .iter()
                .filter_map(|open_store| open_store.store.project.clone())
                .map(|p| (p.id, p)),
        );
        tell_apart(&mut projects);
        for OpenStore { store, .. } in &mut discovery.open_stores {
            store.project = store.project_id().map(|id| projects[&id].clone());
        }
        let offline = homes.iter().filter(|other| !other.online).map(|other| other.folder.clone());
        let aliases = Aliases::new(agents, settings, &home.folder, offline.collect());
        let agent_data = [&discovery.agent_data, &discovery.foreign_agent_data];
        let hiding = Hiding::apply(settings, &aliases, &projects, agent_data, &mut discovery.open_stores);
        Self {
            by_id: discovery
                .open_stores
                .iter()
                .enumerate()
                .map(|(at, open_store)| (open_store.store.id, at))
                .collect(),
            open_stores: discovery.open_stores.into_iter().map(Arc::new).collect(),
            projects,
            agents: discovery.agents,
            known_agents: agents,
            agent_data: discovery.agent_data,
            foreign_agent_data: discovery.foreign_agent_data,
            homes,
            remotes,
            findings: discovery.findings,
            clues: discovery.clues,
            home: home.clone(),
            home_folder: home.folder.clone(),
            data_folder: home.data.clone(),
            aliases,
            hiding,
        }
    }

    /// Hidden and remembered stores included.
    pub fn open_stores(&self) -> &[Arc<OpenStore>] {
        &self.open_stores
    }

    pub fn open_store(&self, store: Id) -> Result<&Arc<OpenStore>> {
        self.by_id
            .get(&store)
            .map(|&at| &self.open_stores[at])
            .ok_or_else(|| Refusal::NoStore { name: store.into() })
    }

    /// The stores that were found, and those that are offline. Hidden ones are among them.
    pub fn listed(&self) -> impl Iterator<Item = &Store> {
        self.open_stores
            .iter()
            .filter(|open_store| open_store.found || open_store.is_offline())
            .map(|open_store| &open_store.store)
    }

    /// The named home that a path is in.
    pub fn home_at(&self, path: &Path) -> Option<&OtherHome> {
        home_at(&self.homes, path)
    }

    /// The home of the agents that work in a folder: the named home that it is in, or else the user's own.
    pub fn home_for(&self, folder: Option<&Path>) -> Home {
        match folder.and_then(|folder| self.home_at(folder)) {
            Some(other) => Home::at(&other.folder),
            None => self.home.clone(),
        }
    }

    /// Whether a path is another machine's, or in a home that cannot be reached.
    pub fn is_apart(&self, path: &Path) -> bool {
        self.home_at(path).is_some_and(OtherHome::is_polled)
    }

    /// False if the store's home has gone since the survey, so that its files only seem deleted.
    pub fn still_reaches(&self, store: &Store) -> bool {
        self.home_at(&store.path).is_none_or(|other| Home::is_in_reach(&other.folder))
    }

    /// The project that an item of `store` means by a folder that it names.
    pub fn project_meant(&self, store: Id, named: &Project) -> Option<&Project> {
        let other = self.open_store(store).ok().and_then(|open_store| self.home_at(&open_store.store.path));
        let id = other.filter(|other| other.elsewhere).map_or(named.id, |other| other.project_id(named.id));
        self.projects.get(&id).map(|project| &**project)
    }

    /// The store here that takes the place of a stray one. It need not exist yet, nor be in this survey.
    pub fn place(&self, stray: &Stray) -> Option<Store> {
        let Stray { like, prefixes, .. } = stray;
        let akin = || self.listed().filter(|store| store.owner == like.owner && store.role == like.role);
        let moved = like.path.to_str().and_then(|path| prefixes.apply(path));
        let at_its_path = || akin().find(|store| store.path == moved.as_ref().map_or(&*like.path, Path::new));
        if self.is_apart(&like.path) {
            return akin().find(|store| store.path == like.path).cloned();
        }
        let project = stray.project.as_ref().map(|project| project.id);
        let by_name = || akin().find(|store| store.label == like.label && store.project_id() == project);
        let owner = self.known_agents.owner_of(like)?;
        let store = owner.place(stray).or_else(|| at_its_path().or_else(by_name).cloned())?;
        remembered::leads_out(&store).is_none().then_some(store)
    }

    /// Makes a store that [`Survey::place`] gave one that can be written to.
    pub fn expect(&mut self, store: Store) {
        if let Some(owner) = self.known_agents.owner_of(&store)
            && !self.by_id.contains_key(&store.id)
        {
            self.by_id.insert(store.id, self.open_stores.len());
            self.open_stores.push(Arc::new(OpenStore {
                format: owner.format(&store),
                store,
                owner,
                found: false,
            }));
        }
    }

    /// What an agent learned on this machine, and then in the homes of others.
    pub fn agent_data_anywhere<T: std::any::Any>(&self) -> impl Iterator<Item = &T> {
        self.agent_data.all().chain(self.foreign_agent_data.all())
    }

    /// The folders in which an agent's stores were looked for. Its usual home comes first.
    pub fn homes_of(&self, agent: &dyn Agent) -> &[PathBuf] {
        let found = self.agents.iter().find(|found| found.name == agent.name());
        found.map_or(&[], |found| &found.looked_in)
    }

    pub fn aliases(&self) -> &Aliases {
        &self.aliases
    }

    pub fn finds_the_same(&self, other: &Self) -> bool {
        let same_stores = self
            .open_stores
            .iter()
            .map(|open_store| &open_store.store)
            .eq(other.open_stores.iter().map(|open_store| &open_store.store));
        same_stores
            && self.homes == other.homes
            && self.agents == other.agents
            && self.known_agents.iter().all(|agent| agent.has_same_settings(self, other))
            && self.findings == other.findings
    }

    /// The store that approving an item would put it in.
    pub fn destination(&self, item: &Item) -> Result<&Store> {
        Ok(&self
            .open_store(self.open_store(item.store)?.format.capabilities().approving.destination(item)?)?
            .store)
    }

    /// Whether a suggestion can be approved into `store` instead: a fact among facts, a todo among todos.
    pub fn can_take(&self, store: &Store, item: &Item) -> bool {
        let kind =
            item.suggestion().and_then(|suggestion| suggestion.target).map_or(Kind::Fact, |role| role.kind());
        let same_owner =
            self.open_store(item.store).is_ok_and(|open_store| open_store.store.owner == store.owner);
        item.can(Can::Retarget) && same_owner && store.role.kind() == kind && store.role != Role::TodoArchive
    }
}

impl OpenStore {
    pub fn is_offline(&self) -> bool {
        matches!(self.store.read_only, Some(Refusal::Offline { .. }))
    }
}

fn home_at<'a>(homes: &'a [OtherHome], path: &Path) -> Option<&'a OtherHome> {
    homes.iter().find(|other| path.starts_with(&other.folder))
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
