//! Masking a secret where a later text repeats it with nothing to give it away.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::mask::masked;
use super::{find, mask};
use crate::text::splice;

/// So many lines of secrets are remembered. A private key has dozens.
const REMEMBERED: usize = 128;

/// Enough to know a secret again, and too little to tell what it is.
#[derive(PartialEq, Serialize, Deserialize)]
struct Trace {
    first_byte: u8,
    length: usize,
    hash: u32,
}

impl Trace {
    fn of(secret: &str) -> Option<Self> {
        let bytes = secret.as_bytes();
        Some(Self { first_byte: *bytes.first()?, length: bytes.len(), hash: xxh3_64(bytes) as u32 })
    }
}

/// The latest secrets in a series of texts. It holds none of them, so it may be stored.
#[derive(Default, Serialize, Deserialize)]
pub struct SeenSecrets(VecDeque<Trace>);

impl SeenSecrets {
    /// The next text of the series, with its own secrets and the earlier ones masked.
    pub fn mask(&mut self, text: String) -> String {
        let own: Vec<Trace> =
            find(&text).flat_map(|found| found.secret.lines().map(str::trim)).filter_map(Trace::of).collect();
        let text = if own.is_empty() { text } else { mask(&text) };
        let text = self.mask_repeats(text);
        for trace in own {
            self.0.retain(|earlier| *earlier != trace);
            self.0.truncate(REMEMBERED - 1);
            self.0.push_front(trace);
        }
        text
    }

    fn mask_repeats(&self, text: String) -> String {
        let mut edits = Vec::new();
        for trace in &self.0 {
            for start in memchr::memchr_iter(trace.first_byte, text.as_bytes()) {
                let span = start..start + trace.length;
                if let Some(secret) = text.get(span.clone())
                    && Trace::of(secret).as_ref() == Some(trace)
                {
                    edits.push((span, masked(secret)));
                }
            }
        }
        if edits.is_empty() { text } else { splice(&text, edits) }
    }
}
