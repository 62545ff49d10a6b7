//! How Claude Code loads skills: forgivingly, and less those that `skillOverrides` turns off.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use crate::disk;
use crate::engine::{Discovery, StoreTransaction, misread};
use crate::model::{Id, Item, Phrase, Project, Refusal, Result, Role, Store};
use crate::stores::skills::{Loader, Skills, Source, folder_name};
use crate::text::jsonc;
use crate::text::jsonc::Document;
use crate::text::manifest;

const OVERRIDES: &str = "skillOverrides";

#[derive(Default)]
pub struct Library {
    /// By the name of a skill's folder, which is what Claude Code goes by. The strongest comes first.
    overrides: BTreeMap<String, Vec<Override>>,
}

#[derive(Debug)]
struct Override {
    value: String,
    file: PathBuf,
}

impl Override {
    /// Whether it keeps the skill from the model.
    fn turns_off(&self) -> bool {
        matches!(&*self.value, "off" | "user-invocable-only")
    }

    /// Takes it out of its file. The history keeps only the words that go, and none of the file's other settings.
    fn remove(&self, transaction: &mut StoreTransaction, name: &str) -> Result<()> {
        let refusal =
            || Refusal::Invalid { why: Phrase::new("skill-override-stays").with("path", &*self.file) };
        // A checkout may be a stranger's, so its links are not followed out of it.
        if let Some(project) = transaction.store.project_folder()
            && self.file.starts_with(project)
            && !disk::is_inside(&self.file, project)
        {
            return Err(refusal());
        }
        let mut transaction = transaction.settings()?;
        let document = Document::parse(&transaction.text(&self.file)?).map_err(|_| refusal())?;
        let top = document.top().ok_or_else(refusal)?;
        let Some(member) = jsonc::object(&top, OVERRIDES).and_then(|all| jsonc::member(&all, name)) else {
            return Ok(());
        };
        jsonc::remove(member.into());
        transaction.write(&self.file, document.text())
    }
}

/// Keeps the skills in `folder` as a store. `settings` are the files that speak for them, the strongest first.
pub fn keep(discovery: &mut Discovery, folder: PathBuf, project: Option<Arc<Project>>, settings: &[PathBuf]) {
    let mut overrides = BTreeMap::<String, Vec<Override>>::new();
    for file in settings {
        let values = misread::json_settings(discovery, file, false);
        for (name, value) in values[OVERRIDES].as_object().into_iter().flatten() {
            if let Some(value) = value.as_str() {
                let found = Override { value: value.into(), file: file.clone() };
                overrides.entry(name.clone()).or_default().push(found);
            }
        }
    }
    let store = Store {
        settings: Id::of(format!("{overrides:?}")),
        ..discovery.store(Role::Skills, folder, project)
    };
    discovery.keep(store, Skills::loaded_by(Library { overrides }));
}

impl Library {
    fn overrides_of(&self, item: &Item) -> &[Override] {
        self.overrides.get(folder_name(&item.path)).map_or(&[], Vec::as_slice)
    }

    fn is_overridden_off(&self, item: &Item) -> bool {
        self.overrides_of(item).first().is_some_and(Override::turns_off)
    }
}

impl Loader for Library {
    /// A person's own skills come before a project's.
    fn source(&self, store: &Store) -> Source {
        Source { rank: usize::from(store.project.is_some()), ..Source::default() }
    }

    fn is_strict(&self) -> bool {
        false
    }

    fn remark(&self, item: &Item) -> Option<Phrase> {
        let strongest = self.overrides_of(item).first()?;
        if strongest.turns_off() {
            Some(Phrase::new("skill-overridden-off").with("path", &*strongest.file))
        } else if strongest.value == "name-only" {
            Some(Phrase::new("skill-overridden-name").with("path", &*strongest.file))
        } else {
            None
        }
    }

    fn is_off(&self, item: &Item) -> bool {
        manifest::is_flagged(&item.text) || self.is_overridden_off(item)
    }

    fn switch(&self, transaction: &mut StoreTransaction, item: &Item, on: bool) -> Result<()> {
        if on {
            // Once the strongest is gone, the next one counts.
            for found in self.overrides_of(item).iter().take_while(|found| found.turns_off()) {
                found.remove(transaction, folder_name(&item.path))?;
            }
        } else if self.is_overridden_off(item) {
            return Ok(());
        }
        transaction.rewrite(&item.path, |text| manifest::with_flag(text, !on))
    }
}
