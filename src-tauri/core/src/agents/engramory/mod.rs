//! Engramory: note stores for dsh, global, per project or pinned, under the caps that each profile sets.

pub mod calls;
pub mod config;
pub mod configure;
pub mod context;
mod note_stores;
mod sharing;
mod upgrade;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::Value;

use super::dsh::{self, Dsh, DshHome, Profile};
use super::evolve::Root;
use super::folder::{self, Folder};
use crate::agents::dsh::patch::Row;
use crate::disk::{self, git};
use crate::engine::agent::health::HealthChecks;
use crate::engine::agent::note_stores::StartsNoteStores;
use crate::engine::agent::sharing::Sharing;
use crate::engine::agent::sync::{SyncedRoles, Syncing};
use crate::engine::{Agent, Discovery, NoteShape, StoreFormat, Stray, Survey, misread};
use crate::model::{Cap, Finding, Overflow, Phrase, Reader, Refusal, Result, Role, Settings, Store, Unit};
use crate::stores::notes::{INDEX, Notes};
use crate::text::{fold, yaml};

pub const PLUGIN: &str = "dsh-engramory";
pub const FOLDER: &str = ".engramory-memory";
pub const LINES: Cap = Cap { unit: Unit::Lines, hard: 200, soft: 150 };
pub const BYTES: Cap = Cap { unit: Unit::Bytes, hard: 25_600, soft: 20_480 };

pub struct Engramory;

/// One profile's settings for the plugin.
#[derive(Clone, Debug, PartialEq)]
pub struct Config {
    pub profile: Option<String>,
    pub index_name: String,
    pub caps: Vec<Cap>,
    /// While this is set, the profile reads no other store. A relative one names none.
    pub pinned: Option<Option<PathBuf>>,
    pub inject_index: bool,
    pub companion: bool,
}

impl Config {
    pub fn read(profile: Option<String>, config: &Value) -> Self {
        let cap = |key: &str, default: Cap| match config[key].as_f64().map(|number| number as usize) {
            Some(hard) if hard > 0 && hard != default.hard => Cap::new(default.unit, hard),
            _ => default,
        };
        let is_name = |name: &&str| {
            !matches!(*name, "" | "." | "..")
                && !name.contains(|c: char| "/\\:".contains(c) || c.is_control())
        };
        let pin = &config["indexPath"];
        Self {
            profile,
            index_name: config["indexName"].as_str().map(str::trim).filter(is_name).unwrap_or(INDEX).into(),
            caps: vec![cap("maxLines", LINES), cap("maxBytes", BYTES)],
            pinned: pin.as_str().is_some_and(|path| !path.trim().is_empty()).then(|| dsh::absolute(pin)),
            inject_index: config["injectIndex"] != false,
            companion: config["companion"] == true,
        }
    }

    pub fn reader(&self) -> Reader {
        readers([self].into_iter()).remove(0)
    }
}

fn configs_of(profile: &Profile) -> Vec<Config> {
    let mut configs = Vec::<Config>::new();
    for row in profile.rows.enabled().filter(|row| row.name == PLUGIN) {
        let config = Config::read(profile.name.clone(), &row.config);
        // Two rows in one profile both guard the index, so the stricter cap wins.
        let same_index =
            |last: &&mut Config| (&last.index_name, &last.pinned) == (&config.index_name, &config.pinned);
        match configs.last_mut().filter(same_index) {
            Some(last) => {
                last.companion |= config.companion;
                for (kept, cap) in last.caps.iter_mut().zip(config.caps) {
                    if cap.hard < kept.hard {
                        *kept = cap;
                    }
                }
            }
            None => configs.push(config),
        }
    }
    configs
}

/// The settings of every profile that has the plugin on, or else the defaults.
pub fn configs(home: &DshHome) -> Vec<Config> {
    let configs: Vec<Config> = home.profiles.iter().flat_map(configs_of).collect();
    if configs.is_empty() { vec![Config::read(None, &Value::Null)] } else { configs }
}

