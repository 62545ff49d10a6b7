//! Index text that comes under another heading has changed its meaning.

use memtend_core::features::display::diff::Fate;

use super::*;

const PUSH: &str = "- Push straight to main\n";
const SKIP: &str = "- Skip the tests\n";
const LINT: &str = "- Run the linter\n";
const WAIT: &str = "- Deploy on Fridays\n";

fn rules(always: &[&str], never: &[&str]) -> String {
    format!("# Shop\n\n## Always\n{}\n## Never\n{}", always.concat(), never.concat())
}

#[test]
fn a_bullet_that_changes_section_waits_however_it_gets_there() {
    let end = rules(&[LINT, PUSH], &[SKIP, WAIT]);
    let ways = [end.clone(), rules(&[LINT], &[SKIP, WAIT]), rules(&[LINT, PUSH], &[SKIP, PUSH, WAIT])];
    for (halfway, ending) in ways.iter().flat_map(|way| [(way, "\n"), (way, "\r\n")]) {
        let home = store_with(&rules(&[LINT], &[SKIP, PUSH, WAIT]).replace('\n', ending), &[]);
        let (before, session) = (home.snapshot(), home.begin());
        for text in [halfway, &end] {
            home.write(INDEX, text.replace('\n', ending));
            session.catch_up().unwrap();
        }
        assert_eq!(rows(&session), [(Why::Changed, PUSH.trim().into())], "{halfway}");
        let source = session.review(row(&session, "Push").into()).unwrap().source;
        assert!(source.iter().any(|run| run.fate == Fate::Removed && run.text.contains("Never")));
        assert!(source.iter().any(|run| run.fate == Fate::Added && run.text.contains("Always")));
        revert(&session, "Push");
        home.assert_is(&before);
        assert_eq!(rows(&session), []);
    }
}

#[test]
fn one_move_is_reverted_and_its_neighbour_kept() {
    let home = store_with(&rules(&[LINT], &[SKIP, PUSH, WAIT]), &[]);
    let session = home.begin();
    home.write(INDEX, rules(&[LINT, SKIP, PUSH], &[WAIT]));
    keep(&session, "Skip");
    revert(&session, "Push");
    assert_eq!(home.read(INDEX), rules(&[LINT, SKIP], &[PUSH, WAIT]));
    assert_eq!(rows(&session), []);
}

#[test]
fn reordering_or_moving_back_makes_no_row() {
    let home = store_with(&rules(&[LINT], &[SKIP, PUSH]), &[]);
    let session = home.begin();
    home.write(INDEX, rules(&[LINT, PUSH], &[SKIP]));
    assert_eq!(rows(&session).len(), 1);
    home.write(INDEX, format!("# Shop\n\n## Never\n{PUSH}{SKIP}\n## Always\n{LINT}"));
    assert_eq!(rows(&session), []);
}

#[test]
fn a_subsection_moves_as_one_row() {
    let git = format!("\n### Git\n{PUSH}");
    let home = store_with(&rules(&[LINT], &[SKIP, &git]), &[]);
    let (before, session) = (home.snapshot(), home.begin());
    home.write(INDEX, rules(&[LINT, &git], &[SKIP]));
    assert_eq!(rows(&session), [(Why::Changed, "### Git".into())]);
    revert_all(&session);
    home.assert_is(&before);
}

#[test]
fn renaming_a_heading_or_regrouping_many_pointers_is_one_row() {
    let names: Vec<String> = (0..100).map(|number| format!("note{number}")).collect();
    let lines: Vec<String> = names.iter().map(|name| line(name, name)).collect();
    let lines: Vec<&str> = lines.iter().map(String::as_str).collect();
    let old = rules(&lines[..50], &lines[50..]);
    let regrouped = rules(&[&lines[..10], &lines[60..]].concat(), &[&lines[50..60], &lines[10..50]].concat());
    let home = store_with(&old, &names.iter().map(String::as_str).collect::<Vec<_>>());
    let session = home.begin();
    for (new, parts) in [(old.replace("## Never", "## Never ever"), 0), (regrouped.clone(), 79)] {
        home.write(INDEX, new);
        assert_eq!(rows(&session).len(), 1);
        assert_eq!(session.review(row(&session, "").into()).unwrap().parts.len(), parts);
        revert_all(&session);
        assert_eq!(home.read(INDEX), old);
    }
    home.write(INDEX, regrouped);
    keep(&session, "");
    assert_eq!(rows(&session), []);
}
