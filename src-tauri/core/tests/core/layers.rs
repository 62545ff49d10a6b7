//! Imports run one way: down the table at the top of `lib.rs`. Only folders called `agents` know any agent.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use regex::Regex;

use crate::support::repository;

#[test]
fn each_module_imports_only_from_those_listed_before_it_and_none_prints() {
    let root = repository().join("src-tauri/core/src");
    let found = |pattern: &str, text: &str| -> Vec<String> {
        Regex::new(pattern).unwrap().captures_iter(text).map(|found| found[1].into()).collect()
    };
    let lib = std::fs::read_to_string(root.join("lib.rs")).unwrap();
    let layers = found(r"//! \| \[`(\w+)`\]", &lib);
    let mut listed = layers.clone();
    listed.sort();
    assert_eq!(listed, found(r"(?m)^pub mod (\w+);", &lib));
    // What the crate's root gives a short name to counts as its module.
    let short = Regex::new(r"(?m)^pub use (\w+)::(\w+);").unwrap();
    let short: Vec<[&str; 2]> = short.captures_iter(&lib).map(|found| found.extract().1).collect();
    let rank = |name: &str| {
        let module = short.iter().find(|[_, short]| *short == name).map_or(name, |[module, _]| module);
        layers.iter().position(|layer| layer == module)
    };

    let (paths, prints) =
        (Regex::new(r"\bcrate::(\{[^;]*|\w+)").unwrap(), Regex::new(r"\b(e?print(ln)?|dbg)!").unwrap());
    let (mut faults, mut imports) = (Vec::new(), 0);
    for file in walkdir::WalkDir::new(&root).into_iter().flatten().filter(|file| file.file_type().is_file()) {
        let name = memtend_core::disk::relative(file.path(), &root);
        let Some(own) = rank(name.split(['/', '.']).next().unwrap()) else { continue };
        let text = std::fs::read_to_string(file.path()).unwrap();
        let code: String =
            text.split_inclusive('\n').filter(|line| !line.trim_start().starts_with("//")).collect();
        faults.extend(
            prints.is_match(code.split("#[cfg(test)]").next().unwrap()).then(|| format!("{name} prints")),
        );
        for path in paths.captures_iter(&code) {
            for word in path.get(1).unwrap().as_str().split(|c: char| !c.is_alphanumeric() && c != '_') {
                imports += 1;
                faults.extend((rank(word) > Some(own)).then(|| format!("{name} imports {word}")));
            }
        }
    }
    assert!(imports > 500);
    assert_eq!(faults, [""; 0]);
}

/// Folders of `agents/` whose names are ordinary words as well. Cursor is also an editor that files are opened in.
const ORDINARY_WORDS: [&str; 5] = ["mod", "folder", "graphs", "instructions", "cursor"];

#[test]
fn no_code_outside_a_folder_called_agents_names_an_agent() {
    let mut names = Vec::new();
    for entry in std::fs::read_dir(repository().join("src-tauri/core/src/agents")).unwrap().flatten() {
        let name = entry.path().file_stem().unwrap().to_string_lossy().into_owned();
        if !ORDINARY_WORDS.contains(&&*name) {
            names.push(name);
        }
    }
    assert!(names.len() > 5);
    // A name starts a word, or a part of a name in camel case: `loadShell` does not name dsh.
    let capitalised: Vec<String> = names.iter().map(|name| name[..1].to_uppercase() + &name[1..]).collect();
    let naming =
        Regex::new(&format!("(?i:(^|[^a-z])({}))|{}", names.join("|"), capitalised.join("|"))).unwrap();
    // People's files hold the tag `[dsh-only]`, so the model of an entry has it too.
    let stored_tag = Regex::new("(?i)dsh[-_]?only").unwrap();
    let comment = Regex::new(r"(?ms)/\*\*.*?\*/|<!--.*?-->|(^|\s)//[^\n]*").unwrap();

    let mut faults = Vec::new();
    let mut files = 0;
    for source in ["src-tauri/core/src", "src-tauri/cli/src", "src-tauri/src", "ui/src"] {
        // The demo is sample data, and the bindings are generated from the agents' own types.
        let is_exempt = |entry: &walkdir::DirEntry| {
            ["agents", "demo", "bindings.ts"].iter().any(|name| entry.file_name() == *name)
        };
        let entries = walkdir::WalkDir::new(repository().join(source))
            .into_iter()
            .filter_entry(|entry| !is_exempt(entry));
        let is_code =
            |path: &Path| path.extension().is_some_and(|end| end == "rs" || end == "ts" || end == "svelte");
        for file in entries.flatten().filter(|entry| is_code(entry.path())) {
            let text = std::fs::read_to_string(file.path()).unwrap();
            let code = comment.replace_all(text.split("#[cfg(test)]").next().unwrap(), "");
            for line in stored_tag.replace_all(&code, "").lines().filter(|line| naming.is_match(line)) {
                faults.push(format!(
                    "{}: {}",
                    memtend_core::disk::relative(file.path(), &repository()),
                    line.trim()
                ));
            }
            files += 1;
        }
    }
    assert!(files > 300);
    assert_eq!(faults, [""; 0]);
}

/// The features that each feature's code names.
fn features_used() -> BTreeMap<String, BTreeSet<String>> {
    let root = repository().join("src-tauri/core/src/features");
    let mut used = BTreeMap::<String, BTreeSet<String>>::new();
    for file in walkdir::WalkDir::new(&root).min_depth(2).into_iter().flatten() {
        let Ok(text) = std::fs::read_to_string(file.path()) else { continue };
        let name = memtend_core::disk::relative(file.path(), &root);
        let own = name.split('/').next().unwrap();
        let up = "super::".repeat(file.depth() - usize::from(name.ends_with("/mod.rs")));
        let paths =
            Regex::new(&format!(r"(?m)(?:crate::features::|[ (]{up})(?:\{{([\w, ]*)\}}|(\w+))")).unwrap();
        for path in paths.captures_iter(&text) {
            let names = path.get(1).or(path.get(2)).unwrap().as_str().split(", ");
            let features = names.filter(|name| *name != own && root.join(name).is_dir());
            used.entry(own.into()).or_default().extend(features.map(String::from));
        }
    }
    used
}

#[test]
fn no_feature_leads_back_to_itself_through_its_imports() {
    let mut left = features_used();
    assert!(left["health"].contains("budget") && left["budget"].contains("context"));
    // Take away whatever imports nothing that is left. Only a cycle, and what leads to it, outlasts that.
    while let Some(free) = left.keys().find(|name| left[*name].iter().all(|used| !left.contains_key(used))) {
        left.remove(&free.clone());
    }
    assert_eq!(left, BTreeMap::new());
}
