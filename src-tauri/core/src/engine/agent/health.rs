//! What only an agent can tell is wrong. What it notices in its settings goes to `Discovery::findings` instead.

use std::path::{Path, PathBuf};

use crate::disk::Home;
use crate::engine::catalog::Catalog;
use crate::model::{Finding, Store};

pub trait HealthChecks: Sync {
    /// Faults in how it ties memory to projects. `stores` are all that are being checked, whoever owns them.
    fn check_projects(&self, _catalog: &Catalog, _stores: &[&Store], _home: &Home) -> Vec<Finding> {
        Vec::new()
    }

    /// The folders of its skills, commands and subagents, any of which may send it to a note. Without a project,
    /// those that the person has for every project.
    fn prompt_folders(&self, _home: &Home, _project: Option<&Path>) -> Vec<PathBuf> {
        Vec::new()
    }

    /// Whether a store lies in a folder of this agent's that is not meant to be committed.
    fn keeps_out_of_git(&self, _store: &Store) -> bool {
        false
    }
}
