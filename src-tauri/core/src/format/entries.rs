//! Files of entries separated by a line that is only `§`.

use std::borrow::Cow;

use crate::model::{Id, Refusal, Result};
use crate::text::merge::{Grain, Identity, Piece, number_repeats};
use crate::text::{js, line_at, without_bom};

pub const DELIMITER: &str = "\n§\n";

/// Memory Evolve's tracks and archives.
pub const GRAIN: Grain = Grain { split, join, identity: Identity::Text };

/// The whole file was saved with CRLF, as against one entry that happens to hold it.
pub fn is_crlf(text: &str) -> bool {
    text.ends_with("\r\n")
        || text.contains("\n§\r\n")
        || text.contains('\r') && text.split('\n').rev().skip(1).all(|line| line.ends_with('\r'))
}

pub fn split(text: &str) -> Vec<Piece<'_>> {
    split_trimming(text, js::is_space)
}

/// The entries, each trimmed of what its owner's language calls whitespace.
pub fn split_trimming(text: &str, is_space: fn(char) -> bool) -> Vec<Piece<'_>> {
    let text = without_bom(text);
    let crlf = is_crlf(text);
    let delimiters = memchr::memmem::find_iter(text.as_bytes(), "§").filter(|&at| {
        let rest = &text[at + "§".len()..];
        (at == 0 || text[..at].ends_with('\n'))
            && (rest.is_empty() || rest.starts_with('\n') || rest.starts_with("\r\n"))
    });
    let (mut pieces, mut start, mut line) = (Vec::new(), 0, 1);
    for end in delimiters.chain([text.len()]) {
        let raw = &text[start..end];
        let entry = trimmed(raw, is_space);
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

/// Trimming can bare a `§` at an entry's edge. It is a delimiter with stray spaces, and would be one once written.
fn trimmed(mut entry: &str, is_space: fn(char) -> bool) -> &str {
    loop {
        entry = entry.trim_matches(is_space);
        let start = entry
            .strip_prefix('§')
            .filter(|rest| rest.is_empty() || rest.starts_with('\n') || rest.starts_with("\r\n"));
        match start.or_else(|| entry.strip_suffix("\n§")) {
            Some(rest) => entry = rest,
            None => return entry,
        }
    }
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
        text if text.lines().any(|line| line.trim_end_matches('\r') == "§") => Err(Refusal::Delimiter),
        text => Ok(text),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spaced_delimiter_at_an_entrys_edge_is_no_part_of_it() {
        let entries: Vec<_> = split(" §\na\n§ \n§\nb\n").into_iter().map(|piece| piece.text).collect();
        assert_eq!(entries, ["a", "b"]);
    }
}
