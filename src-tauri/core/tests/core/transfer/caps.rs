//! A cap is checked by its gauge's count, and only warns when memory is restored.

use memtend_core::model::*;

use super::*;

const HERMES: &str = ".hermes/memories/USER.md";

fn lines(name: &str, count: usize) -> String {
    (0..count).map(|n| format!("- {name} {n}\n")).collect()
}

fn over_cap(report: &ImportReport) -> Vec<(usize, usize)> {
    let sizes = report.outcome.warnings.iter().map(|warning| match warning {
        Refusal::OverCap { used, cap, .. } => (*used, *cap),
        other => panic!("{other:?}"),
    });
    let mut sizes: Vec<_> = sizes.collect();
    sizes.sort();
    sizes
}

#[test]
fn an_index_over_its_cap_arrives_whole_with_a_warning() {
    let index = claude_file("/work/shop", "MEMORY.md");
    let from = TestHome::with(&[(&index, &lines("note", 236))]);
    let to = TestHome::empty();
    let report = import(&to.begin(), &backup_of(&from));
    assert_eq!(to.read(&index), lines("note", 236));
    assert_eq!((over_cap(&report), report.skipped.len()), (vec![(236, 200)], 0));
}

#[test]
fn each_store_that_a_merge_overfills_keeps_everything_and_is_warned_of() {
    let from = TestHome::with(&[(INDEX, &lines("theirs", 20)), (HERMES, &"y".repeat(500))]);
    let to = TestHome::with(&[(INDEX, &lines("mine", 190)), (HERMES, &"x".repeat(1000))]);
    let report = import(&to.begin(), &backup_of(&from));
    assert_eq!(to.read(INDEX), lines("mine", 190) + &lines("theirs", 20));
    assert_eq!(to.read(HERMES), format!("{}\n§\n{}", "x".repeat(1000), "y".repeat(500)));
    assert_eq!(over_cap(&report), [(210, 200), (1503, 1375)]);
}

#[test]
fn hermes_takes_exactly_what_its_gauge_has_room_for_when_an_entry_is_repeated() {
    let entry = "x".repeat(600);
    let home = TestHome::with(&[(HERMES, &format!("{entry}\n§\n{entry}"))]);
    let session = home.begin();
    let store = items(&session, Kind::Fact)[0].store;
    let add = |length| session.apply(&Action::Add { store, fields: Fields::text("y".repeat(length)) });
    let room = 1375 - 600 - "\n§\n".chars().count();

    assert!(matches!(add(room + 1), Err(Refusal::OverCap { used: 1376, cap: 1375, .. })));
    add(room).unwrap();
    let catalog = session.catalog();
    let reading = catalog.reading(store, &home.path(HERMES)).unwrap();
    assert_eq!(reading.gauges[0].binding.used, 1375);
}
