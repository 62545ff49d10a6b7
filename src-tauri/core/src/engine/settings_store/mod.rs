//! The store through which Memtend changes files that are no memory, such as agents' settings. It lists nothing.
//!
//! Such files may hold secrets, so only what a change is about is kept in the history or shown.

mod members;
mod undo;

use std::path::Path;
use std::sync::Arc;

pub use members::{lost, redacted, shown};
pub use undo::carry;

use super::format::Secrets;
use super::{Agent, Agents, Capabilities, Contents, Discovery, Listing, OpenStore, StoreFormat};
use crate::disk::lock::Lock;
use crate::disk::{Home, Node};
use crate::model::{Result, Role, Side, Store};

pub(super) fn open(home: &Home, agents: Agents) -> OpenStore {
    let store =
        Store { id: Store::settings_id(), ..Store::new(Memtend.name(), Role::Settings, home.folder.clone()) };
    OpenStore { store, format: Box::new(SettingsFiles(agents)), owner: &Memtend, found: false }
}

/// The format of an agent that keeps no store.
pub fn no_format() -> Box<dyn StoreFormat> {
    Box::new(SettingsFiles(Agents(&[])))
}

/// The owner of that store.
pub(super) struct Memtend;

impl Agent for Memtend {
    fn id(&self) -> &'static str {
        "memtend"
    }

    fn name(&self) -> &'static str {
        "Memtend"
    }

    fn find_stores(&self, _: &mut Discovery) {}

    fn format(&self, _: &Store) -> Box<dyn StoreFormat> {
        no_format()
    }
}

struct SettingsFiles(Agents);

impl StoreFormat for SettingsFiles {
    fn list(&self, _: &Store) -> Listing {
        Listing::default()
    }

    fn holds(&self, _: &Store, _: &Path) -> bool {
        false
    }

    fn lock(&self, _: &Store, path: &Path) -> Option<Lock> {
        self.0.iter().find_map(|agent| agent.connect()?.lock(path))
    }

    fn read(&self, _: &Store, _: &Arc<Path>, _: &str) -> Contents {
        Contents::default()
    }

    fn capabilities(&self) -> Capabilities<'_> {
        Capabilities { secrets: Some(self), ..Capabilities::NONE }
    }
}

impl Secrets for SettingsFiles {
    fn redacted(&self, node: &Node, other: &Node) -> Node {
        redacted(node, other)
    }

    fn carry(&self, path: &Path, versions: [&Node; 3], prefer: Option<Side>) -> Result<Node> {
        carry(path, versions, prefer)
    }
}
