//! Forgetting an item takes its earlier wordings and exact copies with it.

use super::*;

const SECRET: &str = "Ada's \"locker\" opens with quokka\nand then 麒麟 twice.";

#[test]
fn a_fact_is_forgotten_in_every_store_version_mark_and_draft() {
    let home = TestHome::of_samples();
    let session = home.begin();
    let padding: String = (0..2000).map(|n| format!("§\n[2026-10-01] Fact number {n}\n")).collect();
    home.append(FACTS, &format!("§\n[2026-10-01] {SECRET}\n{padding}"));
    home.append(QUEUE, &suggestion("user", SECRET, None));
    home.append(".dsh/memories/MEMORY-archive.md", &format!("§\n[2026-09-30] {SECRET}\n"));
    home.append(
        ".dsh/memories/daily/2026-09-14.md",
        &format!("§\n[15:00] [shop] She said: {SECRET} Noted.\n"),
    );
    home.write(".dsh/memories/MEMORY.md.bak.1", SECRET);
    session.catch_up().unwrap();
    session.set_draft("edit", Some(&format!("Before {SECRET}"))).unwrap();
    let earlier =
        session.apply(&Action::Delete { items: targets([&find(&session, Kind::Fact, "Fedora")]) }).unwrap();
    assert!(is_kept(&home, "quokka"));

    let fact =
        items(&session, Kind::Fact).into_iter().find(|fact| fact.text == SECRET && !fact.archived).unwrap();
    let before = home.snapshot();
    assert_eq!(session.preview_forget(&of_items(targets([&fact]))).unwrap().items.len(), 3);
    home.assert_is(&before);
    let also = [find(&session, Kind::Log, "She said").id].into();
    let forgotten = session.forget(&ForgetRequest { also, ..of_items(targets([&fact])) }).unwrap();
    assert_eq!(left(&forgotten), [home.path(".dsh/memories/MEMORY.md.bak.1")]);
    assert_eq!(home.snapshot().values().filter(|text| text.contains("quokka")).count(), 1);
    assert!(home.read(".dsh/memories/daily/2026-09-14.md").ends_with("She said: (forgotten) Noted.\n"));
    assert!(!is_kept(&home, "quokka") && !is_kept(&home, "麒麟"));
    assert_eq!(session.catch_up().unwrap(), []);

    session.apply(&undo(earlier.operation.unwrap().id)).unwrap();
    assert!(home.read(FACTS).contains("Fedora") && !home.read(FACTS).contains("quokka"));
    home.append(QUEUE, &suggestion("user", SECRET, None));
    assert!(inbox(&home.begin()).iter().any(|row| row.came_back));
}

#[test]
fn a_deleted_note_is_forgotten_with_its_earlier_wordings_and_its_index_line() {
    let (home, path) = (TestHome::of_samples(), format!("{NOTES}/locker.md"));
    let (before, session) = (home.snapshot(), home.begin());
    home.write(&path, note("locker", "It opens with quokka, I think."));
    home.append(INDEX, "- [Locker](locker.md) — the word is quokka\n");
    session.catch_up().unwrap();
    home.write(&path, note("locker", SECRET));
    session.catch_up().unwrap();
    let target = targets([&find(&session, Kind::Note, "locker")]);
    session.apply(&Action::Delete { items: target.clone() }).unwrap();
    forget(&session, target);
    home.assert_is(&before);
    assert!(!is_kept(&home, "quokka"));
    assert_eq!(session.catch_up().unwrap(), []);
}

#[test]
fn a_short_text_does_not_maul_longer_ones() {
    let home = TestHome::with(&[(FACTS, "[2026-01-01] Zork\n§\n[2026-01-02] Plays Zorkmid on Sundays\n")]);
    let session = home.begin();
    forget(&session, targets([&find(&session, Kind::Fact, "Zork")]));
    assert_eq!(home.read(FACTS), "[2026-01-02] Plays Zorkmid on Sundays\n");
    assert!(!is_kept(&home, "Zork\n"));
    assert_eq!(
        (session.catch_up().unwrap(), session.apply(&UNDO).unwrap_err()),
        (vec![], Refusal::NothingToUndo)
    );
}

