//! Logs of any day, feedback lines and sync conflicts.

use memtend_core::Words;
use memtend_core::agents::evolve::track::conflicts;
use memtend_core::features::display::row::Row;
use memtend_core::features::library::export;
use memtend_core::model::StampFields;

use super::*;

const DAILY: &str = ".dsh/memories/daily";

#[test]
fn a_log_entry_of_any_day_is_added_edited_and_deleted() {
    let home = TestHome::of_samples();
    let (session, day) = (home.begin(), format!("{DAILY}/2025-02-03.md"));
    let project =
        session.catalog().store(store(&session, &home, &format!("{SHOP}/KEY.md"))).unwrap().project_id();
    let on = |date| Action::Add {
        store: store(&session, &home, DAILY),
        fields: Fields {
            stamp: StampFields { date: some(date), project, ..StampFields::default() },
            ..Fields::text("Fired pots")
        },
    };
    assert!(refusal(&session, &on("2025-02-30")).contains("not a date"));
    session.apply(&on("2025-02-03")).unwrap();
    let head = home.read(&day)[.."[00:00] [shop] ".len()].to_owned();
    assert!(head.ends_with("] [shop] "), "{head}");
    session.apply(&edit(&find(&session, Kind::Log, "Fired pots"), Fields::text("Fired jugs"))).unwrap();
    assert_eq!(home.read(&day), head + "Fired jugs\n");
    session.apply(&Action::Delete { items: targets([&find(&session, Kind::Log, "Fired jugs")]) }).unwrap();
    assert_eq!(home.read(&day), "\n");
}

#[test]
fn feedback_lines_are_read_in_both_languages() {
    let log = "[09:00] A\n【反馈·手动】情绪:负面 | 分类:未分类 | 原话:\"太慢: 了\"\n§\n\
        [09:01] B\n[Feedback] sentiment: positive | category: speed | note: quick\n§\n[09:02] C\n【反馈】另一种写法\n";
    let home = TestHome::with(&[(&format!("{DAILY}/2026-01-01.md"), log)]);
    let session = home.open();
    let rows: Vec<Row> =
        items(&session, Kind::Log).iter().map(|item| Row::of(&session.catalog(), item)).collect();
    assert_eq!(rows.iter().map(|row| &*row.excerpt).collect::<Vec<_>>(), ["A", "B", "C\n【反馈】另一种写法"]);
    let [first, second] = [0, 1].map(|nth| rows[nth].feedback.clone().unwrap());
    assert_eq!(
        (first.positive, first.manual, first.category, first.quote),
        (false, true, None, some("太慢: 了"))
    );
    assert_eq!((second.positive, second.category, second.note), (true, some("speed"), some("quick")));
}

#[test]
fn a_weeks_log_is_by_project_and_says_each_thing_once() {
    let home = TestHome::with(&[
        (QUEUE, &suggestion("key", "x", Some("/home/ada/code/shop"))),
        (
            &format!("{SHOP}/MEMORY.md"),
            "[2026-09-13 23:00] Before\n§\n[2026-09-14 09:00] [git main] Refunds\nfixed\n",
        ),
        (
            &format!("{DAILY}/2026-09-14.md"),
            "[09:00] [shop] Refunds\nfixed\n§\n[10:00] [blog] <b>Post</b>\n§\n[11:00] Lunch\n",
        ),
        (&format!("{DAILY}/2026-09-20.md"), "[08:00] [shop] Sunday\n"),
        (&format!("{DAILY}/2026-09-21.md"), "[08:00] [shop] After\n"),
    ]);
    let (session, words) = (home.open(), Words::new(Language::English));
    let week = |day: &str, project| export::week(&session.catalog(), &words, day.parse().unwrap(), project);
    let shop = "## shop\n\n### 2026-09-14\n\n- 09:00 Refunds\n  fixed\n\n### 2026-09-20\n\n- 08:00 Sunday\n";
    let title = "# Week of 2026-09-14 to 2026-09-20\n";
    assert_eq!(
        week("2026-09-16", None).unwrap(),
        format!(
            "{title}\n## blog\n\n### 2026-09-14\n\n- 10:00 &lt;b>Post&lt;/b>\n\n{shop}\n## Global\n\n### 2026-09-14\n\n- 11:00 Lunch\n"
        )
    );
    assert_eq!(week("2026-09-20", Some(Id::of("/home/ada/code/shop"))).unwrap(), format!("{title}\n{shop}"));
    assert_eq!(week("2020-01-01", None), None);
}

#[test]
fn a_sync_conflict_is_shown_with_the_store_that_lacks_its_entry() {
    let list = "# 记忆同步冲突\r\n\r\n## 1. id:0a1b2c3d（文件：KEY.md）\r\n- 原因：两边都改了\r\n- base：（无）\r\n- ours：\"a\\nb\"\r\n- theirs：\"c\"\r\n\r\n\
        ## 2. id:0a1b2c3e（文件：MEMORY.md）\r\n- ours：\"log\"\r\n";
    let home = TestHome::with(&[(&format!("{SHOP}/CONFLICTS.md"), list)]);
    let session = home.open();
    let of = |name| {
        conflicts::of(session.catalog().store(store(&session, &home, &format!("{SHOP}/{name}"))).unwrap())
    };
    let [only] = &of("KEY.md")[..] else { panic!("one conflict") };
    assert_eq!(
        (&*only.reason, &only.base, &only.ours, &only.theirs),
        ("两边都改了", &None, &some("a\nb"), &some("c"))
    );
    assert_eq!((of("MEMORY.md").len(), of("TODOS.md").len()), (1, 0));
}

#[test]
fn words_in_brackets_that_open_a_fact_outlast_the_archive() {
    for (path, body) in [
        (FACTS, "[2025-03-04] was the launch day"),
        (&format!("{SHOP}/KEY.md"), "[2025-03-04 launch] went well"),
    ] {
        let home = TestHome::with(&[(path, &format!("[2026-01-01] {body}\n"))]);
        let session = home.begin();
        session.apply(&Action::Archive { items: targets(&items(&session, Kind::Fact)) }).unwrap();
        let archived = items(&session, Kind::Fact);
        assert_eq!(archived[0].text, body);
        session.apply(&Action::Restore { items: targets(&archived), to: None }).unwrap();
        assert_eq!(home.read(path), format!("[{}] {body}\n", today(&session)));
    }
}
