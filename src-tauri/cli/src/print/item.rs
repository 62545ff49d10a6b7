//! Items, as JSON and as rows.

use memtend_core::engine::Snapshot;
use memtend_core::engine::catalog::Catalog;
use memtend_core::features::display::row::title;
use memtend_core::model::{Item, Phrase, Store, name_of, place_of};
use serde_json::{Value, json};

use super::{Span, Tone};
use crate::context::Context;

pub fn json(catalog: &Catalog, item: &Item) -> Value {
    let store = catalog.store(item.store).ok();
    let project = catalog.project_of(item);
    json!({
        "id": item.id,
        "kind": item.kind,
        "store": item.store,
        "path": item.path.to_string_lossy(),
        "title": title(catalog, item),
        "text": item.text,
        "line": item.line,
        "archived": item.archived,
        "date": item.date,
        "time": item.time,
        "owner": store.map(|store| &store.owner),
        "role": store.map(|store| store.role),
        "project": project.map(|project| &project.name),
        "project_folder": project.and_then(|project| project.folder.as_ref()).map(|path| path.to_string_lossy()),
        "can": item.can,
        "details": serde_json::to_value(&item.details).ok(),
    })
}

/// "shop · Project facts".
pub fn store_heading(cx: &Context, store: &Store) -> String {
    format!("{} · {}", cx.say(&store.place()), cx.say(&store.name()))
}

pub fn place(cx: &Context, catalog: &Catalog, item: &Item) -> String {
    cx.say(&place_of(catalog.project_of(item)))
}

/// Rows under a heading for each project and store. The items of one heading must stand together.
pub fn by_store<'a>(
    cx: &Context,
    catalog: &Catalog,
    items: &[&'a Item],
    row: impl Fn(&'a Item) -> Vec<Span>,
) -> Vec<Vec<Span>> {
    let mut rows = Vec::new();
    let group = |item: &Item| (item.store, catalog.project_of(item).map(|project| project.id));
    for run in items.chunk_by(|a, b| group(a) == group(b)) {
        let heading = |store: &Store| format!("{} · {}", place(cx, catalog, run[0]), cx.say(&store.name()));
        rows.extend(catalog.store(run[0].store).map(|store| vec![Tone::Strong.on(heading(store))]));
        rows.extend(run.iter().map(|item| row(item)));
    }
    rows
}

pub fn row(cx: &Context, item: &Item) -> Vec<Span> {
    vec![
        Tone::Name.on(item.id),
        Tone::Faint.on(item.date.map(|day| cx.day(day)).unwrap_or_default()),
        Tone::Caution.on(if item.archived { cx.word("cli-archived") } else { String::new() }),
        Tone::Plain.on(title(&cx.session().catalog(), item)),
    ]
}

pub fn todo_row(cx: &Context, snapshot: &Snapshot, item: &Item) -> Vec<Span> {
    let (Some(todo), Ok(store)) = (item.todo(), snapshot.catalog.store(item.store)) else {
        return row(cx, item);
    };
    let open = todo.status.is_open();
    let due = match todo.due {
        Some(day) if open && day < snapshot.now.date() => {
            Tone::Bad.on(cx.say(&Phrase::new("cli-overdue").with("day", cx.day(day))))
        }
        Some(day) if open && day == snapshot.now.date() => Tone::Caution.on(cx.word("cli-due-today")),
        day => Tone::Plain.on(day.map(|day| cx.day(day)).unwrap_or_default()),
    };
    let list = match (todo.day, &store.project) {
        (Some(day), _) => cx.day(day),
        (_, Some(project)) => project.name.clone(),
        _ => cx.say(&store.name()),
    };
    vec![
        Tone::Name.on(todo.todo_id.clone().unwrap_or_else(|| item.id.into())),
        Tone::Faint.on(cx.word(format!("cli-status-{}", name_of(todo.status)))),
        Tone::Faint.on(todo.quadrant.map(name_of).unwrap_or_default()),
        if open { Tone::Plain } else { Tone::Faint }.on(&item.title),
        due,
        Tone::Faint.on(list),
        Tone::Faint.on(todo.category.as_deref().unwrap_or_default()),
    ]
}
