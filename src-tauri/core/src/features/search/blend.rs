//! One order for what was found by some of its words and what was found by meaning.

use std::collections::{BinaryHeap, HashMap};

use super::Match;
use super::meaning::Near;
use super::partial::{MOST_INEXACT, Partial};
use super::question::Question;
use crate::model::{Id, Item};

/// What a match of the whole question by words gains over its cosine.
const WORDS_SHARE: f32 = 0.5;
/// The cosine that the best match by words is taken to have while it has no vector yet.
const ASSUMED_COSINE: f32 = 0.6;
/// Something is always nearest, so only this many results may come by meaning alone.
const MOST_BY_MEANING: usize = 20;

/// An item that does not hold every word as typed.
pub struct Inexact<'a> {
    pub item: &'a Item,
    pub how: Match,
    /// The statement that is nearest in meaning, if that is how it was found.
    pub passage: Option<&'a str>,
}

impl<'a> From<&Partial<'a>> for Inexact<'a> {
    fn from(partial: &Partial<'a>) -> Self {
        Self { item: partial.item, how: Match::Partial, passage: None }
    }
}

/// `near` has every item that has a vector. One with no word in common needs a cosine of `least`.
pub fn blend<'a>(
    question: &Question,
    partials: &[Partial<'a>],
    mut near: Vec<Near<'a>>,
    least: f32,
    admitted: impl Fn(&Item) -> bool,
) -> Vec<Inexact<'a>> {
    let mut cosines: HashMap<Id, Option<f32>> = partials.iter().map(|it| (it.item.id, None)).collect();
    near.retain(|near| match cosines.get_mut(&near.id) {
        Some(cosine) => {
            *cosine = Some(near.cosine);
            false
        }
        None => near.cosine >= least,
    });
    // Most items are left. A heap gives the nearest few, and the bits of positive numbers are in the numbers' order.
    let mut heap: BinaryHeap<_> =
        near.iter().enumerate().map(|(at, it)| (it.cosine.to_bits(), it.id, at)).collect();
    let nearest = std::iter::from_fn(|| heap.pop()).map(|(_, _, at)| &near[at]);

    let best = partials.iter().map(|partial| partial.score).fold(f32::EPSILON, f32::max);
    let whole = best.max(question.needles.iter().map(|needle| needle.weight).sum());
    let mut scored = Vec::new();
    for partial in partials {
        let cosine = cosines[&partial.item.id].unwrap_or(ASSUMED_COSINE * partial.score / best);
        // Squared, since one shared word is often chance, even where no item has more.
        let gain = WORDS_SHARE * (partial.score / whole).powi(2);
        scored.push((partial.is_complete, cosine + gain, Inexact::from(partial)));
    }
    for near in nearest.filter(|near| admitted(near.item)).take(MOST_BY_MEANING) {
        let inexact = Inexact { item: near.item, how: Match::Meaning, passage: near.passage() };
        scored.push((false, near.cosine, inexact));
    }
    scored.sort_by(|a, b| b.0.cmp(&a.0).then(b.1.total_cmp(&a.1)));
    scored.into_iter().take(MOST_INEXACT).map(|(_, _, inexact)| inexact).collect()
}
