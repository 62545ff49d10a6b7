//! Going back on a change to a note takes its index line along, though the two were recorded apart.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use jiff::{SignedDuration, Timestamp};

use crate::disk::{self, FileChange, Node};
use crate::engine::history::ActivityQuery;
use crate::engine::write::Planner;
use crate::engine::{ItemChange, Records, parts};
use crate::model::{Actor, Id, Item, Kind, Operation, OperationId, Refusal, Result, Store};
use crate::text::passages;
use crate::text::passages::Step;

/// How many of a store's operations before and after a note's own are searched for its line.
const EARLIER: usize = 50;
const LATER: usize = 200;
/// A line that was written longer than this before its note changed is no part of that change.
const ONE_SITTING: SignedDuration = SignedDuration::from_hours(1);

/// What one operation did to one note.
struct Event {
    operation: OperationId,
    time: Timestamp,
    is_outside: bool,
    changes_file: bool,
    lines: Vec<ItemChange>,
}

impl Event {
    fn is_file_alone(&self) -> bool {
        self.is_outside && self.changes_file && self.lines.is_empty()
    }

    fn is_line_alone(&self) -> bool {
        self.is_outside && !self.changes_file
    }

    fn is_soon_before(&self, other: &Event) -> bool {
        other.time.duration_since(self.time) < ONE_SITTING
    }
}

/// The place of the event that is the other half of the one at `own`, which changed the note's file alone.
fn other_half(events: &[Event], own: usize, came_or_went: bool) -> Option<usize> {
    let mut at = 0;
    while at <= own && at + 1 < events.len() {
        let first = &events[at];
        let second = &events[at + 1];
        // A line that comes long after one change to the note and just before the next belongs to the next.
        let is_for_next = !first.is_soon_before(second)
            && events.get(at + 2).is_some_and(|next| next.is_file_alone() && second.is_soon_before(next));
        let line_follows = first.is_file_alone() && second.is_line_alone() && !is_for_next;
        let line_leads = first.is_line_alone()
            && second.is_file_alone()
            && (first.is_soon_before(second) || came_or_went && at + 1 == own);
        match (line_follows || line_leads, own - at) {
            (true, 0) => return Some(at + 1),
            (true, 1) => return Some(at),
            (true, _) => at += 2,
            (false, _) => at += 1,
        }
    }
    None
}

fn is_live_note(change: &&ItemChange) -> bool {
    change.item().kind == Kind::Note && !change.item().archived
}

fn came_or_went(change: &ItemChange) -> bool {
    change.sides().count() == 1
}

