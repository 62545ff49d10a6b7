//! What the person has decided about a store's items, so that nothing is reviewed twice.
//!
//! The remote holds one line for each thing that is so. A line names its item by a hash of its file's name and its
//! text, since ids differ from machine to machine. The lines are merged as a set.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::Path;

use super::merging::Merged;
use super::pair::Pair;
use crate::engine::write::Planner;
use crate::engine::{ItemChange, Snapshot};
use crate::model::{Confirmation, Id, Item, Kind, Mark, MarkKey, MarkKind, Marks, Result};
use crate::text::credential;

/// A skill or a rule of which the person has let in another machine's version.
pub fn approved_key(store: Id, path: &Path) -> MarkKey {
    (MarkKind::Synced, store.item(Id::of_path(path).and("approved")))
}

/// An agent's change that nobody has reviewed yet.
fn waiting_line(pair: &Pair, item: &Item, is_gone: bool) -> String {
    let name = Id::of(pair.name_of(&item.path));
    format!("waiting {}", name.join(item.version).and([u8::from(is_gone)]))
}

/// A pin on a file outlasts its edits.
fn pinned_line(pair: &Pair, item: &Item) -> String {
    let name = Id::of(pair.name_of(&item.path));
    format!("pinned {}", if item.kind.is_file() { name } else { name.join(item.version) })
}

/// Only for text that the remote's history holds anyway, so the hash gives nothing away.
fn forgotten_line(wording: &Id) -> String {
    format!("forgotten {wording}")
}

fn parse_forgotten(line: &str) -> Option<Id> {
    line.strip_prefix("forgotten ")?.parse().ok()
}

pub fn is_forget(line: &str) -> bool {
    parse_forgotten(line).is_some()
}

/// The wordings that another machine has forgotten since the base. Each is acted on once, so the person can keep it.
pub fn newly_forgotten(base: &BTreeSet<String>, there: &BTreeSet<String>) -> HashSet<Id> {
    there.difference(base).filter_map(|line| parse_forgotten(line)).collect()
}

fn parse_confirmation(line: &str) -> Option<Confirmation> {
    let (words, time) = line.strip_prefix("confirmed ")?.split_once(' ')?;
    Some(Confirmation { words: words.parse().ok()?, time: time.parse().ok()? })
}

/// The lines that are so on this machine, each with its mark.
fn lines_here(snapshot: &Snapshot, pair: &Pair) -> BTreeMap<String, MarkKey> {
    let store = pair.open_store.store.id;
    let survey = snapshot.catalog.survey();
    let may_leave = |item: &Item| !survey.hides_item(item) && credential::find(&item.text).next().is_none();
    let mut lines = BTreeMap::new();
    for row in snapshot.marks.saved_in(store) {
        let item = row.item();
        let is_own_row = !item.kind.is_part() && !row.is_line_only();
        if is_own_row && may_leave(item) && !snapshot.marks.asks_to_forget(row) {
            lines.insert(waiting_line(pair, item, row.after.is_none()), (MarkKind::Saved, item.id));
        }
    }
    for ((kind, id), _) in snapshot.marks.iter() {
        if kind == MarkKind::Pinned
            && id.may_be_in(store)
            && let Ok(item) = snapshot.catalog.item(id)
            && item.store == store
            && may_leave(item)
        {
            lines.insert(pinned_line(pair, item), (kind, id));
        }
    }
    for it in snapshot.marks.confirmations(store) {
        lines.insert(format!("confirmed {} {}", it.words, it.time), (MarkKind::Confirmed, it.key(store)));
    }
    lines
}

#[derive(Default)]
pub struct Decisions {
    /// What the remote's lines are to be.
    pub remote: BTreeSet<String>,
    /// The base before those are sent, and after. It holds only lines that have been so here, or acted on.
    pub pulled: BTreeSet<String>,
    pub pushed: BTreeSet<String>,
    ended: Vec<MarkKey>,
    begun: Vec<(MarkKey, Mark)>,
    /// Changes that arrive unreviewed, and those that arrive because they were forgotten, by the ids of their sides.
    unreviewed: HashSet<Id>,
    forgotten: HashSet<Id>,
}

