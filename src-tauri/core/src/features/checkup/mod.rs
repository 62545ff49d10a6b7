//! What agents believe that may be wrong, found with no model.
//!
//! A false alarm costs more trust than a miss, so each check raises only what it can show evidence for.

pub mod arrivals;
pub mod calls;
pub mod confirmed;
mod conflicts;
mod deadline;
mod doubt;
mod expired;
mod finished;
mod gone;
pub mod neighbours;
mod readers;
mod remedy;
mod repository;
pub mod screen;
mod sentences;
pub mod settle;
mod unread;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::{Arc, OnceLock};

pub use doubt::{Doubt, DoubtKind, Side};
pub use expired::last_written;
use parking_lot::Mutex;
use rayon::prelude::*;
pub use repository::Commit;
use repository::Repository;
use sentences::Sentence;

use crate::engine::Snapshot;
use crate::engine::catalog::Catalog;
use crate::features::display::masked::masker_of;
use crate::model::{Id, Item, Kind, MarkKind, Role, Store};
use crate::session::Session;

/// Logs record what happened, and stay true. Todos, skills and graphs have screens of their own.
fn is_checked(store: &Store) -> bool {
    matches!(store.role.kind(), Kind::Note | Kind::Fact)
        || matches!(store.role, Role::Instructions | Role::Documents)
}

/// The items of each project, and the global ones under `None`.
fn by_project(catalog: &Catalog) -> BTreeMap<Option<Id>, Vec<&Item>> {
    let mut projects = BTreeMap::<_, Vec<&Item>>::new();
    for item in catalog.items_in(is_checked).into_iter().filter(|item| !item.archived) {
        projects.entry(catalog.project_of(item).map(|project| project.id)).or_default().push(item);
    }
    projects
}

/// A doubt may go by its item's id, and to put it off is not to put off that item's row in the inbox.
fn later_key(doubt: Id) -> Id {
    doubt.and("checkup")
}

fn state_of(items: &[&Item]) -> Id {
    items.iter().fold(Id::default(), |state, item| state.join(item.id).join(item.version))
}

/// The doubts that need only one item, and the project's repository if it has one.
fn check_alone(snapshot: &Snapshot, sentences: &[Sentence], repository: Option<&Repository>) -> Vec<Doubt> {
    let mut doubts = Vec::new();
    doubts.extend(conflicts::with_own_summary(sentences));
    doubts.extend(expired::check(snapshot, sentences));
    doubts.extend(finished::check(sentences, repository));
    if doubts.iter().all(|doubt| doubt.kind != DoubtKind::Finished) {
        doubts
            .extend(repository.and_then(|repository| gone::check(&snapshot.catalog, sentences, repository)));
    }
    doubts
}

/// A credential is a finding of Health's, and is never quoted here.
fn quotes_a_credential(doubt: &Doubt, items: &[&Item]) -> bool {
    let masker = masker_of(items.iter().copied());
    doubt.sides.iter().any(|side| masker.mask(&side.text) != side.text)
}

/// What was last found in each project, with a hash of all that it rests on.
#[derive(Default)]
struct Findings(Mutex<HashMap<Option<Id>, (Id, Arc<Vec<Doubt>>)>>);

impl Findings {
    /// Checks again only the projects in which something has changed.
    fn refresh(&self, snapshot: &Snapshot) -> Vec<Arc<Vec<Doubt>>> {
        let catalog = &*snapshot.catalog;
        let projects = by_project(catalog);
        let global_items = projects.get(&None).map_or(&[][..], Vec::as_slice);
        let common_state = state_of(global_items).and(snapshot.now.date().to_string());
        let global = OnceLock::new();
        let global = || global.get_or_init(|| conflicts::Index::of(sentences::of_all(catalog, global_items)));

        let mut kept = self.0.lock();
        kept.retain(|project, _| projects.contains_key(project));
        let mut stale = Vec::new();
        for (&project, items) in &projects {
            let repository = catalog.project_of(items[0]).and_then(Repository::of);
            let state = state_of(items).join(common_state).join(Repository::state(repository.as_ref()));
            if kept.get(&project).is_none_or(|(old, _)| *old != state) {
                stale.push((project, items, repository, state));
            }
        }
        if !stale.is_empty() {
            // Made here, since a thread of the pool that waited for it could be the one that has to make it.
            global();
        }
        let found: Vec<_> = stale
            .into_par_iter()
            .map(|(project, items, repository, state)| {
                let doubts = match project {
                    None => check_project(snapshot, global(), None, None),
                    Some(_) => {
                        let own = conflicts::Index::of(sentences::of_all(catalog, items));
                        check_project(snapshot, &own, Some(global()), repository.as_ref())
                    }
                };
                (project, (state, Arc::new(doubts.into_iter().map(|it| Doubt { project, ..it }).collect())))
            })
            .collect();
        kept.extend(found);
        kept.values().map(|(_, doubts)| doubts.clone()).collect()
    }
}

fn check_project(
    snapshot: &Snapshot,
    own: &conflicts::Index,
    global: Option<&conflicts::Index>,
    repository: Option<&Repository>,
) -> Vec<Doubt> {
    let catalog = &*snapshot.catalog;
    let mut doubts = conflicts::between_items(catalog, own, global);
    let of_each_item = own.sentences().par_chunk_by(|a, b| a.item.id == b.item.id);
    doubts.par_extend(of_each_item.flat_map_iter(|sentences| check_alone(snapshot, sentences, repository)));
    doubts.retain(|doubt| !quotes_a_credential(doubt, &doubt.items_in(catalog)));
    doubts
}

/// The open doubts as they were last listed, so that settling one does not wait for a new checkup.
#[derive(Default)]
struct Listed(Mutex<Arc<Vec<Doubt>>>);

impl Session {
    /// What the person has not settled or put off, most doubtful first.
    pub fn doubts(&self) -> Vec<Doubt> {
        let snapshot = self.snapshot();
        let mut doubts = self.unsettled(&snapshot).to_vec();
        doubts.retain(|doubt| !snapshot.marked(MarkKind::Later, later_key(doubt.id)));
        doubts
    }

    /// The same, with what is put off.
    fn unsettled(&self, snapshot: &Snapshot) -> Arc<Vec<Doubt>> {
        let catalog = &*snapshot.catalog;
        let found = self.kept::<Findings>().refresh(snapshot);
        let mut doubts: Vec<Doubt> = found.iter().flat_map(|doubts| doubts.iter().cloned()).collect();
        let groups = self.duplicates().into_iter().filter(|group| !group.dismissed);
        doubts.extend(groups.filter_map(|group| Doubt::duplicate(catalog, group)));
        let in_doubt: HashSet<Id> = doubts.iter().flat_map(Doubt::items).collect();
        doubts.extend(
            unread::check(snapshot, &self.origins()).into_iter().filter(|it| !in_doubt.contains(&it.id)),
        );
        doubts.retain(|doubt| !confirmed::settles(snapshot, doubt));
        let name = |project: Option<Id>| Some(&catalog.survey().projects.get(&project?)?.name);
        doubts.sort_by_key(|doubt| {
            (doubt.kind, name(doubt.project), std::cmp::Reverse(doubt.weight), doubt.id)
        });
        let doubts = Arc::new(doubts);
        *self.kept::<Listed>().0.lock() = doubts.clone();
        doubts
    }
}
