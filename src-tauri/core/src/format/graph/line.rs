//! One record with its place. Its text is parsed in full only when asked for, so a lookup costs what it finds.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::record::{Outline, Sort};
use super::{Entity, Record, Relation, offset};
use crate::model::Id;

/// Records that were run together share a line number.
#[derive(Clone, Debug)]
pub struct Line {
    pub outline: Outline,
    pub number: u32,
    /// Of its text once complete, so that adding `type` does not change an entity.
    pub version: Id,
    pub(super) span: Range<u32>,
    file: Arc<String>,
    record: OnceLock<Arc<Record>>,
}

fn span(file: &str, source: &str) -> Range<u32> {
    let start = offset(file, source);
    start as u32..(start + source.len()) as u32
}

impl Line {
    /// `source` is a part of `file`.
    pub(super) fn new(file: &Arc<String>, source: &str, number: u32) -> Self {
        let outline = Outline::of(source);
        let version = if outline.complete {
            Id::of(source)
        } else {
            Id::of(Record::parse(source).written_over(source))
        };
        Self {
            outline,
            number,
            version,
            span: span(file, source),
            file: file.clone(),
            record: OnceLock::new(),
        }
    }

    /// The same line, in another version of its file.
    pub(super) fn moved(&self, file: &Arc<String>, source: &str, number: u32) -> Self {
        Self { number, span: span(file, source), file: file.clone(), record: self.record.clone(), ..*self }
    }

    pub fn source(&self) -> &str {
        &self.file[self.span.start as usize..self.span.end as usize]
    }

    /// The line in the form that both writers read.
    pub(super) fn completed(&self) -> Cow<'_, str> {
        if self.outline.complete {
            self.source().into()
        } else {
            self.record().written_over(self.source()).into()
        }
    }

    pub fn is(&self, sort: Sort) -> bool {
        self.outline.sort == sort
    }

    /// The hash of an entity's name.
    pub fn name(&self) -> Option<Id> {
        self.is(Sort::Entity).then_some(self.outline.ends[0])
    }

    pub fn record(&self) -> &Record {
        self.record.get_or_init(|| Record::parse(self.source()).into())
    }

    pub fn entity(&self) -> Option<&Entity> {
        self.is(Sort::Entity).then(|| self.record().entity())?
    }

    pub fn relation(&self) -> Option<&Relation> {
        self.is(Sort::Relation).then(|| self.record().relation())?
    }
}
