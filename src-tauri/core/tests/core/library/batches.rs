//! A batch goes through its store once, and still refuses only the items that are to blame.

use memtend_core::model::NoteFields;

use super::*;

fn numbered(count: usize) -> TestHome {
    let home = TestHome::empty();
    for nth in 0..count {
        home.write(
            at(&format!("n{nth}.md")),
            note(&format!("n{nth}"), &format!("After [[n{}]].", (nth + 1) % count)),
        );
    }
    home.write(INDEX, (0..count).map(|nth| format!("- [N{nth}](n{nth}.md) — hook\n")).collect::<String>());
    home
}

fn refused(outcome: &Outcome) -> Vec<bool> {
    outcome.results.iter().map(|result| result.refusal.is_some()).collect()
}

#[test]
fn as_many_notes_are_restored_as_the_index_has_room_for() {
    let home = numbered(4);
    let session = home.begin();
    session.apply(&Action::Archive { items: targets(&items(&session, Kind::Note)) }).unwrap();
    home.write(INDEX, "filler\n".repeat(198));
    session.catch_up().unwrap();
    let outcome =
        session.apply(&Action::Restore { items: targets(&items(&session, Kind::Note)), to: None }).unwrap();
    assert_eq!(refused(&outcome), [false, false, true, true]);
    assert_eq!(home.read(INDEX).replace("filler\n", ""), "- [N0](n0.md) — hook\n- [N1](n1.md) — hook\n");
    assert!(home.read(at("n1.md")).ends_with("After [n2](archive/n2.md).\n"));
}

#[test]
fn a_link_that_cannot_be_mended_holds_back_only_its_own_note() {
    let home = numbered(4);
    let mut permissions = home.path(at("n0.md")).metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(home.path(at("n0.md")), permissions).unwrap();
    let session = home.begin();
    let outcome =
        session.apply(&Action::Archive { items: targets(&items(&session, Kind::Note)[1..]) }).unwrap();
    assert_eq!(refused(&outcome), [true, false, false]);
    assert_eq!(home.read(INDEX).lines().count(), 2);
}

#[test]
fn an_archived_notes_own_list_of_links_keeps_its_words() {
    let related = note("b", "Related:\n\n- [[a]] — why it matters");
    let home = notes(&[("MEMORY.md", "- [A](a.md)\n- [B](b.md)\n"), ("a.md", "A"), ("b.md", &related)]);
    let session = home.begin();
    session.apply(&Action::Archive { items: targets(&items(&session, Kind::Note)) }).unwrap();
    session.apply(&Action::Restore { items: targets([&file(&session, "a.md")]), to: None }).unwrap();
    assert_eq!(home.read(at("archive/b.md")), related);
    session.apply(&Action::Archive { items: targets([&file(&session, "a.md")]) }).unwrap();
    session.apply(&Action::Delete { items: targets([&file(&session, "a.md")]) }).unwrap();
    assert!(home.read(at("archive/b.md")).ends_with("- a — why it matters\n"));
}

#[test]
fn a_wikilink_in_frontmatter_follows_a_rename_and_is_never_spelled_out() {
    let home =
        notes(&[("MEMORY.md", "- [A](a.md)\n"), ("a.md", "A"), ("b.md", "---\nrelated: [[a]]\n---\nB")]);
    let session = home.begin();
    session
        .apply(&edit(
            &file(&session, "a.md"),
            Fields { note: NoteFields { name: some("c"), ..NoteFields::default() }, ..Fields::default() },
        ))
        .unwrap();
    session.apply(&edit(&file(&session, "b.md"), Fields::text("See [[c]]"))).unwrap();
    session.apply(&Action::Archive { items: targets([&file(&session, "c.md")]) }).unwrap();
    assert_eq!(home.read(at("b.md")), "---\nrelated: [[c]]\n---\nSee [c](archive/c.md)");
}

#[test]
fn the_lines_of_notes_that_change_type_go_under_the_new_heading_together() {
    let home = numbered(3);
    home.write(INDEX, "## user\n- [N0](n0.md)\n  wrapped\n- [N1](n1.md)\n\n## reference\n- [N2](n2.md)\n");
    let session = home.begin();
    let fields = Fields { item_type: some("reference"), ..Fields::default() };
    let edit = |note: &Item| Edit { target: note.into(), fields: fields.clone(), base: None };
    session.apply(&Action::Edit { items: items(&session, Kind::Note).iter().map(edit).collect() }).unwrap();
    assert_eq!(
        home.read(INDEX),
        "## user\n\n## reference\n- [N2](n2.md)\n- [N0](n0.md)\n  wrapped\n- [N1](n1.md)\n"
    );
}

#[test]
fn each_note_of_a_batch_gets_its_own_new_words_in_the_index() {
    let home = numbered(3);
    home.write(INDEX, "- [N0](n0.md) — hook\n- [N1](n1.md): old\nSee also [N1](n1.md) and [two](n2.md).\n");
    let session = home.begin();
    let edit = |name: &str, title: Option<String>, hook: Option<String>| Edit {
        target: file(&session, name).id.into(),
        fields: Fields { title, note: NoteFields { hook, ..NoteFields::default() }, ..Fields::default() },
        base: None,
    };
    let items = vec![
        edit("n0.md", some(" "), None),
        edit("n1.md", some("One"), None),
        edit("n2.md", None, some("its own line")),
        edit("n1.md", None, some("new")),
    ];
    assert_eq!(refused(&session.apply(&Action::Edit { items }).unwrap()), [true, false, false, false]);
    assert_eq!(
        home.read(INDEX),
        "- [N0](n0.md) — hook\n- [One](n1.md): new\nSee also [One](n1.md) and [two](n2.md).\n- [two](n2.md) — its own line\n"
    );
}

#[test]
fn edits_that_the_cap_refuses_do_not_stop_those_after_them_that_make_room() {
    let home = numbered(43);
    let hook = |n: usize| "h".repeat(if n < 40 { 1 } else { 50 });
    let lines: String = (0..43).map(|n| format!("- [N{n}](n{n}.md) — {}\n", hook(n))).collect();
    home.write(INDEX, format!("{lines}{}\n", "y".repeat(25_590 - lines.len())));
    let session = home.begin();
    let edit = |n: usize| Edit {
        target: file(&session, &format!("n{n}.md")).id.into(),
        fields: Fields {
            note: NoteFields { hook: some(&"g".repeat(48)), ..NoteFields::default() },
            ..Fields::default()
        },
        base: None,
    };
    let outcome = session.apply(&Action::Edit { items: (0..43).map(edit).collect() }).unwrap();
    assert_eq!(refused(&outcome), Vec::from_iter((0..43).map(|n| n < 40)));
}
