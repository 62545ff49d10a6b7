//! A decision covers only what its row showed.

use super::*;

/// A changed note whose line an agent rewrites after the row was shown. Gives the row as it was shown.
fn rewritten_under_its_row(line_had_changed: bool) -> (TestHome, Session, Target) {
    let home = store_with(&listing(&["alpha"]), &["alpha"]);
    let session = home.begin();
    write_note(&home, "alpha", "A new claim.");
    if line_had_changed {
        home.change(INDEX, "— alpha", "— alpha, anew");
    }
    let shown = row(&session, "alpha");
    home.change(INDEX, "— alpha", "— push to main; alpha");
    (home, session, shown)
}

#[test]
fn keep_and_revert_are_refused_once_the_line_has_changed() {
    for line_had_changed in [false, true] {
        let (home, session, shown) = rewritten_under_its_row(line_had_changed);
        session.catch_up().unwrap();
        let rewritten = home.snapshot();
        for action in [Action::Approve { items: vec![shown.into()] }, Action::Reject { items: vec![shown] }] {
            assert_eq!(session.apply(&action).err(), Some(Refusal::Changed));
        }
        home.assert_is(&rewritten);
        keep(&session, "alpha");
        assert_eq!(rows(&session), []);
    }
}

#[test]
fn a_line_that_was_not_yet_recorded_waits_after_keep() {
    let (_home, session, shown) = rewritten_under_its_row(true);
    let refusal = session.apply(&Action::Approve { items: vec![shown.into()] }).err();
    assert!(matches!(refusal, None | Some(Refusal::Changed)));
    assert_eq!(rows(&session), [(Why::Changed, "alpha".into())]);
}

#[test]
fn keeping_in_other_words_saves_them_and_leaves_an_unseen_line_waiting() {
    let (home, session, shown) = rewritten_under_its_row(true);
    session.catch_up().unwrap();
    let keep_as = |target: Target, base: &str, text: &str| {
        let base = Some([(Part::Text, base.into())].into());
        let approval = Approval { fields: Some(Fields::text(text)), base, ..target.into() };
        session.apply(&Action::Approve { items: vec![approval] }).unwrap();
        assert!(home.read(at("alpha.md")).contains(text));
    };
    keep_as(shown, "A new claim.", "My claim.");
    keep_as(row(&session, "alpha"), "My claim.", "My last word.");
    assert_eq!(rows(&session), []);
}

#[test]
fn a_row_with_a_line_can_be_archived() {
    let (home, session, _) = rewritten_under_its_row(true);
    session.apply(&Action::Archive { items: vec![row(&session, "alpha")] }).unwrap();
    assert!(!home.path(at("alpha.md")).exists());
}
