//! One sentence or paragraph, and the differences from another that leave its meaning alone.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::lexicon::Weight;
use super::order;
use super::words::{Word, words};
use crate::text::is_unspaced;

/// Longer statements agree only if they have the same words in the same order, which bounds the work.
const MOST_WORDS: usize = 300;
/// How many English words, or twice as many Chinese characters, one statement may add to the other.
const MOST_ADDED: usize = 2;
/// What follows one of these only says where, when or with what.
const PREPOSITIONS: [&str; 9] = ["at", "in", "on", "for", "with", "of", "about", "during", "via"];

#[derive(PartialEq, Eq, Hash)]
pub struct Statement {
    words: Vec<Word>,
    /// What it has in backticks.
    code: BTreeSet<String>,
}

/// What a statement's negations are about.
#[derive(Default)]
struct Negations<'a> {
    count: usize,
    /// The words after a negation in its clause.
    denied: HashSet<&'a str>,
    /// The words of the clauses that have none.
    affirmed: HashSet<&'a str>,
}

impl Statement {
    pub fn of(text: &str) -> Self {
        let code = text.split('`').skip(1).step_by(2).map(String::from).collect();
        Self { words: words(text), code }
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// It says that something no longer holds.
    pub fn retracts(&self) -> bool {
        self.words.iter().any(|word| word.meaning == "obsolete")
    }

    fn meanings(&self) -> HashSet<&str> {
        self.words.iter().map(|word| &*word.meaning).collect()
    }

    /// From 0 to 1: the share of their words that the two have in common.
    pub fn overlap(&self, other: &Self) -> f32 {
        let own = self.meanings();
        let theirs = other.meanings();
        2.0 * own.intersection(&theirs).count() as f32 / (own.len() + theirs.len()).max(1) as f32
    }

    pub fn agrees_with(&self, other: &Self) -> bool {
        if self == other {
            return true;
        }
        let is_too_long = self.words.len().max(other.words.len()) > MOST_WORDS;
        let code_differs = !self.code.is_empty() && !other.code.is_empty() && self.code != other.code;
        if is_too_long || code_differs {
            return false;
        }
        let harmless_additions = match (self.additions(other), other.additions(self)) {
            // If each has words of its own, nothing tells whether those are synonyms or antonyms.
            (Some(own), Some(theirs)) => own == 0 || theirs == 0,
            _ => false,
        };
        harmless_additions
            && self.has_the_scales_of(other)
            && self.denies_the_same_as(other)
            && order::keeps_roles(&self.words, &other.words)
    }

    /// How many words of content it has that `other` lacks. None if any of them may change the meaning.
    fn additions(&self, other: &Self) -> Option<usize> {
        let theirs = other.meanings();
        let is_new = |word: &Word| !theirs.contains(&*word.meaning);
        if self.words.iter().any(|word| word.weight == Weight::Decisive && is_new(word)) {
            return None;
        }
        let is_added = |word: &Word| word.weight == Weight::Content && is_new(word);
        let mut added = 0;
        let mut start = 0;
        for run in self.words.chunk_by(|a, b| is_added(a) == is_added(b)) {
            let end = start + run.len();
            if is_added(&run[0]) {
                if other.fills_the_slot(self.words[..start].last(), self.words.get(end)) {
                    return None;
                }
                added += self.length_if_a_detail(start, end, other)?;
            }
            start = end;
        }
        (added <= MOST_ADDED).then_some(added)
    }

    /// Whether it has a word or two of its own between these, where another statement has something else.
    /// None stands for the start or the end.
    fn fills_the_slot(&self, before: Option<&Word>, after: Option<&Word>) -> bool {
        let meaning = |word: Option<&Word>| word.map(|word| word.meaning.clone());
        let all: Vec<_> =
            [None].into_iter().chain(self.words.iter().map(Some)).chain([None]).map(meaning).collect();
        let (before, after) = (meaning(before), meaning(after));
        [3, 4].into_iter().any(|size| all.windows(size).any(|run| run[0] == before && run[size - 1] == after))
    }

    /// The length in words of an added run, if it only gives a detail. A verb or a verdict could reverse the rest.
    fn length_if_a_detail(&self, start: usize, end: usize, other: &Self) -> Option<usize> {
        let first = &self.words[start];
        if !first.form.starts_with(is_unspaced) {
            let lead = self.words[..start].last()?;
            return (lead.clause == first.clause && PREPOSITIONS.contains(&&*lead.form))
                .then_some(end - start);
        }
        // In Chinese a single character is usually a prefix, and a verdict comes last.
        let is_last = self.words.get(end).is_none_or(|next| next.clause != first.clause);
        let own = self.meanings();
        let may_replace_one =
            other.words.iter().any(|it| it.weight == Weight::Light && !own.contains(&*it.meaning));
        let characters: usize = self.words[start..end].iter().map(|word| word.form.chars().count()).sum();
        (characters > 1 && !is_last && !may_replace_one).then_some(characters.div_ceil(2))
    }

    fn scales(&self) -> HashMap<usize, HashSet<&str>> {
        let mut scales = HashMap::<usize, HashSet<&str>>::new();
        for word in &self.words {
            if let Weight::Scale(scale) = word.weight {
                scales.entry(scale).or_default().insert(&word.meaning);
            }
        }
        scales
    }

    /// False if one says "before" and the other only "after".
    fn has_the_scales_of(&self, other: &Self) -> bool {
        let theirs = other.scales();
        self.scales()
            .iter()
            .all(|(scale, own)| theirs.get(scale).is_none_or(|theirs| !own.is_disjoint(theirs)))
    }

    /// Of the words of content that `other` has too.
    fn negations(&self, other: &Self) -> Negations<'_> {
        let theirs = other.meanings();
        let mut negations = Negations::default();
        for clause in self.words.chunk_by(|a, b| a.clause == b.clause) {
            let count = clause.iter().filter(|word| word.weight == Weight::Negation).count();
            negations.count += count;
            let mut is_denied = false;
            for word in clause {
                is_denied |= word.weight == Weight::Negation;
                if !word.has_content() || !theirs.contains(&*word.meaning) {
                    continue;
                }
                if is_denied {
                    negations.denied.insert(&word.meaning);
                } else if count == 0 {
                    negations.affirmed.insert(&word.meaning);
                }
            }
        }
        negations
    }

    /// "Don't edit the files" and "the files must not be edited" deny the same. "A, not B" and "B, not A" do not.
    fn denies_the_same_as(&self, other: &Self) -> bool {
        let own = self.negations(other);
        let theirs = other.negations(self);
        let contradicts = |a: &Negations, b: &Negations| {
            a.denied.iter().any(|word| {
                b.affirmed.contains(word) && !b.denied.contains(word) && !a.affirmed.contains(word)
            })
        };
        own.count == theirs.count
            && (own.denied.is_subset(&theirs.denied) || theirs.denied.is_subset(&own.denied))
            && !contradicts(&own, &theirs)
            && !contradicts(&theirs, &own)
    }
}
