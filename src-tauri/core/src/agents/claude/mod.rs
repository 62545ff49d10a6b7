//! Claude Code: auto memory per project, moved stores, subagents' stores and skills.

mod audit;
pub mod connect;
mod context;
mod conversations;
pub mod guard;
mod health;
pub mod hook;
mod instructions;
mod key;
mod project_keys;
mod sharing;
pub mod skills;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use key::{FolderFinder, key, memory_key};

use super::dsh::working_folder;
use crate::disk::{self, Home, HomeVariable};
use crate::engine::agent::audit::Auditing;
use crate::engine::agent::connect::Connectable;
use crate::engine::agent::context::LoadsContext;
use crate::engine::agent::conversations::Conversations;
use crate::engine::agent::health::HealthChecks;
use crate::engine::agent::instructions::Instructions;
use crate::engine::agent::project_keys::ProjectKeys;
use crate::engine::agent::sharing::Sharing;
use crate::engine::agent::sync::{SyncedRoles, Syncing};
use crate::engine::{Agent, Discovery, NoteShape, StoreFormat, Stray, misread};
use crate::model::{Cap, Finding, Overflow, Phrase, Project, Reader, Role, Store, Unit};
use crate::stores::notes::{INDEX, Notes};
use crate::stores::skills::Skills;

pub const HOME: HomeVariable = HomeVariable { name: "CLAUDE_CONFIG_DIR", usual: ".claude" };
/// Where an administrator sets Claude Code's policy.
const POLICY: &str = cfg_select! {
    windows => r"C:\Program Files\ClaudeCode\managed-settings.json",
    target_os = "macos" => "/Library/Application Support/ClaudeCode/managed-settings.json",
    _ => "/etc/claude-code/managed-settings.json",
};
const MOVED: &str = "autoMemoryDirectory";
/// In a project's `.claude`, the stronger first.
pub const PROJECT_SETTINGS: [&str; 2] = ["settings.local.json", "settings.json"];

pub struct Claude;

pub fn reader() -> Reader {
    let caps = vec![Cap::new(Unit::Lines, 200), Cap::new(Unit::Utf16Units, 25_000)];
    Reader { name: Claude.name().into(), caps, overflow: Overflow::Cuts, skips_comments: true }
}

/// The folder in `projects/` that a store is in, if it is the memory that Claude Code finds by a project's key.
pub fn keyed_folder(store: &Store) -> Option<&Path> {
    let keyed = store.path.parent()?;
    let is_keyed = store.path.ends_with("memory") && keyed.parent()?.ends_with("projects");
    (is_keyed && store.is_owned_by(&Claude)).then_some(keyed)
}

/// The key of a project whose folder is not known, once the folders that it may be in have moved.
fn moved_key(old: &str, stray: &Stray) -> String {
    let moved = stray.prefixes.pairs().iter().find_map(|(from, to)| {
        let rest = old.strip_prefix(&key(from)).filter(|rest| rest.is_empty() || rest.starts_with('-'))?;
        Some(key(to) + rest)
    });
    moved.unwrap_or(old.into())
}

/// The key that a stray store has here, where it had `old`.
fn new_key(old: &str, stray: &Stray) -> String {
    match stray.folder() {
        // It has not moved, so it goes back to where it was.
        Some(folder) if key(folder) == old => old.into(),
        Some(folder) => memory_key(Path::new(folder)),
        None => moved_key(old, stray),
    }
}

fn configs(discovery: &Discovery) -> Vec<PathBuf> {
    let added = discovery
        .added()
        .into_iter()
        .filter(|path| path.join("projects").is_dir() || path.ends_with(".claude"));
    [HOME.folder(discovery.home)].into_iter().chain(added).collect()
}

/// The folders in which the first conversations of a folder in `projects/` were held.
pub fn conversation_folders(project: &Path, most: usize) -> Vec<String> {
    let logs = disk::children(project)
        .into_iter()
        .filter(|log| log.extension().is_some_and(|extension| extension == "jsonl"));
    logs.take(most).filter_map(|log| working_folder(&log, 50)).collect()
}

/// The project's folder, from a conversation that was held in it or below it.
fn folder_from_conversation(project: &Path) -> Option<String> {
    let cwds = conversation_folders(project, 3);
    let mut ancestors =
        cwds.iter().flat_map(|cwd| cwd.match_indices(['/', '\\']).map(|(at, _)| &cwd[..at]).chain([&**cwd]));
    ancestors.find(|folder| key(folder) == disk::name(project)).map(String::from).or(cwds.first().cloned())
}

/// The best name that a key gives: what follows the user's home folder.
fn name_from_key(key: &str) -> String {
    let words: Vec<&str> = key.split('-').filter(|word| !word.is_empty()).collect();
    let home = words.iter().take(3).position(|word| matches!(*word, "home" | "Users")).map_or(0, |at| at + 2);
    Some(words[home.min(words.len().saturating_sub(1))..].join("-"))
        .filter(|name| !name.is_empty())
        .unwrap_or(key.into())
}

