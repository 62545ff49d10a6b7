//! Reading the history.

use crate::engine::history::ActivityQuery;
use crate::features::activity;
use crate::features::activity::{OperationView, Version};
use crate::model::{Id, Operation, OperationId, Phrase, Result};
use crate::session::Session;

impl Session {
    pub fn activity(&self, query: &ActivityQuery) -> Result<Vec<Operation>> {
        let catalog = self.catalog();
        let stores =
            catalog.survey().open_stores().iter().map(|open_store| &open_store.store).filter(|store| {
                query.store.is_none_or(|id| store.id == id)
                    && query.project.is_none_or(|id| store.project_id() == Some(id))
            });
        let stores: Option<Vec<Id>> =
            (query.store.is_some() || query.project.is_some()).then(|| stores.map(|s| s.id).collect());
        // Rows about what is hidden are left out, so it may take several pages of the history to fill one.
        let limit = query.limit.map_or(usize::MAX, |limit| limit as usize);
        self.with_history(|history| {
            let mut query = query.clone();
            let mut rows = Vec::new();
            while rows.len() < limit {
                let page = history.operations(&query, stores.clone())?;
                let is_last = page.len() < limit;
                query.before = page.last().map(|operation| operation.id);
                for operation in page {
                    rows.extend(activity::listed(&catalog, history, operation)?);
                }
                if is_last {
                    break;
                }
            }
            rows.truncate(limit);
            Ok(rows)
        })
    }

    /// What is so wrong with the history that the person should be told, whatever they asked for.
    pub fn history_warnings(&self) -> Vec<Phrase> {
        self.history.lock().warnings()
    }

    /// The id of the newest operation.
    pub fn latest(&self) -> OperationId {
        self.history.lock().latest().map_or(0, |(id, _)| id)
    }

    pub fn operation(&self, id: OperationId) -> Result<OperationView> {
        self.with_history(|history| activity::operation(&self.catalog(), history, id))
    }

    pub fn versions(&self, item: Id) -> Result<Vec<Version>> {
        self.with_history(|history| activity::versions(&self.catalog(), history, item))
    }
}
