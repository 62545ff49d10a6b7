//! Memtend's row in dsh's `cordis.patch.yml`.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::{Dsh, HOME, PATCH};
use crate::disk::lock::{Lock, LockKind};
use crate::disk::{self, Home};
use crate::engine::agent::connect::{Connectable, SettingsFile};
use crate::features::connect::{Launch, NAME, Unreadable, is_foreign, starts_server};
use crate::text::yaml;

const ROW: &str = "mcp-memtend";

impl Connectable for Dsh {
    fn folder(&self, home: &Home) -> PathBuf {
        HOME.folder(home)
    }

    fn files(&self, home: &Home) -> Vec<SettingsFile> {
        vec![SettingsFile { path: self.folder(home).join(PATCH), edit: in_patch }]
    }

    /// dsh's own editor locks a profile by its `package.json`.
    fn lock(&self, file: &Path) -> Option<Lock> {
        if disk::name(file) != PATCH || !file.ancestors().nth(2)?.ends_with("profiles") {
            return None;
        }
        Some(Lock { rank: 3, path: file.with_file_name("package.json.lock"), kind: LockKind::Exclusive })
    }
}

/// The item of the patch that inserts the row, keeping what the person added to the old one.
fn item_for(launch: &Launch, old: Option<&Value>) -> Result<Value, Unreadable> {
    let mut item = match old {
        Some(old) if starts_server(&old["insert"][0]["config"]["args"]) => old.clone(),
        _ => {
            let config = json!({ "serverName": NAME, "transport": "stdio", "command": launch.program, "args": launch.server });
            json!({ "insert": [{ "id": ROW, "name": "@deepseek-ai/dsh-mcp-client", "config": config }] })
        }
    };
    let config = &mut item["insert"][0]["config"];
    config["command"] = json!(launch.program);
    // dsh keeps its own variables from the servers that it starts.
    for (name, folder) in launch.variables.iter().filter(|(name, _)| name.starts_with("DSH_")) {
        if !(config["env"].is_null() || config["env"].is_object()) {
            return Err(Unreadable::Shape);
        }
        // An object is an expression that the person wrote.
        if !config["env"][name].is_object() {
            config["env"][name] = json!(folder.to_string_lossy());
        }
    }
    Ok(item)
}

fn in_patch(text: &str, launch: Option<&Launch>) -> Result<String, Unreadable> {
    let parsed = yaml::parse(text).map_err(|_| Unreadable::Shape)?;
    let items = if parsed.is_null() { &[] } else { &parsed.as_array().ok_or(Unreadable::Shape)?[..] };
    let inserts_it =
        |item: &Value| item["insert"].as_array().is_some_and(|rows| rows.iter().any(|row| row["id"] == ROW));
    let at = items.iter().position(inserts_it);
    let old = at.map(|at| &items[at]);
    let new = launch.map(|launch| item_for(launch, old)).transpose()?;
    if old == new.as_ref() {
        return Ok(text.into());
    }
    // The person has put other rows in with it, which would go too.
    if old.is_some_and(|old| !old["insert"][1].is_null() || is_foreign(&old["insert"][0]["config"]["args"])) {
        return Err(Unreadable::Shape);
    }
    let mut edited = text.to_owned();
    if let Some(at) = at {
        edited = yaml::edit::remove_item(&edited, at).ok_or(Unreadable::Shape)?;
    }
    if let Some(Value::Object(item)) = &new {
        edited = yaml::edit::push(&edited, item).ok_or(Unreadable::Shape)?;
    }
    // A patch that is not a list stops dsh from starting.
    let expected = Value::from_iter(items.iter().filter(|item| Some(*item) != old).chain(&new).cloned());
    if yaml::parse(&edited) == Ok(expected) { Ok(edited) } else { Err(Unreadable::Shape) }
}
