//! What waits for a decision: suggestions, proposals, pending skills, and what agents have already saved.

use std::collections::{BTreeMap, HashSet};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Scene;
use super::alike::Known;
use super::diff::Fate;
use super::masked::masked_row;
use super::review::Destination;
use super::row::{Page, Row, Span};
use crate::model::policy::{Intent, Proposal};
use crate::model::{Can, Id, Item, Kind, MarkKind, Phrase, Role, Saved, Target, place_of};
use crate::text::{fingerprint, rejection_id};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Why {
    Suggested,
    /// The others are already saved.
    Added,
    Changed,
    Renamed,
    Archived,
    Deleted,
}

/// One thing to decide.
#[derive(Clone, Copy)]
pub struct Pending<'a> {
    pub item: &'a Item,
    pub saved: Option<&'a Saved>,
    pub proposal: Option<&'a Proposal>,
    /// Of all that its row shows: the item, and the index text or relations that are decided with it.
    pub version: Id,
}

impl<'a> Pending<'a> {
    fn queued(item: &'a Item) -> Self {
        Self { item, saved: None, proposal: None, version: item.version }
    }

    fn saved(saved: &'a Saved, version: Id) -> Self {
        Self { saved: Some(saved), version, ..Self::queued(saved.item()) }
    }

    fn proposed(proposal: &'a Proposal) -> Self {
        Self { proposal: Some(proposal), ..Self::queued(&proposal.item) }
    }

    /// The item as it was, if this is a change to it.
    pub fn before(&self) -> Option<&'a Item> {
        let saved = self.saved.filter(|saved| saved.after.is_some()).map(|saved| &saved.before);
        let proposed = self.proposal.filter(|one| one.intent == Intent::Change).map(|one| &one.before);
        saved.or(proposed)?.as_ref()
    }

    fn is_known(&self, known: &Known) -> bool {
        self.saved.is_none() && self.proposal.is_none() && known.holds(self.item)
    }

    pub fn why(&self) -> Why {
        match self.saved {
            None => Why::Suggested,
            Some(Saved { before: None, .. }) => Why::Added,
            Some(Saved { archived: Some(_), .. }) => Why::Archived,
            Some(Saved { after: None, .. }) => Why::Deleted,
            Some(saved) if saved.is_renamed() => Why::Renamed,
            Some(_) => Why::Changed,
        }
    }

    /// The change to a note's index line, if nothing else about the note has changed.
    fn line_alone<'s>(&self, scene: &'s Scene) -> Option<&'s Saved> {
        self.saved.filter(|saved| saved.is_line_only())?;
        scene.marks.saved(Item::pointer_id(self.item.store, self.item.id))
    }

    fn line_fate(&self, scene: &Scene) -> Option<Fate> {
        Some(match self.line_alone(scene)? {
            Saved { before: None, .. } => Fate::Added,
            Saved { after: None, .. } => Fate::Removed,
            _ => Fate::Same,
        })
    }

    fn chosen_store(&self, scene: &Scene) -> Option<Destination> {
        let store = scene.marks.destination(self.item.id).filter(|_| self.item.can(Can::Retarget))?;
        scene.catalog.store(store).ok().map(Destination::from)
    }

    /// The person rejected or removed the same words before.
    pub fn came_back(&self, scene: &Scene) -> bool {
        if let Some(line) = self.line_alone(scene) {
            return Pending::saved(line, line.item().version).came_back(scene);
        }
        matches!(self.why(), Why::Suggested | Why::Added | Why::Changed)
            && self.proposal.is_none_or(|proposal| proposal.intent.brings_text())
            && [rejection_id, fingerprint]
                .iter()
                .any(|id| scene.marked(MarkKind::Removed, id(&self.item.text)))
    }

    pub fn row(&self, scene: &Scene, known: &Known) -> InboxRow {
        let mut row = masked_row(&scene.catalog, self.item);
        row.version = self.version;
        if self.saved.is_some() {
            let gone = matches!(self.why(), Why::Archived | Why::Deleted);
            row.can.retain(|can| *can == Can::Forget || !gone && matches!(can, Can::Edit | Can::Archive));
            row.can.splice(0..0, [Can::Approve, Can::Reject, Can::Later]);
        }
        let later = scene.marked(MarkKind::Later, self.item.id);
        InboxRow {
            row,
            why: self.why(),
            proposal: self.proposal.map(|proposal| Proposed {
                intent: proposal.intent,
                client: proposal.client.clone(),
                reason: proposal.reason.clone(),
            }),
            known: self.is_known(known),
            came_back: self.came_back(scene),
            line: self.line_fate(scene),
            to: self.chosen_store(scene),
            later,
        }
    }
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Proposed {
    pub intent: Intent,
    pub client: String,
    pub reason: Option<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct InboxRow {
    #[serde(flatten)]
    pub row: Row,
    pub why: Why,
    /// Set if what is suggested is a proposal, which no owner's queue holds.
    pub proposal: Option<Proposed>,
    pub known: bool,
    /// Rejected or removed before.
    pub came_back: bool,
    pub later: bool,
    /// What happened to a note's index line, if the note itself is as it was. `same` means that it was reworded.
    pub line: Option<Fate>,
    /// The store that the person has chosen for a suggestion.
    pub to: Option<Destination>,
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
    /// Of what the others let through, only what the filter `redundant` would too.
    pub redundant: Option<bool>,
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
    /// In the chosen project, as are the next two.
    pub waiting: Waiting,
    /// How many the filter `redundant` would show.
    pub redundant: usize,
    /// How many of those the chosen filter shows.
    pub redundant_shown: usize,
}

fn everything(scene: &Scene) -> impl Iterator<Item = Pending<'_>> {
    let queued = scene.catalog.items_in(|store| store.role.is_queue());
    let is_shown = |item: &Item| {
        scene.catalog.store(item.store).is_ok_and(|store| !store.hidden)
            && !scene.catalog.survey().hides_item(item)
            && !scene.catalog.survey().mentions_hidden(item)
    };
    let mut parts = scene.marks.parts();
    let with_others: HashSet<Id> = parts.values().flatten().map(|part| part.item().id).collect();
    let reviewed = move |saved: &&Saved| {
        let item = saved.item();
        !scene.settings.preferences.unreviewed.contains(&item.store)
            && is_shown(item)
            && !with_others.contains(&item.id)
    };
    let proposals = scene.marks.proposals().filter(move |proposal| is_shown(&proposal.item));
    (queued.into_iter().map(Pending::queued)).chain(proposals.map(Pending::proposed)).chain(
        scene.marks.all_saved().filter(reviewed).map(move |saved| {
            let parts = parts.remove(&saved.item().id).unwrap_or_default();
            Pending::saved(saved, saved.version_with(parts))
        }),
    )
}

