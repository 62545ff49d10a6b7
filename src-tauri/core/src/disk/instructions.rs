//! Following instruction files on the disk: folders of rules, and imports.

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};

use walkdir::WalkDir;

use super::{is_inside, real};

/// No folder of rules is deeper than this, so a link into a large tree costs little.
const DEEPEST: usize = 8;

#[derive(Default)]
pub struct Tree {
    pub files: Vec<PathBuf>,
    pub folders: Vec<PathBuf>,
}

/// The files with an ending below `folder`, in the order that the disk gives them. Links are followed, but no folder
/// outside `boundary` is entered.
pub fn files_below(folder: &Path, ending: &str, boundary: Option<&Path>) -> Tree {
    let may_enter = |path: &Path| boundary.is_none_or(|boundary| is_inside(path, boundary));
    let mut tree = Tree::default();
    let walk = WalkDir::new(folder).follow_links(true).max_depth(DEEPEST).into_iter();
    for entry in walk.filter_entry(|entry| !entry.file_type().is_dir() || may_enter(entry.path())).flatten() {
        if entry.file_type().is_dir() {
            tree.folders.push(entry.into_path());
        } else if entry.path().to_str().is_some_and(|path| path.ends_with(ending)) {
            tree.files.push(entry.into_path());
        }
    }
    tree
}

/// The file that `importer` means by `written`. A link's imports start from where the link leads.
pub fn imported(importer: &Path, written: &str, home: &Path) -> Option<PathBuf> {
    if let Some(rest) = written.strip_prefix("~/") {
        return reached(home, rest);
    }
    let importer = if importer.is_symlink() { real(importer) } else { importer.into() };
    reached(importer.parent()?, written)
}

/// Where a path that a stranger may have written leads from `folder`. Nothing is looked up.
pub fn reached(folder: &Path, written: &str) -> Option<PathBuf> {
    // Looking for a file on another computer would connect to it.
    if written.starts_with("//") || written.contains('\\') {
        return None;
    }
    let mut path = PathBuf::new();
    for part in folder.join(written).components() {
        if part == Component::ParentDir {
            path.pop();
        } else {
            path.push(part);
        }
    }
    Some(path)
}

/// The nearest of `folder` and those above it that holds one of `markers`, or else `folder` itself.
pub fn marked_top<'a>(folder: &'a Path, markers: &[String]) -> &'a Path {
    folder.ancestors().find(|top| markers.iter().any(|marker| top.join(marker).exists())).unwrap_or(folder)
}

/// `name`, which is written with `/`, in `folder`, spelled as this system lists it.
pub fn joined(folder: &Path, name: &str) -> PathBuf {
    folder.join(name).components().collect()
}

/// Whether a name that a stranger may have written names something below the folder that it is joined to.
pub fn leads_down(name: &str) -> bool {
    !name.trim().is_empty() && Path::new(name).components().all(|part| matches!(part, Component::Normal(_)))
}

/// Those of some paths that only lead to another of them, as a `CLAUDE.md` that is a link to `AGENTS.md` does.
pub fn second_names(files: &[PathBuf]) -> HashSet<PathBuf> {
    let (links, plain): (Vec<&PathBuf>, Vec<&PathBuf>) = files.iter().partition(|file| file.is_symlink());
    if links.is_empty() {
        return HashSet::new();
    }
    let mut seen = HashSet::new();
    plain.into_iter().chain(links).filter(|file| !seen.insert(real(file))).cloned().collect()
}
