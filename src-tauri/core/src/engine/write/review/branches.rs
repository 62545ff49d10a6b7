//! Reviewing a switch of git branch.
//!
//! Git still has what a switch takes away, so that never waits. What it brings is loaded by the agent like anything
//! else and may be anyone's work, so it waits unless the person has had these very words here before.

use std::collections::HashSet;

use jiff::{SignedDuration, Timestamp};

use crate::engine::ItemChange;
use crate::engine::write::marks::MarkPlan;
use crate::model::{Id, Item, Mark, MarkKind, Operation, Phrase};

pub(super) const BRANCH_SWITCH: &str = "operation-branch-switch";
/// How long the words of a branch that has been left are remembered at least.
const REMEMBERED: SignedDuration = SignedDuration::from_hours(365 * 24);

/// What to tell the person about a row that this operation began, if it was a switch.
pub fn came_by_switch(operation: Operation) -> Option<Phrase> {
    if operation.summary.key != BRANCH_SWITCH {
        return None;
    }
    let branch = operation.summary.args.get("branch")?.clone();
    Some(Phrase::new("warning-came-by-switch").with("branch", branch))
}

fn version_id(item: &Item) -> Id {
    item.id.join(item.version)
}

impl MarkPlan {
    /// Remembers what a switch takes away and ends its rows. Gives the items that it brings and that need review.
    pub(super) fn switch_branch(&mut self, changes: &[ItemChange], time: Timestamp) -> HashSet<Id> {
        let row_id = |change: &ItemChange| change.before.as_ref().unwrap_or(change.item()).id;
        let until = Mark::Until(time.checked_add(REMEMBERED).unwrap_or(Timestamp::MAX));
        for change in changes {
            // Words that were still waiting are not remembered, so they wait again when their branch comes back.
            let accepted = match self.saved(row_id(change)) {
                Some(row) => row.before,
                None => change.before.clone(),
            };
            if let Some(item) = accepted {
                self.set(MarkKind::OnBranch, version_id(&item), Some(until.clone()));
            }
        }
        let mut unseen = HashSet::new();
        for change in changes {
            match &change.after {
                Some(item) if self.get((MarkKind::OnBranch, version_id(item))).is_none() => {
                    unseen.insert(item.id);
                }
                _ => self.set(MarkKind::Saved, row_id(change), None),
            }
        }
        unseen
    }
}
