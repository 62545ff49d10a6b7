//! Waiting for a file that another program is in the middle of writing.
//!
//! Many programs save by emptying a file and then writing it. If Memtend renamed its own copy over the file in
//! between, that copy would lack what the file held, and the rest of their write would go to a file with no name.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use jiff::{SignedDuration, Timestamp};

use super::Writer;
use super::plan::Plan;
use crate::disk::{Node, Stamp, platform};
use crate::model::{Id, Refusal, Result};

/// A file that looks cut short, and has been still for this long, was meant to be so.
const SETTLED: SignedDuration = SignedDuration::from_secs(2);
/// The same, for one that its writer still has open.
const SETTLED_IF_OPEN: SignedDuration = SignedDuration::from_secs(60);
const PATIENCE: Duration = Duration::from_secs(5);
const LOOK_EVERY: Duration = Duration::from_millis(100);

/// Whether `now` could be what a program has written so far, of a file that held `before`.
fn looks_cut_short(now: &[u8], before: &[u8]) -> bool {
    let ends_mid_line = before.ends_with(b"\n") && !now.ends_with(b"\n");
    now.is_empty() || now.len() < before.len() && (before.starts_with(now) || ends_mid_line)
}

impl Writer<'_> {
    /// A file that the plan has read, and that may be only partly written.
    pub(super) fn half_written(&self, plan: &Plan) -> Result<Option<PathBuf>> {
        for (open_store, path, node) in plan.files.reads() {
            if node.is_file() && self.is_half_written(open_store.store.id, path, node)? {
                return Ok(Some(path.into()));
            }
        }
        Ok(None)
    }

    fn is_half_written(&self, store: Id, path: &Path, node: &Node) -> Result<bool> {
        let Some(stamp) = Stamp::at(path) else { return Ok(false) };
        let age = Timestamp::now().duration_since(stamp.modified).abs();
        if age > SETTLED_IF_OPEN {
            return Ok(false);
        }
        let Some(before) = self.history.before_outside_write(store, path, node)? else { return Ok(false) };
        let (now, before) = (node.bytes(), before.bytes());
        if age < SETTLED {
            return Ok(looks_cut_short(now, before) || platform::is_open_for_writing(path));
        }
        Ok((now.is_empty() || now.len() < before.len()) && platform::is_open_for_writing(path))
    }
}

/// The waiting that one change has done.
#[derive(Default)]
pub(super) struct WaitForWriter {
    since: Option<Instant>,
}

impl WaitForWriter {
    /// Gives the writer of a file a moment more, or refuses if it has had long enough.
    pub fn pause(&mut self, path: &Path) -> Result<()> {
        if self.since.get_or_insert_with(Instant::now).elapsed() > PATIENCE {
            return Err(Refusal::Busy { path: path.into() });
        }
        std::thread::sleep(LOOK_EVERY);
        Ok(())
    }
}
