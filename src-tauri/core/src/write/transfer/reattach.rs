//! Moving a project's stores, of every owner, to the keys of its new folder.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use super::merge::{Cargo, Keep, Merge};
use super::{ImportChoices, contents};
use crate::disk::{self, Home};
use crate::model::{Id, Phrase, Project, Refusal, Result, Role, Store};
use crate::owner::{Prefixes, Shelf, Stray, Survey, project_at};
use crate::write::{Planner, Steps};

/// One step, so that it is done whole or not at all.
pub struct Reattach {
    project: Arc<Project>,
    folder: String,
    prefixes: Prefixes,
    /// Each store with the one that takes its place.
    moves: Vec<(Id, Id)>,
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
            Some(own) if !store.path.starts_with(own) => prefixes.apply(own.to_str()?),
            // A store inside the folder went with it.
            Some(_) => None,
            None => (store.project_id() == Some(project.id)).then(|| spelled.clone()),
        };
        let shelves =
            known.shelves().iter().filter(|shelf| shelf.found && !known.is_apart(&shelf.store.path));
        let strays: Vec<(&Arc<Shelf>, String)> = shelves
            .filter_map(|shelf| Some((shelf, new_folder(&shelf.store)?)))
            .filter(|(shelf, _)| !contents::files(shelf).is_empty())
            .collect();
        let folders: Vec<String> =
            strays.iter().map(|(_, folder)| folder).chain([&spelled]).cloned().collect();
        let (mut survey, mut moves) = (survey(&folders), Vec::new());
        for (shelf, folder) in &strays {
            let (like, project) = (&shelf.store, Some(Arc::new(project_at(folder))));
            let place = survey.place(&Stray { like, project, prefixes: &prefixes, survey: &survey, home });
            let place = place.ok_or_else(|| Refusal::invalid("reattach-no-place", &like.owner))?;
            moves.extend((place.id != like.id).then_some((like.id, place.id)));
            survey.expect(place);
        }
        Ok((Self { project, folder: spelled, prefixes, moves }, survey))
    }

    /// The project's id from now on.
    pub fn new_project(&self) -> Id {
        project_at(&self.folder).id
    }

    fn carry(planner: &mut Planner, from: Id, to: Id) -> Result<()> {
        let survey = planner.catalog().survey();
        let (source, target) = (survey.shelf(from)?, &survey.shelf(to)?.store);
        let old = &source.store.path;
        let mut cargo = Cargo { store: to, files: Default::default(), held: HashSet::new() };
        let mut desk = planner.desk(from)?;
        for path in contents::files(source) {
            let new = match path.strip_prefix(old) {
                Ok(name) => super::merge::inside(&target.path, &name.to_string_lossy()),
                Err(_) => target.path.with_file_name(disk::name(&path)),
            };
            cargo.files.insert(new, desk.node(&path)?);
            // A folder that is a link belongs to whoever it leads to, so it is only copied.
            if !(old.is_symlink() && old.is_dir()) {
                desk.remove(&path)?;
                let around = path
                    .ancestors()
                    .skip(1)
                    .take_while(|up| old.parent().is_some_and(|top| up.starts_with(top)));
                around.for_each(|folder| desk.files.set_folder(from, folder, false));
            }
        }
        let choices = ImportChoices { rest: Some(Keep::Both), ..ImportChoices::default() };
        let desk = planner.desk(cargo.store)?;
        let mut merge = Merge { desk, choices: &choices, is_new: false, remarks: Default::default() };
        cargo.in_order(target).try_for_each(|path| merge.file(&cargo, path))
    }
}

impl Steps for Reattach {
    fn ids(&self) -> Vec<Id> {
        vec![self.project.id]
    }

    fn take(&self, planner: &mut Planner, _: usize) -> Result<()> {
        // An index that ends up over its cap is a warning, since to leave lines behind would strand them again.
        planner.restoring = true;
        self.moves.iter().try_for_each(|&(from, to)| Self::carry(planner, from, to))?;
        let catalog = planner.catalog();
        let is_ours = |store: &&Store| store.read_only.is_none() && !catalog.survey().is_apart(&store.path);
        for queue in catalog.stores().filter(|store| store.role == Role::Suggestions).filter(is_ours) {
            let mut desk = planner.desk(queue.id)?;
            let keeper = &desk.shelf.keeper;
            for path in keeper.list(queue).files {
                let Ok(node) = desk.node(&path) else { continue };
                if let Some(text) = keeper.repoint(&node.decoded(), &self.prefixes) {
                    desk.write(&path, text)?;
                }
            }
        }
        let summary = Phrase::new("operation-reattached").with("project", &*self.project.name);
        planner.tally.instead = Some(summary.with("folder", &*self.folder));
        Ok(())
    }
}
