//! Rounds that run by themselves while the app does: soon after a change, on waking, and at intervals.

use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use jiff::{SignedDuration, Timestamp};

use super::folder::SyncFolder;
use crate::disk::{Stamp, log};
use crate::model::{Actor, OperationId};
use crate::session::{SETTINGS_FILE, Session};

/// An agent writes a note and its index line moments apart, and they should leave together.
const SOON: SignedDuration = SignedDuration::from_secs(5);
const INTERVAL: SignedDuration = SignedDuration::from_mins(5);
/// The network is often not back yet just after waking.
const RETRY: SignedDuration = SignedDuration::from_mins(1);
/// A thread's own wait stands still while the machine sleeps, so the wall clock is looked at this often.
const TICK: Duration = Duration::from_secs(20);

/// Differs once there may be something new to send.
type Progress = (OperationId, Option<Stamp>, Option<Stamp>);

fn progress(session: &Session) -> Progress {
    let choices = SyncFolder::of(&session.home).path(SyncFolder::CHOICES);
    (session.latest(), Stamp::at(&session.home.data.join(SETTINGS_FILE)), Stamp::at(&choices))
}

/// Runs until it is dropped.
pub struct BackgroundSync(mpsc::Sender<()>);

impl BackgroundSync {
    pub fn start(session: Arc<Session>) -> Self {
        let (sender, changes) = mpsc::channel();
        std::thread::spawn(move || run(&session, &changes));
        Self(sender)
    }

    /// Says that the session's watcher has seen a change.
    pub fn notice(&self) {
        let _ = self.0.send(());
    }
}

fn run(session: &Session, changes: &mpsc::Receiver<()>) {
    let mut sent = progress(session);
    let mut due = Timestamp::now() + SOON;
    loop {
        let left = Timestamp::now().duration_until(due).max(SignedDuration::ZERO).unsigned_abs();
        if changes.recv_timeout(left.min(TICK)) == Err(RecvTimeoutError::Disconnected) {
            return;
        }
        let now = Timestamp::now();
        // Also bounds the wait if the clock has been put back.
        due = due.min(now + if progress(session) == sent { INTERVAL } else { SOON });
        if now < due {
            continue;
        }
        sent = progress(session);
        let mut pause = INTERVAL;
        // It is not the person's own doing, so their next undo must pass over it.
        if session.sync_remote().is_some()
            && let Err(cause) = session.sync_as(Actor::Agent)
        {
            log::failure("syncing", &cause);
            pause = RETRY;
        }
        due = Timestamp::now() + pause;
    }
}
