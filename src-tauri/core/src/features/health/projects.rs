//! Stores against the projects that they belong to: their folders, their branches and what git would commit.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use ignore::gitignore::GitignoreBuilder;

use super::{Area, Diagnosis};
use crate::disk::{self, Home, git};
use crate::engine::Agents;
use crate::engine::catalog::Catalog;
use crate::features::health::fix::Fix;
use crate::model::{Action, Edit, FactFields, Fields, Finding, Item, Kind, Role, Severity, Store};

pub fn check(catalog: &Catalog, store: &Store, home: &Home) -> Vec<Diagnosis> {
    match store.role {
        Role::ProjectFacts => branches(catalog, store),
        Role::Notes => unignored(catalog.survey().known_agents, store, home).into_iter().collect(),
        _ => Vec::new(),
    }
}

/// One finding for each project that is remembered and no longer on the disk.
pub fn gone(catalog: &Catalog, stores: &[&Store]) -> Vec<Diagnosis> {
    let mut by_folder = BTreeMap::<&Path, (&Store, usize)>::new();
    for store in stores {
        let count = catalog.items(store.id).filter(|item| item.kind != Kind::Index).count();
        // Another system's path says nothing about this one's disk.
        if let Some(folder) = store.project_folder().filter(|folder| count > 0 && folder.is_absolute()) {
            by_folder.entry(folder).or_insert((store, 0)).1 += count;
        }
    }
    by_folder.retain(|folder, _| folder.try_exists().is_ok_and(|exists| !exists));
    let diagnose = |(folder, (store, count)): (&Path, (&Store, usize))| {
        let finding = Finding::info("project-gone", &store.path).with("folder", folder).with("count", count);
        Diagnosis::new(Area::Projects, Finding { store: Some(store.id), ..finding })
    };
    by_folder.into_iter().map(diagnose).collect()
}

/// Facts that no branch of the repository is given, and those that a quoted tag hides by accident.
fn branches(catalog: &Catalog, store: &Store) -> Vec<Diagnosis> {
    let (mut scoped, mut found) = (BTreeMap::<&[String], Vec<&Item>>::new(), Vec::new());
    for fact in catalog.items(store.id).filter(|fact| !fact.archived) {
        let quoted = || fact.text.split_once("[branch:")?.1.split_once(']').map(|(names, _)| names);
        match fact.tags().map_or(&[][..], |tags| &tags.branches) {
            [] => found.extend(quoted().filter(|names| !names.trim().is_empty()).map(|names| {
                let finding = Finding::info("branch-in-text", &fact.path).with("branches", names);
                Diagnosis::new(Area::Projects, finding).of(fact)
            })),
            names => scoped.entry(names).or_default().push(fact),
        }
    }
    let folder = store.project_folder().filter(|folder| !scoped.is_empty() && folder.exists());
    let existing: HashSet<String> = folder.into_iter().flat_map(git::branches).collect();
    if existing.is_empty() {
        return found;
    }
    scoped.retain(|names, _| !names.iter().any(|name| existing.contains(name)));
    for (names, facts) in scoped {
        let names = names.join(", ");
        let finding = Finding::info("branch-gone", &store.path).at(facts[0].line);
        let finding = finding.with("branches", &*names).with("count", facts.len());
        let unscoped = |fact: &&Item| Edit {
            target: (*fact).into(),
            fields: Fields {
                fact: FactFields { branches: Some(Vec::new()), ..FactFields::default() },
                ..Fields::default()
            },
            base: None,
        };
        let widen = Action::Edit { items: facts.iter().map(unscoped).collect() };
        let archive = Action::Archive { items: facts.iter().map(|&fact| fact.into()).collect() };
        let diagnosis = Diagnosis::new(Area::Projects, finding).about(&names);
        found.push(Diagnosis {
            items: facts.iter().map(|fact| fact.id).collect(),
            ..diagnosis.offer("every-branch", Fix::act(widen)).offer("archive", Fix::act(archive))
        });
    }
    found
}

/// What one file of rules, which applies from `base`, says of `path`.
fn verdict(rules: &Path, base: &Path, path: &Path) -> Option<bool> {
    let mut builder = GitignoreBuilder::new(base);
    // Git passes over a pattern that it cannot read.
    disk::hint(rules)?.lines().for_each(|line| drop(builder.add_line(None, line)));
    let rules = builder.build().ok()?;
    let found = rules.matched_path_or_any_parents(path, false);
    (!found.is_none()).then(|| found.is_ignore())
}

fn is_ignored(path: &Path, root: &Path, home: &Home) -> bool {
    let config = home.folder_of("XDG_CONFIG_HOME", ".config").join("git");
    let named = |config: &Path| {
        let text = disk::hint(config)?;
        let mut settings = text.lines().filter_map(|line| line.split_once('='));
        let (_, file) = settings.rfind(|(key, _)| key.trim().eq_ignore_ascii_case("excludesfile"))?;
        Some(home.expand(file.trim().trim_matches('"')))
    };
    let personal = || named(&home.folder.join(".gitconfig")).or_else(|| named(&config.join("config")));
    let mut folders = path.ancestors().skip(1).take_while(|folder| folder.starts_with(root));
    folders
        .find_map(|folder| verdict(&folder.join(".gitignore"), folder, path))
        .or_else(|| verdict(&git::main_checkout(root)?.join(".git/info/exclude"), root, path))
        .or_else(|| verdict(&personal().unwrap_or(config.join("ignore")), root, path))
        .unwrap_or(false)
}

/// A private store that the next `git add` or commit would publish.
fn unignored(agents: Agents, store: &Store, home: &Home) -> Option<Diagnosis> {
    if !agents.iter().filter_map(|agent| agent.health()).any(|agent| agent.keeps_out_of_git(store)) {
        return None;
    }
    // A home that is itself a repository holds dotfiles, and a store may have a repository of its own.
    let root = git::root(store.project_folder()?).filter(|root| *root != home.folder)?;
    if !store.path.starts_with(root) || !store.path.exists() || store.path.join(".git").exists() {
        return None;
    }
    let is_ignored = is_ignored(store.index.as_ref()?, root, home);
    // No rule keeps out of a commit what git already tracks, and only git itself may change its index.
    if git::tracks(root, &store.path) {
        // Some people commit a store in order to share it, but they do not also tell git to ignore it.
        let severity = if is_ignored { Severity::Issue } else { Severity::Info };
        let finding =
            Finding { severity, ..Finding::issue("git-tracked", &store.path) }.with("repository", root);
        return Some(Diagnosis::new(Area::Safety, finding.with("folder", disk::relative(&store.path, root))));
    }
    if is_ignored {
        return None;
    }
    let finding = Finding::issue("not-git-ignored", &store.path).with("repository", root);
    Some(Diagnosis::new(Area::Safety, finding).offer("git-ignore", Fix::GitIgnore { store: store.id }))
}
