//! Reading every store as it stood at one moment, while agents go on writing.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use rayon::prelude::*;
use serde::Serialize;
use ts_rs::TS;

use super::archive::{self, Manifest, PackedFile, PackedProject, PackedStore};
use super::{Progress, Skipped, Stage, contents};
use crate::disk::lock::{Held, OwnLock};
use crate::disk::{self, Home, Node, Stamp};
use crate::model::{Kind, Phrase, Refusal, Result, name_of};
use crate::owner::{Remembered, Shelf, Survey};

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
}

/// One store's files as last read, or why they could not be.
struct Snapshot<'a> {
    shelf: &'a Shelf,
    files: BTreeMap<PathBuf, (Option<Stamp>, Result<Node>)>,
}

impl Snapshot<'_> {
    fn read(&self, path: &Path) -> Result<(Node, Option<Stamp>)> {
        let Shelf { store, keeper, .. } = self.shelf;
        if !archive::is_plain(&disk::relative(path, store.path.parent().unwrap_or(path)))
            || path.to_str().is_none()
        {
            return Err(Refusal::invalid("backup-name", ""));
        } else if keeper.holds(store, path) {
            return self.shelf.load(path);
        } else if contents::is_secret(path) || contents::is_secret(&disk::real(path)) {
            return Err(Refusal::invalid("backup-secret", ""));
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
        let (mut old, mut changed) = (std::mem::take(&mut self.files), false);
        for path in contents::files(self.shelf).into_iter().filter(|path| !survey.hides(path)) {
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
        if settled { Ok(()) } else { Err(Refusal::Busy { path: self.shelf.store.path.clone() }) }
    }

    fn locks(&self) -> impl Iterator<Item = disk::lock::Lock> {
        let Shelf { store, keeper, .. } = self.shelf;
        self.files.keys().filter(|_| store.read_only.is_none()).filter_map(|path| keeper.lock(store, path))
    }
}

/// The long reading is done with no lock. Under the locks only what has changed since is read again, so an
/// entry that is on its way from one file to another is caught in just one of them.
fn snapshots<'a>(home: &Home, survey: &'a Survey, progress: &Progress) -> Result<Vec<Snapshot<'a>>> {
    let shelves = survey.shelves().iter().filter(|shelf| {
        shelf.found
            && !shelf.store.hidden
            && !shelf.is_offline()
            && shelf.store.role.kind() != Kind::Instructions
    });
    let mut all: Vec<_> = shelves.map(|shelf| Snapshot { shelf, files: BTreeMap::new() }).collect();
    progress.begin(Stage::Reading, all.len());
    all.par_iter_mut().try_for_each(|snapshot| {
        snapshot.look(survey);
        progress.advance()
    })?;

    let _in_line = OwnLock::take(&home.data)?;
    let (mut locked, mut free): (Vec<_>, Vec<_>) =
        all.iter_mut().partition(|one| one.locks().next().is_some());
    let held = match Held::take(&locked.iter().flat_map(|snapshot| snapshot.locks()).collect()) {
        Err(busy @ Refusal::Busy { .. }) => return Err(busy),
        // A folder that takes no lock file is one that cannot be written to, and is worth saving all the more.
        held => held.ok(),
    };
    locked.iter_mut().try_for_each(|snapshot| snapshot.settle(survey))?;
    // A store may have got its first file meanwhile, from one of the locked ones.
    free.iter_mut().filter(|one| one.files.is_empty()).try_for_each(|snapshot| snapshot.settle(survey))?;
    drop(held);
    free.iter_mut().filter(|one| !one.files.is_empty()).try_for_each(|snapshot| snapshot.settle(survey))?;
    match survey.homes.iter().find(|other| other.online && !Home::is_in_reach(&other.folder)) {
        Some(gone) => Err(Refusal::Offline { path: gone.folder.clone() }),
        None => Ok(all),
    }
}

fn spelled(path: &Path) -> String {
    path.to_string_lossy().into()
}

fn manifest(home: &Home, survey: &Survey, all: Vec<Snapshot>, now: Timestamp) -> (Manifest, Vec<Skipped>) {
    let (mut projects, mut places, mut stores) = (Vec::new(), HashMap::new(), Vec::new());
    let mut skipped = Vec::new();
    for Snapshot { shelf: Shelf { store, .. }, files } in all {
        let is_file = !files.keys().all(|path| *path != store.path && path.starts_with(&store.path));
        let base = store.path.parent().filter(|_| is_file).unwrap_or(&store.path);
        let mut packed = Vec::new();
        for (path, (_, read)) in files {
            match read {
                Ok(Node::Absent) => {}
                Ok(node) => packed.push(PackedFile::new(disk::relative(&path, base), node)),
                Err(cause) => skipped.push(Skipped::new(path, cause.phrase())),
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
    let manifest = Manifest {
        format: archive::FORMAT.into(),
        version: archive::VERSION,
        created: now,
        memtend: env!("CARGO_PKG_VERSION").into(),
        home: spelled(&home.folder),
        homes: survey.homes.iter().map(|other| (other.name.clone(), spelled(&other.folder))).collect(),
        owners: Vec::from_iter(stores.iter().map(|store| store.owner.clone()).collect::<BTreeSet<_>>()),
        projects,
        stores,
    };
    (manifest, skipped)
}

/// The stores that the person hid, and those that cannot be reached.
fn unread(survey: &Survey) -> impl Iterator<Item = Skipped> {
    let offline = |path: &Path| Skipped::new(path, Phrase::new("backup-offline"));
    let own = survey.listed().filter(|store| survey.home_at(&store.path).is_none_or(|other| other.online));
    let stores = own.filter_map(move |store| match &store.read_only {
        Some(Refusal::Offline { path }) => Some(offline(path)),
        _ if store.hidden && store.path.exists() => {
            Some(Skipped::new(&store.path, Phrase::new("backup-hidden")))
        }
        _ => None,
    });
    survey.homes.iter().filter(|other| !other.online).map(move |other| offline(&other.folder)).chain(stores)
}

/// Makes the archive for `path`. It writes nothing, so stopping leaves nothing behind.
pub fn back_up(
    home: &Home,
    survey: &Survey,
    path: &Path,
    now: Timestamp,
    progress: &Progress,
) -> Result<(BackedUp, Vec<u8>)> {
    let (manifest, mut skipped) = manifest(home, survey, snapshots(home, survey, progress)?, now);
    skipped.extend(unread(survey));
    let bytes = manifest.pack(path, progress)?;
    let (stores, projects, files) =
        (manifest.stores.len(), manifest.projects.len(), manifest.files().count());
    Ok((BackedUp { path: path.into(), stores, projects, files, bytes: bytes.len(), skipped }, bytes))
}
