//! Carrying a change of wording from one text over to another that says the same in short.

use std::collections::HashSet;
use std::ops::Range;
use std::time::{Duration, Instant};

use similar::{Algorithm, DiffTag};

use super::wording::{Token, in_case_of, occurrences, span, tokens};
use crate::model::shortened;
use crate::text::{is_unspaced, splice};

/// Past this a diff is coarser, and less is carried over.
const PATIENCE: Duration = Duration::from_millis(500);
/// A change of more tokens than this is a new sentence, and not a swap of words.
const LONGEST_SWAP: usize = 8;
/// In characters: the most that is quoted from the new text.
const LONGEST_QUOTE: usize = 200;

const NEGATIONS: &str =
    "no not never cannot without avoid don doesn didn isn aren won shouldn mustn 不 别 勿 没 禁";
/// Words that two texts share without being about the same thing.
const COMMON: &str = "a an the and or but if so of to in on at by for from with as is are was were be been it its this \
    that these those we you he she they i our your their do does did has have had will can should must use uses when \
    then than also all any only now";

fn is_among(list: &str, token: &Token) -> bool {
    list.split(' ').any(|word| word == token.folded)
}

/// The words that say what some tokens are about. Chinese, which has no spaces, counts by pairs of characters.
fn key_words(tokens: &[Token]) -> HashSet<String> {
    let is_chinese = |token: &Token| token.folded.starts_with(is_unspaced);
    let mut words = HashSet::new();
    for (at, token) in tokens.iter().enumerate() {
        if is_chinese(token) {
            if let Some(next) = tokens.get(at + 1).filter(|next| is_chinese(next)) {
                words.insert(format!("{}{}", token.folded, next.folded));
            }
        } else if token.is_word() && !is_among(COMMON, token) {
            words.insert(token.folded.clone());
        }
    }
    words
}

/// A text with its tokens.
struct Wording<'a> {
    text: &'a str,
    tokens: Vec<Token>,
}

impl<'a> Wording<'a> {
    fn of(text: &'a str) -> Self {
        Self { text, tokens: tokens(text) }
    }

    fn quote(&self, tokens: Range<usize>) -> &'a str {
        if tokens.is_empty() { "" } else { &self.text[span(&self.tokens[tokens])] }
    }

    fn says(&self, phrase: &[Token]) -> bool {
        !occurrences(&self.tokens, phrase).is_empty()
    }

    /// Whether a line or a sentence ends just before this token.
    fn breaks_before(&self, at: usize) -> bool {
        if at == 0 || at >= self.tokens.len() {
            return true;
        }
        let last = &self.tokens[at - 1];
        let gap = &self.text[last.range.end..self.tokens[at].range.start];
        gap.contains('\n')
            || last.folded == "。"
            || matches!(&*last.folded, "." | "!" | "?") && !gap.is_empty()
    }

    fn is_one_sentence(&self, tokens: &Range<usize>) -> bool {
        !(tokens.start + 1..tokens.end).any(|at| self.breaks_before(at))
    }

    /// The sentence that a token is in, without the marks of a list or heading.
    fn sentence_at(&self, at: usize) -> Range<usize> {
        let mut start = (0..=at).rev().find(|&at| self.breaks_before(at)).unwrap_or(0);
        let end = (at + 1..self.tokens.len()).find(|&at| self.breaks_before(at)).unwrap_or(self.tokens.len());
        while start < end && matches!(&*self.tokens[start].folded, "-" | "#" | ">") {
            start += 1;
        }
        self.without_stop(start..end)
    }

    fn without_stop(&self, mut tokens: Range<usize>) -> Range<usize> {
        while !tokens.is_empty() && matches!(&*self.tokens[tokens.end - 1].folded, "." | "。" | "...") {
            tokens.end -= 1;
        }
        tokens
    }
}

/// Some tokens of the old text, and those that took their place.
struct Swap {
    old: Range<usize>,
    new: Range<usize>,
}

/// What a change means for another text.
pub struct Carried {
    /// The other text, with as much of the change as could be made in it.
    pub text: String,
    /// Nothing of the old wording is left in it.
    pub is_complete: bool,
}

/// The difference between two versions of a text.
pub struct Change<'a> {
    old: Wording<'a>,
    new: Wording<'a>,
    old_words: HashSet<String>,
    new_words: HashSet<String>,
    swaps: Vec<Swap>,
}

impl<'a> Change<'a> {
    pub fn between(old: &'a str, new: &'a str) -> Self {
        let old = Wording::of(old);
        let new = Wording::of(new);
        let mut change = Self {
            old_words: key_words(&old.tokens),
            new_words: key_words(&new.tokens),
            old,
            new,
            swaps: Vec::new(),
        };
        change.swaps = change.find_swaps();
        change
    }

