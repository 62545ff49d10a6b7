//! Browsing: every store, its items, and one item in full.

pub mod browse;
pub mod calls;
mod carry;
pub mod changes;
mod correct;
pub mod defaults;
pub mod export;
pub mod lineage;
pub mod loading;
mod losses;
mod notes;
pub mod open;
mod provenance;
mod repeats;
pub mod requests;
pub mod summary;
mod wording;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

pub use correct::{Spot, SpotPart, SpotQuery, Spots, spots};
use jiff::civil::Date;
pub use losses::{Loss, MoveForecast};
pub use notes::{LinkName, NoteForm, NoteView, index_gauges, link_names, note_form};
pub use provenance::Provenance;
pub use repeats::{Repeat, repeats};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::display::markdown;
use super::display::row::{Row, Span};
use super::inbox::review::{Destination, SkillFile, skill_files};
use crate::engine::Snapshot;
use crate::engine::catalog::{Catalog, Reading};
use crate::features::actions::packing::takes;
use crate::model::{Details, Gauge, Id, Item, Kind, Phrase, Project, Refusal, Result, Role, Store, place_of};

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
    /// Whether agents may be handed it; absent where that needs no trust.
    pub trusted: Option<bool>,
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
    /// How many live items about this project lie in stores that serve every project.
    pub shared: usize,
}

/// Global first, then the projects by name. Hidden stores are listed, and not read.
pub fn places(snapshot: &Snapshot) -> Vec<Place> {
    let catalog = &snapshot.catalog;
    catalog.load(|_| true);
    let mut places = BTreeMap::new();
    for store in catalog.survey().listed() {
        let (key, _) = order(store);
        let name = place_of(store.project.as_deref());
        let place = places.entry(key).or_insert(Place {
            project: store.project.clone(),
            name,
            stores: Vec::new(),
            shared: 0,
        });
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
            trusted: snapshot.trust_in(store),
            read_only: store.read_only.clone(),
            reviewed: store
                .role
                .is_curated()
                .then(|| !snapshot.settings.preferences.unreviewed.contains(&store.id)),
        });
    }
    for item in catalog.items_in(|store| store.role.spans_projects()) {
        if !item.archived
            && item.folder().is_some()
            && let Some(project) = catalog.project_of(item)
        {
            let new = || Place {
                project: Some(Arc::new(project.clone())),
                name: place_of(Some(project)),
                stores: Vec::new(),
                shared: 0,
            };
            places.entry(Some((project.name.to_lowercase(), project.id))).or_insert_with(new).shared += 1;
        }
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
    /// After each instruction file, its rules.
    pub rules: Option<bool>,
    /// Before a store's notes, its index, if that holds memory of its own.
    #[serde(skip)]
    #[ts(skip)]
    pub written_indexes: bool,
    /// Nothing later than this day.
    #[ts(optional, type = "string")]
    pub until: Option<Date>,
    #[serde(flatten)]
    pub span: Span,
}

/// Store by store in the order of [`places`], newest first. An index is listed, at the top, only when one store or indexes are asked for.
pub fn list<'a>(catalog: &'a Catalog, query: &ItemQuery) -> Vec<&'a Item> {
    list_in(catalog, query, |_| true)
}

/// The same, of some stores only. No other is read.
pub fn list_in<'a>(catalog: &'a Catalog, query: &ItemQuery, among: impl Fn(&Store) -> bool) -> Vec<&'a Item> {
    let wanted = |store: &Store| {
        among(store)
            && query.store.is_none_or(|id| store.id == id)
            && query.kind.is_none_or(|kind| {
                store.role.kind() == kind
                    || (kind, store.role) == (Kind::Rule, Role::Instructions)
                    || matches!(kind, Kind::Index | Kind::IndexText) && store.index.is_some()
            })
            && (query.project.is_none()
                || store.project_id() == query.project
                || store.role.is_queue()
                || store.role.spans_projects())
    };
    let is_instructions =
        |file: &Reading| file.items.first().is_some_and(|item| item.kind == Kind::Instructions);
    let mut items = Vec::new();
    for reading in catalog.load(wanted) {
        items.extend(&reading.items);
        // An index is read whole, so its passages are listed only if they are asked for, or one of them is.
        if matches!(query.kind, Some(Kind::IndexText | Kind::Rule))
            || query.rules == Some(true) && is_instructions(reading)
        {
            items.extend(reading.parts().iter().filter(|part| !part.is_pointer()));
        } else if query.store.is_some() {
            items.extend(query.span.find.and_then(|id| reading.part(id)));
        }
    }
    let is_listed = |item: &Item| {
        item.kind != Kind::Index
            || query.store.is_some()
            || query.written_indexes && catalog.has_own_text(item)
    };
    items.retain(|item| {
        item.archived == query.archived.unwrap_or(false)
            && !catalog.survey().hides_entry(item)
            && query.kind.map_or_else(|| is_listed(item), |kind| item.kind == kind)
            && query.project.is_none_or(|id| catalog.project_of(item).is_some_and(|project| project.id == id))
            && query.until.is_none_or(|until| item.date.is_some_and(|date| date <= until))
    });
    let mut stores: Vec<&mut [&Item]> = items.chunk_by_mut(|a, b| a.store == b.store).collect();
    // Instruction files and their rules have no dates, and read best in their own order.
    for store in stores.iter_mut().filter(|items| !matches!(items[0].kind, Kind::Instructions | Kind::Rule)) {
        store.sort_by_key(|item| {
            let queued_for = item.suggestion().and(catalog.project_of(item)).map(|project| &project.name);
            (
                !matches!(item.kind, Kind::Index | Kind::IndexText),
                queued_for,
                Reverse((item.date, item.time, item.slot)),
            )
        });
    }
    stores.sort_by_cached_key(|items| catalog.store(items[0].store).ok().map(order));
    stores.into_iter().flat_map(|items| items.iter().copied()).collect()
}

