//! The calls behind Budget, the agent's view and the companion's timeline.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::disk::git;
use crate::features::budget::compact::{Compaction, Pinning};
use crate::features::budget::{Budget, BudgetQuery, Budgeted, Fullness};
use crate::features::companion::Timeline;
use crate::features::companion::changes::Tidings;
use crate::features::context::{Context, ContextQuery};
use crate::features::display::diff;
use crate::features::display::diff::{Forecast, Run};
use crate::features::{budget, companion, context};
use crate::model::{Id, Outcome, Project};
use crate::session::calls::calls;

#[derive(Serialize, TS)]
struct AgentView {
    #[serde(flatten)]
    context: Context,
    /// The text of each section, with its invisible characters spelled out.
    runs: Vec<Vec<Run>>,
    branches: Vec<String>,
}

impl AgentView {
    fn of(context: Context) -> Self {
        let folder = context.project.as_ref().and_then(|project| project.folder.as_deref());
        let runs = context.sections.iter().map(|section| diff::plain(section.text.trim_end())).collect();
        Self { branches: folder.map(git::branches).unwrap_or_default(), runs, context }
    }
}

#[derive(Deserialize, TS)]
struct TrustStore {
    store: Id,
    trusted: bool,
}

calls! {
    /// The stores that Budget can make room in, fullest first.
    budgeted(session, _: ()) -> Vec<Budgeted> { Ok(budget::budgeted(&session.snapshot())) }
    budget(session, query: BudgetQuery) -> Budget { budget::budget(&session.snapshot(), &query) }
    /// How full the store would be afterwards.
    compaction_size(session, compaction: Compaction) -> Fullness {
        budget::after(&session.catalog(), compaction.store, &session.plan(&compaction)?)
    }
    compaction_preview(session, compaction: Compaction) -> Forecast {
        budget::forecast(&session.catalog(), compaction.store, session.plan(&compaction)?)
    }
    compact(session, compaction: Compaction) -> Outcome { session.apply(&compaction) }
    pin(session, pinning: Pinning) -> Outcome { session.apply(&pinning) }

    /// Every project that is not hidden, by name. Reads no store.
    context_projects(session, _: ()) -> Vec<Project> {
        let catalog = session.catalog();
        let mut projects: Vec<Project> = catalog.stores().filter_map(|store| store.project.as_deref().cloned()).collect();
        projects.sort_by_cached_key(|project| (crate::text::fold(&project.name), project.id));
        projects.dedup_by_key(|project| project.id);
        Ok(projects)
    }
    /// What an agent loads for itself.
    context(session, query: ContextQuery) -> AgentView { context::context(&session.snapshot(), &query).map(AgentView::of) }
    /// What Memtend hands to other agents.
    context_handed(session, query: ContextQuery) -> AgentView {
        session.check_settings()?;
        session.briefing(&query).map(AgentView::of)
    }
    /// Lets agents be handed a store that lies in a project, or stops that.
    trust_store(session, trust: TrustStore) -> () { session.trust_stores(&[trust.store], trust.trusted) }

    /// Reads every note that a companion may have written.
    timeline(session, _: ()) -> Timeline { Ok(companion::timeline(&session.snapshot())) }
    tell(session, tidings: Tidings) -> Outcome { session.apply(&tidings) }
}
