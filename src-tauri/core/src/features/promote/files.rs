//! Which files a rule goes in. Each agent names one; starting every agent on the planned texts then shows which of
//! them are needed, and who is really told.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{RuleScope, repository};
use crate::disk::{self, Home, git};
use crate::engine::agent::instructions::{Folders, Loading};
use crate::engine::catalog::Catalog;
use crate::engine::{Agent, Survey, project_at};
use crate::features::context::item_at;
use crate::model::{Phrase, Refusal, Result, Store};
use crate::stores::instructions::{self, rules};
use crate::words::Words;

#[derive(Clone)]
pub struct RuleFile {
    pub store: Store,
    pub path: PathBuf,
    /// What it begins with if it is new: a line that leads to each file which it hides from an agent.
    opening: String,
}

impl RuleFile {
    pub fn with_rule(&self, text: &str, heading: &str, rule: &str) -> String {
        if rules::has(text, rule) {
            return text.into();
        }
        rules::with_rule(if text.is_empty() { &self.opening } else { text }, heading, rule)
    }

    pub fn text(&self) -> String {
        let may_read = self.store.project_folder().is_none_or(|folder| disk::is_inside(&self.path, folder));
        if may_read { disk::hint(&self.path).unwrap_or_default() } else { String::new() }
    }
}

pub struct Placement {
    pub files: Vec<RuleFile>,
    /// The folder in which the rule holds. None means everywhere.
    pub folder: Option<PathBuf>,
    /// The agents that the person has, by whether they will load the rule.
    pub told: Vec<&'static dyn Agent>,
    pub untold: Vec<&'static dyn Agent>,
    /// An agent, and a file that it stops loading because a new one comes first.
    pub displaced: Vec<(&'static dyn Agent, PathBuf)>,
}

/// The agents that read instruction files and that the person has.
fn installed(survey: &Survey) -> Vec<&'static dyn Agent> {
    let agents = survey.known_agents.sorted().into_iter();
    agents.filter(|agent| agent.instructions().is_some() && survey.has_agent(*agent)).collect()
}

/// The file at `path` as the store in `folder` has it, or would. A link is followed to the file that a store holds.
fn file_in(catalog: &Catalog, folder: &Path, is_project: bool, path: PathBuf) -> Result<RuleFile> {
    let survey = catalog.survey();
    let is_outside = is_project && !disk::is_inside(&path, folder);
    if is_outside {
        return Err(Refusal::OutsideStore { path });
    }
    let (store, path) = match item_at(catalog, &path) {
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
fn home_around<'a>(survey: &'a Survey, path: &Path) -> Option<&'a Path> {
    let homes = Folders::of(survey).homes.iter().map(|(_, folder)| &**folder);
    homes.filter(|folder| path.starts_with(folder)).max_by_key(|folder| folder.as_os_str().len())
}

/// A file that the person has named. It must be one that some agent reads.
fn named_file(catalog: &Catalog, path: &Path) -> Result<RuleFile> {
    let survey = catalog.survey();
    if let Some(item) = item_at(catalog, path) {
        let store = catalog.store(item.store)?;
        return file_in(catalog, &store.path, store.project.is_some(), item.path.to_path_buf());
    }
    let home = home_around(survey, path).map(|folder| (folder, false));
    let around = path.ancestors().skip(1).filter(|folder| folder.is_dir());
    let is_project = |folder: &Path| !survey.home_folder.starts_with(folder);
    let mut found = None;
    // The outermost folder that fits, so that `.claude/CLAUDE.md` is its project's.
    for (folder, is_project) in around.map(|folder| (folder, is_project(folder))).chain(home) {
        let store =
            instructions::store(folder, is_project.then(|| Arc::new(project_at(&folder.to_string_lossy()))));
        let is_global = Some((folder, false)) == home || folder == survey.home_folder;
        let owner = survey.known_agents.owner_of(&store).filter(|_| is_project || is_global);
        if owner.is_some_and(|owner| owner.format(&store).holds(&store, path)) {
            found = Some((folder, is_project));
        }
    }
    let (folder, is_project) = found.ok_or_else(|| Refusal::invalid("rule-file", &path.to_string_lossy()))?;
    file_in(catalog, folder, is_project, path.into())
}

/// Starts agents in one folder, on files as they would be.
struct Trial<'a> {
    survey: &'a Survey,
    home: Home,
    folder: Option<&'a Path>,
    heading: &'a str,
    rule: &'a str,
}

