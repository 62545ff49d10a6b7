//! Taking memory to another place: a project's new folder, a backup, another machine.
//!
//! | Module | Its job |
//! |---|---|
//! | `contents` | Which files make up a store. |
//! | `archive` | The backup file and its manifest, written and checked. |
//! | `backup` | Reading every store at one moment. |
//! | `import`, `reattach` | Finding each stray store its place, as steps of the write path. |
//! | `merge`, `pieces` | Joining a store to the one that is there already. |

mod archive;
mod backup;
mod contents;
mod import;
mod merge;
mod pieces;
mod progress;
mod reattach;

use std::path::PathBuf;

use serde::Serialize;
use ts_rs::TS;

pub use archive::Archive;
pub use backup::{BackedUp, back_up};
pub use import::{Import, ImportChoices, ImportReport};
pub use merge::{Clash, Keep};
pub use progress::{Progress, Stage, Standing};
pub use reattach::Reattach;

use crate::model::{Id, Phrase};

/// Something that a backup or an import does not carry.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Skipped {
    pub path: PathBuf,
    pub why: Phrase,
    /// Set if it only looks like a credential. Choosing `imported` for this id takes it all the same.
    pub overrule: Option<Id>,
}

impl Skipped {
    fn new(path: impl Into<PathBuf>, why: Phrase) -> Self {
        Self { path: path.into(), why, overrule: None }
    }
}
