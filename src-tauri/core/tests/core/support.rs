//! A throw-away home.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use memtend_core::features::connect::{Client, Connect};
use memtend_core::features::inbox;
use memtend_core::features::inbox::{InboxQuery, InboxRow};
use memtend_core::model::*;
use memtend_core::{Home, Session};

pub const FACTS: &str = ".dsh/memories/MEMORY.md";
pub const QUEUE: &str = ".dsh/memories/SUGGESTIONS.jsonl";
pub const NOTES: &str = ".dsh/.engramory-memory";
pub const INDEX: &str = ".dsh/.engramory-memory/MEMORY.md";
pub const GRAPH: &str = ".dsh/memory.jsonl";

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

pub fn vectors(file: impl AsRef<Path>) -> Vec<serde_json::Value> {
    let text = fs::read_to_string(repository().join("tests/data/vectors").join(file)).unwrap();
    text.lines().filter(|line| !line.is_empty()).map(|line| serde_json::from_str(line).unwrap()).collect()
}

pub struct TestHome(tempfile::TempDir);

impl TestHome {
    pub fn empty() -> Self {
        // On macOS and Windows the temporary folder goes by another name than its real one.
        Self(tempfile::tempdir_in(memtend_core::disk::real(&std::env::temp_dir())).unwrap())
    }

    pub fn with(files: &[(&str, &str)]) -> Self {
        let home = Self::empty();
        files.iter().for_each(|(path, text)| home.write(path, text));
        home
    }

    /// Every sample, where its owner keeps it.
    pub fn of_samples() -> Self {
        let home = Self::empty();
        for (sample, place) in
            [("evolve", ".dsh/memories"), ("notes-en", NOTES), ("claude-code", ".claude"), ("graph", ".dsh")]
        {
            home.copy_sample(sample, place);
        }
        home
    }

    pub fn copy_sample(&self, sample: &str, place: &str) {
        let from = repository().join("tests/data/samples").join(sample);
        for file in
            walkdir::WalkDir::new(&from).into_iter().flatten().filter(|entry| entry.file_type().is_file())
        {
            self.write(
                Path::new(place).join(file.path().strip_prefix(&from).unwrap()),
                fs::read(file.path()).unwrap(),
            );
        }
    }

    pub fn path(&self, path: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(path).components().collect()
    }

    pub fn home(&self) -> Home {
        Home::at(self.0.path())
    }

    pub fn open(&self) -> Session {
        Session::open(self.home())
    }

    /// A session that has taken its first snapshot.
    pub fn begin(&self) -> Session {
        let session = self.open();
        session.catch_up().unwrap();
        session
    }

    /// Replaces a file in one step, as agents do.
    pub fn write(&self, path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
        let (path, staged) = (self.path(path), self.path(".staged"));
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&staged, bytes).unwrap();
        fs::rename(staged, path).unwrap();
    }

    pub fn read(&self, path: impl AsRef<Path>) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    pub fn change(&self, path: &str, from: &str, to: &str) {
        let text = self.read(path);
        assert!(text.contains(from), "{path} does not hold {from:?}");
        self.write(path, text.replacen(from, to, 1));
    }

    pub fn append(&self, path: &str, text: &str) {
        self.write(path, self.read(path) + text);
    }

    pub fn remove(&self, path: impl AsRef<Path>) {
        fs::remove_file(self.path(path)).unwrap();
    }

    /// Every file and folder but Memtend's own. A folder's name ends in `/`.
    pub fn snapshot(&self) -> BTreeMap<String, String> {
        let top = self.home().data.strip_prefix(self.0.path()).unwrap().iter().next().unwrap().to_owned();
        let all = walkdir::WalkDir::new(self.0.path())
            .min_depth(1)
            .into_iter()
            .filter_entry(|entry| entry.file_name() != top);
        let describe = |entry: walkdir::DirEntry| {
            let name = memtend_core::disk::relative(entry.path(), self.0.path());
            match fs::read_link(entry.path()) {
                Ok(target) => (name, format!("-> {}", target.display())),
                Err(_) if entry.file_type().is_dir() => (name + "/", String::new()),
                Err(_) => (name, String::from_utf8_lossy(&fs::read(entry.path()).unwrap()).into()),
            }
        };
        all.flatten().map(describe).collect()
    }

    /// Fails, naming only the paths that differ, unless the home is as it was.
    #[track_caller]
    pub fn assert_is(&self, expected: &BTreeMap<String, String>) {
        let now = self.snapshot();
        let differing = |all: &BTreeMap<String, String>| {
            all.clone()
                .into_iter()
                .filter(|(path, _)| now.get(path) != expected.get(path))
                .collect::<Vec<_>>()
        };
        assert_eq!(differing(&now), differing(expected));
    }
}

