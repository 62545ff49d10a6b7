//! The summary that Codex puts in its instructions when a conversation starts.

use super::layers::Layers;
use super::stores::CodexHome;
use super::{Codex, HOME, memory};
use crate::engine::agent::context::{ContextBuilder, LoadsContext, Wrapper};
use crate::engine::agent::instructions::Loading;
use crate::model::{Phrase, Refusal, Result};
use crate::stores::bullets::give_shortened;

/// Measured in the prompt of release 0.177.4.
const WRAPPER: Wrapper = Wrapper { characters: 6000, tokens: 1800 };
const BYTES_IN_A_TOKEN: usize = 4;

fn as_loaded(summary: &str) -> String {
    let Some(dropped) = memory::dropped(summary) else { return summary.trim().into() };
    let tokens = (summary.trim().len() - memory::SUMMARY_CAP).div_ceil(BYTES_IN_A_TOKEN);
    format!(
        "{}…{tokens} tokens truncated…{}",
        summary[..dropped.start].trim_start(),
        summary[dropped.end..].trim_end()
    )
}

impl LoadsContext for Codex {
    fn load(&self, builder: &mut ContextBuilder, profile: Option<&str>) -> Result<()> {
        if let Some(unknown) = profile {
            return Err(Refusal::invalid("profile", unknown));
        }
        builder.remark(Phrase::new("context-remark-codex"));
        let survey = builder.snapshot.catalog.survey();
        let user = builder.home();
        let is_in_use = |home: &&CodexHome| home.folder == HOME.folder(&user);
        let Some(home) = survey.agent_data_anywhere().find(is_in_use) else { return Ok(()) };
        let summary = home.loaded_summary();
        let Some(store) = builder.stores().find(|store| store.path == summary) else { return Ok(()) };
        let Some(text) = builder.read(store, &summary) else { return Ok(()) };
        let settings = Layers::of(&Loading::new(survey, &user, builder.folder()));
        if let Some(setting) = settings.memory_turned_off_by() {
            builder.turned_off(store, setting);
            return Ok(());
        }
        builder.wrapped_by(self, Some(WRAPPER));
        give_shortened(builder, store, &text, as_loaded(&text), memory::dropped(&text));
        Ok(())
    }
}
