//! The three versions of each file that differs. A file that cannot be read on either side is left alone, so that it
//! is never taken for deleted and never written over.

use std::collections::{BTreeMap, BTreeSet};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::{Merger, set_base};
use crate::disk::{self, Node, platform};
use crate::engine::{OpenStore, misread};
use crate::features::sync::pair::Pair;
use crate::features::sync::refusal;
use crate::features::sync::repository::{Entry, Oid, oid_of};
use crate::features::sync::state::Version;
use crate::features::transfer::{StoreFiles, is_plain, may_be_in_skill};
use crate::model::{Kind, Phrase, Refusal, Result};

/// The permissions of a script that arrives.
pub const RUNNABLE: u32 = 0o700;

pub struct File {
    pub name: String,
    pub path: PathBuf,
    pub base: Node,
    pub here: Node,
    pub there: Node,
    pub oid_there: Option<Oid>,
}

fn is_skills(open_store: &OpenStore) -> bool {
    open_store.store.role.kind() == Kind::Skill
}

/// A skill that arrives waits in the history with all its files, so even its pictures have to be small.
fn limit(open_store: &OpenStore, path: &Path) -> u64 {
    if is_skills(open_store) { disk::NOTE_LIMIT } else { open_store.limit(path) }
}

/// Whether a store may have a file of this name. The remote may say anything.
fn is_allowed(pair: &Pair, name: &str) -> bool {
    let OpenStore { store, format, .. } = &*pair.open_store;
    let path = pair.path_of(name);
    is_plain(name)
        && !name.contains(char::is_control)
        && platform::check_name(&path).is_ok()
        && (format.holds(store, &path) || is_skills(&pair.open_store) && may_be_in_skill(name))
}

/// The link that a path leads through. What is behind it belongs to whatever put it there.
fn link_to<'p>(pair: &Pair, path: &'p Path) -> Option<&'p Path> {
    path.ancestors().take_while(|part| *part != pair.root()).find(|part| part.is_symlink())
}

/// Refuses a memory file that its agent would misread.
fn legible(open_store: &OpenStore, path: &Path, node: Node) -> Result<Node> {
    if node == Node::Folder {
        return Err(Refusal::TooLarge { path: path.into(), limit: limit(open_store, path) });
    }
    let dialect = open_store.format.capabilities().dialect;
    let is_damaged = || node.text().is_some_and(|text| !dialect.can_split(text));
    let damage = || is_damaged().then(|| refusal(Phrase::new("sync-stays-damaged")));
    match misread::hindrance(open_store, path, &node).or_else(damage) {
        Some(cause) if open_store.format.holds(&open_store.store, path) => Err(cause),
        _ => Ok(node),
    }
}

fn read_here(pair: &Pair, path: &Path) -> Result<(Node, Oid)> {
    let open_store = &pair.open_store;
    let (mut node, _) = Node::read_through(path, limit(open_store, path))?;
    // Some disks call every file runnable.
    if node.is_runnable() && !is_skills(open_store) {
        node = Node::file(node.bytes(), Node::NEW_MODE);
    }
    let oid = oid_of(&pair.portable(&node));
    Ok((legible(open_store, path, node)?, oid))
}

