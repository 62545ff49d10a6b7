//! Files that are no memory and that Memtend changes when asked: agents' settings, a project's `.gitignore`.
//!
//! They go through the write path as one store that lists nothing. They may hold secrets, so
//! only what a change is about is kept in the history or shown.

pub use crate::text::jsonc as json;

pub use crate::engine::settings_store::{carry, lost, redacted, shown};
