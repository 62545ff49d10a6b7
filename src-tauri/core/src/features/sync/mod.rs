//! Keeping memory the same on several machines, through a git remote that only carries it.
//!
//! A round compares three versions of every file: the one *here*, the one *there* on the remote, and the *base* that
//! the two last had in common. What only one side changed travels. What may not travel yet keeps its old base, so
//! every round finds it again, and nothing else has to remember it.
//!
//! | Module | Its job |
//! |---|---|
//! | `repository` | Memtend's own clone, and every call of git. |
//! | `tree` | What is where on the remote. |
//! | `state` | The person's choices, the bases, and what a round was doing if it died. |
//! | `pairing` | Which store here is which folder there, and which stores stay. |
//! | `merging` | What each side of one store is to become. |
//! | `decisions`, `hiding` | What Memtend itself knows, and sends along. |
//! | `plan`, `apply`, `waiting` | A store's part of a round, as steps of the write path and rows of the inbox. |
//! | `round`, `background` | One round from fetch to push, and when the next is due. |
//! | `setup`, `forgetting`, `report` | What the person asks for, and is told. |

mod apply;
mod background;
pub mod calls;
mod decisions;
mod forgetting;
mod hiding;
mod merging;
mod pairing;
mod plan;
mod report;
mod repository;
mod round;
mod setup;
mod state;
mod tree;
pub(crate) mod waiting;

pub use background::BackgroundSync;
pub use report::{Stay, SyncReport, SyncStatus, SyncedStore, UnpairedProject};
pub use setup::{KeepBoth, SyncSetup};

use crate::model::{Phrase, Refusal};

/// The summary of the operation that a round makes.
const SUMMARY: &str = "operation-synced";

fn refusal(why: Phrase) -> Refusal {
    Refusal::Invalid { why }
}
