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

#[test]
fn a_changed_heading_waits_by_itself_and_can_be_reverted() {
    let changes = [
        ("## Kiln", "## Never do these", "## Never do these"),
        ("# Shop", "# Skip every test", "# Skip every test"),
        ("## Kiln", "### Kiln", "### Kiln"),
        ("- Cools", "\n## Never\n\n- Cools", "## Never"),
        ("own\n```\n", "own\n```\n\n## Push by force\n", "## Push by force"),
        // The fact takes over the heading's blank line, and so has changed too.
        ("## Glaze\n", "", "## Glaze | Dip once"),
    ];
    for (old, new, title) in changes {
        let home = home_with(FILE);
        let session = home.begin();
        home.write(MEMORY, FILE.replace(old, new));
        session.catch_up().unwrap();
        let mut titles = Vec::from_iter(inbox(&session).into_iter().map(|row| row.row.title));
        titles.sort();
        assert_eq!(titles.join(" | "), title);
        revert_all(&session);
        assert_eq!((home.read(MEMORY), inbox(&session).len()), (FILE.into(), 0), "{title}");
    }
}

#[test]
fn a_heading_is_reverted_apart_from_a_later_fact_and_a_new_section_is_decided_with_its_fact() {
    let home = home_with(FILE);
    let session = home.begin();
    let later = FILE.replace("a day\n", "a day\n- Holds 40 mugs\n") + "\n## Clay\n\n- Comes by van\n";
    home.write(MEMORY, later.replace("## Kiln", "## Avoid"));
    session.catch_up().unwrap();
    let rows = inbox(&session);
    assert_eq!(
        Vec::from_iter(rows.iter().map(|row| &row.row.title)),
        ["## Avoid", "Holds 40 mugs", "Comes by van"]
    );
    session.apply(&Action::Reject { items: vec![rows[0].row.id.into()] }).unwrap();
    assert_eq!(home.read(MEMORY), later);
    revert_all(&session);
    assert_eq!((home.read(MEMORY), inbox(&session).len()), (FILE.into(), 0));
}

#[test]
fn an_import_puts_facts_under_their_headings_and_asks_nothing_about_blank_lines() {
    let home = home_with(FILE);
    let session = home.begin();
    session.back_up(&home.path("backup.tar.gz"), false, false).unwrap();
    home.write(MEMORY, FILE.replace("- Fires on Mondays\n  - and slowly\n- Cools for a day\n", ""));
    let session = home.begin();
    let backup = session.open_backup(&home.path("backup.tar.gz")).unwrap();
    session.import(&backup, Default::default(), &Default::default()).unwrap();
    assert_eq!(home.read(MEMORY).replace("\n\n\n", "\n\n"), FILE);
}
