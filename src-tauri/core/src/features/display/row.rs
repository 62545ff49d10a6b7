//! Lists, a page at a time.

use jiff::civil::{Date, Time};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::disk;
use crate::engine::catalog::Catalog;
use crate::model::{Base, Can, Details, Id, Item, Kind, Part, Phrase, place_of, shortened};
use crate::stores::entries::feedback;
use crate::stores::entries::feedback::Feedback;
use crate::stores::notes::names::slug_of;
use crate::stores::notes::shared_hooks::SharedHooks;
use crate::text::index::Listed;
use crate::text::{frontmatter, index, links};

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
    /// Of a log entry.
    pub feedback: Option<Feedback>,
}

/// What the line that a note has to itself says of it, or else the first link to it.
fn own_line(catalog: &Catalog, item: &Item) -> Option<Listed> {
    if item.kind != Kind::Note {
        return None;
    }
    let store = catalog.store(item.store).ok()?;
    let reading = catalog.reading(store.id, store.index.as_ref()?)?;
    let text = &reading.items.first()?.text;
    reading.derived(|| index::listed(text)).get(&disk::relative(&item.path, &store.path)).cloned()
}

/// What a note's index says of it.
pub fn listed(catalog: &Catalog, item: &Item) -> Option<Listed> {
    let mut listed = own_line(catalog, item)?;
    if listed.hook.is_empty() {
        let store = catalog.store(item.store).ok()?;
        let reading = catalog.reading(store.id, store.index.as_ref()?)?;
        let text = &reading.items.first()?.text;
        let hooks = reading.derived(|| SharedHooks::of(text));
        listed.hook = hooks.get(&disk::relative(&item.path, &store.path)).unwrap_or("").into();
    }
    Some(listed)
}

/// What each part of an item that an agent reads says now.
pub fn parts(catalog: &Catalog, item: &Item) -> Base {
    let mut parts = Base::from([(Part::Text, item.text.clone())]);
    // A skill's description is part of its text.
    if let Some(description) = item.summary().filter(|_| item.kind != Kind::Skill) {
        parts.insert(Part::Description, description.into());
    }
    if item.kind == Kind::Entity {
        parts.insert(Part::Title, item.title.clone());
    }
    if let Some(listed) = listed(catalog, item) {
        parts.extend([(Part::Title, listed.title), (Part::Hook, listed.hook)]);
    }
    parts.retain(|part, text| *part == Part::Text || !text.is_empty());
    parts
}

/// The title that an archived note's index line had. The session finds it in the history, and keeps it with the file.
pub struct FormerTitle(pub String);

fn title_in_index(catalog: &Catalog, item: &Item) -> Option<String> {
    match own_line(catalog, item) {
        Some(listed) => Some(listed.title),
        None if item.archived => {
            Some(catalog.reading(item.store, &item.path)?.kept::<FormerTitle>()?.0.clone())
        }
        None => None,
    }
}

/// A note goes by the title in its index, where that says more than its file's name.
pub fn title(catalog: &Catalog, item: &Item) -> String {
    let says_more = |title: &String| !title.trim().is_empty() && links::stem(title) != slug_of(&item.path);
    title_in_index(catalog, item).filter(says_more).unwrap_or_else(|| item.title.clone())
}

/// An item's text, and apart from it the feedback line that ends a log entry.
pub fn body(item: &Item) -> (&str, Option<Feedback>) {
    match (item.kind, item.text.split_once('\n')) {
        (Kind::Log, _) => feedback::split(&item.text),
        // Its title is shown already.
        (Kind::Document, Some((first, rest))) if first.strip_prefix("# ") == Some(&item.title) => {
            (rest.trim_start_matches('\n'), None)
        }
        _ => (&item.text, None),
    }
}

impl Row {
    pub fn of(catalog: &Catalog, item: &Item) -> Self {
        let store = catalog.store(item.store).ok();
        let project = catalog.project_of(item);
        let writable = store.is_some_and(|store| store.read_only.is_none());
        let (text, feedback) = body(item);
        let text = if item.kind == Kind::Instructions { frontmatter::body(text) } else { text };
        Self {
            id: item.id,
            version: item.version,
            kind: item.kind,
            store: item.store,
            store_name: store.map_or_else(|| Phrase::verbatim(""), |store| store.name()),
            project: project.map(|project| project.id),
            place: place_of(project),
            title: title(catalog, item),
            excerpt: shortened(item.description().unwrap_or(text), EXCERPT_LENGTH),
            archived: item.archived,
            date: item.date,
            time: item.time,
            can: if writable { item.can.to_vec() } else { Vec::new() },
            details: item.details.clone(),
            feedback,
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
