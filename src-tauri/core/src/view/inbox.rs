//! What waits for a decision: suggestions, pending skills, and what agents have already saved.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Scene;
use super::alike::Known;
use super::row::{Page, Row, Span};
use crate::model::{Can, Id, Item, Kind, MarkKind, Phrase, Role, Saved, Target, place_of};
use crate::text::fingerprint;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Why {
    Suggested,
    /// The other three are already saved.
    Added,
    Changed,
    Deleted,
}

/// One thing to decide.
#[derive(Clone, Copy)]
pub struct Pending<'a> {
    pub item: &'a Item,
    pub saved: Option<&'a Saved>,
}

impl Pending<'_> {
    pub fn why(&self) -> Why {
        match self.saved {
            None => Why::Suggested,
            Some(Saved { before: None, .. }) => Why::Added,
            Some(Saved { after: None, .. }) => Why::Deleted,
            Some(_) => Why::Changed,
        }
    }

    /// The person rejected or removed the same words before.
    pub fn came_back(&self, scene: &Scene) -> bool {
        self.why() != Why::Deleted && scene.marked(MarkKind::Removed, fingerprint(&self.item.text))
    }

    pub fn row(&self, scene: &Scene, known: &Known) -> InboxRow {
        let mut row = Row::of(&scene.catalog, self.item);
        if self.saved.is_some() {
            let gone = self.why() == Why::Deleted;
            row.can.retain(|can| *can == Can::Forget || !gone && matches!(can, Can::Edit | Can::Archive));
            row.can.splice(0..0, [Can::Approve, Can::Reject, Can::Later]);
        }
        let later = scene.marked(MarkKind::Later, self.item.id);
        InboxRow {
            row,
            why: self.why(),
            known: self.saved.is_none() && known.holds(self.item),
            came_back: self.came_back(scene),
            later,
        }
    }
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct InboxRow {
    #[serde(flatten)]
    pub row: Row,
    pub why: Why,
    pub known: bool,
    /// Rejected or removed before.
    pub came_back: bool,
    pub later: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum InboxFilter {
    #[default]
    All,
    Suggestions,
    Skills,
    Saved,
    /// Suggestions that are already known or were rejected before.
    Redundant,
    /// What was put off, which the other filters leave out.
    Later,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, TS)]
#[ts(optional_fields)]
pub struct InboxQuery {
    pub filter: Option<InboxFilter>,
    pub project: Option<Id>,
    #[serde(flatten)]
    pub span: Span,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, TS)]
pub struct Waiting {
    /// The sum of the next three.
    pub total: usize,
    pub suggestions: usize,
    pub skills: usize,
    pub saved: usize,
    pub later: usize,
}

/// A run of rows that belong to one project.
#[derive(Clone, Debug, Serialize, TS)]
pub struct InboxGroup {
    pub project: Option<Id>,
    pub place: Phrase,
    pub count: usize,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Inbox {
    pub page: Page<InboxRow>,
    pub groups: Vec<InboxGroup>,
    pub waiting: Waiting,
    /// How many the filter `redundant` would show.
    pub redundant: usize,
}

fn everything(scene: &Scene) -> impl Iterator<Item = Pending<'_>> {
    let queued = scene.catalog.items_in(|store| store.role.is_queue());
    let reviewed = |saved: &&Saved| {
        let store = saved.item().store;
        !scene.settings.preferences.unreviewed.contains(&store)
            && scene.catalog.store(store).is_ok_and(|store| !store.hidden)
    };
    let saved = scene.marks.all_saved().filter(reviewed);
    (queued.into_iter().map(|item| Pending { item, saved: None }))
        .chain(saved.map(|saved| Pending { item: saved.item(), saved: Some(saved) }))
}

pub fn find(scene: &Scene, id: Id) -> Option<Pending<'_>> {
    match scene.marks.saved(id) {
        Some(saved) => Some(Pending { item: saved.item(), saved: Some(saved) }),
        None => everything(scene).find(|pending| pending.item.id == id),
    }
}

