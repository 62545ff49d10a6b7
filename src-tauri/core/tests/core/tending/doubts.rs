//! An issue is something that the owner would agree is broken. What is doubtful is only worth knowing.

use memtend_core::features::budget::{BudgetQuery, budget};
use memtend_core::model::Severity::{self, Info, Issue};

use super::fixing::{findings, fix_all};
use super::{CLAUDE, claude_note, open, store};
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
        ("password: `LoadTest!2026`", Info),
        ("password: `N3wS3cure!Pass1`", Info),
        ("Sign in as ada@example.com, password: Tr0ub4dor3", Info),
        ("Write to ada@example.com.\npassword: Tr0ub4dor3", Issue),
        ("password: Admin@2024", Issue),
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

#[test]
fn the_address_of_a_secret_is_no_secret() {
    let home = with_note("MAIL_API_KEY: `arn:aws:secretsmanager:eu-west-1:123456789012:secret:mail-Qx7Rt2`");
    assert_eq!(findings(&home), [""; 0]);
}

#[test]
fn a_stray_null_byte_is_one_finding_that_says_where_it_is() {
    let all = open(&with_note("Cone six.\nThe escape `\0` went in raw.\n")).doctor(None, true).unwrap();
    let [only] = &all[..] else { panic!("{all:?}") };
    assert!(english(&only.finding.message).starts_with("Line 2 has a null byte"));
}

#[test]
fn a_pointer_that_only_shows_the_form_is_not_broken() {
    let forms = "Write `-` and [Title](file.md)\n- [Day](YYYY-MM-DD.md)\n- [Rule](feedback_*.md)\n- [Any]({slug}.md)\n";
    assert_eq!(findings(&store(&[("MEMORY.md", forms)])), [""; 0]);
    assert_eq!(findings(&store(&[("MEMORY.md", "- [Files](files.md)\n")])), ["broken-pointer MEMORY.md"]);
}

#[test]
fn a_note_is_found_by_way_of_its_folder_or_as_an_import() {
    for line in ["- [Kiln](potter/kiln.md)", "- [Kiln](~/.claude/agent-memory/potter/kiln.md)", "@kiln.md"] {
        assert_eq!(findings(&store(&[("MEMORY.md", line), ("kiln.md", "Cone six.")])), [""; 0], "{line}");
    }
}

#[test]
fn a_note_that_a_listed_one_may_have_replaced_is_not_listed_unasked() {
    let text =
        "The kiln fires to cone six on Sundays, and is unloaded on Tuesday morning once it has cooled.";
    for (name, other, wanted) in [
        ("kiln_v1.md", "Cone ten.", Info),
        ("project_kiln.md", "Cone ten.", Info),
        ("firing.md", &text.replace("six", "ten"), Info),
        (
            "glaze.md",
            "The glaze is mixed in the blue bucket with wood ash, and sieved twice before it is used.",
            Issue,
        ),
    ] {
        let home = with_note(text);
        home.write(format!("{CLAUDE}/{name}"), other);
        assert_eq!(severities(&home, "orphan"), [wanted], "{name}");
        assert_eq!(fix_all(&home), usize::from(wanted == Issue), "{name}");
    }
}

#[test]
fn another_days_note_is_not_taken_for_a_mistyped_one() {
    let index = "- [Firing](firing_2026_06_14b.md)\n";
    for (name, wanted) in [("firing_2026_06_04.md", Info), ("fireing_2026_6_14b.md", Issue)] {
        let home = store(&[("MEMORY.md", index), (name, "Cone six.")]);
        assert_eq!(severities(&home, "orphan"), [wanted], "{name}");
    }
}

#[test]
fn a_variant_of_a_side_file_is_no_orphan() {
    for name in ["CLAUDE.global.md", "README.zh.md", "INSTALL.md", "skills/glaze/SKILL.md"] {
        assert_eq!(findings(&store(&[("MEMORY.md", "- A fact\n"), (name, "Be brief.")])), [""; 0]);
    }
}

