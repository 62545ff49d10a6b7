//! The history, as a person reads it.

pub mod calls;
mod queries;

use std::collections::HashSet;
use std::path::Path;

use serde::Serialize;
use ts_rs::TS;

use super::display::diff::{Diff, ItemDiff};
use crate::disk::FileChange;
use crate::engine::catalog::Catalog;
use crate::engine::history::{History, MarkChange};
use crate::engine::write::worth_naming;
use crate::engine::{ItemChange, Survey};
use crate::model::{Id, Item, Mark, MarkKind, Operation, OperationId, Refusal, Result, Role, Saved};

/// Each version costs reading its file twice, so the list of them is bounded.
const VERSIONS: usize = 50;

#[derive(Clone, Debug, Serialize, TS)]
pub struct OperationView {
    pub operation: Operation,
    #[serde(flatten)]
    pub diff: Diff,
}

/// Whether a store's files hold entries of several projects.
fn is_shared(survey: &Survey, store: Id) -> bool {
    let role = survey.open_store(store).map(|open_store| open_store.store.role);
    role.is_ok_and(|role| role.spans_projects() || matches!(role, Role::DailyLog | Role::TodoArchive))
}

/// An operation's changes, less those that would show hidden text.
struct Shown {
    items: Vec<ItemChange>,
    files: Vec<FileChange>,
    /// No changed item was left out.
    is_whole: bool,
}

/// The changed items, and the index text and relations that changed apart from them.
fn changes_of(catalog: &Catalog, files: &[FileChange]) -> Vec<ItemChange> {
    let mut items = catalog.item_changes(files);
    items.extend(worth_naming(&items, &catalog.part_changes(files)));
    items
}

impl Shown {
    fn of(catalog: &Catalog, mut files: Vec<FileChange>) -> Self {
        let survey = catalog.survey();
        if survey.hides_nothing() {
            return Self { items: changes_of(catalog, &files), files, is_whole: true };
        }
        let is_hidden = |item: &Item| survey.hides_entry(item) || survey.mentions_hidden(item);
        let file_count = files.len();
        files.retain(|file| !survey.hidden_ids().contains(&file.store) && !survey.hides(&file.path));
        let mut items = changes_of(catalog, &files);
        let hidden: Vec<ItemChange> = items.extract_if(.., |change| change.sides().any(is_hidden)).collect();
        let is_whole = files.len() == file_count && hidden.is_empty();
        let paths: HashSet<&Path> = hidden.iter().map(|change| &*change.item().path).collect();
        files.retain(|file| !paths.contains(&*file.path));
        Self { items, files, is_whole }
    }
}

/// Most marks hold only their item's id, which tells its store and no more.
fn may_be_about_hidden(catalog: &Catalog, change: &MarkChange) -> bool {
    let survey = catalog.survey();
    let mut marks = change.before.iter().chain(&change.after);
    if let Some(item) = marks.find_map(|mark| item_of(mark)) {
        return survey.hides_item(item);
    }
    let (kind, item) = change.key;
    if survey.hidden_ids().iter().any(|store| item.may_be_in(*store)) {
        return true;
    }
    // An item that is not found now may be a hidden note or entry.
    matches!(kind, MarkKind::Later | MarkKind::Pinned | MarkKind::Destination | MarkKind::Confirmed)
        && catalog.item(item).is_err()
}

fn item_of(mark: &Mark) -> Option<&Item> {
    mark.as_proposal().map(|proposal| &proposal.item).or(mark.as_saved().map(Saved::item))
}

/// An operation as Activity lists it. None if it is only about what is hidden.
pub fn listed(catalog: &Catalog, history: &History, mut operation: Operation) -> Result<Option<Operation>> {
    let survey = catalog.survey();
    if survey.hides_nothing() {
        return Ok(Some(operation));
    }
    if operation.paths.is_empty() {
        // It changed only marks, and its sample is the title of an item that one of them is about.
        let may_show_hidden = match history.mark_changes(operation.id) {
            Err(Refusal::NotKept) => true,
            changes => changes?.iter().any(|change| may_be_about_hidden(catalog, change)),
        };
        if may_show_hidden {
            operation.sample.clear();
        }
        return Ok(Some(operation));
    }
    let is_hidden_store = |store: &Id| survey.hidden_ids().contains(store);
    if operation.stores.iter().all(is_hidden_store) {
        return Ok(None);
    }
    let may_show_hidden =
        operation.stores.iter().any(|store| is_hidden_store(store) || is_shared(survey, *store))
            || operation.paths.iter().any(|path| survey.hides(path));
    if !may_show_hidden {
        return Ok(Some(operation));
    }
    let shown = match history.net_changes(operation.id) {
        Err(Refusal::NotKept) => None,
        changes => Some(Shown::of(catalog, changes?)),
    };
    match shown {
        Some(shown) if shown.is_whole => return Ok(Some(operation)),
        Some(shown) if shown.items.is_empty() => return Ok(None),
        _ => {}
    }
    operation.sample.clear();
    operation.paths.retain(|path| !survey.hides(path));
    Ok(Some(operation))
}

pub fn operation(catalog: &Catalog, history: &History, id: OperationId) -> Result<OperationView> {
    let operation = listed(catalog, history, history.operation(id)?)?;
    let operation = operation.ok_or_else(|| Refusal::invalid("hidden-operation", &id.to_string()))?;
    let shown = Shown::of(catalog, history.undamaged_changes(id)?);
    Ok(OperationView { operation, diff: Diff::of(catalog, &shown.items, &shown.files) })
}

/// One change to an item. The action `bring_back`, with this operation and `diff.row.id`, restores what it replaced.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Version {
    pub operation: Operation,
    pub diff: ItemDiff,
}

/// Newest first, following the item back through edits that changed its id.
pub fn versions(catalog: &Catalog, history: &History, item: Id) -> Result<Vec<Version>> {
    let mut versions = Vec::new();
    for (operation, id) in history.lineage(item, VERSIONS)? {
        let mut changes = match history.undamaged_changes(operation) {
            Err(Refusal::NotKept) => continue,
            changes => changes?,
        };
        changes.retain(|change| id.may_be_in(change.store));
        if let Some(change) = Shown::of(catalog, changes).items.iter().find(|change| change.item().id == id)
            && let Some(operation) = listed(catalog, history, history.operation(operation)?)?
        {
            versions.push(Version { operation, diff: ItemDiff::of(catalog, change) });
        }
    }
    Ok(versions)
}
