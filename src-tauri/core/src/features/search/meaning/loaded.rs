//! The model and its vectors in memory, for as long as they are in use.

use std::path::PathBuf;
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::Duration;

use memtend_embed::{Encoder, Vector};
use parking_lot::{Mutex, RwLock};

use super::Meaning;
use super::cache::Vectors;
use crate::model::{At, Id, Result};

/// How long they stay after their last use.
const IDLE: Duration = Duration::from_secs(45);

pub struct Loaded {
    encoder: Encoder,
    folder: PathBuf,
    pub vectors: RwLock<Vectors>,
    /// A hash of the files that the last whole pass went over, so that the next key press need not go over them again.
    pub indexed: Mutex<Id>,
}

impl Loaded {
    pub fn encode(&self, texts: &[&str]) -> Result<Vec<Vector>> {
        self.encoder.encode(texts).at(&self.folder)
    }
}

/// A thread keeps the model alive, and ends when it has not been told of a use for a while.
struct Lease {
    loaded: Weak<Loaded>,
    uses: Sender<()>,
}

impl Lease {
    fn new(loaded: Arc<Loaded>) -> Self {
        let (uses, used) = mpsc::channel();
        let lease = Self { loaded: Arc::downgrade(&loaded), uses };
        thread::spawn(move || {
            while used.recv_timeout(IDLE).is_ok() {}
            drop((used, loaded));
            // An idle allocator gives nothing back by itself, and each thread only what it has freed.
            rayon::broadcast(|_| mimalloc::collect(true));
            mimalloc::collect(true);
        });
        lease
    }
}

#[derive(Default)]
pub struct Slot {
    lease: Mutex<Option<Lease>>,
    /// Held while loading, so that the model is loaded once, and one who cannot wait need not.
    loading: Mutex<()>,
}

impl Meaning {
    pub fn is_loaded(&self) -> bool {
        self.if_loaded().is_some()
    }

    pub(super) fn keep_loaded(&self) {
        self.if_loaded();
    }

    /// This counts as a use.
    pub(super) fn if_loaded(&self) -> Option<Arc<Loaded>> {
        let lease = self.shared.loaded.lease.lock();
        let lease = lease.as_ref()?;
        lease.uses.send(()).ok()?;
        lease.loaded.upgrade()
    }

    pub(super) fn load(&self) -> Result<Arc<Loaded>> {
        let _loading = self.shared.loaded.loading.lock();
        if let Some(loaded) = self.if_loaded() {
            return Ok(loaded);
        }
        let folder = self.folder();
        self.check(&folder)?;
        let encoder = Encoder::load(&folder).at(&folder)?;
        let vectors = RwLock::new(Vectors::cached(&self.home)?);
        let loaded = Arc::new(Loaded { encoder, folder, vectors, indexed: Mutex::default() });
        *self.shared.loaded.lease.lock() = Some(Lease::new(loaded.clone()));
        Ok(loaded)
    }

    pub(super) fn unload(&self) {
        let _loading = self.shared.loaded.loading.lock();
        *self.shared.loaded.lease.lock() = None;
    }
}
