//! Which files make up a store: its memory files, and all that lies beside its notes or in its skills.

use std::collections::{BTreeMap, BTreeSet};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::Skipped;
use crate::disk::{self, git};
use crate::engine::OpenStore;
use crate::model::{Kind, Phrase, Refusal, Role, Store};
use crate::text::links;
use crate::text::manifest;

/// Folders that belong to a tool. They hold programs and settings that would run, so a backup may not bring them.
const TOOL_FOLDERS: [&str; 4] = [".git", "node_modules", ".venv", "__pycache__"];

fn is_tool_folder(name: &str) -> bool {
    // Windows ignores dots and spaces at the end of a name.
    let name = name.trim_end_matches(['.', ' ']);
    TOOL_FOLDERS.iter().any(|folder| folder.eq_ignore_ascii_case(name))
}

/// Whether a file that comes from elsewhere may be part of a skill, by its name from the store's folder.
pub fn may_be_in_skill(name: &str) -> bool {
    !name.split('/').any(is_tool_folder) && !disk::is_secret(Path::new(name))
}

/// Whether `path` is a file that a store other than one of skills may have.
pub fn belongs(OpenStore { store, format, .. }: &OpenStore, path: &Path) -> bool {
    if format.holds(store, path) {
        return true;
    }
    match path.strip_prefix(&store.path) {
        Ok(inside) if store.role.kind() == Kind::Note => {
            !inside.iter().any(|part| is_tool_folder(&part.to_string_lossy()))
        }
        // The files that a global one imports usually lie beside it.
        Ok(inside) if store.role == Role::Instructions && store.project.is_none() => {
            inside.components().count() == 1 && links::is_markdown(disk::name(path))
        }
        _ => false,
    }
}

/// What one look at a store found.
#[derive(Default)]
pub struct StoreFiles {
    pub files: BTreeSet<PathBuf>,
    /// What never travels.
    pub left_out: Vec<Skipped>,
    /// The folders that could not be listed, and why. While there is one, `files` may be incomplete.
    pub unlisted: BTreeMap<PathBuf, Phrase>,
}

impl StoreFiles {
    pub fn of(open_store: &OpenStore) -> Self {
        let listing = open_store.format.list(&open_store.store);
        let mut found = Self { files: listing.files.iter().cloned().collect(), ..Self::default() };
        for finding in listing.findings {
            if finding.kind == "dir-unreadable" {
                found.unlisted.insert(finding.path, finding.message);
            }
        }
        match open_store.store.role.kind() {
            Kind::Note => found.walk(&open_store.store.path),
            Kind::Skill => {
                let skills = listing.files.iter().filter(|path| path.ends_with(manifest::FILE));
                for folder in skills.filter_map(|path| path.parent()) {
                    found.walk(folder);
                }
            }
            Kind::Instructions => found.keep_own_instructions(&open_store.store),
            _ => {}
        }
        found
    }

    /// What a project's repository tracks is the team's, and git has it already.
    fn keep_own_instructions(&mut self, store: &Store) {
        self.files.retain(|file| store.project.is_none() || !git::tracks(&store.path, file));
        for file in self.files.extract_if(.., |file| !file.starts_with(&store.path)) {
            self.left_out.push(Skipped::new(file, Phrase::new("rules-backup-elsewhere")));
        }
    }

    /// The files in a folder, at any depth.
    pub fn under(folder: &Path) -> BTreeSet<PathBuf> {
        let mut found = Self::default();
        found.walk(folder);
        found.files
    }

    /// Links are not followed.
    fn walk(&mut self, folder: &Path) {
        let mut entries = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
        while let Some(entry) = entries.next() {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    let path = error.path().unwrap_or(folder);
                    if let Some(cause) = error.io_error().filter(|cause| cause.kind() != ErrorKind::NotFound)
                    {
                        self.unlisted.insert(path.into(), Refusal::io(path, cause).phrase());
                    }
                    continue;
                }
            };
            let (path, sort) = (entry.path(), entry.file_type());
            if is_tool_folder(disk::name(path)) {
                self.left_out.push(Skipped::new(path, Phrase::new("transfer-tool-folder")));
                if sort.is_dir() {
                    entries.skip_current_dir();
                }
            } else if sort.is_dir() || self.files.contains(path) {
                continue;
            } else if disk::is_secret(path) || sort.is_symlink() && disk::is_secret(&disk::real(path)) {
                self.left_out.push(Skipped::new(path, Phrase::new("transfer-credential-file")));
            } else if sort.is_file() || sort.is_symlink() {
                self.files.insert(entry.into_path());
            } else {
                self.left_out.push(Skipped::new(path, Refusal::NotAFile { path: path.into() }.phrase()));
            }
        }
    }
}
