use memtend_core::features::budget::compact::{Compaction, Remedy};
use memtend_core::features::companion::changes::Tidings;
use memtend_core::features::companion::{Event, timeline};
use memtend_core::model::*;

use super::{down_to, notes, open, typed_note};
use crate::support::*;

fn chinese() -> TestHome {
    let home = TestHome::empty();
    home.copy_sample("notes-zh", NOTES);
    home
}

#[test]
fn a_plan_whose_day_has_passed_becomes_a_moment() {
    let home = chinese();
    let (session, before) = (open(&home), home.snapshot());
    let titles = |events: &[Event]| Vec::from_iter(events.iter().map(|event| event.title.clone()));
    let shown = timeline(&session.snapshot());
    assert_eq!(
        [titles(&shown.past_due), titles(&shown.upcoming)],
        [&["年糕打疫苗"][..], &["回泉州过年", "想学冲浪"]]
    );
    assert_eq!((shown.moments.len(), shown.selves.len()), (6, 2));

    let tell = |event: &Event, outcome: Option<&str>, day: Option<&str>| {
        session.apply(&Tidings {
            item: event.row.id.into(),
            outcome: outcome.map(String::from),
            day: day.map(String::from),
        })
    };
    tell(&shown.past_due[0], Some("很顺利，年糕没闹。"), None).unwrap();
    tell(&shown.upcoming[1], None, Some("2027-07-01")).unwrap();
    assert_eq!(tell(&shown.selves[0], Some("x"), None).unwrap_err().code(), "invalid");
    let index = home.read(INDEX);
    assert!(
        index.contains(
            "虚惊一场\n- [2026-10-30年糕打疫苗](2026-10-30年糕打疫苗.md) — 很顺利，年糕没闹。\n\n## 约定"
        ),
        "{index}"
    );
    assert!(index.contains("(2027-07-01想学冲浪.md)"));
    let note = home.read(format!("{NOTES}/2026-10-30年糕打疫苗.md"));
    assert!(
        note.contains("type: moment\n") && note.ends_with("还没问结果\n\n很顺利，年糕没闹。\n"),
        "{note}"
    );
    assert!(timeline(&session.snapshot()).past_due.is_empty());
    (0..2).for_each(|_| drop(session.apply(&UNDO).unwrap()));
    home.assert_is(&before);
}

#[test]
fn an_undated_plan_takes_today_and_an_english_heading() {
    let home = TestHome::with(&[(INDEX, "## upcoming\n- [Surfing](surfing.md) — some day\n")]);
    home.write(format!("{NOTES}/surfing.md"), typed_note("surfing", "upcoming", "2026-01-01", "Wants to."));
    let session = open(&home);
    let item = find(&session, Kind::Note, "surfing").id.into();
    session.apply(&Tidings { item, outcome: Some("Stood up twice.".into()), day: None }).unwrap();
    assert!(home.read(INDEX).contains("## moment\n- [Surfing](2026-11-05-surfing.md) — Stood up twice.\n"));
}

#[test]
fn the_oldest_month_is_folded_first_and_lasting_notes_never() {
    let home = chinese();
    let session = open(&home);
    session.apply(&down_to(&session, home.read(INDEX).lines().count() - 1).proposal()).unwrap();
    assert!(
        home.read(INDEX)
            .contains("2 条\n- [2026 年 9 月的经历](archive/经历-2026-09.md) — 2 条\n- [2026-10-08")
    );
    assert!(
        home.read(format!("{NOTES}/archive/经历-2026-09.md"))
            .contains("\n- [2026-09-25中秋博饼](2026-09-25中秋博饼.md) — 她博到了")
    );

    let tail = home.read(INDEX).split_once("## 约定").unwrap().1.to_owned();
    session.apply(&down_to(&session, 1).proposal()).unwrap();
    assert!(home.read(INDEX).ends_with(&tail.replace("\n\n", "\n")));
    let items = vec![find(&session, Kind::Note, "我的外号").id.into()];
    let forced = Compaction { store: notes(&session), steps: vec![Remedy::Archive { items }] };
    assert_eq!(session.apply(&forced).unwrap_err(), Refusal::invalid("lasting", "我的外号"));
}
