//! Running the person's own git, with their credentials, where nobody is there to answer it.

use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use super::refusal;
use crate::disk::platform;
use crate::model::{At, Phrase, Refusal, Result, shortened};
use crate::text::credential;

/// How long the remote has to answer at all, and how long any other command may take.
pub const FIRST_ANSWER: Duration = Duration::from_secs(40);
pub const LONGEST: Duration = Duration::from_secs(600);

/// These overrule the person's settings, so that git runs no hook, asks nothing and leaves nothing running.
const SETTINGS: [&str; 7] = [
    "core.hooksPath=/dev/null",
    "core.askPass=",
    "core.ignoreCase=false",
    "maintenance.auto=false",
    "gc.autoDetach=false",
    "push.gpgSign=false",
    "push.recurseSubmodules=no",
];
const VARIABLES: [(&str, &str); 5] = [
    ("GIT_TERMINAL_PROMPT", "0"),
    ("SSH_ASKPASS_REQUIRE", "never"),
    ("GCM_INTERACTIVE", "never"),
    ("GIT_ALLOW_PROTOCOL", "file:git:ssh:http:https"),
    // Its complaints are told apart by their words.
    ("LANGUAGE", "en"),
];
/// A git hook that calls Memtend has the first of these set for another repository. The last two would ask.
const UNSET: [&str; 7] = [
    "GIT_WORK_TREE",
    "GIT_COMMON_DIR",
    "GIT_NAMESPACE",
    "GIT_INDEX_FILE",
    "GIT_OBJECT_DIRECTORY",
    "GIT_ASKPASS",
    "SSH_ASKPASS",
];
/// What git and ssh say where they would have asked the person something.
const WOULD_HAVE_ASKED: [&str; 5] = [
    "Permission denied (",
    "Host key verification failed",
    "could not read Username",
    "could not read Password",
    "Authentication failed",
];

/// What git printed, or else what it complained of.
pub type Answer = Result<Vec<u8>, String>;

pub struct Git {
    program: PathBuf,
    folder: PathBuf,
}

fn failure(complaint: &str) -> Refusal {
    let lines = complaint.lines().map(|line| line.trim().trim_start_matches("fatal: "));
    let said: Vec<&str> =
        lines.filter(|line| !line.is_empty() && !line.starts_with("hint:")).take(2).collect();
    let would_have_asked = WOULD_HAVE_ASKED.iter().any(|words| complaint.contains(words));
    let key = if would_have_asked { "sync-not-let-in" } else { "sync-git-failed" };
    refusal(Phrase::new(key).with("cause", shortened(&credential::mask(&said.join(" · ")), 300)))
}

impl Git {
    /// For the bare repository at `folder`.
    pub fn in_folder(folder: &Path) -> Result<Self> {
        let program = which::which("git").map_err(|_| refusal(Phrase::new("sync-no-git")))?;
        Ok(Self { program, folder: folder.into() })
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut git = Command::new(&self.program);
        for setting in SETTINGS {
            git.args(["-c", setting]);
        }
        for variable in UNSET {
            git.env_remove(variable);
        }
        git.args(arguments).current_dir(&self.folder).env("GIT_DIR", &self.folder).envs(VARIABLES);
        platform::without_terminal(&mut git);
        git
    }

    /// None if git took too long. Its input and its complaints are in files with no name, so a kill leaves no text behind.
    fn wait_for(&self, arguments: &[&str], input: &[u8], patience: Duration) -> io::Result<Option<Answer>> {
        let mut given = tempfile::tempfile_in(&self.folder)?;
        given.write_all(input)?;
        given.rewind()?;
        let mut complaints = tempfile::tempfile_in(&self.folder)?;
        let mut command = self.command(arguments);
        let mut child =
            command.stdin(given).stdout(Stdio::piped()).stderr(complaints.try_clone()?).spawn()?;

        let mut printed = child.stdout.take().expect("piped");
        let (sender, receiver) = mpsc::channel();
        std::thread::spawn(move || {
            let mut bytes = Vec::new();
            let _ = sender.send(printed.read_to_end(&mut bytes).map(|_| bytes));
        });
        let Ok(output) = receiver.recv_timeout(patience) else {
            platform::kill_with_helpers(&mut child)?;
            child.wait()?;
            return Ok(None);
        };
        if child.wait()?.success() {
            return Ok(Some(Ok(output?)));
        }
        let mut said = Vec::new();
        complaints.rewind()?;
        complaints.take(4096).read_to_end(&mut said)?;
        Ok(Some(Err(String::from_utf8_lossy(&said).into())))
    }

    /// For a command whose failure is an answer too.
    pub fn attempt(&self, arguments: &[&str], input: &[u8], patience: Duration) -> Result<Answer> {
        let answer = self.wait_for(arguments, input, patience).at(&self.folder)?;
        answer.ok_or_else(|| refusal(Phrase::new("sync-no-answer")))
    }

    pub fn run_with(&self, arguments: &[&str], input: &[u8], patience: Duration) -> Result<Vec<u8>> {
        self.attempt(arguments, input, patience)?.map_err(|complaint| failure(&complaint))
    }

    pub fn run(&self, arguments: &[&str]) -> Result<Vec<u8>> {
        self.run_with(arguments, &[], LONGEST)
    }
}
