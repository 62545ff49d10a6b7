//! How an agent is told where Memtend's MCP server is, and how it behaves as that server's client.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::disk::Home;
use crate::disk::lock::Lock;
use crate::model::Phrase;

pub trait Connectable: Sync {
    /// The person has the agent if this folder exists.
    fn folder(&self, home: &Home) -> PathBuf;

    /// The files that connecting changes. The one that names the server comes first.
    fn files(&self, home: &Home) -> Vec<SettingsFile>;

    /// Files that the agent passes over now and may read later, which disconnecting cleans too.
    fn dormant_files(&self, _home: &Home) -> Vec<SettingsFile> {
        Vec::new()
    }

    /// The lock that the agent takes to change this file, if it is one of its settings files.
    fn lock(&self, _file: &Path) -> Option<Lock> {
        None
    }

    /// What the person must mend in this file before the agent will load it.
    fn obstacle_in(&self, _file: &Path) -> Option<Phrase> {
        None
    }

    fn habits(&self) -> ClientHabits {
        ClientHabits::default()
    }
}

pub struct SettingsFile {
    pub path: PathBuf,
    /// The file's text with Memtend in it or, given no launch, without. All else stays as it is.
    pub edit: fn(&str, Option<&Launch>) -> Result<String, Unreadable>,
}

#[derive(Clone, Copy, Default)]
pub struct ClientHabits {
    /// The name that it gives when it greets an MCP server.
    pub introduces_itself_as: Option<&'static str>,
    /// What its server needs on the command line, beyond what every client's does.
    pub server_arguments: &'static [&'static str],
    /// Connecting it installs hooks too, through which it can be briefed and reminded.
    pub has_hooks: bool,
    /// The most bytes of memory that it shows of one reply, if that is fewer than usual.
    pub reply_limit: Option<usize>,
    /// It asks the person before it calls a tool that is marked as overwriting.
    pub asks_before_overwriting: bool,
    pub passes_on: PassedVariables,
}

/// Which environment variables a client gives to the servers that it starts.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum PassedVariables {
    All,
    #[default]
    Some,
    /// Not even those that move its own folder.
    AlmostNone,
}

/// How a client starts Memtend.
pub struct Launch {
    pub program: String,
    pub server: Vec<String>,
    pub hook: Vec<String>,
    /// The names of all the variables that Memtend finds its way by.
    pub wanted_variables: Vec<&'static str>,
    /// The variables that move agents' folders, as the person has them set.
    pub variables: BTreeMap<String, PathBuf>,
}

/// Why a file is left alone. A parser's own message may quote a secret, so at most a line's number is kept.
pub enum Unreadable {
    Line(usize),
    Shape,
}
