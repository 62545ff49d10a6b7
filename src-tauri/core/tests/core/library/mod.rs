mod archive;
mod batches;
mod browsing;
mod bytes;
mod moving;
mod notes;
mod reading;
mod reverting;
mod tracks;

use memtend_core::Session;
use memtend_core::model::*;

use crate::support::*;

const SHOP: &str = ".dsh/memories/projects/4b60ff7e693b";
const CLAUDE: &str = ".claude/projects/-home-mira-code-tidewatch/memory";

fn at(name: &str) -> String {
    format!("{NOTES}/{name}")
}

/// A home whose global note store holds these files.
fn notes(files: &[(&str, &str)]) -> TestHome {
    let home = TestHome::empty();
    files.iter().for_each(|(name, text)| home.write(at(name), text));
    home
}

#[track_caller]
fn store(session: &Session, home: &TestHome, path: &str) -> Id {
    let catalog = session.catalog();
    catalog.stores().find(|store| store.path == home.path(path) && store.role != Role::DailyTodos).unwrap().id
}

/// The note, or the index, in a file whose path ends so.
#[track_caller]
fn file(session: &Session, end: &str) -> Item {
    let catalog = session.catalog();
    let all = catalog.items_in(|_| true).into_iter().filter(|item| item.path.ends_with(end));
    all.min_by_key(|item| item.archived).unwrap().clone()
}

fn some(text: &str) -> Option<String> {
    Some(text.into())
}

fn today(session: &Session) -> String {
    session.snapshot().now.date().to_string()
}

#[track_caller]
fn refusal(session: &Session, action: &dyn memtend_core::engine::write::Steps) -> String {
    english(&session.apply(action).unwrap_err().phrase())
}
