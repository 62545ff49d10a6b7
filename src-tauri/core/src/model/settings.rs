use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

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
    /// Agents' transcripts are read, for origins, uses and search.
    pub conversations: bool,
    /// The person has been told so.
    pub conversations_announced: bool,
    pub history_days: u32,
    pub history_megabytes: u32,
    /// Gauges that the tray ignores.
    pub muted: BTreeSet<Id>,
    /// Stores whose outside changes do not wait in the inbox.
    pub unreviewed: BTreeSet<Id>,
    /// Stores in projects that the person lets agents be handed, by the ids of their real paths.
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
            conversations: true,
            conversations_announced: false,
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
    /// Stores in projects that are the person's own, by the ids of their real paths: `init` made them, or the first
    /// release had recorded them. They are trusted for as long as git does not track them.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub own_stores: BTreeSet<Id>,
    /// For each trusted store, the identity of the folder that it was in when it was trusted.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub trusted_folders: BTreeMap<Id, Id>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub anchors: Vec<Anchor>,
    /// Where re-attached projects have gone.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub moved_folders: BTreeMap<PathBuf, PathBuf>,
    /// The id that each store has had since it moved.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub moved_stores: BTreeMap<Id, Id>,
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

    /// Where a project's folder is now, if it has been re-attached and nothing else has taken its place.
    pub fn present_folder<'a>(&'a self, mut folder: &'a Path) -> &'a Path {
        for _ in 0..self.moved_folders.len() {
            match self.moved_folders.get(folder) {
                Some(new) if !folder.exists() => folder = new,
                _ => break,
            }
        }
        folder
    }
}

/// What a protected path led to when it was last seen, so that the same thing is known again under another path.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Anchor {
    pub path: PathBuf,
    /// With its links resolved.
    pub real: PathBuf,
    /// A hash of what the system knows it by, which a rename does not change.
    pub identity: Option<Id>,
    /// It is the home itself, so what it protects is protected in a copy of the home too.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_home: bool,
    /// Of a hidden note.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fingerprint: Option<Fingerprint>,
}

/// What a note is known by once it has both another name and another file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Fingerprint {
    /// Hashes of its body, and of the name and description in its frontmatter.
    pub hashes: Vec<Id>,
    /// When its file was made, in seconds since 1970. Zero if the disk does not say.
    pub born: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NamedHome {
    /// A user's home folder, or one agent's.
    pub folder: PathBuf,
    /// The paths written in it are another machine's.
    pub elsewhere: bool,
}
