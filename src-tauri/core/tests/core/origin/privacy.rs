//! Credentials, Forget, hiding and the switch reach the index and the kept turns.

use memtend_core::features::forget::ForgetRequest;

use super::*;
use crate::support::targets;

/// The index is compressed, so this speaks for the history alone.
fn is_in_data(home: &TestHome, text: &str) -> bool {
    let files = walkdir::WalkDir::new(home.home().data).into_iter().flatten();
    files
        .filter_map(|file| std::fs::read(file.path()).ok())
        .any(|bytes| String::from_utf8_lossy(&bytes).contains(text))
}

fn two_notes(home: &TestHome) {
    let mut talk = Talk::new(home, "a");
    talk.ask("My quokka is called Biscuit")
        .save("pet", "They keep a marsupial at home.")
        .answer("Noted: a wallaby");
    talk.ask("Remember the kiln").save("kiln", "The kiln fires on Fridays.");
    indexed(home);
    assert!(is_in_data(home, "Biscuit"));
}

#[test]
fn a_credential_is_masked_also_where_it_is_repeated() {
    let home = TestHome::empty();
    let mut talk = Talk::new(&home, "a");
    talk.ask("The password is Tr0ub4dor3xyz")
        .save("db", "The database needs a password.")
        .answer("Using Tr0ub4dor3xyz");
    assert!(prompt(&home, Kind::Note, "database").unwrap().contains('•'));
    assert!(found(&home, "Tr0ub4dor3xyz").is_empty() && !is_in_data(&home, "Tr0ub4dor3xyz"));
}

#[test]
fn a_credential_is_masked_where_it_is_repeated_after_reading_has_gone_on_or_a_message_was_cut() {
    let home = TestHome::empty();
    let mut talk = Talk::new(&home, "a");
    talk.ask("The password is Tr0ub4dor3xyz").tool("Bash", json!({}), json!("x".repeat(300_000)));
    indexed(&home);
    talk.ask("Use Tr0ub4dor3xyz from now on").save("db", "The database needs a password.");
    talk.answer(&format!("{} Tr0ub4dor3xyz", "-".repeat(199_990)));
    let turn = why(&home, Kind::Note, "database").origin.unwrap().turn.unwrap();
    let shown = serde_json::to_string(&indexed(&home).conversation(turn).unwrap()).unwrap();
    assert!(shown.contains("from now on") && !shown.contains("Tr0ub") && !is_in_data(&home, "Tr0ub"));
}

#[test]
fn forgetting_what_a_subagent_wrote_takes_the_turn_that_started_it() {
    let home = TestHome::empty();
    Talk::new(&home, "a").ask("Remember the kiln").ask("My quokka is called Biscuit");
    let mut helper = Talk::new(&home, "helper").on("2026-11-03");
    helper.ask("Note it").save("pet", "They keep a marsupial at home.");
    let records = std::fs::read_to_string(home.path(helper.file())).unwrap();
    home.write(
        helper.file(),
        records.replace(r#""sessionId":"helper""#, r#""sessionId":"a","isSidechain":true"#),
    );
    assert_eq!(prompt(&home, Kind::Note, "marsupial").unwrap(), "My quokka is called Biscuit");

    let session = home.begin();
    let items = targets([&find(&session, Kind::Note, "marsupial")]);
    session.forget(&ForgetRequest { items, ..ForgetRequest::default() }).unwrap();
    assert!(found(&home, "quokka").is_empty() && found(&home, "kiln") == ["a"]);
}

#[test]
fn forgetting_an_item_takes_its_turn_for_good() {
    let home = TestHome::empty();
    two_notes(&home);
    let session = home.begin();
    let items = targets([&find(&session, Kind::Note, "marsupial")]);
    session.forget(&ForgetRequest { items, ..ForgetRequest::default() }).unwrap();
    assert!(!is_in_data(&home, "Biscuit") && cache_files(&home).is_empty());

    assert!(found(&home, "quokka").is_empty() && found(&home, "wallaby").is_empty());
    let kiln = why(&home, Kind::Note, "Fridays").origin.unwrap();
    assert_eq!([kiln.prompt.unwrap(), kiln.project.unwrap()], ["Remember the kiln", "shop"]);
    assert!(!is_in_data(&home, "Biscuit"));

    home.open().hide_path(&home.path("shop")).unwrap();
    assert!(!is_in_data(&home, "Remember the kiln"));
}

#[test]
fn forgetting_a_text_takes_it_out_of_the_origin_of_an_item_that_stays() {
    let home = TestHome::empty();
    two_notes(&home);
    home.begin().forget(&ForgetRequest { text: Some("Biscuit".into()), ..ForgetRequest::default() }).unwrap();
    assert!(!is_in_data(&home, "Biscuit"));
    assert_eq!(why(&home, Kind::Note, "marsupial").origin.unwrap().prompt, None);
    assert!(found(&home, "biscuit").is_empty() && !is_in_data(&home, "Biscuit"));
}

#[test]
fn a_hidden_projects_conversations_are_neither_indexed_nor_kept() {
    let home = TestHome::empty();
    two_notes(&home);
    Talk { project: "secret", ..Talk::new(&home, "b") }
        .ask("About the merger")
        .save("tone", "They like short answers.");
    assert_eq!(prompt(&home, Kind::Note, "short answers").unwrap(), "About the merger");

    home.open().hide_path(&home.path("secret")).unwrap();
    assert!(!is_in_data(&home, "merger"));
    assert!(found(&home, "merger").is_empty() && why(&home, Kind::Note, "short answers").origin.is_none());
    assert!(!is_in_data(&home, "merger") && found(&home, "kiln") == ["a"]);

    home.open().show_path(&home.path("secret")).unwrap();
    assert_eq!(found(&home, "merger"), ["b"]);
}

#[test]
fn the_switch_deletes_all_that_was_read() {
    let home = TestHome::empty();
    two_notes(&home);
    home.open().set_reading_conversations(false).unwrap();
    assert_eq!(why(&home, Kind::Note, "Fridays").origin, None);
    assert!(cache_files(&home).is_empty() && !is_in_data(&home, "Biscuit"));
}
