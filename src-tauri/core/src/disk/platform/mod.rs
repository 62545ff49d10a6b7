//! All that differs between Linux, macOS and Windows.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::io;
use std::path::{Component, Path};
use std::time::Duration;

pub use system::*;

use crate::model::{Refusal, Result};

/// Where programs keep their data, from the home folder.
pub const DATA_FOLDER: &str = cfg_select! {
    windows => "AppData/Local",
    target_os = "macos" => "Library/Application Support",
    _ => ".local/share",
};

/// Where editors put their commands when they leave `PATH` alone.
pub const PROGRAM_FOLDERS: &[&str] = cfg_select! {
    windows => &[r"C:\Program Files\Notepad++", r"C:\Program Files\Sublime Text"],
    target_os = "macos" => &[
        "/opt/homebrew/bin",
        "/usr/local/bin",
        "/Applications/Visual Studio Code.app/Contents/Resources/app/bin",
        "/Applications/Cursor.app/Contents/Resources/app/bin",
        "/Applications/Sublime Text.app/Contents/SharedSupport/bin",
    ],
    _ => &["/usr/local/bin", "/snap/bin"],
};

/// The system's own way to open a file as text, whatever its name: what it is called, and its command.
pub const TEXT_EDITOR: Option<(&str, &str)> =
    if cfg!(target_os = "macos") { Some(("TextEdit", "open -t")) } else { None };

/// On Windows every program is given the user's variables, however it was started.
pub const HAS_LOGIN_SHELL: bool = cfg!(unix);

/// On macOS a folder with an extension may be a program, which opening it would run.
pub fn is_plain_folder(path: &Path) -> bool {
    path.is_dir() && !(cfg!(target_os = "macos") && path.extension().is_some())
}

/// The words of a command line such as `$EDITOR`. On Windows a backslash parts folders, and escapes nothing.
pub fn words_of(command: &str) -> Option<Vec<String>> {
    shlex::split(&if cfg!(windows) { command.replace('\\', "/") } else { command.into() })
}

/// Whether Windows takes this name for a device's, whatever its extension.
pub fn is_device_name(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).trim_end().to_ascii_lowercase();
    let numbered = stem.strip_suffix(|c: char| c.is_ascii_digit() || "¹²³".contains(c));
    matches!(&*stem, "con" | "conin$" | "conout$" | "prn" | "aux" | "nul")
        || matches!(numbered, Some("com" | "lpt"))
}

/// The first name in `path` that Windows would refuse, trim, or take for a device or a hidden stream.
fn unfit_for_windows(path: &Path) -> Option<&str> {
    let is_forbidden = |c: char| c < ' ' || r#"<>:"\|?*"#.contains(c);
    let parts = path.components().filter(|part| matches!(part, Component::Normal(_)));
    let mut names = parts.filter_map(|part| part.as_os_str().to_str());
    names.find(|name| name.contains(is_forbidden) || name.ends_with(['.', ' ']) || is_device_name(name))
}

/// Refuses a path that this system cannot create as it is spelled. Backups and agents bring names from others.
pub fn check_name(path: &Path) -> Result<()> {
    if cfg!(windows)
        && let Some(name) = unfit_for_windows(path)
    {
        return Err(Refusal::invalid("windows-name", name));
    }
    Ok(())
}

/// Starts a program apart from any terminal, so that one which would ask for a password there fails instead.
pub fn without_terminal(command: &mut std::process::Command) -> &mut std::process::Command {
    #[cfg(unix)]
    #[expect(unsafe_code)]
    // SAFETY: `setsid` is one system call, which neither allocates nor takes a lock.
    unsafe {
        std::os::unix::process::CommandExt::pre_exec(command, || Ok(rustix::process::setsid().map(drop)?));
    }
    without_console(command)
}

/// Ends a program that was started [`without_terminal`]. On Unix, that also ends those that it has started.
pub fn kill_with_helpers(child: &mut std::process::Child) -> io::Result<()> {
    #[cfg(unix)]
    rustix::process::kill_process_group(
        rustix::process::Pid::from_child(child),
        rustix::process::Signal::KILL,
    )?;
    child.kill()
}

