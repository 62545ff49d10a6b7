//! What the tray shows, and when a notification is due.

use std::collections::{HashMap, HashSet};

use jiff::{SignedDuration, Timestamp};

use super::GaugeRow;
use crate::engine::Snapshot;
use crate::features::sync::SyncStatus;
use crate::features::{inbox, overview, todos};
use crate::model::{GaugeState, Id, Kind, Operation, Phrase, name_of};

const GAUGES_SHOWN: usize = 4;
/// After telling of arrivals, further ones are gathered for this long.
const GATHER: SignedDuration = SignedDuration::from_mins(5);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tray {
    /// Of the fullest gauge; above 1 when it is over.
    pub fill: f64,
    pub state: GaugeState,
    pub gauges: Vec<TrayGauge>,
    pub waiting: usize,
    /// None if none of the person's agents keeps todos.
    pub due: Option<usize>,
    /// When sync last worked, or why it does not. None while it is off.
    pub sync: Option<Phrase>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TrayGauge {
    /// "Global · 195/200 lines".
    pub label: Phrase,
    pub state: GaugeState,
    pub item: Option<Id>,
}

fn followed(snapshot: &Snapshot) -> Vec<GaugeRow> {
    overview::gauges(snapshot).into_iter().filter(|row| row.in_use && !row.muted).collect()
}

pub fn tray(snapshot: &Snapshot, sync: SyncStatus) -> Tray {
    let gauges = followed(snapshot);
    let mut seen = HashSet::new();
    let fullest_of_each = gauges.iter().filter(|row| seen.insert(row.project));
    let entry = |row: &GaugeRow| {
        let measure = row.gauge.binding;
        let label = (Phrase::new("gauge-label").with("place", row.place.clone()))
            .with("used", measure.used)
            .with("cap", measure.cap)
            .with("unit", Phrase::new(format!("unit-{}", name_of(measure.unit))));
        TrayGauge { label, state: row.gauge.state, item: row.item }
    };
    let has_todos = snapshot.catalog.stores().any(|store| store.present && store.role.kind() == Kind::Todo);
    Tray {
        fill: gauges.first().map_or(0.0, |row| row.gauge.binding.fill()),
        state: gauges.first().map_or(GaugeState::Ok, |row| row.gauge.state),
        gauges: fullest_of_each.take(GAUGES_SHOWN).map(entry).collect(),
        waiting: inbox::waiting(snapshot).total,
        due: has_todos.then(|| todos::due(snapshot).len()),
        sync: sync.summary,
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    pub title: Phrase,
    pub body: Phrase,
}

/// Remembers what the person has been told, so that each change for the worse is told once.
pub struct Notifier {
    states: HashMap<Id, GaugeState>,
    waiting: HashSet<Id>,
    quiet_until: Option<Timestamp>,
    /// Something changed outside during the quiet time.
    gathered: bool,
}

impl Notifier {
    /// How things stand at the start is not news.
    pub fn new(snapshot: &Snapshot) -> Self {
        Self { states: states(snapshot), waiting: waiting(snapshot), quiet_until: None, gathered: false }
    }

    /// `outside` holds the outside changes recorded since the last call.
    pub fn notices(&mut self, snapshot: &Snapshot, outside: &[Operation]) -> Vec<Notice> {
        let preferences = &snapshot.settings.preferences;
        let alarms = outside.iter().filter(|operation| operation.weight == crate::model::Weight::Alarming);
        let mut notices: Vec<_> = alarms
            .map(|alarm| Notice { title: alarm.summary.clone(), body: Phrase::new("notice-way-back") })
            .collect();

        let mut told = HashSet::new();
        for row in &followed(snapshot) {
            let gauge = &row.gauge;
            if preferences.notify_gauges
                && gauge.state > self.states.get(&gauge.id).copied().unwrap_or_default()
                && told.insert(gauge.store)
            {
                let meaning =
                    if gauge.state == GaugeState::Near { "near".into() } else { name_of(gauge.overflow) };
                notices.push(Notice {
                    title: Phrase::new(format!("notice-{meaning}")).with("place", row.place.clone()),
                    body: (Phrase::new("notice-gauge").with("reader", &*gauge.reader))
                        .with("used", gauge.binding.used)
                        .with("cap", gauge.binding.cap)
                        .with("unit", Phrase::new(format!("unit-{}", name_of(gauge.binding.unit)))),
                });
            }
        }
        self.states = states(snapshot);

        let now = snapshot.now.timestamp();
        if self.quiet_until.is_none_or(|end| end <= now) {
            let waiting = waiting(snapshot);
            let new = waiting.difference(&self.waiting).count();
            self.quiet_until = None;
            // What an undo of the person's own puts back in the inbox is no arrival.
            if new > 0 && preferences.notify_arrivals && (!outside.is_empty() || self.gathered) {
                self.quiet_until = now.checked_add(GATHER).ok();
                notices.push(Notice {
                    title: Phrase::new("notice-arrivals").with("count", new),
                    body: Phrase::new("notice-waiting").with("count", waiting.len()),
                });
            }
            self.waiting = waiting;
            self.gathered = false;
        } else {
            self.gathered |= !outside.is_empty();
        }
        notices
    }
}

fn states(snapshot: &Snapshot) -> HashMap<Id, GaugeState> {
    overview::gauges(snapshot).iter().map(|row| (row.gauge.id, row.gauge.state)).collect()
}

fn waiting(snapshot: &Snapshot) -> HashSet<Id> {
    inbox::pending(snapshot, &inbox::InboxQuery::default()).iter().map(|pending| pending.item.id).collect()
}
