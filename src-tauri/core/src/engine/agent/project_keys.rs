//! For an agent that keeps a project's memory outside the project, under a key made from the project's folder.
//!
//! Hiding and policies go by folders, so they must be able to find such stores from a folder alone.

use std::path::Path;

use super::{AgentData, Agents};
use crate::model::{Id, Store};

pub trait ProjectKeys: Sync {
    /// Whether the key of one of its stores could have been made from `folder`, or from a folder inside it.
    fn may_belong_to(&self, store: &Store, folder: &Path) -> bool;

    /// Whether one of its stores is the very one that it would find for `folder`. Memory that arrived without its
    /// project can then be attached to that folder.
    fn is_found_from(&self, _store: &Store, _folder: &Path) -> bool {
        false
    }

    /// The id of the store that takes the place of this one for an agent that works in `folder`.
    fn counterpart(&self, _store: &Store, _folder: &Path) -> Option<Id> {
        None
    }

    /// The stores that it uses in `folder` though they may be listed under another project, as clones share them.
    fn stores_used_in(&self, _data: &AgentData, _folder: &Path) -> Vec<Id> {
        Vec::new()
    }
}

impl Agents {
    pub fn keys_of(self, store: &Store) -> Option<&'static dyn ProjectKeys> {
        self.owner_of(store)?.project_keys()
    }
}
