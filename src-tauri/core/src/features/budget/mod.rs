//! An index or a track against the size that is wanted, and the steps that would get it there.

pub mod calls;
mod choice;
pub mod compact;
mod facts;
mod notes;
mod ties;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use choice::Ledger;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::context::Size;
use super::display::diff::{Fate, FileDiff, Forecast};
use super::display::row::Row;
use crate::disk::{self, Node};
use crate::engine::Snapshot;
use crate::engine::catalog::Catalog;
use crate::engine::write::Preview;
use crate::features::budget::compact::importance::Importance;
use crate::features::budget::compact::{Compaction, Remedy, importance};
use crate::model::{Can, Gauge, Id, Item, Kind, MarkKind, Phrase, Refusal, Result, Store, Unit};
use crate::session::Session;
use crate::text::{cap, conflicts};

#[derive(Clone, Copy, Debug, Default, Deserialize, TS)]
#[ts(optional_fields)]
pub struct BudgetQuery {
    pub store: Id,
    pub lines: Option<usize>,
    /// In bytes or characters, whichever the store's reader counts.
    pub size: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
pub struct Goal {
    pub unit: Unit,
    pub used: usize,
    pub target: usize,
    /// The target for a file that is short of room: 80% of the soft cap or, with no cap, of the present size.
    pub usual: usize,
    pub soft: Option<usize>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Candidate {
    pub id: Id,
    pub step: Remedy,
    pub title: Phrase,
    /// What a step of its kind does, and what that means for the agent.
    pub explanation: Phrase,
    pub reasons: Vec<Phrase>,
    /// The items that it takes away or changes.
    pub items: Vec<Id>,
    /// The lines of the file that it concerns, from 1.
    pub lines: Vec<u32>,
    /// It is about the person, a standing rule or work in hand, so it comes last.
    pub precious: bool,
    /// It is part of the proposal.
    pub ticked: bool,
}

/// A line of an index, or an entry of a track.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Line {
    pub number: u32,
    /// With invisible characters spelled out.
    pub text: String,
    pub item: Option<Id>,
}

/// Where a reader stops, and the entries that it therefore never sees.
#[derive(Clone, Debug, Serialize, TS)]
pub struct CutOff {
    pub reader: String,
    /// The first line that it does not load.
    pub line: u32,
    /// The line at which it goes on, if it leaves out only the middle.
    pub resumes: Option<u32>,
    pub unloaded: Vec<String>,
}

/// How full a file is, now or after a compaction.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Fullness {
    /// None for a track that has no cap.
    pub gauges: Vec<Gauge>,
    pub size: Size,
    /// In the units of [`Budget::goals`], and their order.
    pub used: Vec<usize>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Budget {
    pub store: Id,
    pub store_name: Phrase,
    pub place: Phrase,
    pub path: PathBuf,
    /// The index, as an item to open.
    pub index: Option<Id>,
    pub now: Fullness,
    pub goals: Vec<Goal>,
    pub lines: Vec<Line>,
    pub cut_offs: Vec<CutOff>,
    /// In the order that they are best taken.
    pub candidates: Vec<Candidate>,
    pub pinned: Vec<Row>,
}

/// A store whose size the model pays for.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Budgeted {
    pub store: Id,
    pub store_name: Phrase,
    pub place: Phrase,
    pub index: Option<Id>,
    pub gauge: Option<Gauge>,
}

/// The file that the model is given, if the store has one.
pub fn file_of(store: &Store) -> Option<&Path> {
    store.index.as_deref().or((store.role.kind() == Kind::Fact).then_some(&store.path))
}

fn index_of(items: &[Item]) -> Option<Id> {
    items.iter().find(|item| item.kind == Kind::Index).map(|item| item.id)
}

