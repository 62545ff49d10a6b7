//! Whether two texts that a sentence model takes for one may be called the same.
//!
//! A model is nearly blind to one changed word, and gives "port 5432" and "port 5433" almost one vector. So it is
//! believed only about texts that are worded quite differently, and only if all that can be checked is the same in both.

use std::collections::HashSet;

use super::lexicon::{LEXICON, Weight, stem};
use super::order;
use super::words::{Word, words};
use crate::text::is_unspaced;

/// Longer texts are more than the model reads.
const MOST_WORDS: usize = 80;
/// With fewer words of their own between them, one word may just have been changed for its opposite.
const FEWEST_CHANGES: usize = 3;
/// How near the model must find a translation, and a rewording, whose shared words bring it nearer anyway.
pub const TRANSLATION_COSINE: f32 = 0.8;
const REWORDING_COSINE: f32 = 0.88;

const CONTRASTS: &str = include_str!("contrasts.txt");
/// Negations that deny one thing in favour of another.
const PREFERENCES: [&str; 8] =
    ["over", "than", "instead of", "rather than", "in place of", "比起", "而不是", "而非"];
/// What turns a word into its opposite.
const NEGATING_STARTS: [&str; 6] = ["un", "in", "im", "non", "dis", "de"];
/// Articles and negations that give away another language in Latin letters.
const FOREIGN_WORDS: [&str; 26] = [
    "das", "der", "des", "ein", "eine", "el", "est", "geen", "het", "il", "ist", "kein", "keine", "keinen",
    "la", "las", "le", "les", "los", "ne", "nicht", "niet", "nunca", "pas", "una", "une",
];

struct Wording<'t> {
    text: &'t str,
    words: Vec<Word>,
    stems: HashSet<String>,
    is_unspaced: bool,
}

impl<'t> Wording<'t> {
    fn of(text: &'t str) -> Self {
        let words = words(text);
        let stems = words.iter().map(|word| stem(&word.form)).collect();
        Self { text, words, stems, is_unspaced: text.contains(is_unspaced) }
    }

    /// Whether its numbers and negations can be read. The model knows fifty languages, and the lexicon two.
    fn can_be_checked(&self) -> bool {
        let is_known_letter = |c: char| c.is_ascii() || matches!(c, '\u{4e00}'..='\u{9fff}');
        self.words.len() <= MOST_WORDS
            && self.text.chars().filter(|c| c.is_alphabetic()).all(is_known_letter)
            && !self.words.iter().any(|word| FOREIGN_WORDS.contains(&&*word.form))
            && !self.denies_in_part()
    }

    /// "Tabs, not spaces" and "not tabs, but spaces" have one negation each, so counting them would prove nothing.
    fn denies_in_part(&self) -> bool {
        let has_clauses = self.words.windows(2).any(|pair| pair[0].clause != pair[1].clause);
        let follows_content = |pair: &[Word]| pair[0].has_content() && pair[1].form == "not";
        let prefers = self.words.iter().any(|word| PREFERENCES.contains(&&*word.form))
            || self.words.windows(2).any(follows_content);
        self.negations() > 0 && (has_clauses || prefers)
    }

    fn has(&self, word: &Word) -> bool {
        self.words.iter().any(|own| own.meaning == word.meaning || own.form == word.form)
    }

    /// Its numbers, code, statuses and names, in order. In Chinese, every word in Latin letters is a name.
    fn particulars(&self) -> impl Iterator<Item = &Word> {
        self.words.iter().filter(|word| {
            let is_foreign = self.is_unspaced && word.has_content() && word.form.is_ascii();
            is_foreign || matches!(word.weight, Weight::Decisive | Weight::Name)
        })
    }

    /// The words that are particulars in either text, in its own order.
    fn shared_particulars<'a>(&'a self, other: &'a Self) -> Vec<&'a str> {
        let names = self.particulars().chain(other.particulars());
        let names: HashSet<&str> =
            names.filter(|word| word.form.is_ascii()).map(|word| &*word.form).collect();
        let forms = self.words.iter().map(|word| &*word.form);
        forms
            .filter(|form| names.contains(form) && other.words.iter().any(|word| word.form == *form))
            .collect()
    }

