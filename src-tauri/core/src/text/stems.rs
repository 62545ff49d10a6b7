//! The words that a text is searched and ranked by: English stems, and Chinese characters and their pairs.

use std::borrow::Cow;

use rust_stemmers::{Algorithm, Stemmer};

use super::{fold, is_unspaced, tokens};

/// Words that say nothing of what a text is about, and the stumps of "doesn't" and "we've". In order, for searching.
const STOP_WORDS: &[&str] = &[
    "a", "about", "after", "again", "all", "also", "am", "an", "and", "any", "are", "aren", "as", "at", "be",
    "because", "been", "before", "being", "both", "but", "by", "can", "could", "d", "did", "didn", "do",
    "does", "doesn", "doing", "don", "during", "each", "for", "from", "had", "has", "have", "having", "he",
    "her", "here", "hers", "him", "his", "how", "i", "if", "in", "into", "is", "isn", "it", "its", "ll", "m",
    "many", "me", "might", "much", "must", "my", "no", "not", "of", "on", "or", "our", "re", "s", "shall",
    "she", "should", "so", "some", "such", "t", "than", "that", "the", "their", "them", "then", "there",
    "these", "they", "this", "those", "to", "too", "us", "ve", "very", "was", "wasn", "we", "were", "what",
    "when", "where", "which", "while", "who", "whom", "whose", "why", "will", "with", "would", "you", "your",
];
/// The same for Chinese. They are left out alone, and kept in pairs: 的 says nothing, and 目的 does.
const STOP_CHARACTERS: &str = "的了是在和与都也就把被请个吗呢吧啊什么哪怎谁我你他她它们这那有";
/// No English word is longer, and stemming a long run of letters is slow.
const LONGEST_STEMMED: usize = 40;

/// A part of some folded text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit<'a> {
    /// Of a script that is written with spaces.
    Word(&'a str),
    /// One character of a script that is not.
    Character(&'a str),
    /// Two such characters side by side, which is most Chinese words.
    Pair(&'a str),
}

/// What some folded text is searched by, in order, less its stop words.
pub fn units(folded: &str) -> Vec<Unit<'_>> {
    let is_stop_character = |character: &str| STOP_CHARACTERS.contains(character);
    let mut units = Vec::new();
    let mut start = 0;
    let mut previous_character = None;
    for token in tokens(folded) {
        let end = start + token.len();
        if token.starts_with(is_unspaced) {
            if let Some(previous) = previous_character
                && !(is_stop_character(previous) && is_stop_character(token))
            {
                units.push(Unit::Pair(&folded[start - previous.len()..end]));
            }
            if !is_stop_character(token) {
                units.push(Unit::Character(token));
            }
            previous_character = Some(token);
        } else {
            if token.starts_with(char::is_alphanumeric) && !is_stop_word(token) {
                units.push(Unit::Word(token));
            }
            previous_character = None;
        }
        start = end;
    }
    units
}

/// Negations are stop words too. Whether two texts deny the same is for [`super::agreement`] to tell.
pub fn is_stop_word(folded: &str) -> bool {
    STOP_WORDS.binary_search(&folded).is_ok()
}

/// What the forms of a folded word have in common, by the Snowball rules for English.
pub fn stem(word: &str) -> Cow<'_, str> {
    if word.len() > LONGEST_STEMMED {
        return Cow::Borrowed(word);
    }
    Stemmer::create(Algorithm::English).stem(word)
}

/// The terms of any text, in order and with repeats: "Squashing the commits" gives "squash" and "commit".
pub fn stems(text: &str) -> Vec<String> {
    let term = |unit| match unit {
        Unit::Word(word) => stem(word).into_owned(),
        Unit::Character(text) | Unit::Pair(text) => text.to_owned(),
    };
    units(&fold(text)).into_iter().map(term).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_comes_to_its_stems_characters_and_pairs() {
        assert!(STOP_WORDS.is_sorted());
        assert_eq!(stems("Why are we SQUASHING the commits?"), ["squash", "commit"]);
        assert_eq!(stems("端口是什么"), ["端", "端口", "口", "口是"]);
    }
}
