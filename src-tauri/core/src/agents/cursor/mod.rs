//! Cursor. It keeps no memory in files, so it has only rules, and can be connected.

mod instructions;

use std::path::PathBuf;

use crate::disk::Home;
use crate::engine::agent::connect::{ClientHabits, Connectable, SettingsFile};
use crate::engine::agent::instructions::Instructions;
use crate::engine::{Agent, Discovery, StoreFormat, settings_store};
use crate::features::connect::in_servers;
use crate::model::Store;

pub struct Cursor;

impl Agent for Cursor {
    fn id(&self) -> &'static str {
        "cursor"
    }

    fn name(&self) -> &'static str {
        "Cursor"
    }

    fn find_stores(&self, _: &mut Discovery) {}

    fn format(&self, _: &Store) -> Box<dyn StoreFormat> {
        settings_store::no_format()
    }

    fn instructions(&self) -> Option<&dyn Instructions> {
        Some(self)
    }

    fn connect(&self) -> Option<&dyn Connectable> {
        Some(self)
    }
}

impl Connectable for Cursor {
    fn folder(&self, home: &Home) -> PathBuf {
        home.folder.join(".cursor")
    }

    fn files(&self, home: &Home) -> Vec<SettingsFile> {
        vec![SettingsFile { path: self.folder(home).join("mcp.json"), edit: in_servers }]
    }

    fn habits(&self) -> ClientHabits {
        // It does not say in which folder it starts a server.
        ClientHabits { server_arguments: &["--project", "${workspaceFolder}"], ..ClientHabits::default() }
    }
}
