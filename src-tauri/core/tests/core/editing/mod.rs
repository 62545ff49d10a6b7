//! Every edit starts from the version that the person saw.

mod claims;
mod correcting;
mod destinations;
mod merging;
mod origins;
mod renames;

use memtend_core::Session;
use memtend_core::model::*;

use crate::support::*;

const NOTE: &str = ".dsh/.engramory-memory/deploy.md";

/// A home with one listed note.
fn home_with_note(title: &str, hook: &str, description: &str, body: &str) -> TestHome {
    TestHome::with(&[
        (INDEX, &format!("- [{title}](deploy.md) — {hook}\n")),
        (NOTE, &format!("---\nname: deploy\ndescription: {description}\n---\n\n{body}\n")),
    ])
}

fn the_note(session: &Session) -> Item {
    find(session, Kind::Note, "deploy")
}

/// One part of an item, typed over what the person saw.
fn typed(item: Id, part: Part, base: &str, text: &str) -> Edit {
    let mut fields = Fields::default();
    *fields.part_mut(part) = Some(text.into());
    Edit { target: item.into(), fields, base: Some([(part, base.into())].into()) }
}

fn save(session: &Session, edit: Edit) -> Result<Outcome> {
    session.apply(&Action::Edit { items: vec![edit] })
}

#[track_caller]
fn store_at(session: &Session, home: &TestHome, path: &str) -> Id {
    session.catalog().stores().find(|store| store.path == home.path(path)).unwrap().id
}
