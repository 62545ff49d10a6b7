//! Engramory's measures of an index line that says too much, and of a note that has grown too large.

use crate::text::{links, splice};

/// An index line is leaky if its [`prose_length`] is above this.
pub const LEAKY: usize = 200;
/// A note is bloated above this many bytes.
pub const BLOATED: usize = 12_288;

/// The bytes of a line, less its links' targets and its wikilinks.
pub fn prose_length(line: &str) -> usize {
    let targets =
        links::links(line).into_iter().map(|link| link.target_span.start - "](".len()..link.span.end);
    let spans = targets.chain(links::wikilinks(line).into_iter().map(|link| link.span));
    splice(line, spans.map(|span| (span, String::new())).collect()).len()
}