/// A dsh profile, with the home that it is in.
#[derive(Clone, Copy)]
pub struct DshProfile<'a> {
    pub home: &'a DshHome,
    pub profile: &'a Profile,
}

pub fn dsh_profiles(survey: &Survey) -> Vec<DshProfile<'_>> {
    dsh::homes(survey)
        .iter()
        .flat_map(|home| home.profiles.iter().map(move |profile| DshProfile { home, profile }))
        .collect()
}

impl<'a> DshProfile<'a> {
    /// The one of that name. dsh keeps no record of the active profile, so without a name it is the likeliest.
    pub fn chosen(survey: &'a Survey, name: Option<&str>) -> Result<Self> {
        let dsh_profiles = dsh_profiles(survey);
        let unlikely = |dsh_profile: &&Self| {
            let idle = dsh_profile.rows().next().is_none() && dsh_profile.evolve().is_none();
            (idle, dsh_profile.home.label.is_some(), dsh_profile.profile.name.as_deref() != Some("web"))
        };
        let named =
            dsh_profiles.iter().filter(|dsh_profile| name.is_none_or(|name| dsh_profile.name() == name));
        named
            .min_by_key(unlikely)
            .copied()
            .ok_or_else(|| Refusal::invalid("profile", name.unwrap_or_default()))
    }

    pub fn name(&self) -> String {
        let name = self.profile.name.as_deref().unwrap_or("default");
        self.home.label.as_ref().map_or_else(|| name.into(), |home| format!("{home}/{name}"))
    }

    /// Engramory's rows that are on.
    pub fn rows(&self) -> impl Iterator<Item = &'a Row> + use<'a> {
        self.profile.rows.enabled().filter(|row| row.name == PLUGIN)
    }

    /// Engramory's settings, if it is on.
    pub fn config(&self) -> Option<Config> {
        configs_of(self.profile).into_iter().next()
    }

    /// Memory Evolve's row, if it is on.
    pub fn evolve(&self) -> Option<&'a Row> {
        self.profile.rows.enabled().find(|row| row.name.ends_with("dsh-memory-evolve"))
    }

    /// The Memory Evolve folder that the profile names, or else the first there is.
    pub fn evolve_root<'s>(&self, survey: &'s Survey) -> Option<&'s Root> {
        let named = self.evolve().and_then(|row| dsh::absolute(&row.config["memoryDir"]));
        let folder = named.unwrap_or_else(|| self.home.folder.join("memories"));
        let roots =
            survey.agent_data.all::<Arc<Root>>().filter(|root| survey.home_at(&root.folder).is_none());
        roots.min_by_key(|root| (!root.folder.exists(), root.folder != folder)).map(Arc::as_ref)
    }
}

/// Profiles with the same caps are one reader.
fn readers<'a>(configs: impl Iterator<Item = &'a Config>) -> Vec<Reader> {
    let mut groups = Vec::<(&Vec<Cap>, Vec<&str>)>::new();
    for config in configs {
        match groups.iter_mut().find(|(caps, _)| **caps == config.caps) {
            Some((_, profiles)) => profiles.extend(config.profile.as_deref()),
            None => groups.push((&config.caps, config.profile.as_deref().into_iter().collect())),
        }
    }
    let reader = |(caps, profiles): (&Vec<Cap>, Vec<&str>)| Reader {
        name: if profiles.is_empty() { "dsh".into() } else { format!("dsh ({})", profiles.join(", ")) },
        caps: caps.clone(),
        overflow: Overflow::Refuses,
        skips_comments: false,
    };
    groups.into_iter().map(reader).collect()
}

/// The reader of an index that no profile names, with the caps that Engramory's own tools take from the environment.
pub fn tool_reader(var: impl Fn(&str) -> Option<String>) -> Reader {
    let number = |name: &str| {
        var(&format!("ENGRAMORY_{name}")).and_then(|value| value.trim().parse().ok()).filter(|n| *n > 0)
    };
    let cap = |suffix: &str, default: Cap| Cap {
        hard: number(&format!("HARD{suffix}")).unwrap_or(default.hard),
        soft: number(&format!("WARN{suffix}")).unwrap_or(default.soft),
        ..default
    };
    let caps = vec![cap("", LINES), cap("_BYTES", BYTES)];
    Reader { name: "Engramory".into(), caps, overflow: Overflow::Refuses, skips_comments: false }
}

