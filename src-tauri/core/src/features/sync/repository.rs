//! Memtend's own bare clone. It is only a cache of the remote: deleting it loses nothing.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fs;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use super::refusal;
use crate::disk::{Node, platform};
use crate::model::{At, Phrase, Refusal, Result, shortened};
use crate::text::credential;

/// A branch of its own, so that whatever else the remote holds is left alone.
const BRANCH: &str = "refs/heads/memtend";
const FETCHED: &str = "refs/fetched";
const MADE: &str = "refs/made";
/// How long the remote has to answer at all, and how long any other command may take.
const FIRST_ANSWER: Duration = Duration::from_secs(40);
const LONGEST: Duration = Duration::from_secs(600);

/// Git's name for a commit or for a file's bytes.
pub type Oid = String;

pub fn oid_of(node: &Node) -> Oid {
    let mut hash = sha1_smol::Sha1::from(format!("blob {}\0", node.bytes().len()));
    hash.update(node.bytes());
    hash.digest().to_string()
}

/// One file of a commit.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub oid: Oid,
    /// False for a link or a submodule, which Memtend never makes and never takes.
    pub is_file: bool,
    pub is_runnable: bool,
}

/// A running `git cat-file`, which saves a process for each file.
struct Reader {
    child: Child,
    answers: BufReader<ChildStdout>,
}

impl Reader {
    /// None if the object is missing. An object over the limit is a folder, since it is no file that can be had.
    fn read(&mut self, oid: &str, limit: u64) -> io::Result<Option<Node>> {
        self.child.stdin.as_mut().expect("piped").write_all(format!("{oid}\n").as_bytes())?;
        let mut header = String::new();
        self.answers.read_line(&mut header)?;
        let Some(Ok(size)) = header.split_whitespace().nth(2).map(str::parse::<u64>) else { return Ok(None) };
        if size > limit {
            io::copy(&mut self.answers.by_ref().take(size + 1), &mut io::sink())?;
            return Ok(Some(Node::Folder));
        }
        let mut bytes = vec![0; size as usize + 1];
        self.answers.read_exact(&mut bytes)?;
        bytes.pop();
        Ok(Some(Node::file(bytes, Node::NEW_MODE)))
    }
}

impl Drop for Reader {
    fn drop(&mut self) {
        // It only reads, and may have ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub struct Repository {
    git: PathBuf,
    folder: PathBuf,
    remote: String,
    reader: RefCell<Option<Reader>>,
}

/// Takes the clone away in one step, so that a kill cannot leave half of one.
pub fn discard(folder: &Path) -> Result<()> {
    let aside = folder.with_extension("old");
    remove_folder(&aside)?;
    if folder.exists() {
        fs::rename(folder, &aside).at(folder)?;
    }
    remove_folder(&aside)
}

fn remove_folder(folder: &Path) -> Result<()> {
    if folder.exists() { fs::remove_dir_all(folder).at(folder) } else { Ok(()) }
}

fn failure(cause: &str) -> Refusal {
    let mut lines =
        cause.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("hint:"));
    let said: Vec<&str> = lines.by_ref().take(2).map(|line| line.trim_start_matches("fatal: ")).collect();
    refusal(Phrase::new("sync-git-failed").with("cause", shortened(&credential::mask(&said.join(" ")), 300)))
}

fn lines(output: &[u8]) -> Vec<String> {
    String::from_utf8_lossy(output).lines().map(String::from).collect()
}

impl Repository {
    /// The caller holds sync's lock, so any lock of git's in the clone was left by a round that died.
    pub fn open(folder: &Path, remote: &str) -> Result<Self> {
        let git = which::which("git").map_err(|_| refusal(Phrase::new("sync-no-git")))?;
        let repository =
            Self { git, folder: folder.into(), remote: remote.into(), reader: RefCell::default() };
        let whole = folder.join("memtend");
        if !whole.exists() {
            discard(folder)?;
            platform::create_private_folder(folder).at(folder)?;
            repository.run(&["init", "--quiet", "--bare", "--template=", "--object-format=sha1"])?;
            fs::write(&whole, "").at(&whole)?;
        }
        for name in [FETCHED, MADE, "shallow", "packed-refs", "reftable/tables.list"] {
            let _ = fs::remove_file(folder.join(format!("{name}.lock")));
        }
        Ok(repository)
    }

