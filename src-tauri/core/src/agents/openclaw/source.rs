//! Carrying a correction back to the daily lines that a promoted fact was copied from, which search goes on finding.
//!
//! The nightly run puts the lines' heading before them, and joins them with semicolons or spaces.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::OpenClaw;
use super::memory::DAILY;
use crate::engine::{Agent, StoreTransaction};
use crate::model::{Fields, Result, Role, Store};
use crate::text::{js, splice};

static SOURCE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?:source=|Source: )memory/([\w.-]+\.md)[:#]").expect("valid"));
static BULLET: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^\s*(?:[-*+]\s+|[0-9]+\.\s+)?").expect("valid"));
/// The nightly run copies no shorter line, and one could be in a fact by chance.
const SHORTEST_LINE: usize = 8;
const SHORTEST_BEGINNING: usize = 24;
const JOINT: &str = "; ";

/// Some bytes of the old fact, with what takes their place.
type Replacement<'a> = (Range<usize>, &'a str);

/// All that lies between what two texts begin and end with.
fn difference<'a>(old: &str, new: &'a str) -> Replacement<'a> {
    let shared = |pairs: &mut dyn Iterator<Item = (char, char)>| -> usize {
        pairs.take_while(|(one, other)| one == other).map(|(one, _)| one.len_utf8()).sum()
    };
    let start = shared(&mut old.chars().zip(new.chars()));
    let end = shared(&mut old[start..].chars().rev().zip(new[start..].chars().rev()));
    (start..old.len() - end, &new[start..new.len() - end])
}

/// One for each of the joined lines that changed, if they can still be told apart.
fn replacements<'a>(old: &str, new: &'a str) -> Vec<Replacement<'a>> {
    if old.matches(JOINT).count() != new.matches(JOINT).count() {
        return vec![difference(old, new)];
    }
    let mut found = Vec::new();
    let mut start = 0;
    for (old_part, new_part) in old.split(JOINT).zip(new.split(JOINT)) {
        if old_part != new_part {
            let (range, words) = difference(old_part, new_part);
            found.push((start + range.start..start + range.end, words));
        }
        start += old_part.len() + JOINT.len();
    }
    found
}

/// Where a fact quotes a line: all of it, or its beginning if the nightly run cut the fact short there.
fn quote_in(fact: &str, line: &str) -> Option<Range<usize>> {
    if let Some(start) = fact.rfind(line) {
        return (js::length(line) >= SHORTEST_LINE).then_some(start..start + line.len());
    }
    let start = fact.rfind(js::cut(line, SHORTEST_BEGINNING))?;
    let quoted = fact[start..].trim_end_matches("...");
    line.starts_with(quoted).then_some(start..start + quoted.len())
}

/// A daily line with the correction, if the old fact quotes it and the correction falls within it.
fn corrected_line(line: &str, old: &str, new: &str) -> Option<String> {
    let (bullet, words) = line.split_at(BULLET.find(line)?.end());
    let words = js::collapse(words);
    let Range { start, end } = quote_in(old, &words)?;
    let is_whole_fact = old.ends_with(&words) && !old[..start].contains(JOINT);
    let mut edits = Vec::new();
    for (range, replacement) in replacements(old, new) {
        if start <= range.start && range.end <= end {
            edits.push((range.start - start..range.end - start, replacement.to_owned()));
        } else if is_whole_fact && range.start < start && start < range.end {
            // The fact was this one line under its heading, and is rewritten heading and all.
            return Some(format!("{bullet}{new}"));
        }
    }
    let corrected = splice(&words, edits);
    (corrected != words && !corrected.trim().is_empty()).then(|| format!("{bullet}{corrected}"))
}

/// `marked` is the old fact with its marks, which name its daily note.
pub fn correct(transaction: &mut StoreTransaction, marked: &str, old: &str, new: &str) -> Result<()> {
    let Some(source) = SOURCE.captures(marked) else { return Ok(()) };
    let daily = Store::new(OpenClaw.name(), Role::DailyLog, transaction.store.path.with_file_name(DAILY));
    let records = transaction.records;
    for entry in records.items(daily.id).into_iter().filter(|entry| entry.path.ends_with(&source[1])) {
        let lines = entry.text.lines().map(|line| corrected_line(line, old, new).unwrap_or(line.into()));
        let text = Vec::from_iter(lines).join("\n");
        let mut daily = transaction.at(daily.id)?;
        // An earlier step of a batch may have corrected it already.
        if text != entry.text && daily.text(&entry.path)?.contains(entry.text.lines().next().unwrap_or("")) {
            daily.edit_item(entry, &Fields::text(text))?;
        }
    }
    Ok(())
}
