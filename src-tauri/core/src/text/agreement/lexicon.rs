//! What is known about particular words. The lists are in `lexicon.txt`, which explains each.

use std::collections::HashMap;
use std::sync::LazyLock;

/// How much it matters that only one of two texts has a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Weight {
    /// Not at all, and neither does its place.
    Grammar,
    /// Not at all, but the words on its two sides may not change places.
    Light,
    /// Not unless the other text has another value of the same scale.
    Scale(usize),
    /// Not unless it takes the place of another word.
    Thing,
    /// Only as a small addition. Any word that the lexicon lacks is one of these.
    Content,
    /// Unless it is a detail added to a long statement.
    Name,
    /// It always does: a number, some code, a status.
    Decisive,
    Negation,
}

#[derive(Clone)]
pub struct Entry {
    /// The first of its synonyms, or else its stem.
    pub meaning: String,
    pub weight: Weight,
}

pub struct Lexicon {
    spelled: HashMap<String, Entry>,
    stems: HashMap<String, Entry>,
}

pub static LEXICON: LazyLock<Lexicon> = LazyLock::new(|| Lexicon::parse(include_str!("lexicon.txt")));

/// An English word less its grammatical endings. Endings that change the meaning, such as -less and -ee, stay.
pub fn stem(word: &str) -> String {
    let mut stem = word;
    for endings in [&["ies", "es", "s"][..], &["ing", "ied", "ed", "ly", "ment", "ion"], &["e", "y"]] {
        let bare = endings.iter().find_map(|ending| stem.strip_suffix(ending).filter(|bare| bare.len() > 2));
        if let Some(bare) = bare
            && !stem.ends_with("ss")
            && !stem.ends_with("ee")
        {
            stem = bare;
        }
    }
    match stem.as_bytes() {
        [_, _, .., a, b] if a == b && a.is_ascii() && *a != b'e' => stem[..stem.len() - 1].into(),
        _ => stem.into(),
    }
}

impl Lexicon {
    fn parse(text: &str) -> Self {
        let mut lexicon = Self { spelled: HashMap::new(), stems: HashMap::new() };
        let mut section = "";
        for (number, line) in text.lines().enumerate() {
            if line.starts_with('[') {
                section = line;
            } else if !line.starts_with('#') {
                let weight = match section {
                    "[grammar]" => Weight::Grammar,
                    "[light]" => Weight::Light,
                    "[scales]" => Weight::Scale(number),
                    "[things]" => Weight::Thing,
                    "[synonyms]" => Weight::Content,
                    "[negations]" => Weight::Negation,
                    _ => Weight::Decisive,
                };
                for words in line.split('|') {
                    lexicon.add(words, weight);
                }
            }
        }
        lexicon
    }

    fn add(&mut self, words: &str, weight: Weight) {
        let are_synonyms = !matches!(weight, Weight::Grammar | Weight::Light);
        let first = words.split_whitespace().next();
        for word in words.split_whitespace() {
            let meaning = if are_synonyms { first.unwrap_or(word).into() } else { stem(word) };
            let entry = Entry { meaning, weight };
            self.spelled.insert(word.replace('_', " "), entry.clone());
            // A short word's stem is too often another's: "not" and "note", "off" and "offing".
            let is_inflected =
                word.len() > 3 || matches!(weight, Weight::Light | Weight::Thing | Weight::Content);
            if word.is_ascii() && weight != Weight::Grammar && is_inflected {
                self.stems.entry(stem(word)).or_insert(entry);
            }
        }
    }

    /// A word or phrase in lower case, just as it is listed.
    pub fn spelled(&self, words: &str) -> Option<Entry> {
        self.spelled.get(words).cloned()
    }

    /// An English word in lower case, in any of its forms.
    pub fn word(&self, word: &str) -> Option<Entry> {
        self.spelled(word).or_else(|| self.stems.get(&stem(word)).cloned())
    }
}
