//! Which folder each daily entry that came through Memtend was written in.
//!
//! An entry names its project only by the last part of the folder, which `clientA/app` and `clientB/app` share.
//! So Memtend keeps a file of its own, with a line for each entry: its id, a tab and the folder. It holds no text.
//! The last line about an entry counts.

use std::collections::HashMap;
use std::io::Write;
use std::path::{Path, PathBuf};

use crate::disk::{self, Node, platform};
use crate::model::{At, Id, Result};

const FILE: &str = "daily-authors.tsv";

pub fn record(data: &Path, entries: &[Id], folder: &Path) -> Result<()> {
    let path = data.join(FILE);
    let lines: String = entries.iter().map(|entry| format!("{entry}\t{}\n", folder.display())).collect();
    let mut file = platform::private_file().create(true).append(true).open(&path).at(&path)?;
    file.write_all(lines.as_bytes()).at(&path)
}

/// The folder that each entry was written in.
pub fn read(data: &Path) -> Result<HashMap<Id, PathBuf>> {
    let (node, _) = Node::read_through(&data.join(FILE), disk::TRACK_LIMIT)?;
    let mut folders = HashMap::new();
    for line in node.decoded().lines() {
        if let Some((entry, folder)) = line.split_once('\t')
            && let Ok(entry) = entry.parse()
        {
            folders.insert(entry, folder.into());
        }
    }
    Ok(folders)
}

/// By folder, the entries that were written in it.
pub fn by_folder(data: &Path) -> Result<HashMap<PathBuf, Vec<Id>>> {
    let mut entries = HashMap::<PathBuf, Vec<Id>>::new();
    for (entry, folder) in read(data)? {
        entries.entry(folder).or_default().push(entry);
    }
    Ok(entries)
}

/// An entry's id follows its text, so an edited entry needs a line of its own.
pub fn follow_edits(data: &Path, edits: &[(Id, Id)]) -> Result<()> {
    if edits.is_empty() {
        return Ok(());
    }
    let folders = read(data)?;
    for (before, after) in edits {
        if let Some(folder) = folders.get(before) {
            record(data, &[*after], folder)?;
        }
    }
    Ok(())
}

/// Keeps a project's entries from whatever takes its old folder next.
pub fn follow_move(data: &Path, old: &Path, new: &Path) -> Result<()> {
    for (folder, entries) in by_folder(data)? {
        if let Ok(below) = folder.strip_prefix(old) {
            record(data, &entries, &new.join(below).components().collect::<PathBuf>())?;
        }
    }
    Ok(())
}
