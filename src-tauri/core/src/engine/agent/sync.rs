//! Which of an agent's stores sync between machines. Without this capability, none does.

use std::path::Path;

use crate::engine::Survey;
use crate::model::{Phrase, Role, Store};

pub enum Syncs {
    Yes,
    /// With the reason that the person is given.
    No(Phrase),
}

impl Syncs {
    pub fn never(store: &Store) -> Self {
        Self::No(Phrase::new("sync-stays-agent").with("agent", &*store.owner))
    }
}

pub trait Syncing {
    fn syncs(&self, store: &Store, survey: &Survey) -> Syncs;

    /// The folder that holds all of a store's files, if some lie outside its own.
    fn root<'s>(&self, _store: &'s Store) -> Option<&'s Path> {
        None
    }

    /// The folder whose files a store's text names by their full paths, which differ from machine to machine.
    fn spelled_folder<'s>(&self, _store: &'s Store) -> Option<&'s Path> {
        None
    }
}

/// The whole answer, for an agent whose stores sync or not by their roles alone.
pub struct SyncedRoles(pub &'static [Role]);

impl Syncing for SyncedRoles {
    fn syncs(&self, store: &Store, _: &Survey) -> Syncs {
        if self.0.contains(&store.role) { Syncs::Yes } else { Syncs::never(store) }
    }
}
