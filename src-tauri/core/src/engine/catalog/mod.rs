//! Snapshots of every item. Files are the truth: a snapshot reads each one when it is first asked for,
//! and the next snapshot keeps whatever has not changed.

mod compare;
mod once;
mod reading;
mod rules;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

pub use compare::{between, compare};
use once::Once;
use rayon::prelude::*;
use reading::File;
pub use reading::{Excerpt, Reading, passages};

use crate::disk::FileChange;
use crate::engine::{ItemChange, OpenStore, Survey};
use crate::model::{Finding, Id, Item, Project, Refusal, Result, Role, Store};

/// So few jobs that threads, or an index, would take longer than they do.
const FEW: usize = 8;

/// A store's files, in order of their paths.
#[derive(Default)]
struct Files {
    files: Vec<Arc<File>>,
    folders: Vec<PathBuf>,
    findings: Vec<Finding>,
    /// Which file each item is in. It is worth making only for a batch of lookups, so those are counted.
    places: OnceLock<HashMap<Id, usize>>,
    lookups: AtomicUsize,
}

impl Files {
    fn list(survey: &Survey, open_store: &OpenStore, mut file: impl FnMut(PathBuf) -> Arc<File>) -> Self {
        if open_store.store.hidden || open_store.is_offline() {
            return Self::default();
        }
        let mut listing = open_store.format.list(&open_store.store);
        listing.files.retain(|path| !survey.hides(path));
        listing.files.sort_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
        for finding in &mut listing.findings {
            finding.store = Some(open_store.store.id);
        }
        Self {
            files: listing.files.into_iter().map(&mut file).collect(),
            folders: listing.folders,
            findings: listing.findings,
            ..Self::default()
        }
    }

    fn item(&self, open_store: &OpenStore, id: Id) -> Option<&Item> {
        if self.files.len() < FEW || self.lookups.fetch_add(1, Ordering::Relaxed) < FEW {
            return self.files.iter().find_map(|file| file.reading(open_store).item(id));
        }
        let places = self.places.get_or_init(|| {
            // Backwards, so that the first file wins where two hold the same id.
            let files = self.files.iter().enumerate().rev();
            files
                .flat_map(|(at, file)| file.reading(open_store).items.iter().map(move |item| (item.id, at)))
                .collect()
        });
        self.files[*places.get(&id)?].reading(open_store).item(id)
    }

    fn get(&self, path: &Path) -> Option<&Arc<File>> {
        let at = self.files.binary_search_by(|file| file.path.as_os_str().cmp(path.as_os_str())).ok()?;
        Some(&self.files[at])
    }
}

#[derive(Clone)]
pub struct Catalog {
    survey: Arc<Survey>,
    stores: HashMap<Id, Arc<Once<Files>>>,
}

impl Catalog {
    pub fn new(survey: Survey) -> Self {
        let stores =
            survey.open_stores().iter().map(|open_store| (open_store.store.id, Arc::default())).collect();
        Self { survey: Arc::new(survey), stores }
    }

    /// The same files, under a new survey.
    pub fn resurveyed(&self, survey: Survey) -> Self {
        let mut next = Self::new(survey);
        if !next.survey.hides_the_same(&self.survey) {
            return next;
        }
        for open_store in next.survey.open_stores() {
            if self.store(open_store.store.id).is_ok_and(|old| *old == open_store.store) {
                next.stores.insert(open_store.store.id, self.stores[&open_store.store.id].clone());
            }
        }
        next
    }

    /// Lists some stores again, and reads what has changed in them. `suspects` are read whatever their stamps say.
    ///
    /// Also says whether anything did change.
    pub fn refreshed(
        &self,
        stores: impl IntoIterator<Item = Id>,
        suspects: &HashSet<PathBuf>,
    ) -> (Self, bool) {
        self.relisted(stores, |open_store, path, old, changed| match old {
            Some(file) => file.refreshed(open_store, suspects.contains(&path), changed),
            None => File::new(path),
        })
    }

    /// The snapshot that follows a commit. The files that it changed are read again when they are next asked for.
    pub fn after(&self, changes: &[FileChange], readings: Vec<Reading>) -> Self {
        let mut written: HashMap<&Path, _> = changes.iter().map(|change| (&*change.path, None)).collect();
        for reading in readings {
            if let Some(expected) = written.get_mut(&*reading.path) {
                *expected = Some(Arc::new(reading));
            }
        }
        let stores: HashSet<Id> = changes.iter().map(|change| change.store).collect();
        let file =
            |open_store: &OpenStore, path: PathBuf, old: Option<&Arc<File>>, changed: &mut bool| match old {
                Some(file) if !written.contains_key(&*path) => file.refreshed(open_store, false, changed),
                _ => {
                    let expected = written.get(&*path).cloned().flatten();
                    File::expecting(path, expected)
                }
            };
        self.relisted(stores, file).0
    }

