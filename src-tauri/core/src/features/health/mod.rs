//! Everything that is wrong with the stores, each with its cause and the ways to mend it.
//!
//! What can be told from one file is kept with that version of it, so a second look costs little.

pub mod calls;
pub mod doctor;
pub mod duplicates;
mod files;
pub mod fix;
mod frontmatter;
mod locks;
mod notes;
mod projects;
pub mod safe_fixes;
mod safety;
mod screen;

use std::collections::{HashMap, HashSet};

use rayon::prelude::*;
pub use screen::{Examination, HealthPage, HealthQuery, HealthRow, examine, page};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::disk::Home;
use crate::engine::{Snapshot, Survey};
use crate::features::budget::compact;
use crate::features::budget::compact::Compaction;
use crate::features::health::fix::{Fix, Repair, Repairs};
use crate::model::{Arg, Finding, Id, Item, MarkKind, Phrase, Role, Severity, Store};
use crate::text::{credential, injection};

/// What a finding is about, in the order that they are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Area {
    Safety,
    Files,
    Index,
    Notes,
    Duplicates,
    Projects,
}

/// One way to mend a finding.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "HealthRemedy")]
pub struct Remedy {
    pub label: Phrase,
    /// It needs no choice and loses nothing.
    pub safe: bool,
    pub fix: Fix,
}

/// A finding with what can be done about it.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Diagnosis {
    /// The same for as long as the same thing is wrong in the same place.
    pub id: Id,
    #[serde(flatten)]
    pub finding: Finding,
    pub area: Area,
    /// The items that it is about.
    pub items: Vec<Id>,
    /// The best first.
    pub remedies: Vec<Remedy>,
    /// Making room in the store's index is the way out.
    pub needs_room: bool,
    pub dismissed: bool,
}

impl Diagnosis {
    pub(crate) fn new(area: Area, mut finding: Finding) -> Self {
        // A message may quote the very text that is wrong.
        for arg in finding.message.args.values_mut() {
            if let Arg::Text(text) = arg {
                *text = credential::mask(text);
            }
        }
        let id = Id::of_path(&finding.path).and(finding.kind);
        let (items, remedies) = Default::default();
        Self { id, finding, area, items, remedies, needs_room: false, dismissed: false }
    }

    /// Tells it from others of its kind in its file.
    pub(super) fn about(self, subject: &str) -> Self {
        Self { id: self.id.and(subject), ..self }
    }

    pub(super) fn of(mut self, item: &Item) -> Self {
        self.items.push(item.id);
        self.finding.store.get_or_insert(item.store);
        self.finding.line.get_or_insert(item.line);
        Self { id: self.id.join(item.id), ..self }
    }

    /// Adds a remedy, whose label is the message `fix-<name>`.
    pub(super) fn offer(self, name: &str, fix: Fix) -> Self {
        self.remedy(Phrase::new(format!("fix-{name}")), false, fix)
    }

    fn auto(self, name: &str, fix: Fix) -> Self {
        self.remedy(Phrase::new(format!("fix-{name}")), true, fix)
    }

    fn remedy(mut self, label: Phrase, safe: bool, fix: Fix) -> Self {
        self.remedies.push(Remedy { label, safe, fix });
        self
    }

    /// Offers one of Budget's ways of making room.
    fn compacting(self, name: &str, store: Id, step: compact::Remedy) -> Self {
        self.offer(name, Fix::Compact { compaction: Compaction { store, steps: vec![step] } })
    }

    fn needing_room(self) -> Self {
        Self { needs_room: true, ..self }
    }

    pub fn is_issue(&self) -> bool {
        self.finding.severity == Severity::Issue && !self.dismissed
    }

    pub fn safe_fix(&self) -> Option<&Fix> {
        self.remedies.iter().find(|remedy| remedy.safe && !self.dismissed).map(|remedy| &remedy.fix)
    }
}

/// What to check, and how closely.
#[derive(Clone, Copy)]
pub struct Checks<'a> {
    pub home: &'a Home,
    pub wanted: &'a (dyn Fn(&Store) -> bool + Sync),
    /// Whether dated notes are held to the rules for frontmatter and labels.
    pub schema: bool,
}

/// Compiles the scans of text on another core, for a process that has yet to find its stores.
pub fn warm_up() {
    rayon::spawn(|| _ = (credential::find("token").count(), injection::find("")));
}

