//! Finding a place on this machine for a store that only the remote has.

use std::path::Path;

use super::pairing::may_sync;
use super::projects::Projects;
use super::tree::{self, Description};
use crate::engine::{Prefixes, Stray, Survey};
use crate::features::transfer::is_plain;
use crate::model::{Role, Store};

/// Every agent keeps a project's skills in a folder such as `.agents/skills`, which it lists only once that exists.
fn project_skills(stray: &Stray, path: &str) -> Option<Store> {
    let project = stray.local_folder()?;
    let agents_folder = path.strip_prefix('.')?.strip_suffix("/skills")?;
    let is_such = stray.like.role == Role::Skills
        && agents_folder != "git"
        && agents_folder.chars().all(|c| c.is_ascii_lowercase())
        && crate::disk::is_inside(&stray.like.path, project);
    is_such.then(|| Store { project: stray.project.clone(), ..stray.like.clone() })
}

fn is_hidden(store: &Store, survey: &Survey) -> bool {
    survey.hides(&store.path)
        || store.project_folder().is_some_and(|project| survey.hides_project(project))
        || survey.hidden_ids().contains(&store.id)
}

/// The store that a `folder` of the remote is to become. None while its agent or its project is not here.
/// The description is the remote's word, so the place is checked afresh.
pub fn place(folder: &str, description: Description, projects: &Projects, survey: &Survey) -> Option<Store> {
    let project = match tree::project_in(folder) {
        Some(name) => Some(projects.called(name)?.clone()),
        None => None,
    };
    if !is_plain(&description.path) {
        return None;
    }
    let home = &survey.home;
    let start: &Path = project.as_ref().and_then(|project| project.folder.as_deref()).unwrap_or(&home.folder);
    let like = Store::new(&description.agent, description.role, start.join(&description.path));
    let like = Store { label: description.label, ..like };
    let stray = Stray { like: &like, project, prefixes: &Prefixes::default(), survey, home };
    let store = survey.place(&stray).or_else(|| project_skills(&stray, &description.path))?;

    let fits = may_sync(&store)
        // Instruction files make no folder for an agent that the person does not have.
        && (store.role != Role::Instructions || store.path.is_dir())
        && survey.open_store(store.id).is_err()
        && projects.folder_of(&store, survey).as_deref() == Some(folder)
        && !is_hidden(&store, survey);
    fits.then_some(store)
}
