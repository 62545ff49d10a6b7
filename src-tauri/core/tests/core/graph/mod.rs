//! Knowledge graphs: finding, reading, changing and repairing them.

mod editing;
mod finding;
mod looking;
mod repairs;
mod tools;

use memtend_core::Session;
use memtend_core::features::graph::changes::GraphAction;
use memtend_core::model::{Id, Outcome, Result, Role};
use serde_json::{Value, json};

use crate::support::{GRAPH, TestHome};

fn store(session: &Session) -> Id {
    session.catalog().store_for(Role::Graph, None).unwrap().id
}

fn entity(name: &str, observations: &[&str]) -> String {
    json!({"type": "entity", "name": name, "entityType": "pot", "observations": observations}).to_string()
}

fn relation(from: &str, relation_type: &str, to: &str) -> String {
    json!({"type": "relation", "from": from, "to": to, "relationType": relation_type}).to_string()
}

/// A home whose graph is as the MCP server leaves it: without a final newline.
fn home_of(lines: &[String]) -> TestHome {
    TestHome::with(&[(GRAPH, &lines.join("\n"))])
}

fn lines(home: &TestHome) -> Vec<String> {
    home.read(GRAPH).lines().map(String::from).collect()
}

fn action(session: &Session, change: Value) -> GraphAction {
    GraphAction::new(store(session), serde_json::from_value(change).unwrap())
}

fn change(session: &Session, change: Value) -> Result<Outcome> {
    session.apply(&action(session, change))
}

fn observe(session: &Session, name: &str, text: &str) -> Result<Outcome> {
    change(
        session,
        json!({"change": "add_observations", "observations": [{"entityName": name, "contents": [text]}]}),
    )
}
