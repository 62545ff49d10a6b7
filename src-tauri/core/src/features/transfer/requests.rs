//! Re-attaching, backing up and importing.
//!
//! The page may send no path, so what the person picks in the system's dialogs is kept here, and named by its hash.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use parking_lot::Mutex;

use crate::disk;
use crate::engine::catalog::Catalog;
use crate::engine::write::{Look, Preview, Steps};
use crate::engine::{Prefixes, Survey};
use crate::features::display::diff::{Diff, Forecast};
use crate::features::forget::ForgottenTexts;
use crate::features::transfer;
use crate::features::transfer::moved::{Neighbourhood, Whereabouts};
use crate::features::transfer::{
    Archive, BackedUp, Completeness, Import, ImportChoices, ImportReport, Progress, Reattach, Stage,
};
use crate::model::{Action, Id, Outcome, Refusal, Result};
use crate::session::Session;

#[derive(Default)]
pub(crate) struct Transfers {
    progress: Arc<Progress>,
    offered: Mutex<HashMap<Id, PathBuf>>,
    /// The backup that the window is showing, so that each choice does not unpack it again.
    opened: Mutex<Option<(Id, Arc<Archive>)>>,
}

impl Session {
    /// Of the backup or import that is under way. Asking never waits for it.
    pub fn progress(&self) -> Arc<Progress> {
        self.kept::<Transfers>().progress.clone()
    }

    /// Lets the page name a path that the person picked, or that was suggested to them.
    pub fn offer(&self, path: PathBuf) -> Whereabouts {
        let offer = Whereabouts::chosen(path);
        self.kept::<Transfers>().offered.lock().insert(offer.id, offer.folder.clone());
        offer
    }

    pub(crate) fn offered(&self, id: Id) -> Result<PathBuf> {
        self.kept::<Transfers>()
            .offered
            .lock()
            .get(&id)
            .cloned()
            .ok_or_else(|| Refusal::NotFound { id: id.into() })
    }

    fn survey_with(&self, projects: &[String]) -> Survey {
        let remembered = self.history.lock().stores().unwrap_or_default();
        Survey::with_projects(&self.home, self.agents, &self.settings(), remembered, projects)
    }

    fn plan_in(&self, catalog: &Catalog, steps: &dyn Steps) -> Result<Preview> {
        self.with_history(|history| Preview::of(catalog, history, &self.clock, steps))
    }

    /// Applies steps that write to stores which only `catalog` knows of. From then on the history does.
    fn apply_in(&self, catalog: &Catalog, steps: &dyn Steps) -> Result<Outcome> {
        let outcome = self.write(|writer| {
            writer.catalog = Arc::new(catalog.clone());
            writer.apply(steps)
        });
        self.look_again();
        outcome
    }

    /// `catalog` may have been put in place of a newer one.
    fn look_again(&self) {
        self.survey_again();
        self.refresh(self.all_stores(), &Default::default());
        self.announce();
    }

    /// Where a project may have gone, likeliest first.
    pub fn whereabouts(&self, project: Id) -> Result<Vec<Whereabouts>> {
        let catalog = self.catalog();
        let survey = catalog.survey();
        let project = &**survey.projects.get(&project).ok_or(Refusal::NoProject)?;
        let found = Neighbourhood::of(&self.home, survey, [project]).whereabouts(survey, project);
        found.iter().for_each(|one| drop(self.offer(one.folder.clone())));
        Ok(found)
    }

    fn prepare_reattach(&self, project: Id, folder: &Path) -> Result<(Reattach, Catalog)> {
        let known = self.catalog();
        let (steps, survey) =
            Reattach::prepare(&self.home, known.survey(), project, folder, |more| self.survey_with(more))?;
        Ok((steps, known.resurveyed(survey)))
    }

    pub fn preview_reattach(&self, project: Id, folder: &Path) -> Result<Forecast> {
        let (steps, catalog) = self.prepare_reattach(project, folder)?;
        let mut preview = self.plan_in(&catalog, &steps)?;
        preview.outcome.warnings.extend(steps.warnings());
        // An item that moves is shown once, where it arrives. The files show both ends.
        preview.items.retain(|change| change.after.is_some());
        Ok(Forecast::of(&catalog, preview))
    }

    /// Moves the memory of a project, and of those in its subfolders, to `folder`.
    pub fn reattach(&self, project: Id, folder: &Path) -> Result<Outcome> {
        let (steps, catalog) = self.prepare_reattach(project, folder)?;
        let old = catalog.survey().projects.get(&project).and_then(|project| project.folder.clone());
        self.carry_protections(&catalog, old.as_deref(), steps.new_folder(), steps.moves())?;
        // The stores that went with the folder are not news in their new place.
        let went: Vec<Id> = catalog
            .stores()
            .filter(|store| store.project_id() == Some(steps.new_project()))
            .filter(|store| store.project_folder().is_some_and(|folder| store.path.starts_with(folder)))
            .map(|store| store.id)
            .collect();
        self.write(|writer| {
            let known = std::mem::replace(&mut writer.catalog, Arc::new(catalog.clone()));
            let looked = went.iter().try_for_each(|store| writer.look(*store, Look::Afresh));
            writer.catalog = known;
            looked
        })?;
        let is_gone = old.as_ref().is_some_and(|old| old.is_absolute() && !old.exists());
        let mut outcome = self.apply_in(&catalog, &steps)?;
        outcome.warnings.extend(steps.warnings());
        if let Some(old) = old
            && is_gone
            && !went.is_empty()
        {
            self.let_go_of(&old)?;
            self.look_again();
        }
        Ok(outcome)
    }

