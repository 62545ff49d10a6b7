//! Claude Code keeps a project's memory in `projects/KEY/memory`.

use std::path::Path;

use super::{Claude, key, keyed_folder};
use crate::disk;
use crate::engine::agent::project_keys::ProjectKeys;
use crate::model::Store;

impl ProjectKeys for Claude {
    /// A key spells the whole path, with `-` between its parts.
    fn may_belong_to(&self, store: &Store, folder: &Path) -> bool {
        let own_key = store.path.parent().map_or("", disk::name);
        let rest = own_key.strip_prefix(&key(&folder.to_string_lossy()));
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('-'))
    }

    fn is_found_from(&self, store: &Store, folder: &Path) -> bool {
        let (Some(keyed), Some(folder)) = (keyed_folder(store), folder.to_str()) else { return false };
        keyed.ends_with(key(folder))
    }
}
