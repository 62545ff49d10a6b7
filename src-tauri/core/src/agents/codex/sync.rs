//! Codex writes its memory afresh from its own database, so a copy from another machine would not last.

use super::Codex;
use super::pipeline::{FIRST, SECOND};
use crate::engine::Survey;
use crate::engine::agent::sync::{Syncing, Syncs};
use crate::model::{Role, Store};

impl Syncing for Codex {
    /// Only the skills that the person installed sync, and not those that it draws from its memory.
    fn syncs(&self, store: &Store, _: &Survey) -> Syncs {
        let folder = store.path.with_file_name("");
        let is_in_memory = folder.ends_with(FIRST) || folder.ends_with(SECOND);
        if store.role == Role::Skills && !is_in_memory { Syncs::Yes } else { Syncs::never(store) }
    }
}
