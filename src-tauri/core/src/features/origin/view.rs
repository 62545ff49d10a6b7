//! A conversation to read, and what there is to say of conversations as a whole.

use jiff::civil::Date;
use jiff::{SignedDuration, Timestamp};
use serde::Serialize;
use ts_rs::TS;

use super::index::{Conversation, Index};
use super::indexing::places;
use super::{MessageAddress, Progress, State, Talker, agent_name, project_at, project_name};
use crate::engine::agent::conversations::Speaker;
use crate::model::{Id, Refusal, Result};
use crate::session::Session;
use crate::text::invisible;

/// So many messages are shown on each side of the one that was asked for.
const AROUND: u32 = 40;

#[derive(Clone, Debug, Serialize, TS)]
pub struct ShownMessage {
    pub number: u32,
    pub speaker: Speaker,
    #[ts(type = "string")]
    pub time: Timestamp,
    /// Null if it was forgotten.
    pub text: Option<String>,
}

/// When an agent will delete a transcript, unless the conversation goes on.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Expiry {
    pub agent: String,
    #[ts(type = "string")]
    pub day: Date,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ConversationView {
    pub agent: String,
    pub conversation: String,
    pub title: String,
    pub project: Option<String>,
    /// Where a memory that is made of it belongs.
    pub project_id: Option<Id>,
    /// How many messages it has in all.
    pub total: u32,
    pub messages: Vec<ShownMessage>,
    pub resume: Option<String>,
    pub expiry: Option<Expiry>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct AgentConversations {
    pub id: String,
    pub name: String,
    pub conversations: usize,
    /// After how many days it deletes them, if it does.
    pub days_kept: Option<u32>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ConversationsStatus {
    pub is_on: bool,
    pub progress: Option<Progress>,
    /// Those that have conversations in the index.
    pub agents: Vec<AgentConversations>,
    /// How many origins the history keeps.
    pub kept: usize,
}

fn messages_around(index: &Index, at: MessageAddress) -> rusqlite::Result<Vec<ShownMessage>> {
    let wanted = at.message.saturating_sub(AROUND)..at.message.saturating_add(AROUND + 1);
    let mut messages = Vec::new();
    let mut next = wanted.start;
    while next < wanted.end
        && let Some(block) = index.block_at(at.transcript, next)?.filter(|block| block.end() > next)
    {
        next = block.end();
        for (number, message) in block.numbered().filter(|(number, _)| wanted.contains(number)) {
            let text = message.text.map(|text| invisible::reveal(&text));
            messages.push(ShownMessage { number, speaker: message.speaker, time: message.time, text });
        }
    }
    Ok(messages)
}

impl Session {
    pub fn conversation(&self, at: MessageAddress) -> Result<ConversationView> {
        let found =
            self.ask_index(|index| Ok((index.conversation(at.transcript)?, messages_around(index, at)?)))?;
        let Some((Some(conversation), messages)) = found else {
            return Err(Refusal::invalid("conversation-gone", ""));
        };
        let catalog = self.catalog();
        Ok(ConversationView {
            agent: agent_name(catalog.survey(), &conversation.agent),
            title: invisible::reveal(&conversation.title),
            project: project_name(catalog.survey(), &conversation.folder),
            project_id: project_at(catalog.survey(), &conversation.folder).map(|project| project.id),
            total: conversation.messages,
            messages,
            resume: self.resume_command(&conversation),
            expiry: self.expiry_of(&conversation),
            conversation: conversation.id,
        })
    }

    /// The person will paste this into a shell, and both the id and the folder come from a transcript.
    pub(super) fn resume_command(&self, conversation: &Conversation) -> Option<String> {
        let Conversation { agent, id, folder, .. } = conversation;
        let command = Talker::with_id(self.catalog().survey(), agent)?.conversations.resume_command()?;
        let is_plain = |c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '_');
        if id.starts_with('-') || !id.chars().all(is_plain) {
            return None;
        }
        let can_enter = std::path::Path::new(folder).is_absolute() && !folder.contains(char::is_control);
        match shlex::try_quote(folder) {
            Ok(folder) if can_enter => Some(format!("cd {folder} && {command} {id}")),
            _ => Some(format!("{command} {id}")),
        }
    }

    pub(super) fn expiry_of(&self, conversation: &Conversation) -> Option<Expiry> {
        let places = places(self.catalog().survey());
        let (talker, place) = places.iter().find(|(_, place)| conversation.path.starts_with(place))?;
        let days = talker.conversations.days_kept(place)?;
        let end = conversation.ended.checked_add(SignedDuration::from_hours(i64::from(days) * 24)).ok()?;
        // An agent tidies up only when it is started.
        let now = self.clock.now();
        Some(Expiry {
            agent: talker.agent.name().into(),
            day: now.time_zone().to_datetime(end).date().max(now.date()),
        })
    }

    /// Turning it off deletes the index and every kept origin.
    pub fn set_reading_conversations(&self, is_on: bool) -> Result<()> {
        self.change_settings(|settings| settings.preferences.conversations = is_on)?;
        self.tidy_conversations()
    }

    pub fn conversations_status(&self) -> Result<ConversationsStatus> {
        let ledger = self.ledger()?;
        let mut agents: Vec<AgentConversations> = Vec::new();
        for (Talker { agent, conversations }, place) in places(self.catalog().survey()) {
            let count = ledger
                .conversations
                .values()
                .filter(|one| one.agent == agent.id() && !one.is_subagent)
                .count();
            if count > 0 && agents.iter().all(|listed| listed.id != agent.id()) {
                let days_kept = conversations.days_kept(&place);
                agents.push(AgentConversations {
                    id: agent.id().into(),
                    name: agent.name().into(),
                    conversations: count,
                    days_kept,
                });
            }
        }
        Ok(ConversationsStatus {
            is_on: self.settings().preferences.conversations,
            progress: *self.kept::<State>().progress.lock(),
            agents,
            kept: self.past()?.by_item.len(),
        })
    }
}
