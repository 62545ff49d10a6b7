use memtend_core::features::skills::changes::SkillAction;

use super::*;

const HANDBOOK: &str = ".codex/memories/MEMORY.md";
const SUMMARY: &str = ".codex/memories/memory_summary.md";
const NOTES: &str = ".codex/memories/extensions/ad_hoc/notes";

fn new_notes(home: &TestHome) -> Vec<String> {
    let is_new =
        |path: &str| path.starts_with(NOTES) && path.ends_with(".md") && !path.contains("staging-port");
    home.snapshot().into_iter().filter(|(path, _)| is_new(path)).map(|(_, text)| text).collect()
}

#[test]
fn facts_are_shown_under_their_projects_without_the_bookkeeping() {
    let home = home_of("codex");
    let session = home.begin();
    assert_eq!(texts(&session, &store(&home, &session, HANDBOOK)).len(), 5);
    assert_eq!(texts(&session, &store(&home, &session, SUMMARY)).len(), 5);
    let fact = find(&session, Kind::Fact, "three widths");
    assert_eq!(fact.text, "`scripts/resize.sh` writes three widths; the originals stay out of git");
    assert_eq!(project_name(&session, &fact).unwrap(), "harbor-site");
    assert_eq!(project_name(&session, &find(&session, Kind::Fact, "Mira leads")), None);

    let generated = find(&session, Kind::Document, "Made the gauge import safe to repeat");
    assert_eq!((generated.can.len(), project_name(&session, &generated).unwrap()), (0, "tidewatch".into()));
    assert_eq!(why_not(&session, &edit(&generated, Fields::text("Other"))), "invalid-generated");
    assert_eq!(finding_kinds(&session).iter().filter(|kind| kind.starts_with("codex")).count(), 0);
}

#[test]
fn a_correction_leaves_a_note_and_the_inbox_says_when_the_claim_returns() {
    let home = home_of("codex");
    let session = home.begin();
    let before = home.snapshot();
    let fact = find(&session, Kind::Fact, "three widths");
    let correction = edit(&fact, Fields::text(fact.text.replace("three", "five")));
    session.apply(&correction).unwrap();
    assert!(home.read(HANDBOOK).ends_with("writes five widths; the originals stay out of git [Task 1]\n"));
    let [note] = &new_notes(&home)[..] else { panic!("one note") };
    assert!(note.contains("three widths") && note.contains("five widths") && note.contains("harbor-site"));
    session.apply(&UNDO).unwrap();
    home.assert_is(&before);

    session.apply(&correction).unwrap();
    let claims = [
        ("The script `scripts/resize.sh` makes three widths of each photograph", true),
        ("`scripts/resize.sh` writes five widths, no longer three", false),
        ("The gallery has three pages", false),
    ];
    for (claim, _) in claims {
        home.append(HANDBOOK, &format!("- {claim} [Task 2]\n"));
    }
    session.catch_up().unwrap();
    let rows = inbox(&session);
    assert_eq!(Vec::from_iter(rows.iter().map(|row| (&*row.row.title, row.came_back))), claims);
}

#[test]
fn forgetting_a_fact_writes_its_words_nowhere() {
    let home = home_of("codex");
    let session = home.begin();
    crate::forget::forget(&session, targets([&find(&session, Kind::Fact, "near midnight")]));
    assert!(!home.read(HANDBOOK).contains("near midnight"));
    assert_eq!(new_notes(&home), [""; 0]);
}

#[test]
fn edits_wait_while_it_consolidates() {
    let home = home_of("codex");
    let session = home.begin();
    let delete = Action::Delete { items: targets([&find(&session, Kind::Fact, "three widths")]) };
    home.write(".codex/memories/phase2_workspace_diff.md", "");
    assert_eq!(why_not(&session, &delete), "codex-consolidating");

    let database = rusqlite::Connection::open(home.path(".codex/memories_1.sqlite")).unwrap();
    let running = "CREATE TABLE jobs (kind, status, lease_until);
        INSERT INTO jobs VALUES ('memory_consolidate_global', 'running', unixepoch() + 3600)";
    database.execute_batch(running).unwrap();
    assert_eq!(why_not(&session, &delete), "codex-consolidating");

    // A run that has failed leaves its diff behind.
    database.execute_batch("UPDATE jobs SET status = 'error'").unwrap();
    session.apply(&delete).unwrap();

    // Releases that have a lock hold it for the whole run, so one that was killed keeps nobody waiting.
    database.execute_batch("UPDATE jobs SET status = 'running'").unwrap();
    let delete = Action::Delete { items: targets([&find(&session, Kind::Fact, "near midnight")]) };
    let lock = std::fs::File::create(home.path(".codex/memories.lock")).unwrap();
    lock.lock().unwrap();
    assert_eq!(why_not(&session, &delete), "codex-consolidating");
    lock.unlock().unwrap();
    session.apply(&delete).unwrap();
    let handbook =
        session.catalog().survey().open_store(store(&home, &session, HANDBOOK).id).unwrap().clone();
    assert_eq!(
        handbook.format.lock(&handbook.store, &handbook.store.path).unwrap().path,
        home.path(".codex/memories.lock")
    );
}

