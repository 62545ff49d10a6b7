use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::policy::Policy;
use super::{Id, OperationId};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Theme {
    #[default]
    System,
    Light,
    Dark,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub enum Language {
    #[serde(rename = "en")]
    English,
    #[serde(rename = "zh-CN")]
    Chinese,
}

/// What the page may set. It holds no path and no command, since the page shows hostile text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Preferences {
    /// None follows the system.
    pub language: Option<Language>,
    pub theme: Theme,
    /// The window's zoom, in percent.
    pub zoom: u32,
    /// The id of an installed editor. None takes the first.
    pub editor: Option<String>,
    /// Shortcuts of one key, which some people need to turn off.
    pub single_keys: bool,
    pub notify_gauges: bool,
    pub notify_arrivals: bool,
    pub history_days: u32,
    pub history_megabytes: u32,
    /// Gauges that the tray ignores.
    pub muted: BTreeSet<Id>,
    /// Stores whose outside changes do not wait in the inbox.
    pub unreviewed: BTreeSet<Id>,
    /// Stores that git tracks in a project, and that the person lets agents be handed all the same.
    pub trusted: BTreeSet<Id>,
    /// What agents may do to a store over MCP, where that is not the usual.
    pub policies: BTreeMap<Id, Policy>,
    /// The hook reminds the model to write its log at every so many prompts. Zero is never.
    pub remind_every: u32,
    /// The first launch has said what it found.
    pub welcomed: bool,
    /// The newest operation at the person's last visit to Activity.
    pub visited: OperationId,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            language: None,
            theme: Theme::System,
            zoom: 100,
            editor: None,
            single_keys: true,
            notify_gauges: true,
            notify_arrivals: true,
            history_days: 90,
            history_megabytes: 500,
            muted: BTreeSet::new(),
            unreviewed: BTreeSet::new(),
            trusted: BTreeSet::new(),
            policies: BTreeMap::new(),
            remind_every: 0,
            welcomed: false,
            visited: 0,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    #[serde(flatten)]
    pub preferences: Preferences,
    /// Folders and files that the person added.
    pub added: BTreeSet<PathBuf>,
    /// Folders and files that the person hid, with all that is in them.
    pub hidden: BTreeSet<PathBuf>,
    /// Single stores that the person hid. Two can share a folder.
    pub hidden_stores: BTreeSet<Id>,
    /// Further homes beside the user's own, by name.
    pub homes: std::collections::BTreeMap<String, NamedHome>,
    /// Keys of a newer Memtend, kept for it.
    #[serde(flatten)]
    pub unknown: serde_json::Map<String, serde_json::Value>,
    /// Why the file could not be read. The other fields are then only a guess at what the person chose.
    #[serde(skip)]
    pub unreadable: Option<String>,
}

impl Settings {
    /// While this is false, nothing may be handed to an agent, and nothing trimmed from the history.
    pub fn is_readable(&self) -> bool {
        self.unreadable.is_none()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NamedHome {
    /// A user's home folder, or one agent's.
    pub folder: PathBuf,
    /// The paths written in it are another machine's.
    pub elsewhere: bool,
}
