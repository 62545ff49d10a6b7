//! Keeping what the person chose for a store (hidden, policy, trust, pins) with that store when its path changes.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::carried_pins::CarriedPins;
use super::{Session, trust};
use crate::disk::{self, log};
use crate::engine::catalog::Catalog;
use crate::engine::daily::authors;
use crate::engine::trust::needs_trust;
use crate::engine::{OpenStore, Snapshot, Survey};
use crate::model::{
    Actor, Anchor, Fingerprint, Id, MarkKind, Marks, Outcome, Refusal, Result, Role, Settings, Store,
};

fn has_pins(marks: &Marks, store: Id) -> bool {
    marks.iter().any(|((kind, item), _)| kind == MarkKind::Pinned && item.may_be_in(store))
}

/// The ids that the pinned items of the store `old` have in the store `new`. `open_store` is where their files are now.
fn moved_pins(marks: &Marks, open_store: &OpenStore, old: Id, new: Id) -> Vec<Id> {
    let mut pins = Vec::new();
    if !has_pins(marks, old) {
        return pins;
    }
    for path in open_store.format.list(&open_store.store).files {
        // A file that cannot be read has no items, and is a finding of its own.
        let Ok((node, _)) = open_store.load(&path) else { continue };
        let path: Arc<Path> = path.into();
        let text = node.decoded();
        let items_in =
            |id: Id| open_store.format.read(&Store { id, ..open_store.store.clone() }, &path, &text).items;
        for (before, after) in items_in(old).iter().zip(items_in(new)) {
            if marks.get((MarkKind::Pinned, before.id)).is_some() {
                pins.push(after.id);
            }
        }
    }
    pins
}

/// `path` once the folder `old` has become `new`, if it is in that folder.
fn rebased(path: &Path, old: &Path, new: &Path) -> Option<PathBuf> {
    Some(new.join(path.strip_prefix(old).ok()?).components().collect())
}

/// The old paths stay hidden, for what the history holds under them and in case the move is undone.
fn carry_hidden_paths(settings: &mut Settings, old: &Path, new: &Path) {
    let moved: Vec<PathBuf> = settings.hidden.iter().filter_map(|path| rebased(path, old, new)).collect();
    settings.hidden.extend(moved);
}

fn carry_id(ids: &mut BTreeSet<Id>, old: Id, new: Id) {
    if ids.contains(&old) {
        ids.insert(new);
    }
}

/// Where both stores have a policy, the stricter stays.
fn carry_store(settings: &mut Settings, old: Id, new: Id) {
    carry_id(&mut settings.hidden_stores, old, new);
    carry_id(&mut settings.preferences.muted, old, new);
    carry_id(&mut settings.preferences.unreviewed, old, new);
    if let Some(policy) = settings.preferences.strictest_policy(&[old, new]) {
        settings.preferences.policies.insert(new, policy);
    }
    settings.moved_stores.remove(&new);
    settings.moved_stores.insert(old, new);
}

/// Refuses to merge one note store into another where a protection could not follow its notes.
fn check_merge(snapshot: &Snapshot, survey: &Survey, old: &OpenStore, new: &Store) -> Result<()> {
    if new.role != Role::Notes || old.store.hidden || new.hidden || !new.path.exists() {
        return Ok(());
    }
    if needs_trust(snapshot, &old.store) && !needs_trust(snapshot, new) {
        return Err(Refusal::invalid("reattach-untrusted", &old.store.path.to_string_lossy()));
    }
    // The note that arrives would be given another name, and hiding goes by the name.
    for path in old.format.list(&old.store).files {
        if survey.hides(&path)
            && let Some(namesake) = rebased(&path, &old.store.path, &new.path)
            && namesake.exists()
            && disk::hint(&namesake) != disk::hint(&path)
        {
            return Err(Refusal::invalid("reattach-hidden-namesake", &path.to_string_lossy()));
        }
    }
    Ok(())
}

/// The stores that lie in the folder `new`, each with its path while that folder was `old`.
fn stores_that_went<'a>(survey: &'a Survey, old: &Path, new: &Path) -> Vec<(&'a OpenStore, PathBuf)> {
    let mut went = Vec::new();
    for open_store in survey.open_stores().iter().filter(|open_store| open_store.found) {
        let path = &open_store.store.path;
        let by_real_path = || survey.aliases().of(path).iter().find_map(|alias| rebased(alias, new, old));
        if let Some(before) = rebased(path, new, old).or_else(by_real_path) {
            went.push((&**open_store, before));
        }
    }
    went
}

/// In a home that has just been copied or moved, hides at its new path what was hidden at the old one.
pub(super) fn follow_home(settings: &mut Settings, home: &Path) {
    let homes: Vec<Anchor> = settings.anchors.iter().filter(|anchor| anchor.is_home).cloned().collect();
    if homes.iter().all(|old| old.path != home) {
        for old in homes {
            carry_hidden_paths(settings, &old.path, home);
        }
    }
}

