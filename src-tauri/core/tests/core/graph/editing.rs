//! What a person does to a graph, and what stops them.

use memtend_core::features::graph::{cascade, graphs};
use memtend_core::model::{Action, Edit, Fields, Kind, Refusal};
use memtend_core::text::graph::Graph;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::support::*;

fn pottery() -> TestHome {
    home_of(&[
        entity("Jug", &["tall", "blue"]),
        entity("Pitcher", &["blue", "chipped"]),
        entity("Kiln", &[]),
        relation("Jug", "in", "Kiln"),
        relation("Pitcher", "in", "Kiln"),
        relation("Kiln", "fired", "Pitcher"),
    ])
}

#[test]
fn relations_follow_a_rename_and_a_merge_and_undo_restores_the_bytes() {
    let home = pottery();
    let (before, session) = (home.snapshot(), home.begin());
    let renamed = change(&session, json!({"change": "rename", "name": "Kiln", "to": "窑"})).unwrap();
    assert_eq!(renamed.results[0].now, Some(find(&session, Kind::Entity, "窑").id));
    let merged = change(&session, json!({"change": "merge", "names": ["Pitcher"], "into": "Jug"})).unwrap();
    assert_eq!(english(&merged.operation.unwrap().summary), "2 entities merged in Global");
    let jug = entity("Jug", &["tall", "blue", "chipped"]);
    assert_eq!(
        lines(&home),
        [jug, entity("窑", &[]), relation("Jug", "in", "窑"), relation("窑", "fired", "Jug")]
    );
    session.apply(&UNDO).and_then(|_| session.apply(&UNDO)).unwrap();
    home.assert_is(&before);
}

#[test]
fn observations_and_relations_change_where_they_stand() {
    let home = pottery();
    let session = home.open();
    let fired = json!({"from": "Kiln", "to": "Pitcher", "relationType": "fired"});
    for step in [
        json!({"change": "edit_observation", "name": "Jug", "old": "tall", "new": "very tall"}),
        json!({"change": "move_observations", "from": "Pitcher", "to": "Jug", "observations": ["chipped", "blue"]}),
        json!({"change": "edit_relation", "relation": fired, "to": {"from": "Pitcher", "to": "Kiln", "relationType": "in"}}),
    ] {
        change(&session, step).unwrap();
    }
    assert_eq!(lines(&home)[..2], [entity("Jug", &["very tall", "blue", "chipped"]), entity("Pitcher", &[])]);
    assert_eq!(lines(&home)[3..], [relation("Jug", "in", "Kiln"), relation("Pitcher", "in", "Kiln")]);
}

