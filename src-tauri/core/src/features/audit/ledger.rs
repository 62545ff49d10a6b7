//! Which memories have had their verdict. The agent's server writes here and the audit's runner reads, so this is
//! how progress is shown, and how an audit is resumed.
//!
//! It holds hashes and no text. Losing it only means that memories are audited again.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use crate::disk::lock::{Patience, lock_file};
use crate::disk::{self, Home, platform};
use crate::model::verdict::Verdict;
use crate::model::{At, Id, Phrase, Refusal, Result};

/// The code moves on under a memory that stays the same, so a verdict does not hold for ever.
const HOLDS_FOR: SignedDuration = SignedDuration::from_hours(30 * 24);

#[derive(Serialize, Deserialize)]
struct Line {
    wording: Id,
    verdict: Verdict,
    time: Timestamp,
}

pub struct Ledger {
    path: PathBuf,
}

impl Ledger {
    pub fn of(home: &Home, project: &Path) -> Self {
        let name = format!("{}.jsonl", Id::of_path(&disk::real(project)));
        Self { path: home.cache().join("audit").join(name) }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Held for as long as an audit runs. A second, from another process, would pay for the same verdicts again.
    pub fn claim(&self) -> Result<File> {
        lock_file(&self.path.with_extension("lock"), Patience::None).map_err(|refusal| match refusal {
            Refusal::Busy { .. } => Refusal::Invalid { why: Phrase::new("audit-already-running") },
            refusal => refusal,
        })
    }

    /// The verdicts that still hold, by the wording that each was about.
    pub fn verdicts(&self, now: Timestamp) -> HashMap<Id, Verdict> {
        let text = fs::read_to_string(&self.path).unwrap_or_default();
        // The last line may be only half written.
        let lines = text.lines().filter_map(|line| serde_json::from_str::<Line>(line).ok());
        lines
            .filter(|line| now.duration_since(line.time) < HOLDS_FOR)
            .map(|line| (line.wording, line.verdict))
            .collect()
    }

    pub fn record(&self, wording: Id, verdict: Verdict, time: Timestamp) -> Result<()> {
        let line = format!("{}\n", serde_json::json!(Line { wording, verdict, time }));
        platform::create_private_folder(&self.path.with_file_name("")).at(&self.path)?;
        let mut file = platform::private_file().create(true).append(true).open(&self.path).at(&self.path)?;
        file.write_all(line.as_bytes()).at(&self.path)
    }

    pub fn clear(&self) -> Result<()> {
        disk::remove_if_present(&self.path)
    }
}
