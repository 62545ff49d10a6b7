//! Changing the items of a store.

use std::path::{Path, PathBuf};

use super::{ItemChange, not_allowed};
use crate::engine::StoreTransaction;
use crate::model::{Can, Fields, Id, Item, OperationId, Refusal, Result, Store};

/// The item that a step wrote, by its file and version. Its id is known only once the whole plan has been read back.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Made(Option<(PathBuf, Id)>);

impl Made {
    pub const NOTHING: Self = Self(None);

    /// `source` is the whole file if the item is one, and otherwise its entry.
    pub fn of(path: &Path, source: &str) -> Self {
        Self::version(path, Id::of(source))
    }

    pub fn version(path: &Path, version: Id) -> Self {
        Self(Some((path.into(), version)))
    }

    pub fn item(item: &Item) -> Self {
        Self::version(&item.path, item.version)
    }

    /// The first of the two that is something.
    pub fn or(self, other: Self) -> Self {
        Self(self.0.or(other.0))
    }

    pub fn path(&self) -> Option<&Path> {
        self.0.as_ref().map(|(path, _)| path.as_path())
    }
}

/// These methods only draw up a plan. The engine has already guarded the [`Fields`] that they are given.
pub trait Editing {
    /// False only for text that no agent reads, where a credential is the person's own affair.
    fn refuses_credentials(&self) -> bool {
        true
    }

    /// Refuses text that would break the agent, even if the person has overruled the scan.
    fn refuse_breaking(&self, _store: &Store, _path: &Path, _text: &str) -> Result<()> {
        Ok(())
    }

    /// The owner's own check of new text.
    fn scan(&self, _text: &str) -> Result<()> {
        Ok(())
    }

    fn add(&self, _transaction: &mut StoreTransaction, _fields: &Fields) -> Result<Made> {
        Err(Refusal::CannotHold)
    }

    fn edit(&self, _transaction: &mut StoreTransaction, _item: &Item, _fields: &Fields) -> Result<Made> {
        not_allowed(Can::Edit)
    }

    /// Puts a new entry in the place of an old one, as an agent's own tool would.
    fn replace(&self, _transaction: &mut StoreTransaction, _item: &Item, _fields: &Fields) -> Result<Made> {
        Err(Refusal::CannotHold)
    }

    fn remove(&self, transaction: &mut StoreTransaction, item: &Item) -> Result<()> {
        if item.kind.is_file() {
            transaction.remove(&item.path)
        } else {
            transaction.entry_list(&item.path)?.take(item).map(drop)
        }
    }

    /// Removes an item for Forget, so it must write the item's words nowhere else.
    fn erase(&self, transaction: &mut StoreTransaction, item: &Item) -> Result<()> {
        self.remove(transaction, item)
    }

    fn archive(&self, _transaction: &mut StoreTransaction, _item: &Item) -> Result<Made> {
        not_allowed(Can::Archive)
    }

    fn restore(&self, _transaction: &mut StoreTransaction, _item: &Item, _to: Option<Id>) -> Result<Made> {
        not_allowed(Can::Restore)
    }

    /// Puts items of one file back as they were just before an operation, and leaves the rest of the store alone.
    fn revert(
        &self,
        transaction: &mut StoreTransaction,
        path: &Path,
        changes: &[&ItemChange],
        operation: OperationId,
    ) -> Result<()> {
        transaction.revert_items(path, changes, operation)
    }

    /// Does what the steps so far have left in `Overlay::put_off`, so that a batch goes through the store once.
    fn catch_up(&self, _transaction: &mut StoreTransaction) -> Result<()> {
        Ok(())
    }
}
