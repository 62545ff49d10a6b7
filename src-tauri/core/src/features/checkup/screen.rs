//! Doubts as the Checkup screen and the command list them.

use std::collections::{BTreeMap, HashSet};

use jiff::Timestamp;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::sentences::locate;
use super::settle::Answer;
use super::{Commit, Doubt, DoubtKind, Side, confirmed, later_key};
use crate::engine::Snapshot;
use crate::engine::catalog::Catalog;
use crate::features::display::diff::{self, Fate, Run};
use crate::features::display::masked::{masked_row, masker_of};
use crate::features::display::row::{Page, Row, Span};
use crate::features::health::Diagnosis;
use crate::model::{Id, Item, Kind, MarkKind, Part, Phrase, place_of, shortened};
use crate::session::Session;

/// How much of an item is shown where no one sentence is in doubt, in characters.
const LONGEST_SHOWN: usize = 4000;
const LONGEST_TITLE: usize = 100;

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

/// One side of a doubt, as it is shown.
#[derive(Clone, Debug, Serialize, TS)]
pub struct ShownSide {
    pub row: Row,
    pub part: Part,
    /// The sentence, in which `added` marks the words in doubt.
    pub runs: Vec<Run>,
    pub words: String,
    pub commit: Option<Commit>,
    pub renamed_to: Option<String>,
    /// The day on which the item was first written, as far as that is known.
    #[ts(type = "string | null")]
    pub written: Option<Date>,
    /// When the person last confirmed the item as it is now.
    #[ts(type = "string | null")]
    pub confirmed: Option<Timestamp>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct DoubtRow {
    pub id: Id,
    pub kind: DoubtKind,
    pub title: String,
    pub place: Phrase,
    pub message: Phrase,
    pub sides: Vec<ShownSide>,
    /// The answers that would change an item, each with what it would do.
    pub answers: Vec<(Answer, Phrase)>,
    /// Of duplicates.
    pub group: Option<Diagnosis>,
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

impl ShownSide {
    fn of(snapshot: &Snapshot, item: &Item, side: &Side) -> Self {
        let text = match &*side.text {
            "" => shortened(&masker_of([item]).mask(&item.text), LONGEST_SHOWN),
            sentence => sentence.into(),
        };
        let marked = locate(&text, &side.words).unwrap_or(0..0);
        let mut runs = diff::plain(&text[..marked.start]);
        runs.extend(
            diff::plain(&text[marked.clone()]).into_iter().map(|run| Run { fate: Fate::Added, ..run }),
        );
        runs.extend(diff::plain(&text[marked.end..]));
        Self {
            row: masked_row(&snapshot.catalog, item),
            part: side.part,
            runs,
            words: side.words.clone(),
            commit: side.commit.clone(),
            renamed_to: side.renamed_to.clone(),
            written: item.date,
            confirmed: confirmed::when(snapshot, item),
        }
    }
}

/// The name of its note or fact. That of an instruction file would say nothing, so its sentence stands in.
fn title_of(sides: &[ShownSide]) -> String {
    match (sides.iter().find(|side| matches!(side.row.kind, Kind::Note | Kind::Fact)), sides.first()) {
        (Some(memory), _) => memory.row.title.clone(),
        (None, Some(side)) => {
            shortened(&side.runs.iter().map(|run| &*run.text).collect::<String>(), LONGEST_TITLE)
        }
        (None, None) => String::new(),
    }
}

impl DoubtRow {
    /// `arrival` is an item of the doubt that waits in the inbox, and that the catalog may not have.
    pub(super) fn of(snapshot: &Snapshot, doubt: &Doubt, arrival: Option<&Item>) -> Self {
        let catalog = &*snapshot.catalog;
        let item = |id: Id| arrival.filter(|item| item.id == id).or_else(|| catalog.item(id).ok());
        let shown = |side: &Side| Some(ShownSide::of(snapshot, item(side.item)?, side));
        let sides: Vec<ShownSide> = doubt.sides.iter().filter_map(shown).collect();
        let offered = |answer: Answer| Some((answer, answer.remedy(catalog, doubt)?.outcome));
        Self {
            id: doubt.id,
            kind: doubt.kind,
            title: title_of(&sides),
            place: place_of(doubt.project.and_then(|id| catalog.survey().projects.get(&id)).map(|it| &**it)),
            message: doubt.message.clone(),
            sides,
            answers: Answer::CHANGING.into_iter().filter_map(offered).collect(),
            group: doubt.group.as_deref().cloned(),
        }
    }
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
    for doubt in doubts.iter().filter(|doubt| !snapshot.marked(MarkKind::Later, later_key(doubt.id))) {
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
        let is_later = |entry: &Entry| snapshot.marked(MarkKind::Later, later_key(entry.id()));
        let is_wanted = |item: &&Item| {
            query.project.is_none_or(|id| catalog.project_of(item).is_some_and(|it| it.id == id))
        };

        let mut memories = catalog.items_in(super::is_checked);
        memories.retain(|item| confirmed::is_memory(item));
        let projects = projects(snapshot, &memories, &unsettled);
        memories.retain(is_wanted);
        let total = memories.len();
        memories.retain(|item| confirmed::when(snapshot, item).is_none());
        let confirmed = total - memories.len();

        let doubts = unsettled.iter().filter(|doubt| query.project.is_none_or(|id| doubt.is_in(catalog, id)));
        let mut entries: Vec<Entry> = doubts.clone().map(Entry::Doubt).collect();
        let open: Vec<DoubtKind> =
            doubts.filter(|it| !is_later(&Entry::Doubt(it))).map(|it| it.kind).collect();
        let kinds = open.chunk_by(|a, b| a == b).map(|run| (run[0], run.len())).collect();
        let in_doubt: HashSet<Id> = unsettled.iter().flat_map(Doubt::items).collect();
        memories.retain(|item| !in_doubt.contains(&item.id));
        let filter = query.filter.unwrap_or_default();
        if filter != CheckupFilter::Doubtful {
            let written = |item: &Item| super::expired::last_written(snapshot, item);
            memories.sort_by_cached_key(|item| (written(item), item.id));
        }
        entries.extend(memories.into_iter().map(Entry::Unconfirmed));
        let later = entries.iter().filter(|entry| is_later(entry)).count();

        entries.retain(|entry| match filter {
            CheckupFilter::Doubtful => matches!(entry, Entry::Doubt(_)) && !is_later(entry),
            CheckupFilter::All => !is_later(entry),
            CheckupFilter::Later => is_later(entry),
        });
        let page = query.span.page(&entries, Entry::id, |entry| entry.doubt(catalog));
        (page, CheckupCounts { memories: total, confirmed, doubtful: open.len(), later, kinds, projects })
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
