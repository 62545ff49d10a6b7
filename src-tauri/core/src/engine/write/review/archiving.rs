//! An agent may archive an item in two writes, in either order: a copy in the archive, and the original's removal.

use std::collections::HashMap;

use crate::engine::ItemChange;
use crate::engine::write::Writer;
use crate::engine::write::marks::MarkPlan;
use crate::engine::write::moves::words;
use crate::model::{Actor, Id, Item, Mark, MarkKind, Refusal, Result, Saved};

fn is_deleted(row: &Saved) -> bool {
    row.after.is_none() && row.archived.is_none()
}

fn set_copy(plan: &mut MarkPlan, row: Saved, copy: &Item) {
    let id = row.item().id;
    let row = Saved { archived: Some(copy.clone()), ..row };
    plan.set(MarkKind::Saved, id, Some(Mark::Saved(Box::new(row))));
}

impl Writer<'_> {
    /// Makes a row say "archived" where these changes are the second half of that.
    pub(super) fn join_archived_copies(
        &self,
        store: Id,
        items: &[ItemChange],
        plan: &mut MarkPlan,
    ) -> Result<()> {
        let mut arrivals = HashMap::new();
        let mut deleted = HashMap::new();
        for change in items {
            let item = change.item();
            if change.before.is_none() && item.archived {
                arrivals.extend(words(item).map(|words| (words, item)));
            } else if change.after.is_none() {
                deleted.extend(words(item).zip(plan.saved(item.id).filter(is_deleted)));
            }
        }
        if !arrivals.is_empty() {
            let waiting: Vec<Id> = plan.saved_in(store).map(|row| row.item().id).collect();
            for id in waiting {
                if let Some(row) = plan.saved(id).filter(is_deleted)
                    && let Some(copy) = words(row.item()).and_then(|words| arrivals.remove(&words))
                {
                    set_copy(plan, row, copy);
                }
            }
        }
        if !deleted.is_empty() {
            for copy in self.catalog.items(store).filter(|item| item.archived) {
                if let Some(words) = words(copy).filter(|words| deleted.contains_key(words))
                    && self.is_agents_copy(copy)?
                    && let Some(row) = deleted.remove(&words)
                {
                    set_copy(plan, row, copy);
                }
            }
        }
        Ok(())
    }

    /// Reverting removes the copy, so it must not be one that the person archived or that was always there.
    fn is_agents_copy(&self, copy: &Item) -> Result<bool> {
        let Some((last, _)) = self.history.lineage(copy.id, 1)?.pop() else { return Ok(false) };
        match self.history.operation(last) {
            Err(Refusal::NotFound { .. }) => Ok(false),
            operation => Ok(operation?.actor == Actor::Outside && self.history.was_added_by(last, copy.id)?),
        }
    }
}
