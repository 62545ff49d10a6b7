//! The pages in Codex's folder of memory.

use super::pipeline::{DIFF, HANDBOOK, Pipeline, SUMMARY};
use super::projects::{folder_in, folder_spelled};
use crate::disk::lock::Lock;
use crate::engine::StoreTransaction;
use crate::model::Result;
use crate::stores::documents::Collection;

const RAW: &str = "raw_memories.md";
const ROLLOUTS: &str = "rollout_summaries";
const EXTENSIONS: &str = "extensions";

/// The notes by which a person tells Codex what to remember, change or forget.
pub struct Notes(pub Pipeline);

/// Notes sort by their names, so the number keeps those of one second in order.
pub fn note_name(notes: &StoreTransaction, slug: &str) -> String {
    let number = notes.records.items(notes.store.id).len() + 1;
    format!("{}-{number:04}-{slug}.md", notes.now.datetime().strftime("%Y-%m-%dT%H-%M-%S"))
}

impl Collection for Notes {
    fn holds(&self, names: &[&str]) -> bool {
        names.len() == 1
    }

    fn lock(&self) -> Option<Lock> {
        self.0.lock()
    }

    fn folder(&self, text: &str) -> Option<String> {
        text.lines().find_map(|line| folder_in(line.strip_prefix("cwd:")?, self.0.user_home()))
    }

    fn file_name(&self, transaction: &StoreTransaction, slug: &str) -> String {
        note_name(transaction, slug)
    }

    fn check_free(&self) -> Result<()> {
        self.0.check_free()
    }
}

/// Whatever else people and models put there. Codex searches the whole folder, and learns from every change to it.
pub struct Pages(pub Pipeline);

impl Collection for Pages {
    fn holds(&self, names: &[&str]) -> bool {
        !matches!(names, [SUMMARY | HANDBOOK | RAW | DIFF] | [ROLLOUTS | EXTENSIONS | "skills", ..])
    }

    fn subfolders(&self) -> &'static [&'static str] {
        &[""]
    }

    fn lock(&self) -> Option<Lock> {
        self.0.lock()
    }

    fn check_free(&self) -> Result<()> {
        self.0.check_free()
    }
}

/// What Codex writes from its database, or its extensions from elsewhere, at every run.
pub struct Generated;

impl Collection for Generated {
    fn holds(&self, names: &[&str]) -> bool {
        matches!(names, [RAW] | [ROLLOUTS, _] | [EXTENSIONS, _, "resources", _, ..])
    }

    fn subfolders(&self) -> &'static [&'static str] {
        &[ROLLOUTS, EXTENSIONS]
    }

    /// A summary of one conversation begins with a few lines about it.
    fn folder(&self, text: &str) -> Option<String> {
        let mut head = text.lines().take_while(|line| !line.is_empty());
        head.find_map(|line| folder_spelled(line.strip_prefix("cwd:")?, None))
    }
}
