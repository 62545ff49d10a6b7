//! Bringing the index up to date with the transcripts on disk.
//!
//! The index is named by a hash of all that it leaves out. So once something is hidden or forgotten, no process
//! finds the old index, and whichever first notices deletes it.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use rayon::prelude::*;
use serde::Serialize;
use ts_rs::TS;

use super::index::{self, Index, Update};
use super::recorder::{self, Job, Reading};
use super::terms::Vocabulary;
use super::{State, Talker};
use crate::disk::{self, log, platform};
use crate::engine::Survey;
use crate::features::forget::ForgottenTurns;
use crate::model::{At, Id, Result};
use crate::session::Session;

const FOLDER: &str = "conversations";
const LOCK: &str = "lock";
/// Each may hold a line of many megabytes, and the one thread that writes could not keep up with more.
const MOST_READERS: usize = 4;
const WAITING_UPDATES: usize = 64;
const REPORT_EVERY: Duration = Duration::from_millis(500);
/// What has been committed is searchable, and is not lost if the program ends.
const COMMIT_EVERY: Duration = Duration::from_secs(3);

/// Of indexing that takes long enough to be worth showing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
pub struct Progress {
    pub percent: u8,
    pub conversations: usize,
}

/// What the index has to leave out just now, and the name that this gives it.
pub(super) struct Basis {
    pub path: PathBuf,
    pub hash: Id,
    pub forgotten: ForgottenTurns,
}

/// How the transcripts differ from the index.
#[derive(Default)]
struct Work {
    jobs: Vec<Job>,
    gone: Vec<Id>,
}

impl Work {
    /// With `changed`, only the folders of those paths are looked at.
    fn find(survey: &Survey, index: Option<&Index>, changed: Option<&[PathBuf]>) -> rusqlite::Result<Self> {
        let mut searches = Vec::new();
        for (talker, place) in places(survey) {
            let folders = changed.map_or_else(|| vec![place.clone()], |paths| folders_to_list(&place, paths));
            searches.extend(folders.into_iter().map(|within| (talker, place.clone(), within)));
        }
        let list = |(talker, place, within): &(Talker, PathBuf, PathBuf)| {
            (*talker, talker.conversations.transcripts(place, within))
        };
        let mut found = Vec::new();
        // Every command pays for this step, so the index is read while other threads list the files.
        let known = rayon::in_place_scope(|scope| {
            scope.spawn(|_| found = searches.par_iter().map(list).collect());
            index.map(Index::versions).transpose()
        });

        let mut known = known?.unwrap_or_default();
        let mut work = Self::default();
        let mut seen = HashSet::new();
        for (talker, transcripts) in found {
            for transcript in transcripts {
                let key = Id::of_path(&transcript.path).and(&transcript.part);
                let read = known.remove(&key);
                if seen.insert(key)
                    && read.as_ref().is_none_or(|(_, version)| *version != Some(transcript.version))
                {
                    work.jobs.push(Job { key, talker, transcript, is_new: read.is_none() });
                }
            }
        }
        let was_listed =
            |path: &Path| changed.is_none() || searches.iter().any(|(.., within)| path.starts_with(within));
        work.gone = known.into_iter().filter(|(_, (path, _))| was_listed(path)).map(|(key, _)| key).collect();
        // The newest are the likeliest to be asked about while the rest are still being read.
        work.jobs.sort_by_key(|job| std::cmp::Reverse(job.transcript.modified));
        Ok(work)
    }

    fn is_empty(&self) -> bool {
        self.jobs.is_empty() && self.gone.is_empty()
    }

