mod compact;
mod companion;
mod config;
mod context;
mod properties;

use memtend_core::Session;
use memtend_core::features::budget;
use memtend_core::features::budget::{Budget, BudgetQuery};
use memtend_core::model::{Clock, Id, Role};

use crate::support::TestHome;

fn open(home: &TestHome) -> Session {
    let stopped_at = Some("2026-11-05T12:00[UTC]".parse().unwrap());
    Session::with_clock(home.home(), Clock { stopped_at, ..Clock::default() })
}

fn notes(session: &Session) -> Id {
    session.catalog().store_for(Role::Notes, None).unwrap().id
}

fn down_to(session: &Session, lines: usize) -> Budget {
    budget::budget(
        &session.snapshot(),
        &BudgetQuery { store: notes(session), lines: Some(lines), size: None },
    )
    .unwrap()
}

fn typed_note(name: &str, note_type: &str, updated: &str, body: &str) -> String {
    format!(
        "---\nname: {name}\ndescription: About {name}\ntype: {note_type}\ncreated: 2025-01-01\nupdated: {updated}\n---\n\n{body}\n"
    )
}
