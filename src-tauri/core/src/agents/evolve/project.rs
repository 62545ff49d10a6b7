//! Which project each folder under `projects/` is. The plugin keeps only a hash, so candidates are hashed and compared.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jiff::civil::{Date, Time};

use super::{Evolve, PER_PROJECT, Root};
use crate::disk::{self, git};
use crate::engine::Discovery;
use crate::engine::agent::AgentData;
use crate::engine::agent::project_keys::ProjectKeys;
use crate::model::{Id, Project, Store};
use crate::stores::entries;
use crate::stores::entries::head;
use crate::stores::entries::head::Stamp;
use crate::text::remote::remote_identity;
use crate::text::sha1;

pub const PROVENANCE: &str = "PROVENANCE";

fn key(folder: &Path) -> String {
    sha1(&folder.to_string_lossy(), 12)
}

impl ProjectKeys for Evolve {
    fn may_belong_to(&self, store: &Store, folder: &Path) -> bool {
        store.path.parent().is_some_and(|keyed| keyed.ends_with(key(folder)))
    }

    fn counterpart(&self, store: &Store, folder: &Path) -> Option<Id> {
        let projects = store.path.ancestors().nth(2)?;
        Some(store.id_at(projects.join(key(folder)).join(disk::name(&store.path))))
    }

    /// Clones of a synced project share their stores.
    fn stores_used_in(&self, data: &AgentData, folder: &Path) -> Vec<Id> {
        let mut stores = Vec::new();
        for root in data.all::<Arc<Root>>() {
            for (role, _) in PER_PROJECT {
                stores.extend(root.store(role, folder.to_str()));
            }
        }
        stores
    }
}

/// Every project's folder, existing or not, with the project. Notes in `root` which working folder goes where.
pub fn find(discovery: &mut Discovery, root: &mut Root) -> BTreeMap<PathBuf, Arc<Project>> {
    let base = root.folder.join("projects");
    let existing: Vec<PathBuf> = discovery
        .clues()
        .children(&base)
        .into_iter()
        .filter(|folder| disk::name(folder).len() == 12)
        .collect();
    let any_synced =
        existing.iter().filter(|folder| discovery.clues().exists(&folder.join(PROVENANCE))).count() > 0;
    let mut found = BTreeMap::new();
    let mut by_own_hash = HashMap::new();
    for (cwd, project) in discovery.projects() {
        let remote = any_synced.then(|| remote_identity(&git::remote(Path::new(&cwd))?)).flatten();
        let synced = remote
            .map(|remote| base.join(sha1(&remote, 12)))
            .filter(|folder| folder.join(PROVENANCE).exists());
        let own = base.join(sha1(&cwd, 12));
        let folder = synced.unwrap_or(own.clone());
        by_own_hash.insert(own, project.clone());
        found.entry(folder.clone()).or_insert(project);
        root.projects.insert(cwd, folder);
    }
    let mut days = Days::new();
    for folder in existing.into_iter().filter(|folder| folder.is_dir()) {
        found.entry(folder.clone()).or_insert_with(|| {
            let migrated = || {
                by_own_hash
                    .get(&base.join(disk::json_hint(&folder.join(PROVENANCE))["migratedFrom"].as_str()?))
            };
            let known = by_own_hash.get(&folder).or_else(migrated).cloned();
            known.unwrap_or_else(|| discovery.nameless_project(&folder, name(root, &folder, &mut days)))
        });
    }
    found
}

/// A name for a project whose folder is not known.
fn name(root: &Root, folder: &Path, days: &mut Days) -> String {
    let synced = disk::json_hint(&folder.join(PROVENANCE))["displayName"].as_str().map(String::from);
    synced
        .or_else(|| daily_label(root, folder, days))
        .unwrap_or_else(|| format!("? {}", &disk::name(folder)[..disk::name(folder).floor_char_boundary(4)]))
}

/// The labels of each day's entries, by time and text. Many projects ask about the same days.
type Days = HashMap<Date, HashMap<(Option<Time>, Id), String>>;

/// The label of a daily entry that says the same, in the same minute, as one in the project's log.
fn daily_label(root: &Root, folder: &Path, days: &mut Days) -> Option<String> {
    let labels = |day: &Date| {
        let log = disk::hint(&root.folder.join(format!("daily/{day}.md"))).unwrap_or_default();
        let labelled = entries::split(&log).into_iter().rev().filter_map(|entry| {
            let head = head::parse(&entry.text, Stamp::Time);
            Some(((head.time, Id::of(&entry.text[head.body_start..])), head.tags.label?))
        });
        labelled.collect()
    };
    let log = disk::hint(&folder.join("MEMORY.md"))?;
    entries::split(&log).iter().rev().take(20).find_map(|entry| {
        let own = head::parse(&entry.text, Stamp::DateAndTime);
        let said = (own.time, Id::of(&entry.text[own.body_start..]));
        days.entry(own.date?).or_insert_with_key(labels).get(&said).cloned()
    })
}
