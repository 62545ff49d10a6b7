//! Which workspaces there are, and how much of each file OpenClaw loads from them.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::cut;
use crate::disk::{self, Home, HomeVariable};
use crate::engine::discovery::folder_name;
use crate::engine::{Discovery, Survey, misread};
use crate::model::{Cap, Overflow, Reader, Unit};
use crate::text::js;
use crate::text::jsonc::Document;

pub const SETTINGS: &str = "openclaw.json";
pub const PROFILE: &str = "OPENCLAW_PROFILE";
const USER_HOME: HomeVariable = HomeVariable { name: "OPENCLAW_HOME", usual: "" };
const STATE: HomeVariable = HomeVariable { name: "OPENCLAW_STATE_DIR", usual: ".openclaw" };
const SETTINGS_FILE: HomeVariable =
    HomeVariable { name: "OPENCLAW_CONFIG_PATH", usual: ".openclaw/openclaw.json" };
const WORKSPACE: HomeVariable = HomeVariable { name: "OPENCLAW_WORKSPACE_DIR", usual: ".openclaw/workspace" };
pub const VARIABLES: [HomeVariable; 4] = [USER_HOME, STATE, SETTINGS_FILE, WORKSPACE];

pub const USER: &str = "USER.md";
pub const MEMORY: &str = "MEMORY.md";
/// In the order in which they are loaded, so `MEMORY.md` is the first to be squeezed.
const LOADED: [&str; 6] = ["AGENTS.md", "SOUL.md", "IDENTITY.md", USER, "BOOTSTRAP.md", MEMORY];
const USUAL_AGENT: &str = "main";
const USUAL_FILE_CAP: usize = 20_000;
const USUAL_TOTAL_CAP: usize = 60_000;
pub const USER_CAP: usize = 4_000;
/// With less room than this, no further file is loaded.
const LEAST_ROOM: usize = 64;

#[derive(Clone, Debug)]
pub struct Workspace {
    pub agent: String,
    /// It is the one that OpenClaw uses unless it is told another.
    pub is_default: bool,
    pub folder: PathBuf,
    file_cap: usize,
    total_cap: usize,
}

/// One folder of OpenClaw's state.
#[derive(Clone, Debug)]
pub struct Installation {
    pub state: PathBuf,
    pub settings: PathBuf,
    pub disabled_skills: Vec<String>,
    pub workspaces: Vec<Workspace>,
}

fn moved(home: &Home, variable: &HomeVariable) -> Option<PathBuf> {
    home.var(variable.name).map(|_| variable.folder(home))
}

pub fn state_folder(home: &Home) -> PathBuf {
    let profile = home.var(PROFILE).filter(|profile| profile != "default");
    let name = profile.map_or(STATE.usual.into(), |profile| format!("{}-{profile}", STATE.usual));
    moved(home, &STATE).unwrap_or_else(|| USER_HOME.folder(home).join(name))
}

pub fn settings_file(home: &Home) -> PathBuf {
    moved(home, &SETTINGS_FILE).unwrap_or_else(|| state_folder(home).join(SETTINGS))
}

pub fn is_workspace(path: &Path) -> bool {
    let has = |name: &str| path.join(name).exists();
    has("SOUL.md") && (has("AGENTS.md") || has("IDENTITY.md")) && (has(MEMORY) || has("memory"))
}

/// Each agent's id and settings. Older releases keep a list, and with one agent there need be neither.
fn roster(agents: &Value) -> Vec<(String, &Value)> {
    let mut roster = Vec::new();
    if let Some(entries) = agents["entries"].as_object() {
        roster.extend(entries.iter().map(|(id, entry)| (id.to_lowercase(), entry)));
    } else if let Some(list) = agents["list"].as_array() {
        roster.extend(list.iter().filter_map(|entry| Some((entry["id"].as_str()?.to_lowercase(), entry))));
    }
    // An id becomes part of a path.
    roster.retain(|(id, _)| id.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c)));
    if roster.is_empty() {
        roster.push((USUAL_AGENT.into(), &Value::Null));
    }
    roster
}

