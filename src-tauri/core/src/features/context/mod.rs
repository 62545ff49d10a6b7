//! The agent's view: the exact memory that a model is given in a project, and what is left out and why.

mod briefing;
pub mod calls;
mod indexes;
mod instructions;

pub use briefing::briefing;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::disk::git;
pub use crate::engine::agent::context::{
    Context, ContextBuilder, InstructionFile, LeftOut, Omission, Passage, Section, Size,
};
use crate::engine::audience::{Audience, Withheld};
use crate::engine::{Agents, Snapshot};
use crate::model::{Id, Refusal, Result};

#[derive(Clone, Debug, Default, Deserialize, TS)]
#[ts(optional_fields)]
pub struct ContextQuery {
    /// Without one, only what is global is given.
    pub project: Option<Id>,
    /// An agent's id. The first of [`recipients`], if left out.
    pub agent: Option<String>,
    /// The checked-out one, if left out.
    pub branch: Option<String>,
    /// For an agent that has profiles. The usual one, if left out.
    pub profile: Option<String>,
}

/// An agent whose view can be shown.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Recipient {
    pub id: &'static str,
    pub name: &'static str,
    pub heeds_branch: bool,
}

/// The default comes first, which is the first in the list of agents. The others follow by id.
pub fn recipients(agents: Agents) -> Vec<Recipient> {
    let mut recipients = Vec::new();
    for agent in agents.iter() {
        if let Some(loader) = agent.context() {
            recipients.push(Recipient {
                id: agent.id(),
                name: agent.name(),
                heeds_branch: loader.heeds_branch(),
            });
        }
    }
    if let [_default, others @ ..] = &mut recipients[..] {
        others.sort_by_key(|recipient| recipient.id);
    }
    recipients
}

/// A context with nothing in it yet.
pub(crate) fn begin<'a>(snapshot: &'a Snapshot, query: &ContextQuery) -> Result<ContextBuilder<'a>> {
    let survey = snapshot.catalog.survey();
    let mut context = Context::default();
    if let Some(id) = query.project {
        let project = survey.projects.get(&id).ok_or(Refusal::NotFound { id: id.into() })?;
        context.project = Some((**project).clone());
    }
    let folder = context.project.as_ref().and_then(|project| project.folder.as_deref());
    context.branch = query.branch.clone().or_else(|| git::branch(folder?));
    if let Some(agent) = &query.agent {
        context.agent = agent.clone();
    } else if let Some(default) = recipients(survey.known_agents).first() {
        context.agent = default.id.into();
    }
    Ok(ContextBuilder { snapshot, audience: None, context })
}

/// What an agent loads for itself.
pub fn context(snapshot: &Snapshot, query: &ContextQuery) -> Result<Context> {
    let mut builder = begin(snapshot, query)?;
    let agent = snapshot.catalog.survey().known_agents.with_id(&builder.context.agent);
    let Some(loader) = agent.and_then(|agent| agent.context()) else {
        return Err(Refusal::BadRequest { cause: builder.context.agent });
    };
    loader.load(&mut builder, query.profile.as_deref())?;
    Ok(builder.finish())
}

/// What Memtend's hook hands to an agent: the memory of other agents, as far as its [`Audience`] admits.
pub fn handed(snapshot: &Snapshot, query: &ContextQuery) -> Result<Context> {
    if !snapshot.settings.is_readable() {
        return Err(Withheld::Settings.into());
    }
    let survey = snapshot.catalog.survey();
    let profile = query.profile.as_deref();
    let mut builder = begin(snapshot, query)?;
    builder.audience = Some(Audience::new(survey, builder.folder(), profile));
    for loader in survey.known_agents.iter().filter_map(|agent| agent.context()) {
        loader.hand_over(&mut builder, profile)?;
    }
    if let Some(audience) = builder.audience.take() {
        leave_out_untrusted(&mut builder, &audience);
    }
    Ok(builder.finish())
}

/// Names the untrusted stores that only the tools would give, such as a project's skills.
fn leave_out_untrusted(builder: &mut ContextBuilder, audience: &Audience) {
    for store in builder.stores() {
        let is_named = builder.context.left_out.iter().any(|left| left.store == store.id);
        if !is_named
            && audience.admits(builder.snapshot, store) == Err(Withheld::Untrusted)
            && store.path.exists()
        {
            builder.leave_out(store, Omission::Untrusted);
        }
    }
}

/// The stores that an agent in the query's project would be handed if the person trusted them.
pub fn untrusted(snapshot: &Snapshot, query: &ContextQuery) -> Result<Vec<Id>> {
    let left_out = handed(snapshot, &ContextQuery { profile: None, ..query.clone() })?.left_out;
    Ok(left_out.iter().filter(|left| left.reason == Omission::Untrusted).map(|left| left.store).collect())
}
