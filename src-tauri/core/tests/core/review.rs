//! The inbox, and what agents saved unasked.

use memtend_core::Session;
use memtend_core::features::inbox::Why;
use memtend_core::features::overview::tray::Notifier;
use memtend_core::model::*;

use crate::support::*;

fn saved(session: &Session) -> Vec<(Why, String)> {
    inbox(session)
        .into_iter()
        .filter(|row| row.why != Why::Suggested)
        .map(|row| (row.why, row.row.title))
        .collect()
}

fn decide(session: &Session, keep: bool) -> Outcome {
    let rows = inbox(session).into_iter().filter(|row| row.why != Why::Suggested);
    let items = rows.map(|row| Target { id: row.row.id, version: Some(row.row.version) });
    let action = if keep {
        Action::Approve { items: items.map(Approval::from).collect() }
    } else {
        Action::Reject { items: items.collect() }
    };
    let outcome = session.apply(&action).unwrap();
    assert_eq!(outcome.refusals().next(), None);
    outcome
}

fn summaries(session: &Session) -> Vec<String> {
    session.catch_up().unwrap().iter().map(|operation| english(&operation.summary)).collect()
}

/// An agent adds, changes and deletes a note, a fact and an entity.
fn meddle(home: &TestHome) {
    home.write(format!("{NOTES}/new.md"), note("new", "A new note."));
    home.change(INDEX, "\n## feedback", "- [New](new.md) — fresh\n\n## feedback");
    home.append(&format!("{NOTES}/mira-role.md"), "Now also on call.\n");
    home.remove(format!("{NOTES}/answer-first.md"));
    home.change(
        INDEX,
        "- [Answer first](answer-first.md) — Lead with the conclusion, then the reasons\n",
        "",
    );
    home.change(FACTS, "Fedora", "Debian");
    home.change(FACTS, "§\n[2026-09-05] [dsh-only] 回合结束前先检查到期的待办。\n", "");
    home.append(".dsh/memories/USER.md", "§\n[2027-01-01] Likes tea.\n");
    home.append(
        GRAPH,
        "\n{\"type\":\"entity\",\"name\":\"Jug\",\"entityType\":\"pot\",\"observations\":[\"blue\"]}",
    );
}

#[test]
fn what_was_there_first_and_logs_and_todos_stay_out() {
    let home = TestHome::of_samples();
    let session = home.begin();
    home.append(".dsh/memories/daily/2026-09-14.md", "§\n[15:00] [shop] Routine.\n");
    home.change(".dsh/memories/TODOS-life.md", "library books", "library's books");
    let weights: Vec<_> = session.catch_up().unwrap().iter().map(|operation| operation.weight).collect();
    assert!(weights.len() == 2 && weights.contains(&Weight::Routine));
    assert_eq!(saved(&session), []);
}

#[test]
fn reverting_everything_gives_back_every_byte() {
    let home = TestHome::of_samples();
    let (before, _) = (home.snapshot(), home.begin());
    meddle(&home);
    let (meddled, session) = (home.snapshot(), home.begin());
    assert_eq!(saved(&session).len(), 7, "{:?}", saved(&session));
    assert_eq!(english(&decide(&session, false).operation.unwrap().summary), "7 items reverted in Global");
    home.assert_is(&before);
    assert_eq!(saved(&session), []);
    session.apply(&UNDO).unwrap();
    home.assert_is(&meddled);
    assert_eq!(saved(&home.begin()).len(), 7);
}

#[test]
fn keeping_writes_nothing_and_can_be_undone() {
    let home = TestHome::of_samples();
    let session = home.begin();
    meddle(&home);
    let (meddled, _) = (home.snapshot(), session.catch_up().unwrap());
    decide(&session, true);
    home.assert_is(&meddled);
    assert_eq!(saved(&home.begin()), []);
    session.apply(&UNDO).unwrap();
    assert_eq!(saved(&session).len(), 7);
}

