//! Knowing a forgotten text again without keeping it.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::engine::history::History;
use crate::model::Result;
use crate::text::{fold, words};

/// The key in the history's `meta`.
const KEY: &str = "forgotten";
/// A text with fewer bytes than this in its words turns up by chance, and its hash would give it away.
const SHORTEST: usize = 8;
/// Any large odd number makes a polynomial hash.
const BASE: u64 = 0x9e37_79b9_7f4a_7c15;

/// Hashes of the texts that were forgotten, by their number of words.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ForgottenTexts(BTreeMap<usize, BTreeSet<u64>>);

/// The hash of no words, of the first word, of the first two, and so on. Any run's hash follows from two of them.
fn running_hashes(words: &[&str]) -> Vec<u64> {
    let mut hash = 0_u64;
    let mut hashes = vec![hash];
    for word in words {
        hash = hash.wrapping_mul(BASE).wrapping_add(xxh3_64(word.as_bytes()));
        hashes.push(hash);
    }
    hashes
}

impl ForgottenTexts {
    pub fn load(history: &History) -> Result<Self> {
        Ok(history.meta(KEY)?.unwrap_or_default())
    }

    /// Whether `text` is or holds a forgotten text, whatever its case, spacing and punctuation.
    pub fn are_in(&self, text: &str) -> bool {
        if self.0.is_empty() {
            return false;
        }
        let running = running_hashes(&words(&fold(text)));
        self.0.range(..running.len()).any(|(&count, forgotten)| {
            let shift = BASE.wrapping_pow(count as u32);
            let mut runs = running.iter().zip(&running[count..]);
            runs.any(|(start, end)| forgotten.contains(&end.wrapping_sub(start.wrapping_mul(shift))))
        })
    }

    pub(super) fn add<'a>(history: &History, texts: impl IntoIterator<Item = &'a str>) -> Result<()> {
        let mut all = Self::load(history)?;
        for text in texts {
            all.insert(text, SHORTEST);
        }
        history.set_meta(KEY, Some(all))
    }

    /// Unless its words have fewer bytes than `shortest`.
    pub(super) fn insert(&mut self, text: &str, shortest: usize) {
        let folded = fold(text);
        let words = words(&folded);
        if words.iter().map(|word| word.len()).sum::<usize>() >= shortest {
            self.0.entry(words.len()).or_default().insert(running_hashes(&words)[words.len()]);
        }
    }
}
