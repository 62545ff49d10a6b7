use super::*;

const FOLDER: &str = ".gemini/tmp/tidewatch/memory";
const MEMORY: &str = ".gemini/tmp/tidewatch/memory/MEMORY.md";

fn propose(home: &TestHome, name: &str, target: &str, is_new: bool, hunk: &str) {
    let target = format!("{}/{target}", home.path("").display());
    let old = if is_new { "/dev/null" } else { &target };
    home.write(format!("{FOLDER}/{name}"), format!("--- {old}\n+++ {target}\n{hunk}"));
}

#[test]
fn its_patches_and_skills_are_approved_from_the_inbox_and_undone() {
    let home = home_of("gemini");
    let session = home.begin();
    let before = home.snapshot();
    assert_eq!(inbox(&session).len(), 3);

    let rule = find(&session, Kind::Suggestion, "Ask before adding a dependency.");
    let reworded =
        Approval { fields: Some(Fields::text("Ask before adding a crate.")), ..Target::from(&rule).into() };
    let others = [find(&session, Kind::Suggestion, "Clock test"), find(&session, Kind::Skill, "add-station")];
    let items = targets(&others).into_iter().map(Approval::from).chain([reworded]).collect();
    assert_eq!(session.apply(&Action::Approve { items }).unwrap().refusals().count(), 0);

    assert!(home.read(".gemini/GEMINI.md").contains("explain.\n- Ask before adding a crate.\n\n## Gemini"));
    assert_eq!(
        home.read(format!("{FOLDER}/clock-test.md")),
        "# Clock test\n\nIt fails near midnight unless `TZ=UTC` is set.\n"
    );
    assert_eq!(home.read(MEMORY).matches("clock-test.md").count(), 1);
    assert!(home.path("code/tidewatch/.gemini/skills/add-station/SKILL.md").exists());
    session.catch_up().unwrap();
    assert_eq!(inbox(&session).len(), 0);
    session.apply(&UNDO).unwrap();
    home.assert_is(&before);
}

#[test]
fn a_patch_may_touch_only_the_files_of_its_sort() {
    let home = home_of("gemini");
    let strays = [
        (".inbox/private/1.patch", ".gemini/rules.md"),
        (".inbox/private/2.patch", ".gemini/tmp/tidewatch/memory/../other.md"),
        (".inbox/private/3.patch", ".gemini/tmp/tidewatch/memory/.hidden.md"),
        (".inbox/private/4.patch", ".gemini/tmp/tidewatch/memory/run.sh"),
        (".inbox/private/5.patch", ".gemini/tmp/tidewatch/memory/skills/x/SKILL.md"),
        (".inbox/global/6.patch", ".gemini/tmp/tidewatch/memory/page.md"),
        ("skills/7.patch", "code/tidewatch/src/main.rs"),
    ];
    for (name, target) in strays {
        propose(&home, name, target, true, "@@ -0,0 +1 @@\n+stray\n");
    }
    let session = home.begin();
    let before = home.snapshot();
    for item in items(&session, Kind::Suggestion).iter().filter(|item| item.text == "stray") {
        assert_eq!(why_not(&session, &approve([item])), "gemini-stray-patch", "{:?}", item.path);
    }
    assert_eq!(
        finding_kinds(&session).iter().filter(|kind| **kind == "gemini-stray-patch").count(),
        strays.len()
    );
    home.assert_is(&before);
}

#[test]
fn a_patch_applies_whole_or_not_at_all() {
    let home = home_of("gemini");
    propose(
        &home,
        ".inbox/private/short.patch",
        MEMORY,
        false,
        "@@ -1,0 +2 @@\n+one\n+and one that is not counted\n",
    );
    propose(
        &home,
        ".inbox/private/page.patch",
        &format!("{FOLDER}/tide_tables.md"),
        true,
        "@@ -0,0 +1 @@\n+In metres.\n",
    );
    home.change(MEMORY, "tide-db", "other-db");
    let session = home.begin();
    let before = home.snapshot();
    assert!(finding_kinds(&session).contains(&"gemini-bad-patch"));
    let clock = approve([&find(&session, Kind::Suggestion, "Clock test")]);
    assert_eq!(why_not(&session, &clock), "gemini-stale-patch");
    home.assert_is(&before);

    // Lines that have only moved are found.
    home.change(MEMORY, "other-db", "tide-db");
    home.change(MEMORY, "# Tidewatch notes\n", "# Tidewatch notes\n\nTwo more lines.\n");
    session.apply(&clock).unwrap();
    session.apply(&approve([&find(&session, Kind::Suggestion, "In metres.")])).unwrap();
    assert!(home.read(MEMORY).ends_with("tide_tables.md for tide tables notes.\n"));
    session
        .apply(&Action::Delete { items: targets([&find(&session, Kind::Document, "In metres.")]) })
        .unwrap();
    assert!(home.read(MEMORY).ends_with("for the flaky clock test.\n"));
}

