//! Bytes to values and back, one module per file shape. Nothing here touches the disk.

pub mod bloat;
pub mod blocks;
pub mod cap;
pub mod conflicts;
pub mod entries;
pub mod frontmatter;
pub mod graph;
pub mod head;
pub mod index;
pub mod jsonl;
pub mod links;
pub mod passages;
pub mod patch;
pub mod queue;
pub mod reasons;
pub mod schema;
pub mod skill;
pub mod todo;
pub mod yaml;

use jiff::civil::Date;

/// YAML and JSON nested deeper than this are refused.
pub const MAX_DEPTH: usize = 64;

/// A real calendar day written `YYYY-MM-DD`, and nothing else.
pub fn date(text: &str) -> Option<Date> {
    if has_shape(text, "0000-00-00") { text.parse().ok() } else { None }
}

/// Whether `text` is `shape` with an ASCII digit for each `0`.
pub fn has_shape(text: &str, shape: &str) -> bool {
    text.len() == shape.len()
        && text
            .bytes()
            .zip(shape.bytes())
            .all(|(c, want)| if want == b'0' { c.is_ascii_digit() } else { c == want })
}
