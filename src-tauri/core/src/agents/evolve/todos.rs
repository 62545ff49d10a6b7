//! The four todo lists, and the archive of todos that were suggested and put aside.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Root;
use super::track::{day_of, spacing};
use crate::disk::lock::Lock;
use crate::disk::{self};
use crate::engine::{Capabilities, Contents, Dialect, Editing, Listing, Made, StoreFormat, StoreTransaction};
use crate::model::{
    Can, Details, Fields, Finding, Id, Item, Kind, Refusal, Result, Role, Status, Store, TodoDetails, named,
};
use crate::stores::entries;
use crate::stores::entries::todo::Todo;
use crate::stores::entries::{head, queue, todo};
use crate::text::merge::MergeUnit;
use crate::text::{injection, js};

const SUFFIX: &str = ".todo.md";

pub struct Todos(pub Arc<Root>);

/// A field that an empty string clears.
fn set<'a>(
    field: &mut Option<&'a str>,
    to: &'a Option<String>,
    what: &str,
    is_valid: fn(&str) -> bool,
) -> Result<()> {
    match to.as_deref().map(js::trim) {
        None => {}
        Some("") => *field = None,
        Some(value) if is_valid(value) => *field = Some(value),
        Some(value) => return Err(Refusal::invalid(what, value)),
    }
    Ok(())
}

/// The entry for a todo, new or old, once `fields` are set.
fn rewritten(transaction: &StoreTransaction, old: &str, fields: &Fields) -> Result<String> {
    let now = transaction.now.strftime("%Y-%m-%d %H:%M").to_string();
    let id = format!("id: {}", transaction.clock.new_id());
    let mut todo = Todo::parse(old);
    todo.created.get_or_insert(&now);
    todo.id_tag.get_or_insert(&id);
    if fields.text.is_some() || old.is_empty() {
        todo.text = entries::checked(fields.text.as_deref().unwrap_or(""))?;
    }
    set(&mut todo.due, &fields.todo.due, "date", |day| crate::text::date(day).is_some())?;
    set(&mut todo.category, &fields.todo.category, "tag", |name| !name.contains([']', '\n', '\r']))?;
    if let Some(name) = fields.todo.quadrant.as_deref().map(|name| js::trim(name).to_ascii_lowercase()) {
        todo.quadrant = (!name.is_empty())
            .then(|| named(&name).ok_or_else(|| Refusal::invalid("quadrant", &name)))
            .transpose()?;
    }
    let was_done = todo.status == Status::Done;
    todo.status = fields.todo.status.unwrap_or(todo.status);
    todo.done_at = match todo.status {
        Status::Done if was_done => Some(todo.done_at.unwrap_or(&now)),
        Status::Done => Some(&now),
        _ => None,
    };
    Ok(todo.render())
}

impl StoreFormat for Todos {
    fn list(&self, store: &Store) -> Listing {
        match store.role {
            Role::DailyTodos => Listing::of_folder(self, store, 1, false),
            _ => Listing::of_files([store.path.clone()]),
        }
    }

    fn holds(&self, store: &Store, path: &Path) -> bool {
        if store.role == Role::DailyTodos {
            day_of(store, path, SUFFIX).is_some()
        } else {
            path == store.path
        }
    }

    fn merge_unit(&self) -> &'static MergeUnit {
        &todo::MERGE_UNIT
    }

    fn lock(&self, _: &Store, path: &Path) -> Option<Lock> {
        self.0.lock(path)
    }

    fn read(&self, store: &Store, path: &Arc<Path>, text: &str) -> Contents {
        let mut contents =
            Contents { findings: spacing(path, text, None).into_iter().collect(), ..Contents::default() };
        let file = Id::of(disk::name(path));
        for (piece, slot) in todo::split(text).iter().zip(0..).skip(1) {
            let todo = Todo::parse(&piece.text);
            let (date, time) = todo.created.and_then(head::stamp).unwrap_or_default();
            if todo.created.is_none() {
                contents.findings.push(Finding::issue("todo-undated", path).at(piece.line));
            }
            let details = TodoDetails {
                todo_id: todo.id().map(String::from),
                status: todo.status,
                quadrant: todo.quadrant,
                due: todo.due.and_then(crate::text::date),
                category: todo.category.map(String::from),
                done_at: todo.done_at.map(String::from),
                day: day_of(store, path, SUFFIX),
            };
            contents.items.push(Item {
                line: piece.line,
                slot,
                date,
                time,
                can: (&[Can::Edit, Can::Move, Can::Delete, Can::Forget][..]).into(),
                details: Details::Todo(Box::new(details)),
                ..Item::new(store.id, file.join(piece.key), Kind::Todo, path, &piece.text, todo.text.into())
            });
        }
        contents
    }

    fn capabilities(&self) -> Capabilities<'_> {
        Capabilities { editing: self, dialect: self, ..Capabilities::NONE }
    }
}

