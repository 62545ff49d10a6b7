//! Each fault of a graph file is found, and its fix loses nothing.

use memtend_core::features::graph::findings;

use super::*;
use crate::support::*;

/// Makes the one repair that a file needs, and gives its lines afterwards.
#[track_caller]
fn repaired(text: &str, kind: &str) -> (Vec<String>, TestHome) {
    let home = TestHome::with(&[(GRAPH, text)]);
    let (before, session) = (home.snapshot(), home.begin());
    let found = findings(&session.snapshot());
    assert_eq!(Vec::from_iter(found.iter().map(|one| one.finding.kind)), [kind]);
    for said in [english(&found[0].finding.message), english(&found[0].label)] {
        assert!(!said.contains(['{', '$']) && !said.contains(kind), "{said}");
    }
    session.apply(&found[0].fix).unwrap();
    session.apply(&UNDO).unwrap();
    home.assert_is(&before);
    session.apply(&found[0].fix).unwrap();
    assert!(findings(&session.snapshot()).is_empty());
    (lines(&home), home)
}

#[test]
fn the_form_of_the_file_is_mended() {
    let [jug, kiln] = ["Jug", "Kiln"].map(|name| entity(name, &[]));
    let both = [jug.clone(), kiln.clone()];
    assert_eq!(repaired(&format!("\u{feff}{jug}\n{kiln}"), "graph-bom").0, both);
    assert_eq!(repaired(&format!("{jug}{kiln}\n"), "graph-joined-lines").0, both);
    let untyped =
        format!("{}\n{}", jug.replace(r#""type":"entity","#, ""), kiln.replace(r#","observations":[]"#, ""));
    assert_eq!(repaired(&untyped, "graph-untyped").0, both);
}

#[test]
fn corrupt_lines_are_kept_beside_the_graph_and_their_records_in_it() {
    let [jug, kiln] = ["Jug", "Kiln"].map(|name| entity(name, &[]));
    let torn = format!(r#"{{"type":"entity","na{kiln}"#);
    let (after, home) = repaired(&format!("{jug}\n{torn}\nnull\n{{\"type\":\"meta\"}}"), "graph-corrupt");
    assert_eq!(after, [&jug, &kiln, r#"{"type":"meta"}"#]);
    assert_eq!(home.read(format!("{GRAPH}.unreadable-1.bak")), format!("{torn}\nnull\n"));
}

#[test]
fn repeats_become_one() {
    let second = entity("Jug", &["b", "a"]).replace("pot", "vase").replace("]}", r#"],"v":2}"#);
    let joined = entity("Jug", &["a", "b", "entityType: vase"]).replace("]}", r#"],"v":2}"#);
    assert_eq!(repaired(&[entity("Jug", &["a"]), second].join("\n"), "graph-repeated-entities").0, [joined]);
    assert_eq!(
        repaired(&entity("Jug", &["a", "b", "a"]), "graph-repeated-observations").0,
        [entity("Jug", &["a", "b"])]
    );
    let (jug, own) = (entity("Jug", &[]), relation("Jug", "is", "Jug"));
    let marked = own.replace('}', r#","v":2}"#);
    assert_eq!(repaired(&format!("{jug}\n{own}\n{marked}"), "graph-repeated-relations").0, [jug, marked]);
}

#[test]
fn a_dangling_relation_gets_its_end() {
    let [jug, kiln] = ["Jug", "Big Kiln"].map(|name| entity(name, &[]));
    let (sound, haunts) = (relation("Jug", "in", "Big Kiln"), relation("Ghost", "haunts", "Jug"));
    let text =
        [&sound, &jug, &kiln, &haunts, &relation("Jug", "near", "big_kiln")].map(String::as_str).join("\n");
    let ghost = entity("Ghost", &[]).replace("pot", "unknown");
    assert_eq!(
        repaired(&text, "graph-dangling").0,
        [sound, jug, kiln, ghost, haunts, relation("Jug", "near", "Big Kiln")]
    );
}

#[test]
fn spellings_give_way_to_the_commonest() {
    let text =
        [entity("tea-pot", &["a"]), entity("Tea Pot", &["b", "c"]), entity("C", &[]), entity("C++", &[])];
    assert_eq!(
        repaired(&text.join("\n"), "graph-alike-names").0,
        [entity("Tea Pot", &["b", "c", "a"]), text[2].clone(), text[3].clone()]
    );
    let pots = ["A", "B", "C"].map(|name| entity(name, &[]));
    assert_eq!(repaired(&pots.join("\n").replacen("pot", "Pot", 1), "graph-alike-types").0, pots);
    let sound = [&pots[..], &[relation("A", "works_on", "B"), relation("A", "works_on", "C")]].concat();
    let text = format!("{}\n{}", sound.join("\n"), relation("A", "worksOn", "B"));
    assert_eq!(repaired(&text, "graph-alike-relations").0, sound);
}
