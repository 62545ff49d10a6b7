//! One record with its place. Its text is parsed in full only when asked for, so a lookup costs what it finds.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::{Arc, OnceLock};
use std::thread;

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

/// A line's outline and version: the costly part of reading it.
type Summary = (Outline, Id);

pub(super) fn summarise(source: &str) -> Summary {
    let outline = Outline::of(source);
    let completed = (!outline.complete).then(|| Record::parse(source).written_over(source));
    (outline, Id::of(completed.as_deref().unwrap_or(source)))
}

/// Shares a long file among plain threads. Rayon is avoided: it could take up a job that waits for a lock which the caller holds.
pub(super) fn summarise_all(lines: &[(&str, u32)]) -> Vec<Summary> {
    const WORTH_A_THREAD: usize = 4096;
    let read = |lines: &[(&str, u32)]| Vec::from_iter(lines.iter().map(|(source, _)| summarise(source)));
    if lines.len() < 2 * WORTH_A_THREAD {
        return read(lines);
    }
    // Entities come first and are far longer than relations, so there are more shares than cores.
    let shares = thread::available_parallelism().map_or(1, |cores| 4 * cores.get());
    thread::scope(|scope| {
        let shares = lines.chunks(lines.len().div_ceil(shares).max(WORTH_A_THREAD));
        let threads: Vec<_> = shares.map(|share| scope.spawn(move || read(share))).collect();
        threads.into_iter().flat_map(|thread| thread.join().expect("reading does not panic")).collect()
    })
}

impl Line {
    /// `source` is a part of `file`.
    pub(super) fn new(file: &Arc<String>, source: &str, number: u32, (outline, version): Summary) -> Self {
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
    #[inline]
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
        if self.is(Sort::Entity) { self.record().entity() } else { None }
    }

    pub fn relation(&self) -> Option<&Relation> {
        if self.is(Sort::Relation) { self.record().relation() } else { None }
    }
}
