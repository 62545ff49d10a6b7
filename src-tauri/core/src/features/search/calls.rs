//! Search.

use crate::features::search;
use crate::features::search::{Results, SearchQuery};

crate::session::calls::calls! {
    search(session, query: SearchQuery) -> Results {
        if query.archived == Some(true) {
            session.recall_archived_titles()?;
        }
        Ok(search::search(&session.snapshot(), &query))
    }
    /// Call it once the window has painted, so that the first key press does not wait.
    prepare_search(session, _: ()) -> () {
        crate::features::prepare(&session.catalog());
        Ok(())
    }
}
