//! From an action to the exact changes that it comes to. Planning only reads.

mod batch;

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use batch::{plan, plan_within};
use jiff::ZonedDateTime;

use super::marks::MarkPlan;
use super::summary::Tally;
use crate::disk::{self, FileChange, Node};
use crate::engine::catalog::{Catalog, Reading};
use crate::engine::history::{History, MarkChange};
use crate::engine::{ItemChange, Made, Overlay, Records, StoreTransaction, Survey, catalog};
use crate::model::{
    Can, Clock, Fields, Id, Item, Marks, OperationId, Outcome, Phrase, Refusal, Result, Target,
};

/// Scanning text that is put back stops at so many warnings.
const MOST_WARNINGS: usize = 3;

/// What plans are made from.
#[derive(Clone)]
pub struct Sources<'a> {
    pub catalog: &'a Catalog,
    pub history: &'a History,
    pub marks: Arc<Marks>,
    pub clock: &'a Clock,
}

impl Records for Sources<'_> {
    fn survey(&self) -> &Survey {
        self.catalog.survey()
    }

    fn items(&self, store: Id) -> Vec<&Item> {
        self.catalog.items(store).collect()
    }

    fn before(&self, operation: OperationId, path: &Path) -> Result<Node> {
        self.history
            .before(operation, path)?
            .map_or_else(|| Ok(Node::read_through(path, disk::TRACK_LIMIT)?.0), Ok)
    }

    fn paths(&self, operation: OperationId) -> Result<Vec<PathBuf>> {
        self.history.paths(operation)
    }

    fn origin(&self, item: Id) -> Option<OperationId> {
        let path = &self.catalog.item(item).ok()?.path;
        let mut operations =
            self.history.lineage(item, 100).ok()?.into_iter().map(|(operation, _)| operation);
        operations.find(|operation| self.before(*operation, path).is_ok_and(|node| node.is_absent()))
    }
}

/// Something to be done in steps, each of which succeeds or is refused alone.
pub trait Steps {
    /// The item that each step is about.
    fn ids(&self) -> Vec<Id>;
    fn take(&self, planner: &mut Planner, nth: usize) -> Result<Made>;
}

/// By operation and file: each change to take back, with the number of its step.
type Reverts = BTreeMap<(std::cmp::Reverse<OperationId>, Arc<Path>), Vec<(usize, ItemChange)>>;

/// A plan in the making.
pub struct Planner<'a> {
    pub sources: &'a Sources<'a>,
    pub now: &'a ZonedDateTime,
    pub files: Overlay,
    pub(crate) marks: MarkPlan,
    pub(crate) tally: Tally,
    /// When agents will see a change that is made in their settings, and not in a store.
    pub(crate) seen: Vec<Phrase>,
    /// What the person should know of a change that goes ahead all the same.
    pub(crate) warnings: Vec<Refusal>,
    /// What the guard would have refused, had this plan not been putting old text back.
    overruled: Vec<Refusal>,
    /// Set when the plan puts old text back. The guard then warns where it would refuse.
    pub(crate) restoring: bool,
    pub(super) undoes: Option<OperationId>,
    /// Items to put back, gathered so that each file is gone through once: newest operation first.
    pub(super) reverts: Reverts,
    /// Files that have changed since the catalog read them; none where it is still right.
    reread: HashMap<Arc<Path>, Option<Reading>>,
}

/// The exact changes that an action comes to.
pub struct Plan {
    pub preview: Preview,
    pub files: Overlay,
    /// What the changed files will say.
    pub readings: Vec<Reading>,
    pub marks: Vec<MarkChange>,
    pub tally: Tally,
    pub undoes: Option<OperationId>,
}

#[derive(Clone, Debug, Default)]
pub struct Preview {
    pub outcome: Outcome,
    /// In the order that they are safe to make.
    pub changes: Vec<FileChange>,
    pub items: Vec<ItemChange>,
}

