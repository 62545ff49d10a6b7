//! What a transcript shows an agent to have done with a memory. Text is known only by the hashes of its lines.

use std::collections::HashSet;
use std::path::Path;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::Turn;
use crate::text::fold;

/// What an agent did with a memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Deed {
    /// It wrote a file that was not there.
    Created,
    /// It wrote a whole file, and the transcript does not say whether one was there.
    Written,
    /// It added text to a file or a store.
    Changed,
    /// A background job wrote a file, and the transcript does not say what.
    SavedInBackground,
    Loaded,
    Recalled,
    Read,
    Cited,
}

impl Deed {
    pub fn is_write(self) -> bool {
        matches!(self, Self::Created | Self::Written | Self::Changed | Self::SavedInBackground)
    }
}

/// What a deed was done to. Where no file is named, only the text tells which item is meant.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Target {
    /// As the transcript spells it.
    File(String),
    /// Some store that the agent is given, through its prompt or a tool of its own.
    OwnMemory,
    /// Any store, through an MCP server.
    Served,
}

/// A deed that a transcript shows to have succeeded.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Evidence {
    pub deed: Deed,
    pub target: Target,
    pub time: Timestamp,
    pub turn: Option<Turn>,
    /// The lines that were added, loaded or seen, where the transcript has them.
    pub lines: Vec<LineHash>,
}

impl Evidence {
    pub fn of(deed: Deed, file: &str, time: Timestamp) -> Self {
        Self::of_text(deed, Target::File(file.into()), Vec::new(), time)
    }

    pub fn of_text(deed: Deed, target: Target, lines: Vec<LineHash>, time: Timestamp) -> Self {
        Self { deed, target, time, turn: None, lines }
    }
}

/// Only Markdown can be a memory. Most of what an agent reads and writes is code, and is not recorded.
pub fn may_be_memory(file: &str) -> bool {
    Path::new(file).extension().is_some_and(|extension| extension.eq_ignore_ascii_case("md"))
}

/// A line is known by this whatever its case, its spacing and its bullet.
pub type LineHash = u64;

/// None for a line without a word.
pub fn line_hash(line: &str) -> Option<LineHash> {
    let folded = fold(line);
    let mut words: Vec<&str> = folded.split_whitespace().collect();
    if matches!(words.first(), Some(&("-" | "*" | "+"))) {
        words.remove(0);
    }
    folded.contains(char::is_alphanumeric).then(|| xxh3_64(words.join(" ").as_bytes()))
}

pub fn line_hashes(text: &str) -> Vec<LineHash> {
    text.lines().filter_map(line_hash).collect()
}

/// An edit repeats the lines around it, which are not its own.
pub fn added_lines(before: &str, after: &str) -> Vec<LineHash> {
    let old: HashSet<LineHash> = line_hashes(before).into_iter().collect();
    let mut lines = line_hashes(after);
    lines.retain(|line| !old.contains(line));
    lines
}

/// The same from the lines of a diff, in which a line that has only moved is both removed and added.
pub fn added_by_diff<'a>(diff: impl Iterator<Item = &'a str> + Clone) -> Vec<LineHash> {
    let signed = |sign: char| diff.clone().filter_map(move |line| line_hash(line.strip_prefix(sign)?));
    let removed: HashSet<LineHash> = signed('-').collect();
    signed('+').filter(|line| !removed.contains(line)).collect()
}

/// A line less the stamps and tags, such as `[2026-11-02]`, that a tool puts before an entry's words.
pub fn without_tags(line: &str) -> &str {
    let mut words = line.trim_start_matches(['-', ' ']);
    while let Some((_, rest)) = words.strip_prefix('[').and_then(|tag| tag.split_once(']')) {
        words = rest.trim_start();
    }
    words
}
