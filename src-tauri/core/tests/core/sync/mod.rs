//! Homes that sync through a bare repository in a folder.

mod agents;
mod choices;
mod evolve;
mod forgetting;
mod inbox;
mod merging;
mod model;
mod remotes;
mod safety;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use memtend_core::Session;
use memtend_core::agents::claude;
use memtend_core::features::inbox::InboxRow;
use memtend_core::features::sync::{SyncReport, SyncSetup};
use memtend_core::model::*;

use crate::support::*;

#[track_caller]
fn git(folder: &Path, arguments: &[&str]) -> String {
    let mut git = Command::new("git");
    git.args(["-c", "user.name=Test", "-c", "user.email=test@localhost", "-c", "commit.gpgSign=false"]);
    let output = git.args(arguments).current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).trim().into()
}

struct Remote(TestHome);

impl Remote {
    fn new() -> Self {
        let remote = Self(TestHome::empty());
        git(&remote.0.path(""), &["init", "--quiet", "--bare", "memory.git"]);
        remote
    }

    fn path(&self) -> PathBuf {
        self.0.path("memory.git")
    }

    fn git(&self, arguments: &[&str]) -> String {
        git(&self.path(), arguments)
    }

    fn tip(&self) -> String {
        self.git(&["rev-parse", "memtend"])
    }

    /// Every name and every line that it has ever held.
    fn history(&self) -> String {
        self.git(&["log", "--all", "--patch", "--text"])
    }

    /// Commits as somebody other than Memtend would. An empty text removes its file.
    fn commit(&self, files: &[(&str, &str)]) {
        let checkout = TestHome::empty();
        let folder = checkout.path("");
        git(&folder, &["clone", "--quiet", "--branch", "memtend", self.path().to_str().unwrap(), "."]);
        for (path, text) in files {
            if text.is_empty() { checkout.remove(path) } else { checkout.write(path, text) }
        }
        git(&folder, &["add", "--all", "--force"]);
        git(&folder, &["commit", "--quiet", "--message", "By hand"]);
        git(&folder, &["push", "--quiet"]);
    }

    fn machine(&self, name: &str, files: &[(&str, &str)]) -> Machine {
        let machine = Machine { home: TestHome::with(files), name: name.into() };
        machine.set_up(self.path().to_str().unwrap());
        machine
    }

    /// Two machines that have the same files, and have synced.
    fn pair(&self, files: &[(&str, &str)]) -> (Machine, Machine) {
        let pair = (self.machine("laptop", files), self.machine("desktop", files));
        pair.0.sync();
        pair.1.sync();
        pair
    }
}

struct Machine {
    home: TestHome,
    name: String,
}

impl std::ops::Deref for Machine {
    type Target = TestHome;

    fn deref(&self) -> &TestHome {
        &self.home
    }
}

impl Machine {
    fn set_up(&self, remote: &str) {
        let setup = SyncSetup { remote: remote.into(), machine: self.name.clone(), excluded: None };
        self.begin().set_up_sync(&setup).unwrap();
    }

    #[track_caller]
    fn sync(&self) -> SyncReport {
        self.open().sync().unwrap()
    }

    /// Makes a checkout that Claude Code has worked in, and gives the folder of its notes.
    fn project(&self, folder: &str, remote: Option<&str>) -> String {
        let origin = remote.map(|url| format!("[remote \"origin\"]\n\turl = {url}\n"));
        self.write(format!("{folder}/.git/config"), origin.unwrap_or_default());
        let cwd = self.path(folder);
        let keyed = format!(".claude/projects/{}", claude::key(cwd.to_str().unwrap()));
        self.write(
            format!("{keyed}/talk.jsonl"),
            format!("{}\n", serde_json::json!({"type": "user", "cwd": cwd})),
        );
        format!("{keyed}/memory")
    }

    /// The files in a folder, by their names in it.
    fn files(&self, folder: &str) -> BTreeMap<String, String> {
        let inside = |(path, text): (String, String)| {
            let name = path.strip_prefix(folder)?.strip_prefix('/')?;
            (!path.ends_with('/')).then(|| (name.to_owned(), text))
        };
        self.snapshot().into_iter().filter_map(inside).collect()
    }

    /// The rows that sync has put in the inbox.
    fn held(&self) -> Vec<InboxRow> {
        inbox(&self.begin()).into_iter().filter(|row| row.proposal.is_some()).collect()
    }

    #[track_caller]
    fn only_held(&self) -> Target {
        let rows = self.held();
        assert_eq!(rows.len(), 1, "{rows:#?}");
        rows[0].row.id.into()
    }

    #[track_caller]
    fn act(&self, action: impl FnOnce(&Session) -> Action) {
        let session = self.begin();
        let outcome = session.apply(&action(&session)).unwrap();
        assert_eq!(outcome.refusals().next(), None);
    }

    #[track_caller]
    fn approve_held(&self) {
        let items = vec![self.only_held().into()];
        self.act(|_| Action::Approve { items });
    }

    #[track_caller]
    fn reject_held(&self) {
        let items = vec![self.only_held()];
        self.act(|_| Action::Reject { items });
    }
}

/// A round each way, after which another commits nothing.
#[track_caller]
fn settle(first: &Machine, second: &Machine) {
    first.sync();
    second.sync();
    first.sync();
    for machine in [second, first] {
        let report = machine.sync();
        assert_eq!((report.pushed, report.operation), (false, None), "{} is not at rest", machine.name);
    }
}

fn entries(texts: &[&str]) -> String {
    texts.join("\n§\n") + "\n"
}

fn index(names: &[&str]) -> String {
    names
        .iter()
        .fold("# Memory\n\n".into(), |index, name| index + &format!("- [{name}]({name}.md) — about {name}\n"))
}

fn in_notes(name: &str) -> String {
    format!("{NOTES}/{name}")
}
