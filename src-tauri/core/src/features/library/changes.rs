//! Moving and copying items between any two stores, correcting a memory wherever it is, and making a project's store.

use std::path::PathBuf;

use serde::Deserialize;
use ts_rs::TS;

use crate::engine::catalog::Catalog;
use crate::engine::write::{Planner, Steps};
use crate::engine::{Made, StoreTransaction, project_at};
use crate::features::actions::packing::{packed, takes};
use crate::model::{Can, Edit, Fields, Id, Item, Kind, Phrase, Refusal, Result, Role, Store, Target};
use crate::stores::notes::arrivals::Arrivals;
use crate::stores::notes::{INDEX, backlog, create};

#[derive(Clone, Debug, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Move {
    pub items: Vec<Target>,
    pub to: Id,
    /// Leave the items where they are as well.
    pub copy: Option<bool>,
    /// The type for the notes that they become.
    pub note_type: Option<String>,
}

impl Move {
    pub fn is_copy(&self) -> bool {
        self.copy == Some(true)
    }

    /// What the notes will be called in the store that they go to, and what becomes of their links.
    pub fn arrivals(&self, catalog: &Catalog) -> Arrivals {
        let moving: Vec<&Item> = self.items.iter().flat_map(|target| catalog.item(target.id)).collect();
        Arrivals::of(&moving, self.to, |store| catalog.items(store).collect())
    }

    /// Keeps a note's links from leading to unrelated notes of the store that `there` is turned to.
    fn relink(&self, catalog: &Catalog, there: &mut StoreTransaction, note: &Item, fields: &mut Fields) {
        let arrivals = backlog::arrivals(there, || self.arrivals(catalog));
        if let Some(name) = arrivals.name_of(note) {
            fields.note.name = Some(name.into());
        }
        if let Some(file) = fields.original.as_mut().and_then(|original| original.file.as_mut()) {
            *file = arrivals.relinked(note, file).text;
        }
        for text in [&mut fields.description, &mut fields.note.hook].into_iter().flatten() {
            *text = arrivals.relinked(note, text).text;
        }
    }
}

impl Steps for Move {
    fn ids(&self) -> Vec<Id> {
        self.items.iter().map(|target| target.id).collect()
    }

    fn take(&self, planner: &mut Planner, nth: usize) -> Result<Made> {
        let catalog = planner.catalog();
        let item = planner.item(self.items[nth], Can::Move)?;
        let to = catalog.store(self.to)?;
        if item.store == to.id {
            return Err(Refusal::invalid("same-store", ""));
        }
        if !takes(to, item.kind) {
            return Err(Refusal::CannotHold);
        }
        // The text is not new, so a credential in it is no reason to leave it where it is.
        let mut transaction = StoreTransaction { allow_credential: true, ..planner.transaction(item.store)? };
        let mut fields = packed(&mut transaction, &item, to)?;
        fields.item_type = self.note_type.clone().or(fields.item_type);
        if let Some(original) =
            fields.original.as_mut().filter(|_| item.kind == Kind::Todo && !self.is_copy())
        {
            original.file = Some(transaction.entry_list(&item.path)?.get(&item)?);
        }
        if item.kind == Kind::Note && to.role.kind() == Kind::Note {
            self.relink(catalog, &mut transaction.at(to.id)?, &item, &mut fields);
        }
        let made = transaction.at(to.id)?.add(&fields)?;
        if !self.is_copy() {
            transaction.remove_item(&item)?;
            planner.marks.decided(item.id);
        }
        planner.tally.note(
            if self.is_copy() { "copied" } else { "moved" },
            item.kind,
            &item.title,
            to.project.as_deref(),
        );
        Ok(made)
    }
}

/// Mends a wrong memory in every place at once: some items are reworded, and others archived.
#[derive(Clone, Debug, Deserialize, TS)]
pub struct Correct {
    pub edits: Vec<Edit>,
    pub archive: Vec<Target>,
}

impl Steps for Correct {
    fn ids(&self) -> Vec<Id> {
        self.edits
            .iter()
            .map(|edit| edit.target.id)
            .chain(self.archive.iter().map(|target| target.id))
            .collect()
    }

    fn take(&self, planner: &mut Planner, nth: usize) -> Result<Made> {
        let changed = match self.edits.get(nth) {
            Some(edit) => planner.edit(edit)?,
            None => planner.archive(self.archive[nth - self.edits.len()])?,
        };
        Ok(planner.count("corrected", changed))
    }
}

/// Makes a project's note store and keeps it out of git. What is already there is kept.
pub struct Init {
    pub project: PathBuf,
    /// The store's.
    pub folder: PathBuf,
    pub chinese: bool,
}

impl Steps for Init {
    fn ids(&self) -> Vec<Id> {
        vec![Id::of_path(&self.project)]
    }

    fn take(&self, planner: &mut Planner, _: usize) -> Result<Made> {
        if !self.project.is_dir() {
            return Err(Refusal::invalid("project-folder", &self.project.to_string_lossy()));
        }
        // A preview comes before the store is known.
        let store =
            planner.catalog().stores().find(|store| store.role == Role::Notes && store.path == self.folder);
        let index = store.and_then(|store| store.index.clone()).unwrap_or(self.folder.join(INDEX));
        create::begin(
            &mut planner.transaction(store.map_or(Store::settings_id(), |store| store.id))?,
            &index,
            self.chinese,
        )?;
        let project = project_at(&self.project.to_string_lossy());
        planner.tally.instead = Some(Phrase::new("operation-init").with("place", project.name));
        Ok(Made::NOTHING)
    }
}
