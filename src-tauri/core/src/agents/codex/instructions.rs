//! The `AGENTS.md` files that Codex loads, as release 0.177.4 was seen to.

use std::path::{Path, PathBuf};

use toml_edit::{DocumentMut, Item};

use super::{Codex, HOME};
use crate::disk::{self, Home, git};
use crate::engine::agent::instructions::{Instructions, Loading, Names, Whereabouts};
use crate::engine::{Agent, Discovery};
use crate::model::{Cap, Overflow, Reader, Unit};

/// In a folder, the first that exists is loaded.
const NAMES: [&str; 2] = ["AGENTS.override.md", "AGENTS.md"];
const USUAL_CAP: usize = 32 << 10;
const CAP: &str = "project_doc_max_bytes";

/// The layers of `config.toml`, the strongest last.
struct Config(Vec<DocumentMut>);

impl Config {
    fn of_user(home: &Home) -> Self {
        let mut config = Self(Vec::new());
        config.add(&HOME.folder(home));
        config
    }

    /// With the project's own layers, if the person trusts it.
    fn of(loading: &Loading) -> Self {
        let mut config = Self::of_user(loading.home);
        if config.trust(loading) == Some("trusted") {
            for folder in config.folders(loading) {
                config.add(&folder.join(".codex"));
            }
        }
        config
    }

    fn add(&mut self, folder: &Path) {
        self.0.extend(disk::hint(&folder.join("config.toml")).and_then(|text| text.parse().ok()));
    }

    fn get(&self, key: &str) -> Option<&Item> {
        self.0.iter().rev().find_map(|layer| layer.get(key))
    }

    fn strings(layer: Option<&Item>) -> Option<Vec<String>> {
        Some(layer?.as_array()?.iter().filter_map(|value| value.as_str()).map(String::from).collect())
    }

    fn trust(&self, loading: &Loading) -> Option<&str> {
        let folder = loading.folder?;
        let projects = self.0.first()?.get("projects")?;
        let level = |folder: PathBuf| projects.get(folder.to_str()?)?.get("trust_level")?.as_str();
        [folder.to_owned()].into_iter().chain(git::main_checkout(folder)).find_map(level)
    }

    /// From the project's root down to where Codex starts.
    fn folders<'a>(&self, loading: &Loading<'a>) -> Vec<&'a Path> {
        let markers = Self::strings(self.0.first().and_then(|own| own.get("project_root_markers")));
        let markers = markers.unwrap_or_else(|| vec![".git".into()]);
        let is_root = |folder: &&Path| markers.iter().any(|marker| folder.join(marker).exists());
        loading.folders_from(
            loading.folder.and_then(|folder| folder.ancestors().find(is_root)).or(loading.folder),
        )
    }

    fn fallbacks(&self) -> Vec<String> {
        let mut names = Self::strings(self.get("project_doc_fallback_filenames")).unwrap_or_default();
        // A project's settings may be a stranger's, so a name cannot lead to another folder.
        names.retain(|name| disk::leads_down(name) && !NAMES.contains(&name.as_str()));
        names
    }

    fn names(&self) -> Vec<String> {
        NAMES.map(String::from).into_iter().chain(self.fallbacks()).collect()
    }

    fn reader(&self) -> Reader {
        let cap = self.get(CAP).and_then(Item::as_integer).and_then(|cap| usize::try_from(cap).ok());
        let caps = vec![Cap::new(Unit::Bytes, cap.unwrap_or(USUAL_CAP))];
        Reader { name: Codex.name().into(), caps, overflow: Overflow::Cuts, skips_comments: false }
    }
}

/// Here, unlike in a project, a blank override hides nothing.
fn load_global(loading: &mut Loading) {
    let [overriding, plain] = NAMES.map(|name| HOME.folder(loading.home).join(name));
    for path in [&overriding, &plain] {
        if loading.has_given(&overriding) {
            loading.replaced(path, &overriding);
        } else if let Some(source) = loading.own_file(path) {
            loading.give(path, source.text.trim());
        }
    }
}

impl Instructions for Codex {
    fn names(&self) -> Names {
        Names { in_home: &NAMES, in_project: &NAMES }
    }

    fn find(&self, discovery: &mut Discovery) -> Whereabouts {
        let home = HOME.folder(discovery.home);
        let mut found = Whereabouts::default();
        if discovery.clues().exists(&home) {
            discovery.clues().paths.push(home.join("config.toml"));
            let config = Config::of_user(discovery.home);
            found.more_in_project = config.fallbacks();
            found.caps_in_project = NAMES.map(|name| (name.into(), config.reader())).into();
        }
        Whereabouts { homes: vec![home], ..found }
    }

    fn load(&self, loading: &mut Loading) {
        load_global(loading);
        let config = Config::of(loading);
        let names = config.names();
        let reader = config.reader();
        let is_distrusted = config.trust(loading) == Some("untrusted");
        // The files share one cap, so the deepest, which are the most specific, are the first to be lost.
        let mut room = reader.caps[0].hard;
        let mut all = String::new();
        let mut last = None;
        for folder in config.folders(loading) {
            let Some(path) = loading.first_of(folder, &names) else { continue };
            for name in &names {
                loading.replaced(&folder.join(name), &path);
            }
            if is_distrusted {
                loading.turned_off(&path, "trust_level");
                continue;
            }
            let Some(source) = loading.file(folder, &path) else { continue };
            if source.text.trim().is_empty() {
                continue;
            }
            let fitting = &source.text.as_bytes()[..source.text.len().min(room)];
            room -= fitting.len();
            loading.give(&path, String::from_utf8_lossy(fitting));
            if fitting.len() < source.text.len() {
                loading.past_cap(&path, &reader);
            }
            all.push_str(&source.text);
            last = Some(path);
        }
        if let Some(last) = last {
            loading.gauge(&reader, &last, &all);
        }
    }

    fn rule_file(&self, loaded: &Loading) -> Option<PathBuf> {
        Some(match loaded.folder {
            Some(folder) => {
                loaded.first_of(folder, &Config::of(loaded).names()).unwrap_or(folder.join(NAMES[1]))
            }
            None => loaded
                .given
                .first()
                .map_or(HOME.folder(loaded.home).join(NAMES[1]), |given| given.path.clone()),
        })
    }
}
