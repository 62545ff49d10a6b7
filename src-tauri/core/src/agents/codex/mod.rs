//! Codex.

mod audit;
mod connect;
mod instructions;

use crate::disk::HomeVariable;
use crate::engine::agent::audit::Auditing;
use crate::engine::agent::connect::Connectable;
use crate::engine::agent::instructions::Instructions;
use crate::engine::{Agent, Discovery, StoreFormat, settings_store};
use crate::model::Store;

pub const HOME: HomeVariable = HomeVariable { name: "CODEX_HOME", usual: ".codex" };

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

    fn find_stores(&self, _: &mut Discovery) {}

    fn format(&self, _: &Store) -> Box<dyn StoreFormat> {
        settings_store::no_format()
    }

    fn audit(&self) -> Option<&dyn Auditing> {
        Some(self)
    }

    fn instructions(&self) -> Option<&dyn Instructions> {
        Some(self)
    }

    fn connect(&self) -> Option<&dyn Connectable> {
        Some(self)
    }
}
