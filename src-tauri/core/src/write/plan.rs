//! From an action to the exact changes that it comes to. Planning only reads.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jiff::ZonedDateTime;

use super::marks::MarkPlan;
use super::summary::Tally;
use crate::catalog::{self, Catalog, Reading};
use crate::disk::{self, FileChange, Node};
use crate::history::{History, MarkChange};
use crate::model::{
    Can, Clock, Id, Item, ItemResult, Marks, OperationId, Outcome, Phrase, Refusal, Result, Target,
};
use crate::owner::{Desk, ItemChange, Overlay, Records, Survey};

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
    fn take(&self, planner: &mut Planner, nth: usize) -> Result<()>;
}

/// By operation and file: each change to take back, with the number of its step.
type Reverts = BTreeMap<(std::cmp::Reverse<OperationId>, Arc<Path>), Vec<(usize, ItemChange)>>;

/// A plan in the making.
pub struct Planner<'a> {
    pub sources: &'a Sources<'a>,
    pub now: &'a ZonedDateTime,
    pub files: Overlay,
    pub(super) marks: MarkPlan,
    pub(super) tally: Tally,
    /// When agents will see a change that is made in their settings, and not in a store.
    pub(super) seen: Vec<Phrase>,
    /// What the person should know of a change that goes ahead all the same.
    pub(super) warnings: Vec<Refusal>,
    /// Set when the plan puts old text back. The guard then warns where it would refuse.
    pub(super) restoring: bool,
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
pub(super) fn all_or_nothing(outcome: Outcome) -> Result<Outcome> {
    let refused = outcome.results.iter().all(|result| result.refusal.is_some());
    let first = outcome.refusals().next().filter(|_| refused).cloned();
    first.map_or(Ok(outcome), Err)
}

/// Plans some of the steps. `earlier` tallies those before them.
pub(super) fn plan(sources: &Sources, steps: &dyn Steps, range: Range<usize>, earlier: &Tally) -> Plan {
    plan_within(usize::MAX, sources, steps, range, earlier).expect("each start has one step fewer")
}

/// The same, unless planning has to start over this often.
pub(super) fn plan_within(
    starts: usize,
    sources: &Sources,
    steps: &dyn Steps,
    range: Range<usize>,
    earlier: &Tally,
) -> Option<Plan> {
    let (now, mut refused, mut one_by_one) = (sources.clock.now(), BTreeMap::new(), false);
    // A step that is refused halfway has left changes behind, so planning starts over without it.
    'afresh: for _ in 0..starts {
        let mut planner = Planner::new(sources, &now, earlier.clone());
        let (mut made, mut warnings, mut spoiled) = (HashMap::new(), Vec::new(), false);
        for nth in range.clone() {
            if refused.contains_key(&nth) {
                continue;
            }
            let progress = planner.progress();
            let taken = steps.take(&mut planner, nth).and_then(|()| planner.guard(one_by_one, &mut warnings));
            let touched = std::mem::take(&mut planner.files.step);
            made.extend(touched.made.map(|item| (nth, item)));
            let Err(refusal) = taken else { continue };
            let halfway = !touched.paths.is_empty() || planner.progress() != progress;
            // A place that cannot be written may refuse thousands, whatever was left behind, so one start finds them all.
            let is_certain = matches!(
                refusal,
                Refusal::ReadOnly { .. } | Refusal::Remote { .. } | Refusal::Offline { .. }
            );
            if is_certain || !spoiled {
                refused.insert(nth, refusal);
            }
            spoiled |= halfway;
            if halfway && !is_certain {
                break;
            }
        }
        if spoiled {
            continue;
        }
        for ((operation, path), group) in std::mem::take(&mut planner.reverts) {
            planner.restoring = true;
            let changes: Vec<&ItemChange> = group.iter().map(|(_, change)| change).collect();
            let desk = planner.desk(changes[0].item().store);
            let reverted =
                desk.and_then(|mut desk| desk.shelf.keeper.revert(&mut desk, &path, &changes, operation.0));
            if let Err(refusal) = reverted.and_then(|()| planner.guard(one_by_one, &mut warnings)) {
                refused.extend(group.iter().map(|(nth, _)| (*nth, refusal.clone())));
                continue 'afresh;
            }
            planner.files.step = Default::default();
        }
        // If what was put off is refused, only doing it after each step tells which items are to blame.
        if !one_by_one && planner.guard(true, &mut warnings).is_err() {
            one_by_one = true;
            continue 'afresh;
        }
        let mut plan = planner.finish(warnings);
        let written = plan.preview.items.iter().filter_map(|change| change.after.as_ref());
        let written: HashMap<_, _> =
            written.map(|item| ((item.path.to_path_buf(), item.version), item.id)).collect();
        let passage = |(path, version): &(PathBuf, Id)| {
            let index = plan.readings.iter().find(|reading| *reading.path == **path)?;
            index.parts().iter().find(|part| part.version == *version).map(|part| part.id)
        };
        let result = |(nth, &id): (usize, &Id)| ItemResult {
            id,
            now: made.get(&nth).and_then(|item| written.get(item).copied().or_else(|| passage(item))),
            refusal: refused.remove(&nth),
        };
        plan.preview.outcome.results = range.clone().zip(&steps.ids()[range]).map(result).collect();
        return Some(plan);
    }
    None
}

