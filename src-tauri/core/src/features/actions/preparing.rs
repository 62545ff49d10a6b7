//! What comes before a change: the text that is being typed, and a preview.

use crate::engine::write::Steps;
use crate::features::display::diff::Forecast;
use crate::model::Result;
use crate::session::Session;

impl Session {
    pub fn preview(&self, action: &dyn Steps) -> Result<Forecast> {
        Ok(Forecast::of(&self.catalog(), self.plan(action)?))
    }

    pub fn drafts(&self) -> Result<Vec<(String, String)>> {
        self.with_history(|history| history.drafts())
    }

    pub fn set_draft(&self, key: &str, text: Option<&str>) -> Result<()> {
        self.with_history(|history| history.set_draft(key, text))
    }
}
