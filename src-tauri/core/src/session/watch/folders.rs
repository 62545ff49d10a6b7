//! Which folders are watched, and what an event in one is about.
//!
//! Folders are watched one by one and never files, since owners replace those. Where a wanted folder
//! does not exist yet, its nearest ancestor is watched for it to appear.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};

use notify::{Config, EventKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use crate::disk::{self, Stamp, platform};
use crate::engine::Survey;
use crate::engine::catalog::Catalog;
use crate::model::Id;

type Stamps = HashMap<PathBuf, Option<Stamp>>;

pub struct Folders {
    /// None if the system would give no watcher at all.
    system: Option<RecommendedWatcher>,
    survey: Weak<Survey>,
    /// The stores that want each folder, or each file that a link leads to.
    wanted: BTreeMap<PathBuf, Vec<Id>>,
    /// By real path, since the system knows a folder once however many links lead to it: the names that it has here.
    names: HashMap<PathBuf, BTreeSet<PathBuf>>,
    /// Those of `names` that the system cannot watch, with what each held at the last look.
    polled: BTreeMap<PathBuf, Stamps>,
}

fn stamps_in(folder: &Path) -> Stamps {
    let paths = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut stamps = Stamps::new();
    for path in paths {
        let stamp = if path.is_dir() { None } else { Stamp::at(&path) };
        stamps.insert(path, stamp);
    }
    stamps
}

/// False if the system refuses a folder that polling could read. One that is gone or unreadable is not worth polling.
fn try_watching(system: &mut RecommendedWatcher, folder: &Path) -> bool {
    match system.watch(folder, RecursiveMode::NonRecursive) {
        Ok(()) => true,
        Err(error) => {
            matches!(error.kind, notify::ErrorKind::PathNotFound) || std::fs::read_dir(folder).is_err()
        }
    }
}

impl Folders {
    /// `report` is given the paths of each event, or none when events were lost.
    pub fn new(report: impl Fn(Option<Vec<PathBuf>>) + Send + 'static) -> Self {
        let handle = move |event: notify::Result<notify::Event>| match event {
            Ok(event) if event.need_rescan() => report(None),
            Ok(event) if !matches!(event.kind, EventKind::Access(_)) => report(Some(event.paths)),
            _ => {}
        };
        platform::allow_many_watches();
        let system =
            RecommendedWatcher::new(handle, Config::default().with_event_kinds(EventKindMask::CORE)).ok();
        Self {
            system,
            survey: Weak::new(),
            wanted: BTreeMap::new(),
            names: HashMap::new(),
            polled: BTreeMap::new(),
        }
    }

    pub fn follows(&self, catalog: &Catalog) -> bool {
        std::ptr::eq(self.survey.as_ptr(), catalog.survey())
    }

    /// Watches what the catalog calls for and no more. Gives what the newly watched folders hold.
    pub fn follow(&mut self, catalog: &Catalog, data: &Path) -> Vec<PathBuf> {
        self.survey = Arc::downgrade(catalog.shared_survey());
        let folders = self.list_wanted(catalog, data);
        let existing: BTreeSet<&Path> =
            folders.iter().filter_map(|folder| folder.ancestors().find(|folder| folder.is_dir())).collect();
        let old = std::mem::take(&mut self.names);
        for folder in existing {
            self.names.entry(disk::real(folder)).or_default().insert(folder.into());
        }
        for folder in old.keys() {
            if !self.names.contains_key(folder) {
                self.unwatch(folder);
            }
        }
        let new: Vec<PathBuf> =
            self.names.keys().filter(|folder| !old.contains_key(*folder)).cloned().collect();
        let is_remote = platform::remote_test();
        for folder in &new {
            let needs_polling = match &mut self.system {
                Some(system) => {
                    catalog.survey().is_apart(folder) || is_remote(folder) || !try_watching(system, folder)
                }
                None => true,
            };
            if needs_polling {
                self.polled.insert(folder.clone(), stamps_in(folder));
            }
        }
        // The first call is followed by a look at every store, so nothing need be named.
        if old.is_empty() {
            return Vec::new();
        }
        // An event that named the folder itself would have it taken for replaced, so its children are named.
        let children = new.iter().flat_map(|folder| stamps_in(folder).into_keys());
        children.filter(|child| !self.names.contains_key(child)).collect()
    }

    /// Fills `wanted` anew, and gives every folder to watch, whether or not it exists yet.
    fn list_wanted(&mut self, catalog: &Catalog, data: &Path) -> BTreeSet<PathBuf> {
        let survey = catalog.survey();
        self.wanted.clear();
        let mut folders: BTreeSet<PathBuf> = [data.to_owned()].into();
        for open_store in survey.open_stores().iter().filter(|open_store| !open_store.store.hidden) {
            // A note that is a link stays within its store, which is watched anyway.
            let linked = catalog
                .paths(open_store)
                .filter(|path| open_store.store.role != crate::model::Role::Notes && path.is_symlink());
            for target in linked.map(disk::real) {
                folders.extend(target.parent().map(PathBuf::from));
                self.wanted.entry(target).or_default().push(open_store.store.id);
            }
            for folder in catalog.folders(open_store) {
                self.wanted.entry(folder.clone()).or_default().push(open_store.store.id);
                // When a folder is moved away, only the watch on its parent gets an event.
                folders.extend(folder.ancestors().take(2).map(PathBuf::from));
            }
        }
        folders.extend(survey.clues.listed.iter().cloned());
        folders.extend(survey.clues.paths.iter().filter_map(|path| path.parent()).map(PathBuf::from));
        folders
    }

    fn unwatch(&mut self, folder: &Path) {
        if let Some(system) = &mut self.system {
            // This fails for a folder that was polled or is gone, and then there is no watch to end.
            let _ = system.unwatch(folder);
        }
        self.polled.remove(folder);
    }

    pub fn polled(&self) -> Vec<PathBuf> {
        self.polled.keys().cloned().collect()
    }

    /// The events that the system would have given for the polled folders.
    pub fn poll(&mut self) -> Vec<PathBuf> {
        let mut paths = Vec::new();
        for (folder, held) in &mut self.polled {
            let old = std::mem::replace(held, stamps_in(folder));
            for (path, stamp) in held.iter() {
                if old.get(path) != Some(stamp) || stamp.is_some_and(|stamp| !stamp.is_settled()) {
                    paths.push(path.clone());
                }
            }
            paths.extend(old.into_keys().filter(|path| !held.contains_key(path)));
        }
        paths
    }

    /// Real paths of events, under the names that stores know them by; and whether a folder came or went.
    pub fn translate(&mut self, events: impl Iterator<Item = PathBuf>) -> (HashSet<PathBuf>, bool) {
        let mut named = HashSet::new();
        let mut gone = Vec::new();
        let mut folders_changed = false;
        for path in events {
            let parents = path.parent().and_then(|parent| self.names.get(parent)).into_iter().flatten();
            let aliases: Vec<PathBuf> =
                parents.map(|parent| parent.join(path.file_name().unwrap_or_default())).collect();
            let leads_to_wanted = |name: &PathBuf| {
                self.wanted.range(name.clone()..).next().is_some_and(|(wanted, _)| wanted.starts_with(name))
            };
            let in_wanted =
                |name: &PathBuf| name.parent().is_some_and(|parent| self.wanted.contains_key(parent));
            folders_changed |= aliases.iter().any(|name| {
                leads_to_wanted(name) && !name.is_file()
                    || in_wanted(name) && (name.is_dir() || name.is_symlink())
            });
            named.extend(aliases);
            if let Some(folder_names) = self.names.get(&path) {
                named.extend(folder_names.iter().cloned());
                gone.push(path);
            }
        }
        // A watch stays with a folder that was replaced, and with all under it, so those are watched anew.
        let replaced: Vec<_> =
            self.names.extract_if(|folder, _| gone.iter().any(|gone| folder.starts_with(gone))).collect();
        for (folder, _) in replaced {
            self.unwatch(&folder);
            folders_changed = true;
        }
        (named, folders_changed)
    }

    /// The stores that a change at `path` may have changed.
    pub fn stores_at(&self, catalog: &Catalog, path: &Path) -> Vec<Id> {
        let under = self.wanted.range(path.to_owned()..).take_while(|(wanted, _)| wanted.starts_with(path));
        let holds = |store: &&Id| {
            catalog
                .survey()
                .open_store(**store)
                .is_ok_and(|open_store| open_store.format.holds(&open_store.store, path) || path.is_dir())
        };
        let beside =
            path.parent().and_then(|parent| self.wanted.get(parent)).into_iter().flatten().filter(holds);
        under.flat_map(|(_, stores)| stores).chain(beside).copied().collect()
    }
}
