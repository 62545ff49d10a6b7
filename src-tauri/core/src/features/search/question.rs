//! What was typed, as the stems, characters and pairs to look for.
//!
//! No text is stemmed ahead of time. The forms of a word all start alike, so a scan finds that start, and only the
//! few words that have it are stemmed. A search therefore needs no index, and a first one is as quick as a later one.

use std::collections::HashMap;
use std::ops::Range;

use memchr::memmem::Finder;

use super::haystack::is_in_word;
use crate::text::fold;
use crate::text::stems::{Unit, stem, units};

/// Each needle costs a scan, and has a bit in a [`Needles`].
const MOST_NEEDLES: usize = 48;
/// A typed word of this many letters also finds the words that start with it: "postgres" finds "postgresql".
const SHORTEST_START: usize = 5;
const QUESTION_WORDS: [&str; 17] = [
    "are", "can", "did", "do", "does", "has", "have", "how", "is", "should", "was", "what", "when", "where",
    "which", "who", "why",
];
const QUESTION_MARKS: [&str; 8] = ["?", "什么", "怎么", "如何", "多少", "哪", "谁", "吗"];

/// A set of a question's needles, a bit for each.
pub type Needles = u64;

/// Which needles the words seen so far are a form of, so that no word is stemmed twice.
#[derive(Default)]
pub struct SeenWords(HashMap<Box<str>, Needles>);

struct Word {
    typed: String,
    stem: String,
}

pub struct Needle {
    /// What every match starts with.
    start: Finder<'static>,
    /// None in a script without spaces, where the start is all there is.
    word: Option<Word>,
    /// One character is too little to match by, unless the query is a sentence.
    pub is_character: bool,
    /// How much of a word it stands for, and once its matches are counted, how rare it is too.
    pub weight: f32,
}

/// Stemming may change the last letter that it keeps: "study" gives "studi", "hoping" "hope" and "possibility" "possibl".
fn start_of_forms<'a>(typed: &'a str, stem: &str) -> &'a str {
    let certain = stem.strip_suffix(['i', 'e', 'l']).filter(|rest| rest.len() > 1).unwrap_or(stem);
    let shared = typed.chars().zip(certain.chars()).take_while(|(a, b)| a == b);
    &typed[..typed.ceil_char_boundary(shared.map(|(c, _)| c.len_utf8()).sum::<usize>().max(1))]
}

impl Needle {
    fn of(unit: Unit) -> Self {
        let (start, word, weight) = match unit {
            Unit::Word(typed) => {
                let stem = stem(typed).into_owned();
                (start_of_forms(typed, &stem), Some(Word { typed: typed.into(), stem }), 1.0)
            }
            // A Chinese word gives two characters and a pair, and shares two more pairs with its neighbours.
            Unit::Character(character) => (character, None, 0.35),
            Unit::Pair(pair) => (pair, None, 0.5),
        };
        let is_character = matches!(unit, Unit::Character(_));
        Self { start: Finder::new(start).into_owned(), word, is_character, weight }
    }

    fn start(&self) -> &str {
        str::from_utf8(self.start.needle()).unwrap_or_default()
    }

    fn key(&self) -> &str {
        self.word.as_ref().map_or(self.start(), |word| &word.stem)
    }
}

#[derive(Default)]
pub struct Question {
    pub needles: Vec<Needle>,
    /// It reads as a question, so a text that happens to hold all its words need not be the answer.
    pub is_sentence: bool,
}

impl Question {
    pub fn of(text: &str) -> Self {
        let folded = fold(text);
        let mut needles: Vec<Needle> = Vec::new();
        for needle in units(&folded).into_iter().map(Needle::of) {
            if needles.len() == MOST_NEEDLES {
                break;
            }
            if needles.iter().all(|known| known.key() != needle.key()) {
                needles.push(needle);
            }
        }
        let opens_a_question = folded
            .trim_start()
            .split_once([' ', '\'', '’'])
            .is_some_and(|(first, _)| QUESTION_WORDS.contains(&first));
        let is_sentence = opens_a_question || QUESTION_MARKS.iter().any(|mark| folded.contains(mark));
        Self { is_sentence: is_sentence && !needles.is_empty(), needles }
    }

    /// Whether one of its words has forms that do not hold it as typed, as "squash" does not hold "squashing".
    pub fn has_other_forms(&self) -> bool {
        self.needles
            .iter()
            .any(|needle| needle.word.as_ref().is_some_and(|word| word.typed != needle.start()))
    }

    /// Whether it could match a text that does not hold every word as typed.
    pub fn has_parts(&self) -> bool {
        let parts = self.needles.iter().filter(|needle| !needle.is_character).count();
        parts > 1 || self.is_sentence || self.has_other_forms()
    }

    /// What a text must hold to have a form of every word.
    pub fn starts(&self) -> Vec<String> {
        self.needles.iter().map(|needle| needle.start().into()).collect()
    }

    pub fn weight_of(&self, needles: Needles) -> f32 {
        let mut weight = 0.0;
        let mut left = needles;
        while left != 0 {
            weight += self.needles[left.trailing_zeros() as usize].weight;
            left &= left - 1;
        }
        weight
    }

    /// Calls `found` with each match in some folded text, and the number of its needle, one needle after another.
    pub fn find(&self, text: &str, seen: &mut SeenWords, mut found: impl FnMut(Range<usize>, usize)) {
        for (number, needle) in self.needles.iter().enumerate() {
            for start in needle.start.find_iter(text.as_bytes()) {
                let Some(word) = &needle.word else {
                    found(start..start + needle.start.needle().len(), number);
                    continue;
                };
                if text[..start].ends_with(is_in_word) {
                    continue;
                }
                let rest = &text[start..];
                let form = &rest[..rest.find(|c| !is_in_word(c)).unwrap_or(rest.len())];
                if form == word.typed || self.needles_of(form, seen) & (1 << number) != 0 {
                    found(start..start + form.len(), number);
                }
            }
        }
    }

    fn needles_of(&self, form: &str, seen: &mut SeenWords) -> Needles {
        if let Some(needles) = seen.0.get(form) {
            return *needles;
        }
        let stem = stem(form);
        let mut needles = 0;
        for (number, needle) in self.needles.iter().enumerate() {
            let Some(word) = &needle.word else { continue };
            if word.stem == stem || word.typed.len() >= SHORTEST_START && form.starts_with(&word.typed) {
                needles |= 1 << number;
            }
        }
        seen.0.insert(form.into(), needles);
        needles
    }
}
