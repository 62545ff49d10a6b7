//! No wrong clock, and no old date on a file, costs the history much.

use std::time::{Duration, SystemTime};

use jiff::{SignedDuration, ZonedDateTime};
use memtend_core::Session;
use memtend_core::model::*;

use super::{add, log};
use crate::support::*;

/// A command that is run with the clock so many days from now.
fn command_on(home: &TestHome, day: i64) -> Session {
    let stopped_at = Some(&ZonedDateTime::now() + SignedDuration::from_hours(24 * day));
    let session = Session::with_clock(home.home(), Clock { stopped_at, next_id: None });
    session.catch_up().unwrap();
    session
}

fn add_on(home: &TestHome, days: impl IntoIterator<Item = i64>) {
    for day in days {
        add(&command_on(home, day), &format!("Written on day {day}")).unwrap();
    }
}

fn kept(home: &TestHome) -> usize {
    log(&home.open()).len()
}

#[test]
fn a_clock_that_is_a_year_ahead_trims_nothing_recent_however_often_it_is_read() {
    let home = TestHome::empty();
    add_on(&home, [-60, -30, -1, 0]);
    for day in [365, 365, 366, 367].into_iter().chain([0, 365].repeat(20)) {
        command_on(&home, day);
    }
    assert_eq!(kept(&home), 4);
}

#[test]
fn what_was_done_while_the_clock_was_behind_is_kept_once_it_is_right() {
    let home = TestHome::empty();
    add_on(&home, [-1, 0, -3650, -3649, -365, 1]);
    command_on(&home, 1);
    assert_eq!(kept(&home), 6);
}

#[test]
fn a_wrong_clock_costs_at_most_a_tenth_of_a_full_history() {
    for days_kept in [10, 30] {
        let home = TestHome::empty();
        home.open().change_settings(|settings| settings.preferences.history_days = days_kept).unwrap();
        add_on(&home, -i64::from(days_kept)..=0);
        let full = kept(&home);
        assert_eq!(full, days_kept as usize + 1);
        command_on(&home, 365);
        assert!(kept(&home) >= full - days_kept as usize / 10);
    }
}

#[test]
fn trimming_goes_on_after_a_wrong_reading() {
    let home = TestHome::empty();
    add_on(&home, [0, 365, 1, 50, 51]);
    for day in (56..=98).step_by(7).chain((7..50).step_by(7)).chain([99]) {
        command_on(&home, day);
    }
    let samples: Vec<_> = log(&home.open()).into_iter().map(|operation| operation.sample).collect();
    assert_eq!(samples, ["Written on day 51", "Written on day 50"]);
}

#[test]
fn a_change_ages_from_when_it_was_seen_whatever_the_date_of_its_file() {
    let todos = ".dsh/memories/TODOS-work.md";
    let home = TestHome::of_samples();
    let (before, session) = (home.read(todos), home.begin());
    home.write(todos, "");
    let file = std::fs::File::options().write(true).open(home.path(todos)).unwrap();
    file.set_modified(SystemTime::now() - Duration::from_secs(95 * 24 * 3600)).unwrap();
    drop(file);
    home.append(FACTS, "§\nA later change\n");
    let wipe = session.catch_up().unwrap()[0].id;
    command_on(&home, 1).apply(&undo(wipe)).unwrap();
    assert_eq!(home.read(todos), before);
}

#[test]
fn nothing_is_trimmed_while_the_settings_cannot_be_read() {
    let home = TestHome::empty();
    add_on(&home, [0, 1]);
    let settings = home.home().data.join("settings.json");
    home.write(&settings, r#"{"history_days": 3650,}"#);
    for week in 1..=16 {
        command_on(&home, 7 * week);
    }
    assert_eq!(kept(&home), 2);
    home.write(&settings, "{}");
    command_on(&home, 7 * 16);
    assert_eq!(kept(&home), 1);
}

#[test]
fn a_wrong_clock_does_not_bring_back_what_was_put_off() {
    let home = TestHome::with(&[(QUEUE, &suggestion("memory", "Likes tea", None))]);
    let session = home.begin();
    session.apply(&Action::Later { items: targets(&items(&session, Kind::Suggestion)) }).unwrap();
    command_on(&home, 365);
    assert!(inbox(&home.open()).is_empty());
}
