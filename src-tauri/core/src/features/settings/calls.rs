//! The calls behind Settings.

use serde::Deserialize;
use ts_rs::TS;

use crate::features::settings::Setup;
use crate::model::{Id, Preferences};
use crate::session::calls::calls;

#[derive(Deserialize, TS)]
struct HideStore {
    store: Id,
    hidden: bool,
}

calls! {
    /// What Settings and the first launch show besides the places.
    setup(session, _: ()) -> Setup { session.setup() }
    /// Policies and trust have calls of their own, and are left as they are.
    set_preferences(session, preferences: Preferences) -> () {
        session.change_settings(|settings| {
            // The page sends back all that it was given, which a command may have changed since.
            let Preferences { policies, trusted, .. } = std::mem::take(&mut settings.preferences);
            settings.preferences = Preferences { policies, trusted, ..preferences };
        })
    }
    hide_store(session, hide: HideStore) -> () { session.hide_store(hide.store, hide.hidden) }
    /// Takes a folder or file off the added and hidden lists.
    remove_path(session, id: Id) -> () { session.remove_path(id) }
}