/// Fullest first, then those with no cap.
pub fn budgeted(snapshot: &Snapshot) -> Vec<Budgeted> {
    let row = |store: &Store| {
        let reading =
            snapshot.catalog.reading(store.id, file_of(store)?).filter(|file| !file.items.is_empty())?;
        let gauge =
            reading.gauges.iter().max_by(|a, b| a.binding.fill().total_cmp(&b.binding.fill())).cloned();
        Some(Budgeted {
            store: store.id,
            store_name: store.name(),
            place: store.place(),
            index: index_of(&reading.items),
            gauge,
        })
    };
    let mut rows: Vec<Budgeted> = snapshot.catalog.stores().filter_map(row).collect();
    let fill = |row: &Budgeted| row.gauge.as_ref().map_or(-1.0, |gauge| gauge.binding.fill());
    rows.sort_by(|a, b| fill(b).total_cmp(&fill(a)));
    rows
}

/// A unit, with the strictest soft and hard caps in it if there are any.
type Limit = (Unit, Option<(usize, usize)>);

/// One for each unit that the store's readers count.
fn caps(store: &Store) -> Vec<Limit> {
    let all = || store.readers.iter().flat_map(|reader| &reader.caps);
    let Some(first) = store.readers.first() else {
        let units = if store.role.kind() == Kind::Note {
            &[Unit::Lines, Unit::Bytes][..]
        } else {
            &[Unit::Characters]
        };
        return units.iter().map(|unit| (*unit, None)).collect();
    };
    let strictest =
        |unit| all().filter(|cap| cap.unit == unit).map(|cap| (cap.soft.min(cap.hard), cap.hard)).min();
    first.caps.iter().map(|cap| (cap.unit, strictest(cap.unit))).collect()
}

fn fullness(catalog: &Catalog, store: &Store, path: &Path, node: &Node) -> Result<Fullness> {
    let (gauges, text) =
        (catalog.survey().open_store(store.id)?.contents(&path.into(), node).gauges, node.decoded());
    let used = |(unit, _)| {
        let measures = gauges.iter().flat_map(|gauge| &gauge.measures).filter(|measure| measure.unit == unit);
        measures.map(|measure| measure.used).max().unwrap_or_else(|| cap::size(&text, unit))
    };
    Ok(Fullness { used: caps(store).into_iter().map(used).collect(), size: Size::of(&text), gauges })
}

fn goals(store: &Store, now: &Fullness, query: &BudgetQuery) -> Vec<Goal> {
    let caps = caps(store);
    let soft_lines = caps.iter().find(|(unit, _)| *unit == Unit::Lines).and_then(|(_, caps)| *caps);
    let mut goals = Vec::new();
    for (&(unit, caps), &used) in caps.iter().zip(&now.used) {
        let usual = caps.map_or(used, |(soft, _)| soft).saturating_mul(4) / 5;
        let asked = if unit == Unit::Lines { query.lines } else { query.size };
        let target = match (asked, caps) {
            (Some(asked), _) => asked,
            // With no cap there is always room.
            (None, None) if query.is_explicit() => used.saturating_mul(2),
            (None, None) => used,
            (None, Some((soft, hard))) if query.is_explicit() => {
                // Someone who asks for more lines than usual means them to have room for their words.
                let in_step = match query.lines.zip(soft_lines) {
                    Some((lines, (soft_lines, _))) => soft.saturating_mul(lines) / soft_lines.max(1),
                    None => usual,
                };
                let in_step = in_step.clamp(usual, hard);
                // They named another unit, so in this one the file need only fit.
                if used > in_step { hard } else { in_step }
            }
            (None, Some((soft, _))) if used > usual && used <= soft => soft,
            (None, Some(_)) => usual,
        };
        goals.push(Goal { unit, used, target, usual, soft: caps.map(|(soft, _)| soft) });
    }
    goals
}

impl BudgetQuery {
    /// Whether the person named a size. That is reached even at the cost of what is otherwise left to them.
    pub fn is_explicit(&self) -> bool {
        self.lines.is_some() || self.size.is_some()
    }
}

