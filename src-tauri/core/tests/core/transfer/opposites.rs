//! Texts that read alike and say different things are never called duplicates or repeats.

use memtend_core::features::duplicates;
use memtend_core::model::*;
use memtend_core::text::agreement::agree;

use super::*;

fn groups(home: &TestHome) -> Vec<Vec<String>> {
    let catalog = home.open().catalog();
    let groups = duplicates::find(&catalog);
    groups.iter().map(|group| group.items.iter().map(|item| item.text.clone()).collect()).collect()
}

#[test]
fn no_pair_of_opposites_agrees_however_alike_it_reads() {
    let pairs = std::fs::read_to_string(repository().join("tests/data/duplicates/opposites.txt")).unwrap();
    let pairs: Vec<(&str, &str)> = pairs.lines().filter_map(|line| line.split_once(" ≠ ")).collect();
    let agreeing: Vec<_> = pairs.iter().filter(|(a, b)| agree(a, b) || agree(b, a)).collect();
    assert!(pairs.len() > 100 && agreeing.is_empty(), "{agreeing:#?}");
}

#[test]
fn opposites_are_not_grouped_and_each_still_finds_its_own_rewording() {
    let facts = [
        "Response caching is enabled for the checkout service in production.",
        "Response caching is disabled for the checkout service in production.",
        "In production, response caching is disabled for the checkout service.",
        "Frontend unit tests in the dashboard package run with Jest.",
        "Frontend unit tests in the dashboard package run with Vitest.",
        "Frontend unit tests in the dashboard package run.",
        "Prefers tabs to spaces.",
        "Prefers spaces to tabs.",
    ];
    let home = TestHome::with(&[(FACTS, &(facts.join("\n§\n") + "\n"))]);
    assert_eq!(groups(&home), [[facts[2], facts[1]]]);
}

#[test]
fn notes_that_open_alike_are_duplicates_only_if_the_rest_agrees() {
    let rule = "Integration tests of the billing service must run against a real database.";
    let body = format!(
        "{rule}\n\n**Why:** a mock hid a bad migration.\n\n**How to apply:** start Postgres in Docker."
    );
    let cases = [
        (body.replace("a mock hid a bad migration", "it broke last spring"), 1),
        (format!("{body}\n\nSeed it first."), 1),
        (body.replace("Postgres", "MySQL"), 0),
        (body.replace("start", "never start"), 0),
        (format!("{body}\n\nThis is obsolete."), 0),
    ];
    for (other, count) in cases {
        let home = TestHome::with(&[(&format!("{NOTES}/a.md"), &body), (&format!("{NOTES}/b.md"), &other)]);
        assert_eq!(groups(&home).len(), count, "{other}");
    }
}

#[test]
fn a_suggestion_that_differs_in_a_flag_or_a_comma_is_not_already_known() {
    let queue = ["Clean up with git branch -D", "No, deploy on Friday", "clean up with git branch -d."];
    let home = TestHome::with(&[
        (FACTS, "Clean up with git branch -d\n§\nNo deploy on Friday\n"),
        (QUEUE, &queue.map(|text| suggestion("memory", text, None)).concat()),
    ]);
    let known: Vec<bool> = inbox(&home.begin()).iter().map(|row| row.known).collect();
    assert_eq!(known, [false, false, true]);
}

#[test]
fn rejecting_one_flag_does_not_make_a_repeat_of_another() {
    let [forced, safe] =
        ["-D", "-d"].map(|flag| suggestion("memory", &format!("Use git branch {flag}"), None));
    let home = TestHome::with(&[(QUEUE, &forced)]);
    let session = home.begin();
    session.apply(&Action::Reject { items: targets(&items(&session, Kind::Suggestion)) }).unwrap();
    home.write(QUEUE, safe + &forced);
    let came_back: Vec<bool> = inbox(&home.begin()).iter().map(|row| row.came_back).collect();
    assert_eq!(came_back, [false, true]);
}

#[test]
fn combining_keeps_a_line_that_differs_in_case_or_is_part_of_another() {
    let home = TestHome::with(&[(
        FACTS,
        "Never use git branch -D\n§\nnever use git branch -d\nuse git branch -D\n",
    )]);
    let facts = items(&home.open(), Kind::Fact);
    let combined = duplicates::merge::combined(&facts[0], &[&facts[1]]);
    assert_eq!(combined, "Never use git branch -D\nnever use git branch -d\nuse git branch -D");
}

#[test]
fn of_pairs_written_without_sight_of_the_rules_only_rewordings_are_grouped() {
    let grouped = |file: &str, sign: &str| {
        let text = std::fs::read_to_string(repository().join("tests/data/duplicates").join(file)).unwrap();
        let pairs: Vec<(&str, &str)> = text.lines().filter_map(|line| line.split_once(sign)).collect();
        let facts: Vec<&str> = pairs.iter().flat_map(|&(a, b)| [a, b]).collect();
        let groups = groups(&TestHome::with(&[(FACTS, &(facts.join("\n§\n") + "\n"))]));
        let has = |group: &[String], fact: &str| group.iter().any(|it| it == fact);
        let found = pairs.iter().filter(|(a, b)| groups.iter().any(|it| has(it, a) && has(it, b)));
        (found.count(), pairs.len())
    };
    for (file, rewordings) in [("independent.txt", 38), ("independent-2.txt", 34)] {
        assert_eq!([grouped(file, " ≠ "), grouped(file, " = ")], [(0, 60), (rewordings, 40)], "{file}");
    }
}
