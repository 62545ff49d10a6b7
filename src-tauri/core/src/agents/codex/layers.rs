//! Codex's settings as they hold in one folder: the person's `config.toml`, with those of a trusted project laid over it.

use std::path::{Path, PathBuf};

use toml_edit::{DocumentMut, Item};

use super::{HOME, config};
use crate::disk::{self, git};
use crate::engine::agent::instructions::Loading;

#[derive(Default)]
pub struct Layers {
    /// Each with its file, the strongest last.
    files: Vec<(PathBuf, DocumentMut)>,
    pub is_distrusted: bool,
    /// What the top of a project is known by. Only the person can say.
    pub markers: Vec<String>,
}

impl Layers {
    /// Those of one of Codex's homes alone.
    pub fn in_folder(home: &Path) -> Self {
        let mut layers = Self::default();
        layers.add(home);
        layers.markers = layers.strings("project_root_markers").unwrap_or_else(|| vec![".git".into()]);
        layers
    }

    pub fn of(loading: &Loading) -> Self {
        let mut layers = Self::in_folder(&HOME.folder(loading.home));
        match loading.folder.and_then(|folder| layers.trust_in(folder)) {
            Some("trusted") => {
                for folder in loading.folders_from_marker(&layers.markers) {
                    layers.add(&folder.join(HOME.usual));
                }
            }
            Some("untrusted") => layers.is_distrusted = true,
            _ => {}
        }
        layers
    }

    fn add(&mut self, folder: &Path) {
        let path = folder.join(config::FILE);
        if let Some(document) = disk::hint(&path).and_then(|text| text.parse().ok()) {
            self.files.push((path, document));
        }
    }

    fn trust_in(&self, folder: &Path) -> Option<&str> {
        let projects = self.get("projects")?;
        let level = |folder: PathBuf| projects.get(folder.to_str()?)?.get("trust_level")?.as_str();
        [folder.to_owned()].into_iter().chain(git::main_checkout(folder)).find_map(level)
    }

    /// A setting such as `features.memories`, after the file that has the last word on it.
    fn find(&self, key: &str) -> Option<(&Path, &Item)> {
        self.files.iter().rev().find_map(|(path, document)| {
            Some((&**path, key.split('.').try_fold(document.as_item(), |table, part| table.get(part))?))
        })
    }

    pub fn get(&self, key: &str) -> Option<&Item> {
        self.find(key).map(|(_, value)| value)
    }

    /// A setting that is a text, after its file.
    pub fn text(&self, key: &str) -> Option<(&Path, &str)> {
        let (path, value) = self.find(key)?;
        Some((path, value.as_str()?))
    }

    pub fn strings(&self, key: &str) -> Option<Vec<String>> {
        Some(self.get(key)?.as_array()?.iter().filter_map(|value| value.as_str()).map(String::from).collect())
    }

    /// The setting that keeps Codex from loading its memory, if one does.
    pub fn memory_turned_off_by(&self) -> Option<&'static str> {
        let switches = [("features.memories", false), ("memories.use_memories", true)];
        let is_off = |&(key, usual): &(&str, bool)| !self.get(key).and_then(Item::as_bool).unwrap_or(usual);
        switches.into_iter().find(is_off).map(|(key, _)| key)
    }
}
