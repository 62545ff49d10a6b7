//! The list of agents, as the engine is handed it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::Agent;
use crate::disk::{Home, HomeVariable};
use crate::model::Store;

#[derive(Clone, Copy, Default)]
pub struct Agents(pub &'static [&'static dyn Agent]);

impl Agents {
    pub fn iter(self) -> impl Iterator<Item = &'static dyn Agent> {
        self.0.iter().copied()
    }

    /// In the order in which they are shown to people.
    pub fn sorted(self) -> Vec<&'static dyn Agent> {
        let mut agents = self.0.to_vec();
        agents.sort_by_key(|agent| agent.id());
        agents
    }

    pub fn with_id(self, id: &str) -> Option<&'static dyn Agent> {
        self.iter().find(|agent| agent.id() == id)
    }

    /// None for a store that another release or another machine named, of an agent that this one does not know.
    pub fn owner_of(self, store: &Store) -> Option<&'static dyn Agent> {
        self.iter().find(|agent| store.is_owned_by(*agent))
    }

    /// The first that takes an added folder or file for its own.
    pub fn recognising(self, path: &Path) -> Option<&'static dyn Agent> {
        self.iter().find(|agent| agent.recognises(path))
    }

    pub fn project_marks(self) -> impl Iterator<Item = &'static str> {
        self.iter().flat_map(|agent| agent.project_marks()).copied()
    }

    pub fn home_variables(self) -> impl Iterator<Item = &'static HomeVariable> {
        self.sorted().into_iter().flat_map(|agent| agent.home_variables())
    }

    /// The variables that the person has set to move agents' folders, with the folders that they name.
    pub fn moved_folders(self, home: &Home) -> BTreeMap<String, PathBuf> {
        let set = self.home_variables().filter(|variable| home.var(variable.name).is_some());
        set.map(|variable| (variable.name.into(), variable.folder(home))).collect()
    }
}

impl Store {
    /// Histories and backups record a store's owner by its name, so that is the key.
    pub fn is_owned_by(&self, agent: &dyn Agent) -> bool {
        self.owner == agent.name()
    }
}
