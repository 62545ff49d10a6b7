//! The calls that change items, and those that keep what is typed.

use serde::Deserialize;
use ts_rs::TS;

use crate::features::display::diff::Forecast;
use crate::model::{Action, Outcome};
use crate::session::calls::calls;

#[derive(Deserialize, TS)]
struct Draft {
    key: String,
    /// Null drops the draft.
    text: Option<String>,
}

calls! {
    /// Rejects if nothing could be done. Otherwise `results` names any item that was refused.
    act(session, action: Action) -> Outcome { session.apply(&action) }
    preview(session, action: Action) -> Forecast { session.preview(&action) }

    /// Typed text that is not saved yet, by any key that the page chooses. It survives a crash.
    drafts(session, _: ()) -> Vec<(String, String)> { session.drafts() }
    set_draft(session, draft: Draft) -> () { session.set_draft(&draft.key, draft.text.as_deref()) }
}
