//! Taking one note out of a line that points at several.

use super::*;

/// An index, and what is left of it without the note `b`.
const CASES: [(&str, &str); 12] = [
    ("- [A](a.md) · [B](b.md) — hook\n", "- [A](a.md)\n"),
    ("- [B](b.md) — first · [A](a.md) — second\n", "- [A](a.md) — second\n"),
    ("- [A](a.md), [B](b.md) (old), [C](c.md)\r\n", "- [A](a.md), [C](c.md)\r\n"),
    ("- **Infra:** **[B](b.md)** | **[A](a.md)**", "- **Infra:** **[A](a.md)**"),
    ("- 部署：[甲](a.md)、[乙](b.md) — 说明\n", "- 部署：[甲](a.md)\n"),
    ("- [A](a.md) — x ·\n  [B](b.md) — y\n- z\n", "- [A](a.md) — x\n- z\n"),
    ("- Infra: [B](b.md) — y\n- z\n", "- z\n"),
    ("- ⭐ [B](b.md) — y\nAlways ask.\n", "Always ask.\n"),
    ("- [A](a.md)\n- [B](b.md) — replaces [A](a.md)\n", "- [A](a.md)\n"),
    ("|N|W|\n|-|-|\n| [A](a.md) | x |\n| [B](b.md) | y |\n", "|N|W|\n|-|-|\n| [A](a.md) | x |\n"),
    ("|N|W|\n|-|-|\n| [A](a.md), [B](b.md) | both |\n", "|N|W|\n|-|-|\n| [A](a.md) | both |\n"),
    ("\u{feff}- [B](b.md) · [A](a.md)\n", "\u{feff}- [A](a.md)\n"),
];

fn note_b(session: &Session) -> Vec<Target> {
    targets([&find(session, Kind::Note, "All about b.")])
}

#[test]
fn archiving_or_deleting_takes_the_notes_title_and_hook_and_restoring_puts_them_back() {
    for (index, left) in CASES {
        let home = store_with(index, &["a", "b", "c"]);
        let (before, session) = (home.snapshot(), home.begin());
        session.apply(&Action::Archive { items: note_b(&session) }).unwrap();
        assert_eq!(home.read(INDEX), left);
        session.apply(&Action::Restore { items: note_b(&session), to: None }).unwrap();
        home.assert_is(&before);
        session.apply(&Action::Delete { items: note_b(&session) }).unwrap();
        assert_eq!(home.read(INDEX), left);
    }
}

#[test]
fn an_agents_removal_of_one_pointer_is_that_notes_row_alone() {
    for (index, left) in CASES {
        let home = store_with(index, &["a", "b", "c"]);
        let (before, session) = (home.snapshot(), home.begin());
        home.write(INDEX, left);
        assert_eq!(rows(&session), [(Why::Changed, "b".into())], "{index}");
        revert_all(&session);
        home.assert_is(&before);
    }
}

#[test]
fn a_note_can_be_archived_from_an_index_that_is_over_its_cap() {
    let filler = format!("- {}\n", "word ".repeat(60)).repeat(210);
    let cases = [
        CASES[0],
        ("Ask before a migration, as [B](b.md) explains.\n", "Ask before a migration, as B explains.\n"),
    ];
    for (index, left) in cases {
        let home = store_with(&format!("{index}{filler}"), &["a", "b"]);
        let session = home.begin();
        session.apply(&Action::Archive { items: note_b(&session) }).unwrap();
        assert_eq!(home.read(INDEX), format!("{left}{filler}"));
    }
}

#[test]
fn a_hook_that_is_the_only_way_to_another_note_stays() {
    let home = store_with("- [B](b.md) — replaces [A](a.md)\n", &["a", "b"]);
    let session = home.begin();
    session.apply(&Action::Archive { items: note_b(&session) }).unwrap();
    assert!(home.read(INDEX).contains("[A](a.md)"));
}
