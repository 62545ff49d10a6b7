//! What the person is told about sync.

use std::path::PathBuf;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::model::{Id, OperationId, Phrase};

/// Something that does not cross, and why.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(rename = "SyncStay")]
pub struct Stay {
    pub path: PathBuf,
    pub why: Phrase,
}

/// A store that has memory on this machine or on the remote. Hidden ones are not named.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct SyncedStore {
    /// Its folder on the remote, by which it is excluded.
    pub folder: String,
    /// The folder of its project, by which all of that is excluded.
    pub project_folder: Option<String>,
    pub name: Phrase,
    pub place: Phrase,
    pub excluded: bool,
    /// Why it does not sync now, if it is not excluded.
    pub hindrance: Option<Phrase>,
    /// It ought to sync, and cannot until something is mended or answered.
    pub is_stuck: bool,
    /// How many of its items leave this machine, and how many arrive.
    pub sent: usize,
    pub received: usize,
}

/// A project here with no git remote. Its memory stays until it is paired by hand.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct UnpairedProject {
    pub id: Id,
    pub name: String,
}

/// What a round did, or in a preview would do.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct SyncReport {
    pub sent: usize,
    pub received: usize,
    /// How many things wait in the inbox for sync's sake.
    pub waiting: usize,
    /// Whether it made a commit.
    pub pushed: bool,
    pub operation: Option<OperationId>,
    pub stores: Vec<SyncedStore>,
    pub stays: Vec<Stay>,
    pub unpaired: Vec<UnpairedProject>,
    /// The names of the projects on the remote that are not on this machine yet.
    pub absent_projects: Vec<String>,
    /// The remote's other folders that have no place here yet.
    pub absent_stores: Vec<String>,
    /// The remote has something that was hidden after it had left.
    pub has_hidden: bool,
    pub warnings: Vec<Phrase>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct LastRound {
    #[ts(type = "string | null")]
    pub worked: Option<Timestamp>,
    /// Why the latest round failed, if it did.
    pub failure: Option<Phrase>,
    /// Of the latest that worked.
    pub report: SyncReport,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
pub struct SyncStatus {
    /// None while sync is off.
    pub remote: Option<String>,
    pub machine: String,
    pub excluded: Vec<String>,
    pub last: LastRound,
    /// One line for the window and the tray: when it last worked, or why it does not.
    pub summary: Option<Phrase>,
}
