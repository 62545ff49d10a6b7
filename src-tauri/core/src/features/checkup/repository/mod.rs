//! What a project's git history says about the files, scripts and branches that memory names.
//!
//! Git is asked only once a sentence raises the question, and each question only once.

mod paths;

use std::collections::HashMap;
use std::path::Path;
use std::sync::OnceLock;

use jiff::Timestamp;
use parking_lot::Mutex;
use paths::Paths;
use serde::Serialize;
use ts_rs::TS;

use crate::disk::{self, Stamp, git};
use crate::model::{Id, Project};
use crate::text::credential;

/// How far back the history is read, which bounds the work in a very large repository.
const MOST_COMMITS: &str = "--max-count=5000";
/// How many renames of one file are followed.
const MOST_MOVES: usize = 5;
/// How many files of a folder are followed to see where it has gone.
const MOST_FOLLOWED: usize = 30;
/// A record separator, then the fields of a [`Commit`].
const FORMAT: &str = "--format=%x1e%h %ct %s";

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(rename = "GitCommit")]
pub struct Commit {
    pub hash: String,
    #[ts(type = "string")]
    pub time: Timestamp,
    pub subject: String,
}

impl Commit {
    fn parse(line: &str) -> Option<Self> {
        let (hash, rest) = line.split_once(' ')?;
        let (seconds, subject) = rest.split_once(' ')?;
        let time = Timestamp::from_second(seconds.parse().ok()?).ok()?;
        Some(Self { hash: hash.into(), time, subject: subject.into() })
    }

    fn shown(&self) -> Self {
        Self { subject: credential::mask(&self.subject), ..self.clone() }
    }
}

/// How something that the repository once had has gone.
#[derive(Clone)]
pub struct Loss {
    pub commit: Commit,
    pub renamed_to: Option<String>,
}

/// The value that all of them have.
fn the_only<T: PartialEq>(mut values: impl Iterator<Item = T>) -> Option<T> {
    let first = values.next()?;
    values.all(|other| other == first).then_some(first)
}

pub struct Repository<'a> {
    folder: &'a Path,
    root: &'a Path,
    files: OnceLock<Option<Paths<()>>>,
    /// Each path that was deleted, with the number of the last commit that did so.
    deleted: OnceLock<(Paths<usize>, Vec<Commit>)>,
    commits: OnceLock<Vec<Commit>>,
    answers: Mutex<HashMap<Vec<String>, Option<String>>>,
}

impl<'a> Repository<'a> {
    pub fn of(project: &'a Project) -> Option<Self> {
        let folder = project.folder.as_deref()?;
        let (files, deleted, commits, answers) = Default::default();
        folder.is_dir().then_some(Self { folder, root: git::root(folder)?, files, deleted, commits, answers })
    }

    /// Differs once there has been a commit, a switch or a fetch, or a branch has come or gone.
    pub fn state(&self) -> Id {
        let Some((own, common)) = git::folders(self.root) else { return Id::default() };
        let files = ["HEAD", "index", "logs/HEAD", "FETCH_HEAD"].map(|name| own.join(name));
        let stamps = files.iter().filter_map(|file| Stamp::at(file));
        let branches = git::branches(self.root).join(" ");
        stamps.fold(Id::of_path(&common).and(branches), |state, stamp| state.join(stamp.hash))
    }

    pub fn folder(&self) -> &Path {
        self.folder
    }

    fn ask(&self, arguments: &[&str]) -> Option<String> {
        let question: Vec<String> = arguments.iter().map(|it| it.to_string()).collect();
        self.answers.lock().entry(question).or_insert_with(|| git::output(self.root, arguments)).clone()
    }

    /// The checkout may be a stranger's, so no program that its settings name may be run to show a commit.
    fn log(&self, arguments: &[&str]) -> String {
        let plain = ["log", "--no-show-signature", "--no-ext-diff", "--no-textconv", "--no-color", FORMAT];
        self.ask(&[&plain, arguments].concat()).unwrap_or_default()
    }

    fn files(&self) -> Option<&Paths<()>> {
        let list = || git::output(self.root, &["ls-files", "-z"]);
        self.files.get_or_init(|| Some(Paths::of(list()?.split_terminator('\0').map(|it| (it, ()))))).as_ref()
    }

    fn deleted(&self) -> &(Paths<usize>, Vec<Commit>) {
        self.deleted.get_or_init(|| {
            let log = self.log(&[
                MOST_COMMITS,
                "--no-renames",
                "--diff-filter=D",
                "--name-only",
                "-z",
                "HEAD",
                "--",
            ]);
            let mut commits = Vec::new();
            let mut files = Vec::new();
            for record in log.split('\x1e') {
                let mut fields = record.split('\0').map(|field| field.trim_start_matches('\n'));
                let Some(commit) = fields.next().and_then(Commit::parse) else { continue };
                files.extend(fields.filter(|file| !file.is_empty()).map(|file| (file, commits.len())));
                commits.push(commit);
            }
            (Paths::of(files.into_iter()), commits)
        })
    }

    fn commits(&self) -> &[Commit] {
        self.commits.get_or_init(|| {
            let log = self.log(&[MOST_COMMITS, "HEAD", "--"]);
            log.split('\x1e').filter_map(|line| Commit::parse(line.trim_end())).collect()
        })
    }

