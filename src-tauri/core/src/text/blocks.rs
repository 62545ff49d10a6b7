//! Markdown as the blocks that a person sees: a bullet with its wrapped lines and children, a paragraph, a table.
//!
//! Every line that is not blank is in exactly one block, so moving or dropping whole blocks never tears one.

use std::ops::{Range, RangeInclusive};

use pulldown_cmark::{Event, Options, Parser, Tag};

use super::frontmatter;
use crate::text::without_bom;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlockKind {
    Frontmatter,
    /// With its level, from 1.
    Heading(usize),
    /// An item of a top-level list, numbered or not, with all that is indented under it.
    Bullet,
    Paragraph,
    Table,
    /// Fenced or indented.
    Code,
    Quote,
    Comment,
    Html,
    /// A line across the page.
    Rule,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Block<'a> {
    pub kind: BlockKind,
    /// Its whole lines, with the last one's ending. Blank lines around it and a byte order mark are left out.
    pub span: Range<usize>,
    /// The same lines by number, from 1.
    pub lines: RangeInclusive<u32>,
    /// What `span` covers, less the last line's ending.
    pub text: &'a str,
    /// The place in the list of the heading that it is under. A heading is under the last one of a higher rank.
    pub section: Option<usize>,
    /// It starts at the margin straight below a bullet, table or quote. Markdown would join the two, yet it is
    /// usually a line that was appended. Show it apart, but do not move one without the other.
    pub is_attached: bool,
}

impl<'a> Block<'a> {
    /// A heading's words, without its marks. None for any other block.
    pub fn title(&self) -> Option<&'a str> {
        let BlockKind::Heading(_) = self.kind else { return None };
        let line = self.text.lines().next()?.trim();
        let words = line.trim_start_matches('#').trim_start();
        // Closing marks follow a space, unlike the sign in "C#".
        let unclosed = words.trim_end_matches('#');
        Some(if unclosed.ends_with(' ') { unclosed.trim_end() } else { words })
    }
}

/// The blocks of a whole file, in order.
pub fn blocks(text: &str) -> Vec<Block<'_>> {
    let top = text.len() - without_bom(text).len();
    let mut reader = Reader { text, blocks: Vec::new(), done: top, line: 1, headings: Vec::new() };
    if let Some(front) = frontmatter::parse(text) {
        reader.take(BlockKind::Frontmatter, front.body, false);
    }
    let body = reader.done;
    for (kind, range) in top_level(&text[body..]) {
        let start = text[..body + range.start].rfind('\n').map_or(0, |end| end + 1);
        // The parser reports nothing for the definition of a link.
        reader.take(BlockKind::Paragraph, start, false);
        let end = body + range.start + text[body..][range].trim_end().len();
        match appended_line(text, kind, reader.done..end) {
            Some(appended) => {
                reader.take(kind, appended, false);
                reader.take(BlockKind::Paragraph, end, true);
            }
            None => reader.take(kind, end, false),
        }
    }
    reader.take(BlockKind::Paragraph, text.len(), false);
    reader.blocks
}

/// The titles of the headings that a block is under, the nearest first.
pub fn headings_over<'a>(blocks: &[Block<'a>], block: &Block) -> Vec<&'a str> {
    let places = std::iter::successors(block.section, |&place| blocks[place].section);
    places.filter_map(|place| blocks[place].title()).collect()
}

/// What the parser finds at the top level, with the items of a list in place of the list.
fn top_level(text: &str) -> Vec<(BlockKind, Range<usize>)> {
    let mut found = Vec::new();
    let mut depth = 0;
    for (event, range) in Parser::new_ext(text, Options::ENABLE_TABLES).into_offset_iter() {
        let kind = match &event {
            Event::Start(Tag::Item) if depth == 1 => Some(BlockKind::Bullet),
            _ if depth > 0 => None,
            Event::Rule => Some(BlockKind::Rule),
            Event::Start(Tag::List(_)) => None,
            Event::Start(Tag::Heading { level, .. }) => Some(BlockKind::Heading(*level as usize)),
            Event::Start(Tag::Table(_)) => Some(BlockKind::Table),
            Event::Start(Tag::CodeBlock(_)) => Some(BlockKind::Code),
            Event::Start(Tag::BlockQuote(_)) => Some(BlockKind::Quote),
            Event::Start(Tag::HtmlBlock) if is_comment(&text[range.clone()]) => Some(BlockKind::Comment),
            Event::Start(Tag::HtmlBlock) => Some(BlockKind::Html),
            _ => Some(BlockKind::Paragraph),
        };
        if let Some(kind) = kind {
            found.push((kind, range));
        }
        match event {
            Event::Start(_) => depth += 1,
            Event::End(_) => depth -= 1,
            _ => {}
        }
    }
    found
}

fn is_comment(html: &str) -> bool {
    let html = html.trim();
    html.starts_with("<!--") && html.find("-->").is_some_and(|end| end + 3 == html.len())
}

/// Where the first line starts that Markdown counts to a block only because no blank line comes before it.
fn appended_line(text: &str, kind: BlockKind, range: Range<usize>) -> Option<usize> {
    let belongs: fn(&str) -> bool = match kind {
        BlockKind::Bullet => |line| line.starts_with(|c: char| c.is_whitespace() || c.is_lowercase()),
        BlockKind::Quote => {
            |line| line.starts_with(|c: char| c == '>' || c.is_whitespace() || c.is_lowercase())
        }
        BlockKind::Table => |line| line.contains('|'),
        _ => return None,
    };
    let mut start = range.start;
    for line in text.get(range.clone())?.split_inclusive('\n') {
        if start > range.start && !belongs(line) {
            return Some(start);
        }
        start += line.len();
    }
    None
}

struct Reader<'a> {
    text: &'a str,
    blocks: Vec<Block<'a>>,
    /// Where the first line starts that has not been read.
    done: usize,
    /// That line's number.
    line: u32,
    /// The level and place of each heading that is still open.
    headings: Vec<(usize, usize)>,
}

impl Reader<'_> {
    /// Makes a block of the unread lines that start before `end`, unless they are blank.
    fn take(&mut self, kind: BlockKind, end: usize, is_attached: bool) {
        let mut filled: Option<(Range<usize>, RangeInclusive<u32>)> = None;
        let text = self.text;
        let mut lines = text[self.done..].split_inclusive('\n');
        while self.done < end
            && let Some(line) = lines.next()
        {
            if !line.trim().is_empty() {
                let (start, first) = match &filled {
                    Some((span, lines)) => (span.start, *lines.start()),
                    None => (self.done, self.line),
                };
                filled = Some((start..self.done + line.len(), first..=self.line));
            }
            self.done += line.len();
            self.line += 1;
        }
        let Some((span, lines)) = filled else { return };
        if let BlockKind::Heading(level) = kind {
            self.headings.retain(|(open, _)| *open < level);
        }
        let section = self.headings.last().map(|(_, place)| *place);
        if let BlockKind::Heading(level) = kind {
            self.headings.push((level, self.blocks.len()));
        }
        let text = text[span.clone()].trim_end_matches(['\r', '\n']);
        self.blocks.push(Block { kind, span, lines, text, section, is_attached });
    }
}
