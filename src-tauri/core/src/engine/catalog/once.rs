//! Something that is read from the disk when it is first asked for.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

pub(super) struct Once<T> {
    begun: AtomicBool,
    value: OnceLock<T>,
}

impl<T> Once<T> {
    pub fn get(&self) -> Option<&T> {
        self.value.get()
    }

    pub fn get_or_read(&self, read: impl FnOnce() -> T) -> &T {
        self.value.get_or_init(|| {
            self.begun.store(true, Ordering::SeqCst);
            read()
        })
    }

    /// Whether reading has yet to begin. If so it will see every change made until now, and the next snapshot can
    /// share it. One that has begun may hold bytes that are no longer on disk.
    pub fn is_untouched(&self) -> bool {
        !self.begun.load(Ordering::SeqCst)
    }
}

impl<T> Default for Once<T> {
    fn default() -> Self {
        Self { begun: false.into(), value: OnceLock::new() }
    }
}

impl<T> From<T> for Once<T> {
    fn from(value: T) -> Self {
        Self { begun: true.into(), value: value.into() }
    }
}
