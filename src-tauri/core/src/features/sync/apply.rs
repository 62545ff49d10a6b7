//! What a round changes on this machine, as one operation of the ordinary write path. Each store is one step, so a
//! note and its index line, or an entry and its place in the archive, arrive together or not at all.

use std::path::Path;

use super::SUMMARY;
use super::merging::{declined_key, settled_key};
use super::plan::StorePlan;
use crate::disk::Node;
use crate::engine::write::{Planner, Steps};
use crate::engine::{Made, StoreTransaction};
use crate::features::transfer::keep_out_of_git;
use crate::model::{Id, Kind, Mark, MarkKind, Phrase, Refusal, Result};

/// The most stores in one operation. The write path commits more steps than this in several parts.
pub const MOST_STORES: usize = 250;

pub struct Arriving<'a> {
    pub plans: &'a [&'a StorePlan],
    pub from: &'a str,
}

/// Sets a file. The folders of a skill go with its last file.
pub fn put(transaction: &mut StoreTransaction, path: &Path, node: Node) -> Result<()> {
    let store = transaction.store;
    if node.is_absent() && store.role.kind() == Kind::Skill {
        for folder in path.ancestors().skip(1).take_while(|folder| *folder != store.path) {
            transaction.files.set_folder(store.id, folder, false);
        }
    }
    if node.is_file() {
        keep_out_of_git(transaction)?;
    }
    transaction.set(path, node)
}

impl Steps for Arriving<'_> {
    fn ids(&self) -> Vec<Id> {
        self.plans.iter().map(|plan| plan.pair.open_store.store.id).collect()
    }

    fn take(&self, planner: &mut Planner, nth: usize) -> Result<Made> {
        let plan = self.plans[nth];
        // An index that ends up over its cap is a warning, since a line that was left out would look deleted.
        planner.restoring = true;
        let mut transaction = planner.transaction(plan.pair.open_store.store.id)?;
        for write in &plan.merged.writes {
            if transaction.node(&write.path)? != write.before {
                return Err(Refusal::Changed);
            }
            put(&mut transaction, &write.path, write.after.clone())?;
        }
        plan.decisions.apply(planner, &plan.merged)?;

        for &id in &plan.outdated_rows {
            planner.marks.decided(id);
        }
        for &id in &plan.newly_open {
            planner.marks.put(settled_key(id), None);
            planner.marks.put(declined_key(id), None);
        }
        for row in &plan.rows {
            planner.marks.set(MarkKind::Proposal, row.item.id, Some(Mark::Proposal(Box::new(row.clone()))));
        }
        let summary = Phrase::new(SUMMARY).with("machine", self.from);
        planner.tally.instead = Some(summary);
        Ok(Made::NOTHING)
    }
}
