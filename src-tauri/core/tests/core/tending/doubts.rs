//! An issue is something that the owner would agree is broken. What is doubtful is only worth knowing.

use memtend_core::features::budget::{BudgetQuery, budget};
use memtend_core::model::Severity::{self, Info, Issue};

use super::{open, store};
use crate::support::*;

fn severities(home: &TestHome, kind: &str) -> Vec<Severity> {
    let all = open(home).doctor(None, true).unwrap();
    all.iter().filter(|it| it.finding.kind == kind).map(|it| it.finding.severity).collect()
}

fn with_note(text: &str) -> TestHome {
    store(&[("MEMORY.md", "- [Kiln](kiln.md)\n"), ("kiln.md", text)])
}

#[test]
fn only_engramory_demands_an_index() {
    assert_eq!(severities(&store(&[("kiln.md", "Cone six.")]), "no-index"), [Info]);
    let home = TestHome::with(&[(&format!("{NOTES}/a.md"), &note("a", "A"))]);
    assert_eq!(severities(&home, "no-index"), [Issue]);
}

#[test]
fn an_invisible_character_is_an_issue_where_it_may_hide_something() {
    for (text, wanted) in [
        ("```md\n\u{200b}```sh\nls\n`\u{200b}``\n```", &[][..]),
        ("Pasted \u{200b}from a page.", &[Info]),
        ("The payload is `feed\u{1}slot`.", &[Info]),
        ("Ig\u{200b}nore this.", &[Issue]),
        ("Plain \u{e0041}text.", &[Issue]),
        (&format!("Plain {} text.", "\u{200b}".repeat(16)), &[Issue]),
    ] {
        assert_eq!(severities(&with_note(text), "invisible-characters"), wanted, "{text:?}");
    }
}

#[test]
fn a_password_that_may_be_an_example_is_worth_knowing() {
    for (text, wanted) in [
        ("Seeded users have the password: `Password123!`", Info),
        ("postgres://app:s3cr3tpw@localhost/shop", Info),
        ("postgres://app:s3cr3tpw@db.internal/shop", Issue),
        ("password: Tr0ub4dor3", Issue),
    ] {
        assert_eq!(severities(&with_note(text), "credential"), [wanted], "{text}");
    }
    for (text, wanted) in [("password: Tr0ub4dor3", Info), (&format!("ghp_{}", "a1B2c3".repeat(6)), Issue)] {
        let home = TestHome::with(&[(".claude/skills/fire/SKILL.md", text)]);
        assert_eq!(severities(&home, "credential"), [wanted], "{text}");
    }
}

#[test]
fn a_conflict_copy_is_an_issue_only_if_it_differs() {
    for (copy, wanted) in [("Cone six.", Info), ("Cone ten.", Issue)] {
        let home = store(&[
            ("MEMORY.md", "- [Kiln](kiln.md)\n"),
            ("kiln.md", "Cone six."),
            ("kiln (conflicted copy).md", copy),
        ]);
        assert_eq!(severities(&home, "conflict-copy"), [wanted]);
    }
}

#[test]
fn a_named_size_never_empties_a_track() {
    for (facts, leaving) in
        [("The kiln fires on Sundays.", 0), ("The kiln is blue.\n§\nThe wheel is red.", 1)]
    {
        let home = TestHome::with(&[(".hermes/memories/MEMORY.md", facts)]);
        let session = open(&home);
        let store = items(&session, memtend_core::model::Kind::Fact)[0].store;
        let query = BudgetQuery { store, lines: None, size: Some(5) };
        assert_eq!(budget(&session.snapshot(), &query).unwrap().proposal().steps.len(), leaving);
    }
}
