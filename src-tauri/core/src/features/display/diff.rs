//! Changes as a person reads them: by entry, by word, and as exact lines.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde::Serialize;
use similar::{Algorithm, ChangeTag, DiffTag, TextDiff};
use ts_rs::TS;

use super::row::Row;
use crate::disk::{FileChange, Node};
use crate::engine::ItemChange;
use crate::engine::catalog::Catalog;
use crate::engine::settings_store;
use crate::engine::write::Preview;
use crate::model::{Details, Item, Kind, Outcome, Phrase, name_of};
use crate::text::{invisible, tokens};

/// Past this a diff is coarser, and still right.
const PATIENCE: Duration = Duration::from_millis(200);
/// The most entries of one operation, and lines of one file, that are sent to be shown.
const SHOWN: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Fate {
    Same,
    Added,
    Removed,
}

impl From<ChangeTag> for Fate {
    fn from(tag: ChangeTag) -> Self {
        match tag {
            ChangeTag::Equal => Self::Same,
            ChangeTag::Insert => Self::Added,
            ChangeTag::Delete => Self::Removed,
        }
    }
}

/// A stretch of source text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Run {
    pub fate: Fate,
    pub text: String,
    /// `text` names a character that would not show, such as `U+200B`.
    pub invisible: bool,
}

fn push(runs: &mut Vec<Run>, fate: Fate, text: &str) {
    for (piece, invisible) in invisible::split(text) {
        match runs.last_mut() {
            Some(last) if last.fate == fate && !last.invisible && !invisible => last.text.push_str(&piece),
            _ => runs.push(Run { fate, text: piece.into(), invisible }),
        }
    }
}

pub fn plain(text: &str) -> Vec<Run> {
    let mut runs = Vec::new();
    push(&mut runs, Fate::Same, text);
    runs
}

/// A diff by words; Chinese, which has no spaces, by characters.
pub fn words(before: &str, after: &str) -> Vec<Run> {
    let (before, after) = (tokens(before), tokens(after));
    let ops = similar::capture_diff_slices_deadline(
        Algorithm::Myers,
        &before,
        &after,
        Some(Instant::now() + PATIENCE),
    );
    let (mut runs, mut removed, mut added) = (Vec::new(), String::new(), String::new());
    for (nth, op) in ops.iter().enumerate() {
        let (old, new) = (before[op.old_range()].concat(), after[op.new_range()].concat());
        // Changes that only a space or a single character separates read better as one.
        let bridges =
            nth > 0 && nth + 1 < ops.len() && old.chars().filter(|c| c.is_alphanumeric()).count() < 2;
        if op.tag() != DiffTag::Equal || bridges && !old.contains('\n') {
            (removed, added) = (removed + &old, added + &new);
        } else {
            push(&mut runs, Fate::Removed, &std::mem::take(&mut removed));
            push(&mut runs, Fate::Added, &std::mem::take(&mut added));
            push(&mut runs, Fate::Same, &old);
        }
    }
    push(&mut runs, Fate::Removed, &removed);
    push(&mut runs, Fate::Added, &added);
    runs
}

/// An item's text under those of its details that an agent is given or obeys.
pub fn whole_text(item: &Item) -> String {
    let mut head: Vec<String> = Vec::new();
    match &item.details {
        Details::Note(note) => {
            head.extend(note.description.iter().map(|text| format!("description: {text}")));
            head.extend(note.note_type.iter().map(|text| format!("type: {text}")));
            head.extend(note.other.iter().cloned());
        }
        Details::Entity(entity) => head.push(format!("{} ({})", item.title, entity.entity_type)),
        Details::Todo(todo) => {
            let tags =
                [Some(name_of(todo.status)), todo.quadrant.map(name_of), todo.due.map(|due| due.to_string())];
            let tags = tags.into_iter().chain([todo.category.clone()]).flatten();
            head.push(tags.map(|tag| format!("[{tag}]")).collect::<Vec<_>>().join(" "));
        }
        _ => head
            .extend(item.tags().map(crate::stores::entries::head::written).filter(|tags| !tags.is_empty())),
    }
    head.iter().map(|line| line.trim_end()).chain([&*item.text]).collect::<Vec<_>>().join("\n")
}

/// What happened to one item.
#[derive(Clone, Debug, Serialize, TS)]
pub struct ItemDiff {
    /// The item afterwards or, if it was removed, before.
    pub row: Row,
    /// `same` here means that it was changed in place.
    pub fate: Fate,
    pub runs: Vec<Run>,
}

