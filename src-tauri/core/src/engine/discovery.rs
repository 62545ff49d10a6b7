//! The search for stores, as each owner takes part in it.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::agent::{AgentData, Agents};
use super::survey::OtherHome;
use super::{Agent, OpenStore, StoreFormat, path_parts};
use crate::disk::{self, Home};
use crate::model::{Finding, FoundAgent, Id, Phrase, Project, Role, Store};

pub struct Discovery<'a> {
    pub home: &'a Home,
    pub known_agents: Agents,
    /// It is handed on to the survey.
    pub agent_data: AgentData,
    /// The same, from the homes of other machines.
    pub(super) foreign_agent_data: AgentData,
    pub findings: Vec<Finding>,
    pub(super) owner: &'static dyn Agent,
    /// Each path that the person added, after the id of the agent that recognises it, if one does.
    added: Vec<(Option<&'static str>, PathBuf)>,
    /// By the exact spelling of the folder, which is what owners hash.
    pub(super) projects: BTreeMap<String, Arc<Project>>,
    pub(super) foreign_projects: Vec<Arc<Project>>,
    /// The home being searched, if it is another machine's.
    elsewhere: Option<&'a OtherHome>,
    pub(super) open_stores: Vec<OpenStore>,
    pub(super) taken: HashSet<(PathBuf, Role)>,
    pub(super) agents: Vec<FoundAgent>,
    pub(super) clues: Clues,
}

/// What the search went by. When any of it changes, the search is worth repeating.
#[derive(Debug, Default)]
pub struct Clues {
    /// Files that were read, and paths that were looked for.
    pub paths: Vec<PathBuf>,
    /// Folders whose every child was looked at.
    pub listed: BTreeSet<PathBuf>,
    /// Names that were looked for in many folders, and so count in any folder that is watched.
    pub names: BTreeSet<String>,
    /// `paths` and `listed`. Only a watcher asks, so a command does not sort them.
    sorted: OnceLock<BTreeSet<PathBuf>>,
}

impl Clues {
    pub fn exists(&mut self, path: &Path) -> bool {
        self.paths.push(path.into());
        path.exists()
    }

    pub fn json(&mut self, path: &Path) -> serde_json::Value {
        self.paths.push(path.into());
        disk::json_hint(path)
    }

    pub fn children(&mut self, folder: &Path) -> Vec<PathBuf> {
        self.listed.insert(folder.into());
        disk::children(folder)
    }

    /// Whether a change at `path` could change what the search finds.
    pub fn concern(&self, path: &Path) -> bool {
        let all = self.sorted.get_or_init(|| self.paths.iter().chain(&self.listed).cloned().collect());
        all.range(path.to_owned()..).next().is_some_and(|clue| clue.starts_with(path))
            || self.names.contains(disk::name(path))
            || path.parent().is_some_and(|parent| self.listed.contains(parent))
                && !disk::name(path).starts_with('.')
                && !path.is_file()
    }
}

/// The last parts of a folder's path, whichever system spelled it.
pub fn folder_name(folder: &str, parts: usize) -> String {
    let all = path_parts(folder);
    if all.is_empty() { folder.into() } else { all[all.len().saturating_sub(parts)..].join("/") }
}

pub fn project_at(folder: &str) -> Project {
    Project { id: Id::of(folder), name: folder_name(folder, 1), folder: Some(folder.into()) }
}

