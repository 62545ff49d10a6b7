//! Reading every store as it stood at one moment, while agents go on writing.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use rayon::prelude::*;
use serde::Serialize;
use ts_rs::TS;

use super::archive::{self, Manifest, PackedFile, PackedProject, PackedStore};
use super::contents::StoreFiles;
use super::gaps::Gaps;
use super::{Progress, Skipped, Stage};
use crate::disk::lock::{Held, OwnLock};
use crate::disk::{self, Home, Node, Stamp};
use crate::engine::{OpenStore, Remembered, Survey};
use crate::model::{Kind, Phrase, Refusal, Result, Role, name_of};

/// How often to read again a store that an owner without a lock keeps changing.
const ATTEMPTS: usize = 50;

#[derive(Clone, Debug, Serialize, TS)]
pub struct BackedUp {
    pub path: PathBuf,
    pub stores: usize,
    pub projects: usize,
    pub files: usize,
    /// Of the archive.
    pub bytes: usize,
    pub skipped: Vec<Skipped>,
    /// Some of `skipped` should be in it, and could not be read.
    pub is_partial: bool,
}

/// What to do about memory that cannot be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Completeness {
    /// Make no backup.
    Whole,
    /// Back up the rest.
    WhatCanBeRead,
}

/// One store's files as last read, or why they could not be.
struct StoreCopy<'a> {
    open_store: &'a OpenStore,
    files: BTreeMap<PathBuf, (Option<Stamp>, Result<Node>)>,
    left_out: Vec<Skipped>,
    unlisted: BTreeMap<PathBuf, Phrase>,
}

impl<'a> StoreCopy<'a> {
    fn new(open_store: &'a OpenStore) -> Self {
        Self { open_store, files: BTreeMap::new(), left_out: Vec::new(), unlisted: BTreeMap::new() }
    }

    fn read(&self, path: &Path) -> Result<(Node, Option<Stamp>)> {
        let OpenStore { store, format, .. } = self.open_store;
        let name = disk::relative(path, store.path.parent().unwrap_or(path));
        if !archive::is_plain(&name) || path.to_str().is_none() {
            return Err(Refusal::invalid("backup-name", ""));
        }
        if format.holds(store, path) {
            match self.open_store.load(path) {
                // A note that is too large to be shown is still worth saving.
                Err(Refusal::TooLarge { .. }) => {}
                loaded => return loaded,
            }
        } else if path.is_symlink() && !disk::is_inside(path, &store.path) {
            return Err(Refusal::OutsideStore { path: path.into() });
        }
        match Node::read_through(path, disk::TRACK_LIMIT)? {
            (Node::Folder, _) => Err(Refusal::NotAFile { path: path.into() }),
            read => Ok(read),
        }
    }

    /// Reads what has changed since the last look, and says whether anything has.
    fn look(&mut self, survey: &Survey) -> bool {
        let mut old = std::mem::take(&mut self.files);
        let mut changed = false;
        let StoreFiles { files, left_out, unlisted } = StoreFiles::of(self.open_store);
        self.left_out = left_out;
        self.unlisted = unlisted;
        self.unlisted.retain(|folder, _| !survey.hides(folder));
        for path in files {
            if survey.hides_with_copies(&path) {
                self.left_out.push(Skipped::new(path, Phrase::new("backup-hidden")));
                continue;
            }
            let now = match old.remove(&path) {
                Some(known) if known.0.is_some() && known.0 == Stamp::at(&path) => known,
                known => {
                    let now = match self.read(&path) {
                        Ok((node, stamp)) => (stamp.filter(Stamp::is_settled), Ok(node)),
                        Err(cause) => (None, Err(cause)),
                    };
                    changed |= known.is_none_or(|known| known.1 != now.1);
                    now
                }
            };
            self.files.insert(path, now);
        }
        changed || !old.is_empty()
    }

    /// Looks until two looks agree.
    fn settle(&mut self, survey: &Survey) -> Result<()> {
        let settled = (0..ATTEMPTS).any(|_| !self.look(survey));
        if settled { Ok(()) } else { Err(Refusal::Busy { path: self.open_store.store.path.clone() }) }
    }

    fn locks(&self) -> impl Iterator<Item = disk::lock::Lock> {
        let OpenStore { store, format, .. } = self.open_store;
        self.files.keys().filter(|_| store.read_only.is_none()).filter_map(|path| format.lock(store, path))
    }
}

/// The long reading is done with no lock. Under the locks only what has changed since is read again, so an
/// entry that is on its way from one file to another is caught in just one of them.
fn copies<'a>(home: &Home, survey: &'a Survey, progress: &Progress) -> Result<Vec<StoreCopy<'a>>> {
    let open_stores = survey.open_stores().iter().filter(|open_store| {
        open_store.found
            && !open_store.store.hidden
            && !open_store.is_offline()
            && open_store.store.role != Role::Settings
    });
    let mut all: Vec<_> = open_stores.map(|open_store| StoreCopy::new(open_store)).collect();
    progress.begin(Stage::Reading, all.len());
    all.par_iter_mut().try_for_each(|copy| {
        copy.look(survey);
        progress.advance()
    })?;

    let _in_line = OwnLock::take(&home.data)?;
    let (mut locked, mut free): (Vec<_>, Vec<_>) =
        all.iter_mut().partition(|one| one.locks().next().is_some());
    let held = match Held::take(&locked.iter().flat_map(|copy| copy.locks()).collect()) {
        Err(busy @ Refusal::Busy { .. }) => return Err(busy),
        // A folder that takes no lock file is one that cannot be written to, and is worth saving all the more.
        held => held.ok(),
    };
    locked.iter_mut().try_for_each(|copy| copy.settle(survey))?;
    // A store may have got its first file meanwhile, from one of the locked ones.
    free.iter_mut().filter(|one| one.files.is_empty()).try_for_each(|copy| copy.settle(survey))?;
    drop(held);
    free.iter_mut().filter(|one| !one.files.is_empty()).try_for_each(|copy| copy.settle(survey))?;
    match survey.homes.iter().find(|other| other.online && !Home::is_in_reach(&other.folder)) {
        Some(gone) => Err(Refusal::Offline { path: gone.folder.clone() }),
        None => Ok(all),
    }
}

