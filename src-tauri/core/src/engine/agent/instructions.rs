//! Which instruction files an agent reads: `CLAUDE.md`, `AGENTS.md`, folders of rules, and what those import.

use std::path::PathBuf;

pub use super::loading::{Given, Loading, Skipped, Source};
use crate::engine::{Discovery, Survey};
use crate::model::{Id, Reader};

pub trait Instructions: Sync {
    fn names(&self) -> Names;

    /// What depends on this machine. It runs at every start, so it reads at most the agent's own settings.
    fn find(&self, discovery: &mut Discovery) -> Whereabouts;

    /// Loads the files as the agent does when a conversation starts, in its order.
    fn load(&self, loading: &mut Loading);

    /// The file in which a new rule would be read and would hide no other file. It need not exist.
    /// `loaded` has been through [`Instructions::load`], and has no folder if the rule is for every project.
    fn rule_file(&self, loaded: &Loading) -> Option<PathBuf>;
}

/// Paths from a folder, with `/`. `rules/**/*.md` stands for the files with that ending at any depth.
#[derive(Clone, Copy, Default)]
pub struct Names {
    pub in_home: &'static [&'static str],
    pub in_project: &'static [&'static str],
}

#[derive(Default)]
pub struct Whereabouts {
    /// The agent's own folders, whether or not they exist.
    pub homes: Vec<PathBuf>,
    /// Further names that its settings give, in its homes and in projects.
    pub more_in_home: Vec<String>,
    pub more_in_project: Vec<String>,
    /// The names that it loads only so much of. These files get a gauge.
    pub caps_in_home: Vec<(String, Reader)>,
    pub caps_in_project: Vec<(String, Reader)>,
}

/// Where discovery looked for instruction files.
#[derive(Default)]
pub struct Folders {
    /// Each agent's own folders, after its id.
    pub homes: Vec<(&'static str, PathBuf)>,
    /// The ids that stores would have in the folders which had none.
    pub bare: Vec<Id>,
}

impl Folders {
    pub fn of(survey: &Survey) -> &Self {
        static NONE: Folders = Folders { homes: Vec::new(), bare: Vec::new() };
        survey.agent_data.first().unwrap_or(&NONE)
    }
}
