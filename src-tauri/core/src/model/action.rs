use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Base, Id, Item, Kind, OperationId, Phrase, Refusal, Result, Status};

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

/// The parts of an item that are being set. Those left out stay as they are.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Fields {
    pub text: Option<String>,
    /// A note's title in its index, or an entity's name.
    pub title: Option<String>,
    /// What follows a note's title on its index line.
    pub hook: Option<String>,
    /// A note's file name, without `.md`. Changing it renames the note.
    pub name: Option<String>,
    /// A new note's "Why" and "How to apply", which go after its text under the store's own labels.
    pub why: Option<String>,
    pub how: Option<String>,
    /// A note's description, or a fact's summary.
    pub description: Option<String>,
    /// A note's or entity's type.
    pub item_type: Option<String>,
    /// An empty list means every branch.
    pub branches: Option<Vec<String>>,
    pub dsh_only: Option<bool>,
    pub status: Option<Status>,
    /// `q1` to `q4`. An empty string clears this and the next two.
    pub quadrant: Option<String>,
    pub due: Option<String>,
    pub category: Option<String>,
    /// The project folder that a log entry is about.
    #[ts(skip)]
    pub cwd: Option<std::path::PathBuf>,
    /// The same, by the project's id.
    pub project: Option<Id>,
    /// The day of a new fact or log entry, as `YYYY-MM-DD`, if it is not today.
    pub date: Option<String>,
    /// What a new item is a copy of.
    #[serde(skip)]
    pub original: Option<Box<Original>>,
    /// The person has seen the credential warning and wants the text saved all the same.
    pub allow_credential: Option<bool>,
}

impl Fields {
    pub fn text(text: impl Into<String>) -> Self {
        Self { text: Some(text.into()), ..Self::default() }
    }

    /// Every part that is free text.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        let Self { text, title, hook, name, why, how, description, item_type, category, branches, .. } = self;
        let parts = [text, title, hook, name, why, how, description, item_type, category];
        parts.into_iter().flatten().chain(branches.iter().flatten()).map(String::as_str)
    }

    /// Refuses a part that items of this kind do not have, which their format would pass over without a word.
    pub fn check_for(&self, kind: Kind) -> Result<()> {
        use Kind::*;
        let parts: [(&str, bool, &[Kind]); 10] = [
            ("title", self.title.is_some(), &[Note, Entity, Skill]),
            ("hook", self.hook.is_some(), &[Note]),
            ("name", self.name.is_some(), &[Note]),
            ("why", self.why.is_some(), &[Note]),
            ("how", self.how.is_some(), &[Note]),
            ("description", self.description.is_some(), &[Note, Fact, Log, Suggestion]),
            ("type", self.item_type.is_some(), &[Note, Entity]),
            ("branch", self.branches.is_some(), &[Fact, Suggestion]),
            ("dsh-only", self.dsh_only.is_some(), &[Fact, Suggestion]),
            ("date", self.date.is_some(), &[Fact, Log]),
        ];
        match parts.into_iter().find(|(_, is_set, kinds)| *is_set && !kinds.contains(&kind)) {
            Some((part, ..)) => {
                Err(Refusal::Invalid { why: Phrase::new("invalid-part").with("value", part) })
            }
            None => Ok(()),
        }
    }
}

/// An item that is being moved or copied. The store that takes it keeps what it can of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Original {
    pub item: Item,
    /// A note's whole file.
    pub file: Option<String>,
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