impl Candidate {
    fn new(step: Remedy, items: &[&Item], title: Phrase, reasons: Vec<Phrase>) -> Self {
        let (kind, first) = match &step {
            Remedy::Shorten { item } => ("shorten", item.id),
            Remedy::Extract { passage } => ("extract", *passage),
            Remedy::Overflow { end, .. } => ("overflow", *end),
            Remedy::Merge { others, .. } => ("merge", others[0].id),
            Remedy::Archive { items } => ("archive", items[0].id),
            Remedy::Split { item } => ("split", item.id),
            Remedy::Tighten => ("tighten", Id::default()),
        };
        let is_fact = items.first().is_some_and(|item| item.kind == Kind::Fact);
        let explanation = Phrase::new(format!("budget-how-{kind}{}", if is_fact { "-fact" } else { "" }));
        let items = items.iter().map(|item| item.id).collect();
        Self {
            id: first.and(kind),
            step,
            title,
            explanation,
            reasons,
            items,
            lines: Vec::new(),
            precious: false,
            ticked: false,
        }
    }
}

/// Days since an item last changed, if that is known.
fn age(snapshot: &Snapshot, item: &Item) -> Option<usize> {
    let filed = || {
        let modified =
            snapshot.catalog.reading(item.store, &item.path).filter(|_| item.kind.is_file())?.modified?;
        Some(snapshot.now.time_zone().to_datetime(modified).date())
    };
    Some(days_since(snapshot, item.date.or_else(filed)?))
}

fn days_since(snapshot: &Snapshot, day: jiff::civil::Date) -> usize {
    importance::days_between(day, snapshot.now.date()).max(0) as usize
}

fn with_age(importance: Importance, days: Option<usize>) -> Importance {
    match days {
        Some(days) if days as i64 <= importance::RECENT_DAYS => importance.touched_lately(),
        _ => importance,
    }
}

fn importance_reason(importance: Importance) -> Option<Phrase> {
    match importance {
        Importance::Finished => Some(Phrase::new("budget-why-finished")),
        Importance::Ordinary => None,
        Importance::Unfinished => Some(Phrase::new("budget-why-unfinished")),
        Importance::JustFinished | Importance::Recent => Some(Phrase::new("budget-why-recent")),
        Importance::Rule => Some(Phrase::new("budget-why-standing")),
        Importance::AboutYou => Some(Phrase::new("budget-why-you")),
        Importance::Starred => Some(Phrase::new("budget-why-starred")),
    }
}

fn age_reason(days: usize) -> Phrase {
    if days < 60 {
        Phrase::new("budget-why-days").with("count", days)
    } else {
        Phrase::new("budget-why-months").with("count", days / 30)
    }
}

/// Whether compaction may touch an item at all.
fn is_free(snapshot: &Snapshot, item: &Item) -> bool {
    item.can(Can::Archive) && !snapshot.marked(MarkKind::Pinned, item.id)
}

fn open(catalog: &Catalog, store: Id) -> Result<(&Store, &Path, Node)> {
    let open_store = catalog.survey().open_store(store)?;
    let path = file_of(&open_store.store)
        .ok_or_else(|| Refusal::invalid("no-budget", &open_store.store.path.to_string_lossy()))?;
    let (node, _) = open_store.load(path)?;
    match node.text() {
        None if node.is_file() => Err(Refusal::NotUtf8 { path: path.into() }),
        _ => Ok((&open_store.store, path, node)),
    }
}

/// The line from which no reader loads the file, if they all stop before its end.
fn first_unloaded_line(gauges: &[Gauge]) -> Option<u32> {
    let cuts: Option<Vec<usize>> = gauges.iter().map(|gauge| gauge.cut_at).collect();
    cuts?.into_iter().max().map(|line| line as u32)
}

impl Session {
    /// The budget, with what conversations show of each note's use.
    pub fn budget(&self, query: &BudgetQuery) -> Result<Budget> {
        let origins = self.origins();
        budget_by_use(&self.snapshot(), query, &|note| origins.usage(note).last)
    }
}

/// The budget as the files alone give it.
pub fn budget(snapshot: &Snapshot, query: &BudgetQuery) -> Result<Budget> {
    budget_by_use(snapshot, query, &|_| None)
}

