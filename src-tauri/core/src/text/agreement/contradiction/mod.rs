//! Whether two sentences cannot both be true.
//!
//! Texts that do not agree seldom contradict each other: most are about different things. So here too the burden of
//! proof is on the alarm. Two sentences must be about the same thing, word for word but for harmless differences, and
//! then differ in just one way: a number, a state such as "done" or "pnpm", or a denial.

mod assertion;
mod cues;
mod opening;
mod quantity;

pub use assertion::Assertion;
use assertion::Piece;
use cues::Cue;
use opening::Opening;
pub use quantity::month;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Difference {
    Number,
    State,
    Denial,
}

/// How two sentences contradict each other.
#[derive(Clone, Debug, PartialEq)]
pub struct Clash {
    pub difference: Difference,
    /// The words in which each differs from the other, in lower case. The one that denies nothing may have none.
    pub words: [String; 2],
    /// How many words name what both are about.
    pub shared: usize,
    /// Both say how things are, or are to be. A tally such as "250 tests green" was only true when it was written.
    pub is_standing: bool,
    /// Both name something in particular, and not just "the server" or "the timeout".
    pub names_its_subject: bool,
}

impl Assertion {
    fn openings(&self) -> impl Iterator<Item = Opening<'_>> {
        self.endings().into_iter().map(|last_clause| {
            let count = self.pieces.partition_point(|piece| piece.clause <= last_clause);
            Opening { whole: self, pieces: &self.pieces[..count], last_clause }
        })
    }

    pub fn clash_with(&self, other: &Self) -> Option<Clash> {
        let between = |own: Opening, theirs: Opening| {
            let clash = own.clash_with(theirs)?;
            let is_standing =
                clash.difference != Difference::Number || own.is_standing() && theirs.is_standing();
            Some(Clash { is_standing, names_its_subject: own.shares_a_subject_with(theirs), ..clash })
        };
        self.openings().find_map(|own| other.openings().find_map(|theirs| between(own, theirs)))
    }

    /// Whether it states, and does not deny, the value that `other` has in these words.
    fn affirms(&self, other: &Self, words: &str) -> bool {
        let mut values = other.pieces.iter().filter(|piece| piece.form == words && !piece.is_topic());
        values.any(|value| self.pieces.iter().any(|own| own.is_same_as(value) && !own.is_denied))
    }

    /// Whether the two give different values for one thing, whatever else they say: "port 5433" and "on port 6543".
    pub fn gives_another_value_than(&self, other: &Self) -> bool {
        let (Some(own), Some(theirs)) = (self.openings().next(), other.openings().next()) else {
            return false;
        };
        own.pieces.iter().any(|value| own.has_a_rival_beside_the_same_topic(value, theirs))
    }

    /// As [`Assertion::clash_with`], for a summary and a sentence of its own text. Those are known to be about the
    /// same thing, so it is enough that two different numbers stand beside the same word.
    pub fn clash_as_summary_of(&self, other: &Self) -> Option<Clash> {
        self.clash_with(other).or_else(|| {
            if [self, other]
                .iter()
                .any(|it| it.has(Cue::Hedge) || it.has(Cue::Past) || it.has(Cue::Condition))
            {
                return None;
            }
            let (own, theirs) = (self.openings().next()?, other.openings().next()?);
            let ([value], [rival]) = (&own.numbers()[..], &theirs.numbers()[..]) else { return None };
            let shared = own.shared_with(theirs);
            let is_exact = |it: Opening| {
                it.denials().is_empty() && it.words().iter().all(|word| word.meaning != "at_least")
            };
            // Most times of day only stamp an event.
            let are_stamps = value.is_time_of_day() && !(own.is_standing() && theirs.is_standing());
            let is_plain = is_exact(own) && is_exact(theirs) && !are_stamps;
            (own.has_a_rival_beside_the_same_topic(value, theirs) && is_plain && shared >= 2)
                .then(|| Clash::between(Difference::Number, Some(value), Some(rival), shared))
        })
    }
}

impl Clash {
    fn between(difference: Difference, own: Option<&Piece>, theirs: Option<&Piece>, shared: usize) -> Self {
        let words = [own, theirs].map(|piece| piece.map(|piece| piece.form.clone()).unwrap_or_default());
        Self { difference, words, shared, is_standing: true, names_its_subject: true }
    }
}
