//! What has become of the passages of an index. The history knows only the whole file, so its versions are compared.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::Path;

use super::lineage::is_rewording;
use crate::engine::ItemChange;
use crate::engine::catalog::Catalog;
use crate::engine::history::History;
use crate::model::{Id, Item, Kind, OperationId, Result};

/// Oldest first.
type Changes = Vec<(OperationId, ItemChange)>;

pub struct Passages<'a> {
    catalog: &'a Catalog,
    history: &'a History,
    by_store: HashMap<Id, Changes>,
}

/// An edit that took one passage away made the new ones of it, however unlike it they are.
fn link_to_the_one_removed(changes: &mut Vec<ItemChange>) {
    let is_added = |change: &ItemChange| change.before.is_none() && !change.item().is_pointer();
    let mut removed = changes.iter().filter(|change| change.after.is_none());
    let (Some(only), None) = (removed.next(), removed.next()) else { return };
    if only.item().is_pointer() || !changes.iter().any(is_added) {
        return;
    }
    let source = only.before.clone();
    changes.retain(|change| change.after.is_some());
    for change in changes.iter_mut().filter(|change| is_added(change)) {
        change.before = source.clone();
    }
}

fn read(catalog: &Catalog, history: &History, index: &Path) -> Result<Changes> {
    let mut all = Vec::new();
    for operation in history.operations_on(index)? {
        let mut files = history.readable_changes(operation)?;
        files.retain(|file| file.path == index);
        let mut changes = catalog.part_changes(&files);
        if is_rewording(&history.operation(operation)?) {
            link_to_the_one_removed(&mut changes);
        }
        all.extend(changes.into_iter().map(|change| (operation, change)));
    }
    Ok(all)
}

impl<'a> Passages<'a> {
    pub fn new(catalog: &'a Catalog, history: &'a History) -> Self {
        Self { catalog, history, by_store: HashMap::new() }
    }

    /// Every change to the index that a passage with this id would be in.
    fn around(&mut self, id: Id) -> Result<&[(OperationId, ItemChange)]> {
        if self.catalog.item(id).is_ok_and(|item| item.kind != Kind::IndexText) {
            return Ok(&[]);
        }
        let mut stores = self.catalog.stores().filter(|store| store.role.kind() == Kind::Note);
        let Some(store) = stores.find(|store| id.may_be_in(store.id)) else { return Ok(&[]) };
        let Some(index) = &store.index else { return Ok(&[]) };
        let changes = match self.by_store.entry(store.id) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(read(self.catalog, self.history, index)?),
        };
        Ok(changes)
    }

    pub fn change(&mut self, operation: OperationId, id: Id) -> Result<Option<ItemChange>> {
        let found = self.around(id)?.iter().find(|(by, change)| *by == operation && change.item().id == id);
        Ok(found.map(|(_, change)| change.clone()))
    }

    /// The id that a passage has come to have through the rewordings after an operation.
    pub fn descendant(&mut self, mut id: Id, mut operation: OperationId) -> Result<Id> {
        for (by, change) in self.around(id)? {
            if let (Some(before), Some(after)) = (&change.before, &change.after)
                && *by > operation
                && before.id == id
            {
                id = after.id;
                operation = *by;
            }
        }
        Ok(id)
    }

    /// Newest first.
    pub fn wordings(&mut self, mut id: Id) -> Result<Vec<Item>> {
        let mut found = Vec::new();
        let mut below = OperationId::MAX;
        for (by, change) in self.around(id)?.iter().rev() {
            if *by < below && change.item().id == id {
                found.extend(change.after.iter().chain(&change.before).cloned());
                id = change.before.as_ref().map_or(id, |before| before.id);
                below = *by;
            }
        }
        Ok(found)
    }
}
