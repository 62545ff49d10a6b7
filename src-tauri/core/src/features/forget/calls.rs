//! The calls behind the Forget dialog.

use crate::features::forget::{ForgetRequest, Forgotten};
use crate::model::{OperationId, Refusal};
use crate::session::calls::calls;

calls! {
    /// Every line that would change, what else could be ticked, and what would be left.
    forget_preview(session, request: ForgetRequest) -> Forgotten { session.preview_forget(&request) }
    /// Cannot be undone, so the request must carry the `shown` of its preview.
    forget(session, request: ForgetRequest) -> Forgotten {
        if request.shown.is_none() {
            return Err(Refusal::BadRequest { cause: "shown".into() });
        }
        session.forget(&request)
    }
    /// Whether nothing is left of an operation to show or undo.
    is_forgotten(session, operation: OperationId) -> bool { session.is_forgotten(operation) }
}
