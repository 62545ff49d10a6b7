//! The layout that all note stores share.

use super::{frontmatter, without_bom};

pub const INDEX: &str = "MEMORY.md";
pub const ARCHIVE: &str = "archive/";

/// Where the body of a note starts: after its frontmatter and the blank lines that follow.
pub fn body_start(text: &str) -> usize {
    let start = frontmatter::parse(text).map_or(text.len() - without_bom(text).len(), |front| front.body);
    start
        + text[start..]
            .split_inclusive('\n')
            .take_while(|line| line.trim().is_empty())
            .map(str::len)
            .sum::<usize>()
}
