//! A Markdown file as a row of headings and statements, which can be changed without disturbing its layout.

use std::ops::Range;

use super::separators::{Span, spans};
use crate::model::Id;
use crate::text::blocks::{BlockKind, blocks};
use crate::text::merge::{Identity, MergeUnit, Piece, number_repeats};
use crate::text::{line_ending, with_endings_of, without_bom};

pub const MERGE_UNIT: MergeUnit = MergeUnit { split, join, identity: Identity::Text };

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// With its level, from 1.
    Heading(usize),
    Bullet,
    /// A paragraph, table, quote or block of code.
    Prose,
    /// Frontmatter, a rule, a program's marker, or the space at either end of the file.
    Layout,
}

/// A block with the comments above it. The blank lines before it are its own, unless they follow a heading: so adding
/// or removing a bullet leaves the text of its neighbours as it was.
#[derive(Clone, Debug)]
pub struct Part {
    pub shape: Shape,
    pub text: String,
}

impl Part {
    /// The blank lines that it begins with.
    fn gap(&self) -> &str {
        let space = self.text.len() - self.text.trim_start().len();
        &self.text[..self.text[..space].rfind('\n').map_or(0, |last| last + 1)]
    }

    pub fn blank_lines_above(&self) -> u32 {
        self.gap().matches('\n').count() as u32
    }

    /// Its lines, without the blank ones around them or the last line break.
    pub fn body(&self) -> &str {
        self.text[self.gap().len()..].trim_end()
    }

    /// Its text with another body.
    pub fn with_body(&self, body: &str) -> String {
        let gap = self.gap();
        let end = &self.text[gap.len() + self.body().len()..];
        format!("{gap}{body}{end}")
    }

    pub fn is_statement(&self) -> bool {
        matches!(self.shape, Shape::Bullet | Shape::Prose)
    }

    fn level(&self) -> Option<usize> {
        if let Shape::Heading(level) = self.shape { Some(level) } else { None }
    }

    /// A heading's words.
    pub fn title(&self) -> &str {
        self.body().lines().next().unwrap_or("").trim_start_matches('#').trim()
    }
}

/// A heading, with the paragraph below it if that only says what the section is.
#[derive(Clone, Debug)]
pub struct Section {
    pub heading: Part,
    pub preamble: Option<Part>,
}

/// Where in its section a statement goes.
#[derive(Clone, Copy)]
pub enum Position<'a> {
    First,
    /// After the statement with this body, or else last.
    After(&'a str),
    Last,
}

pub struct Outline {
    pub parts: Vec<Part>,
    ending: &'static str,
}

/// Programs mark the two ends of what they manage with such comments.
fn is_marker(comment: &str) -> bool {
    let words = comment.trim_end().trim_end_matches("-->").trim_end();
    words.ends_with(":start") || words.ends_with(":end")
}

impl Outline {
    pub fn of(text: &str) -> Self {
        let mut done = text.len() - without_bom(text).len();
        let mut parts = Vec::new();
        if done > 0 {
            parts.push(Part { shape: Shape::Layout, text: text[..done].into() });
        }
        let blocks = spans(text);
        let marks = |comment: &Span| is_marker(&text[comment.start..comment.end]);
        for (at, block) in blocks.iter().enumerate() {
            let next = blocks.get(at + 1);
            let is_above_statement = next.is_some_and(|next| match next.kind {
                BlockKind::Comment => !marks(next),
                kind => matches!(kind, BlockKind::Bullet | BlockKind::Paragraph),
            });
            let mut end = block.end;
            let shape = match block.kind {
                BlockKind::Comment if marks(block) => Shape::Layout,
                BlockKind::Comment if is_above_statement => continue,
                BlockKind::Frontmatter | BlockKind::Rule => Shape::Layout,
                BlockKind::Heading(level) => {
                    end = next.map_or(text.len(), |next| next.start);
                    Shape::Heading(level)
                }
                BlockKind::Bullet => Shape::Bullet,
                _ => Shape::Prose,
            };
            parts.push(Part { shape, text: text[done..end].into() });
            done = end;
        }
        if done < text.len() {
            parts.push(Part { shape: Shape::Layout, text: text[done..].into() });
        }
        Self { parts, ending: line_ending(text) }
    }