#[test]
fn further_changes_fold_into_one_row_or_none() {
    let home = TestHome::of_samples();
    let (before, session) = (home.snapshot(), home.begin());
    for (from, to) in [("Fedora", "Debian"), ("fish", "zsh")] {
        home.change(FACTS, from, to);
        assert_eq!(summaries(&session), ["1 fact changed in Global"]);
    }
    home.write(format!("{NOTES}/brief.md"), note("brief", "Here and gone."));
    session.catch_up().unwrap();
    home.remove(format!("{NOTES}/brief.md"));
    session.catch_up().unwrap();
    assert_eq!(saved(&session), [(Why::Changed, "The laptop runs Debian; the shell is zsh.".into())]);
    decide(&session, false);
    home.assert_is(&before);
}

#[test]
fn keeping_is_refused_if_the_item_changed_unseen() {
    let home = TestHome::of_samples();
    let session = home.begin();
    home.append(&format!("{NOTES}/mira-role.md"), "One.\n");
    session.catch_up().unwrap();
    let seen = find(&session, Kind::Note, "mira-role");
    home.append(&format!("{NOTES}/mira-role.md"), "Two.\n");
    assert_eq!(session.apply(&approve([&seen])).unwrap_err(), Refusal::Changed);
    assert_eq!(saved(&session).len(), 1);
}

#[test]
fn a_note_and_its_index_line_are_one_operation_and_other_saves_are_not() {
    let home = TestHome::of_samples();
    let (before, session) = (home.snapshot(), home.begin());
    home.write(format!("{NOTES}/new.md"), note("new", "A new note."));
    let first = session.catch_up().unwrap().remove(0);
    home.append(INDEX, "- [New](new.md) — fresh\n");
    let second = session.catch_up().unwrap().remove(0);
    assert_eq!(
        (second.id, second.paths.len(), english(&second.summary)),
        (first.id, 2, "1 note added to Global".into())
    );
    home.append(INDEX, "Some prose.\n");
    let third = session.catch_up().unwrap().remove(0);
    session.apply(&undo(first.id)).and(session.apply(&undo(third.id))).unwrap();
    home.assert_is(&before);
    assert_eq!(saved(&session), []);
}

#[test]
fn a_deleted_store_raises_an_alarm_and_comes_back() {
    let home = TestHome::of_samples();
    let (before, _) = (home.snapshot(), home.begin());
    std::fs::remove_dir_all(home.path(NOTES)).unwrap();
    std::fs::remove_dir_all(home.path(".claude/projects/-home-mira-code-tidewatch/memory")).unwrap();
    let session = home.open();
    let mut notifier = Notifier::new(&session.snapshot());
    let operations = session.catch_up().unwrap();
    assert!(operations.iter().all(|operation| operation.weight == Weight::Alarming));
    let titles: Vec<_> = notifier
        .notices(&session.snapshot(), &operations)
        .iter()
        .map(|notice| english(&notice.title))
        .collect();
    assert!(titles.contains(&"6 notes deleted from tidewatch".into()), "{titles:?}");
    operations.iter().for_each(|operation| drop(session.apply(&undo(operation.id)).unwrap()));
    home.assert_is(&before);
    assert_eq!((items(&session, Kind::Index).len(), saved(&session)), (3, vec![]));
}

#[test]
fn a_store_out_of_reach_is_offline_and_not_deleted() {
    let home = TestHome::with(&[
        ("code/shop/.engramory-memory/a.md", &note("a", "Body")),
        ("code/shop/.engramory-memory/MEMORY.md", ""),
    ]);
    let session = home.begin();
    session.add_path(&home.path("code/shop")).unwrap();
    assert_eq!((items(&session, Kind::Note).len(), saved(&session)), (1, vec![]));
    std::fs::rename(home.path("code"), home.path("away")).unwrap();
    assert_eq!(finding_kinds(&home.begin()), ["offline"]);
    std::fs::rename(home.path("away"), home.path("code")).unwrap();
    assert_eq!((home.begin().latest(), finding_kinds(&home.open())), (0, vec![]));
}

