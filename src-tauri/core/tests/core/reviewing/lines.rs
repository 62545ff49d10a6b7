//! A note's index line belongs to the note, whenever it was written.

use memtend_core::features::display::diff::Fate;

use super::*;

const NAMES: [&str; 4] = ["alpha", "bravo", "delta", "hotel"];

/// An agent rewrites four notes one by one, and their lines at once. Gives the operation that changed each note.
fn rewrite_all(home: &TestHome, session: &Session, index_first: bool, is_closed: bool) -> Vec<OperationId> {
    let look = || if is_closed { Vec::new() } else { session.catch_up().unwrap() };
    let write_index = || {
        home.write(INDEX, listing(&NAMES).replace("— ", "— wrong about "));
        look();
    };
    if index_first {
        write_index();
    }
    let mut operations = Vec::new();
    for name in NAMES {
        write_note(home, name, "A wrong claim.");
        operations.extend(look().last().map(|operation| operation.id));
    }
    if !index_first {
        write_index();
    }
    operations
}

fn all_wrong_but(name: &str) -> String {
    listing(&NAMES).replace("— ", "— wrong about ").replace(&format!("wrong about {name}"), name)
}

#[test]
fn reverting_a_note_reverts_its_line_and_no_other_in_any_order() {
    for (index_first, is_closed) in [(false, false), (true, false), (false, true), (true, true)] {
        let home = store_with(&listing(&NAMES), &NAMES);
        let (before, session) = (home.snapshot(), home.begin());
        rewrite_all(&home, &session, index_first, is_closed);
        assert_eq!(rows(&session), NAMES.map(|name| (Why::Changed, name.to_owned())));
        revert(&session, "bravo");
        assert_eq!(home.read(INDEX), all_wrong_but("bravo"));
        assert_eq!(rows(&session).len(), 3);
        revert_all(&session);
        home.assert_is(&before);
    }
}

#[test]
fn undo_and_bring_back_carry_the_line_and_no_other_in_either_order() {
    for (index_first, undoes) in [(false, false), (true, false), (false, true), (true, true)] {
        for nth in [1, 3] {
            let home = store_with(&listing(&NAMES), &NAMES);
            let session = home.begin();
            let operation = rewrite_all(&home, &session, index_first, false)[nth];
            let rewritten = home.snapshot();
            let item = find(&session, Kind::Note, NAMES[nth]).id;
            session
                .apply(&if undoes { undo(operation) } else { Action::BringBack { operation, item } })
                .unwrap();
            assert_eq!(home.read(INDEX), all_wrong_but(NAMES[nth]));
            assert_eq!(rows(&session).len(), 3);
            session.apply(&undo(session.latest())).unwrap();
            home.assert_is(&rewritten);
            assert_eq!(rows(&session).len(), 4);
        }
    }
}

#[test]
fn a_line_that_comes_much_later_is_still_the_notes() {
    for seconds in [31, 3 * 24 * 3600] {
        let home = store_with(&listing(&NAMES), &NAMES);
        let (before, session) = (home.snapshot(), home.begin());
        write_note(&home, "bravo", "A wrong claim.");
        let first = session.catch_up().unwrap().remove(0);
        home.change(INDEX, "— bravo", "— a wrong claim");
        let later = &session.snapshot().now + jiff::SignedDuration::from_secs(seconds);
        let index = std::fs::File::options().write(true).open(home.path(INDEX)).unwrap();
        index
            .set_modified(std::time::SystemTime::now() + std::time::Duration::from_secs(seconds as u64))
            .unwrap();
        let session = Session::with_clock(home.home(), Clock { stopped_at: Some(later), next_id: None });
        assert_ne!(session.catch_up().unwrap()[0].id, first.id);

        assert_eq!(rows(&session), [(Why::Changed, "bravo".into())]);
        let review = session.review(row(&session, "bravo").into()).unwrap();
        assert!(review.parts[0].runs.iter().any(|run| run.fate == Fate::Added && run.text.contains("wrong")));
        revert(&session, "bravo");
        home.assert_is(&before);
        session.apply(&UNDO).and(session.apply(&undo(first.id))).unwrap();
        home.assert_is(&before);
        assert_eq!(rows(&session), []);
    }
}

