//! The project and the store that are meant where the person names none.

use std::path::Path;

use crate::disk::git;
use crate::engine::Survey;
use crate::engine::catalog::Catalog;
use crate::model::{Id, Project, Refusal, Result, Role, Store};

/// The root of the repository that `folder` is in. A home that is kept in git is not one project.
pub fn repository_root<'a>(home: &Path, folder: &'a Path) -> Option<&'a Path> {
    git::root(folder).filter(|root| *root != home)
}

/// The known projects that someone who stands in `folder` works on, the outermost first.
///
/// Agents take a repository's root, a folder in it or a worktree for the project, so one repository may be several.
pub fn projects_around<'a>(survey: &'a Survey, folder: &Path) -> Vec<&'a Project> {
    let root = repository_root(&survey.home_folder, folder);
    let main = root.and_then(git::main_checkout);
    let is_around = |known: &Path| match root {
        Some(root) => {
            known.starts_with(root) && git::root(known) == Some(root) || main.as_deref() == Some(known)
        }
        None => known == folder && folder != survey.home_folder,
    };
    let mut projects: Vec<&Project> = survey.projects.values().map(|project| &**project).collect();
    projects.retain(|project| project.folder.as_deref().is_some_and(is_around));
    projects.sort_by_key(|project| (project.folder != main, project.folder.clone()));
    projects
}

/// Whether a store is kept for an agent that the person has, even if its plugin is not installed.
pub fn is_own(survey: &Survey, store: &Store) -> bool {
    survey.known_agents.owner_of(store).is_some_and(|owner| {
        survey.owns(owner) || survey.known_agents.with_id(owner.host()).is_some_and(|host| survey.owns(host))
    })
}

/// The first store of a role that the person's own agents read.
pub fn own_store(catalog: &Catalog, role: Role, project: Option<Id>) -> Option<&Store> {
    let mut stores = catalog.stores().filter(|store| store.role == role && store.project_id() == project);
    stores.find(|store| is_own(catalog.survey(), store))
}

/// Where a new memory goes: to the usual global facts, unless only other agents are there to read it.
pub fn store_for_new(catalog: &Catalog, project: Option<Id>) -> Result<&Store> {
    let usual = catalog.store_for(Role::GlobalFacts, None)?;
    if is_own(catalog.survey(), usual) || catalog.survey().own_agents().is_empty() {
        return Ok(usual);
    }
    let of_project = |role| own_store(catalog, role, Some(project?));
    of_project(Role::Notes)
        .or_else(|| of_project(Role::ProjectFacts))
        .or_else(|| own_store(catalog, Role::GlobalFacts, None))
        .ok_or_else(|| Refusal::invalid("nowhere-to-add", ""))
}
