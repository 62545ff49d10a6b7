//! The JSONL knowledge graph, as the MCP memory server and dsh-tool-memory each write it.

mod draft;
mod excerpt;
pub mod limits;
mod line;
mod lookup;
mod record;
mod web;

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

pub use draft::Draft;
pub use line::Line;
pub use lookup::Part;
pub use record::{Entity, NO_TYPE, Record, Relation, Sort, salvage};
pub use web::{Counts, Link, Vertex, Web};

use crate::model::Id;
use crate::text::jsonl;
use crate::text::merge::{Identity, MergeUnit, Piece, number_repeats};

pub const MERGE_UNIT: MergeUnit = MergeUnit { split, join: jsonl::join, identity: Identity::Key };

/// Where a part that was borrowed from `text` starts in it.
fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// One version of a graph file.
#[derive(Default)]
pub struct Graph {
    pub text: Arc<String>,
    pub lines: Vec<Line>,
    web: OnceLock<Web>,
    /// Of entities, then of relations.
    mentions: [OnceLock<lookup::Mentions>; 2],
    folded: OnceLock<lookup::Haystack>,
}

impl Graph {
    pub fn parse(text: &str) -> Self {
        Self::default().followed_by(Arc::new(text.into()))
    }

    /// Reads another version of the file. The lines before and after what changed are not parsed again.
    pub fn followed_by(&self, text: Arc<String>) -> Self {
        let sources: Vec<(&str, u32)> = jsonl::lines(&text).collect();
        let same = |((source, _), line): &(&(&str, u32), &Line)| *source == line.source();
        let head = sources.iter().zip(&self.lines).take_while(same).count();
        let tail = sources[head..].iter().rev().zip(self.lines[head..].iter().rev()).take_while(same).count();
        let summaries = line::summarise_all(&sources[head..sources.len() - tail]);
        let mut lines = Vec::with_capacity(sources.len());
        for (at, &(source, number)) in sources.iter().enumerate() {
            let from_end = sources.len() - at;
            let line = if at < head {
                self.lines[at].moved(&text, source, number)
            } else if from_end <= tail {
                self.lines[self.lines.len() - from_end].moved(&text, source, number)
            } else {
                Line::new(&text, source, number, summaries[at - head])
            };
            if line.is(Sort::Corrupt)
                && let Some(parts) = record::glued(source)
            {
                lines.extend(parts.iter().map(|part| Line::new(&text, part, number, line::summarise(part))));
            } else {
                lines.push(line);
            }
        }
        Self { lines, text, ..Self::default() }
    }

    /// A file with lines, none of them a record, is something else under a graph's name.
    /// So is one that opens as one JSON document does, though single lines of it may pass for records.
    pub fn is_graph(&self) -> bool {
        let Some((first, _)) = jsonl::lines(&self.text).next() else { return true };
        let first = first.trim();
        let is_document = first.starts_with('[') || first.ends_with(['{', '[']) || first.ends_with("},");
        !is_document && self.lines.iter().any(|line| line.outline.is_known() || is_torn_record(line))
    }

    /// In the file's order, repeats included.
    pub fn entities(&self) -> impl Iterator<Item = &Entity> {
        self.lines.iter().filter_map(Line::entity)
    }

    pub fn relations(&self) -> impl Iterator<Item = &Relation> {
        self.lines.iter().filter_map(Line::relation)
    }

    pub fn web(&self) -> &Web {
        self.web.get_or_init(|| Web::of(&self.lines))
    }

    pub fn counts(&self) -> Counts {
        self.web().counts
    }
}

fn is_torn_record(line: &Line) -> bool {
    line.is(Sort::Corrupt) && line.source().starts_with(r#"{"type":"entity","#)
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
        let text = match line.completed() {
            Cow::Borrowed(_) => text[line.span.start as usize..line.span.end as usize].into(),
            Cow::Owned(completed) => Cow::from(completed),
        };
        Piece { key: line.record().key(&text), text, line: line.number }
    };
    let mut pieces: Vec<_> = Graph::parse(text).lines.iter().map(piece).collect();
    number_repeats(&mut pieces);
    pieces
}
