//! Checking a home's health, and mending it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::disk;
use crate::engine::Survey;
use crate::features::display::diff::Forecast;
use crate::features::display::masked::masked;
use crate::features::health;
use crate::features::health::fix::Repairs;
use crate::features::health::{Area, Checks, Diagnosis};
use crate::model::{Id, Refusal, Result, Store};
use crate::session::Session;
use crate::stores::notes::INDEX;
use crate::text::credential;

/// Whether a store is the given file or folder, lies in it, or is of the project that it is.
fn is_within(store: &Store, place: &Path) -> bool {
    store.path.starts_with(place) || store.project_folder() == Some(place)
}

impl Session {
    /// Makes a folder's stores known to this session, without adding it to the settings. Gives the folder.
    pub fn visit(&self, path: &Path) -> Result<PathBuf> {
        let mut place = disk::absolute(path);
        if place.ends_with(INDEX) {
            place.pop();
        }
        if !place.exists() {
            return Err(Refusal::NotAStore { path: place });
        }
        let is_here =
            |store: &Store| store.path == place || store.path.parent() == Some(&place) && store.path.exists();
        if !self.catalog().stores().any(is_here) && !self.home.folder.starts_with(&place) {
            let history = self.history.lock();
            let mut settings = (*self.settings()).clone();
            // Naming the index asks for the rules of the agent that starts note stores.
            let is_claimed =
                self.agents.note_starter().is_some_and(|agent| agent.claims(self.agents, &place));
            settings.added.insert(if is_claimed { place.join(INDEX) } else { place.clone() });
            let survey =
                Survey::take(&self.home, self.agents, &settings, history.stores().unwrap_or_default());
            let catalog = self.catalog().resurveyed(survey);
            *self.catalog.write() = Arc::new(catalog);
        }
        let found = self.catalog().stores().any(|store| is_within(store, &place) && store.path.exists());
        if found { Ok(place) } else { Err(Refusal::invalid("no-memory", &place.to_string_lossy())) }
    }

    fn check(&self, place: Option<&Path>, schema: bool) -> Result<Vec<Diagnosis>> {
        let wanted = |store: &Store| place.is_none_or(|place| is_within(store, place));
        let snapshot = self.snapshot();
        let mut all = health::check(&snapshot, Checks { home: &self.home, wanted: &wanted, schema });
        let mut own = self.with_history(|history| history.deep_findings())?;
        // The names of a hidden store's files are not shown.
        own.retain(|finding| {
            !finding.store.is_some_and(|id| snapshot.catalog.store(id).is_ok_and(|it| it.hidden))
        });
        own.extend(self.own_findings()?);
        own.dedup();
        all.extend(own.into_iter().map(|finding| Diagnosis::new(Area::Files, finding)));
        all.retain(|Diagnosis { finding, .. }| {
            let store = finding.store.and_then(|store| snapshot.catalog.store(store).ok());
            store.is_some_and(wanted) || place.is_none_or(|place| finding.path.starts_with(place))
        });
        Ok(all)
    }

    /// Every finding, worst first: of the stores at `place`, or else of the whole home.
    pub fn doctor(&self, place: Option<&Path>, schema: bool) -> Result<Vec<Diagnosis>> {
        let place = place.map(|place| self.visit(place)).transpose()?;
        Ok(self.settled(self.check(place.as_deref(), schema)?))
    }

    pub fn duplicates(&self) -> Vec<Diagnosis> {
        health::ranked(
            &self.snapshot(),
            self.kept::<super::duplicates::Memo>().findings(self.home(), &self.catalog()).to_vec(),
        )
    }

    /// What some repairs would do, with every credential masked.
    pub fn preview_repairs(&self, repairs: &Repairs) -> Result<Forecast> {
        let mut preview = self.plan(repairs)?;
        for node in preview.changes.iter_mut().flat_map(|change| [&mut change.before, &mut change.after]) {
            if let Some(text) = node.text() {
                *node = node.holding(credential::mask(text));
            }
        }
        for change in &mut preview.items {
            change.before.iter_mut().chain(&mut change.after).for_each(|item| *item = masked(item));
        }
        Ok(Forecast::of(&self.catalog(), preview))
    }

    /// Opens a finding's file at its line, or shows where it is if it must not or cannot be opened.
    pub fn open_diagnosis(&self, id: Id) -> Result<()> {
        let finding =
            self.doctor(None, true)?.into_iter().find(|it| it.id == id).ok_or(Refusal::Changed)?.finding;
        if finding.path.is_file()
            && !matches!(finding.kind, "leaves-store" | "note-escapes" | "index-escapes")
        {
            self.open_file(finding.store, &finding.path, finding.line.unwrap_or(1))
        } else {
            disk::launch::folder(finding.path.parent().unwrap_or(&finding.path))
        }
    }
}
