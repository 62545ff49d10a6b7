//! Every rule of Memtend. The window, the tray and the commands are thin shells over this crate.
//!
//! Data goes round one way, and each module imports only from those listed before it:
//!
//! | Module | Its job |
//! |---|---|
//! | [`model`] | Stores, items, gauges, actions and refusals, as plain data. |
//! | [`text`] | Folding, likeness, merging and the scans that new text must pass. |
//! | [`format`] | Bytes to values and back, one module per file shape. |
//! | [`disk`] | Bounded reads, durable replacement, locks, and all that differs by platform. |
//! | [`words`] | Phrases as sentences, in each language. |
//! | [`owner`] | One module per agent: where its stores are, and how it wants them changed. |
//! | [`history`] | Operations, file versions and drafts, in one SQLite file. |
//! | [`catalog`] | Snapshots of every item, read as they are asked for. |
//! | [`write`] | The guarded write path: the only code that changes a store. |
//! | [`view`] | Pure functions from a snapshot to what a screen or command shows. |
//! | [`session`] | All of the above, joined for one home. |
//! | [`watch`] | File events to new snapshots. |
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

pub mod api;
pub mod catalog;
pub mod disk;
pub mod format;
pub mod history;
pub mod model;
pub mod owner;
pub mod session;
pub mod text;
pub mod view;
pub mod watch;
pub mod words;
pub mod write;

pub use disk::Home;
pub use session::Session;
pub use words::Words;
