//! Which files make up a store: its memory files, what its notes show, and all that its skills hold.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::disk;
use crate::format::skill;
use crate::model::Kind;
use crate::owner::{Shelf, is_passed_over};

/// A note store may be pinned on any folder, so of its other files only these go with it.
const ATTACHMENTS: [&str; 8] = ["md", "png", "jpg", "jpeg", "gif", "webp", "svg", "pdf"];
/// What tools make again, in a skill's folder.
const REBUILT: [&str; 4] = [".git", "node_modules", ".venv", "__pycache__"];

fn has_extension(path: &Path, among: &[&str]) -> bool {
    path.extension().is_some_and(|extension| among.iter().any(|one| extension.eq_ignore_ascii_case(one)))
}

/// Whether a file's name says that it holds a credential.
pub fn is_secret(path: &Path) -> bool {
    let name = disk::name(path).to_ascii_lowercase();
    let mut words = name.trim_start_matches('.').split('.');
    let stem = words.next().unwrap_or("");
    let is_data =
        words.next().is_none() || has_extension(path, &["json", "yaml", "yml", "toml", "ini", "txt"]);
    name.starts_with(".env") && !has_extension(path, &["example", "sample"])
        || matches!(&*name, ".npmrc" | ".netrc" | ".pypirc" | "id_rsa" | "id_ecdsa" | "id_ed25519")
        || is_data && matches!(stem, "credentials" | "secrets" | "token" | "auth")
        || has_extension(path, &["pem", "key", "p12", "pfx", "env"])
}

/// Whether `path` is a file that a store other than one of skills may have.
pub fn belongs(Shelf { store, keeper, .. }: &Shelf, path: &Path) -> bool {
    let is_shown = |inside: &Path| !inside.iter().any(|part| is_passed_over(&part.to_string_lossy()));
    let is_attached =
        || path.strip_prefix(&store.path).is_ok_and(is_shown) && has_extension(path, &ATTACHMENTS);
    keeper.holds(store, path) || store.role.kind() == Kind::Note && is_attached()
}

/// What is in a folder, at any depth, but for folders. Links are not followed.
pub fn walk(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let all = WalkDir::new(folder).min_depth(1).into_iter();
    let kept = all.filter_entry(|entry| !REBUILT.contains(&disk::name(entry.path()))).flatten();
    kept.filter(|entry| !entry.file_type().is_dir()).map(|entry| entry.into_path())
}

/// A store's files as they are now.
pub fn files(shelf: &Shelf) -> BTreeSet<PathBuf> {
    let listed = shelf.keeper.list(&shelf.store).files;
    let others: Vec<PathBuf> = match shelf.store.role.kind() {
        Kind::Note => walk(&shelf.store.path).filter(|path| belongs(shelf, path)).collect(),
        Kind::Skill => {
            let skills = listed.iter().filter(|path| path.ends_with(skill::FILE));
            skills.filter_map(|path| path.parent()).flat_map(walk).collect()
        }
        _ => Vec::new(),
    };
    listed.into_iter().chain(others).collect()
}