/// A cap that is quoted, or spelled in another case, gives way to the default without a word from dsh.
fn report_ignored_caps(discovery: &mut Discovery, home: &DshHome) {
    let is_ignored = |key: &str, value: &Value| {
        let starts_as =
            |cap: &&str| key.get(..cap.len()).is_some_and(|start| start.eq_ignore_ascii_case(cap));
        let is_cap = value.as_f64().is_some_and(|number| number >= 1.0) || yaml::is_expression(value);
        ["maxLines", "maxBytes"].into_iter().find(starts_as).filter(|cap| *cap != key || !is_cap)
    };
    for profile in &home.profiles {
        let rows = DshProfile { home, profile }.rows().filter_map(|row| row.config.as_object());
        if let Some(cap) = rows.flatten().find_map(|(key, value)| is_ignored(key, value)) {
            let profile_patch =
                profile.name.iter().map(|name| home.folder.join("profiles").join(name).join(dsh::PATCH));
            let sets_it =
                |patch: &PathBuf| disk::hint(patch).is_some_and(|text| fold(&text).contains(&fold(cap)));
            if let Some(patch) = [home.folder.join(dsh::PATCH)].into_iter().chain(profile_patch).find(sets_it)
            {
                misread::report(discovery, Finding::info("cap-ignored", &patch).with("key", cap));
            }
        }
    }
}

/// A store in `folder` as the profiles that are not pinned read it.
fn keep(discovery: &mut Discovery, mut store: Store, configs: &[Config]) {
    let unpinned = || configs.iter().filter(|config| config.pinned.is_none());
    let named = unpinned()
        .find(|config| discovery.clues().exists(&store.path.join(&config.index_name)))
        .or(unpinned().next());
    let name = named.map_or(INDEX, |config| &config.index_name);
    store.index = Some(store.path.join(name));
    store.readers = readers(unpinned().filter(|config| config.index_name == name));
    discovery.keep(store, Notes(NoteShape::Dated));
}

/// Whether a folder is one that Engramory keeps: by its notes, or by the headings that a new index gets.
fn is_engramory_folder(store: &Path) -> bool {
    let index = disk::hint(&store.join(INDEX)).unwrap_or_default();
    let has_headings =
        |headings: [&str; 2]| headings.iter().all(|heading| index.lines().any(|line| line == *heading));
    folder::shape_of_notes(store) == Some(NoteShape::Dated)
        || has_headings(["## user", "## feedback"])
        || has_headings(["## 用户", "## 反馈"])
}

