//! Other agents read and write Memory Evolve's stores through Memtend's tools, even where the plugin is not installed.

use std::path::Path;

use super::{Evolve, Root};
use crate::agents::engramory::DshProfile;
use crate::engine::Survey;
use crate::engine::agent::sharing::Sharing;
use crate::engine::agent::tools::{BacksTools, SkillLibrary};
use crate::model::{Id, Kind, Role, Store};

/// The roles of the stores that the tools read or send to.
const SHARED: [Role; 11] = [
    Role::AboutYou,
    Role::GlobalFacts,
    Role::ProjectFacts,
    Role::ProjectLog,
    Role::DailyLog,
    Role::LifeTodos,
    Role::WorkTodos,
    Role::ProjectTodos,
    Role::DailyTodos,
    Role::Suggestions,
    Role::PendingSkills,
];
const USUAL_SKILL_LIMIT: u64 = 65_536;

fn root_of<'a>(survey: &'a Survey, profile: Option<&str>) -> Option<&'a Root> {
    DshProfile::chosen(survey, profile).ok()?.evolve_root(survey)
}

impl Sharing for Evolve {
    fn stores_in_use(
        &self,
        survey: &Survey,
        folder: Option<&Path>,
        profile: Option<&str>,
    ) -> Vec<(Role, Id)> {
        let Some(root) = root_of(survey, profile) else { return Vec::new() };
        let cwd = folder.map(Path::to_string_lossy);
        let mut stores = Vec::new();
        for role in SHARED {
            if let Ok(store) = root.store(role, cwd.as_deref()) {
                stores.push((role, store));
            }
        }
        stores
    }

    fn keeps_limits(&self, store: &Store) -> bool {
        store.role.kind() == Kind::Fact
    }
}

impl BacksTools for Evolve {
    fn takes_entries(&self) -> bool {
        true
    }

    fn skill_library(&self, survey: &Survey) -> Option<SkillLibrary> {
        let root = root_of(survey, None)?;
        Some(SkillLibrary {
            store: root.skill_library(),
            folder: root.skills.clone(),
            size_limit: root.config["skillMaxBytes"].as_u64().unwrap_or(USUAL_SKILL_LIMIT),
        })
    }
}
