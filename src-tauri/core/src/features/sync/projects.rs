//! The names that projects and their stores have on every machine.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use super::choices::Choices;
use super::tree;
use crate::disk::{self, git};
use crate::engine::{Remembered, Survey};
use crate::model::{Id, Project, Store, name_of};

/// The name that a project has on every machine: the one that it was paired under, or else its git remote.
fn shared_name(folder: &Path, choices: &Choices) -> Option<String> {
    if let Some(name) = choices.paired.get(folder) {
        return Some(name.clone());
    }
    let checkout = git::root(folder).filter(|_| folder.is_dir())?;
    let remote = Remembered::remote_of(checkout)?;
    Some(tree::slug(&format!("{remote}/{}", disk::relative(folder, checkout))))
}

/// A store's role and its label, less the agent's name, which the folder around it has already.
fn store_name(store: &Store) -> String {
    let labels = store.label.iter().flat_map(|label| label.split(" · ")).filter(|part| *part != store.owner);
    tree::slug(&labels.fold(name_of(store.role), |name, label| name + " " + label))
}

/// The projects here that have a shared name.
pub struct Projects(HashMap<Id, (String, Arc<Project>)>);

impl Projects {
    pub fn of(survey: &Survey, choices: &Choices) -> Self {
        let mut named = HashMap::new();
        for project in survey.projects.values() {
            if let Some(folder) = project.folder.as_deref()
                && !survey.is_apart(folder)
                && let Some(name) = shared_name(folder, choices)
            {
                named.insert(project.id, (name, project.clone()));
            }
        }
        Self(named)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &Path)> {
        self.0.values().filter_map(|(name, project)| Some((name.as_str(), project.folder.as_deref()?)))
    }

    /// Of several clones, the one with the shortest path, which a worktree seldom has.
    pub fn called(&self, wanted: &str) -> Option<&Arc<Project>> {
        let clones = self.0.values().filter(|(name, _)| name == wanted).map(|(_, project)| project);
        clones.min_by_key(|project| project.folder.as_ref().map(|folder| (folder.as_os_str().len(), folder)))
    }

    /// None for a store whose project has no shared name.
    pub fn folder_of(&self, store: &Store, survey: &Survey) -> Option<String> {
        let agent = survey.known_agents.owner_of(store)?.id();
        let name = store_name(store);
        Some(match store.project_id() {
            Some(project) => format!("{}/{agent}/{name}", tree::project_folder(&self.0.get(&project)?.0)),
            None => format!("{}/{agent}/{name}", tree::GLOBAL),
        })
    }
}
