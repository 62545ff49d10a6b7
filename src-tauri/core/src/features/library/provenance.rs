//! Where an item came from.

use jiff::civil::Date;
use serde::Serialize;
use ts_rs::TS;

use crate::model::Operation;

/// Where and when an item came from, as far as its file and the history say.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Provenance {
    #[ts(type = "string | null")]
    pub written: Option<Date>,
    /// The agent's conversation.
    pub session: Option<String>,
    pub branch: Option<String>,
    /// The operation that wrote it. Absent if it is older than the history, or was only brought here.
    pub first: Option<Operation>,
    /// The latest other operation that touched it.
    pub last: Option<Operation>,
}
