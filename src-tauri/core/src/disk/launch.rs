//! Handing a file, a folder or a link to another program.
//!
//! A file only ever goes to a text editor, by name. The system's "open" could run it.

use std::ffi::OsString;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde::Serialize;
use ts_rs::TS;

use super::{Home, platform};
use crate::model::{Refusal, Result};

/// How an editor is told the line.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Line {
    /// `path:12`
    Suffix,
    /// `--goto path:12`
    Goto,
    /// `+12 path`
    Plus,
    /// `--line 12 path`
    Flag,
    Never,
}

/// Each editor's command, its name, and how it takes a line.
const WINDOWED: &[(&str, &str, Line)] = &[
    ("code", "Visual Studio Code", Line::Goto),
    ("cursor", "Cursor", Line::Goto),
    ("codium", "VSCodium", Line::Goto),
    ("windsurf", "Windsurf", Line::Goto),
    ("zed", "Zed", Line::Suffix),
    ("zeditor", "Zed", Line::Suffix),
    ("subl", "Sublime Text", Line::Suffix),
    ("idea", "IntelliJ IDEA", Line::Flag),
    ("kate", "Kate", Line::Flag),
    ("gnome-text-editor", "Text Editor", Line::Plus),
    ("gedit", "gedit", Line::Plus),
    ("xed", "Xed", Line::Never),
    ("mousepad", "Mousepad", Line::Never),
    ("geany", "Geany", Line::Plus),
    ("bbedit", "BBEdit", Line::Plus),
    ("gvim", "GVim", Line::Plus),
    ("emacs", "Emacs", Line::Plus),
    ("notepad++", "Notepad++", Line::Never),
    ("notepad", "Notepad", Line::Never),
];
const IN_TERMINAL: &[(&str, &str, Line)] = &[
    ("nvim", "Neovim", Line::Plus),
    ("vim", "Vim", Line::Plus),
    ("hx", "Helix", Line::Suffix),
    ("micro", "Micro", Line::Plus),
    ("nano", "Nano", Line::Plus),
    ("vi", "Vi", Line::Plus),
];
/// Each terminal, and the flag after which it takes a command.
const TERMINALS: &[(&str, &str)] = &[
    ("x-terminal-emulator", "-e"),
    ("gnome-terminal", "--"),
    ("konsole", "-e"),
    ("alacritty", "-e"),
    ("kitty", "--"),
    ("xterm", "-e"),
];

#[derive(Clone, Debug, Serialize, TS)]
pub struct Editor {
    pub id: String,
    pub name: String,
    #[serde(skip)]
    command: Vec<OsString>,
    #[serde(skip)]
    line: Line,
    /// It runs in this process's terminal, so it is waited for.
    #[serde(skip)]
    attached: bool,
}

/// Looks on this process's `PATH`, which is short when the desktop started it, then on the login shell's.
fn installed(home: &Home, program: &str) -> Option<PathBuf> {
    let paths = [std::env::var("PATH").ok(), home.shell.var("PATH")];
    let usual = platform::PROGRAM_FOLDERS.iter().map(PathBuf::from).chain([home.folder.join(".local/bin")]);
    let folders = paths.iter().flatten().flat_map(std::env::split_paths).chain(usual);
    which::which_in(program, std::env::join_paths(folders).ok(), ".").ok()
}

fn editor(home: &Home, id: &str, command_line: &str) -> Option<Editor> {
    let words = platform::words_of(command_line)?;
    let program = installed(home, words.first()?)?;
    let stem = program.file_stem()?.to_string_lossy().into_owned();
    let known = |table: &[(&str, &'static str, Line)]| {
        table.iter().find(|row| row.0.eq_ignore_ascii_case(&stem)).map(|row| (row.1, row.2))
    };
    let (name, line) = known(WINDOWED).or(known(IN_TERMINAL)).unwrap_or((&stem, Line::Never));
    let in_terminal = std::io::stdin().is_terminal() && std::io::stdout().is_terminal();
    let mut command: Vec<OsString> = Vec::new();
    if known(IN_TERMINAL).is_some() && !in_terminal {
        command.extend(
            TERMINALS.iter().find_map(|(name, flag)| Some([installed(home, name)?.into(), flag.into()]))?,
        );
    }
    command.push(program.into());
    command.extend(words[1..].iter().map(OsString::from));
    Some(Editor {
        id: id.into(),
        name: name.into(),
        command,
        line,
        attached: in_terminal && known(WINDOWED).is_none(),
    })
}

/// The editors that are installed: first the one in `$VISUAL` or `$EDITOR`.
pub fn editors(home: &Home) -> Vec<Editor> {
    let chosen = ["VISUAL", "EDITOR"].iter().find_map(|name| editor(home, "env", &std::env::var(name).ok()?));
    let known = WINDOWED.iter().chain(IN_TERMINAL).filter_map(|(id, ..)| editor(home, id, id));
    let system = platform::TEXT_EDITOR
        .and_then(|(name, command)| Some(Editor { name: name.into(), ..editor(home, "system", command)? }));
    chosen.into_iter().chain(known).chain(system).collect()
}

impl Editor {
    /// `path` is absolute, so it cannot be taken for an option.
    pub fn open(&self, path: &Path, line: u32) -> Result<()> {
        let mut at_line = path.as_os_str().to_owned();
        at_line.push(format!(":{line}"));
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]);
        match self.line {
            Line::Suffix => command.arg(at_line),
            Line::Goto => command.arg("--goto").arg(at_line),
            Line::Plus => command.arg(format!("+{line}")).arg(path),
            Line::Flag => command.args(["--line", &line.to_string()]).arg(path),
            Line::Never => command.arg(path),
        };
        let started = if self.attached {
            command.status().map(drop)
        } else {
            command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
            let child = platform::without_console(&mut command).spawn();
            child.map(|mut child| drop(std::thread::spawn(move || child.wait())))
        };
        started.map_err(|error| Refusal::Launch { program: self.name.clone(), cause: error.to_string() })
    }
}

fn hand_over(what: &std::ffi::OsStr) -> Result<()> {
    open::that_detached(what)
        .map_err(|error| Refusal::Launch { program: what.display().to_string(), cause: error.to_string() })
}

/// Shows a folder in the file manager.
pub fn folder(path: &Path) -> Result<()> {
    let plain = path.ancestors().find(|folder| platform::is_plain_folder(folder));
    hand_over(plain.ok_or_else(|| Refusal::NotAFile { path: path.into() })?.as_os_str())
}

pub fn is_web_link(url: &str) -> bool {
    ["http://", "https://", "mailto:"]
        .iter()
        .any(|scheme| url.get(..scheme.len()).is_some_and(|start| start.eq_ignore_ascii_case(scheme)))
}

pub fn link(url: &str) -> Result<()> {
    if is_web_link(url) { hand_over(url.as_ref()) } else { Err(Refusal::invalid("link", url)) }
}
