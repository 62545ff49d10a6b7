//! Projects as the sidebar lists them, and one project's own summary.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::PathBuf;

use serde::Serialize;
use ts_rs::TS;

use super::loading::contexts;
use super::places;
use crate::disk;
use crate::engine::Snapshot;
use crate::features::context::{Context, Omission, Recipient, Size};
use crate::features::display::row::Row;
use crate::features::overview::{self, GaugeRow};
use crate::model::{GaugeState, Id, Kind, Phrase, Role, place_of};

/// The sidebar has room for this many projects. A menu leads to the others.
const IN_SIDEBAR: usize = 8;

/// Global, or a project, that has something to show.
#[derive(Clone, Debug, Serialize, TS)]
pub struct PlaceRow {
    pub project: Option<Id>,
    pub name: Phrase,
    pub folder: Option<PathBuf>,
    /// Its fullest.
    pub gauge: Option<GaugeRow>,
    /// Global, and the projects that are short of room or were used last.
    pub in_sidebar: bool,
}

/// Global first, then the projects by name.
pub fn place_rows(snapshot: &Snapshot) -> Vec<PlaceRow> {
    let mut gauges = HashMap::new();
    for gauge in overview::gauges(snapshot) {
        gauges.entry(gauge.project).or_insert(gauge);
    }
    let (mut rows, mut ranks) = (Vec::new(), Vec::new());
    for place in places(snapshot) {
        let filled: Vec<_> = place.stores.iter().filter(|store| store.exists && !store.hidden).collect();
        if filled.is_empty() && place.shared == 0 {
            continue;
        }
        let project = place.project.as_ref().map(|project| project.id);
        let gauge = gauges.remove(&project);
        if project.is_some() {
            let is_short = gauge
                .as_ref()
                .is_some_and(|row| row.in_use && !row.muted && row.gauge.state != GaugeState::Ok);
            // A checkout's instruction files change with every pull, which is no sign that an agent works there.
            let memory = filled.iter().filter(|store| store.role != Role::Instructions);
            let files = memory.flat_map(|store| snapshot.catalog.readings(store.id));
            ranks.push((Reverse((is_short, files.filter_map(|file| file.modified).max())), rows.len()));
        }
        let folder = place.project.and_then(|project| project.folder.clone());
        rows.push(PlaceRow { project, name: place.name, folder, gauge, in_sidebar: project.is_none() });
    }
    ranks.sort();
    for (_, position) in ranks.into_iter().take(IN_SIDEBAR) {
        rows[position].in_sidebar = true;
    }
    rows
}

/// One file or store of all that an agent is told.
#[derive(Clone, Debug, Serialize, TS)]
pub struct ToldPart {
    pub name: Phrase,
    /// Absent for what lies in no store.
    pub place: Option<Phrase>,
    pub tokens: usize,
}

/// What one agent is given at the start of every conversation.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Told {
    pub agent: Recipient,
    /// An estimate, as are those of the parts.
    pub tokens: usize,
    /// The dearest first.
    pub parts: Vec<ToldPart>,
    /// How many entries and files do not fit.
    pub past_limit: usize,
}

impl Told {
    fn of(snapshot: &Snapshot, agent: Recipient, context: Context) -> Self {
        let catalog = &snapshot.catalog;
        let mut parts = Vec::new();
        for file in &context.instructions {
            let item = file.item.and_then(|id| catalog.item(id).ok());
            parts.push(ToldPart {
                name: Phrase::verbatim(disk::name(&file.path)),
                place: item.map(|item| place_of(catalog.project_of(item))),
                tokens: file.size.tokens,
            });
        }
        for section in context.sections {
            let tokens = section.size.tokens;
            parts.push(ToldPart { name: section.store_name, place: Some(section.place), tokens });
        }
        if !context.hook.is_empty() {
            let tokens = Size::of(&context.hook).tokens;
            parts.push(ToldPart { name: Phrase::new("summary-hook"), place: None, tokens });
        }
        parts.sort_by_key(|part| Reverse(part.tokens));
        let past_limit = context.left_out.iter().filter(|left| left.reason == Omission::PastCap).count();
        Self { agent, tokens: context.total.tokens, parts, past_limit }
    }
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct PlaceSummary {
    /// Those of the person's agents that are told anything here, the one that is told most first.
    pub told: Vec<Told>,
    /// Fullest first.
    pub gauges: Vec<GaugeRow>,
    /// The indexes of its notes, which a category lists only if they hold memory of their own.
    pub indexes: Vec<Row>,
}

/// Of a project or, without one, of what is global.
pub fn place_summary(snapshot: &Snapshot, project: Option<Id>) -> PlaceSummary {
    let all = contexts(snapshot, project).into_iter();
    let mut told: Vec<Told> = all.map(|(agent, context)| Told::of(snapshot, agent, context)).collect();
    told.retain(|told| told.tokens > 0);
    told.sort_by_key(|told| Reverse(told.tokens));
    let mut gauges = overview::gauges(snapshot);
    gauges.retain(|gauge| gauge.project == project);
    let catalog = &snapshot.catalog;
    let own = catalog.indexes().into_iter().filter(|(store, _)| store.project_id() == project);
    let indexes = own.flat_map(|(_, file)| &file.items).filter(|item| item.kind == Kind::Index);
    PlaceSummary { told, gauges, indexes: indexes.map(|index| Row::of(catalog, index)).collect() }
}
