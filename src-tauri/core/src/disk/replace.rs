//! Durable replacement: a reader sees a file's old bytes or its new ones, and a crash loses neither.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::{Digest, FileChange, Node, Stamp, platform};
use crate::model::{At, Id, Refusal, Result};

/// Syncs wait on the disk and not on a core, and the disk commits those that overlap as one.
const SYNCS_AT_ONCE: usize = 32;

/// A point that a commit has reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Locked,
    Recorded,
    /// Every new file is on disk beside its target, and no target has been touched.
    Staged,
    /// This many files have been replaced.
    Replaced(usize),
}

/// Where a change lands: through a link when it is a write, on the link itself when it is a removal.
fn landing(change: &FileChange) -> PathBuf {
    if change.after.is_file() && change.path.is_symlink() {
        super::real(&change.path)
    } else {
        change.path.clone()
    }
}

/// Beside the target, since a rename cannot cross file systems. Hidden, so that no owner reads it.
pub fn staged_path(change: &FileChange) -> PathBuf {
    let target = landing(change);
    target.with_file_name(format!(".memtend-{}.tmp", Id::of(super::name(&target))))
}

/// The files that are being removed and have extended attributes, by name and by content.
struct Leaving<'a> {
    by_name: HashMap<&'a str, &'a Path>,
    by_content: HashMap<Digest, &'a Path>,
}

impl<'a> Leaving<'a> {
    fn among(changes: &'a [FileChange]) -> Self {
        let mut leaving = Self { by_name: HashMap::new(), by_content: HashMap::new() };
        for change in changes {
            if change.after.is_absent() && change.before.is_file() && platform::has_attributes(&change.path) {
                leaving.by_name.insert(super::name(&change.path), &change.path);
                leaving.by_content.insert(change.before.digest(), &change.path);
            }
        }
        leaving
    }

    /// The file whose attributes a change's new file takes: the one that it replaces, or that moves there.
    fn source_of(&self, change: &'a FileChange) -> &'a Path {
        if !change.before.is_absent() || self.by_name.is_empty() {
            return &change.path;
        }
        let same_content = self.by_content.get(&change.after.digest());
        same_content.or(self.by_name.get(super::name(&change.path))).copied().unwrap_or(&change.path)
    }
}

fn stage(change: &FileChange, attributes_of: &Path) -> Result<()> {
    let staged = staged_path(change);
    let _ = fs::remove_file(&staged);
    let write = || match &change.after {
        Node::Link(target) => platform::symlink(target, &staged),
        Node::File { mode, .. } => {
            let mut file = platform::private_file().create_new(true).open(&staged)?;
            let like = fs::metadata(&change.path).or_else(|_| fs::metadata(staged.with_file_name("")));
            file.write_all(change.after.bytes())?;
            platform::copy_attributes(attributes_of, &file)?;
            platform::dress(&file, *mode, like.ok().as_ref())?;
            file.sync_all()
        }
        Node::Absent | Node::Folder => Ok(()),
    };
    write().at(&change.path)
}

fn put(change: &FileChange) -> Result<()> {
    let attempt = || match (&change.before, &change.after) {
        (_, Node::Absent) => platform::remove(&change.path),
        (Node::Absent, _) => platform::rename_to_new(&staged_path(change), &change.path),
        _ => fs::rename(staged_path(change), landing(change)),
    };
    platform::patiently(attempt, || change.before.is_at(&change.path)).at(&change.path)
}

fn side_by_side<T: Sync>(all: &[T], work: impl Fn(&T) -> Result<()> + Sync) -> Result<()> {
    let mut shares = all.chunks(all.len().div_ceil(SYNCS_AT_ONCE).max(1));
    let own = shares.next().unwrap_or_default();
    std::thread::scope(|scope| {
        let others: Vec<_> = shares.map(|share| scope.spawn(|| share.iter().try_for_each(&work))).collect();
        let done = own.iter().try_for_each(&work);
        others.into_iter().fold(done, |done, other| done.and(other.join().expect("a sync does not panic")))
    })
}

fn sync_folders<'a>(changes: impl Iterator<Item = &'a FileChange>) -> Result<()> {
    let folders: BTreeSet<PathBuf> = changes.map(|change| landing(change).with_file_name("")).collect();
    side_by_side(&Vec::from_iter(folders), |folder| platform::sync_folder(folder).at(folder))
}

