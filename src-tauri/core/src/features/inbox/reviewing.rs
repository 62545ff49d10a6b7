//! Reviewing a row with what only the history knows of it.

use crate::engine::write::came_by_switch;
use crate::features::duplicates::alike;
use crate::features::inbox;
use crate::features::inbox::review;
use crate::features::inbox::review::Review;
use crate::features::search::meaning::{Nearness, Pace};
use crate::features::sync::waiting::came_by_sync;
use crate::model::{Action, Approval, Operation, OperationId, Phrase, Refusal, Result, Weight};
use crate::session::Session;

impl Session {
    pub fn review(&self, approval: Approval) -> Result<Review> {
        self.review_with(approval, None)
    }

    /// The same, but it waits for the model, if there is one, and its alike items include rewordings.
    pub fn review_by_meaning(&self, approval: Approval, pace: Pace) -> Result<Review> {
        let snapshot = self.snapshot();
        let pending = inbox::find(&snapshot, approval.target.id);
        let probes = pending.map(|pending| alike::probes(pending.item)).unwrap_or_default();
        let probes: Vec<&str> = probes.iter().map(String::as_str).collect();
        let nearness = self.meaning().nearness(&snapshot.catalog, alike::remembers, &probes, pace)?;
        self.review_with(approval, nearness.as_ref())
    }

    fn review_with(&self, approval: Approval, nearness: Option<&Nearness>) -> Result<Review> {
        let snapshot = self.snapshot();
        let (id, to) = (approval.target.id, approval.to);
        let pending = inbox::find(&snapshot, id).ok_or_else(|| Refusal::NotFound { id: id.into() })?;
        let preview = pending.saved.is_none().then(|| self.plan(&Action::Approve { items: vec![approval] }));
        let mut review = review::review(&snapshot, pending, to, preview, nearness);
        if let Some(saved) = pending.saved {
            review.warnings.extend(self.large_loss(saved.operation)?);
            if let Some(operation) = self.kept_operation(saved.operation)? {
                review.warnings.extend(came_by_sync(&snapshot, saved, &operation));
                review.warnings.extend(came_by_switch(operation));
            }
        }
        Ok(review)
    }

    fn kept_operation(&self, id: OperationId) -> Result<Option<Operation>> {
        match self.with_history(|history| history.operation(id)) {
            Err(Refusal::NotFound { .. }) => Ok(None),
            operation => operation.map(Some),
        }
    }

    /// Says how to take back all of an operation at once, if it was a large loss that still stands.
    pub fn large_loss(&self, id: OperationId) -> Result<Option<Phrase>> {
        let Some(operation) = self.kept_operation(id)? else { return Ok(None) };
        let stands = operation.weight == Weight::Alarming && operation.undone_by.is_none();
        let warning = Phrase::new("warning-large-loss").with("what", operation.summary);
        Ok(stands.then(|| warning.with("operation", id.to_string())))
    }
}
