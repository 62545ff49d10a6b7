//! Keeping the index up to date while the app runs, on a thread of its own that sleeps until a transcript changes.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use super::indexing::places;
use super::{Progress, State};
use crate::disk::{self, log};
use crate::model::Id;
use crate::session::Session;

/// An agent writes a turn as several records, so events are gathered for this long.
const GATHER: Duration = Duration::from_millis(200);
/// Where the system will not watch a place, it is listed this often.
const POLL: Duration = Duration::from_secs(60);

enum Message {
    Paths(Vec<PathBuf>),
    /// The system dropped events.
    Overflow,
    /// The settings or the stores have changed.
    Nudge,
    Stop,
}

/// Follows the transcripts until it is dropped.
pub struct Follower(mpsc::Sender<Message>);

impl Follower {
    /// `changed` is called when there is progress or new evidence to show.
    pub fn start(session: Arc<Session>, changed: impl Fn() + Send + 'static) -> Self {
        let (sender, messages) = mpsc::channel();
        let events = sender.clone();
        std::thread::spawn(move || follow(&session, &events, &messages, &changed));
        Self(sender)
    }

    /// Call it after any change: the switch, what is hidden, or where the transcripts are may be different now.
    pub fn nudge(&self) {
        let _ = self.0.send(Message::Nudge);
    }
}

impl Drop for Follower {
    fn drop(&mut self) {
        let _ = self.0.send(Message::Stop);
    }
}

/// What is followed. When it differs, everything is watched and listed anew.
#[derive(Default, PartialEq)]
struct Plan {
    basis: Option<Id>,
    /// Each place, with whether it is there.
    places: BTreeSet<(PathBuf, bool)>,
}

impl Plan {
    fn of(session: &Session) -> Self {
        let Ok(Some(basis)) = session.index_basis() else { return Self::default() };
        let places =
            places(session.catalog().survey()).into_iter().map(|(_, place)| (place.clone(), place.exists()));
        Self { basis: Some(basis.hash), places: places.collect() }
    }

    /// A place's parent tells when the place appears and, if that is a database, when it or its log changes.
    fn watch(&self, events: &mpsc::Sender<Message>) -> notify::Result<RecommendedWatcher> {
        let events = events.clone();
        let handle = move |event: notify::Result<notify::Event>| match event {
            Ok(event) if event.need_rescan() => drop(events.send(Message::Overflow)),
            Ok(event) if !event.kind.is_access() => drop(events.send(Message::Paths(event.paths))),
            _ => {}
        };
        let mut watcher =
            RecommendedWatcher::new(handle, Config::default().with_event_kinds(EventKindMask::CORE))?;
        for (place, _) in &self.places {
            if let Some(parent) = place.parent().filter(|parent| parent.is_dir()) {
                watcher.watch(parent, RecursiveMode::NonRecursive)?;
            }
            if place.is_dir() {
                watcher.watch(place, RecursiveMode::Recursive)?;
            }
        }
        Ok(watcher)
    }

    /// The path in a place, or the place itself, that an event is about.
    fn concerned(&self, event: &Path) -> Option<PathBuf> {
        self.places.iter().find_map(|(place, _)| {
            let is_its_log = event == place.with_file_name(format!("{}-wal", disk::name(place)));
            if is_its_log { Some(place.clone()) } else { event.starts_with(place).then(|| event.into()) }
        })
    }
}

fn follow(
    session: &Session,
    events: &mpsc::Sender<Message>,
    messages: &mpsc::Receiver<Message>,
    changed: &dyn Fn(),
) {
    let state = session.kept::<State>();
    let report = |progress: Progress| {
        *state.progress.lock() = Some(progress);
        changed();
    };
    let mut shown_stamp = None;
    let mut read = |paths: Option<&[PathBuf]>| {
        if let Err(cause) = session.read_changed_conversations(paths, &report) {
            log::fault("reading conversations", &cause);
        }
        let showed_progress = state.progress.lock().take().is_some();
        let stamp = session.ask_index(|index| index.stamp()).ok().flatten();
        if stamp != shown_stamp || showed_progress {
            shown_stamp = stamp;
            changed();
        }
    };
    loop {
        let plan = Plan::of(session);
        // Watching begins before listing, or a change made between the two would be missed.
        let watcher = plan.watch(events).inspect_err(|error| log::error("watching transcripts", error));
        let wait = if watcher.is_ok() { Duration::MAX } else { POLL };
        read(None);
        loop {
            match gather(messages, &plan, wait) {
                Next::Stop => return,
                _ if Plan::of(session) != plan => break,
                Next::Everything => read(None),
                Next::Paths(paths) if !paths.is_empty() => read(Some(&paths)),
                // A change may be recorded after the transcript that shows it was read.
                Next::Paths(_) => {
                    if let Err(cause) = session.correct_guessed_authors() {
                        log::fault("telling who made a change", &cause);
                    }
                }
            }
        }
    }
}

/// What has to be looked at next.
enum Next {
    Everything,
    /// None, if only the settings or the stores changed.
    Paths(Vec<PathBuf>),
    Stop,
}

/// Waits for something to happen, and then a moment longer for whatever comes with it.
fn gather(messages: &mpsc::Receiver<Message>, plan: &Plan, wait: Duration) -> Next {
    let Ok(first) = messages.recv_timeout(wait) else { return Next::Everything };
    let deadline = Instant::now() + GATHER;
    let later =
        std::iter::from_fn(|| messages.recv_timeout(deadline.checked_duration_since(Instant::now())?).ok());
    let mut paths = HashSet::new();
    for message in std::iter::once(first).chain(later) {
        match message {
            Message::Paths(named) => paths.extend(named.iter().filter_map(|path| plan.concerned(path))),
            Message::Overflow => return Next::Everything,
            Message::Nudge => {}
            Message::Stop => return Next::Stop,
        }
    }
    Next::Paths(paths.into_iter().collect())
}
