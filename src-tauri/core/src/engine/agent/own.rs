//! Which agents the person has. Nothing of the others is shown or offered unasked.

use serde::Serialize;
use ts_rs::TS;

use super::Agent;
use super::instructions::Folders;
use crate::engine::Survey;
use crate::model::{Role, Store};

/// An agent that the person has, or a plugin that keeps memory for one.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct OwnAgent {
    pub id: &'static str,
    /// As its stores name their owner.
    pub name: &'static str,
    /// The id of the agent whose model reads its memory: a plugin's host, or else its own.
    pub host: &'static str,
}

impl OwnAgent {
    pub fn of(agent: &dyn Agent) -> Self {
        Self { id: agent.id(), name: agent.name(), host: agent.host() }
    }
}

impl Survey {
    /// Whether an agent runs on this machine, which it may before it has saved anything.
    pub fn has_agent(&self, agent: &dyn Agent) -> bool {
        Folders::of(self).homes.iter().any(|(id, folder)| *id == agent.id() && folder.is_dir())
            || agent.connect().is_some_and(|client| client.folder(&self.home).is_dir())
    }

    /// Whether the person has an agent or its memory: on this machine, or in a home that they added.
    pub fn owns(&self, agent: &dyn Agent) -> bool {
        let was_found = self.agents.iter().any(|found| found.installed && found.name == agent.name());
        // Several agents load one folder of skills, so such a folder shows none of them to be there.
        let is_in_added_home = |store: &Store| {
            store.is_owned_by(agent) && store.role != Role::Skills && self.home_at(&store.path).is_some()
        };
        was_found || self.has_agent(agent) || self.listed().any(is_in_added_home)
    }

    /// The agents that the person has, in the order in which they are shown.
    pub fn own_agents(&self) -> Vec<&'static dyn Agent> {
        let mut agents = self.known_agents.sorted();
        agents.retain(|agent| self.owns(*agent));
        agents
    }
}
