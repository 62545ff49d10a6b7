//! The sentence model behind search by meaning: its files, fetching them, and turning text into vectors.
//!
//! This is a crate of its own so that its arithmetic is compiled once, and optimised even in a debug build.
//! It is also the only code in Memtend that itself opens a network connection.

mod bert;
mod files;
mod hub;
mod tokenizer;
mod vector;
mod weights;

use std::io;
use std::path::Path;

use bert::Bert;
pub use files::{FILES, ModelFile, NAME, REVISION};
pub use hub::Hub;
use tokenizer::Tokenizer;
pub use vector::{DIMENSIONS, Vector};

/// The model in memory. It takes about 110 MB.
pub struct Encoder {
    tokenizer: Tokenizer,
    bert: Bert,
}

impl Encoder {
    /// Check the folder with [`ModelFile::is_whole`] first: the shapes in other files are not looked at.
    pub fn load(folder: &Path) -> io::Result<Self> {
        Ok(Self {
            tokenizer: Tokenizer::load(&folder.join(files::TOKENIZER.name))?,
            bert: Bert::load(&folder.join(files::WEIGHTS.name))?,
        })
    }

    /// A vector for each text, of which the model reads the first 128 tokens. A dozen at once go faster than one.
    pub fn encode(&self, texts: &[&str]) -> io::Result<Vec<Vector>> {
        let tokens: Vec<Vec<u32>> = texts.iter().map(|text| self.tokenizer.tokens(text)).collect();
        Ok(self.bert.pooled(&tokens)?.iter().map(|values| Vector::of(values)).collect())
    }
}
