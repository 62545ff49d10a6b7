//! The words of a text as the index knows them: hashes of their stems, since SQLite keeps a deleted term for a while.

use std::collections::HashMap;

use xxhash_rust::xxh3::xxh3_64;

use crate::text::fold;
use crate::text::stems::{Unit, stem, units};

pub type Term = u32;

const DIGITS: &[u8; 32] = b"0123456789abcdefghijklmnopqrstuv";
/// Six digits spell a term. Two words rarely share one, and a match is checked against the text.
const TERM_BITS: usize = 30;
/// Beyond this many, most are ids that will not be met again.
const MOST_REMEMBERED: usize = 100_000;

fn term(stem: &str) -> Term {
    (xxh3_64(stem.as_bytes()) >> (64 - TERM_BITS)) as Term
}

/// Stemming is the slowest part of indexing, so each word is stemmed once.
#[derive(Default)]
pub struct Vocabulary(HashMap<u64, Term>);

impl Vocabulary {
    pub fn term_of(&mut self, unit: Unit) -> Term {
        match unit {
            Unit::Word(word) => *self.0.entry(xxh3_64(word.as_bytes())).or_insert_with(|| term(&stem(word))),
            Unit::Character(text) | Unit::Pair(text) => term(text),
        }
    }

    /// The distinct terms of some texts, as the words of a document or a query of SQLite's full-text index.
    pub fn spell<'a>(&mut self, texts: impl IntoIterator<Item = &'a str>) -> String {
        if self.0.len() > MOST_REMEMBERED {
            self.0.clear();
        }
        let mut terms = Vec::new();
        for text in texts {
            terms.extend(units(&fold(text)).into_iter().map(|unit| self.term_of(unit)));
        }
        terms.sort_unstable();
        terms.dedup();
        let mut spelled = String::with_capacity(terms.len() * 7);
        for term in terms {
            spelled.extend(
                (0..TERM_BITS).step_by(5).map(|shift| char::from(DIGITS[(term >> shift) as usize % 32])),
            );
            spelled.push(' ');
        }
        spelled
    }
}
