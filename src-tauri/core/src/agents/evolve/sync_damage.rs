//! The damage that the plugin's own sync is known to do.

use std::collections::BTreeSet;
use std::path::Path;

use super::Evolve;
use super::project::PROVENANCE;
use super::sync::{global_set, plugin_syncs};
use crate::disk::{self, Home, git};
use crate::engine::agent::health::HealthChecks;
use crate::engine::catalog::Catalog;
use crate::model::{Finding, Role, Store};
use crate::text::remote::remote_identity;
use crate::text::sha1;

pub struct SyncDamage;

/// It reads git's output in pieces, and spoils a character that falls across two of them.
fn garbled(catalog: &Catalog, store: &Store) -> Vec<Finding> {
    let spoiled = catalog.items(store.id).filter(|item| item.text.contains(char::REPLACEMENT_CHARACTER));
    spoiled.map(|item| Finding::issue("sync-garbled", &item.path).at(item.line)).collect()
}

/// Joining a project that is already synced starts a new folder, and the agent no longer reads the old one.
fn left_behind(catalog: &Catalog, store: &Store) -> Option<Finding> {
    let synced = store.path.parent()?;
    let old = synced.with_file_name(sha1(&store.project_folder()?.to_string_lossy(), 12));
    let has_memory =
        |other: &Store| other.path.parent() == Some(&old) && catalog.items(other.id).next().is_some();
    let is_left = store.role == Role::ProjectFacts && old != synced && catalog.stores().any(has_memory);
    is_left.then(|| Finding::issue("sync-left-behind", &old).with("path", &*old))
}

/// Two machines that each set a store up before either pushed. Every sync is then refused.
fn has_unrelated_histories(folder: &Path, local: &str, remote: &str) -> bool {
    let local = format!("refs/heads/{local}");
    let remote = format!("refs/remotes/origin/{remote}");
    let exists = |name: &str| git::output(folder, &["rev-parse", "--verify", "--quiet", name]).is_some();
    exists(&local) && exists(&remote) && git::output(folder, &["merge-base", &local, &remote]).is_none()
}

fn unrelated(store: &Store, folder: &Path) -> Option<Finding> {
    let (local, remote) = match global_set(store.role) {
        Some(set @ ("user" | "daily")) => (format!("{set}-global"), format!("dsh-shared/{set}")),
        Some(set) => (format!("{set}-global"), format!("dsh-shared/{set}-global")),
        None => {
            let provenance = disk::json_hint(&folder.join(PROVENANCE));
            ("main".into(), provenance["remoteBranch"].as_str().unwrap_or("dsh-shared/memory").into())
        }
    };
    has_unrelated_histories(folder, &local, &remote)
        .then(|| Finding::issue("sync-unrelated", &folder.join(PROVENANCE)).with("branch", remote))
}

/// The id of the global repository is the hash of its remote.
fn other_origin(root: &Path) -> Option<Finding> {
    let origin = git::remote(root)?;
    let provenance = disk::json_hint(&root.join(PROVENANCE));
    let id = sha1(&remote_identity(&origin).unwrap_or(origin.clone()), 12);
    let differs = provenance["projectId"].as_str()? != id && provenance["url"] != origin;
    differs.then(|| Finding::issue("sync-other-origin", &root.join(PROVENANCE)))
}

impl HealthChecks for SyncDamage {
    fn check_projects(&self, catalog: &Catalog, stores: &[&Store], _: &Home) -> Vec<Finding> {
        let mut findings = Vec::new();
        let mut repositories = BTreeSet::new();
        let mut roots = BTreeSet::new();
        for store in stores.iter().filter(|store| store.is_owned_by(&Evolve) && plugin_syncs(store)) {
            let mut found = garbled(catalog, store);
            found.extend(left_behind(catalog, store));
            // Without a repository of its own, git would answer for one further up.
            if let Some(folder) = store.path.parent().filter(|folder| folder.join(".git").exists()) {
                if repositories.insert((folder, global_set(store.role))) {
                    found.extend(unrelated(store, folder));
                }
                if store.project.is_none() && roots.insert(folder) {
                    found.extend(other_origin(folder));
                }
            }
            findings.extend(found.into_iter().map(|finding| Finding { store: Some(store.id), ..finding }));
        }
        findings
    }
}
