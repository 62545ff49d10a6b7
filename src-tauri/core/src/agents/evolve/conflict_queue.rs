//! The plugin's list of sync conflicts, as a queue in the inbox. Approving takes the other machine's entry, and
//! rejecting takes this one's. Choosing a side that deleted the entry keeps it deleted, which the plugin cannot do.
//!
//! The plugin would also commit. Its next sync does so anyway, with the same result.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::NAME;
use super::track::conflicts::{self, SyncConflict};
use crate::disk::lock::{Lock, LockKind};
use crate::disk::{self, Node};
use crate::engine::{
    Approving, Capabilities, Contents, Discovery, Editing, Made, StoreFormat, StoreTransaction,
};
use crate::model::{
    Can, ConflictDetails, Details, Fields, Id, Item, Kind, Project, Refusal, Result, Role, Store,
};
use crate::stores::entries::{self, head, todo};

const OF_PROJECT: &str = "CONFLICTS.md";
const GLOBAL: [&str; 4] = [
    "CONFLICTS-memory-global.md",
    "CONFLICTS-user-global.md",
    "CONFLICTS-daily-global.md",
    "CONFLICTS-todo-global.md",
];

pub fn is_list(path: &Path) -> bool {
    disk::name(path) == OF_PROJECT || GLOBAL.contains(&disk::name(path))
}

pub struct ConflictQueue;

/// A list is a store for as long as it exists.
pub fn find(
    discovery: &mut Discovery,
    root: &Path,
    projects: &BTreeMap<PathBuf, Arc<Project>>,
    is_remote: bool,
) {
    let global = GLOBAL.iter().map(|name| (root.join(name), None));
    let of_projects =
        projects.iter().map(|(folder, project)| (folder.join(OF_PROJECT), Some(project.clone())));
    for (path, project) in global.chain(of_projects) {
        if discovery.clues().exists(&path) {
            let label = Some(disk::name(&path).into());
            let read_only = is_remote.then(|| Refusal::Remote { path: root.into() });
            let store = Store { label, read_only, ..discovery.store(Role::Suggestions, path, project) };
            discovery.keep(store, ConflictQueue);
        }
    }
}

/// The store that a conflict's file belongs to. The list may name any file.
fn store_of(list: &Path, file: &str) -> Option<Store> {
    let day = file.strip_prefix("daily/");
    let is_day =
        |suffix: &str| day.and_then(|day| day.strip_suffix(suffix)).and_then(crate::text::date).is_some();
    let (role, name) = match (disk::name(list) == OF_PROJECT, file) {
        (true, "KEY.md" | "KEY-archive.md") => (Role::ProjectFacts, "KEY.md"),
        (true, "MEMORY.md") => (Role::ProjectLog, file),
        (true, "TODOS.md") => (Role::ProjectTodos, file),
        (false, "MEMORY.md" | "MEMORY-archive.md") => (Role::GlobalFacts, "MEMORY.md"),
        (false, "USER.md" | "USER-archive.md") => (Role::AboutYou, "USER.md"),
        (false, "TODOS-life.md") => (Role::LifeTodos, file),
        (false, "TODOS-work.md") => (Role::WorkTodos, file),
        (false, _) if is_day(".md") => (Role::DailyLog, "daily"),
        (false, _) if is_day(".todo.md") => (Role::DailyTodos, "daily"),
        _ => return None,
    };
    Some(Store::new(NAME, role, list.with_file_name(name)))
}

/// A conflict's block without its number, which changes as others are resolved.
fn unnumbered(block: &str) -> &str {
    block.trim_start_matches(|c: char| c.is_ascii_digit()).trim_end()
}

/// The heading of the list, and each conflict's lines after their `## `.
fn blocks(text: &str) -> (&str, Vec<&str>) {
    let mut parts = text.split("\n## ");
    (parts.next().unwrap_or(""), parts.map(unnumbered).collect())
}

fn parse(block: &str) -> SyncConflict {
    conflicts::parse(&format!("## {block}")).pop().unwrap_or_default()
}

/// Takes a conflict off the list, and numbers the rest from 1 again.
fn take(transaction: &mut StoreTransaction, item: &Item) -> Result<SyncConflict> {
    let text = transaction.text(&item.path)?;
    let (heading, mut blocks) = blocks(&text);
    let place = blocks.iter().position(|block| Id::of(block) == item.version).ok_or(Refusal::Changed)?;
    let conflict = parse(blocks.remove(place));
    if blocks.is_empty() {
        transaction.set(&item.path, Node::Absent)?;
    } else {
        let numbered: String =
            blocks.iter().zip(1..).map(|(block, nth)| format!("\n## {nth}{block}\n")).collect();
        transaction.write(&item.path, format!("{heading}{numbered}"))?;
    }
    Ok(conflict)
}

fn id_of(entry: &str, kind: Kind) -> Option<&str> {
    if kind == Kind::Todo { todo::Todo::parse(entry).id() } else { head::split_id(entry).0 }
}

