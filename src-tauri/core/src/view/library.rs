//! Browsing: every store, its items, and one item in full.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::review::{SkillFile, skill_files};
use super::row::{Page, Row, Span};
use super::{Scene, markdown};
use crate::catalog::Catalog;
use crate::model::{Gauge, Id, Item, Kind, Phrase, Project, Refusal, Result, Role, Store, place_of};

#[derive(Clone, Debug, Serialize, TS)]
pub struct StoreRow {
    pub id: Id,
    pub owner: String,
    pub role: Role,
    pub kind: Kind,
    pub name: Phrase,
    pub path: PathBuf,
    pub items: usize,
    pub archived: usize,
    /// It has a file on disk. Other stores are only places to put things.
    pub exists: bool,
    pub present: bool,
    pub hidden: bool,
    pub read_only: Option<Refusal>,
    /// Whether its outside changes wait in the inbox; absent where they never do.
    pub reviewed: Option<bool>,
}

/// Global, or one project, with the stores of every owner.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Place {
    pub project: Option<Arc<Project>>,
    pub name: Phrase,
    pub stores: Vec<StoreRow>,
}

/// Global first, then the projects by name. Hidden stores are listed, and not read.
pub fn places(scene: &Scene) -> Vec<Place> {
    let catalog = &scene.catalog;
    catalog.load(|_| true);
    let mut places = BTreeMap::new();
    for store in catalog.survey().listed() {
        let key = store.project.as_ref().map(|project| (project.name.to_lowercase(), project.id));
        let name = place_of(store.project.as_deref());
        let place =
            places.entry(key).or_insert(Place { project: store.project.clone(), name, stores: Vec::new() });
        let items = || catalog.items(store.id).filter(|item| item.kind != Kind::Index);
        let archived = items().filter(|item| item.archived).count();
        place.stores.push(StoreRow {
            id: store.id,
            owner: store.owner.clone(),
            role: store.role,
            kind: store.role.kind(),
            name: store.name(),
            path: store.path.clone(),
            items: items().count() - archived,
            archived,
            exists: if store.hidden {
                store.path.exists()
            } else {
                catalog.readings(store.id).next().is_some()
            },
            present: store.present,
            hidden: store.hidden,
            read_only: store.read_only.clone(),
            reviewed: store
                .role
                .is_curated()
                .then(|| !scene.settings.preferences.unreviewed.contains(&store.id)),
        });
    }
    places.values_mut().for_each(|place| place.stores.sort_by_key(|store| store.role));
    places.into_values().collect()
}

#[derive(Clone, Debug, Default, Deserialize, TS)]
#[ts(optional_fields)]
pub struct ItemQuery {
    pub store: Option<Id>,
    pub project: Option<Id>,
    pub kind: Option<Kind>,
    /// The archive instead of what is live.
    pub archived: Option<bool>,
    #[serde(flatten)]
    pub span: Span,
}

/// Store by store, newest first. An index is listed, at the top, only when one store or indexes are asked for.
pub fn list<'a>(catalog: &'a Catalog, query: &ItemQuery) -> Vec<&'a Item> {
    let wanted = |store: &Store| {
        query.store.is_none_or(|id| store.id == id)
            && query
                .kind
                .is_none_or(|kind| store.role.kind() == kind || kind == Kind::Index && store.index.is_some())
            && (query.project.is_none() || store.project_id() == query.project || store.role.is_queue())
    };
    let mut items = catalog.items_in(wanted);
    items.retain(|item| {
        item.archived == query.archived.unwrap_or(false)
            && query.kind.map_or(item.kind != Kind::Index || query.store.is_some(), |kind| item.kind == kind)
            && query.project.is_none_or(|id| catalog.project_of(item).is_some_and(|project| project.id == id))
    });
    for store in items.chunk_by_mut(|a, b| a.store == b.store) {
        store.sort_by_key(|item| (item.kind != Kind::Index, Reverse((item.date, item.time, item.slot))));
    }
    items
}

pub fn items(scene: &Scene, query: &ItemQuery) -> Page<Row> {
    query.span.rows(&scene.catalog, &list(&scene.catalog, query))
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ItemView {
    pub row: Row,
    pub owner: String,
    pub path: PathBuf,
    pub line: u32,
    pub text: String,
    /// Safe to insert. A link has `data-item` (an id) or `data-url`, or the class `dead`; none has `href`.
    /// In an index, `<hr class="cut" data-reader>` marks where a reader stops loading.
    pub html: String,
    /// Of an index.
    pub gauges: Vec<Gauge>,
    pub skill_files: Vec<SkillFile>,
}

pub fn item(scene: &Scene, id: Id) -> Result<ItemView> {
    let catalog = &scene.catalog;
    let item = catalog.item(id)?;
    let reading =
        catalog.readings(item.store).find(|reading| item.kind == Kind::Index && reading.path == item.path);
    let gauges = reading.map(|reading| reading.gauges.clone()).unwrap_or_default();
    Ok(ItemView {
        row: Row::of(catalog, item),
        owner: catalog.store(item.store)?.owner.clone(),
        path: item.path.to_path_buf(),
        line: item.line,
        text: item.text.clone(),
        html: markdown::render(catalog, item, &gauges),
        gauges,
        skill_files: skill_files(item),
    })
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Scratch {
    pub store: Id,
    /// Absent until something has been saved.
    pub item: Option<Id>,
    pub path: PathBuf,
    pub text: String,
    /// In bytes of UTF-8.
    pub limit: u64,
    pub present: bool,
    /// Why the file is not shown and cannot be saved.
    pub trouble: Option<Phrase>,
}

pub fn scratch(scene: &Scene) -> Result<Scratch> {
    let store = scene.catalog.store_for(Role::Scratch, None)?;
    let reading = scene.catalog.readings(store.id).next();
    let trouble = reading.and_then(|reading| reading.findings.first()).map(|finding| finding.message.clone());
    let item = reading.and_then(|reading| reading.items.first()).filter(|_| trouble.is_none());
    Ok(Scratch {
        store: store.id,
        item: item.map(|item| item.id),
        path: store.path.clone(),
        text: item.map(|item| item.text.clone()).unwrap_or_default(),
        limit: crate::disk::SCRATCH_LIMIT,
        present: store.present,
        trouble,
    })
}
