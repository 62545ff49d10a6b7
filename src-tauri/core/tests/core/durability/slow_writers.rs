//! An agent that empties a file and then writes it loses nothing to a change of Memtend's in between.

use std::fs::{self, File};
use std::io::Write;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, SystemTime};

use memtend_core::Session;
use memtend_core::engine::Made;
use memtend_core::engine::write::{Planner, Steps};
use memtend_core::model::*;

use super::add;
use crate::support::*;

const OLD: &str = "[2026-01-01] First\n§\n[2026-01-02] Second\n";
const NEW: &str = "[2026-01-01] First\n§\n[2026-01-02] Second\n§\n[2026-01-03] The agent's\n";

/// Adds a fact, and lets the agent go on each time that this is planned, with the number of earlier times.
struct AddWhile<F> {
    add: Action,
    plans: AtomicUsize,
    agent: F,
}

impl<F: Fn(usize) + Sync> Steps for AddWhile<F> {
    fn ids(&self) -> Vec<Id> {
        self.add.ids()
    }

    fn take(&self, planner: &mut Planner, nth: usize) -> Result<Made> {
        (self.agent)(self.plans.fetch_add(1, Ordering::Relaxed));
        self.add.take(planner, nth)
    }
}

fn add_while(session: &Session, agent: impl Fn(usize) + Sync) -> Result<Outcome> {
    let store = session.catalog().store_for(Role::GlobalFacts, None)?.id;
    let add = Action::Add { store, fields: Fields::text("Ours") };
    session.apply(&AddWhile { add, plans: AtomicUsize::new(0), agent })
}

fn texts(home: &TestHome) -> Vec<String> {
    items(&home.open(), Kind::Fact).into_iter().map(|fact| fact.text).collect()
}

#[test]
fn a_change_waits_for_the_rest_of_a_file_whatever_the_history_knows_of_it() {
    for written in [0, 10, OLD.find('§').unwrap()] {
        for history in ["none", "has the old file", "has the cut file too"] {
            if history == "none" && written > 0 && !cfg!(target_os = "linux") {
                continue;
            }
            let home = TestHome::with(&[(FACTS, OLD)]);
            let session = if history == "none" { home.open() } else { home.begin() };
            let mut file = File::create(home.path(FACTS)).unwrap();
            file.write_all(&NEW.as_bytes()[..written]).unwrap();
            if history == "has the cut file too" {
                session.catch_up().unwrap();
            }
            let file = std::sync::Mutex::new(Some(file));
            let finish = |plans| {
                if plans == 3 {
                    file.lock().unwrap().take().unwrap().write_all(&NEW.as_bytes()[written..]).unwrap();
                } else if let Some(file) = &*file.lock().unwrap() {
                    // However slow this machine is, the agent's pause has only just begun.
                    file.set_modified(SystemTime::now()).unwrap();
                }
            };
            add_while(&session, finish).unwrap();
            assert_eq!(texts(&home), ["First", "Second", "The agent's", "Ours"], "{written}, {history}");
        }
    }
}

#[test]
fn a_change_is_refused_if_the_file_never_settles() {
    let home = TestHome::with(&[(FACTS, OLD)]);
    let refusal = add_while(&home.begin(), |_| fs::write(home.path(FACTS), "").unwrap()).unwrap_err();
    assert_eq!((refusal, home.read(FACTS)), (Refusal::Busy { path: home.path(FACTS) }, String::new()));
}

#[test]
fn a_file_that_was_emptied_some_time_ago_is_written_to_once_nobody_has_it_open() {
    let home = TestHome::with(&[(FACTS, OLD)]);
    let session = home.begin();
    let file = File::create(home.path(FACTS)).unwrap();
    file.set_modified(SystemTime::now() - Duration::from_secs(3)).unwrap();
    if cfg!(target_os = "linux") {
        assert_eq!(add(&session, "Too early").unwrap_err().code(), "busy");
    }
    drop(file);
    add(&session, "Ours").unwrap();
    assert_eq!(texts(&home), ["Ours"]);
}

#[test]
fn a_file_that_memtend_emptied_itself_is_not_waited_for() {
    let home = TestHome::with(&[(FACTS, OLD)]);
    let session = home.begin();
    session.apply(&Action::Delete { items: targets(&items(&session, Kind::Fact)) }).unwrap();
    add_while(&session, |earlier_plans| assert_eq!(earlier_plans, 0)).unwrap();
}