/// Adds an entry at the end of its file, unless its id is there already. The file's other bytes stay.
fn append(transaction: &mut StoreTransaction, list: &Path, file: &str, entry: &str) -> Result<Made> {
    let store = store_of(list, file).ok_or(Refusal::CannotHold)?;
    let path: PathBuf = list.with_file_name(file).components().collect();
    let mut transaction = transaction.at(store.id)?;
    let kind = store.role.kind();
    let entry = entries::checked(entry)?;
    transaction.open_store.format.capabilities().editing.refuse_breaking(&store, &path, entry)?;

    let text = transaction.text(&path)?;
    let unit = transaction.open_store.format.merge_unit();
    let is_it = |old: &str| old == entry || id_of(entry, kind).is_some_and(|id| id_of(old, kind) == Some(id));
    if (unit.split)(&text).iter().any(|piece| is_it(&piece.text)) {
        return Ok(Made::NOTHING);
    }
    let appended = match text.trim_end() {
        "" => (unit.join)(&[entry]),
        old => crate::text::with_endings_of(&text, &format!("{old}{}{entry}\n", entries::DELIMITER)),
    };
    transaction.write(&path, appended)?;
    Ok(Made::of(&path, entry))
}

/// The other machine's entry has passed no scan, since the plugin runs none on what arrives.
fn append_theirs(
    transaction: &mut StoreTransaction,
    list: &Path,
    conflict: &SyncConflict,
    entry: &str,
) -> Result<Made> {
    let store = store_of(list, &conflict.file).ok_or(Refusal::CannotHold)?;
    transaction.at(store.id)?.admit(entry, conflict.ours.as_deref().unwrap_or(""))?;
    append(transaction, list, &conflict.file, entry)
}

impl StoreFormat for ConflictQueue {
    /// The plugin holds this for the whole of a sync, and takes it before the lock of the folder.
    fn lock(&self, _: &Store, path: &Path) -> Option<Lock> {
        Some(Lock { rank: 0, path: path.with_file_name(".sync.lock"), kind: LockKind::PidFile })
    }

    fn read(&self, store: &Store, path: &Arc<Path>, text: &str) -> Contents {
        let mut contents = Contents::default();
        for block in blocks(text).1 {
            let SyncConflict { file, ours, theirs, .. } = parse(block);
            let Some(shown) = theirs.clone().or(ours.clone()) else { continue };
            let to = store_of(path, &file).map(|store| store.id);
            let can: &'static [Can] =
                if to.is_some() { &[Can::Approve, Can::Reject, Can::Later] } else { &[Can::Later] };
            let item = Item::new(store.id, Id::of(block), Kind::Suggestion, path, block, shown);
            let title = head::split_id(&item.title).1.into();
            let details = Details::Conflict(Box::new(ConflictDetails { to, here: ours, there: theirs }));
            contents.items.push(Item { title, can: can.into(), details, ..item });
        }
        contents
    }

    fn capabilities(&self) -> Capabilities<'_> {
        Capabilities { editing: self, approving: self, ..Capabilities::NONE }
    }
}

impl Editing for ConflictQueue {
    /// Rejecting the other machine's side puts this one's back.
    fn remove(&self, transaction: &mut StoreTransaction, item: &Item) -> Result<()> {
        let conflict = take(transaction, item)?;
        if let Some(ours) = &conflict.ours {
            append(transaction, &item.path, &conflict.file, ours)?;
        }
        Ok(())
    }
}

impl Approving for ConflictQueue {
    fn destination(&self, item: &Item) -> Result<Id> {
        item.conflict().and_then(|conflict| conflict.to).ok_or(Refusal::CannotHold)
    }

    fn approve(
        &self,
        transaction: &mut StoreTransaction,
        item: &Item,
        _: Id,
        fields: &Fields,
    ) -> Result<Made> {
        if fields.text.is_some() {
            return Err(Refusal::NotAllowed { what: Can::Edit });
        }
        let conflict = take(transaction, item)?;
        match &conflict.theirs {
            Some(theirs) => append_theirs(transaction, &item.path, &conflict, theirs),
            None => Ok(Made::NOTHING),
        }
    }

    fn keep_both(&self, transaction: &mut StoreTransaction, item: &Item) -> Result<Made> {
        let conflict = take(transaction, item)?;
        let (Some(ours), Some(theirs)) = (&conflict.ours, &conflict.theirs) else {
            return Err(Refusal::CannotHold);
        };
        append(transaction, &item.path, &conflict.file, ours)?;
        let kind = store_of(&item.path, &conflict.file).ok_or(Refusal::CannotHold)?.role.kind();
        let renamed = match id_of(theirs, kind) {
            Some(id) => theirs.replacen(id, &transaction.clock.new_id(), 1),
            None => theirs.clone(),
        };
        append_theirs(transaction, &item.path, &conflict, &renamed)
    }
}
