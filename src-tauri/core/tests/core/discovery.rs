//! Finding stores and projects with no set-up, and reading odd files.

use memtend_core::Session;
use memtend_core::agents::claude;
use memtend_core::features::overview;
use memtend_core::model::*;
use memtend_core::text::sha1;

use crate::support::*;

fn gauges(session: &Session) -> Vec<(String, GaugeState, usize, usize)> {
    let rows = overview::gauges(&session.snapshot()).into_iter().map(|row| row.gauge);
    rows.map(|gauge| (gauge.reader, gauge.state, gauge.binding.used, gauge.binding.cap)).collect()
}

fn project_of(session: &Session, kind: Kind, words: &str) -> String {
    session.catalog().project_of(&find(session, kind, words)).unwrap().name.clone()
}

fn profile(home: &TestHome, name: &str, patch: &str) {
    home.write(
        format!(".dsh/profiles/{name}/package.json"),
        r#"{"dsh":{"profile":{"bundles":["dsh-engramory","dsh-memory-evolve"]}}}"#,
    );
    home.write(format!(".dsh/profiles/{name}/cordis.patch.yml"), patch);
}

#[test]
fn the_samples_are_read_whole_and_are_healthy() {
    let home = TestHome::of_samples();
    let session = home.open();
    let live = |kind| items(&session, kind).iter().filter(|item| !item.archived).count();
    assert_eq!([Kind::Note, Kind::Index, Kind::Skill, Kind::Scratch].map(live), [25 + 6 + 1, 3, 2, 1]);
    assert_eq!(live(Kind::Suggestion), home.read(QUEUE).lines().count());
    assert_eq!(live(Kind::Entity), home.read(GRAPH).matches(r#""type":"entity""#).count());
    assert_eq!(finding_kinds(&session), [""; 0]);
    assert_eq!(project_of(&session, Kind::Fact, "integers in cents"), "shop");
    assert_eq!(project_of(&session, Kind::Note, "commit-style"), "tidewatch");
}

#[test]
fn each_profile_reads_the_index_under_its_own_caps() {
    let home = TestHome::with(&[(INDEX, &"- [A](a.md)\n".repeat(160))]);
    profile(&home, "web", "- id: engramory\n  config: {maxLines: 100.9}\n");
    profile(&home, "headless", "# none\n[]");
    profile(&home, "sdk", "- id: engramory\n  config: {maxLines: \"300\", maxBytes: !!js 2 * 3}\n");
    profile(&home, "off", "- {id: engramory, disabled: true}");
    let expected = [
        ("dsh (web)".into(), GaugeState::Over, 160, 100),
        ("dsh (headless, sdk)".into(), GaugeState::Near, 160, 200),
    ];
    assert_eq!(gauges(&home.open()), expected);
    home.write(".dsh/cordis.patch.yml", "- id: engramory\n  config: {maxLines: 160}\n");
    assert_eq!(gauges(&home.open()), [("dsh (headless, sdk, web)".into(), GaugeState::Full, 160, 160)]);
    home.write(".dsh/cordis.patch.yml", "");
    assert_eq!(finding_kinds(&home.open()), ["bad-patch", "cap-ignored"]);
}

#[test]
fn profiles_can_pin_and_move_stores() {
    let home = TestHome::with(&[
        ("brain/INDEX.md", "x\n"),
        ("brain/a.md", "# Pinned"),
        ("elsewhere/USER.md", "[2026-01-01] Moved\n"),
    ]);
    let rows = serde_json::json!([
        {"id": "engramory", "config": {"indexPath": home.path("brain/INDEX.md")}},
        {"id": "dsh-memory-evolve", "config": {"memoryDir": home.path("elsewhere")}},
    ]);
    profile(&home, "web", &rows.to_string());
    let session = home.open();
    assert_eq!(gauges(&session), [("dsh (web)".into(), GaugeState::Ok, 1, 200)]);
    assert_eq!(
        (items(&session, Kind::Note)[0].title.as_str(), items(&session, Kind::Fact).len()),
        ("Pinned", 1)
    );
}

#[test]
fn claude_code_counts_utf16_units_and_skips_comments() {
    let index = |text: String| {
        gauges(&TestHome::with(&[(".claude/projects/-a/memory/MEMORY.md", &text)]).open()).remove(0)
    };
    assert_eq!(
        index(format!("{}\n", "记".repeat(199)).repeat(99)),
        ("Claude Code".into(), GaugeState::Ok, 19_799, 25_000)
    );
    assert_eq!(index(format!("{}\n", "a".repeat(279)).repeat(90)).1, GaugeState::Over);
    assert_eq!(index(format!("---\na: b\n---\n<!--\n{}-->\nline\n", "note\n".repeat(300))).2, 1);
}

#[test]
fn projects_are_named_from_every_source() {
    let home = TestHome::empty();
    let (on_disk, key) =
        (home.path("code/my.site"), |cwd: &str| format!(".dsh/memories/projects/{}", sha1(cwd, 12)));
    home.write("code/my.site/.engramory-memory/MEMORY.md", "");
    home.write("code/my.site/.engramory-memory/a.md", "In the project");
    home.write(
        format!(".claude/projects/{}/memory/a.md", claude::key(on_disk.to_str().unwrap())),
        "By its key",
    );
    home.write(".dsh/storages/workspace.json", r#"{"tables":{"workspaces":{"w":{"path":"/work/api"}}}}"#);
    let header = zstd::encode_all(&b"{\"type\":\"session\",\"cwd\":\"/oss/api\"}\n"[..], 0).unwrap();
    home.write(
        ".dsh/sessions/--oss-api--/1/session.v4.jsonl.zstd",
        [header, b"not even zstd".to_vec()].concat(),
    );
    home.write(format!("{}/KEY.md", key("/work/api")), "By workspace\n");
    home.write(format!("{}/KEY.md", key("/oss/api")), "By session\n");
    home.write(format!("{}/MEMORY.md", key("/lost/kiln")), "[2026-09-14 09:30] [git main] By label\n");
    home.write(".dsh/memories/daily/2026-09-14.md", "[09:30] [git main] [kiln] By label\n");
    home.write(format!("{}/KEY.md", key("host/ada/shop")), "By provenance\n");
    home.write(format!("{}/PROVENANCE", key("host/ada/shop")), r#"{"displayName":"host/ada/shop"}"#);
    let session = home.open();
    let facts =
        ["By workspace", "By session", "By provenance"].map(|words| project_of(&session, Kind::Fact, words));
    assert_eq!(facts, ["work/api", "oss/api", "host/ada/shop"]);
    assert_eq!(
        ["By its key", "In the project"].map(|words| project_of(&session, Kind::Note, words)),
        ["my.site"; 2]
    );
    assert!(session.catalog().survey().projects.values().any(|project| project.name == "kiln"));
}

#[test]
fn claude_codes_moved_and_subagent_stores_are_found_but_a_project_leads_nowhere_outside() {
    let home = TestHome::with(&[
        (".claude/settings.json", r#"{"autoMemoryDirectory":"~/moved"}"#),
        ("moved/a.md", "Moved"),
        (".claude/agent-memory/reviewer/a.md", "Subagent"),
        ("shop/.claude/agent-memory-local/tester/a.md", "Local subagent"),
        ("shop/.claude/settings.json", r#"{"autoMemoryDirectory":"~/private"}"#),
        ("private/MEMORY.md", ""),
        ("private/a.md", "Private"),
    ]);
    let session = home.open();
    session.add_path(&home.path("shop")).unwrap();
    assert_eq!((items(&session, Kind::Note).len(), finding_kinds(&session)), (3, vec!["outside-project"]));
    session.add_path(&home.path("private")).unwrap();
    assert_eq!((items(&session, Kind::Note).len(), finding_kinds(&session)), (4, vec![]));
    session.hide_path(&home.path("moved/a.md")).unwrap();
    assert_eq!(items(&home.open(), Kind::Note).len(), 3);
}

#[test]
fn a_file_saved_another_way_lists_the_same() {
    let texts = |home: &TestHome| {
        home.open()
            .catalog()
            .items_in(|_| true)
            .iter()
            .filter(|item| item.kind != Kind::Scratch)
            .map(|item| {
                (item.id, item.title.clone(), item.text.trim_start_matches('\u{feff}').replace("\r\n", "\n"))
            })
            .collect::<Vec<_>>()
    };
    let ways: [fn(&str) -> Vec<u8>; 3] = [
        |text| text.replace('\n', "\r\n").into(),
        |text| format!("\u{feff}{text}").into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for way in ways {
        let home = TestHome::of_samples();
        let clean = texts(&home);
        home.snapshot()
            .iter()
            .filter(|(path, _)| path.ends_with(".md") || **path == QUEUE || **path == GRAPH)
            .for_each(|(path, text)| home.write(path, way(text)));
        let saved = texts(&home);
        assert_eq!(saved.iter().find(|item| !clean.contains(item)), None);
        assert_eq!(saved.len(), clean.len());
    }
}

#[cfg(unix)]
#[test]
fn one_bad_file_is_a_finding_and_hides_nothing_else() {
    let home = TestHome::with(&[
        (INDEX, ""),
        (&format!("{NOTES}/good.md"), "Good"),
        ("secret.md", "Outside"),
        (GRAPH, "{\"topic\":\"clay\"}"),
    ]);
    let at = |name: &str| home.path(format!("{NOTES}/{name}.md"));
    std::os::unix::fs::symlink(home.path("secret.md"), at("out")).unwrap();
    std::os::unix::fs::symlink(at("loop"), at("loop")).unwrap();
    assert!(std::process::Command::new("mkfifo").arg(at("pipe")).status().unwrap().success());
    std::fs::File::create(at("huge")).unwrap().set_len(5 << 20).unwrap();
    let session = home.begin();
    assert_eq!(items(&session, Kind::Note).iter().map(|note| &*note.text).collect::<Vec<_>>(), ["Good"]);
    assert_eq!(
        finding_kinds(&session),
        ["too-large", "unreadable", "leaves-store", "unreadable", "not-a-graph"]
    );
}

#[test]
fn the_person_has_the_agents_that_are_installed_even_if_they_have_saved_nothing() {
    let own = |files: &[(&str, &str)]| {
        let home = TestHome::with(files);
        let catalog = home.open().catalog();
        catalog.survey().own_agents().iter().map(|agent| agent.id()).collect::<Vec<_>>()
    };
    assert_eq!(own(&[]), [""; 0]);
    assert_eq!(own(&[(".claude/settings.json", "{}")]), ["claude"]);
    // dsh would load this skill too.
    let shared_skill = (".agents/skills/a/SKILL.md", "---\nname: a\ndescription: A\n---\n");
    assert_eq!(own(&[(".codex/config.toml", ""), shared_skill]), ["codex"]);
    assert_eq!(own(&[(".dsh/memories/MEMORY.md", "A fact.\n")]), ["dsh", "memory-evolve"]);
}
