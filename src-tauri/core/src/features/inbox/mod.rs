//! What waits for a decision: suggestions, proposals, pending skills, and what agents have already saved.

pub mod calls;
mod instructions;
pub mod retarget;
pub mod review;
mod reviewing;
mod synced;

use std::collections::{BTreeMap, HashSet};

use jiff::Timestamp;
use review::Destination;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::display::diff::{Fate, whole_text};
use super::display::masked::masked_row;
use super::display::row::{Page, Row, Span};
use super::duplicates::alike::Known;
use super::sync::waiting;
use crate::disk::checkout::Commit;
use crate::engine::Snapshot;
use crate::model::policy::{Intent, Proposal};
use crate::model::verdict::Grounds;
use crate::model::{Can, Id, Item, Kind, MarkKind, Phrase, Role, Saved, Target, place_of};
use crate::text::{credential, fingerprint, rejection_id};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Why {
    Suggested,
    /// Two machines changed it, and sync cannot merge the two.
    Conflict,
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

    /// The row as it is now, to decide on.
    pub fn target(&self) -> Target {
        Target { id: self.item.id, version: Some(self.version) }
    }

    /// The item as it was, if this is a change to it.
    pub fn before(&self) -> Option<&'a Item> {
        let saved = self.saved.filter(|saved| saved.after.is_some()).map(|saved| &saved.before);
        let proposed = self.proposal.filter(|one| one.intent == Intent::Change).map(|one| &one.before);
        saved.or(proposed)?.as_ref()
    }

    fn is_known(&self, known: &Known) -> bool {
        self.why() == Why::Suggested && self.proposal.is_none() && known.holds(self.item)
    }

    pub fn why(&self) -> Why {
        match self.saved {
            None if synced::is_conflict(self) => Why::Conflict,
            None => Why::Suggested,
            Some(Saved { before: None, .. }) => Why::Added,
            Some(Saved { archived: Some(_), .. }) => Why::Archived,
            Some(Saved { after: None, .. }) => Why::Deleted,
            Some(saved) if saved.is_renamed() => Why::Renamed,
            Some(_) => Why::Changed,
        }
    }

    /// The change to a note's index line, if nothing else about the note has changed.
    fn line_alone<'s>(&self, snapshot: &'s Snapshot) -> Option<&'s Saved> {
        self.saved.filter(|saved| saved.is_line_only())?;
        snapshot.marks.saved(Item::pointer_id(self.item.store, self.item.id))
    }

    fn line_fate(&self, snapshot: &Snapshot) -> Option<Fate> {
        Some(match self.line_alone(snapshot)? {
            Saved { before: None, .. } => Fate::Added,
            Saved { after: None, .. } => Fate::Removed,
            _ => Fate::Same,
        })
    }

    fn chosen_store(&self, snapshot: &Snapshot) -> Option<Destination> {
        let store = snapshot.marks.destination(self.item.id).filter(|_| self.item.can(Can::Retarget))?;
        snapshot.catalog.store(store).ok().map(Destination::from)
    }

    /// The person rejected or removed the same words before, or corrected the same claim.
    pub fn came_back(&self, snapshot: &Snapshot) -> bool {
        if let Some(line) = self.line_alone(snapshot) {
            return Pending::saved(line, line.item().version).came_back(snapshot);
        }
        let was_removed = || {
            [rejection_id, fingerprint]
                .iter()
                .any(|id| snapshot.marked(MarkKind::Removed, id(&self.item.text)))
        };
        let was_corrected = || {
            let open_store = snapshot.catalog.survey().open_store(self.item.store);
            open_store.is_ok_and(|open| {
                open.format.capabilities().dialect.has_returned(&snapshot.catalog, self.item)
            })
        };
        matches!(self.why(), Why::Suggested | Why::Added | Why::Changed)
            && self.proposal.is_none_or(|proposal| proposal.intent.brings_text())
            && (was_removed() || was_corrected())
    }

    pub fn row(&self, snapshot: &Snapshot, known: &Known) -> InboxRow {
        let mut row = masked_row(&snapshot.catalog, self.item);
        row.version = self.version;
        if self.item.kind == Kind::Instructions {
            row.excerpt = self.new_rule().unwrap_or_default();
        }
        if self.saved.is_some() {
            let gone = matches!(self.why(), Why::Archived | Why::Deleted);
            row.can.retain(|can| *can == Can::Forget || !gone && matches!(can, Can::Edit | Can::Archive));
            row.can.splice(0..0, [Can::Approve, Can::Reject, Can::Later]);
        }
        let later = snapshot.marked(MarkKind::Later, self.item.id);
        let store = snapshot.catalog.store(self.item.store).ok();
        InboxRow {
            row,
            why: self.why(),
            owner: store.filter(|store| store.role != Role::Instructions).map(|store| store.owner.clone()),
            since: self.saved.map(|saved| saved.time).or(self.proposal.map(|proposal| proposal.time)),
            has_credential: credential::find(&whole_text(self.item)).next().is_some(),
            proposal: self.proposal.map(|proposal| Proposed {
                intent: proposal.intent,
                client: proposal.client.clone(),
                reason: proposal.reason.clone(),
                by_sync: waiting::arrival_of(proposal).is_some(),
                is_wipe: waiting::is_wipe(proposal),
                grounds: proposal.grounds.clone(),
            }),
            can_keep_both: synced::can_keep_both(self),
            asks_to_forget: self.saved.is_some_and(|saved| snapshot.marks.asks_to_forget(saved)),
            known: self.is_known(known),
            came_back: self.came_back(snapshot),
            line: self.line_fate(snapshot),
            commit: self.commit(),
            to: self.chosen_store(snapshot),
            later,
        }
    }
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Proposed {
    pub intent: Intent,
    pub client: String,
    pub reason: Option<String>,
    /// `client` is another machine.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<bool>", optional)]
    pub by_sync: bool,
    /// Sync asks whether a large deletion is to spread.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<bool>", optional)]
    pub is_wipe: bool,
    /// The verdict and the evidence, if an audit proposes it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub grounds: Option<Grounds>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct InboxRow {
    #[serde(flatten)]
    pub row: Row,
    pub why: Why,
    /// Whose store it is in. Absent for an instruction file, which anyone may have changed.
    pub owner: Option<String>,
    /// When it was saved or proposed. A suggestion has its own date.
    #[ts(type = "string | null")]
    pub since: Option<Timestamp>,
    pub has_credential: bool,
    /// Set if what is suggested is a proposal, which no owner's queue holds.
    pub proposal: Option<Proposed>,
    /// It is a conflict that can also be settled by keeping both sides.
    pub can_keep_both: bool,
    /// It was forgotten on another machine, and this one's history still holds it.
    pub asks_to_forget: bool,
    pub known: bool,
    /// Rejected or removed before.
    pub came_back: bool,
    pub later: bool,
    /// What happened to a note's index line, if the note itself is as it was. `same` means that it was reworded.
    pub line: Option<Fate>,
    /// The commit that brought a change to an instruction file.
    pub commit: Option<Commit>,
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

/// In no order, and with what is put off.
pub fn everything(snapshot: &Snapshot) -> impl Iterator<Item = Pending<'_>> {
    let queued = snapshot.catalog.items_in(|store| store.role.is_queue());
    let is_shown = |item: &Item| {
        snapshot.catalog.store(item.store).is_ok_and(|store| !store.hidden)
            && !snapshot.catalog.survey().hides_item(item)
            && !snapshot.catalog.survey().mentions_hidden(item)
    };
    let mut parts = snapshot.marks.parts();
    let with_others: HashSet<Id> = parts.values().flatten().map(|part| part.item().id).collect();
    let reviewed = move |saved: &&Saved| {
        let item = saved.item();
        !snapshot.settings.preferences.unreviewed.contains(&item.store)
            && is_shown(item)
            && !with_others.contains(&item.id)
    };
    let proposals = snapshot.marks.proposals().filter(move |proposal| is_shown(&proposal.item));
    (queued.into_iter().map(Pending::queued)).chain(proposals.map(Pending::proposed)).chain(
        snapshot.marks.all_saved().filter(reviewed).map(move |saved| {
            let parts = parts.remove(&saved.item().id).unwrap_or_default();
            Pending::saved(saved, saved.version_with(parts))
        }),
    )
}

