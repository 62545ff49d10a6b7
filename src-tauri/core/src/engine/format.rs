//! What the engine asks of a file format.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Prefixes, StoreTransaction};
use crate::disk::lock::Lock;
use crate::disk::{self, Node};
use crate::model::{Can, Fields, Finding, Gauge, Id, Item, OperationId, Refusal, Result, Store};
use crate::text::merge::{self, MergeUnit};

#[derive(Clone, Debug, Default)]
pub struct Listing {
    pub files: Vec<PathBuf>,
    /// The folders in which a new file could belong to the store.
    pub folders: Vec<PathBuf>,
    pub findings: Vec<Finding>,
}

/// What one file says.
#[derive(Clone, Debug, Default)]
pub struct Contents {
    pub items: Vec<Item>,
    pub findings: Vec<Finding>,
    pub gauges: Vec<Gauge>,
}

impl From<Item> for Contents {
    fn from(item: Item) -> Self {
        Self { items: vec![item], ..Self::default() }
    }
}

/// An item as it was and as it is. One side is absent if it was added or removed.
#[derive(Clone, Debug)]
pub struct ItemChange {
    pub before: Option<Item>,
    pub after: Option<Item>,
}

impl ItemChange {
    pub fn item(&self) -> &Item {
        self.after.as_ref().or(self.before.as_ref()).expect("a change has a side")
    }

    pub fn sides(&self) -> impl Iterator<Item = &Item> {
        self.before.iter().chain(&self.after)
    }
}

pub fn not_allowed<T>(what: Can) -> Result<T> {
    Err(Refusal::NotAllowed { what })
}

/// The rules of one sort of store. The methods that change it only draw up a plan, on a [`StoreTransaction`].
pub trait StoreFormat: std::any::Any + Send + Sync {
    /// The store's memory files that exist.
    fn list(&self, store: &Store) -> Listing {
        Listing::of_files([store.path.clone()])
    }

    /// Whether `path`, existing or not, is one of the store's memory files.
    fn holds(&self, store: &Store, path: &Path) -> bool {
        path == store.path
    }

