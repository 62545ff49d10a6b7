//! Every rule of Memtend. The window, the tray and the commands are thin shells over this crate.
//!
//! Data goes round one way, and each module imports only from those listed before it:
//!
//! | Module | Its job |
//! |---|---|
//! | [`model`] | Stores, items, gauges, actions and refusals, as plain data. |
//! | [`text`] | Markdown, YAML and JSON lines; likeness, merging, and the scans that new text must pass. |
//! | [`disk`] | Bounded reads, durable replacement, locks, and all that differs by platform. |
//! | [`words`] | Phrases as sentences, in each language. |
//! | [`engine`] | Discovery, the catalog, the guarded write path, the history, and who may be given what. |
//! | [`session`] | The state of one home, its locks, and watching it. |
//! | [`stores`] | One folder per file format: its parser, its edits and its checks. |
//! | [`features`] | One folder per feature: its queries, its changes and its calls for the page. |
//! | [`agents`] | One folder per agent, and the one list of them. |
//! | [`api`] | The calls that the window may make. |
//!
//! ```
//! use memtend_core::model::{Action, Fields, Role};
//! use memtend_core::{Home, Session};
//!
//! let folder = tempfile::tempdir()?;
//! let session = Session::open(Home::at(folder.path()));
//! let store = session.catalog().store_for(Role::GlobalFacts, None)?.id;
//!
//! session.apply(&Action::Add { store, fields: Fields::text("The shell is fish.") })?;
//! assert_eq!(session.catalog().items(store).count(), 1);
//!
//! session.apply(&Action::Undo { operation: None, prefer: None })?;
//! assert!(!folder.path().join(".dsh").exists());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod agents;
pub mod api;
pub mod disk;
pub mod engine;
pub mod features;
pub mod model;
pub mod session;
pub mod stores;
pub mod text;
pub mod words;

pub use crate::disk::Home;
pub use crate::session::Session;
pub use crate::words::Words;
