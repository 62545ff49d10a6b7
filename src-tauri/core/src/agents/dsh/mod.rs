//! dsh itself: its homes, the settings that its plugins share, its workspaces and its skills.

mod connect;
mod context;
mod conversations;
mod instructions;
pub mod patch;
mod sharing;
pub mod skills;

use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::Value;

use crate::agents::dsh::patch::{Row, Rows};
use crate::disk::{self, Home, HomeVariable, platform};
use crate::engine::agent::connect::Connectable;
use crate::engine::agent::context::LoadsContext;
use crate::engine::agent::conversations::Conversations;
use crate::engine::agent::instructions::Instructions;
use crate::engine::agent::sharing::Sharing;
use crate::engine::agent::sync::{SyncedRoles, Syncing};
use crate::engine::{Agent, Discovery, StoreFormat, Survey, misread};
use crate::model::{Finding, Phrase, Role, Store};
use crate::stores::skills::Skills;
use crate::text::jsonl;

pub const HOME: HomeVariable = HomeVariable { name: "DSH_HOME", usual: ".dsh" };
const AGENTS_HOME: HomeVariable = HomeVariable { name: "DSH_AGENTS_HOME", usual: ".agents" };
pub const PATCH: &str = "cordis.patch.yml";
/// The rows that the memory plugins' own bundles insert, by id and name.
const PLUGINS: [(&str, &str); 2] =
    [("engramory", "dsh-engramory"), ("dsh-memory-evolve", "dsh-memory-evolve")];
/// The most of a conversation's log that is read to find its working folder.
const HEADER_LIMIT: u64 = 1 << 20;

pub struct Dsh;

#[derive(PartialEq)]
pub struct DshHome {
    pub folder: PathBuf,
    /// Names a home other than the user's own.
    pub label: Option<String>,
    /// Never empty: a home without profiles has a nameless one.
    pub profiles: Vec<Profile>,
}

#[derive(PartialEq)]
pub struct Profile {
    pub name: Option<String>,
    pub bundles: Vec<String>,
    /// As the bundles leave them, before the person's own patches.
    pub inherited: Rows,
    pub rows: Rows,
}

impl DshHome {
    pub fn has_bundle(&self, name: &str) -> bool {
        self.profiles.iter().flat_map(|profile| &profile.bundles).any(|bundle| bundle.ends_with(name))
    }

    /// The rows of every profile, on or off.
    pub fn rows(&self) -> impl Iterator<Item = &Row> {
        self.profiles.iter().flat_map(|profile| profile.rows.all())
    }

    /// `default`, and wherever a row whose name has `part` moves it to.
    fn roots(&self, part: &str, default: &str) -> Vec<PathBuf> {
        let moved =
            self.rows().filter(|row| row.name.contains(part)).filter_map(|row| absolute(&row.config["root"]));
        [self.folder.join(default)].into_iter().chain(moved).collect()
    }
}

/// A path in a plugin's settings. A relative one depends on where dsh was started, so it names nothing.
pub fn absolute(setting: &Value) -> Option<PathBuf> {
    setting
        .as_str()
        .map(|path| Path::new(path.trim()).components().collect::<PathBuf>())
        .filter(|path| path.is_absolute())
}

/// The user's own home first.
pub fn homes(survey: &Survey) -> &[DshHome] {
    survey.agent_data.first::<Arc<Vec<DshHome>>>().map_or(&[], |homes| homes)
}

/// The same for dsh's plugins, while they look for their stores.
pub fn found_homes(discovery: &Discovery) -> Arc<Vec<DshHome>> {
    discovery.agent_data.first().cloned().unwrap_or_default()
}

/// The user's own home, without a search for any store.
pub fn own_home(home: &Home) -> Vec<DshHome> {
    read_homes(&mut Discovery::new(home, super::ALL, None, None))
}

fn read_homes(discovery: &mut Discovery) -> Vec<DshHome> {
    let main_home = HOME.folder(discovery.home);
    let others =
        discovery.added().into_iter().filter(|folder| *folder != main_home).map(|folder| {
            (Some(crate::engine::discovery::folder_name(&folder.to_string_lossy(), 2)), folder)
        });
    let homes: Vec<_> = [(None, main_home.clone())].into_iter().chain(others).collect();
    let read = |(label, folder): (Option<String>, PathBuf)| {
        let mut folders = discovery.clues().children(&folder.join("profiles"));
        folders.retain(|profile| profile.is_dir() && !profile.ends_with("node_modules"));
        let mut profiles: Vec<_> =
            folders.iter().map(|profile| read_profile(discovery, &folder, Some(profile))).collect();
        if profiles.is_empty() {
            profiles.push(read_profile(discovery, &folder, None));
        }
        DshHome { folder, label, profiles }
    };
    homes.into_iter().map(read).collect()
}

fn strings(value: &Value) -> Vec<String> {
    let values = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    values.iter().filter_map(Value::as_str).map(String::from).collect()
}

