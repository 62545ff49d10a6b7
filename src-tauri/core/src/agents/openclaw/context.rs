//! `USER.md` and `MEMORY.md`, as OpenClaw puts them in each turn of a private conversation.

use super::workspace::{MEMORY, USER, workspaces};
use super::{OpenClaw, cut};
use crate::engine::agent::context::{ContextBuilder, LoadsContext};
use crate::model::{Phrase, Refusal, Result};
use crate::stores::bullets::give_shortened;

impl LoadsContext for OpenClaw {
    /// A profile is one of its agents.
    fn load(&self, builder: &mut ContextBuilder, profile: Option<&str>) -> Result<()> {
        builder.remark(Phrase::new("context-remark-openclaw"));
        let survey = builder.snapshot.catalog.survey();
        let workspaces = workspaces(survey, builder.folder());
        builder.context.profiles = workspaces.iter().map(|workspace| workspace.agent.clone()).collect();
        let Some(workspace) =
            workspaces.iter().find(|workspace| profile.is_none_or(|wanted| workspace.agent == wanted))
        else {
            return profile.map_or(Ok(()), |unknown| Err(Refusal::invalid("profile", unknown)));
        };
        builder.context.profile = Some(workspace.agent.clone());
        for name in [USER, MEMORY] {
            let path = workspace.folder.join(name);
            if let Some(store) = survey.listed().find(|store| store.path == path)
                && let Some(text) = builder.read(store, &path)
            {
                let loaded = cut::shortened(name, &text, workspace.room_for(name));
                give_shortened(builder, store, &text, loaded.text, loaded.dropped);
            }
        }
        Ok(())
    }
}
