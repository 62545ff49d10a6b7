//! Putting the model in Memtend's data folder, from the Hugging Face hub or from a folder, and taking it away.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::time::Duration;

use memtend_embed::{FILES, Hub, ModelFile, NAME, REVISION};

use super::folder::download_bytes;
use super::{Meaning, ModelStage, cache};
use crate::disk::platform;
use crate::model::{At, Refusal, Result};

const HUB: &str = "https://huggingface.co";
const USUAL_TIMEOUT_SECONDS: u32 = 20;

/// Where a file grows until it is whole.
fn partial_path(folder: &Path, file: &ModelFile) -> PathBuf {
    folder.join(format!("{}.partial", file.name))
}

fn is_whole(file: &ModelFile, path: &Path) -> bool {
    file.is_whole(path).unwrap_or(false)
}

/// Held for as long as the model's folder is changed.
fn lock(folder: &Path) -> Result<File> {
    let path = folder.with_extension("lock");
    let file = File::create(&path).at(&path)?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(Refusal::invalid("model-busy", "")),
        Err(TryLockError::Error(error)) => Err(Refusal::io(&path, &error)),
    }
}

impl Meaning {
    /// Fetches the model, or copies it `from` a folder. What an earlier try left is used, and a damaged file replaced.
    pub fn install(&self, from: Option<&Path>) -> Result<()> {
        if let Some(from) = from
            && let Some(lacking) = FILES.iter().find(|file| !from.join(file.name).is_file())
        {
            return Err(Refusal::invalid("model-not-there", &from.join(lacking.name).to_string_lossy()));
        }
        let folder = self.own_folder();
        platform::create_private_folder(&folder).at(&folder)?;
        let _lock = lock(&folder)?;
        self.shared.cancelled.store(false, Ordering::Relaxed);
        let installed = self.install_files(&folder, from);
        *self.shared.work.lock() = None;
        *self.shared.trouble.lock() = None;
        installed
    }

    /// What was fetched so far is kept for the next try.
    pub fn cancel_install(&self) {
        self.shared.cancelled.store(true, Ordering::Relaxed);
    }

    fn install_files(&self, folder: &Path, from: Option<&Path>) -> Result<()> {
        let mut done = 0;
        let mut fetched = Vec::new();
        for file in &FILES {
            self.report(ModelStage::Installing, done, download_bytes());
            if !is_whole(file, &folder.join(file.name)) {
                self.obtain(file, &partial_path(folder, file), from, done)?;
                fetched.push(file);
            }
            done += file.bytes;
        }
        // No file takes its name until all are whole, so half a download is not taken for a damaged model.
        for file in fetched {
            let path = folder.join(file.name);
            fs::rename(partial_path(folder, file), &path).at(&path)?;
        }
        Ok(())
    }

    /// `before` is how many bytes the earlier files had.
    fn obtain(&self, file: &ModelFile, partial: &Path, from: Option<&Path>, before: u64) -> Result<()> {
        let in_hub_cache = || Some(self.hub_snapshot().join(file.name)).filter(|path| is_whole(file, path));
        let source = from.map(|folder| folder.join(file.name)).or_else(in_hub_cache);
        match &source {
            // The hub's cache makes its files read-only, and `fs::copy` would do the same.
            Some(source) => {
                _ = io::copy(&mut File::open(source).at(source)?, &mut File::create(partial).at(partial)?)
                    .at(partial)?
            }
            None => self.download(file, partial, before)?,
        }
        if file.is_whole(partial).at(partial)? {
            return Ok(());
        }
        fs::remove_file(partial).at(partial)?;
        Err(match source {
            Some(source) => Refusal::invalid("model-other", &source.to_string_lossy()),
            None => Refusal::invalid("model-hash", file.name),
        })
    }

    fn download(&self, file: &ModelFile, partial: &Path, before: u64) -> Result<()> {
        let is_on = |value: String| ["1", "on", "true", "yes"].contains(&&*value.to_lowercase());
        if self.variable("HF_HUB_OFFLINE").is_some_and(is_on) {
            return Err(Refusal::invalid("model-offline", ""));
        }
        let timeout = self.variable("HF_HUB_DOWNLOAD_TIMEOUT").and_then(|seconds| seconds.parse().ok());
        let hub = Hub {
            endpoint: self.variable("HF_ENDPOINT").unwrap_or_else(|| HUB.into()),
            token: self.variable("HF_TOKEN"),
            timeout: Duration::from_secs(timeout.unwrap_or(USUAL_TIMEOUT_SECONDS).into()),
        };
        let is_cancelled = || self.shared.cancelled.load(Ordering::Relaxed);
        let fetched = hub.fetch(file, partial, &mut |length| {
            self.report(ModelStage::Installing, before + length, download_bytes());
            if is_cancelled() { Err(io::ErrorKind::Interrupted.into()) } else { Ok(()) }
        });
        fetched.map_err(|error| match error.kind() {
            _ if is_cancelled() => Refusal::invalid("cancelled", ""),
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => Refusal::io(partial, &error),
            _ => Refusal::invalid("model-download", &error.to_string()),
        })
    }

    /// Where the hub's own clients would have put the model.
    fn hub_snapshot(&self) -> PathBuf {
        let folder = |name: &str| self.variable(name).map(|value| self.home.expand(&value));
        let caches = self.home.folder_of("XDG_CACHE_HOME", ".cache");
        let hub_home = folder("HF_HOME").unwrap_or_else(|| caches.join("huggingface"));
        let hub_cache = folder("HF_HUB_CACHE").unwrap_or_else(|| hub_home.join("hub"));
        hub_cache.join(format!("models--{}", NAME.replace('/', "--"))).join("snapshots").join(REVISION)
    }

    /// Removes the installed model and every vector. A folder that `MEMTEND_MODEL` names is left alone.
    pub fn remove(&self) -> Result<()> {
        self.shared.is_being_removed.store(true, Ordering::Relaxed);
        self.wait_for_pass(None);
        self.unload();
        let removed = self.remove_files();
        self.shared.is_being_removed.store(false, Ordering::Relaxed);
        removed
    }

    fn remove_files(&self) -> Result<()> {
        let folder = self.own_folder();
        if folder.exists() {
            let _lock = lock(&folder)?;
            fs::remove_dir_all(&folder).at(&folder)?;
        }
        *self.shared.trouble.lock() = None;
        cache::remove(&self.home)
    }
}
