//! Groups of duplicates as findings, each with the merge that suits it.

use std::collections::HashSet;
use std::sync::Arc;

use parking_lot::Mutex;

use super::fix::Fix;
use super::{Area, Diagnosis};
use crate::disk::{Home, log};
use crate::engine::catalog::Catalog;
use crate::features::actions::reach::check_holds;
use crate::features::duplicates::{Group, covers, find_with, has_same_agent, is_compared};
use crate::features::search::meaning::Vectors;
use crate::model::{Can, Finding, Id, Item, Phrase, Reach, Role, Store, Target};

/// The message for a group that only the search model finds alike, which claims less than "these are the same".
const BY_MEANING: &str = "model-duplicates";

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

fn diagnose(catalog: &Catalog, Group { items, percent, by_meaning }: &Group) -> Diagnosis {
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
