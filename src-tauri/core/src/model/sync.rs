//! What sync leaves for the person to decide.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Id;

/// Why something waits in the inbox instead of travelling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Holdup {
    /// Both machines changed it.
    Conflict,
    /// It is a skill or a rule, which an agent obeys.
    Approval,
    /// It fails a scan.
    Scan,
    /// It holds words that were forgotten here.
    Forgotten,
    /// A store has lost much of what it held, on this machine.
    WipeHere,
    /// The same, on another machine.
    WipeThere,
    /// The person has undone a round, and so removed what it had brought.
    Undone,
}

/// One row of the inbox that sync has made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Arrival {
    pub id: Id,
    pub store: Id,
    pub why: Holdup,
    /// What is shown comes first. A note's index line and a skill's other files follow it. A wipe has no parts.
    pub parts: Vec<ArrivalPart>,
}

/// A whole file or one piece of a file, on both machines. A side that does not have it is absent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ArrivalPart {
    /// Names the other machine's change, so that a decision on it lasts until the next round.
    pub id: Id,
    pub path: PathBuf,
    pub is_piece: bool,
    /// Text as it is. Any other file is a NUL, which no text holds, and then its bytes in hex.
    pub here: Option<String>,
    pub there: Option<String>,
    pub is_runnable: bool,
}
