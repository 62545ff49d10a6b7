//! The `GEMINI.md` files that Gemini CLI loads, with what they import.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::{FOLDER, Gemini, RULES, settings};
use crate::disk::{self, git};
use crate::engine::Discovery;
use crate::engine::agent::context::Omission;
use crate::engine::agent::instructions::{Instructions, Loading, Names, Source, Whereabouts};
use crate::model::Phrase;
use crate::text::{imports, js, jsonc};

const MOST_HOPS: usize = 5;

fn json_in(folder: &Path, name: &str) -> Value {
    disk::hint(&folder.join(name)).and_then(|text| jsonc::value(&text)).unwrap_or_default()
}

/// The names that some settings give, and then the usual one, which is always read.
fn names_in(settings: &Value) -> Vec<String> {
    let mut names = settings::strings(&settings["context"]["fileName"]);
    // A project's settings may be a stranger's, so a name cannot lead to another folder.
    names.retain(|name| disk::leads_down(name));
    if !names.iter().any(|name| name == RULES) {
        names.push(RULES.into());
    }
    names
}

/// The rule for the nearest folder decides. Where there is none Gemini asks, and the usual answer is yes.
fn is_distrusted(home: &Path, folder: &Path) -> bool {
    if json_in(home, settings::FILE)["security"]["folderTrust"]["enabled"] == false {
        return false;
    }
    let rules = json_in(home, "trustedFolders.json");
    let covers = |(path, level): &(&String, &Value)| {
        let top = Path::new(path).ancestors().nth(usize::from(*level == "TRUST_PARENT"));
        top.is_some_and(|top| disk::is_inside(folder, top))
    };
    let nearest = rules.as_object().into_iter().flatten().filter(covers).max_by_key(|(path, _)| path.len());
    nearest.is_some_and(|(_, level)| level == "DO_NOT_TRUST")
}

fn names(loading: &Loading) -> Vec<String> {
    let home = super::home(loading.home);
    let trusted = loading.folder.filter(|folder| !is_distrusted(&home, folder));
    let of_project = trusted.map(|folder| json_in(&folder.join(FOLDER), settings::FILE));
    let of_project = of_project.filter(|settings| !settings["context"]["fileName"].is_null());
    names_in(&of_project.unwrap_or_else(|| json_in(&home, settings::FILE)))
}

/// Gives a file, and then what it imports from inside `top`.
fn give(loading: &mut Loading, source: &Source, top: &Path, hops: usize) {
    if loading.has_given(&source.path) {
        return;
    }
    loading.give(&source.path, js::trim(&source.text));
    if hops == MOST_HOPS {
        return;
    }
    for written in imports::imports(&source.text).into_iter().filter(|written| !written.starts_with('~')) {
        let path = source.path.with_file_name("").join(&written);
        if path.is_file() && !disk::is_inside(&path, top) {
            loading.leave_out(&path, Omission::Outside, Phrase::new("rules-why-outside"));
        } else if let Some(imported) = loading.import(source, &written) {
            give(loading, &imported, top, hops + 1);
        }
    }
}

impl Instructions for Gemini {
    fn names(&self) -> Names {
        Names { in_home: &[RULES], in_project: &[RULES] }
    }

    fn find(&self, discovery: &mut Discovery) -> Whereabouts {
        let home = super::home(discovery.home);
        let mut more = names_in(&json_in(&home, settings::FILE));
        more.retain(|name| name != RULES);
        let homes = super::stores::folders(discovery);
        Whereabouts { homes, more_in_home: more.clone(), more_in_project: more, ..Whereabouts::default() }
    }

    fn load(&self, loading: &mut Loading) {
        let home = super::home(loading.home);
        let names = names(loading);
        for name in &names {
            if let Some(source) = loading.own_file(&home.join(name)) {
                give(loading, &source, git::root(&home).unwrap_or(&home), 0);
            }
        }
        let folders = loading.folders_from_root();
        let is_off = loading.folder.is_some_and(|folder| is_distrusted(&home, folder));
        let mut files: Vec<(&Path, PathBuf)> = Vec::new();
        for folder in &folders {
            files.extend(names.iter().map(|name| (*folder, folder.join(name))));
        }
        // It sorts whole paths as text, so a folder called `App` comes before the root's `GEMINI.md`.
        files.sort_by(|(_, a), (_, b)| a.as_os_str().cmp(b.as_os_str()));
        for (folder, path) in files {
            if is_off {
                loading.turned_off(&path, "trustedFolders.json");
            } else if let Some(source) = loading.file(folder, &path) {
                give(loading, &source, folders[0], 0);
            }
        }
    }

    fn rule_file(&self, loaded: &Loading) -> Option<PathBuf> {
        let folder = loaded.folder.map_or_else(|| super::home(loaded.home), PathBuf::from);
        Some(loaded.first_of(&folder, &names(loaded)).unwrap_or_else(|| folder.join(RULES)))
    }
}
