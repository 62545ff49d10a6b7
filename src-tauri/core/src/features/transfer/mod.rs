//! Taking memory to another place: a project's new folder, a backup, another machine.
//!
//! Everything travels, or is named with the reason that it does not.
//!
//! | Module | Its job |
//! |---|---|
//! | `contents` | Which files make up a store. |
//! | `archive` | The backup file and its manifest, written and checked. |
//! | `backup`, `gaps` | Reading every store at one moment, and finding what could not be reached. |
//! | `import`, `reattach` | Finding each stray store its place, as steps of the write path. |
//! | `receive`, `entries`, `index` | Deciding what a store takes of the files that arrive. `text::merge` then joins them. |
//! | `withheld` | Text that waits in the inbox before it may arrive. |

mod archive;
mod backup;
pub mod calls;
mod contents;
mod entries;
mod gaps;
mod import;
mod index;
pub mod moved;
mod progress;
mod reattach;
mod receive;
mod relink;
pub mod requests;
mod withheld;

use std::path::{Path, PathBuf};

pub use archive::Archive;
pub(crate) use archive::is_plain;
pub use backup::{BackedUp, Completeness, back_up};
pub(crate) use contents::{StoreFiles, may_be_in_skill};
pub use import::{Import, ImportChoices, ImportReport};
pub use progress::{Progress, Stage, Standing};
pub use reattach::Reattach;
pub(crate) use receive::keep_out_of_git;
pub use receive::{Clash, Keep};
use serde::Serialize;
use ts_rs::TS;
pub use withheld::HeldBack;
pub(crate) use withheld::{edited, file_of, item_of};

use crate::model::Phrase;

/// Something that a backup, an import or a re-attachment does not carry.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Skipped {
    pub path: PathBuf,
    pub why: Phrase,
}

impl Skipped {
    fn new(path: impl AsRef<Path>, why: Phrase) -> Self {
        // JSON cannot hold a name that is not UTF-8.
        Self { path: path.as_ref().to_string_lossy().into_owned().into(), why }
    }
}
