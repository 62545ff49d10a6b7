//! The calls behind origins and conversations.

use std::collections::HashMap;

use super::{
    ConversationQuery, ConversationView, ConversationsStatus, Explanation, FoundConversations,
    MessageAddress, Origin,
};
use crate::model::{Id, OperationId};

crate::session::calls::calls! {
    /// An item's origin, uses and age.
    why(session, item: Id) -> Explanation { session.why(item) }
    /// The agent and conversation behind those of some operations that a transcript shows.
    authors(session, operations: Vec<OperationId>) -> HashMap<OperationId, Origin> { session.authors(&operations) }
    /// The messages around one.
    conversation(session, at: MessageAddress) -> ConversationView { session.conversation(at) }
    search_conversations(session, query: ConversationQuery) -> FoundConversations { session.search_conversations(&query) }
    /// Turning it off deletes the index and every kept origin.
    read_conversations(session, is_on: bool) -> () { session.set_reading_conversations(is_on) }
    conversations_status(session, _: ()) -> ConversationsStatus { session.conversations_status() }
}
