//! How alike two texts are, by the short runs of characters that they share.
//!
//! Runs need no word boundaries and no model, so English and Chinese are treated as one.

use super::{fold, is_unspaced};

/// Words that any two English sentences share.
const FILLER: &[&str] = &[
    "a", "an", "and", "are", "as", "at", "be", "by", "for", "from", "in", "is", "it", "its", "of", "on",
    "or", "that", "the", "this", "to", "was", "with",
];

/// Calls `each` with a hash of every run: three characters of a word, or one and two of unspaced script.
fn runs(text: &str, mut each: impl FnMut(u32)) {
    let mut emit = |[a, b, c]: [char; 3]| {
        let packed = (a as u64) << 42 | (b as u64) << 21 | c as u64;
        each(((packed ^ packed >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32);
    };
    for word in fold(text)
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| word.len() > 4 || !FILLER.contains(word))
    {
        let mut window = [' '; 3];
        for c in word.chars().chain([' ']) {
            let spaced = if is_unspaced(c) { ' ' } else { c };
            let last = window[2];
            if last != ' ' && !is_unspaced(last) {
                emit([if is_unspaced(window[1]) { ' ' } else { window[1] }, last, spaced]);
            }
            if is_unspaced(c) && !matches!(c, '的' | '了' | '是' | '在') {
                emit([' ', ' ', c]);
                if is_unspaced(last) {
                    emit([' ', last, c]);
                }
            }
            window = [window[1], last, c];
        }
    }
}

/// The distinct runs of a text, sorted.
#[derive(Clone, Debug, Default)]
pub struct Shingles(Vec<u32>);

impl Shingles {
    pub fn of(text: &str) -> Self {
        let mut hashes = Vec::with_capacity(text.len());
        runs(text, |run| hashes.push(run));
        hashes.sort_unstable();
        hashes.dedup();
        Self(hashes)
    }

    pub fn as_slice(&self) -> &[u32] {
        &self.0
    }

    /// From 0 to 1: the share of their runs that the two have in common.
    pub fn likeness(&self, other: &Self) -> f32 {
        let mut left_at = 0;
        let mut right_at = 0;
        let mut shared = 0;
        // Each step moves past the smaller hash, or past both. Comparisons are added as 0 or 1 because a
        // processor cannot predict a branch on hashes.
        while let (Some(left), Some(right)) = (self.0.get(left_at), other.0.get(right_at)) {
            shared += usize::from(left == right);
            left_at += usize::from(left <= right);
            right_at += usize::from(right <= left);
        }
        2.0 * shared as f32 / (self.0.len() + other.0.len()).max(1) as f32
    }
}

const SKETCH_BITS: u32 = 512;

/// A text's runs as one cache line of bits. Comparing sketches ranks 100,000 texts in a millisecond.
#[derive(Clone, Copy, Debug)]
pub struct Sketch {
    bits: [u64; SKETCH_BITS as usize / 64],
    set: u32,
}

impl Sketch {
    pub fn of(text: &str) -> Self {
        let mut bits = [0u64; SKETCH_BITS as usize / 64];
        runs(text, |run| bits[(run >> 26) as usize % bits.len()] |= 1 << ((run >> 20) % 64));
        Self { set: bits.iter().map(|word| word.count_ones()).sum(), bits }
    }

    /// An estimate of [`Shingles::likeness`], less what two sketches this full would share by chance.
    pub fn likeness(&self, other: &Self) -> f32 {
        let shared: u32 = self.bits.iter().zip(&other.bits).map(|(a, b)| (a & b).count_ones()).sum();
        let chance = (self.set * other.set) as f32 / SKETCH_BITS as f32;
        (shared as f32 - chance) / ((self.set + other.set) as f32 / 2.0 - chance).max(1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn likeness(a: &str, b: &str) -> f32 {
        Shingles::of(a).likeness(&Shingles::of(b))
    }

    #[test]
    fn rewordings_score_above_strangers_in_both_languages() {
        assert!(
            likeness(
                "A refund never exceeds the captured amount.",
                "Refunds are capped at the captured amount"
            ) > 0.5
        );
        assert!(
            likeness("A refund never exceeds the captured amount.", "The laptop runs Fedora and fish") < 0.15
        );
        assert!(likeness("喜欢先看测试，再看实现。", "习惯先看测试再看实现") > 0.6);
        assert!(likeness("喜欢先看测试，再看实现。", "家里的 NAS 每晚两点备份") < 0.15);
    }
}
