//! A statement is the unit that can be true or false: an entry, or a top-level bullet, paragraph or table row.

use std::ops::Range;

use super::blocks::{Block, BlockKind, blocks, headings_over};
use crate::model::{Item, Kind};

#[derive(Clone, Debug, PartialEq)]
pub struct Statement<'a> {
    /// Without its bullet or number. A bullet keeps its wrapped lines and its children.
    pub text: &'a str,
    /// Where `text` is in what was split.
    pub range: Range<usize>,
    /// Its whole lines, with the bullet and the last line's ending: what to cut to remove it.
    pub span: Range<usize>,
    /// Its first line in what was split, from 1.
    pub line: u32,
    /// The titles of the headings that it is under, the nearest first.
    pub headings: Vec<&'a str>,
}

impl<'a> Statement<'a> {
    fn at(source: &'a str, span: Range<usize>, marker: usize, line: u32, headings: Vec<&'a str>) -> Self {
        let rest = source[span.start + marker..span.end].trim_start();
        let start = span.end - rest.len();
        let text = rest.trim_end();
        Self { text, range: start..start + text.len(), span, line, headings }
    }

    fn says_something(&self) -> bool {
        self.text.contains(char::is_alphanumeric)
    }
}

/// The statements of an item's `text`. An entry is one, however long; an entity has one for each observation.
pub fn of_item(item: &Item) -> Vec<Statement<'_>> {
    if item.kind.is_file() || item.kind == Kind::IndexText {
        return statements(&item.text);
    }
    let mut found = match item.kind {
        Kind::Entity => each_line(&item.text, 0..item.text.len(), 1, &[]),
        _ => vec![Statement::at(&item.text, 0..item.text.len(), 0, 1, Vec::new())],
    };
    found.retain(Statement::says_something);
    found
}

/// The statements of some Markdown, in order. Frontmatter, headings, code and comments state nothing.
pub fn statements(text: &str) -> Vec<Statement<'_>> {
    let blocks = blocks(text);
    let mut found = Vec::new();
    for block in &blocks {
        let line = *block.lines.start();
        match block.kind {
            BlockKind::Bullet | BlockKind::Paragraph | BlockKind::Quote | BlockKind::Html => {
                let headings = headings_over(&blocks, block);
                found.push(Statement::at(text, block.span.clone(), marker_length(block), line, headings));
            }
            BlockKind::Table => {
                let rows = each_line(text, block.span.clone(), line, &headings_over(&blocks, block));
                // The first two lines name the columns and rule them off.
                found.extend(rows.into_iter().skip(2));
            }
            _ => {}
        }
    }
    found.retain(Statement::says_something);
    found
}

/// How many bytes the bullet or number takes that a block starts with.
fn marker_length(block: &Block) -> usize {
    if block.kind != BlockKind::Bullet {
        return 0;
    }
    let after_marker = block.text.trim_start().trim_start_matches(|c: char| !c.is_whitespace());
    block.text.len() - after_marker.len()
}

fn each_line<'a>(
    text: &'a str,
    span: Range<usize>,
    first_line: u32,
    headings: &[&'a str],
) -> Vec<Statement<'a>> {
    let mut found = Vec::new();
    let mut start = span.start;
    for (number, line) in (first_line..).zip(text[span].split_inclusive('\n')) {
        found.push(Statement::at(text, start..start + line.len(), 0, number, headings.to_vec()));
        start += line.len();
    }
    found
}