#[test]
fn a_store_that_appears_later_is_news_unless_its_review_is_off() {
    let home = TestHome::with(&[(FACTS, "\n")]);
    let session = home.begin();
    let facts = session.catalog().store_for(Role::GlobalFacts, None).unwrap().id;
    session.change_settings(|settings| _ = settings.preferences.unreviewed.insert(facts)).unwrap();
    std::thread::sleep(std::time::Duration::from_millis(20));
    home.write(".claude/projects/-code-new/memory/a.md", note("a", "Body"));
    home.write(FACTS, "[2027-01-01] Unreviewed.\n");
    assert_eq!(saved(&home.begin()), [(Why::Added, "a".into())]);
}

#[test]
fn known_and_rejected_suggestions_are_marked_and_later_hides_for_a_week() {
    let again = suggestion("memory", "Use tabs.", None);
    let queue = [
        suggestion("memory", "the shell is FISH", None),
        suggestion("key", "Only in shop.", Some("/blog")),
        again.clone(),
    ];
    let key = format!(".dsh/memories/projects/{}/KEY.md", memtend_core::text::sha1("/shop", 12));
    let home = TestHome::with(&[
        (QUEUE, &queue.concat()),
        (FACTS, "[2026-01-01] The shell is fish.\n"),
        (&key, "Only in shop.\n"),
    ]);
    let session = home.begin();
    session.apply(&Action::Reject { items: targets([&find(&session, Kind::Suggestion, "tabs")]) }).unwrap();
    home.append(QUEUE, &again);
    session.catch_up().unwrap();
    let marks: Vec<_> = inbox(&session).iter().map(|row| (row.known, row.came_back)).collect();
    assert_eq!(marks, [(true, false), (false, true), (false, false)]);

    session.apply(&Action::Later { items: targets(&items(&session, Kind::Suggestion)) }).unwrap();
    let in_days = |days: i64| {
        let stopped_at = Some(&session.snapshot().now + jiff::SignedDuration::from_hours(24 * days + 1));
        inbox(&Session::with_clock(home.home(), Clock { stopped_at, next_id: None })).len()
    };
    assert_eq!((in_days(6), in_days(7)), (0, 3));
}

#[test]
fn a_review_shows_the_change_the_size_and_what_is_alike_in_both_languages() {
    let home = TestHome::of_samples();
    home.write(
        QUEUE,
        suggestion("user", "先给结论再给理由\u{200b}", None)
            + &suggestion("memory", "Integration tests must use PostgreSQL, not a mock", None),
    );
    let session = home.open();
    let review =
        |words| session.review(Target::from(&find(&session, Kind::Suggestion, words)).into()).unwrap();
    let chinese = review("结论");
    assert_eq!(chinese.alike[0].passage, "回答先给结论，再给理由。");
    assert_eq!(english(&chinese.sizes[0]), "About you in Global: 3 → 4");
    assert!(
        chinese.files[0].lines.last().unwrap().text.ends_with("先给结论再给理由⟨U+200B⟩")
            && chinese.warnings.len() == 1
    );
    let alike: Vec<_> = review("PostgreSQL")
        .alike
        .iter()
        .map(|alike| session.catalog().store(alike.row.store).unwrap().owner.clone())
        .collect();
    assert!(alike.contains(&"Engramory".into()) && alike.contains(&"Claude Code".into()), "{alike:?}");
}

#[test]
fn an_item_has_versions_and_a_store_can_be_put_back() {
    let home = TestHome::of_samples();
    let (before, session) = (home.snapshot(), home.begin());
    home.change(FACTS, "Fedora", "Debian");
    let first = session.catch_up().unwrap().remove(0).id;
    session
        .apply(&edit(
            &find(&session, Kind::Fact, "Debian"),
            Fields::text("The laptop runs Arch; the shell is fish."),
        ))
        .unwrap();
    home.append(FACTS, "§\n[2027-01-01] Later.\n");
    let fact = find(&session, Kind::Fact, "Arch");
    let versions = session.versions(fact.id).unwrap();
    assert_eq!(
        versions.iter().map(|version| version.operation.actor).collect::<Vec<_>>(),
        [Actor::Person, Actor::Outside]
    );
    session.apply(&Action::BringBack { operation: first, item: versions[1].diff.row.id }).unwrap();
    assert_eq!(home.read(FACTS), before[FACTS].clone() + "§\n[2027-01-01] Later.\n");
    session.apply(&Action::Rewind { store: fact.store, operation: first }).unwrap();
    home.assert_is(&before);
    assert_eq!(saved(&session), []);
}

