//! The key under which Claude Code keeps a project's memory: the name of its folder in `projects/`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use crate::disk::{self, git};

/// A longer key is cut here, and ends in a hash of the whole path.
const LONGEST: usize = 200;

/// Each UTF-16 unit that is not an ASCII letter or digit becomes a dash.
fn dashed(folder: &str) -> String {
    let spell = |c: char| std::iter::repeat_n(if c.is_ascii_alphanumeric() { c } else { '-' }, c.len_utf16());
    folder.chars().flat_map(spell).collect()
}

/// Java's hash of a string, without its sign, in base 36.
fn hash(folder: &str) -> String {
    let hash =
        folder.encode_utf16().fold(0_i32, |hash, unit| hash.wrapping_mul(31).wrapping_add(unit.into()));
    let mut rest = hash.unsigned_abs();
    let mut digits = Vec::new();
    while rest > 0 || digits.is_empty() {
        digits.extend(char::from_digit(rest % 36, 36));
        rest /= 36;
    }
    digits.into_iter().rev().collect()
}

/// The key of exactly this folder. See [`memory_key`] for the one whose memory Claude Code reads there.
pub fn key(folder: &str) -> String {
    let folder: String = if cfg!(target_os = "macos") { folder.nfc().collect() } else { folder.into() };
    let key = dashed(&folder);
    if key.len() <= LONGEST { key } else { format!("{}-{}", &key[..LONGEST], hash(&folder)) }
}

/// The key of the memory that Claude Code reads in `folder`. A repository's subfolders and worktrees all share one.
pub fn memory_key(folder: &Path) -> String {
    // A folder that is not here yet may become a repository of its own.
    if !folder.is_absolute() || !folder.is_dir() {
        return key(&folder.to_string_lossy());
    }
    let folder = disk::real(folder);
    key(&git::main_checkout(&folder).unwrap_or(folder).to_string_lossy())
}

/// Finds folders by their keys. A key cannot be decoded, so this looks at what is on the disk, listing each folder once.
#[derive(Default)]
pub struct FolderFinder {
    listings: HashMap<PathBuf, Vec<(String, PathBuf)>>,
}

impl FolderFinder {
    /// Every folder on the same disk as `home` that has this key, in order.
    pub fn folders(&mut self, home: &Path, key: &str) -> Vec<PathBuf> {
        let mut found = Vec::new();
        self.look_in(home.ancestors().last().unwrap_or(home), key, &mut found);
        found.sort();
        found
    }

    fn look_in(&mut self, parent: &Path, wanted: &str, found: &mut Vec<PathBuf>) {
        let listing = self.listings.entry(parent.into()).or_insert_with(|| {
            let paths = std::fs::read_dir(parent).into_iter().flatten().flatten().map(|entry| entry.path());
            paths.map(|path| (key(&path.to_string_lossy()), path)).collect()
        });
        let leads_there = |own: &str, child: &Path| match own.get(..LONGEST) {
            // Past the cut only the hash tells, so all that is below must be tried. Links could make that endless.
            Some(cut) => wanted.starts_with(cut) && !child.is_symlink(),
            None => wanted.strip_prefix(own).is_some_and(|rest| rest.is_empty() || rest.starts_with('-')),
        };
        let children: Vec<_> = listing
            .iter()
            .filter(|(own, child)| leads_there(own, child) && child.is_dir())
            .cloned()
            .collect();
        for (own, child) in children {
            if own == wanted {
                found.push(child);
            } else {
                self.look_in(&child, wanted, found);
            }
        }
    }
}
