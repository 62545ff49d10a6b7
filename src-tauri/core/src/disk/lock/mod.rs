//! Memtend's own lock, and the locks by which owners keep their writers apart.

mod own;
mod stale;

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use jiff::{SignedDuration, Timestamp};
pub use own::{OwnLock, Patience, lock_file};
pub use stale::{clear_if_stale, stuck_claim};

use super::platform;
use crate::model::{At, Refusal, Result};

/// As long as Memory Evolve waits before it gives up.
const PATIENCE: Duration = Duration::from_secs(5);
/// A lock file that names no process is abandoned at this age.
const STALE: SignedDuration = SignedDuration::from_secs(10);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LockKind {
    /// The file's existence is the lock, and it names its holder's process.
    PidFile,
    /// The file's existence is the lock, and nobody but its holder ever removes it.
    Exclusive,
    /// The system's lock on a file that is never deleted.
    System,
    /// A folder's existence is the lock, and its holder keeps its time fresh. Claude Code locks this way.
    Folder,
}

/// Locks are taken in this order: by rank, then by real path.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Lock {
    pub rank: u8,
    pub path: PathBuf,
    pub kind: LockKind,
}

/// The owners' locks, held until this is dropped.
#[derive(Default)]
pub struct Held {
    pid_files: Vec<(PathBuf, String)>,
    files: Vec<File>,
    lock_folders: Vec<PathBuf>,
    /// Folders made only to hold a lock, deepest last.
    made: Vec<PathBuf>,
}

impl Held {
    /// Takes all the locks or none, since waiting with some held could stall an agent or deadlock with it.
    pub fn take(locks: &BTreeSet<Lock>) -> Result<Self> {
        Self::take_with(locks, Patience::Full)
    }

    pub fn take_with(locks: &BTreeSet<Lock>, patience: Patience) -> Result<Self> {
        let mut locks: Vec<Lock> =
            locks.iter().map(|lock| Lock { path: real_place(&lock.path), ..lock.clone() }).collect();
        locks.sort();
        let mut seen = BTreeSet::new();
        locks.retain(|lock| seen.insert(lock.path.clone()));
        let deadline = Instant::now() + if patience == Patience::Full { PATIENCE } else { Duration::ZERO };
        loop {
            let mut held = Self::default();
            let Some(busy) = held.take_until_busy(&locks)? else { return Ok(held) };
            drop(held);
            if Instant::now() > deadline {
                return Err(Refusal::Busy { path: busy.path.clone() });
            }
            std::thread::sleep(Duration::from_micros(fastrand::u64(200..3000)));
        }
    }

    /// Takes the locks in order, and gives the first that someone else holds.
    fn take_until_busy<'a>(&mut self, locks: &'a [Lock]) -> Result<Option<&'a Lock>> {
        for lock in locks {
            if !self.try_take(lock)? {
                return Ok(Some(lock));
            }
        }
        Ok(None)
    }

    fn try_take(&mut self, Lock { path, kind, .. }: &Lock) -> Result<bool> {
        let missing: Vec<&Path> = path.ancestors().skip(1).take_while(|folder| !folder.exists()).collect();
        self.made.extend(missing.iter().rev().map(PathBuf::from));
        if let Some(deepest) = missing.first() {
            fs::create_dir_all(deepest).at(path)?;
        }
        if *kind == LockKind::Folder {
            let is_taken = take_folder(path)?;
            if is_taken {
                self.lock_folders.push(path.clone());
            }
            return Ok(is_taken);
        }
        if *kind == LockKind::System {
            let file = platform::private_file().create(true).truncate(false).open(path).at(path)?;
            return match file.try_lock() {
                Err(TryLockError::WouldBlock) => Ok(false),
                Err(TryLockError::Error(error)) => Err(error).at(path),
                Ok(()) => {
                    self.files.push(file);
                    Ok(true)
                }
            };
        }
        let claim = match kind {
            LockKind::Exclusive => format!("{}\n", std::process::id()),
            _ => format!(r#"{{"pid":{},"at":{}}}"#, std::process::id(), Timestamp::now().as_millisecond()),
        };
        // The second try follows the clearing of a stale lock.
        for _ in 0..2 {
            match platform::create_exclusively(path, &claim) {
                Ok(()) => {
                    self.pid_files.push((path.clone(), claim));
                    return Ok(true);
                }
                Err(error)
                    if error.kind() == ErrorKind::AlreadyExists
                        && *kind == LockKind::PidFile
                        && clear_if_stale(path) => {}
                Err(error) if matches!(error.kind(), ErrorKind::AlreadyExists | ErrorKind::NotFound) => break,
                Err(error) => return Err(error).at(&path.with_file_name("")),
            }
        }
        Ok(false)
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        for (path, claim) in self.pid_files.iter().rev() {
            if super::hint(path).as_ref() == Some(claim) {
                let _ = platform::patiently(|| fs::remove_file(path), || true);
            }
        }
        for folder in &self.lock_folders {
            // One that cannot be removed goes stale by itself.
            let _ = fs::remove_dir(folder);
        }
        for folder in self.made.iter().rev() {
            // This fails for a folder that has been given files since, which must stay.
            let _ = fs::remove_dir(folder);
        }
    }
}

/// Whether someone holds a lock of [`LockKind::System`] at this moment.
pub fn is_locked(path: &Path) -> bool {
    File::open(path).is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
}

/// Makes a lock folder, and says whether it did. An abandoned one is removed, for the next try to take.
fn take_folder(path: &Path) -> Result<bool> {
    match fs::create_dir(path) {
        Ok(()) => Ok(true),
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            let touched = fs::metadata(path).and_then(|metadata| metadata.modified());
            if touched.is_ok_and(|time| time.elapsed().is_ok_and(|age| age > STALE.unsigned_abs())) {
                // If another waiter has removed it first, the next try shows that.
                let _ = fs::remove_dir(path);
            }
            Ok(false)
        }
        Err(error) => Err(error).at(path),
    }
}

fn real_place(lock: &Path) -> PathBuf {
    super::real(&lock.with_file_name("")).join(super::name(lock))
}
