//! Errors of the toolkit, which no screen can show.

use std::fmt::Display;
use std::io::Write;

use memtend_core::disk::log;

pub trait Report<T> {
    /// Puts an error in the log and on standard error, which the desktop may well discard.
    fn report(self, doing: &'static str) -> Option<T>;
}

impl<T, E: Display> Report<T> for Result<T, E> {
    fn report(self, doing: &'static str) -> Option<T> {
        let report = |error: &E| {
            log::error(doing, error);
            let _ = writeln!(std::io::stderr(), "memtend-desktop: {doing}: {error}");
        };
        self.inspect_err(report).ok()
    }
}
