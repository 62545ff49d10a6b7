//! What counts as a use, and as a chance of one.

use super::*;

#[test]
fn checkup_raises_an_old_note_that_no_conversation_opened_and_none_without_evidence() {
    let home = TestHome::with(&[("shop/README.md", "")]);
    Talk::new(&home, "first")
        .on("2025-01-06")
        .ask("Note these.")
        .save("kiln", "Heats slowly.")
        .save("glaze", "Dip.");
    home.write(format!("{MEMORY}/MEMORY.md"), "- [Kiln](kiln.md) — Firing\n- [Glaze](glaze.md) — Coats\n");
    assert!(indexed(&home).doubts().is_empty());

    for day in 10..22 {
        let id = format!("day{day}");
        let glaze = json!({ "file_path": home.path(format!("{MEMORY}/glaze.md")) });
        Talk::new(&home, &id).on(&format!("2025-02-{day}")).ask("Go on.").tool("Read", glaze, json!({}));
    }
    let session = indexed(&home);
    let doubted: Vec<_> = session.doubts().iter().flat_map(|doubt| doubt.items()).collect();
    assert_eq!(doubted, [find(&session, Kind::Note, "Heats").id]);
}

#[test]
fn what_a_fork_repeats_counts_once_and_as_its_parents() {
    for (parent, fork) in [("a", "b"), ("b", "a")] {
        let home = TestHome::empty();
        home.begin();
        let kiln = json!({ "file_path": home.path(format!("{MEMORY}/kiln.md")) });
        let mut talk = Talk::new(&home, parent);
        talk.ask("Remember the kiln").save("kiln", "The kiln fires on Fridays.");
        talk.ask("Mondays too").tool("Read", kiln, json!({}));
        talk.save("kiln", "The kiln fires on Fridays.\n\nIt also fires on Mondays.");
        let copy = home.read(talk.file()).replace(&format!(r#"Id":"{parent}""#), &format!(r#"Id":"{fork}""#));
        home.write(Talk::new(&home, fork).file(), copy);
        let original = std::fs::File::options().append(true).open(home.path(talk.file())).unwrap();
        original.set_modified(std::time::UNIX_EPOCH).unwrap();

        let why = why(&home, Kind::Note, "Fridays");
        assert_eq!([why.origin, why.changed].map(|write| write.unwrap().conversation), [parent; 2]);
        assert_eq!(Vec::from_iter(why.uses.into_iter().map(|one| one.conversation)), [parent]);
    }
}

#[test]
fn a_conversation_in_a_project_within_is_a_chance_for_instructions_but_not_for_notes() {
    let home = TestHome::with(&[("shop/CLAUDE.md", "Wedge the clay first.\n"), ("shop/till/README.md", "")]);
    for (id, folder) in [("a", "shop"), ("b", "shop/till")] {
        let key = home.path(folder).to_str().unwrap().replace(|c: char| !c.is_ascii_alphanumeric(), "-");
        home.write(format!(".claude/projects/{key}/memory/note.md"), format!("Held as {id}.\n"));
        Talk { project: folder, ..Talk::new(&home, id) }.ask("Go on");
    }
    Talk { project: "shop/docs", ..Talk::new(&home, "c") }.ask("Go on");

    let session = indexed(&home);
    let catalog = session.catalog();
    let chances = |words: &str| {
        let item = catalog.items_in(|_| true).into_iter().find(|item| item.text.contains(words)).unwrap();
        session.why(item.id).unwrap().usage.conversations
    };
    assert_eq!(["Held as a", "Held as b", "Wedge"].map(chances), [2, 1, 3]);
}

#[test]
fn a_conversation_that_ended_earlier_on_the_day_of_a_note_was_no_chance_to_use_it() {
    let home = TestHome::empty();
    let at = |id, time: &str| Talk {
        start: format!("2026-11-02T{time}Z").parse().unwrap(),
        ..Talk::new(&home, id)
    };
    at("before", "12:00").ask("Go on");
    at("its-own", "12:10").ask("Remember the kiln").save("kiln", "The kiln fires on Fridays.");
    at("after", "12:20").ask("Go on");
    assert_eq!(why(&home, Kind::Note, "Fridays").usage.conversations, 2);
}
