//! Creating, editing and renaming notes, and creating stores.

use memtend_core::model::NoteFields;

use super::*;

fn add(store: Id, title: &str, note_type: &str, text: &str) -> Action {
    Action::Add {
        store,
        fields: Fields { title: some(title), item_type: some(note_type), ..Fields::text(text) },
    }
}

#[test]
fn a_new_note_is_valid_and_listed_under_its_heading() {
    let home = notes(&[("MEMORY.md", "# Index\n\n## user\n<!-- fill in later -->\n\n## reference\n")]);
    let (session, before) = (home.begin(), home.snapshot());
    let store = store(&session, &home, NOTES);
    assert!(refusal(&session, &add(store, "No Fridays", "feedback", "Never ship then.")).contains("Why"));
    assert!(
        refusal(&session, &add(store, "No Fridays", "hunch", "Never ship then.")).contains("user, feedback")
    );

    let fields = Fields {
        title: some("No Fridays"),
        item_type: some("feedback"),
        description: some("Releases: Monday to Thursday"),
        note: NoteFields { why: some("Nobody is on call."), how: some("Wait."), ..NoteFields::default() },
        ..Fields::text("Never ship then.")
    };
    let outcome = session.apply(&Action::Add { store, fields }).unwrap();
    let day = today(&session);
    assert_eq!(
        home.read(at("no-fridays.md")),
        format!(
            "---\nname: no-fridays\ndescription: \"Releases: Monday to Thursday\"\ntype: feedback\nscope: global\n\
             created: {day}\nupdated: {day}\n---\n\nNever ship then.\n\n**Why:** Nobody is on call.\n\n**How to apply:** Wait.\n"
        )
    );
    assert_eq!(
        home.read(INDEX),
        "# Index\n\n## user\n<!-- fill in later -->\n\n## feedback\n\
         - [No Fridays](no-fridays.md) — Releases: Monday to Thursday\n\n## reference\n"
    );
    assert_eq!(outcome.results[0].now, Some(file(&session, "no-fridays.md").id));
    session.apply(&UNDO).unwrap();
    home.assert_is(&before);
}

#[test]
fn a_new_note_speaks_its_stores_language() {
    let home = TestHome::empty();
    home.copy_sample("notes-zh", NOTES);
    let session = home.begin();
    let fields = Fields {
        title: some("先问再改"),
        item_type: some("反馈"),
        note: NoteFields {
            why: some("她不喜欢意外。"), how: some("先说打算。"), ..NoteFields::default()
        },
        ..Fields::text("改稿之前先问。")
    };
    session.apply(&Action::Add { store: store(&session, &home, NOTES), fields }).unwrap();
    assert!(
        home.read(at("先问再改.md"))
            .ends_with("改稿之前先问。\n\n**为什么：**她不喜欢意外。\n\n**怎么用：**先说打算。\n")
    );
    assert!(home.read(INDEX).contains("别急着出主意\n- [先问再改](先问再改.md) — 改稿之前先问。\n\n## 项目"));
}

#[test]
fn claude_codes_notes_keep_their_own_shape() {
    let home = TestHome::of_samples();
    let session = home.begin();
    session.apply(&add(store(&session, &home, CLAUDE), "Tabs", "feedback", "Indent with tabs.")).unwrap();
    assert_eq!(
        home.read(format!("{CLAUDE}/tabs.md")),
        "---\nname: tabs\ndescription: Indent with tabs.\nmetadata:\n  type: feedback\n---\n\nIndent with tabs.\n"
    );
    let old = home.read(format!("{CLAUDE}/project_merge_freeze.md"));
    let fields = Fields { item_type: some("reference"), ..Fields::text("Over.") };
    session.apply(&edit(&file(&session, "project_merge_freeze.md"), fields)).unwrap();
    let front = old[..old.find("Feature merges").unwrap()].replace("type: project", "type: reference");
    assert_eq!(home.read(format!("{CLAUDE}/project_merge_freeze.md")), front + "Over.\n");
}

#[test]
fn names_never_collide_or_leave_the_store() {
    let home = notes(&[("MEMORY.md", ""), ("Kiln.md", &note("Kiln", "Hot."))]);
    let session = home.begin();
    let store = store(&session, &home, NOTES);
    for title in ["kiln", "Memory", "../../up"] {
        session.apply(&add(store, title, "user", "Text.")).unwrap();
    }
    let listed =
        "- [kiln](kiln-2.md) — Text.\n- [Memory](memory-2.md) — Text.\n- [../../up](up.md) — Text.\n";
    assert_eq!(home.read(INDEX), listed);
    let before = home.snapshot();
    for name in ["../out", "a b", "archive/x", ".hidden", "KILN", "MEMORY", "nul", ""] {
        let renaming = edit(
            &file(&session, "up.md"),
            Fields { note: NoteFields { name: some(name), ..NoteFields::default() }, ..Fields::default() },
        );
        assert!(session.apply(&renaming).is_err(), "{name}");
    }
    home.assert_is(&before);
}

