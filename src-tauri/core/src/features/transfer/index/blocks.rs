//! An index in the smallest parts that make sense alone, each known by its exact text.
//!
//! They are finer than Markdown's blocks, so that a table or list which both indexes have only gains what it lacks.

use std::collections::HashSet;

use crate::model::Id;
use crate::text::blocks::BlockKind;
use crate::text::merge::{Piece, number_repeats};
use crate::text::{blocks, exact, fold, index, without_bom};

/// A title made of only these says nothing, so an index needs no second one.
const TITLE_WORDS: [&str; 9] = ["memory", "index", "project", "notes", ".md", "记忆", "索引", "项目", "笔记"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Blank,
    Heading(usize),
    Item,
    /// An item inside another.
    Nested,
    Row,
    Prose,
}

pub fn shape(block: &str) -> Shape {
    let line = without_bom(block).lines().next().unwrap_or("");
    let words = line.trim_start();
    let level = line.len() - line.trim_start_matches('#').len();
    let unnumbered = words.trim_start_matches(|c: char| c.is_ascii_digit());
    let markers = if unnumbered.len() < words.len() { &[". ", ") "][..] } else { &["- ", "* ", "+ "] };
    if words.is_empty() {
        Shape::Blank
    } else if level > 0 && line[level..].starts_with(' ') {
        Shape::Heading(level)
    } else if markers.iter().any(|marker| unnumbered.starts_with(marker)) {
        if words.len() < line.len() { Shape::Nested } else { Shape::Item }
    } else if words.starts_with('|') && block.lines().count() == 1 {
        Shape::Row
    } else {
        Shape::Prose
    }
}

/// The numbers of the lines that carry on some code, a comment or the frontmatter.
fn enclosed_lines(text: &str) -> HashSet<u32> {
    let mut lines = HashSet::new();
    for block in blocks::blocks(text) {
        if matches!(block.kind, BlockKind::Code | BlockKind::Comment | BlockKind::Frontmatter) {
            lines.extend(block.lines.skip(1));
        }
    }
    lines
}

/// Whether a line is part of the block above: the wrapped end of an item, or the rule under a table's head.
fn carries_on(line: &str) -> bool {
    match shape(line) {
        Shape::Prose => line.starts_with([' ', '\t']),
        Shape::Row => line.contains("--") && line.trim().chars().all(|c| "|-: ".contains(c)),
        _ => false,
    }
}

/// Joined, the blocks give `text` back.
pub fn split(text: &str) -> Vec<Piece<'_>> {
    let mut blocks: Vec<Piece> = Vec::new();
    let enclosed = enclosed_lines(text);
    let mut start = 0;
    let mut end = 0;
    for (line, number) in text.split_inclusive('\n').zip(1..) {
        end += line.len();
        match blocks.last_mut() {
            Some(last) if enclosed.contains(&number) || carries_on(line) && !last.text.trim().is_empty() => {
                last.text = text[start..end].into();
            }
            _ => {
                start = end - line.len();
                blocks.push(Piece { key: Id::default(), text: line.into(), line: number });
            }
        }
    }
    give_keys(&mut blocks);
    blocks
}

fn heading_key(line: &str) -> Id {
    let line = without_bom(line).trim();
    let rest = TITLE_WORDS.iter().fold(fold(line), |rest, word| rest.replace(word, ""));
    match index::type_at(line, line.len()) {
        // The same section in English and in Chinese.
        Some(note_type) => Id::of("section").and(note_type),
        None if rest.trim() == "#" => Id::of("title"),
        None => exact::id(line),
    }
}

/// A subsection and a nested item are the same as another only if they are under the same parent.
fn give_keys(blocks: &mut [Piece]) {
    let mut section = Id::default();
    let mut item = Id::default();
    for block in blocks.iter_mut() {
        block.key = match shape(&block.text) {
            Shape::Heading(..=2) => {
                section = heading_key(&block.text);
                section
            }
            Shape::Heading(_) => section.join(heading_key(&block.text)),
            Shape::Item => {
                item = exact::id(&block.text);
                item
            }
            Shape::Nested if !block.text.contains("](") => item.join(exact::id(&block.text)),
            _ => exact::id(&block.text),
        };
    }
    // A blank line goes by what follows it, so that it can be found again once lines were added above.
    for at in (1..blocks.len()).rev() {
        if shape(&blocks[at - 1].text) == Shape::Blank {
            blocks[at - 1].key = blocks[at].key.and("blank");
        }
    }
    number_repeats(blocks);
}