    pub fn text(&self) -> String {
        self.parts.iter().map(|part| &*part.text).collect()
    }

    /// For each part, the places of the headings that it is under, outermost first.
    pub fn headings(&self) -> Vec<Vec<usize>> {
        let mut open: Vec<usize> = Vec::new();
        let mut all = Vec::new();
        for (at, part) in self.parts.iter().enumerate() {
            if let Some(level) = part.level() {
                open.retain(|&heading| self.parts[heading].level() < Some(level));
            }
            all.push(open.clone());
            if part.level().is_some() {
                open.push(at);
            }
        }
        all
    }

    /// The same for one part.
    pub fn headings_over(&self, at: usize) -> Vec<usize> {
        let mut open = Vec::new();
        let mut rank = self.parts[at].level().unwrap_or(usize::MAX);
        for above in (0..at).rev() {
            if let Some(level) = self.parts[above].level().filter(|level| *level < rank) {
                open.insert(0, above);
                rank = level;
            }
        }
        open
    }

    /// For each bullet, the line such as "Avoid:" that leads up to its list. A blank line among the bullets ends that.
    pub fn lead_ins(&self) -> Vec<Option<&str>> {
        let mut lead_ins = vec![None; self.parts.len()];
        for (at, pair) in self.parts.windows(2).enumerate() {
            lead_ins[at + 1] = match (pair[0].shape, pair[1].shape) {
                (Shape::Prose, Shape::Bullet) => {
                    let last = pair[0].body().lines().last().map(|line| line.trim_matches(['*', ' ']));
                    last.filter(|line| line.ends_with([':', '：']))
                }
                (Shape::Bullet, Shape::Bullet) if pair[1].gap().is_empty() => lead_ins[at],
                _ => None,
            };
        }
        lead_ins
    }

    /// What each part says and under which headings, sorted, so that the file's order does not count.
    pub fn meaning(&self) -> Vec<Id> {
        let mut all = Vec::new();
        for (part, headings) in self.parts.iter().zip(self.headings()) {
            if !part.body().is_empty() {
                all.push(self.placed_key(part, &headings));
            }
        }
        all.sort();
        all
    }

    pub fn placed_key(&self, part: &Part, headings: &[usize]) -> Id {
        headings.iter().fold(Id::of(part.body()), |key, &heading| key.and(self.parts[heading].title()))
    }

    /// The parts below a heading, up to the next one of its rank.
    pub fn below(&self, heading: usize) -> Range<usize> {
        let level = self.parts[heading].level();
        let ends_it = |&at: &usize| self.parts[at].level().is_some_and(|other| Some(other) <= level);
        heading + 1..(heading + 1..self.parts.len()).find(ends_it).unwrap_or(self.parts.len())
    }

    pub fn remove(&mut self, at: usize) {
        let removed = self.parts.remove(at);
        let follows_blank = self.follows_blank(at);
        let Some(next) = self.parts.get_mut(at) else {
            // A heading that is now last keeps no blank line below it.
            if let Some(last) = self.parts.last_mut().filter(|last| last.level().is_some()) {
                last.text = format!("{}{}", last.text.trim_end(), self.ending);
            }
            return;
        };
        if follows_blank {
            next.text.drain(..next.gap().len());
        } else if next.gap().is_empty() {
            next.text.insert_str(0, removed.gap());
        }
    }

    /// Removes a heading alone, so that what was below it joins the section above.
    pub fn remove_heading(&mut self, at: usize) {
        self.remove(at);
        if at < self.parts.len() && self.parts[at].shape == Shape::Prose {
            // Without a blank line, it would run on from what is now above it.
            let prose = self.parts.remove(at);
            self.put(at, &prose);
        }
    }

    /// Whether a part at this place would be at the top of the file, or below a blank line.
    fn follows_blank(&self, at: usize) -> bool {
        let Some(previous) = at.checked_sub(1).map(|previous| &self.parts[previous]) else { return true };
        let space = &previous.text[previous.text.trim_end().len()..];
        without_bom(&previous.text).trim().is_empty() || space.matches('\n').count() > 1
    }