#[test]
fn a_full_index_refuses_a_note_with_the_numbers() {
    let home = notes(&[("MEMORY.md", &"a line\n".repeat(200))]);
    let (session, before) = (home.begin(), home.snapshot());
    let said = refusal(&session, &add(store(&session, &home, NOTES), "One more", "user", "Text."));
    assert!(said.contains("201 lines") && said.contains("allows 200"), "{said}");
    home.assert_is(&before);
}

#[test]
fn a_title_or_a_hook_changes_the_index_alone_and_keeps_each_separator() {
    let index =
        "- [A](a.md) — x\r\n* **[B](b.md)** - y\r\n1. [C](c.md): z\r\n- [D](d.md)\r\nSee [A](a.md).\r\n";
    let home = notes(&[("MEMORY.md", index)]);
    ["a", "b", "c", "d", "e"]
        .iter()
        .for_each(|name| home.write(at(&format!("{name}.md")), note(name, "Text.")));
    let session = home.begin();
    for (name, title, hook) in
        [("a", "Aye", "1"), ("b", "B", ""), ("c", "C [3]", "3"), ("d", "D", "4"), ("e", "E", "5")]
    {
        let item = file(&session, &format!("{name}.md"));
        session
            .apply(&edit(
                &item,
                Fields {
                    title: some(title),
                    note: NoteFields { hook: some(hook), ..NoteFields::default() },
                    ..Fields::default()
                },
            ))
            .unwrap();
        assert_eq!(home.read(&item.path), note(name, "Text."));
    }
    assert_eq!(
        home.read(INDEX),
        "- [Aye](a.md) — 1\r\n* **[B](b.md)**\r\n1. [C (3)](c.md): 3\r\n- [D](d.md) — 4\r\nSee [Aye](a.md).\r\n- [E](e.md) — 5\r\n"
    );
}

#[test]
fn updated_changes_only_with_the_content() {
    let home = notes(&[
        ("MEMORY.md", "## user\n- [A](a.md) — About a\n\n## reference\n"),
        ("a.md", &note("a", "Text.")),
    ]);
    let session = home.begin();
    let change = |fields| session.apply(&edit(&file(&session, "a.md"), fields)).unwrap();
    assert!(change(Fields { description: some("About a"), ..Fields::text("Text.") }).operation.is_none());

    change(Fields { item_type: some("reference"), ..Fields::default() });
    assert_eq!(home.read(at("a.md")), note("a", "Text.").replace("user", "reference"));
    assert_eq!(home.read(INDEX), "## user\n\n## reference\n- [A](a.md) — About a\n");

    change(Fields { description: some("All of a"), ..Fields::default() });
    assert!(home.read(at("a.md")).contains(&format!("updated: {}\n", today(&session))));
    assert!(home.read(INDEX).ends_with("- [A](a.md) — All of a\n"));
}

#[test]
fn pointers_and_wikilinks_follow_a_rename() {
    let links =
        "[[kiln]], [[kiln#heat|the oven]], [[kiln.md]], [it](./kiln.md#x), `[[kiln]]` and [[kiln-log]]";
    let home = notes(&[
        ("MEMORY.md", "## user\n- [kiln](kiln.md) — hot\n## reference\n- [Oven](kiln.md)\n"),
        ("kiln.md", &note("kiln", "See [[kiln#top]].")),
        ("pots.md", &note("pots", links)),
        ("archive/old.md", "[k](../kiln.md)"),
    ]);
    let (session, before) = (home.begin(), home.snapshot());
    let outcome = session
        .apply(&edit(
            &file(&session, "kiln.md"),
            Fields { note: NoteFields { name: some("窑"), ..NoteFields::default() }, ..Fields::default() },
        ))
        .unwrap();

    assert_eq!(outcome.results[0].now, Some(file(&session, "窑.md").id));
    assert!(!home.path(at("kiln.md")).exists());
    assert_eq!(home.read(at("窑.md")), note("kiln", "See [[窑#top]].").replace("name: kiln", "name: 窑"));
    assert_eq!(home.read(INDEX), "## user\n- [窑](窑.md) — hot\n## reference\n- [Oven](窑.md)\n");
    let links = "[[窑]], [[窑#heat|the oven]], [[窑.md]], [it](窑.md#x), `[[kiln]]` and [[kiln-log]]";
    assert_eq!(home.read(at("pots.md")), note("pots", links));
    assert_eq!(home.read(at("archive/old.md")), "[k](../窑.md)");
    session.apply(&UNDO).unwrap();
    home.assert_is(&before);
}

