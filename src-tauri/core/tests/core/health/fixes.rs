//! What each fix of a note store writes.

use memtend_core::features::health::fix::Fix;
use memtend_core::model::Refusal;

use super::*;

#[test]
fn every_remedy_of_every_vector_clears_its_finding_and_undoes() {
    let mut tried = 0;
    for case in vectors("doctor.jsonl") {
        let files = case["files"].as_object().unwrap().iter();
        let home = store(&files.map(|(name, text)| (&**name, text.as_str().unwrap())).collect::<Vec<_>>());
        let (session, before) = (home.open(), home.snapshot());
        for diagnosis in session.doctor(None, true).unwrap() {
            for remedy in &diagnosis.remedies {
                let repair = Repair { finding: diagnosis.id, fix: remedy.fix.clone() };
                session.apply(&Repairs(vec![repair])).unwrap();
                assert!(all(&session).iter().all(|it| it.id != diagnosis.id), "{}: {remedy:?}", case["name"]);
                session.apply(&UNDO).unwrap();
                home.assert_is(&before);
                tried += 1;
            }
        }
    }
    assert!(tried > 30, "{tried}");
}

#[test]
fn safe_fixes_change_only_the_bytes_that_they_are_about() {
    let broken = "\u{feff}---\r\ndescription: \"say \"hi\" first\"\r\ntype: Feedback\r\nscope: REPO\r\nscope: repo\r\n\
        created: 2026-3-1\r\nupdated: 2026-03-02T10:00:00Z\r\n---\r\nWhy not?\r\n**Why** so.\r\n## 怎么用\r\nThus.";
    let mended = "\u{feff}---\r\ndescription: \"say \\\"hi\\\" first\"\r\ntype: feedback\r\nscope: repo\r\n\
        created: 2026-03-01\r\nupdated: 2026-03-02\r\nname: a\r\n---\r\nWhy not?\r\n**Why:** so.\r\n## 怎么用：\r\nThus.";
    let index = "## user\n- [B](b.md)\n- [B](b.md)\n\n## feedback\n";
    let home = store(&[("MEMORY.md", index), ("a.md", broken), ("b.md", &note("b", "B"))]);
    let session = home.open();
    let summary = fix_all(&session).unwrap().operation.unwrap().summary;
    assert_eq!(home.read(format!("{NOTES}/a.md")), mended);
    assert_eq!(home.read(INDEX), "## user\n- [B](b.md)\n\n## feedback\n- [a](a.md) — say \"hi\" first\n");
    assert_eq!((english(&summary).as_str(), found(&session)), ("10 findings fixed", vec![]));
}

#[test]
fn a_pointer_is_not_added_past_the_cap() {
    let home =
        store(&[("MEMORY.md", &"x\n".repeat(199)), ("a.md", &note("a", "A")), ("b.md", &note("b", "B"))]);
    let session = home.open();
    assert_eq!(safe_repairs(&all(&session)).0, []);
    fix(&session, "orphan", "add-pointer");
    let refused = session.apply(&remedy(&first(&session, "orphan"), "add-pointer"));
    assert!(matches!(refused, Err(Refusal::OverCap { .. })));
    assert_eq!(home.read(INDEX).lines().count(), 200);
}

#[test]
fn a_broken_pointer_is_repointed_restored_or_removed() {
    let index = "- [A](deploy-steps.md) — a\n- [B](old.md) — b\nSee [the rest](gone.md) too.\n";
    let home = store(&[
        ("MEMORY.md", index),
        ("deploy_steps.md", &note("deploy-steps", "A")),
        ("archive/old.md", &note("old", "B")),
    ]);
    let session = home.open();
    ["repoint", "restore", "remove-pointer"].iter().for_each(|name| fix(&session, "broken-pointer", name));
    assert_eq!(home.read(INDEX), "- [A](deploy_steps.md) — a\n- [B](old.md) — b\nSee the rest too.\n");
    assert!(found(&session).is_empty());
}

#[test]
fn what_is_nested_under_a_removed_pointer_takes_its_place() {
    let home = store(&[
        ("MEMORY.md", "- [A](a.md)\n- [B](gone.md)\n  - Never on Fridays\n"),
        ("a.md", &note("a", "A")),
    ]);
    fix(&home.open(), "broken-pointer", "remove-pointer");
    assert_eq!(home.read(INDEX), "- [A](a.md)\n- Never on Fridays\n");
}

#[test]
fn a_dismissed_finding_stays_so_and_is_not_fixed() {
    let home = store(&[("MEMORY.md", ""), ("a.md", &note("a", "A"))]);
    let finding = first(&home.open(), "orphan").id;
    let dismiss = Repair { finding, fix: Fix::Dismiss { finding, dismissed: true } };
    home.open().apply(&Repairs(vec![dismiss])).unwrap();
    home.write(format!("{NOTES}/a.md"), note("a", "Reworded"));
    let session = home.begin();
    fix_all(&session);
    assert!(first(&session, "orphan").dismissed && home.read(INDEX).is_empty());
    session.apply(&UNDO).unwrap();
    assert!(first(&session, "orphan").is_issue());
}

#[test]
fn a_long_line_and_a_long_note_are_offered_budgets_remedies() {
    let prose = format!("Fire slowly. {}", "Then wait some more. ".repeat(10));
    let record: String =
        (1..=28).map(|day| format!("\n\n## 2026-01-{day:02}\n{}", "Fired. ".repeat(70))).collect();
    let home = store(&[
        ("MEMORY.md", &format!("- [A](a.md) — {prose}\n")),
        ("a.md", &note("a", &format!("Kiln.{record}"))),
    ]);
    let session = home.open();
    fix(&session, "bloated-note", "split");
    fix(&session, "leaky-line", "shorten");
    assert!(home.read(format!("{NOTES}/a.md")).contains(prose.trim()));
    assert!(home.read(format!("{NOTES}/archive/a_history.md")).contains("2026-01-01"));
    assert_eq!(found(&session), [""; 0]);
}
