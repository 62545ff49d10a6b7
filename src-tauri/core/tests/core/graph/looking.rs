//! The views behind the Graph screen.

use memtend_core::engine::history::History;
use memtend_core::features::graph;
use memtend_core::features::graph::{EntityFilter, EntityOrder, PictureQuery};
use memtend_core::model::Kind;

use super::*;
use crate::support::*;

fn filter(session: &Session) -> EntityFilter {
    EntityFilter { store: store(session), ..EntityFilter::default() }
}

#[test]
fn repeats_are_one_entity_and_a_missing_end_is_shown() {
    let long = "x".repeat(17_000);
    let home = home_of(&[
        relation("Jug", "in", "Kiln"),
        entity("Jug", &["a"]),
        entity("Kiln", &[&long]),
        entity("Jug", &["b", "a"]),
        relation("Jug", "haunts", "Ghost"),
    ]);
    let (before, session) = (home.snapshot(), home.open());
    let jug = graph::entity(&session.catalog(), store(&session), "Jug", 10).unwrap();
    let item = find(&session, Kind::Entity, "Jug");
    assert_eq!((jug.row.id, jug.row.version, &*item.text), (item.id, item.version, "a\nb"));
    assert!(jug.row.repeated && jug.observations.len() == 2);
    assert_eq!(
        Vec::from_iter(jug.relations.iter().map(|row| (&*row.relation.to, row.other.is_some()))),
        [("Ghost", false), ("Kiln", true)]
    );
    assert_eq!(find(&session, Kind::Entity, "Kiln").text, long);
    home.assert_is(&before);
}

#[test]
fn what_dsh_tool_memory_would_cut_or_hide_is_marked() {
    let long = "é".repeat(1999) + "🐋!";
    let mut all = Vec::from_iter((0..100).map(|nth| entity(&format!("pot {nth}"), &[])));
    all.push(entity("Jug", &[&long, "2", "3", "4", "5", "6"]));
    let home = home_of(&all);
    let session = home.open();
    let jug = graph::entity(&session.catalog(), store(&session), "Jug", 0).unwrap();
    assert!(jug.row.cut && jug.observations[0].cut[0].text == "🐋!" && jug.observations[1].cut.is_empty());
    assert_eq!(jug.observations.iter().position(|row| row.hidden), Some(5));
    assert!(english(&jug.asides[0]).contains("first 100 entities"));
    assert!(graph::entity(&session.catalog(), store(&session), "pot 99", 0).unwrap().asides.is_empty());
}

#[test]
fn the_list_is_searched_filtered_and_ordered() {
    let oven = entity("Kiln", &["fires the JUG", "很热"]).replace("pot", "oven");
    let home = home_of(&[oven, entity("Mug", &[]), entity("Jug", &[]), relation("Mug", "in", "Kiln")]);
    let session = home.open();
    let names = |filter: EntityFilter| {
        let page = graph::entities(&session.catalog(), &filter, Default::default()).unwrap();
        Vec::from_iter(page.rows.into_iter().map(|row| row.title)).join(" ")
    };
    assert_eq!(names(filter(&session)), "Kiln Mug Jug");
    assert_eq!(names(EntityFilter { order: Some(EntityOrder::Name), ..filter(&session) }), "Jug Kiln Mug");
    assert_eq!(names(EntityFilter { text: Some("ｊug".into()), ..filter(&session) }), "Jug Kiln");
    assert_eq!(names(EntityFilter { text: Some("热 jug".into()), ..filter(&session) }), "Kiln");
    assert_eq!(names(EntityFilter { entity_type: Some("pot".into()), ..filter(&session) }), "Mug Jug");
}

#[test]
fn a_picture_of_a_hub_stays_small_and_grows_on_request() {
    let spokes = (0..2000).map(|nth| format!("pot {nth}"));
    let all = spokes.flat_map(|name| [entity(&name, &[]), relation(&name, "in", "Kiln")]);
    let home = home_of(&Vec::from_iter(all.chain([entity("Kiln", &[])])));
    let session = home.open();
    let picture = |focus: Option<&str>, expanded: &[&str]| {
        let expanded = expanded.iter().map(|name| name.to_string()).collect();
        let query = PictureQuery { filter: filter(&session), focus: focus.map(String::from), expanded };
        let picture = graph::picture(&session.catalog(), &query).unwrap();
        assert!(
            picture.edges.iter().all(|edge| picture.nodes[edge.to].name == "Kiln" && edge.types == ["in"])
        );
        (picture.nodes.len(), picture.edges.len(), picture.nodes[0].more)
    };
    assert_eq!(picture(Some("Kiln"), &[]), (15, 14, 1986));
    assert_eq!(picture(Some("Kiln"), &["Kiln", "Kiln"]), (43, 42, 1958));
    assert_eq!(picture(None, &[]), (24, 23, 1977));
}

#[test]
fn an_observation_keeps_its_first_sighting_through_a_rename_and_a_merge() {
    // Enough between the two that the history keeps them in different chunks.
    let filler = (0..1000).map(|nth| entity(&format!("Tile {nth}"), &["square"]));
    let all = [entity("Jug", &["old"])].into_iter().chain(filler).chain([entity("Mug", &[])]);
    let home = home_of(&all.collect::<Vec<_>>());
    let session = home.begin();
    home.change(GRAPH, r#"["old"]"#, r#"["old","by an agent"]"#);
    let outside = session.catch_up().unwrap()[0].id;
    let mine = observe(&session, "Mug", "mine").unwrap().operation.unwrap().id;
    change(&session, json!({"change": "rename", "name": "Jug", "to": "Ewer"})).unwrap();
    change(&session, json!({"change": "merge", "names": ["Mug"], "into": "Ewer"})).unwrap();
    let seen =
        graph::first_seen(&session.catalog(), &History::open(&home.home().data), store(&session), "Ewer")
            .unwrap();
    assert_eq!(
        ["old", "by an agent", "mine"].map(|text| seen[&Id::of(text)].operation),
        [None, Some(outside), Some(mine)]
    );
    assert_eq!(lines(&home)[0], entity("Ewer", &["old", "by an agent", "mine"]));
}

#[test]
fn a_graph_that_is_read_on_several_threads_keeps_its_order() {
    let text: String = (0..20_000).map(|nth| entity(&nth.to_string(), &[]) + "\n").collect();
    let graph = memtend_core::text::graph::Graph::parse(&text);
    assert!(
        graph.lines.iter().map(|line| line.name()).eq((0..20_000).map(|nth| Some(Id::of(nth.to_string()))))
    );
}
