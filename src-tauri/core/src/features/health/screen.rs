//! Findings as the Health screen shows them: a page of rows, and one of them closely.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Area, Diagnosis};
use crate::disk;
use crate::engine::catalog::Catalog;
use crate::features::display::diff;
use crate::features::display::diff::Run;
use crate::features::display::masked::masked_row;
use crate::features::display::row::{Page, Row, Span};
use crate::model::{Id, Kind, Phrase, Severity, name_of};

/// The most items of one finding that are shown.
const SHOWN: usize = 12;
/// How many lines of a long text are shown on each side of the one that is meant.
const CONTEXT: usize = 6;
/// So many like findings are one row.
const FEWEST_IN_GROUP: usize = 3;

#[derive(Clone, Copy, Debug, Default, Deserialize, TS)]
#[ts(optional_fields)]
pub struct HealthQuery {
    pub area: Option<Area>,
    /// Lists the dismissed findings instead.
    pub dismissed: Option<bool>,
    /// Lists the findings that this row stands for, one by one.
    pub group: Option<Id>,
    #[serde(flatten)]
    pub span: Span,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct HealthRow {
    #[serde(flatten)]
    pub diagnosis: Diagnosis,
    /// The title of its item, or else the name of its store or file.
    pub title: Phrase,
    pub place: Option<Phrase>,
    pub store_name: Option<Phrase>,
    /// Set if the row stands for several like findings. It then shows the first, under an id of its own.
    pub group: Option<LikeFindings>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct LikeFindings {
    pub findings: Vec<Id>,
    /// How many have a safe fix.
    pub safe: usize,
    /// The title and message of the first few.
    pub first: Vec<(Phrase, Phrase)>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct HealthPage {
    #[serde(flatten)]
    pub page: Page<HealthRow>,
    /// How many of the findings listed are issues, and how many only worth knowing.
    pub issues: usize,
    pub remarks: usize,
    /// How many of those listed have a safe fix.
    pub safe: usize,
    pub dismissed: usize,
    /// The areas that have findings, with how many.
    pub areas: Vec<(Area, usize)>,
}

impl HealthQuery {
    pub fn admits(&self, diagnosis: &Diagnosis) -> bool {
        diagnosis.dismissed == self.dismissed.unwrap_or(false)
            && self.area.is_none_or(|it| it == diagnosis.area)
            && self.group.is_none_or(|it| it == group_of(diagnosis))
    }
}

/// Findings are alike if they say the same of one store.
fn group_of(Diagnosis { finding, .. }: &Diagnosis) -> Id {
    finding.store.unwrap_or_default().and(&*finding.message.key).and(name_of(finding.severity))
}

/// The findings of each row. A group stands where its first finding would.
fn rows_of<'a>(listed: &[&'a Diagnosis], query: HealthQuery) -> Vec<Vec<&'a Diagnosis>> {
    let mut groups = HashMap::<Id, Vec<&Diagnosis>>::new();
    // Each leaked credential needs a look of its own.
    for &diagnosis in listed.iter().filter(|it| query.group.is_none() && it.area != Area::Safety) {
        groups.entry(group_of(diagnosis)).or_default().push(diagnosis);
    }
    groups.retain(|_, group| group.len() >= FEWEST_IN_GROUP);
    let mut rows = Vec::new();
    for &diagnosis in listed {
        match groups.get_mut(&group_of(diagnosis)) {
            Some(group) if group.is_empty() => {}
            Some(group) => rows.push(std::mem::take(group)),
            None => rows.push(vec![diagnosis]),
        }
    }
    rows
}

fn id_of_row(findings: &[&Diagnosis]) -> Id {
    if let [only] = findings { only.id } else { group_of(findings[0]) }
}

