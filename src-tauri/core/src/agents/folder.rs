//! A folder of Markdown that the person added, and that no agent is known to read.
//!
//! It is shown, searched and edited. It has no cap, and Health holds it to no agent's rules.

use std::path::{Path, PathBuf};

use super::engramory::Engramory;
use crate::disk;
use crate::engine::Snapshot;
use crate::engine::agent::sharing::Sharing;
use crate::engine::agent::sync::{SyncedRoles, Syncing};
use crate::engine::{Agent, Discovery, NoteShape, StoreFormat};
use crate::model::{NOTES_FOLDER, Phrase, Role, Store};
use crate::stores::notes::{INDEX, Notes};
use crate::text::{frontmatter, links};

/// So many notes are enough to tell whose a folder is.
const SAMPLE: usize = 20;
const NOTE_TYPES: [&str; 7] = ["user", "feedback", "project", "reference", "moment", "upcoming", "self"];

pub struct Folder;

/// The frontmatter that most of a folder's notes have, if it is an agent's.
pub fn shape_of_notes(folder: &Path) -> Option<NoteShape> {
    let is_note = |path: &PathBuf| links::is_markdown(disk::name(path)) && !path.ends_with(INDEX);
    let notes = disk::children(folder).into_iter().filter(is_note).take(SAMPLE);
    let shapes: Vec<Option<NoteShape>> = notes.map(|note| shape_of(&disk::hint(&note)?)).collect();
    let count = |shape: NoteShape| shapes.iter().filter(|other| **other == Some(shape)).count();
    let undated = count(NoteShape::Undated);
    let dated = count(NoteShape::Dated);
    if shapes.is_empty() || 2 * (undated + dated) < shapes.len() {
        None
    } else if undated > 0 {
        Some(NoteShape::Undated)
    } else {
        Some(NoteShape::Dated)
    }
}

/// Both agents give a note one of a few types. Only Engramory dates it.
fn shape_of(note: &str) -> Option<NoteShape> {
    let front = frontmatter::parse(note)?;
    if !NOTE_TYPES.contains(&&*front.shown("type")?.to_lowercase()) {
        return None;
    }
    Some(if front.meant("created").is_some() { NoteShape::Dated } else { NoteShape::Undated })
}

impl Agent for Folder {
    fn id(&self) -> &'static str {
        "notes-folder"
    }

    fn name(&self) -> &'static str {
        NOTES_FOLDER
    }

    /// A project with a store of its own is a project, whatever else it holds.
    fn recognises(&self, path: &Path) -> bool {
        path.join(INDEX).is_file() && !path.join(super::engramory::FOLDER).exists()
    }

    fn find_stores(&self, discovery: &mut Discovery) {
        for folder in discovery.added() {
            let store = Store {
                // A folder keeps its id, and so its history, if it turns out to be Engramory's.
                id: Store::new(Engramory.name(), Role::Notes, folder.clone()).id,
                label: Some(disk::name(&folder).into()),
                index: Some(folder.join(INDEX)),
                ..discovery.store(Role::Notes, folder, None)
            };
            discovery.keep(store, Notes(NoteShape::Undated));
        }
    }

    fn format(&self, _: &Store) -> Box<dyn StoreFormat> {
        Box::new(Notes(NoteShape::Undated))
    }

    fn sees(&self) -> Phrase {
        Phrase::new("seen-when-read")
    }

    fn syncing(&self) -> Option<&dyn Syncing> {
        Some(&SyncedRoles(&[Role::Notes]))
    }

    fn sharing(&self) -> Option<&dyn Sharing> {
        Some(self)
    }
}

impl Sharing for Folder {
    fn shares(&self, snapshot: &Snapshot, store: &Store) -> bool {
        snapshot.settings.has_added(store)
    }
}
