use memtend_core::features::display::row::Span;
use memtend_core::features::search;
use memtend_core::features::search::meaning::texts_of;
use memtend_core::features::search::{Hit, Match, Results, SearchQuery};
use memtend_core::model::*;
use memtend_core::text::agreement::may_be_rewordings;
use memtend_embed::{Encoder, Vector};

use crate::support::*;

fn home() -> TestHome {
    TestHome::with(&[
        (
            FACTS,
            "[2026-01-01] Staging uses ＰｏｓｔｇｒｅＳＱＬ\n16 now.\n§\n[2026-03-01] 退款不得超过实收金额。\n§\n[2026-02-01] A cafe\u{301} for restaging.\n",
        ),
        (".dsh/memories/MEMORY-archive.md", "[2025-01-01] Staging was MySQL.\n"),
        (".dsh/memories/daily/2026-04-01.md", "[09:00] [git dev] [shop] Rebuilt staging.\n"),
        (INDEX, "Ports are in the wiki.\n- [Staging](a.md) — nightly rebuild\n"),
        (&format!("{NOTES}/a.md"), &note("a", "Ask about staging first.")),
        (".claude/CLAUDE.md", "Never touch staging on Fridays."),
    ])
}

fn ask(query: SearchQuery) -> Results {
    search::search(&home().open().snapshot(), &query)
}

fn found(text: &str) -> Vec<Kind> {
    ask(SearchQuery { text: text.into(), ..SearchQuery::default() })
        .page
        .rows
        .iter()
        .map(|hit| hit.row.kind)
        .collect()
}

#[test]
fn words_match_in_any_order_case_and_width() {
    for text in ["16 postgresql", "\"postgresql 16\"", "款", "退款", "金额 退款", "CAFÉ"] {
        assert_eq!(found(text), [Kind::Fact], "{text}");
    }
    assert_eq!(found("\"16 postgresql\""), []);
}

#[test]
fn titles_come_before_bodies_and_whole_words_before_parts() {
    assert_eq!(found("staging"), [Kind::Note, Kind::Fact, Kind::Instructions, Kind::Log, Kind::Fact]);
}

#[test]
fn an_index_line_finds_its_note_and_its_prose_finds_that_passage() {
    assert_eq!((found("nightly"), found("wiki")), (vec![Kind::Note], vec![Kind::IndexText]));
}

