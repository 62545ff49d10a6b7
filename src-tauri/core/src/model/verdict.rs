//! What an audit says of a memory, and on what evidence.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Id;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "AuditVerdict")]
pub enum Verdict {
    /// Nothing was found against it. Only the person can confirm it.
    True,
    Outdated,
    Contradicts,
    Finished,
    Overlaps,
    Unwanted,
}

/// One piece of evidence, which Memtend has checked.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[ts(rename = "AuditEvidence")]
pub struct Evidence {
    /// Words that stood in the file or item. None if the evidence is that there is no such file.
    pub quote: Option<String>,
    /// From the project's folder.
    pub path: Option<String>,
    pub line: Option<u32>,
    pub item: Option<Id>,
    /// The evidence is that the quote stands nowhere in the code at `path`.
    #[serde(default)]
    pub absent: bool,
}

/// Why an audit proposes a change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(rename = "AuditGrounds")]
pub struct Grounds {
    pub verdict: Verdict,
    pub evidence: Vec<Evidence>,
}