#[test]
fn what_an_item_said_before_it_was_overwritten_is_not_forgotten_with_it() {
    let good = "[2026-01-01] Deploys go out on Fridays only\n§\n[2026-01-02] Beta\n";
    let home =
        TestHome::with(&[(FACTS, good), (&format!("{NOTES}/a.md"), &note("a", "Deploys need a tag."))]);
    let (before, session) = (home.snapshot(), home.begin());
    home.change(FACTS, "Deploys go out on Fridays only", "Her door opens with quokka");
    home.write(format!("{NOTES}/a.md"), note("a", "Her safe opens with quokka"));
    session.catch_up().unwrap();
    let private = targets([&find(&session, Kind::Fact, "quokka"), &find(&session, Kind::Note, "quokka")]);
    session.apply(&Action::Reject { items: private.clone() }).unwrap();
    forget(&session, private);
    home.assert_is(&before);
    assert!(!is_kept(&home, "quokka"));
    assert_eq!(session.catch_up().unwrap(), []);
}

#[test]
fn notes_and_entities_that_say_more_survive() {
    let entity = |name| {
        format!(
            r#"{{"type":"entity","name":"{name}","entityType":"person","observations":["Works at Acme Corporation"]}}"#
        ) + "\n"
    };
    let (db, ci) = (format!("{NOTES}/db.md"), format!("{NOTES}/ci.md"));
    let home = TestHome::with(&[
        (&db, &note("db", "See above.")),
        (&ci, &note("ci", "See above.")),
        (GRAPH, &(entity("Alice") + &entity("Bob"))),
    ]);
    let session = home.begin();
    let forgotten = forget(
        &session,
        targets([&find(&session, Kind::Note, "db"), &find(&session, Kind::Entity, "Alice")]),
    );
    assert_eq!((home.read(&ci), home.read(GRAPH)), (note("ci", "See above."), entity("Bob")));
    assert_eq!(left(&forgotten), [home.path(ci), home.path(GRAPH)]);
}

#[test]
fn it_follows_an_item_through_approval_edits_and_the_archive() {
    let described =
        note("addr", "Use it for deliveries.").replace("About addr", "Her address is 12 Quokka Street");
    let home = TestHome::with(&[
        (QUEUE, &suggestion("memory", "She lives at 7 Wombat Lane, door code 4411", None)),
        (&format!("{NOTES}/addr.md"), &described),
        (INDEX, "- [Address](addr.md) — on Quokka Street\n"),
    ]);
    let session = home.begin();
    session.apply(&approve(&items(&session, Kind::Suggestion))).unwrap();
    session
        .apply(&edit(
            &find(&session, Kind::Fact, "Wombat"),
            Fields::text("Lives at 7 Wombat Lane, door code 4411"),
        ))
        .unwrap();
    let both = || targets([&find(&session, Kind::Fact, "Wombat"), &find(&session, Kind::Note, "deliveries")]);
    session.apply(&Action::Archive { items: both() }).unwrap();
    forget(&session, both());
    assert!(!is_kept(&home, "Wombat") && !is_kept(&home, "Quokka"));
}

