//! Memtend's server under `mcpServers`, where many clients list theirs.

use serde_json::json;

use super::{Launch, NAME, Unreadable, is_foreign, starts_server};
use crate::stores::settings::json;
use crate::stores::settings::json::Document;

const SERVERS: &str = "mcpServers";

pub fn in_servers(text: &str, launch: Option<&Launch>) -> Result<String, Unreadable> {
    let document = Document::parse(text).map_err(Unreadable::Line)?;
    let top = document.top().ok_or(Unreadable::Shape)?;
    let entry = json::object(&top, SERVERS).and_then(|servers| json::member(&servers, NAME));
    let old = entry.as_ref().and_then(|entry| entry.to_serde_value()).unwrap_or_default();
    if is_foreign(&old["args"]) {
        return Err(Unreadable::Shape);
    }
    let Some(Launch { program, server, .. }) = launch else {
        let Some(entry) = entry else { return Ok(text.into()) };
        json::remove(entry.into());
        return Ok(document.text());
    };
    match entry.and_then(|entry| entry.object_value()) {
        Some(entry) if old.get("command").is_some() => {
            json::set(&entry, "command", &json!(program));
            if !starts_server(&old["args"]) {
                json::set(&entry, "args", &json!(server));
            }
        }
        _ => {
            let entry = json!({ "type": "stdio", "command": program, "args": server });
            match json::member(&top, SERVERS) {
                Some(servers) => json::set(&servers.object_value().ok_or(Unreadable::Shape)?, NAME, &entry),
                None => json::set(&top, SERVERS, &json!({ NAME: entry })),
            }
        }
    }
    Ok(document.text())
}
