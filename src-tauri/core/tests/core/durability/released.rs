//! What the first release stored opens whole. See `tests/data/format-1/README.md`.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use memtend_core::engine::Prefixes;
use memtend_core::engine::history::FORMAT;
use memtend_core::features::transfer::ImportChoices;
use memtend_core::model::policy::Access;
use memtend_core::model::*;
use memtend_core::{Home, Session};
use serde_json::Value;

use super::{history_findings, log};
use crate::support::*;

/// Ids are hashes of paths, so the fixture works only where it was made.
const PLACE: &str = "/tmp/memtend-format-1";
const NOTES_OF_SHOP: &str = "home/.claude/projects/-tmp-memtend-format-1-home-code-shop/memory";

struct Fixture {
    /// Tests take turns at the one place, across processes too. A folder can be locked by any user.
    _turn: fs::File,
}

impl Fixture {
    fn unpack() -> Self {
        let turn = fs::File::open("/tmp").unwrap();
        turn.lock().unwrap();
        if Path::new(PLACE).exists() {
            fs::remove_dir_all(PLACE).unwrap();
        }
        let packed = fs::File::open(repository().join("tests/data/format-1/fixture.tar.gz")).unwrap();
        tar::Archive::new(flate2::read::GzDecoder::new(packed)).unpack(PLACE).unwrap();
        Self { _turn: turn }
    }

    fn path(&self, path: &str) -> PathBuf {
        Path::new(PLACE).join(path)
    }

    fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    fn printed(&self, file: &str) -> Vec<Value> {
        serde_json::from_str(&self.read(file)).unwrap()
    }

    fn open_on(&self, day: &str) -> Session {
        let time: jiff::Timestamp = format!("{day}T12:00:00Z").parse().unwrap();
        let clock = Clock { stopped_at: Some(time.in_tz("UTC").unwrap()), next_id: None };
        let session = Session::with_clock(Home::at(self.path("home")), clock);
        assert_eq!(session.catch_up().unwrap(), []);
        session
    }

    /// On the day after it was made, while the suggestion that was put off is still out of sight.
    fn open(&self) -> Session {
        self.open_on("2027-01-05")
    }

    /// The agents' files in `home` or `before`.
    fn files(&self, folder: &str) -> BTreeMap<String, String> {
        let folder = self.path(folder);
        let entries =
            walkdir::WalkDir::new(&folder).into_iter().filter_entry(|it| it.file_name() != ".local");
        let files = entries.flatten().filter(|entry| entry.file_type().is_file());
        let name = |path: &Path| memtend_core::disk::relative(path, &folder);
        files.map(|file| (name(file.path()), fs::read_to_string(file.path()).unwrap())).collect()
    }
}

impl Drop for Fixture {
    fn drop(&mut self) {
        fs::remove_dir_all(PLACE).unwrap();
    }
}

fn waiting(session: &Session, title: &str) -> Target {
    inbox(session).iter().find(|row| row.row.title.eq_ignore_ascii_case(title)).expect(title).row.id.into()
}

