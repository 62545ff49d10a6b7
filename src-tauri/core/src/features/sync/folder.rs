//! Sync's own files, in the data folder.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::PathBuf;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::refusal;
use crate::disk::lock::{self, Patience};
use crate::disk::{self, Home, platform, private};
use crate::model::{At, Phrase, Refusal, Result};

pub struct SyncFolder(PathBuf);

impl SyncFolder {
    pub const CHOICES: &str = "choices.json";
    pub const STATE: &str = "state.json";
    pub const LAST_ROUND: &str = "last-round.json";
    const FORGOTTEN: &str = "forgotten";
    pub const CLONE: &str = "clone";

    pub fn of(home: &Home) -> Self {
        Self(home.data.join("sync"))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    /// One round at a time, whichever process runs it.
    pub fn lock(&self) -> Result<File> {
        lock::lock_file(&self.path("lock"), Patience::Full).map_err(|cause| match cause {
            Refusal::Busy { .. } => refusal(Phrase::new("sync-busy")),
            cause => cause,
        })
    }

    /// None if the file does not exist. One that cannot be read stops sync, which must not go by a guess.
    pub fn load<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        let path = self.path(name);
        let bytes = match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            read => read.at(&path)?,
        };
        serde_json::from_slice(&bytes).map_err(|error| {
            refusal(Phrase::new("sync-file-damaged").with("path", &*path).with("cause", error.to_string()))
        })
    }

    pub fn save(&self, name: &str, value: &impl Serialize) -> Result<()> {
        platform::create_private_folder(&self.0).at(&self.0)?;
        private::save(&self.path(name), &serde_json::to_vec(value).expect("plain data"), true)
    }

    /// Whether the clone may hold words that were forgotten.
    pub fn awaits_forgetting(&self) -> bool {
        self.path(Self::FORGOTTEN).exists()
    }

    pub fn set_awaits_forgetting(&self, awaits: bool) -> Result<()> {
        if awaits { self.save(Self::FORGOTTEN, &true) } else { self.remove(Self::FORGOTTEN) }
    }

    pub fn remove(&self, name: &str) -> Result<()> {
        disk::remove_if_present(&self.path(name))
    }
}
