//! Codex: one memory for every project, which a model rebuilds from its conversations, and its skills.

mod audit;
mod config;
mod connect;
mod context;
mod conversations;
mod corrections;
mod documents;
mod instructions;
mod layers;
mod memory;
mod pipeline;
mod projects;
mod skills;
mod sources;
mod stores;
mod sync;

use std::path::Path;

use crate::disk::HomeVariable;
use crate::engine::agent::audit::Auditing;
use crate::engine::agent::connect::Connectable;
use crate::engine::agent::context::LoadsContext;
use crate::engine::agent::conversations::Conversations;
use crate::engine::agent::instructions::Instructions;
use crate::engine::agent::sync::Syncing;
use crate::engine::{Agent, Discovery, StoreFormat};
use crate::model::Store;

pub const HOME: HomeVariable = HomeVariable { name: "CODEX_HOME", usual: ".codex" };
/// Moves its databases.
const DATABASES: &str = "CODEX_SQLITE_HOME";

pub struct Codex;

impl Agent for Codex {
    fn id(&self) -> &'static str {
        "codex"
    }

    fn name(&self) -> &'static str {
        "Codex"
    }

    fn home_variables(&self) -> &'static [HomeVariable] {
        &[HOME]
    }

    fn reads_variable(&self, name: &str) -> bool {
        [HOME.name, DATABASES].contains(&name)
    }

    fn recognises(&self, path: &Path) -> bool {
        stores::home_at(path).is_some()
    }

    fn find_projects(&self, discovery: &mut Discovery) {
        stores::find_projects(discovery);
    }

    fn find_stores(&self, discovery: &mut Discovery) {
        stores::find(discovery);
    }

    fn conversations(&self) -> Option<&dyn Conversations> {
        Some(self)
    }

    fn format(&self, store: &Store) -> Box<dyn StoreFormat> {
        stores::format(store, pipeline::Pipeline::around(store))
    }

    fn audit(&self) -> Option<&dyn Auditing> {
        Some(self)
    }

    fn instructions(&self) -> Option<&dyn Instructions> {
        Some(self)
    }

    fn context(&self) -> Option<&dyn LoadsContext> {
        Some(self)
    }

    fn syncing(&self) -> Option<&dyn Syncing> {
        Some(self)
    }

    fn connect(&self) -> Option<&dyn Connectable> {
        Some(self)
    }
}