impl ItemDiff {
    pub fn of(catalog: &Catalog, change: &ItemChange) -> Self {
        let text = |item: &Option<Item>| item.as_ref().map(whole_text).unwrap_or_default();
        let fate = match change {
            ItemChange { before: None, .. } => Fate::Added,
            ItemChange { after: None, .. } => Fate::Removed,
            _ => Fate::Same,
        };
        Self {
            row: Row::of(catalog, change.item()),
            fate,
            runs: words(&text(&change.before), &text(&change.after)),
        }
    }
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct DiffLine {
    pub fate: Fate,
    /// With invisible characters spelled out.
    pub text: String,
    /// The same text with the words that differ marked, once [`mark_words`] has found the line's counterpart.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub runs: Option<Vec<Run>>,
}

/// The lines that a file gains and loses.
#[derive(Clone, Debug, Serialize, TS)]
pub struct FileDiff {
    pub path: PathBuf,
    pub store_name: Option<Phrase>,
    /// Whether the file as a whole is created, changed (`same`) or deleted.
    pub fate: Fate,
    pub lines: Vec<DiffLine>,
    /// Changed lines beyond those given.
    pub more: usize,
    /// In a preview: the file has other names, which would keep its old text.
    pub hard_link: bool,
}

pub fn files<'a>(catalog: &Catalog, changes: impl IntoIterator<Item = &'a FileChange>) -> Vec<FileDiff> {
    let diff = |change: &FileChange| {
        let (before, after) = (change.before.text().unwrap_or(""), change.after.text().unwrap_or(""));
        let diff = TextDiff::configure().timeout(PATIENCE).diff_lines(before, after);
        let mut changed = diff.iter_all_changes().filter(|line| line.tag() != ChangeTag::Equal);
        let shown = settings_store::shown(change);
        let lines = changed.by_ref().take(SHOWN).map(|line| DiffLine {
            fate: line.tag().into(),
            text: invisible::reveal(&shown(line.value().trim_end_matches(['\r', '\n']))),
            runs: None,
        });
        FileDiff {
            path: change.path.clone(),
            store_name: catalog.store(change.store).ok().map(|store| store.name()),
            fate: match (&change.before, &change.after) {
                (Node::Absent, _) => Fate::Added,
                (_, Node::Absent) => Fate::Removed,
                _ => Fate::Same,
            },
            lines: lines.collect(),
            more: changed.count(),
            hard_link: false,
        }
    };
    changes.into_iter().filter(|change| !change.is_folder()).map(diff).collect()
}

/// Where lines are replaced by as many others, marks the words that differ. Call it after any masking.
pub fn mark_words(files: &mut [FileDiff]) {
    for file in files {
        // Each change is its removed lines, then its added ones.
        for change in file.lines.chunk_by_mut(|a, b| (a.fate, b.fate) != (Fate::Added, Fate::Removed)) {
            let count = change.iter().filter(|line| line.fate == Fate::Removed).count();
            let (removed, added) = change.split_at_mut(count);
            if removed.len() != added.len() {
                continue;
            }
            for (old, new) in removed.iter_mut().zip(added) {
                let runs = words(&old.text, &new.text);
                let without = |fate: Fate| runs.iter().filter(|run| run.fate != fate).cloned().collect();
                old.runs = Some(without(Fate::Added));
                new.runs = Some(without(Fate::Removed));
            }
        }
    }
}

/// A set of changes, both ways of reading it.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Diff {
    pub items: Vec<ItemDiff>,
    /// Changed items beyond those given.
    pub more: usize,
    pub files: Vec<FileDiff>,
}

impl Diff {
    pub fn of(catalog: &Catalog, items: &[ItemChange], changes: &[FileChange]) -> Self {
        let survey = catalog.survey();
        let is_hidden =
            |change: &&FileChange| survey.hidden_ids().contains(&change.store) || survey.hides(&change.path);
        let mut hidden: HashSet<&Path> =
            changes.iter().filter(is_hidden).map(|change| &*change.path).collect();
        let (entries, items): (Vec<_>, Vec<_>) = items
            .iter()
            .filter(|change| !hidden.contains(&*change.item().path))
            .partition(|change| change.sides().any(|item| survey.hides_entry(item)));
        hidden.extend(entries.iter().map(|change| &*change.item().path));
        // That a hidden file changes is said, but not how.
        let mut files = files(catalog, changes);
        for file in files.iter_mut().filter(|file| hidden.contains(&*file.path)) {
            file.more += file.lines.len();
            file.lines.clear();
        }
        // An index follows its notes; its lines are among the files.
        let only_indexes = items.iter().all(|change| change.item().kind == Kind::Index);
        let mut items = items.iter().filter(|change| only_indexes || change.item().kind != Kind::Index);
        Self {
            items: items.by_ref().take(SHOWN).map(|change| ItemDiff::of(catalog, change)).collect(),
            more: items.count(),
            files,
        }
    }
}

/// What an action would do.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Forecast {
    #[serde(flatten)]
    pub outcome: Outcome,
    #[serde(flatten)]
    pub diff: Diff,
}

impl Forecast {
    pub fn of(catalog: &Catalog, preview: Preview) -> Self {
        let mut diff = Diff::of(catalog, &preview.items, &preview.changes);
        for file in diff.files.iter_mut().filter(|file| file.fate == Fate::Same) {
            file.hard_link = crate::disk::platform::has_other_names(&file.path);
        }
        Self { diff, outcome: preview.outcome }
    }
}
