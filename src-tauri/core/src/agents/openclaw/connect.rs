//! Memtend's server in `openclaw.json`.

use std::path::PathBuf;

use super::{OpenClaw, workspace};
use crate::disk::Home;
use crate::engine::agent::connect::{Connectable, Launch, SettingsFile, Unreadable};
use crate::features::connect::ServerList;
use crate::text::jsonc::Document;

const SERVERS: ServerList =
    ServerList { keys: &["mcp", "servers"], parse: Document::parse_json5, states_type: false };

fn in_settings(text: &str, launch: Option<&Launch>) -> Result<String, Unreadable> {
    SERVERS.edited(text, launch)
}

impl Connectable for OpenClaw {
    fn folder(&self, home: &Home) -> PathBuf {
        workspace::state_folder(home)
    }

    fn files(&self, home: &Home) -> Vec<SettingsFile> {
        vec![SettingsFile { path: workspace::settings_file(home), edit: in_settings }]
    }
}