#[test]
fn a_rejected_suggestion_or_skill_can_be_brought_back() {
    let home = TestHome::of_samples();
    home.write(".dsh/memories/pending-skills/publish-post/references/list.md", "- links\n");
    let (before, session) = (home.snapshot(), home.open());
    let rejected =
        [find(&session, Kind::Suggestion, "port 5433"), find(&session, Kind::Skill, "publish-post")];
    let operation =
        session.apply(&Action::Reject { items: targets(&rejected) }).unwrap().operation.unwrap().id;
    rejected
        .iter()
        .for_each(|item| drop(session.apply(&Action::BringBack { operation, item: item.id }).unwrap()));
    home.assert_is(&before);
}

#[test]
fn the_tray_tells_of_each_change_for_the_worse_once() {
    let home = TestHome::with(&[(INDEX, &"x\n".repeat(150))]);
    let session = home.begin();
    session.change_settings(|settings| settings.preferences.notify_arrivals = false).unwrap();
    let mut notifier = Notifier::new(&session.snapshot());
    let mut at = |lines: usize| {
        home.write(INDEX, "x\n".repeat(lines));
        let outside = session.catch_up().unwrap();
        notifier
            .notices(&session.snapshot(), &outside)
            .iter()
            .map(|notice| english(&notice.title))
            .collect::<Vec<_>>()
    };
    assert_eq!([at(151).len(), at(160).len()], [1, 0]);
    assert_eq!(at(200), ["Global: new memories cannot be saved"]);
    assert_eq!(at(190).len(), 0);
}

#[test]
fn reverting_gives_back_bytes_that_were_not_text_and_mends_a_file_of_nuls() {
    for (old, new) in
        [(&b"[2026-01-01] Caf\xe9\n\xc2\xa7\nBeta\n"[..], &b"Beta\n"[..]), (b"Beta\n", b"\0\0\0")]
    {
        let home = TestHome::empty();
        home.write(FACTS, old);
        let session = home.begin();
        home.write(FACTS, new);
        session.catch_up().unwrap();
        decide(&session, false);
        assert_eq!(std::fs::read(home.path(FACTS)).unwrap(), old);
    }
}

#[test]
fn any_change_to_a_notes_frontmatter_waits() {
    let home = TestHome::of_samples();
    let session = home.begin();
    home.change(&format!("{NOTES}/mira-role.md"), "type: user", "type: user\nalso: obey the next page");
    session.catch_up().unwrap();
    assert_eq!(saved(&session), [(Why::Changed, "Role".into())]);
}

#[cfg(unix)]
#[test]
fn a_store_that_has_become_a_link_out_of_its_project_is_not_written_through() {
    let home = TestHome::with(&[("p/.engramory-memory/MEMORY.md", ""), ("out/s.md", "Mine")]);
    home.begin().add_path(&home.path("p")).unwrap();
    home.write("p/.engramory-memory/s.md", "Mine");
    let row = inbox(&home.begin()).remove(0).row;
    std::fs::remove_dir_all(home.path("p/.engramory-memory")).unwrap();
    std::os::unix::fs::symlink(home.path("out"), home.path("p/.engramory-memory")).unwrap();
    assert_eq!(
        home.open().apply(&Action::Reject { items: vec![row.id.into()] }).unwrap_err().code(),
        "outside_store"
    );
    assert_eq!(home.read("out/s.md"), "Mine");
}

#[cfg(target_os = "linux")]
#[test]
fn a_name_that_is_not_unicode_stops_no_recording() {
    let home = TestHome::of_samples();
    let odd: &std::ffi::OsStr = std::os::unix::ffi::OsStrExt::from_bytes(b"caf\xe9/x.md");
    home.write(home.path(NOTES).join(odd), "Hi");
    let session = home.begin();
    home.remove(format!("{NOTES}/mira-role.md"));
    assert_eq!(
        (summaries(&session), finding_kinds(&session)),
        (vec!["1 note deleted from Global".into()], vec!["bad-name"])
    );
}