pub fn find(snapshot: &Snapshot, id: Id) -> Option<Pending<'_>> {
    let saved =
        snapshot.marks.saved(id).map(|saved| Pending::saved(saved, snapshot.marks.row_version(saved)));
    saved.or_else(|| everything(snapshot).find(|pending| pending.item.id == id))
}

fn sort_of(snapshot: &Snapshot, pending: &Pending) -> InboxFilter {
    match pending {
        _ if snapshot.marked(MarkKind::Later, pending.item.id) => InboxFilter::Later,
        Pending { saved: Some(_), .. } => InboxFilter::Saved,
        _ if pending.item.kind == Kind::Skill => InboxFilter::Skills,
        _ if pending.item.suggestion().is_some_and(|it| it.target == Some(Role::Skills)) => {
            InboxFilter::Skills
        }
        _ => InboxFilter::Suggestions,
    }
}

fn passes(snapshot: &Snapshot, known: &Known, pending: &Pending, filter: InboxFilter) -> bool {
    match (filter, sort_of(snapshot, pending)) {
        (InboxFilter::All, sort) => sort != InboxFilter::Later,
        (InboxFilter::Redundant, InboxFilter::Suggestions | InboxFilter::Skills) => {
            pending.is_known(known) || pending.came_back(snapshot)
        }
        (filter, sort) => filter == sort,
    }
}

