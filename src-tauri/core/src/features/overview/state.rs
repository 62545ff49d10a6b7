//! Views that need the history or the machine as well as a snapshot.

use std::path::PathBuf;

use serde::Serialize;
use ts_rs::TS;

use crate::disk::launch::{self, Editor};
use crate::engine::history::ActivityQuery;
use crate::engine::write::came_by_switch;
use crate::features::activity::{OperationView, Version};
use crate::features::duplicates::alike;
use crate::features::inbox::review::Review;
use crate::features::inbox::{Waiting, review};
use crate::features::overview::GaugeRow;
use crate::features::search::meaning::{Nearness, Pace};
use crate::features::{activity, inbox, overview, todos};
use crate::model::{
    Action, Approval, Finding, FoundAgent, Id, Kind, Language, Operation, OperationId, Phrase, Preferences,
    Refusal, Result, Weight,
};
use crate::session::Session;

#[derive(Clone, Debug, Serialize, TS)]
pub struct State {
    pub preferences: Preferences,
    /// The person's choice, or else the system's.
    pub language: Language,
    pub home: PathBuf,
    pub waiting: Waiting,
    pub due: usize,
    /// The fullest gauge that the tray follows.
    pub fullest: Option<GaugeRow>,
    /// Changes by others since the last visit to Activity, not counting routine ones.
    pub unseen: usize,
    /// The newest operation, for `preferences.visited`.
    pub latest: OperationId,
    /// The kinds of item that the person's agents keep. Screens for the others are tucked away.
    pub kinds: Vec<Kind>,
    /// What the whole window should say: that it is read-only, or that folders are polled.
    pub banners: Vec<Phrase>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ListedPath {
    pub id: Id,
    pub path: PathBuf,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Setup {
    pub agents: Vec<FoundAgent>,
    pub added: Vec<ListedPath>,
    pub hidden: Vec<ListedPath>,
    pub polled: Vec<PathBuf>,
    pub editors: Vec<Editor>,
    pub home: PathBuf,
    pub data_folder: PathBuf,
    pub history_bytes: u64,
}

impl Session {
    pub fn language(&self) -> Language {
        self.settings().preferences.language.unwrap_or_else(|| self.home.language())
    }

    pub fn state(&self) -> Result<State> {
        let snapshot = self.snapshot();
        let preferences = snapshot.settings.preferences.clone();
        let mut kinds: Vec<Kind> =
            snapshot.catalog.stores().filter(|s| s.present).map(|s| s.role.kind()).collect();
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
            fullest: overview::gauges(&snapshot).into_iter().find(|row| row.in_use && !row.muted),
            preferences,
            unseen,
            latest,
            kinds,
            banners,
        })
    }

    pub fn setup(&self) -> Result<Setup> {
        let listed = |path: &PathBuf| ListedPath { id: Id::of_path(path), path: path.clone() };
        let settings = self.settings();
        Ok(Setup {
            agents: self.catalog().survey().agents.clone(),
            added: settings.added.iter().map(listed).collect(),
            hidden: settings.hidden.iter().map(listed).collect(),
            polled: self.polled.read().clone(),
            editors: launch::editors(&self.home),
            home: self.home.folder.clone(),
            data_folder: self.home.data.clone(),
            history_bytes: self.with_history(|history| history.size())?,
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

    pub fn review(&self, approval: Approval) -> Result<Review> {
        self.review_with(approval, None)
    }

    /// The same, but it waits for the model, if there is one, and its alike items include rewordings.
    pub fn review_by_meaning(&self, approval: Approval, pace: Pace) -> Result<Review> {
        let snapshot = self.snapshot();
        let pending = inbox::find(&snapshot, approval.target.id);
        let probes = pending.map(|pending| alike::probes(pending.item)).unwrap_or_default();
        let probes: Vec<&str> = probes.iter().map(String::as_str).collect();
        let nearness = self.meaning().nearness(&snapshot.catalog, alike::remembers, &probes, pace)?;
        self.review_with(approval, nearness.as_ref())
    }

    fn review_with(&self, approval: Approval, nearness: Option<&Nearness>) -> Result<Review> {
        let snapshot = self.snapshot();
        let (id, to) = (approval.target.id, approval.to);
        let pending = inbox::find(&snapshot, id).ok_or_else(|| Refusal::NotFound { id: id.into() })?;
        let preview = pending.saved.is_none().then(|| self.plan(&Action::Approve { items: vec![approval] }));
        let mut review = review::review(&snapshot, pending, to, preview, nearness);
        if let Some(saved) = pending.saved {
            review.warnings.extend(self.large_loss(saved.operation)?);
            review.warnings.extend(self.kept_operation(saved.operation)?.and_then(came_by_switch));
        }
        Ok(review)
    }

    fn kept_operation(&self, id: OperationId) -> Result<Option<Operation>> {
        match self.with_history(|history| history.operation(id)) {
            Err(Refusal::NotFound { .. }) => Ok(None),
            operation => operation.map(Some),
        }
    }

    /// Says how to take back all of an operation at once, if it was a large loss that still stands.
    pub fn large_loss(&self, id: OperationId) -> Result<Option<Phrase>> {
        let Some(operation) = self.kept_operation(id)? else { return Ok(None) };
        let stands = operation.weight == Weight::Alarming && operation.undone_by.is_none();
        let warning = Phrase::new("warning-large-loss").with("what", operation.summary);
        Ok(stands.then(|| warning.with("operation", id.to_string())))
    }

    pub fn activity(&self, query: &ActivityQuery) -> Result<Vec<Operation>> {
        let catalog = self.catalog();
        let stores =
            catalog.survey().open_stores().iter().map(|open_store| &open_store.store).filter(|store| {
                query.store.is_none_or(|id| store.id == id)
                    && query.project.is_none_or(|id| store.project_id() == Some(id))
            });
        let stores: Option<Vec<Id>> =
            (query.store.is_some() || query.project.is_some()).then(|| stores.map(|s| s.id).collect());
        // Rows about what is hidden are left out, so it may take several pages of the history to fill one.
        let limit = query.limit.map_or(usize::MAX, |limit| limit as usize);
        self.with_history(|history| {
            let mut query = query.clone();
            let mut rows = Vec::new();
            while rows.len() < limit {
                let page = history.operations(&query, stores.clone())?;
                let is_last = page.len() < limit;
                query.before = page.last().map(|operation| operation.id);
                for operation in page {
                    rows.extend(activity::listed(&catalog, history, operation)?);
                }
                if is_last {
                    break;
                }
            }
            rows.truncate(limit);
            Ok(rows)
        })
    }

    /// What is so wrong with the history that the person should be told, whatever they asked for.
    pub fn history_warnings(&self) -> Vec<Phrase> {
        self.history.lock().warnings()
    }

    /// The id of the newest operation.
    pub fn latest(&self) -> OperationId {
        self.history.lock().latest().map_or(0, |(id, _)| id)
    }

    pub fn operation(&self, id: OperationId) -> Result<OperationView> {
        self.with_history(|history| activity::operation(&self.catalog(), history, id))
    }

    pub fn versions(&self, item: Id) -> Result<Vec<Version>> {
        self.with_history(|history| activity::versions(&self.catalog(), history, item))
    }

    pub fn drafts(&self) -> Result<Vec<(String, String)>> {
        self.with_history(|history| history.drafts())
    }

    pub fn set_draft(&self, key: &str, text: Option<&str>) -> Result<()> {
        self.with_history(|history| history.set_draft(key, text))
    }
}
