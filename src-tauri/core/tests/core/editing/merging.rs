//! What an agent writes under an open editor is never erased.

use memtend_core::features::actions::edit::merged;
use memtend_core::features::library::changes::Correct;

use super::*;

#[track_caller]
fn conflict<T: std::fmt::Debug>(result: Result<T>) -> EditConflict {
    match result {
        Err(Refusal::EditConflict { conflict }) => *conflict,
        other => panic!("no conflict: {other:?}"),
    }
}

#[test]
fn correct_keeps_a_line_that_an_agent_appended_and_leaves_it_for_review() {
    for ending in ["\n", "\r\n"] {
        let home = home_with_note("Deploy", "How", "How", "Use Heroku.\nTag first.");
        home.write(NOTE, home.read(NOTE).replace('\n', ending));
        let session = home.begin();
        let note = the_note(&session);
        home.append(NOTE, &format!("Never on Fridays.{ending}"));
        let edits = vec![typed(note.id, Part::Text, &note.text, "Use Fly.\nTag first.")];
        session.apply(&Correct { edits, archive: Vec::new() }).unwrap();
        assert!(
            home.read(NOTE).ends_with(&"\n\nUse Fly.\nTag first.\nNever on Fridays.\n".replace('\n', ending))
        );
        assert_eq!(inbox(&session).len(), 1);
    }
}

#[test]
fn the_inboxs_edit_keeps_an_appended_line_and_settles_the_row_only_once_it_was_shown() {
    for was_shown in [true, false] {
        let home = TestHome::with(&[(FACTS, "[2026-01-01] Tea\n")]);
        let session = home.begin();
        home.append(FACTS, "§\n[2026-01-02] Deploys need a tag from the release manager.\n");
        session.catch_up().unwrap();
        let opened = find(&session, Kind::Fact, "Deploys");
        home.append(FACTS, "Ask Ana.\n");
        session.catch_up().unwrap();

        let shown = if was_shown { find(&session, Kind::Fact, "Deploys") } else { opened.clone() };
        let Edit { fields, base, .. } =
            typed(opened.id, Part::Text, &opened.text, "Deploys need a signed tag.");
        let approval = Approval { fields: Some(fields), base, ..Target::from(&shown).into() };
        session.apply(&Action::Approve { items: vec![approval] }).unwrap();
        assert_eq!(
            home.read(FACTS),
            "[2026-01-01] Tea\n§\n[2026-01-02] Deploys need a signed tag.\nAsk Ana.\n"
        );
        assert_eq!(inbox(&session).len(), usize::from(!was_shown));
    }
}

#[test]
fn a_short_fact_is_followed_however_much_is_appended_to_it() {
    let added = "Whoever is on call that week also books the meeting room, and orders the biscuits.\n";
    let home = TestHome::with(&[(FACTS, "[2026-01-01] Tea\n")]);
    let session = home.begin();
    let fact = find(&session, Kind::Fact, "Tea");
    home.append(FACTS, added);
    save(&session, typed(fact.id, Part::Text, "Tea", "Coffee")).unwrap();
    assert_eq!(home.read(FACTS), format!("[2026-01-01] Coffee\n{added}"));
}

#[test]
fn a_choice_of_side_is_about_the_conflicting_lines_alone() {
    const PAD: &str = ".dsh/memories/scratch.md";
    let home = TestHome::with(&[(PAD, "one\nthe agent's two\nthree\nfour\nfive\n")]);
    let save = |base: &str, text: &str| {
        home.open().apply(&Action::Scratch { text: text.into(), base: Some(base.into()) })
    };
    let found = conflict(save("one\ntwo\nthree\nfour\n", "one\nmy two\nthree\nFOUR\n"));
    assert_eq!(
        found.lines,
        [ConflictingLines { mine: "my two\n".into(), theirs: "the agent's two\n".into() }]
    );
    assert_eq!(found.keeping_mine, "one\nmy two\nthree\nFOUR\nfive\n");
    assert_eq!(found.keeping_theirs, "one\nthe agent's two\nthree\nFOUR\nfive\n");
    assert_eq!(found.keeping_both.unwrap(), "one\nthe agent's two\nmy two\nthree\nFOUR\nfive\n");

    // The choice does not reach what is written while it is being made.
    home.append(PAD, "six\n");
    save(&found.current, &found.keeping_mine).unwrap();
    assert_eq!(home.read(PAD), "one\nmy two\nthree\nFOUR\nfive\nsix\n");
    home.change(PAD, "my two", "a third two");
    assert_eq!(conflict(save(&found.current, &found.keeping_mine)).lines[0].theirs, "a third two\n");
}

#[test]
fn keeping_both_keeps_each_sides_passage_together_and_a_line_that_one_side_removed() {
    let both =
        |base, mine, theirs| conflict(merged(Id::default(), Part::Text, base, mine, theirs)).keeping_both;
    assert_eq!(both("a\nb\nz", "m1\nm2\nz", "t1\nt2\nz").unwrap(), "t1\nt2\nm1\nm2\nz");
    assert_eq!(both("a\nb\nz", "a\nz", "a\nb!\nz").unwrap(), "a\nb!\nz");
    assert_eq!(both("a\nb\nz", "a\nb!\nz", "a\nz").unwrap(), "a\nb!\nz");
    assert_eq!(both("端口 80", "端口 81", "端口 82").unwrap(), "端口 82\n端口 81");
}

