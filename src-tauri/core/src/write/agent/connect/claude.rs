//! Memtend's hooks in Claude Code's `settings.json`.

use std::path::Path;

use serde_json::Value;

use super::{Launch, NAME, json, valid_json};

const EVENTS: [(&str, Option<&str>); 3] =
    [("UserPromptSubmit", None), ("SessionStart", None), ("PreToolUse", Some("Edit|Write|MultiEdit"))];

fn is_ours(handler: &Value) -> bool {
    let program = handler["command"].as_str().and_then(|command| Path::new(command).file_stem());
    program.is_some_and(|name| name == NAME)
        && handler["args"].as_array().is_some_and(|args| args.contains(&json!("hook")))
}

/// The places of the group and the handler, and whether that is the group's only one.
fn find(groups: &Value) -> Option<([String; 2], bool)> {
    groups.as_array()?.iter().enumerate().find_map(|(group, keys)| {
        let handlers = keys["hooks"].as_array()?;
        Some(([group, handlers.iter().position(is_ours)?].map(|at| at.to_string()), handlers.len() == 1))
    })
}

pub fn in_hooks(text: &str, launch: Option<&Launch>) -> Result<String, Option<usize>> {
    let edit = |text: String, (event, matcher): (&str, Option<&str>)| {
        match (launch, find(&json::get(&text, &["hooks", event]))) {
            (None, None) => Some(text),
            (None, Some(([group, _], true))) => json::remove(&text, &["hooks", event, &group]),
            (None, Some(([group, at], false))) => {
                json::remove(&text, &["hooks", event, &group, "hooks", &at])
            }
            (Some(launch), Some(([group, at], _))) => {
                json::set(&text, &["hooks", event, &group, "hooks", &at, "command"], &json!(launch.program))
            }
            (Some(launch), None) => {
                // With `args` there is no shell, so no path needs quoting.
                let handlers = json!([{ "type": "command", "command": launch.program, "args": launch.hook }]);
                let group = matcher.map_or(
                    json!({ "hooks": handlers }),
                    |tools| json!({ "matcher": tools, "hooks": handlers }),
                );
                json::add(&text, &["hooks", event], &group)
            }
        }
    };
    EVENTS.into_iter().try_fold(valid_json(text)?.to_owned(), edit).ok_or(None)
}
