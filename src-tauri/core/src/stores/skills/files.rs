//! The folder that a skill is, and what it holds.

use std::path::{Path, PathBuf};

use crate::disk;
use crate::engine::StoreTransaction;
use crate::model::{Id, Item, Kind, Refusal, Result};
use crate::text::{links, manifest};

/// What tools leave in a skill's folder, and nobody reads or edits.
const CLUTTER: [&str; 4] = [".git", ".venv", "__pycache__", "node_modules"];

/// A file that a person may want to read or edit.
pub struct OwnFile {
    pub id: Id,
    /// From the skill's folder.
    pub name: String,
    pub path: PathBuf,
}

/// The name that a skill has by its place: its folder's, or a loose file's own.
pub fn folder_name(path: &Path) -> &str {
    folder_around(path).map_or(links::stem(disk::name(path)), disk::name)
}

fn folder_around(path: &Path) -> Option<&Path> {
    if disk::name(path).eq_ignore_ascii_case(manifest::FILE) { path.parent() } else { None }
}

pub fn folder_of(item: &Item) -> Option<&Path> {
    folder_around(&item.path)
}

/// Everything that a skill holds, `SKILL.md` first. Links are not followed.
pub fn files_of(item: &Item) -> Vec<PathBuf> {
    files_around(&item.path)
}

fn files_around(main: &Path) -> Vec<PathBuf> {
    let inside = folder_around(main)
        .into_iter()
        .flat_map(|folder| walkdir::WalkDir::new(folder).min_depth(1).sort_by_file_name());
    let others = inside.flatten().map(|entry| entry.into_path()).filter(|path| path != main);
    [main.to_path_buf()].into_iter().chain(others).collect()
}

pub(super) fn is_folder(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|metadata| metadata.is_dir())
}

/// Removes the skill whose `SKILL.md` is at `main`, with all that it holds. Deleting a link spares its target.
pub fn remove(transaction: &mut StoreTransaction, main: &Path) -> Result<()> {
    let folder = folder_around(main);
    if let Some(link) = folder.filter(|folder| folder.is_symlink()) {
        return transaction.remove(link);
    }
    for path in files_around(main).into_iter().chain(folder.map(PathBuf::from)) {
        if is_folder(&path) {
            transaction.files.set_folder(transaction.store.id, &path, false)
        } else {
            transaction.remove(&path)?
        }
    }
    Ok(())
}

/// `SKILL.md` first.
pub fn own_files(item: &Item) -> Vec<OwnFile> {
    let folder = item.path.parent().unwrap_or(&item.path);
    let named = files_of(item).into_iter().map(|path| (disk::relative(&path, folder), path));
    let own =
        named.filter(|(name, path)| !name.split('/').any(|part| CLUTTER.contains(&part)) && !is_folder(path));
    own.map(|(name, path)| OwnFile { id: Id::of(&name), name, path }).collect()
}

/// The file with that id, or else `SKILL.md`.
pub fn own_file(item: &Item, id: Option<Id>) -> Result<OwnFile> {
    let files = if item.kind == Kind::Skill { own_files(item) } else { Vec::new() };
    let found = files.into_iter().find(|file| id.is_none_or(|id| id == file.id));
    found.ok_or_else(|| Refusal::NotFound { id: id.unwrap_or(item.id).into() })
}
