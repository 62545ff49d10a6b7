//! Notes and facts that say the same thing, in one store or across many.

pub mod alike;
mod matching;
mod reworded;

use std::collections::HashSet;
use std::sync::Arc;

pub use matching::{Group, groups};
use parking_lot::Mutex;
use serde::Serialize;
use ts_rs::TS;

use super::display::diff;
use super::display::diff::{Fate, Run};
use super::display::masked::{masked_row, masker_of};
use super::display::row::Row;
use super::health::{Area, Diagnosis};
use super::search::meaning::Vectors;
use crate::disk::{Home, log};
use crate::engine::catalog::Catalog;
use crate::features::health::fix::{Fix, check_holds, combined, credentials};
use crate::model::{Can, Finding, Id, Item, Kind, Phrase, Reach, Result, Role, Store, Target};

/// The message for a group that only the search model finds alike, which claims less than "these are the same".
const BY_MEANING: &str = "model-duplicates";

/// Logs and todos repeat themselves by nature, and a graph has findings of its own.
pub fn is_compared(store: &Store) -> bool {
    matches!(store.role.kind(), Kind::Note | Kind::Fact)
}

/// The groups of every store, most alike first. Each begins with the item that is best kept.
pub fn find(catalog: &Catalog) -> Vec<Group<'_>> {
    find_with(catalog, &Vectors::default())
}

/// The same, with the rewordings and translations among the items that have vectors.
fn find_with<'a>(catalog: &'a Catalog, vectors: &Vectors) -> Vec<Group<'a>> {
    let mut items = catalog.items_in(is_compared);
    items.retain(|item| item.kind != Kind::Index && !item.archived);
    items.sort_by_cached_key(|item| {
        (catalog.project_of(item).is_some(), std::cmp::Reverse((item.text.len(), item.date)))
    });
    let mut groups = groups(&items);
    if !vectors.is_empty() {
        let grouped: HashSet<Id> = groups.iter().flat_map(|group| &group.items).map(|item| item.id).collect();
        items.retain(|item| !grouped.contains(&item.id));
        groups.extend(reworded::pairs(&items, vectors));
    }
    // A credential is its own finding, and must not be shown here or copied by a merge.
    for group in &mut groups {
        group.items.retain(|item| credentials(item).is_empty());
    }
    groups.retain(|group| group.items.len() > 1);
    groups.sort_by_key(|group| (std::cmp::Reverse(group.percent), group.items[0].id));
    groups
}

/// Several plugins may serve one agent. A label marks a subagent's or a profile's own store.
pub fn has_same_agent(catalog: &Catalog, a: &Store, b: &Store) -> bool {
    let agent =
        |store: &Store| catalog.survey().open_store(store.id).ok().map(|open_store| open_store.owner.host());
    a.label == b.label && agent(a) == agent(b)
}

/// Whether every agent that is given `other` is given `kept` too.
fn covers(catalog: &Catalog, kept: &Item, other: &Item) -> bool {
    catalog.store(kept.store).is_ok_and(|ours| covers_from(catalog, ours, kept, other))
}

/// The same, were `kept` in the store `ours`.
pub fn covers_from(catalog: &Catalog, ours: &Store, kept: &Item, other: &Item) -> bool {
    let Ok(theirs) = catalog.store(other.store) else { return false };
    let branches = |item: &Item| item.tags().map(|tags| tags.branches.clone()).unwrap_or_default();
    let (on, needed) = (branches(kept), branches(other));
    let is_withheld = Item::is_dsh_only;
    has_same_agent(catalog, ours, theirs)
        && (!is_withheld(kept) || is_withheld(other))
        && (ours.project.is_none() || ours.project_id() == theirs.project_id())
        && (on.is_empty() || !needed.is_empty() && needed.iter().all(|branch| on.contains(branch)))
}

/// The global store that every agent of these items reads, if it can keep the limits that they have.
fn global_store<'a>(catalog: &'a Catalog, items: &[&Item]) -> Option<&'a Store> {
    let homes: Vec<&Store> = items.iter().filter_map(|item| catalog.store(item.store).ok()).collect();
    let reach = Reach::of(items[0]);
    let mut global = catalog.stores().filter(|store| store.project.is_none() && store.read_only.is_none());
    global.find(|store| {
        matches!(store.role, Role::GlobalFacts | Role::Notes)
            && items.iter().all(|item| Reach::of(item) == reach)
            && check_holds(catalog.survey().known_agents, store, &reach).is_ok()
            && store.owner == homes[0].owner
            && homes.iter().all(|home| has_same_agent(catalog, store, home))
    })
}

