//! Forgetting a text blanks just that text, wherever it is.

use super::*;

#[test]
fn a_text_is_blanked_however_its_files_spell_it() {
    let text = "o'Quokka \"麒麟\"";
    let graph = |observation: &str| {
        format!(r#"{{"type":"entity","name":"U","entityType":"t","observations":["Says {observation}"]}}"#)
            + "\n"
    };
    let files = |plain: &str, yaml: &str, json: &str| {
        TestHome::with(&[
            (FACTS, &format!("\u{feff}[2026-01-01] A {plain} B\r\n§\r\n[2026-01-02] C")),
            (&at("a"), &format!("---\nname: a\ndescription: 'Is {yaml}'\n---\n{plain}")),
            (INDEX, &format!("- [A](a.md) — {plain}\n")),
            (QUEUE, &suggestion("memory", &format!("Said {plain}"), None)),
            (GRAPH, &graph(json)),
        ])
    };
    let home = files(text, "o''Quokka \"麒麟\"", r#"o'Quokka \"\u9e92\u9e9f\""#);
    let session = home.begin();
    let forgotten = confirm(&session, of_text(&format!("{text}\n")));
    home.assert_is(&files("(forgotten)", "(forgotten)", "(forgotten)").snapshot());
    assert!(forgotten.left.is_empty() && !is_kept(&home, "Quokka"));
    assert_eq!(session.catch_up().unwrap(), []);
}

#[test]
fn an_item_that_waits_in_the_inbox_goes_on_waiting() {
    let home = TestHome::with(&[(INDEX, ""), (FACTS, "Beta\n")]);
    let session = home.begin();
    home.write(at("ci"), note("ci", &format!("CI pushes with {}.", token())));
    // Its title is cut off inside the token.
    home.append(FACTS, &format!("§\n{} {} at night\n", "word ".repeat(16), token()));
    session.catch_up().unwrap();
    let forgotten = confirm(&session, credential_of((&find(&session, Kind::Note, "CI")).into()));
    assert!(!format!("{forgotten:?}").contains("a1B2c3") && !is_kept(&home, "ghp_a1B2"));
    let waiting = inbox(&session).into_iter().map(|it| it.row.id.into());
    session.apply(&Action::Reject { items: waiting.collect() }).unwrap();
    assert_eq!((home.path(at("ci")).exists(), &*home.read(FACTS)), (false, "Beta\n"));
}

#[test]
fn a_blanked_fact_keeps_its_lineage() {
    let home = TestHome::with(&[(FACTS, "The wombat door of the lab opens with 4411-7\n")]);
    let session = home.begin();
    let text = Fields::text("The side door of the lab opens with 4411-7");
    session.apply(&edit(&find(&session, Kind::Fact, "door"), text)).unwrap();
    confirm(&session, of_text("4411-7"));
    assert!(is_kept(&home, "wombat") && !is_kept(&home, "4411-7"));
    forget(&session, targets([&find(&session, Kind::Fact, "door")]));
    assert!(!is_kept(&home, "wombat"));
}

#[test]
fn what_cannot_be_blanked_is_named_with_the_reason() {
    let home = TestHome::with(&[
        (GRAPH, "{\"type\":\"entity\",\"name\":\"U\",\"entityType\":\"t\",\"observations\":[]}\n"),
        (FACTS, "ENTITY in capitals\n"),
        (&at("entity"), "Plain.\n"),
        (INDEX, "- [Plain](entity.md) — it\n"),
        (".claude/CLAUDE.md", "An entity.\n"),
    ]);
    let (before, session) = (home.snapshot(), home.begin());
    let forgotten = confirm(&session, of_text("entity"));
    home.assert_is(&before);
    let reasons: Vec<Reason> = forgotten.left.iter().map(|left| left.reason).collect();
    assert_eq!(
        reasons,
        [Reason::NotTicked, Reason::Variant, Reason::FileName, Reason::Variant, Reason::Syntax]
    );
}

#[test]
fn a_full_store_still_gives_up_a_text_that_is_shorter_than_the_gap() {
    let path = ".hermes/memories/USER.md";
    let home =
        TestHome::with(&[(".hermes/config.yaml", ""), (path, &format!("PIN 4411 {}", "a".repeat(1366)))]);
    confirm(&home.begin(), of_text("4411"));
    assert!(home.read(path).starts_with("PIN (forgotten) a"));
}

#[test]
fn no_text_is_refused() {
    let home = TestHome::with(&[(FACTS, "A b\n")]);
    assert_eq!(home.begin().forget(&of_text(" \n")).unwrap_err(), Refusal::Empty);
}

#[cfg(unix)]
#[test]
fn a_file_that_keeps_the_text_under_another_name_is_named() {
    let home = TestHome::with(&[(FACTS, "The code is quokka\n")]);
    std::fs::hard_link(home.path(FACTS), home.path("elsewhere.md")).unwrap();
    let forgotten = confirm(&home.begin(), of_text("quokka"));
    assert_eq!((left(&forgotten), forgotten.left[0].reason), (vec![home.path(FACTS)], Reason::HardLink));
    assert_eq!(home.read(FACTS), "The code is (forgotten)\n");
}
