//! What agents write through Memtend. The agent proposes; the person decides.

mod proposal;
mod request;

use std::cell::RefCell;

use crate::engine::Made;
use crate::engine::write::{Planner, Steps};
use crate::features::graph::changes::Reply;
use crate::model::policy::AgentRequest;
use crate::model::verdict::Grounds;
use crate::model::{Id, Kind, Result, shortened};
use crate::stores::entries::queue::Suggested;

/// The way that a request takes, as its store's policy has it.
#[derive(Clone, Debug)]
pub enum Route {
    Write(AgentRequest),
    /// To Memory Evolve's queue, which is this store.
    Queue(Id, Suggested),
    /// To the pending skills.
    Pend(AgentRequest),
    Propose(AgentRequest),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Written,
    /// It waits for the person.
    Waiting,
}

impl Route {
    pub fn fate(&self) -> Fate {
        if matches!(self, Self::Write(_)) { Fate::Written } else { Fate::Waiting }
    }
}

/// One call of a tool, as one operation.
pub struct Request<'a> {
    client: &'a str,
    reason: Option<&'a str>,
    grounds: Option<&'a Grounds>,
    routes: &'a [Route],
    reply: RefCell<Option<Reply>>,
}

impl<'a> Request<'a> {
    pub fn new(client: &'a str, reason: Option<&'a str>, routes: &'a [Route]) -> Self {
        Self { client, reason, grounds: None, routes, reply: RefCell::default() }
    }

    /// For what an audit proposes.
    pub fn on_grounds(self, grounds: &'a Grounds) -> Self {
        Self { grounds: Some(grounds), ..self }
    }

    /// What a graph's tool answers, once the request has been applied.
    pub fn reply(self) -> Option<Reply> {
        self.reply.into_inner()
    }
}

impl Steps for Request<'_> {
    fn ids(&self) -> Vec<Id> {
        vec![Id::default(); self.routes.len()]
    }

    fn take(&self, planner: &mut Planner, nth: usize) -> Result<Made> {
        match &self.routes[nth] {
            Route::Write(request) | Route::Pend(request) => {
                let (made, reply) = planner.grant(request)?;
                self.reply.replace(reply);
                Ok(made)
            }
            Route::Queue(queue, suggested) => planner.suggest(*queue, suggested),
            Route::Propose(request) => {
                planner.propose(request, self.client, self.reason, self.grounds)?;
                Ok(Made::NOTHING)
            }
        }
    }
}

impl Planner<'_> {
    /// As in the plugin, the injection scan waits for the approval, where the person sees what it found.
    fn suggest(&mut self, queue: Id, suggested: &Suggested) -> Result<Made> {
        let (now, mut transaction) = (self.now.timestamp(), self.transaction(queue)?);
        let (suggested, path) = (suggested.checked()?, &transaction.store.path);
        transaction.admit(&format!("{}\n{}", suggested.content, suggested.reason), "")?;
        let mut entry_list = transaction.entry_list(path)?;
        let repeat = entry_list.iter().find_map(|(slot, line)| Some((slot, suggested.repeating(line, now)?)));
        let made = match repeat {
            Some((slot, line)) => {
                let made = Made::of(path, &line);
                entry_list.set(slot, Some(line));
                made
            }
            None => entry_list.push(suggested.line(now)),
        };
        let project = suggested.cwd.as_deref().map(crate::engine::project_at);
        self.tally.note("queued", Kind::Suggestion, &shortened(&suggested.content, 100), project.as_ref());
        Ok(made)
    }
}
