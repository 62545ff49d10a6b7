//! Finding the passage that a patch is about. Models misquote spacing and punctuation, and Hermes forgives that.
//!
//! Hermes goes on to passages that are merely alike. That may pick the wrong one, so it is left to Hermes.

use std::ops::Range;

use super::pending::stale;
use crate::model::Result;
use crate::text::{splice, with_endings_of};

/// `text` with plain punctuation and even spacing, and for each byte of that the part of `text` that it stands for.
fn evened(text: &str) -> (String, Vec<Range<usize>>) {
    let mut even = String::new();
    let mut sources = Vec::<Range<usize>>::new();
    for (at, c) in text.char_indices() {
        match c {
            '\n' if even.ends_with(' ') => {
                sources.pop();
                even.replace_range(even.len() - 1.., "\n");
            }
            '\n' => even.push(c),
            _ if c.is_whitespace() && even.ends_with([' ', '\n']) => {}
            _ if c.is_whitespace() => even.push(' '),
            '“' | '”' => even.push('"'),
            '‘' | '’' => even.push('\''),
            '–' | '−' => even.push('-'),
            '—' => even.push_str("--"),
            '…' => even.push_str("..."),
            _ => even.push(c),
        }
        sources.resize(even.len(), at..at + c.len_utf8());
    }
    (even, sources)
}

/// The indentation of the line that `at` is on, if nothing else comes before `at`.
fn indent_before(text: &str, at: usize) -> Option<&str> {
    let before = text[..at].trim_end_matches([' ', '\t']);
    (before.is_empty() || before.ends_with('\n')).then(|| &text[before.len()..at])
}

/// The edits for a passage that is quoted but for its spacing and punctuation. New lines take the file's indentation.
fn near(text: &str, old: &str, new: &str) -> Vec<(Range<usize>, String)> {
    let (even, sources) = evened(text);
    let (wanted, _) = evened(old.trim());
    let quoted_indent = indent_before(old, old.len() - old.trim_start().len()).unwrap_or("");
    let edit = |(at, _): (usize, &str)| {
        let span = sources[at].start..sources[at + wanted.len() - 1].end;
        let file_indent = indent_before(text, span.start).unwrap_or(quoted_indent);
        let mut replacement = String::new();
        for (nth, line) in new.trim().split_inclusive('\n').enumerate() {
            match line.strip_prefix(quoted_indent) {
                Some(rest) if nth > 0 && !rest.trim().is_empty() => replacement.extend([file_indent, rest]),
                _ => replacement.push_str(line),
            }
        }
        (span, replacement)
    };
    even.match_indices(&wanted).map(edit).collect()
}

/// `text` with `old` replaced: where it stands word for word or, failing that, nearly so.
pub fn patched(text: &str, old: &str, new: &str, everywhere: bool) -> Result<String> {
    let [passage, new] = [old, new].map(|part| with_endings_of(text, part));
    let edits = if old.trim().is_empty() {
        Vec::new()
    } else if text.contains(&passage) {
        text.match_indices(&passage).map(|(at, _)| (at..at + passage.len(), new.clone())).collect()
    } else {
        near(text, &passage, &new)
    };
    match edits.len() {
        0 => Err(stale("passage", old)),
        2.. if !everywhere => Err(stale("several", old)),
        _ => Ok(splice(text, edits)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_misquoted_passage_is_found_and_the_rest_stays() {
        for (text, old, new, after) in [
            ("Dip  once.\nDry.\n", "Dip once.", "Dip twice.", "Dip twice.\nDry.\n"),
            ("Say “no” — then go…\n", "\"no\" -- then", "yes, then", "Say yes, then go…\n"),
            (
                "a:\r\n    b  \r\n    c\r\nd\r\n",
                "  b\n  c\n",
                "  b\n    e\n",
                "a:\r\n    b\r\n      e\r\nd\r\n",
            ),
            ("x y\nx  y\n", "x  y", "z", "x y\nz\n"),
        ] {
            assert_eq!(patched(text, old, new, false).unwrap(), after);
        }
    }

    #[test]
    fn a_passage_that_is_unclear_or_worded_otherwise_is_refused() {
        assert_eq!(patched("x  y\nx\ty\n", "x y", "z", false), Err(stale("several", "x y")));
        assert_eq!(patched("x  y\nx\ty\n", "x y", "z", true).unwrap(), "z\nz\n");
        assert_eq!(patched("Dip once.", "Dip it once.", "", false), Err(stale("passage", "Dip it once.")));
        assert_eq!(patched("a b", " ", "", true), Err(stale("passage", " ")));
    }
}