impl Installation {
    fn new(home: &Home, state: PathBuf, file: PathBuf, settings: &Value) -> Self {
        let defaults = &settings["agents"]["defaults"];
        let folder_in = |entry: &Value| {
            let spelled = entry["workspace"].as_str().map(str::trim).filter(|path| !path.is_empty())?;
            Some(match spelled.strip_prefix("~/") {
                Some(rest) => USER_HOME.folder(home).join(rest),
                None => state.join(home.expand(spelled)),
            })
        };
        let by_variable = moved(home, &WORKSPACE).filter(|_| state == state_folder(home));
        let roster = roster(&settings["agents"]);
        let marked = roster.iter().position(|(_, entry)| entry["default"] == true);
        let default = marked.or(roster.iter().position(|(id, _)| id == USUAL_AGENT)).unwrap_or(0);
        let mut workspaces = Vec::new();
        for (nth, (agent, entry)) in roster.iter().enumerate() {
            let inherited = match folder_in(defaults) {
                Some(shared) if nth == default => shared,
                Some(shared) => shared.join(agent),
                None if nth == default => by_variable.clone().unwrap_or_else(|| state.join("workspace")),
                None => state.join(format!("workspace-{agent}")),
            };
            let cap = |key: &str, usual: usize| {
                let set = entry[key].as_f64().or(defaults[key].as_f64());
                set.filter(|cap| *cap >= 1.0).map_or(usual, |cap| cap as usize)
            };
            workspaces.push(Workspace {
                agent: agent.clone(),
                is_default: nth == default,
                folder: folder_in(entry).unwrap_or(inherited),
                file_cap: cap("bootstrapMaxChars", USUAL_FILE_CAP),
                total_cap: cap("bootstrapTotalMaxChars", USUAL_TOTAL_CAP),
            });
        }
        workspaces.sort_by_key(|workspace| !workspace.is_default);
        let skills = settings["skills"]["entries"].as_object().into_iter().flatten();
        let disabled_skills =
            skills.filter(|(_, entry)| entry["enabled"] == false).map(|(name, _)| name.clone()).collect();
        Self { state, settings: file, disabled_skills, workspaces }
    }
}

/// The workspaces of the machine that `project` is on. The first is the one that OpenClaw uses unless it is told another.
pub fn workspaces<'a>(survey: &'a Survey, project: Option<&Path>) -> Vec<&'a Workspace> {
    let installations: Vec<&Installation> = match project.and_then(|folder| survey.home_at(folder)) {
        Some(named) => {
            let all = survey.agent_data_anywhere::<Installation>();
            all.filter(|installation| installation.state.starts_with(&named.folder)).collect()
        }
        None => survey.agent_data.all().collect(),
    };
    installations.into_iter().flat_map(|installation| &installation.workspaces).collect()
}

/// Keeps an [`Installation`] for the person's own state folder, and one for each folder that they added.
pub fn find(discovery: &mut Discovery) {
    let home = discovery.home;
    let own = (state_folder(home), settings_file(home));
    let added = discovery.added().into_iter().map(|folder| (folder.clone(), folder.join(SETTINGS)));
    let mut known: Vec<PathBuf> = Vec::new();
    for (nth, (state, file)) in [own].into_iter().chain(added).enumerate() {
        if known.contains(&state) || !discovery.clues().exists(&state) && !discovery.clues().exists(&file) {
            continue;
        }
        let settings = misread::loose_settings(discovery, &file, Document::parse_json5);
        let mut installation = Installation::new(home, state.clone(), file, &settings);
        if nth > 0 {
            let name = folder_name(&state.to_string_lossy(), 2);
            let is_bare = !installation.settings.exists();
            for workspace in &mut installation.workspaces {
                workspace.is_default = false;
                workspace.agent = if is_bare { name.clone() } else { format!("{name}/{}", workspace.agent) };
                if is_bare {
                    workspace.folder = state.clone();
                }
            }
        }
        installation.workspaces.retain(|workspace| !known.contains(&workspace.folder));
        known.push(state);
        known.extend(installation.workspaces.iter().map(|workspace| workspace.folder.clone()));
        discovery.agent_data.add(installation);
    }
}

pub fn reader(cap: usize) -> Reader {
    let caps = vec![Cap::new(Unit::Utf16Units, cap)];
    Reader { name: "OpenClaw".into(), caps, overflow: Overflow::Cuts, skips_comments: false }
}

impl Workspace {
    pub fn file_cap(&self) -> usize {
        self.file_cap
    }

    /// The files that are loaded before `name`, and share its room.
    pub fn files_before(&self, name: &str) -> Vec<PathBuf> {
        LOADED.iter().take_while(|other| **other != name).map(|other| self.folder.join(other)).collect()
    }

    /// How much of a file is loaded, given what those before it take. It may be nothing.
    pub fn room_for(&self, name: &str) -> usize {
        let room = |name: &str, left: usize| match name {
            _ if left < LEAST_ROOM => 0,
            USER => self.file_cap.min(USER_CAP).min(left),
            _ => self.file_cap.min(left),
        };
        let mut left = self.total_cap;
        for path in self.files_before(name) {
            let text = disk::hint(&path).unwrap_or_default();
            let name = disk::name(&path);
            left -= js::length(&cut::shortened(name, &text, room(name, left)).text);
        }
        room(name, left)
    }
}
