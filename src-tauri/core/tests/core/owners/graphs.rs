//! Graphs with odd values, torn by a crash, or kept where they will not last.

use memtend_core::Session;
use memtend_core::features::graph::findings;
use memtend_core::model::{Kind, Refusal};

use crate::support::*;

const JUG: &str = r#"{"type":"entity","name":"Jug","entityType":"pot","observations":["blue"]}"#;
const KILN: &str = r#"{"type":"entity","name":"Kiln","entityType":"tool","observations":[]}"#;

fn kinds(session: &Session) -> Vec<&'static str> {
    findings(&session.snapshot()).iter().map(|found| found.finding.kind).collect()
}

fn repair(session: &Session) {
    for found in findings(&session.snapshot()) {
        session.apply(&found.fix).unwrap();
    }
    assert_eq!(kinds(session), [""; 0]);
}

#[test]
fn an_entity_with_odd_observations_is_shown_reported_and_mended() {
    let odd = JUG.replace(r#"["blue"]"#, r#"["blue",null,{"cone":6},7],"v":2"#);
    let lone = KILN.replace("[]", r#""hot""#);
    let home = TestHome::with(&[(GRAPH, &format!("{odd}\n{lone}"))]);
    let session = home.begin();
    assert_eq!(find(&session, Kind::Entity, "Jug").text, "blue\n{\"cone\":6}\n7");
    assert_eq!(find(&session, Kind::Entity, "Kiln").text, "hot");
    assert_eq!(kinds(&session), ["graph-odd-values"]);
    repair(&session);
    let mended = JUG.replace(r#"["blue"]"#, r#"["blue","{\"cone\":6}","7"],"v":2"#);
    assert_eq!(home.read(GRAPH), format!("{mended}\n{}\n", KILN.replace("[]", r#"["hot"]"#)));
}

#[test]
fn a_relation_with_no_type_is_shown_and_a_record_with_no_name_reported() {
    let untyped = r#"{"type":"relation","from":"Jug","to":"Kiln"}"#;
    let nameless = r#"{"type":"entity","observations":["lost"]}"#;
    let home = TestHome::with(&[(GRAPH, &[JUG, KILN, untyped, nameless].join("\n"))]);
    let session = home.begin();
    assert_eq!(kinds(&session), ["graph-untyped", "graph-corrupt"]);
    repair(&session);
    let typed = untyped.replace('}', r#","relationType":"unknown"}"#);
    assert_eq!(home.read(GRAPH), format!("{JUG}\n{KILN}\n{typed}\n"));
    assert_eq!(home.read(format!("{GRAPH}.unreadable-1.bak")), format!("{nameless}\n"));
}

#[test]
fn a_torn_graph_is_repaired_and_no_byte_is_lost() {
    let cut = r#"{"type":"entity","name":"项目"#.as_bytes().split_last().unwrap().1;
    let padded = [KILN.as_bytes(), &[0; 40]].concat();
    let cases = [
        ([JUG.as_bytes(), b"\n", cut].concat(), cut, vec![JUG]),
        ([JUG.as_bytes(), b"\n", &padded].concat(), &padded, vec![JUG, KILN]),
        (padded.clone(), &padded, vec![KILN]),
    ];
    for (bytes, torn, whole) in cases {
        let home = TestHome::empty();
        home.write(GRAPH, &bytes);
        let session = home.begin();
        assert_eq!(kinds(&session), ["graph-corrupt"]);
        repair(&session);
        assert_eq!(home.read(GRAPH), whole.join("\n") + "\n");
        let set_aside = std::fs::read(home.path(format!("{GRAPH}.unreadable-1.bak"))).unwrap();
        assert_eq!(set_aside, [torn, b"\n"].concat());
        session.apply(&UNDO).unwrap();
        assert_eq!(std::fs::read(home.path(GRAPH)).unwrap(), bytes);
    }
}

#[test]
fn a_graph_in_another_encoding_is_not_taken_for_a_torn_one() {
    let latin: Vec<u8> = JUG.bytes().map(|byte| if byte == b'J' { 0xe9 } else { byte }).collect();
    let home = TestHome::empty();
    home.write(GRAPH, [&latin[..], b"\nnull\n"].concat());
    let session = home.begin();
    let refusal = session.apply(&findings(&session.snapshot())[0].fix).unwrap_err();
    assert_eq!(refusal, Refusal::NotUtf8 { path: home.path(GRAPH) });
}

#[test]
fn making_an_entity_for_a_stray_end_is_never_a_safe_fix() {
    let stray = r#"{"type":"relation","from":"Jug","to":"true","relationType":"is_fired"}"#;
    let home = TestHome::with(&[(GRAPH, &format!("{JUG}\n{stray}\n"))]);
    let found = home.begin().doctor(None, true).unwrap();
    let dangling = found.iter().find(|one| one.finding.kind == "graph-dangling").unwrap();
    assert!(dangling.safe_fix().is_none() && dangling.remedies.len() == 1);
}

#[test]
fn a_graph_in_the_npx_cache_gets_a_warning() {
    let cached = ".npm/_npx/0a1b/node_modules/@modelcontextprotocol/server-memory/dist/memory.jsonl";
    let home = TestHome::with(&[(cached, JUG), (GRAPH, JUG)]);
    let found = home.open().findings().unwrap();
    let found: Vec<_> = found.iter().map(|finding| (finding.kind, finding.path.clone())).collect();
    assert_eq!(found, [("graph-in-cache", home.path(cached))]);
}

#[test]
fn a_type_in_another_case_is_shown_reported_and_mended() {
    let home = TestHome::with(&[(GRAPH, &JUG.replace(r#""entity""#, r#""Entity""#))]);
    let session = home.begin();
    assert_eq!(find(&session, Kind::Entity, "Jug").text, "blue");
    assert_eq!(kinds(&session), ["graph-untyped"]);
    repair(&session);
    assert_eq!(home.read(GRAPH), format!("{JUG}\n"));
}
