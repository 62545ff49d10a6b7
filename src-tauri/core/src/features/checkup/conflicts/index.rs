//! Finding the few sentences that are like one, without comparing each with every other.

use rayon::prelude::*;

use super::compared::Compared;
use crate::features::checkup::sentences::Sentence;
use crate::text::lookup::Table;
use crate::text::terms::{self, Term};

/// How many entries of the lookup table one sentence may go through.
const BUDGET: usize = 300;
/// How many of the sentences that come up are read closely.
const CANDIDATES: usize = 6;
/// The least share of their words that sentences of any two items must have in common.
const LEAST_SHARE: f32 = 0.4;

pub struct SentenceIndex<'a> {
    sentences: Vec<Compared<'a>>,
    table: Table,
}

impl<'a> SentenceIndex<'a> {
    pub fn of(sentences: &'a [Sentence<'a>]) -> Self {
        let sentences: Vec<Compared> = sentences.par_iter().filter_map(Compared::of).collect();
        let table = Table::new(&sentences.iter().map(|it| &it.terms[..]).collect::<Vec<_>>());
        Self { sentences, table }
    }

    /// Each of its sentences, with each sentence of another item in `others` that is like it.
    pub fn alike_pairs<'s>(
        &'s self,
        others: &'s Self,
    ) -> impl ParallelIterator<Item = [&'s Compared<'a>; 2]> {
        let pairs_of = move |scores: &mut Vec<f32>, (at, own): (usize, &'s Compared<'a>)| {
            let itself = std::ptr::eq(self, others).then_some(at as u32);
            others.like(own, itself, scores).into_iter().map(move |theirs| [own, theirs])
        };
        let sentences = self.sentences.par_iter().enumerate().with_min_len(512);
        sentences.map_init(|| vec![0.0; others.sentences.len()], pairs_of).flatten_iter()
    }

    /// `itself` is the place of `own` in this index, if it is in it. `scores` is room for the lookup to work in.
    fn like(&self, own: &Compared<'a>, itself: Option<u32>, scores: &mut [f32]) -> Vec<&Compared<'a>> {
        let terms: Vec<(Term, f32)> = own.terms.iter().map(|&term| (term, terms::share(term))).collect();
        let mut met = self.table.look_up(&terms, itself, BUDGET, scores);
        met.texts.retain(|&(shared, at)| {
            let theirs = &self.sentences[at as usize];
            shared >= LEAST_SHARE * own.weight.min(theirs.weight)
                && theirs.sentence.item.id != own.sentence.item.id
                && theirs.sentence.text != own.sentence.text
        });
        for (shared, at) in &mut met.texts {
            // A long sentence has many words by chance.
            *shared /= own.weight + self.sentences[*at as usize].weight + 1.0;
        }
        let best = met.best(CANDIDATES).into_iter().map(|at| &self.sentences[at as usize]);
        best.filter(|theirs| own.is_like(theirs, LEAST_SHARE)).collect()
    }
}
