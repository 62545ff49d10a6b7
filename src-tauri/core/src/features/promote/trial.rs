//! Starting agents on files as they would be with a rule in them, to see who is really told.

use std::path::{Path, PathBuf};

use super::files::RuleFile;
use crate::disk::{self, Home};
use crate::engine::agent::instructions::Loading;
use crate::engine::{Agent, Survey};
use crate::model::Phrase;
use crate::stores::instructions::rules::NewRule;

pub struct Trial<'a> {
    pub survey: &'a Survey,
    pub home: Home,
    /// Where the agents start. Without one they load only what is global.
    pub folder: Option<&'a Path>,
    pub rule: &'a NewRule,
}

fn is_among(files: &[RuleFile], path: &Path) -> bool {
    let real = disk::real(path);
    files.iter().any(|file| disk::real(&file.path) == real)
}

impl Trial<'_> {
    fn start(&self, agent: &dyn Agent, files: &[RuleFile]) -> Loading<'_> {
        let mut loading = Loading::new(self.survey, &self.home, self.folder);
        for file in files {
            loading.planned.insert(disk::real(&file.path), file.with_rule(&file.text(), self.rule));
        }
        if let Some(reader) = agent.instructions() {
            reader.load(&mut loading);
        }
        loading
    }

    /// The file in which an agent would have the rule, if it has one for such rules.
    pub fn file_wanted_by(&self, agent: &dyn Agent) -> Option<PathBuf> {
        agent.instructions()?.rule_file(&self.start(agent, &[]))
    }

    pub fn tells(&self, agent: &dyn Agent, files: &[RuleFile]) -> bool {
        let given = self.start(agent, files).given;
        given.iter().any(|given| is_among(files, &given.path) && self.rule.is_in(&given.text))
    }

    /// Why an agent leaves out one of the files, or a part of it.
    pub fn obstacle(&self, agent: &dyn Agent, files: &[RuleFile]) -> Option<(PathBuf, Phrase)> {
        let skipped = self.start(agent, files).skipped.into_iter().find(|it| is_among(files, &it.path))?;
        Some((skipped.path, skipped.why))
    }

    /// The files that an agent stops loading because a new one comes first.
    pub fn displaced(&self, agent: &dyn Agent, files: &[RuleFile]) -> Vec<PathBuf> {
        let after = self.start(agent, files);
        let before = self.start(agent, &[]).given.into_iter();
        let lost = before.filter(|given| !after.has_given(&given.path) && !after.has_said(&given.text));
        lost.map(|given| given.path).collect()
    }
}
