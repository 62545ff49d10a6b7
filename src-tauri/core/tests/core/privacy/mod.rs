//! One rule says who is given what, and protections stay with what they protect.

mod damaged_settings;
mod hidden_notes;
mod hiding;
mod limits;
mod moving;
mod random_runs;
mod replacing;
mod sharing;
mod trusting;

use std::fs;
use std::path::Path;

use memtend_core::Session;
use memtend_core::agents::claude::hook;
use memtend_core::engine::history::ActivityQuery;
use memtend_core::features::mcp::Scope;
use memtend_core::features::mcp::connection::Connection;
use memtend_core::features::search;
use memtend_core::model::*;
use memtend_core::text::sha1;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::support::*;

/// Every text in these tests has this word, so that one search finds them all.
const COMMON_WORD: &str = "heron";

fn parsed<T: DeserializeOwned>(value: Value) -> T {
    serde_json::from_value(value).unwrap()
}

fn said(reply: Result<String>) -> String {
    reply.unwrap_or_else(|refusal| english(&refusal.phrase()))
}

fn connection(home: &TestHome, folder: &str) -> Connection {
    let mut connection = Connection::new(home.home(), &home.path(folder), None);
    connection.client = "codex".into();
    connection
}

fn scope(home: &TestHome, folder: &str) -> Scope {
    connection(home, folder).scope(|_| true)
}

fn recalled(home: &TestHome, folder: &str) -> String {
    said(scope(home, folder).recall(COMMON_WORD, 30_000, 0))
}

fn hook_text(home: &TestHome, folder: &str) -> String {
    let event = json!({ "hook_event_name": "SessionStart", "source": "startup", "cwd": home.path(folder) });
    hook::answer(&home.home(), &|_| None, &event.to_string())
        .map_or(String::new(), |answer| answer.to_string())
}

/// All that the hook and the reading tools give an agent in a folder, refusals included.
fn given(home: &TestHome, folder: &str) -> String {
    let mut connection = connection(home, folder);
    let scope = connection.scope(|_| true);
    let mut replies = vec![hook_text(home, folder), scope.skills(0)];
    replies.push(said(scope.recall(COMMON_WORD, 30_000, 0)));
    for role in [Role::GlobalFacts, Role::AboutYou, Role::ProjectFacts, Role::ProjectLog, Role::DailyLog] {
        for archived in [false, true] {
            replies.push(said(scope.list(role, &parsed(json!({ "archived": archived })))));
        }
        replies.push(said(scope.matching(role, COMMON_WORD).map(|item| item.text.clone())));
    }
    replies.push(said(scope.todos(&parsed(json!({ "all": true })))));
    replies.push(said(scope.indexes(&parsed(json!({})))));
    replies.push(said(scope.existing_note(&parsed(json!({ "name": "plan" }))).map(|note| note.text)));
    replies.push(said(connection.graph().map(|graph| json!(graph.read().entities).to_string())));
    replies.join("\n")
}

/// All that the person's lists, search, inbox, Activity and preview of undo show.
fn shown(session: &Session) -> String {
    let mut shown = vec![json!(session.catalog().items_in(|_| true)), json!(inbox(session))];
    shown.push(json!(session.library(&Default::default())));
    shown.push(json!(search::search(&session.snapshot(), &parsed(json!({ "text": COMMON_WORD })))));
    shown.extend(session.preview(&UNDO).map(|preview| json!(preview)));
    let query = ActivityQuery { routine: Some(true), ..ActivityQuery::default() };
    shown.push(json!(session.activity(&query).unwrap()));
    for operation in 1..=session.latest() {
        shown.extend(session.operation(operation).map(|view| json!(view)));
    }
    json!(shown).to_string()
}

fn evolve_file(home: &TestHome, project: &str, name: &str) -> String {
    format!(".dsh/memories/projects/{}/{name}", sha1(home.path(project).to_str().unwrap(), 12))
}

fn claude_folder(home: &TestHome, project: &str) -> String {
    format!(
        ".claude/projects/{}/memory",
        memtend_core::agents::claude::key(home.path(project).to_str().unwrap())
    )
}

fn write_notes(home: &TestHome, folder: &str, words: &str) {
    home.write(format!("{folder}/MEMORY.md"), format!("- [Plan](plan.md) — heron {words}\n"));
    home.write(format!("{folder}/plan.md"), note("plan", &format!("heron {words}")));
}

/// Makes folders known as projects, as dsh does.
fn list_workspaces(home: &TestHome, projects: &[&str]) {
    let workspaces: Value = projects.iter().map(|name| (*name, json!({ "path": home.path(name) }))).collect();
    home.write(".dsh/storages/workspace.json", json!({ "tables": { "workspaces": workspaces } }).to_string());
    for project in projects {
        fs::create_dir_all(home.path(project)).unwrap();
    }
}

/// A store of every sort for a project, each holding `words`.
fn fill_project(home: &TestHome, project: &str, words: &str) {
    home.write(evolve_file(home, project, "KEY.md"), format!("[2026-01-01] heron {words}\n"));
    home.write(evolve_file(home, project, "KEY-archive.md"), format!("[2026-01-01] old heron {words}\n"));
    home.write(evolve_file(home, project, "MEMORY.md"), format!("[2026-01-01 08:00] heron {words}\n"));
    write_notes(home, &claude_folder(home, project), words);
    write_notes(home, &format!("{project}/.engramory-memory"), words);
}

fn session_in(home: &TestHome, folder: &str) -> Session {
    Session::open(memtend_core::Home { working: Some(home.path(folder)), ..home.home() })
}

#[track_caller]
fn store_at(session: &Session, path: &Path) -> Id {
    session.catalog().survey().listed().find(|store| store.path == path).expect("a store there").id
}

fn trust(home: &TestHome, project: &str) {
    let session = session_in(home, project);
    let store = store_at(&session, &home.path(project).join(".engramory-memory"));
    session.trust_stores(&[store], true).unwrap();
}

fn rename(home: &TestHome, from: &str, to: &str) {
    fs::create_dir_all(home.path(to).parent().unwrap()).unwrap();
    fs::rename(home.path(from), home.path(to)).unwrap();
}

fn reattach(home: &TestHome, from: &str, to: &str) -> Result<Outcome> {
    home.open().reattach(Id::of(home.path(from).to_str().unwrap()), &home.path(to))
}

#[cfg(unix)]
fn link(home: &TestHome, name: &str, target: &str) {
    fs::create_dir_all(home.path(name).parent().unwrap()).unwrap();
    std::os::unix::fs::symlink(home.path(target), home.path(name)).unwrap();
}

fn git(home: &TestHome, folder: &str, arguments: &[&str]) {
    let mut git = std::process::Command::new("git");
    git.args(["-c", "user.name=Ada", "-c", "user.email=ada@example.com"]).args(arguments);
    let done = git.current_dir(home.path(folder)).env("HOME", home.path("")).output().unwrap();
    assert!(done.status.success(), "{done:?}");
}

#[track_caller]
fn assert_no_secret(text: &str) {
    assert!(!text.contains("SECRET"), "{text}");
}
