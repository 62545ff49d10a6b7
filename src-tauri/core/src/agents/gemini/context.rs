//! The project's private memory, as Gemini CLI puts it in its system prompt.

use super::{Gemini, memory};
use crate::engine::agent::context::{ContextBuilder, LoadsContext, Omission};
use crate::model::{Phrase, Refusal, Result, Role, Store};
use crate::text::js;

impl LoadsContext for Gemini {
    fn load(&self, builder: &mut ContextBuilder, profile: Option<&str>) -> Result<()> {
        if let Some(unknown) = profile {
            return Err(Refusal::invalid("profile", unknown));
        }
        builder.remark(Phrase::new("context-remark-gemini"));
        // Its project is the folder that it starts in, whatever repository that is part of.
        let is_its = |store: &&Store| {
            store.is_owned_by(self) && store.role == Role::ProjectFacts && builder.is_of_project(store)
        };
        for store in builder.stores().filter(is_its).collect::<Vec<_>>() {
            let Some(text) = builder.read(store, &store.path) else { continue };
            if store.path == memory::loaded_file(&store.path.with_file_name("")) {
                builder.give(store, js::trim(&text).into());
            } else {
                builder.leave_out(store, Omission::TurnedOff).why =
                    Phrase::new("finding-gemini-hidden-memory");
            }
        }
        Ok(())
    }
}
