//! Carrying a plan out, under the owners' locks.

use std::collections::BTreeSet;
use std::ops::Range;

use super::plan::{Plan, Sources, Steps, all_or_nothing, plan, plan_within};
use super::summary::Tally;
use super::torn::WaitForWriter;
use super::{Look, Writer};
use crate::disk::lock::{Held, Lock};
use crate::disk::replace::{self, Failure, Step};
use crate::disk::{FileChange, Node, log, platform};
use crate::engine::history::{Entry, Heading};
use crate::model::{Id, ItemResult, OperationId, Outcome, Phrase, Refusal, Result, Weight};

/// A batch that locks more files than this is committed in parts of this many items, so that no agent waits long for a lock.
const PART: usize = 250;
/// How often to plan again for a file that an owner without a lock keeps rewriting.
const ATTEMPTS: usize = 20;

/// An operation whose earlier parts, if any, are committed.
struct Progress {
    id: OperationId,
    heading: Option<Heading>,
    tally: Tally,
}

/// A plan whose locks are held and whose files are as it read them. Nothing else can be committed.
struct Locked {
    plan: Plan,
    held: Held,
}

/// A file is replaced and never written in place, so any other name for it keeps the old text. The person is told.
fn parted_links(changes: &[FileChange]) -> Option<Phrase> {
    let is_parted = |change: &&FileChange| change.after.is_file() && platform::has_other_names(&change.path);
    let parted: Vec<_> = changes.iter().filter(is_parted).collect();
    let first = parted.first()?;
    Some(Phrase::new("seen-hard-link").with("path", &*first.path).with("count", parted.len()))
}

