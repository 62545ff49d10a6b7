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
            let owner_of = fs::metadata(&change.path).or_else(|_| fs::metadata(staged.with_file_name("")));
            file.write_all(change.after.bytes())?;
            platform::copy_attributes(attributes_of, &file)?;
            platform::set_mode_and_owner(&file, *mode, owner_of.ok().as_ref())?;
            file.sync_all()
        }
        Node::Absent | Node::Folder => Ok(()),
    };
    write().at(&change.path)
}

/// Renames a change's staged file onto its target, or removes the target.
fn put_in_place(change: &FileChange) -> Result<()> {
    let attempt = || match (&change.before, &change.after) {
        (_, Node::Absent) => platform::remove(&change.path),
        (Node::Absent, _) => platform::rename_to_new(&staged_path(change), &change.path),
        _ => fs::rename(staged_path(change), landing(change)),
    };
    platform::patiently(attempt, || change.before.is_at(&change.path)).at(&change.path)
}

/// Shares the jobs among threads, this one included. It waits for them all, and gives the first error.
fn in_parallel<T: Sync>(jobs: &[T], work: impl Fn(&T) -> Result<()> + Sync) -> Result<()> {
    let mut shares = jobs.chunks(jobs.len().div_ceil(SYNCS_AT_ONCE).max(1));
    let first_share = shares.next().unwrap_or_default();
    std::thread::scope(|scope| {
        let threads: Vec<_> = shares.map(|share| scope.spawn(|| share.iter().try_for_each(&work))).collect();
        let mut result = first_share.iter().try_for_each(&work);
        for thread in threads {
            result = result.and(thread.join().expect("a sync does not panic"));
        }
        result
    })
}

fn sync_folders<'a>(changes: impl Iterator<Item = &'a FileChange>) -> Result<()> {
    let folders: BTreeSet<PathBuf> = changes.map(|change| landing(change).with_file_name("")).collect();
    in_parallel(&Vec::from_iter(folders), |folder| platform::sync_folder(folder).at(folder))
}

/// Removes the staged files, the last first. After a crash, recovery takes a missing staged file that comes before
/// a present one to have been put in place, so removing from the front would mislead it.
pub fn discard_staged(changes: &[FileChange]) {
    for change in changes.iter().rev() {
        if !change.is_folder() {
            let _ = fs::remove_file(staged_path(change));
        }
    }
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
    let mut replaced = 0;
    let result = stage_all(changes, &files).and_then(|()| put_all_in_place(&files, &mut replaced, reached));
    let Err(cause) = result else { return Ok(()) };
    discard_staged(changes);
    // Sources get their items back first; if one cannot, the destinations keep theirs.
    let rolled_back = files[..replaced].iter().rev().try_for_each(|change| roll_back(change)).is_ok();
    remove_folders(new_folders(changes));
    Err(Failure { cause, rolled_back })
}

fn new_folders(changes: &[FileChange]) -> impl Iterator<Item = &FileChange> {
    changes.iter().filter(|change| change.after == Node::Folder)
}

/// Makes the new folders and writes each new file beside its target. No target is touched.
fn stage_all(changes: &[FileChange], files: &[&FileChange]) -> Result<()> {
    for folder in new_folders(changes) {
        fs::create_dir_all(&folder.path).at(&folder.path)?;
    }
    let leaving = Leaving::among(changes);
    in_parallel(files, |change| stage(change, leaving.source_of(change)))?;
    sync_folders(new_folders(changes))
}

/// Replaces the targets, wave by wave. `replaced` counts them, so that after a failure those can be rolled back.
fn put_all_in_place(
    files: &[&FileChange],
    replaced: &mut usize,
    reached: &mut dyn FnMut(Step) -> Result<()>,
) -> Result<()> {
    reached(Step::Staged)?;
    let stamps: Vec<_> = files.iter().map(|change| Stamp::at(&change.path)).collect();
    if !files.iter().all(|change| change.before.is_at(&change.path)) {
        return Err(Refusal::Changed);
    }
    for wave in files.chunk_by(|a, b| a.wave == b.wave) {
        for change in wave {
            // An owner with no lock may write at any moment, so each file is checked again just before it is replaced.
            if Stamp::at(&change.path) != stamps[*replaced] && !change.before.is_at(&change.path) {
                return Err(Refusal::Changed);
            }
            put_in_place(change)?;
            *replaced += 1;
            reached(Step::Replaced(*replaced))?;
        }
        sync_folders(wave.iter().copied())?;
    }
    Ok(())
}

fn roll_back(change: &FileChange) -> Result<()> {
    let back = FileChange { before: change.after.clone(), after: change.before.clone(), ..change.clone() };
    let result = stage(&back, &back.path).and_then(|()| {
        if back.before.is_at(&back.path) { put_in_place(&back) } else { Err(Refusal::Changed) }
    });
    let _ = fs::remove_file(staged_path(&back));
    result?;
    sync_folders([&back].into_iter())
}

/// Removes the folders that the changes remove, if they are empty. Call it once no lock file is in them.
pub fn tidy(changes: &[FileChange]) {
    remove_folders(changes.iter().filter(|change| change.before == Node::Folder));
}

fn remove_folders<'a>(folders: impl Iterator<Item = &'a FileChange>) {
    let folders: BTreeSet<&Path> = folders.map(|folder| &*folder.path).collect();
    // Deepest first. Removing a folder that is not empty fails, which leaves it as it should be.
    for folder in folders.into_iter().rev() {
        let _ = fs::remove_dir(folder);
    }
}

/// Replaces one of Memtend's own files.
pub fn write_own(path: &Path, text: &str) -> Result<()> {
    let node = Node::file(text, Node::NEW_MODE);
    let change =
        FileChange { store: Id::default(), path: path.into(), before: node.clone(), after: node, wave: 0 };
    let result = stage(&change, path).and_then(|()| put_in_place(&change));
    if result.is_err() {
        let _ = fs::remove_file(staged_path(&change));
    }
    result
}