/// Every finding of the wanted stores but duplicates, in no order.
pub fn check(snapshot: &Snapshot, checks: Checks) -> Vec<Diagnosis> {
    let catalog = &*snapshot.catalog;
    let mut noticed = catalog.findings_in(checks.wanted);
    noticed.retain(|finding| finding.kind != crate::stores::graph::file::BAD_LINE);
    let mut all = files::read(catalog, noticed);
    let mut stores: Vec<&Store> = catalog.stores().filter(|store| (checks.wanted)(store)).collect();
    // A graph is one long job, so it starts first.
    stores.sort_by_key(|store| store.role != Role::Graph);
    let of_store = |store: &&Store| {
        let mut own = notes::check(catalog, store, checks.schema);
        own.extend(files::check(catalog, store));
        own.extend(projects::check(catalog, store, checks.home));
        own.iter_mut().for_each(|diagnosis| diagnosis.finding.store = Some(store.id));
        own
    };
    let readings = catalog.load(checks.wanted);
    let of_texts =
        readings.par_iter().with_max_len(64).flat_map_iter(|reading| safety::check(catalog, reading));
    all.par_extend(stores.par_iter().with_max_len(1).flat_map_iter(of_store).chain(of_texts));
    all.extend(locks::stuck(catalog, &stores));
    all.extend(projects::gone(catalog, &stores));
    if !catalog.survey().hides_nothing() {
        // A finding may quote its item, and the files that projects share are checked whole.
        let items = readings.iter().flat_map(|reading| &reading.items);
        let hidden: HashSet<Id> =
            items.filter(|item| catalog.survey().hides_entry(item)).map(|item| item.id).collect();
        all.retain(|diagnosis| !diagnosis.items.iter().any(|item| hidden.contains(item)));
    }
    for agent in catalog.survey().known_agents.iter().filter_map(|agent| agent.health()) {
        for finding in agent.check_projects(catalog, &stores, checks.home) {
            all.push(Diagnosis::new(Area::Projects, finding));
        }
    }
    all
}

/// The agent that a finding's message names: the one whose model reads the store, if the person has it.
fn reader_of(survey: &Survey, store: Option<&Store>) -> Phrase {
    let owner = store.and_then(|store| survey.known_agents.owner_of(store));
    match owner.and_then(|owner| survey.known_agents.with_id(owner.host())) {
        Some(agent) if survey.has_agent(agent) => Phrase::verbatim(agent.name()),
        _ => Phrase::new("any-agent"),
    }
}

/// Puts findings in order, worst first, and notes those that are dismissed or cannot be acted on.
pub fn ranked(snapshot: &Snapshot, mut all: Vec<Diagnosis>) -> Vec<Diagnosis> {
    fn rank(it: &Diagnosis) -> impl Ord {
        let Finding { severity, path, line, kind, .. } = &it.finding;
        (severity, it.area, path.as_os_str(), line, kind, it.id)
    }
    all.sort_by(|a, b| rank(a).cmp(&rank(b)));
    let mut repeats = HashMap::<Id, u32>::new();
    for diagnosis in &mut all {
        let seen = repeats.entry(diagnosis.id).or_default();
        (diagnosis.id, *seen) = (diagnosis.id.occurrence(*seen), *seen + 1);
        diagnosis.dismissed = snapshot.marked(MarkKind::Dismissed, diagnosis.id);
        let store = diagnosis.finding.store.and_then(|store| snapshot.catalog.store(store).ok());
        let agent = reader_of(snapshot.catalog.survey(), store);
        diagnosis.finding.message.args.entry("agent".into()).or_insert(agent.into());
        if store.is_some_and(|store| store.read_only.is_some()) {
            diagnosis.remedies.clear();
        }
        // An instruction file may be a team's, so it is never among those that are fixed all at once.
        if store.is_some_and(|store| store.role == Role::Instructions) {
            for remedy in &mut diagnosis.remedies {
                remedy.safe = false;
            }
        }
    }
    all
}

/// Every fix that needs no choice and loses nothing, as one operation.
pub fn safe_repairs<'a>(all: impl IntoIterator<Item = &'a Diagnosis>) -> Repairs {
    let repair = |it: &Diagnosis| Some(Repair { finding: it.id, fix: it.safe_fix()?.clone() });
    let mut repairs: Vec<Repair> = all.into_iter().filter_map(repair).collect();
    // A new pointer goes by the note's mended type, and into the room that the other fixes make.
    repairs.sort_by_key(|repair| matches!(repair.fix, Fix::AddPointer { .. }));
    Repairs(repairs)
}
