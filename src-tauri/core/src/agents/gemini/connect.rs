//! Memtend's server in Gemini CLI's `settings.json`.

use std::path::PathBuf;

use super::{Gemini, settings};
use crate::disk::Home;
use crate::engine::agent::connect::{ClientHabits, Connectable, SettingsFile};
use crate::features::connect::in_servers;

impl Connectable for Gemini {
    fn folder(&self, home: &Home) -> PathBuf {
        super::home(home)
    }

    fn files(&self, home: &Home) -> Vec<SettingsFile> {
        vec![SettingsFile { path: self.folder(home).join(settings::FILE), edit: in_servers }]
    }

    fn habits(&self) -> ClientHabits {
        ClientHabits { introduces_itself_as: Some("gemini-cli-mcp-client"), ..ClientHabits::default() }
    }
}