/// The anchors for all that is protected now. One whose file has gone missing is kept, since it may turn up renamed.
pub(super) fn anchors(settings: &Settings, survey: &Survey, marks: &Marks) -> Vec<Anchor> {
    let mut paths = settings.hidden.clone();
    for store in survey.open_stores().iter().map(|open_store| &open_store.store) {
        let is_protected = settings.hidden_stores.contains(&store.id)
            || settings.preferences.policies.contains_key(&store.id)
            || store.is_in_project() && has_pins(marks, store.id);
        if is_protected {
            paths.insert(store.path.clone());
        }
        // The project may be renamed, or be moved out of a hidden folder.
        if let Some(folder) = store.project_folder()
            && (is_protected || store.hidden && survey.hides_project(folder))
        {
            paths.insert(folder.into());
        }
    }
    // An old anchor may be for a store that this survey does not find, so they are kept while anything is protected.
    if paths.is_empty() && settings.hidden_stores.is_empty() && settings.preferences.policies.is_empty() {
        return Vec::new();
    }
    let mut anchors = settings.anchors.clone();
    let home = &survey.home_folder;
    anchors.push(Anchor { is_home: true, ..Anchor::between(home, &disk::real(home)) });
    for path in paths.iter().filter(|path| survey.aliases().can_look_at(path)) {
        let mut present = Vec::from_iter(Anchor::at(path));
        if !path.is_dir() {
            if let Some(file) = present.first_mut()
                && settings.hidden.contains(path)
            {
                file.fingerprint = Fingerprint::of(path);
            }
            // Agents save a file by replacing it, so it is also followed by its folder.
            anchors.retain(|old| present.is_empty() || old.path != *path);
            present.extend(path.parent().and_then(Anchor::at));
        }
        anchors.extend(present);
    }
    anchors.sort();
    anchors.dedup();
    anchors
}

impl Session {
    /// Gives a project that is about to be re-attached the same protections in its new place.
    ///
    /// `catalog` knows the stores of both places, and `moves` pairs each store with the one that takes its place.
    pub(crate) fn carry_protections(
        &self,
        catalog: &Catalog,
        old_folder: Option<&Path>,
        new_folder: &Path,
        moves: &[(Id, Id)],
    ) -> Result<()> {
        self.check_settings()?;
        let survey = catalog.survey();
        let snapshot = self.snapshot();
        let marks = &snapshot.marks;
        let is_hidden = old_folder.is_some_and(|old| survey.hides_project(old));
        // Each store under its old and its new name.
        let mut pairs: Vec<(Store, &Store)> = Vec::new();
        let mut pins = Vec::new();
        for &(old, new) in moves {
            let open_store = survey.open_store(old)?;
            check_merge(&snapshot, survey, open_store, catalog.store(new)?)?;
            pins.extend(moved_pins(marks, open_store, old, new));
            pairs.push((open_store.store.clone(), catalog.store(new)?));
        }
        let went = old_folder.map(|old| stores_that_went(survey, old, new_folder));
        for (open_store, path) in went.into_iter().flatten() {
            let id = open_store.store.id_at(path.clone());
            pins.extend(moved_pins(marks, open_store, id, open_store.store.id));
            pairs.push((Store { id, path, hidden: false, ..open_store.store.clone() }, &open_store.store));
        }
        self.change_settings(|settings| {
            if is_hidden {
                settings.hidden.insert(new_folder.into());
            }
            if let Some(old) = old_folder {
                for name in survey.aliases().of(old) {
                    carry_hidden_paths(settings, &name, new_folder);
                }
                settings.moved_folders.remove(new_folder);
                settings.moved_folders.insert(old.into(), new_folder.into());
            }
            for (old, new) in &pairs {
                for name in survey.aliases().of(&old.path) {
                    carry_hidden_paths(settings, &name, &new.path);
                }
                for id in survey.aliases().ids(old).into_iter().filter(|id| *id != new.id) {
                    carry_store(settings, id, new.id);
                }
                if old.hidden && !is_hidden {
                    settings.hidden_stores.insert(new.id);
                }
                trust::carry(settings, old, new);
            }
            // A project's log and todos may have a policy before they have a file, and so something to move.
            for (old, new) in
                old_folder.map(|old| counterparts(survey, old, new_folder)).into_iter().flatten()
            {
                carry_store(settings, old, new);
            }
        })?;
        // While the old folder is there, an agent in it may still be this project's.
        if let Some(old) = old_folder.filter(|old| !old.exists()) {
            authors::follow_move(&self.home.data, old, new_folder)?;
        }
        self.carry_pins(Actor::Person, pins)
    }

    fn carry_pins(&self, actor: Actor, pins: Vec<Id>) -> Result<()> {
        if !pins.is_empty() {
            self.apply_as(actor, &CarriedPins(pins))?;
        }
        Ok(())
    }

