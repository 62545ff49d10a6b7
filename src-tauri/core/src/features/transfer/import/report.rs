//! What an import would do, or did.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use serde::Serialize;
use ts_rs::TS;

use super::Import;
use crate::engine::catalog::Catalog;
use crate::engine::write::Preview;
use crate::features::transfer::{Clash, HeldBack, Skipped};
use crate::model::{Id, Kind, Outcome, Phrase};

#[derive(Clone, Debug, Serialize, TS)]
pub struct ImportedProject {
    pub name: String,
    /// Its folder where the backup was made, and here. Absent if no owner knew it.
    pub from: Option<String>,
    pub to: Option<String>,
    /// The folder is on this machine.
    pub exists: bool,
    /// The import makes the folder, for a store that is kept inside it.
    pub made: bool,
    /// How many of its items are added or changed.
    pub items: usize,
}

/// A folder that projects were in, which the person may point somewhere else.
#[derive(Clone, Debug, Serialize, TS)]
pub struct ImportedPrefix {
    pub id: Id,
    pub from: String,
    pub to: String,
    pub projects: usize,
    /// How many of those are on this machine.
    pub found: usize,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ImportReport {
    pub path: PathBuf,
    #[ts(type = "string")]
    pub created: Timestamp,
    /// False for a preview, and for an import that is waiting for answers.
    pub is_done: bool,
    /// What is new: "12 notes".
    pub added: Vec<Phrase>,
    /// How many items that are here already gain something or are replaced.
    pub changed: usize,
    /// The files that are written. None means that there is nothing to do.
    pub files: usize,
    /// Some skills are among what is new, and wait in the inbox.
    pub has_skills: bool,
    pub prefixes: Vec<ImportedPrefix>,
    pub projects: Vec<ImportedProject>,
    pub conflicts: Vec<Clash>,
    /// Text that waits in the inbox instead of arriving.
    pub held_back: Vec<HeldBack>,
    pub skipped: Vec<Skipped>,
    /// How many of `skipped` have a place here, and could not be written.
    pub failed: usize,
    pub outcome: Outcome,
}

impl ImportReport {
    pub fn unanswered(&self) -> impl Iterator<Item = &Clash> {
        self.conflicts.iter().filter(|clash| clash.keep.is_none())
    }
}

impl Import<'_> {
    pub fn report(&self, catalog: &Catalog, preview: &Preview) -> ImportReport {
        let (mut added, mut changed, mut by_folder) = (BTreeMap::<Kind, usize>::new(), 0, HashMap::new());
        for change in preview.items.iter().filter(|change| change.item().kind != Kind::Index) {
            *if change.before.is_none() {
                added.entry(change.item().kind).or_default()
            } else {
                &mut changed
            } += 1;
            let project = catalog.project_of(change.item());
            let key = project.map(|project| project.folder.as_deref().unwrap_or(Path::new(&project.name)));
            *by_folder.entry(key).or_insert(0) += 1;
        }
        let folders: HashSet<&Path> =
            preview.changes.iter().filter(|it| it.is_folder()).map(|it| &*it.path).collect();
        let projects = self.archive.manifest.projects.iter().zip(&self.folders).map(|(packed, to)| {
            let folder = to.as_deref().map(Path::new);
            ImportedProject {
                name: packed.name.clone(),
                from: packed.folder.clone(),
                to: to.clone(),
                exists: folder.is_some_and(|folder| !catalog.survey().is_apart(folder) && folder.is_dir()),
                made: folder.is_some_and(|folder| folders.contains(&folder)),
                items: by_folder.get(&folder.or(Some(Path::new(&packed.name)))).copied().unwrap_or(0),
            }
        });
        let mut projects: Vec<_> = projects.collect();
        projects.sort_by_key(|project| project.name.to_lowercase());
        let report = ImportReport {
            path: self.archive.path.clone(),
            created: self.archive.manifest.created,
            is_done: false,
            has_skills: added.contains_key(&Kind::Skill),
            added: added.into_iter().map(|(kind, count)| kind.counted(count)).collect(),
            changed,
            files: preview.changes.iter().filter(|change| !change.is_folder()).count(),
            prefixes: self.prefixes_of(&projects),
            projects,
            conflicts: Vec::new(),
            held_back: Vec::new(),
            skipped: Vec::new(),
            failed: 0,
            outcome: Outcome::default(),
        };
        self.ended(report, preview.outcome.clone())
    }

    /// The report, with what came up in the latest pass over the steps.
    pub fn ended(&self, report: ImportReport, mut outcome: Outcome) -> ImportReport {
        let mut conflicts = Vec::new();
        let mut held_back = Vec::new();
        for step in std::mem::take(&mut *self.reports.lock()).into_values() {
            conflicts.extend(step.clashes);
            held_back.extend(step.held_back);
        }
        let mut skipped = self.skipped.clone();
        // Its results are by step, which means nothing to a person.
        for (result, step) in outcome.results.drain(..).zip(&self.steps) {
            skipped.extend(result.refusal.map(|cause| Skipped::new(self.target(step).1, cause.phrase())));
        }
        let failed = skipped.len() - self.skipped.len();
        ImportReport { conflicts, held_back, skipped, failed, outcome, ..report }
    }

    fn prefixes_of(&self, projects: &[ImportedProject]) -> Vec<ImportedPrefix> {
        let mut all = BTreeMap::new();
        for project in projects {
            let Some((from, _)) = project.from.as_ref().and_then(|from| from.rsplit_once(['/', '\\'])) else {
                continue;
            };
            let from = if from.is_empty() { "/" } else { from };
            let to = self.prefixes.apply(from).unwrap_or(from.into());
            let new = ImportedPrefix { id: Id::of(from), from: from.into(), to, projects: 0, found: 0 };
            let prefix = all.entry(from).or_insert(new);
            prefix.projects += 1;
            prefix.found += usize::from(project.exists);
        }
        all.into_values().collect()
    }
}
