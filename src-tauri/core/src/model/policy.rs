//! What agents that write through Memtend may do to each store, and what they have asked for and not been given yet.

use std::path::PathBuf;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::sync::Arrival;
use super::verdict::Grounds;
use super::{Fields, Id, Item, Kind, Preferences, Role, Store, Target};

/// The strictest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Access {
    Read,
    /// Changes wait in the inbox.
    Propose,
    Write,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Policy {
    pub access: Access,
    /// The one client that writes at once, while the others propose. A note store has to name one.
    pub writer: Option<String>,
}

impl Policy {
    /// What steers an agent is proposed. What only records is written.
    pub fn usual(role: Role) -> Self {
        let steers = matches!(role.kind(), Kind::Fact | Kind::Note | Kind::Skill);
        Self { access: if steers { Access::Propose } else { Access::Write }, writer: None }
    }

    pub fn access_of(&self, client: &str, store: &Store) -> Access {
        let is_writer = match &self.writer {
            Some(name) => name.eq_ignore_ascii_case(client),
            None => store.role != Role::Notes,
        };
        if self.access == Access::Write && !is_writer { Access::Propose } else { self.access }
    }
}

impl Preferences {
    /// Of the policies that the person set for any of these stores.
    pub fn strictest_policy(&self, stores: &[Id]) -> Option<Policy> {
        let set = stores.iter().filter_map(|store| self.policies.get(store));
        set.min_by_key(|policy| (policy.access, policy.writer.is_none())).cloned()
    }
}

/// A change that an agent asks for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AgentRequest {
    Add(Id, Fields),
    Edit(Target, Fields),
    /// A freshly stamped entry takes the old one's place.
    Replace(Target, Fields),
    Archive(Target),
    Delete(Target),
    /// A call of one of the graph's tools.
    Graph(Id, serde_json::Value),
    /// No agent's request, but text that an import held back. The fields are what the person changes before letting it in.
    Import(Box<Withheld>, Fields),
    /// Nor is this: what another machine sent, and may not arrive unasked.
    Sync(Box<Arrival>, Fields),
}

/// Text of a backup that failed a scan, or that was once forgotten.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Withheld {
    pub store: Id,
    pub was_forgotten: bool,
    /// The text itself and, for a note, its lines in the index.
    pub parts: Vec<WithheldPart>,
}

/// A whole file, or one piece of a file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WithheldPart {
    pub path: PathBuf,
    pub text: String,
    /// The keys of the pieces that came after it, nearest first, so that it can go back to its place.
    pub precedes: Vec<Id>,
}

impl AgentRequest {
    pub fn target(&self) -> Option<Target> {
        match self {
            Self::Edit(target, _)
            | Self::Replace(target, _)
            | Self::Archive(target)
            | Self::Delete(target) => Some(*target),
            Self::Add(..) | Self::Graph(..) | Self::Import(..) | Self::Sync(..) => None,
        }
    }

    pub fn fields_mut(&mut self) -> Option<&mut Fields> {
        match self {
            Self::Add(_, fields)
            | Self::Edit(_, fields)
            | Self::Replace(_, fields)
            | Self::Import(_, fields)
            | Self::Sync(_, fields) => Some(fields),
            _ => None,
        }
    }
}

/// What approving a proposal does to its item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Intent {
    Add,
    Change,
    Archive,
    Delete,
}

impl Intent {
    pub fn brings_text(self) -> bool {
        matches!(self, Self::Add | Self::Change)
    }
}

/// A request that waits in the inbox.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Proposal {
    /// The history stores it under this name.
    pub wish: AgentRequest,
    pub intent: Intent,
    pub client: String,
    pub reason: Option<String>,
    /// Set if it comes from an audit.
    pub grounds: Option<Grounds>,
    pub time: Timestamp,
    /// The item as it would be or, if it would go, as it is; under an id of the proposal's own.
    pub item: Item,
    pub before: Option<Item>,
    /// A hash of the note's index line as it was, if this rewords it. The note's version does not cover that line.
    #[serde(default)]
    pub line_version: Option<Id>,
}
