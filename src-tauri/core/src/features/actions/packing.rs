//! What an item takes along when it goes to another store.

use crate::disk;
use crate::engine::StoreTransaction;
use crate::model::{Details, Fields, Item, Kind, Original, Result, Role, StampFields, Store, name_of};
use crate::stores::notes::{backlog, names};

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