/// When an agent last recalled, read or cited a note, if a conversation shows that.
type LastUse<'a> = &'a dyn Fn(&Item) -> Option<jiff::Timestamp>;

fn budget_by_use(snapshot: &Snapshot, query: &BudgetQuery, last_use: LastUse) -> Result<Budget> {
    let catalog = &snapshot.catalog;
    let (store, path, node) = open(catalog, query.store)?;
    let now = fullness(catalog, store, path, &node)?;
    let goals = goals(store, &now, query);
    if query.lines.is_some() && goals.iter().all(|goal| goal.unit != Unit::Lines) {
        return Err(Refusal::invalid("no-lines", ""));
    }
    let mut items = catalog.items_in(|other| other.id == store.id);
    items.retain(|item| !item.archived && item.kind != Kind::Index);
    let text = node.decoded();
    let hard_caps = caps(store).into_iter().map(|(_, caps)| caps.map(|(_, hard)| hard));
    let ledger = Ledger::new(goals.iter().copied().zip(hard_caps), query.is_explicit());
    let (lines, cut_offs, candidates) = if store.role.kind() == Kind::Note {
        let survey = notes::Index::of(snapshot, store, &text, &items, last_use);
        (
            survey.lines(),
            now.gauges.iter().filter_map(|gauge| survey.cut_off(gauge)).collect(),
            survey.propose(ledger, first_unloaded_line(&now.gauges)),
        )
    } else {
        let cut_offs = now.gauges.iter().filter_map(|gauge| facts::cut_off(gauge, &items)).collect();
        let sources = catalog.survey().open_store(store.id)?.format.pieces(&text);
        (facts::lines(&items), cut_offs, facts::propose(snapshot, store, &sources, &items, ledger))
    };
    // Moving one side of an unresolved merge would pass it off as settled.
    let is_mid_merge = conflicts::first_marker(&text).is_some();
    let pinned = items.iter().filter(|item| snapshot.marked(MarkKind::Pinned, item.id));
    Ok(Budget {
        store: store.id,
        store_name: store.name(),
        place: store.place(),
        path: path.into(),
        index: catalog.reading(store.id, path).and_then(|file| index_of(&file.items)),
        pinned: pinned.map(|item| Row::of(catalog, item)).collect(),
        candidates: if store.read_only.is_none() && !is_mid_merge { candidates } else { Vec::new() },
        now,
        goals,
        lines,
        cut_offs,
    })
}

impl Budget {
    /// Whether the file is within its targets as it is.
    pub fn fits(&self) -> bool {
        self.goals.iter().all(|goal| goal.used <= goal.target)
    }

    /// The candidates that are ticked, as one action.
    pub fn proposal(&self) -> Compaction {
        let ticked = self.candidates.iter().filter(|candidate| candidate.ticked);
        Compaction { store: self.store, steps: ticked.map(|candidate| candidate.step.clone()).collect() }
    }
}

/// How full a store would be after a plan, measured on the very bytes that would be written.
pub fn after(catalog: &Catalog, store: Id, preview: &Preview) -> Result<Fullness> {
    let (store, path, node) = open(catalog, store)?;
    let change = preview.changes.iter().find(|change| change.path == path);
    fullness(catalog, store, path, change.map_or(&node, |change| &change.after))
}

/// A compaction's files in the order that a person checks them: the index, what is reworded, what is new, what only moves.
pub fn forecast(catalog: &Catalog, store: Id, preview: Preview) -> Result<Forecast> {
    let (index, mut forecast) = (file_of(catalog.store(store)?), Forecast::of(catalog, preview));
    let files = &mut forecast.diff.files;
    let name = |file: &FileDiff| disk::name(&file.path).to_owned();
    let moved: HashSet<String> = files.iter().filter(|file| file.fate == Fate::Removed).map(name).collect();
    files.sort_by_cached_key(|file| {
        (Some(&*file.path) != index, moved.contains(&name(file)), file.fate != Fate::Same)
    });
    Ok(forecast)
}
