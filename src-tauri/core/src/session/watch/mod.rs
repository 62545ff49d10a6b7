//! File events to new snapshots and recorded outside changes.

mod folders;

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use folders::Folders;

use crate::Session;
use crate::disk::lock::OwnLock;
use crate::disk::{Home, log};
use crate::engine::history::ActivityQuery;
use crate::engine::write::Look;
use crate::model::{Actor, Id, Operation, OperationId, Refusal, Weight};
use crate::session::SETTINGS_FILE;

/// Events are gathered until the disk has been quiet this long, so that a save in two writes is read once.
const QUIET: Duration = Duration::from_millis(15);
/// The longest that they are gathered for.
const CEILING: Duration = Duration::from_millis(80);
/// While changes keep coming, the pause between rounds doubles up to this, which leaves the cores to the person.
const BUSY_PAUSE: Duration = Duration::from_millis(640);
const POLL: Duration = Duration::from_secs(2);
/// What is due changes with the clock, and a disk that comes back raises no event.
const TICK: Duration = Duration::from_secs(300);
const OFFLINE_TICK: Duration = Duration::from_secs(15);
/// How soon outside changes are looked for again, when another process's lock kept them from being recorded.
const RETRY: Duration = Duration::from_secs(5);
/// How many new operations are looked through for agents' own.
const NEWS_LIMIT: u32 = 100;

enum Message {
    Paths(Vec<PathBuf>),
    /// The system dropped events.
    Overflow,
    /// This process changed a store or a setting.
    ChangedHere,
    Stop,
}

/// Keeps a session up to date until it is dropped.
pub struct Watch(mpsc::Sender<Message>);

impl Watch {
    /// Catches up in the background, then calls `changed` after every change, with the outside ones among them.
    pub fn start(session: Arc<Session>, changed: impl FnMut(&[Operation]) + Send + 'static) -> Self {
        let (sender, messages) = mpsc::channel();
        let session_sender = sender.clone();
        *session.listener.write() = Some(Box::new(move || drop(session_sender.send(Message::ChangedHere))));
        let events = sender.clone();
        std::thread::spawn(move || {
            let folders =
                Folders::new(move |paths| drop(events.send(paths.map_or(Message::Overflow, Message::Paths))));
            let latest = session.latest();
            Watcher { latest, session, folders, behind: false, changed: Box::new(changed) }.run(&messages);
        });
        Self(sender)
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        let _ = self.0.send(Message::Stop);
    }
}

/// What has happened since the last round.
#[derive(Default)]
struct Round {
    paths: HashSet<PathBuf>,
    /// Look at every store, and for new ones.
    everything: bool,
    /// Call back even if no file turns out to have changed.
    notify: bool,
}

type Listener = dyn FnMut(&[Operation]);

struct Watcher {
    session: Arc<Session>,
    folders: Folders,
    latest: OperationId,
    /// Another process held Memtend's lock at the last look.
    behind: bool,
    changed: Box<Listener>,
}

impl Watcher {
    fn run(mut self, messages: &mpsc::Receiver<Message>) {
        // Watching begins before catching up, or a change made between the two would be missed.
        self.follow();
        self.session.notice_settings();
        self.catch_up();
        self.notify();
        let mut last_poll = Instant::now();
        let mut last_tick = Instant::now();
        let mut pause = Duration::ZERO;
        loop {
            let survey = self.session.catalog().shared_survey().clone();
            let offline = survey
                .open_stores()
                .iter()
                .any(|open_store| open_store.is_offline() && !survey.is_apart(&open_store.store.path));
            let interval = match (self.behind, offline) {
                (true, _) => RETRY,
                (false, true) => OFFLINE_TICK,
                (false, false) => TICK,
            };
            let next_tick = last_tick + interval;
            let polls = !self.folders.polled().is_empty() || survey.homes.iter().any(|home| home.is_polled());
            let wake = if polls { next_tick.min(last_poll + POLL) } else { next_tick };
            let Some(mut round) = gather(messages, wake, &mut pause) else { return };
            // A home that has gone must be known for offline before anything in it is looked at.
            let came_or_went = survey.homes.iter().any(|home| Home::is_in_reach(&home.folder) != home.online);
            round.everything |= came_or_went;
            if last_poll.elapsed() >= POLL && !came_or_went {
                last_poll = Instant::now();
                round.paths.extend(self.folders.poll());
            }
            if Instant::now() >= next_tick {
                if self.behind {
                    self.catch_up();
                }
                last_tick = Instant::now();
                round.everything |= offline;
                round.notify = true;
            }
            self.handle(round);
        }
    }

