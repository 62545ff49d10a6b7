//! What the person chooses on this machine: what to leave out, and which project is which.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::folder::SyncFolder;
use super::pairing::Pairing;
use super::projects::Projects;
use super::refusal;
use super::state::State;
use super::tree::{self, is_within};
use crate::model::{Id, Phrase, Refusal, Result};
use crate::session::Session;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Choices {
    /// None while sync is off. The other choices are kept for when it is turned on again.
    pub remote: Option<String>,
    pub machine: String,
    /// Folders of the remote's tree, which neither leave nor arrive.
    pub excluded: BTreeSet<String>,
    /// The names of projects that do not go by their git remotes.
    pub paired: BTreeMap<PathBuf, String>,
}

impl Choices {
    pub fn remote(&self) -> Result<&str> {
        self.remote.as_deref().ok_or_else(|| refusal(Phrase::new("sync-is-off")))
    }

    pub fn excludes(&self, folder: &str) -> bool {
        self.excluded.iter().any(|excluded| is_within(folder, excluded))
    }

    fn include(&mut self, folder: &str) -> Result<()> {
        self.excluded.retain(|other| !is_within(other, folder));
        match self.excluded.iter().find(|outer| is_within(folder, outer)) {
            Some(outer) => Err(refusal(Phrase::new("sync-inside-excluded").with("name", &**outer))),
            None => Ok(()),
        }
    }
}

impl Session {
    pub(super) fn sync_choices(&self) -> Result<Choices> {
        Ok(SyncFolder::of(&self.home).load(SyncFolder::CHOICES)?.unwrap_or_default())
    }

    pub(super) fn change_sync_choices(&self, change: impl FnOnce(&mut Choices) -> Result<()>) -> Result<()> {
        let folder = SyncFolder::of(&self.home);
        let _lock = folder.lock()?;
        let mut choices = self.sync_choices()?;
        change(&mut choices)?;
        folder.save(SyncFolder::CHOICES, &choices)?;
        self.announce();
        Ok(())
    }

    /// Refuses a folder that stands for nothing, since a slip of the hand would otherwise send what it was meant for.
    /// Gives the stores that are left out by it.
    pub(super) fn exclude(&self, choices: &mut Choices, folder: &str) -> Result<Vec<Id>> {
        let folder = folder.trim_matches('/');
        let catalog = self.catalog();
        let projects = Projects::of(catalog.survey(), choices);
        let pairing = Pairing::of(&catalog, &projects, choices, &State::default());
        let inside = pairing.all().filter(|pair| is_within(&pair.folder, folder));
        let stores: Vec<Id> = inside.map(|pair| pair.open_store.store.id).collect();

        let report = self.last_round().report;
        let names =
            projects.iter().map(|(name, _)| name).chain(report.absent_projects.iter().map(String::as_str));
        let mut others = names.map(tree::project_folder).chain(report.absent_stores);
        if folder.is_empty() || stores.is_empty() && !others.any(|other| is_within(&other, folder)) {
            return Err(refusal(Phrase::new("sync-no-such-folder").with("name", folder)));
        }
        // The project keeps this name, so that it stays left out if its git remote changes.
        for (name, path) in projects.iter().filter(|(name, _)| tree::project_in(folder) == Some(*name)) {
            choices.paired.insert(path.into(), name.into());
        }
        choices.excluded.insert(folder.into());
        Ok(stores)
    }

    /// Leaves a store or a project alone from now on, or takes it up again. What has left stays on the remote.
    pub fn exclude_from_sync(&self, folder: &str, excluded: bool) -> Result<()> {
        let mut stores = Vec::new();
        self.change_sync_choices(|choices| {
            if !excluded {
                return choices.include(folder.trim_matches('/'));
            }
            stores = self.exclude(choices, folder)?;
            Ok(())
        })?;
        self.withdraw_rows(|store| stores.contains(&store), "operation-sync-excluded")
    }

    /// Gives a project the name that it has on every machine, in place of its git remote.
    pub fn pair_for_sync(&self, project: Id, name: &str) -> Result<()> {
        let catalog = self.catalog();
        let folder = catalog.survey().projects.get(&project).and_then(|project| project.folder.clone());
        let folder = folder.ok_or(Refusal::NoProject)?;
        let name = tree::slug(name);
        if name.is_empty() {
            return Err(Refusal::Empty);
        }
        self.change_sync_choices(|choices| {
            let Some(former) = choices.paired.insert(folder, name.clone()) else { return Ok(()) };
            // What was left out under its former name stays left out.
            let [former, new] = [&former, &name].map(|name| tree::project_folder(name));
            let inside = choices.excluded.iter().filter(|excluded| is_within(excluded, &former));
            let renamed: Vec<String> = inside.map(|excluded| excluded.replacen(&former, &new, 1)).collect();
            choices.excluded.extend(renamed);
            Ok(())
        })
    }
}
