//! What agents that write through Memtend may do to each store, and what they have asked for and not been given yet.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Fields, Id, Item, Kind, Preferences, Role, Store, Target};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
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
}

impl Preferences {
    pub fn policy(&self, store: &Store) -> Policy {
        self.policies.get(&store.id).cloned().unwrap_or_else(|| Policy::usual(store.role))
    }

    pub fn access(&self, store: &Store, client: &str) -> Access {
        let Policy { access, writer } = self.policy(store);
        let is_writer = writer.map_or(store.role != Role::Notes, |name| name.eq_ignore_ascii_case(client));
        if access == Access::Write && !is_writer { Access::Propose } else { access }
    }
}

/// A change that an agent asks for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Wish {
    Add(Id, Fields),
    Edit(Target, Fields),
    /// A freshly stamped entry takes the old one's place.
    Replace(Target, Fields),
    Archive(Target),
    Delete(Target),
    /// A call of one of the graph's tools.
    Graph(Id, serde_json::Value),
}

impl Wish {
    pub fn target(&self) -> Option<Target> {
        match self {
            Self::Edit(target, _)
            | Self::Replace(target, _)
            | Self::Archive(target)
            | Self::Delete(target) => Some(*target),
            Self::Add(..) | Self::Graph(..) => None,
        }
    }

    pub fn fields_mut(&mut self) -> Option<&mut Fields> {
        match self {
            Self::Add(_, fields) | Self::Edit(_, fields) | Self::Replace(_, fields) => Some(fields),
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

/// A wish that waits in the inbox.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Proposal {
    pub wish: Wish,
    pub intent: Intent,
    pub client: String,
    pub reason: Option<String>,
    pub time: Timestamp,
    /// The item as it would be or, if it would go, as it is; under an id of the proposal's own.
    pub item: Item,
    pub before: Option<Item>,
}
