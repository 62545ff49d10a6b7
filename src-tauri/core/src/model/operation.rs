use std::path::PathBuf;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Id, Phrase, Refusal};

pub type OperationId = i64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Actor {
    Person,
    /// An agent that wrote through Memtend.
    Agent,
    /// Any other program.
    Outside,
}

/// A plan that was committed, or an outside change that was seen: a row of the history.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Operation {
    pub id: OperationId,
    #[ts(type = "string")]
    pub time: Timestamp,
    pub actor: Actor,
    pub summary: Phrase,
    /// The title of the first item that it touched.
    pub sample: String,
    pub paths: Vec<PathBuf>,
    pub stores: Vec<Id>,
    pub weight: Weight,
    pub undoes: Option<OperationId>,
    pub undone_by: Option<OperationId>,
}

/// How much attention an operation deserves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Weight {
    /// Log lines, queued suggestions, the scratch pad saving itself.
    Routine,
    #[default]
    Ordinary,
    /// A mass deletion or a wiped file.
    Alarming,
}

/// What an action came to, or in a preview would come to.
#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct Outcome {
    /// Absent in a preview, and when nothing changed.
    pub operation: Option<Operation>,
    /// One for each item of the action, in its order.
    pub results: Vec<ItemResult>,
    /// What the guard would have refused, had this not been putting old text back.
    pub warnings: Vec<Refusal>,
    /// When each agent concerned will see the change.
    pub seen: Vec<Phrase>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ItemResult {
    pub id: Id,
    /// The item that it has become, if it has become one.
    pub now: Option<Id>,
    pub refusal: Option<Refusal>,
}

impl Outcome {
    pub fn refusals(&self) -> impl Iterator<Item = &Refusal> {
        self.results.iter().filter_map(|result| result.refusal.as_ref())
    }
}
