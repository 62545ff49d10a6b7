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
