//! Every wording that an item has had, back through edits, approvals and moves between files.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};

use super::passages::Passages;
use super::sources::Sources;
use crate::engine::ItemChange;
use crate::engine::catalog::Catalog;
use crate::engine::history::History;
use crate::model::{Actor, Id, Item, Kind, Operation, OperationId, Refusal, Result};

/// Operations by which Memtend turns one item into another, in words that may have nothing in common.
const REWORDINGS: [&str; 8] = [
    "operation-added",
    "operation-approved",
    "operation-changed",
    "operation-corrected",
    "operation-edited",
    "operation-graph-renamed",
    "operation-kept",
    "operation-moved",
];

pub fn is_rewording(operation: &Operation) -> bool {
    operation.actor != Actor::Outside && REWORDINGS.contains(&&*operation.summary.key)
}

/// A proposal is in no store yet, so no file goes with it.
pub fn as_suggestion(proposed: &Item) -> Item {
    Item { kind: Kind::Suggestion, store: Id::default(), ..proposed.clone() }
}

/// Items that an operation removed, and those that it may have made of them.
struct Pool {
    removed: Vec<Item>,
    by_likeness: Sources,
    made: Vec<Item>,
    /// For each item of `made` that is like none of `removed`, its source. Worked out when first needed.
    by_order: Option<HashMap<Id, usize>>,
}

impl Pool {
    fn new(removed: Vec<Item>, made: Vec<Item>) -> Self {
        Self { by_likeness: Sources::of(removed.iter()), removed, made, by_order: None }
    }

    /// What is left over once like is paired with like belongs together, if there is as much on either side.
    fn pair_by_order(&mut self) -> HashMap<Id, usize> {
        let mut taken = HashSet::new();
        let mut unlike = Vec::new();
        for item in &self.made {
            match self.by_likeness.of_item(item) {
                Some(source) => _ = taken.insert(source),
                None => unlike.push(item.id),
            }
        }
        let spare: Vec<usize> = (0..self.removed.len()).filter(|at| !taken.contains(at)).collect();
        match spare[..] {
            [only] => unlike.into_iter().map(|id| (id, only)).collect(),
            _ if spare.len() == unlike.len() => unlike.into_iter().zip(spare).collect(),
            _ => HashMap::new(),
        }
    }

    fn source_of(&mut self, item: &Item, however_unlike: bool) -> Option<Item> {
        let mut source = self.by_likeness.of_item(item);
        if source.is_none() && however_unlike && !self.removed.is_empty() {
            if self.by_order.is_none() {
                self.by_order = Some(self.pair_by_order());
            }
            source = self.by_order.as_ref()?.get(&item.id).copied();
        }
        Some(self.removed[source?].clone())
    }
}

/// What one operation did, by item.
struct Changes {
    by_id: HashMap<Id, ItemChange>,
    is_rewording: bool,
    approved: Pool,
    moved: Pool,
}

/// Whether approving a suggestion could have written this.
fn may_be_approved(item: &Item) -> bool {
    !item.archived && !matches!(item.kind, Kind::Suggestion | Kind::Index)
}

impl Changes {
    fn read(catalog: &Catalog, history: &History, id: OperationId) -> Result<Self> {
        let is_rewording = is_rewording(&history.operation(id)?);
        let all = catalog.item_changes(&history.readable_changes(id)?);
        let mut removed: Vec<Item> =
            all.iter().filter(|change| change.after.is_none()).map(|change| change.item().clone()).collect();
        if is_rewording {
            let marks = match history.mark_changes(id) {
                Err(Refusal::NotKept) => Vec::new(),
                marks => marks?,
            };
            for change in marks.iter().filter(|change| change.after.is_none()) {
                let proposal = change.before.as_deref().and_then(|mark| mark.as_proposal());
                removed.extend(proposal.map(|proposal| as_suggestion(&proposal.item)));
            }
        }
        let (suggestions, others) =
            removed.into_iter().partition(|item| is_rewording && item.kind == Kind::Suggestion);
        let written = all.iter().filter_map(|change| change.after.clone()).filter(may_be_approved);
        let added = all.iter().filter(|change| change.before.is_none()).map(|change| change.item().clone());
        Ok(Self {
            is_rewording,
            approved: Pool::new(suggestions, written.collect()),
            moved: Pool::new(others, added.collect()),
            by_id: all.into_iter().rev().map(|change| (change.item().id, change)).collect(),
        })
    }

    /// The item in another file, or in other words, that this operation made an item of.
    fn source_of(&mut self, change: &ItemChange) -> Option<Item> {
        let item = change.after.as_ref()?;
        if !self.approved.removed.is_empty()
            && (may_be_approved(item) || change.before.is_none() && !item.archived)
        {
            self.approved.source_of(item, true)
        } else if change.before.is_none() {
            self.moved.source_of(item, self.is_rewording)
        } else {
            None
        }
    }
}

/// Follows items back through the history, reading each operation once.
pub struct Lineages<'a> {
    catalog: &'a Catalog,
    history: &'a History,
    operations: HashMap<OperationId, Changes>,
    passages: Passages<'a>,
}

impl<'a> Lineages<'a> {
    pub fn new(catalog: &'a Catalog, history: &'a History) -> Self {
        Self { catalog, history, operations: HashMap::new(), passages: Passages::new(catalog, history) }
    }

    fn changes(&mut self, operation: OperationId) -> Result<&mut Changes> {
        Ok(match self.operations.entry(operation) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(Changes::read(self.catalog, self.history, operation)?),
        })
    }

    /// What an operation did to an item.
    pub fn change(&mut self, operation: OperationId, item: Id) -> Result<Option<ItemChange>> {
        match self.changes(operation)?.by_id.get(&item).cloned() {
            None => self.passages.change(operation, item),
            change => Ok(change),
        }
    }

    /// The id that an item has come to have through the edits after an operation.
    pub fn descendant(&mut self, id: Id, operation: OperationId) -> Result<Id> {
        let latest = self.history.descendant(id, operation)?;
        if self.wordings_of_item(latest)?.is_empty() {
            return self.passages.descendant(id, operation);
        }
        Ok(latest)
    }

    /// Newest first.
    pub fn wordings(&mut self, id: Id) -> Result<Vec<Item>> {
        let found = self.wordings_of_item(id)?;
        if found.is_empty() { self.passages.wordings(id) } else { Ok(found) }
    }

    /// The same for anything but a passage of an index.
    fn wordings_of_item(&mut self, id: Id) -> Result<Vec<Item>> {
        let mut found = Vec::new();
        let mut seen = HashSet::new();
        // A source is followed only up to the operation that took it: another item may have its name since.
        let mut next = vec![(id, OperationId::MAX)];
        while let Some((id, until)) = next.pop() {
            for (operation, id) in self.history.lineage(id, usize::MAX)? {
                if operation > until || !seen.insert((operation, id)) {
                    continue;
                }
                let Some(change) = self.changes(operation)?.by_id.get(&id).cloned() else { continue };
                found.extend(change.after.iter().chain(&change.before).cloned());
                if let Some(source) = self.changes(operation)?.source_of(&change) {
                    next.push((source.id, operation));
                    found.push(source);
                }
            }
        }
        Ok(found)
    }
}