    fn negations(&self) -> usize {
        self.words.iter().filter(|word| word.weight == Weight::Negation).count()
    }

    /// The scales, such as before and after, on which it has a value that `other` lacks.
    fn own_scales(&self, other: &Self) -> HashSet<Weight> {
        let own =
            self.words.iter().filter(|word| matches!(word.weight, Weight::Scale(_)) && !other.has(word));
        own.map(|word| word.weight).collect()
    }

    /// Which members of a line of `contrasts.txt` it names.
    fn members_of<'k>(&self, kind: &'k str) -> HashSet<&'k str> {
        let has_name = |name: &str| {
            if name.is_ascii() { self.stems.contains(&stem(name)) } else { self.text.contains(name) }
        };
        kind.split('|').filter(|member| member.split_whitespace().any(has_name)).collect()
    }

    /// Whether they name different things of one kind, as "wife" and "husband".
    fn contrasts_with(&self, other: &Self) -> bool {
        CONTRASTS.lines().filter(|line| !line.starts_with('#')).any(|kind| {
            let own = self.members_of(kind);
            let theirs = other.members_of(kind);
            // "From staging to production" may come back reversed in the other language.
            let may_have_swapped =
                self.is_unspaced != other.is_unspaced && own.intersection(&theirs).count() > 1;
            may_have_swapped || !own.is_subset(&theirs) && !theirs.is_subset(&own)
        })
    }

    /// Whether it has "unsafe" where `other` has "safe".
    fn negates_a_word_of(&self, other: &Self) -> bool {
        self.stems.difference(&other.stems).any(|own| {
            let mut bases = NEGATING_STARTS.iter().filter_map(|start| own.strip_prefix(start));
            bases.any(|base| other.stems.contains(base))
        })
    }

    fn own_content(&self, other: &Self) -> usize {
        self.words.iter().filter(|word| word.has_content() && !other.has(word)).count()
    }

    /// A capital says nothing at the start of a sentence, so a word there is taken for a name unless it is known to be none.
    fn opens_with_a_name_against(&self, other: &Self) -> bool {
        self.words.chunk_by(|a, b| a.clause == b.clause).any(|clause| {
            let first = &clause[0];
            let next = clause.get(1);
            let is_plural = first.form.ends_with('s') && next.is_some_and(|next| !next.form.ends_with('s'));
            let is_verb = first.form.ends_with("ing") || next.is_some_and(|next| next.is_noun);
            let is_unknown = first.form.is_ascii() && LEXICON.word(&first.form).is_none();
            is_unknown && !first.is_noun && !is_plural && !is_verb && !other.has(first)
        })
    }

    /// Whether it has something that can be checked and that `other` lacks.
    fn departs_from(&self, other: &Self) -> bool {
        self.particulars().any(|word| !other.has(word))
            || self.negations() > other.negations()
            || self.negates_a_word_of(other)
            || self.opens_with_a_name_against(other)
    }
}

/// `cosine` is how near the model finds them.
pub fn may_be_rewordings(a: &str, b: &str, cosine: f32) -> bool {
    let a = Wording::of(a);
    let b = Wording::of(b);
    // Chinese has no capitals, so nothing would show that two Chinese texts name different things.
    if a.is_unspaced && b.is_unspaced || !a.can_be_checked() || !b.can_be_checked() {
        return false;
    }
    let scales_clash = !a.own_scales(&b).is_disjoint(&b.own_scales(&a));
    if a.departs_from(&b) || b.departs_from(&a) || scales_clash || a.contrasts_with(&b) {
        return false;
    }
    if a.is_unspaced != b.is_unspaced {
        // Who does what to whom cannot be followed into another language, so the names must keep their order.
        return cosine >= TRANSLATION_COSINE && a.shared_particulars(&b) == b.shared_particulars(&a);
    }
    let changes = a.own_content(&b) + b.own_content(&a);
    cosine >= REWORDING_COSINE && changes >= FEWEST_CHANGES && order::keeps_roles(&a.words, &b.words)
}
