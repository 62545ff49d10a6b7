//! What the Library needs besides a snapshot.

use std::path::Path;

use super::Session;
use crate::disk;
use crate::format;
use crate::model::{Details, Id, Language, Outcome, Result};
use crate::view::diff::Forecast;
use crate::view::library::{MoveForecast, Provenance};
use crate::write::library::{Init, Move};

/// How many changes back an item is followed to find its beginning.
const LINEAGE: usize = 200;

impl Session {
    pub fn preview_move(&self, action: &Move) -> Result<MoveForecast> {
        let (preview, catalog) = (self.plan(action)?, self.catalog());
        Ok(MoveForecast {
            losses: action.losses(&catalog, &preview),
            forecast: Forecast::of(&catalog, preview),
        })
    }

    pub fn provenance(&self, id: Id) -> Result<Provenance> {
        let item = self.catalog().item(id)?.clone();
        let (first, last) = self.with_history(|history| {
            let lineage = history.lineage(id, LINEAGE)?;
            let operation =
                |step: Option<&(_, Id)>| step.map(|(operation, _)| history.operation(*operation)).transpose();
            Ok((operation(lineage.last())?, operation(lineage.first().filter(|_| lineage.len() > 1))?))
        })?;
        let (created, session) = match &item.details {
            Details::Note(note) => (note.created.as_deref().and_then(format::date), note.session.clone()),
            _ => (None, item.suggestion().and_then(|suggestion| suggestion.session.clone())),
        };
        let branch = item.tags().and_then(|tags| tags.git.clone());
        Ok(Provenance { written: created.or(item.date), session, branch, first, last })
    }

    /// The steps that make a note store in a project's folder, in the person's language.
    pub fn init_steps(&self, project: &Path) -> Init {
        Init { project: disk::absolute(project), chinese: self.language() == Language::Chinese }
    }

    /// Makes a project's note store. The write path changes only stores that it knows, so the store is added first.
    pub fn init(&self, project: &Path) -> Result<Outcome> {
        let steps = self.init_steps(project);
        self.plan(&steps)?;
        if !self.catalog().stores().any(|store| store.path == steps.folder()) {
            self.change_settings(|settings| _ = settings.added.insert(steps.folder()))?;
        }
        self.apply(&steps)
    }
}
