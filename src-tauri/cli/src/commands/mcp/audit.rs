//! The audit's two tools and its prompt.

use std::path::Path;

use memtend_core::features::audit;
use memtend_core::features::mcp::connection::Connection;
use memtend_core::model::Result;
use rmcp::model::{GetPromptResult, Prompt, PromptMessage, Role};
use serde_json::Value;

use super::schema::{Effect, Tool, count, flag, list, object, one_of, parsed, string};
use super::{Caller, Group, size};

pub const PROMPT: &str = "audit";

/// They are listed in every conversation, so how to use them is left to the prompt. `audit_next` only reads, but is
/// of no use to a client that cannot report, so a read-only server offers neither.
pub fn tools() -> [Tool; 2] {
    let word = || string("");
    let verdicts = one_of(&["true", "outdated", "contradicts", "finished", "overlaps", "unwanted"]);
    let evidence = [("quote?", word()), ("path?", word()), ("item?", word()), ("missing?", flag(""))];
    [
        Tool::new(
            Group::Audit,
            "audit_next",
            Effect::Adds,
            "Only if the user asks for an audit: the next memory to check against the project, or the one with `id`.",
            object([("id?", word()), ("part?", count(""))]),
        ),
        Tool::new(
            Group::Audit,
            "audit_report",
            Effect::Adds,
            "Give an audit's verdict. A fault needs a reason and exact quotes, and becomes a proposal: to reword with `edits` or `text`, or else to archive.",
            object([
                ("id", word()),
                ("verdict", verdicts),
                ("edits?", list(object([("old", word()), ("new", word()), ("all?", flag(""))]))),
                ("text?", word()),
                ("reason?", word()),
                ("replace?", flag("")),
                ("evidence?", list(object(evidence))),
            ]),
        ),
    ]
}

pub fn call(
    connection: &Connection,
    name: &str,
    arguments: &Value,
    caller: &Caller,
    runner: Option<u32>,
) -> Result<String> {
    if name == "audit_report" {
        return connection.audit_report(&parsed(arguments)?);
    }
    let part = arguments["part"].as_u64().unwrap_or(1).max(1) as usize;
    let id = arguments["id"].as_str().filter(|id| !id.is_empty());
    let bundle = match connection.last_bundle() {
        Some(last) if part > 1 => last,
        _ => connection.audit_next(id, runner)?,
    };
    Ok(size::part(&bundle, part, caller.limit))
}

pub fn listed_prompt() -> Prompt {
    Prompt::new(PROMPT, Some("Check this project's memory against its code, and propose corrections"), None)
}

pub fn prompt(folder: &Path) -> GetPromptResult {
    GetPromptResult::new(vec![PromptMessage::new_text(Role::User, audit::prompt(folder))])
}
