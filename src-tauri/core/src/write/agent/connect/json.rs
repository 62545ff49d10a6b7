//! Splices in a JSON settings file. A path is a list of keys and, for lists, positions.
//!
//! What is new goes first in its object or list. Going last would put a comma on a line that may hold a secret,
//! and a changed line is shown in the preview and kept in the history.

use std::collections::BTreeMap;
use std::ops::Range;

use serde_json::value::RawValue;
use serde_json::{Value, json};

use crate::text::{splice, with_endings_of, without_bom};

fn span(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

/// The text of the value at `path`.
fn find<'a>(text: &'a str, path: &[&str]) -> Option<&'a str> {
    path.iter().try_fold(without_bom(text).trim(), |parent, key| {
        let child = match parent.starts_with('[') {
            true => *serde_json::from_str::<Vec<&RawValue>>(parent).ok()?.get(key.parse::<usize>().ok()?)?,
            false => *serde_json::from_str::<BTreeMap<String, &RawValue>>(parent).ok()?.get(*key)?,
        };
        Some(child.get())
    })
}

/// The line at which the text stops being JSON, if it does.
pub fn bad_line(text: &str) -> Option<usize> {
    serde_json::from_str::<&RawValue>(without_bom(text)).err().map(|error| error.line())
}

pub fn get(text: &str, path: &[&str]) -> Value {
    find(text, path).and_then(|value| serde_json::from_str(value).ok()).unwrap_or_default()
}

fn indent_at(text: &str, offset: usize) -> &str {
    let line = &text[text[..offset].rfind('\n').map_or(0, |end| end + 1)..];
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

/// Puts a member first in the object at `path` or, with no key, first in the list there.
fn insert(text: &str, path: &[&str], key: Option<&str>, value: &Value) -> Option<String> {
    let parent = find(text, path)?;
    let inside = parent.strip_prefix(if key.is_some() { '{' } else { '[' })?;
    let gap = &inside[..inside.len() - inside.trim_start().len()];
    let is_empty = gap.len() + 1 == inside.len();
    let label = key.map(|key| format!("{}: ", json!(key))).unwrap_or_default();
    let (at, outer) = (span(text, gap), indent_at(text, span(text, parent).start));
    if !is_empty && !gap.contains('\n') {
        return Some(splice(text, vec![(at.start..at.start, format!("{label}{value},"))]));
    }
    let step =
        text.find('"').map(|first| indent_at(text, first)).filter(|step| !step.is_empty()).unwrap_or("  ");
    let indent = if is_empty { format!("{outer}{step}") } else { indent_at(text, at.end).into() };
    let indented = |line: &str| {
        let words = line.trim_start_matches(' ');
        format!("\n{indent}{}{words}", step.repeat((line.len() - words.len()) / 2))
    };
    let member: String = format!("{label}{value:#}").lines().map(indented).collect();
    let (range, new) =
        if is_empty { (at, format!("{member}\n{outer}")) } else { (at.start..at.start, member + ",") };
    Some(splice(text, vec![(range, with_endings_of(text, &new))]))
}

/// Sets a key, and makes the objects that lead to it. None if something else stands in their place.
pub fn set(text: &str, path: &[&str], value: &Value) -> Option<String> {
    let (key, parent) = path.split_last()?;
    match (find(text, path), find(text, parent)) {
        (Some(_), _) if get(text, path) == *value => Some(text.into()),
        (Some(old), _) => Some(splice(text, vec![(span(text, old), value.to_string())])),
        (None, Some(_)) => insert(text, parent, Some(key), value),
        (None, None) => set(text, parent, &json!({ *key: value })),
    }
}

/// Adds to a list, which need not exist yet.
pub fn add(text: &str, list: &[&str], value: &Value) -> Option<String> {
    if find(text, list).is_some() {
        insert(text, list, None, value)
    } else {
        set(text, list, &json!([value]))
    }
}

/// Removes a member, and with it every object or list around it that held nothing else.
pub fn remove(text: &str, path: &[&str]) -> Option<String> {
    let Some(value) = find(text, path).map(|value| span(text, value)) else { return Some(text.into()) };
    let (key, parent) = path.split_last()?;
    let mut before = text[..value.start].trim_end();
    if let Some(labelled) = before.strip_suffix(':') {
        before = labelled.trim_end().strip_suffix(&json!(key).to_string())?.trim_end();
    }
    let after = text[value.end..].trim_start();
    match (before.strip_suffix(','), after.strip_prefix(',')) {
        (_, Some(rest)) => Some(format!("{before}{rest}")),
        (Some(kept), None) => Some(format!("{kept}{}", &text[value.end..])),
        (None, None) if parent.is_empty() => Some(format!("{before}{after}")),
        (None, None) => remove(text, parent),
    }
}
