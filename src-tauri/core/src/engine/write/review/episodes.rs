//! One look at a store may find several unrelated things, above all after Memtend was closed. Each becomes an
//! operation of its own, so that undoing a deletion does not take away what was written afterwards.

use std::collections::HashSet;
use std::path::Path;

use super::loss;
use crate::disk::checkout::Checkout;
use crate::disk::{self, FileChange, Node};
use crate::engine::catalog::Catalog;
use crate::engine::{ItemChange, OpenStore};
use crate::model::{Id, Item, Kind};
use crate::text::passages;
use crate::text::passages::Step;

/// Changes that are recorded as one operation.
pub struct Episode {
    pub files: Vec<FileChange>,
    pub items: Vec<ItemChange>,
    pub parts: Vec<ItemChange>,
    pub is_large_loss: bool,
    /// The git branch whose checkout made these changes.
    pub branch: Option<String>,
}

impl Episode {
    pub fn of(catalog: &Catalog, files: Vec<FileChange>) -> Self {
        let items = catalog.item_changes(&files);
        let parts = catalog.part_changes(&files);
        Self { files, items, parts, is_large_loss: false, branch: None }
    }

    /// The ids, before and after, of the notes or other items that it changes.
    pub fn item_ids(&self) -> HashSet<Id> {
        let sides = self.items.iter().flat_map(ItemChange::sides);
        sides.filter(|item| item.kind != Kind::Index).map(|item| item.id).collect()
    }
}

pub fn is_about(part: &ItemChange, items: &HashSet<Id>) -> bool {
    part.sides().flat_map(Item::about).any(|id| items.contains(id))
}

/// In the order to record them. Where two change one file, the first leaves it in a state between the two that were seen.
pub fn sort(
    catalog: &Catalog,
    open_store: &OpenStore,
    files: &[FileChange],
    checkout: Option<Checkout>,
) -> Vec<Episode> {
    let mut episodes = Vec::new();
    let mut files = files.to_vec();
    if let Some(checkout) = checkout {
        let switched = files.extract_if(.., |file| checkout.explains(file)).collect();
        episodes.push(Episode { branch: Some(checkout.branch), ..Episode::of(catalog, switched) });
    }
    let mut whole = Episode::of(catalog, files);
    whole.is_large_loss = loss::is_large(catalog, &open_store.store, &whole.items, &whole.parts);
    let mut groups = match open_store.store.role.kind() {
        Kind::Note => of_notes(open_store, &whole),
        _ if whole.is_large_loss => of_others(open_store, &whole),
        _ => Vec::new(),
    };
    let holds_loss = groups.first().is_some_and(|files| !files.is_empty());
    groups.retain(|files| !files.is_empty());
    if groups.len() < 2 {
        episodes.push(whole);
    } else {
        let loss_at = if holds_loss { 0 } else { groups.len() - 1 };
        for (at, files) in groups.into_iter().enumerate() {
            let is_large_loss = whole.is_large_loss && at == loss_at;
            episodes.push(Episode { is_large_loss, ..Episode::of(catalog, files) });
        }
    }
    episodes.retain(|episode| !episode.files.is_empty());
    episodes
}

/// The deletions with their lines; then the lines of notes that were written at another time; then the rest.
fn of_notes(open_store: &OpenStore, whole: &Episode) -> Vec<Vec<FileChange>> {
    let deleted = loss::deleted(&whole.items);
    let deleted_paths: HashSet<&Path> = deleted.iter().map(|note| &*note.path).collect();
    let (indexes, notes): (Vec<_>, Vec<_>) =
        whole.files.iter().cloned().partition(|file| open_store.store.index.as_ref() == Some(&file.path));
    let (lost, written): (Vec<_>, Vec<_>) =
        notes.into_iter().partition(|file| deleted_paths.contains(&*file.path));
    let writes_notes = !written.is_empty();
    let mut groups = vec![lost, Vec::new(), written];
    let Some(index) = indexes.into_iter().next() else { return groups };

    let deleted: HashSet<Id> = deleted.iter().map(|note| note.id).collect();
    let changed = whole.item_ids();
    let is_wiped = whole.is_large_loss || index.after.decoded().trim().is_empty();
    let mut steps: [Vec<Step>; 3] = Default::default();
    for part in &whole.parts {
        let group = match part {
            _ if is_about(part, &deleted) => 0,
            _ if is_about(part, &changed) => 2,
            ItemChange { after: None, .. } if is_wiped => 0,
            _ if writes_notes && part.item().is_pointer() => 1,
            _ => 2,
        };
        let id = |side: &Option<Item>| side.as_ref().map(|item| item.id);
        steps[group].push(Step { wanted: id(&part.after), current: id(&part.before) });
    }

    let is_text = |node: &Node| node.is_absent() || node.text().is_some();
    let last = match steps.iter().rposition(|steps| !steps.is_empty()) {
        Some(last) if is_text(&index.before) && is_text(&index.after) => last,
        _ if writes_notes => 2,
        _ => 0,
    };
    let mut before = index.before.clone();
    for group in (0..last).filter(|group| !steps[*group].is_empty() && is_text(&index.before)) {
        let name = disk::name(&index.path);
        let text =
            passages::restore(index.store, name, &index.after.decoded(), &before.decoded(), &steps[group]);
        let between = if before.is_file() { before.holding(text) } else { index.after.holding(text) };
        groups[group].push(FileChange { before, after: between.clone(), ..index.clone() });
        before = between;
    }
    if before != index.after {
        groups[last].push(FileChange { before, ..index });
    }
    groups
}

/// The deletions, then the rest.
fn of_others(open_store: &OpenStore, whole: &Episode) -> Vec<Vec<FileChange>> {
    let deleted = loss::deleted(&whole.items);
    let ids: HashSet<Id> = deleted.iter().map(|item| item.id).collect();
    let versions: HashSet<Id> = deleted.iter().map(|item| item.version).collect();
    let subjects: HashSet<String> = deleted
        .iter()
        .filter_map(|item| open_store.format.capabilities().references.subject(&open_store.store, item))
        .collect();
    let losing: HashSet<&Path> = deleted.iter().map(|item| &*item.path).collect();
    let others =
        whole.items.iter().filter(|change| change.after.is_some() || !ids.contains(&change.item().id));
    let changing: HashSet<&Path> = others.map(|change| &*change.item().path).collect();

    let without_deleted = |file: &FileChange| {
        let text = file.before.text()?;
        let by_subject = |name: &str| subjects.contains(name);
        open_store
            .format
            .capabilities()
            .references
            .without_subjects(&open_store.store, &file.path, text, &by_subject)
            .or_else(|| {
                let pieces = open_store.format.pieces(text);
                let kept =
                    pieces.iter().map(String::as_str).filter(|piece| !versions.contains(&Id::of(piece)));
                Some((open_store.format.merge_unit().join)(&kept.collect::<Vec<_>>()))
            })
    };
    let mut lost = Vec::new();
    let mut rest = Vec::new();
    for file in &whole.files {
        if !losing.contains(&*file.path) {
            rest.push(file.clone());
        } else if changing.contains(&*file.path)
            && let Some(text) = without_deleted(file)
        {
            let between = file.before.holding(text);
            lost.push(FileChange { after: between.clone(), ..file.clone() });
            rest.push(FileChange { before: between, ..file.clone() });
        } else {
            lost.push(file.clone());
        }
    }
    vec![lost, rest]
}
