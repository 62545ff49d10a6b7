//! Running one round under sync's lock, and saying how the last one went.

use super::folder::SyncFolder;
use super::forgetting;
use super::report::{LastRound, SyncReport, SyncStatus};
use super::repository::Repository;
use super::round::Round;
use crate::model::{Actor, Phrase, Result};
use crate::session::Session;

impl Session {
    /// One round.
    pub fn sync(&self) -> Result<SyncReport> {
        self.sync_as(Actor::Person)
    }

    pub(super) fn sync_as(&self, actor: Actor) -> Result<SyncReport> {
        self.sync_choices()?.remote()?;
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
        let remote = choices.remote()?;
        // Settings that cannot be read cannot say what is hidden.
        self.notice_settings();
        self.check_settings()?;
        // What an agent has written has to be in the inbox before it leaves, or it would arrive as reviewed.
        self.catch_up()?;

        forgetting::clear(self, folder)?;
        let repository = Repository::open(&folder.path(SyncFolder::CLONE), remote)?;
        let state = folder.load(SyncFolder::STATE)?.unwrap_or_default();
        let mut round = Round::new(self, &choices, repository, state, Some(folder));
        let done = round.run(actor);
        if done.is_ok() && round.has_forgotten_history {
            folder.set_awaits_forgetting(true)?;
        }
        if folder.awaits_forgetting() {
            match &done {
                Ok(_) if !round.has_paused_store => forgetting::finish(self, folder, &round, &choices)?,
                // The remote may still have the words, so the next round tries again.
                _ => forgetting::clear(self, folder)?,
            }
        }
        done
    }

    /// It only informs, so one that cannot be read counts as none.
    pub(super) fn last_round(&self) -> LastRound {
        SyncFolder::of(&self.home).load(SyncFolder::LAST_ROUND).ok().flatten().unwrap_or_default()
    }

    pub fn sync_status(&self) -> SyncStatus {
        let mut status = SyncStatus::default();
        match self.sync_choices() {
            Ok(choices) => {
                status.remote = choices.remote;
                status.machine = choices.machine;
                status.excluded = choices.excluded.into_iter().collect();
                if status.remote.is_none() {
                    return status;
                }
                status.last = self.last_round();
            }
            Err(cause) => status.last.failure = Some(cause.phrase()),
        }
        status.summary = Some(self.summary_of(&status.last));
        status
    }

    fn summary_of(&self, last: &LastRound) -> Phrase {
        if let Some(why) = &last.failure {
            return Phrase::new("sync-status-failed").with("why", why.clone());
        }
        let Some(worked) = last.worked else { return Phrase::new("sync-status-not-yet") };
        let now = self.clock.now();
        let worked = now.time_zone().to_datetime(worked);
        let shape = if worked.date() == now.date() { "%H:%M" } else { "%Y-%m-%d %H:%M" };
        let is_partial = last.report.stores.iter().any(|store| store.is_stuck);
        let key = if is_partial { "sync-status-partly" } else { "sync-status-worked" };
        Phrase::new(key).with("time", worked.strftime(shape).to_string())
    }
}
