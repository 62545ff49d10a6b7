//! What the window's shell shows on every screen.

use std::path::PathBuf;

use serde::Serialize;
use ts_rs::TS;

use crate::features::inbox::Waiting;
use crate::features::{inbox, overview, todos};
use crate::model::{Finding, Kind, Language, OperationId, Phrase, Preferences, Result, Store};
use crate::session::Session;

#[derive(Clone, Debug, Serialize, TS)]
pub struct State {
    pub preferences: Preferences,
    /// The person's choice, or else the system's.
    pub language: Language,
    pub home: PathBuf,
    pub waiting: Waiting,
    pub due: usize,
    /// The ids of the agents that the person has. The window shows nothing of any other.
    pub agents: Vec<&'static str>,
    /// Changes by others since the last visit to Activity, not counting routine ones.
    pub unseen: usize,
    /// The newest operation, for `preferences.visited`.
    pub latest: OperationId,
    /// The kinds of item that the person's agents keep. Screens for the others are tucked away.
    pub kinds: Vec<Kind>,
    /// What the whole window should say: that it is read-only, or that folders are polled.
    pub banners: Vec<Phrase>,
}

impl Session {
    pub fn language(&self) -> Language {
        self.settings().preferences.language.unwrap_or_else(|| self.home.language())
    }

    pub fn state(&self) -> Result<State> {
        let snapshot = self.snapshot();
        let preferences = snapshot.settings.preferences.clone();
        // Every agent has a place for skills, which most people never use.
        let is_used =
            |store: &&Store| store.present && (store.role.kind() != Kind::Skill || store.path.exists());
        let mut kinds: Vec<Kind> =
            snapshot.catalog.stores().filter(is_used).map(|store| store.role.kind()).collect();
        kinds.sort();
        kinds.dedup();
        let polled = self.polled.read().len();
        let (unseen, latest) = self.with_history(|history| history.news(preferences.visited))?;
        // Counting what waits is what finds a damaged row, so it comes before the warnings.
        let waiting = inbox::waiting(&snapshot);
        let mut banners = self.history_warnings();
        banners.extend(self.settings_warning());
        if polled > 0 {
            banners.push(Phrase::new("banner-polling").with("count", polled));
        }
        Ok(State {
            language: self.language(),
            home: self.home.folder.clone(),
            waiting,
            due: todos::due(&snapshot).len(),
            agents: snapshot.catalog.survey().own_agents().iter().map(|agent| agent.id()).collect(),
            preferences,
            unseen,
            latest,
            kinds,
            banners,
        })
    }

    pub(crate) fn own_findings(&self) -> Result<Vec<Finding>> {
        let mut findings = self.with_history(|history| history.findings())?;
        findings.extend(self.settings.read().1.clone());
        Ok(findings)
    }

    /// What is wrong with Memtend's own files, then with the stores.
    pub fn findings(&self) -> Result<Vec<Finding>> {
        let mut findings = self.own_findings()?;
        findings.extend(overview::findings(&self.snapshot()));
        Ok(findings)
    }
}
