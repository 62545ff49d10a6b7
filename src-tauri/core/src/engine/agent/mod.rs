//! What the core asks of an agent. Each answers in its own folder under `agents/`.
//!
//! Every agent says where its stores are. All else is an optional capability: a trait in a file beside this one,
//! which the agent offers through a method of [`Agent`].

pub mod audit;
pub mod connect;
pub mod context;
mod context_builder;
pub mod conversations;
mod data;
pub mod health;
pub mod instructions;
mod list;
mod loading;
pub mod note_stores;
pub mod own;
pub mod project_keys;
pub mod sharing;
pub mod sync;
pub mod tools;

use std::path::{Path, PathBuf};

use audit::Auditing;
use connect::Connectable;
use context::LoadsContext;
use conversations::Conversations;
pub use data::AgentData;
use health::HealthChecks;
use instructions::Instructions;
pub use list::Agents;
use note_stores::StartsNoteStores;
use project_keys::ProjectKeys;
use sharing::Sharing;
use tools::BacksTools;

use sync::Syncing;

use super::{Discovery, StoreFormat, Stray, Survey};
use crate::disk::HomeVariable;
use crate::model::{Phrase, Settings, Store};

/// A program that keeps memory, or a plugin that keeps it for one.
pub trait Agent: Sync {
    /// Its name on the command line and in JSON, in lower case. It never changes.
    fn id(&self) -> &'static str;

    /// The name that people know it by. The ids of its stores hash this, so it never changes either.
    fn name(&self) -> &'static str;

    /// The id of the agent whose model reads this memory: a plugin's host, or else the agent itself.
    fn host(&self) -> &'static str {
        self.id()
    }

    /// Files and folders of its own that, at the top of a folder, show that folder to be a project.
    fn project_marks(&self) -> &'static [&'static str] {
        &[]
    }

    /// The environment variables that move its folders.
    fn home_variables(&self) -> &'static [HomeVariable] {
        &[]
    }

    /// Whether Memtend reads this environment variable on the agent's account. Such a variable holds no secret.
    fn reads_variable(&self, name: &str) -> bool {
        self.home_variables().iter().any(|variable| variable.name == name)
    }

    /// Whether a folder or file that the person added is this agent's.
    fn recognises(&self, _path: &Path) -> bool {
        false
    }

    /// Reads what its plugins need too, into [`Discovery::agent_data`]. Every agent does so before any looks further.
    fn read_settings(&self, _discovery: &mut Discovery) {}

    /// Whether [`Agent::read_settings`] read the same for both surveys.
    fn has_same_settings(&self, _one: &Survey, _other: &Survey) -> bool {
        true
    }

    /// Names the project folders that this agent knows of. Every agent does so before any looks for stores.
    fn find_projects(&self, _discovery: &mut Discovery) {}

    fn find_stores(&self, discovery: &mut Discovery);

    /// A format for a store that was once found and no longer is, so that it can be put back.
    fn format(&self, store: &Store) -> Box<dyn StoreFormat>;

    /// Where this agent would look for such a store, if discovery does not find that place while it is empty.
    fn place(&self, _stray: &Stray) -> Option<Store> {
        None
    }

    /// The file that holds nothing but the folder of a store's project, if writing `new_folder` there is all it takes
    /// for the agent to find the store from that folder.
    fn project_label(&self, _store: &Store, _new_folder: &Path, _survey: &Survey) -> Option<PathBuf> {
        None
    }

    /// When the agent sees a change.
    fn sees(&self) -> Phrase {
        Phrase::new("seen-next-conversation").with("agent", self.name())
    }

    /// Brings up to date what an earlier release of Memtend saved about this agent's stores.
    fn upgrade_settings(&self, _settings: &mut Settings) {}

    /// An agent that offers this offers [`Agent::connect`] too, since it audits as a client of Memtend's server.
    fn audit(&self) -> Option<&dyn Auditing> {
        None
    }

    fn instructions(&self) -> Option<&dyn Instructions> {
        None
    }

    fn context(&self) -> Option<&dyn LoadsContext> {
        None
    }

    fn conversations(&self) -> Option<&dyn Conversations> {
        None
    }

    fn connect(&self) -> Option<&dyn Connectable> {
        None
    }

    fn sharing(&self) -> Option<&dyn Sharing> {
        None
    }

    fn syncing(&self) -> Option<&dyn Syncing> {
        None
    }

    fn project_keys(&self) -> Option<&dyn ProjectKeys> {
        None
    }

    fn health(&self) -> Option<&dyn HealthChecks> {
        None
    }

    fn note_stores(&self) -> Option<&dyn StartsNoteStores> {
        None
    }

    fn tools(&self) -> Option<&dyn BacksTools> {
        None
    }
}
