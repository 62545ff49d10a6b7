//! Forget, on one machine and then on the others.

use memtend_core::features::forget::{ForgetRequest, Reason};
use memtend_core::features::inbox::Why;

use super::*;

#[test]
fn forget_clears_the_clone_and_asks_the_other_machine() {
    let remote = Remote::new();
    let facts = entries(&["[2026-01-01] Uses fish.", "[2026-01-02] Sees the cardiologist on Mondays."]);
    let (laptop, desktop) = remote.pair(&[(FACTS, &facts)]);
    let clone = laptop.home().data.join("sync/clone");
    let session = laptop.begin();
    let items = targets([&find(&session, Kind::Fact, "cardiologist")]);
    let forgotten = session.forget(&ForgetRequest { items, ..Default::default() }).unwrap();
    assert!(forgotten.left.iter().any(|left| left.reason == Reason::SyncRemote));
    assert!(!clone.exists());

    settle(&laptop, &desktop);
    desktop.append(FACTS, "§\n[2026-01-03] Likes tea.\n");
    settle(&desktop, &laptop);
    let objects = git(&clone, &["cat-file", "--batch-all-objects", "--batch"]);
    assert!(objects.contains("Likes tea") && !objects.contains("cardiologist"));

    let session = desktop.begin();
    assert!(!desktop.read(FACTS).contains("cardiologist"));
    let row = inbox(&session).into_iter().find(|row| row.why == Why::Deleted).unwrap().row;
    assert!(row.can.contains(&Can::Forget));
    let review = session.review(Target::from(row.id).into()).unwrap();
    assert!(english(&review.warnings[0]).contains("forgotten on laptop"));
}

#[test]
fn forget_reaches_the_remote_past_a_conflict_and_an_edit_of_its_own_entry() {
    let facts = |port: u32, day: &str| {
        entries(&[
            &format!("[2026-01-01] The staging database listens on port {port}."),
            &format!("[2026-01-02] Sees the cardiologist on Mondays.{day}"),
            "[2026-01-03] Likes tea.",
        ])
    };
    for added in ["", " And on Fridays."] {
        let remote = Remote::new();
        let (laptop, desktop) = remote.pair(&[(FACTS, &facts(0, ""))]);
        desktop.write(FACTS, facts(2, ""));
        desktop.sync();
        laptop.write(FACTS, facts(1, ""));
        laptop.sync();
        desktop.write(FACTS, facts(2, added));
        desktop.sync();

        let session = laptop.begin();
        let items = targets([&find(&session, Kind::Fact, "cardiologist")]);
        session.forget(&ForgetRequest { items, ..Default::default() }).unwrap();
        drop(session);
        settle(&laptop, &desktop);
        assert!(!desktop.read(FACTS).contains("cardiologist"));
        assert_eq!(Vec::from_iter(laptop.held().iter().map(|row| row.why)), [Why::Conflict]);
        for file in walkdir::WalkDir::new(laptop.home().data).into_iter().flatten() {
            let bytes = std::fs::read(file.path()).unwrap_or_default();
            assert!(!String::from_utf8_lossy(&bytes).contains("cardiologist"), "{:?}", file.path());
        }
    }
}
