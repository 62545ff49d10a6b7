//! Choices about what waits in the inbox that change no file yet.

use crate::model::{Can, Id, Mark, MarkKind, Refusal, Result};
use crate::session::Session;

impl Session {
    /// Chooses the store that suggestions go to once they are approved, in the window or by a command.
    pub fn retarget(&self, items: &[Id], to: Id) -> Result<()> {
        let catalog = self.catalog();
        let store = catalog.store(to)?;
        let mut suggestions = Vec::new();
        for id in items {
            suggestions.push(catalog.item(*id)?);
        }
        // A todo stays a todo when a batch is sent to a track of facts.
        suggestions.retain(|item| item.can(Can::Retarget) && catalog.survey().can_take(store, item));
        if suggestions.is_empty() {
            return Err(Refusal::CannotHold);
        }
        self.write(|writer| {
            for item in &suggestions {
                writer.history.set_mark((MarkKind::Destination, item.id), &Mark::Store(to))?;
            }
            Ok(())
        })?;
        self.announce();
        Ok(())
    }
}
