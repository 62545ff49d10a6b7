//! The hooks of notes that have no plain index line to themselves.
//!
//! Real indexes put several pointers on a line, a star or a label before one, or each in a row of a table. An agent
//! loads those hooks like any other, so they are shown and changed where they stand.

use std::collections::HashMap;
use std::ops::Range;

use super::INDEX;
use crate::model::Id;
use crate::text::index::one_line;
use crate::text::passages::{Passage, Share};
use crate::text::{index, passages, splice};

pub struct SharedHooks(HashMap<String, (Range<usize>, String)>);

/// The words that follow a pointer, or else the cells that follow it in a table.
fn words_after<'a>(passage: &Passage<'a>, share: &Share<'a>, hook: &str) -> &'a str {
    if hook.is_empty() && passage.shares.len() == 1 {
        return passage.tail.trim_matches(|c: char| c == '|' || c.is_whitespace());
    }
    // The hook is the end of the share, but for its spacing.
    let length = hook.chars().filter(|c| !c.is_whitespace()).count();
    let letters = share.text.char_indices().rev().filter(|(_, c)| !c.is_whitespace());
    &share.text[letters.take(length).last().map_or(share.text.len(), |(at, _)| at)..]
}

impl SharedHooks {
    pub fn of(index: &str) -> Self {
        let mut hooks = HashMap::new();
        for passage in passages::passages(Id::default(), INDEX, index) {
            for share in &passage.shares {
                let Some((note, listed)) = &share.note else { continue };
                let words = words_after(&passage, share, &listed.hook);
                if !words.is_empty() {
                    let start = words.as_ptr().addr() - index.as_ptr().addr();
                    hooks.entry(note.clone()).or_insert((start..start + words.len(), one_line(words)));
                }
            }
        }
        Self(hooks)
    }

    /// `name` is the note's path from the store's root.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.get(&passages::key(name)).map(|(_, words)| words.as_str())
    }

    /// `index`, which these hooks were read from, with another hook for one note.
    pub fn reworded(&self, index: &str, name: &str, hook: &str) -> String {
        let Some((span, _)) = self.0.get(&passages::key(name)) else { return index.into() };
        let mut span = span.clone();
        if hook.trim().is_empty() {
            span.start = index[..span.start].trim_end_matches([' ', '—', '–', '-', ':', '：']).len();
        }
        splice(index, vec![(span, index::clean_hook(hook))])
    }
}
