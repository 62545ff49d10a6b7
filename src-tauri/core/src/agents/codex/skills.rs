//! How Codex loads skills: at any depth, and less those that `config.toml` turns off.

use std::path::{Path, PathBuf};

use toml_edit::{ArrayOfTables, DocumentMut, Item as Toml, Table, value};

use crate::disk;
use crate::engine::StoreTransaction;
use crate::engine::format::skills::{Loader, Source};
use crate::model::{Item, Phrase, Refusal, Result, Store};
use crate::text::retype::retyped_file;

#[derive(Default)]
pub struct Library {
    /// None for the skills in its memory, which it finds through `MEMORY.md` and has no switch for.
    pub config: Option<PathBuf>,
    pub disabled: Vec<String>,
}

fn selects(selector: &str, skill: &Item) -> bool {
    selector == skill.title
        || Path::new(selector).is_absolute() && disk::real(Path::new(selector)) == disk::real(&skill.path)
}

/// None if the settings are not in the shape that Codex itself writes.
fn with_switch(text: &str, skill: &Item, on: bool) -> Option<String> {
    let mut document: DocumentMut = text.parse().ok()?;
    let mut no_skills = Table::new();
    no_skills.set_implicit(true);
    let skills = document.entry("skills").or_insert(no_skills.into()).as_table_mut()?;
    let entries = skills.entry("config").or_insert(ArrayOfTables::new().into()).as_array_of_tables_mut()?;
    entries.retain(|entry| {
        let selector = entry.get("path").or(entry.get("name")).and_then(Toml::as_str);
        !selector.is_some_and(|selector| selects(selector, skill))
    });
    if !on {
        let mut entry = Table::new();
        entry.insert("path", value(skill.path.to_str()?));
        entry.insert("enabled", value(false));
        entries.push(entry);
    }
    Some(retyped_file(text, &document.to_string()))
}

impl Loader for Library {
    /// Codex offers two skills of one name side by side, so no folder hides another.
    fn source(&self, store: &Store) -> Source {
        Source { profile: store.id.into(), ..Source::default() }
    }

    fn overlooks(&self, _: &Store, _: &Item) -> Option<Phrase> {
        None
    }

    fn is_off(&self, skill: &Item) -> bool {
        self.disabled.iter().any(|selector| selects(selector, skill))
    }

    fn can_switch(&self, _: &Store) -> bool {
        self.config.is_some()
    }

    fn switch(&self, transaction: &mut StoreTransaction, skill: &Item, on: bool) -> Result<()> {
        let path = self.config.as_ref().ok_or(Refusal::CannotHold)?;
        transaction.change_settings(path, |text| with_switch(text, skill, on))
    }
}
