//! The Library's list, the sidebar's projects and a project's summary, for someone who has only Claude Code.

use memtend_core::features::display::diff::{self, Fate};
use memtend_core::features::health::{self, HealthQuery};
use memtend_core::features::library::browse::{Category, LibraryQuery};
use memtend_core::features::library::loading::Loaded;
use memtend_core::features::library::move_destinations;
use memtend_core::features::library::summary::{place_rows, place_summary};
use memtend_core::features::overview::tray::tray;

use super::*;

/// Makes a project that Claude Code knows, and gives the folder of its notes.
fn project(home: &TestHome, name: &str) -> String {
    let folder = home.path(format!("code/{name}"));
    std::fs::create_dir_all(&folder).unwrap();
    let key = folder.to_string_lossy().replace(|c: char| !c.is_ascii_alphanumeric(), "-");
    let line = serde_json::json!({ "cwd": folder });
    home.write(format!(".claude/projects/{key}/first.jsonl"), format!("{line}\n"));
    format!(".claude/projects/{key}/memory")
}

fn typed(name: &str, note_type: &str) -> String {
    format!("---\nname: {name}\ndescription: About {name}\ntype: {note_type}\n---\n\nAll on {name}.\n")
}

/// One note of shop's is past the 200 lines that are loaded, and one is in no index.
fn shop() -> TestHome {
    let home = TestHome::with(&[(".claude/CLAUDE.md", "- Answer briefly.\n- Use metric units.\n")]);
    let notes = project(&home, "shop");
    for (name, note_type) in
        [("port", "project"), ("tone", "feedback"), ("late", "reference"), ("stray", "project")]
    {
        home.write(format!("{notes}/{name}.md"), typed(name, note_type));
    }
    let filler = "- A line.\n".repeat(200);
    home.write(
        format!("{notes}/MEMORY.md"),
        format!("- [port](port.md)\n- [tone](tone.md)\n{filler}- [late](late.md)\n"),
    );
    home
}

#[test]
fn an_index_is_listed_among_the_facts_only_if_it_holds_memory_of_its_own() {
    let home = TestHome::with(&[]);
    let (blog, shop) = (project(&home, "blog"), project(&home, "shop"));
    home.write(format!("{blog}/MEMORY.md"), "# Blog\n\n- Posts live in content.\n");
    home.write(format!("{shop}/MEMORY.md"), "# What is known about the shop\n\n- [port](port.md)\n");
    home.write(format!("{shop}/port.md"), typed("port", "project"));
    let query = LibraryQuery { category: Some(Category::Facts), ..LibraryQuery::default() };
    let rows = home.begin().library(&query).page.rows;
    let listed: Vec<_> = rows.iter().map(|it| (english(&it.row.place), it.row.kind)).collect();
    assert_eq!(listed, [("blog".to_owned(), Kind::Index), ("shop".to_owned(), Kind::Note)]);
}

#[test]
fn rows_go_by_project_and_category_and_say_whether_they_are_loaded() {
    let home = shop();
    let library = home.begin().library(&LibraryQuery::default());
    let rows = &library.page.rows;
    let groups: Vec<_> = rows.iter().map(|it| (english(&it.row.place), it.category)).collect();
    let facts = ("shop".to_owned(), Category::Facts);
    let first = [("Global".to_owned(), Category::Rules), ("shop".to_owned(), Category::AboutYou)];
    assert_eq!(groups, [&first[..], &vec![facts; 4]].concat());
    assert_eq!(rows[2].row.kind, Kind::Index);
    assert_eq!(Vec::from_iter(&library.owners), ["Claude Code"]);
    assert!(rows.iter().all(|row| row.age.is_some()));

    let agent = "Claude Code";
    let loaded = |title: &str| rows.iter().find(|it| it.row.title == title).unwrap().loaded.clone();
    assert_eq!(rows[0].loaded, Some(Loaded::Whole { agent }));
    assert_eq!(loaded("port"), Some(Loaded::Line { agent }));
    assert_eq!(loaded("stray"), Some(Loaded::Unlisted { agent }));
    assert!(matches!(loaded("late"), Some(Loaded::LeftOut { .. })));
}

