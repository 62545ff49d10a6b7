//! What the tests of the MCP server cannot see from outside: marks, versions, and settings files of any shape.

use crate::support::client;
use memtend_core::features::connect::Connect;
use memtend_core::features::mcp::Scope;
use memtend_core::features::mcp::connection::Connection;
use memtend_core::model::policy::{Access, AgentRequest, Policy};
use memtend_core::model::*;
use serde_json::{Value, json};

use crate::support::*;

fn ask(home: &TestHome, client: &str, request: impl Fn(&Scope) -> Result<AgentRequest>) -> Result<()> {
    let mut connection = Connection::new(home.home(), &home.path("shop"), None);
    connection.client = client.into();
    let scope = connection.scope(|_| true);
    connection.ask(&scope, &[scope.route(request(&scope)?, None)?], None).map(drop)
}

fn replace(part: &str, content: &str) -> impl Fn(&Scope) -> Result<AgentRequest> {
    move |scope| {
        scope.replace_entry(
            Role::GlobalFacts,
            part,
            &serde_json::from_value(json!({ "content": content })).unwrap(),
        )
    }
}

fn shown(session: &memtend_core::Session) -> Vec<Target> {
    inbox(session).iter().map(|one| Target { id: one.row.id, version: Some(one.row.version) }).collect()
}

#[test]
fn a_proposal_that_was_reworded_after_it_was_shown_is_not_approved() {
    let home = TestHome::with(&[(FACTS, "The shell is bash.\n")]);
    let session = home.begin();
    ask(&home, "codex", replace("shell", "The shell is fish.")).unwrap();
    let seen = shown(&session)[0];
    ask(&home, "codex", replace("shell", "The shell is zsh.")).unwrap();
    assert_eq!(session.apply(&Action::Approve { items: vec![seen.into()] }).unwrap_err(), Refusal::Changed);

    ask(&home, "cursor", replace("shell", "The shell is nu.")).unwrap();
    let titles: Vec<_> = inbox(&session).into_iter().map(|one| one.row.title).collect();
    assert_eq!(titles, ["The shell is zsh.", "The shell is nu."]);
}

#[test]
fn a_proposal_can_be_put_off_and_is_marked_if_it_comes_back() {
    let home = TestHome::with(&[(FACTS, "The shell is bash.\n")]);
    let session = home.begin();
    ask(&home, "codex", replace("shell", "The shell is fish.")).unwrap();
    let items = shown(&session);
    session.apply(&Action::Later { items: items.clone() }).unwrap();
    ask(&home, "codex", replace("shell", "The shell is fish.")).unwrap();
    assert!(inbox(&session).is_empty());
    session.apply(&Action::Reject { items }).unwrap();
    ask(&home, "codex", replace("shell", "The shell is fish.")).unwrap();
    assert!(inbox(&session)[0].came_back);
}

#[test]
fn an_agent_cannot_settle_what_waits_for_the_person_or_overrule_the_credential_check() {
    let home = TestHome::with(&[(FACTS, "The shell is bash.\n")]);
    let session = home.begin();
    let store = session.catalog().store_for(Role::GlobalFacts, None).unwrap().id;
    session.set_policy(store, Policy { access: Access::Write, writer: None }).unwrap();
    home.append(FACTS, "§\nThe editor is vim on every machine.\n");
    session.catch_up().unwrap();
    ask(&home, "codex", replace("editor", "The editor is neovim on every machine.")).unwrap();
    assert!(home.read(FACTS).contains("neovim"));
    assert_eq!(
        inbox(&session).iter().map(|one| &*one.row.title).collect::<Vec<_>>(),
        ["The editor is neovim on every machine."]
    );

    let fields =
        Fields { allow_credential: Some(true), ..Fields::text(format!("ghp_{}", "a1B2c3D4e5F6".repeat(3))) };
    assert!(matches!(
        ask(&home, "codex", |_| Ok(AgentRequest::Add(store, fields.clone()))),
        Err(Refusal::Credential { .. })
    ));
}

