//! Entries that the plugin's sync could not merge. Each is absent from its track until it is resolved in the inbox.

use std::path::PathBuf;

use serde::Serialize;
use ts_rs::TS;

use crate::agents::evolve::Evolve;
use crate::disk;
use crate::model::{Role, Store};

#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
pub struct SyncConflict {
    /// The file that lists it.
    pub path: PathBuf,
    /// The file that the entry belongs in.
    pub file: String,
    pub reason: String,
    /// Each is absent where that side has no such entry.
    pub base: Option<String>,
    pub ours: Option<String>,
    pub theirs: Option<String>,
}

fn list_of(store: &Store) -> Option<PathBuf> {
    let track = match store.role {
        _ if !store.is_owned_by(&Evolve) => return None,
        role if role.is_per_project() => return Some(store.path.with_file_name("CONFLICTS.md")),
        Role::GlobalFacts => "memory",
        Role::AboutYou => "user",
        Role::DailyLog => "daily",
        Role::LifeTodos | Role::WorkTodos | Role::DailyTodos => "todo",
        _ => return None,
    };
    Some(store.path.with_file_name(format!("CONFLICTS-{track}-global.md")))
}

pub fn parse(text: &str) -> Vec<SyncConflict> {
    let mut all = Vec::<SyncConflict>::new();
    for line in text.lines().map(str::trim_end) {
        if let Some(heading) = line.strip_prefix("## ") {
            let file = heading.rsplit_once("（文件：").map_or("", |(_, file)| file.trim_end_matches('）'));
            all.push(SyncConflict { file: file.into(), ..SyncConflict::default() });
        }
        let field = line.strip_prefix("- ").and_then(|field| field.split_once('：'));
        let (Some(conflict), Some((key, value))) = (all.last_mut(), field) else { continue };
        let version =
            (value != "（无）").then(|| serde_json::from_str(value).unwrap_or_else(|_| value.to_owned()));
        match key {
            "原因" => conflict.reason = value.into(),
            "base" => conflict.base = version,
            "ours" => conflict.ours = version,
            "theirs" => conflict.theirs = version,
            _ => {}
        }
    }
    all
}

/// Stores share a list, so a conflict whose file is another's is left to that store.
pub fn of(store: &Store) -> Vec<SyncConflict> {
    let Some((text, path)) = list_of(store).and_then(|path| Some((disk::hint(&path)?, path))) else {
        return Vec::new();
    };
    let own = disk::name(&store.path);
    let is_own = |conflict: &SyncConflict| match conflict.file.rsplit('/').next().unwrap_or("") {
        name @ ("MEMORY.md" | "TODOS.md" | "TODOS-life.md" | "TODOS-work.md") => name == own,
        _ => !matches!(store.role, Role::ProjectLog | Role::ProjectTodos | Role::LifeTodos | Role::WorkTodos),
    };
    parse(&text)
        .into_iter()
        .filter(is_own)
        .map(|conflict| SyncConflict { path: path.clone(), ..conflict })
        .collect()
}
