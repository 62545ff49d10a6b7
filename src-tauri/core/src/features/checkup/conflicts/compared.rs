//! A sentence with what is worked out from it for a comparison.

use std::sync::OnceLock;

use crate::features::checkup::sentences::Sentence;
use crate::text::agreement::contradiction::Assertion;
use crate::text::terms::{self, Term, Terms};

/// A longer sentence says several things. In bytes.
const LONGEST: usize = 320;

pub struct Compared<'a> {
    pub sentence: &'a Sentence<'a>,
    pub terms: Vec<Term>,
    /// Of its terms, less its numbers, since those are where two sentences may differ.
    pub weight: f32,
    /// Most sentences are like no other, and are never read this closely.
    assertion: OnceLock<Assertion>,
}

impl<'a> Compared<'a> {
    /// None for a reason, a long sentence, or a row of a table, whose cells say nothing without their columns.
    pub fn of(sentence: &'a Sentence<'a>) -> Option<Self> {
        if sentence.is_reason || sentence.text.len() > LONGEST || sentence.text.starts_with('|') {
            return None;
        }
        let terms = Terms::of(&sentence.text).all;
        let weight = terms.iter().filter(|it| !terms::is_number(**it)).map(|it| terms::share(*it)).sum();
        Some(Self { sentence, terms, weight, assertion: OnceLock::new() })
    }

    pub fn assertion(&self) -> &Assertion {
        self.assertion.get_or_init(|| Assertion::of(&self.sentence.text))
    }

    /// The weight of the terms that both have.
    pub fn shared_with(&self, other: &Self) -> f32 {
        let shared = self.terms.iter().filter(|term| other.terms.binary_search(term).is_ok());
        shared.map(|term| terms::share(*term)).sum()
    }

    /// Whether two sentences share enough to be worth a close reading.
    pub fn is_like(&self, other: &Self, least_share: f32) -> bool {
        // Two leads name their subjects, so the longer may go on to more. Any other has many words by chance.
        let needed = if self.sentence.is_lead && other.sentence.is_lead {
            least_share * self.weight.min(other.weight)
        } else {
            (least_share * self.weight.max(other.weight)).max(2.0)
        };
        self.sentence.text != other.sentence.text && self.shared_with(other) >= needed
    }
}
