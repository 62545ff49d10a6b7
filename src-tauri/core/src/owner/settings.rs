//! Files that are no memory and that Memtend changes when asked: agents' settings, a project's `.gitignore`.
//!
//! They go through the write path as one store that lists nothing. They may hold secrets, so
//! only what a change is about is kept in the history or shown.

mod members;
mod undo;

use std::path::Path;
use std::sync::Arc;

pub use members::{lost, redacted, shown};
pub use undo::carry;

use super::{Contents, Keeper, Listing, Shelf, dsh};
use crate::disk::lock::{Lock, LockKind};
use crate::disk::{self, Home};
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
