//! Messages are stored in compressed blocks, and searched by passage: what one block holds of one turn.

use jiff::Timestamp;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::engine::agent::conversations::Speaker;

/// A block ends before the next turn once it has this many bytes. Larger ones compress better, and open more slowly.
const ENOUGH_BYTES: usize = 24 << 10;
/// A very long turn is cut.
const MOST_BYTES: usize = 64 << 10;
/// A passage's number within its block has to fit a byte.
const MOST_MESSAGES: usize = 256;
const COMPRESSION_LEVEL: i32 = 3;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Message {
    pub speaker: Speaker,
    pub time: Timestamp,
    /// None if it was forgotten.
    pub text: Option<String>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Block {
    /// The number of its first message in the conversation.
    pub first: u32,
    pub messages: Vec<Message>,
}

impl Block {
    /// The number that the next message will have.
    pub fn end(&self) -> u32 {
        self.first + self.messages.len() as u32
    }

    pub fn is_full_before(&self, next: Speaker) -> bool {
        let bytes: usize = self.messages.iter().flat_map(|message| &message.text).map(String::len).sum();
        let limit = if next == Speaker::Person { ENOUGH_BYTES } else { MOST_BYTES };
        bytes >= limit || self.messages.len() == MOST_MESSAGES
    }

    /// Each passage, with the number of its first message.
    pub fn passages(&self) -> impl Iterator<Item = (u32, &[Message])> {
        let mut next = self.first;
        self.messages.chunk_by(|_, later| later.speaker == Speaker::Agent).map(move |passage| {
            let first = next;
            next += passage.len() as u32;
            (first, passage)
        })
    }

    pub fn numbered(self) -> impl Iterator<Item = (u32, Message)> {
        (self.first..).zip(self.messages)
    }
}

/// With a checksum, so that damage is noticed.
pub fn pack(value: &impl Serialize) -> Vec<u8> {
    let compress = || -> std::io::Result<Vec<u8>> {
        let mut compressor = zstd::bulk::Compressor::new(COMPRESSION_LEVEL)?;
        compressor.include_checksum(true)?;
        compressor.compress(&serde_json::to_vec(value)?)
    };
    compress().expect("plain data compresses in memory")
}

pub fn unpack<T: DeserializeOwned>(packed: &[u8]) -> std::io::Result<T> {
    Ok(serde_json::from_slice(&zstd::decode_all(packed)?)?)
}
