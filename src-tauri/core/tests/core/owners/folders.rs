//! Whose a folder is that the person adds.

use memtend_core::Session;
use memtend_core::model::{Kind, Role, Store};

use crate::support::*;

fn added(home: &TestHome) -> (Session, Store) {
    let session = home.begin();
    session.add_path(&home.path("wiki")).unwrap();
    let is_it = |store: &&Store| store.role == Role::Notes && store.path == home.path("wiki");
    let store = session.catalog().stores().find(is_it).unwrap().clone();
    (session, store)
}

#[test]
fn a_folder_of_no_known_agent_is_shown_with_no_cap_and_no_fixes() {
    let home = TestHome::with(&[
        ("wiki/MEMORY.md", &"# Long-term memory\n".repeat(300)),
        ("wiki/SOUL.md", "Be kind.\n"),
    ]);
    let (session, store) = added(&home);
    assert_eq!((&*store.owner, store.readers.len()), ("Notes folder", 0));
    assert_eq!(english(&store.name()), "Notes folder (wiki)");
    assert_eq!(find(&session, Kind::Note, "Be kind.").store, store.id);
    assert_eq!(session.doctor(None, true).unwrap().len(), 0);
    // The released version took it for Engramory's, and recorded its history under this id.
    assert_eq!(store.id, Store::new("Engramory", Role::Notes, home.path("wiki")).id);
}

#[test]
fn an_agents_own_folder_is_known_by_its_notes_or_headings() {
    let claude = "---\nname: a\ndescription: A\nmetadata:\n  type: user\n---\nA\n";
    let cases = [
        ("- [A](a.md)\n", note("a", "A"), "Engramory"),
        ("# Memory\n\n## user\n\n## feedback\n", String::new(), "Engramory"),
        ("- [A](a.md)\n", claude.into(), "Claude Code"),
    ];
    for (index, text, owner) in cases {
        let home = TestHome::with(&[("wiki/MEMORY.md", index), ("wiki/a.md", &text)]);
        assert_eq!(added(&home).1.owner, owner);
    }
}

#[test]
fn an_index_that_the_first_release_added_stands_for_its_folder_and_stays_hidden() {
    let cases = [
        ("Be kind.\n".into(), "Notes folder"),
        (note("a", "A"), "Engramory"),
        ("---\nname: a\ntype: user\n---\nA\n".into(), "Claude Code"),
    ];
    for (text, owner) in cases {
        let home = TestHome::with(&[("wiki/MEMORY.md", "- [A](a.md)\n"), ("wiki/a.md", &text)]);
        let id = Store::new("Engramory", Role::Notes, home.path("wiki")).id;
        let settings = serde_json::json!({ "added": [home.path("wiki/MEMORY.md")], "hidden_stores": [id] });
        home.write(home.home().data.join("settings.json"), settings.to_string());
        let catalog = home.open().catalog();
        let stores = catalog.survey().listed().filter(|store| store.path == home.path("wiki"));
        let found: Vec<(&str, bool)> = stores.map(|store| (&*store.owner, store.hidden)).collect();
        assert_eq!(found, [(owner, true)]);
    }
}
