//! A store that needs a new place: its project has moved, or it comes from another machine's backup.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Survey;
use crate::disk::Home;
use crate::model::{Project, Store};

const SEPARATORS: [char; 2] = ['/', '\\'];

/// Where folders have gone: pairs of an old and a new prefix, each as its own system spells it.
#[derive(Clone, Debug, Default)]
pub struct Prefixes(Vec<(String, String)>);

fn is_windows(path: &str) -> bool {
    path.starts_with(r"\\") || path.get(1..2) == Some(":")
}

/// What follows `prefix` in `path`, if it ends where a folder's name does.
fn after<'a>(path: &'a str, prefix: &str) -> Option<&'a str> {
    let prefix = prefix.trim_end_matches(SEPARATORS);
    let (start, rest) = path.split_at_checked(prefix.len())?;
    let plain = |path: &str| path.to_lowercase().replace('/', "\\");
    let same = start == prefix || is_windows(prefix) && plain(start) == plain(prefix);
    (same && (rest.is_empty() || rest.starts_with(SEPARATORS))).then_some(rest)
}

impl Prefixes {
    /// The longest prefix that fits wins.
    pub fn new(pairs: impl IntoIterator<Item = (String, String)>) -> Self {
        let mut pairs = Vec::from_iter(pairs);
        pairs.sort_by_key(|(old, _)| std::cmp::Reverse(old.len()));
        Self(pairs)
    }

    /// Adds a pair for the paths that no earlier one fits.
    pub fn or(&mut self, old: &str, new: &Path) {
        self.0.push((old.into(), new.to_string_lossy().into()));
    }

    pub fn pairs(&self) -> &[(String, String)] {
        &self.0
    }

    pub fn apply(&self, path: &str) -> Option<String> {
        self.0.iter().find_map(|(old, new)| {
            let rest = match (after(path, old)?, is_windows(new)) {
                (rest, true) => rest.replace('/', "\\"),
                (rest, false) if is_windows(old) => rest.replace('\\', "/"),
                (rest, false) => rest.into(),
            };
            let moved = format!("{}{rest}", new.trim_end_matches(SEPARATORS));
            Some(if moved.is_empty() { new.clone() } else { moved })
        })
    }
}

/// The names along a path, whichever system spelled it.
pub fn path_parts(path: &str) -> Vec<&str> {
    path.split(SEPARATORS).filter(|part| !part.is_empty()).collect()
}

pub struct Stray<'a> {
    /// The store as it was. A backup may say anything, so its path is a description and never a destination.
    pub like: &'a Store,
    /// The project that it is to belong to.
    pub project: Option<Arc<Project>>,
    pub prefixes: &'a Prefixes,
    pub survey: &'a Survey,
    pub home: &'a Home,
}

impl Stray<'_> {
    /// The last names of its old path, if they are plain names on this system too.
    pub fn tail<const N: usize>(&self) -> Option<[&str; N]> {
        let tail: [&str; N] = *path_parts(self.like.path.to_str()?).last_chunk()?;
        tail.iter().all(|name| Path::new(name).file_name().is_some_and(|own| own == *name)).then_some(tail)
    }

    /// Its project's folder from now on.
    pub fn folder(&self) -> Option<&str> {
        self.project.as_ref()?.folder.as_ref()?.to_str()
    }

    /// The same, if it could be on this machine.
    pub fn local_folder(&self) -> Option<&Path> {
        self.folder().map(Path::new).filter(|folder| folder.is_absolute())
    }

    /// Of the folders that its owner looks in here, the one that it was in, or else the first.
    pub fn root(&self) -> Option<&Path> {
        let roots = &self.survey.agents.iter().find(|agent| agent.name == self.like.owner)?.looked_in;
        roots.iter().find(|root| self.like.path.starts_with(root)).or(roots.first()).map(|root| &**root)
    }

    pub fn store(&self, path: PathBuf) -> Store {
        Store { project: self.project.clone(), ..Store::new(&self.like.owner, self.like.role, path) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prefixes_end_at_a_folder_and_take_the_new_systems_separators() {
        let moved = |old: &str, new: &str, path| Prefixes::new([(old.into(), new.into())]).apply(path);
        assert_eq!(moved("/home/me/", "/Users/me", "/home/me/code/shop").unwrap(), "/Users/me/code/shop");
        assert_eq!(
            moved("/home/me", r"C:\Users\me", "/home/me/code/shop").unwrap(),
            r"C:\Users\me\code\shop"
        );
        assert_eq!(moved("c:/users/me", "/home/me", r"C:\Users\me\code\Shop").unwrap(), "/home/me/code/Shop");
        assert_eq!(moved("/home/me", "/Users/me", "/home/meg/shop"), None);
    }
}
