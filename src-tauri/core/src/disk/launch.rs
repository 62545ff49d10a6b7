//! Handing a file, a folder or a link to another program.
//!
//! A file only ever goes to a text editor, by name. The system's "open" could run it.

use std::ffi::OsString;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc;
use std::time::Duration;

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
    ("kak", "Kakoune", Line::Plus),
    ("helix", "Helix", Line::Suffix),
    ("vi", "Vi", Line::Plus),
];
/// Editors that are used only when the person names them.
const ALSO_WINDOWED: &[(&str, &str, Line)] = &[("emacsclient", "Emacs", Line::Plus)];
const ALSO_IN_TERMINAL: [&str; 14] = [
    "sensible-editor",
    "pico",
    "joe",
    "jed",
    "mg",
    "ne",
    "mcedit",
    "ed",
    "vis",
    "lvim",
    "amp",
    "ox",
    "zile",
    "msedit",
];
/// With one of these, an editor that has windows uses the terminal instead.
const NO_WINDOW_FLAGS: [&str; 5] = ["-nw", "--no-window-system", "-t", "--tty", "-tty"];
/// An editor that cannot start has ended by then.
const STARTING: Duration = Duration::from_millis(300);
/// Each terminal, and the words after which it takes a command. The first two lead to the desktop's own choice.
const TERMINALS: &[(&str, &[&str])] = &[
    ("xdg-terminal-exec", &[]),
    ("x-terminal-emulator", &["-e"]),
    ("ghostty", &["-e"]),
    ("wezterm", &["start", "--"]),
    ("kitty", &["--"]),
    ("alacritty", &["-e"]),
    ("foot", &["--"]),
    ("ptyxis", &["--"]),
    ("kgx", &["--"]),
    ("gnome-terminal", &["--"]),
    ("konsole", &["-e"]),
    ("xfce4-terminal", &["-x"]),
    ("mate-terminal", &["-x"]),
    ("terminator", &["-x"]),
    ("lxterminal", &["-e"]),
    ("qterminal", &["-e"]),
    ("urxvt", &["-e"]),
    ("st", &["-e"]),
    ("xterm", &["-e"]),
    ("wt", &[]),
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
pub fn installed(home: &Home, program: &str) -> Option<PathBuf> {
    let paths = [std::env::var("PATH").ok(), home.shell.var("PATH")];
    let usual = platform::PROGRAM_FOLDERS.iter().map(PathBuf::from).chain([home.folder.join(".local/bin")]);
    let folders = paths.iter().flatten().flat_map(std::env::split_paths).chain(usual);
    which::which_in(program, std::env::join_paths(folders).ok(), ".").ok()
}

/// This process's variable or, where the desktop started it, the login shell's.
pub(super) fn variable(home: &Home, name: &str) -> Option<String> {
    std::env::var(name).ok().or_else(|| home.shell.var(name)).filter(|value| !value.trim().is_empty())
}

/// The start of a command line that runs the rest in a new terminal: the one in `$TERMINAL`, or the first there is.
fn new_terminal(home: &Home) -> Option<Vec<OsString>> {
    let chosen = variable(home, "TERMINAL");
    let names = chosen.as_deref().into_iter().chain(TERMINALS.iter().map(|(name, _)| *name));
    let program = names.into_iter().find_map(|name| installed(home, name))?;
    let known = TERMINALS.iter().find(|(name, _)| program.file_stem() == Some(name.as_ref()));
    let flags = known.map_or(&["-e"][..], |(_, flags)| flags);
    Some([program.into()].into_iter().chain(flags.iter().map(OsString::from)).collect())
}

fn editor(home: &Home, id: &str, command_line: &str) -> Option<Editor> {
    let words = platform::words_of(command_line)?;
    let program = installed(home, words.first()?)?;
    // Debian's `editor` is a link to the one that the system has chosen.
    let meant = if program.ends_with("editor") { super::real(&program) } else { program.clone() };
    let stem = meant.file_stem()?.to_string_lossy().into_owned();
    let known = |table: &[(&str, &'static str, Line)]| {
        let (_, name, line) = table.iter().find(|(command, ..)| command.eq_ignore_ascii_case(&stem))?;
        Some((*name, *line))
    };
    let windowed = known(WINDOWED).or(known(ALSO_WINDOWED));
    let (name, line) = windowed.or(known(IN_TERMINAL)).unwrap_or((&stem, Line::Never));
    let needs_terminal = known(IN_TERMINAL).is_some()
        || ALSO_IN_TERMINAL.contains(&&*stem)
        || stem.starts_with("emacs") && words.iter().any(|word| NO_WINDOW_FLAGS.contains(&&**word))
        || stem == "emacs-nox";
    let in_terminal = std::io::stdin().is_terminal() && std::io::stdout().is_terminal();
    let mut command = if needs_terminal && !in_terminal { new_terminal(home)? } else { Vec::new() };
    command.push(program.into());
    command.extend(words[1..].iter().map(OsString::from));
    let attached = in_terminal && (needs_terminal || windowed.is_none());
    Some(Editor { id: id.into(), name: name.into(), command, line, attached })
}

/// The editors that are installed: first the one in `$VISUAL` or `$EDITOR`.
pub fn editors(home: &Home) -> Vec<Editor> {
    let chosen = ["VISUAL", "EDITOR"].iter().find_map(|name| editor(home, "env", &variable(home, name)?));
    // On macOS `xed` starts Xcode.
    let is_meant = |id: &&str| !(cfg!(target_os = "macos") && *id == "xed");
    let of_table = |table: &'static [(&str, &str, Line)]| {
        table.iter().map(|(id, ..)| *id).filter(is_meant).filter_map(|id| editor(home, id, id))
    };
    let system = platform::TEXT_EDITOR
        .and_then(|(name, command)| Some(Editor { name: name.into(), ..editor(home, "system", command)? }));
    chosen.into_iter().chain(of_table(WINDOWED)).chain(system).chain(of_table(IN_TERMINAL)).collect()
}

/// Starts a program on its own, and gives how it ended if it does so at once.
fn start_apart(command: &mut Command) -> std::io::Result<Option<ExitStatus>> {
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    let mut child = platform::without_console(command).spawn()?;
    let (sender, ended) = mpsc::channel();
    std::thread::spawn(move || sender.send(child.wait()));
    ended.recv_timeout(STARTING).ok().transpose()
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
        let ended = if self.attached { command.status().map(Some) } else { start_apart(&mut command) };
        let cause = match ended {
            Ok(Some(status)) if !status.success() => status.to_string(),
            Ok(_) => return Ok(()),
            Err(error) => error.to_string(),
        };
        Err(Refusal::Launch { program: self.name.clone(), cause })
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
