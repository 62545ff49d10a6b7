//! Which store here is which folder of the remote, and which stores stay on this machine.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use super::choices::Choices;
use super::pair::Pair;
use super::projects::Projects;
use super::state::State;
use super::tree::Tree;
use crate::disk::{self, git};
use crate::engine::agent::sync::Syncs;
use crate::engine::catalog::Catalog;
use crate::engine::{OpenStore, Survey};
use crate::model::{Id, Phrase, Project, Role, Store};

/// Whether a person might expect stores of this sort to sync. Each agent then answers for its own.
pub fn may_sync(store: &Store) -> bool {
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
        | Role::Prompts
        | Role::Injections
        | Role::Canvas
        | Role::Skills => true,
        // A project's belong to its repository.
        Role::Instructions => store.project.is_none(),
        // What waits for a decision is not memory yet, and no agent reads the pad.
        Role::Suggestions | Role::PendingSkills | Role::Scratch | Role::Settings => false,
        // A program writes it afresh from other stores.
        Role::Generated => false,
    }
}

/// Why a store is not sync's to carry, if it is not.
fn reason_to_stay(open_store: &OpenStore, survey: &Survey) -> Option<Phrase> {
    let store = &open_store.store;
    let answer =
        open_store.owner.syncing().map_or_else(|| Syncs::never(store), |agent| agent.syncs(store, survey));
    if let Syncs::No(why) = answer {
        return Some(why);
    }
    let project = store.project_folder().filter(|_| store.is_in_project() && store.path.exists())?;
    git::tracks(project, &store.path).then(|| Phrase::new("sync-stays-tracked"))
}

/// Whether a store is still on the disk, and its agent no longer looks there. A folder of instruction files is found
/// only while it has one, so for those this says nothing.
fn is_abandoned(OpenStore { store, found, .. }: &OpenStore) -> bool {
    !found && store.path.exists() && store.role != Role::Instructions
}

#[derive(Default)]
pub struct Pairing {
    pub pairs: Vec<Pair>,
    pub hidden: Vec<Pair>,
    pub excluded: Vec<Pair>,
    /// Those that are not sync's to carry, and those that are and cannot be carried now, each with the reason.
    pub staying: Vec<(Pair, Phrase)>,
    pub stuck: Vec<(Pair, Phrase)>,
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
            if survey.home_at(&store.path).is_some() || !may_sync(store) || is_abandoned(open_store) {
                continue;
            }
            match (projects.folder_of(store, survey), &store.project) {
                (Some(folder), _) => candidates.push(Pair { open_store: open_store.clone(), folder }),
                (None, Some(project))
                    if project.folder.is_some() && !store.hidden && has_files(open_store) =>
                {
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
            } else if let Some(why) = reason_to_stay(&pair.open_store, survey) {
                pairing.staying.push((pair, why));
            } else if !folders.insert(pair.folder.clone())
                || !paths.insert((disk::real(&store.path), store.role))
            {
                pairing.staying.push((pair, Phrase::new("sync-stays-twin")));
            } else if choices.excludes(&pair.folder) {
                pairing.excluded.push(pair);
            } else if let Some(why) = store.read_only.as_ref().map(|cause| cause.phrase()) {
                pairing.stuck.push((pair, why));
            } else {
                pairing.pairs.push(pair);
            }
        }
        pairing
    }

    pub fn all(&self) -> impl Iterator<Item = &Pair> {
        let hindered = self.staying.iter().chain(&self.stuck).map(|(pair, _)| pair);
        self.pairs.iter().chain(&self.hidden).chain(&self.excluded).chain(hindered)
    }

    /// The folders of the remote that no store here stands for.
    pub fn strays<'t>(&self, tree: &'t Tree) -> Vec<&'t str> {
        let taken: HashSet<&str> = self.all().map(|pair| pair.folder.as_str()).collect();
        let with_files = tree.stores.iter().filter(|(_, store)| !store.files.is_empty());
        with_files.map(|(folder, _)| folder.as_str()).filter(|folder| !taken.contains(folder)).collect()
    }
}