    fn relisted(
        &self,
        stores: impl IntoIterator<Item = Id>,
        file: impl Fn(&OpenStore, PathBuf, Option<&Arc<File>>, &mut bool) -> Arc<File>,
    ) -> (Self, bool) {
        let mut next = self.clone();
        let mut changed = false;
        for open_store in stores.into_iter().filter_map(|store| self.survey.open_store(store).ok()) {
            let old = &self.stores[&open_store.store.id];
            let fresh = old.get().map(|old| {
                let fresh = Files::list(&self.survey, open_store, |path| {
                    let old = old.get(&path);
                    file(open_store, path, old, &mut changed)
                });
                let same_files =
                    fresh.files.iter().map(|file| &file.path).eq(old.files.iter().map(|file| &file.path));
                changed |= !same_files || fresh.findings != old.findings;
                fresh
            });
            changed |= fresh.is_none();
            if !old.is_untouched() {
                next.stores.insert(open_store.store.id, Arc::new(fresh.map(Once::from).unwrap_or_default()));
            }
        }
        (next, changed)
    }

    pub fn survey(&self) -> &Survey {
        &self.survey
    }

    pub fn shared_survey(&self) -> &Arc<Survey> {
        &self.survey
    }

    fn open_stores(&self) -> impl Iterator<Item = &OpenStore> {
        self.survey
            .open_stores()
            .iter()
            .map(|open_store| &**open_store)
            .filter(|open_store| open_store.found && !open_store.store.hidden)
    }

    /// The stores that are found and not hidden.
    pub fn stores(&self) -> impl Iterator<Item = &Store> {
        self.open_stores().map(|open_store| &open_store.store)
    }

    pub fn store(&self, id: Id) -> Result<&Store> {
        Ok(&self.survey.open_store(id)?.store)
    }

    /// The first store of a role: the project's, or a global one.
    pub fn store_for(&self, role: Role, project: Option<Id>) -> Result<&Store> {
        let missing = match project {
            None if role.is_per_project() => Refusal::NoProject,
            _ => Refusal::NoStore { name: crate::model::name_of(role) },
        };
        self.stores().find(|store| store.role == role && store.project_id() == project).ok_or(missing)
    }

    /// The project of the item's store, or the one that the item itself names, as a suggestion does.
    pub fn project_of<'a>(&'a self, item: &'a Item) -> Option<&'a Project> {
        if let Some(folder) = item.folder() {
            return self.survey.project_meant(item.store, &crate::engine::project_at(folder));
        }
        match item.suggestion() {
            Some(suggestion) => {
                let named = suggestion.project.as_ref()?;
                Some(self.survey.project_meant(item.store, named).unwrap_or(named))
            }
            None => self.store(item.store).ok()?.project.as_deref(),
        }
    }

    fn listing(&self, open_store: &OpenStore) -> &Files {
        self.stores[&open_store.store.id].get_or_read(|| Files::list(&self.survey, open_store, File::new))
    }

    /// The folders to watch for a store.
    pub fn folders(&self, open_store: &OpenStore) -> &[PathBuf] {
        &self.listing(open_store).folders
    }

    pub fn paths(&self, open_store: &OpenStore) -> impl Iterator<Item = &Path> {
        self.listing(open_store).files.iter().map(|file| &*file.path)
    }

    pub fn readings(&self, store: Id) -> impl Iterator<Item = &Reading> {
        let open_store = self.survey.open_store(store).into_iter();
        open_store
            .flat_map(|open_store| self.listing(open_store).files.iter().map(|file| file.reading(open_store)))
    }

    pub fn reading(&self, store: Id, path: &Path) -> Option<&Reading> {
        let open_store = self.survey.open_store(store).ok()?;
        Some(self.listing(open_store).get(path)?.reading(open_store))
    }

    fn already_read(&self, store: Id, path: &Path) -> Option<&Reading> {
        let file = self.stores.get(&store)?.get()?.get(path)?;
        file.known()
    }

    pub fn items(&self, store: Id) -> impl Iterator<Item = &Item> {
        let items = self.readings(store).flat_map(|reading| &reading.items);
        items.filter(|item| !self.survey.hides_entry(item))
    }

    /// The files of the wanted stores. Those not read yet are read on every core.
    pub fn load(&self, wanted: impl Fn(&Store) -> bool) -> Vec<&Reading> {
        self.load_with(wanted, |open_store, file| Some(file.reading(open_store)))
    }

    /// The same, but a file that is not read yet gives only an excerpt. `key` tells one way of picking from another.
    pub fn excerpts(&self, wanted: impl Fn(&Store) -> bool, key: Id, excerpt: &Excerpt) -> Vec<&Reading> {
        self.load_with(wanted, |open_store, file| file.excerpt(open_store, key, excerpt))
    }

