//! Planning many steps together, so that each succeeds or is refused alone.
//!
//! A step that is refused halfway has left changes in the plan. Planning then starts over without it, so no step has
//! to clean up after itself.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use jiff::ZonedDateTime;

use super::{Plan, Planner, Sources, Steps};
use crate::engine::write::summary::Tally;
use crate::engine::{ItemChange, Made};
use crate::model::{Id, ItemResult, Refusal};

/// What is known of a batch from one start to the next.
struct Batch<'a> {
    steps: &'a dyn Steps,
    range: Range<usize>,
    /// By the number of the step.
    refused: BTreeMap<usize, Refusal>,
    /// Work that steps leave for the end was refused. Only doing it after each step tells which step is to blame.
    catches_up_each_step: bool,
}

/// Plans some of the steps. `earlier` tallies those before them.
pub fn plan(sources: &Sources, steps: &dyn Steps, range: Range<usize>, earlier: &Tally) -> Plan {
    plan_within(usize::MAX, sources, steps, range, earlier).expect("each start has one step fewer")
}

/// The same, unless planning has to start over this often.
pub fn plan_within(
    starts: usize,
    sources: &Sources,
    steps: &dyn Steps,
    range: Range<usize>,
    earlier: &Tally,
) -> Option<Plan> {
    let now = sources.clock.now();
    let mut batch = Batch { steps, range, refused: BTreeMap::new(), catches_up_each_step: false };
    (0..starts).find_map(|_| batch.try_once(sources, &now, earlier))
}

/// A place that cannot be written refuses every step, whatever the steps before it left behind.
fn is_about_the_place(refusal: &Refusal) -> bool {
    matches!(refusal, Refusal::ReadOnly { .. } | Refusal::Remote { .. } | Refusal::Offline { .. })
}

impl Batch<'_> {
    /// None if planning has to start over.
    fn try_once(&mut self, sources: &Sources, now: &ZonedDateTime, earlier: &Tally) -> Option<Plan> {
        let mut planner = Planner::new(sources, now, earlier.clone());
        let written = self.take_steps(&mut planner)?;
        self.put_back(&mut planner)?;
        if !self.catches_up_each_step && planner.catch_up().and_then(|()| planner.guard()).is_err() {
            self.catches_up_each_step = true;
            return None;
        }
        let mut plan = planner.finish();
        plan.preview.outcome.results = self.results(&plan, &written);
        Some(plan)
    }

    fn check(&self, planner: &mut Planner) -> Result<(), Refusal> {
        if self.catches_up_each_step {
            planner.catch_up()?;
        }
        planner.guard()
    }

    /// Gives the item that each step wrote, or None if a refused step has spoiled the plan.
    fn take_steps(&mut self, planner: &mut Planner) -> Option<HashMap<usize, Made>> {
        let mut written = HashMap::new();
        let mut is_spoiled = false;
        for nth in self.range.clone() {
            if self.refused.contains_key(&nth) {
                continue;
            }
            let progress = planner.progress();
            let taken = self.steps.take(planner, nth).and_then(|made| self.check(planner).and(Ok(made)));
            let touched = std::mem::take(&mut planner.files.step);
            let refusal = match taken {
                Ok(made) => {
                    written.insert(nth, made);
                    continue;
                }
                Err(refusal) => refusal,
            };
            let left_changes = !touched.is_empty() || planner.progress() != progress;
            // Such a place may refuse thousands of steps, so this start goes on and finds them all.
            let goes_on = is_about_the_place(&refusal);
            // In a spoiled plan, any other refusal may be the fault of what was left behind.
            if goes_on || !is_spoiled {
                self.refused.insert(nth, refusal);
            }
            if left_changes && !goes_on {
                return None;
            }
            is_spoiled |= left_changes;
        }
        if is_spoiled { None } else { Some(written) }
    }

    /// Puts back the items that the steps reverted, going through each file once. None if a file refuses.
    fn put_back(&mut self, planner: &mut Planner) -> Option<()> {
        for ((operation, path), reverted) in std::mem::take(&mut planner.reverts) {
            planner.restoring = true;
            let changes: Vec<&ItemChange> = reverted.iter().map(|(_, change)| change).collect();
            let done = planner.transaction(changes[0].item().store).and_then(|mut transaction| {
                transaction.open_store.format.capabilities().editing.revert(
                    &mut transaction,
                    &path,
                    &changes,
                    operation.0,
                )
            });
            if let Err(refusal) = done.and_then(|()| self.check(planner)) {
                for (nth, _) in &reverted {
                    self.refused.insert(*nth, refusal.clone());
                }
                return None;
            }
            planner.files.step = Default::default();
        }
        Some(())
    }

    /// For each step: why it was refused, or the item that it has become.
    fn results(&mut self, plan: &Plan, written: &HashMap<usize, Made>) -> Vec<ItemResult> {
        let mut new_items = HashMap::<Made, Id>::new();
        for item in plan.preview.items.iter().filter_map(|change| change.after.as_ref()) {
            new_items.insert(Made::item(item), item.id);
        }
        let passage_of_index = |made: &Made| {
            let path = made.path()?;
            let index = plan.readings.iter().find(|reading| *reading.path == *path)?;
            index.parts().iter().find(|part| Made::item(part) == *made).map(|part| part.id)
        };
        let ids = self.steps.ids();
        let mut results = Vec::new();
        for nth in self.range.clone() {
            let now = written
                .get(&nth)
                .and_then(|item| new_items.get(item).copied().or_else(|| passage_of_index(item)));
            results.push(ItemResult { id: ids[nth], now, refusal: self.refused.remove(&nth) });
        }
        results
    }
}
