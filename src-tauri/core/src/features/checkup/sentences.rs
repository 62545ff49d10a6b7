//! An item as the sentences that an agent takes for true: those of its text, its description and its index line.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use rayon::prelude::*;
use regex::Regex;

use crate::engine::catalog::Catalog;
use crate::features::display::row;
use crate::model::{Item, Kind, Part};
use crate::text::agreement::REASON_LABELS;
use crate::text::statements;

/// What ends in a dot without ending a sentence.
const ABBREVIATIONS: [&str; 7] = ["e.g", "i.e", "vs", "etc", "incl", "approx", "no"];

pub struct Sentence<'a> {
    pub item: &'a Item,
    pub part: Part,
    pub text: Cow<'a, str>,
    /// The headings that it is under, and what comes before it in its bullet or paragraph.
    pub context: Vec<&'a str>,
    /// It opens a note, fact or summary, so it names its own subject.
    pub is_lead: bool,
    /// It tells why something is so, which is mostly history.
    pub is_reason: bool,
}

/// A name or heading that marks a diary of what was done.
static DIARY: LazyLock<Regex> = LazyLock::new(|| {
    let words = "history|historical|changelog|superseded|(?:work|activity|session)[ _-]?log|last[ _-]session";
    let dated = "sessions?[ _-]+s?[0-9]|20[0-9]{2}-[0-9]{2}-[0-9]{2}[a-z0-9_-]*\\.md";
    Regex::new(&format!("(?i)(?:^|[^a-z])(?:(?:{words})(?:[^a-z]|$)|{dated})|历史|变更记录"))
        .expect("the pattern is valid")
});

impl Sentence<'_> {
    /// It is in a record of how things once were, which stays true however they change.
    pub fn is_in_a_diary(&self) -> bool {
        let file = if self.item.kind.is_file() { crate::disk::name(&self.item.path) } else { "" };
        let headings = &self.context[..self.context.len().saturating_sub(1)];
        [file].iter().chain(headings).any(|name| DIARY.is_match(name))
    }
}

/// Where each sentence of a statement is. With `by_line`, each line ends one, as in a fact that is no Markdown.
pub fn split(text: &str, by_line: bool) -> Vec<Range<usize>> {
    let mut ranges = Vec::new();
    let mut start = 0;
    let mut in_code = false;
    let mut depth = 0;
    for (at, c) in text.char_indices() {
        let end = at + c.len_utf8();
        match c {
            '`' => in_code = !in_code,
            '(' | '（' if !in_code => depth += 1,
            ')' | '）' if !in_code => depth -= 1,
            _ => {}
        }
        let is_open = in_code || depth > 0;
        let ends = match c {
            '\n' => by_line || starts_a_bullet(&text[end..]),
            '。' | '！' | '？' | '；' => !is_open,
            '.' | '!' | '?' | ';' if !is_open => {
                let word = text[start..at].rsplit([' ', '(']).next().unwrap_or("");
                text[end..].trim_start_matches('*').starts_with(char::is_whitespace)
                    && !ABBREVIATIONS.contains(&word)
            }
            _ => false,
        };
        if ends {
            let end = text.len() - text[end..].trim_start_matches(|next| next == '*' && c != '\n').len();
            ranges.push(start..end);
            (start, in_code, depth) = (end, false, 0);
        }
    }
    ranges.push(start..text.len());
    ranges.into_iter().filter_map(|range| trimmed(text, range)).collect()
}

fn starts_a_bullet(line: &str) -> bool {
    let marker = line.split_whitespace().next().unwrap_or("");
    matches!(marker, "-" | "*" | "+")
        || marker.strip_suffix('.').is_some_and(|number| number.parse::<u8>().is_ok())
}

/// Without blank space or a bullet. None if no word is left.
fn trimmed(text: &str, range: Range<usize>) -> Option<Range<usize>> {
    let rest = text[range.clone()].trim_start();
    let rest = rest.strip_prefix("- ").or(rest.strip_prefix("* ")).unwrap_or(rest);
    let start = range.end - rest.len();
    rest.contains(char::is_alphabetic).then(|| start..start + rest.trim_end().len())
}

