//! The refused steps of a plan. One that is refused halfway leaves changes behind, so planning starts over without it.

use std::collections::{BTreeMap, HashSet};
use std::mem::{Discriminant, discriminant};

use crate::model::Refusal;

/// After this many starts, each gathers this share of the batch, or refusals would cost their number times its size.
const STARTS: usize = 20;

#[derive(Default)]
pub struct Refused {
    pub steps: BTreeMap<usize, Refusal>,
    causes: HashSet<Discriminant<Refusal>>,
    starts: usize,
    /// How many steps have left changes behind since the last start, and how many may.
    halfway: usize,
    tolerated: usize,
}

impl Refused {
    pub fn start(&mut self, steps: usize) {
        (self.starts, self.halfway) = (self.starts + 1, 0);
        self.tolerated = if self.starts > STARTS { steps / STARTS } else { 0 };
    }

    /// What was left behind may be to blame for a new sort of refusal, so that waits for a clean start.
    pub fn add(&mut self, step: usize, refusal: Refusal, halfway: bool) {
        if self.is_clean() || self.causes.contains(&discriminant(&refusal)) {
            self.causes.insert(discriminant(&refusal));
            self.steps.insert(step, refusal);
            self.halfway += usize::from(halfway);
        }
    }

    pub fn is_clean(&self) -> bool {
        self.halfway == 0
    }

    pub fn must_start_over(&self) -> bool {
        self.halfway > self.tolerated
    }
}
