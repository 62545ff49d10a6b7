//! Forget leaves the text nowhere that Memtend can reach.

use memtend_core::model::*;

use crate::support::*;

const SECRET: &str = "Ada's \"locker\" opens with quokka\nand then 麒麟 twice.";

/// In the raw bytes of Memtend's own files, or in any version once it is unpacked.
fn is_kept(home: &TestHome, words: &str) -> bool {
    let holds = |bytes: &[u8]| memchr::memmem::find(bytes, words.as_bytes()).is_some();
    let files = std::fs::read_dir(home.home().data).unwrap().flatten();
    if files.map(|file| std::fs::read(file.path()).unwrap()).any(|bytes| holds(&bytes)) {
        return true;
    }
    let db = rusqlite::Connection::open(home.home().data.join("history.sqlite")).unwrap();
    let mut all = db.prepare("SELECT data FROM content").unwrap();
    all.query_map([], |row| row.get::<_, Vec<u8>>(0))
        .unwrap()
        .any(|data| holds(&zstd::decode_all(&*data.unwrap()).unwrap()))
}

#[test]
fn a_fact_is_forgotten_in_every_store_version_mark_and_draft() {
    let home = TestHome::of_samples();
    let session = home.begin();
    let padding: String = (0..2000).map(|n| format!("§\n[2026-10-01] Fact number {n}\n")).collect();
    home.append(FACTS, &format!("§\n[2026-10-01] {SECRET}\n{padding}"));
    home.append(QUEUE, &suggestion("user", SECRET, None));
    home.append(".dsh/memories/MEMORY-archive.md", &format!("§\n[2026-09-30] {SECRET}\n"));
    home.append(
        ".dsh/memories/daily/2026-09-14.md",
        &format!("§\n[15:00] [shop] She said: {SECRET} Noted.\n"),
    );
    home.write(".dsh/memories/MEMORY.md.bak.1", SECRET);
    session.catch_up().unwrap();
    session.set_draft("edit", Some(&format!("Before {SECRET}"))).unwrap();
    let earlier =
        session.apply(&Action::Delete { items: targets([&find(&session, Kind::Fact, "Fedora")]) }).unwrap();
    assert!(is_kept(&home, "quokka"));

    let fact =
        items(&session, Kind::Fact).into_iter().find(|fact| fact.text == SECRET && !fact.archived).unwrap();
    let before = home.snapshot();
    assert_eq!(session.forget(&targets([&fact]), true).unwrap().items.len(), 4);
    home.assert_is(&before);
    assert_eq!(
        session.forget(&targets([&fact]), false).unwrap().unreachable,
        [home.path(".dsh/memories/MEMORY.md.bak.1")]
    );
    assert_eq!(home.snapshot().values().filter(|text| text.contains("quokka")).count(), 1);
    assert!(home.read(".dsh/memories/daily/2026-09-14.md").ends_with("She said: (forgotten) Noted.\n"));
    assert!(!is_kept(&home, "quokka") && !is_kept(&home, "麒麟"));
    assert_eq!(session.catch_up().unwrap(), []);

    session.apply(&undo(earlier.operation.unwrap().id)).unwrap();
    assert!(home.read(FACTS).contains("Fedora") && !home.read(FACTS).contains("quokka"));
    home.append(QUEUE, &suggestion("user", SECRET, None));
    assert!(inbox(&home.begin()).iter().any(|row| row.came_back));
}

#[test]
fn a_deleted_note_is_forgotten_with_its_earlier_wordings_and_its_index_line() {
    let (home, path) = (TestHome::of_samples(), format!("{NOTES}/locker.md"));
    let (before, session) = (home.snapshot(), home.begin());
    home.write(&path, note("locker", "It opens with quokka, I think."));
    home.append(INDEX, "- [Locker](locker.md) — the word is quokka\n");
    session.catch_up().unwrap();
    home.write(&path, note("locker", SECRET));
    session.catch_up().unwrap();
    let target = targets([&find(&session, Kind::Note, "locker")]);
    session.apply(&Action::Delete { items: target.clone() }).unwrap();
    session.forget(&target, false).unwrap();
    home.assert_is(&before);
    assert!(!is_kept(&home, "quokka"));
    assert_eq!(session.catch_up().unwrap(), []);
}

#[test]
fn a_short_text_does_not_maul_longer_ones() {
    let home = TestHome::with(&[(FACTS, "[2026-01-01] Zork\n§\n[2026-01-02] Plays Zorkmid on Sundays\n")]);
    let session = home.begin();
    session.forget(&targets([&find(&session, Kind::Fact, "Zork")]), false).unwrap();
    assert_eq!(home.read(FACTS), "[2026-01-02] Plays Zorkmid on Sundays\n");
    assert!(!is_kept(&home, "Zork\n"));
    assert_eq!(
        (session.catch_up().unwrap(), session.apply(&UNDO).unwrap_err()),
        (vec![], Refusal::NothingToUndo)
    );
}
