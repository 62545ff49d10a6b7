//! Sentences that reach one agent and cannot both be true.

mod compared;
mod context;
mod index;
mod summary;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use compared::Compared;
pub use index::SentenceIndex;
use rayon::prelude::*;
pub use summary::with_own_summary;

use super::locate::locate;
use super::readers::reach_one_agent;
use super::sentences::Sentence;
use super::{Doubt, DoubtKind, Side};
use crate::engine::catalog::Catalog;
use crate::model::{Id, Kind, Part, Phrase, name_of};
use crate::text::agreement::contradiction::{Clash, Difference};

/// The least share of their words that two sentences must have in common, if their items are known to be related.
const LEAST_SHARE_IF_RELATED: f32 = 0.3;
/// A sentence from the middle of a text leans on what is around it, unless it names its subject in this many words.
const SELF_SUFFICIENT: usize = 3;

/// Whether a sentence is put forward as true now.
fn is_claimed(sentence: &Sentence) -> bool {
    !sentence.is_in_a_diary() && !context::is_disowned(sentence) && !context::is_a_caption(sentence)
}

/// Whether a sentence says enough on its own for a clash with it to be believed.
fn is_clear(sentence: &Sentence, clash: &Clash) -> bool {
    // A fact is written to stand alone.
    if sentence.is_lead && matches!(sentence.item.kind, Kind::Fact | Kind::Suggestion) {
        return true;
    }
    let opens_a_statement =
        sentence.part == Part::Text && sentence.before.is_empty() && sentence.headings.len() <= 1;
    let needed = if sentence.is_lead || opens_a_statement { 2 } else { SELF_SUFFICIENT };
    clash.is_standing && clash.shared >= needed
}

struct Conflict<'a> {
    sentences: [&'a Sentence<'a>; 2],
    clash: Clash,
}

impl<'a> Conflict<'a> {
    fn between([own, theirs]: [&Compared<'a>; 2]) -> Option<Self> {
        let clash = own.assertion().clash_with(theirs.assertion())?;
        let sentences = [own.sentence, theirs.sentence];
        let is_sure = sentences.iter().all(|it| is_claimed(it) && is_clear(it, &clash))
            && !context::are_about_different_things(sentences, &clash);
        is_sure.then_some(Self { sentences, clash })
    }

    fn reaches_one_agent(&self, catalog: &Catalog) -> bool {
        let [a, b] = self.sentences.map(|sentence| sentence.item);
        let (Ok(in_a), Ok(in_b)) = (catalog.store(a.store), catalog.store(b.store)) else { return false };
        reach_one_agent(catalog, [(a, in_a), (b, in_b)])
    }

    /// The best pair of sentences is one of the texts themselves, and says most about its subject.
    fn rank(&self) -> impl Ord + use<'a> {
        let summaries = self.sentences.iter().filter(|it| it.part != Part::Text).count();
        let mut texts = self.sentences.map(|it| &*it.text);
        texts.sort();
        (summaries, Reverse(self.clash.shared), texts)
    }

    /// Memory before instructions, and the older date first. A file's time is not used, because undo changes it: the
    /// sides would change places, and the other key would repeat the answer that was just taken back.
    fn in_order(mut self) -> Self {
        let [first, second] = self
            .sentences
            .map(|it| (it.item.kind == Kind::Instructions, it.item.date, &it.item.path, it.item.line));
        if first > second {
            self.sentences.reverse();
            self.clash.words.reverse();
        }
        self
    }

    fn doubt(&self) -> Doubt {
        let [first, second] = [0, 1].map(|nth| {
            let sentence = self.sentences[nth];
            let words = locate(&sentence.text, &self.clash.words[nth]).map_or("", |it| &sentence.text[it]);
            Side::of(sentence, words)
        });
        let message = if first.item == second.item {
            Phrase::new("doubt-own-summary").with("part", name_of(first.part))
        } else if self.clash.difference == Difference::Denial
            || first.words.is_empty()
            || second.words.is_empty()
        {
            Phrase::new("doubt-opposite")
        } else {
            Phrase::new("doubt-differing").with("first", &*first.words).with("second", &*second.words)
        };
        let sides = vec![(self.sentences[0].item, first), (self.sentences[1].item, second)];
        let doubt = Doubt::new(DoubtKind::Conflict, message, sides);
        Doubt { difference: Some(self.clash.difference), weight: self.clash.shared, ..doubt }
    }
}

/// One doubt for each item of `own` and each item of `others` that it disagrees with.
pub fn between_items<'a>(
    catalog: &Catalog,
    own: &SentenceIndex<'a>,
    others: &[&SentenceIndex<'a>],
) -> Vec<Doubt> {
    let mut by_pair = BTreeMap::<[Id; 2], Vec<Conflict>>::new();
    for theirs in others {
        let conflicts = own.alike_pairs(theirs).filter_map(Conflict::between);
        for conflict in conflicts.filter(|it| it.reaches_one_agent(catalog)).collect::<Vec<_>>() {
            let mut pair = conflict.sentences.map(|sentence| sentence.item.id);
            pair.sort();
            by_pair.entry(pair).or_default().push(conflict);
        }
    }
    let best = by_pair.into_values().filter_map(|all| all.into_iter().min_by_key(Conflict::rank));
    best.map(|conflict| conflict.in_order().doubt()).collect()
}

/// Between the sentences of two items that are known to be related.
pub fn between(own: &[Sentence], theirs: &[Sentence]) -> Option<Doubt> {
    let theirs: Vec<Compared> = theirs.iter().filter_map(Compared::of).collect();
    let mut found = Vec::new();
    for one in own.iter().filter_map(Compared::of) {
        let alike = theirs.iter().filter(|other| one.is_like(other, LEAST_SHARE_IF_RELATED));
        found.extend(alike.filter_map(|other| Conflict::between([&one, other])));
    }
    found.iter().min_by_key(|it| it.rank()).map(Conflict::doubt)
}
