//! Memtend's own bare clone. It is only a cache of the remote: deleting it loses nothing.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Stdio};

use super::git::{FIRST_ANSWER, Git, LONGEST};
use super::refusal;
use crate::disk::{Node, platform};
use crate::model::{At, Phrase, Result};

/// A branch of its own, so that whatever else the remote holds is left alone.
const BRANCH: &str = "refs/heads/memtend";
const FETCHED: &str = "refs/fetched";
const MADE: &str = "refs/made";
/// The file in the clone that names the commits which Forget has dropped.
const DROPPED: &str = "memtend-dropped";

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
    git: Git,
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

fn lines(output: &[u8]) -> Vec<String> {
    String::from_utf8_lossy(output).lines().map(String::from).collect()
}

impl Repository {
    /// The caller holds sync's lock, so any lock of git's in the clone was left by a round that died.
    pub fn open(folder: &Path, remote: &str) -> Result<Self> {
        let git = Git::in_folder(folder)?;
        let repository =
            Self { git, folder: folder.into(), remote: remote.into(), reader: RefCell::default() };
        // It is written last, so a clone without it was never finished.
        let finished = folder.join("memtend");
        if !finished.exists() {
            discard(folder)?;
            platform::create_private_folder(folder).at(folder)?;
            repository.git.run(&["init", "--quiet", "--bare", "--template=", "--object-format=sha1"])?;
            fs::write(&finished, "").at(&finished)?;
        }
        for name in [FETCHED, MADE, "shallow", "packed-refs", "reftable/tables.list"] {
            let _ = fs::remove_file(folder.join(format!("{name}.lock")));
        }
        Ok(repository)
    }

    /// The remote's newest commit. None if no machine has sent anything yet.
    pub fn remote_tip(&self) -> Result<Option<Oid>> {
        let listed = self.git.run_with(&["ls-remote", "--", &self.remote, BRANCH], &[], FIRST_ANSWER)?;
        let suffix = format!("\t{BRANCH}");
        Ok(lines(&listed).iter().find_map(|line| line.strip_suffix(&suffix).map(String::from)))
    }

    /// Whether the remote has branches, and Memtend's is not among them.
    pub fn is_used_for_something_else(&self) -> Result<bool> {
        let branches =
            lines(&self.git.run_with(&["ls-remote", "--heads", "--", &self.remote], &[], FIRST_ANSWER)?);
        Ok(!branches.is_empty() && !branches.iter().any(|line| line.ends_with(BRANCH)))
    }

    pub fn fetch(&self) -> Result<()> {
        self.reader.take();
        let refspec = format!("+{BRANCH}:{FETCHED}");
        self.git.run(&[
            "fetch",
            "--quiet",
            "--no-tags",
            "--no-recurse-submodules",
            "--",
            &self.remote,
            &refspec,
        ])?;
        Ok(())
    }

    /// The newest commit that both have in their past. None if there is none, or if the clone lacks one of them.
    pub fn common_ancestor(&self, one: &str, other: &str) -> Result<Option<Oid>> {
        let answer = self.git.attempt(&["merge-base", one, other], &[], LONGEST)?;
        if let Some(common) = answer.ok().and_then(|output| lines(&output).pop()) {
            return Ok(Some(common));
        }
        // A remote may have been rewound to before a Forget. Without a common past, all that was deleted would return.
        let dropped = self.dropped();
        if dropped.is_empty() || self.git.attempt(&["cat-file", "-e", one], &[], LONGEST)?.is_err() {
            return Ok(None);
        }
        Ok(self.past(other)?.into_iter().find(|commit| dropped.contains(commit)))
    }

    /// A commit and those before it, the latest first.
    fn past(&self, commit: &str) -> Result<Vec<Oid>> {
        Ok(lines(&self.git.run(&["rev-list", "--topo-order", commit])?))
    }

    fn dropped(&self) -> BTreeSet<Oid> {
        lines(&fs::read(self.folder.join(DROPPED)).unwrap_or_default()).into_iter().collect()
    }

    pub fn has_dropped_history(&self) -> bool {
        self.folder.join(DROPPED).exists()
    }

    /// The machines that made the commits after `since`, the latest first.
    pub fn authors(&self, since: Option<&str>, tip: &str) -> Result<Vec<String>> {
        let range = since.map_or(tip.into(), |since| format!("{since}..{tip}"));
        Ok(lines(&self.git.run(&[
            "log",
            "--no-show-signature",
            "--format=%an",
            "--max-count=200",
            &range,
        ])?))
    }

    pub fn files(&self, commit: &str) -> Result<BTreeMap<String, Entry>> {
        let listed = self.git.run(&["ls-tree", "-r", "-z", commit])?;
        let parse = |record: &[u8]| {
            let (facts, path) = str::from_utf8(record).ok()?.split_once('\t')?;
            let oid = facts.rsplit(' ').next()?.into();
            let entry =
                Entry { oid, is_file: facts.starts_with("100"), is_runnable: facts.starts_with("100755") };
            Some((path.to_owned(), entry))
        };
        Ok(listed.split(|byte| *byte == 0).filter_map(parse).collect())
    }

    /// Every version of everything that has been in a folder up to the commit `tip`, with its name there.
    pub fn versions_in(&self, folder: &str, tip: &str) -> Result<Vec<(String, Oid)>> {
        let listed = lines(&self.git.run(&["rev-list", "--objects", tip, "--", folder])?);
        let parse = |line: &String| {
            let (oid, path) = line.split_once(' ')?;
            Some((path.strip_prefix(folder)?.strip_prefix('/')?.into(), oid.into()))
        };
        Ok(listed.iter().filter_map(parse).collect())
    }

    /// A file's bytes. None if the clone does not have them.
    pub fn find(&self, oid: &str, limit: u64) -> Result<Option<Node>> {
        let mut slot = self.reader.borrow_mut();
        let reader = match &mut *slot {
            Some(reader) => reader,
            None => {
                let mut command = self.git.command(&["cat-file", "--batch"]);
                command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
                let mut child = command.spawn().at(&self.folder)?;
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
        let printed =
            self.git.run_with(&["fast-import", "--quiet", "--force", "--done"], &stream, LONGEST)?;
        Ok(String::from_utf8_lossy(&printed).trim().into())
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
        self.git.run(&[
            "push",
            "--quiet",
            "--no-verify",
            "--",
            &self.remote,
            &format!("{commit}:{BRANCH}"),
        ])?;
        Ok(())
    }

    /// Lets git pack its loose objects, if there are enough of them.
    pub fn tidy(&self) -> Result<()> {
        self.git.run(&["gc", "--auto", "--quiet"]).map(drop)
    }

    /// Drops everything but the commit `tip` and the files `kept`.
    pub fn drop_history(&self, machine: &str, tip: &str, kept: &[Oid]) -> Result<()> {
        self.reader.take();
        let dropped: BTreeSet<Oid> = self.dropped().into_iter().chain(self.past(tip)?).collect();
        let list = self.folder.join(DROPPED);
        fs::write(&list, Vec::from_iter(dropped).join("\n")).at(&list)?;
        let changes: String = kept.iter().map(|oid| format!("M 100644 {oid} {oid}\n")).collect();
        self.import(machine, None, changes.as_bytes())?;
        self.git.run(&["update-ref", FETCHED, tip])?;
        let shallow = self.folder.join("shallow");
        fs::write(&shallow, format!("{tip}\n")).at(&shallow)?;
        self.git.run(&["-c", "gc.reflogExpire=now", "gc", "--quiet", "--prune=now"]).map(drop)
    }
}
