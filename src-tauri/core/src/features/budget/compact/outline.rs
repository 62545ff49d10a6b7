//! An index as compaction sees it: its blocks, and those of them that stand for one note each.

use std::collections::HashMap;
use std::ops::Range;

use crate::stores::notes::{INDEX, unarchived};
use crate::text::blocks::{Block, BlockKind};
use crate::text::index::Pointer;
use crate::text::{self, blocks, index, links};

/// A bullet or a line that points at one note, with all that is indented under it.
pub struct Entry<'a> {
    pub pointer: Pointer<'a>,
    /// The note's path from the store's root.
    pub name: String,
    pub span: Range<usize>,
    /// Its place among the outline's blocks.
    pub block: usize,
    pub heading: &'a str,
}

pub struct Outline<'a> {
    pub text: &'a str,
    pub blocks: Vec<Block<'a>>,
    pub entries: Vec<Entry<'a>>,
    /// The notes that are linked in the middle of a sentence, or beside another.
    pub mentioned: Vec<String>,
    /// The places of the entries that point into the archive, by the name that their file has there.
    pub into_archive: HashMap<String, usize>,
}

/// The type of note that a heading stands for, in either language.
pub fn type_named(heading: &str) -> Option<&'static str> {
    let found = index::TYPES
        .iter()
        .find(|(english, chinese)| heading.eq_ignore_ascii_case(english) || heading == *chinese);
    found.map(|(name, _)| *name)
}

/// Whether a block announces the one after it.
pub fn introduces(block: &Block) -> bool {
    let words = block.text.trim();
    let is_label = block.kind == BlockKind::Paragraph
        && !words.contains('\n')
        && words.starts_with("**")
        && words.ends_with("**");
    is_label || text::introduces(words)
}

/// Whether a block is nothing but entries: a bullet with one pointer, or a paragraph with one on each line.
fn holds_entries(block: &Block, next: Option<&Block>, pointers: &[(Pointer, String)]) -> bool {
    let runs_on = next.is_some_and(|next| next.is_attached || introduces(block) && next.title().is_none());
    let has_its_lines = match (block.kind, pointers) {
        (BlockKind::Bullet, [(only, _)]) => only.line.start <= block.span.start,
        (BlockKind::Paragraph, _) => pointers.len() == block.lines.clone().count() && !block.is_attached,
        _ => false,
    };
    has_its_lines
        && !runs_on
        && !block.text.contains("<!--")
        && pointers.iter().all(|(pointer, _)| pointer.owns_line)
}

impl<'a> Outline<'a> {
    pub fn of(text: &'a str) -> Self {
        let blocks = blocks::blocks(text);
        let inside = |pointer: Pointer<'a>| match links::resolve(INDEX, pointer.link.target) {
            links::Resolved::Inside(name) => Some((pointer, name)),
            _ => None,
        };
        let mut pointers = index::pointers(text).into_iter().filter_map(inside).peekable();
        let mut entries = Vec::new();
        let mut mentioned = Vec::new();
        for (place, block) in blocks.iter().enumerate() {
            let next_inside = || pointers.next_if(|(pointer, _)| pointer.link.span.start < block.span.end);
            let own: Vec<_> = std::iter::from_fn(next_inside).collect();
            if !holds_entries(block, blocks.get(place + 1), &own) {
                mentioned.extend(own.into_iter().map(|(_, name)| name));
                continue;
            }
            let heading = block.section.and_then(|heading| blocks[heading].title()).unwrap_or("");
            for (pointer, name) in own {
                let end = if block.kind == BlockKind::Bullet { block.span.end } else { pointer.line.end };
                let span = pointer.line.start.max(block.span.start)..end;
                entries.push(Entry { pointer, name, span, block: place, heading });
            }
        }
        let archived = |(place, entry): (usize, &Entry)| Some((unarchived(&entry.name)?.to_owned(), place));
        let into_archive = entries.iter().enumerate().rev().filter_map(archived).collect();
        Self { text, blocks, entries, mentioned, into_archive }
    }

    /// The headings that say what a block is about, the nearest first. The index's own title is not one.
    pub fn headings_over(&self, block: usize) -> Vec<&'a str> {
        let places = std::iter::successors(self.blocks[block].section, |&place| self.blocks[place].section);
        places.filter(|&place| !self.is_title(place)).filter_map(|place| self.blocks[place].title()).collect()
    }

    /// Whether a block is the heading that opens the file and names all of it.
    pub fn is_title(&self, block: usize) -> bool {
        let is_preface = |above: &Block| matches!(above.kind, BlockKind::Frontmatter | BlockKind::Comment);
        self.blocks[block].kind == BlockKind::Heading(1) && self.blocks[..block].iter().all(is_preface)
    }

    /// The blank lines next to headings, which can go without changing what Markdown makes of the text.
    pub fn spacing(&self) -> Vec<Range<usize>> {
        let mut gaps = Vec::new();
        for pair in self.blocks.windows(2) {
            let is_heading = |block: &Block| block.title().is_some() && block.text.starts_with('#');
            // Only a blank line ends a block of HTML.
            let is_spare = is_heading(&pair[0]) || is_heading(&pair[1]) && pair[0].kind != BlockKind::Html;
            if is_spare && pair[0].span.end < pair[1].span.start {
                gaps.push(pair[0].span.end..pair[1].span.start);
            }
        }
        gaps
    }
}
