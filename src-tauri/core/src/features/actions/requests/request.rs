//! Carrying a request out. Unlike a person's action, it settles nothing that waits in the inbox.

use crate::agents::evolve::track::{Occasion, Track, amended, braces};
use crate::engine::StoreTransaction;
use crate::engine::write::{Planner, Steps};
use crate::features::graph::changes::{Reply, ToolCall};
use crate::model::policy::AgentRequest;
use crate::model::{Can, Fields, Id, Item, Refusal, Result};
use crate::stores::entries;
use crate::stores::entries::head;

impl Steps for AgentRequest {
    fn ids(&self) -> Vec<Id> {
        vec![self.target().map(|target| target.id).unwrap_or_default()]
    }

    fn take(&self, planner: &mut Planner, _: usize) -> Result<()> {
        planner.grant(self).map(drop)
    }
}

impl Planner<'_> {
    pub(super) fn grant(&mut self, request: &AgentRequest) -> Result<Option<Reply>> {
        let none = Fields::default();
        let (target, what, verb, fields) = match request {
            AgentRequest::Add(store, fields) => return self.add(*store, fields).map(|()| None),
            AgentRequest::Import(withheld, fields) => return self.let_in(withheld, fields).map(|()| None),
            AgentRequest::Graph(store, call) => {
                let change = serde::Deserialize::deserialize(call);
                let call = ToolCall::new(
                    *store,
                    change.map_err(|error| Refusal::BadRequest { cause: error.to_string() })?,
                );
                return call.take(self, 0).map(|()| Some(call.reply()));
            }
            AgentRequest::Edit(target, fields) | AgentRequest::Replace(target, fields) => {
                (target, Can::Edit, "edited", fields)
            }
            AgentRequest::Archive(target) => (target, Can::Archive, "archived", &none),
            AgentRequest::Delete(target) => (target, Can::Delete, "deleted", &none),
        };
        let item = self.item(*target, what)?;
        let mut transaction = self.transaction_for(item.store, fields)?;
        let format = &transaction.open_store.format;
        match request {
            AgentRequest::Replace(..) => replace(&mut transaction, &item, fields),
            AgentRequest::Archive(_) => format.archive(&mut transaction, &item),
            AgentRequest::Delete(_) => format.remove(&mut transaction, &item),
            _ => format.edit(&mut transaction, &item, fields),
        }?;
        self.did(verb, &item);
        Ok(None)
    }
}

/// With sync on, the new entry keeps the old one's id, so that other machines see one entry change.
fn replace(transaction: &mut StoreTransaction, item: &Item, fields: &Fields) -> Result<()> {
    let track = transaction.open_store.format_as::<Track>().ok_or(Refusal::CannotHold)?;
    let content = entries::checked(fields.text.as_deref().unwrap_or(""))?;
    let old = transaction.entry_list(&item.path)?.get(item)?;
    let stamped = track.stamped(transaction, content, &Occasion::of(transaction, fields)?);
    let mut new = amended(&stamped, None, fields, transaction.store.role)?;
    let has_id = head::split_id(&old).0.is_some() && track.0.is_on("syncEnabled", false);
    if has_id || track.is_synced(transaction.store) {
        new = format!("[id:{}] {}", crate::agents::evolve::entry_id(&old), head::split_id(&new).1);
    }
    transaction.admit(&new, &old)?;
    braces::refuse(transaction.store.role, &new, &old)?;
    transaction.entry_list(&item.path)?.replace(item, new)
}