#[test]
fn escaped_copies_go_and_those_out_of_reach_are_named() {
    let (text, user, locked) = ("用户住在上海张江路", ".dsh/memories/USER.md", format!("{NOTES}/locked.md"));
    let escaped: String = text.encode_utf16().map(|unit| format!("\\u{unit:04x}")).collect();
    let graph = format!(r#"{{"type":"entity","name":"U","entityType":"t","observations":["{escaped}"]}}"#);
    let home = TestHome::with(&[
        (FACTS, text),
        (user, text),
        (GRAPH, &graph),
        (&locked, &format!("Quoted: {text}")),
    ]);
    let mut permissions = home.path(&locked).metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(home.path(&locked), permissions).unwrap();
    let session = home.begin();
    session.hide_path(&home.path(user)).unwrap();
    let also = [find(&session, Kind::Entity, "U").id].into();
    let forgotten = session
        .forget(&ForgetRequest { also, ..of_items(targets([&find(&session, Kind::Fact, text)])) })
        .unwrap();
    assert_eq!(left(&forgotten), [home.path(locked), home.path(user)]);
    assert!(home.read(GRAPH).contains("(forgotten)") && !is_kept(&home, &escaped));
}

#[test]
fn the_wording_that_an_item_had_in_a_large_batch_goes_with_it() {
    let words = |nth: usize| {
        (0..6).map(|part| Id::of(format!("{nth} {part}")).to_string()).collect::<Vec<_>>().join(" ")
    };
    let queue: String =
        (0..100).map(|nth| suggestion("memory", &format!("{} quokka{nth}x", words(nth)), None)).collect();
    let home = TestHome::with(&[(QUEUE, &queue)]);
    let session = home.begin();
    let approval = |(nth, item): (usize, &Item)| Approval {
        fields: Some(Fields::text(words(nth))),
        ..Target::from(item).into()
    };
    let approvals = items(&session, Kind::Suggestion).iter().enumerate().map(approval).collect();
    session.apply(&Action::Approve { items: approvals }).unwrap();
    forget(&session, targets([&find(&session, Kind::Fact, &words(57))]));
    assert!(!is_kept(&home, "quokka57x") && is_kept(&home, "quokka58x"));
}

#[test]
fn an_earlier_wording_is_told_from_hundreds_that_read_almost_the_same() {
    let common =
        "The nightly backup of the staging database runs on the build server and is kept for a month";
    let queue: String = (0..500)
        .map(|nth| suggestion("memory", &format!("{common}, host{nth}, quokka{nth}x"), None))
        .collect();
    let home = TestHome::with(&[(QUEUE, &queue)]);
    let session = home.begin();
    let approval = |(nth, item): (usize, &Item)| Approval {
        fields: Some(Fields::text(format!("Staging is backed up nightly on the build server: host{nth}."))),
        ..Target::from(item).into()
    };
    let approvals = items(&session, Kind::Suggestion).iter().enumerate().map(approval).collect();
    session.apply(&Action::Approve { items: approvals }).unwrap();
    forget(&session, targets([&find(&session, Kind::Fact, "host457.")]));
    assert!(!is_kept(&home, "quokka457x") && is_kept(&home, "quokka458x"));
}

#[test]
fn a_renamed_note_is_followed_by_its_text_though_it_took_its_neighbours_description() {
    let text = |host: &str| format!("The staging database lives on host {host} and is backed up nightly.");
    let described = |name: &str, about: &str, host: &str| {
        note(name, &text(host)).replace(&format!("About {name}"), about)
    };
    let at = |name: &str| format!("{NOTES}/{name}.md");
    let home = TestHome::with(&[
        (INDEX, "# Index\n"),
        (&at("a"), &described("a", "Where to find preproduction data", "quokka")),
        (&at("b"), &described("b", "Staging host", "wombat")),
    ]);
    let session = home.begin();
    for (old, new) in [("quokka", "alpha"), ("wombat", "bravo")] {
        session.apply(&edit(&find(&session, Kind::Note, old), Fields::text(text(new)))).unwrap();
    }
    for (old, new, host) in [("a", "c", "alpha"), ("b", "d", "bravo")] {
        home.remove(at(old));
        home.write(at(new), described(new, "Staging host", host));
    }
    session.catch_up().unwrap();
    forget(&session, targets([&find(&session, Kind::Note, "alpha")]));
    assert!(!is_kept(&home, "quokka") && is_kept(&home, "wombat"));
}

#[test]
fn a_notes_line_goes_whole_however_it_is_linked_and_wherever_it_is_listed() {
    for (name, link) in
        [("my note", "my%20note"), ("猫", "%E7%8C%AB"), ("café", "./cafe\u{301}"), ("plain", "plain")]
    {
        for (folder, list) in [("", "MEMORY.md"), ("archive/", "archive/old-index.md")] {
            let (own, list) = (format!("{NOTES}/{folder}{name}.md"), format!("{NOTES}/{list}"));
            let lines = format!("- [Quokka]({link}.md) — wombat\n  numbat\n- [Other](other.md) — echidna\n");
            let home = TestHome::with(&[(INDEX, ""), (&list, &lines), (&own, &note("locker", SECRET))]);
            let session = home.begin();
            let target = targets([&find(&session, Kind::Note, SECRET)]);
            session.apply(&Action::Delete { items: target.clone() }).unwrap();
            forget(&session, target);
            let kept = ["Quokka", "wombat", "numbat", "echidna"].map(|word| is_kept(&home, word));
            assert_eq!(kept, [false, false, false, true], "{link} in {list}");
        }
    }
}