fn keep_notes(
    discovery: &mut Discovery,
    folder: PathBuf,
    project: Option<Arc<Project>>,
    label: Option<String>,
) {
    let index = Some(folder.join(INDEX));
    let store =
        Store { index, label, readers: vec![reader()], ..discovery.store(Role::Notes, folder, project) };
    discovery.keep(store, Notes(NoteShape::Undated));
}

/// The store that Claude Code would read in the project at hand, so that its first note can be added.
fn keep_future_notes(discovery: &mut Discovery, config: &Path) {
    let Some(folder) = discovery.home.working.clone() else { return };
    let own_key = key(&folder.to_string_lossy());
    let has_own_memory = folder != discovery.home.folder && memory_key(&folder) == own_key;
    let is_moved = moved_folders(discovery.home, Some(&folder)).next().is_some();
    if config.is_dir() && folder.is_dir() && has_own_memory && !is_moved {
        let project = discovery.project(&folder.to_string_lossy());
        keep_notes(discovery, config.join("projects").join(own_key).join("memory"), Some(project), None);
    }
}

/// Where a settings file moves the memory to.
fn moved(discovery: &mut Discovery, settings: &Path) -> Option<PathBuf> {
    let setting = misread::json_settings(discovery, settings, false)[MOVED].take();
    setting.as_str().map(|folder| discovery.home.expand(folder)).filter(|folder| folder.is_absolute())
}

/// Where the person's settings, and those of the project that Claude Code runs in, move its memory to.
fn moved_folders(home: &Home, project: Option<&Path>) -> impl Iterator<Item = PathBuf> {
    let own = project
        .into_iter()
        .flat_map(|project| PROJECT_SETTINGS.map(|name| project.join(".claude").join(name)));
    own.chain([HOME.folder(home).join("settings.json")])
        .filter_map(|settings| disk::json_hint(&settings)[MOVED].as_str().map(|moved| home.expand(moved)))
}

pub fn is_moved_to(home: &Home, project: Option<&Path>, folder: &Path) -> bool {
    moved_folders(home, project).any(|moved| moved == folder)
}

impl Claude {
    /// The stores in a `.claude` folder, the user's own or a project's.
    fn find_in(discovery: &mut Discovery, config: &Path, project: Option<(&Path, Arc<Project>)>) {
        let exists = |discovery: &mut Discovery, path: &Path| match &project {
            Some((folder, _)) => discovery.exists_in(folder, path),
            None => discovery.clues().exists(path),
        };
        let owner = project.as_ref().map(|(_, project)| project.clone());
        for subagents in ["agent-memory", "agent-memory-local"] {
            for folder in discovery.clues().children(&config.join(subagents)) {
                if folder.is_dir() && exists(discovery, &folder) {
                    let label = format!(
                        "{}{}",
                        disk::name(&folder),
                        if subagents.ends_with("local") { ", local" } else { "" }
                    );
                    keep_notes(discovery, folder, owner.clone(), Some(label));
                }
            }
        }
        if exists(discovery, &if owner.is_none() { config.into() } else { config.join("skills") }) {
            let mut settings = vec![config.join("settings.json")];
            if owner.is_some() {
                settings = PROJECT_SETTINGS.map(|name| config.join(name)).into();
                settings.push(HOME.folder(discovery.home).join("settings.json"));
            }
            crate::agents::claude::skills::keep(discovery, config.join("skills"), owner, &settings);
        }
    }
}