impl Trial<'_> {
    fn start(&self, agent: &dyn Agent, files: &[RuleFile]) -> Loading<'_> {
        let planned =
            |file: &RuleFile| (disk::real(&file.path), file.with_rule(&file.text(), self.heading, self.rule));
        let mut loading = Loading::new(self.survey, &self.home, self.folder);
        loading.planned = files.iter().map(planned).collect::<HashMap<_, _>>();
        if let Some(reader) = agent.instructions() {
            reader.load(&mut loading);
        }
        loading
    }

    fn tells(&self, agent: &dyn Agent, files: &[RuleFile]) -> bool {
        let is_chosen = |path: &Path| files.iter().any(|file| disk::real(&file.path) == disk::real(path));
        let given = self.start(agent, files).given;
        given.iter().any(|given| is_chosen(&given.path) && rules::has(&given.text, self.rule))
    }

    /// The file that each agent names, once each.
    fn wanted(&self, catalog: &Catalog, agents: &[&dyn Agent]) -> Result<Vec<RuleFile>> {
        let mut files: Vec<RuleFile> = Vec::new();
        for agent in agents {
            let loaded = self.start(*agent, &[]);
            let Some(path) = agent.instructions().and_then(|reader| reader.rule_file(&loaded)) else {
                continue;
            };
            let Some(folder) = self.folder.or(home_around(self.survey, &path)) else { continue };
            let file = file_in(catalog, folder, self.folder.is_some(), path.clone())?;
            if files.iter().all(|known| disk::real(&known.path) != disk::real(&file.path)) {
                files.push(file);
            }
        }
        Ok(files)
    }

    /// Drops each file without which the same agents are told, such as a `CLAUDE.md` that imports `AGENTS.md`.
    fn drop_needless(&self, files: &mut Vec<RuleFile>, told: &[&dyn Agent]) {
        // A file that would have to be made is the first to go.
        files.sort_by_key(|file| std::cmp::Reverse(file.path.exists()));
        for nth in (0..files.len()).rev() {
            let mut fewer = files.clone();
            fewer.remove(nth);
            if told.iter().all(|agent| self.tells(*agent, &fewer)) {
                *files = fewer;
            }
        }
    }

    fn displaced(
        &self,
        agents: &[&'static dyn Agent],
        files: &[RuleFile],
    ) -> Vec<(&'static dyn Agent, PathBuf)> {
        let mut displaced = Vec::new();
        for &agent in agents {
            let after = self.start(agent, files);
            let lost = self.start(agent, &[]).given.into_iter().filter(|given| !after.has_given(&given.path));
            displaced
                .extend(lost.filter(|given| !after.has_said(&given.text)).map(|given| (agent, given.path)));
        }
        displaced
    }
}

impl Placement {
    pub fn find(
        catalog: &Catalog,
        scope: &RuleScope,
        heading: &str,
        rule: &str,
        words: &Words,
    ) -> Result<Self> {
        let survey = catalog.survey();
        let mut files = Vec::new();
        let folder: Option<PathBuf> = match scope {
            RuleScope::Repo { project } => Some(repository(catalog, *project)?.into()),
            RuleScope::Everywhere => None,
            RuleScope::File(path) => {
                let file = files.push_mut(named_file(catalog, path)?);
                let is_agents_own = home_around(survey, &file.store.path).is_some();
                (!is_agents_own).then(|| file.store.path.clone())
            }
        };
        let home = survey.home_for(folder.as_deref());
        let trial = Trial { survey, home, folder: folder.as_deref(), heading, rule };
        let agents = installed(survey);
        let is_named = !files.is_empty();
        if !is_named {
            files = trial.wanted(catalog, &agents)?;
        }
        let (told, mut untold): (Vec<_>, Vec<_>) =
            agents.iter().partition(|agent| trial.tells(**agent, &files));
        if is_named {
            // The person has chosen one file, and so does not mean every agent.
            untold.retain(|_| told.is_empty());
        } else if told.is_empty() {
            return Err(Refusal::invalid("rule-unread", ""));
        } else {
            trial.drop_needless(&mut files, &told);
        }
        let displaced = trial.displaced(&agents, &files);
        for file in files.iter_mut().filter(|file| !file.path.exists()) {
            for (_, hidden) in &displaced {
                let name = disk::relative(hidden, &file.store.path);
                let line = words.say(&Phrase::new("rules-see-also").with("file", name)) + "\n";
                if hidden.starts_with(&file.store.path) && !file.opening.contains(&line) {
                    file.opening.push_str(&line);
                }
            }
        }
        Ok(Self { files, folder, told, untold, displaced })
    }

    /// Whether others get a file through git, as they do one in a team's repository or among published dotfiles.
    pub fn tracked_file(&self) -> Option<&RuleFile> {
        self.files.iter().find(|file| {
            let real = disk::real(&file.path);
            real.parent().is_some_and(|folder| git::tracks(folder, &real))
        })
    }
}
