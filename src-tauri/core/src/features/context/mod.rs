//! The agent's view: all that a model is given in a project, and what is left out and why.

mod briefing;
pub mod calls;
mod indexes;
mod instructions;

pub use briefing::briefing;
pub use instructions::FilesNear;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::disk::git;
pub use crate::engine::agent::context::{
    Context, ContextBuilder, InstructionFile, LeftOut, Omission, Passage, Section, Size,
};
use crate::engine::audience::{Audience, Withheld};
use crate::engine::{Agents, Snapshot, Survey};
use crate::model::{Id, Phrase, Refusal, Result};
use crate::words::Words;

#[derive(Clone, Debug, Default, Deserialize, TS)]
#[ts(optional_fields)]
pub struct ContextQuery {
    /// Without one, only what is global is given.
    pub project: Option<Id>,
    /// An agent's id. The first of [`own_recipients`], if left out.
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

/// The first in the list of agents, and then the others by id.
pub fn recipients(agents: Agents) -> Vec<Recipient> {
    let mut recipients = Vec::new();
    for agent in agents.iter() {
        if agent.context().is_some() || agent.instructions().is_some() {
            let heeds_branch = agent.context().is_some_and(|loader| loader.heeds_branch());
            recipients.push(Recipient { id: agent.id(), name: agent.name(), heeds_branch });
        }
    }
    if let [_default, others @ ..] = &mut recipients[..] {
        others.sort_by_key(|recipient| recipient.id);
    }
    recipients
}

/// Those that the person has, or all of them if they have none.
pub fn own_recipients(survey: &Survey) -> Vec<Recipient> {
    let is_had =
        |one: &Recipient| survey.known_agents.with_id(one.id).is_some_and(|agent| survey.has_agent(agent));
    let (own, others): (Vec<_>, Vec<_>) = recipients(survey.known_agents).into_iter().partition(is_had);
    if own.is_empty() { others } else { own }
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
    } else if let Some(default) = own_recipients(survey).first() {
        context.agent = default.id.into();
    }
    Ok(ContextBuilder { snapshot, audience: None, context })
}

/// All that an agent is given when a conversation starts: instruction files, memory, and what Memtend's hook adds.
pub fn context(snapshot: &Snapshot, query: &ContextQuery) -> Result<Context> {
    let survey = snapshot.catalog.survey();
    let profile = query.profile.as_deref();
    let mut builder = begin(snapshot, query)?;
    let agent = survey.known_agents.with_id(&builder.context.agent);
    let Some(agent) = agent.filter(|agent| agent.context().is_some() || agent.instructions().is_some())
    else {
        return Err(Refusal::BadRequest { cause: builder.context.agent });
    };
    if let Some(files) = agent.instructions() {
        instructions::add(&mut builder, files, profile);
    }
    let Some(loader) = agent.context() else {
        builder.remark(Phrase::new("rules-remark-only-files").with("agent", agent.name()));
        return Ok(builder.finish().with_total());
    };
    loader.load(&mut builder, profile)?;
    if loader.runs_hook(&builder) {
        add_hook(&mut builder, query);
    }
    Ok(builder.finish().with_total())
}

fn add_hook(builder: &mut ContextBuilder, query: &ContextQuery) {
    let snapshot = builder.snapshot;
    let language = snapshot.settings.preferences.language.unwrap_or_else(|| builder.home().language());
    let words = Words::new(language);
    match briefing(snapshot, &ContextQuery { profile: None, ..query.clone() }, &words) {
        Ok(briefing) => {
            builder.context.hook = briefing.text;
            builder.context.left_out.extend(briefing.left_out);
        }
        // The hook then tells the model why it gives nothing.
        Err(why) => builder.context.hook = words.say(&why.phrase()),
    }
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