    fn run(&self, index: &Index, reading: &Reading, report: &dyn Fn(Progress)) -> rusqlite::Result<()> {
        index.begin()?;
        for &transcript in &self.gone {
            index.apply(transcript, Update::Remove)?;
        }
        let next_job = AtomicUsize::new(0);
        let readers = rayon::current_num_threads().min(MOST_READERS).min(self.jobs.len());
        std::thread::scope(|scope| {
            let (sender, updates) = mpsc::sync_channel(WAITING_UPDATES);
            for sender in std::iter::repeat_n(sender, readers) {
                let next_job = &next_job;
                scope.spawn(move || {
                    let mut vocabulary = Vocabulary::default();
                    while !reading.is_stopped.load(Ordering::Relaxed)
                        && let Some(job) = self.jobs.get(next_job.fetch_add(1, Ordering::Relaxed))
                    {
                        recorder::record(reading, job, &sender, &mut vocabulary);
                    }
                });
            }
            let written = self.write(index, updates, reading, report);
            reading.is_stopped.store(true, Ordering::Relaxed);
            written
        })?;
        index.finish(!self.gone.is_empty())
    }

    fn write(
        &self,
        index: &Index,
        updates: mpsc::Receiver<(Id, Update)>,
        reading: &Reading,
        report: &dyn Fn(Progress),
    ) -> rusqlite::Result<()> {
        let total: u64 = self.jobs.iter().map(|job| job.transcript.bytes).sum();
        let (mut reported, mut committed) = (Instant::now(), Instant::now());
        loop {
            match updates.recv_timeout(REPORT_EVERY) {
                Ok((transcript, update)) => index.apply(transcript, update)?,
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
            }
            if reported.elapsed() >= REPORT_EVERY {
                // Something has been hidden or forgotten meanwhile.
                if !reading.index.exists() {
                    return Ok(());
                }
                // Compressed files, and those that are read twice, count for more than their size.
                let percent = (reading.bytes_read.load(Ordering::Relaxed) * 100 / total.max(1)).min(99);
                report(Progress { percent: percent as u8, conversations: self.jobs.len() });
                reported = Instant::now();
            }
            if committed.elapsed() >= COMMIT_EVERY {
                index.publish()?;
                committed = Instant::now();
            }
        }
    }
}

/// Where every agent keeps its transcripts. Another machine's would have to be fetched, and are left alone.
pub(super) fn places(survey: &Survey) -> Vec<(Talker, PathBuf)> {
    let mut places = Vec::new();
    for talker in Talker::all(survey) {
        let own = talker.conversations.places(survey).into_iter().filter(|place| !survey.is_apart(place));
        places.extend(own.map(|place| (talker, place)));
    }
    places
}

/// What has to be listed again in a place, after some paths changed.
fn folders_to_list(place: &Path, changed: &[PathBuf]) -> Vec<PathBuf> {
    let mut folders: Vec<PathBuf> = Vec::new();
    for path in changed {
        if path == place {
            return vec![place.into()];
        }
        if path.starts_with(place) {
            folders.extend(if path.is_dir() { Some(path.clone()) } else { path.parent().map(PathBuf::from) });
        }
    }
    folders.sort();
    folders.dedup_by(|inner, outer| inner.starts_with(outer));
    folders
}

impl Session {
    /// None while conversations are not to be read. Unreadable settings may be hiding anything.
    pub(super) fn index_basis(&self) -> Result<Option<Basis>> {
        let settings = self.settings();
        if !settings.preferences.conversations || !settings.is_readable() {
            return Ok(None);
        }
        let forgotten = self.with_history(|history| ForgottenTurns::load(history))?;
        let left_out = serde_json::json!([settings.hidden, settings.hidden_stores, forgotten]);
        let hash = Id::of(index::FORMAT).and(left_out.to_string());
        let path = self.home.cache().join(FOLDER).join(format!("{hash}.sqlite"));
        Ok(Some(Basis { path, hash, forgotten }))
    }