#[test]
fn it_is_migrated_with_its_log_inbox_draft_pin_and_settings() {
    let fixture = Fixture::unpack();
    let format = || {
        let db =
            rusqlite::Connection::open(fixture.path("home/.local/share/memtend/history.sqlite")).unwrap();
        db.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0)).unwrap()
    };
    assert_eq!(format(), 1);
    let session = fixture.open();
    assert_eq!(format(), FORMAT);
    assert_eq!((history_findings(&session), session.history_warnings()), (vec![], vec![]));

    let (operations, printed) = (log(&session), fixture.printed("log.json"));
    assert_eq!((operations.len(), printed.len()), (17, 17));
    for (operation, printed) in operations.iter().zip(printed) {
        let now = serde_json::to_value(operation).unwrap();
        for field in ["id", "time", "actor", "sample", "paths", "stores", "weight", "undoes", "undone_by"] {
            assert_eq!(now[field], printed[field], "{field} of {}", operation.id);
        }
        assert!(
            !english(&operation.summary).contains('{') && operation.summary.key != "operation-unreadable"
        );
        session.operation(operation.id).unwrap();
    }

    let shown: BTreeMap<_, _> =
        inbox(&session).into_iter().map(|it| (it.row.id.to_string(), it.row.title)).collect();
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let printed: BTreeMap<_, _> =
        fixture.printed("inbox.json").iter().map(|row| (text(&row["id"]), text(&row["title"]))).collect();
    assert_eq!((shown.len(), shown), (8, printed));

    let (snapshot, prices) = (session.snapshot(), find(&session, Kind::Note, "in cents"));
    assert!(snapshot.marks.holds(MarkKind::Pinned, prices.id, snapshot.now.timestamp()));
    let draft = (format!("library:{}", prices.id), "Prices are kept in cents, and rounded".to_owned());
    assert!(session.drafts().unwrap().contains(&draft));

    let preferences = &snapshot.settings.preferences;
    assert_eq!((preferences.theme, preferences.zoom, preferences.history_days), (Theme::Dark, 110, 180));
    let about_you = snapshot.catalog.store_for(Role::AboutYou, None).unwrap();
    assert_eq!(preferences.policies[&about_you.id].access, Access::Read);
    assert!(items(&session, Kind::Note).iter().all(|note| !note.text.contains("at dawn")));
}

#[test]
fn what_waits_in_it_can_be_decided() {
    let fixture = Fixture::unpack();
    let session = fixture.open();
    session.apply(&Action::Approve { items: vec![waiting(&session, "The shell is zsh.").into()] }).unwrap();
    let facts = fixture.read("home/.dsh/memories/MEMORY.md");
    assert!(facts.contains("is zsh") && !facts.contains("is fish"), "{facts}");

    for title in ["deploys", "search", "refunds", "Gauge 7", "glaze", "Mira 喜欢喝乌龙茶。"] {
        session.apply(&Action::Reject { items: vec![waiting(&session, title)] }).unwrap();
    }
    let (now, before) = (fixture.files("home"), fixture.files("before"));
    for end in ["deploys.md", "refunds.md", "memory.jsonl", "SKILL.md", "USER.md"] {
        let path = before.keys().find(|path| path.ends_with(end)).unwrap();
        assert_eq!(now[path], before[path]);
    }
    let index = fixture.read(&format!("{NOTES_OF_SHOP}/MEMORY.md"));
    assert!(index.contains("(refunds.md)") && !index.contains("(search.md)"), "{index}");
    assert_eq!(inbox(&session).len(), 1);
}

#[test]
fn every_operation_in_it_can_be_undone_however_late_the_upgrade_comes() {
    let fixture = Fixture::unpack();
    let session = fixture.open_on("2031-06-01");
    for operation in (1..=17).rev() {
        session.apply(&undo(operation)).unwrap();
    }
    assert_eq!(fixture.files("home"), fixture.files("before"));
    assert_eq!((inbox(&session).len(), session.snapshot().marks.iter().count()), (4, 0));
}

#[test]
fn its_backup_is_imported_whole() {
    let (fixture, elsewhere) = (Fixture::unpack(), TestHome::empty());
    let importing = elsewhere.open();
    let archive = importing.open_backup(&fixture.path("backup.tar.gz")).unwrap();
    importing.import(&archive, Prefixes::default(), &ImportChoices::default()).unwrap();

    let (original, imported) = (fixture.open(), elsewhere.open());
    for kind in [Kind::Fact, Kind::Note, Kind::Entity, Kind::Todo, Kind::Skill, Kind::Suggestion] {
        let texts = |session: &Session| {
            let mut texts: Vec<_> =
                items(session, kind).into_iter().map(|it| (it.text, it.archived)).collect();
            texts.sort();
            texts
        };
        assert!(!texts(&original).is_empty());
        assert_eq!(texts(&imported), texts(&original), "{kind:?}");
    }
}
