//! The indexes that Engramory puts in each of dsh's requests.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::{Config, DshProfile, Engramory, FOLDER, PLUGIN};
use crate::disk::{self, git};
use crate::engine::agent::context::ContextBuilder;
use crate::model::Role;

pub fn add_indexes(builder: &mut ContextBuilder, profile: &DshProfile) {
    let is_on = profile.config().is_some();
    let config = profile.config().unwrap_or_else(|| Config::read(None, &Value::Null));
    let is_for_dsh = !builder.is_handed();
    if is_for_dsh && is_on {
        builder.wrapped_by(&Engramory, None);
    }
    for path in indexes(builder, profile, &config) {
        let mut stores = builder.stores();
        let Some(store) =
            stores.find(|store| store.role == Role::Notes && Some(&*store.path) == path.parent())
        else {
            continue;
        };
        // Claude Code loads its own store itself, even one that dsh is pinned to.
        if builder.is_handed() && !store.is_owned_by(&Engramory) {
            continue;
        }
        let Some(text) = builder.read(store, &path) else { continue };
        if is_for_dsh && !is_on {
            builder.turned_off(store, PLUGIN);
        } else if is_for_dsh && !config.inject_index {
            builder.turned_off(store, "injectIndex");
        } else {
            builder.index(store, &path, &text, &config.reader());
        }
    }
}

/// The pinned index, or else the global one and the project's.
fn indexes(builder: &ContextBuilder, profile: &DshProfile, config: &Config) -> Vec<PathBuf> {
    if let Some(pinned) = &config.pinned {
        return pinned.iter().cloned().collect();
    }
    let index_in = |folder: &Path| folder.join(FOLDER).join(&config.index_name);
    let nearest = |folder: &Path| {
        let root = git::root(folder).unwrap_or(folder);
        let mut places = folder.ancestors().take_while(|place| place.starts_with(root)).map(index_in);
        places.find(|index| index.is_file() && !index.is_symlink() && disk::is_inside(index, root))
    };
    let mut of_project = builder.folder().and_then(nearest);
    // Git ignores the store, so a worktree has none. The tools give it the main checkout's too.
    if of_project.is_none() && builder.is_handed() {
        of_project = builder.folder().and_then(git::main_checkout).and_then(|main| nearest(&main));
    }
    let mut indexes = vec![index_in(&profile.home.folder)];
    indexes.extend(of_project);
    indexes.dedup();
    indexes
}
