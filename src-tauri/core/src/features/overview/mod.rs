//! What needs the person: gauges, what waits, what is due, what could not be read.

pub mod calls;
pub mod state;
pub mod tray;

use jiff::{SignedDuration, Timestamp};
use serde::Serialize;
use ts_rs::TS;

use super::display::row::Row;
use super::inbox::{self, Waiting};
use super::todos;
use crate::engine::Snapshot;
use crate::model::{Finding, Gauge, Id, Kind, Phrase, Role};

/// The tray follows a project for this long after its index last changed.
const IN_USE: SignedDuration = SignedDuration::from_hours(30 * 24);
const DUE_SHOWN: usize = 8;

#[derive(Clone, Debug, Serialize, TS)]
pub struct GaugeRow {
    #[serde(flatten)]
    pub gauge: Gauge,
    pub project: Option<Id>,
    pub place: Phrase,
    pub store_name: Phrase,
    /// The index, as an item to open.
    pub item: Option<Id>,
    pub muted: bool,
    /// Global, or of a project used in the last 30 days.
    pub in_use: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Overview {
    /// Fullest first.
    pub gauges: Vec<GaugeRow>,
    pub waiting: Waiting,
    pub due_count: usize,
    /// The most pressing of the open todos that are due today or earlier.
    pub due: Vec<Row>,
}

/// Reads only indexes, queues and todos, so that the first screen does not wait for the rest.
pub fn overview(snapshot: &Snapshot) -> Overview {
    let due = todos::due(snapshot);
    Overview {
        gauges: gauges(snapshot),
        waiting: inbox::waiting(snapshot),
        due_count: due.len(),
        due: due.iter().take(DUE_SHOWN).map(|todo| Row::of(&snapshot.catalog, todo)).collect(),
    }
}

pub fn gauges(snapshot: &Snapshot) -> Vec<GaugeRow> {
    let recent = |time: Timestamp| snapshot.now.timestamp().duration_since(time) < IN_USE;
    let mut rows = Vec::new();
    let catalog = &snapshot.catalog;
    let capped =
        catalog.stores().filter(|store| store.role == Role::Instructions && !store.readers.is_empty());
    let instructions = capped.flat_map(|store| catalog.readings(store.id).map(move |file| (store, file)));
    for (store, reading) in catalog.indexes().into_iter().chain(instructions) {
        rows.extend(reading.gauges.iter().map(|gauge| {
            GaugeRow {
                gauge: gauge.clone(),
                project: store.project_id(),
                place: store.place(),
                store_name: store.name(),
                item: reading
                    .items
                    .iter()
                    .find(|item| matches!(item.kind, Kind::Index | Kind::Instructions))
                    .map(|item| item.id),
                muted: snapshot.settings.preferences.muted.contains(&gauge.id),
                in_use: store.project.is_none() || reading.modified.is_some_and(recent),
            }
        }));
    }
    let rank = |row: &GaugeRow| (row.gauge.state, row.gauge.binding.fill());
    rows.sort_by(|a, b| rank(b).partial_cmp(&rank(a)).unwrap_or(std::cmp::Ordering::Equal));
    rows
}

/// Files that could not be read, or that their owner would misread. Worst first.
pub fn findings(snapshot: &Snapshot) -> Vec<Finding> {
    let mut findings = snapshot.catalog.findings();
    findings.sort_by(|a, b| (a.severity, &a.path, a.line).cmp(&(b.severity, &b.path, b.line)));
    findings
}
