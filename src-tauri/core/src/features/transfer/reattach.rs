//! Moving a project's stores, of every owner, to the keys of its new folder.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Skipped;
use super::contents::StoreFiles;
use super::receive::{Incoming, inside, receive_all};
use super::relink::follow_numbered_notes;
use crate::disk::{self, Home, git};
use crate::engine::write::{Planner, Steps};
use crate::engine::{Made, Prefixes, Stray, Survey, project_at};
use crate::model::{Id, Kind, Phrase, Project, Refusal, Result, Role, Store};

/// One step, so that it is done whole or not at all.
pub struct Reattach {
    project: Arc<Project>,
    folder: String,
    prefixes: Prefixes,
    /// Each store with the one that takes its place.
    moves: Vec<(Id, Id)>,
    /// The files that name a project's folder for stores that need not move, each with the new folder.
    labels: BTreeMap<PathBuf, String>,
    /// What stays in the old place.
    left_behind: Vec<Skipped>,
}

/// The folder of the project that a store is kept inside, if it is.
fn folder_around(store: &Store) -> Option<&Path> {
    store.project_folder().filter(|folder| store.path.starts_with(folder))
}

impl Reattach {
    /// `survey` takes a survey that counts some more folders as projects. The steps need the one that is given back.
    pub fn prepare(
        home: &Home,
        known: &Survey,
        project: Id,
        folder: &Path,
        survey: impl FnOnce(&[String]) -> Survey,
    ) -> Result<(Self, Survey)> {
        let project = known.projects.get(&project).ok_or(Refusal::NoProject)?.clone();
        // Agents key a project by the path that the system gives them, which has no links in it.
        let folder = disk::real(&disk::absolute(folder));
        let spelled = folder.to_string_lossy().into_owned();
        if !folder.is_dir() || known.is_apart(&folder) || project.folder.as_ref() == Some(&folder) {
            return Err(Refusal::invalid("reattach-folder", &spelled));
        }
        let old = project.folder.as_ref().map(|old| old.to_string_lossy().into_owned());
        let prefixes = Prefixes::new(old.map(|old| (old, spelled.clone())));
        let is_theirs = |store: &Store| store.project_id() == Some(project.id) && known.is_apart(&store.path);
        if let Some(store) = known.listed().find(|store| is_theirs(store)) {
            return Err(store
                .read_only
                .clone()
                .unwrap_or(Refusal::invalid("reattach-elsewhere", &project.name)));
        }

        // An agent that was started in a subfolder made a project of that, and it has moved too.
        let new_folder = |store: &Store| match store.project_folder() {
            // Those are already where they should be, if the project has moved into a folder of its own.
            Some(own)
                if own.starts_with(&folder)
                    && project.folder.as_ref().is_some_and(|old| folder.starts_with(old)) =>
            {
                None
            }
            // Skills and instructions inside a project are its own files, and no agent's memory of it.
            Some(_) if folder_around(store).is_some() && store.role.kind() != Kind::Note => None,
            Some(own) => prefixes.apply(own.to_str()?),
            None => (store.project_id() == Some(project.id)).then(|| spelled.clone()),
        };
        let mut strays = Vec::new();
        let mut labels = BTreeMap::new();
        for open_store in known.open_stores() {
            if open_store.found
                && !known.is_apart(&open_store.store.path)
                && let Some(folder) = new_folder(&open_store.store)
            {
                if let Some(label) =
                    open_store.owner.project_label(&open_store.store, Path::new(&folder), known)
                {
                    labels.insert(label, folder);
                    continue;
                }
                let found = StoreFiles::of(open_store);
                if !found.files.is_empty() || !found.unlisted.is_empty() {
                    strays.push((&open_store.store, folder, found.left_out));
                }
            }
        }
        let folders: Vec<String> =
            strays.iter().map(|(_, folder, _)| folder).chain([&spelled]).cloned().collect();
        let mut survey = survey(&folders);
        let mut moves = Vec::new();
        let mut left_behind = Vec::new();
        for (like, folder, left_out) in strays {
            let project = Some(Arc::new(project_at(&folder)));
            match survey.place(&Stray { like, project, prefixes: &prefixes, survey: &survey, home }) {
                Some(place) if place.id == like.id => {}
                Some(place) => {
                    moves.push((like.id, place.id));
                    left_behind.extend(left_out);
                    survey.expect(place);
                }
                // The old folder's own settings put it there, and the new folder has no such setting.
                None if folder_around(like).is_some() => {
                    left_behind.push(Skipped::new(&like.path, Phrase::new("reattach-no-counterpart")));
                }
                None => return Err(Refusal::invalid("reattach-no-place", &like.owner)),
            }
        }
        Ok((Self { project, folder: spelled, prefixes, moves, labels, left_behind }, survey))
    }

