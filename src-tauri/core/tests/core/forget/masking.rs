//! The Inbox and Health never show a credential, and editing one out leaves none of it.

use memtend_core::features::health;
use memtend_core::features::health::fix::{Repair, Repairs};

use super::credentials::{AWS_ID, AWS_SECRET};
use super::*;

#[test]
fn the_inbox_masks_a_credential_everywhere_but_in_the_text_to_edit() {
    let text = format!("CI pushes to the release branch every night with {}", token());
    let home = TestHome::with(&[
        (FACTS, &format!("{text} too\n")),
        (INDEX, ""),
        (QUEUE, ""),
        (&at("b"), &note("b", "Old")),
    ]);
    let session = home.begin();
    home.append(QUEUE, &suggestion("memory", &format!("{} {}", "word ".repeat(16), token()), None));
    home.write(at("a"), note("a", &text).replace("About a", &token()));
    home.write(at("b"), note("b", &format!("Old, and {}", token())));
    home.append(INDEX, &format!("- [{0}](a.md) — {0}\n", token()));
    session.catch_up().unwrap();
    let rows = inbox(&session);
    assert!(rows.len() == 3 && !format!("{rows:?}").contains("a1B2"), "{rows:?}");
    for row in rows {
        let mut review = session.review(Target::from(row.row.id).into()).unwrap();
        assert!(std::mem::take(&mut review.text).contains(&token()));
        let shown = format!("{review:?}");
        assert!(!shown.contains("a1B2") && shown.contains("ghp_••••••"), "{shown}");
    }
}

#[test]
fn editing_a_credential_out_leaves_none_of_it() {
    for (text, clean) in [
        ("Use password: \"Tr0ub4dor&3 xK9#mq\" there".to_owned(), "Use password: \"(removed)\" there"),
        (format!("Use {AWS_ID} with {AWS_SECRET} there"), "Use (removed) with (removed) there"),
    ] {
        let home = TestHome::with(&[(FACTS, &text)]);
        let session = home.begin();
        let findings =
            || session.doctor(None, true).unwrap().into_iter().filter(|it| it.finding.kind == "credential");
        let found = findings().find(|it| !format!("{it:?}").contains("t7Hq")).unwrap();
        let shown = format!("{:?}", health::examine(&session.catalog(), &found.items, None));
        assert!(!shown.contains("xK9") && !shown.contains("LmZx"), "{shown}");
        session
            .apply(&Repairs(vec![Repair { finding: found.id, fix: found.remedies[0].fix.clone() }]))
            .unwrap();
        assert_eq!((home.read(FACTS).trim_end(), findings().count()), (clean, 0));
    }
}
