//! What the person asks of sync: turning it on and off, choosing, and one round now.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::{Command, Stdio};

use serde::Deserialize;
use ts_rs::TS;

use super::report::{LastRound, SyncReport, SyncStatus};
use super::repository::{self, Repository};
use super::round::Round;
use super::state::{Choices, SyncFolder};
use super::{forgetting, refusal, tree, waiting};
use crate::disk::{self, git, platform};
use crate::engine::Made;
use crate::engine::write::{Planner, Steps};
use crate::model::{Actor, At, Can, Id, Phrase, Refusal, Result, Target, shortened};
use crate::session::Session;
use crate::text::{credential, remote};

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

/// The folder that a remote is, unless it is a URL or `host:path`.
fn folder_of(remote: &str) -> Option<&Path> {
    let path = remote.strip_prefix("file://").unwrap_or(remote);
    let names_a_host = path.split('/').next().is_some_and(|start| start.contains(':'));
    (Path::new(path).is_absolute() || !names_a_host).then(|| Path::new(path))
}

/// The same for every spelling of one remote. A relative path starts at `from`.
fn identity(remote: &str, from: &Path) -> String {
    let spelled = match folder_of(remote) {
        Some(folder) => disk::real(&from.join(folder)).to_string_lossy().into_owned(),
        None => remote::remote_identity(remote).unwrap_or(remote.into()),
    };
    spelled.to_lowercase().trim_end_matches(".git").trim_end_matches(['/', '\\']).into()
}

/// Takes sync's rows out of the inbox.
struct Withdraw(Vec<Id>);

impl Steps for Withdraw {
    fn ids(&self) -> Vec<Id> {
        vec![Id::default()]
    }

    fn take(&self, planner: &mut Planner, _: usize) -> Result<Made> {
        self.0.iter().for_each(|row| planner.marks.decided(*row));
        planner.tally.instead = Some(Phrase::new("operation-sync-off"));
        Ok(Made::NOTHING)
    }
}

/// Settles a conflict between two entries by keeping both.
pub struct KeepBoth(pub Target);

impl Steps for KeepBoth {
    fn ids(&self) -> Vec<Id> {
        vec![self.0.id]
    }

    fn take(&self, planner: &mut Planner, _: usize) -> Result<Made> {
        if let Some(proposal) = planner.proposed(self.0)? {
            planner.keep_both(&proposal)?;
            return Ok(Made::NOTHING);
        }
        let item = planner.item(self.0, Can::Approve)?;
        let mut transaction = planner.transaction(item.store)?;
        let made =
            transaction.open_store.format.capabilities().approving.keep_both(&mut transaction, &item)?;
        planner.marks.decided(item.id);
        planner.did("approved", &item);
        Ok(made)
    }
}

impl Session {
    fn sync_choices(&self) -> Result<Choices> {
        Ok(SyncFolder::of(&self.home).load(SyncFolder::CHOICES)?.unwrap_or_default())
    }

    /// The remote as it is to be kept. Whoever clones a project's code must not get the person's memory with it.
    fn checked_remote(&self, typed: &str) -> Result<String> {
        let typed = typed.trim();
        if typed.is_empty()
            || typed.starts_with('-')
            || typed.contains("::") && !typed.contains('[')
            || typed.contains(char::is_control)
        {
            return Err(refusal(Phrase::new("sync-remote-invalid")));
        }
        let authority = typed.split_once("://").and_then(|(_, rest)| rest.split('/').next());
        let has_password =
            authority.and_then(|it| it.rsplit_once('@')).is_some_and(|(user, _)| user.contains(':'));
        if has_password || credential::find(typed).next().is_some() {
            return Err(refusal(Phrase::new("sync-remote-password")));
        }
        let remote = match folder_of(typed) {
            Some(folder) => {
                disk::absolute(&self.home.expand(&folder.to_string_lossy())).to_string_lossy().into()
            }
            None => typed.to_owned(),
        };

        let own = identity(&remote, &self.home.folder);
        let catalog = self.catalog();
        for project in catalog.survey().projects.values() {
            let Some(checkout) = project.folder.as_deref().and_then(git::root) else { continue };
            let mut places = git::remotes(checkout).into_iter().map(|(_, url)| url).chain([".".into()]);
            if places.any(|place| identity(&place, checkout) == own) {
                return Err(refusal(Phrase::new("sync-remote-is-code").with("project", &*project.name)));
            }
        }
        Ok(remote)
    }

    fn choices_for(&self, setup: &SyncSetup) -> Result<Choices> {
        let mut choices = self.sync_choices()?;
        choices.remote = Some(self.checked_remote(&setup.remote)?);
        let names = [machine_name(&setup.machine), choices.machine];
        let given = names.into_iter().find(|name| !name.is_empty());
        choices.machine = given.or_else(host_name).unwrap_or("machine".into());
        if let Some(excluded) = &setup.excluded {
            choices.excluded = excluded.iter().map(|folder| folder.trim_matches('/').into()).collect();
        }
        Ok(choices)
    }

    fn preview_with(&self, choices: &Choices) -> Result<SyncReport> {
        let remote = choices.remote.as_deref().ok_or_else(|| refusal(Phrase::new("sync-is-off")))?;
        self.check_settings()?;
        self.refresh(self.all_stores(), &Default::default());
        let state = SyncFolder::of(&self.home).load(SyncFolder::STATE)?.unwrap_or_default();
        let scratch = tempfile::tempdir().at(&std::env::temp_dir())?;
        Round::new(self, choices, Repository::open(&scratch.path().join("clone"), remote)?, state, None)
            .preview()
    }