pub fn diagnose(catalog: &Catalog, Group { items, percent, by_meaning }: &Group) -> Diagnosis {
    let projects: HashSet<_> = items.iter().map(|item| catalog.project_of(item).map(|it| it.id)).collect();
    let repeated = projects.len() > 1 && !projects.contains(&None);
    let mut finding =
        Finding::info(if repeated { "repeated-fact" } else { "near-duplicate" }, &items[0].path);
    if *by_meaning {
        finding.message = Phrase::new(BY_MEANING);
    }
    let finding = (finding.with("count", items.len()).with("projects", projects.len()))
        .with("percent", usize::from(*percent));
    let mut ids: Vec<Id> = items.iter().map(|item| item.id).collect();
    let mut diagnosis =
        Diagnosis { items: ids.clone(), ..Diagnosis::new(Area::Duplicates, finding).of(items[0]) };
    ids.sort();
    diagnosis.id = ids.into_iter().fold(Id::of("duplicates"), Id::join);

    let merge = |keep: &Item, to: Option<Id>| {
        let others: Vec<&Item> = items.iter().copied().filter(|other| other.id != keep.id).collect();
        let possible = keep.can(Can::Edit) && others.iter().all(|other| other.can(Can::Archive));
        let others = others.into_iter().map(Target::from).collect();
        possible.then_some(Fix::Merge { keep: keep.into(), others, text: None, repeats: None, to })
    };
    // Unasked, only what takes nothing from any agent is offered. The person may still choose another to keep.
    let covering = items.iter().take(8).find(|kept| items.iter().all(|other| covers(catalog, kept, other)));
    let offer = match repeated.then(|| global_store(catalog, items)).flatten() {
        Some(global) => merge(items[0], Some(global.id)).map(|fix| ("make-global", fix)),
        None => covering.and_then(|kept| merge(kept, None)).map(|fix| ("merge", fix)),
    };
    match offer {
        Some((name, fix)) => diagnosis.offer(name, fix),
        None => diagnosis,
    }
}

pub fn is_by_meaning(group: &Diagnosis) -> bool {
    group.finding.message.key == BY_MEANING
}

/// The latest answer, kept while the files that it rests on are unchanged.
#[derive(Default)]
pub struct Memo(Mutex<(Id, Arc<Vec<Diagnosis>>)>);

impl Memo {
    pub fn findings(&self, home: &Home, catalog: &Catalog) -> Arc<Vec<Diagnosis>> {
        let items = catalog.items_in(is_compared).into_iter();
        let cache = Vectors::version(home);
        let state = items.fold(cache.unwrap_or(Id::of("duplicates")), |state, item| {
            state.join(item.id).join(item.version)
        });
        let mut latest = self.0.lock();
        if latest.0 != state {
            let vectors = Vectors::cached(home).inspect_err(|cause| log::fault("reading vectors", cause));
            // Words alone still find most duplicates.
            let groups = find_with(catalog, &vectors.unwrap_or_default());
            *latest = (state, Arc::new(groups.iter().map(|group| diagnose(catalog, group)).collect()));
        }
        latest.1.clone()
    }
}

/// One of several alike items, as it stands beside the one that would be kept.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Twin {
    pub row: Row,
    pub text: String,
    /// Of the one that is kept: its text with what only the others say.
    pub combined: Option<String>,
    /// Its text, in which `added` marks the words that the one beside it lacks.
    pub runs: Vec<Run>,
    /// Who would no longer be told this, were it archived.
    pub caution: Option<Phrase>,
}

pub fn twins(catalog: &Catalog, items: &[Id], keep: Id) -> Result<Vec<Twin>> {
    let kept = catalog.item(keep)?;
    let items = items.iter().map(|&id| catalog.item(id)).collect::<Result<Vec<_>>>()?;
    let masker = masker_of(items.iter().copied());
    let twin = |item: &&Item| {
        let beside = if item.id == keep { items.iter().find(|it| it.id != keep) } else { None };
        let mut runs = diff::words(&masker.mask(&beside.unwrap_or(&kept).text), &masker.mask(&item.text));
        runs.retain(|run| run.fate != Fate::Removed);
        let uncovered = catalog.store(item.store).ok().filter(|_| !covers(catalog, kept, item));
        let caution = uncovered.map(|store| {
            Phrase::new("merge-caution").with("agent", &*store.owner).with("place", store.place())
        });
        Twin {
            row: masked_row(catalog, item),
            text: item.text.clone(),
            combined: (item.id == keep).then(|| combined(item, &items)),
            runs,
            caution,
        }
    };
    Ok(items.iter().map(twin).collect())
}