impl Planner<'_> {
    /// What an operation did to the parts of an index. Nothing, if a version is no longer kept.
    fn index_changes(&self, store: Id, index: &Path, operation: OperationId) -> Result<Vec<ItemChange>> {
        match (self.sources.before(operation, index), self.sources.before(operation + 1, index)) {
            (Err(Refusal::NotKept), _) | (_, Err(Refusal::NotKept)) => Ok(Vec::new()),
            (before, after) => {
                let mut changes = parts::changes(store, &index.into(), [&before?, &after?]);
                // A line that was only moved is no part of any change to its note.
                changes.retain(|change| !parts::is_move(change));
                Ok(changes)
            }
        }
    }

    /// For each of some notes, what the operations around `operation` did to it, oldest first.
    fn timelines(
        &self,
        store: &Store,
        index: &Path,
        operation: OperationId,
        notes: &HashMap<Id, &ItemChange>,
    ) -> Result<HashMap<Id, Vec<Event>>> {
        let query = ActivityQuery { routine: Some(true), ..ActivityQuery::default() };
        let mut all = self.sources.history.operations(&query, Some(vec![store.id]))?;
        all.retain(|one| one.id == operation || one.undone_by.is_none() && one.undoes.is_none());
        all.reverse();
        let own = all.partition_point(|one| one.id < operation);

        let mut timelines = HashMap::<Id, Vec<Event>>::new();
        for one in &all[own.saturating_sub(EARLIER)..all.len().min(own + LATER)] {
            let mut touched = HashMap::<Id, (bool, Vec<ItemChange>)>::new();
            for path in &one.paths {
                touched.entry(parts::note_id(store.id, &disk::relative(path, &store.path))).or_default().0 =
                    true;
            }
            if one.paths.iter().any(|path| path == index) {
                for part in self.index_changes(store.id, index, one.id)? {
                    // A sentence that only mentions a note comes and goes with it, and is otherwise its own item.
                    let belongs = |id: &&Id| {
                        notes.get(*id).is_some_and(|note| part.item().is_pointer() || came_or_went(note))
                    };
                    let note = part.sides().flat_map(Item::about).find(belongs).copied();
                    if let Some(note) = note {
                        touched.entry(note).or_default().1.push(part);
                    }
                }
            }
            for (id, (changes_file, lines)) in touched.into_iter().filter(|(id, _)| notes.contains_key(id)) {
                let is_outside = one.actor == Actor::Outside;
                let event = Event { operation: one.id, time: one.time, is_outside, changes_file, lines };
                timelines.entry(id).or_default().push(event);
            }
        }
        Ok(timelines)
    }

    /// The changes to these notes' lines that belong with `operation` and were recorded in others, by operation.
    /// A line is left out if the person, or a later change to its note, has had a say in it since.
    fn lines_apart(
        &self,
        store: &Store,
        index: &Path,
        operation: OperationId,
        notes: &[&ItemChange],
    ) -> Result<BTreeMap<OperationId, Vec<ItemChange>>> {
        let mut notes: HashMap<Id, &ItemChange> = notes.iter().map(|note| (note.item().id, *note)).collect();
        if self.sources.paths(operation)?.iter().any(|path| path == index) {
            for part in self.index_changes(store.id, index, operation)? {
                for id in part.item().about().iter().filter(|_| part.item().is_pointer()) {
                    notes.remove(id);
                }
            }
        }
        let mut found = BTreeMap::<OperationId, Vec<ItemChange>>::new();
        if notes.is_empty() {
            return Ok(found);
        }
        for (id, events) in self.timelines(store, index, operation, &notes)? {
            let Some(own) = events.iter().position(|event| event.operation == operation) else { continue };
            let Some(half) = other_half(&events, own, came_or_went(notes[&id])) else { continue };
            if events[own.max(half) + 1..].iter().all(Event::is_line_alone) {
                found.entry(events[half].operation).or_default().extend(events[half].lines.clone());
            }
        }
        Ok(found)
    }

    fn restore_lines(
        &mut self,
        store: Id,
        index: &Path,
        operation: OperationId,
        steps: &[Step],
    ) -> Result<()> {
        let earlier = self.sources.before(operation, index)?;
        parts::restore(&mut self.transaction(store)?, index, &earlier, steps)
    }

    /// Undoing what another program did to notes also undoes what it did to their lines before or afterwards.
    pub(crate) fn undo_lines(&mut self, operation: &Operation, files: &[FileChange]) -> Result<()> {
        let Some(file) = files.first().filter(|_| operation.actor == Actor::Outside) else { return Ok(()) };
        let store = self.catalog().store(file.store)?;
        let (Kind::Note, Some(index)) = (store.role.kind(), store.index.as_deref()) else { return Ok(()) };
        let items = self.catalog().item_changes(files);
        let notes: Vec<&ItemChange> = items.iter().filter(is_live_note).collect();
        for (other, lines) in self.lines_apart(store, index, operation.id, &notes)?.into_iter().rev() {
            let steps: Vec<Step> = lines.iter().map(parts::step_back).collect();
            self.restore_lines(store.id, index, other, &steps)?;
        }
        Ok(())
    }

    /// An earlier version of a note gets the line that it had then, whatever has been written there since.
    pub(crate) fn bring_back_line(&mut self, operation: OperationId, note: &ItemChange) -> Result<()> {
        let store = self.catalog().store(note.item().store)?;
        let Some(index) = store.index.as_deref().filter(|_| is_live_note(&note) && note.before.is_some())
        else {
            return Ok(());
        };
        let notes = HashMap::from([(note.item().id, note)]);
        let events =
            self.timelines(store, index, operation, &notes)?.into_values().next().unwrap_or_default();
        let own = events.iter().position(|event| event.operation == operation);
        let half = own.and_then(|own| other_half(&events, own, came_or_went(note)));
        let first = half.map_or(operation, |half| events[half].operation.min(operation));

        let id =
            passages::pointer_id(store.id, &passages::key(&disk::relative(&note.item().path, &store.path)));
        let earlier = self.sources.before(first, index)?;
        if parts::read(store.id, &index.into(), &earlier.decoded()).iter().any(|part| part.id == id) {
            self.restore_lines(store.id, index, first, &[Step { wanted: Some(id), current: Some(id) }])?;
        }
        Ok(())
    }
}

/// Undoes a change to an index part by part, where going by lines would fail or put a line in twice: several notes
/// share a line, or some lines are back already. None if a part has been changed again, or if lines will do.
pub(crate) fn undo_by_parts(change: &FileChange, current: &Node, lines_conflict: bool) -> Option<Node> {
    let path = change.path.as_path().into();
    let text = current.text()?;
    let now: HashMap<Id, Id> =
        parts::read(change.store, &path, text).iter().map(|part| (part.id, part.version)).collect();
    let is_as = |side: &Option<Item>, other: &Option<Item>| match side {
        Some(part) => now.get(&part.id) == Some(&part.version),
        None => other.as_ref().is_none_or(|part| !now.contains_key(&part.id)),
    };
    let mut steps = Vec::new();
    let mut some_are_back = false;
    for part in parts::changes(change.store, &path, [&change.before, &change.after]) {
        if parts::is_move(&part) {
            return None;
        }
        if is_as(&part.after, &part.before) {
            steps.push(parts::step_back(&part));
        } else if is_as(&part.before, &part.after) {
            some_are_back = true;
        } else {
            return None;
        }
    }
    if !some_are_back && (!lines_conflict || steps.is_empty()) {
        return None;
    }
    let name = disk::name(&change.path);
    Some(current.holding(passages::restore(
        change.store,
        name,
        change.before.text().unwrap_or(""),
        text,
        &steps,
    )))
}