#[test]
fn replacing_a_project_fact_keeps_its_branches() {
    let home = TestHome::empty();
    let id = memtend_core::text::sha1(home.path("shop").to_str().unwrap(), 12);
    let key = format!(".dsh/memories/projects/{id}/KEY.md");
    home.write(&key, "[2026-01-01] [branch:dev] Flags are on.\n");
    let entry = serde_json::from_value(json!({ "content": "Flags are off." })).unwrap();
    ask(&home, "codex", |scope| scope.replace_entry(Role::ProjectFacts, "Flags", &entry)).unwrap();
    let session = home.open();
    session.apply(&Action::Approve { items: vec![shown(&session)[0].into()] }).unwrap();
    assert!(home.read(key).ends_with("] [branch:dev] Flags are off.\n"));
}

fn random_json(random: &mut fastrand::Rng, depth: usize) -> Value {
    let words = ["a", "memtend", "}", "\"mcpServers\": {", "记", ",", ":"];
    let word = |random: &mut fastrand::Rng| words[random.usize(..words.len())];
    match random.usize(..if depth == 0 { 2 } else { 4 }) {
        0 => word(random).into(),
        1 => random.u8(..).into(),
        2 => (0..random.usize(..3)).map(|_| random_json(random, depth - 1)).collect(),
        _ => (0..random.usize(..3)).map(|_| (word(random), random_json(random, depth - 1))).collect(),
    }
}

#[test]
fn disconnecting_takes_out_the_entry_and_nothing_else_wherever_it_stands() {
    const FILE: &str = ".cursor/mcp.json";
    let (home, mut random) = (TestHome::empty(), fastrand::Rng::with_seed(7));
    let session = home.open();
    for _ in 0..60 {
        let mut servers: Vec<_> = ["memtend", "a", "b"][..random.usize(2..=3)]
            .iter()
            .map(|name| (*name, random_json(&mut random, 2)))
            .map(|(name, entry)| {
                (name, if name == "memtend" { json!({"args": ["mcp", "\"}],"]}) } else { entry })
            })
            .collect();
        random.shuffle(&mut servers);
        let mut settings =
            json!({ "x": random_json(&mut random, 3), "mcpServers": Value::from_iter(servers) });
        let spell = if random.bool() {
            serde_json::to_string::<Value>
        } else {
            serde_json::to_string_pretty::<Value>
        };
        home.write(FILE, spell(&settings).unwrap());
        let preview = session.plan(&Connect::new(session.home(), client("cursor"), false).unwrap()).unwrap();
        settings["mcpServers"].as_object_mut().unwrap().shift_remove("memtend");
        assert_eq!(preview.changes[0].after.text(), Some(&*spell(&settings).unwrap()));
    }
}

#[test]
fn a_moved_todo_is_still_the_one_that_the_agent_knows_and_a_copy_is_another() {
    let entry =
        "[2026-01-02 08:05] [id: 0a1b2c3d] [status: done] [done: 2026-01-03 09:00] [owner: me]\nBuy clay\n";
    for copy in [false, true] {
        let home = TestHome::with(&[(".dsh/memories/TODOS-work.md", entry)]);
        let session = home.open();
        let to = session.catalog().store_for(Role::LifeTodos, None).unwrap().id;
        let items = targets([&find(&session, Kind::Todo, "clay")]);
        session
            .apply(&memtend_core::features::library::changes::Move {
                items,
                to,
                copy: Some(copy),
                note_type: None,
            })
            .unwrap();
        let life = home.read(".dsh/memories/TODOS-life.md");
        assert_eq!((life.ends_with(entry), life.contains("0a1b2c3d")), (!copy, !copy));
    }
}

#[test]
fn the_hook_measures_a_store_that_a_project_has_moved_as_claude_code_does() {
    let home =
        TestHome::with(&[("shop/.claude/settings.local.json", r#"{"autoMemoryDirectory": "~/kept"}"#)]);
    let denies = |project: &str, characters: usize| {
        let write = serde_json::json!({"tool_name": "Write",
            "tool_input": {"file_path": home.path("kept/MEMORY.md"), "content": "字".repeat(characters)}});
        let var =
            |name: &str| (name == "CLAUDE_PROJECT_DIR").then(|| home.path(project).display().to_string());
        let answer = memtend_core::agents::claude::hook::answer(&home.home(), &var, &write.to_string());
        answer.is_some_and(|answer| answer.to_string().contains("deny"))
    };
    // The first is over Engramory's cap in bytes, and well within Claude Code's in characters.
    assert_eq!((denies("shop", 9000), denies("shop", 26_000), denies("blog", 26_000)), (false, true, false));
}
