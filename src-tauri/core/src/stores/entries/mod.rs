//! Files of entries separated by a line that is only `§`.

pub mod braces;
pub mod feedback;
pub mod head;
pub mod queue;
pub mod todo;

use std::borrow::Cow;

use crate::model::{Id, Refusal, Result};
use crate::text::merge::{Identity, MergeUnit, Piece, number_repeats};
use crate::text::{js, line_at, without_bom};

pub const DELIMITER: &str = "\n§\n";

/// The id that an entry carries, or else the one that the plugin derives from its text.
pub fn entry_id(entry: &str) -> String {
    let carried = head::split_id(entry).0;
    carried.map_or_else(|| crate::text::sha1(&js::collapse(entry), 8), String::from)
}

/// Memory Evolve's tracks and archives.
pub const MERGE_UNIT: MergeUnit = MergeUnit { split, join, identity: Identity::Text };

/// The whole file was saved with CRLF, as against one entry that happens to hold it.
pub fn is_crlf(text: &str) -> bool {
    memchr::memchr(b'\r', text.as_bytes()).is_some()
        && (text.ends_with("\r\n")
            || text.contains("\n§\r\n")
            || text.split('\n').rev().skip(1).all(|line| line.ends_with('\r')))
}

/// What some owner trims, and an editor does not show.
fn is_blank(c: char) -> bool {
    c != '\n' && (c.is_whitespace() || matches!(c, '\u{1c}'..='\u{1f}' | '\u{feff}'))
}

/// Where each `§` is that has a line to itself, and whether blanks share that line.
fn delimiters(text: &str) -> impl Iterator<Item = (usize, bool)> {
    let is_alone = |before: &str, after: &str| {
        (before.is_empty() || before.ends_with('\n'))
            && (after.is_empty() || after.starts_with('\n') || after.starts_with("\r\n"))
    };
    memchr::memmem::find_iter(text.as_bytes(), "§").filter_map(move |at| {
        let before = &text[..at];
        let after = &text[at + "§".len()..];
        if is_alone(before, after) {
            return Some((at, false));
        }
        let is_padded = is_alone(before.trim_end_matches(is_blank), after.trim_start_matches(is_blank));
        is_padded.then_some((at, true))
    })
}

/// The line of the first delimiter with blanks beside it. The owners take the entries around it for one.
pub fn padded_delimiter(text: &str) -> Option<u32> {
    let text = without_bom(text);
    delimiters(text).find(|(_, padded)| *padded).map(|(at, _)| line_at(text, at))
}

pub fn split(text: &str) -> Vec<Piece<'_>> {
    split_trimming(text, js::is_space)
}

/// The entries, each trimmed of what its owner's language calls whitespace.
pub fn split_trimming(text: &str, is_space: fn(char) -> bool) -> Vec<Piece<'_>> {
    let text = without_bom(text);
    let crlf = is_crlf(text);
    let mut pieces = Vec::new();
    let mut start = 0;
    let mut line = 1;
    for end in delimiters(text).map(|(at, _)| at).chain([text.len()]) {
        let raw = &text[start..end];
        let entry = raw.trim_matches(is_space);
        if !entry.is_empty() {
            let first = line + line_at(raw, raw.len() - raw.trim_start_matches(is_space).len()) - 1;
            let entry: Cow<str> = if crlf { entry.replace("\r\n", "\n").into() } else { entry.into() };
            pieces.push(Piece { key: Id::of(&*entry), text: entry, line: first });
        }
        line += line_at(raw, raw.len()) - 1;
        start = (end + "§".len()).min(text.len());
    }
    number_repeats(&mut pieces);
    pieces
}

pub fn join(entries: &[&str]) -> String {
    entries.join(DELIMITER) + "\n"
}

/// Whether Memory Evolve would refuse to edit this text until its spacing is mended.
pub fn has_drifted(text: &str, entries: &[Piece]) -> bool {
    let canonical = entries.iter().map(|entry| entry.text.len() + DELIMITER.len()).sum::<usize>();
    !js::trim(text).is_empty() && (canonical + 1 != text.len() + DELIMITER.len() || !text.ends_with('\n'))
}

/// New text for an entry: trimmed, and sure to stay one entry.
pub fn checked(text: &str) -> Result<&str> {
    match js::trim(text) {
        "" => Err(Refusal::Empty),
        text if text.lines().any(|line| line.trim_matches(is_blank) == "§") => Err(Refusal::Delimiter),
        text => Ok(text),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_delimiter_with_blanks_beside_it_still_parts_entries() {
        let entries: Vec<_> =
            split(" §\na\n§ \n§\nb § c\n\t§ \nd\n").into_iter().map(|piece| piece.text).collect();
        assert_eq!(entries, ["a", "b § c", "d"]);
    }
}
