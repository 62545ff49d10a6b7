//! Clients' settings files as people really have them.

use std::fs;
use std::time::{Duration, SystemTime};

use crate::support::client;
use memtend_core::features::connect::Connect;
use memtend_core::model::Refusal;
use memtend_core::text::jsonc;

use crate::support::*;

const CURSOR: &str = ".cursor/mcp.json";
const CODEX: &str = ".codex/config.toml";
const SECRET: &str = "hunter2-opens-the-door";

fn has_server(home: &TestHome, file: &str) -> bool {
    jsonc::value(home.read(file).trim_start_matches('\u{feff}')).unwrap()["mcpServers"]["memtend"]["args"][0]
        == "mcp"
}

#[test]
fn comments_and_layout_outlast_connecting_and_stay_out_of_the_preview() {
    let commented = format!(
        "// was {SECRET}\n{{\n  \"mcpServers\": {{ // {SECRET}\n    /* {SECRET} */\n    \"other\": {{ \"key\": \"{SECRET}\" }}, // why\n  }},\n}}"
    );
    let only_a_comment =
        format!("{{\n  \"mcpServers\": {{\n    // \"old\": {{ \"key\": \"{SECRET}\" }}\n  }}\n}}\n");
    let half_a_character =
        format!("{{\n\t\"a\": \"\\ud83d \\\\ud83d \\uD83D\\uDE00 记\",\n\t\"b\": \"{SECRET}\"\n}}\n");
    for plain in [commented, only_a_comment, half_a_character, "{}\n".into()] {
        for text in [format!("\u{feff}{}", plain.replace('\n', "\r\n")), plain] {
            let home = TestHome::with(&[(CURSOR, &text)]);
            let session = home.open();
            connect(&session, client("cursor"), true).unwrap();
            assert!(has_server(&home, CURSOR), "{text}");
            let leaving =
                session.preview(&Connect::new(session.home(), client("cursor"), false).unwrap()).unwrap();
            assert!(!serde_json::to_string(&leaving.diff).unwrap().contains(SECRET));
            session.apply(&UNDO).unwrap();
            assert_eq!(home.read(CURSOR), text);
            connect(&session, client("cursor"), true).unwrap();
            connect(&session, client("cursor"), false).unwrap();
            assert_eq!(home.read(CURSOR), text);
        }
    }
}

#[test]
fn a_comment_in_the_entry_is_not_copied_into_the_history() {
    let text = format!("{{\"mcpServers\": {{\"memtend\": {{\n// {SECRET}\n\"args\": [\"mcp\"]}}}}}}");
    let home = TestHome::with(&[(CURSOR, &text)]);
    let why = english(&connect(&home.open(), client("cursor"), false).unwrap_err().phrase());
    assert!(why.contains("may be a secret") && !why.contains(SECRET), "{why}");
    assert_eq!(home.read(CURSOR), text);
}

#[test]
fn claude_code_is_said_to_pass_over_settings_with_comments() {
    let home = TestHome::with(&[(".claude/settings.json", "{\n  // Mine\n  \"model\": \"opus\"\n}\n")]);
    let outcome = connect(&home.open(), client("claude"), true).unwrap();
    assert!(english(&outcome.seen[0]).contains("settings.json while it has comments"));
}

#[test]
fn the_server_goes_in_the_file_that_claude_code_reads() {
    const OLD: &str = ".claude/.config.json";
    let home = TestHome::with(&[(OLD, "")]);
    let session = home.open();
    connect(&session, client("claude"), true).unwrap();
    assert!(has_server(&home, ".claude.json") && !client("claude").is_outdated(session.home()));

    home.write(OLD, "{\n  \"theme\": \"dark\"\n}\n");
    assert!(client("claude").is_outdated(session.home()));
    connect(&session, client("claude"), true).unwrap();
    assert!(has_server(&home, OLD));
    connect(&session, client("claude"), false).unwrap();
    assert!(!has_server(&home, OLD) && !has_server(&home, ".claude.json"));
}

