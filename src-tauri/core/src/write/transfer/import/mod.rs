//! Merging a backup into this home, as one operation of many small steps.

mod places;
mod report;
mod skills;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use parking_lot::Mutex;
use serde::Deserialize;
use ts_rs::TS;

pub use report::ImportReport;

use super::merge::{Cargo, Keep, Merge, Remarks, gist};
use super::{Archive, Progress, Skipped, Stage};
use crate::catalog::Catalog;
use crate::disk::{self, Home, git};
use crate::model::{Id, Kind, Phrase, Result};
use crate::owner::notes::create;
use crate::owner::{Desk, Prefixes, Survey, engramory};
use crate::write::{Planner, Steps};
use skills::Skill;

/// What the person has decided about an import.
#[derive(Clone, Debug, Default, Deserialize, TS)]
pub struct ImportChoices {
    /// By the id of a conflict, or of something that looks like a credential.
    pub each: BTreeMap<Id, Keep>,
    /// For every other conflict.
    pub rest: Option<Keep>,
    /// Leaves out the stores that go inside a project's folder where that folder is missing.
    pub no_new_folders: bool,
}

impl ImportChoices {
    pub(super) fn of(&self, id: Id) -> Option<Keep> {
        self.each.get(&id).copied().or(self.rest)
    }
}

enum Step {
    /// One file of the cargo with this number.
    File(usize, PathBuf),
    Skill(Skill),
}

pub struct Import<'a> {
    archive: &'a Archive,
    choices: &'a ImportChoices,
    progress: &'a Progress,
    prefixes: Prefixes,
    /// The folder here of each project of the manifest.
    folders: Vec<Option<String>>,
    cargoes: Vec<Cargo>,
    steps: Vec<Step>,
    /// The stores that have no place here.
    skipped: Vec<Skipped>,
    /// By step, from the last time that it was planned.
    remarks: Mutex<BTreeMap<usize, Remarks>>,
}

impl<'a> Import<'a> {
    /// Finds every store its place. `survey` takes a survey that counts some more folders as projects, and the
    /// steps need the catalog that is given back.
    pub fn prepare(
        (archive, choices, progress): (&'a Archive, &'a ImportChoices, &'a Progress),
        map: Prefixes,
        home: &Home,
        known: &Catalog,
        survey: impl FnOnce(&[String]) -> Survey,
    ) -> Result<(Self, Catalog)> {
        let manifest = &archive.manifest;
        let prefixes = places::prefixes(manifest, map, home, known.survey());
        let moved = |folder: &String| prefixes.apply(folder).unwrap_or(folder.clone());
        let folders: Vec<_> =
            manifest.projects.iter().map(|project| project.folder.as_ref().map(moved)).collect();
        let mut survey = survey(&Vec::from_iter(folders.iter().flatten().cloned()));
        let (cargoes, steps, skipped, remarks) = Default::default();
        let mut import =
            Self { archive, choices, progress, prefixes, folders, cargoes, steps, skipped, remarks };

        let (skills, others): (Vec<_>, Vec<_>) =
            manifest.stores.iter().partition(|it| it.role.kind() == Kind::Skill);
        others.into_iter().try_for_each(|packed| import.place(packed, home, &mut survey))?;
        let catalog = known.resurveyed(survey);
        catalog.load(|store| store.role.is_curated());
        for (nth, cargo) in import.cargoes.iter_mut().enumerate() {
            cargo.held = catalog.items(cargo.store).filter_map(gist).collect();
            import.steps.extend(
                cargo.in_order(catalog.store(cargo.store)?).map(|path| Step::File(nth, path.clone())),
            );
        }
        import
            .steps
            .extend(skills::pending(&skills, &import.prefixes, &catalog)?.into_iter().map(Step::Skill));
        Ok((import, catalog))
    }

    /// Starts the count of one pass over the steps.
    pub fn begin(&self, stage: Stage) {
        self.progress.begin(stage, self.steps.len());
    }

    fn target<'s>(&'s self, step: &'s Step) -> (Id, &'s PathBuf) {
        match step {
            Step::File(cargo, path) => (self.cargoes[*cargo].store, path),
            Step::Skill(skill) => (skill.store, &skill.folder),
        }
    }
}

/// A note store that is new to a checkout must not end up in its next commit. `path` is the file that is arriving.
fn keep_out_of_git(desk: &mut Desk, path: &Path) -> Result<()> {
    let store = desk.store;
    let project = store.project_folder().filter(|project| store.path == project.join(engramory::FOLDER));
    match project.filter(|_| store.index.as_deref() == Some(path)) {
        Some(project) if desk.node(path)?.is_absent() && git::root(project).is_some() => {
            create::ignore(desk, project)
        }
        _ => Ok(()),
    }
}

impl Steps for Import<'_> {
    fn ids(&self) -> Vec<Id> {
        self.steps.iter().map(|step| self.target(step).0).collect()
    }

    fn take(&self, planner: &mut Planner, nth: usize) -> Result<()> {
        self.progress.reach(nth)?;
        let desk = planner.desk(self.target(&self.steps[nth]).0)?;
        let mut merge = Merge { desk, choices: self.choices, is_new: true, remarks: Remarks::default() };
        match &self.steps[nth] {
            Step::File(cargo, path) => {
                keep_out_of_git(&mut merge.desk, path)?;
                merge.file(&self.cargoes[*cargo], path)?
            }
            Step::Skill(skill) => merge.bundle(&skill.folder, &skill.bundle())?,
        }
        self.remarks.lock().insert(nth, merge.remarks);
        if let Step::Skill(skill) = &self.steps[nth] {
            skill.address(planner)?;
        }
        planner.tally.instead =
            Some(Phrase::new("operation-imported").with("file", disk::name(&self.archive.path)));
        Ok(())
    }
}
