//! All that differs between Linux, macOS and Windows.

pub use system::*;

/// Where programs keep their data, from the home folder.
pub const DATA_FOLDER: &str = cfg_select! {
    windows => "AppData/Local",
    target_os = "macos" => "Library/Application Support",
    _ => ".local/share",
};

/// Where an administrator sets Claude Code's policy.
pub const CLAUDE_POLICY: &str = cfg_select! {
    windows => r"C:\Program Files\ClaudeCode\managed-settings.json",
    target_os = "macos" => "/Library/Application Support/ClaudeCode/managed-settings.json",
    _ => "/etc/claude-code/managed-settings.json",
};

#[cfg(unix)]
mod system {
    use std::fs::{self, File, Metadata, OpenOptions};
    use std::io::{self, Write};
    use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt, PermissionsExt};
    use std::path::Path;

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

    /// Options for a file that only this user can read.
    pub fn private_file() -> OpenOptions {
        let mut options = OpenOptions::new();
        options.read(true).write(true).mode(0o600);
        options
    }

    pub fn create_private_folder(path: &Path) -> io::Result<()> {
        path.parent().map(fs::create_dir_all).transpose()?;
        fs::DirBuilder::new().recursive(true).mode(0o700).create(path)?;
        match mode(&fs::metadata(path)?) & 0o077 {
            0 => Ok(()),
            _ => fs::set_permissions(path, fs::Permissions::from_mode(0o700)),
        }
    }

    /// Gives a new file its mode and, where that is allowed, the owner of what it replaces or sits in.
    pub fn dress(file: &File, mode: u32, like: Option<&Metadata>) -> io::Result<()> {
        like.map(|like| std::os::unix::fs::fchown(file, Some(like.uid()), Some(like.gid())));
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

    pub fn sync_folder(path: &Path) -> io::Result<()> {
        match File::open(path)?.sync_all() {
            Err(error)
                if matches!(error.kind(), io::ErrorKind::InvalidInput | io::ErrorKind::Unsupported) =>
            {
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
        const REMOTE: &[&str] = &[
            "nfs",
            "nfs4",
            "cifs",
            "smb3",
            "9p",
            "drvfs",
            "afs",
            "ceph",
            "vboxsf",
            "fuse.sshfs",
            "fuse.rclone",
        ];
        let table = fs::read_to_string("/proc/self/mounts").unwrap_or_default();
        let mounts: Vec<(std::path::PathBuf, bool)> = (table.lines().map(|line| line.split(' ').skip(1)))
            .filter_map(|mut fields| {
                Some((fields.next()?.replace("\\040", " ").into(), REMOTE.contains(&fields.next()?)))
            })
            .collect();
        let any = mounts.iter().any(|(_, remote)| *remote);
        move |path| {
            any && {
                let path = crate::disk::real(path);
                let holding = mounts.iter().filter(|(point, _)| path.starts_with(point));
                holding.max_by_key(|(point, _)| point.as_os_str().len()).is_some_and(|(_, remote)| *remote)
            }
        }
    }

    #[cfg(not(target_os = "linux"))]
    pub fn remote_test() -> impl Fn(&Path) -> bool {
        const MNT_LOCAL: u64 = 0x1000;
        |path| rustix::fs::statfs(path).is_ok_and(|disk| u64::from(disk.f_flags) & MNT_LOCAL == 0)
    }
}

#[cfg(windows)]
mod system {
    use std::fs::{self, File, Metadata, OpenOptions};
    use std::io::{self, Write};
    use std::path::{Component, Path, Prefix};

    pub fn mode(metadata: &Metadata) -> u32 {
        if metadata.permissions().readonly() { 0o400 } else { 0o600 }
    }

    pub fn identity(metadata: &Metadata) -> [u64; 2] {
        [std::os::windows::fs::MetadataExt::creation_time(metadata), 0]
    }

    pub fn device(_: &Metadata) -> u64 {
        0
    }

    pub fn open_without_waiting(path: &Path) -> io::Result<File> {
        File::open(path)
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

    pub fn dress(_: &File, _: u32, _: Option<&Metadata>) -> io::Result<()> {
        Ok(())
    }

    pub fn symlink(target: &Path, path: &Path) -> io::Result<()> {
        std::os::windows::fs::symlink_file(target, path)
    }

    /// NTFS journals renames, and a folder cannot be opened to be flushed.
    pub fn sync_folder(_: &Path) -> io::Result<()> {
        Ok(())
    }

    pub fn is_alive(pid: u32) -> bool {
        let pid = [sysinfo::Pid::from_u32(pid)];
        sysinfo::System::new().refresh_processes(sysinfo::ProcessesToUpdate::Some(&pid), true) > 0
    }

    pub fn create_exclusively(path: &Path, text: &str) -> io::Result<()> {
        File::create_new(path)?.write_all(text.as_bytes()).inspect_err(|_| drop(fs::remove_file(path)))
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
}
