//! Text as the model's tokens: each word is cut into the likeliest run of known pieces.
//!
//! The general `tokenizers` crate gives the same tokens, but takes a second and 300 MB to load this vocabulary.

use std::collections::HashMap;
use std::io;
use std::path::Path;

use serde::Deserialize;
use spm_precompiled::Precompiled;

const START: u32 = 0;
const END: u32 = 2;
const UNKNOWN: u32 = 3;
/// The model was trained on no more, the two marks included.
const MOST_TOKENS: usize = 128;
/// Text past this cannot be among the tokens that are kept.
const MOST_BYTES: usize = 8192;
/// In characters.
const LONGEST_PIECE: usize = 16;
/// How much less likely than the rarest piece an unknown character is taken to be.
const UNKNOWN_PENALTY: f64 = 10.0;
/// Stands for the space before a word.
const WORD_START: char = '▁';

#[derive(Deserialize)]
struct TokenizerFile {
    normalizer: Precompiled,
    model: Vocabulary,
}

#[derive(Deserialize)]
struct Vocabulary {
    vocab: Vec<(Box<str>, f64)>,
}

#[derive(Clone, Copy)]
struct Piece {
    token: u32,
    /// The logarithm of how likely it is.
    score: f64,
}

/// The best way to cut a word up to some character.
#[derive(Clone, Copy)]
struct Cut {
    score: f64,
    last_token: u32,
    /// The character at which the last token starts.
    last_start: usize,
}

pub struct Tokenizer {
    normalizer: Precompiled,
    pieces: HashMap<Box<str>, Piece>,
    unknown: Piece,
}

impl Tokenizer {
    pub fn load(path: &Path) -> io::Result<Self> {
        let file: TokenizerFile = serde_json::from_slice(&std::fs::read(path)?)?;
        let mut pieces = HashMap::with_capacity(file.model.vocab.len());
        let mut rarest = 0.0_f64;
        for (token, (text, score)) in (0..).zip(file.model.vocab) {
            // The model's own marks, such as `<s>`, score zero. In a person's text they are only text.
            if score < 0.0 {
                rarest = rarest.min(score);
                pieces.insert(text, Piece { token, score });
            }
        }
        let unknown = Piece { token: UNKNOWN, score: rarest - UNKNOWN_PENALTY };
        Ok(Self { normalizer: file.normalizer, pieces, unknown })
    }

    pub fn tokens(&self, text: &str) -> Vec<u32> {
        let normal = self.normalizer.normalize_string(&text[..text.floor_char_boundary(MOST_BYTES)]);
        let mut tokens = vec![START];
        for word in normal.split_whitespace() {
            if tokens.len() >= MOST_TOKENS {
                break;
            }
            tokens.extend(self.cut(&format!("{WORD_START}{word}")));
        }
        tokens.truncate(MOST_TOKENS - 1);
        tokens.push(END);
        tokens
    }

    /// The Viterbi algorithm: the best cut up to each character extends the best cut up to an earlier one.
    fn cut(&self, word: &str) -> Vec<u32> {
        let offsets: Vec<usize> = word.char_indices().map(|(at, _)| at).chain([word.len()]).collect();
        let length = offsets.len() - 1;
        let mut best = vec![Cut { score: f64::NEG_INFINITY, last_token: UNKNOWN, last_start: 0 }; length + 1];
        best[0].score = 0.0;
        for start in 0..length {
            for end in start + 1..=length.min(start + LONGEST_PIECE) {
                let piece = match self.pieces.get(&word[offsets[start]..offsets[end]]) {
                    Some(piece) => *piece,
                    None if end == start + 1 => self.unknown,
                    None => continue,
                };
                let score = best[start].score + piece.score;
                if score > best[end].score {
                    best[end] = Cut { score, last_token: piece.token, last_start: start };
                }
            }
        }
        let mut tokens = Vec::new();
        let mut end = length;
        while end > 0 {
            tokens.push(best[end].last_token);
            end = best[end].last_start;
        }
        tokens.reverse();
        tokens.dedup_by(|a, b| *a == UNKNOWN && *b == UNKNOWN);
        tokens
    }
}