#[test]
fn an_older_file_is_loaded_until_there_is_a_newer_one() {
    let home = home_of("gemini");
    let newer = ".gemini/tmp/project/memory/MEMORY.md";
    let session = home.begin();
    let project = store(&home, &session, newer).project_id();
    assert_eq!(
        view(&session, "gemini", project).text,
        "## Gemini Added Memories\n- 潮位一律用米，保留两位小数。"
    );
    let add = Action::Add { store: store(&home, &session, newer).id, fields: Fields::text("New") };
    assert_eq!(why_not(&session, &add), "gemini-other-file");

    home.write(newer, "- New\n");
    let session = home.open();
    assert_eq!(view(&session, "gemini", project).text, "- New");
    assert!(finding_kinds(&session).contains(&"gemini-hidden-memory"));
}

#[test]
fn a_patch_that_makes_the_global_file_is_not_reviewed_again() {
    let home = home_of("gemini");
    home.remove(".gemini/GEMINI.md");
    propose(
        &home,
        ".inbox/global/extraction.patch",
        ".gemini/GEMINI.md",
        true,
        "@@ -0,0 +1 @@\n+- Be brief\n",
    );
    let session = home.begin();
    session.apply(&approve([&find(&session, Kind::Suggestion, "Be brief")])).unwrap();
    assert_eq!(home.read(".gemini/GEMINI.md"), "- Be brief\n");
    let session = home.open();
    session.catch_up().unwrap();
    assert_eq!(inbox(&session).len(), 2);
    session.apply(&UNDO).unwrap();
    assert!(!home.path(".gemini/GEMINI.md").exists());
}

/// Re-attaches the sample's project to another folder of the same name.
fn reattach(home: &TestHome, session: &Session) {
    home.write("work/tidewatch/README.md", "");
    let project = store(home, session, MEMORY).project_id().unwrap();
    session.reattach(project, &home.path("work/tidewatch")).unwrap();
}

#[test]
fn a_project_that_has_moved_takes_its_memory_and_its_inbox_along() {
    const MARKER: &str = ".gemini/tmp/tidewatch/.project_root";
    let home = home_of("gemini");
    let before = [MARKER, MEMORY].map(|file| home.read(file));
    reattach(&home, &home.begin());
    assert_eq!(std::path::Path::new(&home.read(MARKER)), home.path("work/tidewatch"));
    let session = home.open();
    let patch = find(&session, Kind::Suggestion, "Clock test");
    assert_eq!(session.catalog().project_of(&patch).unwrap().folder, Some(home.path("work/tidewatch")));
    session.apply(&UNDO).unwrap();
    assert_eq!([MARKER, MEMORY].map(|file| home.read(file)), before);
}

/// The sample spells its paths with slashes.
#[cfg(unix)]
#[test]
fn memory_that_moves_to_another_of_its_folders_still_points_at_its_pages() {
    let home = home_of("gemini");
    home.write(".gemini/tmp/tidewatch-1/.project_root", home.path("work/tidewatch").to_str().unwrap());
    reattach(&home, &home.begin());
    let page = home.path(".gemini/tmp/tidewatch-1/memory/staging.md");
    assert!(page.exists());
    assert!(home.read(".gemini/tmp/tidewatch-1/memory/MEMORY.md").contains(page.to_str().unwrap()));
}

#[test]
fn a_page_gets_a_pointer_of_its_own_and_takes_no_other_words_with_it() {
    let home = home_of("gemini");
    propose(
        &home,
        ".inbox/private/page.patch",
        &format!("{FOLDER}/api.md"),
        true,
        "@@ -0,0 +1 @@\n+In metres.\n",
    );
    home.write(MEMORY, "- The routes are in rest-api.md.\n");
    let session = home.begin();
    session.apply(&approve([&find(&session, Kind::Suggestion, "In metres.")])).unwrap();
    assert!(home.read(MEMORY).ends_with("/api.md for api notes.\n"));

    home.change(MEMORY, "api notes.", "the schema, and never migrate on Friday.");
    let session = home.begin();
    let page = find(&session, Kind::Document, "In metres.");
    session.apply(&Action::Delete { items: targets([&page]) }).unwrap();
    assert!(home.read(MEMORY).contains("never migrate on Friday"));
}