    pub fn new_folder(&self) -> &Path {
        Path::new(&self.folder)
    }

    /// Each store that moves, with the one that takes its place.
    pub fn moves(&self) -> &[(Id, Id)] {
        &self.moves
    }

    /// A warning for each file or folder that stays in the old place.
    pub fn warnings(&self) -> impl Iterator<Item = Refusal> {
        self.left_behind.iter().map(|Skipped { path, why }| Refusal::Invalid {
            why: Phrase::new("reattach-left-behind").with("path", &**path).with("why", why.clone()),
        })
    }

    /// The project's id from now on.
    pub fn new_project(&self) -> Id {
        project_at(&self.folder).id
    }

    fn carry(planner: &mut Planner, from: Id, to: Id) -> Result<()> {
        let survey = planner.catalog().survey();
        let source = survey.open_store(from)?;
        let target = &survey.open_store(to)?.store;
        let old = &source.store.path;
        let found = StoreFiles::of(source);
        if let Some(why) = found.unlisted.into_values().next() {
            return Err(Refusal::Invalid { why });
        }
        let around = folder_around(&source.store);
        // A folder that is a link belongs to whoever it leads to, and one that git tracks to its repository.
        let is_only_copied =
            old.is_symlink() && old.is_dir() || around.is_some_and(|project| git::tracks(project, old));
        // Folders that end up empty go too, as far up as this one.
        let top = around.or(old.parent()).unwrap_or(old);

        let mut incoming = Incoming { store: to, ..Incoming::default() };
        let mut transaction = planner.transaction(from)?;
        for path in found.files {
            if path.to_str().is_none() {
                return Err(Refusal::invalid("reattach-name", &path.to_string_lossy()));
            }
            let new = match path.strip_prefix(old) {
                Ok(name) => inside(&target.path, &name.to_string_lossy()),
                Err(_) => target.path.with_file_name(disk::name(&path)),
            };
            incoming.files.insert(new, transaction.node(&path)?);
            if !is_only_copied {
                transaction.remove(&path)?;
                for folder in path.ancestors().skip(1).take_while(|folder| folder.starts_with(top)) {
                    transaction.files.set_folder(from, folder, false);
                }
            }
        }
        incoming.repoint(&old.to_string_lossy(), target);
        receive_all(planner.transaction(to)?, &incoming)?;
        follow_numbered_notes(&mut planner.transaction(to)?, &incoming)
    }
}

impl Steps for Reattach {
    fn ids(&self) -> Vec<Id> {
        vec![self.project.id]
    }

    fn take(&self, planner: &mut Planner, _: usize) -> Result<Made> {
        // An index that ends up over its cap is a warning, since to leave lines behind would strand them again.
        planner.restoring = true;
        self.moves.iter().try_for_each(|&(from, to)| Self::carry(planner, from, to))?;
        for (label, folder) in &self.labels {
            planner.transaction(Store::settings_id())?.write(label, folder.clone())?;
        }
        let catalog = planner.catalog();
        let is_ours = |store: &&Store| store.read_only.is_none() && !catalog.survey().is_apart(&store.path);
        for queue in catalog.stores().filter(|store| store.role == Role::Suggestions).filter(is_ours) {
            let mut transaction = planner.transaction(queue.id)?;
            let format = &transaction.open_store.format;
            for path in format.list(queue).files {
                let Ok(node) = transaction.node(&path) else { continue };
                if let Some(text) = format.capabilities().approving.repoint(&node.decoded(), &self.prefixes) {
                    transaction.write(&path, text)?;
                }
            }
        }
        let summary = Phrase::new("operation-reattached").with("project", &*self.project.name);
        planner.tally.instead = Some(summary.with("folder", &*self.folder));
        Ok(Made::NOTHING)
    }
}