impl Decisions {
    pub fn of(
        snapshot: &Snapshot,
        pair: &Pair,
        merged: &Merged,
        base: &BTreeSet<String>,
        there: &BTreeSet<String>,
    ) -> Self {
        let here = lines_here(snapshot, pair);
        let mut decisions = Self { remote: there.clone(), ..Self::default() };
        for (line, key) in &here {
            if base.contains(line) && !there.contains(line) {
                decisions.ended.push(*key);
            } else {
                decisions.remote.insert(line.clone());
                decisions.pushed.insert(line.clone());
            }
        }
        decisions.remote.retain(|line| here.contains_key(line) || !base.contains(line) || is_forget(line));
        decisions.remote.extend(merged.forgets.iter().map(forgotten_line));
        decisions.pushed.extend(decisions.remote.iter().filter(|line| is_forget(line)).cloned());

        let is_known = |line: &&String| here.contains_key(*line) || base.contains(*line) || is_forget(line);
        decisions.pulled = there.iter().filter(is_known).cloned().collect();
        let new: HashSet<&str> = there.iter().filter(|line| !is_known(line)).map(String::as_str).collect();
        if !new.is_empty() || !merged.to_forget.is_empty() {
            decisions.take_in(snapshot, pair, merged, &new);
        }
        decisions
    }

    /// A line about something that is not here, or is not arriving, is left for the machines that have it.
    fn take_in(&mut self, snapshot: &Snapshot, pair: &Pair, merged: &Merged, new: &HashSet<&str>) {
        let store = pair.open_store.store.id;
        let changes = snapshot.catalog.item_changes(&merged.writes);
        let is_reviewed = !snapshot.settings.preferences.unreviewed.contains(&store);
        for change in &changes {
            let ids = change.sides().map(|item| item.id);
            let was_forgotten = |old: &Item| {
                let is_it = |it: &Item| it.path == old.path && (it.id == old.id || it.text == old.text);
                merged.to_forget.iter().any(is_it)
            };
            if change.before.as_ref().is_some_and(was_forgotten) {
                self.forgotten.extend(ids);
            } else if is_reviewed && new.contains(&*waiting_line(pair, change.item(), change.after.is_none()))
            {
                self.unreviewed.extend(ids);
            }
        }

        // To let a skill or a rule in is to review it, so it need not go on waiting where it came from.
        if matches!(pair.open_store.store.role.kind(), Kind::Skill | Kind::Instructions) {
            for item in snapshot.catalog.items(store) {
                let line = waiting_line(pair, item, false);
                if new.contains(&*line) && snapshot.marks.get(approved_key(store, &item.path)).is_some() {
                    self.remote.remove(&line);
                }
            }
        }

        if new.iter().any(|line| line.starts_with("pinned ")) {
            let arriving = changes.iter().filter_map(|change| change.after.as_ref());
            for item in snapshot.catalog.items(store).chain(arriving) {
                if new.contains(&*pinned_line(pair, item))
                    && snapshot.marks.get((MarkKind::Pinned, item.id)).is_none()
                {
                    self.begun.push(((MarkKind::Pinned, item.id), Mark::Set));
                }
            }
        }

        let mut confirmations: Vec<Confirmation> =
            new.iter().filter_map(|line| parse_confirmation(line)).collect();
        confirmations.sort_by_key(|confirmation| confirmation.time);
        for confirmation in confirmations {
            let key = (MarkKind::Confirmed, confirmation.key(store));
            let own = snapshot.marks.get(key).and_then(|mark| mark.as_confirmation());
            if own.is_none_or(|own| own.time < confirmation.time) {
                self.begun.push((key, Mark::Confirmed(confirmation)));
            }
        }
    }

    pub fn changes_marks(&self) -> bool {
        !self.ended.is_empty() || !self.begun.is_empty()
    }

    pub fn apply(&self, planner: &mut Planner, merged: &Merged) -> Result<()> {
        let waits = |id: &Id| self.unreviewed.contains(id) || self.forgotten.contains(id);
        for &(kind, id) in &self.ended {
            match kind {
                // The agent has changed it again, so the row goes on.
                MarkKind::Saved if self.unreviewed.contains(&id) => {}
                MarkKind::Saved => planner.marks.reviewed(id),
                _ => planner.marks.set(kind, id, None),
            }
        }
        for &id in &self.forgotten {
            // A row for an addition would cancel out against the deletion, and leave nothing to ask with.
            planner.marks.reviewed(id);
        }
        if !self.unreviewed.is_empty() || !self.forgotten.is_empty() {
            let round = planner.review_arrivals(&merged.writes, |change: &ItemChange| {
                change.sides().any(|item| waits(&item.id))
            })?;
            for &id in &self.forgotten {
                planner.marks.put(Marks::forgotten_key(id, round), Some(Mark::Set.into()));
            }
        }
        for (key, mark) in &self.begun {
            planner.marks.put(*key, Some(mark.clone().into()));
        }
        Ok(())
    }
}
