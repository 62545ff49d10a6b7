//! A project's memory syncs once Gemini has a folder for that project on this machine.

use std::path::Path;

use super::Gemini;
use super::memory::INDEX;
use crate::engine::agent::sync::{Syncing, Syncs};
use crate::engine::{Agent, Survey};
use crate::model::{Phrase, Role, Store};

impl Syncing for Gemini {
    /// Gemini picks that folder's name when it first starts in the project, so memory put there earlier may go unread.
    fn syncs(&self, store: &Store, survey: &Survey) -> Syncs {
        let Some(memory) = self.spelled_folder(store) else { return Syncs::Yes };
        let facts = survey.open_store(Store::new(self.name(), Role::ProjectFacts, memory.join(INDEX)).id);
        if facts.is_ok_and(|facts| facts.found && facts.store.project_id() == store.project_id()) {
            Syncs::Yes
        } else {
            Syncs::No(Phrase::new("sync-stays-not-started").with("agent", self.name()))
        }
    }

    /// Archived facts lie beside the folder of memory.
    fn root<'s>(&self, store: &'s Store) -> Option<&'s Path> {
        self.spelled_folder(store).filter(|_| store.role == Role::ProjectFacts)?.parent()
    }

    fn spelled_folder<'s>(&self, store: &'s Store) -> Option<&'s Path> {
        match store.role {
            Role::ProjectFacts => store.path.parent(),
            Role::Documents => Some(&store.path),
            _ => None,
        }
    }
}
