//! Carrying a request out. Unlike a person's action, it settles nothing that waits in the inbox.

use crate::engine::Made;
use crate::engine::write::{Planner, Steps};
use crate::features::graph::changes::{Reply, ToolCall};
use crate::model::policy::AgentRequest;
use crate::model::{Can, Fields, Id, Refusal, Result};

impl Steps for AgentRequest {
    fn ids(&self) -> Vec<Id> {
        vec![self.target().map(|target| target.id).unwrap_or_default()]
    }

    fn take(&self, planner: &mut Planner, _: usize) -> Result<Made> {
        let (made, _) = planner.grant(self)?;
        Ok(made)
    }
}

impl Planner<'_> {
    pub(super) fn grant(&mut self, request: &AgentRequest) -> Result<(Made, Option<Reply>)> {
        let none = Fields::default();
        let (target, what, verb, fields) = match request {
            AgentRequest::Add(store, fields) => return Ok((self.add(*store, fields)?, None)),
            AgentRequest::Import(withheld, fields) => {
                self.let_in(withheld, fields)?;
                return Ok((Made::NOTHING, None));
            }
            AgentRequest::Sync(arrival, fields) => {
                self.take_arrival(arrival, fields)?;
                return Ok((Made::NOTHING, None));
            }
            AgentRequest::Graph(store, call) => {
                let change = serde::Deserialize::deserialize(call);
                let call = ToolCall::new(
                    *store,
                    change.map_err(|error| Refusal::BadRequest { cause: error.to_string() })?,
                );
                return Ok((call.take(self, 0)?, Some(call.reply())));
            }
            AgentRequest::Edit(target, fields) | AgentRequest::Replace(target, fields) => {
                (target, Can::Edit, "edited", fields)
            }
            AgentRequest::Archive(target) => (target, Can::Archive, "archived", &none),
            AgentRequest::Delete(target) => (target, Can::Delete, "deleted", &none),
        };
        let item = self.item(*target, what)?;
        let mut transaction = self.transaction_for(item.store, fields)?;
        let made = match request {
            AgentRequest::Replace(..) => transaction.replace_item(&item, fields)?,
            AgentRequest::Archive(_) => transaction.archive_item(&item)?,
            AgentRequest::Delete(_) => transaction.remove_item(&item).and(Ok(Made::NOTHING))?,
            _ => transaction.edit_item(&item, fields)?,
        };
        self.did(verb, &item);
        Ok((made, None))
    }
}
