//! Damage and crashes neither stop a Forget nor leave its words behind.

use std::panic::{AssertUnwindSafe, catch_unwind};

use memtend_core::disk::replace::Step;

use super::*;

/// A note that was saved three times, each time with the secret.
fn with_versions() -> (TestHome, Session) {
    let home = TestHome::with(&[(FACTS, "Beta\n"), (INDEX, "- [A](a.md) — quokka\n")]);
    let session = home.begin();
    for nth in 0..3 {
        home.write(at("a"), note("a", &format!("Takes {nth} quokka pills at night.")));
        session.catch_up().unwrap();
    }
    (home, session)
}

fn meta(home: &TestHome) -> String {
    database(home).query_row("SELECT group_concat(key || value) FROM meta", [], |row| row.get(0)).unwrap()
}

fn assert_writes(session: &Session) {
    session.apply(&edit(&find(session, Kind::Fact, "Beta"), Fields::text("Gamma"))).unwrap();
}

#[test]
fn any_one_version_may_be_damaged() {
    let count: i64 =
        database(&with_versions().0).query_row("SELECT count(*) FROM content", [], |row| row.get(0)).unwrap();
    for damaged in 1..=count {
        let (home, session) = with_versions();
        let damage = "UPDATE content SET data = CAST('torn, with quokka in it' AS BLOB) WHERE id = ?";
        assert_eq!(database(&home).execute(damage, [damaged]).unwrap(), 1);
        forget(&session, targets([&find(&session, Kind::Note, "quokka")]));
        assert!(!home.path(at("a")).exists() && !is_kept(&home, "quokka"), "version {damaged}");
        assert_writes(&home.open());
    }
}

#[test]
fn a_forget_that_dies_at_any_step_keeps_no_copy_and_is_finished_by_the_next_process() {
    for step in [Step::Locked, Step::Recorded, Step::Staged, Step::Replaced(1)] {
        let (home, session) = with_versions();
        let request = of_items(targets([&find(&session, Kind::Note, "quokka")]));
        let dying = session.with_tripwire(Box::new(move |at| {
            assert_ne!(at, step, "killed");
            Ok(())
        }));
        catch_unwind(AssertUnwindSafe(|| dying.forget(&request))).unwrap_err();
        assert!(!meta(&home).contains("quokka") && !is_kept(&home, "Takes 1"), "{step:?}");
        drop(dying);

        let session = home.open();
        if step == Step::Locked {
            // No file had been touched, so the note is there to be forgotten again.
            assert_eq!(session.catch_up().unwrap(), []);
            confirm(&session, request);
        }
        assert_eq!((home.path(at("a")).exists(), &*home.read(INDEX)), (false, ""));
        assert!(!is_kept(&home, "quokka") && !meta(&home).contains("forgetting"), "{step:?}");
        assert_writes(&session);
    }
}

#[test]
fn a_forget_that_the_first_release_left_unfinished_is_finished() {
    let (home, session) = with_versions();
    session.apply(&Action::Delete { items: targets([&find(&session, Kind::Note, "quokka")]) }).unwrap();
    drop(session);
    let text = |nth| serde_json::json!({"text": format!("Takes {nth} quokka pills at night.")});
    let noted = serde_json::json!({"chosen": [text(2)], "earlier": [text(0), text(1)], "texts": []});
    database(&home).execute("INSERT INTO meta VALUES ('forgetting', ?)", [noted.to_string()]).unwrap();
    assert_writes(&home.open());
    assert!(!is_kept(&home, "quokka pills") && !meta(&home).contains("forgetting"));
}
