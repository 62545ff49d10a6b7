//! The core, joined together for one home. Every shell holds one [`Session`].

pub(crate) mod calls;
mod carried_pins;
mod protections;
pub(crate) mod settings;
mod settings_file;
pub(crate) mod trust;
pub mod watch;
mod writing;

use std::path::PathBuf;
use std::sync::Arc;

use parking_lot::{Mutex, RwLock};
pub(crate) use settings_file::FILE as SETTINGS_FILE;

use crate::disk::Home;
use crate::engine::catalog::Catalog;
use crate::engine::history::History;
use crate::engine::{Agents, Memo, Snapshot, Survey};
use crate::model::{Clock, Finding, Refusal, Result, Settings};

pub struct Session {
    pub(crate) home: Home,
    pub(crate) agents: Agents,
    pub(crate) clock: Clock,
    /// Keeps this process's writers in line. One waits for Memtend's lock holding this alone, so readers go on.
    writing: Mutex<()>,
    /// Also keeps those who replace the catalog in line.
    pub(crate) history: Mutex<History>,
    pub(crate) settings: RwLock<(Arc<Settings>, Option<Finding>)>,
    pub(crate) catalog: RwLock<Arc<Catalog>>,
    /// The history's marks as last seen, for views that come while a write is under way.
    pub(crate) marks: RwLock<Arc<crate::model::Marks>>,
    /// Folders that are polled because the system cannot report their changes.
    pub(crate) polled: RwLock<Vec<PathBuf>>,
    /// Outside changes that were recorded and that no watcher has passed on yet.
    pub(crate) noticed: Mutex<Vec<crate::model::Operation>>,
    /// What features keep for as long as the session lasts.
    kept: Memo,
    /// Each takes what was forgotten or hidden out of some feature's cache.
    pub(crate) cache_cleaners: &'static [fn(&Session)],
    pub(crate) tripwire: Option<Box<crate::engine::write::Tripwire>>,
    /// Called when this session has changed a store or a setting.
    pub(crate) listener: RwLock<Option<Box<dyn Fn() + Send + Sync>>>,
}

impl Session {
    /// Finds the stores, and finishes any operation whose process died. It reads no store yet.
    ///
    /// Nothing that is wrong with a home stops it from opening: it shows in [`Session::findings`].
    pub fn with_agents(home: Home, agents: Agents, clock: Clock) -> Self {
        let mut history = History::open(&home.data);
        let (mut settings, trouble) = settings::load(&home, agents);
        trust::inherit(&mut settings, &history);
        let survey = Survey::take(&home, agents, &settings, history.stores().unwrap_or_default());
        let session = Self {
            marks: RwLock::new(history.marks()),
            writing: Mutex::default(),
            history: Mutex::new(history),
            settings: RwLock::new((Arc::new(settings), trouble)),
            catalog: RwLock::new(Arc::new(Catalog::new(survey))),
            noticed: Mutex::default(),
            kept: Memo::default(),
            cache_cleaners: &[],
            tripwire: None,
            polled: RwLock::default(),
            listener: RwLock::default(),
            home,
            agents,
            clock,
        };
        session.recover();
        session.follow_renames();
        session
    }

    pub fn home(&self) -> &Home {
        &self.home
    }

    pub fn agents(&self) -> Agents {
        self.agents
    }

    /// A feature's own state, made when it is first asked for.
    pub fn kept<T: Default + Send + Sync + 'static>(&self) -> Arc<T> {
        self.kept.get_or_make(T::default)
    }

    pub fn catalog(&self) -> Arc<Catalog> {
        self.catalog.read().clone()
    }

    pub fn settings(&self) -> Arc<Settings> {
        self.settings.read().0.clone()
    }

    /// A snapshot for the functions of [`crate::features`]. It never waits for a write.
    pub fn snapshot(&self) -> Snapshot {
        if let Some(mut history) = self.history.try_lock() {
            *self.marks.write() = history.marks();
        }
        let marks = self.marks.read().clone();
        Snapshot { catalog: self.catalog(), marks, settings: self.settings(), now: self.clock.now() }
    }

    /// Looks for stores again, keeping what was read of those that are unchanged.
    pub fn survey_again(&self) {
        self.survey_into(|survey| self.catalog().resurveyed(survey));
        self.follow_renames();
    }

    pub(crate) fn survey_into(&self, catalog: impl FnOnce(Survey) -> Catalog) {
        let history = self.history.lock();
        let (mut settings, trouble) = settings::load(&self.home, self.agents);
        trust::inherit(&mut settings, &history);
        let survey = Survey::take(&self.home, self.agents, &settings, history.stores().unwrap_or_default());
        *self.settings.write() = (Arc::new(settings), trouble);
        let catalog = catalog(survey);
        *self.catalog.write() = Arc::new(catalog);
    }

    /// Lets go of all that was read, for a time when nothing is shown. What is asked for later is read again.
    pub fn rest(&self) {
        self.survey_into(Catalog::new);
        self.announce();
    }

    /// Runs `work` on the history. One that turns out damaged is set aside, and `work` is run on a new one.
    pub(crate) fn with_history<T>(&self, mut work: impl FnMut(&mut History) -> Result<T>) -> Result<T> {
        let mut history = self.history.lock();
        work(&mut history).or_else(|refusal| match refusal {
            Refusal::DamagedHistory => {
                history.set_aside();
                work(&mut history)
            }
            refusal => Err(refusal),
        })
    }

    pub(crate) fn clean_caches(&self) {
        for clean in self.cache_cleaners {
            clean(self);
        }
    }

    pub(crate) fn announce(&self) {
        self.listener.read().as_ref().inspect(|listener| listener());
    }
}
