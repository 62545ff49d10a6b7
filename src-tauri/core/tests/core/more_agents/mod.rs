//! Agents whose memory is free Markdown, and Memory Evolve's files of records.

mod codex;
mod evolve;
mod fuzz;
mod gemini;
mod layout;
mod openclaw;

use memtend_core::Session;
use memtend_core::engine::agent::context::Context;
use memtend_core::features::context::{self, ContextQuery};
use memtend_core::features::forget::{ForgetRequest, Reason};
use memtend_core::model::*;

use crate::support::*;

/// A sample in its place, with the paths that are written in it moved to this home.
fn home_of(sample: &str) -> TestHome {
    let home = TestHome::empty();
    home.copy_sample(sample, &format!(".{sample}"));
    let here = home.path("").to_string_lossy().replace('\\', "/");
    for (path, text) in home.snapshot() {
        if text.contains("/home/mira") {
            home.write(path, text.replace("/home/mira", &here));
        }
    }
    home.write("code/tidewatch/README.md", "");
    home
}

fn store(home: &TestHome, session: &Session, path: &str) -> Store {
    session.catalog().stores().find(|store| store.path == home.path(path)).unwrap().clone()
}

fn texts(session: &Session, store: &Store) -> Vec<String> {
    session.catalog().items(store.id).filter(|item| !item.archived).map(|item| item.text.clone()).collect()
}

fn project_name(session: &Session, item: &Item) -> Option<String> {
    session.catalog().project_of(item).map(|project| project.name.clone())
}

fn view(session: &Session, agent: &str, project: Option<Id>) -> Context {
    let query = ContextQuery { agent: Some(agent.into()), project, ..ContextQuery::default() };
    context::context(&session.snapshot(), &query).unwrap()
}

/// Reverts all that waits in the inbox.
fn revert_all(session: &Session) {
    session.catch_up().unwrap();
    let rows = inbox(session);
    let items = rows.iter().map(|row| Target { id: row.row.id, version: Some(row.row.version) }).collect();
    assert_eq!(session.apply(&Action::Reject { items }).unwrap().refusals().count(), 0);
}

#[track_caller]
fn why_not(session: &Session, action: &Action) -> String {
    match session.apply(action).unwrap_err() {
        Refusal::Invalid { why } => why.key.into(),
        refusal => refusal.code(),
    }
}

#[test]
fn forget_looks_for_copies_of_instruction_files_but_opens_no_credentials() {
    let home = TestHome::empty();
    let agents_files = [".codex/AGENTS.md", ".gemini/GEMINI.md", ".openclaw/workspace/MEMORY.md"];
    let private = [
        ".codex/auth.json",
        ".gemini/oauth_creds.json",
        ".openclaw/workspace/.env",
        ".openclaw/workspace/memory/credentials.json",
    ];
    for file in agents_files.into_iter().chain(private).chain([".codex/AGENTS.md.bak"]) {
        home.write(file, "The quokka sleeps\n");
    }
    let request = ForgetRequest { text: Some("quokka sleeps".into()), ..ForgetRequest::default() };
    let left = home.begin().preview_forget(&request).unwrap().left;
    let others = left.into_iter().filter(|left| left.reason == Reason::OtherFile).map(|left| left.path);
    assert_eq!(Vec::from_iter(others), [home.path(".codex/AGENTS.md.bak")]);
}
