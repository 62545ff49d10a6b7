//! Looking a file up by the end of its path.

use std::collections::{HashMap, HashSet};

/// Paths by their last part, each with a value. The folders that they are in count as paths too.
pub struct Paths<T>(HashMap<String, Vec<(String, T)>>);

impl<T: Copy> Paths<T> {
    pub fn of<'a>(files: impl Iterator<Item = (&'a str, T)>) -> Self {
        let mut by_name = HashMap::<String, Vec<(String, T)>>::new();
        let mut seen = HashSet::new();
        for (file, value) in files {
            let folders = file.rmatch_indices('/').map(|(at, _)| &file[..at]);
            for path in [file].into_iter().chain(folders).take_while(|path| seen.insert(*path)) {
                by_name.entry(last_part(path).into()).or_default().push((path.into(), value));
            }
        }
        Self(by_name)
    }

    pub fn get(&self, path: &str) -> Option<&(String, T)> {
        self.0.get(last_part(path))?.iter().find(|(known, _)| known == path)
    }

    /// People name a file by the end of its path.
    pub fn ending_in(&self, name: &str) -> Vec<&(String, T)> {
        let is_it =
            |path: &str| path.strip_suffix(name).is_some_and(|rest| rest.is_empty() || rest.ends_with('/'));
        self.0.get(last_part(name)).into_iter().flatten().filter(|(path, _)| is_it(path)).collect()
    }
}

fn last_part(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}
