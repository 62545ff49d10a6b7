//! What the screens for notes need: a note's index line and backlinks, the form for a new one, and a live gauge.

use std::collections::{HashMap, HashSet};

use serde::Serialize;
use ts_rs::TS;

use crate::disk;
use crate::engine::catalog::Catalog;
use crate::features::display::row;
use crate::features::display::row::Row;
use crate::model::{Gauge, Id, Item, Kind, Phrase, Refusal, Result};
use crate::stores::notes::listing;
use crate::stores::notes::names::slug_of;
use crate::text::retype::retyped;
use crate::text::{fold, frontmatter, links, without_bom};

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
                name: slug_of(&item.path).into(),
                backlinks: (backlinks(catalog, item.store, &[item]).into_values().flatten())
                    .map(|other| Row::of(catalog, other))
                    .collect(),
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

/// The folded names that a wikilink may call a note by.
pub(super) fn names_of(note: &Item) -> [String; 2] {
    [slug_of(&note.path), &note.title].map(fold)
}

/// For each of some notes of one store, the others there that link to it, live ones first.
pub(super) fn backlinks<'a>(catalog: &'a Catalog, store: Id, notes: &[&Item]) -> HashMap<Id, Vec<&'a Item>> {
    let mut found = HashMap::<Id, Vec<&Item>>::new();
    let Ok(store) = catalog.store(store) else { return found };
    let name = |note: &Item| disk::relative(&note.path, &store.path);
    let at: HashMap<String, &Item> = notes.iter().map(|note| (listing::key(&name(note)), *note)).collect();
    let mut called = HashMap::<String, Vec<&Item>>::new();
    for note in notes {
        names_of(note).into_iter().for_each(|name| called.entry(name).or_default().push(note));
    }
    for other in catalog.items(store.id).filter(|other| other.kind == Kind::Note) {
        let wiki = links::wikilinks(&other.text).into_iter().filter_map(|link| called.get(&fold(link.name)));
        let wiki = wiki.flatten().filter(|note| other.archived || !note.archived);
        let plain = links::links(&other.text).into_iter();
        let plain = plain.filter_map(|link| at.get(&listing::key_of(&name(other), link.target)?));
        let linked: HashSet<Id> =
            wiki.chain(plain).map(|note| note.id).filter(|id| *id != other.id).collect();
        linked.into_iter().for_each(|id| found.entry(id).or_default().push(other));
    }
    found.values_mut().for_each(|others| others.sort_by_key(|other| other.archived));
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
    live.map(|item| LinkName { name: slug_of(&item.path).into(), title: row::title(catalog, item) }).collect()
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct NoteForm {
    pub types: Vec<&'static str>,
    /// The types whose notes must say why, and how to apply them.
    pub reasoned: Vec<&'static str>,
}

pub fn note_form(catalog: &Catalog, store: Id) -> Result<NoteForm> {
    let shape = catalog.survey().open_store(store)?.format.capabilities().notes.ok_or(Refusal::CannotHold)?;
    Ok(NoteForm {
        types: shape.types().collect(),
        reasoned: shape.types().filter(|of| shape.needs_reasons(of)).collect(),
    })
}

/// The gauges of an index, were it saved with this text.
pub fn index_gauges(catalog: &Catalog, index: Id, typed: &str) -> Result<Vec<Gauge>> {
    let item = catalog.item(index)?;
    let open_store = catalog.survey().open_store(item.store)?;
    let (node, _) = open_store.load(&item.path)?;
    let old = node.decoded();
    let text = old[..old.len() - without_bom(&old).len()].to_owned() + &retyped(without_bom(&old), typed);
    Ok(open_store.format.read(&open_store.store, &item.path, &text).gauges)
}
