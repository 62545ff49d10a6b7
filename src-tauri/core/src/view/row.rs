//! Lists, a page at a time.

use jiff::civil::{Date, Time};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::catalog::Catalog;
use crate::model::{Can, Details, Id, Item, Kind, Phrase, place_of, shortened};

const EXCERPT_LENGTH: usize = 240;

/// An item as a list shows it.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Row {
    pub id: Id,
    pub version: Id,
    pub kind: Kind,
    pub store: Id,
    pub store_name: Phrase,
    pub project: Option<Id>,
    /// The project's name, or "Global".
    pub place: Phrase,
    pub title: String,
    /// The description or else the start of the text. Never the text to edit.
    pub excerpt: String,
    pub archived: bool,
    #[ts(type = "string | null")]
    pub date: Option<Date>,
    #[ts(type = "string | null")]
    pub time: Option<Time>,
    pub can: Vec<Can>,
    pub details: Details,
}

impl Row {
    pub fn of(catalog: &Catalog, item: &Item) -> Self {
        let store = catalog.store(item.store).ok();
        let project = catalog.project_of(item);
        let writable = store.is_some_and(|store| store.read_only.is_none());
        Self {
            id: item.id,
            version: item.version,
            kind: item.kind,
            store: item.store,
            store_name: store.map_or_else(|| Phrase::verbatim(""), |store| store.name()),
            project: project.map(|project| project.id),
            place: place_of(project),
            title: item.title.clone(),
            excerpt: shortened(item.description().unwrap_or(&item.text), EXCERPT_LENGTH),
            archived: item.archived,
            date: item.date,
            time: item.time,
            can: if writable { item.can.to_vec() } else { Vec::new() },
            details: item.details.clone(),
        }
    }
}

/// The part of a list that is wanted.
#[derive(Clone, Copy, Debug, Default, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Span {
    pub offset: Option<usize>,
    /// Everything, if left out.
    pub limit: Option<usize>,
    /// An item whose position is wanted, so that a selection can follow it.
    pub find: Option<Id>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Page<T> {
    pub total: usize,
    pub offset: usize,
    pub rows: Vec<T>,
    /// Where in the whole list the item of [`Span::find`] is.
    pub found: Option<usize>,
}

impl Span {
    /// Builds rows for this part of `all` only.
    pub fn page<A, T>(self, all: &[A], id: impl Fn(&A) -> Id, row: impl FnMut(&A) -> T) -> Page<T> {
        let offset = self.offset.unwrap_or(0);
        Page {
            total: all.len(),
            offset,
            rows: all.iter().skip(offset).take(self.limit.unwrap_or(usize::MAX)).map(row).collect(),
            found: self.find.and_then(|wanted| all.iter().position(|one| id(one) == wanted)),
        }
    }

    pub fn rows(self, catalog: &Catalog, items: &[&Item]) -> Page<Row> {
        self.page(items, |item| item.id, |item| Row::of(catalog, item))
    }
}
