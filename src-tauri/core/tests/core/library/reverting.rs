//! What an agent renames or archives is one row in review, and comes back whole.

use memtend_core::features::inbox::Why;

use super::*;

const LISTED: &str = "- [A](a.md) — x\n- [B](b.md)\n";

fn rows(session: &Session) -> Vec<Why> {
    session.catch_up().unwrap();
    inbox(session).iter().map(|row| row.why).collect()
}

fn revert_all(session: &Session) -> Result<Outcome> {
    session.apply(&Action::Reject { items: inbox(session).iter().map(|row| row.row.id.into()).collect() })
}

fn two_notes() -> TestHome {
    notes(&[("MEMORY.md", LISTED), ("a.md", &note("a", "Mine.")), ("b.md", "B"), ("archive/old.md", "Old")])
}

#[test]
fn an_archived_fact_leaves_no_copy_once_reverted() {
    let home = TestHome::with(&[(FACTS, "[2026-01-01] One\n§\n[2026-01-02] Two\n")]);
    let (session, before) = (home.begin(), home.snapshot());
    home.write(FACTS, "[2026-01-02] Two\n");
    home.write(".dsh/memories/MEMORY-archive.md", "[2026-01-01] One\n");
    assert_eq!(rows(&session), [Why::Archived]);
    revert_all(&session).unwrap();
    home.assert_is(&before);
}

#[test]
fn an_archived_note_comes_back_and_a_copy_that_was_changed_since_stays() {
    for is_changed in [false, true] {
        let home = two_notes();
        let (session, mut before) = (home.begin(), home.snapshot());
        std::fs::rename(home.path(at("a.md")), home.path(at("archive/a.md"))).unwrap();
        home.write(INDEX, "- [B](b.md)\n");
        assert_eq!(rows(&session), [Why::Archived]);
        if is_changed {
            home.write(at("archive/a.md"), "More");
            before.insert(at("archive/a.md"), "More".into());
            assert_eq!(rows(&session), [Why::Archived]);
        }
        revert_all(&session).unwrap();
        home.assert_is(&before);
    }
}

#[test]
fn a_rename_is_one_row_in_whichever_order_its_halves_are_seen() {
    let halves: [fn(&TestHome); 2] = [
        |home| {
            home.write(at("c.md"), note("c", "Mine."));
            home.change(INDEX, "a.md", "c.md");
        },
        |home| home.remove(at("a.md")),
    ];
    for (first, apart) in [(0, false), (0, true), (1, true)] {
        let home = two_notes();
        let (session, before) = (home.begin(), home.snapshot());
        halves[first](&home);
        if apart {
            // The first half also takes the old name out of the index.
            assert_eq!(rows(&session), [&[Why::Changed, Why::Added][..], &[Why::Deleted]][first]);
        }
        halves[1 - first](&home);
        assert_eq!(rows(&session), [Why::Renamed]);
        revert_all(&session).unwrap();
        home.assert_is(&before);
    }
}

#[test]
fn a_rename_that_is_taken_back_leaves_no_row_and_never_overwrites_a_newcomer() {
    let home = two_notes();
    let session = home.begin();
    let rename = |from, to| std::fs::rename(home.path(at(from)), home.path(at(to))).unwrap();
    rename("a.md", "c.md");
    assert_eq!(rows(&session), [Why::Renamed]);
    rename("c.md", "a.md");
    assert_eq!(rows(&session), []);
    rename("a.md", "c.md");
    rows(&session);
    home.write(at("a.md"), "Another");
    assert_eq!(rows(&session), [Why::Renamed, Why::Added]);
    let revert = Action::Reject { items: vec![file(&session, "c.md").id.into()] };
    assert!(matches!(session.apply(&revert), Err(Refusal::Exists { .. })));
}