    /// Deletes whatever was read or kept of conversations and may no longer be: after hiding, Forget, or turning it off.
    pub(super) fn tidy_conversations(&self) -> Result<()> {
        if !self.settings().is_readable() {
            return Ok(());
        }
        let basis = self.index_basis()?;
        self.drop_origins_left_out(basis.as_ref().map(|basis| basis.hash))?;
        for file in disk::children(&self.home.cache().join(FOLDER)) {
            if !file.ends_with(LOCK)
                && basis.as_ref().is_none_or(|basis| !index::is_file_of(&basis.path, &file))
            {
                *self.kept::<State>().ledger.lock() = None;
                disk::remove_if_present(&file)?;
            }
        }
        Ok(())
    }

    /// Reads what is new in the transcripts, and keeps the origins that it finds. It waits for any other indexer.
    pub fn read_conversations(&self, report: &dyn Fn(Progress)) -> Result<()> {
        self.read_changed_conversations(None, report)
    }

    pub(super) fn read_changed_conversations(
        &self,
        changed: Option<&[PathBuf]>,
        report: &dyn Fn(Progress),
    ) -> Result<()> {
        self.tidy_conversations()?;
        let Some(basis) = self.index_basis()? else { return Ok(()) };
        let updated = self.update_index(&basis, changed, report);
        // Another process may have hidden or forgotten something while this one was reading.
        self.notice_settings();
        self.tidy_conversations()?;
        if self.index_basis()?.map(|now| now.hash) != Some(basis.hash) {
            return self.read_conversations(report);
        }
        updated?;
        self.keep_origins(&basis)?;
        self.correct_guessed_authors()
    }

    fn update_index(
        &self,
        basis: &Basis,
        changed: Option<&[PathBuf]>,
        report: &dyn Fn(Progress),
    ) -> Result<()> {
        let catalog = self.catalog();
        let survey = catalog.survey();
        let find_work = || {
            let index = Index::open(&basis.path)?;
            let changed = changed.filter(|_| index.is_some());
            Work::find(survey, index.as_ref(), changed)
        };
        if find_work().is_ok_and(|work| work.is_empty()) {
            return Ok(());
        }
        let _lock = lock(&basis.path.with_file_name(LOCK))?;
        let update = || -> Result<rusqlite::Result<()>> {
            let is_new = !basis.path.exists();
            if is_new {
                Index::create(&basis.path)?;
            }
            let reading = Reading {
                survey,
                forgotten: &basis.forgotten,
                index: &basis.path,
                bytes_read: 0.into(),
                is_stopped: false.into(),
            };
            Ok(Index::open(&basis.path).and_then(|index| match index {
                // Whoever held the lock may have done the work.
                Some(index) => Work::find(survey, Some(&index), changed.filter(|_| !is_new))?
                    .run(&index, &reading, report),
                None => Ok(()),
            }))
        };
        let mut updated = update()?;
        if let Err(error) = &updated
            && index::is_damage(error)
        {
            log::error("indexing conversations", error);
            index::discard(&basis.path);
            updated = update()?;
        }
        updated.map_err(|error| index::refusal(&basis.path, &error))
    }

    /// Asks the index something. None if there is no index. One that turns out damaged is built anew first.
    pub(super) fn ask_index<T>(&self, ask: impl Fn(&Index) -> rusqlite::Result<T>) -> Result<Option<T>> {
        let Some(basis) = self.index_basis()? else { return Ok(None) };
        let attempt = || Index::open(&basis.path)?.map(|index| index.steadily(&ask)).transpose();
        let mut answer = attempt();
        if let Err(error) = &answer
            && index::is_damage(error)
        {
            log::error("reading the index of conversations", error);
            index::discard(&basis.path);
            self.update_index(&basis, None, &|_| {})?;
            answer = attempt();
        }
        answer.map_err(|error| index::refusal(&basis.path, &error))
    }
}

/// Keeps indexers in line, and nobody else. The wait has no limit, since the holder is doing this one's work.
fn lock(path: &Path) -> Result<fs::File> {
    let folder = path.with_file_name("");
    platform::create_private_folder(&folder).at(&folder)?;
    let file = platform::private_file().create(true).truncate(false).open(path).at(path)?;
    file.lock().at(path)?;
    Ok(file)
}
