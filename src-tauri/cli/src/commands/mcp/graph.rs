//! The nine tools of `@modelcontextprotocol/server-memory`, with its arguments and its results, and `memory_stats`.

use memtend_core::format::graph::Part;
use memtend_core::model::Result;
use memtend_core::session::agent::Connection;
use rmcp::model::{CallToolResult, ContentBlock, Resource, ResourceContents};
use serde_json::{Value, json};

use super::schema::Effect::{Adds, Destroys, Reads};
use super::schema::{Tool, count, flag, list, object, parsed, string};
use super::{Group, text};

const WAITING: &str =
    "Not changed yet: the user reviews changes to this graph. It waits in their inbox; do not send it again.";

pub const RESOURCE: &str = "memory://knowledge-graph";
const JSON: &str = "application/json";

pub fn resource() -> Resource {
    Resource::new(RESOURCE, "knowledge-graph").with_title("Knowledge Graph").with_mime_type(JSON)
}

/// What `read_graph` gives.
pub fn resource_contents(connection: &mut Connection, limit: usize) -> Result<ResourceContents> {
    let graph = paged(connection.graph()?.read(), 0, limit).structured_content.unwrap_or_default();
    Ok(ResourceContents::text(format!("{graph:#}"), RESOURCE).with_mime_type(JSON))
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

fn structured(shown: String, value: Value, remark: Option<String>) -> CallToolResult {
    let mut result = text(shown);
    result.content.extend(remark.map(ContentBlock::text));
    result.structured_content = Some(value);
    result
}

/// Entities, then relations, from `offset` and as far as `limit` bytes go.
fn paged(part: Part, offset: usize, limit: usize) -> CallToolResult {
    let entities = part.entities.iter().skip(offset).map(|entity| (0, json!(entity)));
    let relations = part
        .relations
        .iter()
        .skip(offset.saturating_sub(part.entities.len()))
        .map(|relation| (1, json!(relation)));
    let (mut lists, mut used, mut next) = ([Vec::new(), Vec::new()], 0, offset);
    for (which, record) in entities.chain(relations) {
        used += record.to_string().len();
        if used > limit && next > offset {
            break;
        }
        lists[which].push(record);
        next += 1;
    }
    let mut reply = Value::from_iter(["entities", "relations"].into_iter().zip(lists));
    let left = (part.entities.len() + part.relations.len()).saturating_sub(next);
    if left > 0 {
        (reply["truncated"], reply["nextOffset"]) = (true.into(), next.into());
    }
    let remark = format!(
        "Truncated: {left} more entities and relations did not fit. Repeat the call with offset={next}, or search for less."
    );
    structured(format!("{reply:#}"), reply, (left > 0).then_some(remark))
}

fn change(connection: &mut Connection, name: &str, mut arguments: Value) -> Result<CallToolResult> {
    arguments["change"] = name.into();
    let reply = connection.change_graph(arguments)?;
    let remark = reply.is_none().then(|| WAITING.into());
    let reply = match (reply, name) {
        (Some(reply), _) => json!(reply),
        (None, "create_entities") => json!({ "entities": [] }),
        (None, "create_relations") => json!({ "relations": [] }),
        (None, "add_observations") => json!({ "results": [] }),
        (None, _) => json!({ "success": false, "message": WAITING }),
    };
    // The text is the message, or else the one list.
    let first = || reply.as_object().and_then(|reply| reply.values().next()).map(|list| format!("{list:#}"));
    let shown = reply["message"].as_str().map(String::from).or_else(first).unwrap_or_default();
    // Some clients show the model only the structured part.
    let mut result = structured(shown, reply, remark.clone());
    if let Some((reply, remark)) = result.structured_content.as_mut().zip(remark) {
        reply["message"] = remark.into();
    }
    Ok(result)
}

pub fn call(
    connection: &mut Connection,
    name: &str,
    arguments: Value,
    limit: usize,
) -> Result<CallToolResult> {
    let offset = arguments["offset"].as_u64().unwrap_or(0) as usize;
    Ok(match name {
        "read_graph" => paged(connection.graph()?.read(), offset, limit),
        "search_nodes" => {
            paged(connection.graph()?.search_nodes(&parsed::<String>(&arguments["query"])?), offset, limit)
        }
        "open_nodes" => {
            paged(connection.graph()?.open_nodes(&parsed::<Vec<_>>(&arguments["names"])?), offset, limit)
        }
        "memory_stats" => {
            let mut stats = json!(connection.graph()?.counts());
            stats["path"] = connection.graph_file().to_string_lossy().into();
            structured(format!("{stats:#}"), stats, None)
        }
        _ => change(connection, name, arguments)?,
    })
}
