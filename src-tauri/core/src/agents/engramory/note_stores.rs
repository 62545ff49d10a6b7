//! Memtend starts note stores in Engramory's layout, and checks strangers' notes by its rules.

use std::path::{Path, PathBuf};

use super::{Engramory, FOLDER, tool_reader};
use crate::agents::claude::Claude;
use crate::agents::folder::Folder;
use crate::disk;
use crate::engine::agent::note_stores::StartsNoteStores;
use crate::engine::{Agent, Agents};
use crate::model::Reader;
use crate::stores::notes::INDEX;
use crate::text::{frontmatter, links};

impl StartsNoteStores for Engramory {
    fn folder_name(&self) -> &'static str {
        FOLDER
    }

    /// Owners know their stores by what a sound one looks like, and the one to be checked may be far from that.
    fn claims(&self, agents: Agents, folder: &Path) -> bool {
        let files = disk::children(folder);
        let notes =
            || files.iter().filter(|file| links::is_markdown(disk::name(file)) && !file.ends_with(INDEX));
        let has = |file: &PathBuf, keys: &[&str]| {
            let text = disk::hint(file).unwrap_or_default();
            frontmatter::parse(&text).is_some_and(|front| keys.iter().all(|key| front.get(key).is_some()))
        };
        let undated = || {
            !notes().any(|note| has(note, &["created"]))
                && notes().any(|note| has(note, &["description", "type"]))
        };
        let is_project = [".git", ".claude", FOLDER].iter().any(|name| folder.join(name).exists());
        let has_notes = folder.join(INDEX).symlink_metadata().is_ok()
            || !is_project && (files.is_empty() || notes().next().is_some());
        match agents.recognising(folder).map(|owner| owner.id()) {
            Some(id) if id == Claude.id() => {
                has_notes && !undated() && !folder.iter().any(|part| part == ".claude" || part == "projects")
            }
            Some(id) => id == self.id() || id == Folder.id(),
            None => has_notes && folder.is_dir(),
        }
    }

    fn usual_reader(&self, var: &dyn Fn(&str) -> Option<String>) -> Reader {
        tool_reader(var)
    }
}
