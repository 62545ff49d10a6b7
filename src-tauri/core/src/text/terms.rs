//! A text as the words that carry its meaning: stems in spaced scripts, characters and their pairs in Chinese.
//!
//! The runs of three letters that the inbox compares will not do here. Any two long texts share most of
//! them, and none is rare enough to look a text up by.

use super::{fold, is_unspaced};

/// Words that any two sentences share, and the labels that every note has. In order, for searching.
const FILLER: &[&str] = &[
    "a", "about", "all", "also", "always", "an", "and", "any", "apply", "are", "as", "at", "be", "been",
    "by", "can", "do", "does", "each", "every", "for", "from", "get", "gets", "has", "have", "he", "her",
    "his", "how", "i", "if", "in", "into", "is", "it", "its", "must", "of", "on", "or", "our", "rather", "s",
    "she", "should", "so", "t", "than", "that", "the", "their", "them", "then", "there", "they", "this",
    "to", "use", "used", "user", "uses", "using", "was", "we", "when", "which", "why", "will", "with", "you",
];
const FILLER_CHARACTERS: &[char] = &[
    '的', '了', '是', '在', '和', '与', '都', '要', '也', '就', '把', '被', '请', '个', '用', '为', '会',
    '着', '得', '地', '将', '而', '且', '或', '于', '对', '中', '里', '时', '每', '所', '有', '统', '一',
    '律', '必', '须', '不', '别', '勿',
];
/// These say nothing of what a text is about. Whether two texts deny the same is for [`super::agreement`] to tell.
const NEGATIONS: &[&str] =
    &["avoid", "cannot", "dislikes", "doesn", "don", "isn", "never", "no", "not", "without"];
/// Stems are cut to this many letters, which joins "deploys" and "deployment" with no dictionary.
const STEM: usize = 6;

/// A hash whose two lowest bits say what sort of term it is.
pub type Term = u32;
const WORD: Term = 0;
const NUMBER: Term = 1;
const CHARACTER: Term = 2;
const PAIR: Term = 3;

fn term(sort: Term, bytes: &[u8]) -> Term {
    xxhash_rust::xxh3::xxh3_64(bytes) as Term & !3 | sort
}

pub fn is_number(term: Term) -> bool {
    term & 3 == NUMBER
}

/// How much of a word a term stands for. A Chinese word gives two characters and two pairs.
pub fn share(term: Term) -> f32 {
    match term & 3 {
        CHARACTER => 0.35,
        PAIR => 0.1,
        _ => 1.0,
    }
}

fn stem(word: &str) -> &str {
    let bare = ["ing", "ies", "ied", "ed", "es", "ly", "s", "e", "y"]
        .into_iter()
        .find_map(|ending| word.strip_suffix(ending).filter(|bare| bare.len() > 2 && !word.ends_with("ss")))
        .unwrap_or(word);
    let bare = match bare.as_bytes() {
        [_, _, .., a, b] if a == b && a.is_ascii() => &bare[..bare.len() - 1],
        _ => bare,
    };
    bare.char_indices().nth(STEM).map_or(bare, |(end, _)| &bare[..end])
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Terms {
    /// Distinct and sorted.
    pub all: Vec<Term>,
}

impl Terms {
    pub fn of(text: &str) -> Self {
        let text = fold(text);
        let mut terms = Self::default();
        let mut word_start = None;
        let mut previous_unspaced = None::<char>;
        for (at, c) in text.char_indices().chain([(text.len(), ' ')]) {
            let unspaced = !c.is_ascii() && is_unspaced(c);
            // The dots of a version hold it together.
            let in_number =
                || word_start.is_some() && text[at + 1..].starts_with(|c: char| c.is_ascii_digit());
            if !unspaced && (c.is_alphanumeric() || c == '.' && in_number()) {
                word_start.get_or_insert(at);
            } else if let Some(start) = word_start.take() {
                terms.add_word(&text[start..at]);
            }
            if !unspaced {
                previous_unspaced = None;
                continue;
            }
            if !FILLER_CHARACTERS.contains(&c) {
                terms.all.push(term(CHARACTER, &u32::from(c).to_le_bytes()));
                if let Some(previous) = previous_unspaced {
                    let pair = u64::from(previous) << 32 | u64::from(c);
                    terms.all.push(term(PAIR, &pair.to_le_bytes()));
                }
                previous_unspaced = Some(c);
            }
        }
        terms.all.sort_unstable();
        terms.all.dedup();
        terms
    }

    fn add_word(&mut self, word: &str) {
        if word.bytes().any(|c| c.is_ascii_digit()) {
            self.all.push(term(NUMBER, word.as_bytes()));
        } else if !NEGATIONS.contains(&word) && FILLER.binary_search(&word).is_err() {
            self.all.push(term(WORD, stem(word).as_bytes()));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn forms_of_a_word_are_one_term() {
        assert!(FILLER.is_sorted());
        assert_eq!(Terms::of("Running the deploys, squashed"), Terms::of("run deployment; SQUASHES"));
        assert_ne!(Terms::of("Node 1.8"), Terms::of("Node 8.1"));
    }
}
