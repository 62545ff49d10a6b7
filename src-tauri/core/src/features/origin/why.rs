//! All that is known of why an agent believes one item.

use serde::Serialize;
use ts_rs::TS;

use super::origins::named_conversation;
use super::{Age, Expiry, Origin, State, Usage, Use};
use crate::features::inbox;
use crate::model::{Id, Result};
use crate::session::Session;

#[derive(Clone, Debug, Serialize, TS)]
pub struct Explanation {
    pub origin: Option<Origin>,
    /// A later write, of which something is still in the item.
    pub changed: Option<Origin>,
    /// The oldest first. The page shows only their sum.
    #[ts(skip)]
    #[serde(skip)]
    pub uses: Vec<Use>,
    pub usage: Usage,
    pub age: Option<Age>,
    /// The conversation that the item names, if there is no origin because that is no longer on disk.
    pub lost_conversation: Option<String>,
    /// Of the origin's transcript.
    pub expiry: Option<Expiry>,
    /// The shell command that takes the origin's conversation up again.
    pub resume: Option<String>,
    /// False while the person has turned the reading of conversations off.
    pub reads_conversations: bool,
    /// A long reading is under way, so a conversation that is missing may yet turn up.
    pub is_still_reading: bool,
}

impl Session {
    pub fn why(&self, id: Id) -> Result<Explanation> {
        let snapshot = self.snapshot();
        // What an agent deleted or proposes is in no store, and can still be asked about while it waits.
        let waiting = || inbox::find(&snapshot, id).map(|pending| pending.item);
        let item = snapshot.catalog.item(id).or_else(|gone| waiting().ok_or(gone))?;
        let origins = self.try_origins()?;
        let origin = origins.origin(item);
        let turn = origin.as_ref().and_then(|origin| origin.turn);
        let conversation = turn.and_then(|turn| origins.ledger.conversations.get(&turn.transcript));
        let reads_conversations = snapshot.settings.preferences.conversations;
        let is_lost = |named: &&str| {
            reads_conversations && origin.is_none() && origins.ledger.main_transcript(named).is_none()
        };
        Ok(Explanation {
            changed: origins.last_change(item),
            uses: origins.uses(item),
            usage: origins.usage(item),
            age: origins.age(item),
            lost_conversation: named_conversation(item).filter(is_lost).map(String::from),
            expiry: conversation.and_then(|conversation| self.expiry_of(conversation)),
            resume: conversation.and_then(|conversation| self.resume_command(conversation)),
            reads_conversations,
            is_still_reading: self.kept::<State>().progress.lock().is_some(),
            origin,
        })
    }
}
