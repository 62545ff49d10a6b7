//! One store's part of a round, as plain data.

use std::collections::{BTreeMap, BTreeSet};

use super::decisions::{Decisions, newly_forgotten};
use super::merging::{self, Losses, Merged, Surroundings, declined_key, settled_key};
use super::pair::Pair;
use super::report::Stay;
use super::state::{Base, State};
use super::tree::{self, Description, StoreFolder, Tree};
use super::waiting;
use crate::disk::Node;
use crate::model::policy::Proposal;
use crate::model::sync::{Arrival, Holdup};
use crate::model::{Id, Kind, Phrase, Result};

/// How many of a wipe's items its row in the inbox names.
const NAMED_LOSSES: usize = 30;

pub struct StorePlan {
    pub pair: Pair,
    pub merged: Merged,
    pub decisions: Decisions,
    /// Rows of the inbox to make or renew, and to take away.
    pub rows: Vec<Proposal>,
    pub outdated_rows: Vec<Id>,
    /// Changes that have only now begun to wait. An earlier decision on the same words does not count for them.
    pub newly_open: Vec<Id>,
    /// By their paths on the remote.
    pub sends: BTreeMap<String, Node>,
    pub pulled: Base,
    pub pushed: Base,
    /// How many rows it has in the inbox.
    pub waiting: usize,
    /// It has lost enough to ask about, whether or not the person has answered.
    pub has_question: bool,
    /// The whole store waits for that answer.
    pub is_paused: bool,
    /// Another machine has forgotten something, which the clone's history still holds.
    pub hears_of_forget: bool,
}

/// The base, unless the store or its folder is another than it was. Without one, nothing counts as deleted.
fn base_of(around: &Surroundings, pair: &Pair, state: &State, is_on_remote: bool) -> Base {
    let store = pair.open_store.store.id;
    let moved = &around.snapshot.settings.moved_stores;
    match state.stores.get(&pair.folder) {
        Some(base) if is_on_remote && (base.store == store || moved.get(&base.store) == Some(&store)) => {
            Base { store, ..base.clone() }
        }
        _ => Base { store, ..Base::default() },
    }
}

/// The question that has to be answered before a store goes on syncing, if there is one.
fn wipe(
    around: &Surroundings,
    pair: &Pair,
    merged: &Merged,
    state: &State,
    is_confirmed_there: bool,
) -> Option<(Arrival, String)> {
    let store = &pair.open_store.store;
    let items = || around.snapshot.catalog.items(store.id).filter(|item| item.kind != Kind::Index).count();
    let deletes_there = merged.lost_there.lost().next().is_some();
    let (why, losses): (_, &Losses) = if deletes_there && state.undone.contains(&store.id) {
        (Holdup::Undone, &merged.lost_there)
    } else if deletes_there && !store.path.exists() || merged.lost_there.is_wipe(items) {
        (Holdup::WipeHere, &merged.lost_there)
    } else if !is_confirmed_there && merged.lost_here.is_wipe(|| merged.lost_here.left_of(items())) {
        (Holdup::WipeThere, &merged.lost_here)
    } else {
        return None;
    };
    let id = losses.lost().fold(Id::of(&pair.folder).and([why as u8]), |id, (words, _)| id.join(*words));
    let named: Vec<&str> = losses.lost().take(NAMED_LOSSES).map(|(_, line)| line.as_str()).collect();
    Some((Arrival { id: store.id.item(id), store: store.id, why, parts: Vec::new() }, named.join("\n")))
}

