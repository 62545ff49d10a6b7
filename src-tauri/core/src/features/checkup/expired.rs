//! Deadlines and "until"s that have passed.

use jiff::civil::Date;

use super::sentences::Sentence;
use super::{Doubt, DoubtKind, Side, deadline};
use crate::engine::Snapshot;
use crate::model::{Details, Item, Phrase};

/// The day on which an item says that it was first written.
fn begun(item: &Item) -> Option<Date> {
    match &item.details {
        Details::Note(note) => crate::text::date(note.created.as_deref()?.get(..10)?),
        _ => item.date,
    }
}

pub fn last_written(snapshot: &Snapshot, item: &Item) -> Date {
    let modified = || snapshot.catalog.reading(item.store, &item.path)?.modified;
    let modified = || Some(snapshot.now.time_zone().to_datetime(modified()?).date());
    item.date.or_else(modified).unwrap_or(snapshot.now.date())
}

/// `sentences` are those of one item.
pub fn check(snapshot: &Snapshot, sentences: &[Sentence]) -> Option<Doubt> {
    let item = sentences.first()?.item;
    let mut passed = Vec::new();
    for sentence in sentences {
        let Some((day, range)) = deadline::find(&sentence.text, || last_written(snapshot, item)) else {
            continue;
        };
        // A day that was already past when this was written is history.
        let was_ahead = begun(item).is_none_or(|begun| begun <= day);
        if day < snapshot.now.date()
            && was_ahead
            && !sentence.is_in_a_diary()
            && passed.iter().all(|(known, _)| *known != day)
        {
            passed.push((day, Side::of(sentence, &sentence.text[range])));
        }
    }
    let day = passed.iter().map(|(day, _)| *day).max()?;
    let message = Phrase::new("doubt-expired").with("day", day.to_string());
    let doubt =
        Doubt::new(DoubtKind::Expired, message, passed.into_iter().map(|(_, side)| (item, side)).collect());
    let next_morning =
        day.tomorrow().and_then(|next| next.to_zoned_datetime(snapshot.now.time_zone().clone()));
    Some(Doubt { since: next_morning.ok().map(|it| it.timestamp()), ..doubt })
}
