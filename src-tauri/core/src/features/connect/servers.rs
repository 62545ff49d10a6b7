//! Memtend's server in a client's JSON settings. Many list theirs under `mcpServers`.

use serde_json::json;

use super::{Launch, NAME, Unreadable, is_foreign, starts_server};
use crate::text::jsonc;
use crate::text::jsonc::Document;

/// Where in its JSON settings a client lists its servers.
pub struct ServerList {
    pub keys: &'static [&'static str],
    pub parse: fn(&str) -> Result<Document, usize>,
    /// Whether an entry says that it is started as a program.
    pub states_type: bool,
}

const USUAL: ServerList = ServerList { keys: &["mcpServers"], parse: Document::parse, states_type: true };

pub fn in_servers(text: &str, launch: Option<&Launch>) -> Result<String, Unreadable> {
    USUAL.edited(text, launch)
}

impl ServerList {
    pub fn edited(&self, text: &str, launch: Option<&Launch>) -> Result<String, Unreadable> {
        let keys = [self.keys, &[NAME]].concat();
        let document = (self.parse)(text).map_err(Unreadable::Line)?;
        let top = document.top().ok_or(Unreadable::Shape)?;
        let entry = jsonc::member_at(&top, &keys);
        let old = entry.as_ref().and_then(|entry| entry.to_serde_value()).unwrap_or_default();
        if is_foreign(&old["args"]) {
            return Err(Unreadable::Shape);
        }
        let Some(Launch { program, server, .. }) = launch else {
            let Some(entry) = entry else { return Ok(text.into()) };
            jsonc::remove(entry.into());
            return Ok(document.text());
        };
        match entry.and_then(|entry| entry.object_value()) {
            Some(entry) if old.get("command").is_some() => {
                jsonc::set(&entry, "command", &json!(program));
                if !starts_server(&old["args"]) {
                    jsonc::set(&entry, "args", &json!(server));
                }
            }
            _ => {
                let entry = if self.states_type {
                    json!({ "type": "stdio", "command": program, "args": server })
                } else {
                    json!({ "command": program, "args": server })
                };
                jsonc::set_at(&top, &keys, &entry).ok_or(Unreadable::Shape)?;
            }
        }
        Ok(document.text())
    }
}
