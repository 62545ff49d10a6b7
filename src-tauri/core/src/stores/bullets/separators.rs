//! Lines of `---`, which models write between their entries.
//!
//! Markdown takes the text above such a line for a heading, and a first entry between two for frontmatter. The agent
//! reads both as memory, so both must be statements.

use crate::text::blocks::{Block, BlockKind, blocks};
use crate::text::{frontmatter, without_bom};

/// In characters. A longer line above `---` is an entry.
const LONGEST_HEADING: usize = 60;

/// Where the `---` starts, if Markdown has made a heading of the entry above it.
fn separator_in(block: &Block) -> Option<usize> {
    let (words, _) = block.text.rsplit_once('\n').filter(|_| block.kind == BlockKind::Heading(2))?;
    let is_entry = words.contains('\n')
        || words.trim_end().ends_with(['.', '。'])
        || words.trim_end().chars().count() > LONGEST_HEADING;
    is_entry.then_some(words.len() + 1)
}

/// A block's kind, and where it starts and ends.
pub struct Span {
    pub kind: BlockKind,
    pub start: usize,
    pub end: usize,
}

/// The blocks of a file, as its agent means them.
pub fn spans(text: &str) -> Vec<Span> {
    let mut spans = Vec::new();
    let mut top = 0;
    if frontmatter::parse(text).is_some_and(|front| front.fields.is_empty() || !front.bad_lines.is_empty()) {
        top = text.split_inclusive('\n').next().map_or(0, str::len);
        spans.push(Span { kind: BlockKind::Rule, start: text.len() - without_bom(text).len(), end: top });
    }
    for block in blocks(&text[top..]) {
        let start = top + block.span.start;
        let end = top + block.span.end;
        match separator_in(&block) {
            Some(length) => spans.extend([
                Span { kind: BlockKind::Paragraph, start, end: start + length },
                Span { kind: BlockKind::Rule, start: start + length, end },
            ]),
            None => spans.push(Span { kind: block.kind, start, end }),
        }
    }
    spans
}