/// Last first: recovery takes a gap before a staged file to mean that the one there was put in place.
pub fn discard_staged(changes: &[FileChange]) {
    changes
        .iter()
        .rev()
        .filter(|change| !change.is_folder())
        .for_each(|change| drop(fs::remove_file(staged_path(change))));
}

/// Why the changes were not made.
pub struct Failure {
    pub cause: Refusal,
    /// False if some file could not be given its old bytes back.
    pub rolled_back: bool,
}

/// Makes all the changes, which are in order of their waves, or none. It leaves removing folders to [`tidy`].
///
/// Fails with [`Refusal::Changed`] if a file no longer holds what its change starts from.
pub fn replace(changes: &[FileChange], reached: &mut dyn FnMut(Step) -> Result<()>) -> Result<(), Failure> {
    let files: Vec<&FileChange> = changes.iter().filter(|change| !change.is_folder()).collect();
    let mut done = 0;
    let mut attempt = || {
        let new_folders = || changes.iter().filter(|change| change.after == Node::Folder);
        new_folders().try_for_each(|folder| fs::create_dir_all(&folder.path).at(&folder.path))?;
        let leaving = Leaving::among(changes);
        side_by_side(&files, |change| stage(change, leaving.source_of(change)))?;
        sync_folders(new_folders())?;
        reached(Step::Staged)?;
        let stamps: Vec<_> = files.iter().map(|change| Stamp::at(&change.path)).collect();
        if !files.iter().all(|change| change.before.is_at(&change.path)) {
            return Err(Refusal::Changed);
        }
        for wave in files.chunk_by(|a, b| a.wave == b.wave) {
            for change in wave {
                // An owner with no lock may write at any moment, so look once more at the last one.
                if Stamp::at(&change.path) != stamps[done] && !change.before.is_at(&change.path) {
                    return Err(Refusal::Changed);
                }
                put(change)?;
                done += 1;
                reached(Step::Replaced(done))?;
            }
            sync_folders(wave.iter().copied())?;
        }
        Ok(())
    };
    attempt().map_err(|cause| {
        discard_staged(changes);
        // Sources get their items back first; if one cannot, the destinations keep theirs.
        let rolled_back = files[..done].iter().rev().try_for_each(|change| roll_back(change)).is_ok();
        remove_folders(changes.iter().filter(|change| change.after == Node::Folder));
        Failure { cause, rolled_back }
    })
}

fn roll_back(change: &FileChange) -> Result<()> {
    let back = FileChange { before: change.after.clone(), after: change.before.clone(), ..change.clone() };
    let done = stage(&back, &back.path)
        .and_then(|()| if back.before.is_at(&back.path) { put(&back) } else { Err(Refusal::Changed) });
    let _ = fs::remove_file(staged_path(&back));
    done.and_then(|()| sync_folders([&back].into_iter()))
}

/// Removes the folders that the changes remove, if they are empty. Call it once no lock file is in them.
pub fn tidy(changes: &[FileChange]) {
    remove_folders(changes.iter().filter(|change| change.before == Node::Folder));
}

fn remove_folders<'a>(folders: impl Iterator<Item = &'a FileChange>) {
    let folders: BTreeSet<&Path> = folders.map(|folder| &*folder.path).collect();
    folders.into_iter().rev().for_each(|folder| drop(fs::remove_dir(folder)));
}

/// Replaces one of Memtend's own files.
pub fn write_own(path: &Path, text: &str) -> Result<()> {
    let node = Node::file(text, Node::NEW_MODE);
    let change =
        FileChange { store: Id::default(), path: path.into(), before: node.clone(), after: node, wave: 0 };
    stage(&change, path)
        .and_then(|()| put(&change))
        .inspect_err(|_| drop(fs::remove_file(staged_path(&change))))
}
