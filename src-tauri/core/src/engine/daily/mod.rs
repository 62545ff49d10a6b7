//! Telling one folder's entries in the daily log from those of every other.

pub mod authors;

use std::collections::HashSet;
use std::path::Path;

use jiff::civil::Date;

use crate::disk;
use crate::engine::Snapshot;
use crate::model::{Id, Item, Result};
use crate::text::label::project_label;

pub struct OwnEntries {
    label: String,
    /// Those that are known to have been written here, and elsewhere.
    ours: HashSet<Id>,
    theirs: HashSet<Id>,
    /// Some other project gives its entries the same label.
    has_namesake: bool,
    /// What the project's own log says on each day. It is read only if there is a namesake.
    logged: HashSet<(Option<Date>, Id)>,
}

impl OwnEntries {
    /// `log` is the store of the project's own log.
    pub fn of(snapshot: &Snapshot, folder: &Path, log: Option<Id>) -> Result<Self> {
        let survey = snapshot.catalog.survey();
        let label = project_label(&folder.to_string_lossy());
        let real = disk::real(folder);
        let is_here =
            |other: &Path| other == folder || disk::real(snapshot.settings.present_folder(other)) == real;
        let is_namesake = |other: &Path| project_label(&other.to_string_lossy()) == label && !is_here(other);

        let mut has_namesake = snapshot.settings.hidden.iter().any(|hidden| is_namesake(hidden));
        for project in survey.projects.values() {
            has_namesake |= project.folder.as_deref().map_or(project.name == label, is_namesake);
        }
        let mut ours = HashSet::new();
        let mut theirs = HashSet::new();
        for (author, entries) in authors::by_folder(&survey.data_folder)? {
            has_namesake |= is_namesake(&author);
            if is_here(&author) {
                ours.extend(entries);
            } else {
                theirs.extend(entries);
            }
        }
        let mut logged = HashSet::new();
        if has_namesake && let Some(log) = log {
            logged.extend(snapshot.catalog.items(log).map(|entry| (entry.date, Id::of(&entry.text))));
        }
        Ok(Self { label, ours, theirs, has_namesake, logged })
    }

    pub fn include(&self, entry: &Item) -> bool {
        if self.ours.contains(&entry.id) {
            return true;
        }
        if self.theirs.contains(&entry.id) {
            return false;
        }
        match entry.tags().and_then(|tags| tags.label.as_ref()) {
            // It was written in no project.
            None => true,
            Some(label) if *label != self.label => false,
            Some(_) => !self.has_namesake || self.logged.contains(&(entry.date, Id::of(&entry.text))),
        }
    }
}
