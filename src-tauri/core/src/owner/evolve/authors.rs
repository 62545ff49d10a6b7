//! Which folder each daily entry that came through Memtend was written in.
//!
//! An entry names its project only by the last part of the folder, which `clientA/app` and `clientB/app` share.
//! So Memtend keeps a file of its own, with a line for each entry: its id, a tab and the folder. It holds no text.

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

/// By folder, the entries that were written in it.
pub fn read(data: &Path) -> Result<HashMap<PathBuf, Vec<Id>>> {
    let (node, _) = Node::read_through(&data.join(FILE), disk::TRACK_LIMIT)?;
    let mut entries = HashMap::<PathBuf, Vec<Id>>::new();
    for line in node.decoded().lines() {
        if let Some((entry, folder)) = line.split_once('\t')
            && let Ok(entry) = entry.parse()
        {
            entries.entry(folder.into()).or_default().push(entry);
        }
    }
    Ok(entries)
}
