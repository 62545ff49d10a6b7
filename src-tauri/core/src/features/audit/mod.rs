//! Audit: the person's own agent reads a project's memory against its code, and its verdicts become proposals.
//!
//! Two processes take part. The command or the app starts the agent ([`run`]). The agent starts `memtend mcp`, whose
//! two [`tools`] hand it one bundle at a time and take its reports. They meet in the ledger. In a chat there is only
//! the second process, and the person gives the agent the same [`prompt`].

mod bundle;
pub mod calls;
mod evidence;
mod ledger;
mod material;
pub mod plan;
mod process;
mod report;
pub mod run;
pub mod tools;

use std::path::Path;

pub use report::Report;

/// What the agent is asked to do.
pub fn prompt(folder: &Path) -> String {
    include_str!("prompt.txt").replace("{folder}", &folder.to_string_lossy())
}
