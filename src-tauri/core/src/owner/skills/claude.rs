//! How Claude Code loads skills: forgivingly, and less those that `skillOverrides` turns off.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Loader, Skills, Source, folder_name};
use crate::format::skill;
use crate::model::{Id, Item, Phrase, Project, Refusal, Result, Role, Store};
use crate::owner::{Desk, Search, odd};

const OVERRIDES: &str = "skillOverrides";

#[derive(Default)]
pub struct Library {
    /// By the name of a skill's folder, which is what Claude Code goes by: its setting, and the file that has it.
    overrides: BTreeMap<String, (String, PathBuf)>,
}

/// Keeps the skills in `folder` as a store. `settings` are the files that speak for them, the strongest first.
pub fn keep(search: &mut Search, folder: PathBuf, project: Option<Arc<Project>>, settings: &[PathBuf]) {
    let mut overrides = BTreeMap::new();
    for file in settings {
        let values = odd::json_settings(search, file, false);
        for (name, value) in values[OVERRIDES].as_object().into_iter().flatten() {
            if let Some(value) = value.as_str() {
                overrides.entry(name.clone()).or_insert((value.into(), file.clone()));
            }
        }
    }
    let store =
        Store { settings: Id::of(format!("{overrides:?}")), ..search.store(Role::Skills, folder, project) };
    search.keep(store, Skills::loaded_by(Library { overrides }));
}

impl Library {
    /// The settings file that keeps a skill from the model, if one does.
    fn turned_off_in(&self, item: &Item) -> Option<&Path> {
        let (value, file) = self.overrides.get(folder_name(&item.path))?;
        matches!(&**value, "off" | "user-invocable-only").then_some(file)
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
        if let Some(file) = self.turned_off_in(item) {
            return Some(Phrase::new("skill-overridden-off").with("path", file));
        }
        let (value, file) = self.overrides.get(folder_name(&item.path))?;
        (value == "name-only").then(|| Phrase::new("skill-overridden-name").with("path", &**file))
    }

    fn is_off(&self, item: &Item) -> bool {
        skill::is_flagged(&item.text) || self.turned_off_in(item).is_some()
    }

    fn switch(&self, desk: &mut Desk, item: &Item, on: bool) -> Result<()> {
        match self.turned_off_in(item) {
            Some(file) if on => {
                return Err(Refusal::Invalid { why: Phrase::new("skill-overridden-off").with("path", file) });
            }
            Some(_) => return Ok(()),
            None => {}
        }
        desk.rewrite(&item.path, |text| skill::with_flag(text, !on))
    }
}
