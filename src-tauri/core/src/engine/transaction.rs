//! Where a format draws up its part of a plan.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use jiff::ZonedDateTime;

use super::{EntryList, ItemChange, OpenStore, Overlay, Survey};
use crate::disk::Node;
use crate::model::{Clock, Id, Item, OperationId, Refusal, Result, Store};
use crate::text::merge;

/// What a format may ask of the catalog and the history.
pub trait Records {
    fn survey(&self) -> &Survey;
    /// A store's items as last read, to tell which files are worth reading afresh.
    fn items(&self, store: Id) -> Vec<&Item>;
    /// A file as it was just before an operation.
    fn before(&self, operation: OperationId, path: &Path) -> Result<Node>;
    /// The files and folders that an operation changed.
    fn paths(&self, operation: OperationId) -> Result<Vec<std::path::PathBuf>>;
    /// The operation that made an item's file.
    fn origin(&self, item: Id) -> Option<OperationId>;
}

/// A plan in the making, turned to one store.
pub struct StoreTransaction<'a> {
    pub open_store: &'a Arc<OpenStore>,
    pub store: &'a Store,
    pub files: &'a mut Overlay,
    pub records: &'a dyn Records,
    pub clock: &'a Clock,
    pub now: &'a ZonedDateTime,
    /// The person has overruled the credential check for this item, or its text is not new.
    pub allow_credential: bool,
}

impl StoreTransaction<'_> {
    /// The same plan, turned to another store.
    pub fn at(&mut self, store: Id) -> Result<StoreTransaction<'_>> {
        let open_store = self.records.survey().open_store(store)?;
        Ok(StoreTransaction { open_store, store: &open_store.store, files: self.files, ..*self })
    }

    /// The same plan, turned to files that are no memory. Nothing bounds their paths, so the caller must.
    pub fn settings(&mut self) -> Result<StoreTransaction<'_>> {
        self.at(Store::settings_id())
    }

    pub fn node(&mut self, path: &Path) -> Result<Node> {
        self.files.node(self.open_store, path)
    }

    pub fn text(&mut self, path: &Path) -> Result<String> {
        self.files.text(self.open_store, path)
    }

    pub fn entry_list<'a>(&'a mut self, path: &'a Path) -> Result<EntryList<'a>> {
        self.files.entry_list(self.open_store, path)
    }

    pub fn set(&mut self, path: &Path, node: Node) -> Result<()> {
        self.files.set(self.open_store, path, node)
    }

    /// Replaces the text of a file, which must be readable as text, or creates it.
    pub fn write(&mut self, path: &Path, text: String) -> Result<()> {
        self.text(path)?;
        let node = self.node(path)?.holding(text);
        node.text().ok_or_else(|| Refusal::invalid("nul", ""))?;
        self.set(path, node)
    }

    /// Rewrites a file, and leaves it alone, or absent, if that changes nothing.
    pub fn rewrite(&mut self, path: &Path, change: impl FnOnce(&str) -> String) -> Result<()> {
        let old = self.text(path)?;
        let new = change(&old);
        if new == old { Ok(()) } else { self.write(path, new) }
    }

    /// Never overwrites.
    pub fn create(&mut self, path: &Path, node: Node) -> Result<()> {
        if self.node(path)?.is_absent() {
            self.set(path, node)
        } else {
            Err(Refusal::Exists { path: path.into() })
        }
    }

    pub fn remove(&mut self, path: &Path) -> Result<()> {
        self.set(path, Node::Absent)
    }

    /// Changes one of an agent's settings files. `change` gives nothing if the file is not as it must be.
    pub fn change_settings(
        &mut self,
        path: &Path,
        change: impl FnOnce(&str) -> Option<String>,
    ) -> Result<()> {
        let mut settings = self.settings()?;
        let changed = change(&settings.text(path)?);
        let changed = changed.ok_or_else(|| Refusal::invalid("agent-settings", &path.to_string_lossy()))?;
        settings.rewrite(path, |_| changed)
    }

    /// Puts back a file that is one item, or removes it if the item is new.
    pub fn revert_file(
        &mut self,
        path: &Path,
        changes: &[&ItemChange],
        operation: OperationId,
    ) -> Result<()> {
        let existed = changes.iter().any(|change| change.before.is_some());
        let earlier = if existed { self.records.before(operation, path)? } else { Node::Absent };
        self.set(path, earlier)
    }

    /// Puts back a whole file if the items are files, and otherwise just their entries.
    pub fn revert_items(
        &mut self,
        path: &Path,
        changes: &[&ItemChange],
        operation: OperationId,
    ) -> Result<()> {
        if changes.iter().any(|change| change.item().kind.is_file()) {
            return self.revert_file(path, changes, operation);
        }
        let versions: HashSet<Id> =
            changes.iter().flat_map(|change| change.sides()).map(|item| item.version).collect();
        self.revert_pieces(path, operation, |piece| versions.contains(&Id::of(piece)))
    }

    /// Puts the pieces that `picked` accepts back as and where they were just before an operation.
    pub fn revert_pieces(
        &mut self,
        path: &Path,
        operation: OperationId,
        picked: impl Fn(&str) -> bool,
    ) -> Result<()> {
        let (earlier, current) = (self.records.before(operation, path)?, self.node(path)?);
        // A file that a crash filled with NULs holds nothing to keep.
        let wrecked = current.is_file() && current.bytes().iter().all(|byte| *byte == 0);
        let text = if wrecked { String::new() } else { self.text(path)? };
        match merge::revert(self.open_store.format.merge_unit(), &earlier.decoded(), &text, picked) {
            reverted if reverted == text => Ok(()),
            reverted if reverted == earlier.decoded() && current.is_file() && earlier.is_file() => {
                self.set(path, current.holding(earlier.bytes()))
            }
            reverted if reverted == earlier.decoded() => self.set(path, earlier),
            _ if earlier.is_file() && earlier.text().is_none() => Err(Refusal::NotUtf8 { path: path.into() }),
            reverted => self.set(path, current.holding(reverted)),
        }
    }
}