impl Merger<'_> {
    /// The store's files by name. A store of which some folder cannot be listed is refused.
    fn listed(&self) -> Result<BTreeMap<String, PathBuf>> {
        let open_store = &self.pair.open_store;
        let mut found = StoreFiles::of(open_store);
        found.files.retain(|path| is_skills(open_store) || open_store.format.holds(&open_store.store, path));
        if let Some(why) = found.unlisted.into_values().next() {
            return Err(refusal(why));
        }
        Ok(found.files.into_iter().map(|path| (self.pair.name_of(&path), path)).collect())
    }

    /// The files that are not the same on both sides. Those that are get their bases at once.
    pub(super) fn differing(&mut self, remote: &BTreeMap<String, Entry>) -> Result<Vec<File>> {
        let pair = self.pair;
        let listed = self.listed()?;
        let survey = self.around.snapshot.catalog.survey();
        let readable = listed.par_iter().filter(|(_, path)| !survey.hides(path));
        let mut read: BTreeMap<&String, _> =
            readable.map(|(name, path)| (name, read_here(pair, path))).collect();

        let names: BTreeSet<&String> =
            listed.keys().chain(remote.keys()).chain(self.base.files.keys()).collect();
        let mut files = Vec::new();
        for name in names {
            let here = read.remove(name);
            let entry = remote.get(name);
            if let (Some(Ok((node, oid))), Some(entry)) = (&here, entry)
                && node.is_file()
                && *oid == entry.oid
                && !self.needs_base(name, entry)
            {
                self.agree(name, Some(Version::Whole(entry.oid.clone())));
                continue;
            }
            let path = pair.path_of(name);
            if !is_allowed(pair, name) || entry.is_some_and(|entry| !entry.is_file) {
                let why = Phrase::new("sync-stays-name").with("name", crate::text::invisible::reveal(name));
                self.stay("", Some(why));
                continue;
            }
            if survey.hides_with_copies(&path) {
                self.stay(name, None);
                continue;
            }
            if let Some(link) = link_to(pair, &path) {
                self.stay(name, None);
                self.stay(&pair.name_of(link), Some(Phrase::new("sync-stays-link")));
                continue;
            }
            let here = match here {
                Some(read) => read.map(|(node, _)| node),
                None => self.unlisted(name, &path, &listed),
            };
            let there = match entry {
                Some(entry) => legible(&pair.open_store, &path, self.read_there(entry, &path)?),
                None => Ok(Node::Absent),
            };
            match (here, there) {
                // A file that is gone from both sides is kept among them, since it may have been renamed on each.
                (Ok(here), Ok(there)) => {
                    let base = self.read_base(name)?;
                    let oid_there = entry.map(|entry| entry.oid.clone());
                    files.push(File { name: name.clone(), path, base, here, there, oid_there });
                }
                (Err(cause), _) | (_, Err(cause)) => self.stay(name, Some(cause.phrase())),
            }
        }
        Ok(files)
    }

    /// Whether a file that is the same on both sides may have lost an item that was forgotten, and lives on elsewhere.
    fn needs_base(&self, name: &str, entry: &Entry) -> bool {
        let is_other = |base: &Version| *base != Version::Whole(entry.oid.clone());
        self.around.follows_forget && self.base.files.get(name).is_some_and(is_other)
    }

    fn agree(&mut self, name: &str, version: Option<Version>) {
        if self.base.files.get(name) != version.as_ref() {
            set_base(&mut self.merged.pulled, name, version.clone());
            set_base(&mut self.merged.pushed, name, version);
        }
    }

    /// A file that the store does not list is absent only if nothing is in its place.
    fn unlisted(&self, name: &str, path: &Path, listed: &BTreeMap<String, PathBuf>) -> Result<Node> {
        // On a disk that is blind to case, a file that was renamed from `a.md` to `A.md` still answers to both.
        let was_recased = || {
            self.base.files.contains_key(name) && listed.keys().any(|other| other.eq_ignore_ascii_case(name))
        };
        match path.symlink_metadata() {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Node::Absent),
            Err(error) => Err(Refusal::io(path, &error)),
            Ok(_) if was_recased() => Ok(Node::Absent),
            Ok(_) => Err(Refusal::Exists { path: path.into() }),
        }
    }

    fn read_there(&self, entry: &Entry, path: &Path) -> Result<Node> {
        let open_store = &self.pair.open_store;
        let node = self.around.repository.read(entry, limit(open_store, path))?;
        if node.is_file() && entry.is_runnable && is_skills(open_store) {
            return Ok(Node::file(node.bytes(), RUNNABLE));
        }
        Ok(self.pair.local(node))
    }

    /// A base that the remote no longer has is absent. Then nothing counts as deleted.
    fn read_base(&self, name: &str) -> Result<Node> {
        Ok(match self.base.files.get(name) {
            None => Node::Absent,
            Some(Version::Whole(oid)) => {
                self.pair.local(self.around.repository.find(oid, u64::MAX)?.unwrap_or_default())
            }
            Some(Version::Pieces(pieces)) => {
                let pieces: Vec<&str> = pieces.iter().map(String::as_str).collect();
                Node::of_text((self.pair.open_store.format.merge_unit().join)(&pieces), Node::NEW_MODE)
            }
        })
    }
}
