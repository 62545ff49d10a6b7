//! A change does not rewrite who wrote an item, or what it was called.

use memtend_core::api;
use memtend_core::model::NoteFields;
use serde_json::json;

use super::*;

/// Who is said to have first saved an item, and who to have last changed it.
fn actors(session: &Session, item: &Item) -> [Option<Actor>; 2] {
    let origin = session.provenance(item.id).unwrap();
    [origin.first, origin.last].map(|operation| operation.map(|operation| operation.actor))
}

#[test]
fn editing_or_renaming_an_old_note_does_not_make_the_person_its_author() {
    let home = home_with_note("Deploy", "How", "How", "Use Heroku.");
    let session = home.begin();
    session.apply(&edit(&the_note(&session), Fields::text("Use Fly."))).unwrap();
    assert_eq!(actors(&session, &the_note(&session)), [None, Some(Actor::Person)]);
    let renaming = Fields {
        note: NoteFields { name: Some("shipping".into()), ..NoteFields::default() },
        ..Fields::default()
    };
    session.apply(&edit(&the_note(&session), renaming)).unwrap();
    assert_eq!(actors(&session, &find(&session, Kind::Note, "Fly")), [None, Some(Actor::Person)]);
}

#[test]
fn an_agent_that_changes_an_old_note_did_not_first_save_it_then() {
    let home = home_with_note("Deploy", "How", "How", "Use Heroku.");
    let session = home.begin();
    home.append(NOTE, "Tag first.\n");
    session.catch_up().unwrap();
    let [first, last] = actors(&session, &the_note(&session));
    assert!(first.is_none() && last.is_some());
}

#[test]
fn whoever_added_an_item_stays_its_author() {
    let home = TestHome::with(&[(FACTS, "[2026-01-01] Tea\n")]);
    let session = home.begin();
    let store = store_at(&session, &home, FACTS);
    session.apply(&Action::Add { store, fields: Fields::text("Mine") }).unwrap();
    assert_eq!(actors(&session, &find(&session, Kind::Fact, "Mine")), [Some(Actor::Person), None]);

    home.append(FACTS, "§\n[2026-01-02] The kiln heats slowly\n");
    session.catch_up().unwrap();
    session
        .apply(&edit(&find(&session, Kind::Fact, "kiln"), Fields::text("The kiln heats quickly")))
        .unwrap();
    let [first, last] = actors(&session, &find(&session, Kind::Fact, "kiln"));
    assert!(first.is_some_and(|actor| actor != Actor::Person));
    assert_eq!(last, Some(Actor::Person));
}

#[test]
fn an_archived_note_keeps_the_title_that_its_index_gave_it() {
    let home = home_with_note("How we ship", "Steps", "Steps", "Use Heroku.");
    let session = home.begin();
    session.apply(&Action::Archive { items: targets([&the_note(&session)]) }).unwrap();

    let listed = api::call(&home.open(), "library", json!({ "archived": true })).unwrap();
    assert_eq!(listed["page"]["rows"][0]["title"], "How we ship");
    let shown = api::call(&home.open(), "item", listed["page"]["rows"][0]["id"].clone()).unwrap();
    assert_eq!(shown["row"]["title"], "How we ship");
    let found = api::call(&home.open(), "search", json!({ "text": "Heroku", "archived": true })).unwrap();
    assert_eq!(found["page"]["rows"][0]["title"], "How we ship");
}
