use memtend_core::features::library::changes::Move;
use serde_json::{Value, json};

use super::*;

const PROMPTS: &str = ".dsh/memories/prompts.json";
const INJECTIONS: &str = ".dsh/memories/prompt-injections.json";
const BOARD: &str = ".dsh/memories/canvas/boards.json";

fn prompts() -> String {
    let prompt = json!({"id": "p1", "name": "Review", "description": "", "category": "质量", "tags": ["a"],
        "content": "Review as of {{date}}.\n\nKeep {{ name }}.", "enabled": true, "createdAt": 1, "updatedAt": 1,
        "usageCount": 2, "lastUsedAt": null, "unknown": 1.5});
    format!("{:#}", json!({"version": 2, "categories": ["质量"], "prompts": [prompt]}))
}

fn injections(rounds: u32, countdown: u32) -> String {
    let injection = json!({"id": "i1", "sourcePromptId": null, "title": "Speed", "content": "Never ask first.",
        "roundsLeft": rounds, "every": 3, "countdown": countdown, "createdAt": 1});
    format!("{:#}", json!({"injections": [injection]}))
}

fn home() -> TestHome {
    let profile = r#"{"dsh": {"profile": {"bundles": ["dsh-memory-evolve"]}}}"#;
    TestHome::with(&[
        (".dsh/profiles/web/package.json", profile),
        (".dsh/memories/plugin-state.json", r#"{"promptsEnabled": true}"#),
        (PROMPTS, &prompts()),
    ])
}

fn read(home: &TestHome, path: &str) -> Value {
    serde_json::from_str(&home.read(path)).unwrap()
}

#[test]
fn a_prompt_is_edited_in_place_and_injected_by_copying_it() {
    let home = home();
    let session = home.begin();
    let prompt = find(&session, Kind::Document, "Review");
    let fields = Fields { description: Some("Before a merge".into()), ..Fields::default() };
    session.apply(&edit(&prompt, fields)).unwrap();
    let now = read(&home, PROMPTS)["prompts"][0]["updatedAt"].to_string();
    let edited = prompts()
        .replace(r#""""#, r#""Before a merge""#)
        .replace(r#""updatedAt": 1"#, &format!(r#""updatedAt": {now}"#));
    assert_eq!(home.read(PROMPTS), edited);

    let to = store(&home, &session, INJECTIONS).id;
    let inject = Move { items: vec![prompt.id.into()], to, copy: Some(true), note_type: None };
    session.apply(&inject).unwrap();
    assert_eq!(read(&home, INJECTIONS)["injections"][0]["sourcePromptId"], "p1");
    assert_eq!(read(&home, PROMPTS)["prompts"][0]["usageCount"], 3);
    let today = find(&session, Kind::Document, "as of 2").date.unwrap();
    let given =
        format!("## 用户规则（必须遵循）\n- 「Review」：\n  Review as of {today}.\n  \n  Keep {{name}}.");
    assert_eq!(view(&session, "dsh", None).text, given);
    assert!(session.apply(&inject).is_err());

    session.apply(&Action::Delete { items: vec![prompt.id.into()] }).unwrap();
    assert_eq!(read(&home, INJECTIONS), json!({"injections": []}));
}

#[test]
fn an_injection_waits_for_review_while_its_turns_count_down() {
    let home = home();
    let session = home.begin();
    home.write(INJECTIONS, injections(5, 0));
    session.catch_up().unwrap();
    let row = inbox(&session).remove(0).row;
    assert_eq!(row.title, "Speed");

    home.write(INJECTIONS, injections(4, 2));
    session.catch_up().unwrap();
    assert_eq!(english(&view(&session, "dsh", None).left_out[0].why), "It is next given in 2 turns.");
    let edit = Edit {
        target: Target { id: row.id, version: Some(row.version) },
        fields: Fields::text("Ask first."),
        base: None,
    };
    session.apply(&Action::Edit { items: vec![edit] }).unwrap();
    home.change(INJECTIONS, r#""countdown": 2"#, r#""countdown": 1"#);
    session.apply(&UNDO).unwrap();
    assert_eq!(home.read(INJECTIONS), injections(4, 1));

    revert_all(&session);
    assert_eq!(items(&session, Kind::Document).len(), 1);
}

#[test]
fn a_note_on_the_canvas_is_saved_under_a_new_revision() {
    let placement = json!({"x": 20.5, "y": 36, "width": 420, "height": 260, "zIndex": 1});
    let note = json!({"id": "canvas_1", "type": "markdown", "title": "Plan", "scope": "project", "projectId": "/work/shop",
        "content": "Fire on Monday.", "placement": placement, "createdAt": 1});
    let picture = json!({"id": "canvas_2", "type": "image", "title": "Kiln", "path": "/work/kiln.png", "placement": placement});
    let board =
        format!("{:#}\n", json!({"version": 1, "nodes": [note, picture], "rev": 7, "viewport": null}));
    let home = TestHome::with(&[(BOARD, &board)]);
    let session = home.begin();
    let [note] = &items(&session, Kind::Document)[..] else { panic!("one note") };
    assert_eq!(note.folder(), Some("/work/shop"));
    session.apply(&edit(note, Fields::text("Fire on Friday."))).unwrap();
    assert_eq!(home.read(BOARD), board.replace("Monday", "Friday").replace(r#""rev": 7"#, r#""rev": 8"#));

    home.change(BOARD, r#""rev": 8"#, r#""rev": 9"#);
    home.change(BOARD, "20.5", "80");
    session.apply(&UNDO).unwrap();
    assert_eq!(home.read(BOARD), board.replacen("20.5", "80", 1).replace(r#""rev": 7"#, r#""rev": 10"#));
}

#[test]
fn a_file_that_does_not_parse_is_a_finding_and_is_never_written_over() {
    for broken in [r#"{"prompts": [{"id": "p1""#, "[]", r#"{"prompts": 3}"#, "7"] {
        let home = TestHome::with(&[(PROMPTS, broken)]);
        let session = home.begin();
        assert!(finding_kinds(&session).contains(&"evolve-bad-records"), "{broken}");
        let add = Action::Add { store: store(&home, &session, PROMPTS).id, fields: Fields::text("New") };
        assert_eq!(why_not(&session, &add), "evolve-bad-records");
        assert_eq!(home.read(PROMPTS), broken);
    }
}

#[test]
fn an_injection_that_has_run_its_course_asks_for_no_decision() {
    let home = home();
    home.write(INJECTIONS, injections(1, 0));
    let session = home.begin();
    home.write(INJECTIONS, r#"{"injections": []}"#);
    session.catch_up().unwrap();
    assert_eq!(inbox(&session).len(), 0);
}
