//! What a file has besides its bytes.

use std::path::Path;

use memtend_core::model::*;
use rustix::fs::{XattrFlags, getxattr, setxattr};

use super::add;
use crate::support::*;

fn tag(path: &Path) -> Vec<u8> {
    let mut value = [0; 16];
    let length = getxattr(path, "user.xdg.tags", &mut value[..]).unwrap();
    value[..length].to_vec()
}

#[test]
fn extended_attributes_stay_with_a_note_that_is_edited_archived_and_restored() {
    let home = TestHome::of_samples();
    let path = home.path(format!("{NOTES}/mira-role.md"));
    setxattr(&path, "user.xdg.tags", b"work", XattrFlags::empty()).unwrap();
    let session = home.begin();
    let note =
        || items(&session, Kind::Note).into_iter().find(|it| it.path.ends_with("mira-role.md")).unwrap();

    session.apply(&edit(&note(), Fields::text("Mira leads the team."))).unwrap();
    assert_eq!(tag(&path), b"work");
    session.apply(&Action::Archive { items: targets([&note()]) }).unwrap();
    assert_eq!((path.exists(), tag(&note().path)), (false, b"work".into()));
    session.apply(&UNDO).unwrap();
    assert_eq!(tag(&path), b"work");
}

#[test]
fn a_save_that_parts_a_hard_link_says_so() {
    let home = TestHome::with(&[(FACTS, "[2026-01-01] Old\n")]);
    std::fs::hard_link(home.path(FACTS), home.path("twin.md")).unwrap();
    let session = home.begin();
    let says_so =
        |outcome: Outcome| outcome.seen.iter().any(|said| english(said).contains("was a hard link"));
    let change = edit(&find(&session, Kind::Fact, "Old"), Fields::text("New"));
    assert!(session.preview(&change).unwrap().diff.files[0].hard_link);
    assert!(says_so(add(&session, "One").unwrap()));
    assert!(!session.preview(&change).unwrap().diff.files[0].hard_link);
    assert!(!says_so(add(&session, "Two").unwrap()));
    assert_eq!(home.read("twin.md"), "[2026-01-01] Old\n");
}
