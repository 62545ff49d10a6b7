//! What is where on the remote.
//!
//! ```text
//! memtend.json                                   the format
//! hidden                                         hashes of what some machine hides
//! global/claude/skills/…                         a store, by its agent and role
//! projects/git.example+ada+shop/claude/notes/…   the same, in a project
//! ```
//!
//! Beside a store's own files lie `.store.json`, which says what it is, and `.decisions`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::refusal;
use super::repository::{Entry, Oid, Repository};
use crate::disk::{NOTE_LIMIT, Node};
use crate::model::{Phrase, Result, Role};

const FORMAT: u32 = 1;
pub const MANIFEST: &str = "memtend.json";
pub const HIDDEN: &str = "hidden";
pub const DESCRIPTION: &str = ".store.json";
pub const DECISIONS: &str = ".decisions";
pub const GLOBAL: &str = "global";
pub const PROJECTS: &str = "projects";

#[derive(Serialize, Deserialize)]
struct Manifest {
    format: u32,
}

/// What another machine needs to find a store its place.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Description {
    pub agent: String,
    pub role: Role,
    pub label: Option<String>,
    /// The end of its path. It is a hint for its agent, and never a destination.
    pub path: String,
    /// How many times a person has confirmed a large deletion, so that no other machine asks again.
    pub wipes: u32,
}

pub fn json_file(value: &impl Serialize) -> Node {
    Node::of_text(serde_json::to_string_pretty(value).expect("plain data") + "\n", Node::NEW_MODE)
}

pub fn manifest() -> Node {
    json_file(&Manifest { format: FORMAT })
}

/// A file of sorted lines, which is absent if there are none.
pub fn lines_file(lines: &BTreeSet<String>) -> Node {
    if lines.is_empty() {
        return Node::Absent;
    }
    Node::of_text(lines.iter().map(|line| format!("{line}\n")).collect(), Node::NEW_MODE)
}

/// A name that is one folder on every system.
pub fn slug(name: &str) -> String {
    let spell = |c: char| match c {
        '/' | '+' => '+',
        _ if c.is_alphanumeric() || c == '.' || c == '_' => c,
        _ => '-',
    };
    name.to_lowercase().chars().map(spell).collect::<String>().trim_matches(['.', '-', '+']).into()
}

/// The folder that holds the stores of the project with this shared name.
pub fn project_folder(name: &str) -> String {
    format!("{PROJECTS}/{name}")
}

/// The name of the project that a store's folder is in.
pub fn project_in(folder: &str) -> Option<&str> {
    folder.strip_prefix(PROJECTS)?.split('/').nth(1)
}

pub fn is_within(path: &str, outer: &str) -> bool {
    Path::new(path).starts_with(outer)
}

/// A path as a store's folder and a name in it.
fn split(path: &str) -> Option<(&str, &str)> {
    let depth = match path.split('/').next()? {
        GLOBAL => 3,
        PROJECTS => 4,
        _ => return None,
    };
    let (at, _) = path.match_indices('/').nth(depth - 1)?;
    Some((&path[..at], &path[at + 1..]))
}

/// One store's files, by their names in its folder.
#[derive(Default)]
pub struct StoreFolder {
    pub files: BTreeMap<String, Entry>,
    description: Option<Entry>,
    decisions: Option<Entry>,
}

fn read_lines(repository: &Repository, entry: Option<&Entry>) -> Result<BTreeSet<String>> {
    let Some(entry) = entry else { return Ok(BTreeSet::new()) };
    Ok(repository.read(entry, 16 * NOTE_LIMIT)?.decoded().lines().map(String::from).collect())
}

impl StoreFolder {
    /// None for a store of a sort that this release does not know.
    pub fn description(&self, repository: &Repository) -> Result<Option<Description>> {
        let Some(entry) = &self.description else { return Ok(None) };
        Ok(serde_json::from_slice(repository.read(entry, NOTE_LIMIT)?.bytes()).ok())
    }

    pub fn decisions(&self, repository: &Repository) -> Result<BTreeSet<String>> {
        read_lines(repository, self.decisions.as_ref())
    }
}

/// The remote at one commit.
#[derive(Default)]
pub struct Tree {
    /// None before the first machine has sent anything.
    pub commit: Option<Oid>,
    pub has_manifest: bool,
    pub hidden: BTreeSet<String>,
    pub stores: BTreeMap<String, StoreFolder>,
}

impl Tree {
    /// Refuses a tree that a newer Memtend has written.
    pub fn of(repository: &Repository, commit: &str) -> Result<Self> {
        let files = repository.files(commit)?;
        let mut tree = Self { commit: Some(commit.into()), ..Self::default() };
        if let Some(entry) = files.get(MANIFEST) {
            match serde_json::from_slice::<Manifest>(repository.read(entry, NOTE_LIMIT)?.bytes()) {
                Ok(manifest) if manifest.format <= FORMAT => tree.has_manifest = true,
                _ => return Err(refusal(Phrase::new("sync-newer-format"))),
            }
        }
        tree.hidden = read_lines(repository, files.get(HIDDEN).filter(|entry| entry.is_file))?;
        for (path, entry) in files {
            let Some((folder, name)) = split(&path) else { continue };
            let store = tree.stores.entry(folder.into()).or_default();
            match name {
                DESCRIPTION if entry.is_file => store.description = Some(entry),
                DECISIONS if entry.is_file => store.decisions = Some(entry),
                _ => _ = store.files.insert(name.into(), entry),
            }
        }
        Ok(tree)
    }

    /// Whether `place` is a store's file, or a folder that has one.
    pub fn has_files_in(&self, place: &str) -> bool {
        match split(place) {
            Some((folder, name)) => self
                .stores
                .get(folder)
                .is_some_and(|store| store.files.keys().any(|file| is_within(file, name))),
            None => {
                self.stores.iter().any(|(folder, store)| is_within(folder, place) && !store.files.is_empty())
            }
        }
    }
}
