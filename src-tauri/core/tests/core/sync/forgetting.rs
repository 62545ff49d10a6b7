//! Forget, on one machine and then on the others.

use memtend_core::features::forget::{ForgetRequest, Reason};
use memtend_core::features::inbox::Why;

use super::*;

const PRIVATE: &str = "Sees the cardiologist on Mondays.";

fn forget(machine: &Machine, kind: Kind, words: &str) {
    let session = machine.begin();
    let items = targets([&find(&session, kind, words)]);
    session.forget(&ForgetRequest { items, ..Default::default() }).unwrap();
}

fn clone_of(machine: &Machine) -> String {
    git(&machine.home().data.join("sync/clone"), &["cat-file", "--batch-all-objects", "--batch"])
}

/// How many rows of the inbox ask the person to forget something here too.
fn requests(machine: &Machine) -> usize {
    inbox(&machine.begin()).iter().filter(|row| row.asks_to_forget).count()
}

#[track_caller]
fn assert_gone(machine: &Machine) {
    let files = machine.snapshot().into_iter().filter(|(_, text)| text.contains("cardiologist"));
    assert_eq!(Vec::from_iter(files), []);
    assert!(machine.held().is_empty() && !clone_of(machine).contains("cardiologist"));
}

#[test]
fn a_machine_that_was_away_is_asked_about_its_earlier_wording_of_every_kind_of_item() {
    let entity = serde_json::json!({"type": "entity", "name": "Ada", "entityType": "person", "observations": [PRIVATE]});
    let kinds = [
        (Kind::Fact, FACTS.into(), format!("[2026-01-01] {PRIVATE}\n")),
        (Kind::Note, in_notes("heart.md"), note("heart", PRIVATE)),
        (Kind::Entity, GRAPH.into(), format!("{entity}\n")),
        (Kind::Fact, ".openclaw/workspace/MEMORY.md".into(), format!("# Health\n\n- {PRIVATE}\n- Rows.\n")),
    ];
    for (kind, path, text) in kinds {
        let remote = Remote::new();
        let (laptop, desktop) = remote.pair(&[(&path, &text)]);
        laptop.change(&path, "Mondays", "Fridays");
        laptop.sync();
        forget(&laptop, kind, "cardiologist");
        settle(&laptop, &desktop);
        assert_gone(&desktop);
        assert_eq!(requests(&desktop), 1, "{path}");
    }
}

#[test]
fn forget_wins_over_an_edit_or_archiving_elsewhere_whichever_syncs_first() {
    let changes: [fn(&Item) -> Action; 2] = [
        |item| edit(item, Fields::text(PRIVATE.replace("Mondays", "Fridays"))),
        |item| Action::Archive { items: targets([item]) },
    ];
    let files =
        [(FACTS, &*format!("[2026-01-01] {PRIVATE}\n")), (&in_notes("heart.md"), &note("heart", PRIVATE))];
    for (kind, file) in [Kind::Fact, Kind::Note].into_iter().zip(files) {
        for (change, is_heard_first) in changes.into_iter().flat_map(|it| [(it, true), (it, false)]) {
            let remote = Remote::new();
            let (laptop, desktop) = remote.pair(&[file]);
            desktop.act(|session| change(&find(session, kind, "cardiologist")));
            if is_heard_first {
                desktop.sync();
            }
            forget(&laptop, kind, "cardiologist");
            settle(&laptop, &desktop);
            assert_gone(&laptop);
            assert_gone(&desktop);
            assert_eq!(requests(&desktop), 1, "{kind:?} {is_heard_first}");
        }
    }
}

#[test]
fn if_only_some_words_were_forgotten_the_other_machine_keeps_the_rest() {
    let files =
        [(FACTS, &*format!("[2026-01-01] {PRIVATE}\n")), (&in_notes("heart.md"), &note("heart", PRIVATE))];
    for (path, text) in files {
        let remote = Remote::new();
        let (laptop, desktop) = remote.pair(&[(path, text)]);
        laptop
            .begin()
            .forget(&ForgetRequest { text: Some("cardiologist".into()), ..Default::default() })
            .unwrap();
        settle(&laptop, &desktop);
        let session = desktop.begin();
        let items = vec![inbox(&session)[0].row.id.into()];
        session.forget(&ForgetRequest { items, ..Default::default() }).unwrap();
        settle(&desktop, &laptop);
        assert!(laptop.read(path).contains("Sees the (forgotten) on Mondays."));
        assert_eq!((desktop.read(path), requests(&desktop)), (laptop.read(path), 0));
    }
}

#[test]
fn what_the_person_keeps_on_the_other_machine_is_not_deleted_again() {
    let remote = Remote::new();
    let (laptop, desktop) = remote.pair(&[(FACTS, &format!("[2026-01-01] {PRIVATE}\n"))]);
    forget(&laptop, Kind::Fact, "cardiologist");
    settle(&laptop, &desktop);
    desktop.act(|session| Action::Reject { items: vec![inbox(session)[0].row.id.into()] });
    settle(&desktop, &laptop);
    assert!(desktop.read(FACTS).contains(PRIVATE) && !laptop.read(FACTS).contains(PRIVATE));
    assert_eq!(laptop.held().len(), 1);
}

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
    let objects = clone_of(&laptop);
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

        forget(&laptop, Kind::Fact, "cardiologist");
        settle(&laptop, &desktop);
        assert!(!desktop.read(FACTS).contains("cardiologist"));
        assert_eq!(Vec::from_iter(laptop.held().iter().map(|row| row.why)), [Why::Conflict]);
        for file in walkdir::WalkDir::new(laptop.home().data).into_iter().flatten() {
            let bytes = std::fs::read(file.path()).unwrap_or_default();
            assert!(!String::from_utf8_lossy(&bytes).contains("cardiologist"), "{:?}", file.path());
        }
    }
}

#[test]
fn a_remote_that_is_rewound_to_before_a_forget_brings_nothing_back() {
    for forgetter_is_first in [true, false] {
        let remote = Remote::new();
        let (heart, shell) = (in_notes("heart.md"), in_notes("shell.md"));
        let files = [(&*heart, &*note("heart", PRIVATE)), (&*shell, &*note("shell", "Uses fish."))];
        let (laptop, desktop) = remote.pair(&files);
        laptop.write(in_notes("tea.md"), note("tea", "Likes tea."));
        settle(&laptop, &desktop);
        let early = remote.tip();
        forget(&laptop, Kind::Note, "cardiologist");
        laptop.act(|session| Action::Delete { items: targets([&find(session, Kind::Note, "fish")]) });
        settle(&laptop, &desktop);

        remote.git(&["update-ref", "refs/heads/memtend", &early]);
        let first = if forgetter_is_first { &laptop } else { &desktop };
        first.sync();
        settle(&laptop, &desktop);
        for machine in [&laptop, &desktop] {
            assert_gone(machine);
            assert!(!machine.path(&shell).exists());
        }
    }
}
