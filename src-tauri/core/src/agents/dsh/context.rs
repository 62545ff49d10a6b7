//! What dsh's memory plugins put in each request.

use super::Dsh;
use crate::agents::engramory::{DshProfile, dsh_profiles};
use crate::agents::{engramory, evolve};
use crate::engine::agent::context::{ContextBuilder, LoadsContext};
use crate::model::{Phrase, Result};

impl LoadsContext for Dsh {
    fn load(&self, builder: &mut ContextBuilder, profile: Option<&str>) -> Result<()> {
        builder.remark(Phrase::new("context-remark-dsh"));
        let profile = add_memory(builder, profile)?;
        evolve::context::add_injections(builder, &profile);
        Ok(())
    }

    fn hand_over(&self, builder: &mut ContextBuilder, profile: Option<&str>) -> Result<()> {
        add_memory(builder, profile)?;
        Ok(())
    }

    fn heeds_branch(&self) -> bool {
        true
    }
}

fn add_memory<'a>(builder: &mut ContextBuilder<'a>, profile: Option<&str>) -> Result<DshProfile<'a>> {
    let survey = builder.snapshot.catalog.survey();
    let profile = DshProfile::chosen(survey, profile)?;
    builder.context.profiles = dsh_profiles(survey).iter().map(DshProfile::name).collect();
    builder.context.profile = Some(profile.name());
    evolve::context::add_tracks(builder, &profile);
    engramory::context::add_indexes(builder, &profile);
    Ok(profile)
}