    fn find_swaps(&self) -> Vec<Swap> {
        let (old, new) = (&self.old.tokens, &self.new.tokens);
        let [old_words, new_words] =
            [old, new].map(|tokens| tokens.iter().map(|token| token.folded.as_str()).collect::<Vec<_>>());
        let deadline = Some(Instant::now() + PATIENCE);
        let mut swaps: Vec<Swap> = Vec::new();
        for step in similar::capture_diff_slices_deadline(Algorithm::Myers, &old_words, &new_words, deadline)
        {
            if step.tag() == DiffTag::Equal {
                continue;
            }
            // The full stop after "Heroku" is not the one inside "Fly.io", though a diff pairs them.
            let is_glued = |last: &Swap| {
                let between = last.new.end..step.new_range().start;
                between.is_empty()
                    || between.len() == 1
                        && !new[between.start].is_word()
                        && !self.new.breaks_before(between.end)
            };
            match swaps.last_mut() {
                Some(last) if is_glued(last) => {
                    last.old.end = step.old_range().end;
                    last.new.end = step.new_range().end;
                }
                _ => swaps.push(Swap { old: step.old_range(), new: step.new_range() }),
            }
        }
        for swap in &mut swaps {
            while !swap.old.is_empty()
                && !swap.new.is_empty()
                && old[swap.old.end - 1] == new[swap.new.end - 1]
            {
                swap.old.end -= 1;
                swap.new.end -= 1;
            }
        }
        swaps
    }

    /// For a description or the like: what it should say after this change. None if the change is not about it.
    pub fn carried_to_summary(&self, summary: &str) -> Option<Carried> {
        let wording = Wording::of(summary);
        if let Some(text) = self.requoted(&wording) {
            return (text != summary).then_some(Carried { text, is_complete: true });
        }
        let carried = self.carried_to(summary)?;
        if !carried.is_complete
            && let Some(text) = self.new_claim(&wording)
        {
            return Some(Carried { text, is_complete: true });
        }
        Some(carried)
    }

    /// Makes the same swaps of words in another text. None if the change is not about it.
    pub fn carried_to(&self, other: &str) -> Option<Carried> {
        let other = Wording::of(other);
        let mut swapped = vec![false; other.tokens.len()];
        let mut edits = Vec::new();
        let mut is_complete = true;
        for swap in &self.swaps {
            let places = self.places_of(swap, &other);
            if places.is_empty() && self.reverses(swap, &other) {
                is_complete = false;
            }
            for place in places {
                if !swapped[place.clone()].contains(&true) {
                    swapped[place.clone()].fill(true);
                    edits.push(self.edit_at(swap, &other, place));
                }
            }
        }
        let text = splice(other.text, edits);
        is_complete &= !self.is_outdated(&tokens(&text));
        (text != other.text || !is_complete).then_some(Carried { text, is_complete })
    }

    /// Whether some tokens still say what the change took out of the text.
    fn is_outdated(&self, tokens: &[Token]) -> bool {
        let shared = &key_words(tokens) & &self.old_words;
        let dropped = &shared - &self.new_words;
        let is_about_it = |swap: &Swap| {
            swap.old.len() <= LONGEST_SWAP
                && !key_words(&self.old.tokens[swap.old.clone()]).is_disjoint(&dropped)
        };
        // A long passage that is removed has a word or two in common with almost any description.
        !dropped.is_empty() && (dropped.len() * 3 >= shared.len() || self.swaps.iter().any(is_about_it))
    }

    /// Whether a swap adds or removes a "not" in a sentence that is about the same as `other`.
    fn reverses(&self, swap: &Swap, other: &Wording) -> bool {
        let denies = |tokens: &[Token]| tokens.iter().any(|token| is_among(NEGATIONS, token));
        let is_new_sentence = swap.old.is_empty() && self.new.breaks_before(swap.new.end);
        if denies(&self.old.tokens[swap.old.clone()]) == denies(&self.new.tokens[swap.new.clone()])
            || is_new_sentence
            || self.old.tokens.is_empty()
        {
            return false;
        }
        let sentence = self.old.sentence_at(swap.old.start.min(self.old.tokens.len() - 1));
        !key_words(&self.old.tokens[sentence]).is_disjoint(&key_words(&other.tokens))
    }

