//! Calls of the tools that Memtend serves over MCP. Some agents have tools of their own by the same names.

use jiff::Timestamp;
use serde_json::Value;

use super::{Deed, Evidence, LineHash, Target, line_hash, line_hashes, without_tags};

/// What a call will have done if it succeeds. What it reads is known only from its answer: see [`answered`].
pub fn intended(tool: &str, arguments: &Value, target: Target, time: Timestamp) -> Option<Evidence> {
    let deed = match (tool, arguments["action"].as_str().unwrap_or("")) {
        ("memory" | "memory_change", "add" | "replace")
        | ("dtodo" | "dtodo_change", "add" | "update")
        | ("skill_manage" | "skill_change", "create" | "patch")
        | ("memory_suggest" | "note_save" | "note_change", _) => Deed::Changed,
        ("memory", "list" | "expand") | ("skill_manage", "read") | ("note_read" | "recall", _) => Deed::Read,
        _ => return None,
    };
    let mut texts = vec![&arguments["content"], &arguments["body"], &arguments["new_string"]];
    for entry in arguments["entries"].as_array().into_iter().flatten() {
        texts.push(entry.get("content").unwrap_or(entry));
    }
    let lines = texts.into_iter().filter_map(Value::as_str).flat_map(line_hashes).collect();
    Some(Evidence::of_text(deed, target, lines, time))
}

/// The evidence of a call that has succeeded. The answer may be long, so it is decoded only if it is needed.
pub fn answered(mut call: Evidence, time: Timestamp, answer: impl FnOnce() -> String) -> Evidence {
    if call.deed == Deed::Read && !matches!(call.target, Target::File(_)) {
        call.lines = shown_lines(&answer());
    }
    Evidence { time, ..call }
}

/// An entry is shown behind its stamps and tags, so a line is also known without those.
pub fn shown_lines(text: &str) -> Vec<LineHash> {
    text.lines().flat_map(|line| [line, without_tags(line)]).filter_map(line_hash).collect()
}