impl<'a> Discovery<'a> {
    pub(crate) fn new<'p>(
        home: &'a Home,
        known_agents: Agents,
        added: impl IntoIterator<Item = &'p PathBuf>,
        elsewhere: Option<&'a OtherHome>,
    ) -> Self {
        let owner_of = |path: &Path| known_agents.recognising(path).map(|owner| owner.id());
        let added: Vec<_> = added.into_iter().map(|path| (owner_of(path), path.clone())).collect();
        Self {
            home,
            known_agents,
            agent_data: AgentData::default(),
            foreign_agent_data: AgentData::default(),
            findings: Vec::new(),
            owner: &super::settings_store::Memtend,
            clues: Clues { paths: added.iter().map(|(_, path)| path.clone()).collect(), ..Clues::default() },
            added,
            projects: BTreeMap::new(),
            foreign_projects: Vec::new(),
            elsewhere,
            open_stores: Vec::new(),
            taken: HashSet::new(),
            agents: Vec::new(),
        }
    }

    pub(super) fn run(&mut self) {
        self.ask_each_agent(|agent, discovery| agent.read_settings(discovery));
        // A folder that no owner recognises is a project.
        for (owner, path) in self.added.clone() {
            if owner.is_none() && path.is_dir() {
                self.project(&path.to_string_lossy());
            }
        }
        self.ask_each_agent(|agent, discovery| agent.find_projects(discovery));
        self.ask_each_agent(|agent, discovery| agent.find_stores(discovery));
    }

    fn ask_each_agent(&mut self, ask: impl Fn(&dyn Agent, &mut Self)) {
        for agent in self.known_agents.iter() {
            self.owner = agent;
            ask(agent, self);
        }
    }

    /// Runs `ask` as if it were `agent`'s turn, so that it is given the folders that the person added for it.
    pub fn on_behalf_of<T>(&mut self, agent: &'static dyn Agent, ask: impl FnOnce(&mut Self) -> T) -> T {
        let asking = std::mem::replace(&mut self.owner, agent);
        let answer = ask(self);
        self.owner = asking;
        answer
    }

    /// The stores that have been found so far.
    pub fn stores(&self) -> impl Iterator<Item = &Store> {
        self.open_stores.iter().map(|open_store| &open_store.store)
    }

    pub fn clues(&mut self) -> &mut Clues {
        &mut self.clues
    }

    /// What the person added that the current owner recognised.
    pub fn added(&self) -> Vec<PathBuf> {
        self.added
            .iter()
            .filter(|(owner, _)| *owner == Some(self.owner.id()))
            .map(|(_, path)| path.clone())
            .collect()
    }

    /// Whether the person added this path, whichever owner recognised it.
    pub fn was_added(&self, path: &Path) -> bool {
        self.added.iter().any(|(_, added)| added == path)
    }

    pub fn project(&mut self, folder: &str) -> Arc<Project> {
        // An owner that found a store in a project of another machine names it by its folder here.
        let is_it = |project: &&Arc<Project>| project.folder.as_deref() == Some(Path::new(folder));
        if let Some(known) = self.elsewhere.and_then(|_| self.projects.values().find(is_it)) {
            return known.clone();
        }
        let new = || self.elsewhere.map_or_else(|| project_at(folder), |home| home.project(folder));
        self.projects.entry(folder.into()).or_insert_with(|| Arc::new(new())).clone()
    }

    /// A project known only by one owner's key for it.
    pub fn nameless_project(&self, key: &Path, name: String) -> Arc<Project> {
        let name = self.elsewhere.map_or(name.clone(), |home| home.project_name(&name));
        Arc::new(Project { id: Id::of_path(key), name, folder: None })
    }

    /// Every project found so far, with the spelling of its folder.
    pub fn projects(&self) -> Vec<(String, Arc<Project>)> {
        self.projects.iter().map(|(folder, project)| (folder.clone(), project.clone())).collect()
    }

    /// The projects whose folders could be on this machine. The home itself is not one: what is in it is global.
    pub fn local_projects(&self) -> Vec<(PathBuf, Arc<Project>)> {
        let is_local = |folder: &&PathBuf| {
            let on_network = ["//", r"\"].iter().any(|start| folder.to_string_lossy().starts_with(start));
            folder.is_absolute() && (self.elsewhere.is_some() || !on_network) && **folder != self.home.folder
        };
        let with_folder = |project: &Arc<Project>| {
            Some((project.folder.as_ref().filter(is_local)?.clone(), project.clone()))
        };
        self.projects.values().filter_map(with_folder).collect()
    }

    /// Whether `path` exists in a project. A checkout may be a stranger's, so a link out of it counts as nothing.
    pub fn exists_in(&mut self, project: &Path, path: &Path) -> bool {
        let exists = self.clues.exists(path);
        let inside = exists && disk::is_inside(path, project);
        if exists && !inside {
            self.findings.push(Finding::info("outside-project", path).with("target", &*disk::real(path)));
        }
        inside
    }

    /// A new store of the current owner.
    pub fn store(&self, role: Role, path: PathBuf, project: Option<Arc<Project>>) -> Store {
        Store { project, ..Store::new(self.owner.name(), role, path) }
    }

    /// Keeps a store, unless some owner has found the same one already.
    pub fn keep(&mut self, store: Store, format: impl StoreFormat + 'static) {
        self.keep_boxed(store, Box::new(format));
    }

    pub fn keep_boxed(&mut self, store: Store, format: Box<dyn StoreFormat>) {
        let linked =
            matches!(store.role, Role::Notes | Role::Skills | Role::Graph) && store.path.is_symlink();
        let place = if linked { disk::real(&store.path) } else { store.path.clone() };
        if self.taken.insert((place, store.role)) {
            self.open_stores.push(OpenStore { store, format, owner: self.owner, found: true });
        }
    }

    /// Says where the current owner's stores were looked for, and whether the person has it.
    pub fn report(&mut self, installed: bool, looked_in: Vec<PathBuf>, advice: Vec<Phrase>) {
        let advice = if installed { advice } else { Vec::new() };
        self.agents.push(FoundAgent { name: self.owner.name().into(), installed, looked_in, advice });
    }
}
