//! Files that are no memory and that Memtend changes when asked: agents' settings, a project's `.gitignore`.
//!
//! They go through the write path as one store that lists nothing. They may hold secrets, so
//! only what a change is about is kept in the history or shown.

pub mod json;
mod members;
mod undo;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use members::{lost, redacted, shown};
pub use undo::carry;

use crate::agents::dsh;
use crate::disk::lock::{Lock, LockKind};
use crate::disk::{self, Home, Node};
use crate::engine::format::Secrets;
use crate::engine::{Capabilities, Contents, Listing, OpenStore, StoreFormat};
use crate::model::{Result, Role, Side, Store};

const CLAUDE_CONFIG: &str = ".claude.json";
const OLD_CLAUDE_CONFIG: &str = ".config.json";

/// Where Claude Code keeps its MCP servers, unless [`claude_config`] says otherwise.
pub fn usual_claude_config(home: &Home) -> PathBuf {
    home.folder_of("CLAUDE_CONFIG_DIR", "").join(CLAUDE_CONFIG)
}

/// The file of MCP servers that Claude Code reads. One that an early release left wins, unless it is empty.
pub fn claude_config(home: &Home) -> PathBuf {
    let old = home.folder_of("CLAUDE_CONFIG_DIR", ".claude").join(OLD_CLAUDE_CONFIG);
    if old.metadata().is_ok_and(|file| file.is_file() && file.len() > 0) {
        old
    } else {
        usual_claude_config(home)
    }
}

pub(crate) fn open_store(home: &Home) -> OpenStore {
    let store =
        Store { id: Store::settings_id(), ..Store::new("Memtend", Role::Settings, home.folder.clone()) };
    OpenStore { store, format: Box::new(SettingsFiles), owner: &dsh::Dsh, found: false }
}

struct SettingsFiles;

impl StoreFormat for SettingsFiles {
    fn list(&self, _: &Store) -> Listing {
        Listing::default()
    }

    fn holds(&self, _: &Store, _: &Path) -> bool {
        false
    }

    fn lock(&self, _: &Store, path: &Path) -> Option<Lock> {
        if matches!(disk::name(path), CLAUDE_CONFIG | OLD_CLAUDE_CONFIG) {
            return Some(Lock { rank: 3, path: path.with_added_extension("lock"), kind: LockKind::Folder });
        }
        // dsh's own editor locks a profile by its `package.json`.
        let in_profile = disk::name(path) == dsh::PATCH && path.ancestors().nth(2)?.ends_with("profiles");
        in_profile.then(|| Lock {
            rank: 3,
            path: path.with_file_name("package.json.lock"),
            kind: LockKind::Exclusive,
        })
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