#[test]
fn details_do_not_overwrite_an_index_line_or_description_that_changed_meanwhile() {
    let home = home_with_note("Deploy", "old hook", "Old words", "Body");
    let session = home.begin();
    let note = the_note(&session).id;
    home.change(INDEX, "old hook", "their hook");
    home.change(NOTE, "Old words", "Their words.");
    let before = home.snapshot();

    let hook = conflict(save(&session, typed(note, Part::Hook, "old hook", "my hook")));
    assert_eq!((hook.part, hook.keeping_both.as_deref()), (Part::Hook, Some("their hook; my hook")));
    let description = conflict(save(&session, typed(note, Part::Description, "", "Mine")));
    assert_eq!((&*description.keeping_mine, &*description.keeping_theirs), ("Mine", "Their words."));
    home.assert_is(&before);

    save(&session, typed(note, Part::Title, "Deploy", "Shipping")).unwrap();
    assert_eq!(home.read(INDEX), "- [Shipping](deploy.md) — their hook\n");
}

#[test]
fn an_entity_keeps_an_observation_that_was_added_meanwhile() {
    let line = |observations: &[&str]| {
        let entity = serde_json::json!({"type": "entity", "name": "Ana", "entityType": "person", "observations": observations});
        format!("{entity}\n")
    };
    let home = TestHome::with(&[(GRAPH, &line(&["Likes tea"]))]);
    let session = home.begin();
    let entity = find(&session, Kind::Entity, "Ana");
    home.write(GRAPH, line(&["Likes tea", "Lives in Porto"]));
    save(&session, typed(entity.id, Part::Text, &entity.text, "Likes coffee")).unwrap();
    assert_eq!(find(&session, Kind::Entity, "Ana").text, "Likes coffee\nLives in Porto");
}

/// Every way for two sides to keep, change, remove or add to each of three lines.
#[test]
fn no_outcome_of_a_merge_drops_a_new_line_that_was_not_shown_as_conflicting() {
    let lines = ["alpha apples and pears", "bravo 1234 5678", "charlie xylophone quartz"];
    let version = |side: &str, mut choices: usize| {
        let mut text = String::new();
        for (nth, line) in lines.iter().enumerate() {
            text += &match choices % 4 {
                0 => format!("{line}\n"),
                1 => format!("{line} {side}\n"),
                2 => String::new(),
                _ => format!("{line}\n{side} adds {nth}\n"),
            };
            choices /= 4;
        }
        text
    };
    let base = version("", 0);
    for choices in 0..64 * 64 {
        let (mine, theirs) = (version("me", choices % 64), version("agent", choices / 64));
        let (outcomes, shown) = match merged(Id::default(), Part::Text, &base, &mine, &theirs) {
            Ok(text) => (vec![text], String::new()),
            refused => {
                let found = conflict(refused);
                let both = found.keeping_both.unwrap();
                let mut new = mine.lines().chain(theirs.lines()).filter(|line| !lines.contains(line));
                assert!(new.all(|line| both.contains(line)), "{mine}+\n{theirs}=\n{both}");
                let shown = found.lines.iter().map(|lines| format!("{}{}", lines.mine, lines.theirs));
                (vec![found.keeping_mine, found.keeping_theirs], shown.collect())
            }
        };
        for line in mine.lines().chain(theirs.lines()).filter(|line| !lines.contains(line)) {
            let is_kept = outcomes.iter().all(|text| text.contains(line));
            assert!(is_kept || shown.contains(line), "{line:?} of\n{mine}+\n{theirs}={outcomes:?}");
        }
    }
}

#[test]
fn an_edit_follows_each_rename_of_a_note_that_waits_as_new() {
    let home = home_with_note("Zzz", "zzz", "Steps", "Tag first.");
    let session = home.begin();
    let [first, second, third] = ["one.md", "two.md", "three.md"].map(|name| NOTE.replace("deploy.md", name));
    home.write(&first, note("ports", "Use 8080."));
    session.catch_up().unwrap();
    let edit = typed(find(&session, Kind::Note, "8080").id, Part::Text, "Use 8080.", "Use 9090.");
    for (from, to) in [(&first, &second), (&second, &third)] {
        std::fs::rename(home.path(from), home.path(to)).unwrap();
        session.catch_up().unwrap();
    }
    save(&home.open(), edit).unwrap();
    assert!(home.read(&third).ends_with("Use 9090.\n"));
    assert!(!home.path(&first).exists() && !home.path(&second).exists());
}

#[test]
fn an_edit_follows_a_note_that_an_agent_renames_under_it() {
    let home = home_with_note("Zzz", "zzz", "Steps", "Tag first.");
    let session = home.begin();
    let edit = typed(the_note(&session).id, Part::Text, "Tag first.", "Tag first. Then push.");
    let renamed = NOTE.replace("deploy.md", "release.md");
    std::fs::rename(home.path(NOTE), home.path(&renamed)).unwrap();
    session.catch_up().unwrap();
    save(&session, edit).unwrap();
    assert!(home.read(&renamed).ends_with("Tag first. Then push.\n"));
    assert!(!home.path(NOTE).exists());
}