fn in_project(snapshot: &Snapshot, wanted: Option<Id>) -> Vec<Pending<'_>> {
    let project = |pending: &Pending| snapshot.catalog.project_of(pending.item).map(|project| project.id);
    everything(snapshot).filter(|pending| wanted.is_none() || project(pending) == wanted).collect()
}

/// Whether reverting a row changes an instruction file, which is never done to all at once.
pub fn must_be_named(snapshot: &Snapshot, row: Id) -> bool {
    snapshot.marks.saved(row).is_some_and(|saved| saved.item().kind == Kind::Instructions)
}

/// The conflicts and the wipes, which are answered one by one.
pub fn sync_questions(snapshot: &Snapshot) -> HashSet<Id> {
    everything(snapshot).filter(synced::must_be_named).map(|pending| pending.item.id).collect()
}

pub fn waiting(snapshot: &Snapshot) -> Waiting {
    count(snapshot, &in_project(snapshot, None))
}

/// The same, of some items only.
pub fn waiting_among(snapshot: &Snapshot, is_wanted: impl Fn(&Item) -> bool) -> Waiting {
    count(snapshot, &Vec::from_iter(everything(snapshot).filter(|pending| is_wanted(pending.item))))
}

fn count(snapshot: &Snapshot, all: &[Pending]) -> Waiting {
    let mut waiting = Waiting::default();
    for pending in all {
        *match sort_of(snapshot, pending) {
            InboxFilter::Later => &mut waiting.later,
            InboxFilter::Saved => &mut waiting.saved,
            InboxFilter::Skills => &mut waiting.skills,
            _ => &mut waiting.suggestions,
        } += 1;
    }
    Waiting { total: waiting.suggestions + waiting.skills + waiting.saved, ..waiting }
}

/// By project, Global first. Within one, new arrivals come after their like, so rows stay in place.
pub fn pending<'a>(snapshot: &'a Snapshot, query: &InboxQuery) -> Vec<Pending<'a>> {
    let known = Known::new(&snapshot.catalog);
    let mut sorted = BTreeMap::<_, Vec<Pending>>::new();
    for pending in in_project(snapshot, query.project) {
        if passes(snapshot, &known, &pending, query.filter.unwrap_or_default())
            && (query.redundant != Some(true) || passes(snapshot, &known, &pending, InboxFilter::Redundant))
        {
            let project = snapshot.catalog.project_of(pending.item);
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

pub fn inbox(snapshot: &Snapshot, query: &InboxQuery) -> Inbox {
    let (all, known) = (pending(snapshot, query), Known::new(&snapshot.catalog));
    let project = |pending: &Pending| snapshot.catalog.project_of(pending.item).map(|project| project.id);
    let groups = all.chunk_by(|a, b| project(a) == project(b)).map(|run| InboxGroup {
        project: project(&run[0]),
        place: place_of(snapshot.catalog.project_of(run[0].item)),
        count: run.len(),
    });
    let unfiltered = in_project(snapshot, query.project);
    let redundant: Vec<&Pending> =
        unfiltered.iter().filter(|one| passes(snapshot, &known, one, InboxFilter::Redundant)).collect();
    let filter = query.filter.unwrap_or_default();
    Inbox {
        groups: groups.collect(),
        page: query.span.page(&all, |pending| pending.item.id, |pending| pending.row(snapshot, &known)),
        waiting: count(snapshot, &unfiltered),
        redundant: redundant.len(),
        redundant_shown: redundant.iter().filter(|one| passes(snapshot, &known, one, filter)).count(),
    }
}

/// Every item that a query matches, to act on them all.
pub fn targets(snapshot: &Snapshot, query: &InboxQuery) -> Vec<Target> {
    pending(snapshot, query).iter().map(Pending::target).collect()
}
