//! Making the vectors that are missing, the newest first.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::thread;
use std::time::{Duration, Instant};

use jiff::tz::TimeZone;
use memtend_embed::Vector;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use serde::Serialize;
use thread_priority::ThreadPriority;

use super::cache::{Cache, Generation, Vectors, live_keys};
use super::loaded::Loaded;
use super::texts::{Keys, Text, texts_of};
use super::{Meaning, ModelStage, Pace};
use crate::disk::log;
use crate::engine::catalog::{Catalog, Reading};
use crate::model::{Id, Refusal, Result, Store};

/// How many texts a thread gives the model at once. More would be no faster, and slower to stop.
const BATCH: usize = 12;
/// How long a one-off command makes the vectors that are missing.
const COMMAND_PATIENCE: Duration = Duration::from_secs(30);
/// How long an agent and the window wait for them. That is enough for what was written since the last search.
const AGENT_PATIENCE: Duration = Duration::from_secs(3);
const WINDOW_PATIENCE: Duration = Duration::from_millis(300);

/// How many of the statements have a vector.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Coverage {
    pub indexed: usize,
    pub statements: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Priority {
    Usual,
    Low,
}

fn stores_where(catalog: &Catalog, wanted: impl Fn(&Store) -> bool) -> HashSet<Id> {
    catalog.stores().filter(|store| wanted(store)).map(|store| store.id).collect()
}

/// Every core but one.
fn threads(priority: Priority) -> Result<ThreadPool> {
    let pool = ThreadPoolBuilder::new().num_threads(rayon::current_num_threads().saturating_sub(1).max(1));
    let pool = pool.start_handler(move |_| {
        if priority == Priority::Low {
            // Where the system refuses, the work is done all the same.
            let _ = ThreadPriority::Min.set_for_current();
        }
    });
    pool.build().map_err(|error| Refusal::BadRequest { cause: error.to_string() })
}

/// The texts of some files that have no vector, each once and the newest first.
fn missing<'a>(catalog: &Catalog, readings: &[&'a Reading], loaded: &Loaded) -> Vec<Text<'a>> {
    let lacking = readings.par_iter().with_min_len(16).flat_map_iter(|&reading| {
        let keys = Keys::of(reading);
        let vectors = loaded.vectors.read();
        let mut items = Vec::new();
        for own in keys.all().chunk_by(|a, b| a.item == b.item) {
            if own.iter().any(|text| vectors.get(text.key).is_none()) {
                let item = own[0].item_in(reading);
                let changed = reading.modified.map(|time| TimeZone::UTC.to_datetime(time).date());
                items.push((item.date.or(changed), item));
            }
        }
        items
    });
    let mut items: Vec<_> = lacking.filter(|(_, item)| !catalog.survey().hides_entry(item)).collect();
    items.sort_by_key(|(day, item)| (item.archived, Reverse((*day, item.slot))));

    let mut seen = HashSet::new();
    let mut texts: Vec<Text> = items.into_iter().flat_map(|(_, item)| texts_of(item)).collect();
    let vectors = loaded.vectors.read();
    texts.retain(|text| vectors.get(text.key()).is_none() && seen.insert(text.key()));
    texts
}

/// Another process may have made some since the cache was read, and those are not made twice.
fn vectors_of(
    texts: &[Text],
    loaded: &Loaded,
    cache: &mut Cache,
    threads: &ThreadPool,
) -> Result<Vec<(Id, Vector)>> {
    let mut vectors = Vec::new();
    let mut new = Vec::new();
    for text in texts {
        match cache.get(text.key())? {
            Some(vector) => vectors.push((text.key(), vector)),
            None => new.push(text),
        }
    }
    let encode = |batch: &[&Text]| loaded.encode(&batch.iter().map(|text| &*text.read).collect::<Vec<_>>());
    let made: Vec<Vec<Vector>> =
        threads.install(|| new.par_chunks(BATCH).map(encode).collect::<Result<_>>())?;
    vectors.extend(new.iter().map(|text| text.key()).zip(made.into_iter().flatten()));
    Ok(vectors)
}

impl Meaning {
    /// Makes the vectors of every store, however long that takes.
    pub fn index_all(&self, catalog: &Catalog) -> Result<()> {
        if !self.is_set_up() {
            return Err(Refusal::invalid("model-not-installed", ""));
        }
        self.index(catalog, &stores_where(catalog, |_| true), None)
    }

    /// Makes the vectors of the wanted stores, or has them made, and waits for as long as the pace allows.
    pub fn catch_up(
        &self,
        catalog: &Arc<Catalog>,
        wanted: impl Fn(&Store) -> bool,
        pace: Pace,
    ) -> Result<()> {
        let stores = stores_where(catalog, wanted);
        match pace {
            Pace::Command => self.index(catalog, &stores, Some(COMMAND_PATIENCE))?,
            Pace::Agent => self.index_in_background(catalog, stores, AGENT_PATIENCE),
            Pace::Window => self.index_in_background(catalog, stores, WINDOW_PATIENCE),
        }
        Ok(())
    }

