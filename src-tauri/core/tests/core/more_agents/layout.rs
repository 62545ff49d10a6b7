//! A change to one statement leaves the rest of a Markdown file as it was.

use super::*;

const MEMORY: &str = ".gemini/tmp/shop/memory/MEMORY.md";
const FILE: &str = "# Shop\n\nOpens at nine.\n\n## Kiln\n\n- Fires on Mondays\n  - and slowly\n- Cools for a day\n\n## Glaze\n1. Dip once\n\n```\n- no fact of its own\n```\n";

fn home_with(text: &str) -> TestHome {
    TestHome::with(&[(MEMORY, text), (".gemini/tmp/shop/.project_root", "/work/shop")])
}

#[test]
fn a_file_says_the_same_however_it_was_saved_and_keeps_its_form() {
    let forms: [fn(&str) -> String; 3] = [
        |text| text.into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")),
        |text| text.trim_end().into(),
    ];
    for form in forms {
        let home = home_with(&form(FILE));
        let session = home.begin();
        let facts = store(&home, &session, MEMORY);
        let all = [
            "Opens at nine.",
            "Fires on Mondays\n- and slowly",
            "Cools for a day",
            "Dip once",
            "```\n- no fact of its own\n```",
        ];
        assert_eq!(texts(&session, &facts), all);

        session
            .apply(&edit(
                &find(&session, Kind::Fact, "Mondays"),
                Fields::text("Fires on Fridays\n- and fast"),
            ))
            .unwrap();
        session.apply(&Action::Delete { items: targets([&find(&session, Kind::Fact, "nine")]) }).unwrap();
        let changed =
            FILE.replace("Mondays", "Fridays").replace("slowly", "fast").replace("Opens at nine.\n\n", "");
        assert_eq!(home.read(MEMORY), form(&changed));

        session.apply(&Action::Archive { items: targets([&find(&session, Kind::Fact, "Cools")]) }).unwrap();
        assert!(!home.read(MEMORY).contains("Cools"));
        session
            .apply(&Action::Restore { items: targets([&find(&session, Kind::Fact, "Cools")]), to: None })
            .unwrap();
        assert_eq!(home.read(MEMORY), form(&changed));
    }
}

#[test]
fn what_is_reverted_comes_back_under_its_own_headings() {
    let home = home_with(FILE);
    let session = home.begin();
    home.write(MEMORY, "# Shop\n\nOpens at ten.\n\n## Clay\n\n- Comes by van\n");
    revert_all(&session);
    assert_eq!(home.read(MEMORY), FILE);

    home.write(MEMORY, "# Shop\n\nOpens at nine.\n\n## Clay\n\n- Comes by van\n");
    session.catch_up().unwrap();
    let row = inbox(&session).into_iter().find(|row| row.row.title.contains("Cools")).unwrap().row;
    session.apply(&Action::Reject { items: vec![row.id.into()] }).unwrap();
    assert_eq!(
        home.read(MEMORY),
        "# Shop\n\nOpens at nine.\n\n## Clay\n\n- Comes by van\n\n## Kiln\n\n- Cools for a day\n"
    );
}

#[test]
fn an_undo_keeps_what_the_agent_has_written_since() {
    let home = home_with(FILE);
    let session = home.begin();
    session.apply(&Action::Delete { items: targets([&find(&session, Kind::Fact, "Cools")]) }).unwrap();
    home.append(MEMORY, "\nCloses at five.\n");
    session.apply(&UNDO).unwrap();
    assert_eq!(home.read(MEMORY), format!("{FILE}\nCloses at five.\n"));
}

#[test]
fn a_bullet_is_titled_with_the_line_that_leads_up_to_it() {
    let home = home_with("**Avoid:**\n- Jargon\n- Hand-holding\n\n- Likes tea\n");
    let titles = items(&home.open(), Kind::Fact).into_iter().map(|fact| fact.title);
    assert_eq!(Vec::from_iter(titles), ["**Avoid:**", "Avoid: Jargon", "Avoid: Hand-holding", "Likes tea"]);
}

#[test]
fn new_words_stay_one_fact_and_swallow_no_other() {
    for words in ["```", "<!-- open", "# Not a heading", "Two\n\nparagraphs"] {
        let home = home_with(FILE);
        let session = home.begin();
        let facts = store(&home, &session, MEMORY);
        let mut expected = texts(&session, &facts);
        expected[0] = words.into();
        session.apply(&edit(&find(&session, Kind::Fact, "nine"), Fields::text(words))).unwrap();
        assert_eq!(texts(&session, &facts), expected);
    }
    for (file, words) in [(FILE, "--"), ("```\nnever closed\n", "Opens at nine")] {
        let home = home_with(file);
        let session = home.begin();
        let add = Action::Add { store: store(&home, &session, MEMORY).id, fields: Fields::text(words) };
        assert_eq!(why_not(&session, &add), "invalid-statement");
    }
}

#[test]
fn entries_between_dividing_lines_are_neither_frontmatter_nor_headings() {
    let file = "---\n**Monday**\nThe kiln cracked\n---\n\nIt was mended.\n---\n\nGlaze\n---\n\n- Dip once\n";
    let home = home_with(file);
    let session = home.begin();
    let facts = store(&home, &session, MEMORY);
    assert_eq!(texts(&session, &facts), ["**Monday**\nThe kiln cracked", "It was mended.", "Dip once"]);

    session.apply(&edit(&find(&session, Kind::Fact, "mended"), Fields::text("It was sold."))).unwrap();
    assert_eq!(home.read(MEMORY), file.replace("mended", "sold"));
    // So few words would be a heading there.
    session.apply(&edit(&find(&session, Kind::Fact, "sold"), Fields::text("Sold"))).unwrap();
    assert_eq!(home.read(MEMORY), file.replace("It was mended.", "- Sold"));
}
