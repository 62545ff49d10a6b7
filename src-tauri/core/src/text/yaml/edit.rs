//! Changing a YAML list of mappings by splices, so that comments, tags and spacing stay.
//!
//! Each function gives `None` where the text is not of the shape that it expects. Anchors can make one splice
//! change several values, so callers read the result back and compare.

use std::ops::Range;

use saphyr_parser::{Event, Marker, Parser, ScalarStyle};
use serde_json::{Map, Value};

use super::{pair, written};
use crate::text::{line_ending, splice, without_bom};

/// Where a value is written. A mapping's keys and values alternate among its children.
#[derive(Default)]
struct Place {
    span: Range<usize>,
    /// In brackets or braces, rather than by indentation.
    flow: bool,
    scalar: String,
    children: Vec<Place>,
}

/// The offset just past the quote that closes the one at `start`.
fn closing_quote(text: &str, start: usize) -> Option<usize> {
    let bytes = text.as_bytes();
    let mut at = start + 1;
    loop {
        match (bytes[start], *bytes.get(at)?) {
            (b'"', b'\\') => at += 2,
            (b'\'', b'\'') if bytes.get(at + 1) == Some(&b'\'') => at += 2,
            (quote, byte) if quote == byte => return Some(at + 1),
            _ => at += 1,
        }
    }
}

/// Where the document's top value, and each value inside it, is written.
fn locate(text: &str) -> Option<Place> {
    let body = without_bom(text);
    let bom = text.len() - body.len();
    let starts: Vec<usize> =
        [bom].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
    let offset = |marker: Marker| {
        let start = starts.get(marker.line() - 1).copied().unwrap_or(text.len());
        text[start..].char_indices().nth(marker.col()).map_or(text.len(), |(at, _)| start + at)
    };
    let mut open = vec![Place::default()];
    for event in Parser::new_from_str(body) {
        let (event, span) = event.ok()?;
        let start = offset(span.start);
        let end = offset(span.end);
        let place = match event {
            Event::SequenceStart(..) | Event::MappingStart(..) => {
                open.push(Place {
                    span: start..start,
                    flow: text[start..].starts_with(['[', '{']),
                    ..Place::default()
                });
                continue;
            }
            Event::SequenceEnd | Event::MappingEnd => {
                let mut place = open.pop()?;
                place.span.end = match place.children.last() {
                    Some(last) if !place.flow => last.span.end,
                    _ => start + text[start..].find([']', '}'])? + 1,
                };
                place
            }
            Event::Scalar(scalar, style, ..) => {
                let span = match style {
                    ScalarStyle::SingleQuoted | ScalarStyle::DoubleQuoted => {
                        start..closing_quote(text, start)?
                    }
                    // A value that is not written at all ends with its key's colon.
                    ScalarStyle::Plain
                        if scalar.is_empty() || !text[start..].starts_with(scalar.chars().next()?) =>
                    {
                        let key_end = open.last()?.children.last()?.span.end;
                        let end = if text[key_end..].starts_with(':') { key_end + 1 } else { key_end };
                        key_end..end
                    }
                    _ => start..text[..end].trim_end().len(),
                };
                Place { span, scalar: scalar.into(), ..Place::default() }
            }
            Event::Alias(_) => Place { span: start..end, ..Place::default() },
            _ => continue,
        };
        open.last_mut()?.children.push(place);
    }
    open.pop()?.children.pop()
}

fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind('\n').map_or(text.len() - without_bom(text).len(), |end| end + 1)
}

fn line_end(text: &str, at: usize) -> usize {
    text[at..].find('\n').map_or(text.len(), |end| at + end + 1)
}

/// Adds lines after the one that `at` is on.
fn add_lines(text: &str, at: usize, indent: usize, lines: impl IntoIterator<Item = String>) -> String {
    let at = line_end(text, at);
    let ending = line_ending(text);
    let lead = if without_bom(&text[..at]).is_empty() || text[..at].ends_with('\n') { "" } else { ending };
    let lines: String = lines.into_iter().map(|line| format!("{:indent$}{line}{ending}", "")).collect();
    splice(text, vec![(at..at, format!("{lead}{lines}"))])
}

/// Takes out a range, and its line if nothing else is on it.
fn cut(text: &str, range: Range<usize>) -> String {
    let start = line_start(text, range.start);
    let end = line_end(text, range.end);
    let before = &text[start..range.start];
    let after = &text[range.end..end];
    let range = if before.trim().is_empty() && after.trim().is_empty() {
        start..end
    } else {
        range.start..end - after.trim_start_matches([' ', '\t']).len()
    };
    splice(text, vec![(range, String::new())])
}

/// The lines of one entry. A mapping gets an indented line for each of its keys.
fn entry_lines(key: &str, value: &Value) -> Vec<String> {
    match value.as_object() {
        Some(members) if !members.is_empty() && !super::is_expression(value) => {
            let mut lines = vec![format!("{key}:")];
            lines.extend(members.iter().map(|(key, value)| format!("  {}", pair(key, value))));
            lines
        }
        _ => vec![pair(key, value)],
    }
}