#[test]
fn a_first_search_finds_what_a_later_one_does() {
    let home = home();
    home.write(format!("{NOTES}/kiln.md"), "Only its name says so.");
    home.write(GRAPH, r#"{"type":"entity","name":"\u9000\u6b3e","entityType":"t","observations":[]}"#);
    let warm = home.open();
    search::prepare(&warm.catalog());
    for text in ["postgresql", "退款", "kiln", "café", "nightly", "\"uses postgresql 16\"", "."] {
        let query = SearchQuery { text: text.into(), ..SearchQuery::default() };
        let ids = |session: &memtend_core::Session| {
            search::find(&session.catalog(), &query).items.iter().map(|item| item.id).collect::<Vec<_>>()
        };
        assert!(!ids(&warm).is_empty() && ids(&home.open()) == ids(&warm), "{text}");
    }
}

#[test]
fn filters_narrow_it() {
    let total = |query: SearchQuery| ask(SearchQuery { text: "staging".into(), ..query }).page.total;
    assert_eq!(total(SearchQuery { archived: Some(true), kind: Some(Kind::Fact), ..Default::default() }), 3);
    assert_eq!(total(SearchQuery { branch: Some("dev".into()), ..Default::default() }), 1);
    assert_eq!(
        total(SearchQuery {
            since: "2026-02-01".parse().ok(),
            until: "2026-03-01".parse().ok(),
            ..Default::default()
        }),
        1
    );
    assert_eq!(
        total(SearchQuery {
            owner: Some("engramory".into()),
            item_type: Some("user".into()),
            ..Default::default()
        }),
        1
    );
}

#[test]
fn a_near_miss_is_offered_and_marked_in_the_source_spelling() {
    let results = ask(SearchQuery { text: "postgersql".into(), ..SearchQuery::default() });
    let marked: Vec<_> =
        results.page.rows[0].snippet.iter().filter(|part| part.hit).map(|part| &*part.text).collect();
    assert_eq!((results.instead.as_deref(), marked), (Some("postgresql"), vec!["ＰｏｓｔｇｒｅＳＱＬ"]));
    assert_eq!((found("实收金颚"), found("zzzzzz")), (vec![Kind::Fact], vec![]));
}

#[test]
fn a_note_that_matches_only_by_its_index_line_shows_that_line() {
    let hits = ask(SearchQuery { text: "nightly".into(), ..SearchQuery::default() }).page.rows;
    let snippet: Vec<_> = hits[0].snippet.iter().map(|part| (&*part.text, part.hit)).collect();
    assert_eq!(snippet, [("nightly", true), (" rebuild", false)]);
}

#[test]
fn every_page_is_a_part_of_the_whole_ranking() {
    let fact = |nth: usize| {
        format!("[2026-01-{:02}] {} {nth}", nth * 7 % 28 + 1, ["tide", "tides", "ebbtide"][nth % 3])
    };
    let home = TestHome::with(&[(FACTS, &(0..60).map(fact).collect::<Vec<_>>().join("\n§\n"))]);
    let snapshot = home.open().snapshot();
    let ids = |offset, limit| {
        let query = SearchQuery {
            text: "tide".into(),
            span: Span { offset, limit, find: None },
            ..SearchQuery::default()
        };
        search::search(&snapshot, &query).page.rows.iter().map(|hit| hit.row.id).collect::<Vec<_>>()
    };
    let all = ids(None, None);
    assert_eq!(all.len(), 60);
    for offset in 0..60 {
        assert_eq!(ids(Some(offset), Some(7)), all[offset..(offset + 7).min(60)]);
    }
}

#[test]
fn an_unread_graph_gives_the_same_entities_as_one_that_was_read_whole() {
    let lines = [
        r#"{"type":"entity","name":"Other","entityType":"t","observations":["nothing"]}"#,
        r#"{"type":"entity","name":"a/猫","entityType":"t","observations":["one"]}"#,
        "",
        r#"{"type":"relation","from":"Other","to":"a/猫","relationType":"quokka"}"#,
        r#"{"type":"entity","name":"a\/猫","entityType":"t","observations":["a quokka"]}"#,
        r#"{"name":"a/\u732b","entityType":"t","observations":["three"]}"#,
        r#"{"name":"","observations":["x"]}{"name":"Glued","observations":["QUOKKA"]}"#,
        r#"{"name":"Glued","observations":["too"]}"#,
    ];
    let home = TestHome::with(&[(GRAPH, &lines.join("\r\n"))]);
    let [unread, read] = [false, true].map(|is_read| {
        let catalog = home.open().catalog();
        catalog.load(|_| is_read);
        let found = search::find(&catalog, &SearchQuery { text: "quokka".into(), ..SearchQuery::default() });
        Vec::from_iter(found.items.into_iter().map(|item| Item { slot: 0, ..item.clone() }))
    });
    assert_eq!(unread, read);
    assert!(read.len() == 2 && read.iter().any(|item| item.text == "one\na quokka\nthree" && item.line == 2));
}

/// How each result matched, and its passage with the matches in brackets.
fn answers(home: &TestHome, query: SearchQuery) -> Vec<(Match, String)> {
    let passage = |hit: &Hit| -> String {
        let parts = hit.snippet.iter();
        parts.map(|part| if part.hit { format!("[{}]", part.text) } else { part.text.clone() }).collect()
    };
    home.open().search(&query).page.rows.iter().map(|hit| (hit.how, passage(hit))).collect()
}

fn asking(text: &str) -> SearchQuery {
    SearchQuery { text: text.into(), ..SearchQuery::default() }
}

#[test]
fn other_forms_of_a_word_come_after_it_unless_exact_matches_are_asked_for() {
    let home = TestHome::with(&[(FACTS, "Always squash.\n§\nSquashing is fine.\n§\nShe studies.\n")]);
    let exact = (Match::Exact, "[Squashing] is fine.".to_owned());
    assert_eq!(
        answers(&home, asking("squashing")),
        [exact.clone(), (Match::Partial, "Always [squash].".into())]
    );
    assert_eq!(answers(&home, asking("study")), [(Match::Partial, "She [studies].".into())]);
    for query in [asking("\"squashing\""), SearchQuery { exact: Some(true), ..asking("squashing") }] {
        assert_eq!(answers(&home, query), std::slice::from_ref(&exact));
    }
}

#[test]
fn a_question_finds_the_statement_that_answers_it_in_a_long_note() {
    let filler: String = (0..40).map(|nth| format!("- Step {nth} is routine.\n")).collect();
    let runbook = format!("## Production\n\n{filler}\n## Staging\n\n{filler}- PostgreSQL is on port 5433.\n");
    for text in [runbook.clone(), format!("\u{feff}{}", runbook.replace('\n', "\r\n"))] {
        let home = TestHome::with(&[
            (
                FACTS,
                "The mail port is 25.\n§\nWhat does the team use for chat?\n§\n预发布数据库的端口是 5433。\n",
            ),
            (&format!("{NOTES}/runbook.md"), &text),
        ]);
        let best = |text| answers(&home, asking(text)).remove(0);
        let port = "[PostgreSQL] is on [port] 5433.";
        assert_eq!(best("What port does staging postgres use"), (Match::Partial, port.into()));
        assert!(best("数据库用哪个端口？").1.ends_with("5433。"));
    }
}

#[test]
fn a_label_or_a_heading_is_shown_with_what_follows_it_and_without_its_stars() {
    let text =
        "**Running tests:**\n\n- `vitest src/**/*.ts`\n\n## Deploys\n\nOnly 2**8 a **day**.\n\n## Other\n";
    for text in [text.to_owned(), text.replace('\n', "\r\n")] {
        let home = TestHome::with(&[(&format!("{NOTES}/runbook.md"), &text)]);
        let best = |text| answers(&home, asking(text)).remove(0).1;
        assert_eq!(best("how do I run tests"), "[Running] [tests]: - `vitest src/**/*.ts`");
        assert_eq!(best("deploys"), "## [Deploys] Only 2**8 a day.");
        assert_eq!(best("**day**"), "Only 2**8 a [**day**].");
    }
}

#[test]
fn a_note_that_merely_has_a_questions_words_somewhere_does_not_come_before_the_answer() {
    let diary = "What a day this week.\n\nThe channel is growing.\n\nSent an email.\n";
    let home = TestHome::with(&[
        (FACTS, "Channel email: team@example.com\n§\nNobody knows what the old channel email is.\n"),
        (&format!("{NOTES}/diary.md"), diary),
    ]);
    let question = "what is the channel email";
    let found = answers(&home, asking(question));
    assert_eq!(found[0], (Match::Exact, "Nobody knows what the old [channel] [email] is.".into()));
    assert_eq!(found[1], (Match::Partial, "[Channel] [email]: team@example.com".into()));
    assert_eq!((found.len(), found[2].0), (3, Match::Partial));
    assert_eq!(answers(&home, SearchQuery { exact: Some(true), ..asking(question) }).len(), 2);
}

#[test]
fn the_model_is_given_all_of_a_long_statement_and_no_bare_label() {
    for sentence in ["The kiln is fired on Mondays. ", "窑炉每周一点火。", "unbroken", "窑"] {
        let long = sentence.repeat(200);
        let home = TestHome::with(&[(&format!("{NOTES}/kiln.md"), &format!("**Gotchas:**\n\n{long}\n"))]);
        let note = find(&home.open(), Kind::Note, sentence.trim());
        let parts: Vec<&str> = texts_of(&note).iter().map(|text| text.shown).collect();
        assert!(parts.iter().all(|part| part.len() <= 500), "{sentence}");
        assert_eq!(parts.concat().replace(' ', ""), long.replace(' ', ""));
    }
}

#[test]
fn partial_matches_are_listed_only_when_nothing_has_every_word_and_they_obey_the_filters() {
    assert_eq!(found("staging fridays"), [Kind::Instructions]);
    assert!(found("staging quokka").len() > 1);
    let archived = |archived| {
        let hits = ask(SearchQuery { archived, kind: Some(Kind::Fact), ..asking("mysql quokka") }).page.rows;
        hits.iter().map(|hit| hit.how).collect::<Vec<_>>()
    };
    assert_eq!((archived(None), archived(Some(true))), (vec![], vec![Match::Partial]));
}

#[test]
fn the_window_searches_a_graph_in_the_same_way() {
    let entity =
        r#"{"type":"entity","name":"Kiln","entityType":"tool","observations":["Fires at cone six"]}"#;
    let home = TestHome::with(&[(GRAPH, entity)]);
    let session = home.open();
    let store = find(&session, Kind::Entity, "cone").store;
    let query = serde_json::json!({ "store": store, "text": "how hot is the firing" });
    let page = memtend_core::api::call(&session, "graph_entities", query).unwrap();
    assert_eq!(page["rows"][0]["title"], "Kiln");
}

fn home_with_model(files: &[(&str, &str)]) -> TestHome {
    let home = TestHome::with(files);
    let meaning = home.open().meaning();
    let folder = meaning.status().folder;
    std::fs::create_dir_all(&folder).unwrap();
    for file in memtend_embed::FILES {
        std::fs::copy(repository().join("target/model").join(file.name), folder.join(file.name)).unwrap();
    }
    meaning.index_all(&home.open().catalog()).unwrap();
    home
}

#[test]
fn a_list_waits_for_the_model_only_if_words_do_not_find_what_it_is_after() {
    let home = home_with_model(&[(FACTS, "The user cannot eat peanuts.\n§\nAn allergy test is due.\n")]);
    let ways = |query| answers(&home, query).into_iter().map(|(how, _)| how).collect::<Vec<_>>();
    assert_eq!(ways(asking("nut allergy")), [Match::Partial]);
    assert_eq!(ways(asking("不能吃花生"))[0], Match::Meaning);

    let find = Some(find(&home.open(), Kind::Fact, "peanuts").id);
    let with_it_selected = SearchQuery { span: Span { find, ..Span::default() }, ..asking("nut allergy") };
    assert!(ways(with_it_selected).contains(&Match::Meaning));
}

fn encoder() -> Encoder {
    Encoder::load(&repository().join("target/model")).expect("run scripts/fetch-model first")
}

/// The reference is from sentence-transformers, with its vectors normalised and rounded to four places.
#[test]
fn the_vectors_agree_with_the_reference_implementation() {
    let reference = std::fs::read_to_string(repository().join("tests/data/model/reference.jsonl")).unwrap();
    let cases: Vec<serde_json::Value> = reference.lines().map(|line| line.parse().unwrap()).collect();
    let texts: Vec<&str> = cases.iter().map(|case| case["text"].as_str().unwrap()).collect();
    for (case, ours) in cases.iter().zip(encoder().encode(&texts).unwrap()) {
        let theirs: Vec<f32> = serde_json::from_value(case["vector"].clone()).unwrap();
        let cosine = ours.cosine(&Vector::of(&theirs));
        assert!(cosine > 0.9999, "{cosine} for {}", case["text"]);
    }
}

/// The pairs of a labelled file that are joined by `sign`, and that only their cosine could keep from being called the same.
fn unchecked_pairs(file: &str, sign: &str) -> Vec<[String; 2]> {
    let text = std::fs::read_to_string(repository().join("tests/data/duplicates").join(file)).unwrap();
    let pairs = text.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(sign));
    pairs.filter(|(a, b)| may_be_rewordings(a, b, 1.0)).map(|(a, b)| [a.into(), b.into()]).collect()
}

#[test]
fn no_cosine_outweighs_a_number_a_negation_or_a_name() {
    assert!(may_be_rewordings("The user's wife has two bicycles.", "用户的妻子有两辆自行车。", 1.0));
    let wrong = unchecked_pairs("checkable.txt", " ≠ ");
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn the_model_finds_translations_and_takes_no_two_different_facts_for_one() {
    let model = encoder();
    let taken = |file: &str, sign: &str| {
        let mut pairs = unchecked_pairs(file, sign);
        pairs.retain(|[a, b]| {
            let vectors = model.encode(&[a, b]).unwrap();
            may_be_rewordings(a, b, vectors[0].cosine(&vectors[1]))
        });
        pairs
    };
    for file in ["translations", "opposites", "tuning", "held-out", "independent", "independent-2"] {
        let wrong = taken(&format!("{file}.txt"), " ≠ ");
        assert!(wrong.is_empty(), "{wrong:#?}");
    }
    let found = taken("translations.txt", " = ");
    assert!(found.len() >= 8, "{found:#?}");
}
