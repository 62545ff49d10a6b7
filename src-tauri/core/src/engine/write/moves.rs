//! An agent that renames or archives an item removes it from one file and adds it to another. Review shows that as
//! one row, reverting the row takes back both halves, and what Memtend knows of the item goes with it.

use std::cmp::Reverse;
use std::collections::HashMap;

use jiff::Timestamp;

use super::Planner;
use super::marks::MarkPlan;
use crate::engine::ItemChange;
use crate::model::{Id, Item, Kind, Mark, MarkKind, OperationId, Refusal, Result, Saved};

/// The item of a change that only adds or only removes it, and whether it is added.
fn half<'a>(before: &'a Option<Item>, after: &'a Option<Item>) -> Option<(&'a Item, bool)> {
    before.as_ref().xor(after.as_ref()).map(|item| (item, after.is_some()))
}

/// The same for the two halves of a move.
pub(super) fn words(item: &Item) -> Option<Id> {
    Some(item.text.trim()).filter(|text| !text.is_empty()).map(|text| item.store.and(text))
}

impl MarkPlan {
    /// A pin stays with its item when an edit, a new name or the archive gives that another id. A destination ends with its item.
    pub fn follow(&mut self, items: &[ItemChange]) {
        let added = std::cell::LazyCell::new(|| {
            let added = items.iter().filter(|change| change.before.is_none()).map(ItemChange::item);
            added.filter_map(|item| Some((words(item)?, item))).collect::<HashMap<_, _>>()
        });
        for (old, new) in
            items.iter().filter_map(|change| Some((change.before.as_ref()?, change.after.as_ref())))
        {
            if new.is_none() && self.get((MarkKind::Destination, old.id)).is_some() {
                self.set(MarkKind::Destination, old.id, None);
            }
            if self.get((MarkKind::Pinned, old.id)).is_some()
                && let Some(new) = new.or_else(|| added.get(&words(old)?).copied())
            {
                self.set(MarkKind::Pinned, old.id, None);
                self.set(MarkKind::Pinned, new.id, Some(Mark::Set));
            }
        }
    }

    /// Folds what another program did to one store into the inbox. `start` is as for [`MarkPlan::fold`].
    pub fn fold_outside(
        &mut self,
        items: &[ItemChange],
        start: impl Fn(&ItemChange) -> Option<(OperationId, Timestamp)>,
    ) {
        self.follow(items);
        let (archived, live): (Vec<_>, Vec<_>) = items.iter().partition(|it| it.item().archived);
        for change in &self.with_renames(&live) {
            self.fold(change, start(change));
        }
        let arrivals = archived.iter().filter(|change| change.before.is_none()).map(|change| change.item());
        let mut arrivals: HashMap<Id, &Item> =
            arrivals.filter_map(|item| Some((words(item)?, item))).collect();
        for gone in live.iter().filter(|change| change.after.is_none()).map(|change| change.item()) {
            let copy = words(gone).and_then(|words| arrivals.remove(&words));
            if let Some((copy, row)) = copy.zip(self.saved(gone.id)) {
                let row = Saved { archived: Some(copy.clone()), ..row };
                self.set(MarkKind::Saved, gone.id, Some(Mark::Saved(Box::new(row))));
            }
        }
    }

    /// The changes, with the halves of each renamed note joined. One half may have come earlier, and be waiting.
    fn with_renames(&mut self, changes: &[&ItemChange]) -> Vec<ItemChange> {
        let of_note =
            |(item, added): (&Item, bool)| Some((words(item)?, added)).filter(|_| item.kind == Kind::Note);
        let key = |change: &ItemChange| half(&change.before, &change.after).and_then(of_note);
        let mut waiting = HashMap::new();
        if let Some(half_of_note) = changes.iter().find(|change| key(change).is_some()) {
            let touched: std::collections::HashSet<Id> =
                changes.iter().map(|change| change.item().id).collect();
            let rows = self.saved_in(half_of_note.item().store);
            let rows = rows.filter(|row| row.archived.is_none() && !touched.contains(&row.item().id));
            waiting.extend(rows.filter_map(|row| {
                Some((of_note(half(&row.before, &row.after)?)?, (row.item().clone(), None)))
            }));
        }
        let mut joined: Vec<Option<ItemChange>> = Vec::new();
        for &change in changes {
            let own = change.item().clone();
            let change =
                match key(change).map(|(words, added)| (words, added, waiting.remove(&(words, !added)))) {
                    Some((_, added, Some((other, place)))) => {
                        place.into_iter().for_each(|place: usize| joined[place] = None);
                        let (before, after) = if added { (other, own) } else { (own, other) };
                        self.set(MarkKind::Saved, after.id, None);
                        ItemChange { before: Some(before), after: Some(after) }
                    }
                    Some((words, added, None)) => {
                        waiting.insert((words, added), (own, Some(joined.len())));
                        change.clone()
                    }
                    None => change.clone(),
                };
            joined.push(Some(change));
        }
        joined.into_iter().flatten().collect()
    }
}

impl Planner<'_> {
    /// Plans to revert a row of the inbox, with the index lines or relations that belong to it, as the step `nth`.
    pub(crate) fn take_back(&mut self, saved: Saved, nth: usize) -> Result<()> {
        for part in self.marks.parts_of(saved.item().id) {
            self.take_back(part, nth)?;
        }
        if saved.is_line_only() {
            return Ok(());
        }
        let is_renamed = saved.is_renamed();
        let is_move = saved.is_move();
        let Saved { operation, before, after, archived, .. } = saved;
        let mut changes = Vec::new();
        if let Some(old) = before.as_ref().filter(|_| is_renamed) {
            if self.fresh(old.store, &old.path, old.id)?.is_some() {
                return Err(Refusal::Exists { path: old.path.to_path_buf() });
            }
            changes.extend([ItemChange { before, after: None }, ItemChange { before: None, after }]);
        } else {
            if let Some(after) = &after
                && !is_move
            {
                self.marks.unwanted(after, true);
            }
            changes.push(ItemChange { before, after });
        }
        // A copy that has been changed since says more than the item did, and stays.
        if let Some(copy) = archived
            && self.fresh(copy.store, &copy.path, copy.id)?.is_some_and(|now| now.version == copy.version)
        {
            // The copy may have been written before or after the item was removed.
            let written =
                self.sources.history.lineage(copy.id, 1)?.pop().map_or(operation, |(written, _)| written);
            let reverts = self.reverts.entry((Reverse(written), copy.path.clone())).or_default();
            reverts.push((nth, ItemChange { before: None, after: Some(copy) }));
        }
        for change in changes {
            self.reverts
                .entry((Reverse(operation), change.item().path.clone()))
                .or_default()
                .push((nth, change));
        }
        Ok(())
    }
}
