//! How many more lines an index takes before it is near its cap.

use std::collections::HashSet;

use crate::engine::catalog::Catalog;
use crate::model::{Measure, Store, Unit};
use crate::stores::notes::listing::Line;
use crate::text::{cap, index};

/// An index, and how near its soft caps the lines that are promised so far would take it.
pub struct Room<'a> {
    text: &'a str,
    measures: Vec<Measure>,
    /// The types of note that have been given a line.
    types: HashSet<Option<&'static str>>,
    is_spent: bool,
}

impl<'a> Room<'a> {
    pub fn of(catalog: &'a Catalog, store: &Store) -> Option<Self> {
        let index = catalog.reading(store.id, store.index.as_deref()?)?;
        let measures = index.gauges.iter().flat_map(|gauge| &gauge.measures).copied().collect();
        Some(Self { text: &index.items.first()?.text, measures, types: HashSet::new(), is_spent: false })
    }

    /// Sets room aside for a line, if there is enough.
    pub fn take(&mut self, line: &Line) -> bool {
        if self.is_spent {
            return false;
        }
        let note_type =
            index::TYPES.iter().map(|(name, _)| *name).find(|name| Some(*name) == line.note_type.as_deref());
        // The first line of a type may bring a heading with it.
        let (before, after) = match self.types.insert(note_type) {
            true => (self.text, index::insert(self.text, note_type, &line.text())),
            false => ("", line.text() + "\n"),
        };
        // The text has line feeds, where the file may have two characters for each.
        let returns = after.matches('\n').count() - before.matches('\n').count();
        for measure in &mut self.measures {
            let allowance = if measure.unit == Unit::Lines { 0 } else { returns };
            measure.used += cap::size(&after, measure.unit) - cap::size(before, measure.unit) + allowance;
            self.is_spent |= measure.used > measure.soft.min(measure.cap);
        }
        !self.is_spent
    }
}