#[test]
fn unknown_keys_keep_their_bytes_and_places() {
    let jug = r#"{"entityType":"pot", "version":1.10,"name":"Jug","id":12345678901234567890123,"type":"entity","observations":["cut \ud83d"]}"#;
    let mug = r#"{"name":"Mug","entityType":"pot","observations":[],"version":3,"by":"Ada"}"#;
    let home = home_of(&[jug.into(), "not json".into(), mug.into(), r#"{"type":"meta"}"#.into()]);
    let session = home.open();
    observe(&session, "Jug", "new").unwrap();
    change(&session, json!({"change": "merge", "names": ["Mug"], "into": "Jug"})).unwrap();
    let jug = jug.replace(r#""]}"#, r#"","new"],"by":"Ada","version_2":3}"#);
    assert_eq!(lines(&home), [&jug, "not json", r#"{"type":"meta"}"#]);
}

#[test]
fn a_refused_change_writes_nothing() {
    let home = pottery();
    let (before, session) = (home.snapshot(), home.open());
    let create = |name: &str, kind: &str| json!({"change": "create_entities", "entities": [{"name": name, "entityType": kind, "observations": []}]});
    for (step, why) in [
        (create("Jug", "pot"), "already an entity named “Jug”"),
        (create(" ", "pot"), "needs a name"),
        (create("Mug", ""), "empty"),
        (
            create(&"🐋".repeat(101), "pot"),
            "name has 202 characters, and dsh-tool-memory would cut it at 200",
        ),
        (create("Mug", &"x".repeat(101)), "type has 101 characters"),
        (json!({"change": "rename", "name": "Jug", "to": "Kiln"}), "already an entity named “Kiln”"),
        (json!({"change": "merge", "names": ["Pitcher", "Ghost"], "into": "Jug"}), "no entity named “Ghost”"),
        (
            json!({"change": "create_relations", "relations": [{"from": "Jug", "to": "Ghost", "relationType": "in"}]}),
            "both its ends",
        ),
        (
            json!({"change": "move_observations", "from": "Jug", "to": "Ghost", "observations": ["tall"]}),
            "no entity named",
        ),
        (
            json!({"change": "edit_observation", "name": "Jug", "old": "short", "new": "x"}),
            "no observation “short”",
        ),
        (
            json!({"change": "edit_observation", "name": "Jug", "old": "tall", "new": "x".repeat(2001)}),
            "cut it at 2000",
        ),
        (
            json!({"change": "edit_observation", "name": "Jug", "old": "tall", "new": format!("ghp_{}", "a1B2".repeat(9))}),
            "credential",
        ),
    ] {
        let said = english(&change(&session, step).unwrap_err().phrase()).replace("2,000", "2000");
        assert!(said.contains(why), "{said}");
    }
    let stale = GraphAction {
        seen: Some(vec![("Jug".into(), Id::of("older"))]),
        ..action(&session, json!({"change": "delete_entities", "entityNames": ["Jug"]}))
    };
    assert_eq!(session.apply(&stale).unwrap_err(), Refusal::Changed);
    home.assert_is(&before);
}

#[test]
fn a_file_that_is_not_a_graph_is_never_written() {
    let jug = entity("Jug", &[]);
    for text in [
        r#"{"topic":"clay"}"#.into(),
        format!("[\n  {jug},\n  {jug}\n]"),
        format!("  {jug},\n  {jug}"),
        format!("{{\n  \"entities\": [\n{jug}\n]}}"),
    ] {
        let home = TestHome::with(&[(GRAPH, &text)]);
        let session = home.open();
        let fields = Fields { title: Some("Mug".into()), ..Fields::text("new") };
        let added = session.apply(&Action::Add { store: store(&session), fields });
        for refusal in [added, change(&session, json!({"change": "repair", "fixes": [{"repair": "form"}]}))] {
            assert!(english(&refusal.unwrap_err().phrase()).contains("is not a knowledge graph"));
        }
        assert!(finding_kinds(&session).contains(&"not-a-graph"));
        assert_eq!(home.read(GRAPH), text);
    }
}

#[test]
fn entities_go_to_another_graph_with_the_relations_that_can() {
    let home = pottery();
    home.write("other.jsonl", [entity("Pitcher", &["old"]), entity("Shelf", &[])].join("\n"));
    let session = home.begin();
    session.add_path(&home.path("other.jsonl")).unwrap();
    let (before, other) = (home.snapshot(), graphs(&session.catalog())[1].id);
    let moving = action(&session, json!({"change": "move", "names": ["Kiln"], "to": other}));
    assert_eq!(
        json!(cascade(&session.catalog(), &moving).unwrap()),
        json!([{"from": "Jug", "to": "Kiln", "relationType": "in"}])
    );
    change(&session, json!({"change": "copy", "names": ["Pitcher"], "to": other})).unwrap();
    session.apply(&moving).unwrap();
    let entities =
        [entity("Pitcher", &["old", "blue", "chipped"]), entity("Shelf", &[]), entity("Kiln", &[])];
    let relations = [relation("Pitcher", "in", "Kiln"), relation("Kiln", "fired", "Pitcher")];
    assert_eq!(home.read("other.jsonl"), [&entities[..], &relations].concat().join("\n") + "\n");
    assert_eq!(lines(&home), [entity("Jug", &["tall", "blue"]), entity("Pitcher", &["blue", "chipped"])]);
    session.apply(&UNDO).and_then(|_| session.apply(&UNDO)).unwrap();
    home.assert_is(&before);

    // Only dsh-tool-memory has limits.
    let long = json!({"change": "add_observations", "observations": [{"entityName": "Shelf", "contents": ["x".repeat(20_000)]}]});
    session.apply(&GraphAction { store: other, ..action(&session, long) }).unwrap();
    assert!(
        session
            .apply(&GraphAction {
                store: other,
                ..action(&session, json!({"change": "copy", "names": ["Shelf"], "to": store(&session)}))
            })
            .is_err()
    );
}

#[test]
fn an_entity_is_added_and_edited_as_any_item_is() {
    let home = TestHome::empty();
    let session = home.open();
    let fields =
        Fields { title: Some("Jug".into()), item_type: Some("pot".into()), ..Fields::text("tall\n\nblue") };
    session.apply(&Action::Add { store: store(&session), fields }).unwrap();
    let fields = Fields { title: Some("Ewer".into()), ..Fields::text("tall\nred") };
    session.apply(&edit(&find(&session, Kind::Entity, "Jug"), fields)).unwrap();
    assert_eq!(lines(&home), [entity("Ewer", &["tall", "red"])]);
}

#[test]
fn undo_keeps_what_an_agent_wrote_since() {
    let home = pottery();
    let session = home.begin();
    change(&session, json!({"change": "delete_entities", "entityNames": ["Pitcher"]})).unwrap();
    home.change(GRAPH, "tall", "taller");
    session.apply(&UNDO).unwrap();
    assert_eq!(
        lines(&home),
        Vec::from_iter(lines(&pottery()).iter().map(|line| line.replace("tall", "taller")))
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn reading_a_next_version_is_reading_it_afresh(picks in prop::array::uniform2(prop::collection::vec(0..7usize, 0..9))) {
        let (jug, kiln) = (entity("Jug", &["a"]), r#"{"name":"Kiln","observations":[]}"#);
        let all = [jug.clone(), kiln.into(), relation("Jug", "in", "Kiln"), jug.clone() + kiln, "{".into(), String::new(), jug + "\r"];
        let [old, new] = picks.map(|picks| Vec::from_iter(picks.into_iter().map(|at| &*all[at])).join("\n"));
        prop_assert_eq!(format!("{:?}", Graph::parse(&old).followed_by(new.clone().into()).lines), format!("{:?}", Graph::parse(&new).lines));
    }
}

#[test]
fn an_entity_that_is_refused_halfway_leaves_nothing_in_its_batch() {
    let home =
        home_of(&[entity("A", &["a"]), entity("B", &["b"]), entity("C", &["c"]), relation("C", "in", "A")]);
    let session = home.begin();
    let all = items(&session, Kind::Entity);
    let edit = |nth: usize, text: &str, title: &str| Edit {
        target: all[nth].id.into(),
        fields: Fields { title: Some(title.into()), ..Fields::text(text) },
        base: None,
    };
    let items = vec![edit(0, "one", "Z"), edit(1, "two", "Z"), edit(2, "three", "C")];
    let outcome = session.apply(&Action::Edit { items }).unwrap();
    assert_eq!(
        outcome.results.iter().map(|one| one.refusal.is_some()).collect::<Vec<_>>(),
        [false, true, false]
    );
    assert_eq!(
        lines(&home),
        [entity("Z", &["one"]), entity("B", &["b"]), entity("C", &["three"]), relation("C", "in", "Z")]
    );
}
