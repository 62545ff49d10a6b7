//! Running an agent without a terminal, to audit a project's memory.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use super::connect::Launch;
use crate::disk::Home;
use crate::model::Result;

/// The name under which the agent knows Memtend's server during an audit.
pub const SERVER: &str = "memtend";

pub trait Auditing: Sync {
    /// The command that starts it.
    fn program(&self) -> &'static str;

    /// Whether it can be kept from reading outside the project, on this system.
    fn confines_reading(&self) -> bool;

    /// Makes `command` read a prompt from its input and print events, one JSON object to a line.
    ///
    /// The checkout may be a stranger's, and nobody is there to be asked. So the agent must be unable to write, must
    /// load no hooks, project settings or other servers, and must save no memory or conversation. Of the person's own
    /// settings it keeps only how they sign in and which model they use.
    fn configure(&self, command: &mut Command, setup: &AuditSetup) -> Result<()>;

    /// What an event says has gone wrong, if the audit cannot go on after it.
    fn trouble_in(&self, event: &Value) -> Option<Trouble>;
}

pub struct AuditSetup<'a> {
    pub home: &'a Home,
    /// The agent's own program, with links resolved.
    pub program: &'a Path,
    /// The empty folder that it is started in, so that it takes nothing of the checkout's for its own settings.
    pub start_folder: &'a Path,
    /// The folder that it may read.
    pub project: &'a Path,
    /// The files and folders in the project that it may not.
    pub kept_out: &'a [PathBuf],
    /// How to start the server that has the audit's two tools.
    pub launch: &'a Launch,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Trouble {
    SignedOut,
    /// With the agent's own words, which often say when the quota comes back.
    OutOfQuota(String),
    /// It could not start Memtend's server.
    NoServer,
    /// Its sandbox does not start, so it can read nothing.
    NoSandbox(String),
    Other(String),
}