    /// The folder that no link may lead out of. A store that is one file is wherever its link leads.
    fn boundary<'a>(&self, _store: &'a Store) -> Option<&'a Path> {
        None
    }

    fn limit(&self) -> u64 {
        disk::TRACK_LIMIT
    }

    fn merge_unit(&self) -> &'static MergeUnit {
        &merge::LINES
    }

    /// The text of its index as the owner measures it. The gauge and [`OpenStore::check_caps`] both count this.
    fn measured<'a>(&self, text: &'a str) -> Cow<'a, str> {
        text.into()
    }

    /// Whether the owner reads a bare CR as a line break.
    fn takes_bare_cr(&self) -> bool {
        false
    }

    /// A version of its file that is still in memory. Comparing the disk with that is quicker than reading it.
    fn recent(&self) -> Node {
        Node::Absent
    }

    /// The texts of the pieces of [`StoreFormat::merge_unit`].
    fn pieces(&self, text: &str) -> Vec<String> {
        (self.merge_unit().split)(text).into_iter().map(|piece| piece.text.into()).collect()
    }

    fn lock(&self, _store: &Store, _path: &Path) -> Option<Lock> {
        None
    }

    /// An entry's `slot` is its place among the pieces of [`StoreFormat::merge_unit`], and its source is that piece.
    fn read(&self, store: &Store, path: &Arc<Path>, text: &str) -> Contents;

    /// Items of two versions of a file, all that differ among them, if that is quicker than reading both whole.
    /// Their slots may be off.
    fn differing(&self, _store: &Store, _path: &Arc<Path>, _versions: [&Node; 2]) -> Option<[Vec<Item>; 2]> {
        None
    }

    /// What differs between two versions of a file besides its items: lines of an index, relations of a graph.
    fn changed_parts(&self, _store: &Store, _path: &Arc<Path>, _versions: [&Node; 2]) -> Vec<ItemChange> {
        Vec::new()
    }

    /// The items whose source `passes`, if that is quicker than reading the file whole. Their slots may be off.
    fn matching(
        &self,
        _store: &Store,
        _path: &Arc<Path>,
        _node: &Node,
        _passes: &dyn Fn(&str) -> bool,
    ) -> Option<Vec<Item>> {
        None
    }

    /// Whether an item still says what the person saw at `version`.
    fn is_as_seen(&self, item: &Item, version: Id) -> bool {
        item.version == version
    }

    /// The name by which other pieces of the store refer to an item, if they do.
    fn subject(&self, _store: &Store, _item: &Item) -> Option<String> {
        None
    }

    /// A file's text less what is only about items whose [`StoreFormat::subject`] is `gone`, if it could hold any such thing.
    fn without_subjects(
        &self,
        _store: &Store,
        _path: &Path,
        _text: &str,
        _gone: &dyn Fn(&str) -> bool,
    ) -> Option<String> {
        None
    }

    /// One piece that stands for two copies of it which differ. None if only the person can choose.
    fn reconcile(&self, _own: &str, _other: &str) -> Option<String> {
        None
    }

    /// A file's text with the project folders that it names moved, if it names any.
    fn repoint(&self, _text: &str, _prefixes: &Prefixes) -> Option<String> {
        None
    }

    /// The owner's own check of new text.
    fn scan(&self, _text: &str) -> Result<()> {
        Ok(())
    }

    /// The store that approving an item would put it in.
    fn destination(&self, _item: &Item) -> Result<Id> {
        not_allowed(Can::Approve)
    }

    fn add(&self, _transaction: &mut StoreTransaction, _fields: &Fields) -> Result<()> {
        Err(Refusal::CannotHold)
    }

    fn edit(&self, _transaction: &mut StoreTransaction, _item: &Item, _fields: &Fields) -> Result<()> {
        not_allowed(Can::Edit)
    }

    fn remove(&self, transaction: &mut StoreTransaction, item: &Item) -> Result<()> {
        if item.kind.is_file() {
            transaction.remove(&item.path)
        } else {
            transaction.entry_list(&item.path)?.take(item).map(drop)
        }
    }

    fn approve(
        &self,
        _transaction: &mut StoreTransaction,
        _item: &Item,
        _to: Id,
        _fields: &Fields,
    ) -> Result<()> {
        not_allowed(Can::Approve)
    }

    fn archive(&self, _transaction: &mut StoreTransaction, _item: &Item) -> Result<()> {
        not_allowed(Can::Archive)
    }

    fn restore(&self, _transaction: &mut StoreTransaction, _item: &Item, _to: Option<Id>) -> Result<()> {
        not_allowed(Can::Restore)
    }

    /// Puts items of one file back as they were just before an operation, and leaves the rest of the store alone.
    fn revert(
        &self,
        transaction: &mut StoreTransaction,
        path: &Path,
        changes: &[&ItemChange],
        operation: OperationId,
    ) -> Result<()> {
        transaction.revert_items(path, changes, operation)
    }

    /// Does what the steps so far have left in [`Overlay::put_off`], so that a batch goes through the store once.
    fn catch_up(&self, _transaction: &mut StoreTransaction) -> Result<()> {
        Ok(())
    }
}

impl Listing {
    /// Those of some fixed files that exist.
    pub fn of_files(files: impl IntoIterator<Item = PathBuf>) -> Self {
        let mut listing = Self::default();
        for file in files {
            listing.folders.extend(file.parent().map(PathBuf::from));
            listing.files.extend(file.symlink_metadata().is_ok().then_some(file));
        }
        listing
    }

    /// The files that `format` holds under the store's folder, to a depth. Hidden folders are passed over.
    pub fn of_folder(format: &dyn StoreFormat, store: &Store, depth: usize, follow_links: bool) -> Self {
        let mut listing = Self { folders: vec![store.path.clone()], ..Self::default() };
        let walk =
            walkdir::WalkDir::new(&store.path).min_depth(1).max_depth(depth).follow_links(follow_links);
        for entry in walk.into_iter().filter_entry(|entry| !is_passed_over(disk::name(entry.path()))) {
            match entry {
                // Such a name could be neither shown nor given back.
                Ok(entry) if entry.path().to_str().is_none() => {
                    let named = entry.path().parent().is_some_and(|parent| parent.to_str().is_some());
                    listing
                        .findings
                        .extend(named.then(|| {
                            Finding::issue("bad-name", Path::new(&*entry.path().to_string_lossy()))
                        }));
                }
                Ok(entry) if entry.file_type().is_dir() => {
                    listing.folders.extend((entry.depth() < depth).then(|| entry.into_path()));
                }
                Ok(entry) => {
                    listing.files.extend(format.holds(store, entry.path()).then(|| entry.into_path()))
                }
                Err(error) => match (error.path(), error.io_error()) {
                    (Some(path), Some(cause)) if cause.kind() != std::io::ErrorKind::NotFound => {
                        listing
                            .findings
                            .push(Finding::issue("dir-unreadable", path).with("cause", cause.to_string()));
                    }
                    _ => {}
                },
            }
        }
        listing
    }
}

pub fn is_passed_over(name: &str) -> bool {
    name.starts_with('.') || name == "node_modules"
}
