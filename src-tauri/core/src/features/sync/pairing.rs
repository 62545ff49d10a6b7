//! Which store here is which folder of the remote, and which stores stay on this machine.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::repository::Repository;
use super::state::{Choices, State};
use super::tree::{self, Description, Tree};
use crate::disk::{self, Home, git};
use crate::engine::agent::sync::Syncs;
use crate::engine::catalog::Catalog;
use crate::engine::{OpenStore, Prefixes, Remembered, Stray, Survey, path_parts};
use crate::features::transfer::is_plain;
use crate::model::{Id, Phrase, Project, Result, Role, Store, name_of};

/// Whether stores of this sort sync at all. Each agent then answers for its own.
fn is_synced(store: &Store) -> bool {
    match store.role {
        Role::AboutYou
        | Role::GlobalFacts
        | Role::ProjectFacts
        | Role::Notes
        | Role::Documents
        | Role::Graph
        | Role::ProjectLog
        | Role::DailyLog
        | Role::LifeTodos
        | Role::WorkTodos
        | Role::ProjectTodos
        | Role::DailyTodos
        | Role::TodoArchive
        | Role::Skills => true,
        // A project's belong to its repository.
        Role::Instructions => store.project.is_none(),
        // What waits for a decision is not memory yet, and no agent reads the pad.
        Role::Suggestions | Role::PendingSkills | Role::Scratch | Role::Settings => false,
        // Each is written afresh by a program, or names the folders and conversations of one machine.
        Role::Generated | Role::Injections | Role::Prompts | Role::Canvas => false,
    }
}

/// A store with its folder on the remote.
#[derive(Clone)]
pub struct Pair {
    pub open_store: Arc<OpenStore>,
    pub folder: String,
}

impl Pair {
    /// What its files are named from.
    pub fn root(&self) -> &Path {
        let OpenStore { store, format, .. } = &*self.open_store;
        match store.path.parent() {
            Some(folder) if format.holds(store, &store.path) => folder,
            _ => &store.path,
        }
    }

    pub fn name_of(&self, path: &Path) -> String {
        disk::relative(path, self.root())
    }

    pub fn path_of(&self, name: &str) -> PathBuf {
        crate::model::native(&self.root().join(name)).into()
    }

    pub fn describe(&self, home: &Path) -> Description {
        let store = &self.open_store.store;
        let spelled = store.path.to_string_lossy();
        let parts = path_parts(&spelled);
        let path = match (store.project_folder(), &parts[..]) {
            (Some(project), _) if store.is_in_project() => disk::relative(&store.path, project),
            // Agents keep a project's store in a folder that is named after the project's path on this machine.
            (Some(_), [.., all, _, name]) => format!("{all}/_/{name}"),
            _ if store.path.starts_with(home) => disk::relative(&store.path, home),
            _ => parts[parts.len().saturating_sub(2)..].join("/"),
        };
        Description {
            agent: store.owner.clone(),
            role: store.role,
            label: store.label.clone(),
            path,
            wipes: 0,
        }
    }
}

/// The name that a project has on every machine: the one that it was paired under, or else its git remote.
fn shared_name(folder: &Path, choices: &Choices) -> Option<String> {
    if let Some(name) = choices.paired.get(folder) {
        return Some(name.clone());
    }
    let checkout = git::root(folder).filter(|_| folder.is_dir())?;
    let remote = Remembered::remote_of(checkout)?;
    Some(tree::slug(&format!("{remote}/{}", disk::relative(folder, checkout))))
}

/// The projects here that have a shared name.
pub struct Projects(HashMap<Id, (String, Arc<Project>)>);

impl Projects {
    pub fn of(survey: &Survey, choices: &Choices) -> Self {
        let mut named = HashMap::new();
        for project in survey.projects.values() {
            if let Some(folder) = project.folder.as_deref()
                && !survey.is_apart(folder)
                && let Some(name) = shared_name(folder, choices)
            {
                named.insert(project.id, (name, project.clone()));
            }
        }
        Self(named)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &Path)> {
        self.0.values().filter_map(|(name, project)| Some((name.as_str(), project.folder.as_deref()?)))
    }

    /// Of several clones, the one with the shortest path, which a worktree seldom has.
    pub fn called(&self, wanted: &str) -> Option<&Arc<Project>> {
        let clones = self.0.values().filter(|(name, _)| name == wanted).map(|(_, project)| project);
        clones.min_by_key(|project| project.folder.as_ref().map(|folder| (folder.as_os_str().len(), folder)))
    }

    /// None for a store whose project has no shared name.
    fn folder_of(&self, store: &Store, survey: &Survey) -> Option<String> {
        let agent = survey.known_agents.owner_of(store)?.id();
        let name = tree::slug(&format!("{} {}", name_of(store.role), store.label.as_deref().unwrap_or("")));
        Some(match store.project_id() {
            Some(project) => format!("{}/{}/{agent}/{name}", tree::PROJECTS, self.0.get(&project)?.0),
            None => format!("{}/{agent}/{name}", tree::GLOBAL),
        })
    }
}

