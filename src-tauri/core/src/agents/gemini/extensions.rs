//! The instruction files that installed extensions bring along. They are their authors', so they are only shown.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::{RULES, settings};
use crate::disk;

/// Says in which folders each extension is off.
pub const SWITCHES: &str = "extension-enablement.json";

pub struct ExtensionFile {
    pub path: PathBuf,
    /// That of its extension.
    pub folder: PathBuf,
    pub is_on: bool,
}

/// The last rule for a folder decides. `!/code/*` turns an extension off in `/code` and below it.
fn is_on(rules: &Value, start: &Path) -> bool {
    let start = format!("/{}/", start.to_string_lossy().replace('\\', "/").trim_matches('/'));
    let covers = |rule: &&String| {
        let folder = rule.trim_start_matches('!');
        folder.strip_suffix('*').map_or(start == folder, |top| start.starts_with(top))
    };
    settings::strings(rules).iter().rfind(covers).is_none_or(|rule| !rule.starts_with('!'))
}

/// Those of every extension in Gemini's `home`, for a conversation in `start`.
pub fn files(home: &Path, start: &Path) -> Vec<ExtensionFile> {
    let extensions = home.join("extensions");
    let switches = disk::json_hint(&extensions.join(SWITCHES));
    let mut files = Vec::new();
    for installed in disk::children(&extensions) {
        let origin = disk::json_hint(&installed.join(".gemini-extension-install.json"));
        let folder = match origin["source"].as_str() {
            Some(source) if origin["type"] == "link" => source.into(),
            _ => installed,
        };
        let manifest = disk::json_hint(&folder.join("gemini-extension.json"));
        let Some(name) = manifest["name"].as_str() else { continue };
        let is_on = is_on(&switches[name]["overrides"], start);
        let names = match &manifest["contextFileName"] {
            Value::Null => vec![RULES.into()],
            names => settings::strings(names),
        };
        for name in
            names.iter().map(|name| name.trim_start_matches("./")).filter(|name| disk::leads_down(name))
        {
            files.push(ExtensionFile { path: disk::joined(&folder, name), folder: folder.clone(), is_on });
        }
    }
    files.sort_by(|a, b| a.path.as_os_str().cmp(b.path.as_os_str()));
    files
}