#[test]
fn a_note_that_a_listed_one_names_is_no_orphan() {
    for (text, wanted) in [
        ("See `blue-glaze`.", "not-indexed"),
        ("See the `blue-*` notes.", "not-indexed"),
        ("Blue.", "orphan"),
    ] {
        let home = with_note(text);
        home.write(format!("{CLAUDE}/blue-glaze.md"), "Cobalt and wood ash.");
        assert_eq!(findings(&home), [format!("{wanted} blue-glaze.md")]);
    }
}

#[test]
fn no_note_is_listed_unasked_under_a_heading_that_rules_it_out() {
    for (heading, fixes) in [("Do not use", 0), ("Rejected ideas", 0), ("禁止事项", 0), ("Notes", 1)] {
        let index = format!("## {heading}\n- Lead glazes\n");
        let home = store(&[("MEMORY.md", &index), ("ash.md", "Wood ash is sieved twice.")]);
        assert_eq!(fix_all(&home), fixes, "{heading}");
    }
}

#[test]
fn a_value_that_anyone_may_see_is_worth_knowing() {
    for (text, wanted) in [
        ("<button class=\"book\" data-token=\"VALUE\">", Info),
        ("| Access token (credential ID) | `VALUE` |", Info),
        ("Publishable API key: VALUE", Info),
        ("client_secret: 123456789012-VALUE.apps.googleusercontent.com", Info),
        ("Anon key (safe to share):\n  `eyJhbGciOiJIUzI1NiJ9.eyJyb2xlIjoiYW5vbiJ9.VALUE`", Info),
        ("Session id: `eyJhbGciOiJIUzI1NiJ9.eyJyb2xlIjoiYW5vbiJ9.VALUE`", Issue),
        ("The public site's API key: VALUE", Issue),
        ("Client id 7, token: VALUE", Issue),
    ] {
        let home = with_note(&text.replace("VALUE", "7f3k9q2m8x4w6z1c5v0b7n2d4h8j1p6s"));
        assert_eq!(severities(&home, "credential"), [wanted], "{text}");
    }
}

#[test]
fn a_listed_note_with_a_longer_name_may_have_replaced_an_unlisted_one() {
    for (name, wanted) in [("feedback_glaze_mixing.md", Info), ("feedback_glaze.md", Issue)] {
        let index = "- [Mixing](feedback_glaze_mixing_by_weight.md)\n";
        let listed = ("feedback_glaze_mixing_by_weight.md", "Weigh it.");
        assert_eq!(
            severities(&store(&[("MEMORY.md", index), listed, (name, "Sieve it.")]), "orphan"),
            [wanted]
        );
    }
}

#[test]
fn an_encrypted_note_is_not_listed_unasked() {
    assert_eq!(fix_all(&store(&[("MEMORY.md", "- A fact\n"), ("keys.md", &"U2Fs/dG+".repeat(8))])), 0);
}

#[test]
fn where_the_index_is_a_selection_only_a_lasting_note_is_missed() {
    let full = "- A fact\n".repeat(190);
    for (index, note_type, notes, wanted, fixes) in [
        ("- A fact\n", "project", 3, Issue, 3),
        ("- A fact\n", "project", 4, Info, 0),
        ("- A fact\n", "feedback", 4, Issue, 4),
        ("# Memory\n", "project", 4, Issue, 4),
        (&full, "reference", 1, Info, 0),
        (&full, "user", 1, Issue, 0),
    ] {
        let home = store(&[("MEMORY.md", index)]);
        for nth in 0..notes {
            home.write(
                format!("{CLAUDE}/tool-{nth}.md"),
                claude_note(note_type, "2026-01-01", "A tool", "Oil it."),
            );
        }
        assert_eq!(
            (severities(&home, "orphan"), fix_all(&home)),
            (vec![wanted; notes], fixes),
            "{note_type} {notes}"
        );
    }
}

#[test]
fn a_file_that_is_no_text_has_no_invisible_characters() {
    let home = with_note("");
    std::fs::write(home.path(format!("{CLAUDE}/kiln.md")), b"\xff\x06a\x7f\xc0\x13").unwrap();
    assert_eq!(findings(&home), ["not-utf8 kiln.md"]);
}