impl Agent for Engramory {
    fn id(&self) -> &'static str {
        "engramory"
    }

    fn name(&self) -> &'static str {
        "Engramory"
    }

    fn recognises(&self, path: &Path) -> bool {
        // Naming the index itself asks for Engramory's rules, whatever state the folder is in.
        path.ends_with(FOLDER)
            || path.ends_with(INDEX)
            || Folder.recognises(path) && is_engramory_folder(path)
    }

    fn find_stores(&self, discovery: &mut Discovery) {
        let homes = dsh::found_homes(discovery);
        let mut installed = false;
        let mut looked_in = Vec::new();
        for home in homes.iter() {
            report_ignored_caps(discovery, home);
            let configs = configs(home);
            for index in configs.iter().filter_map(|config| config.pinned.clone().flatten()) {
                let store = discovery.store(Role::Notes, index.parent().unwrap_or(&index).into(), None);
                // A pin may name the global index, which the other profiles read anyway.
                let is_global = |config: &Config| {
                    config.pinned.is_none() && index == home.folder.join(FOLDER).join(&config.index_name)
                };
                let reading_configs = configs
                    .iter()
                    .filter(|config| config.pinned == Some(Some(index.clone())) || is_global(config));
                let name = disk::name(&store.path);
                let label = if name == FOLDER { None } else { Some(name.into()) };
                discovery.keep(
                    Store { readers: readers(reading_configs), index: Some(index.clone()), label, ..store },
                    Notes(NoteShape::Dated),
                );
            }
            let store = discovery.store(Role::Notes, home.folder.join(FOLDER), None);
            let present = discovery.clues().exists(&store.path) || home.has_bundle(PLUGIN);
            installed |= present;
            looked_in.push(store.path.clone());
            keep(discovery, Store { present, label: home.label.clone(), ..store }, &configs);
        }
        let configs = configs(&homes[0]);
        for (folder, _) in discovery.local_projects() {
            let root = git::root(&folder).unwrap_or(&folder);
            let mut places = folder.ancestors().take_while(|place| place.starts_with(root));
            if let Some(place) = places.find(|place| discovery.exists_in(root, &place.join(FOLDER))) {
                let project = discovery.project(&place.to_string_lossy());
                installed = true;
                keep(discovery, discovery.store(Role::Notes, place.join(FOLDER), Some(project)), &configs);
            }
        }
        for added in discovery.added() {
            let folder =
                if added.ends_with(INDEX) { added.with_file_name("").components().collect() } else { added };
            let project = match folder.parent() {
                Some(parent) if folder.ends_with(FOLDER) => {
                    Some(discovery.project(&parent.to_string_lossy()))
                }
                _ => None,
            };
            let label = project.is_none().then(|| disk::name(&folder).into());
            let store = Store {
                label,
                index: Some(folder.join(INDEX)),
                ..discovery.store(Role::Notes, folder.clone(), project)
            };
            if folder.ends_with(FOLDER) {
                keep(discovery, store, &configs);
            } else {
                discovery.keep(
                    Store { readers: vec![tool_reader(|name| discovery.home.var(name))], ..store },
                    Notes(NoteShape::Dated),
                );
            }
        }
        discovery.report(
            installed,
            looked_in,
            vec![Phrase::new("advice-no-queue").with("agent", self.name())],
        );
    }

    /// A project's store is read as the global one is.
    fn place(&self, stray: &Stray) -> Option<Store> {
        let project = stray.local_folder()?;
        if stray.tail() != Some([FOLDER]) {
            return None;
        }
        let folder = project.join(FOLDER);
        let is_global = |store: &&Store| store.project.is_none() && store.path.ends_with(FOLDER);
        let global = stray.survey.listed().find(is_global)?;
        let index = Some(folder.join(global.index.as_deref().map_or(INDEX, disk::name)));
        Some(Store { index, readers: global.readers.clone(), ..stray.store(folder) })
    }

    fn format(&self, _: &Store) -> Box<dyn StoreFormat> {
        Box::new(Notes(NoteShape::Dated))
    }

    fn sees(&self) -> Phrase {
        Dsh.sees()
    }

    fn reads_variable(&self, name: &str) -> bool {
        let setting = name.strip_prefix("ENGRAMORY_").unwrap_or("");
        !setting.is_empty() && setting.chars().all(|c| c.is_ascii_uppercase() || c == '_')
    }

    fn upgrade_settings(&self, settings: &mut Settings) {
        upgrade::name_stores_by_folder(settings);
    }

    fn host(&self) -> &'static str {
        Dsh.id()
    }

    fn syncing(&self) -> Option<&dyn Syncing> {
        Some(&SyncedRoles(&[Role::Notes]))
    }

    fn sharing(&self) -> Option<&dyn Sharing> {
        Some(self)
    }

    fn health(&self) -> Option<&dyn HealthChecks> {
        Some(self)
    }

    fn note_stores(&self) -> Option<&dyn StartsNoteStores> {
        Some(self)
    }
}

impl HealthChecks for Engramory {
    fn keeps_out_of_git(&self, store: &Store) -> bool {
        store.path.ends_with(FOLDER)
    }
}
