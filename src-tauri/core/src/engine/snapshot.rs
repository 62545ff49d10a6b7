//! A home as it stood at one moment.

use std::sync::Arc;

use jiff::ZonedDateTime;

use super::catalog::Catalog;
use crate::model::{Id, MarkKind, Marks, Settings};

/// Everything that a view depends on, as it stood at one moment.
#[derive(Clone)]
pub struct Snapshot {
    pub catalog: Arc<Catalog>,
    pub marks: Arc<Marks>,
    pub settings: Arc<Settings>,
    pub now: ZonedDateTime,
}

impl Snapshot {
    pub fn marked(&self, kind: MarkKind, id: Id) -> bool {
        self.marks.holds(kind, id, self.now.timestamp())
    }
}
