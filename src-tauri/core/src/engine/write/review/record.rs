//! Writing down what another program did: who it was, in which words, and what now waits in the inbox.

use std::collections::HashSet;

use jiff::{SignedDuration, Timestamp};

use super::branches::BRANCH_SWITCH;
use super::episodes::{self, Episode, is_about};
use super::loss;
use crate::disk::FileChange;
use crate::disk::checkout::Checkout;
use crate::engine::ItemChange;
use crate::engine::catalog::Catalog;
use crate::engine::history::{ActivityQuery, Entry, Heading};
use crate::engine::write::Writer;
use crate::engine::write::marks::MarkPlan;
use crate::engine::write::summary::describe;
use crate::model::{
    Actor, Id, Kind, MarkKind, Marks, Operation, Phrase, Refusal, Result, Role, Store, Weight,
};
use crate::text::passages::is_layout;

/// A note and its index line, or the files of one sweep, that are saved this close together are one operation.
const MOMENTS: SignedDuration = SignedDuration::from_secs(30);
const ONE_SWEEP: SignedDuration = SignedDuration::from_secs(2);

fn adds_layout(part: &ItemChange) -> bool {
    part.before.is_none() && part.item().kind == Kind::IndexText && is_layout(&part.item().text)
}

/// Of the changes to parts, those that say something besides what happened to these items.
pub fn worth_naming(items: &[ItemChange], parts: &[ItemChange]) -> Vec<ItemChange> {
    let ids: HashSet<Id> = items.iter().flat_map(ItemChange::sides).map(|item| item.id).collect();
    parts.iter().filter(|part| !is_about(part, &ids) && !adds_layout(part)).cloned().collect()
}

/// The summary, sample and weight of an operation.
fn heading_of(catalog: &Catalog, store: &Store, episode: &Episode) -> (Phrase, String, Weight) {
    if let Some(branch) = &episode.branch {
        let summary = Phrase::new(BRANCH_SWITCH).with("branch", &**branch).with("place", store.place());
        return (summary, String::new(), Weight::Ordinary);
    }
    let (mut summary, mut sample, weight) = describe(catalog, &episode.files, &episode.items);
    let mut parts = worth_naming(&episode.items, &episode.parts);
    let has_items = !episode.item_ids().is_empty();
    // An index that went with its notes needs no words of its own.
    if has_items && episode.files.iter().all(|file| file.after.is_absent()) {
        parts.clear();
    }
    if !parts.is_empty() {
        let (of_parts, first_part, _) = describe(catalog, &episode.files, &parts);
        if has_items {
            summary = Phrase::new("operation-both").with("first", summary).with("second", of_parts);
        } else {
            summary = of_parts;
            // A sample outlasts the hiding of a note, so it must not be the line of one.
            let links = first_part.contains('[');
            sample = if links { String::new() } else { first_part };
        }
    }
    (summary, sample, if episode.is_large_loss { Weight::Alarming } else { weight })
}

/// Whether `lines` changes nothing but the index lines of notes that `notes` changes without their lines.
fn is_index_of(lines: &Episode, notes: &Episode) -> bool {
    let mut unlisted = notes.item_ids();
    for id in notes.parts.iter().flat_map(|part| part.item().about()) {
        unlisted.remove(id);
    }
    let mut parts = lines.parts.iter().filter(|part| !adds_layout(part)).peekable();
    lines.item_ids().is_empty() && parts.peek().is_some() && parts.all(|part| is_about(part, &unlisted))
}

fn only_deletes(episode: &Episode) -> bool {
    let notes = episode.items.iter().filter(|change| change.item().kind != Kind::Index);
    !episode.item_ids().is_empty() && notes.chain(&episode.parts).all(|change| change.after.is_none())
}

