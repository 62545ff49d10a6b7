//! Installed skills by source, each with whether its agent loads it and, if not, why.

pub mod calls;
pub mod changes;
mod files;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

pub use files::{FileQuery, SkillView, contents, skill};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::display::row::{Page, Row, Span};
use super::search::{self, SearchQuery};
use crate::disk;
use crate::engine::catalog::Catalog;
use crate::engine::{OpenStore, Snapshot};
use crate::model::{Details, Id, Item, Phrase, Role, Store};
use crate::stores::skills::{Loader, Source, folder_of};
use crate::text::manifest;

/// What its agent does with a skill.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum SkillState {
    On,
    Off,
    Skipped,
    /// Another of the same name is loaded in its place.
    Shadowed,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct SkillStanding {
    pub state: SkillState,
    /// Why this or another agent would not load it as it is meant.
    pub warnings: Vec<Phrase>,
    /// Where it is not used although all is well with it.
    pub remarks: Vec<Phrase>,
    pub shadowed_by: Option<Id>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct SkillRow {
    #[serde(flatten)]
    pub row: Row,
    #[serde(flatten)]
    pub standing: SkillStanding,
}

/// A folder that an agent loads skills from.
#[derive(Clone, Debug, Serialize, TS)]
pub struct SkillSource {
    pub store: Id,
    pub owner: String,
    pub name: Phrase,
    pub place: Phrase,
    pub path: PathBuf,
    pub count: usize,
    /// It can be taken off its agent's list.
    pub custom: bool,
    /// A custom folder can be added beside it. True of one source for each agent and profile.
    pub takes_folders: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum SkillFilter {
    #[default]
    All,
    On,
    Off,
    /// Those with a warning.
    Trouble,
}

#[derive(Clone, Debug, Default, Deserialize, TS)]
#[ts(optional_fields)]
pub struct SkillQuery {
    pub text: Option<String>,
    pub store: Option<Id>,
    /// The skills that an agent has there: the project's own, and the global ones.
    pub project: Option<Id>,
    pub filter: Option<SkillFilter>,
    #[serde(flatten)]
    pub span: Span,
}

/// A folder of installed skills, with the rules that it is loaded by.
struct Folder<'a> {
    open_store: &'a OpenStore,
    loader: &'a dyn Loader,
    source: Source,
}

/// Global folders first, then each project's.
fn folders(catalog: &Catalog) -> Vec<Folder<'_>> {
    let stores = catalog.stores().filter(|store| store.role == Role::Skills);
    let folder = |store: &Store| {
        let open_store = catalog.survey().open_store(store.id).ok()?;
        let loader = open_store.format.capabilities().skills?;
        Some(Folder { open_store, loader, source: loader.source(store) })
    };
    let mut folders: Vec<Folder> = stores.filter_map(folder).collect();
    folders.sort_by_key(|folder| {
        folder.open_store.store.project.as_ref().map(|project| (&project.name, project.id))
    });
    folders
}

pub fn sources(catalog: &Catalog) -> Vec<SkillSource> {
    let mut offered = HashSet::new();
    let describe = |Folder { open_store: OpenStore { store, .. }, source, .. }: Folder| SkillSource {
        store: store.id,
        owner: store.owner.clone(),
        name: store.name(),
        place: store.place(),
        path: store.path.clone(),
        count: catalog.items(store.id).count(),
        custom: source.custom,
        takes_folders: source.takes_folders && offered.insert((store.owner.clone(), source.profile)),
    };
    folders(catalog).into_iter().map(describe).collect()
}

/// A skill, as it would stand if no other had its name.
struct Claim<'a> {
    item: &'a Item,
    store: &'a Store,
    /// The lowest is loaded.
    rank: (usize, usize),
    standing: SkillStanding,
}

fn standing_alone(Folder { open_store, loader, .. }: &Folder, item: &Item) -> SkillStanding {
    let (flaw, disabled) = match &item.details {
        Details::Skill(skill) => (skill.flaw.clone(), skill.disabled),
        _ => (None, false),
    };
    let overlooked = loader.overlooks(&open_store.store, item);
    let state = if overlooked.is_some() || flaw.is_some() && loader.is_strict() {
        SkillState::Skipped
    } else if disabled {
        SkillState::Off
    } else {
        SkillState::On
    };
    let mut warnings: Vec<Phrase> = overlooked.into_iter().chain(flaw).collect();
    if warnings.is_empty() && manifest::has_cut_description(&item.text) {
        warnings.push(Phrase::new("skill-description-cut"));
    }
    let remarks = loader.remark(item).into_iter().collect();
    SkillStanding { state, warnings, remarks, shadowed_by: None }
}

