//! The named homes beside the user's own.

use std::path::{Path, PathBuf};

use crate::disk::lock::LockKind;
use crate::disk::{self, Home};
use crate::engine::discovery::folder_name;
use crate::engine::{Agents, Discovery, OpenStore, path_parts};
use crate::model::{Id, Project, Refusal, Settings};

#[derive(Clone, Debug, PartialEq)]
pub struct OtherHome {
    pub name: String,
    pub folder: PathBuf,
    /// The paths written in it are another machine's.
    pub elsewhere: bool,
    /// While this is false, nothing in it is touched.
    pub online: bool,
}

impl OtherHome {
    pub(super) fn all(settings: &Settings) -> Vec<Self> {
        let homes = settings.homes.iter().map(|(name, home)| Self {
            name: name.clone(),
            folder: home.folder.clone(),
            elsewhere: home.elsewhere,
            online: Home::is_in_reach(&home.folder),
        });
        homes.collect()
    }

    /// The system reports neither another machine's writes nor a disk's return.
    pub fn is_polled(&self) -> bool {
        self.elsewhere || !self.online
    }

    /// Whether a folder is in this home, or is the one that holds it.
    pub fn borders(&self, folder: &Path) -> bool {
        folder.starts_with(&self.folder) || self.folder.parent() == Some(folder)
    }

    /// The same path on two machines is two projects.
    pub(super) fn project_id(&self, local: Id) -> Id {
        local.join(Id::of_path(&self.folder))
    }

    pub(crate) fn project_name(&self, name: &str) -> String {
        format!("{name} ({})", self.name)
    }

    /// A project as that machine spells it. It has a folder only if that can be reached through this home.
    pub(crate) fn project(&self, spelled: &str) -> Project {
        let parts = path_parts(spelled);
        let in_home = match &parts[usize::from(parts.first().is_some_and(|drive| drive.ends_with(':')))..] {
            _ if Path::new(spelled).starts_with(&self.folder) => Some(PathBuf::from(spelled)),
            ["home" | "Users", _, rest @ ..] | ["root", rest @ ..] => Some(self.folder.join(rest.join("/"))),
            _ => None,
        };
        Project {
            id: self.project_id(Id::of(spelled)),
            name: self.project_name(&folder_name(spelled, 1)),
            folder: in_home.filter(|folder| folder.is_dir() && disk::is_inside(folder, &self.folder)),
        }
    }

    /// Searches this home as its own machine would, and gives what is in it to the search of the user's own.
    pub(super) fn search_into(&self, own: &mut Discovery) {
        let home = Home::at(&self.folder);
        // It may be one agent's home, as against a user's.
        let added = own.known_agents.recognising(&self.folder).map(|_| &self.folder);
        let mut discovery = Discovery::new(&home, own.known_agents, added, Some(self));
        discovery.run();
        // An absolute path in its settings means nothing here.
        discovery
            .open_stores
            .retain(|OpenStore { store, .. }| store.present && store.path.starts_with(&self.folder));
        for OpenStore { store, format, .. } in &mut discovery.open_stores {
            if format.lock(store, &store.path).is_some_and(|lock| lock.kind == LockKind::PidFile) {
                store.read_only = Some(Refusal::Remote { path: self.folder.clone() });
            }
        }
        own.open_stores.retain(|open_store| !open_store.store.path.starts_with(&self.folder));
        own.open_stores.append(&mut discovery.open_stores);
        own.foreign_projects.extend(discovery.projects.into_values());
        own.foreign_agent_data.append(&mut discovery.agent_data);
        own.findings.append(&mut discovery.findings);
        own.clues.paths.append(&mut discovery.clues.paths);
        own.clues.listed.append(&mut discovery.clues.listed);
    }

    /// Names one of its stores after it.
    pub(super) fn label(&self, own: Option<String>) -> String {
        // An owner labels an added folder by its path, which the name now stands for.
        let by_path = folder_name(&self.folder.to_string_lossy(), 1);
        match own.filter(|own| !own.split(['/', ' ']).any(|word| word == by_path)) {
            Some(own) => format!("{} · {own}", self.name),
            None => self.name.clone(),
        }
    }
}

/// Whether any agent keeps memory in a folder that is taken for a user's home.
pub fn has_agents(agents: Agents, folder: &Path) -> bool {
    let home = Home::at(folder);
    let mut discovery = Discovery::new(&home, agents, None, None);
    discovery.run();
    discovery.agents.iter().any(|agent| agent.installed)
}