impl HealthRow {
    pub fn of(catalog: &Catalog, diagnosis: &Diagnosis) -> Self {
        let store = diagnosis.finding.store.and_then(|store| catalog.store(store).ok());
        let item = diagnosis.items.first().and_then(|&item| catalog.item(item).ok());
        let title = match (item, store) {
            (Some(item), _) => Phrase::verbatim(&masked_row(catalog, item).title),
            (_, Some(store)) if diagnosis.area == Area::Projects => store.place(),
            (_, Some(store)) if store.path == diagnosis.finding.path => store.name(),
            _ => Phrase::verbatim(disk::name(&diagnosis.finding.path)),
        };
        let (place, store_name) = store.map(|store| (store.place(), store.name())).unzip();
        Self { diagnosis: diagnosis.clone(), title, place, store_name, group: None }
    }

    fn of_all(catalog: &Catalog, findings: &[&Diagnosis]) -> Self {
        let mut row = Self::of(catalog, findings[0]);
        if findings.len() > 1 {
            let shown = |it: &&Diagnosis| (Self::of(catalog, it).title, it.finding.message.clone());
            row.diagnosis.id = id_of_row(findings);
            row.group = Some(LikeFindings {
                findings: findings.iter().map(|it| it.id).collect(),
                safe: findings.iter().filter(|it| it.safe_fix().is_some()).count(),
                first: findings.iter().take(SHOWN).map(shown).collect(),
            });
        }
        row
    }
}

pub fn page(catalog: &Catalog, all: &[Diagnosis], query: HealthQuery) -> HealthPage {
    let listed: Vec<&Diagnosis> = all.iter().filter(|it| query.admits(it)).collect();
    let mut areas = BTreeMap::new();
    for diagnosis in all.iter().filter(|it| HealthQuery { area: None, group: None, ..query }.admits(it)) {
        *areas.entry(diagnosis.area).or_default() += 1;
    }
    let rows = rows_of(&listed, query);
    // A finding that is asked for may be in a group.
    let holder = rows.iter().find(|row| row.iter().any(|it| Some(it.id) == query.span.find));
    let span = Span { find: holder.map(|row| id_of_row(row)).or(query.span.find), ..query.span };
    let issues = listed.iter().filter(|it| it.finding.severity == Severity::Issue).count();
    HealthPage {
        issues,
        remarks: listed.len() - issues,
        safe: listed.iter().filter(|it| it.safe_fix().is_some()).count(),
        dismissed: all.iter().filter(|it| it.dismissed).count(),
        areas: areas.into_iter().collect(),
        page: span.page(&rows, |row| id_of_row(row), |row| HealthRow::of_all(catalog, row)),
    }
}

/// The lines of an item that a finding is about, with credentials masked.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Examination {
    pub row: Row,
    /// Those before the line that is meant, that line, and those after it.
    pub passage: [Vec<Run>; 3],
}

/// `line` is of the first item's file.
pub fn examine(catalog: &Catalog, items: &[Id], line: Option<u32>) -> Vec<Examination> {
    let examine = |(nth, &id): (usize, &Id)| {
        let item = catalog.item(id).ok()?;
        let source = (item.kind == Kind::Note).then(|| super::notes::source(catalog, item)).flatten();
        let text = source.as_ref().map_or(item.text.as_str().into(), |node| node.decoded());
        let text = crate::text::credential::mask(crate::text::without_bom(&text));
        let lines: Vec<&str> = text.split_inclusive('\n').collect();
        let meant =
            line.filter(|line| nth == 0 && item.kind.is_file() && *line > 1).map(|it| it as usize - 1);
        let (start, end) = meant.map_or((0, 0), |at| (at, at + 1));
        let cuts = [start.saturating_sub(CONTEXT), start, end, end + CONTEXT * if end == 0 { 4 } else { 1 }];
        let cuts = cuts.map(|cut| cut.min(lines.len()));
        let passage = [0, 1, 2].map(|part| diff::plain(&lines[cuts[part]..cuts[part + 1]].concat()));
        Some(Examination { row: masked_row(catalog, item), passage })
    };
    items.iter().take(SHOWN).enumerate().filter_map(examine).collect()
}