fn of_text<'a>(item: &'a Item, headings: &[&'a str], sentences: &mut Vec<Sentence<'a>>) {
    let mut is_lead = matches!(item.kind, Kind::Note | Kind::Fact | Kind::Suggestion);
    for statement in statements::of_item(item) {
        let text = statement.text;
        let is_reason = REASON_LABELS.iter().any(|label| text.starts_with(label));
        for range in split(text, !item.kind.is_file() && item.kind != Kind::IndexText) {
            // What is struck out is no longer claimed.
            if text[range.clone()].contains("~~") {
                continue;
            }
            let context = [headings, &statement.headings, &[&text[..range.start]]].concat();
            let text = text[range].into();
            sentences.push(Sentence { item, part: Part::Text, text, context, is_lead, is_reason });
            is_lead = false;
        }
    }
}

/// What the passages of an index say besides pointing at notes. A pointer's words count as its note's.
fn of_index<'a>(catalog: &'a Catalog, index: &Item, sentences: &mut Vec<Sentence<'a>>) {
    let Some(reading) = catalog.reading(index.store, &index.path) else { return };
    for part in reading.parts() {
        if !part.is_pointer() && !catalog.survey().mentions_hidden(part) {
            let headings: Vec<&str> =
                part.headings().iter().filter_map(|&id| Some(&*reading.part(id)?.text)).collect();
            of_text(part, &headings, sentences);
        }
    }
}

pub fn of<'a>(catalog: &'a Catalog, item: &'a Item) -> Vec<Sentence<'a>> {
    let mut sentences = Vec::new();
    if item.kind == Kind::Index {
        of_index(catalog, item, &mut sentences);
        return sentences;
    }
    of_text(item, &[], &mut sentences);
    let hook = row::listed(catalog, item).map(|listed| listed.hook);
    for (part, summary) in [(Part::Hook, hook.as_deref()), (Part::Description, item.summary())] {
        let summary = summary.unwrap_or("");
        for (nth, range) in split(summary, true).into_iter().enumerate() {
            let text = Cow::Owned(summary[range].into());
            sentences.push(Sentence {
                item,
                part,
                text,
                context: Vec::new(),
                is_lead: nth == 0,
                is_reason: false,
            });
        }
    }
    sentences
}

/// Those of one item are together.
pub fn of_all<'a>(catalog: &'a Catalog, items: &[&'a Item]) -> Vec<Sentence<'a>> {
    items.par_iter().flat_map_iter(|item| of(catalog, item)).collect()
}

/// Where some words stand in a text, whatever their case and the marks between them.
pub fn locate(text: &str, words: &str) -> Option<Range<usize>> {
    let is_letter = |c: char| c.is_ascii_alphanumeric();
    let is_whole = |range: &Range<usize>| {
        let (before, after) = (&text[..range.start], &text[range.end..]);
        let goes_on = |rest: &str| {
            rest.strip_prefix('.').is_some_and(|it| it.starts_with(|c: char| c.is_ascii_digit()))
        };
        !(before.ends_with(is_letter) && words.starts_with(is_letter)
            || words.ends_with(is_letter) && (after.starts_with(is_letter) || goes_on(after)))
    };
    let mut exactly = text.match_indices(words).map(|(at, _)| at..at + words.len());
    let loosely = || text.char_indices().filter_map(|(at, _)| Some(at..at + length_at(&text[at..], words)?));
    let contracted = || {
        let end = text.find("n't").map(|at| at + 3).or(text.find("n’t").map(|at| at + 5))?;
        Some(text[..end].trim_end_matches(|c: char| c.is_alphabetic() || c == '\'' || c == '’').len()..end)
    };
    if words.is_empty() {
        return None;
    }
    exactly
        .find(is_whole)
        .or_else(|| loosely().find(is_whole))
        .or_else(|| contracted().filter(|_| words == "not"))
}

/// How much of the start of `text` has just the letters and digits of `words`.
fn length_at(text: &str, words: &str) -> Option<usize> {
    let mut letters = text.char_indices().filter(|&(at, c)| at == 0 || c.is_alphanumeric());
    let mut length = None;
    for wanted in words.chars().filter(|c| c.is_alphanumeric()) {
        let (at, c) = letters.next().filter(|(_, c)| c.eq_ignore_ascii_case(&wanted))?;
        length = Some(at + c.len_utf8());
    }
    length
}
