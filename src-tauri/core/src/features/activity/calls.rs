//! The calls behind Activity.

use crate::engine::history::ActivityQuery;
use crate::features::activity::{OperationView, Version};
use crate::model::{Id, Operation, OperationId};
use crate::session::calls::calls;

calls! {
    /// Newest first.
    activity(session, query: ActivityQuery) -> Vec<Operation> { session.activity(&query) }
    operation(session, id: OperationId) -> OperationView { session.operation(id) }
    versions(session, item: Id) -> Vec<Version> { session.versions(item) }
}
