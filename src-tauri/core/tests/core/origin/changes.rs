//! Who made a change, and what becomes of an origin when the person changes its item.

use memtend_core::engine::history::{ActivityQuery, History};
use memtend_core::model::{Action, Actor, Id, Mark, MarkKind};

use super::*;
use crate::support::{inbox, targets};

#[test]
fn a_transcript_tells_an_agents_change_from_the_persons_while_their_editor_is_open() {
    let home = TestHome::empty();
    let mut talk = Talk::new(&home, "a");
    talk.ask("Remember both")
        .save("kiln", "The kiln fires on Fridays.")
        .save("glaze", "The glaze needs cone six.");
    home.begin();
    for name in ["kiln", "glaze"] {
        let editing = (MarkKind::Editing, Id::of_path(&home.path(format!("{MEMORY}/{name}.md"))));
        History::open(&home.home().data).set_mark(editing, &Mark::Set).unwrap();
    }
    home.append(&format!("{MEMORY}/glaze.md"), "I typed this line myself.\n");
    home.open().catch_up().unwrap();
    let mut later =
        Talk { start: jiff::Timestamp::now() - jiff::SignedDuration::from_hours(1), ..Talk::new(&home, "b") };
    later.ask("Mondays too").save("kiln", "The kiln fires on Fridays.\n\nIt also fires on Mondays.");
    home.open().catch_up().unwrap();
    assert!(inbox(&home.open()).is_empty());

    let session = indexed(&home);
    let operations = session.activity(&ActivityQuery::default()).unwrap();
    assert_eq!(operations.iter().map(|one| one.actor).collect::<Vec<_>>(), [Actor::Outside, Actor::Person]);
    let authors = session.authors(&[operations[0].id, operations[1].id]).unwrap();
    assert_eq!((authors.len(), &*authors[&operations[0].id].conversation), (1, "b"));
    assert_eq!(inbox(&session).iter().map(|row| &*row.row.title).collect::<Vec<_>>(), ["kiln"]);
}

#[test]
fn an_archived_note_keeps_its_origin_and_uses_though_it_moved_before_they_were_read() {
    let home = TestHome::empty();
    let kiln = json!({ "file_path": home.path(format!("{MEMORY}/kiln.md")) });
    let mut talk = Talk::new(&home, "a");
    talk.ask("Remember the kiln").save("kiln", "The kiln fires on Fridays.").tool("Read", kiln, json!({}));
    let session = home.begin();
    session.apply(&Action::Archive { items: targets([&find(&session, Kind::Note, "Fridays")]) }).unwrap();
    assert_eq!(why(&home, Kind::Note, "Fridays").usage.read, 1);
    assert_eq!(prompt(&home, Kind::Note, "Fridays").unwrap(), "Remember the kiln");

    home.remove(talk.file());
    assert_eq!(prompt(&home, Kind::Note, "Fridays").unwrap(), "Remember the kiln");
}

#[test]
fn a_note_that_another_program_renamed_has_an_origin_only_if_it_names_that_conversation() {
    let home = TestHome::empty();
    Talk::new(&home, "a").ask("Remember the kiln").save("kiln", "The kiln fires on Fridays.");
    home.remove(format!("{MEMORY}/kiln.md"));
    for (session, expected) in
        [("", None), ("originSessionId: b\n", None), ("originSessionId: a\n", Some("Remember the kiln"))]
    {
        home.write(
            format!("{MEMORY}/oven.md"),
            format!("---\nname: oven\n{session}---\nThe kiln fires on Fridays.\n"),
        );
        assert_eq!(prompt(&home, Kind::Note, "Fridays").as_deref(), expected);
    }
}