fn spelled(path: &Path) -> String {
    path.to_string_lossy().into()
}

/// Notes in `gaps` each file that the manifest lacks. `backup` is the file that is being made.
fn manifest(
    home: &Home,
    survey: &Survey,
    all: Vec<StoreCopy>,
    backup: &Path,
    now: Timestamp,
    gaps: &mut Gaps,
) -> Manifest {
    let (mut projects, mut places, mut stores) = (Vec::new(), HashMap::new(), Vec::new());
    for StoreCopy { open_store: OpenStore { store, .. }, files, left_out, unlisted } in all {
        gaps.left_out.extend(left_out);
        gaps.unreadable.extend(unlisted);
        let is_file = !files.keys().all(|path| *path != store.path && path.starts_with(&store.path));
        let base = store.path.parent().filter(|_| is_file).unwrap_or(&store.path);
        let mut packed = Vec::new();
        for (path, (_, read)) in files {
            match read {
                _ if path == backup => {}
                Ok(Node::Absent) if path.is_symlink() => {
                    gaps.left_out.push(Skipped::new(path, Phrase::new("backup-offline")));
                }
                Ok(Node::Absent) => {}
                Ok(mut node) => {
                    if store.role.kind() == Kind::Note
                        && let Some(text) = survey.fit_to_travel(&store.path, &path, &node.decoded())
                    {
                        node = node.holding(text);
                        gaps.left_out.push(Skipped::new(&path, Phrase::new("backup-hidden-lines")));
                    }
                    packed.push(PackedFile::new(disk::relative(&path, base), node));
                }
                // Neither is a file of this store.
                Err(cause @ (Refusal::OutsideStore { .. } | Refusal::NotAFile { .. }))
                    if path != store.path =>
                {
                    gaps.left_out.push(Skipped::new(path, cause.phrase()));
                }
                Err(cause) => {
                    gaps.unreadable.insert(path, cause.phrase());
                }
            }
        }
        if packed.is_empty() {
            continue;
        }
        let project = store.project.as_ref().map(|project| {
            *places.entry(project.id).or_insert_with(|| {
                let folder = project.folder.as_deref();
                let remote =
                    folder.and_then(Remembered::remote_of).or(survey.remotes.get(&project.id).cloned());
                projects.push(PackedProject {
                    name: project.name.clone(),
                    folder: folder.map(spelled),
                    remote,
                });
                projects.len() - 1
            })
        });
        let place = store.project.as_ref().map_or("global", |project| &project.name);
        let slug: String =
            place.chars().take(40).map(|c| if c.is_alphanumeric() { c } else { '-' }).collect();
        stores.push(PackedStore {
            folder: format!("stores/{slug}/{}-{}", name_of(store.role), stores.len()),
            owner: store.owner.clone(),
            role: store.role,
            label: store.label.clone(),
            project,
            path: spelled(&store.path),
            is_file,
            index: store.index.as_deref().map(|index| disk::relative(index, base)),
            files: packed,
        });
    }
    Manifest {
        format: archive::FORMAT.into(),
        version: archive::VERSION,
        created: now,
        memtend: env!("CARGO_PKG_VERSION").into(),
        home: spelled(&home.folder),
        homes: survey.homes.iter().map(|other| (other.name.clone(), spelled(&other.folder))).collect(),
        owners: Vec::from_iter(stores.iter().map(|store| store.owner.clone()).collect::<BTreeSet<_>>()),
        projects,
        stores,
    }
}

/// Makes the archive for `path`. It writes nothing, so stopping leaves nothing behind.
pub fn back_up(
    home: &Home,
    survey: &Survey,
    path: &Path,
    completeness: Completeness,
    now: Timestamp,
    progress: &Progress,
) -> Result<(BackedUp, Vec<u8>)> {
    let copies = copies(home, survey, progress)?;
    let mut gaps = Gaps::of(home, survey);
    let manifest = manifest(home, survey, copies, path, now, &mut gaps);
    if completeness == Completeness::Whole {
        gaps.refuse_if_partial(path)?;
    }
    let bytes = manifest.pack(path, progress)?;
    let done = BackedUp {
        path: path.into(),
        stores: manifest.stores.len(),
        projects: manifest.projects.len(),
        files: manifest.files().count(),
        bytes: bytes.len(),
        is_partial: !gaps.unreadable.is_empty(),
        skipped: gaps.into_skipped(),
    };
    Ok((done, bytes))
}
