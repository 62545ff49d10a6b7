//! One sentence or paragraph, and the differences from another that leave its meaning alone.

use std::collections::{BTreeSet, HashSet};

use super::lexicon::Weight;
use super::order;
use super::words::{Word, words};

/// Longer statements agree only if they have the same words in the same order, which bounds the work.
const MOST_WORDS: usize = 300;
/// How many plain nouns, such as "file", one statement may add to the other.
const MOST_ADDED: usize = 2;
const ACTORS: [&str; 7] = ["i", "we", "you", "they", "我", "我们", "你"];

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

    /// It is a name for something more than a sentence about it.
    pub fn is_label(&self) -> bool {
        self.words.len() < 4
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
        if !harmless_additions {
            return false;
        }
        // One says "before" where the other says "after".
        let scales_clash = !self.own_scales(other).is_disjoint(&other.own_scales(self));
        let one_is_wider = self.widens_a_scale_of(other) || other.widens_a_scale_of(self);
        // "It is live" and "it is on hold".
        let verdicts_clash = self.ends_in_a_verdict_against(other) && other.ends_in_a_verdict_against(self);
        let one_only_asks = self.asks_for_what_is_so_in(other) || other.asks_for_what_is_so_in(self);
        let one_is_past = self.is_the_past_of(other) || other.is_the_past_of(self);
        if scales_clash || one_is_wider || verdicts_clash || one_only_asks || one_is_past {
            return false;
        }
        !self.has_another_actor_than(other)
            && self.denies_the_same_as(other)
            && order::keeps_roles(&self.words, &other.words)
    }

    /// "I merge it" against "you merge it".
    fn has_another_actor_than(&self, other: &Self) -> bool {
        let [own, theirs] =
            [self, other].map(|it| it.words.first().filter(|word| ACTORS.contains(&&*word.form)));
        own.zip(theirs).is_some_and(|(own, theirs)| own.form != theirs.form)
    }

    /// How many words of content it has that `other` lacks. None if any of them may change the meaning.
    fn additions(&self, other: &Self) -> Option<usize> {
        let theirs = other.meanings();
        let is_new = |word: &Word| !theirs.contains(&*word.meaning);
        // That both have it somewhere is not enough: "on in A, off in B" and "off in A, off in B".
        let is_decisive =
            |word: &Word| word.weight == Weight::Decisive && self.count(word) > other.count(word);
        if self.words.iter().any(is_decisive) {
            return None;
        }
        let is_added = |word: &Word| word.has_content() && is_new(word);
        let mut added = 0;
        let mut start = 0;
        for run in self.words.chunk_by(|a, b| is_added(a) == is_added(b)) {
            let end = start + run.len();
            if is_added(&run[0]) {
                // Any other word may narrow the rest, as in "unit tests" or "on holidays", or reverse it.
                let only_names_things = run.iter().all(|word| word.weight == Weight::Thing);
                if !only_names_things || self.replaces_a_word_of(other, start, end) {
                    return None;
                }
                added += run.len();
            }
            start = end;
        }
        (added <= MOST_ADDED).then_some(added)
    }

    /// Whether `other` has a word or two of its own just where this has the added run from `start` to `end`.
    fn replaces_a_word_of(&self, other: &Self, start: usize, end: usize) -> bool {
        // A thing cannot take the place of a preposition or an adverb.
        // "User" may be left out, but "project settings" are not "user settings".
        let is_its_own = |word: &Word| {
            other.count(word) > self.count(word) && (word.has_content() || word.meaning == "user")
        };
        let surroundings = self.around(start, end);
        let mut slots = (0..other.words.len()).flat_map(|from| [from..from + 1, from..from + 2]);
        slots.any(|slot| {
            other.around(slot.start, slot.end) == surroundings
                && other.words.get(slot).is_some_and(|words| words.iter().any(is_its_own))
        })
    }

    /// The meanings of the words just before `start` and at `end`.
    fn around(&self, start: usize, end: usize) -> [Option<&str>; 2] {
        [self.words[..start].last(), self.words.get(end)].map(|word| Some(&*word?.meaning))
    }

    /// The scales on which it gives some value more often than `other` does.
    fn own_scales(&self, other: &Self) -> HashSet<usize> {
        let own = self.words.iter().filter_map(|word| match word.weight {
            Weight::Scale(scale) if self.count(word) > other.count(word) => Some(scale),
            _ => None,
        });
        own.collect()
    }

    /// Whether it gives a further value on a scale that `other` has too: "read and write" against "read".
    fn widens_a_scale_of(&self, other: &Self) -> bool {
        self.words.iter().any(|word| {
            matches!(word.weight, Weight::Scale(_))
                && other.count(word) == 0
                && other.words.iter().any(|it| it.weight == word.weight)
        })
    }

    /// A linking word that ends a statement links nothing, so it is what the statement says.
    fn ends_in_a_verdict_against(&self, other: &Self) -> bool {
        self.words.last().is_some_and(|last| {
            matches!(last.weight, Weight::Light | Weight::Scale(_)) && other.count(last) == 0
        })
    }

    /// "It should be fixed" against "it is fixed", and "it should work" against "it works".
    fn asks_for_what_is_so_in(&self, other: &Self) -> bool {
        let is_own_modal = |word: &Word| matches!(&*word.meaning, "must" | "can") && other.count(word) == 0;
        let asks_to_be = self.words.iter().any(is_own_modal)
            && self.words.iter().any(|word| word.form == "be")
            && other.words.iter().any(|word| matches!(&*word.meaning, "is" | "was") && self.count(word) == 0);
        // If both open with what they are about, then the one without "should" is no order.
        let is_own_wish = |word: &Word| matches!(&*word.form, "should" | "应该") && is_own_modal(word);
        let subjects = [self, other].map(|it| it.words.first().map(|word| &word.meaning));
        asks_to_be || subjects[0] == subjects[1] && self.words.iter().any(is_own_wish)
    }

    /// "It used Jenkins" against "it uses Jenkins". After "is" or "gets", the same ending only marks a passive.
    fn is_the_past_of(&self, other: &Self) -> bool {
        let is_passive =
            self.words.iter().any(|word| word.meaning == "is" || matches!(&*word.form, "be" | "gets" | "by"));
        !is_passive && self.words.iter().any(|word| word.form.ends_with("ed") && other.does(word))
    }

    /// Whether it has this verb in the form that states a present fact, such as "works".
    fn does(&self, verb: &Word) -> bool {
        // "Exceed" is the plain form of "exceeds", though it ends as a past does.
        let is_present = |word: &Word| {
            word.form.strip_suffix('s').is_some_and(|plain| plain != verb.form) && !word.is_noun
        };
        // The stem of a word as short as "used" keeps its ending.
        let is_same = |word: &Word| {
            word.meaning == verb.meaning || word.form.strip_suffix('s') == verb.form.strip_suffix('d')
        };
        self.words.iter().any(|word| is_present(word) && is_same(word))
    }

    fn count(&self, word: &Word) -> usize {
        self.words.iter().filter(|it| it.meaning == word.meaning).count()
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
