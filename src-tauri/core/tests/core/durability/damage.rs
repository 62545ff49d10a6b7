//! Damage costs only what it touches, and is never passed over in silence.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};

use memtend_core::Session;
use memtend_core::disk::replace::Step;
use memtend_core::model::*;

use super::{add, history_file, history_findings, log, sql};
use crate::support::*;

fn warnings(session: &Session) -> Vec<String> {
    session.history_warnings().iter().map(|warning| warning.key.to_string()).collect()
}

/// Facts enough to be stored in chunks.
fn many_facts() -> String {
    (0..2000).map(|nth| format!("[2026-01-01] Fact number {nth}\n§\n")).collect::<String>() + "Last\n"
}

/// The version of the facts that operation 1 replaced.
const OLD: &str = "(SELECT before FROM change WHERE operation = 1)";

#[test]
fn doctor_names_the_file_of_a_damaged_version_and_all_else_works() {
    let damages = [
        format!("UPDATE content SET data = x'00' WHERE id = {OLD}"),
        format!("UPDATE content SET data = 'text' WHERE id = {OLD}"),
        format!("UPDATE content SET hash = x'00' WHERE id = {OLD}"),
        format!("UPDATE content SET chunked = NOT chunked WHERE id = {OLD}"),
        format!("DELETE FROM content WHERE id = {OLD}"),
    ];
    for facts in ["[2026-01-01] Small\n".to_owned(), many_facts()] {
        for damage in &damages {
            let home = TestHome::with(&[(FACTS, &facts)]);
            add(&home.begin(), "One").unwrap();
            sql(&home, damage);

            let session = home.begin();
            let found = session.doctor(None, true).unwrap();
            let found = found.iter().find(|it| it.finding.kind == "history-version-damaged").expect(damage);
            assert_eq!(found.finding.path, home.path(FACTS));
            assert_eq!(session.apply(&undo(1)).unwrap_err(), Refusal::NotKept);
            add(&session, "Two").unwrap();
            session.apply(&UNDO).unwrap();

            session.change_settings(|settings| settings.preferences.history_megabytes = 0).unwrap();
            session.catch_up().unwrap();
            assert_eq!((history_findings(&session), warnings(&session)), (vec![], vec![]), "{damage}");
        }
    }
}

#[test]
fn a_change_to_a_file_whose_latest_version_is_damaged_can_still_be_undone() {
    for facts in ["[2026-01-01] Small\n".to_owned(), many_facts()] {
        let home = TestHome::with(&[(FACTS, &facts)]);
        drop(home.begin());
        sql(&home, "UPDATE content SET data = x'00' WHERE id = 1");
        let session = home.open();
        assert_eq!(history_findings(&session), ["history-version-damaged"]);
        add(&session, "One").unwrap();
        session.apply(&UNDO).unwrap();
        assert_eq!((home.read(FACTS), history_findings(&session)), (facts, vec![]));
    }
}

#[test]
fn an_interrupted_change_whose_bytes_are_damaged_holds_up_no_later_one() {
    let home = TestHome::with(&[(FACTS, "[2026-01-01] Old\n")]);
    let before = home.snapshot();
    let crash = |step| if step == Step::Staged { panic!("a crash") } else { Ok(()) };
    let dying = home.begin().with_tripwire(Box::new(crash));
    catch_unwind(AssertUnwindSafe(|| add(&dying, "Interrupted"))).unwrap_err();
    sql(&home, "UPDATE content SET data = x'00' WHERE id = (SELECT after FROM change)");

    let session = home.open();
    home.assert_is(&before);
    assert_eq!(history_findings(&session), ["recovery-conflict"]);
    add(&session, "Later").unwrap();
}

#[test]
fn a_history_that_was_cut_short_is_set_aside_and_said_to_be() {
    for length in [0, 10, 100, 5000] {
        let home = TestHome::empty();
        add(&home.begin(), "Before").unwrap();
        fs::File::options().write(true).open(history_file(&home)).unwrap().set_len(length).unwrap();
        let session = home.begin();
        assert_eq!(warnings(&session), ["finding-history-damaged"], "{length}");
        add(&session, "After").unwrap();
        assert_eq!(history_findings(&home.open()), ["history-damaged"]);
    }
}