    fn catch_up(&mut self) {
        self.behind = false;
        if let Err(refusal) = self.session.catch_up() {
            self.note_failure("catching up", &refusal);
        }
    }

    /// Logs a failure to record outside changes. They stay on disk, so a later look records them.
    fn note_failure(&mut self, doing: &'static str, refusal: &Refusal) {
        log::fault(doing, refusal);
        self.behind |= matches!(refusal, Refusal::Busy { .. });
    }

    /// Watches what the catalog now calls for, and gives what was there before it was watched.
    fn follow(&mut self) -> Vec<PathBuf> {
        let new = self.folders.follow(&self.session.catalog(), &self.session.home().data);
        // A named home says for itself that it is polled.
        let catalog = self.session.catalog();
        let mut polled = self.folders.polled();
        polled.retain(|folder| {
            !catalog.survey().homes.iter().any(|home| home.elsewhere && home.borders(folder))
        });
        *self.session.polled.write() = polled;
        new
    }

    /// Reads what a round's events are about, records the outside changes, and calls the listener if there is news.
    fn handle(&mut self, Round { mut paths, mut everything, mut notify }: Round) {
        let session = self.session.clone();
        let data = &session.home().data;
        // What was written in a new folder before it was watched is found by going round again.
        loop {
            let before = session.catalog();
            let (named, folders_changed) = self.folders.translate(paths.drain());
            let named: HashSet<PathBuf> =
                named.into_iter().filter(|path| *path != data.join(OwnLock::FILE)).collect();
            let mut stores: HashSet<Id> =
                named.iter().flat_map(|path| self.folders.stores_at(&before, path)).collect();
            let affects_survey =
                |path: &PathBuf| *path == data.join(SETTINGS_FILE) || before.survey().clues.concern(path);
            if everything || named.iter().any(affects_survey) {
                let settings = session.settings();
                session.survey_again();
                notify |= settings != session.settings()
                    || !before.survey().finds_the_same(session.catalog().survey());
            }
            let now = session.catalog();
            for open_store in now.survey().open_stores() {
                if everything || before.store(open_store.store.id).ok() != Some(&open_store.store) {
                    stores.insert(open_store.store.id);
                }
            }
            notify |= session.refresh(stores.iter().copied(), &named);
            if let Err(refusal) = session.look_at(stores, Look::ForChanges) {
                self.note_failure("watching", &refusal);
            }
            if folders_changed || !self.folders.follows(&session.catalog()) {
                paths.extend(self.follow());
            }
            everything = false;
            if paths.is_empty() {
                break;
            }
        }
        if notify || session.latest() != self.latest || !session.noticed.lock().is_empty() {
            self.notify();
        }
    }

    fn notify(&mut self) {
        let last_reported = std::mem::replace(&mut self.latest, self.session.latest());
        let mut outside = std::mem::take(&mut *self.session.noticed.lock());
        // What agents write through Memtend is recorded by their own processes, and is news all the same.
        let count = u32::try_from(self.latest - last_reported).unwrap_or(0).min(NEWS_LIMIT);
        let newest = ActivityQuery { routine: Some(true), limit: Some(count), ..ActivityQuery::default() };
        let is_news = |operation: &Operation| {
            operation.id > last_reported
                && operation.actor == Actor::Agent
                && operation.weight != Weight::Routine
        };
        outside.extend(self.session.activity(&newest).into_iter().flatten().filter(is_news));
        (self.changed)(&outside);
    }
}

/// Waits for messages until `wake`, then until they stop. None means that the watch has ended.
fn gather(messages: &mpsc::Receiver<Message>, wake: Instant, pause: &mut Duration) -> Option<Round> {
    let began = Instant::now();
    let mut round = Round::default();
    let mut deadline = wake;
    let mut ceiling = None;
    while let Ok(message) = messages.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
        match message {
            Message::Paths(paths) => round.paths.extend(paths),
            Message::Overflow => round.everything = true,
            Message::ChangedHere => round.notify = true,
            Message::Stop => return None,
        }
        let end = *ceiling.get_or_insert_with(|| {
            let keeps_coming = began.elapsed() < CEILING;
            *pause = if keeps_coming { (*pause * 2).clamp(QUIET / 3, BUSY_PAUSE) } else { Duration::ZERO };
            Instant::now() + CEILING.max(*pause)
        });
        if Instant::now() >= end {
            break;
        }
        deadline = end.min(Instant::now() + QUIET.max(CEILING.min(*pause)));
    }
    Some(round)
}
