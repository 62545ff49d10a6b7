//! The fixed instructions that each agent puts around its memory. They are its authors' words, so only their size is given.

use super::Gathering;
use crate::agents::engramory::{DshProfile, Engramory};
use crate::engine::Agent;
use crate::model::Phrase;

/// As measured on one release, with tokens estimated as [`super::Size`] does.
pub struct Wrapper {
    agent: &'static str,
    characters: usize,
    tokens: usize,
}

/// The constant `MEMORY_GUIDANCE` of release 0.19.0.
pub const HERMES: Wrapper = Wrapper { agent: "Hermes", characters: 1430, tokens: 430 };
/// What commit a08fff7 renders for empty tracks, with its review off and on.
const EVOLVE: [Wrapper; 2] = [
    Wrapper { agent: "Memory Evolve", characters: 910, tokens: 460 },
    Wrapper { agent: "Memory Evolve", characters: 1070, tokens: 530 },
];

impl Gathering<'_> {
    pub(crate) fn wrapped(&mut self, Wrapper { agent, characters, tokens }: &Wrapper) {
        let remark = Phrase::new("context-wrapper").with("agent", *agent);
        self.context.remarks.push(remark.with("characters", *characters).with("tokens", *tokens));
    }

    pub(super) fn wrapped_unmeasured(&mut self, agent: &str) {
        self.context.remarks.push(Phrase::new("context-wrapper-unmeasured").with("agent", agent));
    }

    pub(super) fn wrapped_by_dsh(&mut self, dsh_profile: &DshProfile) {
        let root = dsh_profile.evolve().and(dsh_profile.evolve_root(self.snapshot.catalog.survey()));
        if let Some(root) = root.filter(|root| root.is_on("injectMemory", true)) {
            self.wrapped(&EVOLVE[usize::from(root.is_on("reviewEnabled", false))]);
        }
        if dsh_profile.config().is_some() {
            self.wrapped_unmeasured(Engramory.name());
        }
    }
}
