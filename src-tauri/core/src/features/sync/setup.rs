//! Turning sync on and off.

use std::collections::BTreeSet;
use std::process::{Command, Stdio};

use serde::Deserialize;
use ts_rs::TS;

use super::address;
use super::choices::Choices;
use super::folder::SyncFolder;
use super::report::SyncReport;
use super::repository::{self, Repository};
use super::round::Round;
use crate::disk::platform;
use crate::model::{At, Result, shortened};
use crate::session::Session;

#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(default)]
pub struct SyncSetup {
    pub remote: String,
    /// What the other machines call this one. Empty takes the system's name for it.
    pub machine: String,
    /// Folders of the remote that are to be left alone. Absent keeps those that were chosen before.
    pub excluded: Option<BTreeSet<String>>,
}

/// A name that is safe in a commit and on a screen.
pub(super) fn machine_name(name: &str) -> String {
    let plain: String = name.chars().filter(|c| c.is_alphanumeric() || " -_.'".contains(*c)).collect();
    shortened(&plain, 40)
}

fn host_name() -> Option<String> {
    let mut hostname = Command::new(which::which("hostname").ok()?);
    let printed = platform::without_console(&mut hostname).stdin(Stdio::null()).output().ok()?.stdout;
    Some(machine_name(String::from_utf8_lossy(&printed).split('.').next()?)).filter(|name| !name.is_empty())
}

impl Session {
    fn take_setup(&self, choices: &mut Choices, setup: &SyncSetup) -> Result<()> {
        choices.remote = Some(address::checked(&setup.remote, &self.home, self.catalog().survey())?);
        let names = [machine_name(&setup.machine), choices.machine.clone()];
        let given = names.into_iter().find(|name| !name.is_empty());
        choices.machine = given.or_else(host_name).unwrap_or("machine".into());
        if let Some(wanted) = &setup.excluded {
            choices.excluded.retain(|folder| wanted.contains(folder));
            for folder in wanted - &choices.excluded {
                self.exclude(choices, &folder)?;
            }
        }
        Ok(())
    }

    /// It has a clone of its own, so that it leaves nothing behind and waits for no round.
    fn preview_with(&self, choices: &Choices) -> Result<SyncReport> {
        let remote = choices.remote()?;
        self.check_settings()?;
        self.refresh(self.all_stores(), &Default::default());
        let state = SyncFolder::of(&self.home).load(SyncFolder::STATE)?.unwrap_or_default();
        let scratch = tempfile::tempdir().at(&std::env::temp_dir())?;
        let repository = Repository::open(&scratch.path().join("clone"), remote)?;
        Round::new(self, choices, repository, state, None).preview()
    }

    /// What would leave this machine and what would arrive, if sync were set up so. It only reads the remote.
    pub fn preview_sync_setup(&self, setup: &SyncSetup) -> Result<SyncReport> {
        let mut choices = self.sync_choices()?;
        self.take_setup(&mut choices, setup)?;
        self.preview_with(&choices)
    }

    /// What [`Session::sync`] would do.
    pub fn preview_sync(&self) -> Result<SyncReport> {
        self.preview_with(&self.sync_choices()?)
    }

    /// Turns sync on. The first round is the caller's to run.
    pub fn set_up_sync(&self, setup: &SyncSetup) -> Result<()> {
        self.change_sync_choices(|choices| self.take_setup(choices, setup))
    }

    /// No memory changes, here or on the remote. The bases are kept, so that turning it on again revives nothing.
    pub fn turn_sync_off(&self) -> Result<()> {
        let folder = SyncFolder::of(&self.home);
        self.change_sync_choices(|choices| {
            choices.remote = None;
            folder.remove(SyncFolder::LAST_ROUND)?;
            repository::discard(&folder.path(SyncFolder::CLONE))
        })?;
        self.withdraw_rows(|_| true, "operation-sync-off")
    }
}
