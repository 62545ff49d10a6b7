//! Whether an agent is given an item when a conversation starts. The agent's view decides, so the two always agree.

use std::collections::HashMap;

use serde::Serialize;
use ts_rs::TS;

use crate::engine::Snapshot;
use crate::features::context::{self, Context, ContextQuery, Omission, Recipient};
use crate::features::display::row;
use crate::model::{Id, Item, Kind, Phrase};

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(tag = "how", rename_all = "snake_case")]
pub enum Loaded {
    Whole {
        agent: &'static str,
    },
    /// Its line in the index, or its summary. The agent opens the rest when it needs to.
    Line {
        agent: &'static str,
    },
    OnDemand {
        agent: &'static str,
    },
    /// A note that its index has no line for.
    Unlisted {
        agent: &'static str,
    },
    LeftOut {
        agent: &'static str,
        why: Phrase,
    },
}

/// What each of the person's agents is given in a project or, without one, in every project.
pub(super) fn contexts(snapshot: &Snapshot, project: Option<Id>) -> Vec<(Recipient, Context)> {
    let survey = snapshot.catalog.survey();
    let mut contexts = Vec::new();
    for recipient in context::recipients(survey.known_agents) {
        let is_own = survey.known_agents.with_id(recipient.id).is_some_and(|agent| survey.owns(agent));
        let query = ContextQuery { project, agent: Some(recipient.id.into()), ..ContextQuery::default() };
        // A project that only a suggestion names has no view, and no agent is told anything of it.
        if is_own && let Ok(context) = context::context(snapshot, &query) {
            contexts.push((recipient, context));
        }
    }
    contexts
}

/// Works out each project's contexts once, however many of its items are asked about.
pub(super) struct Loadings<'a> {
    snapshot: &'a Snapshot,
    by_project: HashMap<Option<Id>, Vec<(Recipient, Context)>>,
}

impl<'a> Loadings<'a> {
    pub fn new(snapshot: &'a Snapshot) -> Self {
        Self { snapshot, by_project: HashMap::new() }
    }

    /// The most that any one agent is given of an item.
    pub fn of(&mut self, item: &Item) -> Option<Loaded> {
        let can_be_given =
            matches!(item.kind, Kind::Note | Kind::Fact | Kind::Document | Kind::Instructions | Kind::Index);
        if item.archived || !can_be_given {
            return None;
        }
        let snapshot = self.snapshot;
        let project = snapshot.catalog.project_of(item).map(|project| project.id);
        let contexts = self.by_project.entry(project).or_insert_with(|| contexts(snapshot, project));
        let each = contexts.iter().filter_map(|(agent, context)| loaded(snapshot, agent.name, context, item));
        each.min_by_key(|loaded| match loaded {
            Loaded::Whole { .. } => 0,
            Loaded::Line { .. } => 1,
            Loaded::OnDemand { .. } => 2,
            Loaded::Unlisted { .. } => 3,
            Loaded::LeftOut { .. } => 4,
        })
    }
}

fn loaded(snapshot: &Snapshot, agent: &'static str, context: &Context, item: &Item) -> Option<Loaded> {
    if context.instructions.iter().any(|file| file.item == Some(item.id)) {
        return Some(Loaded::Whole { agent });
    }
    let is_left_out = |left: &&context::LeftOut| {
        left.item == Some(item.id) || (left.store == item.store && left.title.is_none())
    };
    if let Some(left) = context.left_out.iter().find(is_left_out) {
        return Some(match left.reason {
            Omission::OnDemand => Loaded::OnDemand { agent },
            Omission::Summarised => Loaded::Line { agent },
            _ => Loaded::LeftOut { agent, why: left.why.clone() },
        });
    }
    let mut sections = context.sections.iter().filter(|section| section.store == item.store);
    match item.kind {
        Kind::Note => sections.next().map(|_| match row::listed(&snapshot.catalog, item) {
            Some(_) => Loaded::Line { agent },
            None => Loaded::Unlisted { agent },
        }),
        Kind::Document => {
            sections.find(|section| *section.path == *item.path).map(|_| Loaded::Whole { agent })
        }
        _ => sections.next().map(|_| Loaded::Whole { agent }),
    }
}
