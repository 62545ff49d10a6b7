//! The items that hold some of a question's words, or other forms of them, ranked by BM25.
//!
//! An item scores mostly by its best statement, so that one line which answers is not lost in a long note.

use std::collections::{BinaryHeap, HashSet};
use std::ops::Range;

use rayon::prelude::*;

use super::exact::item_of;
use super::haystack::{Haystack, Place};
use super::question::{Needles, Question, SeenWords};
use crate::engine::catalog::{Catalog, Reading};
use crate::model::Item;

/// Past this many, nobody reads on.
pub const MOST_INEXACT: usize = 50;
/// A match that scores less than this share of the best is left out.
const LEAST_SHARE: f32 = 0.3;
/// BM25's two constants: how soon repeats stop counting, and how much length does.
const K1: f32 = 1.2;
const B: f32 = 0.5;
/// In bytes. It is fixed, so that a score does not depend on which files a command had to read.
const USUAL_LENGTH: f32 = 100.0;
/// How much of a score is for the whole item, as against its best statement.
const WHOLE_SHARE: f32 = 0.25;
/// What each step of an item's standing adds to its score.
const STANDING_SHARE: f32 = 0.05;

pub struct Partial<'a> {
    pub item: &'a Item,
    pub score: f32,
    /// One statement has a form of every word, with the help of its heading and the item's title.
    pub is_complete: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    /// Those that have any of the words. The readings must be all there are, since they tell how rare each word is.
    Best,
    /// Only those that have a form of every word. The readings need hold no others.
    Complete,
}

struct Occurrence {
    needle: usize,
    place: Place,
}

/// An entry of a haystack that holds some needle.
struct Candidate<'a> {
    reading: &'a Reading,
    entry: u32,
    length: u32,
    standing: u32,
    needles: Needles,
    occurrences: Range<usize>,
}

/// What one thread found in its share of the files.
#[derive(Default)]
struct Scan<'a> {
    candidates: Vec<Candidate<'a>>,
    occurrences: Vec<Occurrence>,
    entries: usize,
    seen: SeenWords,
}

impl<'a> Scan<'a> {
    fn add(mut self, question: &Question, reading: &'a Reading) -> Self {
        let haystack = Haystack::of(reading);
        self.entries += haystack.entries().len();
        let mut hits = Vec::new();
        question
            .find(haystack.text(), &mut self.seen, |range, needle| hits.push((range.start as u32, needle)));
        hits.sort();
        let mut rest = &hits[..];
        while let Some(&(first, _)) = rest.first() {
            let (entry, span) = haystack.entry_at(first);
            let (own, after) = rest.split_at(rest.iter().take_while(|(at, _)| *at < span.end).count());
            let start = self.occurrences.len();
            let mut needles = 0;
            for &(at, needle) in own {
                needles |= 1 << needle;
                self.occurrences.push(Occurrence { needle, place: haystack.place(entry, at) });
            }
            self.candidates.push(Candidate {
                reading,
                entry,
                length: span.end - span.start,
                standing: haystack.entries()[entry as usize].traits.standing(),
                needles,
                occurrences: start..self.occurrences.len(),
            });
            rest = after;
        }
        self
    }
}

/// What BM25 makes of a word that a text of this length has `count` times.
fn saturated(count: usize, length: u32) -> f32 {
    let count = count as f32;
    count * (K1 + 1.0) / (count + K1 * (1.0 - B + B * length as f32 / USUAL_LENGTH))
}

fn needles_in<'a>(occurrences: impl IntoIterator<Item = &'a Occurrence>) -> Needles {
    occurrences.into_iter().fold(0, |needles, occurrence| needles | 1 << occurrence.needle)
}

