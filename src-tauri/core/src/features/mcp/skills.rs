//! Skills, as Memory Evolve's `skill_manage` tool has them.

use std::collections::HashSet;

use super::{Scope, refusal};
use crate::engine::agent::tools::SkillLibrary;
use crate::model::policy::AgentRequest;
use crate::model::{Details, Fields, Item, Refusal, Result, Role};
use crate::text::{frontmatter, manifest};

pub(super) fn is_disabled(item: &Item) -> bool {
    matches!(&item.details, Details::Skill(skill) if skill.disabled)
}

impl Scope {
    fn library(&self) -> Result<SkillLibrary> {
        let survey = self.snapshot.catalog.survey();
        survey
            .known_agents
            .iter()
            .find_map(|agent| agent.tools()?.skill_library(survey))
            .ok_or(Refusal::CannotHold)
    }

    /// A project's skill hides a global one of the same name.
    fn all_skills(&self) -> Vec<&Item> {
        let (mut stores, mut names) = (self.stores(Role::Skills), HashSet::new());
        stores.sort_by_key(|store| store.project.is_none());
        stores
            .into_iter()
            .flat_map(|store| self.items(store))
            .filter(|item| names.insert(&item.title))
            .collect()
    }

    /// Each with its source, unless that is the library which this tool writes to.
    pub fn skills(&self, offset: usize) -> String {
        let library = self.library().ok().map(|library| library.folder);
        let mut lines = Vec::new();
        for item in self.all_skills().into_iter().filter(|item| !is_disabled(item)) {
            let source = match self.snapshot.catalog.store(item.store) {
                Ok(store) if library.as_ref() != Some(&store.path) => {
                    format!(" (from {})", Self::source(store))
                }
                _ => String::new(),
            };
            lines.push(format!("- {}: {}{source}", item.title, item.description().unwrap_or("")));
        }
        self.page(&lines, offset, usize::MAX)
    }

    pub fn skill(&self, name: &str) -> Result<&Item> {
        self.check_settings()?;
        match self.all_skills().into_iter().find(|item| item.title == name) {
            Some(item) if is_disabled(item) => {
                Err(refusal("The user has turned that skill off. Leave it alone."))
            }
            item => item
                .ok_or_else(|| refusal("There is no skill of that `name`. Use action=list, or create it.")),
        }
    }

    /// The fields of a whole, valid `SKILL.md`.
    fn skill_fields(&self, name: &str, description: Option<&str>, body: &str) -> Result<Fields> {
        let text = match description.filter(|_| !frontmatter::opens(body) && !body.trim().is_empty()) {
            Some(description) => {
                format!("---\nname: {name}\ndescription: {}\n---\n\n{body}", frontmatter::quoted(description))
            }
            None => body.into(),
        };
        let limit = self.library()?.size_limit;
        if text.len() as u64 > limit {
            return Err(Refusal::TooLarge { path: manifest::FILE.into(), limit });
        }
        match manifest::flaw(&text, name) {
            Some(why) => Err(Refusal::Invalid { why }),
            None => Ok(Fields { title: Some(name.into()), ..Fields::text(text) }),
        }
    }

    pub fn patch_skill(&self, name: &str, body: &str) -> Result<AgentRequest> {
        Ok(AgentRequest::Edit(
            self.skill(name)?.into(),
            Fields { title: None, ..self.skill_fields(name, None, body)? },
        ))
    }

    pub fn create_skill(&self, name: &str, description: Option<&str>, body: &str) -> Result<AgentRequest> {
        let fields = self.skill_fields(name, description, body)?;
        if self.all_skills().iter().any(|item| item.title == name) {
            return Err(refusal("A skill of that `name` exists. Read it, then patch it."));
        }

        Ok(AgentRequest::Add(self.unless_withheld(self.library()?.store)?.id, fields))
    }
}
