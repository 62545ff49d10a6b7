//! GitHub Copilot's command line. It keeps its memory on GitHub's servers, so only its instruction files are here.

mod instructions;

use crate::disk::HomeVariable;
use crate::engine::agent::instructions::Instructions;
use crate::engine::{Agent, Discovery, StoreFormat, settings_store};
use crate::model::Store;

const HOME: HomeVariable = HomeVariable { name: "COPILOT_HOME", usual: ".copilot" };
const MORE_FOLDERS: &str = "COPILOT_CUSTOM_INSTRUCTIONS_DIRS";

pub struct Copilot;

impl Agent for Copilot {
    fn id(&self) -> &'static str {
        "copilot"
    }

    fn name(&self) -> &'static str {
        "Copilot"
    }

    /// Nothing of Copilot's is given to other agents, so their servers need not be told where it is.
    fn reads_variable(&self, name: &str) -> bool {
        name == HOME.name || name == MORE_FOLDERS
    }

    fn find_stores(&self, _: &mut Discovery) {}

    fn format(&self, _: &Store) -> Box<dyn StoreFormat> {
        settings_store::no_format()
    }

    fn instructions(&self) -> Option<&dyn Instructions> {
        Some(self)
    }
}