impl Preview {
    pub fn of(catalog: &Catalog, history: &mut History, clock: &Clock, action: &dyn Steps) -> Result<Self> {
        let sources = Sources { catalog, marks: history.marks(), history, clock };
        let Plan { mut preview, .. } = plan(&sources, action, 0..action.ids().len(), &Tally::default());
        preview.outcome = all_or_nothing(preview.outcome)?;
        Ok(preview)
    }
}

/// An action of which nothing could be done is refused, for the reason that its first item was.
pub(crate) fn all_or_nothing(outcome: Outcome) -> Result<Outcome> {
    let is_all_refused = outcome.results.iter().all(|result| result.refusal.is_some());
    if is_all_refused && let Some(first) = outcome.refusals().next() {
        return Err(first.clone());
    }
    Ok(outcome)
}

/// When a file is written. Those that gain go before those that lose, so a crash can double an item but never drop one.
fn wave_of(file: &FileChange, items: &[ItemChange]) -> u32 {
    const FIRST: u32 = 0;
    const MIDDLE: u32 = 1;
    const LAST: u32 = 2;
    let gains = file.before.is_absent() || items.iter().any(|item| item.after.is_some());
    let loses = file.after.is_absent() || items.iter().any(|item| item.before.is_some());
    match (gains, loses) {
        (true, false) => FIRST,
        (false, true) => LAST,
        _ => MIDDLE,
    }
}

impl<'a> Planner<'a> {
    fn new(sources: &'a Sources<'a>, now: &'a ZonedDateTime, tally: Tally) -> Self {
        Self {
            sources,
            now,
            files: Overlay::default(),
            marks: MarkPlan::new(sources.marks.clone()),
            tally,
            restoring: false,
            undoes: None,
            reverts: Reverts::new(),
            reread: HashMap::new(),
            seen: Vec::new(),
            overruled: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// A value that differs once a step has changed anything in the plan other than its files.
    fn progress(&self) -> impl PartialEq + use<'a> {
        (self.marks.edits, self.tally.count, self.tally.instead.clone(), self.restoring, self.undoes)
    }

    pub fn catalog(&self) -> &'a Catalog {
        self.sources.catalog
    }