pub fn items(session: &Session, kind: Kind) -> Vec<Item> {
    session.catalog().items_in(|_| true).into_iter().filter(|item| item.kind == kind).cloned().collect()
}

/// The one item of a kind whose title or text holds `words`.
#[track_caller]
pub fn find(session: &Session, kind: Kind, words: &str) -> Item {
    let mut found = items(session, kind);
    found.retain(|item| item.text.contains(words) || item.title.contains(words));
    if let Some(exact) = found.iter().find(|item| item.title == words) {
        return exact.clone();
    }
    assert_eq!(found.len(), 1, "items that hold {words:?}: {found:#?}");
    found.remove(0)
}

pub fn targets<'a>(items: impl IntoIterator<Item = &'a Item>) -> Vec<Target> {
    items.into_iter().map(Target::from).collect()
}

pub fn approve<'a>(items: impl IntoIterator<Item = &'a Item>) -> Action {
    Action::Approve { items: targets(items).into_iter().map(Approval::from).collect() }
}

pub fn edit(item: &Item, fields: Fields) -> Action {
    Action::Edit { items: vec![Edit { target: item.into(), fields, base: None }] }
}

pub const UNDO: Action = Action::Undo { operation: None, prefer: None };

pub fn undo(operation: OperationId) -> Action {
    Action::Undo { operation: Some(operation), prefer: None }
}

pub fn inbox(session: &Session) -> Vec<InboxRow> {
    inbox::inbox(&session.snapshot(), &InboxQuery::default()).page.rows
}

pub fn english(phrase: &Phrase) -> String {
    memtend_core::Words::new(Language::English).say(phrase)
}

pub fn finding_kinds(session: &Session) -> Vec<&'static str> {
    session.findings().unwrap().iter().map(|finding| finding.kind).collect()
}

pub fn suggestion(target: &str, content: &str, cwd: Option<&str>) -> String {
    let time = "2026-09-12T08:05:07.250Z";
    let keys = serde_json::json!({"time": time, "sessionId": null, "cwd": cwd, "target": target, "content": content,
        "reason": "Said twice", "hits": 1, "firstSeen": time, "lastSeen": time});
    format!("{keys}\n")
}

pub fn note(name: &str, body: &str) -> String {
    format!(
        "---\nname: {name}\ndescription: About {name}\ntype: user\ncreated: 2026-01-01\nupdated: 2026-01-02\n---\n\n{body}\n"
    )
}

pub fn client(id: &str) -> Client {
    Client::with_id(memtend_core::agents::ALL, id).unwrap()
}

pub fn connect(session: &Session, client: Client, connected: bool) -> Result<Outcome> {
    // Tests have no `memtend` beside them, so that connecting could name it.
    let program =
        std::env::current_exe().unwrap().with_file_name(format!("memtend{}", std::env::consts::EXE_SUFFIX));
    fs::File::options().create(true).append(true).open(program).unwrap();
    session.connect(&Connect::new(session.home(), client, connected)?)
}
