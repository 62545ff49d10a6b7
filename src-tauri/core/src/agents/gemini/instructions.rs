//! The `GEMINI.md` files that Gemini CLI loads, with what they import, as release 0.72.0 was seen to.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::imports::imports;
use super::{FOLDER, Gemini, RULES, extensions, settings};
use crate::disk;
use crate::engine::Discovery;
use crate::engine::agent::context::Omission;
use crate::engine::agent::instructions::{Instructions, Loading, Names, Source, Whereabouts};
use crate::model::Phrase;
use crate::text::{js, jsonc};

const MOST_HOPS: usize = 5;
const TRUST: &str = "trustedFolders.json";

fn json_in(folder: &Path, name: &str) -> Value {
    disk::hint(&folder.join(name)).and_then(|text| jsonc::value(&text)).unwrap_or_default()
}

/// A project's settings may be a stranger's, so a name cannot lead to another folder.
fn plain_names(setting: &Value) -> Vec<String> {
    let mut names = settings::strings(setting);
    names.retain(|name| disk::leads_down(name));
    names
}

/// The rule for the nearest folder decides. Where there is none Gemini asks, and the usual answer is yes.
fn is_distrusted(home: &Path, folder: &Path) -> bool {
    let rules = json_in(home, TRUST);
    let covers = |(path, level): &(&String, &Value)| {
        let top = Path::new(path).ancestors().nth(usize::from(*level == "TRUST_PARENT"));
        top.is_some_and(|top| disk::is_inside(folder, top))
    };
    let nearest = rules.as_object().into_iter().flatten().filter(covers).max_by_key(|(path, _)| path.len());
    nearest.is_some_and(|(_, level)| level == "DO_NOT_TRUST")
}

/// The person's settings, with those of a project that they trust laid over them.
struct Settings {
    home: PathBuf,
    names: Vec<String>,
    /// What the top of a project is known by.
    markers: Vec<String>,
    is_distrusted: bool,
}

impl Settings {
    fn read(home: PathBuf, project: Option<&Path>) -> Self {
        let own = json_in(&home, settings::FILE);
        let is_distrusted = own["security"]["folderTrust"]["enabled"] != false
            && project.is_some_and(|folder| is_distrusted(&home, folder));
        let of_project = match project {
            Some(folder) if !is_distrusted => json_in(&folder.join(FOLDER), settings::FILE),
            _ => Value::Null,
        };
        let setting = |key: &str| {
            let values = [&of_project, &own].map(|layer| &layer["context"][key]);
            values.into_iter().find(|value| !value.is_null()).map(plain_names)
        };
        let mut names = setting("fileName").unwrap_or_default();
        if !names.iter().any(|name| name == RULES) {
            names.push(RULES.into());
        }
        let markers = setting("memoryBoundaryMarkers").unwrap_or_else(|| vec![".git".into()]);
        Self { home, names, markers, is_distrusted }
    }

    fn of(loading: &Loading) -> Self {
        Self::read(super::home(loading.home), loading.folder)
    }

    /// Gives a file, and then what it imports from its own project.
    fn give(&self, loading: &mut Loading, source: Option<Source>) {
        let Some(source) = source else { return };
        let folder = source.path.with_file_name("");
        give_with_imports(loading, &source, disk::marked_top(&folder, &self.markers), 0);
    }
}

fn give_with_imports(loading: &mut Loading, source: &Source, top: &Path, hops: usize) {
    if loading.has_given(&source.path) {
        return;
    }
    loading.give(&source.path, js::trim(&source.text));
    for written in imports(&source.text) {
        let Some(path) = disk::reached(&source.path.with_file_name(""), written) else { continue };
        let (reason, why) = if loading.has_given(&path) {
            continue;
        } else if !loading.exists(&path) {
            (Omission::Unreadable, Phrase::new("gemini-why-no-import").with("mention", written))
        } else if !disk::is_inside(&path, top) {
            (Omission::Outside, Phrase::new("gemini-why-outside"))
        } else if hops == MOST_HOPS {
            (Omission::PastCap, Phrase::new("rules-why-too-deep").with("count", MOST_HOPS))
        } else {
            if let Some(imported) = loading.imported_file(source, &path) {
                give_with_imports(loading, &imported, top, hops + 1);
            }
            continue;
        };
        loading.leave_out(&path, reason, why);
    }
}

impl Instructions for Gemini {
    fn names(&self) -> Names {
        Names { in_home: &[RULES], in_project: &[RULES] }
    }

    fn find(&self, discovery: &mut Discovery) -> Whereabouts {
        let mut more = Settings::read(super::home(discovery.home), None).names;
        more.retain(|name| name != RULES);
        let homes = super::stores::folders(discovery);
        Whereabouts { homes, more_in_home: more.clone(), more_in_project: more, ..Whereabouts::default() }
    }

    fn load(&self, loading: &mut Loading) {
        let settings = Settings::of(loading);
        for name in &settings.names {
            let source = loading.own_file(&settings.home.join(name));
            settings.give(loading, source);
        }
        for file in extensions::files(&settings.home, loading.folder.unwrap_or(&loading.home.folder)) {
            if file.is_on {
                let source = loading.file(&file.folder, &file.path);
                settings.give(loading, source);
            } else {
                loading.turned_off(&file.path, extensions::SWITCHES);
            }
        }
        let mut files: Vec<(&Path, PathBuf)> = Vec::new();
        for folder in loading.folders_from_marker(&settings.markers) {
            files.extend(settings.names.iter().map(|name| (folder, folder.join(name))));
        }
        // It sorts whole paths as text, so a folder called `App` comes before the root's `GEMINI.md`.
        files.sort_by(|(_, a), (_, b)| a.as_os_str().cmp(b.as_os_str()));
        for (folder, path) in files {
            if settings.is_distrusted {
                loading.turned_off(&path, TRUST);
            } else {
                let source = loading.file(folder, &path);
                settings.give(loading, source);
            }
        }
    }

    fn rule_file(&self, loaded: &Loading) -> Option<PathBuf> {
        let settings = Settings::of(loaded);
        let folder = loaded.folder.unwrap_or(&settings.home);
        Some(loaded.first_of(folder, &settings.names).unwrap_or_else(|| folder.join(RULES)))
    }
}
