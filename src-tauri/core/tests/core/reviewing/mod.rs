//! Review follows items, not the timing of writes.

mod archiving;
mod branches;
mod index_text;
mod lines;
mod losses;
mod relations;
mod sections;
mod shared_lines;
mod unseen;
mod waiting;

use memtend_core::Session;
use memtend_core::features::inbox::Why;
use memtend_core::model::*;

use crate::support::*;

fn at(name: &str) -> String {
    format!("{NOTES}/{name}")
}

fn line(name: &str, hook: &str) -> String {
    format!("- [{name}]({name}.md) — {hook}\n")
}

/// An index with a line for each of these notes, whose hook is its name.
fn listing(names: &[&str]) -> String {
    names.iter().fold("# Notes of the shop\n\n".into(), |index, name| index + &line(name, name))
}

fn write_note(home: &TestHome, name: &str, body: &str) {
    home.write(at(&format!("{name}.md")), note(name, body));
}

fn store_with(index: &str, names: &[&str]) -> TestHome {
    let home = TestHome::with(&[(INDEX, index)]);
    for name in names {
        write_note(&home, name, &format!("All about {name}."));
    }
    home
}

/// What waits once all outside changes are recorded, by title.
fn rows(session: &Session) -> Vec<(Why, String)> {
    session.catch_up().unwrap();
    let mut rows: Vec<_> = inbox(session).into_iter().map(|row| (row.why, row.row.title)).collect();
    rows.sort_by(|a, b| a.1.cmp(&b.1));
    rows
}

#[track_caller]
fn row(session: &Session, words: &str) -> Target {
    session.catch_up().unwrap();
    let mut found = inbox(session);
    found.retain(|row| row.row.title.contains(words));
    assert_eq!(found.len(), 1, "rows titled {words:?}");
    Target { id: found[0].row.id, version: Some(found[0].row.version) }
}

#[track_caller]
fn revert(session: &Session, words: &str) {
    session.apply(&Action::Reject { items: vec![row(session, words)] }).unwrap();
}

#[track_caller]
fn keep(session: &Session, words: &str) {
    session.apply(&Action::Approve { items: vec![row(session, words).into()] }).unwrap();
}

#[track_caller]
fn revert_all(session: &Session) {
    session.catch_up().unwrap();
    let items = inbox(session).iter().map(|row| row.row.id.into()).collect();
    assert_eq!(session.apply(&Action::Reject { items }).unwrap().refusals().next(), None);
    assert_eq!(rows(session), []);
}