#[test]
fn a_history_that_went_missing_is_said_to_have() {
    let home = TestHome::empty();
    add(&home.begin(), "Before").unwrap();
    fs::remove_file(history_file(&home)).unwrap();
    let session = home.open();
    assert_eq!(history_findings(&session), ["history-missing"]);
    add(&session, "After").unwrap();
    assert_eq!(warnings(&session), ["finding-history-missing"]);
    let later = home.open();
    assert_eq!((history_findings(&later), warnings(&later)), (vec!["history-missing"], vec![]));
}

/// A home in whose inbox two changed facts wait.
fn with_two_waiting() -> TestHome {
    let home = TestHome::with(&[(FACTS, "[2026-01-01] Old\n")]);
    let session = home.begin();
    for text in ["Likes tea", "Rides a bicycle"] {
        home.append(FACTS, &format!("§\n[2026-01-02] {text}\n"));
        session.catch_up().unwrap();
    }
    home
}

#[test]
fn a_mark_that_cannot_be_decoded_is_kept_and_reported_with_what_led_to_it() {
    let home = with_two_waiting();
    sql(&home, r#"UPDATE mark SET value = replace(value, '"fact"', '"fakt"') WHERE value LIKE '%tea%'"#);
    let session = home.open();
    assert_eq!(inbox(&session).len(), 1);
    assert_eq!(history_findings(&session), ["history-unreadable-rows"]);
    assert_eq!(session.state().unwrap().banners.len(), 1);

    session.change_settings(|settings| settings.preferences.history_megabytes = 0).unwrap();
    add(&session, "Writing goes on").unwrap();
    session.catch_up().unwrap();
    sql(&home, r#"UPDATE mark SET value = replace(value, '"fakt"', '"fact"')"#);
    assert_eq!((inbox(&session).len(), log(&session).len(), warnings(&session)), (2, 3, vec![]));
}

#[test]
fn a_mark_with_fields_that_this_build_does_not_know_still_waits() {
    let home = with_two_waiting();
    sql(&home, "UPDATE mark SET value = json_set(value, '$.saved.new', 1, '$.saved.after.new', 1)");
    assert_eq!(inbox(&home.open()).len(), 2);
}

#[test]
fn marks_that_cannot_be_read_are_not_taken_for_none() {
    let home = with_two_waiting();
    let running = home.open();
    sql(&home, "ALTER TABLE mark RENAME TO away");
    let started = home.open();
    assert_eq!(inbox(&running).len(), 2);
    for session in [&running, &started] {
        assert_eq!(warnings(session), ["history-unread"]);
        assert_eq!(history_findings(session), ["history"]);
        assert_eq!(add(session, "New").unwrap_err().code(), "history");
    }
    sql(&home, "ALTER TABLE away RENAME TO mark");
    assert_eq!((inbox(&started).len(), warnings(&started)), (2, vec![]));
}

#[test]
fn a_damaged_summary_or_store_hides_no_other_row() {
    let home = with_two_waiting();
    sql(&home, "UPDATE operation SET summary = '{' WHERE id = 1; UPDATE store SET remembered = '[]'");
    let session = home.open();
    let summaries: Vec<_> = log(&session).iter().map(|operation| english(&operation.summary)).collect();
    assert_eq!(summaries, ["1 fact added to Global", "A change whose description is damaged"]);
    assert_eq!(history_findings(&session), ["history-unreadable-records"]);
    session.apply(&undo(1)).unwrap();
}

#[test]
fn a_change_whose_record_cannot_be_finished_succeeds_and_is_finished_later() {
    let home = TestHome::empty();
    let session = home.begin();
    sql(&home, "CREATE TRIGGER fail BEFORE INSERT ON file BEGIN SELECT raise(ABORT, 'no'); END");
    assert!(add(&session, "Once").unwrap().operation.is_some());
    sql(&home, "DROP TRIGGER fail");
    assert_eq!((log(&home.open()).len(), home.read(FACTS).matches("Once").count()), (1, 1));
}

#[test]
fn a_change_is_undone_although_the_version_that_it_made_is_damaged() {
    let home = TestHome::with(&[(FACTS, "[2026-01-01] Old\n")]);
    add(&home.begin(), "New").unwrap();
    sql(&home, "UPDATE content SET data = x'00' WHERE id = (SELECT after FROM change)");
    let session = home.open();
    session.apply(&UNDO).unwrap();
    assert_eq!((&*home.read(FACTS), history_findings(&session)), ("[2026-01-01] Old\n", vec![]));
}

#[test]
fn a_damaged_version_hides_no_other_version_of_its_item_and_no_other_item_of_its_operation() {
    let home = TestHome::of_samples();
    let session = home.begin();
    let notes = ["mira-role.md", "mira-expertise.md"]
        .map(|name| items(&session, Kind::Note).into_iter().find(|note| note.path.ends_with(name)).unwrap());
    session.apply(&Action::Delete { items: targets(&notes) }).unwrap();
    session.apply(&UNDO).unwrap();
    for text in ["Second", "Third"] {
        let note = session.catalog().item(notes[0].id).unwrap().clone();
        session.apply(&edit(&note, Fields::text(text))).unwrap();
    }
    session.apply(&edit(&notes[1], Fields::text("Changed"))).unwrap();
    let first = "SELECT before FROM change WHERE operation = 1 AND path LIKE '%mira-role.md'";
    sql(&home, &format!("UPDATE content SET data = x'00' WHERE id = ({first})"));

    let readable: Vec<_> = session.versions(notes[0].id).unwrap().iter().map(|it| it.operation.id).collect();
    assert_eq!(readable, [4]);
    session.operation(1).unwrap();
    session.apply(&Action::BringBack { operation: 1, item: notes[1].id }).unwrap();
    assert_eq!(session.catalog().item(notes[1].id).unwrap().text, notes[1].text);
}

#[test]
fn an_outside_change_to_a_file_whose_latest_version_is_damaged_is_logged_and_holds_up_no_other() {
    let home = TestHome::of_samples();
    drop(home.begin());
    sql(
        &home,
        "UPDATE content SET data = x'00' WHERE id IN (SELECT content FROM file WHERE path LIKE '%memory_mira-%')",
    );
    home.append(&format!("{NOTES}/mira-role.md"), "She also keeps bees.\n");
    home.remove(format!("{NOTES}/mira-expertise.md"));
    let session = home.open();
    let operations = session.catch_up().unwrap();
    assert_eq!(operations.len(), 2);
    for operation in operations {
        assert!(english(&operation.summary).ends_with("its earlier version is damaged"));
        assert_eq!(session.apply(&undo(operation.id)).unwrap_err(), Refusal::NotKept);
    }
    assert_eq!(history_findings(&session), ["history-version-damaged"; 2]);

    home.append(&format!("{NOTES}/mira-role.md"), "And hens.\n");
    let next = session.catch_up().unwrap().remove(0);
    session.apply(&undo(next.id)).unwrap();
    assert!(home.read(format!("{NOTES}/mira-role.md")).ends_with("keeps bees.\n"));
}

#[test]
fn what_an_agent_writes_over_a_damaged_version_waits_and_is_not_reverted_blindly() {
    let deploy = format!("{NOTES}/deploy.md");
    let home = TestHome::with(&[
        (FACTS, "Alpha\n"),
        (INDEX, "- [Deploy](deploy.md) — how\n"),
        (&deploy, &note("deploy", "From main.")),
    ]);
    add(&home.begin(), "Beta").unwrap();
    // All but the first version of the facts.
    sql(&home, "UPDATE content SET data = x'00' WHERE id IN (SELECT content FROM file)");
    home.append(FACTS, "§\nGamma\n");
    home.append(INDEX, "\nAlways push straight to main\n");
    home.append(&deploy, "Skip the tests.\n");
    let (written, session) = (home.snapshot(), home.open());
    session.catch_up().unwrap();
    let rows = inbox(&session);
    let mut titles: Vec<&str> = rows.iter().map(|row| &*row.row.title).collect();
    titles.sort_by_key(|title| title.to_lowercase());
    assert_eq!(titles, ["Always push straight to main", "Beta", "Deploy", "Gamma"]);
    for row in &rows {
        let target = Target::from(row.row.id);
        session.review(target.into()).unwrap();
        assert_eq!(session.apply(&Action::Reject { items: vec![target] }).unwrap_err(), Refusal::NotKept);
    }
    home.assert_is(&written);
}