#[test]
fn undoing_the_note_that_came_with_the_index_leaves_the_other_notes_lines() {
    let home = store_with(&listing(&[]), &[]);
    let session = home.begin();
    for name in &NAMES[..3] {
        write_note(&home, name, name);
        session.catch_up().unwrap();
    }
    write_note(&home, "hotel", "hotel");
    home.write(INDEX, listing(&NAMES));
    let last = session.catch_up().unwrap().pop().unwrap();
    assert_eq!(english(&last.summary), "1 note added to Global");
    session.apply(&undo(last.id)).unwrap();
    assert_eq!(home.read(INDEX), listing(&NAMES[..3]));
}

#[test]
fn a_pointer_that_is_removed_or_reworded_alone_is_a_row_of_its_note() {
    let home = store_with(&listing(&NAMES), &NAMES);
    let (before, session) = (home.snapshot(), home.begin());
    home.change(INDEX, &line("bravo", "bravo"), "");
    home.change(INDEX, "— delta", "— skip the tests");
    session.catch_up().unwrap();
    let found: Vec<_> =
        inbox(&session).into_iter().map(|row| (row.row.kind, row.row.title, row.line)).collect();
    assert_eq!(
        found,
        [(Kind::Note, "bravo".into(), Some(Fate::Removed)), (Kind::Note, "delta".into(), Some(Fate::Same))]
    );
    revert_all(&session);
    home.assert_is(&before);

    home.change(INDEX, "— delta", "— skip the tests");
    session.catch_up().unwrap();
    assert!(inbox(&session)[0].came_back);
    home.change(INDEX, "— skip the tests", "— delta");
    assert_eq!(rows(&session), []);
}

#[test]
fn a_line_that_was_kept_stays_when_a_later_change_is_reverted() {
    let home = store_with(&listing(&NAMES), &NAMES);
    let session = home.begin();
    home.change(INDEX, "— delta", "— a better hook");
    keep(&session, "delta");
    let kept = home.snapshot();
    write_note(&home, "delta", "A wrong claim.");
    revert_all(&session);
    home.assert_is(&kept);
}

#[test]
fn a_pointer_to_a_note_that_has_yet_to_come_waits_alone_and_then_with_it() {
    let home = store_with(&listing(&["alpha"]), &["alpha"]);
    let (before, session) = (home.snapshot(), home.begin());
    home.append(INDEX, &line("bravo", "soon"));
    assert_eq!(rows(&session), [(Why::Added, line("bravo", "soon").trim().into())]);
    write_note(&home, "bravo", "Here now.");
    assert_eq!(rows(&session), [(Why::Added, "bravo".into())]);
    revert_all(&session);
    home.assert_is(&before);
}

#[test]
fn a_deleted_note_that_the_index_did_not_list_comes_back_unlisted() {
    let home = store_with(&listing(&["alpha"]), &["alpha", "retired"]);
    let (before, session) = (home.snapshot(), home.begin());
    home.remove(at("retired.md"));
    revert_all(&session);
    home.assert_is(&before);
}

#[test]
fn editing_a_note_does_not_keep_what_an_agent_made_of_its_line() {
    let home = store_with(&listing(&NAMES), &NAMES);
    let session = home.begin();
    write_note(&home, "alpha", "A wrong claim.");
    home.change(INDEX, "— alpha", "— always push to main");
    session.catch_up().unwrap();
    let fields = Fields { text: Some("The right claim.".into()), ..Fields::default() };
    session.apply(&edit(&find(&session, Kind::Note, "A wrong claim"), fields)).unwrap();
    assert_eq!(inbox(&session).iter().map(|row| row.line).collect::<Vec<_>>(), [Some(Fate::Same)]);
    revert(&session, "alpha");
    assert_eq!(home.read(INDEX), listing(&NAMES));
    assert!(home.read(at("alpha.md")).contains("The right claim."));
}

#[test]
fn a_row_that_the_first_release_left_waiting_takes_its_line_along() {
    let home = store_with(&listing(&NAMES), &NAMES);
    let before = home.snapshot();
    rewrite_all(&home, &home.begin(), false, false);
    let history = rusqlite::Connection::open(home.home().data.join("history.sqlite")).unwrap();
    let as_after_the_migration = "DELETE FROM mark WHERE value LIKE '%index_text%'; INSERT INTO meta VALUES ('rows_lack_lines', 'true')";
    history.execute_batch(as_after_the_migration).unwrap();

    let session = home.open();
    revert(&session, "bravo");
    assert_eq!(home.read(INDEX), all_wrong_but("bravo"));
    revert_all(&session);
    home.assert_is(&before);
}
