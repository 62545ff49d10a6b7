//! Keeping memory the same on several machines, through a git remote that only carries it.
//!
//! A round compares three versions of every file: the one *here*, the one *there* on the remote, and the *base* that
//! the two last had in common. What only one side changed travels. What may not travel yet keeps its old base, so
//! every round finds it again, and nothing else has to remember it.
//!
//! | Module | Its job |
//! |---|---|
//! | `setup`, `address`, `choices` | Turning it on, and what the person chooses. |
//! | `background`, `running`, `report` | When a round runs, and what the person is told of it. |
//! | `round`, `fetching`, `look` | One round from fetch to push. |
//! | `git`, `repository`, `tree` | Memtend's own clone, and what is where in it. |
//! | `folder`, `state` | Sync's own files: the bases, and what a round was doing if it died. |
//! | `projects`, `pair`, `pairing`, `placing` | Which store here is which folder there, and which stores stay. |
//! | `merging` | What each side of one store is to become. |
//! | `decisions`, `hiding`, `forgetting` | What Memtend itself knows, and sends along. |
//! | `plan`, `apply` | A store's part of a round, as data and as a step of the write path. |
//! | `waiting`, `answers`, `both_texts` | What waits in the inbox, and what each answer does. |

mod address;
mod answers;
mod apply;
mod background;
mod both_texts;
pub mod calls;
mod choices;
mod decisions;
mod fetching;
mod folder;
mod forgetting;
mod git;
mod hiding;
mod look;
mod merging;
mod pair;
mod pairing;
mod placing;
mod plan;
mod projects;
mod report;
mod repository;
mod round;
mod running;
mod setup;
mod state;
mod tree;
pub(crate) mod waiting;

pub use answers::KeepBoth;
pub use background::BackgroundSync;
pub use report::{Stay, SyncReport, SyncStatus, SyncedStore, UnpairedProject};
pub use setup::SyncSetup;

use crate::model::{Phrase, Refusal};

/// The summary of the operation that a round makes.
const SUMMARY: &str = "operation-synced";

fn refusal(why: Phrase) -> Refusal {
    Refusal::Invalid { why }
}