fn sort_of(scene: &Scene, pending: &Pending) -> InboxFilter {
    match pending {
        _ if scene.marked(MarkKind::Later, pending.item.id) => InboxFilter::Later,
        Pending { saved: Some(_), .. } => InboxFilter::Saved,
        _ if pending.item.kind == Kind::Skill => InboxFilter::Skills,
        _ if pending.item.suggestion().is_some_and(|it| it.target == Some(Role::Skills)) => {
            InboxFilter::Skills
        }
        _ => InboxFilter::Suggestions,
    }
}

fn passes(scene: &Scene, known: &Known, pending: &Pending, filter: InboxFilter) -> bool {
    match (filter, sort_of(scene, pending)) {
        (InboxFilter::All, sort) => sort != InboxFilter::Later,
        (InboxFilter::Redundant, InboxFilter::Suggestions | InboxFilter::Skills) => {
            known.holds(pending.item) || pending.came_back(scene)
        }
        (filter, sort) => filter == sort,
    }
}

pub fn waiting(scene: &Scene) -> Waiting {
    let mut waiting = Waiting::default();
    for pending in everything(scene) {
        *match sort_of(scene, &pending) {
            InboxFilter::Later => &mut waiting.later,
            InboxFilter::Saved => &mut waiting.saved,
            InboxFilter::Skills => &mut waiting.skills,
            _ => &mut waiting.suggestions,
        } += 1;
    }
    Waiting { total: waiting.suggestions + waiting.skills + waiting.saved, ..waiting }
}

/// By project, Global first. Within one, new arrivals come after their like, so rows stay in place.
pub fn pending<'a>(scene: &'a Scene, query: &InboxQuery) -> Vec<Pending<'a>> {
    let known = Known::new(&scene.catalog);
    let mut sorted = BTreeMap::<_, Vec<Pending>>::new();
    for pending in
        everything(scene).filter(|one| passes(scene, &known, one, query.filter.unwrap_or_default()))
    {
        let project = scene.catalog.project_of(pending.item);
        if query.project.is_none_or(|wanted| project.is_some_and(|project| project.id == wanted)) {
            sorted.entry(project.map(|project| (&project.name, project.id))).or_default().push(pending);
        }
    }
    for group in sorted.values_mut() {
        // A queue of one file is in order already. One of a file each goes by time, as later writes build on earlier.
        let same_queue =
            |a: &Pending, b: &Pending| a.item.store == b.item.store && a.item.path != b.item.path;
        group.chunk_by_mut(same_queue).for_each(|run| run.sort_by_key(|one| (one.item.date, one.item.time)));
        group.sort_by_key(|one| {
            one.saved.map(|saved| (saved.operation, &one.item.path, one.item.line, one.item.id))
        });
    }
    sorted.into_values().flatten().collect()
}

pub fn inbox(scene: &Scene, query: &InboxQuery) -> Inbox {
    let (all, known) = (pending(scene, query), Known::new(&scene.catalog));
    let project = |pending: &Pending| scene.catalog.project_of(pending.item).map(|project| project.id);
    let groups = all.chunk_by(|a, b| project(a) == project(b)).map(|run| InboxGroup {
        project: project(&run[0]),
        place: place_of(scene.catalog.project_of(run[0].item)),
        count: run.len(),
    });
    Inbox {
        groups: groups.collect(),
        page: query.span.page(&all, |pending| pending.item.id, |pending| pending.row(scene, &known)),
        waiting: waiting(scene),
        redundant: everything(scene).filter(|one| passes(scene, &known, one, InboxFilter::Redundant)).count(),
    }
}

/// Every item that a query matches, to act on them all.
pub fn targets(scene: &Scene, query: &InboxQuery) -> Vec<Target> {
    pending(scene, query).iter().map(|pending| pending.item.into()).collect()
}
