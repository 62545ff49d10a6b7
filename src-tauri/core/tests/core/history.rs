//! The history's own file: its bounds, its privacy, and what happens when it cannot be trusted.

use memtend_core::Session;
use memtend_core::engine::Made;
use memtend_core::engine::history::{ActivityQuery, FORMAT};
use memtend_core::engine::write::{Planner, Steps};
use memtend_core::model::*;

use crate::support::*;

fn add(session: &Session, text: &str) -> Result<Outcome> {
    session.apply(&Action::Add {
        store: session.catalog().store_for(Role::GlobalFacts, None)?.id,
        fields: Fields::text(text),
    })
}

fn operations(session: &Session) -> Vec<OperationId> {
    session
        .activity(&ActivityQuery { routine: Some(true), ..ActivityQuery::default() })
        .unwrap()
        .iter()
        .map(|it| it.id)
        .collect()
}

#[test]
fn looking_writes_nothing_at_all() {
    let home = TestHome::of_samples();
    let session = home.open();
    session
        .state()
        .and(session.findings())
        .and(session.preview(&approve(&items(&session, Kind::Suggestion))))
        .unwrap();
    assert!(!home.home().data.exists());
}

#[cfg(unix)]
#[test]
fn no_other_user_can_read_it() {
    use std::os::unix::fs::PermissionsExt;
    let home = TestHome::of_samples();
    let _open = home.begin();
    for entry in walkdir::WalkDir::new(home.home().data).into_iter().flatten() {
        assert_eq!(entry.path().metadata().unwrap().permissions().mode() & 0o077, 0, "{entry:?}");
    }
}

#[test]
fn a_damaged_one_is_set_aside_and_a_new_one_begun() {
    for keep in [0, 4096] {
        let home = TestHome::of_samples();
        add(&home.begin(), "Before").unwrap();
        let file = home.home().data.join("history.sqlite");
        let mut bytes = std::fs::read(&file).unwrap();
        bytes[keep..].fill(0x5a);
        std::fs::write(&file, bytes).unwrap();
        let session = home.begin();
        add(&session, "After").unwrap();
        assert_eq!((finding_kinds(&session), operations(&session)), (vec!["history-damaged"], vec![1]));
    }
}

#[test]
fn a_newer_one_is_left_untouched_and_makes_memtend_read_only() {
    let home = TestHome::of_samples();
    drop(home.begin());
    let file = home.home().data.join("history.sqlite");
    rusqlite::Connection::open(&file).unwrap().pragma_update(None, "user_version", FORMAT + 1).unwrap();
    let (bytes, before, session) = (std::fs::read(&file).unwrap(), home.snapshot(), home.open());
    assert_eq!(add(&session, "New").unwrap_err().code(), "newer_history");
    assert!(!inbox(&session).is_empty() && session.state().unwrap().banners.len() == 1);
    drop(session);
    home.assert_is(&before);
    assert!(std::fs::read(&file).unwrap() == bytes);
}

#[test]
fn old_operations_go_but_not_what_waits_in_the_inbox() {
    let home = TestHome::of_samples();
    let (before, session) = (home.snapshot(), home.begin());
    home.remove(format!("{NOTES}/mira-role.md"));
    let waiting = session.catch_up().unwrap()[0].id;
    let last = ["One", "Two", "Three"].map(|text| add(&session, text).unwrap().operation.unwrap().id)[2];
    let after_weeks = |weeks: i64| {
        let stopped_at = Some(&session.snapshot().now + jiff::SignedDuration::from_hours(weeks * 7 * 24));
        Session::with_clock(home.home(), Clock { stopped_at, next_id: None })
    };
    for weeks in 1..13 {
        after_weeks(weeks).catch_up().unwrap();
    }
    assert_eq!(operations(&session).len(), 4);
    let later = after_weeks(13);
    assert_eq!((later.catch_up().unwrap(), operations(&later)), (vec![], vec![last, waiting]));
    later
        .apply(&Action::Reject {
            items: vec![inbox(&later).iter().find(|row| row.row.kind == Kind::Note).unwrap().row.id.into()],
        })
        .unwrap();
    assert_eq!(home.read(format!("{NOTES}/mira-role.md")), before[&format!("{NOTES}/mira-role.md")]);
}

#[test]
fn it_stays_within_its_size() {
    let home = TestHome::empty();
    let (session, mut random) = (home.begin(), fastrand::Rng::with_seed(1));
    session.change_settings(|settings| settings.preferences.history_megabytes = 1).unwrap();
    for _ in 0..12 {
        home.write(
            ".dsh/memories/scratch.md",
            String::from_iter((0..200_000).map(|_| random.alphanumeric())),
        );
        session.survey_again();
        session.catch_up().unwrap();
    }
    assert!(session.setup().unwrap().history_bytes <= 1_000_000 && operations(&session).len() > 1);
    assert!(session.apply(&undo(session.latest())).is_ok());
}

#[test]
fn small_changes_to_a_big_file_cost_little() {
    let line =
        |n: u64| format!("[2026-01-01] Entry {:016x}{:016x}\n§\n", n.wrapping_mul(0x9e37_79b9_7f4a_7c15), n);
    let home = TestHome::with(&[(FACTS, &((0..8000).map(line).collect::<String>() + "Last\n"))]);
    let session = home.begin();
    let start = session.setup().unwrap().history_bytes;
    (0..10).for_each(|n| drop(add(&session, &format!("Change {n}")).unwrap()));
    assert!(session.setup().unwrap().history_bytes - start < 100_000);
}

#[test]
fn of_a_settings_file_only_the_changed_lines_are_kept() {
    struct Raise(std::path::PathBuf);
    impl Steps for Raise {
        fn ids(&self) -> Vec<Id> {
            vec![Id::default()]
        }
        fn take(&self, planner: &mut Planner, _: usize) -> Result<Made> {
            planner
                .transaction(memtend_core::model::Store::settings_id())?
                .rewrite(&self.0, |text| text.replace("200", "300"))?;
            Ok(Made::NOTHING)
        }
    }
    let home = TestHome::with(&[("app.yml", "key: quokka\nmax: 200\n")]);
    let session = home.open();
    let operation = session.apply(&Raise(home.path("app.yml"))).unwrap().operation.unwrap();
    let kept = session.write(|writer| writer.history.net_changes(operation.id)).unwrap();
    assert!(kept[0].before.decoded().contains("max: 200") && !kept[0].before.decoded().contains("quokka"));
    home.change("app.yml", "quokka", "wombat");
    session.apply(&UNDO).unwrap();
    assert_eq!(home.read("app.yml"), "key: wombat\nmax: 200\n");
}

#[test]
fn one_damaged_version_costs_only_itself() {
    let home = TestHome::of_samples();
    let session = home.begin();
    home.change(FACTS, "Fedora", "Debian");
    let damaged = session.catch_up().unwrap()[0].id;
    home.remove(format!("{NOTES}/mira-role.md"));
    let sound = session.catch_up().unwrap()[0].id;
    let db = rusqlite::Connection::open(home.home().data.join("history.sqlite")).unwrap();
    db.execute(
        "UPDATE content SET data = x'00' WHERE id = (SELECT before FROM change WHERE operation = ?)",
        [damaged],
    )
    .unwrap();
    assert_eq!(session.apply(&undo(damaged)).unwrap_err(), Refusal::NotKept);
    assert!(session.apply(&undo(sound)).is_ok() && session.history_warnings().is_empty());
}
