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

struct Wording<'t> {
    text: &'t str,
    words: Vec<Word>,
    is_unspaced: bool,
}

impl<'t> Wording<'t> {
    fn of(text: &'t str) -> Self {
        Self { text, words: words(text), is_unspaced: text.contains(is_unspaced) }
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

    /// Whether it has one of some names for a thing, which are parted by spaces.
    fn names(&self, member: &str) -> bool {
        member.split_whitespace().any(|name| {
            if !name.is_ascii() {
                return self.text.contains(name);
            }
            let name = stem(name);
            self.words.iter().any(|word| stem(&word.form) == name)
        })
    }

    /// Whether each names a thing of some kind that the other does not, as "wife" and "husband".
    fn contrasts_with(&self, other: &Self) -> bool {
        CONTRASTS.lines().filter(|line| !line.starts_with('#')).any(|kind| {
            let has_own =
                |a: &Self, b: &Self| kind.split('|').any(|member| a.names(member) && !b.names(member));
            has_own(self, other) && has_own(other, self)
        })
    }

    fn own_content(&self, other: &Self) -> usize {
        self.words.iter().filter(|word| word.has_content() && !other.has(word)).count()
    }

    /// A capital says nothing at the start of a sentence, so an unknown word there may be a name.
    fn opens_with_a_name_against(&self, other: &Self) -> bool {
        let is_unknown = |word: &Word| word.form.is_ascii() && LEXICON.word(&word.form).is_none();
        self.words.first().is_some_and(|first| is_unknown(first) && !other.has(first))
    }
}

/// `cosine` is how near the model finds them.
pub fn may_be_rewordings(a: &str, b: &str, cosine: f32) -> bool {
    let a = Wording::of(a);
    let b = Wording::of(b);
    // Chinese has no capitals, so nothing would show that two Chinese texts name different things.
    if a.is_unspaced && b.is_unspaced || a.words.len().max(b.words.len()) > MOST_WORDS {
        return false;
    }
    let particulars_differ = a.particulars().any(|word| !b.has(word))
        || b.particulars().any(|word| !a.has(word))
        || a.opens_with_a_name_against(&b) && b.opens_with_a_name_against(&a);
    let scales_clash = !a.own_scales(&b).is_disjoint(&b.own_scales(&a));
    if particulars_differ || scales_clash || a.negations() != b.negations() || a.contrasts_with(&b) {
        return false;
    }
    if a.is_unspaced != b.is_unspaced {
        // Who does what to whom cannot be followed into another language, so the names must keep their order.
        return cosine >= TRANSLATION_COSINE && a.shared_particulars(&b) == b.shared_particulars(&a);
    }
    let changes = a.own_content(&b) + b.own_content(&a);
    cosine >= REWORDING_COSINE && changes >= FEWEST_CHANGES && order::keeps_roles(&a.words, &b.words)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_translation_is_believed_only_if_all_that_can_be_checked_is_the_same() {
        let same = |a, b| may_be_rewordings(a, b, 0.99);
        assert!(same("The user's wife has two cats.", "用户的妻子有两只猫。"));
        for other in ["用户的丈夫有两只猫。", "用户的妻子有三只猫。", "用户的妻子没有两只猫。"]
        {
            assert!(!same("The user's wife has two cats.", other), "{other}");
        }
        assert!(!same("The user lives in Beijing.", "用户住在上海。"));
        assert!(!same("The user prefers light themes.", "用户喜欢深色主题。"));
    }
}
