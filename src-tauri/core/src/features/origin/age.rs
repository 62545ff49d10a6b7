//! When an item was first written, from the best source that there is.

use super::{Age, AgeSource, Origins};
use crate::model::{Details, Item};
use crate::text;

impl Origins {
    /// None only if the item's file cannot be looked at.
    pub fn age(&self, item: &Item) -> Option<Age> {
        let created = match &item.details {
            Details::Note(note) => note.created.as_deref().and_then(text::date),
            _ => item.date,
        };
        if let Some(day) = created {
            return Some(Age { day, source: AgeSource::Stamp });
        }
        if let Some(origin) = self.origin(item) {
            return Some(Age { day: self.day_of(origin.time), source: AgeSource::Origin });
        }
        // A note's date is that of its last change, and the history may have met it later still.
        let changed = item.date.map(|day| Age { day, source: AgeSource::Stamp });
        let seen = self.past.beginnings.written.get(&item.id);
        let seen = seen.map(|time| Age { day: self.day_of(*time), source: AgeSource::History });
        if let Some(earliest) = changed.into_iter().chain(seen).min_by_key(|age| age.day) {
            return Some(earliest);
        }
        Some(Age { day: self.day_of(self.file_time(item)?), source: AgeSource::File })
    }
}
