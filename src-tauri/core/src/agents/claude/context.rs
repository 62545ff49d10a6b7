//! What Claude Code loads when a conversation starts: one store's index, up to its cap.

use std::path::Path;

use super::{Claude, PROJECT_SETTINGS, key, reader};
use crate::agents::dsh;
use crate::disk::{self, git};
use crate::engine::agent::context::{ContextBuilder, LoadsContext};
use crate::model::{Phrase, Result, Role, Store};

const SWITCH: &str = "autoMemoryEnabled";

impl LoadsContext for Claude {
    fn load(&self, builder: &mut ContextBuilder, _profile: Option<&str>) -> Result<()> {
        builder.remark(Phrase::new("context-remark-claude"));
        builder.wrapped_by(self, None);
        if let Some(store) = store_in_use(builder)
            && let Some(index) = &store.index
            && let Some(text) = builder.read(store, index)
        {
            if is_switched_off(builder) {
                builder.turned_off(store, SWITCH);
            } else {
                builder.index(store, index, &text, &reader());
            }
        }
        let dsh_homes = dsh::homes(builder.snapshot.catalog.survey());
        let is_own = |store: &Store| !dsh_homes.iter().any(|home| home.folder == store.path);
        builder.instructions(is_own, |name| name.contains("CLAUDE"));
        Ok(())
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

/// The project's settings have the last word, then the user's.
fn is_switched_off(builder: &ContextBuilder) -> bool {
    let mut files = Vec::new();
    if let Some(project) = builder.folder() {
        files.extend(PROJECT_SETTINGS.map(|name| project.join(".claude").join(name)));
    }
    if let Some(home) = builder.snapshot.catalog.survey().homes_of(&Claude).first() {
        files.push(home.join("settings.json"));
    }
    let switch_in = |file: &Path| disk::json_hint(file)[SWITCH].as_bool();
    files.iter().find_map(|file| switch_in(file)) == Some(false)
}
