//! Note stores, as Engramory and Claude Code both keep them: an index, one file per note, and `archive/`.

pub mod arrivals;
pub mod backlog;
pub mod bloat;
pub mod create;
pub mod edit;
mod follow;
pub mod growing;
mod index_text;
pub mod listing;
pub mod names;
pub mod reasons;
pub mod relocate;
pub mod schema;
pub mod shared_hooks;

use std::path::Path;
use std::sync::Arc;

use backlog::Backlog;

use crate::disk::{self, Node};
use crate::engine::{
    Capabilities, Contents, Editing, ItemChange, Listing, Made, NoteShape, References, StoreFormat,
    StoreTransaction, is_passed_over,
};
use crate::model::{Can, Details, Fields, Id, Item, Kind, NoteDetails, OperationId, Result, Store};
pub use crate::text::note::{ARCHIVE, INDEX, body_start};
use crate::text::{cap, fold, frontmatter, links, without_bom};

/// Ends the name of a file in the archive that holds the dated record of a note.
pub const HISTORY: &str = "_history.md";
/// Stores are meant to be flat. This bounds the cost of one that was pinned on a large folder.
const DEPTH: usize = 6;

const USUAL_KEYS: [&str; 10] = [
    "name",
    "description",
    "type",
    "scope",
    "created",
    "updated",
    "modified",
    "metadata",
    "node_type",
    "originSessionId",
];

pub struct Notes(pub NoteShape);

/// A note's path from the store's root, less the archive's folder, if it is in there.
pub fn unarchived(name: &str) -> Option<&str> {
    name.split_at_checked(ARCHIVE.len())
        .filter(|(folder, _)| folder.eq_ignore_ascii_case(ARCHIVE))
        .map(|(_, rest)| rest)
}

/// A file's path from its store's root.
pub fn name_of(transaction: &StoreTransaction, path: &Path) -> String {
    disk::relative(path, &transaction.store.path)
}

pub fn type_of(note: &Item) -> Option<&str> {
    if let Details::Note(note) = &note.details { note.note_type.as_deref() } else { None }
}

/// Whether a wikilink means this note: by its file's name or, as Claude Code also writes them, by its `name`.
pub fn is_called(item: &Item, name: &str) -> bool {
    let name = fold(name);
    name == fold(names::slug_of(&item.path)) || name == fold(&item.title)
}

fn read_note(store: &Store, path: &Arc<Path>, name: &str, text: &str) -> Item {
    let front = frontmatter::parse(text);
    let field = |key| front.as_ref().and_then(|front| front.shown(key));
    let body = text[body_start(text)..].trim_end().replace("\r\n", "\n");
    let heading =
        || body.lines().find_map(|line| line.strip_prefix("# ")).map(|heading| heading.trim().to_owned());
    let title = field("name").or_else(heading).unwrap_or_else(|| names::slug_of(path).into());
    let archived = unarchived(name).is_some();
    let can: &'static [Can] = if archived {
        &[Can::Restore, Can::Delete, Can::Forget]
    } else {
        &[Can::Edit, Can::Rename, Can::Move, Can::Archive, Can::Delete, Can::Forget]
    };
    let details = NoteDetails {
        description: field("description"),
        note_type: field("type").map(|name| name.to_ascii_lowercase()),
        scope: field("scope"),
        created: field("created"),
        session: field("originSessionId"),
        other: (front.iter().flat_map(|front| &front.fields))
            .filter(|field| !USUAL_KEYS.iter().any(|key| key.eq_ignore_ascii_case(field.key)))
            .map(|field| format!("{}: {}", field.key, field.raw))
            .collect(),
    };
    Item {
        title,
        archived,
        date: ["updated", "modified", "created"]
            .into_iter()
            .find_map(|key| crate::text::date(field(key)?.get(..10)?)),
        can: can.into(),
        details: Details::Note(Box::new(details)),
        ..Item::new(store.id, Id::of(name), Kind::Note, path, text, body)
    }
}

impl StoreFormat for Notes {
    fn list(&self, store: &Store) -> Listing {
        Listing::of_folder(self, store, DEPTH, false)
    }

    fn holds(&self, store: &Store, path: &Path) -> bool {
        let Some(inside) = disk::below(path, &store.path) else { return false };
        let mut parts = inside.iter().map(|part| part.to_string_lossy());
        let in_templates = parts.clone().next().is_some_and(|top| top.eq_ignore_ascii_case("templates"));
        store.index.as_deref() == Some(path)
            || links::is_markdown(disk::name(path))
                && !in_templates
                && !parts.any(|part| is_passed_over(&part))
    }

