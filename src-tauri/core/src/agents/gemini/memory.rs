//! A project's private memory: short facts in `MEMORY.md`, and longer ones in files beside it.

use std::path::{Path, PathBuf};

use super::{Gemini, RULES};
use crate::disk;
use crate::engine::{Agent, StoreTransaction};
use crate::model::{Fields, Finding, Id, Phrase, Refusal, Result, Role, Store};
use crate::stores::bullets::{Arrival, Conventions};
use crate::stores::documents::Collection;
use crate::text::links;

pub const INDEX: &str = "MEMORY.md";

/// The file that Gemini loads. Older releases kept a `GEMINI.md` here, which counts until there is a `MEMORY.md`.
pub fn loaded_file(folder: &Path) -> PathBuf {
    let is_older = !folder.join(INDEX).exists() && folder.join(RULES).exists();
    folder.join(if is_older { RULES } else { INDEX })
}

pub fn facts_store(folder: &Path) -> Id {
    Store::new(Gemini.name(), Role::ProjectFacts, loaded_file(folder)).id
}

pub struct Facts;

impl Conventions for Facts {
    /// Its memory agent reads every file in the folder.
    fn archive(&self, store: &Store) -> Option<PathBuf> {
        Some(store.path.parent()?.with_file_name("memory-archive").join(disk::name(&store.path)))
    }

    fn arrival(&self, transaction: &mut StoreTransaction, _: &Fields) -> Result<Arrival> {
        let path = transaction.store.path.clone();
        let loaded = loaded_file(&path.with_file_name(""));
        if loaded != path {
            return Err(Refusal::Invalid { why: Phrase::new("gemini-other-file").with("path", &*loaded) });
        }
        Ok(Arrival::last_in(path))
    }
}

/// The older file, if a newer one keeps it from being loaded.
pub fn hidden_older_file(folder: &Path) -> Option<Finding> {
    let older = folder.join(RULES);
    (older.exists() && loaded_file(folder) != older).then(|| Finding::issue("gemini-hidden-memory", &older))
}

/// The files beside it. Gemini knows of one only by its full path in the file that it loads.
pub struct Pages;

/// Adds the sentence that Gemini itself adds, unless the page is mentioned.
pub fn point_at(transaction: &mut StoreTransaction, page: &Path) -> Result<()> {
    let mut facts = transaction.at(facts_store(&page.with_file_name("")))?;
    let name = disk::name(page);
    let text = facts.text(&facts.store.path)?;
    let ends_longer_name =
        |at: usize| text[..at].ends_with(|c: char| c.is_alphanumeric() || "-_.".contains(c));
    if text.match_indices(name).all(|(at, _)| ends_longer_name(at)) {
        let subject = links::stem(name).replace(['-', '_'], " ");
        facts.add(&Fields::text(format!("See {} for {subject} notes.", page.display())))?;
    }
    Ok(())
}

impl Collection for Pages {
    fn holds(&self, names: &[&str]) -> bool {
        matches!(names, [name] if ![INDEX, RULES].contains(name))
    }

    fn announce(&self, transaction: &mut StoreTransaction, page: &Path, exists: bool) -> Result<()> {
        if exists {
            return point_at(transaction, page);
        }
        let records = transaction.records;
        let mut facts = transaction.at(facts_store(&page.with_file_name("")))?;
        let pointer = format!("See {} for ", page.display());
        // A sentence that says more than where the page is stays, and so does one that an earlier step took.
        for fact in records.items(facts.store.id) {
            let is_only_pointer = fact
                .text
                .strip_prefix(&pointer)
                .is_some_and(|rest| !rest.contains(['\n', ';', ',', ':', '—']) && !rest.contains(". "));
            if is_only_pointer && !fact.archived && facts.text(&fact.path)?.contains(&fact.text) {
                facts.remove_item(fact)?;
            }
        }
        Ok(())
    }
}
