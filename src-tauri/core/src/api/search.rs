//! Search.

use crate::view::search::{self, Results, SearchQuery};

super::calls! {
    search(session, query: SearchQuery) -> Results {
        if query.archived == Some(true) {
            session.recall_archived_titles()?;
        }
        Ok(search::search(&session.snapshot(), &query))
    }
    /// Call it once the window has painted, so that the first key press does not wait.
    prepare_search(session, _: ()) -> () {
        crate::view::prepare(&session.catalog());
        Ok(())
    }
}