    /// Puts a statement under some headings, and makes those that are missing. Gives its place.
    pub fn insert(&mut self, sections: &[Section], statement: &Part, position: Position) -> usize {
        let mut range = 0..self.parts.len();
        let mut missing = sections;
        let mut preamble = None;
        while let [section, deeper @ ..] = missing {
            let is_it = |&at: &usize| {
                let part = &self.parts[at];
                part.shape == section.heading.shape && part.title() == section.heading.title()
            };
            let Some(heading) = range.clone().find(is_it) else { break };
            range = self.below(heading);
            missing = deeper;
            preamble = section.preamble.as_ref();
        }
        if !missing.is_empty() {
            let mut at = self.end_of(range);
            for part in missing.iter().flat_map(|new| [&new.heading].into_iter().chain(&new.preamble)) {
                self.put(at, part);
                at += 1;
            }
            return self.put(at, statement);
        }
        let subsection = range.clone().find(|&at| self.parts[at].level().is_some());
        let own = range.start..subsection.unwrap_or(range.end);
        let found = match position {
            Position::First => {
                own.clone().filter(|&at| self.parts[at].is_statement()).nth(usize::from(preamble.is_some()))
            }
            Position::After(body) => own.clone().find(|&at| self.parts[at].body() == body).map(|at| at + 1),
            Position::Last => None,
        };
        self.put(found.unwrap_or_else(|| self.end_of(own)), statement)
    }

    /// Puts a statement last in the file. Gives its place.
    pub fn append(&mut self, statement: &Part) -> usize {
        self.put(self.end_of(0..self.parts.len()), statement)
    }

    /// The end of some parts, but before the rule or the blank lines that close them.
    fn end_of(&self, range: Range<usize>) -> usize {
        let closes = |&at: &usize| at > 0 && matches!(self.parts[at].body(), "" | "---" | "***");
        range.end - range.rev().take_while(closes).count()
    }

    /// Inserts a part with a blank line on each side, except between two bullets.
    pub fn put(&mut self, at: usize, part: &Part) -> usize {
        let ending = self.ending;
        let is_list = |other: &Part| other.shape == Shape::Bullet && part.shape == Shape::Bullet;
        let mut text = with_endings_of(ending, part.body()) + ending;
        if !self.follows_blank(at) {
            let is_empty_section = self.parts.get(at).is_none_or(|next| !next.is_statement());
            let previous = &mut self.parts[at - 1];
            if !previous.text.ends_with('\n') {
                previous.text.push_str(ending);
            }
            if previous.level().is_some() {
                if is_empty_section {
                    previous.text.push_str(ending);
                }
            } else if !is_list(previous) || !part.gap().is_empty() {
                text.insert_str(0, ending);
            }
        }
        if let Some(next) = self.parts.get_mut(at)
            && next.gap().is_empty()
            && !is_list(next)
        {
            next.text.insert_str(0, ending);
        }
        self.parts.insert(at, Part { shape: part.shape, text });
        at
    }
}

/// A statement is known by its words wherever it stands. The same heading may open a part of many sections.
fn split(text: &str) -> Vec<Piece<'_>> {
    let outline = Outline::of(text);
    let mut pieces = Vec::new();
    let mut start = 0;
    let mut line = 1;
    for (part, headings) in outline.parts.iter().zip(outline.headings()) {
        let key = if part.is_statement() { Id::of(part.body()) } else { outline.placed_key(part, &headings) };
        let source = &text[start..start + part.text.len()];
        pieces.push(Piece { key, text: source.into(), line: line + part.blank_lines_above() });
        start += source.len();
        line += source.matches('\n').count() as u32;
    }
    number_repeats(&mut pieces);
    pieces
}

/// Whether a paragraph would be read as the rest of what stands before it, which only a merge brings about.
fn runs_on(before: &str, piece: &str) -> bool {
    piece.starts_with(char::is_alphabetic)
        && blocks(&format!("{before}{piece}")).len() < blocks(before).len() + blocks(piece).len()
}

fn join(pieces: &[&str]) -> String {
    let mut text = String::new();
    let mut last_start = 0;
    for piece in pieces {
        if !without_bom(&text).is_empty() && !text.ends_with('\n') {
            text.push_str(line_ending(&text));
        }
        if runs_on(&text[last_start..], piece) {
            text.push_str(line_ending(&text));
        }
        last_start = text.len();
        text.push_str(piece);
    }
    text
}
