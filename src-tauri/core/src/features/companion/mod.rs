//! A companion's memory as a timeline: what is to come, what was lived through, and what it knows of itself.

pub mod changes;

use std::cmp::Reverse;

use jiff::civil::Date;
use serde::Serialize;
use ts_rs::TS;

use super::display::row::Row;
use crate::engine::Snapshot;
use crate::features::companion::changes::{day_of, undated};
use crate::model::Role;
use crate::stores::notes::type_of;

#[derive(Clone, Debug, Serialize, TS)]
pub struct Event {
    pub row: Row,
    /// Its name, less the day.
    pub title: String,
    #[ts(type = "string | null")]
    pub day: Option<Date>,
}

#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct Timeline {
    /// Their day has passed, and nobody has said how they went. Oldest first.
    pub past_due: Vec<Event>,
    /// Soonest first, then those with no day yet.
    pub upcoming: Vec<Event>,
    /// Newest first, those that were folded into the archive included.
    pub moments: Vec<Event>,
    pub selves: Vec<Event>,
}

pub fn timeline(snapshot: &Snapshot) -> Timeline {
    let mut timeline = Timeline::default();
    let today = snapshot.now.date();
    let agents = snapshot.catalog.survey().known_agents;
    for note in snapshot.catalog.items_in(|store| store.role == Role::Notes && agents.is_note_starters(store))
    {
        let day = day_of(note);
        let list = match type_of(note) {
            Some("moment") => &mut timeline.moments,
            _ if note.archived => continue,
            Some("upcoming") if day.is_some_and(|day| day < today) => &mut timeline.past_due,
            Some("upcoming") => &mut timeline.upcoming,
            Some("self") => &mut timeline.selves,
            _ => continue,
        };
        let title = match undated(&note.title) {
            "" => note.title.as_str(),
            title => title,
        };
        let title = if title.contains(' ') { title.into() } else { title.replace('-', " ") };
        list.push(Event { row: Row::of(&snapshot.catalog, note), title, day });
    }
    timeline.past_due.sort_by_key(|event| event.day);
    timeline.upcoming.sort_by_key(|event| (event.day.is_none(), event.day));
    timeline.moments.sort_by_key(|event| Reverse(event.day));
    timeline
}
