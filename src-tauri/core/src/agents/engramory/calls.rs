//! The calls behind the screen for the settings of dsh's memory plugins.

use super::config::{self, ProfileSettings};
use super::configure::Configure;
use crate::features::display::diff::Forecast;
use crate::model::Outcome;

crate::session::calls::calls! {
    profiles(session, _: ()) -> Vec<ProfileSettings> { Ok(config::profiles(&session.snapshot())) }
    configure_preview(session, change: Configure) -> Forecast { session.preview(&change) }
    configure(session, change: Configure) -> Outcome {
        let outcome = session.apply(&change);
        session.survey_again();
        outcome
    }
}
