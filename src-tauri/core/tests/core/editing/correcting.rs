//! Correct finds and replaces words as people mean them.

use memtend_core::features::library::changes::Correct;
use memtend_core::features::library::{SpotQuery, Spots};

use super::*;

fn spots(session: &Session, item: Id, wrong: &str, right: &str, limit: Option<usize>) -> Spots {
    let query =
        SpotQuery { items: vec![item], wrong: wrong.into(), right: right.into(), limit, edited: Vec::new() };
    session.spots(&query).unwrap()
}

fn correct_all(session: &Session, found: &Spots) {
    let mut edits = Vec::new();
    for spot in &found.spots {
        let mut edit = Edit { target: spot.id.into(), fields: Fields::default(), base: None };
        for part in spot.parts.iter().filter(|part| part.corrected != part.saved) {
            *edit.fields.part_mut(part.part) = Some(part.corrected.clone());
            edit.base.get_or_insert_default().insert(part.part, part.saved.clone());
        }
        edits.push(edit);
    }
    let outcome = session.apply(&Correct { edits, archive: Vec::new() }).unwrap();
    assert_eq!(outcome.refusals().count(), 0);
}

#[test]
fn whole_words_and_numbers_are_replaced_in_any_case() {
    let cases = [
        ["Heroku, heroku, HEROKU, Heroku's", "Heroku", "Render", "Render, render, RENDER, Render's"],
        ["Heroku and heroku", "heroku", "render", "Render and render"],
        ["github, GITHUB", "Github", "GitHub", "GitHub, GitHub"],
        [
            "port 80, port 8080, localhost:80, 1.80, 80.5, 80.",
            "80",
            "443",
            "port 443, port 8080, localhost:443, 1.80, 80.5, 443.",
        ],
        ["port 8080 and port 80", "port 80", "port 443", "port 8080 and port 443"],
        ["3.1 or 3.11 or 3.1.4", "3.1", "4", "4 or 3.11 or 3.1.4"],
        ["npm, pnpm, NPM_TOKEN", "npm", "bun", "bun, pnpm, NPM_TOKEN"],
        ["the staging\n  server", "staging server", "test box", "the test box"],
        ["端口8080，或端口８０", "80", "443", "端口8080，或端口443"],
        ["用阿里云部署", "阿里云", "腾讯云", "用腾讯云部署"],
        ["Cafe\u{301} and cafe", "Café", "Bar", "Bar and cafe"],
        [
            "[[heroku]] [[heroku|Heroku]] [Heroku](heroku.md)",
            "Heroku",
            "Fly",
            "[[heroku]] [[heroku|Fly]] [Fly](heroku.md)",
        ],
        ["C++ (a+b) $1", "(a+b)", "$0", "C++ $0 $1"],
    ];
    for [text, wrong, right, expected] in cases {
        let home = home_with_note("Zzz", "zzz", "Zzz", text);
        let session = home.open();
        let found = spots(&session, the_note(&session).id, wrong, right, None);
        assert_eq!(found.spots[0].parts[0].corrected, expected);
    }
}

#[test]
fn an_item_that_holds_the_words_only_inside_others_is_not_listed() {
    let home =
        TestHome::with(&[(FACTS, "Tea at four\n§\nThe proxy has port 8080\n§\nOpen 80 on the firewall\n")]);
    let session = home.open();
    let found = spots(&session, find(&session, Kind::Fact, "Tea").id, "80", "443", None);
    let titles: Vec<_> = found.spots.iter().map(|spot| &spot.row.title).collect();
    assert_eq!(titles, ["Tea at four", "Open 80 on the firewall"]);
}

#[test]
fn an_entitys_name_is_corrected_and_its_relations_follow() {
    let graph = concat!(
        r#"{"type":"entity","name":"Heroku app","entityType":"service","observations":["Runs on heroku"]}"#,
        "\n",
        r#"{"type":"entity","name":"Ana","entityType":"person","observations":[]}"#,
        "\n",
        r#"{"type":"relation","from":"Ana","to":"Heroku app","relationType":"owns"}"#,
        "\n",
    );
    let home = TestHome::with(&[(GRAPH, graph), (FACTS, "[2026-01-01] We pay for Heroku\n")]);
    let session = home.begin();
    correct_all(&session, &spots(&session, find(&session, Kind::Fact, "We pay").id, "Heroku", "Fly", None));
    assert_eq!(home.read(GRAPH), graph.replace("Heroku", "Fly").replace("heroku", "fly"));
}

#[test]
fn items_past_the_limit_are_counted_and_can_all_be_corrected() {
    let facts: Vec<_> = (0..130).map(|nth| format!("[2026-01-01] Service {nth} runs on Heroku\n")).collect();
    let home = TestHome::with(&[(FACTS, &facts.join("§\n"))]);
    let session = home.begin();
    let first = find(&session, Kind::Fact, "Service 0 ").id;
    let page = spots(&session, first, "heroku", "fly", Some(50));
    assert_eq!((page.spots.len(), page.more), (51, 79));
    correct_all(&session, &spots(&session, first, "heroku", "fly", None));
    assert_eq!(home.read(FACTS), facts.join("§\n").replace("Heroku", "Fly"));
}

#[test]
fn a_fact_that_an_agent_changes_keeps_its_place_in_the_form() {
    let home = TestHome::with(&[(FACTS, "[2026-01-01] Every service runs on Heroku\n")]);
    let session = home.begin();
    let fact = find(&session, Kind::Fact, "Heroku").id;
    home.append(FACTS, "Ask Ana\n");
    session.catch_up().unwrap();
    let found = spots(&session, fact, "Heroku", "Fly", None);
    assert_eq!(found.spots.iter().map(|spot| spot.id).collect::<Vec<_>>(), [fact]);
    correct_all(&session, &found);
    assert_eq!(home.read(FACTS), "[2026-01-01] Every service runs on Fly\nAsk Ana\n");
}

#[test]
fn an_indexs_own_text_and_its_hooks_are_corrected_together() {
    let index = "# Memory\n\nAlways deploy to Heroku.\n\n- [Deploy](deploy.md) — Heroku steps\n- Heroku bills monthly\n";
    let home = home_with_note("", "", "Steps", "Push to Heroku.");
    home.write(INDEX, index);
    let session = home.begin();
    correct_all(&session, &spots(&session, the_note(&session).id, "Heroku", "Render", None));
    assert_eq!(home.read(INDEX), index.replace("Heroku", "Render"));
}