    fn boundary<'a>(&self, store: &'a Store) -> Option<&'a Path> {
        Some(&store.path)
    }

    fn limit(&self) -> u64 {
        disk::NOTE_LIMIT
    }

    fn read(&self, store: &Store, path: &Arc<Path>, text: &str) -> Contents {
        let name = disk::relative(path, &store.path);
        if store.index.as_deref() != Some(path) {
            return read_note(store, path, &name, text).into();
        }
        let item = Item::new(
            store.id,
            Id::of(&name),
            Kind::Index,
            path,
            text,
            without_bom(text).replace("\r\n", "\n"),
        );
        let entries = text.matches("](").count();
        Contents {
            gauges: store
                .readers
                .iter()
                .map(|reader| cap::gauge(store.id, reader, path, text, entries))
                .collect(),
            ..Item { title: name, can: (&[Can::Edit][..]).into(), ..item }.into()
        }
    }

    fn capabilities(&self) -> Capabilities<'_> {
        Capabilities { editing: self, references: self, notes: Some(self.0), ..Capabilities::NONE }
    }
}

impl Editing for Notes {
    fn add(&self, transaction: &mut StoreTransaction, fields: &Fields) -> Result<Made> {
        create::add(transaction, self.0, fields)
    }

    fn edit(&self, transaction: &mut StoreTransaction, item: &Item, fields: &Fields) -> Result<Made> {
        match &fields.text {
            Some(typed) if item.kind == Kind::IndexText => index_text::edit(transaction, item, typed),
            _ => edit::edit(transaction, self.0, item, fields),
        }
    }

    fn remove(&self, transaction: &mut StoreTransaction, item: &Item) -> Result<()> {
        if item.kind == Kind::IndexText {
            index_text::remove(transaction, item)
        } else {
            relocate::delete(transaction, item)
        }
    }

    fn archive(&self, transaction: &mut StoreTransaction, item: &Item) -> Result<Made> {
        relocate::archive(transaction, item)
    }

    fn restore(&self, transaction: &mut StoreTransaction, item: &Item, _: Option<Id>) -> Result<Made> {
        relocate::restore(transaction, item)
    }

    /// A note's index line goes back with it.
    fn revert(
        &self,
        transaction: &mut StoreTransaction,
        path: &Path,
        changes: &[&ItemChange],
        operation: OperationId,
    ) -> Result<()> {
        if changes.iter().all(|change| change.item().kind == Kind::IndexText) {
            let steps: Vec<_> =
                changes.iter().map(|change| crate::engine::parts::step_back(change)).collect();
            let earlier = transaction.records.before(operation, path)?;
            return crate::engine::parts::restore(transaction, path, &earlier, &steps);
        }
        transaction.revert_items(path, changes, operation)?;
        let Some(change) = changes.first().filter(|change| change.item().kind == Kind::Note) else {
            return Ok(());
        };
        if transaction.node(path)?.is_absent() {
            return relocate::delete(transaction, change.item());
        }
        let reverted = listing::Reverted { note: change.item().clone(), was_deleted: change.after.is_none() };
        Backlog::of(transaction).reverted.entry(operation).or_default().push(reverted);
        Ok(())
    }

    fn catch_up(&self, transaction: &mut StoreTransaction) -> Result<()> {
        backlog::catch_up(transaction)
    }
}

impl References for Notes {
    fn changed_parts(&self, store: &Store, path: &Arc<Path>, versions: [&Node; 2]) -> Vec<ItemChange> {
        if store.index.as_deref() == Some(path) {
            crate::engine::parts::changes(store.id, path, versions)
        } else {
            Vec::new()
        }
    }

    fn subject(&self, store: &Store, item: &Item) -> Option<String> {
        (item.kind == Kind::Note).then(|| listing::key(&disk::relative(&item.path, &store.path)))
    }

    fn without_subjects(
        &self,
        store: &Store,
        path: &Path,
        text: &str,
        gone: &dyn Fn(&str) -> bool,
    ) -> Option<String> {
        let here = disk::relative(path, &store.path);
        let lists_notes = store.index.as_deref() == Some(path)
            || unarchived(&here).is_some() && listing::is_list(&here, text, true);
        lists_notes.then(|| listing::without(&here, text, gone).0)
    }
}
