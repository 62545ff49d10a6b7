//! Looking for many texts at once, so that forgetting a thousand items reads each file once.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use aho_corasick::AhoCorasick;

/// Only this many bytes of each text go into the automaton, since a text may be a whole note.
const START: usize = 48;

pub struct Needles {
    starts: AhoCorasick,
    /// For each start, the texts that begin with it.
    texts: Vec<BTreeSet<Vec<u8>>>,
}

impl Needles {
    pub fn new(texts: impl IntoIterator<Item = impl Into<Vec<u8>>>) -> Self {
        let mut by_start = BTreeMap::<Vec<u8>, BTreeSet<Vec<u8>>>::new();
        for text in texts.into_iter().map(Into::into).filter(|text| !text.is_empty()) {
            by_start.entry(text[..text.len().min(START)].into()).or_default().insert(text);
        }
        let starts = AhoCorasick::new(by_start.keys()).expect("short texts fit an automaton");
        Self { starts, texts: by_start.into_values().collect() }
    }

    fn find<'a>(&'a self, bytes: &'a [u8]) -> impl Iterator<Item = Range<usize>> + 'a {
        self.starts.find_overlapping_iter(bytes).flat_map(move |hit| {
            let whole =
                self.texts[hit.pattern()].iter().filter(move |text| bytes[hit.start()..].starts_with(text));
            whole.map(move |text| hit.start()..hit.start() + text.len())
        })
    }

    pub fn found_in<'a>(&'a self, text: &'a str) -> impl Iterator<Item = &'a [u8]> {
        self.find(text.as_bytes()).map(|range| &text.as_bytes()[range])
    }

    pub fn are_in(&self, text: &str) -> bool {
        self.find(text.as_bytes()).next().is_some()
    }

    /// `bytes` with `gap` for each of the texts. Those that overlap leave one gap, and nothing of either.
    pub fn replaced(&self, bytes: &[u8], gap: &[u8]) -> Vec<u8> {
        let mut found: Vec<_> = self.find(bytes).collect();
        found.sort_by_key(|range| (range.start, Reverse(range.end)));
        let (mut clean, mut done) = (Vec::with_capacity(bytes.len()), 0);
        for range in found {
            if range.start >= done {
                clean.extend([&bytes[done..range.start], gap].concat());
            }
            done = done.max(range.end);
        }
        [&clean, &bytes[done..]].concat()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn texts_are_matched_whole_and_overlaps_leave_nothing() {
        let long = |end: &str| "x".repeat(START) + end;
        let needles = Needles::new([long("a"), "one two".into(), "two three".into(), String::new()]);
        assert!(needles.are_in(&long("ab")) && !needles.are_in(&long("b")));
        assert_eq!(needles.replaced(b"0 one two three 4 one two", b"_"), b"0 _ 4 _");
    }
}
