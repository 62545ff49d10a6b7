//! The calls behind the agent's view.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Context, ContextQuery, Recipient, Size, own_recipients};
use crate::disk::git;
use crate::features::context;
use crate::features::display::diff;
use crate::features::display::diff::Run;
use crate::model::{Id, Project};

#[derive(Serialize, TS)]
struct AgentView {
    #[serde(flatten)]
    context: Context,
    /// The text of each section, with its invisible characters spelled out.
    runs: Vec<Vec<Run>>,
    /// The same of each instruction file, and of what the hook adds.
    instruction_runs: Vec<Vec<Run>>,
    hook_runs: Vec<Run>,
    hook_size: Size,
    /// To copy.
    whole: String,
    branches: Vec<String>,
}

impl AgentView {
    fn of(context: Context) -> Self {
        let folder = context.project.as_ref().and_then(|project| project.folder.as_deref());
        let shown = |text: &str| diff::plain(text.trim_end());
        Self {
            branches: folder.map(git::branches).unwrap_or_default(),
            runs: context.sections.iter().map(|section| shown(&section.text)).collect(),
            instruction_runs: context.instructions.iter().map(|file| shown(&file.text)).collect(),
            hook_runs: shown(&context.hook),
            hook_size: Size::of(&context.hook),
            whole: context.whole(),
            context,
        }
    }
}

#[derive(Deserialize, TS)]
struct TrustStore {
    store: Id,
    trusted: bool,
}

crate::session::calls::calls! {
    /// The person's own agents whose view can be shown, or all of them if they have none. The default comes first.
    context_agents(session, _: ()) -> Vec<Recipient> { Ok(own_recipients(session.catalog().survey())) }
    /// Every project that is not hidden, by name. Reads no store.
    context_projects(session, _: ()) -> Vec<Project> {
        let catalog = session.catalog();
        let mut projects: Vec<Project> = catalog.stores().filter_map(|store| store.project.as_deref().cloned()).collect();
        projects.sort_by_cached_key(|project| (crate::text::fold(&project.name), project.id));
        projects.dedup_by_key(|project| project.id);
        Ok(projects)
    }
    /// All that an agent is given.
    context(session, query: ContextQuery) -> AgentView { context::context(&session.snapshot(), &query).map(AgentView::of) }
    /// What Memtend hands to other agents.
    context_handed(session, query: ContextQuery) -> AgentView {
        session.check_settings()?;
        session.briefing(&query).map(AgentView::of)
    }
    /// Lets agents be handed a store that lies in a project, or stops that.
    trust_store(session, trust: TrustStore) -> () { session.trust_stores(&[trust.store], trust.trusted) }
}
