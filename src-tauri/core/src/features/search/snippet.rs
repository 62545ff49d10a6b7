//! The part of an item that matched, with the matches marked.

use serde::Serialize;
use ts_rs::TS;
use unicode_normalization::char::is_combining_mark;

use crate::model::Item;
use crate::text::{fold, fold_into, invisible};

/// In bytes, so that Chinese, whose characters say more and are wider, gets fewer of them.
const BEFORE: usize = 48;
const LENGTH: usize = 220;

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Marked {
    pub text: String,
    pub hit: bool,
}

/// The ranges of `text` that fold to one of `terms`, in order.
fn hits(text: &str, terms: &[String]) -> Vec<std::ops::Range<usize>> {
    let starts: Vec<usize> = text
        .char_indices()
        .filter(|(at, c)| *at == 0 || !is_combining_mark(*c))
        .map(|(at, _)| at)
        .chain([text.len()])
        .collect();
    let mut folded = String::new();
    let mut origins = Vec::new();
    for cluster in starts.windows(2) {
        fold_into(&mut folded, &text[cluster[0]..cluster[1]]);
        origins.resize(folded.len(), (cluster[0], cluster[1]));
    }
    let found = terms.iter().flat_map(|term| folded.match_indices(term.as_str()));
    let mut ranges: Vec<_> = found.map(|(at, term)| origins[at].0..origins[at + term.len() - 1].1).collect();
    ranges.sort_by_key(|range| range.start);
    ranges
}

pub fn marked(text: &str, terms: &[String]) -> Vec<Marked> {
    let mut pieces = Vec::new();
    let mut done = 0;
    for hit in hits(text, terms) {
        // Matches may overlap, and what is marked already must not be given twice.
        let start = hit.start.max(done);
        let end = hit.end.max(done);
        pieces.push((&text[done..start], false));
        pieces.push((&text[start..end], true));
        done = end;
    }
    pieces.push((&text[done..], false));
    pieces
        .into_iter()
        .filter(|(text, _)| !text.is_empty())
        .map(|(text, hit)| Marked { text: invisible::reveal(text), hit })
        .collect()
}

/// From the paragraph that holds the most terms. `hook` is what a note's index says of it.
pub fn of(item: &Item, hook: Option<&str>, terms: &[String]) -> Vec<Marked> {
    let paragraphs = item.description().into_iter().chain(item.text.split("\n\n")).chain(hook);
    let mut best = String::new();
    let mut most = None;
    for paragraph in paragraphs.map(crate::text::js::collapse).filter(|paragraph| !paragraph.is_empty()) {
        let folded = fold(&paragraph);
        let held = Some(terms.iter().filter(|term| folded.contains(term.as_str())).count());
        if held > most {
            best = paragraph;
            most = held;
        }
        if most == Some(terms.len()) {
            break;
        }
    }
    let first = hits(&best, terms).first().map_or(0, |hit| hit.start);
    let mut start = best.floor_char_boundary(first.saturating_sub(BEFORE));
    // A snippet that is cut at its start begins with a whole word.
    if start > 0
        && let Some(space) = best[start..first].find(' ')
    {
        start += space + 1;
    }
    let end = best.ceil_char_boundary((start + LENGTH).min(best.len()));
    let ellipsis = |cut: bool| if cut { "…" } else { "" };
    marked(&format!("{}{}{}", ellipsis(start > 0), &best[start..end], ellipsis(end < best.len())), terms)
}
