//! The few facts about a repository that owners go by. They are read from its files, since
//! running git in a stranger's checkout, once for each of hundreds of projects, is neither safe nor quick.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::hint;

/// The nearest of `folder` and its ancestors that holds `.git`.
pub fn root(folder: &Path) -> Option<&Path> {
    folder.ancestors().filter(|folder| folder.is_absolute()).find(|folder| folder.join(".git").exists())
}

/// The checkout's own git folder, and the one that it shares with its other worktrees.
fn folders(folder: &Path) -> Option<(PathBuf, PathBuf)> {
    let root = root(folder)?;
    let pointer = hint(&root.join(".git"));
    let own =
        root.join(pointer.as_ref().and_then(|text| text.strip_prefix("gitdir:")).map_or(".git", str::trim));
    let common = hint(&own.join("commondir")).map_or(own.clone(), |path| own.join(path.trim()));
    Some((own, common))
}

/// The folder of the main checkout, which a worktree shares its Claude Code memory with.
pub fn main_checkout(folder: &Path) -> Option<PathBuf> {
    let common = super::real(&folders(folder)?.1);
    if common.ends_with(".git") {
        common.parent().map(PathBuf::from)
    } else {
        root(folder).map(PathBuf::from)
    }
}

/// None outside git and on a detached head.
pub fn branch(folder: &Path) -> Option<String> {
    Some(hint(&folders(folder)?.0.join("HEAD"))?.trim().strip_prefix("ref: refs/heads/")?.into())
}

/// The local branches, the checked-out one first.
pub fn branches(folder: &Path) -> Vec<String> {
    let Some((_, common)) = folders(folder) else { return Vec::new() };
    let heads = common.join("refs/heads");
    let loose =
        walkdir::WalkDir::new(&heads).into_iter().flatten().filter(|entry| entry.file_type().is_file());
    let mut names: BTreeSet<String> = loose.map(|entry| super::relative(entry.path(), &heads)).collect();
    let packed = hint(&common.join("packed-refs")).unwrap_or_default();
    names.extend(packed.lines().filter_map(|line| Some(line.split_once(" refs/heads/")?.1.into())));
    let current = branch(folder);
    names.retain(|name| Some(name) != current.as_ref());
    current.into_iter().chain(names).collect()
}

/// The URL of `origin`, or else of the first remote.
pub fn remote(folder: &Path) -> Option<String> {
    let config = hint(&folders(folder)?.1.join("config"))?;
    let mut remote = None;
    let urls = config.lines().map(str::trim).filter_map(|line| {
        if line.starts_with('[') {
            remote = line.strip_prefix("[remote \"").and_then(|rest| rest.split('"').next());
        }
        let (_, url) = line.split_once('=').filter(|(key, _)| key.trim() == "url")?;
        Some((remote?, url.trim().trim_matches('"')))
    });
    urls.min_by_key(|(name, _)| (*name != "origin", *name)).map(|(_, url)| url.into())
}