/// Why a store that has a folder on the remote cannot sync now.
fn hindrance(open_store: &OpenStore, survey: &Survey) -> Option<Phrase> {
    let store = &open_store.store;
    let answer =
        open_store.owner.syncing().map_or_else(|| Syncs::never(store), |agent| agent.syncs(store, survey));
    if let Syncs::No(why) = answer {
        return Some(why);
    }
    if let Some(cause) = &store.read_only {
        return Some(cause.phrase());
    }
    let project = store.project_folder().filter(|_| store.is_in_project() && store.path.exists())?;
    git::tracks(project, &store.path).then(|| Phrase::new("sync-stays-tracked"))
}

#[derive(Default)]
pub struct Pairing {
    pub pairs: Vec<Pair>,
    pub hidden: Vec<Pair>,
    pub excluded: Vec<Pair>,
    pub hindered: Vec<(Pair, Phrase)>,
    /// Projects with memory and no shared name.
    pub unpaired: BTreeMap<Id, Arc<Project>>,
}

impl Pairing {
    pub fn of(catalog: &Catalog, projects: &Projects, choices: &Choices, state: &State) -> Self {
        let survey = catalog.survey();
        let has_files = |open_store: &OpenStore| catalog.paths(open_store).next().is_some();
        let mut pairing = Self::default();
        let mut candidates = Vec::new();
        for open_store in survey.open_stores() {
            let store = &open_store.store;
            let was_let_go = !open_store.found && store.path.exists();
            if survey.home_at(&store.path).is_some() || !is_synced(store) || was_let_go {
                continue;
            }
            match (projects.folder_of(store, survey), &store.project) {
                (Some(folder), _) => candidates.push(Pair { open_store: open_store.clone(), folder }),
                (None, Some(project)) if project.folder.is_some() && has_files(open_store) => {
                    pairing.unpaired.insert(project.id, project.clone());
                }
                (None, _) => {}
            }
        }

        // Where two stores would have one folder, it stays with the one that had it.
        candidates.sort_by_cached_key(|Pair { open_store, folder }| {
            let had_it = state.stores.get(folder).is_some_and(|base| base.store == open_store.store.id);
            let length = open_store.store.project_folder().map(|project| project.as_os_str().len());
            (!had_it, !has_files(open_store), length, folder.clone())
        });
        let hidden = candidates.iter().filter(|pair| pair.open_store.store.hidden);
        let hidden: HashSet<String> = hidden.map(|pair| pair.folder.clone()).collect();
        let mut folders = HashSet::new();
        let mut paths = HashSet::new();
        for pair in candidates {
            let store = &pair.open_store.store;
            if hidden.contains(&pair.folder) {
                pairing.hidden.push(pair);
            } else if !folders.insert(pair.folder.clone())
                || !paths.insert((disk::real(&store.path), store.role))
            {
                pairing.hindered.push((pair, Phrase::new("sync-stays-twin")));
            } else if choices.excludes(&pair.folder) {
                pairing.excluded.push(pair);
            } else if let Some(why) = hindrance(&pair.open_store, survey) {
                pairing.hindered.push((pair, why));
            } else {
                pairing.pairs.push(pair);
            }
        }
        pairing
    }

    pub fn all(&self) -> impl Iterator<Item = &Pair> {
        let hindered = self.hindered.iter().map(|(pair, _)| pair);
        self.pairs.iter().chain(&self.hidden).chain(&self.excluded).chain(hindered)
    }

    /// The folders of the remote that no store here stands for.
    pub fn strays<'t>(&self, tree: &'t Tree) -> Vec<&'t str> {
        let taken: HashSet<&str> = self.all().map(|pair| pair.folder.as_str()).collect();
        let with_files = tree.stores.iter().filter(|(_, store)| !store.files.is_empty());
        with_files.map(|(folder, _)| folder.as_str()).filter(|folder| !taken.contains(folder)).collect()
    }

    /// The stores that the strays are to become, as far as their agents and projects have a place for them here.
    pub fn place(
        &self,
        tree: &Tree,
        repository: &Repository,
        projects: &Projects,
        survey: &Survey,
        home: &Home,
    ) -> Result<Vec<Store>> {
        let mut placed = Vec::new();
        for folder in self.strays(tree) {
            let project = match tree::project_in(folder).map(|name| projects.called(name)) {
                Some(None) => continue,
                project => project.flatten().cloned(),
            };
            let Some(description) = tree.stores[folder].description(repository)? else { continue };
            if !is_plain(&description.path) {
                continue;
            }
            let start =
                project.as_ref().and_then(|project| project.folder.as_deref()).unwrap_or(&home.folder);
            let like = Store::new(&description.agent, description.role, start.join(&description.path));
            let like = Store { label: description.label, ..like };
            let stray = Stray { like: &like, project, prefixes: &Prefixes::default(), survey, home };
            if let Some(store) = survey.place(&stray)
                && is_synced(&store)
                && (store.role != Role::Instructions || store.path.is_dir())
                && survey.open_store(store.id).is_err()
                && projects.folder_of(&store, survey).as_deref() == Some(folder)
                && !survey.hides(&store.path)
                && !store.project_folder().is_some_and(|project| survey.hides_project(project))
                && !survey.hidden_ids().contains(&store.id)
            {
                placed.push(store);
            }
        }
        Ok(placed)
    }
}