    fn load_with<'a>(
        &'a self,
        wanted: impl Fn(&Store) -> bool,
        read: impl Fn(&OpenStore, &'a File) -> Option<&'a Reading> + Sync,
    ) -> Vec<&'a Reading> {
        let open_stores: Vec<&OpenStore> =
            self.open_stores().filter(|open_store| wanted(&open_store.store)).collect();
        let is_unread = |open_store: &&&OpenStore| {
            self.stores[&open_store.store.id]
                .get()
                .is_none_or(|listing| listing.files.iter().any(|file| !file.is_read()))
        };
        let mut unread: Vec<_> = open_stores.iter().filter(is_unread).collect();
        // A graph is one long job, so it starts first.
        unread.sort_by_key(|open_store| open_store.store.role != Role::Graph);
        on_every_core(&unread, |open_store| {
            let files: Vec<_> =
                self.listing(open_store).files.iter().filter(|file| !file.is_read()).collect();
            on_every_core(&files, |file| read(open_store, file))
        });
        let files = open_stores.iter().flat_map(|&open_store| {
            self.listing(open_store).files.iter().map(move |file| (open_store, file))
        });
        files.filter_map(|(open_store, file)| read(open_store, file)).collect()
    }

    fn list(&self, open_stores: &[&OpenStore]) {
        let unlisted: Vec<_> = open_stores
            .iter()
            .filter(|open_store| self.stores[&open_store.store.id].get().is_none())
            .collect();
        on_every_core(&unlisted, |open_store| self.listing(open_store));
    }

    pub fn items_in(&self, wanted: impl Fn(&Store) -> bool) -> Vec<&Item> {
        let items = self.load(wanted).into_iter().flat_map(|reading| &reading.items);
        items.filter(|item| !self.survey.hides_entry(item)).collect()
    }

    /// Whether an index holds memory of its own, which would be missed if only its notes were shown.
    pub fn has_own_text(&self, index: &Item) -> bool {
        self.reading(index.store, &index.path).is_some_and(|file| file.is_mostly_own_text())
    }

    /// Reads only the stores that the id could be in.
    pub fn item(&self, id: Id) -> Result<&Item> {
        let mut open_stores = self.open_stores().filter(|open_store| id.may_be_in(open_store.store.id));
        let as_part = |store: &Store| match store.role {
            Role::Instructions => self.readings(store.id).find_map(|file| file.part(id)),
            _ => self.reading(store.id, store.index.as_ref()?)?.part(id),
        };
        let found = open_stores.find_map(|open_store| {
            self.listing(open_store).item(open_store, id).or_else(|| as_part(&open_store.store))
        });
        found.filter(|item| !self.survey.hides_entry(item)).ok_or_else(|| Refusal::NotFound { id: id.into() })
    }

    /// The files that have gauges. The notes beside them are not read.
    pub fn indexes(&self) -> Vec<(&Store, &Reading)> {
        let open_stores: Vec<&OpenStore> =
            self.open_stores().filter(|open_store| !open_store.store.readers.is_empty()).collect();
        self.list(&open_stores);
        let index = |store: &Store| self.reading(store.id, store.index.as_ref()?);
        open_stores
            .into_iter()
            .filter_map(|open_store| Some((&open_store.store, index(&open_store.store)?)))
            .collect()
    }

    /// What came up while finding and reading the stores.
    pub fn findings(&self) -> Vec<Finding> {
        self.findings_in(|_| true)
    }

    /// The same, reading only the wanted stores.
    pub fn findings_in(&self, wanted: impl Fn(&Store) -> bool) -> Vec<Finding> {
        let of_files = self.load(&wanted).into_iter().flat_map(|reading| &reading.findings);
        let open_stores = self.open_stores().filter(|open_store| wanted(&open_store.store));
        let of_folders = open_stores.flat_map(|open_store| &self.listing(open_store).findings);
        let offline =
            self.survey.listed().filter(|store| !store.hidden).filter_map(|store| match &store.read_only {
                // A named home has one finding for all its stores.
                Some(cause @ Refusal::Offline { .. }) if !self.survey.is_apart(&store.path) => {
                    Some(Finding { store: Some(store.id), ..Finding::unreadable(&store.path, cause) })
                }
                _ => None,
            });
        let found = self.survey.findings.iter().filter(|finding| !self.survey.hides(&finding.path));
        found.chain(of_folders).chain(of_files).cloned().chain(offline).collect()
    }

    /// What some changes to files come to, item by item.
    pub fn item_changes(&self, changes: &[FileChange]) -> Vec<ItemChange> {
        changes.iter().flat_map(|change| compare(self, change).0).collect()
    }
}

pub fn on_every_core<T: Sync, R>(jobs: &[T], work: impl Fn(&T) -> R + Sync) {
    if jobs.len() > FEW {
        jobs.par_iter().with_max_len(16).for_each(|job| drop(work(job)))
    } else {
        jobs.iter().for_each(|job| drop(work(job)))
    }
}
