//! The names that instruction files have in a folder.

use std::path::Path;

use crate::disk;
use crate::engine::{Clues, Listing};
use crate::model::Reader;

/// In `rules/**/*.md`, what stands between the folder and the ending.
const ANY_FILE: &str = "/**/*";

#[derive(Default)]
pub struct FileNames {
    /// As [`crate::engine::agent::instructions::Names`] writes them.
    patterns: Vec<String>,
    caps: Vec<(String, Reader)>,
}

fn first_part(pattern: &str) -> &str {
    pattern.split('/').next().unwrap_or(pattern)
}

impl FileNames {
    pub fn add(&mut self, patterns: impl IntoIterator<Item = impl AsRef<str>>) {
        for pattern in patterns {
            if !self.patterns.iter().any(|known| known == pattern.as_ref()) {
                self.patterns.push(pattern.as_ref().into());
            }
        }
    }

    pub fn add_caps(&mut self, caps: impl IntoIterator<Item = (String, Reader)>) {
        self.caps.extend(caps);
    }

    /// The names of the files and folders that the patterns begin with.
    pub fn first_parts(&self) -> impl Iterator<Item = &str> {
        self.patterns.iter().map(|pattern| first_part(pattern))
    }

    pub fn contains(&self, name: &str) -> bool {
        self.patterns.iter().any(|pattern| match pattern.split_once(ANY_FILE) {
            Some((folder, ending)) => {
                Path::new(name).starts_with(folder) && name.ends_with(ending) && !name.contains("/../")
            }
            None => pattern == name,
        })
    }

    /// Whether `name` is like `web/AGENTS.md`. Hidden folders and other people's packages hold no part of a project.
    pub fn is_for_subfolder(&self, name: &str) -> bool {
        let Some((folder, file)) = name.rsplit_once('/') else { return false };
        let is_foreign = |part: &str| part.starts_with('.') || matches!(part, "" | "node_modules" | "vendor");
        file.ends_with(".md")
            && self.patterns.iter().any(|pattern| pattern == file)
            && !folder.split('/').any(is_foreign)
    }

    pub fn readers_of<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Reader> {
        self.caps.iter().filter(move |(capped, _)| capped == name).map(|(_, reader)| reader)
    }

    /// Those of the patterns that something in `folder` may fit, found with one look at it. None if it is not there.
    fn begun_in(&self, folder: &Path) -> Option<Vec<&str>> {
        let mut begun = Vec::new();
        for entry in std::fs::read_dir(folder).ok()?.flatten() {
            let name = entry.file_name();
            begun.extend(
                self.patterns.iter().map(String::as_str).filter(|pattern| name == first_part(pattern)),
            );
        }
        Some(begun)
    }

    /// The files and folders of rules that `folder` has, by name. None if it is not there.
    pub fn present_in(&self, folder: &Path, clues: &mut Clues) -> Option<Vec<&str>> {
        let Some(mut present) = self.begun_in(folder) else {
            clues.paths.push(folder.into());
            return None;
        };
        // This has the folder watched. `Clues::names` then covers the other names.
        clues.paths.extend(self.first_parts().next().map(|name| folder.join(name)));
        for name in &mut present {
            *name = name.split_once(ANY_FILE).map_or(*name, |(rules, _)| rules);
        }
        present.retain(|name| !name.contains('/') || clues.exists(&folder.join(name)));
        Some(present)
    }

    pub fn list(&self, folder: &Path, boundary: Option<&Path>) -> Listing {
        let mut listing = Listing { folders: vec![folder.into()], ..Listing::default() };
        for pattern in self.begun_in(folder).unwrap_or_default() {
            if let Some((rules, ending)) = pattern.split_once(ANY_FILE) {
                let tree = disk::files_below(&disk::joined(folder, rules), ending, boundary);
                listing.files.extend(tree.files);
                listing.folders.extend(tree.folders);
                listing.folders.push(disk::joined(folder, rules));
            } else {
                let single = Listing::of_files([disk::joined(folder, pattern)]);
                listing.files.extend(single.files);
                listing.folders.extend(single.folders);
            }
        }
        listing.folders.sort();
        listing.folders.dedup();
        listing
    }
}
