//! The `AGENTS.md` files that Codex loads, as release 0.177.4 was seen to.

use std::path::PathBuf;

use toml_edit::Item;

use super::layers::Layers;
use super::{Codex, HOME, config};
use crate::disk;
use crate::engine::agent::instructions::{Instructions, Loading, Names, Whereabouts};
use crate::engine::{Agent, Discovery};
use crate::model::{Cap, Overflow, Reader, Unit};

/// In a folder, the first that exists is loaded.
const NAMES: [&str; 2] = ["AGENTS.override.md", "AGENTS.md"];
const USUAL_CAP: usize = 32 << 10;

fn fallbacks(settings: &Layers) -> Vec<String> {
    let mut names = settings.strings("project_doc_fallback_filenames").unwrap_or_default();
    // A project's settings may be a stranger's, so a name cannot lead to another folder.
    names.retain(|name| disk::leads_down(name) && !NAMES.contains(&name.as_str()));
    names
}

fn names(settings: &Layers) -> Vec<String> {
    NAMES.map(String::from).into_iter().chain(fallbacks(settings)).collect()
}

fn reader(settings: &Layers) -> Reader {
    let set = settings.get("project_doc_max_bytes").and_then(Item::as_integer);
    let caps = vec![Cap::new(Unit::Bytes, set.and_then(|cap| cap.try_into().ok()).unwrap_or(USUAL_CAP))];
    Reader { name: Codex.name().into(), caps, overflow: Overflow::Cuts, skips_comments: false }
}

/// The file that takes the place of Codex's own instructions, and the words that are added to them.
fn load_from_settings(loading: &mut Loading, settings: &Layers) {
    if let Some((file, named)) = settings.text("model_instructions_file")
        && let Some(source) = loading.file(&file.with_file_name(""), loading.home.expand(named))
    {
        loading.give(&source.path, source.text.trim());
    }
    if let Some((file, words)) = settings.text("developer_instructions") {
        loading.give(file, words);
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

/// The files share one cap, so the deepest, which are the most specific, are the first to be lost.
fn load_project(loading: &mut Loading, settings: &Layers) {
    let names = names(settings);
    let reader = reader(settings);
    let mut room = reader.caps[0].hard;
    let mut all = String::new();
    let mut last = None;
    for folder in loading.folders_from_marker(&settings.markers) {
        let Some(path) = loading.first_of(folder, &names) else { continue };
        for name in &names {
            loading.replaced(&folder.join(name), &path);
        }
        if settings.is_distrusted {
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

impl Instructions for Codex {
    fn names(&self) -> Names {
        Names { in_home: &NAMES, in_project: &NAMES }
    }

    fn find(&self, discovery: &mut Discovery) -> Whereabouts {
        let home = HOME.folder(discovery.home);
        let mut found = Whereabouts::default();
        if discovery.clues().exists(&home) {
            discovery.clues().paths.push(home.join(config::FILE));
            let settings = Layers::in_folder(&home);
            found.more_in_project = fallbacks(&settings);
            found.caps_in_project = NAMES.map(|name| (name.into(), reader(&settings))).into();
        }
        Whereabouts { homes: vec![home], ..found }
    }

    fn load(&self, loading: &mut Loading) {
        let settings = Layers::of(loading);
        load_from_settings(loading, &settings);
        load_global(loading);
        load_project(loading, &settings);
    }

    fn rule_file(&self, loaded: &Loading) -> Option<PathBuf> {
        let Some(folder) = loaded.folder else {
            let [overriding, plain] = NAMES.map(|name| HOME.folder(loaded.home).join(name));
            return Some(if loaded.has_given(&overriding) { overriding } else { plain });
        };
        Some(loaded.first_of(folder, &names(&Layers::of(loaded))).unwrap_or(folder.join(NAMES[1])))
    }
}
