//! Forget removes what the person meant, all of it, and nothing else.

mod afterwards;
mod choosing;
mod credentials;
mod damage;
mod items;
mod masking;
mod passages;
mod property;
mod texts;
mod wordings;

use std::path::PathBuf;

use memtend_core::Session;
use memtend_core::engine::history::ActivityQuery;
use memtend_core::features::forget::{CredentialOf, Effect, ForgetRequest, Forgotten, Reason};
use memtend_core::model::*;

use crate::support::*;

const USER: &str = ".dsh/memories/USER.md";
const OTHER_NOTES: &str = ".claude/projects/-code-blog/memory";

fn of_items(items: Vec<Target>) -> ForgetRequest {
    ForgetRequest { items, ..ForgetRequest::default() }
}

fn of_text(text: &str) -> ForgetRequest {
    ForgetRequest { text: Some(text.into()), ..ForgetRequest::default() }
}

pub fn credential_of(item: Target) -> ForgetRequest {
    ForgetRequest { credential: Some(CredentialOf { item, nth: None }), ..ForgetRequest::default() }
}

/// As the Forget button on a row of Activity asks.
fn of_row(session: &Session, operation: OperationId) -> ForgetRequest {
    let row = session.operation(operation).unwrap().diff.items.remove(0).row;
    let items = vec![Target { id: row.id, version: Some(row.version) }];
    ForgetRequest { operation: Some(operation), ..of_items(items) }
}

/// Previews, then confirms just that, as the window does.
#[track_caller]
fn confirm(session: &Session, request: ForgetRequest) -> Forgotten {
    let shown = Some(session.preview_forget(&request).unwrap().shown);
    session.forget(&ForgetRequest { shown, ..request }).unwrap()
}

#[track_caller]
pub fn forget(session: &Session, items: Vec<Target>) -> Forgotten {
    confirm(session, of_items(items))
}

fn left(forgotten: &Forgotten) -> Vec<PathBuf> {
    forgotten.left.iter().map(|left| left.path.clone()).collect()
}

fn at(name: &str) -> String {
    format!("{NOTES}/{name}.md")
}

fn token() -> String {
    format!("ghp_{}", "a1B2c3".repeat(6))
}

/// Newest first.
fn log(session: &Session) -> Vec<Operation> {
    session.activity(&ActivityQuery { routine: Some(true), ..ActivityQuery::default() }).unwrap()
}

fn database(home: &TestHome) -> rusqlite::Connection {
    rusqlite::Connection::open(home.home().data.join("history.sqlite")).unwrap()
}

fn holds(bytes: &[u8], words: &str) -> bool {
    let escaped: String = words.encode_utf16().map(|unit| format!("\\u{unit:04x}")).collect();
    [words, &escaped].iter().any(|spelling| memchr::memmem::find(bytes, spelling.as_bytes()).is_some())
}

/// In the raw bytes of any file of the data folder.
fn is_in_plain_bytes(home: &TestHome, words: &str) -> bool {
    let files = walkdir::WalkDir::new(home.home().data).into_iter().flatten();
    files
        .filter(|file| file.file_type().is_file())
        .any(|file| holds(&std::fs::read(file.path()).unwrap(), words))
}

/// The same, or in any version once it is unpacked.
fn is_kept(home: &TestHome, words: &str) -> bool {
    let db = database(home);
    let mut select = db.prepare("SELECT data FROM content").unwrap();
    let mut versions = select.query_map([], |row| row.get::<_, Vec<u8>>(0)).unwrap();
    versions.any(|data| zstd::decode_all(&*data.unwrap()).is_ok_and(|bytes| holds(&bytes, words)))
        || is_in_plain_bytes(home, words)
}
