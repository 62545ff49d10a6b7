//! What Activity, undo and an import know of a Forget.

use memtend_core::features::forget::ForgottenTexts;

use super::*;

#[test]
fn undo_stops_at_a_forget_and_earlier_changes_can_still_be_picked() {
    for deleted_first in [false, true] {
        let home = TestHome::with(&[(FACTS, "Takes quokka pills at night\n§\nBeta\n")]);
        let session = home.begin();
        let target = targets([&find(&session, Kind::Fact, "quokka")]);
        let older = session.apply(&edit(&find(&session, Kind::Fact, "Beta"), Fields::text("Gamma"))).unwrap();
        if deleted_first {
            session.apply(&Action::Delete { items: target.clone() }).unwrap();
        }
        forget(&session, target);
        let refusal = session.apply(&UNDO).unwrap_err();
        assert_eq!((refusal, &*home.read(FACTS)), (Refusal::invalid("undo-forget", ""), "Gamma\n"));
        session.apply(&undo(older.operation.unwrap().id)).unwrap();
        assert_eq!(home.read(FACTS), "Beta\n");
    }
}

#[test]
fn rows_of_which_nothing_is_left_say_so() {
    let home = TestHome::with(&[(FACTS, "Beta\n")]);
    let session = home.begin();
    for text in ["Likes tea", "Takes quokka pills at night"] {
        home.append(FACTS, &format!("§\n{text}\n"));
        session.catch_up().unwrap();
        session.apply(&approve([&find(&session, Kind::Fact, text)])).unwrap();
    }
    forget(&session, targets([&find(&session, Kind::Fact, "quokka")]));
    let rows = log(&session).into_iter().map(|row| (session.is_forgotten(row.id).unwrap(), row.sample));
    let (gone, kept) = ((true, String::new()), (false, "Likes tea".to_owned()));
    assert_eq!(Vec::from_iter(rows), [gone.clone(), gone.clone(), gone, kept.clone(), kept]);
}

#[test]
fn what_was_forgotten_is_known_again_by_its_hash() {
    let home = TestHome::with(&[(FACTS, "Takes quokka pills at night\n§\n门禁是麒麟七号，别外传\n")]);
    let session = home.begin();
    forget(&session, targets([&find(&session, Kind::Fact, "quokka")]));
    confirm(&session, of_text("麒麟七号"));
    let forgotten = session.write(|writer| ForgottenTexts::load(writer.history)).unwrap();
    let texts =
        ["[2026-01-01] takes quokka\r\npills at night.", "那是麒麟七号门", "Takes quokka pills at noon", ""];
    assert_eq!(texts.map(|text| forgotten.are_in(text)), [true, true, false, false]);
    assert!(!is_kept(&home, "quokka") && !is_kept(&home, "麒麟"));
}

#[test]
fn a_text_that_is_nowhere_says_so_and_does_not_stop_undo() {
    let home = TestHome::with(&[(FACTS, "Beta\n")]);
    let session = home.begin();
    session.apply(&edit(&find(&session, Kind::Fact, "Beta"), Fields::text("Gamma"))).unwrap();
    assert!(!session.preview_forget(&of_text("Beta")).unwrap().found_nothing);
    assert!(confirm(&session, of_text("quokka")).found_nothing);
    session.apply(&UNDO).unwrap();
    assert_eq!(home.read(FACTS), "Beta\n");
}
