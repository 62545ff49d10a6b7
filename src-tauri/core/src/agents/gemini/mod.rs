//! Gemini CLI: private memory for each project, the patches and skills that it proposes, and its skills.

mod connect;
mod context;
mod conversations;
mod diff;
mod extensions;
mod imports;
mod inbox;
mod instructions;
mod memory;
mod moving;
mod settings;
mod skills;
mod stores;
mod sync;

use std::path::{Path, PathBuf};

use crate::disk::{Home, HomeVariable};
use crate::engine::agent::connect::Connectable;
use crate::engine::agent::context::LoadsContext;
use crate::engine::agent::conversations::Conversations;
use crate::engine::agent::instructions::Instructions;
use crate::engine::agent::sync::Syncing;
use crate::engine::{Agent, Discovery, StoreFormat, Stray, Survey};
use crate::model::Store;

/// It names the folder that `.gemini` is in.
const PARENT: HomeVariable = HomeVariable { name: "GEMINI_CLI_HOME", usual: "" };
const FOLDER: &str = ".gemini";
/// Its usual instruction file, which in the home is its global memory too.
const RULES: &str = "GEMINI.md";

pub struct Gemini;

pub fn home(home: &Home) -> PathBuf {
    PARENT.folder(home).join(FOLDER)
}

impl Agent for Gemini {
    fn id(&self) -> &'static str {
        "gemini"
    }

    fn name(&self) -> &'static str {
        "Gemini CLI"
    }

    fn home_variables(&self) -> &'static [HomeVariable] {
        &[PARENT]
    }

    fn recognises(&self, path: &Path) -> bool {
        path.join("tmp").is_dir() && (path.ends_with(FOLDER) || path.join(stores::REGISTRY).is_file())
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
        stores::format(store)
    }

    fn place(&self, stray: &Stray) -> Option<Store> {
        moving::place(stray)
    }

    fn project_label(&self, store: &Store, new_folder: &Path, survey: &Survey) -> Option<PathBuf> {
        moving::marker(store, new_folder, survey)
    }

    fn context(&self) -> Option<&dyn LoadsContext> {
        Some(self)
    }

    fn instructions(&self) -> Option<&dyn Instructions> {
        Some(self)
    }

    fn syncing(&self) -> Option<&dyn Syncing> {
        Some(self)
    }

    fn connect(&self) -> Option<&dyn Connectable> {
        Some(self)
    }
}