    /// The tokens of `other` that mean what a swap replaced. For an insertion, the empty place where it belongs.
    fn places_of(&self, swap: &Swap, other: &Wording) -> Vec<Range<usize>> {
        let is_small = |side: &Wording, tokens: &Range<usize>| {
            tokens.len() <= LONGEST_SWAP && side.is_one_sentence(tokens)
        };
        if !is_small(&self.old, &swap.old) || !is_small(&self.new, &swap.new) {
            return Vec::new();
        }
        let old = &self.old.tokens;
        let Range { start, end } = swap.old;
        // By how many tokens before and after it the old wording is recognised, from the least to the most.
        let mut contexts = Vec::new();
        if swap.old.is_empty() {
            if !self.new.breaks_before(swap.new.end) {
                contexts.push(if self.old.breaks_before(start) { (0, 2) } else { (1, 1) });
            }
        } else if key_words(&old[start..end]).is_empty() {
            // A word such as "is" belongs to what follows: "the API is slow" says nothing of "the API is in Go".
            contexts.extend([(0, 1), (1, 1)]);
        } else {
            if !swap.new.is_empty() {
                contexts.push((0, 0));
            }
            contexts.extend([(1, 0), (0, 1), (1, 1)]);
        }
        for (before, after) in contexts {
            let Some(phrase) = start.checked_sub(before).and_then(|from| old.get(from..end + after)) else {
                continue;
            };
            let found = occurrences(&other.tokens, phrase);
            if found.is_empty() || key_words(phrase).is_empty() {
                continue;
            }
            // What the new text still says somewhere is still true, unless words were put in front of it.
            if swap.old.is_empty() && before == 0 || !self.new.says(phrase) {
                return found.into_iter().map(|at| at + before..at + before + swap.old.len()).collect();
            }
        }
        Vec::new()
    }

    fn edit_at(&self, swap: &Swap, other: &Wording, place: Range<usize>) -> (Range<usize>, String) {
        let words = self.new.quote(swap.new.clone());
        if place.is_empty() {
            // The word that follows is taken along, for its spacing and for a capital that it has lost.
            let next = other.tokens[place.start].range.clone();
            let with_next = self.new.quote(swap.new.start..swap.new.end + 1);
            let was = self.old.quote(swap.old.end..swap.old.end + 1);
            return (next.clone(), in_case_of(&other.text[next], was, with_next));
        }
        let mut found = span(&other.tokens[place]);
        if words.is_empty() {
            if other.text[found.end..].starts_with(' ') {
                found.end += 1;
            } else if other.text[..found.start].ends_with(' ') {
                found.start -= 1;
            }
            return (found, String::new());
        }
        (found.clone(), in_case_of(&other.text[found], self.old.quote(swap.old.clone()), words))
    }

    /// If `summary` quotes the old text, the same passage of the new one.
    fn requoted(&self, summary: &Wording) -> Option<String> {
        let quoted = summary.without_stop(0..summary.tokens.len());
        let phrase = &summary.tokens[quoted.clone()];
        let start = *occurrences(&self.old.tokens, phrase).first()?;
        let end = start + phrase.len();
        if key_words(phrase).len() < 3 && self.old.sentence_at(start) != (start..end) {
            return None;
        }
        let Some(passage) = self.passage_for(start..end) else { return Some(summary.text.into()) };
        let words = self.new.quote(self.new.without_stop(passage));
        if words.is_empty() || words.contains('\n') {
            return None;
        }
        let words = shortened(words, LONGEST_QUOTE.max(summary.text.chars().count()));
        let words = in_case_of(summary.quote(quoted), self.old.quote(start..end), &words);
        Some(splice(summary.text, vec![(span(phrase), words)]))
    }

    /// The tokens of the new text that stand for some of the old one's. None if the change leaves those alone.
    fn passage_for(&self, old: Range<usize>) -> Option<Range<usize>> {
        let touches = |swap: &&Swap| match swap.old.is_empty() {
            false => swap.old.start < old.end && old.start < swap.old.end,
            true if swap.old.start == old.start => {
                self.new.is_one_sentence(&(swap.new.start..swap.new.end + 1))
            }
            true if swap.old.start == old.end => {
                let was_last = self.old.sentence_at(old.end - 1).end == old.end;
                was_last
                    && !self.new.without_stop(swap.new.start..swap.new.start + 1).is_empty()
                    && self.new.is_one_sentence(&(swap.new.start - 1..swap.new.end))
            }
            true => old.contains(&swap.old.start),
        };
        let first = self.swaps.iter().find(touches)?;
        let last = self.swaps.iter().rfind(touches)?;
        let kept_before = first.old.start.saturating_sub(old.start);
        let kept_after = old.end.saturating_sub(last.old.end);
        Some(first.new.start - kept_before..last.new.end + kept_after)
    }

    /// Where most of what `summary` said has been replaced, the sentence that now stands in that place.
    fn new_claim(&self, summary: &Wording) -> Option<String> {
        let said = key_words(&summary.tokens);
        let dropped = &(&said & &self.old_words) - &self.new_words;
        let is_rewritten = self.old_words.difference(&self.new_words).count() * 2 > self.old_words.len();
        if dropped.len() * 2 < said.len() && !is_rewritten {
            return None;
        }
        let replaced = |swap: &&Swap| {
            !swap.new.is_empty() && !key_words(&self.old.tokens[swap.old.clone()]).is_disjoint(&dropped)
        };
        let sentence = self.new.sentence_at(self.swaps.iter().find(replaced)?.new.start);
        if key_words(&self.new.tokens[sentence.clone()]).len() < 2 {
            return None;
        }
        Some(shortened(self.new.quote(sentence), LONGEST_QUOTE))
    }
}
