//! Running the checks over each project, and keeping what they found until something that it rests on changes.

use std::collections::{BTreeMap, HashMap};

use parking_lot::Mutex;
use rayon::prelude::*;

use super::conflicts::{self, SentenceIndex};
use super::repository::Repository;
use super::sentences::{self, Sentence};
use super::{Doubt, DoubtKind, expired, finished, gone, is_checked};
use crate::engine::Snapshot;
use crate::engine::catalog::Catalog;
use crate::model::{Id, Item};

/// What was last found in each project, and in the global stores under `None`.
#[derive(Default)]
pub struct Findings(Mutex<HashMap<Option<Id>, Found>>);

struct Found {
    /// A hash of the project's items, the global ones, the repository's state and the day.
    state: Id,
    doubts: Vec<Doubt>,
}

/// A project that has to be checked again.
struct Stale<'a> {
    project: Option<Id>,
    items: &'a [&'a Item],
    repository: Option<Repository<'a>>,
    state: Id,
}

fn by_project(catalog: &Catalog) -> BTreeMap<Option<Id>, Vec<&Item>> {
    let mut projects = BTreeMap::<_, Vec<&Item>>::new();
    for item in catalog.items_in(is_checked).into_iter().filter(|item| !item.archived) {
        projects.entry(catalog.project_of(item).map(|project| project.id)).or_default().push(item);
    }
    projects
}

fn state_of(items: &[&Item]) -> Id {
    items.iter().fold(Id::default(), |state, item| state.join(item.id).join(item.version))
}

impl Findings {
    /// The doubts of every project. Only those projects are checked in which something has changed.
    pub fn current(&self, snapshot: &Snapshot) -> Vec<Doubt> {
        let catalog = &*snapshot.catalog;
        let projects = by_project(catalog);
        let global_items = projects.get(&None).map_or(&[][..], Vec::as_slice);
        let common_state = state_of(global_items).and(snapshot.now.date().to_string());

        let mut kept = self.0.lock();
        kept.retain(|project, _| projects.contains_key(project));
        let mut stale = Vec::new();
        for (&project, items) in &projects {
            let repository = catalog.project_of(items[0]).and_then(Repository::of);
            let history = repository.as_ref().map(Repository::state).unwrap_or_default();
            let state = state_of(items).join(common_state).join(history);
            if kept.get(&project).is_none_or(|found| found.state != state) {
                stale.push(Stale { project, items, repository, state });
            }
        }
        if !stale.is_empty() {
            let global_sentences = sentences::of_all(catalog, global_items);
            let global = SentenceIndex::of(&global_sentences);
            kept.par_extend(stale.par_iter().map(|stale| {
                let doubts = stale.check(snapshot, &global_sentences, &global);
                (stale.project, Found { state: stale.state, doubts })
            }));
        }
        kept.values().flat_map(|found| found.doubts.iter().cloned()).collect()
    }
}

impl Stale<'_> {
    fn check(
        &self,
        snapshot: &Snapshot,
        global_sentences: &[Sentence],
        global: &SentenceIndex,
    ) -> Vec<Doubt> {
        let catalog = &*snapshot.catalog;
        let mut doubts = if self.project.is_some() {
            let sentences = sentences::of_all(catalog, self.items);
            let own = SentenceIndex::of(&sentences);
            let conflicts = conflicts::between_items(catalog, &own, &[&own, global]);
            [conflicts, self.check_each_item(snapshot, &sentences)].concat()
        } else {
            let conflicts = conflicts::between_items(catalog, global, &[global]);
            [conflicts, self.check_each_item(snapshot, global_sentences)].concat()
        };
        doubts.retain(|doubt| !doubt.quotes_a_credential(&doubt.items_in(catalog)));
        doubts.into_iter().map(|doubt| Doubt { project: self.project, ..doubt }).collect()
    }

    fn check_each_item(&self, snapshot: &Snapshot, sentences: &[Sentence]) -> Vec<Doubt> {
        let items = sentences.par_chunk_by(|a, b| a.item.id == b.item.id);
        items.flat_map_iter(|sentences| check_item(snapshot, sentences, self.repository.as_ref())).collect()
    }
}

/// The doubts that need only the sentences of one item, and its project's repository if it has one.
pub fn check_item(
    snapshot: &Snapshot,
    sentences: &[Sentence],
    repository: Option<&Repository>,
) -> Vec<Doubt> {
    let mut doubts = Vec::new();
    doubts.extend(conflicts::with_own_summary(sentences));
    doubts.extend(expired::check(snapshot, sentences));
    doubts.extend(finished::check(sentences, repository));
    // The branch and the files of finished work have usually gone too, and one doubt about it is enough.
    let is_finished = doubts.iter().any(|doubt| doubt.kind == DoubtKind::Finished);
    if let Some(repository) = repository
        && !is_finished
    {
        doubts.extend(gone::check(sentences, repository));
    }
    doubts
}
