//! Copies that a sync tool or git left beside a store's files.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use crate::disk;
use crate::engine::catalog::{Catalog, Reading};
use crate::features::health::fix::Fix;
use crate::features::health::{Area, Diagnosis};
use crate::model::{Action, Can, Finding, Kind, Phrase, Severity, Store};
use crate::stores::notes::{INDEX, unarchived};
use crate::text::likeness::Shingles;
use crate::text::{conflicts, links};

/// A note with a name such as `plan 2.md` is a copy only if it is at least this like `plan.md`.
const ALIKE: f32 = 0.5;

/// The file that a store's own file is a conflict copy of.
pub fn original_of(catalog: &Catalog, store: &Store, file: &Reading) -> Option<PathBuf> {
    if let Some(original) = conflicts::original_of(&file.path, |_| false) {
        return Some(original);
    }
    let original = conflicts::original_of(&file.path, |path| catalog.reading(store.id, path).is_some())?;
    if store.index.as_ref() == Some(&original) {
        return Some(original);
    }
    // A person may have chosen this name, and would then have listed the note or written something else in it.
    let text_of = |path: &Path| Some(&*catalog.reading(store.id, path)?.items.first()?.text);
    let name = disk::relative(&file.path, &store.path);
    let index = store.index.as_deref().and_then(text_of).unwrap_or("");
    let is_listed = index.contains(&name) || index.contains(&links::target(INDEX, &name));
    let likeness = Shingles::of(text_of(&file.path)?).likeness(&Shingles::of(text_of(&original)?));
    (!is_listed && likeness >= ALIKE).then_some(original)
}

fn diagnose(copy: &Path, original: &Path) -> Diagnosis {
    let mut finding = Finding::issue("conflict-copy", copy);
    if disk::hint(copy).is_some_and(|text| Some(text) == disk::hint(original)) {
        finding.severity = Severity::Info;
        finding.message = Phrase::new("finding-conflict-copy-same");
    }
    Diagnosis::new(Area::Files, finding.with("original", disk::name(original)))
}

pub fn check(catalog: &Catalog, store: &Store) -> Vec<Diagnosis> {
    let mut found = Vec::new();
    let mut folders = BTreeMap::<&Path, HashSet<&str>>::new();
    for file in catalog.readings(store.id) {
        if store.role.kind() == Kind::Note && unarchived(&disk::relative(&file.path, &store.path)).is_some() {
            continue;
        }
        if let Some(folder) = file.path.parent() {
            folders.entry(folder).or_default().insert(disk::name(&file.path));
        }
        let Some(original) = original_of(catalog, store, file) else { continue };
        let copy = diagnose(&file.path, &original);
        found.push(match &file.items[..] {
            [note] if note.kind == Kind::Note && note.can(Can::Archive) => {
                let action = Action::Archive { items: vec![note.into()] };
                copy.of(note).offer("archive", Fix::act(action))
            }
            _ => copy,
        });
    }
    // No store lists a copy such as `MEMORY.md.orig`, or that of a track.
    for (folder, known) in folders {
        for path in disk::children(folder) {
            if !known.contains(disk::name(&path))
                && let Some(original) = conflicts::original_of(&path, |_| true)
                && known.contains(disk::name(&original))
            {
                found.push(diagnose(&path, &original));
            }
        }
    }
    found
}
