//! What Health needs to know of Claude Code, such as the folders that it cannot tell apart.

use std::path::{Path, PathBuf};

use crate::agents::claude;
use crate::disk::{self, Home};
use crate::engine::agent::health::HealthChecks;
use crate::engine::catalog::Catalog;
use crate::engine::project_at;
use crate::model::{Finding, Store};

impl HealthChecks for claude::Claude {
    fn check_projects(&self, catalog: &Catalog, stores: &[&Store], home: &Home) -> Vec<Finding> {
        shared_keys(catalog, stores, home)
    }

    fn prompt_folders(&self, home: &Home, project: Option<&Path>) -> Vec<PathBuf> {
        let own = match project {
            Some(project) => project.join(".claude"),
            None => claude::HOME.folder(home),
        };
        ["skills", "commands", "agents"].map(|name| own.join(name)).into()
    }

    /// Its sibling `agent-memory` is meant to be shared.
    fn keeps_out_of_git(&self, store: &Store) -> bool {
        store.path.parent().is_some_and(|folder| folder.ends_with("agent-memory-local"))
    }
}

/// Its key keeps only ASCII letters and digits, so `商店` and `博客` share one, as do `my-app` and `my_app`.
fn shared_keys(catalog: &Catalog, stores: &[&Store], home: &Home) -> Vec<Finding> {
    let survey = catalog.survey();
    let mut finder = claude::FolderFinder::default();
    let mut found = Vec::new();
    for store in stores.iter().filter(|store| !survey.is_apart(&store.path)) {
        let Some(keyed) = claude::keyed_folder(store) else { continue };
        let key = disk::name(keyed);
        let mut folders = finder.folders(&home.folder, key);
        if folders.len() < 2 {
            continue;
        }
        // A link or a repository's subfolder has its memory under another key.
        folders.retain(|folder| disk::real(folder) == *folder && claude::memory_key(folder) == key);
        if folders.len() < 2 {
            continue;
        }
        let conversations = claude::conversation_folders(keyed, usize::MAX);
        let is_used = |folder: &&PathBuf| {
            survey.projects.contains_key(&project_at(&folder.to_string_lossy()).id)
                || conversations.iter().any(|cwd| PathBuf::from(cwd).starts_with(folder))
        };
        // Nothing is mixed up until an agent has worked in two of them.
        let finding = match folders.iter().filter(is_used).count() {
            0 | 1 => Finding::info("shared-key", &store.path),
            _ => Finding::issue("shared-key", &store.path),
        };
        let names: Vec<String> = folders.iter().map(|folder| folder.display().to_string()).collect();
        let finding = finding.with("folders", names.join(", "));
        found.push(Finding { store: Some(store.id), ..finding });
    }
    found
}
