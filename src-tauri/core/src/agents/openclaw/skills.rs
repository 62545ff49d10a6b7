//! How OpenClaw loads skills: in groups of folders, a workspace's before the shared ones, less those that it turns off.

use std::path::PathBuf;

use serde_json::json;

use crate::engine::StoreTransaction;
use crate::engine::format::skills::{Loader, Source};
use crate::model::{Item, Phrase, Refusal, Result, Store};
use crate::text::jsonc::{self, Document};
use crate::text::manifest;

#[derive(Clone, Default)]
pub struct Library {
    pub settings: Option<PathBuf>,
    pub disabled: Vec<String>,
    pub source: Source,
}

fn with_switch(text: &str, skill: &Item, on: bool) -> Option<String> {
    let keys = ["skills", "entries", &skill.title, "enabled"];
    let document = Document::parse_json5(text).ok()?;
    let top = document.top()?;
    if !on {
        jsonc::set_at(&top, &keys, &json!(false))?;
    } else if let Some(switch) = jsonc::member_at(&top, &keys) {
        jsonc::remove(switch.into());
    }
    Some(document.text())
}

impl Loader for Library {
    fn source(&self, _: &Store) -> Source {
        self.source.clone()
    }

    /// It looks no further down once it has found a skill.
    fn overlooks(&self, store: &Store, skill: &Item) -> Option<Phrase> {
        let mut above = skill.path.ancestors().skip(2).take_while(|folder| *folder != store.path);
        above.any(|folder| folder.join(manifest::FILE).exists()).then(|| Phrase::new("openclaw-skill-inside"))
    }

    fn is_off(&self, skill: &Item) -> bool {
        self.disabled.contains(&skill.title)
    }

    fn can_switch(&self, _: &Store) -> bool {
        self.settings.is_some()
    }

    fn switch(&self, transaction: &mut StoreTransaction, skill: &Item, on: bool) -> Result<()> {
        let path = self.settings.as_ref().ok_or(Refusal::CannotHold)?;
        transaction.change_settings(path, |text| with_switch(text, skill, on))
    }
}