    pub fn transaction(&mut self, store: Id) -> Result<StoreTransaction<'_>> {
        let open_store = self.sources.catalog.survey().open_store(store)?;
        let (records, clock, now) = (self.sources, self.sources.clock, self.now);
        Ok(StoreTransaction {
            open_store,
            store: &open_store.store,
            files: &mut self.files,
            records,
            clock,
            now,
            allow_credential: false,
        })
    }

    /// A transaction for writing what the person typed.
    pub fn transaction_for(&mut self, store: Id, fields: &Fields) -> Result<StoreTransaction<'_>> {
        Ok(StoreTransaction {
            allow_credential: fields.allow_credential == Some(true),
            ..self.transaction(store)?
        })
    }

    /// An item of a known file, as it is on the disk.
    pub fn fresh(&mut self, store: Id, path: &Arc<Path>, id: Id) -> Result<Option<Item>> {
        let (catalog, open_store) = (self.catalog(), self.catalog().survey().open_store(store)?);
        if !self.reread.contains_key(path) {
            let node = self.files.original(open_store, path)?;
            let still_right = catalog
                .reading(store, path)
                .is_some_and(|known| node.is_file() && known.hash == Id::of(node.bytes()));
            self.reread
                .insert(path.clone(), (!still_right).then(|| Reading::of(open_store, path, &node, None)));
        }
        Ok(self.reread[path]
            .as_ref()
            .or_else(|| catalog.reading(store, path))
            .and_then(|reading| reading.item(id).or_else(|| reading.part(id)))
            .cloned())
    }

    /// The item that a target names, if it is still as the person saw it and they may do `what` to it.
    pub fn item(&mut self, target: Target, what: Can) -> Result<Item> {
        let known = self.catalog().item(target.id)?;
        let item = self.fresh(known.store, &known.path, target.id)?.ok_or(Refusal::Changed)?;
        let format = &self.catalog().survey().open_store(item.store)?.format;
        match self.marks.item_target(target).version {
            Some(version) if !format.capabilities().approving.is_as_seen(&item, version) => {
                Err(Refusal::Changed)
            }
            _ if item.can(what) => Ok(item),
            // If the store or the file cannot be rewritten, that is the reason worth giving.
            _ => {
                let mut transaction = self.transaction(item.store)?;
                transaction.text(&item.path)?;
                Err(transaction.store.read_only.clone().unwrap_or(Refusal::NotAllowed { what }))
            }
        }
    }

    /// Counts an item toward the operation's summary.
    pub fn did(&mut self, verb: &'static str, item: &Item) {
        self.tally.add(self.sources.catalog, verb, item);
    }

    /// Has each store do the work that steps left for the end of the batch.
    fn catch_up(&mut self) -> Result<()> {
        for store in Vec::from_iter(self.files.put_off.keys().copied()) {
            let mut transaction = self.transaction(store)?;
            transaction.open_store.format.capabilities().editing.catch_up(&mut transaction)?;
        }
        Ok(())
    }

    /// The checks on the files that the last step touched. Those on its new text are in `engine/guard.rs`.
    fn guard(&mut self) -> Result<()> {
        for path in self.files.step.clone() {
            let Some((open_store, before)) = self.files.read(&path) else { continue };
            if let Some(refusal) = &open_store.store.read_only {
                return Err(refusal.clone());
            }
            let is_write_protected = before.mode() & 0o222 == 0;
            if is_write_protected && !self.files.node(&open_store, &path)?.is_absent() {
                return Err(Refusal::ReadOnly { path });
            }
            if open_store.store.index.as_ref() != Some(&path) || open_store.store.readers.is_empty() {
                continue;
            }
            match open_store.check_caps(&before.decoded(), &self.files.node(&open_store, &path)?.decoded()) {
                Err(refusal) if self.restoring => {
                    self.overruled
                        .retain(|old| !matches!(old, Refusal::OverCap { path: index, .. } if *index == path));
                    self.overruled.push(refusal);
                }
                verdict => verdict?,
            }
        }
        Ok(())
    }

    /// Text that is put back passes no scan, so the person is told what one would have found.
    fn scan_restored(&mut self, items: &[ItemChange]) {
        for change in items {
            if self.overruled.len() >= MOST_WARNINGS {
                return;
            }
            let Some(item) = &change.after else { continue };
            let old = change.before.as_ref().map_or("", |before| &before.text);
            if let Err(refusal) =
                self.transaction(item.store).and_then(|transaction| transaction.admit(&item.text, old))
            {
                self.overruled.push(refusal);
            }
        }
    }

    /// When each agent whose memory changes will see that.
    fn when_seen(&mut self, changes: &[FileChange]) -> Vec<Phrase> {
        let mut seen = std::mem::take(&mut self.seen);
        for open_store in
            changes.iter().filter_map(|change| self.catalog().survey().open_store(change.store).ok())
        {
            if open_store.store.role.is_curated() && !seen.contains(&open_store.owner.sees()) {
                seen.push(open_store.owner.sees());
            }
        }
        seen
    }

    fn finish(mut self) -> Plan {
        let mut changes = self.files.changes();
        let mut items = Vec::new();
        let mut readings = Vec::new();
        for change in &mut changes {
            let (items_of_file, reading) = catalog::compare(self.catalog(), change);
            change.wave = wave_of(change, &items_of_file);
            items.extend(items_of_file);
            readings.extend(reading);
        }
        changes.sort_by_key(|change| change.wave);

        self.marks.follow(&items);
        for change in &items {
            self.marks.fold(change, None);
        }
        self.marks.follow_parts(self.catalog(), &changes, &items);

        if self.restoring {
            self.scan_restored(&items);
        }
        let seen = self.when_seen(&changes);
        let warnings = [self.overruled, self.warnings].concat();
        let preview = Preview { outcome: Outcome { warnings, seen, ..Outcome::default() }, changes, items };
        Plan {
            preview,
            files: self.files,
            readings,
            marks: self.marks.changes(),
            tally: self.tally,
            undoes: self.undoes,
        }
    }
}
