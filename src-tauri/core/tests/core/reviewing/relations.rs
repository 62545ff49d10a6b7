//! Changes to a graph's relations are reviewed.

use super::*;

fn entity(name: &str) -> String {
    format!(
        "{{\"type\":\"entity\",\"name\":\"{name}\",\"entityType\":\"thing\",\"observations\":[\"{name}\"]}}\n"
    )
}

fn relation(from: &str, what: &str, to: &str) -> String {
    format!("{{\"type\":\"relation\",\"from\":\"{from}\",\"to\":\"{to}\",\"relationType\":\"{what}\"}}\n")
}

fn shop() -> TestHome {
    let lines =
        [entity("Mira"), entity("Shop"), relation("Mira", "owns", "Shop"), relation("Shop", "pays", "Mira")];
    TestHome::with(&[(GRAPH, &lines.concat())])
}

#[test]
fn an_added_changed_or_removed_relation_waits_and_is_reverted_alone() {
    let home = shop();
    let (before, session) = (home.snapshot(), home.begin());
    home.change(GRAPH, "owns", "sold");
    home.change(GRAPH, &relation("Shop", "pays", "Mira"), "");
    home.append(GRAPH, &relation("Mira", "trusts", "Mira"));
    let expected = [
        (Why::Changed, "Mira → sold → Shop".into()),
        (Why::Added, "Mira → trusts → Mira".into()),
        (Why::Deleted, "Shop → pays → Mira".into()),
    ];
    assert_eq!(rows(&session), expected);
    revert(&session, "sold");
    assert!(home.read(GRAPH).contains("owns") && home.read(GRAPH).contains("trusts"));
    revert_all(&session);
    home.assert_is(&before);
}

#[test]
fn the_relations_of_an_entity_that_came_or_went_are_decided_with_it() {
    let home = shop();
    let (before, session) = (home.snapshot(), home.begin());
    home.append(GRAPH, &entity("Kiln"));
    session.catch_up().unwrap();
    home.append(GRAPH, &relation("Mira", "fires", "Kiln"));
    assert_eq!(rows(&session), [(Why::Added, "Kiln".into())]);
    assert_eq!(
        session.review(row(&session, "Kiln").into()).unwrap().parts[0].row.title,
        "Mira → fires → Kiln"
    );
    keep(&session, "Kiln");
    assert_eq!(rows(&session), []);
    session.apply(&UNDO).unwrap();
    revert_all(&session);
    home.assert_is(&before);

    home.write(GRAPH, entity("Mira") + &entity("Shop"));
    session.catch_up().unwrap();
    home.write(GRAPH, entity("Mira"));
    assert_eq!(rows(&session), [(Why::Deleted, "Shop".into())]);
    revert_all(&session);
    home.assert_is(&before);
}

#[test]
fn a_relation_that_is_only_spelled_anew_makes_no_row() {
    let home = shop();
    let session = home.begin();
    let respelled = "{\"relationType\":\"owns\",\"to\":\"Shop\",\"from\":\"Mira\",\"type\":\"relation\"}\n";
    home.change(GRAPH, &relation("Mira", "owns", "Shop"), respelled);
    assert_eq!(rows(&session), []);
}
