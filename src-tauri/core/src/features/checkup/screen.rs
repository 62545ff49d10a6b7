//! Doubts as the Checkup screen and the command list them.

use std::collections::{BTreeMap, HashSet};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::rows::DoubtRow;
use super::{Doubt, DoubtKind, confirmed, is_put_off, last_written};
use crate::engine::Snapshot;
use crate::engine::catalog::Catalog;
use crate::features::display::row::{Page, Span};
use crate::model::{Id, Item};
use crate::session::Session;

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum CheckupFilter {
    #[default]
    Doubtful,
    /// The doubts, and after them all that is not confirmed yet, oldest first.
    All,
    Later,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, TS)]
#[ts(optional_fields)]
pub struct CheckupQuery {
    pub filter: Option<CheckupFilter>,
    pub project: Option<Id>,
    #[serde(flatten)]
    pub span: Span,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ProjectDoubts {
    pub project: Id,
    pub name: String,
    pub doubts: usize,
}

#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct CheckupCounts {
    /// Notes and facts. All but `projects` are of the chosen project.
    pub memories: usize,
    pub confirmed: usize,
    pub doubtful: usize,
    pub later: usize,
    /// The doubtful ones, by kind.
    pub kinds: Vec<(DoubtKind, usize)>,
    /// Every project that has memory, by name.
    pub projects: Vec<ProjectDoubts>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct CheckupPage {
    pub page: Page<DoubtRow>,
    pub counts: CheckupCounts,
}

/// A doubt is made of an unconfirmed item only once it is in sight, since there may be very many.
enum Entry<'a> {
    Doubt(&'a Doubt),
    Unconfirmed(&'a Item),
}

impl Entry<'_> {
    fn id(&self) -> Id {
        match self {
            Self::Doubt(doubt) => doubt.id,
            Self::Unconfirmed(item) => item.id,
        }
    }

    fn doubt_kind(&self) -> Option<DoubtKind> {
        match self {
            Self::Doubt(doubt) => Some(doubt.kind),
            Self::Unconfirmed(_) => None,
        }
    }

    fn doubt(&self, catalog: &Catalog) -> Doubt {
        match self {
            Self::Doubt(doubt) => (*doubt).clone(),
            Self::Unconfirmed(item) => Doubt::unconfirmed(catalog, item),
        }
    }
}

fn projects(snapshot: &Snapshot, memories: &[&Item], doubts: &[Doubt]) -> Vec<ProjectDoubts> {
    let mut by_id = BTreeMap::new();
    for project in memories.iter().filter_map(|item| snapshot.catalog.project_of(item)) {
        let new = || ProjectDoubts { project: project.id, name: project.name.clone(), doubts: 0 };
        by_id.entry(project.id).or_insert_with(new);
    }
    for doubt in doubts.iter().filter(|doubt| !is_put_off(snapshot, doubt.id)) {
        if let Some(project) = doubt.project.and_then(|id| by_id.get_mut(&id)) {
            project.doubts += 1;
        }
    }
    let mut projects: Vec<ProjectDoubts> = by_id.into_values().collect();
    projects.sort_by(|a, b| a.name.cmp(&b.name));
    projects
}

impl Session {
    /// The part of the list that a query asks for, and the figures that go with it.
    pub fn checkup(&self, snapshot: &Snapshot, query: CheckupQuery) -> (Page<Doubt>, CheckupCounts) {
        let catalog = &*snapshot.catalog;
        let unsettled = self.unsettled(snapshot);
        let mut memories = confirmed::memories(catalog);
        let projects = projects(snapshot, &memories, &unsettled);

        let mut doubts: Vec<&Doubt> = unsettled.iter().collect();
        if let Some(project) = query.project {
            memories.retain(|item| catalog.project_of(item).is_some_and(|it| it.id == project));
            doubts.retain(|doubt| doubt.is_in(catalog, project));
        }
        let total = memories.len();
        let mut unconfirmed = memories;
        unconfirmed.retain(|item| confirmed::when(snapshot, item).is_none());
        let confirmed = total - unconfirmed.len();

        let in_doubt: HashSet<Id> = unsettled.iter().flat_map(Doubt::items).collect();
        unconfirmed.retain(|item| !in_doubt.contains(&item.id));
        let filter = query.filter.unwrap_or_default();
        if filter != CheckupFilter::Doubtful {
            unconfirmed.sort_by_cached_key(|item| (last_written(snapshot, item), item.id));
        }
        let entries =
            doubts.into_iter().map(Entry::Doubt).chain(unconfirmed.into_iter().map(Entry::Unconfirmed));
        let (later, open): (Vec<Entry>, Vec<Entry>) =
            entries.partition(|entry| is_put_off(snapshot, entry.id()));

        let doubtful: Vec<DoubtKind> = open.iter().map_while(Entry::doubt_kind).collect();
        let counts = CheckupCounts {
            memories: total,
            confirmed,
            doubtful: doubtful.len(),
            later: later.len(),
            kinds: doubtful.chunk_by(|a, b| a == b).map(|run| (run[0], run.len())).collect(),
            projects,
        };
        let listed = match filter {
            CheckupFilter::Doubtful => &open[..doubtful.len()],
            CheckupFilter::All => &open[..],
            CheckupFilter::Later => &later[..],
        };
        (query.span.page(listed, Entry::id, |entry| entry.doubt(catalog)), counts)
    }

    pub fn checkup_page(&self, query: CheckupQuery) -> CheckupPage {
        let snapshot = self.snapshot();
        let (Page { total, offset, rows, found }, counts) = self.checkup(&snapshot, query);
        let mut rows: Vec<DoubtRow> = rows.iter().map(|doubt| DoubtRow::of(&snapshot, doubt, None)).collect();
        let origins = self.origins();
        for side in rows.iter_mut().flat_map(|row| &mut row.sides) {
            side.written =
                snapshot.catalog.item(side.row.id).ok().and_then(|item| origins.age(item)).map(|age| age.day);
        }
        CheckupPage { page: Page { total, offset, rows, found }, counts }
    }
}
