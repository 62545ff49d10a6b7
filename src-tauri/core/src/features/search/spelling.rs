//! The spelling that a term was most likely meant as.

use std::collections::HashMap;

use memchr::memmem::Finder;
use rayon::prelude::*;

use super::haystack::Haystack;
use crate::engine::catalog::Reading;
use crate::text::is_unspaced;

/// The terms, with the likeliest spelling for each that occurs nowhere. None if that changes none.
pub fn respelt(readings: &[&Reading], terms: &[String]) -> Option<Vec<String>> {
    let haystacks = Haystack::of_each(readings);
    let texts: Vec<&str> = haystacks.iter().map(|haystack| haystack.text()).collect();
    let respelt: Vec<String> =
        terms.iter().map(|term| spelling(&texts, term).unwrap_or_else(|| term.clone())).collect();
    (respelt != terms).then_some(respelt)
}

/// The commonest word that is one slip from `term`; none if the term itself occurs, or is too short to tell.
///
/// One slip leaves whole either what is before the term's middle character or what is after it,
/// so only the places where one of those occurs need a closer look.
fn spelling(texts: &[&str], term: &str) -> Option<String> {
    let chars: Vec<char> = term.chars().collect();
    let unspaced = chars.iter().all(|&c| is_unspaced(c));
    let whole = Finder::new(term);
    let shortest = if unspaced { 4 } else { 5 };
    if chars.len() < shortest
        || term.contains(' ')
        || texts.par_iter().any(|text| whole.find(text.as_bytes()).is_some())
    {
        return None;
    }
    let middle = chars.len() / 2;
    let [head, tail] = [&chars[..middle], &chars[middle + 1..]].map(String::from_iter);
    let heads = Finder::new(&head);
    let tails = Finder::new(&tail);
    // Without spaces a word is as long as the term; with them, it runs to the next one.
    let reach = |rest: &mut dyn Iterator<Item = char>| -> usize {
        let word = rest.take_while(|&c| c.is_alphanumeric() && is_unspaced(c) == unspaced);
        word.take(if unspaced { chars.len() } else { chars.len() + 2 }).map(char::len_utf8).sum()
    };
    let counts = texts.par_iter().fold(HashMap::<&str, usize>::new, |mut counts, text| {
        let from_head = heads
            .find_iter(text.as_bytes())
            .filter(|&at| unspaced || reach(&mut text[..at].chars().rev().take(1)) == 0);
        let from_head = from_head.map(|at| &text[at..at + reach(&mut text[at..].chars())]);
        let to_tail = tails
            .find_iter(text.as_bytes())
            .map(|at| at + tail.len())
            .filter(|&end| unspaced || reach(&mut text[end..].chars().take(1)) == 0);
        let to_tail = to_tail.map(|end| &text[end - reach(&mut text[..end].chars().rev())..end]);
        for word in from_head.chain(to_tail) {
            if word.len().abs_diff(term.len()) <= 4 {
                *counts.entry(word).or_default() += 1;
            }
        }
        counts
    });
    let mut totals = HashMap::<&str, usize>::new();
    for (word, count) in counts.collect::<Vec<_>>().into_iter().flatten() {
        *totals.entry(word).or_default() += count;
    }
    let near = totals.into_iter().filter(|(word, _)| strsim::osa_distance(word, term) == 1);
    near.max_by_key(|&(word, count)| (count, word)).map(|(word, _)| word.into())
}