    /// The person's git, with their credentials. It runs no hook, and fails where it would ask for something.
    fn command(&self, arguments: &[&str]) -> Command {
        let mut git = Command::new(&self.git);
        git.args([
            "-c",
            "core.hooksPath=/dev/null",
            "-c",
            "maintenance.auto=false",
            "-c",
            "gc.autoDetach=false",
        ])
        .args(["-c", "core.askPass=", "-c", "core.ignoreCase=false", "-c", "push.gpgSign=false"])
        .args(arguments)
        .current_dir(&self.folder)
        .env("GIT_DIR", &self.folder)
        .envs([("GIT_TERMINAL_PROMPT", "0"), ("SSH_ASKPASS_REQUIRE", "never"), ("GCM_INTERACTIVE", "never")])
        .env("GIT_ALLOW_PROTOCOL", "file:git:ssh:http:https");
        for variable in
            ["GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_ASKPASS", "SSH_ASKPASS"]
        {
            git.env_remove(variable);
        }
        platform::without_terminal(&mut git);
        git
    }

    /// Gives what git printed, or else what it complained of. Both files have no name, so a kill leaves no text behind.
    fn attempt(
        &self,
        arguments: &[&str],
        input: &[u8],
        patience: Duration,
    ) -> io::Result<Result<Vec<u8>, String>> {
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
            child.kill()?;
            child.wait()?;
            return Err(io::ErrorKind::TimedOut.into());
        };
        if child.wait()?.success() {
            return output.map(Ok);
        }
        let mut said = Vec::new();
        complaints.rewind()?;
        complaints.take(4096).read_to_end(&mut said)?;
        Ok(Err(String::from_utf8_lossy(&said).into()))
    }

    fn run_with(&self, arguments: &[&str], input: &[u8], patience: Duration) -> Result<Vec<u8>> {
        match self.attempt(arguments, input, patience) {
            Ok(answer) => answer.map_err(|said| failure(&said)),
            Err(error) if error.kind() == io::ErrorKind::TimedOut => {
                Err(refusal(Phrase::new("sync-no-answer")))
            }
            Err(error) => Err(error).at(&self.folder),
        }
    }

    fn run(&self, arguments: &[&str]) -> Result<Vec<u8>> {
        self.run_with(arguments, &[], LONGEST)
    }

    /// The remote's newest commit. None if no machine has sent anything yet.
    pub fn remote_tip(&self) -> Result<Option<Oid>> {
        let listed = self.run_with(&["ls-remote", "--", &self.remote, BRANCH], &[], FIRST_ANSWER)?;
        let suffix = format!("\t{BRANCH}");
        Ok(lines(&listed).iter().find_map(|line| line.strip_suffix(&suffix).map(String::from)))
    }

    pub fn fetch(&self) -> Result<()> {
        self.reader.take();
        self.run(&["fetch", "--quiet", "--no-tags", "--", &self.remote, &format!("+{BRANCH}:{FETCHED}")])?;
        Ok(())
    }

    /// The newest commit that both have in their past. None if there is none, or if the clone lacks one of them.
    pub fn common_ancestor(&self, one: &str, other: &str) -> Result<Option<Oid>> {
        let answer = self.attempt(&["merge-base", one, other], &[], LONGEST).at(&self.folder)?;
        Ok(answer.ok().and_then(|output| lines(&output).pop()))
    }

    /// The machines that made the commits after `since`, the latest first.
    pub fn authors(&self, since: Option<&str>, tip: &str) -> Result<Vec<String>> {
        let range = since.map_or(tip.into(), |since| format!("{since}..{tip}"));
        Ok(lines(&self.run(&["log", "--no-show-signature", "--format=%an", "--max-count=200", &range])?))
    }

    pub fn files(&self, commit: &str) -> Result<BTreeMap<String, Entry>> {
        let listed = self.run(&["ls-tree", "-r", "-z", commit])?;
        let parse = |record: &[u8]| {
            let (facts, path) = str::from_utf8(record).ok()?.split_once('\t')?;
            let oid = facts.rsplit(' ').next()?.into();
            let entry =
                Entry { oid, is_file: facts.starts_with("100"), is_runnable: facts.starts_with("100755") };
            Some((path.to_owned(), entry))
        };
        Ok(listed.split(|byte| *byte == 0).filter_map(parse).collect())
    }

    /// A file's bytes. None if the clone does not have them.
    pub fn find(&self, oid: &str, limit: u64) -> Result<Option<Node>> {
        let mut slot = self.reader.borrow_mut();
        let reader = match &mut *slot {
            Some(reader) => reader,
            None => {
                let mut command = self.command(&["cat-file", "--batch"]);
                command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
                let mut child = command.spawn().at(&self.git)?;
                let answers = BufReader::new(child.stdout.take().expect("piped"));
                slot.insert(Reader { child, answers })
            }
        };
        reader.read(oid, limit).at(&self.folder)
    }

    /// A file of the remote's newest commit. One that is over the limit is given as a folder.
    pub fn read(&self, entry: &Entry, limit: u64) -> Result<Node> {
        if let Ok(Some(node)) = self.find(&entry.oid, limit) {
            return Ok(node);
        }
        self.reader.take();
        discard(&self.folder)?;
        Err(refusal(Phrase::new("sync-clone-damaged")))
    }

    /// Makes a commit from lines of `git fast-import`.
    fn import(&self, machine: &str, parent: Option<&str>, changes: &[u8]) -> Result<Oid> {
        let message = format!("Sync from {machine}\n");
        let now = jiff::Timestamp::now().as_second();
        let mut stream =
            format!("commit {MADE}\nmark :1\ncommitter {machine} <memtend@localhost> {now} +0000\n");
        stream += &format!("data {}\n{message}", message.len());
        if let Some(parent) = parent {
            stream += &format!("from {parent}\n");
        }
        let stream = [stream.as_bytes(), changes, b"\nget-mark :1\ndone\n"].concat();
        let printed = self.run_with(&["fast-import", "--quiet", "--force", "--done"], &stream, LONGEST)?;
        lines(&printed).pop().ok_or_else(|| failure(""))
    }

    /// An absent file is removed. No path may hold a line break.
    pub fn commit(&self, machine: &str, parent: Option<&str>, files: &BTreeMap<String, Node>) -> Result<Oid> {
        let mut changes = Vec::new();
        // Removals go first, since a file may be giving way to a folder of its name.
        for (path, _) in files.iter().filter(|(_, node)| node.is_absent()) {
            changes.extend(format!("D {path}\n").bytes());
        }
        for (path, node) in files.iter().filter(|(_, node)| node.is_file()) {
            let mode = if node.is_runnable() { "100755" } else { "100644" };
            changes.extend(format!("M {mode} inline {path}\ndata {}\n", node.bytes().len()).bytes());
            changes.extend(node.bytes());
            changes.push(b'\n');
        }
        self.import(machine, parent, &changes)
    }

    /// Never forces, so it fails if another machine got there first.
    pub fn push(&self, commit: &str) -> Result<()> {
        self.run(&["push", "--quiet", "--no-verify", "--", &self.remote, &format!("{commit}:{BRANCH}")])?;
        Ok(())
    }

    /// Lets git pack its loose objects, if there are enough of them.
    pub fn tidy(&self) -> Result<()> {
        self.run(&["gc", "--auto", "--quiet"]).map(drop)
    }

    /// Drops everything but the commit `tip` and the files `kept`.
    pub fn drop_history(&self, machine: &str, tip: &str, kept: &[Oid]) -> Result<()> {
        self.reader.take();
        let changes: String = kept.iter().map(|oid| format!("M 100644 {oid} {oid}\n")).collect();
        self.import(machine, None, changes.as_bytes())?;
        self.run(&["update-ref", FETCHED, tip])?;
        let shallow = self.folder.join("shallow");
        fs::write(&shallow, format!("{tip}\n")).at(&shallow)?;
        self.run(&["-c", "gc.reflogExpire=now", "gc", "--quiet", "--prune=now"]).map(drop)
    }
}
