//! The nine tools of `@modelcontextprotocol/server-memory`, with its arguments and its results, and `memory_stats`.

use memtend_core::features::mcp::connection::Connection;
use memtend_core::model::Result;
use memtend_core::text::graph::Part;
use rmcp::model::{CallToolResult, ContentBlock, Resource, ResourceContents};
use serde_json::{Value, json};

use super::pages::{listed_size, page};
use super::schema::Effect::{Adds, Destroys, Reads};
use super::schema::{Tool, count, flag, list, object, parsed, string};
use super::{Caller, Group, text};

const WAITING: &str =
    "Not changed yet: the user reviews changes to this graph. It waits in their inbox; do not send it again.";

pub const RESOURCE: &str = "memory://knowledge-graph";
const JSON: &str = "application/json";

pub fn resource() -> Resource {
    Resource::new(RESOURCE, "knowledge-graph").with_title("Knowledge Graph").with_mime_type(JSON)
}

/// What `read_graph` gives.
pub fn resource_contents(connection: &mut Connection, limit: usize) -> Result<ResourceContents> {
    let graph = page(&connection.graph()?.read(), 0, limit);
    Ok(ResourceContents::text(spelled(&graph, limit), RESOURCE).with_mime_type(JSON))
}

pub fn tools() -> Vec<Tool> {
    let (word, words) = (|| string(""), || list(string("")));
    let entities =
        || ("entities", list(object([("name", word()), ("entityType", word()), ("observations", words())])));
    let relations =
        || ("relations", list(object([("from", word()), ("to", word()), ("relationType", word())])));
    let of_entities = |key, texts| object([(key, list(object([("entityName", word()), (texts, words())])))]);
    let done = || object([("success", flag("")), ("message", word())]);
    let part = || object([entities(), relations(), ("truncated?", flag("")), ("nextOffset?", count(""))]);
    let offset = || ("offset?", count("From a truncated reply"));
    let counts = ["entities", "relations", "observations"].map(|name| (name, count("")));
    let tool = |name, effect, description, input, output| Tool {
        output: Some(output),
        ..Tool::new(Group::Graph, name, effect, description, input)
    };
    vec![
        tool(
            "create_entities",
            Adds,
            "Add entities to the knowledge graph, one fact per observation. A name that exists is skipped.",
            object([entities()]),
            object([entities()]),
        ),
        tool(
            "create_relations",
            Adds,
            "Link existing entities. Word relationType in the active voice, such as works_on.",
            object([relations()]),
            object([relations()]),
        ),
        tool(
            "add_observations",
            Adds,
            "Add facts to existing entities.",
            of_entities("observations", "contents"),
            of_entities("results", "addedObservations"),
        ),
        tool(
            "delete_entities",
            Destroys,
            "Delete entities and their relations.",
            object([("entityNames", words())]),
            done(),
        ),
        tool(
            "delete_observations",
            Destroys,
            "Delete facts from entities, by exact text.",
            of_entities("deletions", "observations"),
            done(),
        ),
        tool("delete_relations", Destroys, "Delete relations.", object([relations()]), done()),
        tool(
            "read_graph",
            Reads,
            "The whole knowledge graph. Prefer search_nodes.",
            object([offset()]),
            part(),
        ),
        tool(
            "search_nodes",
            Reads,
            "Entities whose name, type or an observation contains the query, with their relations.",
            object([("query", word()), offset()]),
            part(),
        ),
        tool(
            "open_nodes",
            Reads,
            "Entities by exact name, with their relations.",
            object([("names", words()), offset()]),
            part(),
        ),
        tool(
            "memory_stats",
            Reads,
            "The graph's size and file.",
            object([]),
            object(counts.into_iter().chain([("path", word())])),
        ),
    ]
}

/// Indented, as the memory server has it, unless that would take it past the limit.
fn spelled(value: &Value, limit: usize) -> String {
    let indented = format!("{value:#}");
    if indented.len() <= limit { indented } else { value.to_string() }
}

/// Claude Code and Codex show the model only the structured part, and other clients only the text.
/// So a `message` that goes with the result is in both.
fn structured(shown: String, value: Value) -> CallToolResult {
    let remark = value["message"].as_str().filter(|message| *message != shown).map(ContentBlock::text);
    let mut result = text(shown);
    result.content.extend(remark);
    result.structured_content = Some(value);
    result
}

/// Shortens the list of what a change added, which is as long as the request.
fn shorten_echo(reply: &mut Value, limit: usize) {
    let Some(Value::Array(added)) = reply.as_object_mut().and_then(|reply| reply.values_mut().next()) else {
        return;
    };
    let count = added.len();
    let mut used = 0;
    added.retain(|record| {
        used += listed_size(record);
        used <= limit
    });
    if used > limit {
        let message = format!("All {count} were saved. Only the first {} are shown.", added.len());
        reply["message"] = message.into();
    }
}

fn change(
    connection: &mut Connection,
    name: &str,
    mut arguments: Value,
    caller: &Caller,
) -> Result<CallToolResult> {
    arguments["change"] = name.into();
    let mut reply = match (connection.change_graph(arguments)?, name) {
        (Some(reply), _) => json!(reply),
        (None, "create_entities") => json!({ "entities": [], "message": WAITING }),
        (None, "create_relations") => json!({ "relations": [], "message": WAITING }),
        (None, "add_observations") => json!({ "results": [], "message": WAITING }),
        (None, _) => json!({ "success": false, "message": WAITING }),
    };
    // Some other program may rely on the whole list, and has no way to ask for the rest.
    if caller.client.is_some() {
        shorten_echo(&mut reply, caller.limit);
    }
    let list = reply.as_object().and_then(|reply| reply.values().next()).filter(|first| first.is_array());
    let shown = match list {
        Some(list) => spelled(list, caller.limit),
        None => reply["message"].as_str().unwrap_or("").into(),
    };
    Ok(structured(shown, reply))
}

pub fn call(
    connection: &mut Connection,
    name: &str,
    arguments: Value,
    caller: &Caller,
) -> Result<CallToolResult> {
    let offset = arguments["offset"].as_u64().unwrap_or(0) as usize;
    let page_of = |part: Part| page(&part, offset, caller.limit);
    let reply = match name {
        "read_graph" => page_of(connection.graph()?.read()),
        "search_nodes" => page_of(connection.graph()?.search_nodes(&parsed::<String>(&arguments["query"])?)),
        "open_nodes" => page_of(connection.graph()?.open_nodes(&parsed::<Vec<_>>(&arguments["names"])?)),
        "memory_stats" => {
            let mut stats = json!(connection.graph()?.counts());
            stats["path"] = connection.graph_file().to_string_lossy().into();
            stats
        }
        _ => return change(connection, name, arguments, caller),
    };
    Ok(structured(spelled(&reply, caller.limit), reply))
}