    /// Writes down the new path of whatever was renamed while it was protected. It is protected under its old path
    /// meanwhile, but something else may be made there. Trust does not follow: it is given to one real path.
    pub(super) fn follow_renames(&self) {
        if self.settings().anchors.is_empty() || !self.settings().is_readable() {
            return;
        }
        if let Err(cause) = self.carry_renamed(&self.catalog()) {
            log::fault("following a renamed folder", &cause);
        }
    }

    fn carry_renamed(&self, catalog: &Catalog) -> Result<()> {
        let survey = catalog.survey();
        let stores = survey
            .open_stores()
            .iter()
            .filter(|open_store| open_store.found)
            .map(|open_store| &*open_store.store.path);
        let projects = survey.projects.values().filter_map(|project| project.folder.as_deref());
        let notes = survey.aliases().places_of_lost_notes();
        let renamed =
            survey.aliases().renamed(stores.chain(projects).chain(notes.iter().map(PathBuf::as_path)));
        if renamed.is_empty() {
            return Ok(());
        }
        let marks = self.snapshot().marks;
        let mut moves = Vec::new();
        let mut pins = Vec::new();
        for (anchor, new) in &renamed {
            moves.extend(counterparts(survey, &anchor.path, new));
            for (open_store, path) in stores_that_went(survey, &anchor.path, new) {
                let old = open_store.store.id_at(path);
                if old != open_store.store.id {
                    pins.extend(moved_pins(&marks, open_store, old, open_store.store.id));
                    moves.push((old, open_store.store.id));
                }
            }
        }
        self.change_settings(|settings| {
            for (anchor, new) in &renamed {
                carry_hidden_paths(settings, &anchor.path, new);
                // Agents keep a project's stores under its old real path, to which only the anchor led.
                carry_hidden_paths(settings, &anchor.path, &anchor.real);
                if survey.hides_project(new) {
                    settings.hidden.insert(new.clone());
                }
                settings.anchors.retain(|known| known != anchor);
            }
            for &(old, new) in &moves {
                carry_store(settings, old, new);
            }
        })?;
        self.carry_pins(Actor::Outside, pins)
    }

    /// Anchors what has been protected without one: by a pin, by hand or by an earlier version.
    pub(super) fn renew_anchors(&self) {
        let snapshot = self.snapshot();
        let is_current = anchors(&snapshot.settings, snapshot.catalog.survey(), &snapshot.marks)
            == snapshot.settings.anchors
            && trust::folders(&snapshot.settings, snapshot.catalog.survey())
                == snapshot.settings.trusted_folders;
        if snapshot.settings.is_readable()
            && !is_current
            && let Err(cause) = self.change_settings(|_| {})
        {
            log::fault("noting where protected folders are", &cause);
        }
    }

    /// Notes what only Memtend knows about an operation that has just been applied.
    pub(super) fn protect_outcome(&self, outcome: &Outcome) {
        let Some(operation) = &outcome.operation else { return };
        // A pin changes no file.
        if operation.paths.is_empty() && operation.actor != Actor::Agent {
            self.renew_anchors();
        }
        let catalog = self.catalog();
        let is_daily = |store: &&Id| catalog.store(**store).is_ok_and(|store| store.role == Role::DailyLog);
        let Some(daily) = operation.stores.iter().find(is_daily) else { return };
        if let Err(cause) = self.note_authors(outcome, operation.actor, *daily) {
            log::fault("noting a daily entry's project", &cause);
        }
    }

    fn note_authors(&self, outcome: &Outcome, actor: Actor, daily: Id) -> Result<()> {
        let mut written_here = Vec::new();
        let mut edits = Vec::new();
        for result in &outcome.results {
            let Some(entry) = result.now.filter(|entry| entry.may_be_in(daily)) else { continue };
            // The person may edit any project's entry from any folder. An agent reaches only its own.
            if actor == Actor::Agent || result.id == daily || !result.id.may_be_in(daily) {
                written_here.push(entry);
            } else {
                edits.push((result.id, entry));
            }
        }
        if let Some(folder) = &self.home.working {
            authors::record(&self.home.data, &written_here, folder)?;
        }
        authors::follow_edits(&self.home.data, &edits)
    }
}

/// The stores that every project has, for the folder `old` and for `new`.
fn counterparts(survey: &Survey, old: &Path, new: &Path) -> Vec<(Id, Id)> {
    let of = |folder: &Path| -> Vec<&Store> {
        let is_its = |store: &&Store| store.role.is_per_project() && store.project_folder() == Some(folder);
        survey.listed().filter(is_its).collect()
    };
    let mut pairs = Vec::new();
    for to in of(new) {
        let from = of(old).into_iter().find(|from| from.role == to.role && from.label == to.label);
        pairs.extend(from.map(|from| (from.id, to.id)));
    }
    pairs
}