/// Whether it is complete, and its score.
fn score(question: &Question, candidate: &Candidate, occurrences: &[Occurrence]) -> (bool, f32) {
    let in_title = needles_in(occurrences.iter().filter(|it| it.place.is_title()));
    let mut heading = (None, 0);
    let mut best: f32 = 0.0;
    let mut is_complete = false;
    for same_place in occurrences.chunk_by(|a, b| a.place == b.place) {
        let place = same_place[0].place;
        let mut needles = in_title | needles_in(same_place);
        if place.is_heading() {
            heading = (place.heading, needles);
        } else if place.heading == heading.0 {
            needles |= heading.1;
        }
        is_complete |= needles.count_ones() as usize == question.needles.len();
        best = best.max(question.weight_of(needles) * saturated(1, place.length));
    }

    let mut whole = 0.0;
    for (number, needle) in question.needles.iter().enumerate() {
        if candidate.needles & (1 << number) != 0 {
            let count = occurrences.iter().filter(|it| it.needle == number).count();
            whole += needle.weight * saturated(count, candidate.length);
        }
    }
    let blended = (1.0 - WHOLE_SHARE) * best + WHOLE_SHARE * whole;
    (is_complete, blended * (1.0 + STANDING_SHARE * candidate.standing as f32))
}

/// Makes each needle weigh more, the fewer entries hold it.
fn weigh_by_rarity(question: &mut Question, scans: &[Scan]) {
    let entries: usize = scans.iter().map(|scan| scan.entries).sum();
    let mut holders = vec![0_u32; question.needles.len()];
    for candidate in scans.iter().flat_map(|scan| &scan.candidates) {
        for (number, count) in holders.iter_mut().enumerate() {
            *count += (candidate.needles >> number & 1) as u32;
        }
    }
    for (needle, holders) in question.needles.iter_mut().zip(holders) {
        needle.weight *= (1.0 + (entries as f32 - holders as f32 + 0.5) / (holders as f32 + 0.5)).ln();
    }
}

/// The best of the items that are `admitted`: complete matches first, then by score, then by recency.
pub fn partial_matches<'a>(
    catalog: &'a Catalog,
    readings: &[&'a Reading],
    question: &mut Question,
    wanted: Wanted,
    admitted: impl Fn(&Item) -> bool,
) -> Vec<Partial<'a>> {
    // Few shares, since each stems for itself the words that it meets.
    let share = (readings.len() / (8 * rayon::current_num_threads())).max(16);
    let readings = readings.par_iter().with_min_len(share);
    let scans: Vec<Scan> =
        readings.fold(Scan::default, |scan, reading| scan.add(question, reading)).collect();
    if wanted == Wanted::Best {
        weigh_by_rarity(question, &scans);
    }

    // A candidate needs one of these needles.
    let mut enough: Needles = 0;
    for (number, needle) in question.needles.iter().enumerate() {
        enough |= Needles::from(question.is_sentence || !needle.is_character) << number;
    }
    let question = &*question;
    let scored = scans.par_iter().enumerate().flat_map_iter(|(nth_scan, scan)| {
        let candidates = scan.candidates.iter().enumerate().filter(|(_, it)| it.needles & enough != 0);
        candidates.map(move |(nth, candidate)| {
            let (is_complete, score) =
                score(question, candidate, &scan.occurrences[candidate.occurrences.clone()]);
            // The bits of positive numbers are in the numbers' order.
            (is_complete, score.to_bits(), nth_scan as u32, nth as u32)
        })
    });
    // A common word is in most items. A heap gives the best few without putting the others in order.
    let mut heap = BinaryHeap::from(scored.collect::<Vec<_>>());

    let mut found: Vec<Partial> = Vec::new();
    let mut listed = HashSet::new();
    while let Some((is_complete, bits, nth_scan, nth)) = heap.pop() {
        let score = f32::from_bits(bits);
        let is_too_weak =
            wanted == Wanted::Complete || found.first().is_some_and(|best| score < LEAST_SHARE * best.score);
        if found.len() == MOST_INEXACT || !is_complete && is_too_weak {
            break;
        }
        let candidate = &scans[nth_scan as usize].candidates[nth as usize];
        let item = item_of(catalog, candidate.reading, candidate.entry);
        if admitted(item) && listed.insert(item.id) {
            found.push(Partial { item, score, is_complete });
        }
    }
    found.sort_by_key(|it| std::cmp::Reverse((it.is_complete, it.score.to_bits(), it.item.date, it.item.id)));
    found
}
