//! An instruction file that a rule can be written to, whether or not it exists yet.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::disk;
use crate::engine::agent::instructions::Folders;
use crate::engine::catalog::Catalog;
use crate::engine::{Survey, project_at};
use crate::features::context::FilesNear;
use crate::model::{Refusal, Result, Store};
use crate::stores::instructions;
use crate::stores::instructions::rules::NewRule;

#[derive(Clone)]
pub struct RuleFile {
    pub store: Store,
    pub path: PathBuf,
    /// What it begins with if it is new: a line that leads to each file which it hides from an agent.
    pub opening: String,
}

impl RuleFile {
    pub fn with_rule(&self, text: &str, rule: &NewRule) -> String {
        if rule.is_in(text) {
            return text.into();
        }
        rule.added_to(if text.is_empty() { &self.opening } else { text })
    }

    pub fn text(&self) -> String {
        let may_read = self.store.project_folder().is_none_or(|folder| disk::is_inside(&self.path, folder));
        if may_read { disk::hint(&self.path).unwrap_or_default() } else { String::new() }
    }
}

/// The file at `path` as the store in `folder` has it, or would. A link is followed to the file that a store holds.
pub fn file_in(catalog: &Catalog, folder: &Path, is_project: bool, path: PathBuf) -> Result<RuleFile> {
    let survey = catalog.survey();
    let is_outside = is_project && !disk::is_inside(&path, folder);
    if is_outside {
        return Err(Refusal::OutsideStore { path });
    }
    let (store, path) = match FilesNear::of(catalog, Some(&path)).at(&path) {
        Some(item) => (catalog.store(item.store)?.clone(), item.path.to_path_buf()),
        None => {
            let known = survey.projects.values().find(|project| project.folder.as_deref() == Some(folder));
            let project =
                || known.cloned().unwrap_or_else(|| Arc::new(project_at(&folder.to_string_lossy())));
            (instructions::store(folder, is_project.then(project)), path)
        }
    };
    let is_hidden = survey.hidden_ids().contains(&store.id) || is_project && survey.hides_project(folder);
    if is_hidden || survey.hides_instructions(&path) {
        return Err(Refusal::invalid("rule-hidden", &path.to_string_lossy()));
    }
    Ok(RuleFile { store, path, opening: String::new() })
}

/// The agent's own folder that `path` is in.
pub fn home_around<'a>(survey: &'a Survey, path: &Path) -> Option<&'a Path> {
    let homes = Folders::of(survey).homes.iter().map(|(_, folder)| &**folder);
    homes.filter(|folder| path.starts_with(folder)).max_by_key(|folder| folder.as_os_str().len())
}

/// A file that the person has named. It must be one that some agent reads.
pub fn named_file(catalog: &Catalog, path: &Path) -> Result<RuleFile> {
    let survey = catalog.survey();
    if let Some(item) = FilesNear::of(catalog, Some(path)).at(path) {
        let store = catalog.store(item.store)?;
        return file_in(catalog, &store.path, store.project.is_some(), item.path.to_path_buf());
    }
    let home = home_around(survey, path);
    let above = path.ancestors().skip(1).filter(|folder| folder.is_dir());
    let above = above.map(|folder| (folder, !survey.home_folder.starts_with(folder)));
    let would_hold = |&(folder, is_project): &(&Path, bool)| {
        let project = is_project.then(|| Arc::new(project_at(&folder.to_string_lossy())));
        let store = instructions::store(folder, project);
        let is_searched = is_project || Some(folder) == home || folder == survey.home_folder;
        is_searched
            && survey
                .known_agents
                .owner_of(&store)
                .is_some_and(|owner| owner.format(&store).holds(&store, path))
    };
    // An agent's own folder wins, and else the outermost that fits, so that `.claude/CLAUDE.md` is its project's.
    let (folder, is_project) = above
        .chain(home.map(|folder| (folder, false)))
        .filter(would_hold)
        .last()
        .ok_or_else(|| Refusal::invalid("rule-file", &path.to_string_lossy()))?;
    file_in(catalog, folder, is_project, path.into())
}