impl StorePlan {
    pub fn of(around: &Surroundings, pair: Pair, tree: &Tree, state: &State) -> Result<Self> {
        let Surroundings { snapshot, repository, .. } = around;
        let nothing = StoreFolder::default();
        let folder = tree.stores.get(&pair.folder).unwrap_or(&nothing);
        let description = folder.description(repository)?;
        let base = base_of(around, &pair, state, description.is_some());
        let wipes_there = description.as_ref().map_or(0, |description| description.wipes);
        let is_decided = |key, id: Id| base.open.contains(&id) && snapshot.marks.get(key).is_some();

        let lines_there = folder.decisions(repository)?;
        let forgotten_there = newly_forgotten(&base.decisions, &lines_there);
        let merge = |keeps_deleted| {
            merging::merge(around, &pair, &base, &folder.files, &forgotten_there, keeps_deleted)
        };
        let mut merged = merge(false)?;
        let mut open = BTreeSet::new();
        let mut confirmed_wipe = None;
        let question = wipe(around, &pair, &merged, state, wipes_there > base.wipes);
        let has_question = question.is_some();
        if let Some((question, lost)) = question {
            let is_about_here = question.why != Holdup::WipeThere;
            if is_decided(declined_key(question.id), question.id) {
                merged = merge(true)?;
            } else if is_decided(settled_key(question.id), question.id) {
                confirmed_wipe = is_about_here.then_some(question.id);
            } else {
                let machine = if is_about_here { around.machine } else { state.from.as_str() };
                let row = waiting::wipe_row(&pair.open_store, question, lost, machine, snapshot);
                return Ok(Self::paused(around, pair, base, row));
            }
        }

        let mut rows = Vec::new();
        for arrival in &merged.arrivals {
            open.insert(arrival.id);
            open.extend(arrival.parts.iter().map(|part| part.id));
            if is_decided(declined_key(arrival.id), arrival.id) {
                merged.stays.push(Stay {
                    path: arrival.parts[0].path.clone(),
                    why: Phrase::new("sync-stays-declined"),
                });
            } else {
                rows.push(waiting::row(&pair.open_store, arrival, &state.from, snapshot));
            }
        }
        let waiting = rows.len();
        let (rows, outdated_rows) = waiting::changes(snapshot, base.store, rows);
        let newly_open = open.difference(&base.open).copied().collect();

        if let Some(tip) = tree.commit.as_ref().filter(|_| around.follows_forget) {
            merged.forgets.extend(merging::past_wordings(around, &pair, tip)?);
        }
        let decisions = Decisions::of(snapshot, &pair, &merged, &base.decisions, &lines_there);
        let wipes = wipes_there + u32::from(confirmed_wipe.is_some());
        let mut sends = std::mem::take(&mut merged.sends);
        let is_on_remote = !sends.is_empty() || !folder.files.is_empty() || description.is_some();
        if is_on_remote && decisions.remote != lines_there {
            sends.insert(tree::DECISIONS.into(), tree::lines_file(&decisions.remote));
        }
        if is_on_remote && (description.is_none() || confirmed_wipe.is_some()) {
            let home = &snapshot.catalog.survey().home_folder;
            let description = Description { wipes, ..description.unwrap_or_else(|| pair.describe(home)) };
            sends.insert(tree::DESCRIPTION.into(), tree::json_file(&description));
        }

        let store = base.store;
        let pushed = Base {
            store,
            files: std::mem::take(&mut merged.pushed),
            decisions: decisions.pushed.clone(),
            open: open.clone(),
            wipes,
            forgot_in: BTreeSet::new(),
        };
        // The answer has to count until the wipe has been sent.
        open.extend(confirmed_wipe);
        let files = std::mem::take(&mut merged.pulled);
        let forgot_in = if sends.is_empty() { BTreeSet::new() } else { base.forgot_in.clone() };
        let pulled =
            Base { store, files, decisions: decisions.pulled.clone(), open, wipes: wipes_there, forgot_in };
        let sends = sends.into_iter().map(|(name, node)| (format!("{}/{name}", pair.folder), node)).collect();
        Ok(Self {
            pair,
            merged,
            decisions,
            rows,
            outdated_rows,
            newly_open,
            sends,
            pulled,
            pushed,
            waiting,
            has_question,
            is_paused: false,
            hears_of_forget: !forgotten_there.is_empty(),
        })
    }

    fn paused(around: &Surroundings, pair: Pair, mut base: Base, row: Proposal) -> Self {
        let question = row.item.id;
        let newly_open = if base.open.insert(question) { vec![question] } else { Vec::new() };
        let (rows, outdated_rows) = waiting::changes(around.snapshot, base.store, vec![row]);
        Self {
            pair,
            merged: Merged::default(),
            decisions: Decisions::default(),
            rows,
            outdated_rows,
            newly_open,
            sends: BTreeMap::new(),
            pulled: base.clone(),
            pushed: base,
            waiting: 1,
            has_question: true,
            is_paused: true,
            hears_of_forget: false,
        }
    }

    /// Whether it changes a file or a mark on this machine.
    pub fn changes_here(&self) -> bool {
        !self.merged.writes.is_empty()
            || !self.rows.is_empty()
            || !self.outdated_rows.is_empty()
            || self.decisions.changes_marks()
    }
}
