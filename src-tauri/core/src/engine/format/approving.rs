//! Stores whose items wait for the person.

use super::{Made, not_allowed};
use crate::engine::{Prefixes, StoreTransaction};
use crate::model::{Can, Fields, Id, Item, Result};

pub trait Approving {
    /// The store that approving an item would put it in.
    fn destination(&self, _item: &Item) -> Result<Id> {
        not_allowed(Can::Approve)
    }

    fn approve(
        &self,
        _transaction: &mut StoreTransaction,
        _item: &Item,
        _to: Id,
        _fields: &Fields,
    ) -> Result<Made> {
        not_allowed(Can::Approve)
    }

    /// Settles a conflict by keeping both its sides.
    fn keep_both(&self, _transaction: &mut StoreTransaction, _item: &Item) -> Result<Made> {
        not_allowed(Can::Approve)
    }

    /// Whether an item still says what the person saw at `version`.
    fn is_as_seen(&self, item: &Item, version: Id) -> bool {
        item.version == version
    }

    /// A file's text with the project folders that it names moved, if it names any.
    fn repoint(&self, _text: &str, _prefixes: &Prefixes) -> Option<String> {
        None
    }
}
