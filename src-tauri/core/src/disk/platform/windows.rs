//! Windows. What each function promises is said in `unix.rs`.

use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, Write};
use std::os::windows::fs::{FileTypeExt, MetadataExt, symlink_dir, symlink_file};
use std::os::windows::process::CommandExt;
use std::path::{Component, Path, Prefix};
use std::process::Command;

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

pub fn mode(metadata: &Metadata) -> u32 {
    if metadata.permissions().readonly() { 0o400 } else { 0o600 }
}

pub fn identity(metadata: &Metadata) -> [u64; 2] {
    [metadata.creation_time(), 0]
}

pub fn device(_: &Metadata) -> u64 {
    0
}

pub fn open_without_waiting(path: &Path) -> io::Result<File> {
    File::open(path)
}

pub fn open_plain(path: &Path) -> io::Result<File> {
    if path.is_symlink() { Err(io::ErrorKind::InvalidInput.into()) } else { File::open(path) }
}

/// A user's own data folder is private already.
pub fn private_file() -> OpenOptions {
    let mut options = OpenOptions::new();
    options.read(true).write(true);
    options
}

pub fn create_private_folder(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path)
}

pub fn set_mode_and_owner(_: &File, _: u32, _: Option<&Metadata>) -> io::Result<()> {
    Ok(())
}

/// A link must say whether it leads to a folder.
pub fn symlink(target: &Path, path: &Path) -> io::Result<()> {
    if path.with_file_name("").join(target).is_dir() {
        symlink_dir(target, path)
    } else {
        symlink_file(target, path)
    }
}

/// Removes a file or a link. A link to a folder is removed as a folder, which spares its target.
pub fn remove(path: &Path) -> io::Result<()> {
    if path.symlink_metadata()?.file_type().is_symlink_dir() {
        fs::remove_dir(path)
    } else {
        fs::remove_file(path)
    }
}

/// "Access denied" is also the answer for a rename onto an open file, and for a name whose file is still being deleted.
pub(super) fn is_in_use(error: &io::Error) -> bool {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION))
}

/// Editors' commands are often batch files, each of which would open a console.
pub fn without_console(command: &mut Command) -> &mut Command {
    const CREATE_NO_WINDOW: u32 = 0x0800_0000;
    command.creation_flags(CREATE_NO_WINDOW)
}

/// NTFS journals renames, and a folder cannot be opened to be flushed.
pub fn end_with_starter(command: &mut Command) -> &mut Command {
    command
}

pub fn ask_to_end(child: &std::process::Child) {
    let mut command = Command::new("taskkill");
    let _ = without_console(command.args(["/T", "/F", "/PID", &child.id().to_string()])).output();
}

pub fn sync_folder(_: &Path) -> io::Result<()> {
    Ok(())
}

/// A listing that lacks even this process has failed, and is no reason to break another's lock.
pub fn is_alive(pid: u32) -> bool {
    let Ok(mut system) = System::new() else { return true };
    let [other, own] = [pid, std::process::id()].map(Pid::from_u32);
    system.refresh_processes_specifics(
        ProcessesToUpdate::Some(&[other, own]),
        true,
        ProcessRefreshKind::nothing(),
    );
    system.process(other).is_some() || system.process(own).is_none()
}

pub fn create_exclusively(path: &Path, text: &str) -> io::Result<()> {
    let mut file = super::patiently(|| File::create_new(path), || true)?;
    file.write_all(text.as_bytes()).inspect_err(|_| drop(fs::remove_file(path)))
}

/// Network drives and WSL both resolve to a UNC path.
pub fn remote_test() -> impl Fn(&Path) -> bool {
    |path| match crate::disk::real(path).components().next() {
        Some(Component::Prefix(prefix)) => {
            matches!(prefix.kind(), Prefix::UNC(..) | Prefix::VerbatimUNC(..))
        }
        _ => false,
    }
}

/// Windows sets no limit on watched folders.
pub fn allow_many_watches() {}

pub fn started_at(pid: u32) -> Option<jiff::Timestamp> {
    let mut system = System::new().ok()?;
    let pid = Pid::from_u32(pid);
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), true, ProcessRefreshKind::nothing());
    jiff::Timestamp::from_second(system.process(pid)?.start_time().try_into().ok()?).ok()
}

/// Asking would mean opening the file in a way that shuts its writers out.
pub fn is_open_for_writing(_: &Path) -> bool {
    false
}

/// The standard library cannot count a file's links here.
pub fn has_other_names(_: &Path) -> bool {
    false
}

pub fn has_attributes(_: &Path) -> bool {
    false
}

pub fn copy_attributes(_: &Path, _: &File) -> io::Result<()> {
    Ok(())
}
