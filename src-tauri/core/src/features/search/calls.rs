//! Search, and the model that lets it go by meaning.

use super::meaning::{ModelStatus, Pace};
use crate::features::search::{Results, SearchQuery};

crate::session::calls::calls! {
    search(session, query: SearchQuery) -> Results {
        if query.archived == Some(true) {
            session.recall_archived_titles()?;
        }
        Ok(session.search(&query))
    }
    /// Call it once the window has painted, so that the first key press does not wait.
    prepare_search(session, _: ()) -> () {
        crate::features::prepare(&session.catalog());
        Ok(())
    }
    model_status(session, _: ()) -> ModelStatus { Ok(session.meaning().status()) }
    /// Returns once the model is downloaded. Its vectors are then made in the background.
    install_model(session, _: ()) -> () {
        session.meaning().install(None)?;
        session.meaning().catch_up(&session.catalog(), |_| true, Pace::Window)
    }
    cancel_model_install(session, _: ()) -> () {
        session.meaning().cancel_install();
        Ok(())
    }
    remove_model(session, _: ()) -> () { session.meaning().remove() }
}
