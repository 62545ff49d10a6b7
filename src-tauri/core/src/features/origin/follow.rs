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
    let stamp = || session.ask_index(|index| index.stamp()).ok().flatten();
    let mut followed = None;
    let mut watcher = None;
    let mut shown_stamp = None;
    // None stands for every path.
    let mut paths: Option<Vec<PathBuf>> = None;
    loop {
        let plan = Plan::of(session);
        if followed.as_ref() != Some(&plan) {
            // Watching begins before listing, or a change made between the two would be missed.
            watcher = plan.watch(events).inspect_err(|error| log::error("watching transcripts", error)).ok();
            paths = None;
        }
        if paths.as_ref().is_none_or(|paths| !paths.is_empty()) {
            if let Err(cause) = session.read_changed_conversations(paths.as_deref(), &report) {
                log::fault("reading conversations", &cause);
            }
            let showed_progress = state.progress.lock().take().is_some();
            if std::mem::replace(&mut shown_stamp, stamp()) != shown_stamp || showed_progress {
                changed();
            }
        } else if let Err(cause) = session.correct_guessed_authors() {
            // A change may be recorded after the transcript that shows it was read.
            log::fault("telling who made a change", &cause);
        }
        let wait = if watcher.is_some() { Duration::MAX } else { POLL };
        let Some(gathered) = gather(messages, &plan, wait) else { return };
        paths = gathered;
        followed = Some(plan);
    }
}

/// Waits for something to happen, and gives the paths that changed, unless any may have. None ends the following.
fn gather(messages: &mpsc::Receiver<Message>, plan: &Plan, wait: Duration) -> Option<Option<Vec<PathBuf>>> {
    let mut next = messages.recv_timeout(wait);
    let mut is_everything = next.is_err();
    let mut paths = HashSet::new();
    let deadline = Instant::now() + GATHER;
    while let Ok(message) = next {
        match message {
            Message::Paths(named) => paths.extend(named.iter().filter_map(|path| plan.concerned(path))),
            Message::Overflow => is_everything = true,
            Message::Nudge => {}
            Message::Stop => return None,
        }
        let Some(left) = deadline.checked_duration_since(Instant::now()) else { break };
        next = messages.recv_timeout(left);
    }
    Some((!is_everything).then(|| paths.into_iter().collect()))
}
