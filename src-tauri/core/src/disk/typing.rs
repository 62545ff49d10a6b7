//! Having the person type a text in their own editor, from a terminal.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use super::{Home, NOTE_LIMIT, launch, platform};
use crate::model::{At, Refusal, Result};

/// Without `$VISUAL` or `$EDITOR`, the first of these that is installed. Debian's `editor` is the system's choice.
const USUAL_EDITORS: [&str; 4] = ["editor", "nano", "vi", "notepad"];
/// Editors that return at once unless they are given a flag.
const WAIT_FLAGS: [(&str, &[&str]); 3] = [
    (
        "--wait",
        &["code", "cursor", "codium", "windsurf", "zed", "zeditor", "subl", "idea", "gedit", "bbedit"],
    ),
    ("--block", &["kate"]),
    ("--nofork", &["gvim", "mvim"]),
];

/// A text in a file that only the person can read. The file goes with it, unless it is kept.
pub struct TextFile {
    folder: TempDir,
    path: PathBuf,
}

impl TextFile {
    pub fn holding(text: &str) -> Result<Self> {
        let folder = tempfile::Builder::new().prefix("memtend-").tempdir().at(&std::env::temp_dir())?;
        // The editor's own swap and backup files land beside it.
        let private = folder.path().join("edit");
        platform::create_private_folder(&private).at(&private)?;
        let path = private.join("memory.md");
        fs::write(&path, text).at(&path)?;
        Ok(Self { folder, path })
    }

    /// Runs the editor until it is closed. False if it was left with an error, as by Vim's `:cq`.
    pub fn edit(&self, home: &Home) -> Result<bool> {
        let mut editor = editor(home)?;
        let program = editor.get_program().display().to_string();
        let status = editor.arg(&self.path).status();
        Ok(status.map_err(|error| Refusal::Launch { program, cause: error.to_string() })?.success())
    }

    pub fn text(&self) -> Result<String> {
        let path = self.path.clone();
        if path.metadata().at(&path)?.len() > NOTE_LIMIT {
            return Err(Refusal::TooLarge { path, limit: NOTE_LIMIT });
        }
        let text = String::from_utf8(fs::read(&path).at(&path)?).map_err(|_| Refusal::NotUtf8 { path })?;
        Ok(text.trim_start_matches('\u{feff}').into())
    }

    pub fn keep(self) -> PathBuf {
        let _ = self.folder.keep();
        self.path
    }
}

fn editor(home: &Home) -> Result<Command> {
    let chosen = ["VISUAL", "EDITOR"].iter().find_map(|name| launch::variable(home, name));
    let is_installed = |name: &&str| launch::installed(home, name).is_some();
    let line = chosen.as_deref().or_else(|| USUAL_EDITORS.into_iter().find(is_installed));
    let words = line.and_then(platform::words_of).unwrap_or_default();
    let [name, arguments @ ..] = &words[..] else { return Err(Refusal::NoEditor) };
    let mut command = Command::new(launch::installed(home, name).unwrap_or_else(|| name.into()));
    command.args(arguments);
    let stem = Path::new(name).file_stem().unwrap_or_default();
    for (flag, editors) in WAIT_FLAGS {
        if editors.iter().any(|editor| stem == *editor)
            && !arguments.iter().any(|given| given == flag || given == "-w")
        {
            command.arg(flag);
        }
    }
    Ok(command)
}
