//! While Memtend's settings cannot be read, it hands nothing over, changes none of them, and says so.

use super::*;

const USER: &str = ".dsh/memories/USER.md";

/// Ways in which people and disks spoil the file.
pub fn damaged(good: &str) -> Vec<Vec<u8>> {
    let with_comma = format!("{},\n}}\n", good.trim_end().trim_end_matches('}').trim_end());
    vec![
        good.replace("\"zoom\": 100", "\"zoom\": \"110\"").into(),
        with_comma.into(),
        good.as_bytes()[..good.len() / 2].into(),
        Vec::new(),
        vec![0; 300],
        b"[]".into(),
        b"{\"editor\": \"\xe9\"}".into(),
    ]
}

fn home_with_a_hidden_store() -> TestHome {
    let entity = r#"{"type":"entity","name":"heron graph","entityType":"bird","observations":[]}"#;
    let home = TestHome::with(&[(FACTS, "heron shared\n"), (USER, "heron\n"), (GRAPH, entity)]);
    let session = home.begin();
    home.write(USER, "heron SECRET\n");
    session.catch_up().unwrap();
    session.hide_store(store_at(&session, &home.path(USER)), true).unwrap();
    home
}

#[test]
fn nothing_is_handed_over_and_the_file_is_left_as_it_is() {
    let home = home_with_a_hidden_store();
    let file = home.home().data.join("settings.json");
    let good = fs::read_to_string(&file).unwrap();
    for bytes in damaged(&good) {
        fs::write(&file, &bytes).unwrap();
        assert!(!given(&home, "shop").contains(COMMON_WORD));
        assert!(recalled(&home, "shop").contains("settings.json cannot be read"));
        assert!(connection(&home, "shop").graph().is_err());
        assert!(scope(&home, "shop").suggest(Role::GlobalFacts, "A fact", "Said twice").is_err());

        let session = home.begin();
        assert_no_secret(&shown(&session));
        assert!(finding_kinds(&session).contains(&"bad-settings"));
        assert!(session.state().unwrap().banners.iter().any(|banner| banner.key == "settings-unreadable"));
        session.change_settings(|settings| settings.preferences.zoom = 120).unwrap_err();
        assert_eq!(fs::read(&file).unwrap(), bytes);
    }
    fs::write(&file, good).unwrap();
    let given = given(&home, "shop");
    assert!(given.contains("heron shared") && given.contains("heron graph"));
    assert_no_secret(&given);
}

#[test]
fn a_server_that_is_already_running_stops_giving() {
    let home = home_with_a_hidden_store();
    let mut running = connection(&home, "shop");
    assert!(running.graph().is_ok() && running.scope(|_| true).recall(COMMON_WORD, 500, 0).is_ok());
    fs::write(home.home().data.join("settings.json"), "{,").unwrap();
    assert!(running.graph().is_err() && running.scope(|_| true).recall(COMMON_WORD, 500, 0).is_err());
}

#[test]
fn what_a_damaged_file_still_names_stays_out_of_the_persons_lists() {
    let home = TestHome::with(&[(FACTS, "heron shared\n"), (USER, "heron SECRET\n")]);
    let settings = json!({ "zoom": "110", "hidden": [home.path(USER)] });
    home.write(home.home().data.join("settings.json"), settings.to_string());
    let shown = shown(&home.begin());
    assert!(shown.contains("heron shared"));
    assert_no_secret(&shown);
}

#[test]
fn deleting_the_settings_leaves_hidden_what_was_hidden() {
    let home = home_with_a_hidden_store();
    home.open().change_settings(|settings| settings.preferences.zoom = 120).unwrap();
    let data = home.home().data;
    fs::remove_file(data.join("settings.json")).unwrap();
    assert_eq!(home.open().settings().preferences.zoom, 100);
    assert!(given(&home, "shop").contains("heron shared"));
    assert_no_secret(&given(&home, "shop"));

    home.open().change_settings(|settings| settings.preferences.zoom = 110).unwrap();
    assert_no_secret(&given(&home, "shop"));

    fs::remove_file(data.join("settings.json")).unwrap();
    fs::write(data.join("settings.last-good.json"), "{,").unwrap();
    assert!(!given(&home, "shop").contains(COMMON_WORD));
}
