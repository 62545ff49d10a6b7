//! Forgetting items and texts for good.

use std::collections::HashSet;

use crate::features::forget::{ForgetRequest, Forgotten, Left, Reason};
use crate::model::{OperationId, Result};
use crate::session::Session;

impl Session {
    /// What [`Session::forget`] would do.
    pub fn preview_forget(&self, request: &ForgetRequest) -> Result<Forgotten> {
        self.refresh(self.all_stores(), &HashSet::new());
        let found =
            self.with_history(|history| Forgotten::preview(&self.catalog(), history, &self.clock, request));
        found.map(|found| self.with_sync_remote(found))
    }

    pub fn forget(&self, request: &ForgetRequest) -> Result<Forgotten> {
        let forgotten = self.forgetting_in_sync(|| self.write(|writer| writer.forget(request)));
        self.clean_caches();
        self.announce();
        forgotten.map(|forgotten| self.with_sync_remote(forgotten))
    }

    fn with_sync_remote(&self, mut forgotten: Forgotten) -> Forgotten {
        forgotten.left.extend(self.sync_remote().map(|path| Left { path, reason: Reason::SyncRemote }));
        forgotten
    }

    /// Whether all that an operation changed has been forgotten, so that it can be neither shown nor undone.
    pub fn is_forgotten(&self, operation: OperationId) -> Result<bool> {
        self.with_history(|history| history.is_erased(operation))
    }
}
