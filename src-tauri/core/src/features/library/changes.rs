//! Moving and copying items between any two stores, correcting a memory wherever it is, and making a project's store.

use std::path::PathBuf;

use serde::Deserialize;
use ts_rs::TS;

use crate::disk;
use crate::engine::catalog::Catalog;
use crate::engine::write::{Planner, Steps};
use crate::engine::{Made, StoreTransaction, project_at};
use crate::model::{
    Can, Details, Edit, Fields, Id, Item, Kind, Original, Phrase, Refusal, Result, Role, StampFields, Store,
    Target, name_of,
};
use crate::stores::notes::arrivals::Arrivals;
use crate::stores::notes::{INDEX, backlog, create, names};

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

/// Whether items of a kind can go to a store. What is remembered can change its form; a todo stays a todo.
pub fn takes(store: &Store, kind: Kind) -> bool {
    let remembered = |kind| matches!(kind, Kind::Note | Kind::Fact | Kind::Entity | Kind::Document);
    match (kind, store.role.kind()) {
        _ if store.role == Role::TodoArchive => false,
        (Kind::Todo, Kind::Todo) | (Kind::Log, Kind::Log) => true,
        (from, to) => (remembered(from) || matches!(from, Kind::Log | Kind::Rule)) && remembered(to),
    }
}

/// All that is known of an item, for another store to take what it can.
pub(crate) fn packed(transaction: &mut StoreTransaction, item: &Item, to: &Store) -> Result<Fields> {
    let mut fields = Fields {
        text: Some(item.text.clone()),
        description: item.description().map(String::from),
        item_type: (transaction.store.role == Role::AboutYou).then(|| "user".into()),
        stamp: StampFields {
            project: transaction.store.project_id().filter(|_| to.role == Role::DailyLog),
            ..StampFields::default()
        },
        ..Fields::default()
    };
    let mut file = None;
    match &item.details {
        Details::Note(note) => {
            let name = disk::relative(&item.path, &transaction.store.path);
            let listed = backlog::index(transaction)?.listed.get(&name).cloned();
            (fields.title, fields.note.hook) = listed.map(|listed| (listed.title, listed.hook)).unzip();
            fields.title.get_or_insert_with(|| item.title.clone());
            (fields.note.name, fields.item_type) = (Some(names::slug(&name).into()), note.note_type.clone());
            if item.text.is_empty() && to.role.kind() != Kind::Note {
                fields.text = fields.description.take();
            }
            file = Some(transaction.text(&item.path)?);
        }
        Details::Todo(todo) => {
            (fields.todo.status, fields.todo.category) = (Some(todo.status), todo.category.clone());
            (fields.todo.quadrant, fields.todo.due) =
                (todo.quadrant.map(name_of), todo.due.map(|due| due.to_string()));
        }
        Details::Entity(entity) => {
            (fields.title, fields.item_type) = (Some(item.title.clone()), Some(entity.entity_type.clone()));
            if to.role.kind() == Kind::Fact {
                fields.text = Some(format!("{}: {}", item.title, item.text));
            }
        }
        Details::Document(_) if to.role.kind() != Kind::Fact => fields.title = Some(item.title.clone()),
        _ if to.role.kind() == Kind::Entity => fields.title = Some(names::title_of(&item.text)),
        _ => {}
    }
    // A summary that only repeats the text would be noise in a fact.
    fields.description.take_if(|text| {
        item.kind == Kind::Note && to.role.kind() != Kind::Note && item.text.contains(&**text)
    });
    Ok(Fields { original: Some(Box::new(Original { item: item.clone(), file })), ..fields })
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
