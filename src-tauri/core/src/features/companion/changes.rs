//! A companion's notes over time. A note has no field for the day of its event: that is in its file's name.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::disk;
use crate::engine::Made;
use crate::engine::write::{Planner, Steps};
use crate::model::{Can, Edit, Fields, Id, Item, Refusal, Result, Target, shortened};
use crate::stores::notes::growing::{body, extended};
use crate::stores::notes::{backlog, name_of, names, type_of};
use crate::text::is_unspaced;

/// In characters. A longer account stays in the note's body.
const HOOK_LENGTH: usize = 40;

/// Compaction never folds, merges or deletes notes of these types.
pub fn is_lasting(note_type: &str) -> bool {
    note_type.eq_ignore_ascii_case("upcoming") || note_type.eq_ignore_ascii_case("self")
}

pub fn is_companions(note_type: &str) -> bool {
    is_lasting(note_type) || note_type == "moment"
}

pub fn day_of(note: &Item) -> Option<Date> {
    crate::text::date(disk::name(&note.path).get(..10)?)
}

/// A name without the day that it starts with.
pub fn undated(name: &str) -> &str {
    let dated = name.split_at_checked(10).filter(|(day, _)| crate::text::date(day).is_some());
    dated.map_or(name, |(_, rest)| rest.trim_start_matches(['-', '_', ' ']))
}

/// What a person tells of an event.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Tidings {
    pub item: Target,
    /// How it went. This makes a `moment` of an `upcoming`.
    pub outcome: Option<String>,
    /// Its day, where that was wrong or not yet known.
    pub day: Option<String>,
}

impl Steps for Tidings {
    fn ids(&self) -> Vec<Id> {
        vec![self.item.id]
    }

    fn take(&self, planner: &mut Planner, _: usize) -> Result<Made> {
        let note = planner.item(self.item, Can::Edit)?;
        if !matches!((type_of(&note), &self.outcome), (Some("upcoming"), _) | (Some("moment"), None)) {
            return Err(Refusal::invalid("no-event", &note.title));
        }
        let today = planner.now.date();
        let day = match &self.day {
            Some(typed) => crate::text::date(typed.trim()).ok_or_else(|| Refusal::invalid("date", typed))?,
            // What has happened did so by today.
            None if self.outcome.is_some() => day_of(&note).map_or(today, |day| day.min(today)),
            None => return Err(Refusal::invalid("date", "")),
        };
        let mut fields = Fields::default();
        if Some(day) != day_of(&note) {
            let name = undated(names::slug_of(&note.path));
            let gap = if name.is_empty() || name.starts_with(is_unspaced) { "" } else { "-" };
            fields.note.name = Some(format!("{day}{gap}{name}"));
        }
        if let Some(outcome) = self.outcome.as_deref().map(str::trim) {
            let headline = shortened(
                outcome.lines().next().ok_or(Refusal::Empty)?,
                HOOK_LENGTH * if outcome.is_ascii() { 3 } else { 1 },
            );
            let mut transaction = planner.transaction(note.store)?;
            let name = name_of(&transaction, &note.path);
            let listed = backlog::index(&mut transaction)?.listed.get(&name).cloned();
            // What was planned gives way in the index, and stays in the note.
            let planned = note.description().into_iter().chain(listed.as_ref().map(|listed| &*listed.hook));
            fields.text = Some(extended(body(&mut transaction, &note)?, planned.chain([outcome])));
            (fields.description, fields.note.hook) = (Some(headline.clone()), Some(headline));
            fields.item_type = Some("moment".into());
        }
        let changed = planner.edit(&Edit { target: self.item, fields, base: None })?;
        planner.did(if self.outcome.is_some() { "happened" } else { "edited" }, &note);
        Ok(changed.made)
    }
}
