//! What was done to a note under one name still concerns it under the next.

use super::*;

const CLAUDE: &str = ".claude/agent-memory/potter";

fn rename(session: &Session, note: &Item, name: &str) {
    let note_fields = NoteFields { name: Some(name.into()), ..NoteFields::default() };
    session.apply(&edit(note, Fields { note: note_fields, ..Fields::default() })).unwrap();
}

#[test]
fn an_edit_is_not_undone_under_a_name_that_its_note_has_left() {
    let home = home_with_note("Deploy", "How", "How", "Use Heroku.");
    let before = home.snapshot();
    let session = home.begin();
    let edited = session.apply(&edit(&the_note(&session), Fields::text("Use Fly."))).unwrap();
    let edited = edited.operation.unwrap().id;
    rename(&session, &the_note(&session), "shipping");

    let undo = |operation, prefer| session.apply(&Action::Undo { operation: Some(operation), prefer });
    for prefer in [None, Some(Side::Wanted)] {
        let wanted = Refusal::invalid("undo-moved-since", &(edited + 1).to_string());
        assert_eq!(undo(edited, prefer).unwrap_err(), wanted);
    }
    undo(edited + 1, None).unwrap();
    undo(edited, None).unwrap();
    home.assert_is(&before);
}

#[test]
fn a_wikilink_that_spells_a_name_loosely_follows_its_note() {
    let (glaze, links) =
        (format!("{CLAUDE}/glaze.md"), "[[project-kiln-log]] [[kiln_log]] [[firings]] [[wheel]]\n");
    let home = TestHome::empty();
    home.write(format!("{CLAUDE}/project_kiln_log.md"), "---\nname: Firings\n---\n\nCone six.\n");
    home.write(format!("{CLAUDE}/project_wheel.md"), "It wobbles.\n");
    home.write(format!("{CLAUDE}/user_wheel.md"), "Left-handed.\n");
    home.write(&glaze, links);
    let session = home.begin();
    let note = |words| find(&session, Kind::Note, words);

    // Two notes answer to `wheel`, so that link is left alone.
    let items = vec![(&note("Cone six")).into(), (&note("wobbles")).into()];
    session.apply(&Action::Archive { items }).unwrap();
    let archived =
        ["project-kiln-log", "kiln_log", "firings"].map(|it| format!("[{it}](archive/project_kiln_log.md)"));
    assert_eq!(home.read(&glaze), format!("{} [[wheel]]\n", archived.join(" ")));
    session.apply(&Action::Restore { items: vec![(&note("Cone six")).into()], to: None }).unwrap();
    assert_eq!(home.read(&glaze), links);

    rename(&session, &note("Cone six"), "kiln");
    assert_eq!(home.read(&glaze), "[[kiln]] [[kiln]] [[firings]] [[wheel]]\n");
}

#[test]
fn an_item_is_not_brought_back_past_its_renaming() {
    let home = home_with_note("Deploy", "How", "How", "Use Heroku.");
    let before = home.snapshot();
    let session = home.begin();
    let old = the_note(&session);
    let operation = session.apply(&edit(&old, Fields::text("Use Fly."))).unwrap().operation.unwrap().id;
    rename(&session, &the_note(&session), "shipping");

    for item in [old.id, find(&session, Kind::Note, "Use Fly").id] {
        let wanted = Refusal::invalid("undo-moved-since", &(operation + 1).to_string());
        assert_eq!(session.apply(&Action::BringBack { operation, item }).unwrap_err(), wanted);
    }
    session.apply(&UNDO).unwrap();
    session.apply(&Action::BringBack { operation, item: old.id }).unwrap();
    home.assert_is(&before);
}

#[test]
fn a_reference_style_link_follows_its_note() {
    let glaze = |target: &str| {
        format!(
            "See [it][k].\n\n[k]: {target}#cones \"Kiln\"\n[todo]: kiln.md is too long\n\n```\n[c]: kiln.md\n```\n"
        )
    };
    let home = TestHome::empty();
    home.write(format!("{CLAUDE}/kiln.md"), "Cone six, for [glaze].\n\n[glaze]: glaze.md\n");
    home.write(format!("{CLAUDE}/glaze.md"), glaze("./kiln.md"));
    home.write(format!("{CLAUDE}/MEMORY.md"), "- [Kiln](kiln.md)\n");
    let before = home.snapshot();
    let session = home.begin();
    let kiln = || find(&session, Kind::Note, "Cone six");
    let read = |name| home.read(format!("{CLAUDE}/{name}"));

    session.apply(&Action::Archive { items: targets([&kiln()]) }).unwrap();
    assert_eq!(read("glaze.md"), glaze("archive/kiln.md"));
    assert!(read("archive/kiln.md").ends_with("[glaze]: ../glaze.md\n"));
    session.apply(&Action::Restore { items: targets([&kiln()]), to: None }).unwrap();
    home.assert_is(&before);

    rename(&session, &kiln(), "oven");
    assert_eq!(read("glaze.md"), glaze("oven.md"));
}

#[test]
fn what_is_nested_under_an_entry_takes_its_place_until_it_returns() {
    let nested = "- [Clay](clay.md)\n- [Kiln](kiln.md) — hot\n  - Never on Fridays,\n    or at night\n  \
        - [Cones](cones.md)\n    - Six\n- [Wheel](wheel.md)\n  - Wobbles\n";
    let lifted = "- [Clay](clay.md)\n- Never on Fridays,\n  or at night\n\
        - [Cones](cones.md)\n  - Six\n- [Wheel](wheel.md)\n  - Wobbles\n";
    for ending in ["\n", "\r\n"] {
        let [nested, lifted] = [nested, lifted].map(|text| text.replace('\n', ending));
        let (home, index) = (TestHome::empty(), format!("{CLAUDE}/MEMORY.md"));
        home.write(&index, &nested);
        for name in ["clay", "kiln", "cones", "wheel"] {
            home.write(format!("{CLAUDE}/{name}.md"), format!("All of {name}.\n"));
        }
        let session = home.begin();
        let notes = |names: &[&str]| {
            Vec::from_iter(
                names.iter().map(|name| (&find(&session, Kind::Note, &format!("All of {name}"))).into()),
            )
        };

        session.apply(&Action::Delete { items: notes(&["kiln"]) }).unwrap();
        assert_eq!(home.read(&index), lifted);
        session.apply(&UNDO).unwrap();
        assert_eq!(home.read(&index), nested);

        let without_cones = lifted.replace(&format!("- [Cones](cones.md){ending}  "), "");
        for (names, wanted) in [(&["kiln"][..], &lifted), (&["kiln", "cones"], &without_cones)] {
            session.apply(&Action::Archive { items: notes(names) }).unwrap();
            assert_eq!(&home.read(&index), wanted);
            session.apply(&Action::Restore { items: notes(names), to: None }).unwrap();
            assert_eq!(home.read(&index), nested);
        }
    }
}
