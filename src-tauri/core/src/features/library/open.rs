//! The person's other programs: their editor, their file manager and their shell.

use std::path::Path;

use jiff::SignedDuration;

use crate::disk::launch;
use crate::engine::write::Look;
use crate::model::{Id, Mark, MarkKind, Refusal, Result};
use crate::session::Session;

/// No editor says when it is done, so changes to a file count as the person's for this long after opening it.
const EDITING: SignedDuration = SignedDuration::from_mins(30);

impl Session {
    /// Finds the stores that variables such as `DSH_HOME` name in the shell's profile, which the desktop never reads.
    pub fn ask_login_shell(&self) {
        if !self.home.stand_in && self.home.shell.ask() {
            self.survey_again();
        }
    }

    pub fn open_item(&self, id: Id) -> Result<()> {
        let catalog = self.catalog();
        let item = catalog.item(id)?;
        self.open_file(Some(item.store), &item.path, item.line)
    }

    pub fn open_file(&self, store: Option<Id>, path: &Path, line: u32) -> Result<()> {
        let editors = launch::editors(&self.home);
        let chosen =
            editors.iter().find(|editor| Some(&editor.id) == self.settings().preferences.editor.as_ref());
        let editor = chosen.or(editors.first()).ok_or(Refusal::NoEditor)?;
        // What an agent did before now is still its own. Without a history, the file can be opened all the same.
        if self.has_begun() {
            let until = Mark::Until(self.clock.now().timestamp().checked_add(EDITING).unwrap_or_default());
            let looked = self.look_at(store, Look::ForChanges);
            let _ = looked.and_then(|()| {
                self.with_history(|history| history.set_mark((MarkKind::Editing, Id::of_path(path)), &until))
            });
        }
        editor.open(path, line)
    }

    /// `id` is that of a store, a project or an item.
    pub fn open_folder(&self, id: Id) -> Result<()> {
        let catalog = self.catalog();
        let project = catalog.survey().projects.get(&id).and_then(|project| project.folder.as_deref());
        let store = catalog.store(id).ok().map(|store| &*store.path);
        launch::folder(project.or(store).map_or_else(|| catalog.item(id).map(|item| &*item.path), Ok)?)
    }
}