impl Place {
    /// The whole of an entry, and its value.
    fn entry(&self, key: &str) -> Option<(Range<usize>, &Place)> {
        let found = self.children.as_chunks().0.iter().find(|[name, _]| name.scalar == key);
        found.map(|[name, value]| (name.span.start..value.span.end, value))
    }

    fn mapping(&self, item: usize, within: Option<&str>) -> Option<&Place> {
        let item = self.children.get(item)?;
        let place = match within {
            Some(key) => item.entry(key)?.1,
            None => item,
        };
        (place.flow || !place.children.is_empty()).then_some(place)
    }

    fn add_in_flow(&self, text: &str, member: &str) -> String {
        let (at, comma) = match self.children.last() {
            Some(last) => (last.span.end, ", "),
            None => (self.span.start + 1, ""),
        };
        splice(text, vec![(at..at, format!("{comma}{member}"))])
    }

    /// Takes out a member, with the comma that parts it from the next or else from the one before.
    fn take_from_flow(&self, text: &str, member: Range<usize>) -> String {
        let before = text[..member.start].trim_end();
        let after = text[member.end..].trim_start();
        match (before.strip_suffix(','), after.strip_prefix(',')) {
            (_, Some(after)) => cut(text, member.start..text.len() - after.len()),
            (Some(before), None) if !before[line_start(text, before.len())..].contains('#') => {
                cut(text, before.len()..member.end)
            }
            _ => cut(text, member),
        }
    }
}

/// Sets a key of one item or, with `within`, of the mapping under that key of it.
pub fn set(text: &str, item: usize, within: Option<&str>, key: &str, value: &Value) -> Option<String> {
    let top = locate(text)?;
    let mapping = top.mapping(item, within)?;
    Some(match mapping.entry(key) {
        Some((entry, _)) => splice(text, vec![(entry, pair(key, value))]),
        None if mapping.flow => mapping.add_in_flow(text, &pair(key, value)),
        None => {
            let first = mapping.children.first()?.span.start;
            add_lines(text, mapping.span.end, first - line_start(text, first), entry_lines(key, value))
        }
    })
}

/// Removes a key as [`set`] names it. The comments among the lines of its value stay.
pub fn remove(text: &str, item: usize, within: Option<&str>, key: &str) -> Option<String> {
    let top = locate(text)?;
    let mapping = top.mapping(item, within)?;
    let (entry, value) = mapping.entry(key)?;
    if mapping.flow {
        return Some(mapping.take_from_flow(text, entry));
    }
    Some(cut_entries(text, entry, value))
}

/// Cuts `whole`, which ends in the entries of `mapping`, one entry at a time from the last.
fn cut_entries(text: &str, whole: Range<usize>, mapping: &Place) -> String {
    let has_block_entries =
        !mapping.flow && !mapping.children.is_empty() && mapping.children.len().is_multiple_of(2);
    if !has_block_entries {
        return cut(text, whole);
    }
    let mut rest = text.to_owned();
    for [key, value] in mapping.children.as_chunks().0.iter().rev() {
        rest = cut(&rest, key.span.start..value.span.end);
    }
    let first = &mapping.children[0];
    let lead = text[whole.start..first.span.start].split('#').next().unwrap_or("").trim_end();
    cut(&rest, whole.start..whole.start + lead.len())
}

/// Removes one item. A list with none left is written `[]`.
pub fn remove_item(text: &str, item: usize) -> Option<String> {
    let top = locate(text)?;
    let place = top.children.get(item)?;
    if top.flow {
        return Some(top.take_from_flow(text, place.span.clone()));
    }
    let dash = text[..place.span.start].trim_end().strip_suffix('-')?.len();
    let rest = cut_entries(text, dash..place.span.end, place);
    Some(if top.children.len() == 1 { add_lines(&rest, rest.len(), 0, ["[]".into()]) } else { rest })
}

/// Adds an item at the end. An empty list, or an empty file, becomes a block list.
pub fn push(text: &str, item: &Map<String, Value>) -> Option<String> {
    let lines = item.iter().flat_map(|(key, value)| entry_lines(key, value)).enumerate();
    let lines = lines.map(|(nth, line)| format!("{} {line}", if nth == 0 { '-' } else { ' ' }));
    let Some(top) = locate(text) else { return text.is_empty().then(|| add_lines(text, 0, 0, lines)) };
    Some(match top.children.first() {
        Some(_) if top.flow => top.add_in_flow(text, &written(&item.clone().into())),
        Some(first) => {
            let dash = text[..first.span.start].rfind('-')?;
            add_lines(text, top.span.end, text[line_start(text, dash)..dash].len(), lines)
        }
        None => {
            let rest = cut(text, top.span);
            add_lines(&rest, rest.len(), 0, lines)
        }
    })
}
