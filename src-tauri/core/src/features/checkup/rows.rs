//! A doubt as the window shows it, in Checkup and in the Inbox.

use jiff::Timestamp;
use jiff::civil::Date;
use serde::Serialize;
use ts_rs::TS;

use super::locate::locate;
use super::settle::Answer;
use super::{Commit, Doubt, DoubtKind, Side, confirmed, remedy};
use crate::engine::Snapshot;
use crate::features::display::diff::{self, Fate, Run};
use crate::features::display::masked::masked_row;
use crate::features::display::row::Row;
use crate::features::health::Diagnosis;
use crate::model::{Id, Item, Kind, Part, Phrase, place_of, shortened};

/// In characters.
const LONGEST_TITLE: usize = 100;

/// One side of a doubt, as it is shown.
#[derive(Clone, Debug, Serialize, TS)]
pub struct ShownSide {
    pub row: Row,
    pub part: Part,
    /// All of the item is in doubt, and no one sentence.
    pub is_whole: bool,
    /// The sentence, in which `added` marks the words in doubt.
    pub runs: Vec<Run>,
    /// The item's text is more than this sentence.
    pub says_more: bool,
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
    /// Those that would change an item, and can be given.
    pub answers: Vec<Answer>,
    /// Of a conflict: for each side, what calling it true would do to the other.
    pub outcomes: [Option<Phrase>; 2],
    /// Of duplicates.
    pub group: Option<Diagnosis>,
}

impl ShownSide {
    fn of(snapshot: &Snapshot, item: &Item, side: &Side) -> Self {
        let text = &*side.text;
        let marked = locate(text, &side.words).unwrap_or(0..0);
        let mut runs = diff::plain(&text[..marked.start]);
        runs.extend(
            diff::plain(&text[marked.clone()]).into_iter().map(|run| Run { fate: Fate::Added, ..run }),
        );
        runs.extend(diff::plain(&text[marked.end..]));
        Self {
            row: masked_row(&snapshot.catalog, item),
            part: side.part,
            is_whole: side.is_whole(),
            runs,
            says_more: !side.is_whole() && item.text.trim() != text,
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
    let is_named = |side: &&ShownSide| matches!(side.row.kind, Kind::Note | Kind::Fact) || side.is_whole;
    if let Some(named) = sides.iter().find(is_named) {
        return named.row.title.clone();
    }
    let sentence: String = sides.iter().take(1).flat_map(|side| &side.runs).map(|run| &*run.text).collect();
    shortened(&sentence, LONGEST_TITLE)
}

impl DoubtRow {
    /// `arrival` is an item of the doubt that waits in the inbox, and that the catalog may not have.
    pub(super) fn of(snapshot: &Snapshot, doubt: &Doubt, arrival: Option<&Item>) -> Self {
        let catalog = &*snapshot.catalog;
        let item = |id: Id| arrival.filter(|item| item.id == id).or_else(|| catalog.item(id).ok());
        let shown = |side: &Side| Some(ShownSide::of(snapshot, item(side.item)?, side));
        let sides: Vec<ShownSide> = doubt.sides.iter().filter_map(shown).collect();
        Self {
            id: doubt.id,
            kind: doubt.kind,
            title: title_of(&sides),
            place: place_of(doubt.project.and_then(|id| catalog.survey().projects.get(&id)).map(|it| &**it)),
            message: doubt.message.clone(),
            sides,
            answers: Answer::CHANGING.into_iter().filter(|it| it.change(catalog, doubt).is_some()).collect(),
            outcomes: [0, 1].map(|side| Some(remedy::prefer(catalog, doubt, side)?.outcome)),
            group: doubt.group.as_deref().cloned(),
        }
    }
}
