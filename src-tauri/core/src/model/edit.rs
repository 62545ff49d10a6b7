//! What an edit started from, and how it can collide with a change made since.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Fields, Id, Item};

/// A part of an item that a person types. Each has the name of its place in [`Fields`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "ItemPart")]
pub enum Part {
    Text,
    /// A note's description, or a fact's summary.
    Description,
    /// A note's title in its index, or an entity's name.
    Title,
    Hook,
    Name,
    ItemType,
}

/// What each part said when the person began to change it.
pub type Base = BTreeMap<Part, String>;

impl Fields {
    pub fn part_mut(&mut self, part: Part) -> &mut Option<String> {
        match part {
            Part::Text => &mut self.text,
            Part::Description => &mut self.description,
            Part::Title => &mut self.title,
            Part::Hook => &mut self.note.hook,
            Part::Name => &mut self.note.name,
            Part::ItemType => &mut self.item_type,
        }
    }
}

impl Item {
    /// Its [`Part::Description`]. Unlike [`Item::description`], this covers a suggestion's summary too.
    pub fn summary(&self) -> Option<&str> {
        self.description().or_else(|| self.tags()?.summary.as_deref())
    }
}

/// The person and someone else changed the same lines of one part of an item.
///
/// To settle it, send one of the three outcomes as a new edit whose base is `current`. Whatever has changed again by
/// then is merged like any other change, so a choice never covers lines that the person did not see.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct EditConflict {
    /// The item, by the id that the edit gave.
    pub item: Id,
    pub part: Part,
    /// The whole part, as it is saved now.
    pub current: String,
    pub lines: Vec<ConflictingLines>,
    /// The whole part with both sides' other changes merged, and these lines as the person typed them.
    pub keeping_mine: String,
    pub keeping_theirs: String,
    /// Absent for a name, title or type, of which an item has only one.
    pub keeping_both: Option<String>,
}

/// The two versions of one place. An empty one removed it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct ConflictingLines {
    pub mine: String,
    pub theirs: String,
}
