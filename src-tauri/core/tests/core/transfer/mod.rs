//! Re-attaching, backing up, importing, and named homes.

mod archives;
mod caps;
mod holding_back;
mod homes;
mod importing;
mod keys;
mod merging;
mod opposites;
mod partial;
mod reattaching;

use std::path::Path;

use memtend_core::Session;
use memtend_core::agents::claude;
use memtend_core::engine::Prefixes;
use memtend_core::features::transfer::{Archive, ImportChoices, ImportReport};
use memtend_core::text::sha1;

use crate::support::*;

fn evolve_file(folder: impl AsRef<Path>, name: &str) -> String {
    format!(".dsh/memories/projects/{}/{name}", sha1(folder.as_ref().to_str().unwrap(), 12))
}

fn claude_file(folder: impl AsRef<Path>, name: &str) -> String {
    format!(".claude/projects/{}/memory/{name}", claude::key(folder.as_ref().to_str().unwrap()))
}

fn workspaces(folders: &[&Path]) -> String {
    let all: serde_json::Map<_, _> = folders
        .iter()
        .map(|path| (path.display().to_string(), serde_json::json!({ "path": path })))
        .collect();
    serde_json::json!({ "tables": { "workspaces": all } }).to_string()
}

fn checkout(home: &TestHome, folder: &str, remote: &str) {
    home.write(format!("{folder}/.git/config"), format!("[remote \"origin\"]\n\turl = {remote}\n"));
}

/// A home with the project `code/shop`, which every owner knows of.
fn with_shop() -> TestHome {
    let home = TestHome::empty();
    let shop = home.path("code/shop");
    checkout(&home, "code/shop", "https://ada:hunter2@git.example.com/ada/shop.git");
    home.write(".dsh/storages/workspace.json", workspaces(&[&shop]));
    home.write(
        evolve_file(&shop, "KEY.md"),
        "[2026-01-01] Prices are in cents\n§\n[2026-03-01] Refunds are capped\n",
    );
    home.write(evolve_file(&shop, "KEY-archive.md"), "[2025-01-01] Uses MySQL\n");
    home.write(claude_file(&shop, "MEMORY.md"), "- [Deploy](deploy.md) — on Mondays\n");
    home.write(claude_file(&shop, "deploy.md"), note("deploy", "On Mondays"));
    home.write(claude_file(&shop, "flow.png"), b"\x89PNG\0");
    home.write("code/shop/.engramory-memory/MEMORY.md", "- [Ports](ports.md)\n");
    home.write("code/shop/.engramory-memory/ports.md", note("ports", "5433"));
    home.write(QUEUE, suggestion("key", "Ships from Rotterdam", shop.to_str()));
    home
}

fn backup_of(home: &TestHome) -> Archive {
    let (session, elsewhere) = (home.open(), TestHome::empty());
    session.back_up(&elsewhere.path("backup.tar.gz"), false, false).unwrap();
    session.open_backup(&elsewhere.path("backup.tar.gz")).unwrap()
}

fn import(session: &Session, archive: &Archive) -> ImportReport {
    session.import(archive, Prefixes::default(), &ImportChoices::default()).unwrap()
}

fn rename(home: &TestHome, from: &str, to: &str) {
    std::fs::create_dir_all(home.path(to).parent().unwrap()).unwrap();
    std::fs::rename(home.path(from), home.path(to)).unwrap();
}

fn project_id(folder: &Path) -> memtend_core::model::Id {
    memtend_core::engine::project_at(folder.to_str().unwrap()).id
}

fn activity(session: &Session) -> Vec<String> {
    let query = memtend_core::engine::history::ActivityQuery { routine: Some(true), ..Default::default() };
    session.activity(&query).unwrap().iter().map(|operation| english(&operation.summary)).collect()
}