    /// Has the model loaded and the vectors made for a later search, and waits for neither.
    pub fn prepare(&self, catalog: &Arc<Catalog>) {
        self.index_in_background(catalog, stores_where(catalog, |_| true), Duration::ZERO);
    }

    /// Needs no model.
    pub fn coverage(&self, catalog: &Catalog) -> Result<Coverage> {
        let live = live_keys(catalog);
        let vectors = Vectors::cached(&self.home)?;
        let indexed = live.iter().filter(|key| vectors.get(**key).is_some()).count();
        Ok(Coverage { indexed, statements: live.len() })
    }

    fn index(&self, catalog: &Catalog, stores: &HashSet<Id>, limit: Option<Duration>) -> Result<()> {
        self.pass(catalog, stores, limit.map(|limit| Instant::now() + limit), Priority::Usual)
    }

    /// Starts a pass unless one is under way, and waits until it ends or has run for `patience`.
    fn index_in_background(&self, catalog: &Arc<Catalog>, stores: HashSet<Id>, patience: Duration) {
        let mut began = self.shared.pass_began.lock();
        if began.is_none() {
            let meaning = self.clone();
            let catalog = catalog.clone();
            thread::spawn(move || {
                let trouble = meaning.pass(&catalog, &stores, None, Priority::Low).err();
                if let Some(cause) = &trouble {
                    log::fault("making vectors", cause);
                }
                *meaning.shared.trouble.lock() = trouble;
                *meaning.shared.pass_began.lock() = None;
                meaning.shared.pass_ended.notify_all();
            });
        }
        let deadline = *began.get_or_insert_with(Instant::now) + patience;
        drop(began);
        self.wait_for_pass(Some(deadline));
    }

    pub(super) fn wait_for_pass(&self, deadline: Option<Instant>) {
        let mut began = self.shared.pass_began.lock();
        let is_running = |began: &mut Option<Instant>| began.is_some();
        match deadline {
            Some(deadline) => _ = self.shared.pass_ended.wait_while_until(&mut began, is_running, deadline),
            None => self.shared.pass_ended.wait_while(&mut began, is_running),
        }
    }

    /// Goes over the stores once, and makes the vectors that they lack.
    fn pass(
        &self,
        catalog: &Catalog,
        stores: &HashSet<Id>,
        deadline: Option<Instant>,
        priority: Priority,
    ) -> Result<()> {
        // Loading takes a while. Something may be forgotten meanwhile that `catalog` still holds.
        let generation = Cache::open(&self.home)?.generation()?;
        let loaded = self.load()?;
        let readings = catalog.load(|store| stores.contains(&store.id));
        let version = readings.iter().fold(Id::of("indexed"), |version, reading| version.join(reading.hash));
        if *loaded.indexed.lock() == version {
            return Ok(());
        }
        let texts = missing(catalog, &readings, &loaded);
        let filled = self.fill(&loaded, &texts, generation, deadline, priority);
        *self.shared.work.lock() = None;
        let filled = filled?;
        self.shared.is_behind.store(!filled, Ordering::Relaxed);
        if !filled {
            return Ok(());
        }
        *loaded.indexed.lock() = version;
        // Only one who has read every store can tell which vectors are of words that are gone.
        if stores.len() == catalog.stores().count() {
            let live = live_keys(catalog);
            if loaded.vectors.write().keep_only(&live) {
                Cache::open(&self.home)?.keep_only(&live)?;
            }
        }
        Ok(())
    }

    /// Says whether it got to the end. Each batch is saved, so that no work is lost when it does not.
    fn fill(
        &self,
        loaded: &Loaded,
        texts: &[Text],
        generation: Generation,
        deadline: Option<Instant>,
        priority: Priority,
    ) -> Result<bool> {
        if texts.is_empty() {
            return Ok(true);
        }
        let mut cache = Cache::open(&self.home)?;
        let threads = threads(priority)?;
        let mut done = 0;
        for batch in texts.chunks(BATCH * threads.current_num_threads()) {
            let is_late = deadline.is_some_and(|deadline| Instant::now() >= deadline);
            if is_late || self.shared.is_being_removed.load(Ordering::Relaxed) {
                return Ok(false);
            }
            self.keep_loaded();
            self.report(ModelStage::Indexing, done, texts.len() as u64);
            let vectors = vectors_of(batch, loaded, &mut cache, &threads)?;
            if !cache.save(&vectors, generation)? {
                return Ok(false);
            }
            let mut known = loaded.vectors.write();
            for (key, vector) in vectors {
                known.insert(key, vector);
            }
            done += batch.len() as u64;
        }
        Ok(true)
    }
}
