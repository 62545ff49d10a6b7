//! Memtend's hooks in Claude Code's `settings.json`.

use std::path::Path;

use jsonc_parser::cst::CstObject;
use serde_json::json;

use crate::features::connect::{Launch, NAME, Unreadable};
use crate::stores::settings::json;
use crate::stores::settings::json::Document;

const HOOKS: &str = "hooks";
const EVENTS: [(&str, Option<&str>); 3] =
    [("UserPromptSubmit", None), ("SessionStart", None), ("PreToolUse", Some("Edit|Write|MultiEdit"))];

fn is_ours(handler: &CstObject) -> bool {
    let handler = handler.to_serde_value().unwrap_or_default();
    let program = handler["command"].as_str().and_then(|command| Path::new(command).file_stem());
    program.is_some_and(|name| name == NAME)
        && handler["args"].as_array().is_some_and(|args| args.contains(&json!("hook")))
}

/// Each of Memtend's handlers of an event, after the group that it is in.
fn own_handlers(top: &CstObject, event: &str) -> Vec<(CstObject, CstObject)> {
    let mut found = Vec::new();
    let Some(events) = json::object(top, HOOKS) else { return found };
    for group in json::objects_listed(&events, event) {
        for handler in json::objects_listed(&group, HOOKS).into_iter().filter(is_ours) {
            found.push((group.clone(), handler));
        }
    }
    found
}

fn add_handler(top: &CstObject, event: &str, matcher: Option<&str>, launch: &Launch) -> Option<()> {
    // With `args` there is no shell, so no path needs quoting.
    let handlers = json!([{ "type": "command", "command": launch.program, "args": launch.hook }]);
    let group = match matcher {
        Some(tools) => json!({ "matcher": tools, HOOKS: handlers }),
        None => json!({ HOOKS: handlers }),
    };
    match json::member(top, HOOKS) {
        Some(events) => json::add_to_list(&events.object_value()?, event, &group)?,
        None => json::set(top, HOOKS, &json!({ event: [group] })),
    }
    Some(())
}

fn in_event(
    text: &str,
    event: &str,
    matcher: Option<&str>,
    launch: Option<&Launch>,
) -> Result<String, Unreadable> {
    let document = Document::parse(text).map_err(Unreadable::Line)?;
    let top = document.top().ok_or(Unreadable::Shape)?;
    let handlers = own_handlers(&top, event);
    if let Some(launch) = launch
        && handlers.is_empty()
    {
        add_handler(&top, event, matcher, launch).ok_or(Unreadable::Shape)?;
    }
    for (group, handler) in handlers {
        match launch {
            Some(launch) => json::set(&handler, "command", &json!(launch.program)),
            None if json::objects_listed(&group, HOOKS).len() == 1 => json::remove(group.into()),
            None => json::remove(handler.into()),
        }
    }
    Ok(document.text())
}

pub fn in_hooks(text: &str, launch: Option<&Launch>) -> Result<String, Unreadable> {
    let mut text = text.to_owned();
    for (event, matcher) in EVENTS {
        text = in_event(&text, event, matcher, launch)?;
    }
    Ok(text)
}
