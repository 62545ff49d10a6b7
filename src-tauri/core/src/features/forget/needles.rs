//! Looking for many texts at once, so that forgetting a thousand items reads each file once.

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

    pub fn are_in(&self, bytes: impl AsRef<[u8]>) -> bool {
        self.find(bytes.as_ref()).next().is_some()
    }

    /// Where the texts stand, in order. Those that overlap are one place, so that blanking leaves nothing of either.
    pub fn places_in(&self, text: &str) -> Vec<Range<usize>> {
        let mut found: Vec<_> = self.find(text.as_bytes()).collect();
        found.sort_by_key(|range| range.start);
        let mut places: Vec<Range<usize>> = Vec::new();
        for range in found {
            match places.last_mut() {
                Some(last) if range.start < last.end => last.end = last.end.max(range.end),
                _ => places.push(range),
            }
        }
        places
    }

    /// Whether one of the texts begins with `start` and goes on.
    pub fn one_goes_on_from(&self, start: &str) -> bool {
        let start = start.as_bytes();
        let key = &start[..start.len().min(START)];
        let first = self.texts.partition_point(|group| group.last().is_some_and(|text| &text[..] < key));
        let candidates = self.texts[first..].iter().flatten();
        candidates.take_while(|text| text.starts_with(key)).any(|text| text.starts_with(start))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn texts_are_matched_whole_and_overlaps_are_one_place() {
        let long = |end: &str| "x".repeat(START) + end;
        let needles = Needles::new([long("a"), "one two".into(), "two three".into(), String::new()]);
        assert!(needles.are_in(long("ab")) && !needles.are_in(long("b")));
        assert_eq!(needles.places_in("0 one two three 4 one two"), [2..15, 18..25]);
        assert!(needles.one_goes_on_from("two th") && !needles.one_goes_on_from("two to"));
    }
}
