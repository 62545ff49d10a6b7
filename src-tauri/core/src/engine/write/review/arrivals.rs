//! Reviewing what a plan brings from elsewhere, as if an agent had written it here.

use std::collections::HashSet;

use super::episodes::{Episode, is_about};
use crate::disk::FileChange;
use crate::engine::ItemChange;
use crate::engine::write::Planner;
use crate::model::{Id, Kind, OperationId, Result};

impl Planner<'_> {
    /// Gives a row in the inbox to each change that `waits`, together with its index line or relations.
    /// The plan has to be committed in one part, since the rows name its operation, which is returned.
    pub fn review_arrivals(
        &mut self,
        files: &[FileChange],
        waits: impl Fn(&ItemChange) -> bool,
    ) -> Result<OperationId> {
        let operation = self.sources.history.next_operation()?;
        let start = (operation, self.now.timestamp());
        let Episode { mut items, parts, .. } = Episode::of(self.catalog(), files.to_vec());
        items.retain(|change| change.item().kind != Kind::Index);
        let waiting = items.iter().filter(|change| waits(change)).flat_map(ItemChange::sides);
        let waiting: HashSet<Id> = waiting.map(|item| item.id).collect();
        items.extend(parts.into_iter().filter(|part| is_about(part, &waiting)));
        self.marks.fold_outside(&items, |change| {
            let is_waiting =
                change.item().kind.is_part() || change.sides().any(|item| waiting.contains(&item.id));
            is_waiting.then_some(start)
        });
        // An archive is not reviewed otherwise.
        for change in items.iter().filter(|change| change.item().archived && waits(change)) {
            self.marks.fold(change, Some(start));
        }
        Ok(operation)
    }
}
