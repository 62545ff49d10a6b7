//! What the core asks of an agent. Each answers in its own folder under `agents/`.

use std::path::Path;

use super::{Discovery, StoreFormat, Stray};
use crate::model::{Phrase, Store};

pub trait Agent: Sync {
    fn name(&self) -> &'static str;

    /// Whether a folder or file that the person added is this owner's.
    fn recognises(&self, path: &Path) -> bool;

    /// Names the project folders that this owner knows of. Every owner does so before any looks for stores.
    fn find_projects(&self, _search: &mut Discovery) {}

    fn find_stores(&self, discovery: &mut Discovery);

    /// A format for a store that was once found and no longer is, so that it can be put back.
    fn format(&self, store: &Store) -> Box<dyn StoreFormat>;

    /// Where this owner would look for such a store, if the search does not find that place while it is empty.
    fn place(&self, _stray: &Stray) -> Option<Store> {
        None
    }

    /// When the agent sees a change.
    fn sees(&self) -> Phrase {
        Phrase::new("seen-next-request").with("agent", "dsh")
    }
}
