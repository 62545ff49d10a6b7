//! One store, and how its files are named and spelled on the remote.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::Arc;

use super::tree::Description;
use crate::disk::{self, Node};
use crate::engine::{OpenStore, path_parts};

/// What the remote has in place of a folder that is another on each machine.
const STAND_IN: &str = "${MEMORY_FOLDER}/";

/// A store with its folder on the remote.
#[derive(Clone)]
pub struct Pair {
    pub open_store: Arc<OpenStore>,
    pub folder: String,
}

impl Pair {
    /// What its files are named from.
    pub fn root(&self) -> &Path {
        let OpenStore { store, format, owner, .. } = &*self.open_store;
        if let Some(root) = owner.syncing().and_then(|agent| agent.root(store)) {
            return root;
        }
        match store.path.parent() {
            Some(folder) if format.holds(store, &store.path) => folder,
            _ => &store.path,
        }
    }

    pub fn name_of(&self, path: &Path) -> String {
        disk::relative(path, self.root())
    }

    pub fn path_of(&self, name: &str) -> PathBuf {
        crate::model::native(&self.root().join(name)).into()
    }

    /// The start of the full paths by which its text refers to its own files on this machine.
    fn spelled_folder(&self) -> Option<String> {
        let folder = self.open_store.owner.syncing()?.spelled_folder(&self.open_store.store)?;
        Some(format!("{}{MAIN_SEPARATOR}", folder.display()))
    }

    /// A file as the remote is to have it.
    pub fn portable(&self, node: &Node) -> Node {
        match (self.spelled_folder(), node.text()) {
            (Some(folder), Some(text)) => node.holding(text.replace(&folder, STAND_IN)),
            _ => node.clone(),
        }
    }

    /// A file of the remote as this machine is to have it.
    pub fn local(&self, node: Node) -> Node {
        match (self.spelled_folder(), node.text()) {
            (Some(folder), Some(text)) => node.holding(text.replace(STAND_IN, &folder)),
            _ => node,
        }
    }

    pub fn describe(&self, home: &Path) -> Description {
        let store = &self.open_store.store;
        let spelled = store.path.to_string_lossy();
        let parts = path_parts(&spelled);
        let path = match (store.project_folder(), &parts[..]) {
            (Some(project), _) if store.is_in_project() => disk::relative(&store.path, project),
            // Agents keep a project's store in a folder that is named after the project's path on this machine.
            (Some(_), [.., all, _, name]) => format!("{all}/_/{name}"),
            _ if store.path.starts_with(home) => disk::relative(&store.path, home),
            _ => parts[parts.len().saturating_sub(2)..].join("/"),
        };
        Description {
            agent: store.owner.clone(),
            role: store.role,
            label: store.label.clone(),
            path,
            wipes: 0,
        }
    }
}