#[test]
fn an_edit_merges_with_an_outside_change_or_gives_both_versions() {
    let home = notes(&[("MEMORY.md", ""), ("a.md", &note("a", "one\ntwo\nthree"))]);
    let session = home.begin();
    let typed = |item: &Item, text| Action::Edit {
        items: vec![Edit {
            target: item.id.into(),
            fields: Fields::text(text),
            base: Some([(Part::Text, item.text.clone())].into()),
        }],
    };
    let seen = file(&session, "a.md");
    home.change(&at("a.md"), "three", "three, says the agent");
    session.apply(&typed(&seen, "ONE\ntwo\nthree")).unwrap();
    assert!(home.read(at("a.md")).ends_with("ONE\ntwo\nthree, says the agent\n"));
    let refused = session.apply(&typed(&seen, "one\ntwo\nmine")).unwrap_err();
    assert!(
        matches!(refused, Refusal::EditConflict { conflict } if conflict.keeping_mine == "ONE\ntwo\nmine" && conflict.current.ends_with("agent"))
    );
}

#[test]
fn a_project_store_is_made_ignored_and_undone() {
    for (old, new) in [
        (None, "# An agent's memory of this project, private to this checkout\n/.engramory-memory/\n"),
        (
            Some("a\r\nb"),
            "a\r\nb\r\n\r\n# An agent's memory of this project, private to this checkout\r\n/.engramory-memory/\r\n",
        ),
        (Some(".engramory-memory/\n"), ".engramory-memory/\n"),
    ] {
        let home = TestHome::with(&[("shop/README.md", "")]);
        old.inspect(|old| home.write("shop/.gitignore", old));
        let (session, before) = (home.begin(), home.snapshot());
        assert!(
            !session.preview(&session.init_steps(&home.path("shop")).unwrap()).unwrap().diff.files.is_empty()
        );
        home.assert_is(&before);

        session.init(&home.path("shop")).unwrap();
        assert_eq!(home.read("shop/.gitignore"), new);
        assert!(home.read("shop/.engramory-memory/MEMORY.md").ends_with("## project\n\n## reference\n"));
        assert!(session.init(&home.path("shop")).unwrap().operation.is_none());
        session
            .apply(&add(store(&session, &home, "shop/.engramory-memory"), "Port", "reference", "5433"))
            .unwrap();
        assert!(home.read("shop/.engramory-memory/port.md").contains("scope: repo\n"));
        assert!(session.catch_up().unwrap().is_empty());

        session.apply(&UNDO).unwrap();
        session.apply(&UNDO).unwrap();
        home.assert_is(&before);
    }
}

#[cfg(unix)]
#[test]
fn no_link_in_a_project_leads_init_out_of_it() {
    for (link, target) in
        [(".gitignore", "mine/file"), (".gitignore", "mine/new"), (".engramory-memory", "mine")]
    {
        let home = TestHome::with(&[("shop/README.md", ""), ("mine/file", "precious")]);
        std::os::unix::fs::symlink(home.path(target), home.path("shop").join(link)).unwrap();
        let (session, before) = (home.begin(), home.snapshot());
        assert!(matches!(session.init(&home.path("shop")), Err(Refusal::OutsideStore { .. })), "{link}");
        home.assert_is(&before);
    }
}

#[test]
fn a_whole_note_that_is_added_keeps_its_one_frontmatter() {
    let home = notes(&[("MEMORY.md", "")]);
    let session = home.begin();
    let fields = Fields::text(note("kiln", "Electric.").replace("type:", "mood: warm\ntype:"));
    session.apply(&Action::Add { store: store(&session, &home, NOTES), fields }).unwrap();
    let added = file(&session, "kiln.md");
    assert_eq!((&*added.text, home.read(INDEX).trim()), ("Electric.", "- [kiln](kiln.md) — About kiln"));
    assert!(home.read(at("kiln.md")).contains("\nmood: warm\ntype: user\ncreated: 2026-01-01\n"));
}

#[test]
fn a_hook_that_holds_a_link_is_written_once() {
    let home = notes(&[("MEMORY.md", "- [A](a.md) — x\n"), ("a.md", "A")]);
    let session = home.begin();
    session
        .apply(&edit(
            &file(&session, "a.md"),
            Fields {
                note: NoteFields { hook: some("see [B](b.md)"), ..NoteFields::default() },
                ..Fields::default()
            },
        ))
        .unwrap();
    assert_eq!(home.read(INDEX), "- [A](a.md) — see [B](b.md)\n");
}
