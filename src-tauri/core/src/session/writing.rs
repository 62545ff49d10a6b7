//! Changing stores, and keeping up with those that others change.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use parking_lot::MutexGuard;

use super::Session;
use crate::disk::lock::{OwnLock, Patience};
use crate::disk::log;
use crate::engine::write;
use crate::engine::write::{Look, Preview, Steps, Tripwire, Writer};
use crate::model::{Actor, Id, Operation, Outcome, Refusal, Result};

impl Session {
    pub fn with_tripwire(self, tripwire: Box<Tripwire>) -> Self {
        Self { tripwire: Some(tripwire), ..self }
    }

    /// Waits for this process's other writers, then for other processes. Take it before the history.
    pub(super) fn take_turn(&self, patience: Patience) -> Result<(OwnLock, MutexGuard<'_, ()>)> {
        let in_line = self.writing.lock();
        Ok((OwnLock::take_with(&self.home.data, patience)?, in_line))
    }

    /// Runs `work` with the right to write.
    pub fn write<T>(&self, work: impl FnMut(&mut Writer) -> Result<T>) -> Result<T> {
        self.write_with(Patience::Full, work)
    }

    fn write_with<T>(&self, patience: Patience, mut work: impl FnMut(&mut Writer) -> Result<T>) -> Result<T> {
        let turn = self.take_turn(patience)?;
        self.with_history(|history| {
            let settings = self.settings();
            let mut writer = Writer::begin(
                &turn.0,
                history,
                self.catalog(),
                &settings,
                &self.clock,
                self.tripwire.as_deref(),
            )?;
            super::trust::fix_inherited(writer.history)?;
            let done = work(&mut writer);
            *self.catalog.write() = writer.catalog.clone();
            *self.marks.write() = writer.history.marks();
            self.noticed.lock().append(&mut writer.noticed);
            done
        })
    }

    /// Does housekeeping unless another process holds the lock, which leaves it to that one or a later one.
    fn write_if_free(&self, work: impl FnMut(&mut Writer) -> Result<()>) -> Result<()> {
        match self.write_with(Patience::None, work) {
            Err(Refusal::Busy { .. }) => Ok(()),
            done => done,
        }
    }

    /// What cannot be completed now is tried again before the next write.
    pub(super) fn recover(&self) {
        let recovered = match self.with_history(|history| history.has_unfinished()) {
            Ok(true) => self.write_if_free(|_| Ok(())),
            nothing_to_do => nothing_to_do.map(drop),
        };
        if let Err(cause) = recovered {
            log::failure("completing an interrupted change", &cause);
        }
    }

    pub fn apply(&self, action: &dyn Steps) -> Result<Outcome> {
        self.apply_as(Actor::Person, action)
    }

    pub fn apply_as(&self, actor: Actor, action: &dyn Steps) -> Result<Outcome> {
        let mut suggested = false;
        let outcome = self.write(|writer| {
            writer.actor = actor;
            let outcome = writer.apply(action);
            suggested = writer.suggested || !writer.noticed.is_empty();
            outcome
        });
        // A store that was gone or not yet there is found now, and changed settings may move others.
        let catalog = self.catalog();
        let stores = outcome.iter().flat_map(|done| &done.operation).flat_map(|operation| &operation.stores);
        if stores
            .flat_map(|id| catalog.survey().open_store(*id))
            .any(|open_store| !open_store.found || !open_store.store.present)
        {
            self.survey_again();
        }
        self.follow_projects(suggested);
        if let Ok(outcome) = &outcome {
            self.protect_outcome(outcome);
        }
        self.announce();
        outcome
    }

    /// What [`Session::apply`] would do.
    pub fn plan(&self, action: &dyn Steps) -> Result<Preview> {
        self.with_history(|history| Preview::of(&self.catalog(), history, &self.clock, action))
    }

    /// Reads what has changed in some stores, and says whether anything has.
    pub fn refresh(&self, stores: impl IntoIterator<Item = Id>, suspects: &HashSet<PathBuf>) -> bool {
        let in_line = self.history.lock();
        let (catalog, changed) = self.catalog().refreshed(stores, suspects);
        *self.catalog.write() = Arc::new(catalog);
        drop(in_line);
        self.follow_projects(true);
        changed
    }

    /// A suggestion may be the first word of a project, whose stores it needs, and a proposal of a store.
    fn follow_projects(&self, suggested: bool) {
        let catalog = self.catalog();
        let queued = catalog.items_in(|store| suggested && store.role == crate::model::Role::Suggestions);
        let mut projects =
            queued.iter().filter_map(|item| Some((item.store, item.suggestion()?.project.as_ref()?)));
        let marks = self.snapshot().marks;
        if projects.any(|(store, project)| catalog.survey().project_meant(store, project).is_none())
            || marks.proposals().any(|proposal| catalog.store(proposal.item.store).is_err())
        {
            self.survey_again();
        }
    }

    /// Records the outside changes to some stores. The locks are taken store by store, so that nothing waits long.
    pub(crate) fn look_at(&self, stores: impl IntoIterator<Item = Id>, look: Look) -> Result<()> {
        let mut changed = Vec::new();
        for store in stores {
            let catalog = self.catalog();
            let Ok(open_store) = catalog.survey().open_store(store) else { continue };
            changed.extend(
                self.with_history(|history| write::suspects(&catalog, history, open_store))?
                    .map(|time| (time, store)),
            );
        }
        changed.sort();
        // A store that has just been added must be taken as it is now, or all that it holds would later be news.
        let patience = if look == Look::Afresh { Patience::Full } else { Patience::Brief };
        let mut looked = Ok(());
        for &(_, store) in &changed {
            match self.write_with(patience, |writer| writer.look(store, look)) {
                Err(busy @ Refusal::Busy { .. }) => return Err(busy),
                // One store that cannot be recorded holds up no other.
                done => looked = looked.and(done),
            }
        }
        looked?;
        if self.with_history(|history| write::has_new_bare_folders(&self.catalog(), history))? {
            self.write_if_free(|writer| writer.note_bare_folders())?;
        }
        if changed.is_empty() { Ok(()) } else { self.write_if_free(|writer| writer.trim()) }
    }

    pub(crate) fn all_stores(&self) -> Vec<Id> {
        self.catalog().survey().open_stores().iter().map(|open_store| open_store.store.id).collect()
    }

    /// Whether outside changes are being recorded: the first snapshot has been taken.
    pub fn has_begun(&self) -> bool {
        write::has_begun(&self.history.lock())
    }

    /// Takes the first snapshot, or records all that has changed outside since the last look, and gives those operations.
    pub fn catch_up(&self) -> Result<Vec<Operation>> {
        let start = jiff::Timestamp::now();
        self.refresh(self.all_stores(), &HashSet::new());
        self.look_at(self.all_stores(), Look::ForChanges)?;
        if self.has_begun() {
            self.write_if_free(|writer| writer.trim())?;
        } else {
            self.write_with(Patience::Brief, |writer| match writer.begun()? {
                Some(_) => Ok(()),
                None => writer.set_begun(start),
            })?;
        }
        self.renew_anchors();
        self.announce();
        Ok(if self.listener.read().is_some() {
            self.noticed.lock().clone()
        } else {
            std::mem::take(&mut self.noticed.lock())
        })
    }
}