    /// Fails, and writes nothing, if any memory cannot be read.
    pub fn back_up(&self, path: &Path, overwrite: bool, dry_run: bool) -> Result<BackedUp> {
        self.write_backup(path, Completeness::Whole, overwrite, dry_run)
    }

    /// Backs up what can be read. It never replaces a file, which might hold the rest.
    pub fn back_up_partly(&self, path: &Path, dry_run: bool) -> Result<BackedUp> {
        self.write_backup(path, Completeness::WhatCanBeRead, false, dry_run)
    }

    fn is_memory_or_own_data(&self, file: &Path) -> bool {
        let file = disk::real(file);
        let catalog = self.catalog();
        let open_stores = catalog.survey().open_stores().iter();
        let mut memory = open_stores.flat_map(|open_store| open_store.format.list(&open_store.store).files);
        let is_own = file.starts_with(disk::real(&self.home.data));
        is_own || memory.any(|path| disk::real(&path) == file)
    }

    fn write_backup(
        &self,
        path: &Path,
        completeness: Completeness,
        overwrite: bool,
        dry_run: bool,
    ) -> Result<BackedUp> {
        self.check_settings()?;
        let path = disk::absolute(path);
        if path.is_dir() || !overwrite && path.symlink_metadata().is_ok() {
            return Err(Refusal::Exists { path });
        }
        if path.exists() && self.is_memory_or_own_data(&path) {
            return Err(Refusal::invalid("backup-over-memory", &path.to_string_lossy()));
        }
        self.progress().during(|| {
            let (survey, now) = (self.survey_with(&[]), self.clock.now().timestamp());
            let (done, bytes) =
                transfer::back_up(&self.home, &survey, &path, completeness, now, &self.progress())?;
            if !dry_run {
                disk::private::save(&path, &bytes, overwrite)?;
            }
            Ok(done)
        })
    }

    /// Reads and checks a backup. Nothing is written.
    pub fn open_backup(&self, path: &Path) -> Result<Archive> {
        self.progress().during(|| Archive::read(&disk::absolute(path), &self.progress()))
    }

    /// The backup at an offered path, read once.
    pub(crate) fn opened_backup(&self, id: Id) -> Result<Arc<Archive>> {
        let known = self.kept::<Transfers>().opened.lock().clone().filter(|(own, _)| *own == id);
        let archive = match known {
            Some((_, archive)) => archive,
            None => Arc::new(self.open_backup(&self.offered(id)?)?),
        };
        *self.kept::<Transfers>().opened.lock() = Some((id, archive.clone()));
        Ok(archive)
    }

    pub(crate) fn close_backup(&self) {
        *self.kept::<Transfers>().opened.lock() = None;
    }

    /// The prefixes that the page pointed at offered folders.
    pub(crate) fn offered_map(&self, map: BTreeMap<String, Id>) -> Result<Prefixes> {
        let pairs =
            map.into_iter().map(|(old, new)| Ok((old, self.offered(new)?.to_string_lossy().into_owned())));
        Ok(Prefixes::new(pairs.collect::<Result<Vec<_>>>()?))
    }

    fn importing<T>(
        &self,
        archive: &Archive,
        map: Prefixes,
        choices: &ImportChoices,
        then: impl FnOnce(&Import, &Catalog, Preview) -> Result<T>,
    ) -> Result<T> {
        self.check_settings()?;
        self.progress().during(|| {
            let progress = self.progress();
            let what = (archive, choices, &*progress);
            let forgotten = self.with_history(|history| ForgottenTexts::load(history))?;
            let (import, catalog) =
                Import::prepare(what, map, forgotten, &self.home, &self.catalog(), |more| {
                    self.survey_with(more)
                })?;
            import.begin(Stage::Comparing);
            let preview = self.plan_in(&catalog, &import)?;
            self.progress().check()?;
            then(&import, &catalog, preview)
        })
    }

    /// What an import would do, with the lines of the first `files` files that it would change.
    pub fn preview_import(
        &self,
        archive: &Archive,
        map: Prefixes,
        choices: &ImportChoices,
        files: usize,
    ) -> Result<(ImportReport, Diff)> {
        self.importing(archive, map, choices, |import, catalog, preview| {
            let shown = &preview.changes[..preview.changes.len().min(files)];
            Ok((import.report(catalog, &preview), Diff::of(catalog, &preview.items, shown)))
        })
    }

    /// Writes nothing while a conflict has no answer. If it is cancelled, what it had written is taken back.
    pub fn import(&self, archive: &Archive, map: Prefixes, choices: &ImportChoices) -> Result<ImportReport> {
        self.importing(archive, map, choices, |import, catalog, preview| {
            let report = import.report(catalog, &preview);
            if report.unanswered().next().is_some() {
                return Ok(report);
            }
            drop(preview);
            import.begin(Stage::Writing);
            let outcome = self.apply_in(catalog, import)?;
            if let Err(cancelled) = self.progress().check() {
                self.progress().begin(Stage::Undoing, 0);
                let undo =
                    outcome.operation.map(|done| Action::Undo { operation: Some(done.id), prefer: None });
                undo.map(|undo| self.apply(&undo)).transpose()?;
                return Err(cancelled);
            }
            Ok(import.ended(ImportReport { is_done: true, ..report }, outcome))
        })
    }
}