impl Editing for Todos {
    /// The plugin scans todos even with its scan turned off.
    fn scan(&self, text: &str) -> Result<()> {
        injection::refuse(text)
    }

    fn add(&self, transaction: &mut StoreTransaction, fields: &Fields) -> Result<Made> {
        // One that is moved brings its entry, and so keeps its id, its dates and any tags of the person's own.
        let moved = fields.original.as_ref().filter(|original| original.item.kind == Kind::Todo);
        let entry = rewritten(
            transaction,
            moved.and_then(|original| original.file.as_deref()).unwrap_or(""),
            fields,
        )?;
        let path: PathBuf = match transaction.store.role {
            Role::DailyTodos => transaction.store.path.join(format!("{}{SUFFIX}", transaction.now.date())),
            _ => transaction.store.path.clone(),
        };
        Ok(transaction.entry_list(&path)?.push(entry))
    }

    fn edit(&self, transaction: &mut StoreTransaction, item: &Item, fields: &Fields) -> Result<Made> {
        let old = transaction.entry_list(&item.path)?.get(item)?;
        let new = rewritten(transaction, &old, fields)?;
        transaction.entry_list(&item.path)?.replace(item, new)
    }
}

impl Dialect for Todos {
    fn reconcile(&self, own: &str, _: &str) -> Option<String> {
        todo::is_header(own).then(|| own.into())
    }
}

pub struct Shelved(pub Arc<Root>);

impl StoreFormat for Shelved {
    fn merge_unit(&self) -> &'static MergeUnit {
        &entries::MERGE_UNIT
    }

    fn lock(&self, _: &Store, path: &Path) -> Option<Lock> {
        self.0.lock(path)
    }

    fn read(&self, store: &Store, path: &Arc<Path>, text: &str) -> Contents {
        let items = entries::split(text).into_iter().zip(0..).map(|(piece, slot)| Item {
            line: piece.line,
            slot,
            archived: true,
            date: head::parse(&piece.text, head::Stamp::Date).date,
            can: (&[Can::Restore, Can::Delete, Can::Forget][..]).into(),
            ..Item::new(
                store.id,
                piece.key,
                Kind::Todo,
                path,
                &piece.text,
                queue::Shelved::parse(&piece.text).content.into(),
            )
        });
        Contents {
            items: items.collect(),
            findings: spacing(path, text, None).into_iter().collect(),
            gauges: Vec::new(),
        }
    }

    fn capabilities(&self) -> Capabilities<'_> {
        Capabilities { editing: self, ..Capabilities::NONE }
    }
}

impl Editing for Shelved {
    /// It becomes a new todo on the list that it was meant for. The archive does not say which project that was.
    fn restore(&self, transaction: &mut StoreTransaction, item: &Item, to: Option<Id>) -> Result<Made> {
        let entry = transaction.entry_list(&item.path)?.take(item)?;
        let shelved = queue::Shelved::parse(&entry);
        let role = shelved
            .origin
            .and_then(queue::role_of)
            .filter(|role| role.kind() == Kind::Todo)
            .unwrap_or(Role::WorkTodos);
        let mut list = transaction.at(to.map_or_else(|| self.0.store(role, None), Ok)?)?;
        if list.store.role.kind() != Kind::Todo {
            return Err(Refusal::CannotHold);
        }
        list.add(&Fields::text(shelved.content))
    }
}