fn read_profile(discovery: &mut Discovery, home: &Path, folder: Option<&Path>) -> Profile {
    let package = folder
        .map(|folder| misread::json_settings(discovery, &folder.join("package.json"), false))
        .unwrap_or_default();
    let listed = &package["dsh"]["profile"]["bundles"];
    let bundles = strings(listed);
    let mut rows = Rows::default();
    for bundle in &bundles {
        let places = folder.into_iter().flat_map(|folder| folder.ancestors().take(2));
        if let Some(bundle) =
            places.map(|place| place.join("node_modules").join(bundle)).find(|bundle| bundle.is_dir())
        {
            for patch in strings(&disk::json_hint(&bundle.join("package.json"))["dsh"]["bundle"]["patch"]) {
                if let Some(text) = disk::hint(&bundle.join(patch)) {
                    // dsh skips a bundle that it cannot load.
                    let _ = rows.apply(&text);
                }
            }
        }
    }
    // A bundle may sit in dsh's own installation, which cannot be found from here.
    for (id, name) in PLUGINS {
        if !rows.all().any(|row| row.name == name)
            && (listed.is_null() || bundles.iter().any(|bundle| bundle.ends_with(name)))
        {
            rows.assume(id, name);
        }
    }
    let inherited = rows.clone();
    for patch in folder.into_iter().chain([home]).map(|folder| folder.join(PATCH)) {
        let node = misread::settings(discovery, &patch);
        if node.is_file()
            && let Err(cause) = rows.apply(&node.decoded())
        {
            misread::report(discovery, Finding::issue("bad-patch", &patch).with("cause", cause));
        }
    }
    Profile { name: folder.map(|folder| disk::name(folder).into()), bundles, inherited, rows }
}

/// The first `cwd` in a conversation's log. The rest is private, and is not looked at.
pub fn working_folder(log: &Path, lines: usize) -> Option<String> {
    #[derive(serde::Deserialize)]
    struct Record {
        cwd: String,
    }
    if !log.is_file() {
        return None;
    }
    let file = platform::open_without_waiting(log).ok()?;
    let reader: Box<dyn Read> = if log.extension().is_some_and(|extension| extension == "zstd") {
        Box::new(zstd::Decoder::new(file).ok()?.single_frame())
    } else {
        Box::new(file)
    };
    let mut records = BufReader::new(reader.take(HEADER_LIMIT)).lines().take(lines).map_while(Result::ok);
    records
        .find_map(|line| jsonl::parse::<Record>(&line))
        .map(|record| record.cwd)
        .filter(|cwd| !cwd.is_empty())
}

impl Agent for Dsh {
    fn id(&self) -> &'static str {
        "dsh"
    }

    fn name(&self) -> &'static str {
        "dsh"
    }

    fn recognises(&self, path: &Path) -> bool {
        let has = |name: &str| path.join(name).exists();
        let has_profile =
            disk::children(&path.join("profiles")).iter().any(|profile| profile.join(PATCH).exists());
        disk::name(path) == ".dsh"
            || has_profile
            || has("storages/workspace.json")
            || has("memories") && has(".engramory-memory")
    }

    fn find_projects(&self, discovery: &mut Discovery) {
        for home in found_homes(discovery).iter() {
            for storage in home.roots("storage-json", "storages") {
                let list = misread::json_settings(discovery, &storage.join("workspace.json"), false);
                let workspaces =
                    list["tables"]["workspaces"].as_object().into_iter().flat_map(|table| table.values());
                for folder in workspaces.filter_map(|workspace| workspace["path"].as_str()) {
                    discovery.project(folder);
                }
            }
            for sessions in home.roots("session-persistence", "sessions") {
                for key in discovery.clues().children(&sessions) {
                    let logs = disk::children(&key)
                        .into_iter()
                        .take(20)
                        .flat_map(|session| disk::children(&session));
                    let mut logs = logs.filter(|log| disk::name(log).starts_with("session."));
                    if let Some(folder) = logs.find_map(|log| working_folder(&log, 1)) {
                        discovery.project(&folder);
                    } else {
                        // Listed as a clue, so that the first log to appear here is noticed.
                        discovery.clues().children(&key);
                    }
                }
            }
        }
    }

    fn find_stores(&self, discovery: &mut Discovery) {
        skills::find(discovery);
    }

    fn conversations(&self) -> Option<&dyn Conversations> {
        Some(self)
    }

    fn format(&self, _: &Store) -> Box<dyn StoreFormat> {
        Box::new(Skills::loaded_by(skills::Library::default()))
    }

    fn home_variables(&self) -> &'static [HomeVariable] {
        &[HOME, AGENTS_HOME]
    }

    fn read_settings(&self, discovery: &mut Discovery) {
        let homes = Arc::new(read_homes(discovery));
        discovery.agent_data.add(homes);
    }

    fn has_same_settings(&self, one: &Survey, other: &Survey) -> bool {
        homes(one) == homes(other)
    }

    fn sees(&self) -> Phrase {
        Phrase::new("seen-next-request").with("agent", self.name())
    }

    fn instructions(&self) -> Option<&dyn Instructions> {
        Some(self)
    }

    fn context(&self) -> Option<&dyn LoadsContext> {
        Some(self)
    }

    fn connect(&self) -> Option<&dyn Connectable> {
        Some(self)
    }

    fn syncing(&self) -> Option<&dyn Syncing> {
        Some(&SyncedRoles(&[Role::Skills]))
    }

    fn sharing(&self) -> Option<&dyn Sharing> {
        Some(self)
    }
}
