//! How Gemini CLI loads skills: one folder deep, a project's before the person's, less those that its settings list.

use std::path::PathBuf;

use serde_json::json;

use super::settings;
use crate::engine::StoreTransaction;
use crate::engine::format::skills::{Loader, Source};
use crate::model::{Item, Refusal, Result, Store};
use crate::text::jsonc::{self, Document};

#[derive(Clone, Default)]
pub struct Library {
    pub settings: Option<PathBuf>,
    pub disabled: Vec<String>,
}

fn names(name: &str, skill: &Item) -> bool {
    name.to_lowercase() == skill.title.to_lowercase()
}

fn with_switch(text: &str, skill: &Item, on: bool) -> Option<String> {
    const KEYS: [&str; 2] = ["skills", "disabled"];
    let document = Document::parse(text).ok()?;
    let top = document.top()?;
    let listed = jsonc::member_at(&top, &KEYS);
    let mut disabled =
        settings::strings(&listed.as_ref().and_then(|it| it.to_serde_value()).unwrap_or_default());
    disabled.retain(|name| !names(name, skill));
    if !on {
        disabled.push(skill.title.clone());
    }
    if !disabled.is_empty() {
        jsonc::set_at(&top, &KEYS, &json!(disabled))?;
    } else if let Some(listed) = listed {
        jsonc::remove(listed.into());
    }
    Some(document.text())
}

impl Loader for Library {
    fn source(&self, store: &Store) -> Source {
        Source { rank: usize::from(store.project.is_none()), ..Source::default() }
    }

    fn is_off(&self, skill: &Item) -> bool {
        self.disabled.iter().any(|name| names(name, skill))
    }

    fn can_switch(&self, _: &Store) -> bool {
        self.settings.is_some()
    }

    fn switch(&self, transaction: &mut StoreTransaction, skill: &Item, on: bool) -> Result<()> {
        let path = self.settings.as_ref().ok_or(Refusal::CannotHold)?;
        transaction.change_settings(path, |text| with_switch(text, skill, on))
    }
}
