//! The throw-away home of `--demo`, written from the scripts in `src-tauri/demo`.

mod audit;
mod notes;
mod repository;
mod script;
#[cfg(test)]
mod tests;
mod transcript;

use std::error::Error;
use std::path::Path;

use memtend_core::{Home, Session};
use script::Script;

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

const AT_FIRST: [&str; 8] = [
    include_str!("../../demo/projects.txt"),
    include_str!("../../demo/code.txt"),
    include_str!("../../demo/global-notes.txt"),
    include_str!("../../demo/evolve.txt"),
    include_str!("../../demo/graph.txt"),
    include_str!("../../demo/checkup.txt"),
    include_str!("../../demo/claude.txt"),
    include_str!("../../demo/codex.txt"),
];
const LATER: &str = include_str!("../../demo/later.txt");
const AUDIT: &str = include_str!("../../demo/audit.txt");

/// The caller removes the folder when done.
pub fn make_home() -> Result<Home> {
    let folder = tempfile::Builder::new().prefix("memtend-demo-").tempdir()?;
    let home = fill(folder.path())?;
    let _ = folder.keep();
    Ok(home)
}

fn fill(folder: &Path) -> Result<Home> {
    let home = Home::at(folder);
    let mut script = Script::new(&home.folder);
    AT_FIRST.into_iter().try_for_each(|text| script.run(text))?;

    let session = Session::open(home.clone());
    session.catch_up()?;
    script.run(LATER)?;
    session.catch_up()?;
    session.read_conversations(&|_| {})?;
    script.run(AUDIT)?;
    Ok(home)
}