impl Agent for Claude {
    fn id(&self) -> &'static str {
        "claude"
    }

    fn name(&self) -> &'static str {
        "Claude Code"
    }

    fn reads_variable(&self, name: &str) -> bool {
        name == HOME.name || name == context::OFF
    }

    fn recognises(&self, path: &Path) -> bool {
        let has_projects =
            disk::children(&path.join("projects")).iter().any(|project| project.join("memory").is_dir());
        let in_projects =
            path.ends_with("memory") && path.ancestors().nth(2).is_some_and(|up| up.ends_with("projects"));
        let notes = || {
            disk::children(path)
                .into_iter()
                .filter(|note| !note.ends_with(INDEX))
                .take(20)
                .filter_map(|note| disk::hint(&note))
        };
        // Such as a checkout's `.claude/memory` or `.claude/agent-memory/NAME`.
        let is_in_its_folder = path.ancestors().take(3).any(|up| up.ends_with(".claude"));
        // Its notes have a type and no dates, where Engramory's must have both.
        let own_shape = |note: String| note.contains("type: ") && !note.contains("\ncreated:");
        path.ends_with(".claude")
            || has_projects
            || in_projects
            || !path.ends_with(super::engramory::FOLDER)
                && path.join(INDEX).is_file()
                && (is_in_its_folder || notes().any(own_shape))
    }

    fn find_projects(&self, discovery: &mut Discovery) {
        let mut known: HashMap<String, String> =
            discovery.projects().into_iter().map(|(folder, _)| (key(&folder), folder)).collect();
        let mut finder = FolderFinder::default();
        for config in configs(discovery) {
            for project in disk::children(&config.join("projects")) {
                if known.contains_key(disk::name(&project)) {
                    continue;
                }
                // Conversations expire.
                let on_disk = || {
                    let folders = finder.folders(&discovery.home.folder, disk::name(&project));
                    folders.first()?.to_str().map(String::from)
                };
                if let Some(folder) = folder_from_conversation(&project).or_else(on_disk) {
                    discovery.project(&folder);
                    known.insert(key(&folder), folder);
                }
            }
        }
    }

    fn find_stores(&self, discovery: &mut Discovery) {
        let known: HashMap<String, Arc<Project>> =
            discovery.projects().into_iter().map(|(folder, project)| (key(&folder), project)).collect();
        let configs = configs(discovery);
        for config in &configs {
            for project in discovery.clues().children(&config.join("projects")) {
                if discovery.clues().exists(&project.join("memory")) {
                    let found = known.get(disk::name(&project)).cloned();
                    let found =
                        found.or_else(|| Some(discovery.project(&folder_from_conversation(&project)?)));
                    let found = found.unwrap_or_else(|| {
                        discovery.nameless_project(&project, name_from_key(disk::name(&project)))
                    });
                    keep_notes(discovery, project.join("memory"), Some(found), None);
                }
            }
            let policy = (!discovery.home.stand_in).then(|| PathBuf::from(POLICY));
            for settings in policy.into_iter().chain([config.join("settings.json")]) {
                if let Some(folder) = moved(discovery, &settings) {
                    // Only the usual home's has no label.
                    let label = (*config != configs[0]).then(|| disk::name(&folder).into());
                    keep_notes(discovery, folder, None, label);
                }
            }
            Self::find_in(discovery, config, None);
        }
        let added: Vec<PathBuf> =
            discovery.added().into_iter().filter(|path| !configs.contains(path)).collect();
        for (folder, project) in discovery.local_projects() {
            let config = folder.join(".claude");
            if !discovery.clues().exists(&config) {
                continue;
            }
            for settings in PROJECT_SETTINGS.map(|name| config.join(name)) {
                // A checkout may be a stranger's, so its settings lead outside it only where the person has pointed too.
                match moved(discovery, &settings) {
                    Some(store) if disk::is_inside(&store, &folder) || added.contains(&store) => {
                        keep_notes(
                            discovery,
                            store.clone(),
                            Some(project.clone()),
                            Some(disk::name(&store).into()),
                        );
                    }
                    Some(store) if !discovery.was_added(&store) => {
                        discovery
                            .findings
                            .push(Finding::info("outside-project", &settings).with("target", &*store));
                    }
                    _ => {}
                }
            }
            Self::find_in(discovery, &config, Some((&folder, project)));
        }
        for folder in added {
            keep_notes(discovery, folder.clone(), None, Some(disk::name(&folder).into()));
        }
        keep_future_notes(discovery, &configs[0]);
        let installed = configs.iter().any(|config| config.exists());
        discovery.report(installed, configs, vec![Phrase::new("advice-no-queue").with("agent", self.name())]);
    }

    fn place(&self, stray: &Stray) -> Option<Store> {
        let config = stray.root()?;
        let (folder, label) = match stray.tail()? {
            ["projects", old, "memory"] => {
                (config.join("projects").join(new_key(old, stray)).join("memory"), None)
            }
            [_, subagents @ ("agent-memory" | "agent-memory-local"), name] => {
                let config = match stray.project {
                    Some(_) => stray.local_folder()?.join(".claude"),
                    None => config.into(),
                };
                (config.join(subagents).join(name), stray.like.label.clone())
            }
            _ => return None,
        };
        Some(Store { index: Some(folder.join(INDEX)), label, readers: vec![reader()], ..stray.store(folder) })
    }

    fn conversations(&self) -> Option<&dyn Conversations> {
        Some(self)
    }

    fn format(&self, store: &Store) -> Box<dyn StoreFormat> {
        if store.role == Role::Skills {
            Box::new(Skills::loaded_by(skills::Library::default()))
        } else {
            Box::new(Notes(NoteShape::Undated))
        }
    }

    fn home_variables(&self) -> &'static [HomeVariable] {
        &[HOME]
    }

    fn instructions(&self) -> Option<&dyn Instructions> {
        Some(self)
    }

    fn context(&self) -> Option<&dyn LoadsContext> {
        Some(self)
    }

    fn audit(&self) -> Option<&dyn Auditing> {
        Some(self)
    }

    fn connect(&self) -> Option<&dyn Connectable> {
        Some(self)
    }

    fn syncing(&self) -> Option<&dyn Syncing> {
        Some(&SyncedRoles(&[Role::Notes, Role::Skills]))
    }

    fn sharing(&self) -> Option<&dyn Sharing> {
        Some(self)
    }

    fn project_keys(&self) -> Option<&dyn ProjectKeys> {
        Some(self)
    }

    fn health(&self) -> Option<&dyn HealthChecks> {
        Some(self)
    }

    fn project_marks(&self) -> &'static [&'static str] {
        &[".claude", "CLAUDE.md"]
    }
}
