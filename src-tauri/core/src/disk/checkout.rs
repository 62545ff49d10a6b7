//! Telling whether files changed because another git branch was checked out, or by which commit.
//!
//! Only git can read a commit's files, so this runs `git ls-tree`, and only once the repository's log shows a switch.

use std::collections::{BTreeMap, HashMap};
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::time::Duration;

use jiff::Timestamp;
use parking_lot::Mutex;
use serde::Serialize;
use ts_rs::TS;

use super::{FileChange, Node, Stamp, git};

/// How much of the end of the log is read.
const LOG_BYTES: u64 = 64 << 10;
/// How many of the latest switches are looked at.
const SWITCHES: usize = 8;
/// How often and how long to wait for a checkout that is still writing files.
const WAITS: usize = 40;
const WAIT: Duration = Duration::from_millis(50);

/// The hash of each file of a commit, by its path from the repository's root.
type Tree = HashMap<String, String>;

/// The switches between branches since some time.
pub struct Checkout {
    /// The branch, or the commit, that the last one reached.
    pub branch: String,
    root: PathBuf,
    left: Vec<Tree>,
    reached: Tree,
}

struct Switch<'a> {
    from: &'a str,
    to: &'a str,
    branch: &'a str,
    second: i64,
}

/// A line of the log reads `OLD NEW Name <mail> SECONDS ZONE<tab>checkout: moving from A to B`.
fn parse_switch(line: &str) -> Option<Switch<'_>> {
    let (head, message) = line.split_once('\t')?;
    let (_, branch) = message.strip_prefix("checkout: moving from ")?.rsplit_once(" to ")?;
    let mut commits = head.split(' ').filter(|hash| hash.bytes().all(|c| c.is_ascii_hexdigit()));
    let second = head.rsplit(' ').nth(1)?.parse().ok()?;
    Some(Switch { from: commits.next()?, to: commits.next()?, branch, second })
}

/// Git writes its log after the files, and holds a lock until just before that.
fn wait_for_git(git_folder: &Path) {
    let lock = git_folder.join("index.lock");
    let age = || lock.metadata().ok()?.modified().ok()?.elapsed().ok();
    for _ in 0..WAITS {
        // An old lock was left by a git that died.
        if age().is_none_or(|age| age > Duration::from_secs(60)) {
            return;
        }
        std::thread::sleep(WAIT);
    }
}

fn end_of_log(git_folder: &Path) -> std::io::Result<String> {
    let mut file = super::platform::open_without_waiting(&git_folder.join("logs/HEAD"))?;
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(LOG_BYTES)))?;
    let mut bytes = Vec::new();
    file.take(LOG_BYTES).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into())
}

fn tree(root: &Path, commit: &str, below: &str) -> Option<Tree> {
    let below = if below.is_empty() { "." } else { below };
    let listed = git::output(root, &["--literal-pathspecs", "ls-tree", "-r", "-z", commit, "--", below])?;
    let file = |entry: &str| {
        let (about, name) = entry.split_once('\t')?;
        Some((name.to_owned(), about.rsplit(' ').next()?.to_owned()))
    };
    Some(listed.split('\0').filter_map(file).collect())
}

/// Whether a file is as git has it under this hash, or is missing from both.
fn is_as_committed(node: &Node, hash: Option<&String>) -> bool {
    let Some(hash) = hash else { return node.is_absent() };
    let has_hash = |bytes: &[u8]| {
        let mut sha1 = sha1_smol::Sha1::from(format!("blob {}\0", bytes.len()));
        sha1.update(bytes);
        sha1.digest().to_string() == *hash
    };
    // Git may have turned line feeds into CRLF as it wrote the file.
    node.is_file() && (has_hash(node.bytes()) || has_hash(node.decoded().replace("\r\n", "\n").as_bytes()))
}

impl Checkout {
    /// None unless the repository around `path` has switched to another commit since `time`, and git can say more.
    pub fn since(path: &Path, time: Timestamp) -> Option<Self> {
        let path = super::real(path);
        let root = git::root(&path)?;
        let (git_folder, _) = git::folders(root)?;
        wait_for_git(&git_folder);
        let log = end_of_log(&git_folder).ok()?;
        let switches = log.lines().rev().filter_map(parse_switch).filter(|switch| switch.from != switch.to);
        // The log has only whole seconds, and the switch may have begun before the last change was recorded.
        let switches: Vec<Switch> =
            switches.take_while(|switch| switch.second + 1 >= time.as_second()).take(SWITCHES).collect();
        let last = switches.first()?;
        let below = super::relative(&path, root);
        Some(Self {
            branch: last.branch.into(),
            reached: tree(root, last.to, &below)?,
            left: switches.iter().filter_map(|switch| tree(root, switch.from, &below)).collect(),
            root: root.into(),
        })
    }

    /// Whether the switch accounts for all of a change, so that nothing which git does not have was lost or gained.
    pub fn explains(&self, change: &FileChange) -> bool {
        let name = super::relative(&super::real(&change.path), &self.root);
        let reached = self.reached.get(&name);
        // A note may have been edited and committed since it was last seen, and still go with its branch.
        let came_from = |tree: &Tree| {
            tree.get(&name) != reached
                && (change.after.is_absent() || is_as_committed(&change.before, tree.get(&name)))
        };
        is_as_committed(&change.after, reached) && self.left.iter().any(came_from)
    }
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Commit {
    /// As git shortens it.
    pub hash: String,
    pub author: String,
    pub subject: String,
}

impl Commit {
    /// The last commit that changed a file, unless the file has been changed since.
    pub fn that_made(path: &Path) -> Option<Self> {
        /// Each answer, with the stamps of the file and of git's index and log. A list asks each time that it is drawn.
        type Answers = BTreeMap<PathBuf, ([Option<Stamp>; 3], Option<Commit>)>;
        static ANSWERS: Mutex<Answers> = Mutex::new(BTreeMap::new());

        let path = super::real(path);
        let root = git::root(&path)?;
        let (git_folder, _) = git::folders(root)?;
        let stamps =
            [&path, &git_folder.join("index"), &git_folder.join("logs/HEAD")].map(|file| Stamp::at(file));
        if let Some((known, answer)) = ANSWERS.lock().get(&path)
            && *known == stamps
        {
            return answer.clone();
        }
        let answer = Self::ask_git(root, &path);
        ANSWERS.lock().insert(path, (stamps, answer.clone()));
        answer
    }

    fn ask_git(root: &Path, path: &Path) -> Option<Self> {
        let name = super::relative(path, root);
        let (node, _) = Node::read_through(path, super::NOTE_LIMIT).ok()?;
        if !is_as_committed(&node, tree(root, "HEAD", &name)?.get(&name)) {
            return None;
        }
        // Checking a signature would run the program that the checkout's settings name.
        let log = [
            "--literal-pathspecs",
            "log",
            "-1",
            "--no-show-signature",
            "--no-follow",
            "--format=%h%n%an%n%s",
            "--",
            &name,
        ];
        let said = git::output(root, &log)?;
        let mut lines = said.lines().map(String::from);
        Some(Self { hash: lines.next()?, author: lines.next()?, subject: lines.next().unwrap_or_default() })
    }
}
