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
pub fn folders(folder: &Path) -> Option<(PathBuf, PathBuf)> {
    let root = root(folder)?;
    let pointer = hint(&root.join(".git"));
    let own =
        root.join(pointer.as_ref().and_then(|text| text.strip_prefix("gitdir:")).map_or(".git", str::trim));
    let common = hint(&own.join("commondir")).map_or(own.clone(), |path| own.join(path.trim()));
    Some((own, common))
}

/// The folder of the main checkout, which a worktree shares its Claude Code memory with. A bare repository has
/// none, and its own folder stands in.
pub fn main_checkout(folder: &Path) -> Option<PathBuf> {
    let root = root(folder)?;
    let (own, common) = folders(folder)?;
    // A worktree that was moved by hand is no longer the one that its repository knows.
    let has_moved = hint(&own.join("gitdir"))
        .is_some_and(|back| super::real(&own.join(back.trim())) != super::real(&root.join(".git")));
    if own == common || has_moved {
        return Some(root.into());
    }
    let common = super::real(&common);
    if common.ends_with(".git") { common.parent().map(PathBuf::from) } else { Some(common) }
}

/// None outside git, on a detached head, and where refs are kept in a table, which leaves a placeholder here.
pub fn branch(folder: &Path) -> Option<String> {
    let head = hint(&folders(folder)?.0.join("HEAD"))?;
    head.trim().strip_prefix("ref: refs/heads/").filter(|name| *name != ".invalid").map(String::from)
}

/// The local branches, the checked-out one first.
pub fn branches(folder: &Path) -> Vec<String> {
    let Some((_, common)) = folders(folder) else { return Vec::new() };
    let heads = common.join("refs/heads");
    let loose = walkdir::WalkDir::new(&heads)
        .min_depth(1)
        .into_iter()
        .flatten()
        .filter(|entry| entry.file_type().is_file());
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

/// Whether the repository around `folder` tracks `path`, something in it, or a link or submodule above it.
/// An index that cannot be understood counts as tracking everything.
pub fn tracks(folder: &Path, path: &Path) -> bool {
    let (Some(root), Some((own, common))) = (root(folder), folders(folder)) else { return false };
    let names = [super::relative(path, root), super::relative(&super::real(path), &super::real(root))];
    let hash =
        if hint(&common.join("config")).is_some_and(|config| config.contains("= sha256")) { 32 } else { 20 };
    let concerns = |entry: &[u8]| {
        names.iter().map(String::as_bytes).any(|name| {
            let (short, long) = if name.len() < entry.len() { (name, entry) } else { (entry, name) };
            !entry.is_empty()
                && long[..short.len()].eq_ignore_ascii_case(short)
                && (short.is_empty()
                    || short.ends_with(b"/")
                    || matches!(long.get(short.len()), None | Some(b'/')))
        })
    };
    let is_index = |file: &PathBuf| file.ends_with("index") || super::name(file).starts_with("sharedindex.");
    super::children(&own).into_iter().filter(is_index).any(|index| {
        let read = super::Node::read_through(&index, super::TRACK_LIMIT).ok();
        read.and_then(|(node, _)| index_has(node.bytes(), hash, concerns)).unwrap_or(true)
    })
}

/// Whether any path in a git index, of version 2, 3 or 4, is a wanted one. None if it cannot be understood.
pub fn index_has(index: &[u8], hash: usize, wanted: impl Fn(&[u8]) -> bool) -> Option<bool> {
    let number = |at: usize| Some(u32::from_be_bytes(index.get(at..at + 4)?.try_into().ok()?));
    let version = number(4).filter(|version| index.starts_with(b"DIRC") && (2..=4).contains(version))?;
    let (mut start, mut path) = (12, Vec::new());
    for _ in 0..number(8)? {
        let flags = start + 40 + hash;
        let mut at = flags + if index.get(flags)? & 0x40 == 0 { 2 } else { 4 };
        // Version 4 says how much of the previous path to drop, seven bits to a byte.
        let mut dropped = path.len();
        if version == 4 {
            let length = index.get(at..)?.iter().take(4).position(|byte| byte & 0x80 == 0)? + 1;
            dropped =
                index[at..at + length].iter().fold(0, |sum, byte| (sum << 7) + usize::from(byte & 0x7f) + 1)
                    - 1;
            at += length;
        }
        let end = at + memchr::memchr(0, index.get(at..)?)?;
        path.truncate(path.len().checked_sub(dropped)?);
        path.extend(&index[at..end]);
        if wanted(&path) {
            return Some(true);
        }
        start = if version == 4 { end + 1 } else { start + (end + 1 - start).next_multiple_of(8) };
    }
    Some(false)
}

#[test]
fn a_repository_that_keeps_its_refs_in_a_table_names_no_branch() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir_all(folder.path().join(".git/refs")).unwrap();
    std::fs::write(folder.path().join(".git/HEAD"), "ref: refs/heads/.invalid\n").unwrap();
    std::fs::write(folder.path().join(".git/refs/heads"), "").unwrap();
    assert_eq!((branch(folder.path()), branches(folder.path())), (None, Vec::new()));
}
