//! OpenClaw: for each of its agents a workspace, with long-term memory, daily notes, skills and instruction files.

mod connect;
mod context;
mod cut;
mod instructions;
mod memory;
mod skills;
mod source;
mod stores;
mod workspace;

use std::path::Path;

use crate::disk::HomeVariable;
use crate::engine::agent::connect::Connectable;
use crate::engine::agent::context::LoadsContext;
use crate::engine::agent::instructions::Instructions;
use crate::engine::agent::sync::{SyncedRoles, Syncing};
use crate::engine::{Agent, Discovery, StoreFormat};
use crate::model::{Phrase, Role, Store};

pub struct OpenClaw;

impl Agent for OpenClaw {
    fn id(&self) -> &'static str {
        "openclaw"
    }

    fn name(&self) -> &'static str {
        "OpenClaw"
    }

    fn home_variables(&self) -> &'static [HomeVariable] {
        &workspace::VARIABLES
    }

    fn reads_variable(&self, name: &str) -> bool {
        name == workspace::PROFILE || self.home_variables().iter().any(|variable| variable.name == name)
    }

    fn recognises(&self, path: &Path) -> bool {
        path.join(workspace::SETTINGS).is_file() || workspace::is_workspace(path)
    }

    fn read_settings(&self, discovery: &mut Discovery) {
        workspace::find(discovery);
    }

    fn find_stores(&self, discovery: &mut Discovery) {
        stores::find(discovery);
    }

    fn format(&self, store: &Store) -> Box<dyn StoreFormat> {
        stores::format(store.role)
    }

    fn sees(&self) -> Phrase {
        Phrase::new("seen-next-request").with("agent", self.name())
    }

    fn context(&self) -> Option<&dyn LoadsContext> {
        Some(self)
    }

    fn instructions(&self) -> Option<&dyn Instructions> {
        Some(self)
    }

    fn syncing(&self) -> Option<&dyn Syncing> {
        Some(&SyncedRoles(&[
            Role::AboutYou,
            Role::GlobalFacts,
            Role::DailyLog,
            Role::Documents,
            Role::Skills,
        ]))
    }

    fn connect(&self) -> Option<&dyn Connectable> {
        Some(self)
    }
}
