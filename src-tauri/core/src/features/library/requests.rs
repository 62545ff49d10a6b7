//! What the Library needs besides a snapshot.

use std::collections::HashMap;
use std::path::Path;

use crate::disk;
use crate::engine::agent::note_stores::StartsNoteStores;
use crate::engine::trust::needs_trust;
use crate::features::display::diff::Forecast;
use crate::features::library;
use crate::features::library::changes::{Init, Move};
use crate::features::library::{MoveForecast, Repeat, SpotQuery, Spots};
use crate::model::{Edit, Language, Outcome, Refusal, Result, Role, Store};
use crate::session::Session;

impl Session {
    pub fn preview_move(&self, action: &Move) -> Result<MoveForecast> {
        let (preview, catalog) = (self.plan(action)?, self.catalog());
        Ok(MoveForecast {
            losses: action.losses(&catalog, &preview),
            forecast: Forecast::of(&catalog, preview),
        })
    }

    /// The other parts of an item that still say what this edit changes.
    pub fn repeats(&self, edit: &Edit) -> Result<Vec<Repeat>> {
        let catalog = self.catalog();
        let item = self.present(&catalog, edit.target.id)?;
        Ok(item.map_or_else(Vec::new, |item| library::repeats(&catalog, item, edit)))
    }

    pub fn spots(&self, query: &SpotQuery) -> Result<Spots> {
        let catalog = self.catalog();
        let mut present = HashMap::new();
        for &id in query.items.iter().chain(&query.edited) {
            if let Some(item) = self.present(&catalog, id)? {
                present.insert(id, item);
            }
        }
        Ok(library::spots(&catalog, query, &present))
    }

    /// The steps that make a note store in a project's folder, in the person's language.
    pub fn init_steps(&self, project: &Path) -> Result<Init> {
        let project = disk::absolute(project);
        let folder = project.join(self.note_starter()?.folder_name());
        Ok(Init { project, folder, chinese: self.language() == Language::Chinese })
    }

    fn note_starter(&self) -> Result<&dyn StartsNoteStores> {
        self.agents.note_starter().ok_or(Refusal::CannotHold)
    }

    /// Makes a project's note store, and trusts it. Notes that were there already may be a stranger's, so they gain no trust.
    pub fn init(&self, project: &Path) -> Result<Outcome> {
        let steps = self.init_steps(project)?;
        self.plan(&steps)?;
        let folder = steps.folder.clone();
        let is_new = disk::children(&folder).is_empty();
        // The write path changes only stores that it knows.
        if !self.catalog().stores().any(|store| store.path == folder) {
            self.change_settings(|settings| _ = settings.added.insert(folder.clone()))?;
        }
        let mut outcome = self.apply(&steps)?;
        let snapshot = self.snapshot();
        if is_new {
            let store = Store::new(self.note_starter()?.name(), Role::Notes, folder);
            self.change_settings(|settings| {
                if store.replaces_trusted(settings) {
                    settings.preferences.trusted.remove(&store.real_id());
                }
                settings.own_stores.insert(store.real_id());
                crate::session::trust::tie(settings, &store);
            })?;
        } else if snapshot.catalog.stores().any(|store| store.path == folder && needs_trust(&snapshot, store))
        {
            outcome.warnings.push(Refusal::invalid("init-untrusted", &folder.to_string_lossy()));
        }
        Ok(outcome)
    }
}
