//! The history and the locks survive bad luck: old formats, damage, wrong clocks, stopped processes, slow writers.

mod clocks;
mod damage;
mod locks;
#[cfg(target_os = "linux")]
mod released;
#[cfg(unix)]
mod saving;
mod slow_writers;
mod summaries;

use std::path::PathBuf;

use memtend_core::Session;
use memtend_core::engine::history::ActivityQuery;
use memtend_core::model::*;

use crate::support::*;

fn add(session: &Session, text: &str) -> Result<Outcome> {
    let store = session.catalog().store_for(Role::GlobalFacts, None)?.id;
    session.apply(&Action::Add { store, fields: Fields::text(text) })
}

/// Every operation, newest first.
fn log(session: &Session) -> Vec<Operation> {
    session.activity(&ActivityQuery { routine: Some(true), ..ActivityQuery::default() }).unwrap()
}

fn history_file(home: &TestHome) -> PathBuf {
    home.home().data.join("history.sqlite")
}

/// Changes the history behind Memtend's back.
fn sql(home: &TestHome, statements: &str) {
    rusqlite::Connection::open(history_file(home)).unwrap().execute_batch(statements).unwrap();
}

/// The kinds of what `doctor` finds wrong with the history.
fn history_findings(session: &Session) -> Vec<&'static str> {
    let kinds = session.doctor(None, true).unwrap().into_iter().map(|diagnosis| diagnosis.finding.kind);
    kinds.filter(|kind| kind.starts_with("history") || kind.starts_with("recovery")).collect()
}
