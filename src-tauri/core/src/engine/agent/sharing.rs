//! What an agent knows about which of its memory other agents may be given.
//!
//! These are only facts. [`crate::engine::audience::Audience`] decides, and gives nothing of an agent that has no
//! [`Sharing`].

use std::path::Path;

use super::Agents;
use crate::engine::{Snapshot, Survey};
use crate::model::{Id, Role, Settings, Store};

pub trait Sharing: Sync {
    /// Whether one of its own stores is meant for other agents too. A project's is given only in that project.
    fn shares(&self, _snapshot: &Snapshot, _store: &Store) -> bool {
        false
    }

    /// The stores that its settings name for work in `folder`, which others who work there use too.
    /// Without a `profile`, it is the one that the agent usually runs in.
    fn stores_in_use(
        &self,
        _survey: &Survey,
        _folder: Option<&Path>,
        _profile: Option<&str>,
    ) -> Vec<(Role, Id)> {
        Vec::new()
    }

    /// Whether it can write in one of its stores that an item is only for itself, or only for some branches.
    fn keeps_limits(&self, _store: &Store) -> bool {
        false
    }

    // Each agent is asked the following about every store, whoever owns it, and one yes withholds the store.

    /// Whether a store lies in a home of this agent other than the usual one.
    fn is_in_further_home(&self, _survey: &Survey, _store: &Store) -> bool {
        false
    }

    /// Whether this agent reads a store as the memory of a companion, which is about a person's life.
    fn is_companions(&self, _survey: &Survey, _store: &Store) -> bool {
        false
    }

    /// Whether a store lies where this agent keeps the memory of its subagents.
    fn is_a_subagents(&self, _store: &Store) -> bool {
        false
    }
}

impl Agents {
    pub fn sharing(self) -> impl Iterator<Item = &'static dyn Sharing> {
        self.iter().filter_map(|agent| agent.sharing())
    }

    pub fn is_a_subagents(self, store: &Store) -> bool {
        self.sharing().any(|agent| agent.is_a_subagents(store))
    }
}

impl Settings {
    /// Whether the person added this very store, as against a home or a project around it.
    pub fn has_added(&self, store: &Store) -> bool {
        self.added.contains(&store.path)
            || store.index.as_ref().is_some_and(|index| self.added.contains(index))
    }
}
