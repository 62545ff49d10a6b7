//! What some formats know about their text, beyond its items.

use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;

use super::ItemChange;
use crate::disk::Node;
use crate::engine::catalog::Catalog;
use crate::model::{Id, Item, Store};

/// Where the owner reads its text in a way of its own.
pub trait Dialect {
    /// Whether the owner reads a bare CR as a line break.
    fn takes_bare_cr(&self) -> bool {
        false
    }

    /// The text of its index as the owner measures it. The gauge and the cap's guard both count this.
    fn measured<'a>(&self, text: &'a str) -> Cow<'a, str> {
        text.into()
    }

    /// Whether an item says again what the person corrected, going by the owner's own record of corrections.
    fn has_returned(&self, _catalog: &Catalog, _item: &Item) -> bool {
        false
    }

    /// One piece that stands for two copies of it which differ. None if only the person can choose.
    fn reconcile(&self, _own: &str, _other: &str) -> Option<String> {
        None
    }

    /// `own` with the `wanted` pieces of `other`, where a piece's place is part of what it says. None leaves it to dates.
    fn united(&self, _own: &str, _other: &str, _wanted: &[usize]) -> Option<String> {
        None
    }

    /// What two copies of a piece have in common, where each machine gives its copy a key of its own.
    fn twin_key(&self, _piece: &str) -> Option<Id> {
        None
    }

    /// False for a file that is so damaged that its pieces cannot be told apart.
    fn can_split(&self, _text: &str) -> bool {
        true
    }
}

/// For text that refers to items: the lines of an index, the relations of a graph.
pub trait References {
    /// What differs between two versions of a file besides its items: lines of an index, relations, headings.
    fn changed_parts(&self, _store: &Store, _path: &Arc<Path>, _versions: [&Node; 2]) -> Vec<ItemChange> {
        Vec::new()
    }

    /// The name by which other pieces of the store refer to an item, if they do.
    fn subject(&self, _store: &Store, _item: &Item) -> Option<String> {
        None
    }

    /// A file's text less what is only about items whose [`Self::subject`] is `gone`, if it could hold any such thing.
    fn without_subjects(
        &self,
        _store: &Store,
        _path: &Path,
        _text: &str,
        _gone: &dyn Fn(&str) -> bool,
    ) -> Option<String> {
        None
    }
}

/// Ways round reading a large file whole. None changes an answer.
pub trait Shortcuts {
    /// A version of its file that is still in memory. Comparing the disk with that is quicker than reading it.
    fn recent(&self) -> Node {
        Node::Absent
    }

    /// Items of two versions of a file, all that differ among them, if that is quicker than reading both whole.
    /// Their slots may be off.
    fn differing(&self, _store: &Store, _path: &Arc<Path>, _versions: [&Node; 2]) -> Option<[Vec<Item>; 2]> {
        None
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
}
