//! Joining a store's files to those that are there already. Nothing is doubled, and nothing is replaced unasked.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{ImportChoices, Skipped, contents};
use crate::disk::{self, Node};
use crate::model::{Id, Item, Kind, Phrase, Refusal, Result, shortened};
use crate::owner::Desk;
use crate::text::merge::Identity;
use crate::text::{fingerprint, invisible};

/// The most characters of each side of a conflict that are shown.
const SHOWN: usize = 4000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Keep {
    Current,
    Imported,
    /// The imported one goes beside the current one.
    Both,
}

/// One note, todo or skill that says one thing here and another in the backup.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Clash {
    pub id: Id,
    pub place: Phrase,
    pub path: PathBuf,
    pub current: String,
    pub imported: String,
    /// Absent until the person has chosen.
    pub keep: Option<Keep>,
}

/// The files that are on their way to one store, by the paths that they would have there.
pub struct Cargo {
    pub store: Id,
    pub files: BTreeMap<PathBuf, Node>,
    /// The [`gist`] of each item that the store had to begin with, so that what was archived or renamed
    /// there does not come back.
    pub held: HashSet<Id>,
}

/// What makes two items the same, in whichever file and under whichever date they are. Logs may repeat themselves.
pub fn gist(item: &Item) -> Option<Id> {
    match item.kind {
        Kind::Fact => Some(
            fingerprint(&item.text).and(item.tags().map_or(String::new(), |tags| tags.branches.join(","))),
        ),
        Kind::Note => Some(item.version),
        _ => None,
    }
}

#[derive(Default)]
pub struct Remarks {
    pub clashes: Vec<Clash>,
    pub skipped: Vec<Skipped>,
}

/// Files that come and go as one: a note, or a skill. Each is named from their root, which may be the file itself.
pub type Bundle<'a> = [(&'a str, &'a Node)];

pub fn inside(root: &Path, name: &str) -> PathBuf {
    if name.is_empty() { root.into() } else { root.join(name) }
}

/// `a.md`, `a-2.md`, `a-3.md`.
pub fn numbered(path: &Path, nth: usize) -> PathBuf {
    let name = disk::name(path);
    let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
    if nth == 1 { path.into() } else { path.with_file_name(format!("{stem}-{nth}{extension}")) }
}

/// The first of a path's numbered places that holds the bundle, or else is free; and whether it holds it.
pub fn seek(desk: &mut Desk, root: &Path, bundle: &Bundle) -> Result<(PathBuf, bool)> {
    for place in (1..).map(|nth| numbered(root, nth)) {
        let there =
            bundle.iter().map(|(name, _)| desk.node(&inside(&place, name))).collect::<Result<Vec<_>>>()?;
        let same = there.iter().eq(bundle.iter().map(|(_, node)| *node));
        if same || there.iter().all(Node::is_absent) {
            return Ok((place, same));
        }
    }
    unreachable!("some number is free")
}

/// Names a conflict by where it is and by what the backup says there.
pub fn question(path: &Path, imported: &[u8]) -> Id {
    Id::of_path(path).and(imported)
}

pub struct Merge<'a, 'd> {
    pub desk: Desk<'d>,
    pub choices: &'a ImportChoices,
    /// The text is new to this machine, so the scans and the caps apply. Memory that only moves is never dropped.
    pub is_new: bool,
    pub remarks: Remarks,
}

impl Merge<'_, '_> {
    /// What is here stays until the person says otherwise.
    pub(super) fn ask(&mut self, id: Id, path: &Path, current: &str, imported: &str) -> Keep {
        let keep = self.choices.of(id);
        let [current, imported] = [current, imported].map(|text| invisible::reveal(&shortened(text, SHOWN)));
        let place = self.desk.store.place();
        self.remarks.clashes.push(Clash { id, place, path: path.into(), current, imported, keep });
        keep.unwrap_or(Keep::Current)
    }

    /// Whether a text passes the guard. One that does not is noted.
    pub(super) fn admits(&mut self, path: &Path, text: &str, old: &str) -> bool {
        let Some(Err(refusal)) = self.is_new.then(|| self.desk.admit(text, old)) else { return true };
        let overrule =
            matches!(refusal, Refusal::Credential { .. }).then(|| question(path, text.as_bytes()).and("!"));
        let overruled = overrule.is_some_and(|id| self.choices.each.get(&id) == Some(&Keep::Imported));
        if !overruled {
            self.remarks.skipped.push(Skipped { overrule, ..Skipped::new(path, refusal.phrase()) });
        }
        overruled
    }

    pub fn file(&mut self, cargo: &Cargo, path: &Path) -> Result<()> {
        let (node, store) = (&cargo.files[path], self.desk.store);
        let by_line = self.desk.shelf.keeper.grain().identity == Identity::Line;
        match node.text() {
            Some(text) if store.role.kind() == Kind::Scratch => self.scratch(path, text),
            Some(_) if !by_line => self.entries(cargo, path),
            Some(_) if store.index.as_deref() == Some(path) => self.index(cargo, path),
            _ if cargo.held.contains(&Id::of(node.bytes())) => Ok(()),
            _ => self.bundle(path, &[("", node)]),
        }
    }

    /// The pad is one free text, so the other one is added below it.
    fn scratch(&mut self, path: &Path, text: &str) -> Result<()> {
        self.desk.rewrite(path, |own| match own {
            _ if own.contains(text.trim()) => own.into(),
            _ if text.contains(own.trim()) => text.into(),
            _ => format!("{}\n\n{text}", own.trim_end()),
        })
    }

    pub fn bundle(&mut self, root: &Path, bundle: &Bundle) -> Result<()> {
        let (spare, is_there) = seek(&mut self.desk, root, bundle)?;
        let (main, node) = (inside(root, bundle[0].0), bundle[0].1);
        // A pending skill is checked when it is approved, as any other is.
        let is_skill = self.desk.store.role.kind() == Kind::Skill;
        if is_there || !is_skill && !self.admits(&main, node.text().unwrap_or(""), "") {
            return Ok(());
        }
        let keep = if spare == root {
            Keep::Both
        } else {
            let current = self.desk.node(&main)?;
            self.ask(question(root, node.bytes()), &main, &current.decoded(), &node.decoded())
        };
        let place = match keep {
            Keep::Current => return Ok(()),
            Keep::Both if is_skill || contents::belongs(self.desk.shelf, &spare) => &spare,
            // Under another name, no agent would read it.
            Keep::Both => return Err(Refusal::Exists { path: root.into() }),
            Keep::Imported => {
                let stays = |old: &PathBuf| bundle.iter().any(|(name, _)| inside(root, name) == *old);
                contents::walk(root).filter(|old| !stays(old)).try_for_each(|old| self.desk.remove(&old))?;
                root
            }
        };
        bundle.iter().try_for_each(|&(name, node)| {
            let path = inside(place, name);
            let old = self.desk.node(&path)?;
            self.desk.set(&path, if old.is_file() { old.holding(node.bytes()) } else { node.clone() })
        })
    }
}

impl Cargo {
    /// The index comes last, since its lines follow what became of the notes.
    pub fn in_order<'a>(&'a self, store: &'a crate::model::Store) -> impl Iterator<Item = &'a PathBuf> {
        let index = store.index.as_ref().filter(|index| self.files.contains_key(*index));
        self.files.keys().filter(move |path| Some(*path) != index).chain(index)
    }
}
