//! Which files a rule goes in. Each agent names one, and a [`Trial`] then shows which of them are needed.

use std::path::{Path, PathBuf};

use super::RuleScope;
use super::files::{RuleFile, file_in, home_around, named_file};
use super::trial::Trial;
use crate::disk::{self, git};
use crate::engine::catalog::Catalog;
use crate::engine::{Agent, Survey};
use crate::model::{Id, Phrase, Refusal, Result};
use crate::stores::instructions::rules::NewRule;
use crate::words::Words;

pub struct Placement {
    pub files: Vec<RuleFile>,
    /// The folder in which the rule holds. None means everywhere.
    pub folder: Option<PathBuf>,
    /// The agents that the person has, by whether they will load the rule.
    pub told: Vec<&'static dyn Agent>,
    pub untold: Vec<&'static dyn Agent>,
    /// Who misses the rule though the person would expect otherwise, and who loses a file by it.
    pub remarks: Vec<Phrase>,
}

/// The agents that read instruction files and that the person has.
fn installed(survey: &Survey) -> Vec<&'static dyn Agent> {
    let agents = survey.known_agents.sorted().into_iter();
    agents.filter(|agent| agent.instructions().is_some() && survey.has_agent(*agent)).collect()
}

/// The top of the repository that a project is in, or else the project's own folder.
fn repository(catalog: &Catalog, project: Id) -> Result<&Path> {
    let survey = catalog.survey();
    let folder = survey.projects.get(&project).and_then(|project| project.folder.as_deref());
    let folder = folder.ok_or(Refusal::NoProject)?;
    // A repository of dotfiles is no project's.
    let top = git::root(folder).filter(|root| !survey.home_folder.starts_with(root)).unwrap_or(folder);
    if !top.is_dir() || survey.home_folder.starts_with(top) {
        return Err(Refusal::invalid("project-folder", &top.to_string_lossy()));
    }
    Ok(top)
}

/// Where an agent must start to be given a file. None for one in an agent's own folder.
fn folder_served_by(survey: &Survey, file: &RuleFile) -> Option<PathBuf> {
    if home_around(survey, &file.store.path).is_some() {
        return None;
    }
    let is_in_tools_folder = disk::relative(&file.path, &file.store.path).starts_with('.');
    let subfolder = file.path.parent().filter(|_| !is_in_tools_folder);
    Some(subfolder.unwrap_or(&file.store.path).into())
}

/// The file that each agent names, once each.
fn wanted_files(catalog: &Catalog, trial: &Trial, agents: &[&dyn Agent]) -> Result<Vec<RuleFile>> {
    let mut files: Vec<RuleFile> = Vec::new();
    for path in agents.iter().filter_map(|agent| trial.file_wanted_by(*agent)) {
        let Some(folder) = trial.folder.or(home_around(trial.survey, &path)) else { continue };
        let file = file_in(catalog, folder, trial.folder.is_some(), path.clone())?;
        if files.iter().all(|known| disk::real(&known.path) != disk::real(&file.path)) {
            files.push(file);
        }
    }
    Ok(files)
}

impl Placement {
    pub fn find(catalog: &Catalog, scope: &RuleScope, rule: &NewRule, words: &Words) -> Result<Self> {
        let survey = catalog.survey();
        let (folder, named) = match scope {
            RuleScope::Repo { project } => (Some(repository(catalog, *project)?.to_owned()), None),
            RuleScope::Everywhere => (None, None),
            RuleScope::File(path) => {
                let file = named_file(catalog, path)?;
                (folder_served_by(survey, &file), Some(file))
            }
        };
        let trial =
            Trial { survey, home: survey.home_for(folder.as_deref()), folder: folder.as_deref(), rule };
        let agents = installed(survey);
        let files = match named {
            Some(file) => vec![file],
            None => wanted_files(catalog, &trial, &agents)?,
        };
        let (told, untold) = agents.iter().partition(|agent| trial.tells(**agent, &files));
        let mut placement = Self { files, folder: folder.clone(), told, untold, remarks: Vec::new() };
        match (scope, placement.told.is_empty()) {
            // The person has chosen one file, and so does not mean every agent. It may be one that loads on demand.
            (RuleScope::File(_), true) => placement.remarks.push(Phrase::new("rules-told-nobody")),
            (RuleScope::File(_), false) => {}
            (_, true) => return Err(placement.why_unread(&trial)),
            (_, false) => {
                placement.name_untold(&trial);
                placement.drop_needless(&trial);
            }
        }
        for agent in agents {
            placement.lead_to_displaced(&trial, agent, words);
        }
        Ok(placement)
    }

    fn why_untold(&self, trial: &Trial, agent: &dyn Agent) -> Option<Phrase> {
        let (path, why) = trial.obstacle(agent, &self.files)?;
        let phrase = Phrase::new("rules-untold-because").with("agent", agent.name());
        Some(phrase.with("file", disk::name(&path)).with("cause", why))
    }

    fn why_unread(&self, trial: &Trial) -> Refusal {
        match self.untold.iter().find_map(|agent| self.why_untold(trial, *agent)) {
            Some(why) => Refusal::Invalid { why },
            None => Refusal::invalid("rule-unread", ""),
        }
    }

    fn name_untold(&mut self, trial: &Trial) {
        for &agent in &self.untold {
            let works_in_projects = agent.instructions().is_some_and(|it| !it.names().in_project.is_empty());
            if self.folder.is_some() && !works_in_projects {
                continue;
            }
            let key =
                if trial.file_wanted_by(agent).is_some() { "rules-untold" } else { "rules-untold-no-file" };
            let remark =
                self.why_untold(trial, agent).unwrap_or_else(|| Phrase::new(key).with("agent", agent.name()));
            self.remarks.push(remark);
        }
    }

    /// Drops each file without which the same agents are told, such as a `CLAUDE.md` that imports `AGENTS.md`.
    fn drop_needless(&mut self, trial: &Trial) {
        // A file that would have to be made is the first to go.
        self.files.sort_by_key(|file| !file.path.exists());
        for nth in (0..self.files.len()).rev() {
            let mut fewer = self.files.clone();
            fewer.remove(nth);
            if self.told.iter().all(|agent| trial.tells(*agent, &fewer)) {
                self.files = fewer;
            }
        }
    }

    /// Begins a new file with a line that leads to each file which it hides from an agent.
    fn lead_to_displaced(&mut self, trial: &Trial, agent: &dyn Agent, words: &Words) {
        for hidden in trial.displaced(agent, &self.files) {
            let mut key = "rules-displaces";
            for file in self
                .files
                .iter_mut()
                .filter(|file| !file.path.exists() && hidden.starts_with(&file.store.path))
            {
                let name = disk::relative(&hidden, &file.store.path);
                let line = words.say(&Phrase::new("rules-see-also").with("file", name)) + "\n";
                if !file.opening.contains(&line) {
                    file.opening.push_str(&line);
                }
                key = "rules-displaces-and-leads";
            }
            self.remarks.push(Phrase::new(key).with("agent", agent.name()).with("file", disk::name(&hidden)));
        }
    }

    /// Whether others get a file through git, as they do one in a team's repository or among published dotfiles.
    pub fn tracked_file(&self) -> Option<&RuleFile> {
        self.files.iter().find(|file| {
            let real = disk::real(&file.path);
            real.parent().is_some_and(|folder| git::tracks(folder, &real))
        })
    }
}
