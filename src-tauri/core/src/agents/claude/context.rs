//! What Claude Code loads when a conversation starts: one store's index, up to its cap.

use std::path::PathBuf;

use super::{Claude, HOME, PROJECT_SETTINGS, connect, key, reader};
use crate::disk::{self, git};
use crate::engine::agent::context::{ContextBuilder, LoadsContext};
use crate::model::{Phrase, Result, Role, Store};

const SWITCH: &str = "autoMemoryEnabled";
pub(super) const OFF: &str = "CLAUDE_CODE_DISABLE_AUTO_MEMORY";

impl LoadsContext for Claude {
    fn load(&self, builder: &mut ContextBuilder, _profile: Option<&str>) -> Result<()> {
        builder.remark(Phrase::new("context-remark-claude"));
        builder.wrapped_by(self, None);
        if let Some(store) = store_in_use(builder)
            && let Some(index) = &store.index
            && let Some(text) = builder.read(store, index)
        {
            if let Some(switch) = switched_off_by(builder) {
                builder.turned_off(store, switch);
            } else {
                builder.index(store, index, &text, &reader());
            }
        }
        Ok(())
    }

    fn runs_hook(&self, builder: &ContextBuilder) -> bool {
        let has_hook = |file: &PathBuf| disk::hint(file).is_some_and(|text| connect::starts_with_hook(&text));
        settings_files(builder).iter().any(has_hook) && setting(builder, "disableAllHooks") != Some(true)
    }
}

/// The ways in which a store can be a project's memory, the strongest first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    MovedByProject,
    MovedByUser,
    NamedAfterCheckout,
    ListedUnderProject,
}

fn store_in_use<'a>(builder: &ContextBuilder<'a>) -> Option<&'a Store> {
    let checkout =
        builder.folder().map(|folder| git::main_checkout(folder).unwrap_or_else(|| disk::real(folder)));
    let checkout_key = checkout.map(|folder| key(&folder.to_string_lossy()));
    let mut claims = Vec::new();
    for store in builder.stores().filter(|store| store.role == Role::Notes && store.is_owned_by(&Claude)) {
        let Some(parent) = store.path.parent().map(disk::name) else { continue };
        let claim = match (&store.project, &store.label) {
            _ if parent.starts_with("agent-memory") => continue,
            (None, None) => Claim::MovedByUser,
            (Some(_), None) if checkout_key.as_deref() == Some(parent) => Claim::NamedAfterCheckout,
            _ if !builder.is_of_project(store) => continue,
            (Some(_), Some(_)) => Claim::MovedByProject,
            _ => Claim::ListedUnderProject,
        };
        claims.push((claim, store));
    }
    claims.into_iter().min_by(|(one, _), (other, _)| one.cmp(other)).map(|(_, store)| store)
}

/// The strongest first: the project's settings, then the user's.
fn settings_files(builder: &ContextBuilder) -> Vec<PathBuf> {
    let mut files = Vec::new();
    if let Some(project) = builder.folder() {
        files.extend(PROJECT_SETTINGS.map(|name| project.join(".claude").join(name)));
    }
    files.push(HOME.folder(&builder.home()).join("settings.json"));
    files
}

fn setting(builder: &ContextBuilder, key: &str) -> Option<bool> {
    settings_files(builder).iter().find_map(|file| disk::json_hint(file)[key].as_bool())
}

/// The variable or setting that keeps memory from being loaded. The variable has the last word, either way.
fn switched_off_by(builder: &ContextBuilder) -> Option<&'static str> {
    let in_settings = |file: &PathBuf| disk::json_hint(file)["env"][OFF].as_str().map(String::from);
    let variable = settings_files(builder).iter().find_map(in_settings).or_else(|| builder.home().var(OFF));
    match variable.map(|value| value.trim().to_lowercase()).as_deref() {
        Some("1" | "true" | "yes" | "on") => Some(OFF),
        Some("0" | "false" | "no" | "off") => None,
        _ => (setting(builder, SWITCH) == Some(false)).then_some(SWITCH),
    }
}
