use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Base, Fields, Id, Item, OperationId};

/// A wanted change, as plain data. In a batch, each item succeeds or is refused alone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "action", rename_all = "snake_case")]
#[ts(optional_fields)]
#[expect(clippy::large_enum_variant, reason = "one is made for each call, and none is kept")]
pub enum Action {
    /// Approves what is suggested, and keeps what is already saved.
    Approve {
        items: Vec<Approval>,
    },
    /// Rejects what is suggested, and reverts what is already saved.
    Reject {
        items: Vec<Target>,
    },
    /// Hides items from the inbox for a week.
    Later {
        items: Vec<Target>,
    },
    Archive {
        items: Vec<Target>,
    },
    /// `to` names the list for a todo whose project the archive did not keep.
    Restore {
        items: Vec<Target>,
        to: Option<Id>,
    },
    Delete {
        items: Vec<Target>,
    },
    Add {
        store: Id,
        fields: Fields,
    },
    Edit {
        items: Vec<Edit>,
    },
    /// Saves the scratch pad. `base` is the text that was loaded; later outside changes are merged in.
    Scratch {
        text: String,
        base: Option<String>,
    },
    /// Undoes an operation, or else the person's latest that is not yet undone.
    Undo {
        operation: Option<OperationId>,
        prefer: Option<Side>,
    },
    /// Puts one item back as it was just before an operation.
    BringBack {
        operation: OperationId,
        item: Id,
    },
    /// Puts a whole store back as it was just before an operation.
    Rewind {
        store: Id,
        operation: OperationId,
    },
}

/// An item to act on. With a `version`, the action is refused if the item has changed since.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Target {
    pub id: Id,
    pub version: Option<Id>,
}

impl From<Id> for Target {
    fn from(id: Id) -> Self {
        Self { id, version: None }
    }
}

impl From<&Item> for Target {
    fn from(item: &Item) -> Self {
        Self { id: item.id, version: Some(item.version) }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Approval {
    #[serde(flatten)]
    pub target: Target,
    /// What the person changed first.
    pub fields: Option<Fields>,
    /// What those changes started from, as in an [`Edit`].
    pub base: Option<Base>,
    /// Another store than the one suggested.
    pub to: Option<Id>,
    /// An outdated item to archive in the same operation.
    pub replaces: Option<Target>,
}

impl From<Target> for Approval {
    fn from(target: Target) -> Self {
        Self { target, fields: None, base: None, to: None, replaces: None }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Edit {
    #[serde(flatten)]
    pub target: Target,
    pub fields: Fields,
    /// What the edit started from. If the item has changed since, the two are merged, and the target's version only
    /// says whether the person has seen that change.
    pub base: Option<Base>,
}

/// Which side wins where an undo overlaps later work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    /// What the undo would put back.
    Wanted,
    /// What is on disk now.
    Current,
}
