//! Which fixes are safe in the light of the history, and when they are all taken together.

mod room;

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use room::Room;

use crate::disk;
use crate::engine::catalog::Catalog;
use crate::engine::history::History;
use crate::features::health;
use crate::features::health::fix::{Fix, line_for};
use crate::features::health::{Diagnosis, safe_repairs};
use crate::model::{Id, Item, Result, Store};
use crate::session::Session;
use crate::stores::notes::listing;
use crate::text::index;

/// How many earlier versions of an index are searched for a line that was taken out.
const VERSIONS: usize = 50;

/// Its fixes are still offered, but none is applied with the safe ones.
fn leave_to_person(diagnosis: &mut Diagnosis) {
    for remedy in &mut diagnosis.remedies {
        remedy.safe = false;
    }
}

/// The note that a finding's safe fix would add to the index.
fn to_be_listed<'a>(catalog: &'a Catalog, diagnosis: &Diagnosis) -> Option<&'a Item> {
    let Fix::AddPointer { note } = diagnosis.safe_fix()? else { return None };
    catalog.item(*note).ok()
}

/// Leaves to the person the fixes of files in conflict, and the pointers that would leave an index short of room.
fn hold_back(catalog: &Catalog, all: &mut [Diagnosis]) {
    let in_conflict = all.iter().filter(|it| matches!(it.finding.kind, "conflict-copy" | "conflict-markers"));
    let in_conflict: HashSet<PathBuf> = in_conflict.map(|it| it.finding.path.clone()).collect();
    let mut rooms = HashMap::<Id, Option<Room>>::new();
    for diagnosis in all {
        if in_conflict.contains(&diagnosis.finding.path) {
            leave_to_person(diagnosis);
        }
        let Some(note) = to_be_listed(catalog, diagnosis) else { continue };
        let Ok(store) = catalog.store(note.store) else { continue };
        let room = rooms.entry(store.id).or_insert_with(|| Room::of(catalog, store));
        if store.index.as_ref().is_some_and(|index| in_conflict.contains(index)) {
            leave_to_person(diagnosis);
        } else if !room.as_mut().is_some_and(|room| room.take(&line_for(store, note))) {
            leave_to_person(diagnosis);
            diagnosis.needs_room = true;
        }
    }
}

/// The notes that the index is known to have listed.
fn once_listed(catalog: &Catalog, history: &History, store: &Store) -> Result<HashSet<String>> {
    let Some(path) = store.index.as_deref() else { return Ok(HashSet::new()) };
    let mut versions = Vec::new();
    if let Some(&latest) = history.known(store.id)?.get(path) {
        versions.push(history.version(latest)?);
    }
    if let Some(index) = catalog.reading(store.id, path).and_then(|file| file.items.first()) {
        for (operation, _) in history.lineage(index.id, VERSIONS)? {
            versions.extend(history.before(operation, path)?);
        }
    }
    let names = versions.iter().flat_map(|version| index::listed(&version.decoded()).into_keys());
    Ok(names.map(|name| listing::key(&name)).collect())
}

impl Session {
    /// Findings in their order, with no fix called safe that is not so beside the others.
    pub(crate) fn settled(&self, all: Vec<Diagnosis>) -> Vec<Diagnosis> {
        let snapshot = self.snapshot();
        let mut all = health::ranked(&snapshot, all);
        self.spare_the_retired(&mut all);
        hold_back(&snapshot.catalog, &mut all);
        self.promise_only_what_works(&mut all);
        all
    }

    /// A line that somebody took out of the index is not put back unasked.
    fn spare_the_retired(&self, all: &mut [Diagnosis]) {
        let catalog = self.catalog();
        let mut listed = HashMap::<Id, Result<HashSet<String>>>::new();
        for diagnosis in all {
            let Some(note) = to_be_listed(&catalog, diagnosis) else { continue };
            let Ok(store) = catalog.store(note.store) else { continue };
            let names = listed
                .entry(store.id)
                .or_insert_with(|| self.with_history(|history| once_listed(&catalog, history, store)));
            let name = listing::key(&disk::relative(&note.path, &store.path));
            // A history that cannot be read has a finding of its own, and vouches for nothing.
            if !names.as_ref().is_ok_and(|names| !names.contains(&name)) {
                leave_to_person(diagnosis);
            }
        }
    }

    /// Tries the safe fixes without writing, so that the number promised is the number that will be done.
    fn promise_only_what_works(&self, all: &mut [Diagnosis]) {
        let repairs = safe_repairs(&*all);
        if repairs.0.is_empty() {
            return;
        }
        // A plan fails as a whole only if none of it can be done.
        let results = self.plan(&repairs).map_or(Vec::new(), |preview| preview.outcome.results);
        let working: HashSet<Id> = results.iter().filter(|it| it.refusal.is_none()).map(|it| it.id).collect();
        for diagnosis in all.iter_mut().filter(|it| !it.dismissed && !working.contains(&it.id)) {
            leave_to_person(diagnosis);
        }
    }
}
