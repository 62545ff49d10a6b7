//! For the agent in whose layout Memtend starts new note stores, and by whose rules it checks notes of no known agent.

use std::path::Path;

use super::{Agent, Agents};
use crate::model::{Reader, Store};

pub trait StartsNoteStores: Agent {
    /// The name of its store in a project's folder.
    fn folder_name(&self) -> &'static str;

    /// Whether a folder that the person wants checked is to be held to its rules, whatever state the folder is in.
    fn claims(&self, agents: Agents, folder: &Path) -> bool;

    /// The caps of an index that no agent is known to load. `var` reads an environment variable.
    fn usual_reader(&self, var: &dyn Fn(&str) -> Option<String>) -> Reader;
}

impl Agents {
    pub fn note_starter(self) -> Option<&'static dyn StartsNoteStores> {
        self.iter().find_map(|agent| agent.note_stores())
    }

    pub fn is_note_starters(self, store: &Store) -> bool {
        self.note_starter().is_some_and(|agent| store.is_owned_by(agent))
    }
}
