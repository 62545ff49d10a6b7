//! Linux and macOS.

use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, Write};
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt, PermissionsExt};
use std::path::Path;
use std::process::Command;

use jiff::Timestamp;
use rustix::fs::OFlags;
use rustix::process::{Pid, test_kill_process};

pub fn mode(metadata: &Metadata) -> u32 {
    metadata.mode() & 0o777
}

/// What changes when a file is replaced or touched, even if its size and time are put back.
pub fn identity(metadata: &Metadata) -> [u64; 2] {
    [metadata.ino(), (metadata.ctime() as u64) << 30 | metadata.ctime_nsec() as u64]
}

pub fn device(metadata: &Metadata) -> u64 {
    metadata.dev()
}

pub fn open_without_waiting(path: &Path) -> io::Result<File> {
    OpenOptions::new().read(true).custom_flags(OFlags::NONBLOCK.bits() as i32).open(path)
}

/// The same, but it fails on a link.
pub fn open_plain(path: &Path) -> io::Result<File> {
    let flags = OFlags::NONBLOCK | OFlags::NOFOLLOW | OFlags::NOCTTY;
    OpenOptions::new().read(true).custom_flags(flags.bits() as i32).open(path)
}

/// Options for a file that only this user can read.
pub fn private_file() -> OpenOptions {
    let mut options = OpenOptions::new();
    options.read(true).write(true).mode(0o600);
    options
}

pub fn create_private_folder(path: &Path) -> io::Result<()> {
    if let Some(parent) = path.parent() {
        fs::create_dir_all(parent)?;
    }
    fs::DirBuilder::new().recursive(true).mode(0o700).create(path)?;
    match mode(&fs::metadata(path)?) & 0o077 {
        0 => Ok(()),
        _ => fs::set_permissions(path, fs::Permissions::from_mode(0o700)),
    }
}

/// Gives a new file its mode and, where that is allowed, the owner of what it replaces or sits in.
pub fn set_mode_and_owner(file: &File, mode: u32, owner_of: Option<&Metadata>) -> io::Result<()> {
    if let Some(model) = owner_of {
        // Only root may give a file away. For anyone else it stays theirs.
        let _ = std::os::unix::fs::fchown(file, Some(model.uid()), Some(model.gid()));
    }
    match file.set_permissions(fs::Permissions::from_mode(mode)) {
        // Disks such as FAT have no modes to keep.
        Err(error)
            if matches!(error.kind(), io::ErrorKind::PermissionDenied | io::ErrorKind::Unsupported) =>
        {
            Ok(())
        }
        done => done,
    }
}

pub fn symlink(target: &Path, path: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, path)
}

/// Removes a file or a link.
pub fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
}

/// An open file stands in the way of nothing here.
pub(super) fn is_in_use(_: &io::Error) -> bool {
    false
}

pub fn without_console(command: &mut Command) -> &mut Command {
    command
}

/// Has a program asked to end if the thread that starts it dies first. Only Linux offers this.
pub fn end_with_starter(command: &mut Command) -> &mut Command {
    #[cfg(target_os = "linux")]
    {
        use rustix::process::{Signal, set_parent_process_death_signal};
        let ask = || Ok(set_parent_process_death_signal(Some(Signal::TERM))?);
        // SAFETY: it is one system call, which takes no lock and allocates nothing.
        #[expect(unsafe_code)]
        unsafe {
            std::os::unix::process::CommandExt::pre_exec(command, ask)
        };
    }
    command
}

/// Asks a program to end, along with those that it has started. It may already have.
pub fn ask_to_end(child: &std::process::Child) {
    let _ = rustix::process::kill_process(Pid::from_child(child), rustix::process::Signal::TERM);
}

pub fn sync_folder(path: &Path) -> io::Result<()> {
    match File::open(path)?.sync_all() {
        Err(error) if matches!(error.kind(), io::ErrorKind::InvalidInput | io::ErrorKind::Unsupported) => {
            Ok(())
        }
        done => done,
    }
}

/// A process that may not be signalled is alive all the same.
pub fn is_alive(pid: u32) -> bool {
    let pid = pid.try_into().ok().and_then(Pid::from_raw);
    pid.is_some_and(|pid| test_kill_process(pid) != Err(rustix::io::Errno::SRCH))
}

/// Creates a file that must not exist yet. On Linux it appears whole, so a crash never leaves it empty.
pub fn create_exclusively(path: &Path, text: &str) -> io::Result<()> {
    #[cfg(target_os = "linux")]
    if let Ok(mut file) = OpenOptions::new()
        .write(true)
        .custom_flags(OFlags::TMPFILE.bits() as i32)
        .open(path.with_file_name(""))
    {
        use rustix::fs::{AtFlags, CWD, linkat};
        file.write_all(text.as_bytes())?;
        let unnamed = format!("/proc/self/fd/{}", std::os::fd::AsRawFd::as_raw_fd(&file));
        if linkat(CWD, unnamed, CWD, path, AtFlags::SYMLINK_FOLLOW).is_ok() {
            return Ok(());
        }
    }
    File::create_new(path)?.write_all(text.as_bytes()).inspect_err(|_| drop(fs::remove_file(path)))
}

