//! A client's settings are changed, and the change is undone, with none of their secrets kept or shown.

use crate::support::client;
use memtend_core::Session;
use memtend_core::engine::Made;
use memtend_core::engine::write::Steps;
use memtend_core::features::connect::Connect;
use memtend_core::features::display::diff;
use memtend_core::model::*;

use crate::support::*;

/// Nothing marks it as one.
const SECRET: &str = "quokka";
const CURSOR: &str = ".cursor/mcp.json";
const ONE_LINE: &str = r#"{"n":1,"mcpServers":{"other":{"command":"x quokka","env":{"K":"quokka"}}}}"#;

/// Adds an entry as connecting does, which itself needs the command to be beside this test.
struct AddEntry(std::path::PathBuf);

impl Steps for AddEntry {
    fn ids(&self) -> Vec<Id> {
        vec![Id::default()]
    }

    fn take(&self, planner: &mut memtend_core::engine::write::Planner, _: usize) -> Result<Made> {
        let entry = r#""mcpServers":{"memtend":{"command":"/bin/memtend","args":["mcp"]},"#;
        let mut transaction = planner.transaction(memtend_core::model::Store::settings_id())?;
        transaction.rewrite(&self.0, |text| match text {
            "" => "{\n  \"mcpServers\": {\n    \"memtend\": {}\n  }\n}\n".into(),
            text => text.replace(r#""mcpServers":{"#, entry),
        })?;
        Ok(Made::NOTHING)
    }
}

/// Previews and applies, and fails if the secret is in the preview, the refusal or the history.
#[track_caller]
fn discreetly(session: &Session, steps: &dyn Steps) -> Result<()> {
    let (preview, outcome) = (session.preview(steps), session.apply(steps));
    let operation = outcome.as_ref().ok().and_then(|outcome| outcome.operation.as_ref());
    let kept = operation.map(|it| session.write(|writer| writer.history.net_changes(it.id)).unwrap());
    let logged = diff::files(&session.catalog(), kept.iter().flatten());
    let all = format!("{preview:?} {outcome:?} {kept:?} {logged:?}");
    assert!(!all.contains(SECRET) && !format!("{logged:?}").contains("U+0001"), "{all}");
    outcome.map(drop)
}

fn undo_preferring(side: Side) -> Action {
    Action::Undo { operation: None, prefer: Some(side) }
}

#[test]
fn a_line_that_holds_a_secret_too_is_changed_and_changed_back() {
    for (client, path, text) in [
        (
            client("cursor"),
            CURSOR,
            r#"{"a":"quokka","mcpServers":{"memtend":{"args":["mcp"]},"b":{"c":"quokka"}}}"#,
        ),
        (
            client("codex"),
            ".codex/config.toml",
            "\u{feff}mcp_servers = { a = { k = 'quokka' }, memtend = { args = ['mcp'] } }",
        ),
        (
            client("codex"),
            ".codex/config.toml",
            "a = 1\r\nk = 'quokka'\n[mcp_servers.memtend]\nargs = ['mcp']\n",
        ),
        (
            client("dsh"),
            ".dsh/cordis.patch.yml",
            "[{id: a, config: {k: quokka}}, {insert: [{id: mcp-memtend}]}]",
        ),
    ] {
        let home = TestHome::with(&[(path, text)]);
        let session = home.open();
        discreetly(&session, &Connect::new(&home.home(), client, false).unwrap()).unwrap();
        assert!(!home.read(path).contains("memtend") && home.read(path).contains(SECRET));
        discreetly(&session, &UNDO).unwrap();
        assert_eq!(home.read(path), text);
    }
}

#[test]
fn undo_keeps_what_has_changed_on_the_same_line_since() {
    let home = TestHome::with(&[(CURSOR, ONE_LINE)]);
    let session = home.open();
    discreetly(&session, &AddEntry(home.path(CURSOR))).unwrap();
    home.change(CURSOR, r#""n":1"#, r#""n":2,"new":"quokka too""#);
    discreetly(&session, &UNDO).unwrap();
    assert_eq!(home.read(CURSOR), ONE_LINE.replace(r#""n":1"#, r#""n":2,"new":"quokka too""#));
}

#[test]
fn an_undo_that_would_take_the_persons_own_settings_is_refused_without_quoting_them() {
    let home = TestHome::empty();
    let session = home.open();
    discreetly(&session, &AddEntry(home.path(CURSOR))).unwrap();
    home.change(CURSOR, "\"memtend\": {}", "\"memtend\": {},\n    \"other\": {\"command\": \"quokka\"}");
    let before = home.read(CURSOR);
    assert_eq!(discreetly(&session, &UNDO).unwrap_err().code(), "conflict");
    discreetly(&session, &undo_preferring(Side::Wanted)).unwrap_err();
    discreetly(&session, &undo_preferring(Side::Current)).unwrap();
    assert_eq!(home.read(CURSOR), before);
}

#[test]
fn a_file_that_is_gone_is_not_made_again_from_hashes() {
    let home = TestHome::with(&[(CURSOR, ONE_LINE)]);
    let session = home.open();
    discreetly(&session, &AddEntry(home.path(CURSOR))).unwrap();
    home.remove(CURSOR);
    discreetly(&session, &undo_preferring(Side::Wanted)).unwrap();
    assert!(!home.path(CURSOR).exists());
}

#[test]
fn memtends_own_entry_is_not_removed_with_a_secret_in_it() {
    for (entry, removed) in [
        (r#"{"args":["mcp"],"env":{"KEY":"quokka"}}"#, false),
        (r#"{"command":"other","args":["--key","quokka"]}"#, false),
        (r#"{"command":"env","args":["KEY=quokka","mcp"]}"#, false),
        (r#"{"args":["mcp","--read-only"],"timeout":20,"env":{"MEMORY_FILE_PATH":"C:\\g.jsonl"}}"#, true),
    ] {
        let home = TestHome::with(&[(CURSOR, &format!(r#"{{"mcpServers":{{"memtend":{entry}}}}}"#))]);
        let done = discreetly(&home.open(), &Connect::new(&home.home(), client("cursor"), false).unwrap());
        assert_eq!((done.is_ok(), home.read(CURSOR) == "{}"), (removed, removed), "{entry}");
    }
}

#[test]
fn enabling_a_skill_keeps_the_settings_beside_its_override_out_of_the_history() {
    let settings = r#"{"env":{"K":"quokka"},"skillOverrides":{"a":"off"}}"#;
    let home =
        TestHome::with(&[(".claude/settings.json", settings), (".claude/skills/a/SKILL.md", "Fire.\n")]);
    let session = home.begin();
    let items = targets(&items(&session, Kind::Skill));
    discreetly(&session, &memtend_core::features::skills::changes::SkillAction::Enable { items }).unwrap();
    assert_eq!(home.read(".claude/settings.json"), r#"{"env":{"K":"quokka"}}"#);
    discreetly(&session, &UNDO).unwrap();
    assert_eq!(home.read(".claude/settings.json"), settings);
}
