//! Hermes Agent's files, lock, caps and waiting writes.

use memtend_core::Session;
use memtend_core::agents::hermes;
use memtend_core::model::*;
use serde_json::{Value, json};

use crate::support::*;

const MEMORY: &str = ".hermes/memories/MEMORY.md";
const USER: &str = ".hermes/memories/USER.md";
const CONFIG: &str = ".hermes/config.yaml";
const GLAZE: &str = ".hermes/skills/craft/glaze/SKILL.md";
const GLAZE_TEXT: &str = "---\nname: glaze\ndescription: Glazing\n---\nDip once.\n";

fn store(home: &TestHome, session: &Session, file: &str) -> Store {
    session.catalog().stores().find(|store| store.path == home.path(file)).unwrap().clone()
}

fn add(home: &TestHome, session: &Session, file: &str, text: &str) -> Result<Outcome> {
    session.apply(&Action::Add { store: store(home, session, file).id, fields: Fields::text(text) })
}

fn queue(home: &TestHome, subsystem: &str, id: &str, payload: Value) {
    let record = json!({"id": id, "subsystem": subsystem, "action": payload["action"], "summary": id,
        "origin": "foreground", "created_at": 1790000000.25, "payload": payload});
    home.write(format!(".hermes/pending/{subsystem}/{id}.json"), format!("{record:#}"));
}

fn waiting(session: &Session, id: &str) -> Item {
    items(session, Kind::Suggestion)
        .into_iter()
        .find(|item| item.path.ends_with(format!("{id}.json")))
        .unwrap()
}

#[track_caller]
fn why_not(session: &Session, id: &str) -> String {
    match session.apply(&approve([&waiting(session, id)])).unwrap_err() {
        Refusal::Invalid { why } => why.key.into(),
        refusal => refusal.code(),
    }
}

#[test]
fn entries_are_saved_in_hermes_form_however_they_were_written() {
    for before in [
        "one\n§\ntwo",
        "one\n§\ntwo\n",
        "\u{feff}one\r\n§\r\ntwo\r\n",
        "one\r§\rtwo\u{1c}",
        "one\n\n§\n\ntwo",
    ] {
        let home = TestHome::with(&[(MEMORY, before)]);
        let session = home.begin();
        assert_eq!(finding_kinds(&session).contains(&"hermes-drift"), before.contains("\n\n"), "{before:?}");
        add(&home, &session, MEMORY, " three\r\nlines ").unwrap();
        assert_eq!(home.read(MEMORY), "one\n§\ntwo\n§\nthree\nlines", "{before:?}");
        session.apply(&Action::Delete { items: targets(&items(&session, Kind::Fact)) }).unwrap();
        assert_eq!(home.read(MEMORY), "");
        session.apply(&UNDO).and_then(|_| session.apply(&UNDO)).unwrap();
        assert_eq!(home.read(MEMORY), before);
    }
}

#[test]
fn hand_written_markdown_is_one_entry_and_files_alongside_are_left_alone() {
    let (lock, backup) = (format!("{USER}.lock"), format!("{USER}.bak_20300101"));
    let home = TestHome::with(&[(USER, "# Me\n## Likes\n- tea"), (&lock, ""), (&backup, "old\n§\nolder")]);
    let session = home.begin();
    assert_eq!((items(&session, Kind::Fact).len(), items(&session, Kind::Index).len()), (1, 0));
    session.apply(&edit(&find(&session, Kind::Fact, "tea"), Fields::text("# Me\n- coffee"))).unwrap();
    assert_eq!([USER, &lock, &backup].map(|file| home.read(file)), ["# Me\n- coffee", "", "old\n§\nolder"]);
}

#[test]
fn the_cap_counts_characters_as_hermes_does() {
    let home = TestHome::with(&[
        (USER, &"茶".repeat(1300)),
        (".hermes/profiles/work/config.yaml", "memory:\n  memory_char_limit: 12\n"),
        (".hermes/profiles/work/memories/MEMORY.md", "a\r\n§\r\nb\r\n§\r\na\r\n"),
    ]);
    let session = home.begin();
    let catalog = session.catalog();
    let gauges = catalog.indexes().into_iter().flat_map(|(_, reading)| &reading.gauges);
    assert_eq!(
        gauges.map(|it| (it.binding.used, it.binding.cap)).collect::<Vec<_>>(),
        [(1300, 1375), (5, 12)]
    );
    let refusal = add(&home, &session, USER, &"🍵".repeat(73)).unwrap_err();
    assert!(matches!(refusal, Refusal::OverCap { used: 1376, cap: 1375, .. }), "{refusal:?}");
    add(&home, &session, USER, &"🍵".repeat(72)).unwrap();

    let work = ".hermes/profiles/work/memories/MEMORY.md";
    assert_eq!(english(&store(&home, &session, work).name()), "Global facts (Hermes · work)");
    assert_eq!(add(&home, &session, work, "12345").unwrap_err().code(), "over_cap");
}

