//! Files that are no memory and that Memtend changes when asked: agents' settings, a project's `.gitignore`.
//!
//! They go through the write path as one store that lists nothing. They may hold secrets, so the
//! history keeps only the lines that changed, and a hash in place of each other line.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use super::{Contents, Keeper, Listing, Shelf, dsh};
use crate::disk::lock::{Lock, LockKind};
use crate::disk::{self, Home, Node};
use crate::model::{Id, Role, Store};

pub fn store_id() -> Id {
    Id::of("settings")
}

pub(super) fn shelf(home: &Home) -> Shelf {
    let store = Store { id: store_id(), ..Store::new("Memtend", Role::Settings, home.folder.clone()) };
    Shelf { store, keeper: Box::new(SettingsFiles), owner: &dsh::Dsh, found: false }
}

struct SettingsFiles;

impl Keeper for SettingsFiles {
    fn list(&self, _: &Store) -> Listing {
        Listing::default()
    }

    fn holds(&self, _: &Store, _: &Path) -> bool {
        false
    }

    /// dsh's own editor locks a profile by its `package.json`.
    fn lock(&self, _: &Store, path: &Path) -> Option<Lock> {
        let in_profile = disk::name(path) == dsh::PATCH && path.ancestors().nth(2)?.ends_with("profiles");
        in_profile.then(|| Lock {
            rank: 3,
            path: path.with_file_name("package.json.lock"),
            kind: LockKind::Exclusive,
        })
    }

    fn read(&self, _: &Store, _: &Arc<Path>, _: &str) -> Contents {
        Contents::default()
    }
}

fn stand_in(line: &str) -> String {
    format!("\u{1}{}\n", Id::of(line))
}

fn lines(node: &Node) -> impl Iterator<Item = &str> {
    node.text().unwrap_or_default().split_inclusive('\n')
}

/// `node` with a stand-in for each line that `other` has too.
pub fn redacted(node: &Node, other: &Node) -> Node {
    let shared: HashSet<&str> = lines(other).collect();
    let kept = lines(node).map(|line| if shared.contains(line) { stand_in(line) } else { line.into() });
    if node.text().is_some() { node.holding(kept.collect::<String>()) } else { node.clone() }
}

/// A redacted file with the lines that `current` still has filled back in.
pub fn filled(node: &Node, current: &Node) -> Node {
    let known: HashMap<String, &str> = lines(current).map(|line| (stand_in(line), line)).collect();
    let whole = lines(node).map(|line| known.get(line).copied().unwrap_or(line));
    if node.text().is_some() { node.holding(whole.collect::<String>()) } else { node.clone() }
}
