//! For an agent in whose stores Memtend's MCP tools save what other agents send.

use std::path::PathBuf;

use crate::disk::Home;
use crate::engine::Survey;
use crate::model::Id;

pub trait BacksTools: Sync {
    /// Whether the tools for facts, logs and todos write to its stores: those of `Sharing::stores_in_use`.
    fn takes_entries(&self) -> bool {
        false
    }

    fn skill_library(&self, _survey: &Survey) -> Option<SkillLibrary> {
        None
    }

    /// The graph of a client whose settings name none.
    fn usual_graph(&self, _home: &Home) -> Option<PathBuf> {
        None
    }
}

/// Where new skills go.
pub struct SkillLibrary {
    pub store: Id,
    pub folder: PathBuf,
    /// The most bytes of one skill.
    pub size_limit: u64,
}