    /// Of a file or folder that git had by this name, if nothing has the name now.
    pub fn lost_path(&self, name: &str) -> Option<Loss> {
        if self.folder.join(name).exists() || !self.files()?.ending_in(name).is_empty() {
            return None;
        }
        let (deleted, commits) = self.deleted();
        let matches = deleted.ending_in(name);
        // A file that was only taken out of git is still there, or is made by a build.
        let is_untracked = |path: &str| {
            self.root.join(path).exists()
                || self.ask(&["check-ignore", "--", path, &format!("{path}/")]).is_some()
        };
        let (_, commit) = matches.iter().min_by_key(|(_, commit)| *commit)?;
        if matches.iter().any(|(path, _)| is_untracked(path)) {
            return None;
        }
        // A short name may have been that of several files.
        let renamed_to = the_only(matches.iter().map(|(path, _)| self.present_name(path))).flatten();
        Some(Loss { commit: commits[*commit].shown(), renamed_to })
    }

    /// The name in the project that a file has now, or the one folder that the files of a folder are in.
    fn present_name(&self, old: &str) -> Option<String> {
        let names = self.moves(old).into_iter().filter_map(|(from, to)| {
            let now = self.follow(to)?;
            Some(now.strip_suffix(&from[old.len()..]).map(String::from))
        });
        let name = the_only(names)??;
        let inside = Path::new(&name).strip_prefix(disk::relative(self.folder, self.root)).ok()?;
        Some(inside.to_string_lossy().into()).filter(|inside: &String| !inside.is_empty())
    }

    /// Where a file is now, after however many moves.
    fn follow(&self, mut file: String) -> Option<String> {
        for _ in 0..MOST_MOVES {
            if self.files()?.get(&file).is_some() {
                return Some(file);
            }
            (_, file) = self.moves(&file).pop()?;
        }
        None
    }

    /// The old and the new path of each file that the commit which took `path` away moved from there.
    fn moves(&self, path: &str) -> Vec<(String, String)> {
        let (deleted, commits) = self.deleted();
        let Some(&(_, commit)) = deleted.get(path) else { return Vec::new() };
        let hash = &commits[commit].hash;
        let log = self.log(&["-M", "--name-status", "--diff-filter=R", "-z", "--no-walk", hash, "--"]);
        // After the commit's own line, each move is a status and two paths.
        let fields: Vec<&str> = log.split('\0').skip(1).collect();
        let moves = fields.chunks_exact(3).filter(|fields| Path::new(fields[1]).starts_with(path));
        moves.take(MOST_FOLLOWED).map(|fields| (fields[1].into(), fields[2].into())).collect()
    }

    /// Of a script that a `package.json` had, if none has it now.
    pub fn lost_script(&self, name: &str) -> Option<Loss> {
        let key = format!("\"{name}\":");
        let manifests = self.files()?.ending_in("package.json");
        let may_have_it =
            |path: &str| disk::hint(&self.root.join(path)).is_none_or(|text| text.contains(&key));
        if manifests.is_empty() || manifests.iter().any(|(path, _)| may_have_it(path)) {
            return None;
        }
        let log = self.log(&["-1", &format!("-S{key}"), "HEAD", "--", ":(glob)**/package.json"]);
        let commit = Commit::parse(log.trim_start_matches('\x1e').trim_end())?;
        Some(Loss { commit: commit.shown(), renamed_to: None })
    }

    fn lists_branch(&self, filter: &[&str], name: &str) -> bool {
        let arguments =
            [&["for-each-ref", "--format=%(refname)"], filter, &["refs/heads", "refs/remotes"]].concat();
        // If git cannot say, nothing is known to be gone.
        self.ask(&arguments).is_none_or(|refs| refs.lines().any(|it| it.ends_with(&format!("/{name}"))))
    }

    /// The commit that merged a branch, unless work on it has gone on since.
    pub fn merge_of_branch(&self, name: &str) -> Option<Commit> {
        let merges_it = |subject: &str| match subject.strip_prefix("Merge pull request #") {
            Some(rest) => rest.split_once('/').is_some_and(|(_, branch)| branch == name),
            None => subject.starts_with(&format!("Merge branch '{name}'")) && !subject.contains("' of "),
        };
        let commit = self.commits().iter().find(|commit| merges_it(&commit.subject))?;
        (!self.lists_branch(&["--no-merged=HEAD"], name)).then(|| commit.shown())
    }

    /// The commit that merged a pull request, by the subjects that GitHub gives to merges and squashes.
    pub fn merge_of_request(&self, number: &str) -> Option<Commit> {
        let (merged, squashed) = (format!("Merge pull request #{number} "), format!("(#{number})"));
        let merges_it = |it: &&Commit| it.subject.starts_with(&merged) || it.subject.ends_with(&squashed);
        self.commits().iter().find(merges_it).map(Commit::shown)
    }

    /// Of a branch that is no longer here or on a remote: the commit that merged it, or else the last seen on it.
    pub fn lost_branch(&self, name: &str) -> Option<Loss> {
        if self.lists_branch(&[], name) {
            return None;
        }
        let commit = self.merge_of_branch(name).or_else(|| {
            let moves = self.ask(&[
                "log",
                "--no-show-signature",
                "-g",
                MOST_COMMITS,
                "--format=%h %gs",
                "HEAD",
                "--",
            ])?;
            let left = format!(" checkout: moving from {name} to ");
            let (hash, _) = moves.lines().skip_while(|line| !line.contains(&left)).nth(1)?.split_once(' ')?;
            let log = self.log(&["-1", hash, "--"]);
            Some(Commit::parse(log.trim_start_matches('\x1e').trim_end())?.shown())
        })?;
        Some(Loss { commit, renamed_to: None })
    }
}
