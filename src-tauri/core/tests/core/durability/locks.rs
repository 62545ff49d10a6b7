//! A process that holds a lock and never lets go stops nobody for good.

use std::panic::{AssertUnwindSafe, catch_unwind};

use jiff::{SignedDuration, Timestamp};
use memtend_core::disk::lock::{OwnLock, clear_if_stale};
use memtend_core::disk::platform;
use memtend_core::disk::replace::Step;
use memtend_core::model::*;

use super::add;
use crate::support::*;

#[test]
fn beside_a_stopped_memtend_readers_go_on_and_a_write_is_refused() {
    let home = TestHome::with(&[(FACTS, "[2026-01-01] Old\n")]);
    let stop = |step| if step == Step::Recorded { panic!("stopped") } else { Ok(()) };
    let stopped = home.begin().with_tripwire(Box::new(stop));
    catch_unwind(AssertUnwindSafe(|| add(&stopped, "Interrupted"))).unwrap_err();
    let held = OwnLock::take(&home.home().data).unwrap();
    let busy = Refusal::Busy { path: home.home().data.join(OwnLock::FILE) };

    let session = home.open();
    assert_eq!(items(&session, Kind::Fact).len(), 1);
    home.write(".dsh/memories/USER.md", "[2026-01-01] Likes tea\n");
    assert_eq!(session.catch_up().unwrap_err(), busy);
    assert_eq!(add(&session, "New").unwrap_err(), busy);

    drop(held);
    add(&session, "New").unwrap();
    assert!(home.read(FACTS).contains("Interrupted"));
}

const OWNERS_LOCK: &str = ".dsh/memories/.memory.lock";

/// A home whose owner's lock names this process, and says that it was taken at `time`.
fn locked_at(time: Timestamp) -> TestHome {
    let claim = format!(r#"{{"pid":{},"at":{}}}"#, std::process::id(), time.as_millisecond());
    TestHome::with(&[(FACTS, "[2026-01-01] Old\n"), (OWNERS_LOCK, &claim)])
}

#[test]
fn an_owners_lock_that_is_older_than_the_process_it_names_is_cleared() {
    let home = locked_at(Timestamp::now() - SignedDuration::from_hours(30 * 24));
    add(&home.begin(), "New").unwrap();
    assert!(!home.path(OWNERS_LOCK).exists());
}

#[test]
fn an_owners_lock_that_its_process_may_still_hold_is_left() {
    let started = platform::started_at(std::process::id()).unwrap();
    assert!((0..3600).contains(&Timestamp::now().duration_since(started).as_secs()));
    let home = locked_at(started);
    assert!(!clear_if_stale(&home.path(OWNERS_LOCK)));
}

/// The first process has been running since the machine started, which is over a minute ago once this is built.
#[cfg(unix)]
#[test]
fn an_owners_lock_that_is_held_for_long_is_a_finding() {
    let claim = format!(r#"{{"pid":1,"at":{}}}"#, platform::started_at(1).unwrap().as_millisecond() - 9000);
    let home = TestHome::with(&[(FACTS, "[2026-01-01] Old\n"), (OWNERS_LOCK, &claim)]);
    let found = home.open().doctor(None, true).unwrap();
    let stuck: Vec<_> = found.iter().filter(|it| it.finding.kind == "lock-stuck").collect();
    assert_eq!((stuck.len(), &stuck[0].finding.path), (1, &home.path(OWNERS_LOCK)));
    assert!(english(&stuck[0].finding.message).starts_with("Process 1 has had this memory locked"));
}
