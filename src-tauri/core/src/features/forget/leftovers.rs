//! Finding what will still hold the words, outside the memory files that Forget can change.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use walkdir::WalkDir;

use super::clues::Clues;
use super::report::{Left, Reason};
use super::stores::StoreChanges;
use super::subject::Subject;
use crate::disk::{self, Node, git, platform};
use crate::engine::OpenStore;
use crate::engine::catalog::Catalog;
use crate::engine::history::History;
use crate::model::Role;

/// Stores are meant to be flat. This bounds the cost of one that was pinned on a large folder.
const DEPTH: usize = 8;

/// The files that may hold a copy of a store's text. None of them is a file of credentials, which is never opened.
fn files_near(open_store: &OpenStore, unreadable: &mut Vec<PathBuf>) -> Vec<PathBuf> {
    let store = &open_store.store;
    let mut files = Vec::new();
    // Such a store is a few files in a folder that is not its own: an agent's home, a project or a workspace.
    if matches!(store.role, Role::Instructions | Role::Generated) {
        let own = open_store.format.list(store).files;
        if store.role == Role::Instructions {
            files.extend(own.iter().flat_map(|file| files_around(file, disk::name(file), unreadable)));
        }
        files.extend(own);
    } else {
        let stem = store.path.file_stem().unwrap_or_default().to_string_lossy();
        files = files_around(&store.path, &stem, unreadable);
    }
    files.retain(|file| !disk::is_secret(file) && !disk::leads_to_secret(file));
    files
}

/// Every file in a folder or, if `path` is one file, those beside it that have `stem` in their names.
/// What cannot be listed goes to `unreadable`.
fn files_around(path: &Path, stem: &str, unreadable: &mut Vec<PathBuf>) -> Vec<PathBuf> {
    let is_folder = path.is_dir();
    let mut roots = vec![path.to_owned()];
    if path.is_symlink() && !is_folder {
        roots.push(disk::real(path));
    }
    let mut files = Vec::new();
    for root in roots {
        let walk = match root.parent() {
            Some(folder) if !is_folder => WalkDir::new(folder).max_depth(1),
            _ => WalkDir::new(&root).max_depth(DEPTH),
        };
        let is_wanted = |entry: &walkdir::DirEntry| {
            let name = entry.file_name().to_string_lossy();
            entry.depth() == 0
                || name != ".git" && name != "node_modules" && (is_folder || name.contains(stem))
        };
        for entry in walk.into_iter().filter_entry(is_wanted) {
            match entry {
                Ok(entry) if entry.file_type().is_file() || entry.path().is_file() => {
                    files.push(entry.into_path())
                }
                Ok(_) => {}
                Err(error) => {
                    let kind = error.io_error().map(std::io::Error::kind);
                    if !matches!(kind, Some(ErrorKind::NotFound | ErrorKind::NotADirectory)) {
                        unreadable.extend(error.path().map(Path::to_owned));
                    }
                }
            }
        }
    }
    files
}

pub fn find(
    catalog: &Catalog,
    history: &History,
    subject: &Subject,
    clues: &Clues,
    stores: &StoreChanges,
) -> Vec<Left> {
    let survey = catalog.survey();
    let mut left: BTreeMap<PathBuf, Reason> =
        stores.left.iter().map(|(path, (reason, _))| (path.clone(), *reason)).collect();
    let changed: HashSet<&Path> = stores.changes.iter().map(|change| &*change.path).collect();
    let mut searched: HashSet<&Path> = changed.clone();
    let mut others = BTreeMap::<PathBuf, Reason>::new();
    let mut unreadable = Vec::new();
    for open_store in survey.open_stores().iter().filter(|open_store| open_store.store.role != Role::Settings)
    {
        if open_store.is_offline() {
            unreadable.push(open_store.store.path.clone());
            continue;
        }
        if open_store.found {
            searched.extend(catalog.paths(open_store));
        }
        let mut files = files_near(open_store, &mut unreadable);
        if open_store.store.hidden {
            files.extend(open_store.format.list(&open_store.store).files);
        }
        for path in files {
            if open_store.store.hidden && open_store.format.holds(&open_store.store, &path)
                || survey.hides(&path)
            {
                others.insert(path, Reason::Hidden);
            } else {
                others.entry(path).or_insert(Reason::OtherFile);
            }
        }
    }
    // Removing a link leaves what it leads to.
    for item in subject.removed.iter().filter(|item| item.kind.is_file()) {
        if item.path.is_symlink()
            || item.path.parent().is_some_and(|folder| folder.is_symlink() && changed.contains(folder))
        {
            others.insert(disk::real(&item.path), Reason::OtherFile);
        }
    }
    others.retain(|path, _| !searched.contains(&**path));
    let holding =
        others.par_iter().filter_map(|(path, reason)| match Node::read_through(path, disk::TRACK_LIMIT) {
            Ok((node, _)) => clues.are_near_file(&node).then(|| (path.clone(), *reason)),
            Err(_) => Some((path.clone(), Reason::Unreadable)),
        });
    left.extend(holding.collect::<Vec<_>>());
    left.extend(unreadable.into_iter().map(|path| (path, Reason::Unreadable)));

    let hard_links = changed.iter().filter(|path| platform::has_other_names(path));
    left.extend(hard_links.map(|path| (path.to_path_buf(), Reason::HardLink)));

    let deleted: HashSet<&Path> =
        stores.changes.iter().filter(|change| change.after.is_absent()).map(|change| &*change.path).collect();
    for path in searched.iter().copied().chain(others.keys().map(PathBuf::as_path)) {
        if !deleted.contains(path) && clues.quotes.are_in(disk::name(path)) {
            left.entry(path.into()).or_insert(Reason::FileName);
        }
    }

    let homes = changed.iter().copied().chain(subject.wordings.iter().map(|item| &*item.path));
    let homes: BTreeSet<&Path> = homes.collect();
    let folders: BTreeSet<PathBuf> = homes
        .into_iter()
        .flat_map(|path| [path.into(), disk::real(path)])
        .filter_map(|path| path.parent().map(Path::to_owned))
        .collect();
    left.extend(folders.iter().filter_map(|folder| Some((git::root(folder)?.join(".git"), Reason::Git))));
    left.extend(history.set_aside_files().into_iter().map(|file| (file, Reason::OldHistory)));
    left.into_iter().map(|(path, reason)| Left { path, reason }).collect()
}