/// `namesakes` are the skills of one agent that have this one's name, lowest rank first.
fn standing_among(claim: &Claim, namesakes: &[Claim]) -> SkillStanding {
    let mut standing = claim.standing.clone();
    let place = |other: &Claim| -> String {
        let folder: &Path = folder_of(other.item).unwrap_or(&other.item.path);
        disk::relative(folder, &other.store.path)
    };
    if let Some(twin) =
        namesakes.iter().find(|other| other.store.id == claim.store.id && other.item.id != claim.item.id)
    {
        standing.warnings.push(Phrase::new("skill-twin").with("folder", place(twin)));
    }
    let ahead = namesakes.iter().take_while(|other| other.rank < claim.rank);
    let mut ahead = ahead.filter(|other| other.standing.state != SkillState::Skipped);
    let applies =
        |other: &&Claim| other.store.project_id().is_none_or(|id| Some(id) == claim.store.project_id());
    if standing.state == SkillState::Skipped {
        return standing;
    }
    if let Some(winner) = ahead.clone().find(applies) {
        standing.state = SkillState::Shadowed;
        standing.shadowed_by = Some(winner.item.id);
        let why = Phrase::new("skill-shadowed").with("agent", &*claim.store.owner);
        standing.warnings.push(why.with("source", winner.store.name()).with("place", winner.store.place()));
    } else if claim.store.project.is_none()
        && let Some(local) = ahead.next()
    {
        let remark = Phrase::new("skill-shadowed-in").with("place", local.store.place());
        standing.remarks.push(remark.with("count", ahead.count()));
    }
    standing
}

/// Source by source, and by name within each.
pub fn select<'a>(catalog: &'a Catalog, query: &SkillQuery) -> Vec<(&'a Item, SkillStanding)> {
    catalog.load(|store| store.role == Role::Skills);
    let folders = folders(catalog);
    let mut by_name = HashMap::<_, Vec<Claim>>::new();
    for (position, folder) in folders.iter().enumerate() {
        let store = &folder.open_store.store;
        let rank = (folder.source.rank, position);
        for item in catalog.items(store.id) {
            let claim = Claim { item, store, rank, standing: standing_alone(folder, item) };
            by_name.entry((&store.owner, &folder.source.profile, &item.title)).or_default().push(claim);
        }
    }
    let matches: Option<HashSet<Id>> =
        query.text.clone().filter(|text| !text.trim().is_empty()).map(|text| {
            let stores = Some(folders.iter().map(|folder| folder.open_store.store.id).collect());
            let found = search::find(catalog, &SearchQuery { text, stores, ..SearchQuery::default() });
            found.items.iter().map(|item| item.id).collect()
        });
    let is_wanted = |Claim { item, store, .. }: &&Claim| {
        query.store.is_none_or(|id| id == store.id)
            && query.project.zip(store.project_id()).is_none_or(|(wanted, own)| wanted == own)
            && matches.as_ref().is_none_or(|ids| ids.contains(&item.id))
    };
    let mut selected = Vec::new();
    for namesakes in by_name.values_mut() {
        namesakes.sort_by_key(|claim| claim.rank);
        for claim in namesakes.iter().filter(is_wanted) {
            let (_, position) = claim.rank;
            selected.push((position, claim.item, standing_among(claim, namesakes)));
        }
    }
    selected.retain(|(_, item, standing)| match query.filter.unwrap_or_default() {
        SkillFilter::All => true,
        SkillFilter::On => standing.state == SkillState::On,
        SkillFilter::Off => matches!(&item.details, Details::Skill(skill) if skill.disabled),
        SkillFilter::Trouble => !standing.warnings.is_empty(),
    });
    selected
        .sort_by_cached_key(|(position, item, _)| (*position, item.title.to_lowercase(), item.path.clone()));
    selected.into_iter().map(|(_, item, standing)| (item, standing)).collect()
}

pub fn skills(snapshot: &Snapshot, query: &SkillQuery) -> Page<SkillRow> {
    let row = |(item, standing): &(&Item, SkillStanding)| SkillRow {
        row: Row::of(&snapshot.catalog, item),
        standing: standing.clone(),
    };
    query.span.page(&select(&snapshot.catalog, query), |(item, _)| item.id, row)
}
