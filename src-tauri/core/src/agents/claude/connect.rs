//! Memtend's server in Claude Code's `.claude.json`, and its hooks in `settings.json`.

use std::path::{Path, PathBuf};

use jsonc_parser::cst::CstObject;
use serde_json::json;

use super::{Claude, HOME};
use crate::disk::lock::{Lock, LockKind};
use crate::disk::{self, Home};
use crate::engine::agent::connect::{ClientHabits, Connectable, PassedVariables, SettingsFile};
use crate::features::connect::{Launch, NAME, Unreadable, in_servers};
use crate::model::Phrase;
use crate::text::jsonc;
use crate::text::jsonc::Document;

const HOOKS: &str = "hooks";
const EVENTS: [(&str, Option<&str>); 3] =
    [("UserPromptSubmit", None), ("SessionStart", None), ("PreToolUse", Some("Edit|Write|MultiEdit"))];

const CLAUDE_CONFIG: &str = ".claude.json";
const OLD_CLAUDE_CONFIG: &str = ".config.json";

/// Where Claude Code keeps its MCP servers, unless [`claude_config`] says otherwise.
fn usual_claude_config(home: &Home) -> PathBuf {
    home.folder_of(HOME.name, "").join(CLAUDE_CONFIG)
}

/// The file of MCP servers that Claude Code reads. One that an early release left wins, unless it is empty.
pub fn claude_config(home: &Home) -> PathBuf {
    let old = HOME.folder(home).join(OLD_CLAUDE_CONFIG);
    if old.metadata().is_ok_and(|file| file.is_file() && file.len() > 0) {
        old
    } else {
        usual_claude_config(home)
    }
}

impl Connectable for Claude {
    fn folder(&self, home: &Home) -> PathBuf {
        HOME.folder(home)
    }

    fn files(&self, home: &Home) -> Vec<SettingsFile> {
        vec![
            SettingsFile { path: claude_config(home), edit: in_servers },
            SettingsFile { path: self.folder(home).join("settings.json"), edit: in_hooks },
        ]
    }

    /// An entry in the file that Claude Code passes over would come back to life when the other file goes.
    fn dormant_files(&self, home: &Home) -> Vec<SettingsFile> {
        let usual = usual_claude_config(home);
        if usual == claude_config(home) {
            Vec::new()
        } else {
            vec![SettingsFile { path: usual, edit: in_servers }]
        }
    }

    fn lock(&self, file: &Path) -> Option<Lock> {
        if !matches!(disk::name(file), CLAUDE_CONFIG | OLD_CLAUDE_CONFIG) {
            return None;
        }
        Some(Lock { rank: 3, path: file.with_added_extension("lock"), kind: LockKind::Folder })
    }

    fn obstacle_in(&self, file: &Path) -> Option<Phrase> {
        if jsonc::has_comments_or_trailing_commas(&disk::hint(file)?) {
            Some(Phrase::new("seen-without-comments").with("path", file))
        } else {
            None
        }
    }

    fn habits(&self) -> ClientHabits {
        ClientHabits {
            introduces_itself_as: Some("claude-code"),
            has_hooks: true,
            passes_on: PassedVariables::All,
            ..ClientHabits::default()
        }
    }
}

fn is_ours(handler: &CstObject) -> bool {
    let handler = handler.to_serde_value().unwrap_or_default();
    let program = handler["command"].as_str().and_then(|command| Path::new(command).file_stem());
    program.is_some_and(|name| name == NAME)
        && handler["args"].as_array().is_some_and(|args| args.contains(&json!("hook")))
}

/// Each of Memtend's handlers of an event, after the group that it is in.
fn own_handlers(top: &CstObject, event: &str) -> Vec<(CstObject, CstObject)> {
    let mut found = Vec::new();
    let Some(events) = jsonc::object(top, HOOKS) else { return found };
    for group in jsonc::objects_listed(&events, event) {
        for handler in jsonc::objects_listed(&group, HOOKS).into_iter().filter(is_ours) {
            found.push((group.clone(), handler));
        }
    }
    found
}

/// Whether these settings run Memtend's hook when a conversation starts.
pub(super) fn starts_with_hook(settings: &str) -> bool {
    let Ok(document) = Document::parse(settings) else { return false };
    document.top().is_some_and(|top| !own_handlers(&top, "SessionStart").is_empty())
}

fn add_handler(top: &CstObject, event: &str, matcher: Option<&str>, launch: &Launch) -> Option<()> {
    // With `args` there is no shell, so no path needs quoting.
    let handlers = json!([{ "type": "command", "command": launch.program, "args": launch.hook }]);
    let group = match matcher {
        Some(tools) => json!({ "matcher": tools, HOOKS: handlers }),
        None => json!({ HOOKS: handlers }),
    };
    match jsonc::member(top, HOOKS) {
        Some(events) => jsonc::add_to_list(&events.object_value()?, event, &group)?,
        None => jsonc::set(top, HOOKS, &json!({ event: [group] })),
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
            Some(launch) => jsonc::set(&handler, "command", &json!(launch.program)),
            None if jsonc::objects_listed(&group, HOOKS).len() == 1 => jsonc::remove(group.into()),
            None => jsonc::remove(handler.into()),
        }
    }
    Ok(document.text())
}

fn in_hooks(text: &str, launch: Option<&Launch>) -> Result<String, Unreadable> {
    let mut text = text.to_owned();
    for (event, matcher) in EVENTS {
        text = in_event(&text, event, matcher, launch)?;
    }
    Ok(text)
}
