//! Where each memory came from and whether it is used, from one pass over the agents' transcripts.
//!
//! [`indexing`] has each agent read its transcripts to a [`recorder`], which fills the [`index`] in the cache.
//! The [`ledger`] is that index's evidence in memory, and [`origins`] finds what of it is about an item. From that come
//! the item's [`writes`], [`uses`] and [`age`]. Transcripts expire, so [`keeping`] copies each item's origin to the history.

mod age;
mod authors;
mod block;
pub mod calls;
mod follow;
mod index;
mod indexing;
mod keeping;
mod ledger;
mod order;
mod origins;
mod recorder;
mod search;
mod terms;
mod uses;
mod view;
mod why;
mod writes;

use std::fmt;
use std::sync::Arc;

pub use follow::Follower;
pub use indexing::Progress;
use jiff::Timestamp;
use jiff::civil::Date;
pub use order::ItemOrder;
pub use origins::Origins;
use parking_lot::Mutex;
pub use search::{ConversationHit, ConversationQuery, FoundConversations};
use serde::{Deserialize, Serialize};
use ts_rs::TS;
pub use view::{ConversationView, ConversationsStatus, Expiry, ShownMessage};
pub use why::Explanation;

use crate::disk::log;
use crate::engine::agent::conversations::Conversations;
use crate::engine::{Agent, Survey};
use crate::model::{Id, Project};
use crate::session::Session;

/// A write that a transcript shows.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Origin {
    pub agent: String,
    #[ts(type = "string")]
    pub time: Timestamp,
    /// The agent's own id for the conversation.
    pub conversation: String,
    /// The start of what the person had just said, with credentials masked.
    pub prompt: Option<String>,
    /// The name of the project that the conversation was held in.
    pub project: Option<String>,
    pub manner: Manner,
    /// Absent once the transcript has gone.
    pub turn: Option<MessageAddress>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Manner {
    /// While answering the person.
    Turn,
    /// The same, after reading from the web, which may have put the words in the agent's mouth.
    AfterWeb,
    /// By a job that the person does not see.
    Background,
}

impl Manner {
    fn of(in_background: bool, after_web: bool) -> Self {
        match (in_background, after_web) {
            (true, _) => Self::Background,
            (false, true) => Self::AfterWeb,
            (false, false) => Self::Turn,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct MessageAddress {
    pub transcript: Id,
    /// From 0.
    pub message: u32,
}

impl fmt::Display for MessageAddress {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}:{}", self.transcript, self.message)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum UseKind {
    /// Put in the prompt unasked.
    Loaded,
    /// Chosen by the agent's program for one prompt.
    Recalled,
    /// With a tool.
    Read,
    /// Named in a reply.
    Cited,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Use {
    pub how: UseKind,
    #[ts(type = "string")]
    pub time: Timestamp,
    pub agent: String,
    pub conversation: String,
}

/// An item's uses, counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, TS)]
pub struct Usage {
    pub loaded: usize,
    pub recalled: usize,
    pub read: usize,
    pub cited: usize,
    #[ts(type = "string | null")]
    pub last: Option<Timestamp>,
    /// How many conversations on disk could have used it. With none, there is no evidence either way.
    pub conversations: usize,
}

impl Usage {
    pub fn total(&self) -> usize {
        self.loaded + self.recalled + self.read + self.cited
    }
}

/// The day on which an item was first written, as well as that is known.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
pub struct Age {
    #[ts(type = "string")]
    pub day: Date,
    pub source: AgeSource,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum AgeSource {
    /// The item's frontmatter, or the date at its head.
    Stamp,
    Origin,
    History,
    /// Its file last changed then, so the item may be older.
    File,
}

/// What a running session holds.
#[derive(Default)]
struct State {
    ledger: Mutex<Option<Arc<ledger::Ledger>>>,
    /// With a hash of the history's state when it was read.
    past: Mutex<Option<(Id, Arc<keeping::Past>)>>,
    progress: Mutex<Option<Progress>>,
}

/// An agent whose conversations can be read.
#[derive(Clone, Copy)]
struct Talker {
    agent: &'static dyn Agent,
    conversations: &'static dyn Conversations,
}

impl Talker {
    fn all(survey: &Survey) -> impl Iterator<Item = Self> + use<> {
        survey
            .known_agents
            .iter()
            .filter_map(|agent| Some(Self { agent, conversations: agent.conversations()? }))
    }

    /// What the index files its evidence under where no file is named.
    fn subject(self) -> Id {
        Id::of(self.agent.id())
    }

    fn with_id(survey: &Survey, id: &str) -> Option<Self> {
        Self::all(survey).find(|talker| talker.agent.id() == id)
    }
}

/// After hiding or Forget. What cannot be deleted now is not read meanwhile, and is tried again before the next reading.
pub(crate) fn tidy(session: &Session) {
    if let Err(cause) = session.tidy_conversations() {
        log::failure("deleting what was read of conversations", &cause);
    }
}

/// The name that people know an agent by.
fn agent_name(survey: &Survey, id: &str) -> String {
    survey.known_agents.with_id(id).map_or(id, |agent| agent.name()).into()
}

/// The project that a folder is or lies in.
fn project_at<'a>(survey: &'a Survey, folder: &str) -> Option<&'a Project> {
    let mut folders =
        std::path::Path::new(folder).ancestors().take_while(|folder| *folder != survey.home_folder);
    folders.find_map(|folder| Some(&**survey.projects.get(&Id::of(folder.to_str()?))?))
}

/// A folder that is no known project's goes by its own name.
fn project_name(survey: &Survey, folder: &str) -> Option<String> {
    match project_at(survey, folder) {
        Some(project) => Some(project.name.clone()),
        None if folder.is_empty() => None,
        None => Some(crate::engine::discovery::folder_name(folder, 1)),
    }
}