/// Whether another machine may be writing there, unseen by this one's notifications and process ids.
#[cfg(target_os = "linux")]
pub fn remote_test() -> impl Fn(&Path) -> bool {
    const REMOTE: &[&str] =
        &["nfs", "nfs4", "cifs", "smb3", "9p", "drvfs", "afs", "ceph", "vboxsf", "fuse.sshfs", "fuse.rclone"];
    let table = fs::read_to_string("/proc/self/mounts").unwrap_or_default();
    let mut mounts: Vec<(std::path::PathBuf, bool)> = Vec::new();
    for line in table.lines() {
        let mut fields = line.split(' ').skip(1);
        if let Some(point) = fields.next()
            && let Some(file_system) = fields.next()
        {
            mounts.push((point.replace("\\040", " ").into(), REMOTE.contains(&file_system)));
        }
    }
    let has_remote = mounts.iter().any(|(_, remote)| *remote);
    move |path| {
        if !has_remote {
            return false;
        }
        let path = crate::disk::real(path);
        let holding = mounts.iter().filter(|(point, _)| path.starts_with(point));
        holding.max_by_key(|(point, _)| point.as_os_str().len()).is_some_and(|(_, remote)| *remote)
    }
}

#[cfg(not(target_os = "linux"))]
pub fn remote_test() -> impl Fn(&Path) -> bool {
    const MNT_LOCAL: u64 = 0x1000;
    |path| rustix::fs::statfs(path).is_ok_and(|disk| u64::from(disk.f_flags) & MNT_LOCAL == 0)
}

/// On macOS the watcher takes one folder for every twelve files that the process may open, which is 256 at first.
pub fn allow_many_watches() {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    /// The most that macOS gives any process.
    const OPEN_MAX: u64 = 10_240;
    let limit = getrlimit(Resource::Nofile);
    let wanted = limit.maximum.unwrap_or(OPEN_MAX).min(OPEN_MAX);
    if cfg!(target_os = "macos") && limit.current.is_some_and(|current| current < wanted) {
        // If this fails, the folders that cannot be watched are polled, and the window says so.
        let _ = setrlimit(Resource::Nofile, Rlimit { current: Some(wanted), ..limit });
    }
}

/// When a running process started, to within a second or so.
#[cfg(target_os = "linux")]
pub fn started_at(pid: u32) -> Option<Timestamp> {
    const TICKS_A_SECOND: i64 = 100;
    let system = fs::read_to_string("/proc/stat").ok()?;
    let booted: i64 = system.lines().find_map(|line| line.strip_prefix("btime "))?.parse().ok()?;
    let process = fs::read_to_string(format!("/proc/{pid}/stat")).ok()?;
    // The start is the 22nd field. The second is the program's name, in brackets, and may hold spaces.
    let ticks: i64 = process.rsplit_once(')')?.1.split_whitespace().nth(19)?.parse().ok()?;
    Timestamp::from_second(booted + ticks / TICKS_A_SECOND).ok()
}

#[cfg(not(target_os = "linux"))]
pub fn started_at(pid: u32) -> Option<Timestamp> {
    let mut ps = Command::new("/bin/ps");
    ps.args(["-o", "lstart=", "-p", &pid.to_string()]).env("LC_ALL", "C").env("TZ", "UTC");
    let printed = String::from_utf8(ps.output().ok()?.stdout).ok()?;
    let start = printed.split_whitespace().collect::<Vec<_>>().join(" ");
    Timestamp::strptime("%a %b %d %H:%M:%S %Y %z", start + " +0000").ok()
}

/// Whether some process has the file open for writing. Only Linux can tell: it then grants no lease for reading.
#[cfg(target_os = "linux")]
pub fn is_open_for_writing(path: &Path) -> bool {
    const F_SETSIG: libc::c_int = 10;
    let Ok(file) = open_without_waiting(path) else { return false };
    let descriptor = std::os::fd::AsRawFd::as_raw_fd(&file);
    // A lease lasts until the file is closed, just below. A writer that came in that instant would raise SIGIO,
    // which kills, so a signal that is ignored takes its place.
    #[expect(unsafe_code)]
    // SAFETY: the descriptor is open, and both commands take an integer.
    let refused = unsafe {
        libc::fcntl(descriptor, F_SETSIG, libc::SIGURG) == 0
            && libc::fcntl(descriptor, libc::F_SETLEASE, libc::F_RDLCK) != 0
    };
    let has_writer = refused && io::Error::last_os_error().kind() == io::ErrorKind::WouldBlock;
    drop(file);
    // A network disk refuses leases for reasons of its own.
    has_writer && !remote_test()(path)
}

#[cfg(not(target_os = "linux"))]
pub fn is_open_for_writing(_: &Path) -> bool {
    false
}

/// Whether the file goes by another name too, through a hard link.
pub fn has_other_names(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.is_file() && file.nlink() > 1)
}

pub fn has_attributes(path: &Path) -> bool {
    rustix::fs::listxattr_query(path).is_ok_and(|length| length > 0)
}

/// Gives a new file the extended attributes of another: tags, a sync client's marks, and on Linux its access list.
pub fn copy_attributes(from: &Path, to: &File) -> io::Result<()> {
    use rustix::fs::{XattrFlags, fsetxattr, getxattr, getxattr_query, listxattr, listxattr_query};
    use rustix::io::Errno;
    let copy = |name: &[u8]| {
        let mut value = vec![0; getxattr_query(from, name)? + 1];
        let length = getxattr(from, name, &mut value[..])?;
        fsetxattr(to, name, &value[..length], XattrFlags::empty())
    };
    // A file that is not there yet has none, and neither has any on a disk such as FAT.
    let Ok(length @ 1..) = listxattr_query(from) else { return Ok(()) };
    let mut names = vec![0; length];
    let length = listxattr(from, &mut names[..])?;
    for name in names[..length].split(|byte| *byte == 0).filter(|name| !name.is_empty()) {
        match copy(name) {
            // Some belong to the system, which lets no program set them. A move may lead to a disk that has none.
            Err(Errno::PERM | Errno::ACCESS | Errno::NOTSUP | Errno::INVAL) => {}
            copied => copied?,
        }
    }
    Ok(())
}
