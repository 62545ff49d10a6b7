//! How far long work has come, and the way to stop it from another thread.

use std::sync::atomic::{AtomicBool, Ordering};

use parking_lot::Mutex;
use serde::Serialize;
use ts_rs::TS;

use crate::model::{Refusal, Result};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    #[default]
    Idle,
    Reading,
    Packing,
    Unpacking,
    Comparing,
    Writing,
    /// Taking back what a cancelled import had written.
    Undoing,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, TS)]
pub struct Standing {
    pub stage: Stage,
    pub done: usize,
    pub total: usize,
}

#[derive(Default)]
pub struct Progress {
    standing: Mutex<Standing>,
    cancelled: AtomicBool,
}

impl Progress {
    pub fn standing(&self) -> Standing {
        *self.standing.lock()
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    /// Runs one piece of work, which no earlier cancelling concerns.
    pub(crate) fn during<T>(&self, work: impl FnOnce() -> T) -> T {
        self.cancelled.store(false, Ordering::Relaxed);
        let done = work();
        self.begin(Stage::Idle, 0);
        done
    }

    pub(crate) fn begin(&self, stage: Stage, total: usize) {
        *self.standing.lock() = Standing { stage, done: 0, total };
    }

    pub(crate) fn check(&self) -> Result<()> {
        if self.cancelled.load(Ordering::Relaxed) { Err(Refusal::invalid("cancelled", "")) } else { Ok(()) }
    }

    /// Steps may be planned more than once, so the count only ever grows.
    pub(super) fn reach(&self, done: usize) -> Result<()> {
        let mut standing = self.standing.lock();
        standing.done = standing.done.max(done);
        self.check()
    }

    pub(super) fn advance(&self) -> Result<()> {
        self.standing.lock().done += 1;
        self.check()
    }
}
