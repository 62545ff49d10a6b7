//! The disk: bounded reads, durable replacement, locks, and all that differs by platform.

pub mod checkout;
pub mod git;
mod home;
mod instructions;
pub mod launch;
pub mod lines;
pub mod lock;
pub mod log;
mod node;
pub mod platform;
pub mod private;
pub mod replace;
mod secret;
pub mod typing;

use std::fs;
use std::path::{Path, PathBuf};

pub use home::{Home, HomeVariable};
pub use instructions::{files_below, imported, joined, leads_down, marked_top, reached, second_names};
pub use node::{Digest, FileChange, Node, Stamp, digest};
pub use secret::{is_secret, leads_to_secret};

use crate::model::{self, At};

/// The most bytes of a note, a skill's file, an index or a settings file.
pub const NOTE_LIMIT: u64 = 4 << 20;
/// The most bytes of a track, a queue or a graph.
pub const TRACK_LIMIT: u64 = 256 << 20;
pub const SCRATCH_LIMIT: u64 = 512 << 10;

/// `path` with its links resolved, as far as it exists.
pub fn real(path: &Path) -> PathBuf {
    dunce::canonicalize(path).unwrap_or_else(|_| match (path.parent(), path.file_name()) {
        (Some(parent), Some(name)) => real(parent).join(name),
        _ => path.into(),
    })
}

/// A path as a person typed it, made absolute and plain. Links are resolved only if `..` calls for it.
pub fn absolute(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    if path.iter().any(|part| part == "..") { real(&path) } else { path.components().collect() }
}

/// Whether `path` is in `folder` once links are resolved.
pub fn is_inside(path: &Path, folder: &Path) -> bool {
    // Resolving a path looks at each of its parts, and only those below the folder can lead out of it.
    if let Some(below) = below(path, folder)
        && path.ancestors().zip(below.iter().rev()).all(|(part, name)| name != ".." && !part.is_symlink())
    {
        return true;
    }
    let path = real(path);
    path.starts_with(real(folder)) && !path.components().any(|part| part == std::path::Component::ParentDir)
}

pub fn name(path: &Path) -> &str {
    path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
}

/// [`Path::strip_prefix`], but quick where the two are spelled alike, as every listed file and its store are.
pub fn below<'a>(path: &'a Path, folder: &Path) -> Option<&'a Path> {
    if let Some(path) = path.to_str()
        && let Some(folder) = folder.to_str()
        && let Some(rest) = path.strip_prefix(folder)
        && let Some(rest) = rest.strip_prefix(std::path::MAIN_SEPARATOR)
        && Path::new(rest).is_relative()
    {
        return Some(Path::new(rest));
    }
    path.strip_prefix(folder).ok()
}

/// `path` from `folder`, with `/` on every platform, as links between notes spell it.
pub fn relative(path: &Path, folder: &Path) -> String {
    below(path, folder)
        .unwrap_or(path)
        .iter()
        .map(|part| part.to_string_lossy())
        .collect::<Vec<_>>()
        .join("/")
}

/// What a folder holds, in order, less what is hidden. A folder that cannot be listed holds nothing.
pub fn children(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries
        .map(|entry| entry.path())
        .filter(|path| path.to_str().is_some() && !name(path).starts_with('.'))
        .collect();
    paths.sort_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
    paths
}

/// A small file that only gives a hint, so that having none and failing to read it come to the same.
pub fn hint(path: &Path) -> Option<String> {
    let (node, _) = Node::read_through(path, NOTE_LIMIT).ok()?;
    let decoded = node.decoded();
    let text = crate::text::without_bom(&decoded);
    if text.is_empty() { None } else { Some(text.into()) }
}

pub fn remove_if_present(file: &Path) -> model::Result<()> {
    match fs::remove_file(file) {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => Ok(()),
        removed => removed.at(file),
    }
}

pub fn json_hint(path: &Path) -> serde_json::Value {
    hint(path).and_then(|text| crate::text::jsonl::parse(&text)).unwrap_or_default()
}