impl Writer<'_> {
    /// Does what can be done of an action, as one operation. It is refused if nothing can.
    pub fn apply(&mut self, steps: &dyn Steps) -> Result<Outcome> {
        let (ids, mut outcome) = (steps.ids(), Outcome::default());
        let mut progress = Progress { id: 0, heading: None, tally: Tally::default() };
        let mut whole = if ids.len() > PART { self.plan_as_one_part(steps, &ids) } else { None };
        let part = if whole.is_some() { ids.len() } else { PART };
        for start in (0..ids.len()).step_by(part) {
            match self.apply_part(steps, start..ids.len().min(start + part), whole.take(), &mut progress) {
                Ok(part) => {
                    outcome.results.extend(part.results);
                    outcome.warnings.extend(part.warnings);
                    outcome.seen.extend(
                        part.seen.into_iter().filter(|seen| !outcome.seen.contains(seen)).collect::<Vec<_>>(),
                    );
                }
                Err(refusal) => {
                    outcome.results.extend(ids[start..].iter().map(|&id| ItemResult {
                        id,
                        now: None,
                        refusal: Some(refusal.clone()),
                    }));
                    break;
                }
            }
        }
        if progress.heading.is_some() {
            self.lock.signal();
            outcome.operation = Some(self.history.operation_even_if_unfinished(progress.id)?);
        }
        all_or_nothing(outcome)
    }

    /// Items are best taken at once: they may link to each other, and twins are told apart by their order.
    /// Other steps, such as an import's, are left in parts, between which they can be cancelled.
    fn plan_as_one_part(&mut self, steps: &dyn Steps, ids: &[Id]) -> Option<Plan> {
        let marks = self.history.marks();
        let sources = Sources { catalog: &self.catalog, history: self.history, marks, clock: self.clock };
        let is_locked = |change: &&FileChange| {
            let open_store = self.catalog.survey().open_store(change.store);
            open_store
                .is_ok_and(|open_store| open_store.format.lock(&open_store.store, &change.path).is_some())
        };
        if self.catalog.item(ids[0]).is_err() {
            return None;
        }
        plan_within(ATTEMPTS, &sources, steps, 0..ids.len(), &Tally::default())
            .filter(|plan| plan.preview.changes.iter().filter(is_locked).count() <= PART)
    }

    fn apply_part(
        &mut self,
        steps: &dyn Steps,
        range: Range<usize>,
        mut planned: Option<Plan>,
        progress: &mut Progress,
    ) -> Result<Outcome> {
        for _ in 0..ATTEMPTS {
            let locked = self.lock(steps, range.clone(), planned.take(), &progress.tally)?;
            match self.commit(locked, progress) {
                Err(Refusal::Changed) => {}
                done => return done,
            }
        }
        Err(Refusal::Changed)
    }

    /// Plans unless that is done, then locks, then plans again under the locks if anything moved on meanwhile.
    fn lock(
        &mut self,
        steps: &dyn Steps,
        range: Range<usize>,
        mut planned: Option<Plan>,
        tally: &Tally,
    ) -> Result<Locked> {
        let (mut wanted, mut held) = (BTreeSet::<Lock>::new(), Held::default());
        let mut folders = Vec::new();
        let mut wait = WaitForWriter::default();
        let mut attempts = 0;
        while attempts < ATTEMPTS {
            let marks = self.history.marks();
            let sources = Sources { catalog: &self.catalog, history: self.history, marks, clock: self.clock };
            let mut plan = planned.take().unwrap_or_else(|| plan(&sources, steps, range.clone(), tally));
            let touches = |store: &Id| plan.preview.changes.iter().any(|change| change.store == *store);
            self.stuck
                .iter()
                .find(|(store, _)| touches(store))
                .map_or(Ok(()), |(_, cause)| Err(cause.clone()))?;

            // Taking a lock makes its folder, after which a plan no longer sees that as missing.
            let needed = |folder: &&FileChange| {
                let inside = |change: &FileChange| change.path.starts_with(&folder.path);
                plan.preview.changes.iter().any(inside)
                    && !plan.preview.changes.iter().any(|change| change.path == folder.path)
            };
            let earlier: Vec<_> = folders.iter().filter(needed).cloned().collect();
            plan.preview.changes.splice(0..0, earlier);
            folders =
                plan.preview.changes.iter().filter(|change| change.after == Node::Folder).cloned().collect();

            if let Some(path) = self.half_written(&plan)? {
                // Its writer may need one of the locks.
                wanted.clear();
                held = Held::default();
                wait.pause(&path)?;
                continue;
            }
            attempts += 1;
            if !plan.files.locks().is_subset(&wanted) {
                wanted.extend(plan.files.locks());
                drop(held);
                held = Held::take(&wanted)?;
            }
            if self.is_current(&plan)? {
                return Ok(Locked { plan, held });
            }
        }
        Err(Refusal::Changed)
    }

    /// Whether the plan's files are on the disk, and in the history, as it read them. If not, the history catches up.
    fn is_current(&mut self, plan: &Plan) -> Result<bool> {
        let mut behind = Vec::new();
        let mut moved = false;
        for (open_store, path, node) in plan.files.reads() {
            let store = open_store.store.id;
            let known = match self.history.is_latest(store, path, node)? {
                _ if matches!(node, Node::Link(_)) || !open_store.format.holds(&open_store.store, path) => {
                    true
                }
                Some(is_latest) => is_latest,
                None => node.is_absent() || !self.history.has_seen(store)? && self.begun()?.is_none(),
            };
            let there = node.is_at(path);
            moved |= !there;
            behind.extend((!known || !there).then(|| (store, path.to_owned())));
        }
        if behind.is_empty() {
            return Ok(true);
        }
        let stores: BTreeSet<Id> = behind.iter().map(|(store, _)| *store).collect();
        self.refresh(behind);
        let noticed = self.noticed.len();
        stores.into_iter().try_for_each(|store| self.look(store, Look::ForChanges))?;
        Ok(!moved && self.noticed.len() == noticed)
    }

    fn commit(&mut self, Locked { plan, held }: Locked, progress: &mut Progress) -> Result<Outcome> {
        let Plan { mut preview, readings, marks, tally, undoes, .. } = plan;
        if preview.changes.iter().all(|change| change.is_folder()) && marks.is_empty() && undoes.is_none() {
            return Ok(preview.outcome);
        }
        preview.outcome.seen.extend(parted_links(&preview.changes));
        let trip = |step| self.tripwire.map_or(Ok(()), |tripwire| tripwire(step));
        trip(Step::Locked)?;
        let id = if progress.heading.is_some() { progress.id } else { self.history.next_operation()? };
        let heading = Heading {
            time: self.clock.now().timestamp(),
            actor: self.actor,
            summary: tally.summary(),
            sample: tally.sample.clone(),
            weight: if tally.is_routine() { Weight::Routine } else { Weight::Ordinary },
            undoes,
        };
        let entry = Entry {
            operation: id,
            heading: &heading,
            files: &preview.changes,
            items: &preview.items,
            marks: &marks,
        };
        self.history.record(self.catalog.survey(), &entry)?;

        let mut reached = |step| {
            trip(step).and_then(|()| if step == Step::Staged { self.history.mark_staged(id) } else { Ok(()) })
        };
        let replaced = match trip(Step::Recorded) {
            Ok(()) => replace::replace(&preview.changes, &mut reached),
            Err(cause) => Err(Failure { cause, rolled_back: true }),
        };
        let replaced = match replaced {
            Ok(()) => Ok(()),
            // If this cannot be written either, or files were left changed, the next writer completes the operation.
            Err(Failure { cause, rolled_back: true }) => {
                let retracted = self.history.retract(id, progress.heading.as_ref());
                retracted.inspect_err(|failure| log::failure("taking back a record", failure)).and(Err(cause))
            }
            Err(Failure { cause, .. }) => {
                let completed = self.history.mark_unstaged(id).and_then(|()| self.recover_locked(id));
                completed
                    .inspect_err(|failure| log::failure("completing a change", failure))
                    .map_err(|_| cause)
            }
        };
        drop(held);
        if replaced.is_ok() {
            replace::tidy(&preview.changes);
            // The files are changed, so this is no longer a reason to refuse: recovery finishes the record.
            if let Err(failure) = self.history.finish(id, &marks) {
                log::failure("finishing a record", &failure);
            }
            *progress = Progress { id, heading: Some(heading), tally };
        }
        self.suggested |=
            preview.items.iter().flat_map(|change| &change.after).any(|new| new.suggestion().is_some());
        self.catalog = self.catalog.after(&preview.changes, readings).into();
        replaced.map(|()| preview.outcome)
    }
}
