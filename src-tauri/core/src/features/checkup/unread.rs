//! Notes whose line an agent has long been given, and that it has never opened.

use std::collections::HashMap;

use jiff::ToSpan;

use super::{Doubt, DoubtKind};
use crate::engine::Snapshot;
use crate::features::display::row;
use crate::features::origin::Origins;
use crate::model::{Details, Id, Item, Kind, Phrase};

const FEWEST_CONVERSATIONS: usize = 10;
const FEWEST_DAYS: i32 = 30;
/// Most notes are seldom opened, so only the oldest few of a store are worth a look.
const MOST_IN_A_STORE: usize = 5;

/// What a person prefers is followed from its line alone.
fn is_for_looking_up(note: &Item) -> bool {
    matches!(&note.details, Details::Note(it) if !matches!(it.note_type.as_deref(), Some("user" | "feedback")))
}

pub fn check(snapshot: &Snapshot, origins: &Origins) -> Vec<Doubt> {
    let catalog = &*snapshot.catalog;
    let long_ago = snapshot.now.date() - FEWEST_DAYS.days();
    let mut by_store = HashMap::<Id, Vec<_>>::new();
    for note in catalog.items_in(|store| store.role.kind() == Kind::Note) {
        if note.archived || !is_for_looking_up(note) {
            continue;
        }
        let usage = origins.usage(note);
        if usage.conversations >= FEWEST_CONVERSATIONS
            && usage.total() == 0
            && let Some(age) = origins.age(note).filter(|age| age.day < long_ago)
            && row::listed(catalog, note).is_some()
        {
            by_store.entry(note.store).or_default().push((age.day, note, usage.conversations));
        }
    }
    let mut doubts = Vec::new();
    for mut notes in by_store.into_values() {
        notes.sort_by_key(|(day, note, _)| (*day, note.id));
        for (_, note, conversations) in notes.into_iter().take(MOST_IN_A_STORE) {
            let message = Phrase::new("doubt-unread").with("count", conversations);
            doubts.push(Doubt {
                weight: conversations,
                ..Doubt::of_whole(catalog, DoubtKind::Unread, message, note)
            });
        }
    }
    doubts
}
