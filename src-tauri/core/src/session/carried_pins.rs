//! Pinning again what was pinned before its store moved, and so had another id.

use crate::engine::Made;
use crate::engine::write::{Planner, Steps};
use crate::model::{Id, Mark, MarkKind, Phrase, Result};

/// Pins that are set without a look at their items, which may not have arrived yet.
pub struct CarriedPins(pub Vec<Id>);

impl Steps for CarriedPins {
    fn ids(&self) -> Vec<Id> {
        vec![Id::default()]
    }

    fn take(&self, planner: &mut Planner, _: usize) -> Result<Made> {
        for item in &self.0 {
            planner.marks.set(MarkKind::Pinned, *item, Some(Mark::Set));
        }
        planner.tally.instead = Some(Phrase::new("operation-pins-carried").with("count", self.0.len()));
        Ok(Made::NOTHING)
    }
}
