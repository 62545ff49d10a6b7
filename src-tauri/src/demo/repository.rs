//! The projects' git repositories, from whose history Checkup tells that a file has gone or that work is done.

use std::path::Path;
use std::process::{Command, Stdio};

use jiff::Timestamp;
use memtend_core::disk::platform;

pub struct Repository<'a> {
    /// The demo's home, whose `.gitconfig` names the author.
    pub home: &'a Path,
    pub folder: &'a Path,
}

impl Repository<'_> {
    pub fn init(&self) {
        run(self.git().args(["init", "--quiet"]));
    }

    pub fn commit(&self, subject: &str, time: Timestamp) {
        let date = format!("{} +0000", time.as_second());
        let dates = [("GIT_AUTHOR_DATE", &date), ("GIT_COMMITTER_DATE", &date)];
        run(self.git().args(["add", "--all"]));
        run(self.git().args(["commit", "--quiet", "--message", subject]).envs(dates));
    }

    pub fn start_branch(&self, name: &str) {
        run(self.git().args(["checkout", "--quiet", "-b", name]));
    }

    /// Git with none of the person's settings, which could sign commits, run hooks or name another repository.
    fn git(&self) -> Command {
        let mut git = Command::new("git");
        for (name, _) in std::env::vars_os().filter(|(name, _)| name.as_encoded_bytes().starts_with(b"GIT_"))
        {
            git.env_remove(name);
        }
        git.env_remove("XDG_CONFIG_HOME").env("HOME", self.home).env("GIT_CONFIG_NOSYSTEM", "1");
        git.current_dir(self.folder).stdin(Stdio::null());
        git
    }
}

/// Without a working git, Checkup could read no history anyway. The demo then only lacks those doubts.
fn run(git: &mut Command) {
    let _ = platform::without_console(git).output();
}