/// Never overwrites, even what appeared this instant. Some disks, such as exFAT, have no call for that,
/// so there it can only look first.
pub fn rename_to_new(from: &Path, to: &Path) -> io::Result<()> {
    let mut staged = tempfile::TempPath::try_from_path(from)?;
    staged.disable_cleanup(true);
    staged.persist_noclobber(to).or_else(|failed| match to.symlink_metadata() {
        Err(absent) if absent.kind() == io::ErrorKind::NotFound => std::fs::rename(from, to),
        _ => Err(failed.error),
    })
}

/// Tries again, for half a second, while another program has the file open and `is_still_wanted`.
///
/// Windows cannot replace or remove such a file, and virus scanners and indexers open every file that changes.
pub fn patiently<T>(
    attempt: impl FnMut() -> io::Result<T>,
    is_still_wanted: impl Fn() -> bool,
) -> io::Result<T> {
    retry(attempt, is_in_use, is_still_wanted)
}

fn retry<T>(
    mut attempt: impl FnMut() -> io::Result<T>,
    may_pass: fn(&io::Error) -> bool,
    is_still_wanted: impl Fn() -> bool,
) -> io::Result<T> {
    let mut done = attempt();
    for pause in [1, 4, 15, 60, 140, 280].map(Duration::from_millis) {
        if !done.as_ref().is_err_and(may_pass) {
            break;
        }
        std::thread::sleep(pause);
        // Whoever had the file open may have been writing it.
        if !is_still_wanted() {
            break;
        }
        done = attempt();
    }
    done
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_windows_cannot_hold_are_found() {
        for name in
            ["con", "Aux.md", "nul .tar.gz", "COM1", "lpt².md", "a:b.md", "why?.md", "end.", "end ", "a\tb"]
        {
            assert_eq!(
                unfit_for_windows(&Path::new("./skills").join(format!("./{name}/SKILL.md"))),
                Some(name)
            );
        }
        for name in ["console.md", "com10", "a.con", ".hidden", "灯塔 绘本.md", ".."] {
            assert_eq!(unfit_for_windows(&std::env::temp_dir().join(name)), None);
        }
    }

    /// Whether it succeeded, and in how many attempts, on a file that is open for the first `open_for`.
    fn replace(open_for: usize, error: io::ErrorKind, is_still_wanted: bool) -> (bool, usize) {
        let mut attempts = 0;
        let attempt = || {
            attempts += 1;
            if attempts > open_for { Ok(()) } else { Err(error.into()) }
        };
        let done = retry(attempt, |error| error.kind() == io::ErrorKind::ResourceBusy, || is_still_wanted);
        (done.is_ok(), attempts)
    }

    #[test]
    fn an_open_file_is_waited_for_unless_it_changed_meanwhile() {
        use io::ErrorKind::{ResourceBusy, StorageFull};
        assert_eq!(replace(2, ResourceBusy, true), (true, 3));
        assert_eq!(replace(2, ResourceBusy, false), (false, 1));
        assert_eq!(replace(2, StorageFull, true), (false, 1));
        assert_eq!(replace(usize::MAX, ResourceBusy, true), (false, 7));
    }

    #[test]
    fn a_file_that_a_reader_holds_open_is_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let [old, new] = ["old", "new"].map(|name| folder.path().join(name));
        std::fs::write(&old, "old").and_then(|()| std::fs::write(&new, "new")).unwrap();
        let reader = open_without_waiting(&old).unwrap();
        patiently(|| std::fs::rename(&new, &old), || true).unwrap();
        assert_eq!(
            [io::read_to_string(reader), std::fs::read_to_string(old)].map(Result::unwrap),
            ["old", "new"]
        );
    }

    #[test]
    fn a_new_file_takes_only_a_free_name() {
        let folder = tempfile::tempdir().unwrap();
        let [staged, taken, free] = ["staged", "taken", "free"].map(|name| folder.path().join(name));
        std::fs::write(&staged, "ours").and_then(|()| std::fs::write(&taken, "theirs")).unwrap();
        rename_to_new(&staged, &taken).unwrap_err();
        rename_to_new(&staged, &free).unwrap();
        assert_eq!([taken, free].map(|path| std::fs::read_to_string(path).unwrap()), ["theirs", "ours"]);
    }

    #[test]
    fn only_a_running_process_is_alive() {
        let mut listing = std::process::Command::new(std::env::current_exe().unwrap());
        let mut child = listing.arg("--list").stdout(std::process::Stdio::null()).spawn().unwrap();
        child.wait().unwrap();
        assert_eq!([std::process::id(), child.id()].map(is_alive), [true, false]);
    }
}