    /// What would leave this machine and what would arrive, if sync were set up so. It only reads the remote.
    pub fn preview_sync_setup(&self, setup: &SyncSetup) -> Result<SyncReport> {
        self.preview_with(&self.choices_for(setup)?)
    }

    /// What [`Session::sync`] would do.
    pub fn preview_sync(&self) -> Result<SyncReport> {
        self.preview_with(&self.sync_choices()?)
    }

    /// Turns sync on. The first round is the caller's to run.
    pub fn set_up_sync(&self, setup: &SyncSetup) -> Result<()> {
        let new = self.choices_for(setup)?;
        self.change_choices(|choices| *choices = new)
    }

    fn change_choices(&self, change: impl FnOnce(&mut Choices)) -> Result<()> {
        let folder = SyncFolder::of(&self.home);
        let _lock = folder.lock()?;
        let mut choices = self.sync_choices()?;
        change(&mut choices);
        folder.save(SyncFolder::CHOICES, &choices)?;
        if choices.remote.is_none() {
            folder.remove(SyncFolder::LAST_ROUND)?;
            repository::discard(&folder.path(SyncFolder::CLONE))?;
        }
        self.announce();
        Ok(())
    }

    /// No memory changes, here or on the remote. The bases are kept, so that turning it on again revives nothing.
    pub fn turn_sync_off(&self) -> Result<()> {
        self.change_choices(|choices| choices.remote = None)?;
        let marks = self.snapshot().marks;
        let rows: Vec<Id> =
            marks.proposals().filter_map(waiting::arrival_of).map(|arrival| arrival.id).collect();
        if !rows.is_empty() {
            self.apply(&Withdraw(rows))?;
        }
        Ok(())
    }

    /// Leaves a store or a project alone from now on, or takes it up again. What has left stays on the remote.
    pub fn exclude_from_sync(&self, folder: &str, excluded: bool) -> Result<()> {
        let folder = folder.trim_matches('/');
        if ![tree::GLOBAL, tree::PROJECTS].iter().any(|top| Path::new(folder).starts_with(top)) {
            return Err(refusal(Phrase::new("sync-no-such-folder").with("name", folder)));
        }
        self.change_choices(|choices| {
            choices.excluded.retain(|other| !Path::new(other).starts_with(folder));
            if excluded {
                choices.excluded.insert(folder.into());
            }
        })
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
        self.change_choices(|choices| _ = choices.paired.insert(folder, name))
    }

    /// One round.
    pub fn sync(&self) -> Result<SyncReport> {
        self.sync_as(Actor::Person)
    }

    pub(super) fn sync_as(&self, actor: Actor) -> Result<SyncReport> {
        if self.sync_choices()?.remote.is_none() {
            return Err(refusal(Phrase::new("sync-is-off")));
        }
        let folder = SyncFolder::of(&self.home);
        let _lock = folder.lock()?;
        let done = self.run_round(&folder, actor);
        let last = match &done {
            Ok(report) => LastRound {
                worked: Some(self.clock.now().timestamp()),
                failure: None,
                report: report.clone(),
            },
            Err(cause) => LastRound { failure: Some(cause.phrase()), ..self.last_round() },
        };
        let saved = folder.save(SyncFolder::LAST_ROUND, &last);
        self.announce();
        done.and_then(|report| saved.map(|()| report))
    }

    fn run_round(&self, folder: &SyncFolder, actor: Actor) -> Result<SyncReport> {
        // They may have changed while this round waited for the lock.
        let choices = self.sync_choices()?;
        let remote = choices.remote.as_deref().ok_or_else(|| refusal(Phrase::new("sync-is-off")))?;
        // Settings that cannot be read cannot say what is hidden.
        self.notice_settings();
        self.check_settings()?;
        // What an agent has written has to be in the inbox before it leaves, or it would arrive as reviewed.
        self.catch_up()?;

        let must_forget = forgetting::clear(self, folder)?;
        let repository = Repository::open(&folder.path(SyncFolder::CLONE), remote)?;
        let state = folder.load(SyncFolder::STATE)?.unwrap_or_default();
        let mut round = Round::new(self, &choices, repository, state, Some(folder));
        let done = round.run(actor);
        if must_forget {
            forgetting::finish(self, folder, &round, &choices, done.is_ok())?;
        }
        done
    }

    /// It only informs, so one that cannot be read counts as none.
    fn last_round(&self) -> LastRound {
        SyncFolder::of(&self.home).load(SyncFolder::LAST_ROUND).ok().flatten().unwrap_or_default()
    }

    pub fn sync_status(&self) -> SyncStatus {
        let (choices, last) = match self.sync_choices() {
            Ok(choices) if choices.remote.is_none() => {
                let excluded = choices.excluded.into_iter().collect();
                return SyncStatus { machine: choices.machine, excluded, ..SyncStatus::default() };
            }
            Ok(choices) => (choices, self.last_round()),
            Err(cause) => {
                (Choices::default(), LastRound { failure: Some(cause.phrase()), ..LastRound::default() })
            }
        };
        let now = self.clock.now();
        let summary = match (&last.failure, last.worked) {
            (Some(why), _) => Phrase::new("sync-status-failed").with("why", why.clone()),
            (None, Some(time)) => {
                let time = now.time_zone().to_datetime(time);
                let shape = if time.date() == now.date() { "%H:%M" } else { "%Y-%m-%d %H:%M" };
                Phrase::new("sync-status-worked").with("time", time.strftime(shape).to_string())
            }
            (None, None) => Phrase::new("sync-status-not-yet"),
        };
        let Choices { remote, machine, excluded, .. } = choices;
        SyncStatus { remote, machine, excluded: excluded.into_iter().collect(), last, summary: Some(summary) }
    }
}
