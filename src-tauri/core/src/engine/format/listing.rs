//! The files that a store has on the disk.

use std::path::{Path, PathBuf};

use super::StoreFormat;
use crate::disk;
use crate::model::{Finding, Store};

#[derive(Clone, Debug, Default)]
pub struct Listing {
    pub files: Vec<PathBuf>,
    /// The folders in which a new file could belong to the store.
    pub folders: Vec<PathBuf>,
    pub findings: Vec<Finding>,
}

impl Listing {
    /// Those of some fixed files that exist.
    pub fn of_files(files: impl IntoIterator<Item = PathBuf>) -> Self {
        let mut listing = Self::default();
        for file in files {
            listing.folders.extend(file.parent().map(PathBuf::from));
            listing.files.extend(file.symlink_metadata().is_ok().then_some(file));
        }
        listing
    }

    /// The files that `format` holds under the store's folder, to a depth. Hidden folders are passed over.
    pub fn of_folder(format: &dyn StoreFormat, store: &Store, depth: usize, follow_links: bool) -> Self {
        Self::under(format, store, &store.path, depth, follow_links)
    }

    pub fn append(&mut self, mut other: Self) {
        self.files.append(&mut other.files);
        self.folders.append(&mut other.folders);
        self.findings.append(&mut other.findings);
    }

    /// The same as [`Listing::of_folder`], from any folder.
    pub fn under(
        format: &dyn StoreFormat,
        store: &Store,
        folder: &Path,
        depth: usize,
        follow_links: bool,
    ) -> Self {
        let mut listing = Self { folders: vec![folder.into()], ..Self::default() };
        let walk = walkdir::WalkDir::new(folder).min_depth(1).max_depth(depth).follow_links(follow_links);
        for entry in walk.into_iter().filter_entry(|entry| !is_passed_over(disk::name(entry.path()))) {
            match entry {
                // Such a name could be neither shown nor given back.
                Ok(entry) if entry.path().to_str().is_none() => {
                    let named = entry.path().parent().is_some_and(|parent| parent.to_str().is_some());
                    listing
                        .findings
                        .extend(named.then(|| {
                            Finding::issue("bad-name", Path::new(&*entry.path().to_string_lossy()))
                        }));
                }
                Ok(entry) if entry.file_type().is_dir() => {
                    listing.folders.extend((entry.depth() < depth).then(|| entry.into_path()));
                }
                Ok(entry) => {
                    listing.files.extend(format.holds(store, entry.path()).then(|| entry.into_path()))
                }
                Err(error) => match (error.path(), error.io_error()) {
                    (Some(path), Some(cause)) if cause.kind() != std::io::ErrorKind::NotFound => {
                        listing
                            .findings
                            .push(Finding::issue("dir-unreadable", path).with("cause", cause.to_string()));
                    }
                    _ => {}
                },
            }
        }
        listing
    }
}

pub fn is_passed_over(name: &str) -> bool {
    name.starts_with('.') || name == "node_modules"
}