/// Global first, then the projects by name, and within each by role.
fn order(store: &Store) -> (Option<(String, Id)>, Role) {
    (store.project.as_ref().map(|project| (project.name.to_lowercase(), project.id)), store.role)
}

/// The stores of the person's own agents that can take all of these items, nearest first.
pub fn move_destinations(catalog: &Catalog, items: &[Id]) -> Vec<Destination> {
    let items: Vec<&Item> = items.iter().filter_map(|id| catalog.item(*id).ok()).collect();
    let own = items.first().and_then(|item| catalog.project_of(item)).map(|project| project.id);
    let kinds: BTreeSet<Kind> = items.iter().map(|item| item.kind).collect();
    let is_open = |store: &&Store| {
        store.present
            && store.read_only.is_none()
            && kinds.iter().all(|kind| takes(store, *kind))
            && items.iter().any(|item| item.store != store.id)
    };
    let mut stores: Vec<&Store> = catalog.stores().filter(is_open).collect();
    stores.sort_by_cached_key(|store| (store.project.is_some() && store.project_id() != own, order(store)));
    stores.into_iter().map(Destination::from).collect()
}

/// The values that a search can be narrowed to.
#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct Facets {
    pub projects: Vec<Arc<Project>>,
    pub owners: BTreeSet<String>,
    pub kinds: BTreeSet<Kind>,
    pub types: BTreeSet<String>,
    pub branches: BTreeSet<String>,
}

pub fn facets(catalog: &Catalog) -> Facets {
    let (mut facets, mut types, mut branches) = (Facets::default(), BTreeSet::new(), BTreeSet::new());
    catalog.load(|_| true);
    for store in catalog.stores().filter(|store| catalog.items(store.id).next().is_some()) {
        facets.projects.extend(store.project.clone());
        facets.owners.insert(store.owner.clone());
        facets.kinds.insert(store.role.kind());
        for item in catalog.items(store.id) {
            match &item.details {
                Details::Note(note) => types.extend(note.note_type.as_ref()),
                Details::Entity(entity) => _ = types.insert(&entity.entity_type),
                _ => branches
                    .extend(item.tags().into_iter().flat_map(|tags| tags.branches.iter().chain(&tags.git))),
            }
        }
    }
    facets.projects.sort_by_cached_key(|project| (project.name.to_lowercase(), project.id));
    facets.projects.dedup_by_key(|project| project.id);
    Facets {
        types: types.into_iter().cloned().collect(),
        branches: branches.into_iter().cloned().collect(),
        ..facets
    }
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ItemView {
    pub row: Row,
    pub owner: String,
    pub path: PathBuf,
    pub line: u32,
    pub text: String,
    /// Safe to insert. A link has `data-item` (an id) or `data-url`, or the class `dead` or `outside`; none has `href`.
    /// In an index, `<hr class="cut" data-reader>` marks where a reader stops loading.
    pub html: String,
    /// Of an index.
    pub gauges: Vec<Gauge>,
    pub skill_files: Vec<SkillFile>,
    pub note: Option<NoteView>,
}

pub fn item(snapshot: &Snapshot, id: Id) -> Result<ItemView> {
    let catalog = &snapshot.catalog;
    let item = catalog.item(id)?;
    let reading = catalog
        .readings(item.store)
        .find(|reading| matches!(item.kind, Kind::Index | Kind::Instructions) && reading.path == item.path);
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
        note: NoteView::of(catalog, item),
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

pub fn scratch(snapshot: &Snapshot) -> Result<Scratch> {
    let store = snapshot.catalog.store_for(Role::Scratch, None)?;
    let reading = snapshot.catalog.readings(store.id).next();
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
