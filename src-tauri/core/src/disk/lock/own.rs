//! The lock that keeps every Memtend process of one home in line.

use std::fs::{File, TryLockError};
use std::io::Write;
use std::path::Path;
use std::sync::mpsc;
use std::time::Duration;

use crate::disk::{self, Stamp, platform};
use crate::model::{At, Refusal, Result};

/// How many times a wait begins again because the holder is seen to be at work.
const EXTENSIONS: usize = 5;

/// How long to wait for a holder that shows no sign of life. It may have been stopped, and never let go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Patience {
    /// For housekeeping, which a later process can do as well.
    None,
    /// For recording outside changes before something is shown.
    Brief,
    /// For a change that someone asked for.
    Full,
}

impl Patience {
    fn duration(self) -> Duration {
        match self {
            Self::None => Duration::ZERO,
            Self::Brief => Duration::from_secs(1),
            Self::Full => Duration::from_secs(10),
        }
    }
}

/// The system frees it if the holder dies.
pub struct OwnLock {
    file: File,
    /// What it was taken with, which goes for the owners' locks too.
    pub patience: Patience,
}

impl OwnLock {
    pub const FILE: &str = "lock";

    pub fn take(data: &Path) -> Result<Self> {
        Self::take_with(data, Patience::Full)
    }

    /// Fails with [`Refusal::Busy`] once the patience has run out.
    pub fn take_with(data: &Path, patience: Patience) -> Result<Self> {
        Ok(Self { file: lock_file(&data.join(Self::FILE), patience)?, patience })
    }

    /// Tells a running app, which watches this file, that the history has changed.
    pub fn signal(&self) {
        // An app that misses this still sees the change at its next look.
        let _ = (&self.file).write_all(b"\n");
    }

    /// Whether any operation has ever been recorded in this data folder.
    pub fn has_signalled(data: &Path) -> bool {
        data.join(Self::FILE).metadata().is_ok_and(|file| file.len() > 0)
    }
}

/// Takes the system's lock on a file in the data folder. It is held until the file is closed.
pub fn lock_file(path: &Path, patience: Patience) -> Result<File> {
    let data = path.with_file_name("");
    platform::create_private_folder(&data).at(&data)?;
    let file = platform::private_file().create(true).truncate(false).open(path).at(path)?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::Error(error)) => Err(error).at(path),
        Err(TryLockError::WouldBlock) if patience == Patience::None => {
            Err(Refusal::Busy { path: path.into() })
        }
        Err(TryLockError::WouldBlock) => wait_for(file, path, patience),
    }
}

/// The system's wait has no timeout, and polling would starve beside a busy writer. So a thread waits, and if it
/// gets the lock too late it lets go at once.
fn wait_for(file: File, path: &Path, patience: Patience) -> Result<File> {
    let (sender, receiver) = mpsc::channel();
    let wait = move || drop(sender.send(file.lock().map(|()| file)));
    std::thread::Builder::new().spawn(wait).at(path)?;

    // A long import holds the lock throughout, and keeps writing to the history.
    let data_files = || -> Vec<_> {
        let mut files = disk::children(&path.with_file_name(""));
        files.retain(|file| file.is_file());
        files.iter().map(|file| Stamp::at(file)).collect()
    };
    for _ in 0..=EXTENSIONS {
        let before = data_files();
        if let Ok(locked) = receiver.recv_timeout(patience.duration()) {
            return locked.at(path);
        }
        if data_files() == before {
            break;
        }
    }
    Err(Refusal::Busy { path: path.into() })
}
