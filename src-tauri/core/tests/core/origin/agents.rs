//! The transcripts of the agents that have no sample.

use memtend_core::features::origin::UseKind;

use super::*;
use crate::support::FACTS;

#[test]
fn dsh_is_read_frame_by_frame_and_a_failed_call_is_no_origin() {
    let event =
        |kind: &str, data: Value| json!({ "type": kind, "time": 1_793_613_600_000_i64, "data": data });
    let text = |kind: &str, text: &str| json!({ "source": { "kind": kind }, "content": [{ "type": "text", "text": text }] });
    let add = |id: &str, fact: &str, has_failed: bool| {
        let arguments = json!({ "action": "add", "target": "memory", "content": fact }).to_string();
        let result = json!({ "type": "tool-result", "toolCallId": id, "content": [], "isError": has_failed });
        vec![
            event("tool/call", json!({ "callId": id, "name": "memory", "arguments": arguments })),
            event("tool/result", json!({ "message": { "content": [result] } })),
        ]
    };
    let frames = [
        vec![json!({ "type": "session", "id": "d1", "cwd": "/shop" })],
        vec![
            event("user/message", text("user", "I like tea")),
            event("user/message", text("plugin", "- [2026-10-01] Likes jam")),
        ],
        add("c1", "Likes tea", false),
        add("c2", "Likes jam", true),
    ];
    let mut log = Vec::new();
    for frame in frames {
        log.extend(
            zstd::encode_all(frame.iter().map(|line| format!("{line}\n")).collect::<String>().as_bytes(), 1)
                .unwrap(),
        );
    }
    log.extend_from_within(..20);
    let home = TestHome::with(&[(FACTS, "[2026-11-02] Likes tea\n§\n[2026-11-02] Likes jam\n")]);
    home.write(".dsh/sessions/--shop--/d1/session.v3.jsonl.zstd", log);
    home.write(
        ".dsh/sessions/--shop--/d1/session.jsonl",
        event("user/message", text("user", "older")).to_string(),
    );

    assert_eq!(prompt(&home, Kind::Fact, "tea").unwrap(), "I like tea");
    let jam = why(&home, Kind::Fact, "jam");
    assert_eq!((jam.origin, jam.usage.loaded), (None, 1));
    assert!(found(&home, "older").is_empty() && found(&home, "jam").is_empty());
}

#[test]
fn hermes_is_read_from_its_database_and_nothing_is_left_beside_it() {
    let home = TestHome::with(&[(".hermes/memories/USER.md", "Likes tea\n§\nLikes jam")]);
    let db = rusqlite::Connection::open(home.path(".hermes/state.db")).unwrap();
    let rule = "═".repeat(46);
    db.execute_batch(&format!(
        "PRAGMA journal_mode = wal;
        CREATE TABLE sessions (id, title, cwd, started_at, system_prompt);
        CREATE TABLE messages (id INTEGER PRIMARY KEY, session_id, role, content, tool_calls, tool_call_id, timestamp, compacted);
        INSERT INTO sessions VALUES ('h1', NULL, NULL, 1793613600.5, '{rule}\nUSER PROFILE (who the user is) [1%]\n{rule}\nLikes jam');"
    ))
    .unwrap();
    let call = |fact: &str| {
        let arguments = json!({ "action": "add", "target": "user", "content": fact }).to_string();
        json!([{ "id": fact, "function": { "name": "memory", "arguments": arguments } }]).to_string()
    };
    for row in [
        ("user", "\0json:[{\"type\":\"text\",\"text\":\"I like tea\"}]", String::new(), "", true),
        ("assistant", "", call("Likes tea"), "", true),
        ("tool", r#"{"success":true}"#, String::new(), "Likes tea", true),
        ("user", "I like tea", String::new(), "", false),
        ("assistant", "", call("Likes jam"), "", false),
        ("tool", r#"{"success":true,"message":"Entry already exists"}"#, String::new(), "Likes jam", false),
    ] {
        db.execute("INSERT INTO messages VALUES (NULL, 'h1', ?, ?, ?, ?, 1793613601.0, ?)", row).unwrap();
    }
    let origin = why(&home, Kind::Fact, "tea").origin.unwrap();
    assert_eq!((&*origin.agent, origin.prompt.as_deref()), ("Hermes", Some("I like tea")));
    assert_eq!(indexed(&home).conversation(origin.turn.unwrap()).unwrap().total, 1);

    drop(db);
    let jam = why(&home, Kind::Fact, "jam");
    assert_eq!((jam.origin, jam.uses[0].how), (None, UseKind::Loaded));
    assert!(!home.path(".hermes/state.db-shm").exists());
}

#[test]
fn gemini_cli_replaces_and_rewinds_messages_but_keeps_a_turn_that_wrote() {
    let home =
        TestHome::with(&[(".gemini/tmp/shop/memory/MEMORY.md", "- Uses tabs\n- Deploys on Fridays\n")]);
    home.write(".gemini/tmp/shop/.project_root", home.path("shop").to_str().unwrap());
    let message = |id: &str, kind: &str, text: &str| json!({ "id": id, "timestamp": "2026-11-02T10:00:00Z", "type": kind, "content": [{ "text": text }] });
    let mut writing = message("2", "gemini", "Saved");
    writing["toolCalls"] = json!([{
        "name": "write_file",
        "status": "success",
        "args": { "file_path": home.path(".gemini/tmp/shop/memory/MEMORY.md") },
        "resultDisplay": { "originalContent": "- Uses tabs\n", "newContent": "- Uses tabs\n- Deploys on Fridays\n" },
    }]);
    let records = [
        json!({ "sessionId": "g1" }),
        message("1", "user", "We deploy on Fridays"),
        message("2", "gemini", "Draft"),
        writing,
        message("3", "user", "Blunder"),
        json!({ "$rewindTo": "1" }),
    ];
    home.write(
        ".gemini/tmp/shop/chats/session-1.jsonl",
        records.map(|record| format!("{record}\n")).concat(),
    );

    assert_eq!(prompt(&home, Kind::Fact, "Fridays").unwrap(), "We deploy on Fridays");
    assert_eq!(why(&home, Kind::Fact, "tabs").origin, None);
    assert!(found(&home, "draft").is_empty() && found(&home, "blunder").is_empty());
}
