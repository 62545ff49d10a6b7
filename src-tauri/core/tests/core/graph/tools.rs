//! The nine tools of the MCP memory server, against what that server did.

use memtend_core::Session;
use memtend_core::features::graph::changes::ToolCall;
use memtend_core::features::graph::open;
use memtend_core::model::{Refusal, Result};
use serde_json::{Value, json};

use super::store;
use crate::support::*;

fn call(session: &Session, tool: &str, mut args: Value) -> Result<Value> {
    let graph = open(&session.catalog(), store(session))?;
    Ok(match tool {
        "read_graph" => json!(graph.read()),
        "search_nodes" => json!(graph.search_nodes(args["query"].as_str().unwrap())),
        "open_nodes" => {
            json!(graph.open_nodes(&serde_json::from_value::<Vec<_>>(args["names"].take()).unwrap()))
        }
        _ => {
            args["change"] = tool.into();
            let call = ToolCall::new(store(session), serde_json::from_value(args).unwrap());
            session.apply(&call)?;
            json!(call.reply())
        }
    })
}

/// The result of a vector's call, and the file after it.
fn run(case: &Value) -> (Result<Value>, String) {
    let home = TestHome::empty();
    case["before"].as_str().inspect(|before| home.write(GRAPH, before));
    let result = call(&home.open(), case["op"]["tool"].as_str().unwrap(), case["op"]["args"].clone());
    (result, std::fs::read_to_string(home.path(GRAPH)).unwrap_or_default())
}

fn is_fault(case: &Value) -> bool {
    case["name"].as_str().unwrap().starts_with("fault-")
}

#[test]
fn vectors_give_what_the_server_gave() {
    let cases: Vec<Value> = vectors("graph.jsonl").into_iter().filter(|case| !is_fault(case)).collect();
    assert_eq!(cases.len(), 29);
    for case in cases {
        let (name, (result, file)) = (&case["name"], run(&case));
        let expected = case["after"].as_str().or(case["before"].as_str()).unwrap_or_default();
        assert_eq!(file.trim_end_matches('\n'), expected.trim_end_matches('\n'), "{name}");
        match (&case["result"], result) {
            (Value::Null, result) => assert!(result.is_ok(), "{name}"),
            (expected, Ok(result)) => assert_eq!(result, *expected, "{name}"),
            (expected, Err(refusal)) => {
                assert_eq!(expected["error"], "entity-not-found", "{name}");
                assert!(english(&refusal.phrase()).starts_with("There is no entity named"), "{name}");
            }
        }
    }
}

#[test]
fn the_servers_faults_are_not_reproduced() {
    let entity = |name: &str, rest: &str| {
        format!(r#"{{"type":"entity","name":"{name}","entityType":"person",{rest}}}"#)
    };
    let bare = |name: &str| entity(name, r#""observations":[]"#);
    for case in vectors("graph.jsonl").into_iter().filter(is_fault) {
        let (result, file) = run(&case);
        let lines: Vec<&str> = file.lines().collect();
        match case["name"].as_str().unwrap() {
            "fault-duplicates-inside-one-call" => {
                assert_eq!(lines, [entity("Ada", r#""observations":["x"]"#)])
            }
            "fault-dangling-relation-accepted" => {
                assert_eq!((result, file), (Err(Refusal::invalid("relation-end", "Ghost")), bare("Ada")));
            }
            "fault-unknown-data-dropped" => {
                let ada = entity("Ada", r#""observations":["x"],"createdAt":"2026-01-01""#);
                assert_eq!(lines, [&ada, r#"{"type":"meta","v":1}"#]);
            }
            "fault-untyped-lines-erased" => {
                let knows = r#"{"type":"relation","from":"Ada","to":"Bo","relationType":"knows"}"#;
                assert_eq!(lines, [&bare("Ada"), &bare("Bo"), &bare("Cy"), knows]);
            }
            "fault-corrupt-line-fails-read" => {
                assert_eq!(
                    result.unwrap()["entities"],
                    json!([{"name": "Ada", "entityType": "person", "observations": []}])
                );
                assert_eq!(file, case["before"]);
            }
            other => panic!("no expectation for {other}"),
        }
    }
}

#[test]
fn replies_name_only_what_was_new() {
    let home = TestHome::empty();
    let session = home.open();
    let ada = json!({"name": "Ada", "entityType": "person", "observations": ["tea"]});
    let created = call(&session, "create_entities", json!({"entities": [ada, ada]}));
    assert_eq!(created.unwrap(), json!({"entities": [ada]}));
    let added = call(
        &session,
        "add_observations",
        json!({"observations": [{"entityName": "Ada", "contents": ["tea", "Ünï"]}]}),
    );
    assert_eq!(added.unwrap(), json!({"results": [{"entityName": "Ada", "addedObservations": ["Ünï"]}]}));
    assert_eq!(
        call(&session, "search_nodes", json!({"query": "üNÏ"})).unwrap()["entities"][0]["name"],
        "Ada"
    );
    assert_eq!(call(&session, "search_nodes", json!({"query": "tea\0ü"})).unwrap()["entities"], json!([]));
    let deleted = call(&session, "delete_entities", json!({"entityNames": ["Nobody"]}));
    assert_eq!(deleted.unwrap(), json!({"success": true, "message": "Entities deleted successfully"}));
}

#[test]
fn a_read_sees_an_outside_change_at_once() {
    let home = TestHome::with(&[(GRAPH, r#"{"name":"Ada","entityType":"person","observations":["tea"]}"#)]);
    let session = home.open();
    let found = |query: &str| {
        call(&session, "search_nodes", json!({"query": query})).unwrap()["entities"] != json!([])
    };
    assert!(found("tea"));
    home.change(GRAPH, "tea", "rum");
    assert!(found("rum") && !found("tea"));
}
