//! Merging a backup into this home, as one operation of many small steps.

mod places;
mod report;
mod skills;

use std::collections::BTreeMap;
use std::path::PathBuf;

use parking_lot::Mutex;
pub use report::ImportReport;
use serde::Deserialize;
use skills::Skill;
use ts_rs::TS;

use super::receive::{Clash, Incoming, Keep, Known, Receiver, Remarks};
use super::{Archive, HeldBack, Progress, Skipped, Stage};
use crate::disk::{self, Home};
use crate::engine::catalog::Catalog;
use crate::engine::write::{Planner, Steps};
use crate::engine::{Made, Prefixes, Survey};
use crate::features::forget::ForgottenTexts;
use crate::model::{Id, Item, Kind, Phrase, Result};

/// What the person has decided about an import.
#[derive(Clone, Debug, Default, Deserialize, TS)]
pub struct ImportChoices {
    /// By the id of a conflict, or of a text that would otherwise be held back.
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
    /// One file of the incoming store with this number.
    File(usize, PathBuf),
    Skill(Skill),
}

/// What one step has to tell the person.
struct StepReport {
    clashes: Vec<Clash>,
    held_back: Vec<HeldBack>,
}

pub struct Import<'a> {
    archive: &'a Archive,
    choices: &'a ImportChoices,
    progress: &'a Progress,
    prefixes: Prefixes,
    /// The folder here of each project of the manifest.
    folders: Vec<Option<String>>,
    forgotten: ForgottenTexts,
    incoming: Vec<Incoming>,
    steps: Vec<Step>,
    /// The stores that have no place here.
    skipped: Vec<Skipped>,
    /// By step, from the last time that it was planned.
    reports: Mutex<BTreeMap<usize, StepReport>>,
}

impl<'a> Import<'a> {
    /// Finds every store its place. `survey` takes a survey that counts some more folders as projects, and the
    /// steps need the catalog that is given back.
    pub fn prepare(
        (archive, choices, progress): (&'a Archive, &'a ImportChoices, &'a Progress),
        map: Prefixes,
        forgotten: ForgottenTexts,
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
        let mut import = Self {
            archive,
            choices,
            progress,
            prefixes,
            folders,
            forgotten,
            incoming: Vec::new(),
            steps: Vec::new(),
            skipped: Vec::new(),
            reports: Mutex::default(),
        };

        let (skills, others): (Vec<_>, Vec<_>) =
            manifest.stores.iter().partition(|it| it.role.kind() == Kind::Skill);
        others.into_iter().try_for_each(|packed| import.place(packed, home, &mut survey))?;
        let catalog = known.resurveyed(survey);
        catalog.load(|store| store.role.is_curated());
        for (nth, incoming) in import.incoming.iter_mut().enumerate() {
            // A note that is in its own place stands for itself, and not for another with the same text.
            let is_in_place = |item: &Item| {
                let same =
                    incoming.files.get(&*item.path).is_some_and(|it| Id::of(it.bytes()) == item.version);
                item.kind == Kind::Note && same
            };
            incoming.known = Known::of(catalog.items(incoming.store).filter(|item| !is_in_place(item)));
            let paths = incoming.in_order(catalog.store(incoming.store)?);
            import.steps.extend(paths.map(|path| Step::File(nth, path.clone())));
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
            Step::File(nth, path) => (self.incoming[*nth].store, path),
            Step::Skill(skill) => (skill.store, &skill.folder),
        }
    }
}

impl Steps for Import<'_> {
    fn ids(&self) -> Vec<Id> {
        self.steps.iter().map(|step| self.target(step).0).collect()
    }

    fn take(&self, planner: &mut Planner, nth: usize) -> Result<Made> {
        self.progress.reach(nth)?;
        // An index that ends up over its cap is a warning, since the lines left out might be the only copy.
        planner.restoring = true;
        let step = &self.steps[nth];
        let mut receiver = Receiver {
            transaction: planner.transaction(self.target(step).0)?,
            choices: self.choices,
            forgotten: Some(&self.forgotten),
            remarks: Remarks::default(),
        };
        match step {
            Step::File(store, path) => receiver.file(&self.incoming[*store], path)?,
            Step::Skill(skill) => receiver.bundle(&skill.folder, &skill.bundle())?,
        }
        let Remarks { clashes, withheld, let_in } = receiver.remarks;
        let backup = disk::name(&self.archive.path);
        let mut held_back = Vec::new();
        for text in withheld {
            held_back.push(planner.hold_back(text, backup)?);
        }
        for id in let_in {
            planner.marks.decided(id);
        }
        if let Step::Skill(skill) = step {
            // Every skill waits in the inbox, so one that holds forgotten text only has to be named.
            if !planner.files.step.is_empty() {
                held_back.extend(skill.forgotten_file(&self.forgotten).map(HeldBack::forgotten_skill));
            }
            skill.address(planner)?;
        }
        self.reports.lock().insert(nth, StepReport { clashes, held_back });
        planner.tally.instead = Some(Phrase::new("operation-imported").with("file", backup));
        Ok(Made::NOTHING)
    }
}
