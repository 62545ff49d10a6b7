//! Where a project's memory goes when the project has moved, or comes from another machine.

use std::path::{Path, PathBuf};

use super::memory::INDEX;
use super::stores::MARKER;
use super::{Gemini, RULES};
use crate::engine::discovery::folder_name;
use crate::engine::{Stray, Survey};
use crate::model::{Role, Store};

/// Gemini's folder of memory for a project that it has been started in.
fn memory_of<'a>(survey: &'a Survey, folder: &Path) -> Option<&'a Path> {
    let is_its = |store: &&Store| {
        store.is_owned_by(&Gemini)
            && store.role == Role::ProjectFacts
            && store.project_folder() == Some(folder)
    };
    survey.listed().find(is_its)?.path.parent()
}

/// Gemini looks through its markers for a folder that is new to it. So rewriting one brings along the memory, the
/// inbox and the chats, and breaks none of the full paths in them.
pub fn marker(store: &Store, new_folder: &Path, survey: &Survey) -> Option<PathBuf> {
    let memory = store.path.ancestors().find(|folder| folder.ends_with("memory"))?;
    let marker = memory.with_file_name(MARKER);
    (marker.is_file() && memory_of(survey, new_folder).is_none()).then_some(marker)
}

/// The name that Gemini gives its folder for a project, unless another has it.
fn slug(folder: &str) -> String {
    let name = folder_name(folder, 1).to_lowercase();
    let words: Vec<&str> =
        name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "project".into() } else { words.join("-") }
}

pub fn place(stray: &Stray) -> Option<Store> {
    let folder = stray.folder()?;
    let kept_in = super::home(stray.home).join("tmp").join(slug(folder));
    let memory = match memory_of(stray.survey, Path::new(folder)) {
        Some(memory) => memory.to_owned(),
        None if kept_in.join(MARKER).exists() => return None,
        None => kept_in.join("memory"),
    };
    let path = match stray.like.role {
        Role::ProjectFacts => memory.join(if stray.like.path.ends_with(RULES) { RULES } else { INDEX }),
        Role::Documents => memory,
        _ => return None,
    };
    Some(Store { label: stray.like.label.clone(), ..stray.store(path) })
}