impl<'a> Planner<'a> {
    fn new(sources: &'a Sources<'a>, now: &'a ZonedDateTime, tally: Tally) -> Self {
        let (files, reverts, reread, seen) = Default::default();
        let marks = MarkPlan::new(sources.marks.clone());
        Self {
            sources,
            now,
            files,
            marks,
            tally,
            restoring: false,
            undoes: None,
            reverts,
            reread,
            seen,
            warnings: Vec::new(),
        }
    }

    /// Changes with anything but a file that a step plans.
    fn progress(&self) -> impl PartialEq + use<'a> {
        (self.marks.edits, self.tally.count, self.tally.instead.clone(), self.restoring, self.undoes)
    }

    pub fn catalog(&self) -> &'a Catalog {
        self.sources.catalog
    }

    pub fn desk(&mut self, store: Id) -> Result<Desk<'_>> {
        let shelf = self.sources.catalog.survey().shelf(store)?;
        let (records, clock, now) = (self.sources, self.sources.clock, self.now);
        Ok(Desk {
            shelf,
            store: &shelf.store,
            files: &mut self.files,
            records,
            clock,
            now,
            allow_credential: false,
        })
    }

    /// An item of a known file, as it is on the disk.
    pub fn fresh(&mut self, store: Id, path: &Arc<Path>, id: Id) -> Result<Option<Item>> {
        let (catalog, shelf) = (self.catalog(), self.catalog().survey().shelf(store)?);
        if !self.reread.contains_key(path) {
            let node = self.files.original(shelf, path)?;
            let still_right = catalog
                .reading(store, path)
                .is_some_and(|known| node.is_file() && known.hash == Id::of(node.bytes()));
            self.reread.insert(path.clone(), (!still_right).then(|| Reading::of(shelf, path, &node, None)));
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
        let keeper = &self.catalog().survey().shelf(item.store)?.keeper;
        match target.version {
            Some(version) if !keeper.is_as_seen(&item, version) => Err(Refusal::Changed),
            _ if item.can(what) => Ok(item),
            // If the file cannot be rewritten, that is the reason worth giving.
            _ => self.desk(item.store)?.text(&item.path).and(Err(Refusal::NotAllowed { what })),
        }
    }

    /// Counts an item toward the operation's summary.
    pub fn did(&mut self, verb: &'static str, item: &Item) {
        self.tally.add(self.sources.catalog, verb, item);
    }

    /// The checks on the files that the last step touched. Those on its new text are [`Desk::admit`].
    fn guard(&mut self, catch_up: bool, warnings: &mut Vec<Refusal>) -> Result<()> {
        for store in Vec::from_iter(self.files.put_off.keys().copied().take_while(|_| catch_up)) {
            let mut desk = self.desk(store)?;
            desk.shelf.keeper.catch_up(&mut desk)?;
        }
        for path in self.files.step.paths.clone() {
            let Some((shelf, before)) = self.files.read(&path) else { continue };
            shelf.store.read_only.clone().map_or(Ok(()), Err)?;
            if before.mode() & 0o222 == 0 && !self.files.node(&shelf, &path)?.is_absent() {
                return Err(Refusal::ReadOnly { path });
            }
            if shelf.store.index.as_ref() != Some(&path) || shelf.store.readers.is_empty() {
                continue;
            }
            match shelf.check_caps(&before.decoded(), &self.files.node(&shelf, &path)?.decoded()) {
                Err(refusal) if self.restoring => {
                    warnings
                        .retain(|old| !matches!(old, Refusal::OverCap { path: index, .. } if *index == path));
                    warnings.push(refusal);
                }
                verdict => verdict?,
            }
        }
        Ok(())
    }

    fn finish(mut self, mut warnings: Vec<Refusal>) -> Plan {
        let (catalog, mut changes, mut items) = (self.catalog(), self.files.changes(), Vec::new());
        let mut readings = Vec::new();
        for change in &mut changes {
            let (own, reading) = catalog::compare(catalog, change);
            readings.extend(reading);
            let gains = change.before.is_absent() || own.iter().any(|item| item.after.is_some());
            let loses = change.after.is_absent() || own.iter().any(|item| item.before.is_some());
            change.wave = u32::from(loses) + u32::from(!gains);
            items.extend(own);
        }
        changes.sort_by_key(|change| change.wave);
        self.marks.follow(&items);
        for change in &items {
            self.marks.fold(change, None);
            if let (true, Some(item)) = (self.restoring && warnings.len() < 3, &change.after) {
                let old = change.before.as_ref().map_or("", |before| &before.text);
                warnings.extend(self.desk(item.store).and_then(|desk| desk.admit(&item.text, old)).err());
            }
        }
        self.marks.follow_parts(catalog, &changes, &items);
        warnings.append(&mut self.warnings);
        let mut seen = std::mem::take(&mut self.seen);
        for shelf in changes.iter().filter_map(|change| catalog.survey().shelf(change.store).ok()) {
            if shelf.store.role.is_curated() && !seen.contains(&shelf.owner.sees()) {
                seen.push(shelf.owner.sees());
            }
        }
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