#[test]
fn a_category_lists_as_many_rows_as_it_counts() {
    let home = TestHome::of_samples();
    let session = home.begin();
    for global in [None, Some(true)] {
        let all = session.library(&LibraryQuery { global, ..LibraryQuery::default() });
        assert!(all.categories.len() >= 4);
        for (category, count) in all.categories {
            let query = LibraryQuery { global, category: Some(category), ..LibraryQuery::default() };
            let rows = session.library(&query).page.rows;
            assert_eq!(rows.len(), count);
            assert!(rows.iter().all(|it| it.category == category));
            assert!(global.is_none() || rows.iter().all(|it| it.row.project.is_none()));
        }
    }
}

#[test]
fn a_summary_says_what_each_agent_is_told_and_what_does_not_fit() {
    let home = shop();
    let snapshot = home.begin().snapshot();
    let places = place_rows(&snapshot);
    assert_eq!(Vec::from_iter(places.iter().map(|place| english(&place.name))), ["Global", "shop"]);
    assert_eq!(places[1].gauge.as_ref().unwrap().gauge.state, GaugeState::Over);

    let summary = place_summary(&snapshot, places[1].project);
    let [told] = &summary.told[..] else { panic!("{:?}", summary.told) };
    assert_eq!(told.agent.name, "Claude Code");
    let parts = Vec::from_iter(told.parts.iter().map(|part| english(&part.name)));
    assert_eq!(parts, ["Claude Code notes", "CLAUDE.md"]);
    assert_eq!((told.past_limit, summary.gauges.len()), (3, 1));
}

#[test]
fn the_sidebar_has_eight_projects_and_among_them_any_that_is_short_of_room() {
    let home = shop();
    for nth in 0..12 {
        home.write(format!("{}/MEMORY.md", project(&home, &format!("p{nth}"))), "- A line.\n");
    }
    let mut places = place_rows(&home.begin().snapshot());
    assert_eq!(places.len(), 14);
    places.retain(|place| place.in_sidebar && place.project.is_some());
    assert_eq!(places.len(), 8);
    assert_eq!(english(&places[7].name), "shop");
}

#[test]
fn nothing_is_offered_of_an_agent_that_the_person_does_not_have() {
    let home = shop();
    home.write(format!("{}/MEMORY.md", project(&home, "blog")), "- A line.\n");
    let session = home.begin();
    assert_eq!(session.state().unwrap().agents, ["claude"]);
    let note = find(&session, Kind::Note, "All on port");
    let offered = move_destinations(&session.catalog(), &[note.id]);
    assert!(!offered.is_empty() && offered.iter().all(|to| english(&to.name) == "Claude Code notes"));
    assert_eq!(tray(&session.snapshot(), session.sync_status()).due, None);
}

#[test]
fn like_findings_are_one_row_that_opens_on_them_all() {
    let home = TestHome::empty();
    let pointers: String = (0..25).map(|nth| format!("- [Gone {nth}](gone-{nth}.md)\n")).collect();
    home.write(format!("{}/MEMORY.md", project(&home, "shop")), pointers);
    let session = home.begin();
    let all = session.doctor(None, true).unwrap();
    let page = |query: HealthQuery| health::page(&session.catalog(), &all, query);

    let mut query = HealthQuery::default();
    query.span.find = Some(all[7].id);
    let folded = page(query);
    assert_eq!((folded.page.total, folded.page.found, folded.issues + folded.remarks), (1, Some(0), 25));
    assert_eq!(folded.page.rows[0].group.as_ref().unwrap().findings.len(), 25);
    let opened = page(HealthQuery { group: Some(folded.page.rows[0].diagnosis.id), ..query });
    assert_eq!((opened.page.total, opened.page.found), (25, Some(7)));
}

#[test]
fn a_reworded_line_has_only_its_changed_word_marked() {
    let home = shop();
    let session = home.begin();
    let note = find(&session, Kind::Note, "All on port");
    let fields = Fields { text: Some("All about port.".into()), ..Fields::default() };
    let mut files = session.preview(&edit(&note, fields)).unwrap().diff.files;
    diff::mark_words(&mut files);
    let runs = files.iter().flat_map(|file| &file.lines).flat_map(|line| line.runs.iter().flatten());
    let marked: Vec<_> = runs.filter(|run| run.fate != Fate::Same).map(|run| &*run.text).collect();
    assert_eq!(marked, ["on", "about"]);
}