/// Release 0.177.4 gave its model these very words for this file.
#[test]
fn the_gauge_and_the_view_leave_out_the_middle_of_a_long_summary() {
    let home = home_of("codex");
    let lines: String = (0..400).map(|nth| format!("- line {nth} 潮汐 {}\n", "x".repeat(23))).collect();
    home.write(SUMMARY, format!("v1\n\n{lines}"));
    let session = home.open();
    let context = view(&session, "codex", None);
    assert!(context.text.contains("- line 121 潮汐 xxxxxx…1674 tokens truncated…xx\n- line 281 "));
    let left_out: Vec<_> =
        context.left_out.iter().filter_map(|one| one.title.as_deref()?.split(' ').nth(1)).collect();
    assert_eq!((left_out.len(), left_out[0], left_out[159]), (160, "121", "280"));
    let gauge = session.catalog().indexes()[0].1.gauges[0].clone();
    assert_eq!((gauge.cut_at, gauge.resumes_at), (Some(124), Some(284)));

    home.write(".codex/config.toml", "");
    assert_eq!(view(&home.open(), "codex", None).text, "");
}

#[test]
fn a_skill_is_turned_off_in_the_settings_unless_they_do_not_parse() {
    let home = home_of("codex");
    home.write(".codex/skills/glaze/SKILL.md", "---\nname: glaze\ndescription: Glazing\n---\nDip once.\n");
    let before = home.read(".codex/config.toml");
    let skill = |session: &Session| targets([&find(session, Kind::Skill, "glaze")]);
    let session = home.begin();
    session.apply(&SkillAction::Disable { items: skill(&session) }).unwrap();
    assert!(home.read(".codex/config.toml").contains("[[skills.config]]"));
    let session = home.open();
    session.apply(&SkillAction::Enable { items: skill(&session) }).unwrap();
    assert_eq!(home.read(".codex/config.toml"), before);

    home.write(".codex/config.toml", "[features\n");
    let session = home.open();
    assert!(finding_kinds(&session).contains(&"codex-bad-config"));
    assert!(session.apply(&SkillAction::Disable { items: skill(&session) }).is_err());
}

#[test]
fn a_project_is_found_in_the_ways_that_models_write_it() {
    let home = home_of("codex");
    let spellings = [
        "~/code/kiln",
        "$HOME/code/kiln and $HOME",
        "/srv/kiln / /srv/clay",
        r"\\?\C:\code\kiln + a desktop table",
        "`/work/kiln/`",
    ];
    let groups = spellings.iter().enumerate().map(|(nth, folder)| {
        format!(
            "# Task Group: {nth}\n\napplies_to: cwd={folder}; reuse_rule=always\n\n## Reusable knowledge\n\n\
             - Fact {nth}\n- Related skill: skills/fire/SKILL.md\n\n"
        )
    });
    home.write(HANDBOOK, String::from_iter(groups));
    let session = home.open();
    let facts: Vec<Item> = session.catalog().items(store(&home, &session, HANDBOOK).id).cloned().collect();
    let names = Vec::from_iter(facts.iter().filter_map(|fact| project_name(&session, fact)));
    assert!(names.len() == 5 && names.iter().all(|name| name.ends_with("/kiln")), "{names:?}");
    assert_eq!(std::path::Path::new(facts[0].folder().unwrap()), home.path("code/kiln"));
}

#[test]
fn other_pages_in_its_folder_are_seen_and_reviewed() {
    let home = home_of("codex");
    let session = home.begin();
    home.write(".codex/memories/project_notes/kiln.md", "# Kiln\n\nFires on Mondays.\n");
    home.write(".codex/memories/phase2_workspace_diff.md", "# Diff\n");
    home.write(".codex/memories/raw_memories.md", "# Raw\n");
    session.catch_up().unwrap();
    assert_eq!(Vec::from_iter(inbox(&session).iter().map(|row| &*row.row.title)), ["Kiln"]);
}

#[test]
fn an_operation_leaves_one_note_for_each_project_and_calls_nothing_wrong_that_was_only_archived() {
    let home = home_of("codex");
    let session = home.begin();
    let facts = ["near midnight", "upserts on station", "three widths"]
        .map(|words| find(&session, Kind::Fact, words));
    session.apply(&Action::Archive { items: targets(&facts) }).unwrap();
    let notes = new_notes(&home);
    assert_eq!(notes.len(), 2);
    assert_eq!(notes.concat().matches("This is not wrong").count(), 3);
    assert!(!notes.concat().contains("Forget"));
}

#[test]
fn the_last_of_several_quick_corrections_counts() {
    let home = home_of("codex");
    let session = home.begin();
    let counts = ["three", "four", "five", "six", "seven", "three"];
    for pair in counts.windows(2) {
        let fact = find(&session, Kind::Fact, &format!("{} widths", pair[0]));
        session.apply(&edit(&fact, Fields::text(fact.text.replace(pair[0], pair[1])))).unwrap();
    }
    for (note, count) in new_notes(&home).iter().zip(&counts[1..]) {
        assert!(note.ends_with(&format!("{count} widths; the originals stay out of git\n")), "{note}");
    }
}

#[test]
fn a_section_that_is_given_another_scope_waits_unless_its_project_is_hidden() {
    const FILE: &str = ".codex/memories/MEMORY.md";
    let home = home_of("codex");
    let session = home.begin();
    let before = home.read(FILE);
    let after = before.replace("scope: Importing", "scope: Deleting").replace("Task 1: Stop", "Task 2: Stop");
    home.write(FILE, &after);
    session.catch_up().unwrap();
    let rows = inbox(&session);
    assert!(rows.len() == 1 && rows[0].row.title.starts_with("scope: Deleting"), "{rows:?}");
    revert_all(&session);
    assert_eq!(home.read(FILE), after.replace("scope: Deleting", "scope: Importing"));

    home.write(FILE, after);
    session.hide_path(&home.path("code/tidewatch")).unwrap();
    assert_eq!(inbox(&home.begin()).len(), 0);
}
