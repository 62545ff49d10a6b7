//! Files with one JSON object to a line.

use std::borrow::Cow;
use std::sync::LazyLock;

use memchr::memmem::Finder;
use regex::{Captures, Regex};
use serde::de::DeserializeOwned;

use super::MAX_DEPTH;
use crate::text::without_bom;

/// The lines that are not blank, with their numbers.
pub fn lines(text: &str) -> impl Iterator<Item = (&str, u32)> {
    let text = without_bom(text);
    let mut start = 0;
    // `str::lines` looks at each byte in turn, which is slow on a graph of megabytes.
    let lines = memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]).map(move |end| {
        let line = &text[start..end];
        start = end + 1;
        let has_line_feed = end < text.len();
        if has_line_feed { line.strip_suffix('\r').unwrap_or(line) } else { line }
    });
    lines.zip(1..).filter(|(line, _)| !line.trim_start().is_empty())
}

/// Some of a file's [`lines`], each still under its number, with blanks for the others.
pub fn excerpt<'a>(lines: impl Iterator<Item = (&'a str, u32)>) -> String {
    let mut text = String::new();
    let mut previous_number = 1;
    for (line, number) in lines {
        // After a bare LF, a CR that the line ends in would count as part of the break.
        text.extend(std::iter::repeat_n("\r\n", (number - previous_number) as usize));
        previous_number = number;
        text += line;
    }
    text
}

pub fn join(lines: &[&str]) -> String {
    lines.iter().flat_map(|line| [line, "\n"]).collect()
}

/// Reads an object, even one in which JavaScript has cut a character in half.
pub fn parse<T: DeserializeOwned>(line: &str) -> Option<T> {
    if !line.trim_start().starts_with('{') || is_too_deep(line) {
        return None;
    }
    serde_json::from_str(line).or_else(|_| serde_json::from_str(&without_half_characters(line))).ok()
}

pub fn is_too_deep(json: &str) -> bool {
    if memchr::memchr2_iter(b'[', b'{', json.as_bytes()).nth(MAX_DEPTH).is_none() {
        return false;
    }
    let mut depth = 0usize;
    let mut rest = json.as_bytes();
    while depth <= MAX_DEPTH
        && let Some((byte, after)) = rest.split_first()
    {
        rest = after;
        match byte {
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth = depth.saturating_sub(1),
            b'"' => rest = after_string(rest),
            _ => {}
        }
    }
    depth > MAX_DEPTH
}

fn after_string(mut rest: &[u8]) -> &[u8] {
    while let Some(at) = memchr::memchr2(b'"', b'\\', rest) {
        if rest[at] == b'"' {
            return &rest[at + 1..];
        }
        rest = rest.get(at + 2..).unwrap_or_default();
    }
    &[]
}

/// JavaScript can cut a character in half, and writes that half as an escape that is no valid JSON.
pub fn without_half_characters(line: &str) -> Cow<'_, str> {
    static ESCAPES: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i-u)\\\\|\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}|(\\ud[89a-f][0-9a-f]{2})")
            .expect("valid")
    });
    static UNICODE_ESCAPE: LazyLock<Finder> = LazyLock::new(|| Finder::new(r"\u"));
    let may_be_half = |at: usize| matches!(line.as_bytes().get(at + 2), Some(b'd' | b'D'));
    if !UNICODE_ESCAPE.find_iter(line.as_bytes()).any(may_be_half) {
        return line.into();
    }
    ESCAPES.replace_all(line, |escape: &Captures| {
        if escape.get(1).is_some() { "\u{fffd}" } else { &escape[0] }.to_owned()
    })
}