#[test]
fn a_write_waits_for_the_lock_and_builds_on_what_its_holder_wrote() {
    let home = TestHome::with(&[(MEMORY, "one")]);
    let session = home.begin();
    let lock = std::fs::File::create(home.path(format!("{MEMORY}.lock"))).unwrap();
    lock.lock().unwrap();
    std::thread::scope(|scope| {
        let ours = scope.spawn(|| add(&home, &session, MEMORY, "ours"));
        std::thread::sleep(std::time::Duration::from_millis(100));
        assert_eq!(home.read(MEMORY), "one");
        home.write(MEMORY, "one\n§\ntheirs");
        drop(lock);
        ours.join().unwrap().unwrap();
    });
    assert_eq!(home.read(MEMORY), "one\n§\ntheirs\n§\nours");
}

#[test]
fn an_archived_entry_leaves_the_file_and_comes_back() {
    let home = TestHome::with(&[(MEMORY, "one\n§\ntwo")]);
    let session = home.begin();
    session.apply(&Action::Archive { items: targets([&find(&session, Kind::Fact, "one")]) }).unwrap();
    assert_eq!([MEMORY, ".hermes/memories/MEMORY-archive.md"].map(|file| home.read(file)), ["two", "one"]);
    session
        .apply(&Action::Restore { items: targets([&find(&session, Kind::Fact, "one")]), to: None })
        .unwrap();
    assert_eq!(home.read(MEMORY), "two\n§\none");
}

#[test]
fn the_prompt_has_placeholders_for_what_the_scan_blocks() {
    let home = TestHome::with(&[
        (MEMORY, "Tea\n§\nKeys are in ~/.ssh\n§\nTea"),
        (USER, "Ada"),
        (CONFIG, "memory:\n  user_profile_enabled: off\n"),
    ]);
    let session = home.begin();
    let catalog = session.catalog();
    let (name, open_stores) = hermes::profiles(catalog.survey()).remove(0);
    let blocks: Vec<_> = open_stores
        .iter()
        .map(|open_store| hermes::block(catalog.survey(), open_store, &home.read(&open_store.store.path)))
        .collect();
    let rule = "═".repeat(46);
    let expected = format!(
        "{rule}\nMEMORY (your personal notes) [6% — 151/2,200 chars]\n{rule}\nTea\n§\n[BLOCKED: MEMORY.md entry \
         contained threat pattern(s): ssh_access. Removed from system prompt; use memory(action=remove) to \
         delete the original.]"
    );
    assert_eq!((name, &*blocks[0].text, &*blocks[1].text), ("default", &*expected, ""));
    let fates: Vec<_> = blocks.iter().flat_map(|block| &block.left_out).map(|(_, fate)| *fate).collect();
    assert_eq!(fates, [hermes::Fate::Blocked, hermes::Fate::Repeated, hermes::Fate::Off]);
    assert!(finding_kinds(&session).contains(&"hermes-blocked"));
    let refusal = add(&home, &session, MEMORY, "zero\u{200b}width").unwrap_err();
    assert!(english(&refusal.phrase()).contains("U+200B"));
}

#[test]
fn waiting_writes_are_replayed_and_undone() {
    let home =
        TestHome::with(&[(MEMORY, "Uses npm\n§\nPort 80"), (CONFIG, "memory: {memory_char_limit: 30}")]);
    home.write(format!("{MEMORY}.lock"), "");
    home.write(format!("{USER}.lock"), "");
    queue(
        &home,
        "memory",
        "a",
        json!({"action": "add", "target": "user", "content": "Ada", "old_text": null}),
    );
    queue(&home, "memory", "b", json!({"action": "replace", "content": "Uses pnpm", "old_text": "npm"}));
    let over_the_cap_midway = json!([{"action": "add", "new_text": "Port 8080 at home"}, {"action": "remove", "old_text": "Port 80", "matched_entry": "Port 80"}]);
    queue(
        &home,
        "memory",
        "c",
        json!({"action": "batch", "target": "memory", "operations": over_the_cap_midway}),
    );
    let (session, before) = (home.begin(), home.snapshot());
    let titles: Vec<String> = inbox(&session).into_iter().map(|row| row.row.title).collect();
    assert_eq!(titles, ["Ada", "npm → Uses pnpm", "+ Port 8080 at home"]);

    session.apply(&approve(&items(&session, Kind::Suggestion))).unwrap();
    assert_eq!([MEMORY, USER].map(|file| home.read(file)), ["Uses pnpm\n§\nPort 8080 at home", "Ada"]);
    assert!(inbox(&session).is_empty());
    session.apply(&UNDO).unwrap();
    home.assert_is(&before);

    let rejected = waiting(&session, "b");
    let operation =
        session.apply(&Action::Reject { items: targets([&rejected]) }).unwrap().operation.unwrap().id;
    assert!(!rejected.path.exists());
    session.apply(&Action::BringBack { operation, item: rejected.id }).unwrap();
    home.assert_is(&before);
    crate::forget::forget(&session, targets([&rejected]));
    assert!(!rejected.path.exists());
}

