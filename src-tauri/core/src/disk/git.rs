//! The few facts about a repository that owners go by. Those in plain text files are read from them, which is
//! quick for hundreds of projects. For the rest, [`output`] asks the person's own git.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use parking_lot::Mutex;

use super::{Stamp, hint, platform};

/// The nearest of `folder` and its ancestors that holds `.git`.
pub fn root(folder: &Path) -> Option<&Path> {
    folder.ancestors().filter(|folder| folder.is_absolute()).find(|folder| folder.join(".git").exists())
}

/// The checkout's own git folder, and the one that it shares with its other worktrees.
pub fn folders(folder: &Path) -> Option<(PathBuf, PathBuf)> {
    let root = root(folder)?;
    // In a worktree or a submodule, `.git` is a file that names the folder.
    let pointer = hint(&root.join(".git"));
    let named = pointer.as_ref().and_then(|text| text.strip_prefix("gitdir:"));
    let git_folder = root.join(named.map_or(".git", str::trim));
    let common = match hint(&git_folder.join("commondir")) {
        Some(path) => git_folder.join(path.trim()),
        None => git_folder.clone(),
    };
    Some((git_folder, common))
}

/// The folder of the main checkout, which a worktree shares its Claude Code memory with. A bare repository has
/// none, and its own folder stands in.
pub fn main_checkout(folder: &Path) -> Option<PathBuf> {
    let root = root(folder)?;
    let (git_folder, common) = folders(folder)?;
    // A worktree that was moved by hand is no longer the one that its repository knows.
    let has_moved = hint(&git_folder.join("gitdir"))
        .is_some_and(|back| super::real(&git_folder.join(back.trim())) != super::real(&root.join(".git")));
    if git_folder == common || has_moved {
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
    let (_, url) = remotes(folder).into_iter().min_by_key(|(name, _)| (name != "origin", name.clone()))?;
    Some(url)
}

/// The name and URL of each remote.
pub fn remotes(folder: &Path) -> Vec<(String, String)> {
    let config = folders(folder).and_then(|(_, common)| hint(&common.join("config"))).unwrap_or_default();
    let mut remote = None;
    let mut urls = Vec::new();
    for line in config.lines().map(str::trim) {
        if line.starts_with('[') {
            remote = line.strip_prefix("[remote \"").and_then(|rest| rest.split('"').next());
        }
        if let Some(name) = remote
            && let Some((key, url)) = line.split_once('=')
            && key.trim() == "url"
        {
            urls.push((name.to_owned(), url.trim().trim_matches('"').to_owned()));
        }
    }
    urls
}

/// What a git command that only reads prints in the checkout at `root`. None if git is missing or fails.
///
/// The checkout may be a stranger's, so nothing that its settings name is run, and nothing is fetched.
pub fn output(root: &Path, arguments: &[&str]) -> Option<String> {
    // Looked up first, since Windows would prefer a `git` that lies in the checkout.
    let mut git = Command::new(which::which("git").ok()?);
    git.args(["-c", "core.fsmonitor=false", "-c", "protocol.allow=never"])
        .args(arguments)
        .envs([("GIT_NO_LAZY_FETCH", "1"), ("GIT_ALLOW_PROTOCOL", ""), ("GIT_OPTIONAL_LOCKS", "0")])
        .current_dir(root)
        .stdin(Stdio::null());
    // A git hook that calls Memtend has these set for another repository.
    for variable in ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"] {
        git.env_remove(variable);
    }
    let output = platform::without_console(&mut git).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).into())
}

/// Changes whenever the set of tracked files may have. None outside git, and before anything is added.
pub fn index_stamp(folder: &Path) -> Option<Stamp> {
    Stamp::at(&folders(folder)?.0.join("index"))
}

/// The tracked files below `folder` that are `wanted`, which is given each one's path from there, with `/`.
pub fn tracked_below(folder: &Path, wanted: impl Fn(&str) -> bool) -> Vec<PathBuf> {
    let listed = output(folder, &["ls-files", "-z"]).unwrap_or_default();
    // The index may be a stranger's, in a folder that was unpacked and not cloned.
    let names = listed.split_terminator('\0').filter(|name| wanted(name) && super::leads_down(name));
    let mut files: Vec<PathBuf> = names.map(|name| super::joined(folder, name)).collect();
    // A file in conflict is listed for each side.
    files.dedup();
    files
}

/// Whether the repository around `folder` tracks `path`, something in it, or a link or submodule above it.
/// If git cannot say, it counts as tracked.
pub fn tracks(folder: &Path, path: &Path) -> bool {
    /// Each answer, with the stamp that the index had. A server asks at every call.
    static ANSWERS: Mutex<BTreeMap<Vec<PathBuf>, (Stamp, bool)>> = Mutex::new(BTreeMap::new());

    let Some(root) = root(folder) else { return false };
    let Some(index) = index_stamp(folder) else { return false };
    let real = super::real(path);
    let question = vec![root.into(), path.into(), real.clone()];
    if let Some(&(stamp, answer)) = ANSWERS.lock().get(&question)
        && stamp == index
    {
        return answer;
    }
    let mut names = BTreeSet::from([super::relative(path, root)]);
    if real.starts_with(super::real(root)) {
        names.insert(super::relative(&real, &super::real(root)));
    }
    let answer = names.iter().any(|name| index_lists(root, name).unwrap_or(true));
    ANSWERS.lock().insert(question, (index, answer));
    answer
}

/// Case is ignored, as it is on some disks.
fn index_lists(root: &Path, name: &str) -> Option<bool> {
    let top = name.split('/').next().unwrap_or(name);
    let listed = output(root, &["ls-files", "-z", "--", &format!(":(icase,literal){top}")])?.to_lowercase();
    let name = PathBuf::from(name.to_lowercase());
    let mut files = listed.split_terminator('\0');
    Some(files.any(|file| Path::new(file).starts_with(&name) || name.starts_with(file)))
}

#[test]
fn a_repository_that_keeps_its_refs_in_a_table_names_no_branch() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir_all(folder.path().join(".git/refs")).unwrap();
    std::fs::write(folder.path().join(".git/HEAD"), "ref: refs/heads/.invalid\n").unwrap();
    std::fs::write(folder.path().join(".git/refs/heads"), "").unwrap();
    assert_eq!((branch(folder.path()), branches(folder.path())), (None, Vec::new()));
}
