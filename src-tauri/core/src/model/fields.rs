//! What is typed for an item. In JSON the parts stand side by side, whatever their kind.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Id, Item, Kind, Phrase, Refusal, Result, Status};

/// The parts of an item that are being set. Those left out stay as they are.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Fields {
    pub text: Option<String>,
    /// A note's title in its index, or an entity's name.
    pub title: Option<String>,
    #[serde(flatten)]
    pub note: NoteFields,
    /// A note's description, or a fact's summary.
    pub description: Option<String>,
    /// A note's or entity's type.
    pub item_type: Option<String>,
    #[serde(flatten)]
    pub fact: FactFields,
    #[serde(flatten)]
    pub todo: TodoFields,
    #[serde(flatten)]
    pub stamp: StampFields,
    /// What a new item is a copy of.
    #[serde(skip)]
    pub original: Option<Box<Original>>,
    /// The person has seen the credential warning and wants the text saved all the same.
    pub allow_credential: Option<bool>,
}

/// What only a note has.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct NoteFields {
    /// What follows a note's title on its index line.
    pub hook: Option<String>,
    /// A note's file name, without `.md`. Changing it renames the note.
    pub name: Option<String>,
    /// A new note's "Why" and "How to apply", which go after its text under the store's own labels.
    pub why: Option<String>,
    pub how: Option<String>,
}

/// Who is told a fact.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct FactFields {
    /// An empty list means every branch.
    pub branches: Option<Vec<String>>,
    pub dsh_only: Option<bool>,
}

/// What only a todo has.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct TodoFields {
    pub status: Option<Status>,
    /// `q1` to `q4`. An empty string clears this and the next two.
    pub quadrant: Option<String>,
    pub due: Option<String>,
    pub category: Option<String>,
}

/// Where and when a new fact or log entry is stamped.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct StampFields {
    /// The project folder that a log entry is about.
    #[ts(skip)]
    pub cwd: Option<std::path::PathBuf>,
    /// The same, by the project's id.
    pub project: Option<Id>,
    /// The day of a new fact or log entry, as `YYYY-MM-DD`, if it is not today.
    pub date: Option<String>,
}

impl Fields {
    pub fn text(text: impl Into<String>) -> Self {
        Self { text: Some(text.into()), ..Self::default() }
    }

    /// Every part that is free text.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        let NoteFields { hook, name, why, how } = &self.note;
        let shared = [&self.text, &self.title, &self.description, &self.item_type];
        let parts = shared.into_iter().chain([hook, name, why, how, &self.todo.category]);
        parts.flatten().chain(self.fact.branches.iter().flatten()).map(String::as_str)
    }

    /// Refuses a part that items of this kind do not have, which their format would pass over without a word.
    pub fn check_for(&self, kind: Kind) -> Result<()> {
        use Kind::*;
        let parts: [(&str, bool, &[Kind]); 10] = [
            ("title", self.title.is_some(), &[Note, Entity, Skill, Document]),
            ("hook", self.note.hook.is_some(), &[Note]),
            ("name", self.note.name.is_some(), &[Note]),
            ("why", self.note.why.is_some(), &[Note]),
            ("how", self.note.how.is_some(), &[Note]),
            ("description", self.description.is_some(), &[Note, Fact, Log, Suggestion, Document]),
            ("type", self.item_type.is_some(), &[Note, Entity]),
            ("branch", self.fact.branches.is_some(), &[Fact, Suggestion]),
            ("dsh-only", self.fact.dsh_only.is_some(), &[Fact, Suggestion]),
            ("date", self.stamp.date.is_some(), &[Fact, Log]),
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
