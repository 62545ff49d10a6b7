//! What the screens for notes need: a note's index line and backlinks, the form for a new one, and a live gauge.

use serde::Serialize;
use ts_rs::TS;

use crate::catalog::Catalog;
use crate::disk;
use crate::format::{cap, frontmatter, links};
use crate::model::{Gauge, Id, Item, Kind, Phrase, Refusal, Result};
use crate::owner::notes::{Notes, is_called};
use crate::text::{with_endings_of, without_bom};
use crate::view::row::{self, Row};

#[derive(Clone, Debug, Serialize, TS)]
pub struct NoteView {
    /// Its file's name, without `.md`.
    pub name: String,
    /// As its index line has them. Both are absent if it has none.
    pub title: Option<String>,
    pub hook: Option<String>,
    pub backlinks: Vec<Row>,
    /// Where an agent would not read it as it is shown.
    pub remarks: Vec<Phrase>,
}

impl NoteView {
    pub fn of(catalog: &Catalog, item: &Item) -> Option<Self> {
        (item.kind == Kind::Note).then(|| {
            let (title, hook) = row::listed(catalog, item).map(|listed| (listed.title, listed.hook)).unzip();
            let file = disk::hint(&item.path).unwrap_or_default();
            let fields = frontmatter::parse(&file).into_iter().flat_map(|front| front.fields);
            let cut = fields.filter(|field| field.raw.contains(" #") && field.needs_quotes());
            let unlisted = (title.is_none() && !item.archived).then(|| Phrase::new("remark-unlisted"));
            Self {
                name: links::stem(disk::name(&item.path)).into(),
                backlinks: links_to(catalog, item).into_iter().map(|other| Row::of(catalog, other)).collect(),
                remarks: unlisted
                    .into_iter()
                    .chain(cut.map(|field| Phrase::new("remark-cut").with("key", field.key)))
                    .collect(),
                title,
                hook,
            }
        })
    }
}

/// The other notes of its store that link to a note, live ones first.
pub fn links_to<'a>(catalog: &'a Catalog, item: &Item) -> Vec<&'a Item> {
    let Ok(store) = catalog.store(item.store) else { return Vec::new() };
    let name = disk::relative(&item.path, &store.path);
    let links_here = |other: &&Item| {
        let leads_here = |link: &links::Link| {
            links::leads_to(&disk::relative(&other.path, &store.path), link.target, &name)
        };
        links::wikilinks(&other.text)
            .iter()
            .any(|link| is_called(item, link.name) && (other.archived || !item.archived))
            || links::links(&other.text).iter().any(leads_here)
    };
    let others = catalog.items(store.id).filter(|other| other.kind == Kind::Note && other.id != item.id);
    let mut found: Vec<&Item> = others.filter(links_here).collect();
    found.sort_by_key(|other| other.archived);
    found
}

/// A note that a wikilink can reach.
#[derive(Clone, Debug, Serialize, TS)]
pub struct LinkName {
    pub name: String,
    pub title: String,
}

pub fn link_names(catalog: &Catalog, store: Id) -> Vec<LinkName> {
    let live = catalog.items(store).filter(|item| item.kind == Kind::Note && !item.archived);
    live.map(|item| LinkName {
        name: links::stem(disk::name(&item.path)).into(),
        title: row::title(catalog, item),
    })
    .collect()
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct NoteForm {
    pub types: Vec<&'static str>,
    /// The types whose notes must say why, and how to apply them.
    pub reasoned: Vec<&'static str>,
}

pub fn note_form(catalog: &Catalog, store: Id) -> Result<NoteForm> {
    let Notes(shape) = catalog.survey().shelf(store)?.keeper_as().ok_or(Refusal::CannotHold)?;
    Ok(NoteForm {
        types: shape.types().collect(),
        reasoned: shape.types().filter(|of| shape.needs_reasons(of)).collect(),
    })
}

/// The gauges of an index, were it saved with this text.
pub fn index_gauges(catalog: &Catalog, index: Id, typed: &str) -> Result<Vec<Gauge>> {
    let item = catalog.item(index)?;
    let store = catalog.store(item.store)?;
    let (node, _) = catalog.survey().shelf(store.id)?.load(&item.path)?;
    let old = node.decoded();
    let text = old[..old.len() - without_bom(&old).len()].to_owned() + &with_endings_of(&old, typed);
    let entries = text.matches("](").count();
    Ok(store.readers.iter().map(|reader| cap::gauge(store.id, reader, &item.path, &text, entries)).collect())
}
