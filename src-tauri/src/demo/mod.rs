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
use std::process::{Command, Stdio};
use std::{env, fs, io, mem};

use memtend_core::{Home, Session, disk};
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

const FOLDER_PREFIX: &str = "memtend-demo-";

/// The caller has the folder removed when done, by [`remove_after_exit`].
pub fn make_home() -> Result<Home> {
    let folder = tempfile::Builder::new().prefix(FOLDER_PREFIX).tempdir()?;
    let home = fill(folder.path())?;
    let _ = folder.keep();
    Ok(home)
}

/// Leaves the removal to a second process, since this one's threads would make the folder anew as they write.
pub fn remove_after_exit(home: &Home) -> io::Result<()> {
    let mut command = Command::new(env::current_exe()?);
    let remover = command.arg("--remove-demo").arg(&home.folder).stdin(Stdio::piped()).spawn()?;
    // Its input then stays open until this process ends.
    mem::forget(remover);
    Ok(())
}

/// The second process. It removes no folder but a demo's.
pub fn remove_when_input_ends(folder: &Path) -> io::Result<()> {
    if !disk::name(folder).starts_with(FOLDER_PREFIX) {
        return Err(io::ErrorKind::InvalidInput.into());
    }
    io::copy(&mut io::stdin(), &mut io::sink())?;
    fs::remove_dir_all(folder)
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
