//! A loss is reviewed, is called large when it is, and is undone without touching what came after it.

use memtend_core::engine::history::History;

use super::*;

const SIX: [&str; 6] = ["alpha", "bravo", "delta", "hotel", "india", "oscar"];

fn alarms(operations: &[Operation]) -> Vec<&Operation> {
    operations.iter().filter(|operation| operation.weight == Weight::Alarming).collect()
}

#[test]
fn undoing_a_deletion_lists_the_notes_again_and_keeps_the_new_one() {
    for is_closed in [false, true] {
        let home = store_with(&listing(&SIX), &SIX);
        let (mut expected, session) = (home.snapshot(), home.begin());
        SIX.iter().for_each(|name| home.remove(at(&format!("{name}.md"))));
        let mut operations = if is_closed { Vec::new() } else { session.catch_up().unwrap() };
        write_note(&home, "fresh", "Starting over.");
        home.write(INDEX, listing(&["fresh"]));
        operations.extend(home.open().catch_up().unwrap());

        let loss = alarms(&operations)[0];
        assert_eq!(english(&loss.summary), "6 notes deleted from Global");
        assert!(alarms(&operations).iter().all(|alarm| alarm.id == loss.id));
        let session = home.begin();
        let warnings = session.review(row(&session, "alpha").into()).unwrap().warnings;
        assert!(english(&warnings[0]).contains("removed at once"));
        session.apply(&undo(loss.id)).unwrap();
        expected.insert(at("fresh.md"), note("fresh", "Starting over."));
        expected.insert(INDEX.into(), listing(&SIX) + &line("fresh", "fresh"));
        home.assert_is(&expected);
        assert_eq!(rows(&session), [(Why::Added, "fresh".into())]);
    }
}

#[test]
fn lines_that_went_after_other_work_come_back_with_their_notes_and_only_once() {
    let home = store_with(&listing(&SIX), &SIX);
    let (before, session) = (home.snapshot(), home.begin());
    SIX.iter().for_each(|name| home.remove(at(&format!("{name}.md"))));
    let deletion = session.catch_up().unwrap().remove(0);
    write_note(&home, "fresh", "Starting over.");
    let addition = session.catch_up().unwrap().remove(0);
    home.write(INDEX, listing(&["fresh"]));
    let rewrite = session.catch_up().unwrap().remove(0);

    session.apply(&undo(deletion.id)).unwrap();
    assert_eq!(home.read(INDEX), listing(&SIX) + &line("fresh", "fresh"));
    session.apply(&undo(rewrite.id)).and(session.apply(&undo(addition.id))).unwrap();
    home.assert_is(&before);
    assert_eq!(rows(&session), []);
}

#[test]
fn an_index_or_a_track_that_is_written_over_is_a_large_loss() {
    let facts: Vec<String> =
        SIX.iter().map(|name| format!("[2026-01-01] The {name} team meets weekly.\n")).collect();
    let new_fact = "[2026-02-02] Prices are in cents.\n";
    let cases = [
        (INDEX, listing(&SIX), "Be brief.\n", listing(&SIX) + "Be brief.\n"),
        (FACTS, facts.join("§\n"), new_fact, facts.join("§\n") + "§\n" + new_fact),
    ];
    for (path, old, new, both) in cases {
        let home = store_with(&listing(&SIX), &SIX);
        home.write(path, old.replace("# Notes of the shop\n\n", ""));
        home.begin();
        home.write(path, new);
        let session = home.open();
        let operations = session.catch_up().unwrap();
        session.apply(&undo(alarms(&operations)[0].id)).unwrap();
        assert_eq!(home.read(path), both.replace("# Notes of the shop\n\n", ""));
    }
}

#[test]
fn tidying_up_is_no_large_loss() {
    let names: Vec<String> = (0..12).map(|nth| format!("note-{nth}")).collect();
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    let home = store_with(&listing(&names), &names);
    let session = home.begin();
    for name in &names {
        std::fs::rename(home.path(at(&format!("{name}.md"))), home.path(at(&format!("new-{name}.md"))))
            .unwrap();
    }
    home.write(INDEX, listing(&names).replace("](", "](new-"));
    let mut operations = session.catch_up().unwrap();
    names[..3].iter().for_each(|name| home.remove(at(&format!("new-{name}.md"))));
    operations.extend(session.catch_up().unwrap());
    assert_eq!((operations.len(), alarms(&operations).len()), (2, 0));
}

#[test]
fn an_open_editor_excuses_a_correction_and_never_a_loss() {
    const BODY: &str = "Deploys go out on Tuesdays.\nAsk Mira before a migration.";
    let alpha = at("alpha.md");
    let facts = "[2026-01-01] The shell is fish.\n§\n[2026-01-02] Prices are in cents.\n";
    let cases = [
        (&*alpha, note("alpha", &BODY.replace("Tuesdays", "Mondays")), 0),
        (&*alpha, note("alpha", &format!("{BODY}\nAnd tell support.")), 0),
        (&*alpha, String::new(), 1),
        (&*alpha, note("alpha", "Deploys go out on Tuesdays."), 1),
        (
            &*alpha,
            note("alpha", "Something else altogether, which is at least as long as all the old text was."),
            1,
        ),
        (INDEX, listing(&["alpha", "bravo"]) + "Be brief.\n", 0),
        (INDEX, listing(&["alpha"]), 1),
        (FACTS, "[2026-01-01] The shell is fish.\n".into(), 1),
        (FACTS, String::new(), 2),
    ];
    for (path, text, waiting) in cases {
        let home = store_with(&listing(&["alpha", "bravo"]), &["bravo"]);
        write_note(&home, "alpha", BODY);
        home.write(FACTS, facts);
        let until = home.begin().snapshot().now.timestamp() + jiff::SignedDuration::from_mins(30);
        let editing = (MarkKind::Editing, Id::of_path(&home.path(path)));
        History::open(&home.home().data).set_mark(editing, &Mark::Until(until)).unwrap();
        home.write(path, &text);
        let session = home.open();
        let actor = session.catch_up().unwrap()[0].actor;
        let expected = if waiting == 0 { Actor::Person } else { Actor::Outside };
        assert_eq!((actor, rows(&session).len()), (expected, waiting), "{path}: {text}");
    }
}
