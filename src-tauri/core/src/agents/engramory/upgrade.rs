//! Settings that the first release of Memtend saved.

use std::path::PathBuf;

use super::Engramory;
use crate::agents::claude::Claude;
use crate::engine::Agent;
use crate::model::{Role, Settings, Store};
use crate::stores::notes::INDEX;

/// The first release kept an added index as it was typed, and took its folder for Engramory's whatever that held.
pub fn name_stores_by_folder(settings: &mut Settings) {
    let indexes: Vec<PathBuf> = settings.added.iter().filter(|path| path.ends_with(INDEX)).cloned().collect();
    for mut path in indexes {
        settings.added.remove(&path);
        path.pop();
        // Only as Claude Code's does the store get another id, and what protected it must follow.
        if Claude.recognises(&path) {
            let old = Store::new(Engramory.name(), Role::Notes, path.clone()).id;
            let new = Store::new(Claude.name(), Role::Notes, path.clone()).id;
            let Settings { hidden_stores, preferences, .. } = &mut *settings;
            if hidden_stores.contains(&old) {
                hidden_stores.insert(new);
            }
            if let Some(policy) = preferences.policies.remove(&old) {
                preferences.policies.insert(new, policy);
            }
        }
        settings.added.insert(path);
    }
}
