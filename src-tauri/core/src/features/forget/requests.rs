//! Forgetting items and texts for good.

use std::collections::HashSet;

use crate::features::forget::{ForgetRequest, Forgotten};
use crate::model::{OperationId, Result};
use crate::session::Session;

impl Session {
    /// What [`Session::forget`] would do.
    pub fn preview_forget(&self, request: &ForgetRequest) -> Result<Forgotten> {
        self.refresh(self.all_stores(), &HashSet::new());
        self.with_history(|history| Forgotten::preview(&self.catalog(), history, &self.clock, request))
    }

    pub fn forget(&self, request: &ForgetRequest) -> Result<Forgotten> {
        let forgotten = self.write(|writer| writer.forget(request));
        self.clean_caches();
        self.announce();
        forgotten
    }

    /// Whether all that an operation changed has been forgotten, so that it can be neither shown nor undone.
    pub fn is_forgotten(&self, operation: OperationId) -> Result<bool> {
        self.with_history(|history| history.is_erased(operation))
    }
}
