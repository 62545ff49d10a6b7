//! Memtend's server in Codex's `config.toml`.

use std::path::PathBuf;

use serde_json::Value;
use toml_edit::{Array, DocumentMut, InlineTable, Item, Table, TableLike, TomlError, value};

use super::{Codex, HOME, config};
use crate::disk::Home;
use crate::engine::agent::connect::{ClientHabits, Connectable, PassedVariables, SettingsFile};
use crate::features::connect::{Launch, NAME, Unreadable, is_foreign, starts_server};
use crate::text::line_at;
use crate::text::retype::retyped_file;

impl Connectable for Codex {
    fn folder(&self, home: &Home) -> PathBuf {
        HOME.folder(home)
    }

    fn files(&self, home: &Home) -> Vec<SettingsFile> {
        vec![SettingsFile { path: self.folder(home).join(config::FILE), edit: in_config }]
    }

    fn habits(&self) -> ClientHabits {
        ClientHabits {
            introduces_itself_as: Some("codex-mcp-client"),
            // It cuts the middle out of a reply at 12,000 bytes, or later for some models.
            reply_limit: Some(10_000),
            asks_before_overwriting: true,
            passes_on: PassedVariables::AlmostNone,
            ..ClientHabits::default()
        }
    }
}

/// Codex starts a server with little more than `HOME` and `PATH`, and the variables that `env_vars` names.
fn forward_variables(entry: &mut dyn TableLike, variables: &[&str]) -> Result<(), Unreadable> {
    let names =
        entry.entry("env_vars").or_insert(value(Array::new())).as_array_mut().ok_or(Unreadable::Shape)?;
    for &wanted in variables {
        // A variable is listed by its name, or as a table that has one.
        let is_it = |listed: &toml_edit::Value| {
            listed.as_inline_table().and_then(|table| table.get("name")).unwrap_or(listed).as_str()
                == Some(wanted)
        };
        if !names.iter().any(is_it) {
            names.push(wanted);
        }
    }
    Ok(())
}

fn in_config(text: &str, launch: Option<&Launch>) -> Result<String, Unreadable> {
    let unreadable = |error: TomlError| match error.span() {
        Some(span) => Unreadable::Line(line_at(text, span.start) as usize),
        None => Unreadable::Shape,
    };
    let mut document: DocumentMut = text.parse().map_err(unreadable)?;
    let unchanged = document.to_string();
    let mut no_servers = Table::new();
    no_servers.set_implicit(true);
    let servers = document.entry("mcp_servers").or_insert(Item::Table(no_servers));
    let new_entry = if servers.is_table() { Table::new().into() } else { value(InlineTable::new()) };
    let servers = servers.as_table_like_mut().ok_or(Unreadable::Shape)?;
    let args = servers.get(NAME).and_then(|entry| entry.get("args")?.as_array());
    let args: Value = args.into_iter().flatten().map(|arg| arg.as_str().unwrap_or("")).collect();
    if is_foreign(&args) {
        return Err(Unreadable::Shape);
    }
    if let Some(Launch { program, server, wanted_variables, .. }) = launch {
        let entry = servers.entry(NAME).or_insert(new_entry).as_table_like_mut().ok_or(Unreadable::Shape)?;
        if entry.get("command").and_then(Item::as_str) != Some(program) {
            entry.insert("command", value(program));
        }
        if !starts_server(&args) {
            entry.insert("args", value(Array::from_iter(server)));
        }
        forward_variables(entry, wanted_variables)?;
    } else {
        servers.remove(NAME);
    }
    let new = document.to_string();
    if new == unchanged {
        return Ok(text.into());
    }
    Ok(retyped_file(text, &new))
}
