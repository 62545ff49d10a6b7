//! Finding stores, reading them, and changing them safely. It knows agents and file formats only by
//! the traits [`Agent`] and [`StoreFormat`].

pub mod agent;
pub mod audience;
pub mod catalog;
pub mod daily;
pub mod discovery;
pub mod format;
mod guard;
pub mod history;
mod memo;
pub mod misread;
mod open_store;
mod overlay;
pub mod parts;
pub mod settings_store;
mod snapshot;
mod stray;
mod survey;
mod transaction;
pub mod trust;
pub mod write;

pub use agent::{Agent, Agents};
pub use discovery::{Clues, Discovery, project_at};
pub use format::{
    Approving, Capabilities, Contents, Dialect, Editing, ItemChange, Listing, Made, NoteShape, References,
    Shortcuts, StoreFormat, is_passed_over, not_allowed,
};
pub use memo::Memo;
pub use open_store::OpenStore;
pub use overlay::{EntryList, OpenGraph, Overlay};
pub use snapshot::Snapshot;
pub use stray::{Prefixes, Stray, path_parts};
pub use survey::{OtherHome, Remembered, Survey, has_agents};
pub use transaction::{Records, StoreTransaction};
