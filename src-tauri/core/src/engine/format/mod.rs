//! What the engine asks of a file format: the little that each must answer, and the [`Capabilities`] that some have.

mod approving;
mod editing;
mod graph;
mod listing;
mod reading;
pub mod skills;

use std::path::Path;
use std::sync::Arc;

pub use approving::Approving;
pub use editing::{Editing, Made};
pub use graph::GraphSource;
pub use listing::{Listing, is_passed_over};
pub use reading::{Dialect, References, Shortcuts};

use crate::disk::lock::Lock;
use crate::disk::{self, Node};
use crate::model::{Can, Finding, Gauge, Item, Refusal, Result, Side, Store};
use crate::text::merge::{self, MergeUnit};

/// The rules of one sort of store.
pub trait StoreFormat: Send + Sync {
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

    fn lock(&self, _store: &Store, _path: &Path) -> Option<Lock> {
        None
    }

    /// An entry's `slot` is its place among the pieces of [`StoreFormat::merge_unit`], and its source is that piece.
    fn read(&self, store: &Store, path: &Arc<Path>, text: &str) -> Contents;

    fn merge_unit(&self) -> &'static MergeUnit {
        &merge::LINES
    }

    /// The texts of the pieces of [`StoreFormat::merge_unit`].
    fn pieces(&self, text: &str) -> Vec<String> {
        (self.merge_unit().split)(text).into_iter().map(|piece| piece.text.into()).collect()
    }

    /// With none, a store is only read.
    fn capabilities(&self) -> Capabilities<'_> {
        Capabilities::NONE
    }
}

/// What a format can do besides reading. It names those that it has, and takes the rest from [`Capabilities::NONE`].
pub struct Capabilities<'a> {
    /// Reached through a [`super::StoreTransaction`], which guards the text first.
    pub editing: &'a dyn Editing,
    pub approving: &'a dyn Approving,
    pub dialect: &'a dyn Dialect,
    pub references: &'a dyn References,
    pub shortcuts: &'a dyn Shortcuts,
    pub notes: Option<NoteShape>,
    pub skills: Option<&'a dyn skills::Loader>,
    pub graph: Option<&'a dyn GraphSource>,
    pub secrets: Option<&'a dyn Secrets>,
}

/// Stands in for a capability that a format lacks, by taking each of its defaults.
struct Lacking;

impl Editing for Lacking {}
impl Approving for Lacking {}
impl Dialect for Lacking {}
impl References for Lacking {}
impl Shortcuts for Lacking {}

impl Capabilities<'_> {
    pub const NONE: Self = Self {
        editing: &Lacking,
        approving: &Lacking,
        dialect: &Lacking,
        references: &Lacking,
        shortcuts: &Lacking,
        notes: None,
        skills: None,
        graph: None,
        secrets: None,
    };
}

/// The frontmatter that the notes of a store have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoteShape {
    /// Flat, with `created` and `updated`, and held to a schema.
    Dated,
    /// YAML, with no dates of its own.
    Undated,
}

/// For files that may hold secrets, of which the history keeps only what a change is about.
pub trait Secrets {
    /// What may be kept of one version of a file, given the other.
    fn redacted(&self, node: &Node, other: &Node) -> Node;

    /// Carries a change between two redacted versions over to the file. The order is base, wanted, current.
    fn carry(&self, path: &Path, versions: [&Node; 3], prefer: Option<Side>) -> Result<Node>;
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
