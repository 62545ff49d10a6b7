//! The history, as a person reads it.

use serde::Serialize;
use ts_rs::TS;

use super::diff::{Diff, ItemDiff};
use crate::catalog::Catalog;
use crate::history::History;
use crate::model::{Id, Operation, OperationId, Result};

/// Each version costs reading its file twice, so the list of them is bounded.
const VERSIONS: usize = 50;

#[derive(Clone, Debug, Serialize, TS)]
pub struct OperationView {
    pub operation: Operation,
    #[serde(flatten)]
    pub diff: Diff,
}

pub fn operation(catalog: &Catalog, history: &History, id: OperationId) -> Result<OperationView> {
    let changes = history.net_changes(id)?;
    let items = catalog.item_changes(&changes);
    Ok(OperationView { operation: history.operation(id)?, diff: Diff::of(catalog, &items, &changes) })
}

/// One change to an item. The action `bring_back`, with this operation and `diff.row.id`, restores what it replaced.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Version {
    pub operation: Operation,
    pub diff: ItemDiff,
}

/// Newest first, following the item back through edits that changed its id.
pub fn versions(catalog: &Catalog, history: &History, item: Id) -> Result<Vec<Version>> {
    let mut versions = Vec::new();
    for (operation, id) in history.lineage(item, VERSIONS)? {
        let mut changes = history.net_changes(operation)?;
        changes.retain(|change| id.may_be_in(change.store));
        if let Some(change) = catalog.item_changes(&changes).iter().find(|change| change.item().id == id) {
            versions.push(Version {
                operation: history.operation(operation)?,
                diff: ItemDiff::of(catalog, change),
            });
        }
    }
    Ok(versions)
}
