//! Where the model is, and whether it is whole.

use std::fs;
use std::path::{Path, PathBuf};

use memtend_embed::{FILES, NAME};
use serde::Serialize;
use ts_rs::TS;

use super::{Meaning, ModelWork, Vectors};
use crate::disk::{Stamp, platform};
use crate::model::{At, Id, Refusal, Result};

/// Names a folder that holds the model, which Memtend then only reads.
const FOLDER_VARIABLE: &str = "MEMTEND_MODEL";

#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ModelState {
    Missing,
    Ready,
    Damaged,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ModelStatus {
    pub state: ModelState,
    pub name: &'static str,
    pub folder: PathBuf,
    /// `MEMTEND_MODEL` names the folder.
    pub is_named: bool,
    /// Of the whole download.
    pub bytes: u64,
    pub work: Option<ModelWork>,
    /// Changes whenever the vectors do.
    pub version: Option<Id>,
    /// What is wrong with the model, or why its vectors could not be made.
    pub trouble: Option<Refusal>,
}

pub fn download_bytes() -> u64 {
    FILES.iter().map(|file| file.bytes).sum()
}

fn is_whole(folder: &Path) -> Result<bool> {
    for file in &FILES {
        let path = folder.join(file.name);
        if !file.is_whole(&path).at(&path)? {
            return Ok(false);
        }
    }
    Ok(true)
}

impl Meaning {
    /// These are no agent's variables, so they hold in a stand-in home too.
    pub(super) fn variable(&self, name: &str) -> Option<String> {
        std::env::var(name).ok().or_else(|| self.home.var(name)).filter(|value| !value.trim().is_empty())
    }

    pub(super) fn named_folder(&self) -> Option<PathBuf> {
        self.variable(FOLDER_VARIABLE).map(|folder| self.home.expand(&folder))
    }

    /// Outside the cache, since deleting that must not cost a download.
    pub(super) fn own_folder(&self) -> PathBuf {
        self.home.data.join("model")
    }

    pub(super) fn folder(&self) -> PathBuf {
        self.named_folder().unwrap_or_else(|| self.own_folder())
    }

    /// Whether the person has asked for the model. Only then is its absence worth a word.
    pub fn is_set_up(&self) -> bool {
        self.named_folder().is_some() || FILES.iter().any(|file| self.own_folder().join(file.name).exists())
    }

    /// Hashing the files takes a while, so it is done only when they have changed since the last time.
    pub(super) fn check(&self, folder: &Path) -> Result<()> {
        let name = folder.to_string_lossy();
        let mut stamps = Id::of_path(folder);
        for file in &FILES {
            let stamp =
                Stamp::at(&folder.join(file.name)).ok_or_else(|| Refusal::invalid("model-missing", &name))?;
            stamps = stamps.join(stamp.hash);
        }
        let record = self.home.cache().join("model-checked");
        let recorded = fs::read_to_string(&record).unwrap_or_default();
        let is_whole = match recorded.strip_prefix(&stamps.to_string()) {
            Some(verdict) => verdict == " true",
            None => {
                let is_whole = is_whole(folder)?;
                // Without the record, the files are only hashed again.
                let made = platform::create_private_folder(&self.home.cache());
                let _ = made.and_then(|()| fs::write(record, format!("{stamps} {is_whole}")));
                is_whole
            }
        };
        if is_whole {
            return Ok(());
        }
        // Installing it again would not mend a folder that the variable names.
        let fault = if self.named_folder().is_some() { "model-named-damaged" } else { "model-damaged" };
        Err(Refusal::invalid(fault, &name))
    }

    pub fn status(&self) -> ModelStatus {
        let folder = self.folder();
        let fault = if self.is_set_up() { self.check(&folder).err() } else { None };
        let state = match &fault {
            _ if !FILES.iter().any(|file| folder.join(file.name).exists()) => ModelState::Missing,
            Some(_) => ModelState::Damaged,
            None => ModelState::Ready,
        };
        ModelStatus {
            state,
            name: NAME,
            folder,
            is_named: self.named_folder().is_some(),
            bytes: download_bytes(),
            work: self.work(),
            version: Vectors::version(&self.home),
            trouble: fault.or_else(|| self.shared.trouble.lock().clone()),
        }
    }
}
