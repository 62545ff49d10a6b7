//! The part of an item that matched, with the matches marked.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;
use serde::Serialize;
use ts_rs::TS;
use unicode_normalization::char::is_combining_mark;

use super::haystack::passages_of;
use super::question::{Question, SeenWords};
use crate::model::Item;
use crate::text::{fold, fold_into, introduces, invisible, js};

/// In bytes, so that Chinese, whose characters say more and are wider, gets fewer of them.
const BEFORE: usize = 48;
const LENGTH: usize = 220;

/// Words in bold, and the space before them. The stars of `src/**/*.ts` and `2**8` are not.
static BOLD: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(^| )\*\*([^* /](?:[^*]*[^* /])?)\*\*").expect("valid"));

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Marked {
    pub text: String,
    pub hit: bool,
}

/// What an item was found by.
#[derive(Clone, Copy)]
pub enum Sought<'a> {
    /// Folded, and as typed.
    Terms(&'a [String]),
    Question(&'a Question),
}

impl Sought<'_> {
    fn has_star(self) -> bool {
        matches!(self, Self::Terms(terms) if terms.iter().any(|term| term.contains('*')))
    }

    fn ranges(self, folded: &str) -> Vec<Range<usize>> {
        let mut ranges = Vec::new();
        match self {
            Self::Terms(terms) => {
                let found = terms.iter().flat_map(|term| folded.match_indices(term.as_str()));
                ranges.extend(found.map(|(at, term)| at..at + term.len()));
            }
            Self::Question(question) => {
                question.find(folded, &mut SeenWords::default(), |range, _| ranges.push(range))
            }
        }
        ranges
    }

    /// From 0 to 1: how much of it some folded text holds.
    fn share_in(self, folded: &str) -> f32 {
        match self {
            Self::Terms([]) => 1.0,
            Self::Terms(terms) => {
                terms.iter().filter(|term| folded.contains(term.as_str())).count() as f32 / terms.len() as f32
            }
            Self::Question(question) => {
                let mut held = 0;
                question.find(folded, &mut SeenWords::default(), |_, needle| held |= 1 << needle);
                question.weight_of(held) / question.weight_of((1 << question.needles.len()) - 1)
            }
        }
    }
}

/// The ranges of `text` that fold to what is sought, in order.
fn hits(text: &str, sought: Sought) -> Vec<Range<usize>> {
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
    let found = sought.ranges(&folded).into_iter();
    let mut ranges: Vec<_> = found.map(|range| origins[range.start].0..origins[range.end - 1].1).collect();
    ranges.sort_by_key(|range| range.start);
    ranges
}

/// `terms` are folded.
pub fn marked(text: &str, terms: &[String]) -> Vec<Marked> {
    marked_by(text, Sought::Terms(terms))
}

pub fn marked_by(text: &str, sought: Sought) -> Vec<Marked> {
    let mut pieces = Vec::new();
    let mut done = 0;
    for hit in hits(text, sought) {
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

/// The passage that holds most of what is sought. `hook` is what a note's index says of it.
pub fn best_passage<'a>(item: &'a Item, hook: Option<&'a str>, sought: Sought) -> &'a str {
    let body = passages_of(item).into_iter().flat_map(|(passage, _)| passage.split("\n\n"));
    let body = body.map(|passage| passage.strip_prefix("- ").unwrap_or(passage));
    let mut best = ("", -1.0);
    for passage in item.description().into_iter().chain(body).chain(hook).filter(|it| !it.trim().is_empty()) {
        let share = sought.share_in(&fold(&js::collapse(passage)));
        if share > best.1 {
            best = (passage, share);
        }
        if share == 1.0 {
            break;
        }
    }
    with_what_it_introduces(&item.text, best.0)
}

/// A heading, or a line such as "Running tests:", only says where the answer starts.
fn with_what_it_introduces<'a>(text: &'a str, passage: &'a str) -> &'a str {
    let line = passage.trim();
    let is_heading = line.starts_with('#') && !line.contains('\n');
    let introduces = is_heading || introduces(line);
    if !introduces {
        return passage;
    }
    let Some(start) = text.find(line) else { return passage };
    let rest = &text[start..];
    // More than is shown, so that the snippet ends in an ellipsis where it is cut.
    let rest = &rest[..rest.floor_char_boundary(line.len() + 2 * LENGTH)];
    let next_heading = rest[line.len()..].find("\n##");
    &rest[..next_heading.map_or(rest.len(), |at| line.len() + at)]
}

/// As much of a passage as a list shows, from a little before its first match.
pub fn of(passage: &str, sought: Sought) -> Vec<Marked> {
    let mut best = js::collapse(passage);
    if best.contains("**") && !sought.has_star() {
        best = BOLD.replace_all(&best, "$1$2").into_owned();
    }
    let first = hits(&best, sought).first().map_or(0, |hit| hit.start);
    // A short passage is shown whole, since its start may say what it is about.
    let first = if best.len() <= LENGTH / 2 { 0 } else { first };
    let mut start = best.floor_char_boundary(first.saturating_sub(BEFORE));
    // A snippet that is cut at its start begins with a whole word.
    if start > 0
        && let Some(space) = best[start..first].find(' ')
    {
        start += space + 1;
    }
    let end = best.ceil_char_boundary((start + LENGTH).min(best.len()));
    let ellipsis = |cut: bool| if cut { "…" } else { "" };
    marked_by(&format!("{}{}{}", ellipsis(start > 0), &best[start..end], ellipsis(end < best.len())), sought)
}
