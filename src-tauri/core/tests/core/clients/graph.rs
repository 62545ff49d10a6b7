//! Long calls of the graph's tools. Rewriting an entity for each row, they would not end.

use memtend_core::features::mcp::connection::Connection;
use serde_json::{Value, json};

use crate::support::*;

const ROWS: usize = 20_000;

fn with_entities(home: &TestHome) -> Connection {
    let mut connection = Connection::new(home.home(), &home.path("shop"), None);
    let entities =
        ["Ada", "Bo"].map(|name| json!({ "name": name, "entityType": "person", "observations": ["old"] }));
    change(&mut connection, json!({ "change": "create_entities", "entities": entities }));
    connection
}

fn change(connection: &mut Connection, call: Value) -> Value {
    json!(connection.change_graph(call).unwrap())
}

fn observations(connection: &mut Connection) -> Vec<Vec<String>> {
    connection.graph().unwrap().entities().map(|entity| entity.observations.clone()).collect()
}

#[test]
fn each_row_is_answered_with_what_it_alone_added() {
    let home = TestHome::empty();
    let mut connection = with_entities(&home);
    let rows = [("Ada", ["a", "old"]), ("Bo", ["a", "a"]), ("Ada", ["b", "a"])];
    let rows = rows.map(|(name, texts)| json!({ "entityName": name, "contents": texts }));
    let reply = change(&mut connection, json!({ "change": "add_observations", "observations": rows }));
    let added = [("Ada", ["a"]), ("Bo", ["a"]), ("Ada", ["b"])];
    let added = added.map(|(name, texts)| json!({ "entityName": name, "addedObservations": texts }));
    assert_eq!(reply, json!({ "results": added }));
    assert_eq!(observations(&mut connection), [vec!["old", "a", "b"], vec!["old", "a"]]);
}

#[test]
fn many_rows_for_one_entity_are_added_and_deleted() {
    let home = TestHome::empty();
    let mut connection = with_entities(&home);
    let rows = |key: &str| {
        Value::from_iter((0..ROWS).map(|nth| json!({ "entityName": "Ada", key: [format!("fact {nth}")] })))
    };
    change(&mut connection, json!({ "change": "add_observations", "observations": rows("contents") }));
    let ada = observations(&mut connection).remove(0);
    assert_eq!((ada.len(), &*ada[ROWS]), (ROWS + 1, "fact 19999"));
    change(&mut connection, json!({ "change": "delete_observations", "deletions": rows("observations") }));
    assert_eq!(observations(&mut connection), [["old"], ["old"]]);
}

#[test]
fn many_relations_between_two_entities_are_added_once_and_deleted() {
    let home = TestHome::empty();
    let mut connection = with_entities(&home);
    let relations = |count: usize| {
        Value::from_iter(
            (0..count)
                .map(|nth| json!({ "from": "Ada", "to": "Bo", "relationType": format!("r{}", nth % ROWS) })),
        )
    };
    change(&mut connection, json!({ "change": "create_relations", "relations": relations(ROWS + 5) }));
    assert_eq!(connection.graph().unwrap().relations().count(), ROWS);
    change(&mut connection, json!({ "change": "delete_relations", "relations": relations(ROWS - 1) }));
    let left: Vec<_> =
        connection.graph().unwrap().relations().map(|left| left.relation_type.clone()).collect();
    assert_eq!(left, ["r19999"]);
}
