//! Which model this is, and what its files must hold.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use ring::digest::{Context, SHA256};

/// Its name on the Hugging Face hub. It is by the Sentence Transformers project, under the Apache 2.0 licence.
pub const NAME: &str = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2";
/// The commit that the hashes are of.
pub const REVISION: &str = "e8f8c211226b894fcb81acc59f3b34ba3efd5f42";

pub struct ModelFile {
    pub name: &'static str,
    pub bytes: u64,
    sha256: &'static str,
}

pub const TOKENIZER: ModelFile = ModelFile {
    name: "tokenizer.json",
    bytes: 9_081_518,
    sha256: "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8",
};
pub const WEIGHTS: ModelFile = ModelFile {
    name: "model.safetensors",
    bytes: 470_641_600,
    sha256: "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
};
pub const FILES: [ModelFile; 2] = [TOKENIZER, WEIGHTS];

impl ModelFile {
    /// Whether `path` holds exactly this file. It reads all of it.
    pub fn is_whole(&self, path: &Path) -> io::Result<bool> {
        let mut file = File::open(path)?;
        if file.metadata()?.len() != self.bytes {
            return Ok(false);
        }
        let mut hash = Context::new(&SHA256);
        let mut buffer = vec![0; 1 << 18];
        loop {
            let length = file.read(&mut buffer)?;
            if length == 0 {
                break;
            }
            hash.update(&buffer[..length]);
        }
        let hex: String = hash.finish().as_ref().iter().map(|byte| format!("{byte:02x}")).collect();
        Ok(hex == self.sha256)
    }
}