impl Writer<'_> {
    /// Records how the files of one store have changed since they were last seen.
    pub(crate) fn record_outside(
        &mut self,
        store: &Store,
        files: &[FileChange],
        time: Timestamp,
    ) -> Result<()> {
        let catalog = self.catalog.clone();
        let last_seen = match self.history.last_in(store.id)? {
            Some(last) => Some(last.time),
            None => self.begun()?,
        };
        let checkout = last_seen.and_then(|last_seen| Checkout::since(&store.path, last_seen));
        for episode in episodes::sort(&catalog, catalog.survey().open_store(store.id)?, files, checkout) {
            self.record_episode(store, &episode, time)?;
        }
        Ok(())
    }

    /// Whether the person is likely to have made a change in their editor. A loss is never left to that guess.
    fn is_by_hand(&self, marks: &Marks, change: &ItemChange, time: Timestamp) -> bool {
        let item = change.item();
        // An agent stamps what it adds with today's date; someone typing in a file seldom does.
        let is_stamped =
            change.before.is_none() && item.kind == Kind::Fact && item.date == Some(self.clock.now().date());
        marks.holds(MarkKind::Editing, Id::of_path(&item.path), time)
            && !is_stamped
            && !loss::loses_text(change)
    }

    fn record_episode(&mut self, store: &Store, episode: &Episode, time: Timestamp) -> Result<()> {
        let catalog = self.catalog.clone();
        let marks = self.history.marks();
        let Episode { files, items, parts, .. } = episode;
        let changes: Vec<ItemChange> =
            items.iter().filter(|change| change.item().kind != Kind::Index).chain(parts).cloned().collect();
        let (mut summary, mut sample, mut weight) = heading_of(&catalog, store, episode);

        let by_hand = |change: &ItemChange| self.is_by_hand(&marks, change, time);
        let in_editor = |file: &FileChange| marks.holds(MarkKind::Editing, Id::of_path(&file.path), time);
        let is_persons = episode.branch.is_none()
            && weight != Weight::Alarming
            && files.iter().all(in_editor)
            && changes.iter().all(by_hand);
        let actor = if is_persons { Actor::Person } else { Actor::Outside };

        let mut id = self.history.next_operation()?;
        if !is_persons && let Some((earlier, mut all)) = self.continued(store, episode, time)? {
            for file in files {
                match all.iter_mut().find(|earlier| earlier.path == file.path) {
                    Some(earlier) => earlier.after = file.after.clone(),
                    None => all.push(file.clone()),
                }
            }
            let mut joined = Episode::of(&catalog, all);
            joined.is_large_loss = episode.is_large_loss
                || earlier.weight == Weight::Alarming
                || loss::is_large(&catalog, store, &joined.items, &joined.parts);
            (summary, sample, weight) = heading_of(&catalog, store, &joined);
            id = earlier.id;
        }

        let is_reviewed = self.is_reviewed(store);
        let mut plan = MarkPlan::new(marks.clone());
        plan.end_snoozes(&changes);
        let brought = episode.branch.as_ref().map(|_| plan.switch_branch(&changes, time));
        let is_news = |change: &ItemChange| match &brought {
            Some(unseen) => change.after.as_ref().is_some_and(|item| unseen.contains(&item.id)),
            None => !by_hand(change),
        };
        plan.fold_outside(&changes, |change| {
            // An injection is meant to end, once its turns are used up.
            let has_run_out = store.role == Role::Injections && change.after.is_none();
            let waits = is_reviewed && is_news(change) && !adds_layout(change) && !has_run_out;
            waits.then_some((id, time))
        });
        self.join_archived_copies(store.id, items, &mut plan)?;
        plan.keep_lines_with_notes(&catalog, &changes);

        let heading = Heading { time, actor, summary, sample, weight, undoes: None };
        // An editor that is open on a passage finds out from the lineage what the passage has become.
        let passages = parts.iter().filter(|part| part.item().kind == Kind::IndexText);
        let items: Vec<ItemChange> = items.iter().chain(passages).cloned().collect();
        let entry = Entry { operation: id, heading: &heading, files, items: &items, marks: &plan.changes() };
        self.history.record_done(catalog.survey(), &entry)?;
        if is_persons {
            self.history.note_guess(id)?;
        }
        self.lock.signal();
        self.noticed.push(self.history.operation(id)?);
        Ok(())
    }

    /// Makes an agent's a change that was taken for the person's. What is still as it left it then waits for review.
    pub fn take_as_outside(&mut self, operation: &Operation) -> Result<()> {
        let catalog = self.catalog.clone();
        let marks = self.history.marks();
        let Episode { items, parts, .. } =
            Episode::of(&catalog, self.history.undamaged_changes(operation.id)?);
        let waits = |change: &ItemChange| {
            let item = change.item();
            let is_reviewed = catalog.store(item.store).is_ok_and(|store| self.is_reviewed(store));
            let is_unchanged = catalog.item(item.id).is_ok_and(|now| now.version == item.version);
            is_reviewed
                && is_unchanged
                && item.kind != Kind::Index
                && !adds_layout(change)
                && marks.saved(item.id).is_none()
        };
        let changes: Vec<ItemChange> = items.into_iter().chain(parts).filter(waits).collect();
        let mut plan = MarkPlan::new(marks.clone());
        plan.fold_outside(&changes, |_| Some((operation.id, operation.time)));
        for change in plan.changes() {
            if let Some(mark) = &change.after {
                self.history.set_mark(change.key, mark)?;
            }
        }
        self.history.settle_guess(operation.id, Actor::Outside)?;
        self.lock.signal();
        self.noticed.push(self.history.operation(operation.id)?);
        Ok(())
    }

    fn is_reviewed(&self, store: &Store) -> bool {
        store.role.is_curated() && !self.settings.preferences.unreviewed.contains(&store.id)
    }

    /// The store's last operation with its changes, if this episode is the rest of it.
    fn continued(
        &self,
        store: &Store,
        episode: &Episode,
        time: Timestamp,
    ) -> Result<Option<(Operation, Vec<FileChange>)>> {
        if store.role.kind() != Kind::Note || episode.branch.is_some() {
            return Ok(None);
        }
        let is_recent = |last: &Operation| {
            last.actor == Actor::Outside
                && last.undone_by.is_none()
                && last.summary.key != BRANCH_SWITCH
                && time.duration_since(last.time) < MOMENTS
        };
        let Some(last) = self.history.last_in(store.id)?.filter(is_recent) else { return Ok(None) };
        // The person may have decided on the first half since.
        let by_person = ActivityQuery {
            actor: Some(Actor::Person),
            routine: Some(true),
            limit: Some(1),
            ..Default::default()
        };
        if self.history.operations(&by_person, None)?.iter().any(|theirs| theirs.id > last.id) {
            return Ok(None);
        }
        let earlier = match self.history.net_changes(last.id) {
            Err(Refusal::NotKept) => return Ok(None),
            files => Episode::of(&self.catalog, files?),
        };
        let is_one_sweep =
            only_deletes(episode) && only_deletes(&earlier) && time.duration_since(last.time) < ONE_SWEEP;
        let continues = is_one_sweep || is_index_of(episode, &earlier) || is_index_of(&earlier, episode);
        Ok(continues.then_some((last, earlier.files)))
    }
}
