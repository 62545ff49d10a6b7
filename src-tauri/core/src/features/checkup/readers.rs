//! Whether two items are ever given to one agent together. Only then does it matter that they disagree.

use std::path::Path;

use crate::disk;
use crate::engine::agent::context::Omission;
use crate::engine::agent::instructions::Loading;
use crate::engine::catalog::Catalog;
use crate::features::duplicates::has_same_agent;
use crate::model::{Item, Role, Store};

/// The ids of the agents that are given an item when they work in `folder`.
fn readers(catalog: &Catalog, item: &Item, store: &Store, folder: Option<&Path>) -> Vec<&'static str> {
    let survey = catalog.survey();
    if store.role != Role::Instructions {
        return survey.open_store(store.id).iter().map(|open_store| open_store.owner.host()).collect();
    }
    let real = disk::real(&item.path);
    let mut readers = Vec::new();
    for agent in survey.known_agents.iter() {
        let Some(instructions) = agent.instructions() else { continue };
        let mut loading = Loading::new(survey, &survey.home, folder);
        instructions.load(&mut loading);
        let on_demand =
            loading.skipped.iter().filter(|it| it.reason == Omission::OnDemand).map(|it| &it.path);
        if loading.given.iter().map(|it| &it.path).chain(on_demand).any(|path| disk::real(path) == real) {
            readers.push(agent.id());
        }
    }
    readers
}

/// Each item comes with the store that it is in, or would be in.
pub fn reach_one_agent(catalog: &Catalog, [(a, in_a), (b, in_b)]: [(&Item, &Store); 2]) -> bool {
    let [on_a, on_b] = [a, b].map(|item| item.tags().map_or(&[][..], |tags| &tags.branches));
    if !on_a.is_empty() && !on_b.is_empty() && !on_a.iter().any(|branch| on_b.contains(branch)) {
        return false;
    }
    if in_a.project.is_some() && in_b.project.is_some() && in_a.project_id() != in_b.project_id() {
        return false;
    }
    if in_a.role != Role::Instructions && in_b.role != Role::Instructions {
        return has_same_agent(catalog, in_a, in_b);
    }
    let folder = in_a.project_folder().or(in_b.project_folder());
    let of_b = readers(catalog, b, in_b, folder);
    readers(catalog, a, in_a, folder).iter().any(|agent| of_b.contains(agent))
}