#[test]
fn connecting_waits_for_claude_codes_lock_unless_it_is_abandoned() {
    let home = TestHome::with(&[(".claude.json", "{}\n")]);
    let lock = home.path(".claude.json.lock");
    let touch = |time: SystemTime| fs::File::open(&lock).unwrap().set_modified(time).unwrap();
    fs::create_dir(&lock).unwrap();
    let session = home.open();
    if cfg!(unix) {
        // Its holder keeps it fresh, however slowly this test runs.
        touch(SystemTime::now() + Duration::from_secs(3600));
        assert!(matches!(connect(&session, client("claude"), true), Err(Refusal::Busy { .. })));
        assert!(lock.is_dir() && home.read(".claude.json") == "{}\n");
        touch(SystemTime::now() - Duration::from_secs(60));
    } else {
        fs::remove_dir(&lock).unwrap();
    }
    connect(&session, client("claude"), true).unwrap();
    assert!(has_server(&home, ".claude.json") && !lock.exists());
}

#[test]
fn an_earlier_entry_of_codexs_gains_the_variables_and_keeps_the_persons_own() {
    let old = "[mcp_servers.memtend]\ncommand = \"/gone/memtend\"\nargs = [\"mcp\", \"--read-only\"]\nenv_vars = [\"MINE\", { name = \"DSH_HOME\" }]\n";
    let home = TestHome::with(&[(CODEX, old)]);
    let session = home.open();
    connect(&session, client("codex"), true).unwrap();
    let listed = r#"env_vars = ["MINE", { name = "DSH_HOME" }, "XDG_DATA_HOME", "CLAUDE_CONFIG_DIR", "CODEX_HOME", "DSH_AGENTS_HOME", "GEMINI_CLI_HOME", "HERMES_HOME", "OPENCLAW_HOME", "OPENCLAW_STATE_DIR", "OPENCLAW_CONFIG_PATH", "OPENCLAW_WORKSPACE_DIR"]"#;
    assert!(
        home.read(CODEX).ends_with(&format!("args = [\"mcp\", \"--read-only\"]\n{listed}\n")),
        "{}",
        home.read(CODEX)
    );
    assert!(!client("codex").is_outdated(session.home()));
    session.apply(&UNDO).unwrap();
    assert_eq!(home.read(CODEX), old);
    assert!(client("codex").is_outdated(session.home()));
}

#[test]
fn an_empty_file_is_no_connection() {
    let home = TestHome::with(&[(CURSOR, ""), (".claude/settings.json", "\n")]);
    assert!(!client("cursor").is_connected(&home.home()) && !client("claude").is_connected(&home.home()));
}

#[test]
fn json_on_one_line_stays_on_one_line_and_comes_back_as_it_was() {
    const HOOKS: &str = ".claude/settings.json";
    for (client, file, text) in [
        (client("cursor"), CURSOR, r#"{"key":"hunter2-opens-the-door"}"#),
        (client("cursor"), CURSOR, "{ \"mcpServers\": { \"other\": { \"command\": \"x\" } } }\n"),
        (client("cursor"), CURSOR, "{\n  \"mcpServers\": {\"other\": {}, \"more\": {}}\n}\n"),
        (client("claude"), HOOKS, r#"{"model": "opus"}"#),
        (client("claude"), HOOKS, r#"{"hooks":{"SessionStart":[{"hooks":[{"command":"x"}]}]}}"#),
    ] {
        let home = TestHome::with(&[(file, text)]);
        let session = home.open();
        connect(&session, client, true).unwrap();
        assert!(client.is_connected(session.home()) && !client.is_outdated(session.home()), "{text}");
        assert_eq!(home.read(file).lines().count(), text.lines().count());
        let leaving = session.preview(&Connect::new(session.home(), client, false).unwrap()).unwrap();
        assert!(!serde_json::to_string(&leaving.diff).unwrap().contains(SECRET));
        session.apply(&UNDO).unwrap();
        assert_eq!(home.read(file), text);
        connect(&session, client, true).unwrap();
        connect(&session, client, false).unwrap();
        assert_eq!(home.read(file), text);
    }
}