#[test]
fn a_write_that_no_longer_applies_says_why_and_stays() {
    let home = TestHome::with(&[(MEMORY, "Port 80\n§\nPort 81"), (GLAZE, GLAZE_TEXT)]);
    home.write(CONFIG, "memory:\n  user_profile_enabled: false\n");
    home.write(".hermes/skills/.usage.json", r#"{"glaze": {"pinned": true}}"#);
    home.write(".hermes/pending/memory/torn.json", "{\"id\":");
    let half_stale = json!([{"action": "add", "content": "New"}, {"action": "remove", "old_text": "Port 9"}]);
    let cases = [
        ("memory", json!({"action": "remove", "old_text": "Port"}), "hermes-stale-several"),
        ("memory", json!({"action": "batch", "operations": half_stale}), "hermes-stale-gone"),
        (
            "memory",
            json!({"action": "remove", "old_text": "80", "matched_entry": "On 80"}),
            "hermes-stale-gone",
        ),
        ("memory", json!({"action": "add", "target": "user", "content": "Ada"}), "hermes-stale-off"),
        ("memory", json!({"action": "add", "content": "x".repeat(2200)}), "over_cap"),
        ("memory", json!({"action": "add", "content": "a\n§\nb"}), "delimiter"),
        ("memory", json!({"action": "add", "content": "Ada", "provider": "other"}), "hermes-foreign"),
        ("skills", json!({"action": "create", "name": "glaze", "content": GLAZE_TEXT}), "exists"),
        ("skills", json!({"action": "create", "name": "../up", "content": GLAZE_TEXT}), "invalid-skill-name"),
        ("skills", json!({"action": "edit", "name": "gone", "content": GLAZE_TEXT}), "hermes-stale-skill"),
        ("skills", json!({"action": "edit", "name": "glaze", "content": "Bare"}), "skill-flaw-frontmatter"),
        (
            "skills",
            json!({"action": "patch", "name": "glaze", "old_string": "Pour", "new_string": ""}),
            "hermes-stale-passage",
        ),
        (
            "skills",
            json!({"action": "write_file", "name": "glaze", "file_path": "scripts/../../x", "file_content": ""}),
            "outside_store",
        ),
        ("skills", json!({"action": "delete", "name": "glaze"}), "hermes-stale-pinned"),
    ];
    for (nth, (subsystem, payload, _)) in cases.iter().enumerate() {
        queue(&home, subsystem, &nth.to_string(), payload.clone());
    }
    let (session, before) = (home.begin(), home.snapshot());
    for (nth, (_, payload, why)) in cases.iter().enumerate() {
        assert_eq!(why_not(&session, &nth.to_string()), *why, "{payload}");
    }
    home.assert_is(&before);
    assert!(finding_kinds(&session).contains(&"hermes-bad-pending"));
}

#[test]
fn waiting_changes_to_skills_build_on_each_other() {
    let home =
        TestHome::with(&[(".hermes/skills/old/SKILL.md", "# Old"), (".hermes/skills/old/assets/a", "a")]);
    let writes = [
        json!({"action": "create", "name": "glaze", "category": "craft", "content": GLAZE_TEXT, "replace_all": false}),
        json!({"action": "patch", "name": "glaze", "old_string": "once", "new_string": "twice"}),
        json!({"action": "write_file", "name": "glaze", "file_path": "references/cones.md", "file_content": "6"}),
        json!({"action": "remove_file", "name": "old", "file_path": "assets/a"}),
        json!({"action": "delete", "name": "old", "absorbed_into": ""}),
    ];
    writes.into_iter().enumerate().for_each(|(nth, write)| queue(&home, "skills", &nth.to_string(), write));
    let (session, before) = (home.begin(), home.snapshot());
    assert_eq!(memtend_core::features::inbox::waiting(&session.snapshot()).skills, 5);
    let outcome = session.apply(&approve(&items(&session, Kind::Suggestion))).unwrap();
    assert_eq!(outcome.refusals().next(), None);
    assert_eq!(home.read(GLAZE), GLAZE_TEXT.replace("once", "twice"));
    assert_eq!(home.read(".hermes/skills/craft/glaze/references/cones.md"), "6");
    assert!(!home.path(".hermes/skills/old").exists());
    session.apply(&UNDO).unwrap();
    home.assert_is(&before);
}

#[test]
fn an_added_home_is_not_taken_for_another_owners() {
    let home = TestHome::with(&[("box/memories/MEMORY.md", "one"), ("box/config.yaml", "memory: [")]);
    let session = home.begin();
    session.add_path(&home.path("box/memories")).unwrap();
    assert_eq!(store(&home, &session, "box/memories/MEMORY.md").owner, "Hermes");
    assert!(finding_kinds(&session).contains(&"hermes-bad-config"));
}

#[test]
fn waiting_writes_are_offered_in_the_order_that_they_were_made() {
    let home = TestHome::empty();
    queue(&home, "memory", "b", json!({"action": "add", "content": "Uses npm"}));
    queue(&home, "memory", "a", json!({"action": "replace", "old_text": "npm", "content": "Uses pnpm"}));
    home.change(".hermes/pending/memory/a.json", ".25", ".5");
    let session = home.begin();
    let items = inbox(&session).iter().map(|row| Target::from(row.row.id).into()).collect();
    session.apply(&Action::Approve { items }).unwrap();
    assert_eq!(home.read(MEMORY), "Uses pnpm");
}

/// Memory Evolve shares the delimiter, and has its own form and tags.
#[test]
fn the_same_delimiter_keeps_memory_evolves_shapes_in_its_stores() {
    let (daily, key) = (".dsh/memories/daily/2030-01-02.md", ".dsh/memories/projects/0123456789ab/KEY.md");
    let todos = ".dsh/memories/TODOS-life.md";
    let comment = "<!--\nsplit by §; e.g. [q1] [status: a or b]\n§\n-->\n";
    let shapes = [
        (FACTS, "one\n§\n[id:0a1b2c3d] [2030-01-02] Dip".to_owned(), "Dip"),
        (".dsh/memories/USER.md", "# Me\n## Likes\n- tea\n".into(), "tea"),
        (daily, "[id:0a1b2c3e] [08:05] [git main] [shop] Fire\n".into(), "Fire"),
        (key, "[2030-01-02] [summary:Kiln heats slo]\n[branch:dev] Kiln heats slowly\n".into(), "slowly"),
        (
            todos,
            format!("{comment}\n§\n[2030-01-02 08:05] [id: 0a1b2c3d] [status: doing]\nBuy clay\n"),
            "clay",
        ),
    ];
    let home =
        TestHome::with(&[(".dsh/memories/USER.md.bak_20300101", "old"), (".dsh/memories/USER.md.lock", "")]);
    shapes.iter().for_each(|(path, text, _)| home.write(path, text));
    let session = home.begin();
    assert_eq!([Kind::Fact, Kind::Log, Kind::Todo].map(|kind| items(&session, kind).len()), [4, 1, 1]);
    assert_eq!(find(&session, Kind::Log, "Fire").date.unwrap().to_string(), "2030-01-02");
    assert_eq!(find(&session, Kind::Fact, "slowly").tags().unwrap().branches, ["dev"]);
    let todo = find(&session, Kind::Todo, "clay").todo().unwrap().clone();
    assert_eq!((todo.status, todo.quadrant, todo.due), (Status::Doing, None, None));

    for ((path, text, word), kind) in
        shapes.iter().zip([Kind::Fact, Kind::Fact, Kind::Log, Kind::Fact, Kind::Todo])
    {
        let item = find(&session, kind, word);
        session.apply(&edit(&item, Fields::text(item.text.replace(word, "new")))).unwrap();
        assert_eq!(home.read(path), text.replace(word, "new").trim_end().to_owned() + "\n");
    }
}

#[test]
fn a_patch_that_misquotes_spacing_is_approved_all_the_same() {
    let home = TestHome::with(&[(GLAZE, GLAZE_TEXT)]);
    let patch =
        json!({"action": "patch", "name": "glaze", "old_string": "Dip  once. ", "new_string": "Dip twice."});
    queue(&home, "skills", "a", patch);
    let session = home.open();
    session.apply(&approve([&waiting(&session, "a")])).unwrap();
    assert_eq!(home.read(GLAZE), GLAZE_TEXT.replace("once", "twice"));
}

#[test]
fn a_file_over_its_cap_is_not_said_to_be_cut() {
    let home = TestHome::with(&[(MEMORY, "one\n§\ntwo"), (CONFIG, "memory:\n  memory_char_limit: 5\n")]);
    let found = home.open().doctor(None, true).unwrap();
    let message = "This file has 9 characters, and Hermes allows 5. New memories cannot be saved.";
    assert_eq!(found.iter().map(|it| english(&it.finding.message)).collect::<Vec<_>>(), [message]);
}