pub fn find(scene: &Scene, id: Id) -> Option<Pending<'_>> {
    let saved = scene.marks.saved(id).map(|saved| Pending::saved(saved, scene.marks.row_version(saved)));
    saved.or_else(|| everything(scene).find(|pending| pending.item.id == id))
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
            pending.is_known(known) || pending.came_back(scene)
        }
        (filter, sort) => filter == sort,
    }
}

fn in_project(scene: &Scene, wanted: Option<Id>) -> Vec<Pending<'_>> {
    let project = |pending: &Pending| scene.catalog.project_of(pending.item).map(|project| project.id);
    everything(scene).filter(|pending| wanted.is_none() || project(pending) == wanted).collect()
}

pub fn waiting(scene: &Scene) -> Waiting {
    count(scene, &in_project(scene, None))
}

fn count(scene: &Scene, all: &[Pending]) -> Waiting {
    let mut waiting = Waiting::default();
    for pending in all {
        *match sort_of(scene, pending) {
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
    for pending in in_project(scene, query.project) {
        if passes(scene, &known, &pending, query.filter.unwrap_or_default())
            && (query.redundant != Some(true) || passes(scene, &known, &pending, InboxFilter::Redundant))
        {
            let project = scene.catalog.project_of(pending.item);
            sorted.entry(project.map(|project| (&project.name, project.id))).or_default().push(pending);
        }
    }
    for group in sorted.values_mut() {
        // A queue of one file is in order already. One of a file each goes by time, as later writes build on earlier.
        let same_queue =
            |a: &Pending, b: &Pending| a.item.store == b.item.store && a.item.path != b.item.path;
        group.chunk_by_mut(same_queue).for_each(|run| run.sort_by_key(|one| (one.item.date, one.item.time)));
        group.sort_by_key(|one| {
            let saved = one.saved.map(|saved| (saved.operation, &one.item.path, one.item.line, one.item.id));
            (saved, one.proposal.map(|proposal| (proposal.time, one.item.id)))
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
    let unfiltered = in_project(scene, query.project);
    let redundant: Vec<&Pending> =
        unfiltered.iter().filter(|one| passes(scene, &known, one, InboxFilter::Redundant)).collect();
    let filter = query.filter.unwrap_or_default();
    Inbox {
        groups: groups.collect(),
        page: query.span.page(&all, |pending| pending.item.id, |pending| pending.row(scene, &known)),
        waiting: count(scene, &unfiltered),
        redundant: redundant.len(),
        redundant_shown: redundant.iter().filter(|one| passes(scene, &known, one, filter)).count(),
    }
}

/// Every item that a query matches, to act on them all.
pub fn targets(scene: &Scene, query: &InboxQuery) -> Vec<Target> {
    let target = |pending: &Pending| Target { id: pending.item.id, version: Some(pending.version) };
    pending(scene, query).iter().map(target).collect()
}
