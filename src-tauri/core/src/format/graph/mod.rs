//! The JSONL knowledge graph, as the MCP memory server and dsh-tool-memory each write it.

mod draft;
pub mod limits;
mod lookup;
mod record;
mod web;

use std::borrow::Cow;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

pub use draft::Draft;
pub use lookup::Part;
pub use record::{Entity, Record, Relation, salvage};
pub use web::{Counts, Link, Vertex, Web};

use super::jsonl;
use crate::model::Id;
use crate::text::merge::{Grain, Identity, Piece, number_repeats};

pub const GRAIN: Grain = Grain { split, join: jsonl::join, identity: Identity::Key };

/// One record with its place. Records that were run together share a line number.
#[derive(Clone, Debug)]
pub struct Line {
    pub record: Arc<Record>,
    pub number: u32,
    /// Of its text once complete, so that adding `type` does not change an entity.
    pub version: Id,
    /// It has every key that the MCP server needs.
    pub complete: bool,
    hash: Id,
    span: Range<usize>,
    /// The hashes of [`Record::ends`].
    ends: Option<[Id; 2]>,
}

fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

impl Line {
    fn parse(source: &str) -> Self {
        let ((record, complete), hash) = (Record::parse(source), Id::of(source));
        let version = if complete { hash } else { Id::of(record.written_over(source)) };
        let ends = record.ends().map(|ends| ends.map(Id::of));
        Self { record: record.into(), number: 0, version, complete, hash, span: 0..0, ends }
    }

    fn placed(self, text: &str, source: &str, number: u32) -> Self {
        let start = offset(text, source);
        Self { number, span: start..start + source.len(), ..self }
    }

    /// The line in the form that both writers read.
    fn completed<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let source = &text[self.span.clone()];
        if self.complete { source.into() } else { self.record.written_over(source).into() }
    }
}

/// What one version of a graph file says. It does not keep the text.
#[derive(Default)]
pub struct Graph {
    pub lines: Vec<Line>,
    pub has_bom: bool,
    /// It opens as one JSON document does, though single lines of it may pass for records.
    is_document: bool,
    web: OnceLock<Web>,
    lowered: OnceLock<lookup::Haystack>,
    folded: OnceLock<lookup::Haystack>,
}

impl Graph {
    pub fn parse(text: &str) -> Self {
        Self::default().followed_by(text)
    }

    /// Reads another version of the file. The lines before and after what changed are shared, not parsed.
    pub fn followed_by(&self, text: &str) -> Self {
        let sources: Vec<(&str, u32)> = jsonl::lines(text).collect();
        let same = |((source, _), line): &(&(&str, u32), &Line)| Id::of(source) == line.hash;
        let head = sources.iter().zip(&self.lines).take_while(same).count();
        let tail = sources[head..].iter().rev().zip(self.lines[head..].iter().rev()).take_while(same).count();
        let mut lines = Vec::with_capacity(sources.len());
        for (at, &(source, number)) in sources.iter().enumerate() {
            let line = match sources.len() - at {
                _ if at < head => self.lines[at].clone(),
                left if left <= tail => self.lines[self.lines.len() - left].clone(),
                _ => Line::parse(source),
            };
            match (*line.record == Record::Corrupt).then(|| record::glued(source)).flatten() {
                Some(parts) => {
                    lines.extend(parts.iter().map(|part| Line::parse(part).placed(text, part, number)))
                }
                None => lines.push(line.placed(text, source, number)),
            }
        }
        let is_document = sources.first().is_some_and(|(first, _)| {
            let first = first.trim();
            first.starts_with('[') || first.ends_with(['{', '[']) || first.ends_with("},")
        });
        Self { lines, has_bom: text.starts_with('\u{feff}'), is_document, ..Self::default() }
    }

    /// A file with lines, none of them a record, is something else under a graph's name.
    pub fn is_graph(&self) -> bool {
        self.lines.is_empty() || !self.is_document && self.lines.iter().any(|line| line.ends.is_some())
    }

    /// In the file's order, repeats included.
    pub fn entities(&self) -> impl Iterator<Item = &Entity> {
        self.lines.iter().filter_map(|line| line.record.entity())
    }

    pub fn relations(&self) -> impl Iterator<Item = &Relation> {
        self.lines.iter().filter_map(|line| line.record.relation())
    }

    pub fn web(&self) -> &Web {
        self.web.get_or_init(|| Web::of(&self.lines))
    }

    pub fn counts(&self) -> Counts {
        self.web().counts
    }
}

/// The version of an entity, from those of its lines.
pub fn version_of(lines: impl IntoIterator<Item = Id>) -> Option<Id> {
    lines.into_iter().reduce(Id::join)
}

/// Each text once, in the order that it first comes.
pub fn distinct<'a>(texts: impl IntoIterator<Item = &'a String>) -> Vec<&'a str> {
    let mut seen = std::collections::HashSet::new();
    texts.into_iter().map(String::as_str).filter(|text| seen.insert(*text)).collect()
}

/// The same for names that differ only in case, width, or what stands between their words.
pub fn spelling(name: &str) -> Id {
    let mut folded = crate::text::fold(name);
    folded.retain(|c| !c.is_whitespace() && !matches!(c, '_' | '-'));
    Id::of(if folded.is_empty() { name } else { &folded })
}

fn split(text: &str) -> Vec<Piece<'_>> {
    let piece = |line: &Line| {
        let text = line.completed(text);
        Piece { key: line.record.key(&text), text, line: line.number }
    };
    let mut pieces: Vec<_> = Graph::parse(text).lines.iter().map(piece).collect();
    number_repeats(&mut pieces);
    pieces
}
