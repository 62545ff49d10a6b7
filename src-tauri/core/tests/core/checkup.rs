//! What Checkup raises, what it leaves alone, and what each answer does.

use std::process::Command;

use memtend_core::Session;
use memtend_core::features::checkup::arrivals::{self, Replacement};
use memtend_core::features::checkup::neighbours::Neighbours;
use memtend_core::features::checkup::screen::{CheckupFilter, CheckupQuery};
use memtend_core::features::checkup::settle::{Answer, Decision};
use memtend_core::features::checkup::{Doubt, DoubtKind};
use memtend_core::features::inbox;
use memtend_core::model::{Clock, Kind, Outcome, Refusal, Result, Target};
use memtend_core::text::agreement::contradiction::Assertion;

use crate::support::*;

const SHOP: &str = "code/shop";
const SHOP_NOTES: &str = "code/shop/.engramory-memory";

fn with_facts(facts: &[&str]) -> TestHome {
    TestHome::with(&[(FACTS, &(facts.join("\n§\n") + "\n"))])
}

/// A session on a given day, in which `code/shop` is a project.
fn open_on(home: &TestHome, day: &str) -> Session {
    let clock = Clock { stopped_at: Some(format!("{day}T12:00[UTC]").parse().unwrap()), next_id: None };
    Session::with_clock(memtend_core::Home { working: Some(home.path(SHOP)), ..home.home() }, clock)
}

fn open(home: &TestHome) -> Session {
    open_on(home, "2026-06-15")
}

fn said(session: &Session) -> Vec<String> {
    let mut said: Vec<String> = session.doubts().iter().map(|doubt| english(&doubt.message)).collect();
    said.sort();
    said
}

fn answer(session: &Session, doubt: &Doubt, answer: Answer) -> Result<Outcome> {
    let seen = doubt.items_in(&session.catalog()).into_iter().map(Target::from).collect();
    session.apply(&session.settlements(vec![Decision { doubt: doubt.id, answer, seen }]))
}

fn answer_first(session: &Session, with: Answer) {
    answer(session, &session.doubts()[0], with).unwrap();
}

/// What each side of the first conflict would do, if it were chosen. Empty if it opens the editor.
fn outcomes(home: &TestHome) -> [String; 2] {
    let row = open(home).checkup_page(CheckupQuery::default()).page.rows.remove(0);
    row.outcomes.map(|outcome| outcome.as_ref().map(english).unwrap_or_default())
}

fn git(home: &TestHome, arguments: &str) {
    let identity =
        ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"];
    let mut git = Command::new("git");
    let output = git.args(identity).args(arguments.split(' ')).current_dir(home.path(SHOP)).output().unwrap();
    assert!(output.status.success(), "git {arguments}: {output:?}");
}

/// Writes notes into the shop's store, each with its name as its line in the index.
fn shop_notes(home: &TestHome, notes: &[(&str, &str)]) {
    let index: String =
        notes.iter().map(|(name, _)| format!("- [{name}]({name}.md) — About {name}\n")).collect();
    home.write(format!("{SHOP_NOTES}/MEMORY.md"), index);
    for (name, body) in notes {
        home.write(format!("{SHOP_NOTES}/{name}.md"), note(name, body));
    }
}

#[test]
fn contradictions_are_told_from_facts_that_only_read_alike() {
    let pairs = std::fs::read_to_string(repository().join("tests/data/conflicts/tuning.txt")).unwrap();
    let clash = |(a, b): (&str, &str)| Assertion::of(a).clash_with(&Assertion::of(b)).is_some();
    let judged = |mark: &str, wanted: bool| -> Vec<&str> {
        let lines = pairs.lines().filter(|line| !line.starts_with('#'));
        lines.filter(|line| line.split_once(mark).is_some_and(|pair| clash(pair) == wanted)).collect()
    };
    assert_eq!(judged(" ~ ", true), [""; 0]);
    let (found, missed) = (judged(" ≠ ", true), judged(" ≠ ", false));
    assert!(found.len() >= 8 * missed.len(), "{missed:#?}");
}

#[test]
fn choosing_a_side_archives_the_other_and_undo_brings_the_conflict_back() {
    let home =
        with_facts(&["[2025-10-01] Staging is on port 5433.", "[2026-06-01] Staging is on port 6543."]);
    let (session, before) = (open(&home), home.snapshot());
    assert_eq!(said(&session), ["One says 5433, the other 6543"]);
    answer_first(&session, Answer::SecondIsTrue);
    assert_eq!(home.read(FACTS), "[2026-06-01] Staging is on port 6543.\n");
    let (_, counts) = session.checkup(&session.snapshot(), CheckupQuery::default());
    assert_eq!((counts.doubtful, counts.confirmed, counts.memories), (0, 1, 1));

    session.apply(&UNDO).unwrap();
    home.assert_is(&before);
    assert_eq!(session.doubts().len(), 1);
}

#[test]
fn facts_for_other_branches_projects_or_agents_are_no_conflict() {
    let home =
        with_facts(&["[branch:main] The cache holds 10 pages.", "[branch:next] The cache holds 20 pages."]);
    home.write(".hermes/memories/MEMORY.md", "The cache holds 30 pages.");
    for (project, port) in [("blog", 4000), ("wiki", 5000)] {
        home.write(
            format!(".claude/projects/-code-{project}/memory/MEMORY.md"),
            format!("- The dev server is on port {port}.\n"),
        );
    }
    assert_eq!(said(&open(&home)), [""; 0]);
    home.write(FACTS, "[branch:main] The cache holds 10 pages.\n§\nThe cache holds 20 pages.\n");
    assert_eq!(said(&open(&home)), ["One says 10, the other 20"]);
}

/// How many doubts there are of two named notes, and of some text at the end of their index.
fn doubts_of(notes: &[(&str, &str)], in_the_index: &str) -> usize {
    let home = TestHome::empty();
    shop_notes(&home, notes);
    home.append(&format!("{SHOP_NOTES}/MEMORY.md"), &format!("\n{in_the_index}\n"));
    open(&home).doubts().len()
}

#[test]
fn what_is_listed_as_forbidden_or_still_to_do_is_not_claimed() {
    let rule = ("rule", "Never mock the payment database in tests.");
    let leads = ["Never:\n-", "**Never**\n\n-", "## Don'ts\n\n-", "## Goal\n\n-", "- Never:\n  -", "- [ ]"];
    let cases = leads
        .map(|lead| (lead, 0))
        .into_iter()
        .chain([("Always:\n-", 1), ("Never:\n- Guess.\n\nAlways:\n-", 1)]);
    for (lead, expected) in cases {
        let text = format!("{lead} Mock the payment database in tests.");
        assert_eq!(doubts_of(&[rule, ("list", &text)], ""), expected, "in a note: {lead}");
        assert_eq!(doubts_of(&[rule], &text), expected, "in the index: {lead}");
    }
}

#[test]
fn a_caption_claims_nothing() {
    let notes =
        [("tone", "**Phrases in release emails:**"), ("voice", "**Phrases to avoid in release emails:**")];
    assert_eq!(doubts_of(&notes, ""), 0);
}

#[test]
fn names_and_headings_tell_what_a_sentence_is_about() {
    let doubts = |subject: &str, [(name, above), (other_name, other_above)]: [(&str, &str); 2]| {
        let (one, other) = (
            format!("{above}{subject} is on port 8001."),
            format!("{other_above}{subject} is on port 8002."),
        );
        doubts_of(&[(name, &one), (other_name, &other)], "")
    };
    assert_eq!(doubts("The orders database", [("setup", ""), ("pooler", "")]), 1);
    assert_eq!(doubts("The orders database", [("staging", ""), ("production", "")]), 0);
    assert_eq!(doubts("The orders database", [("setup", "## v1.2\n\n"), ("pooler", "## v2.0\n\n")]), 0);
    assert_eq!(doubts("The server", [("billing", ""), ("search", "")]), 0);
    assert_eq!(doubts("The server", [("billing", ""), ("billing-setup", "")]), 1);
}

#[test]
fn a_summary_may_stamp_another_event_than_its_text() {
    let clash = |summary, text| Assertion::of(summary).clash_as_summary_of(&Assertion::of(text)).is_some();
    assert!(!clash(
        "Crawler going on the spare box since 01:30 UTC",
        "Image crawler added 01:45 UTC on the spare box"
    ));
    assert!(clash("The crawler runs at 01:30 UTC", "The image crawler runs at 01:45 UTC on the spare box"));
}

#[test]
fn an_answer_says_when_it_reaches_beyond_its_project() {
    let home = TestHome::with(&[(".claude/CLAUDE.md", "- Use fish.\n- Never squash the release commits.\n")]);
    home.write(".claude/projects/-code-blog/memory/squash.md", note("squash", "Squash the release commits."));
    assert_eq!(
        outcomes(&home),
        ["Takes the sentence out of “CLAUDE.md”, for every project", "Archives “squash”"]
    );
}

#[test]
fn a_rejected_rule_is_not_left_in_its_notes_index_line() {
    let outcome = |text: &str| {
        let home = TestHome::empty();
        shop_notes(&home, &[("plain", text), ("style", "Use emojis in commit messages.")]);
        home.change(&format!("{SHOP_NOTES}/MEMORY.md"), "About plain", "No emojis in commit messages");
        outcomes(&home)[1].clone()
    };
    let rule = "Never use emojis in commit messages. Plain words read better.";
    assert_eq!(outcome(&format!("{rule}\n\n**Why:** They break the changelog.")), "Archives “plain”");
    assert_eq!(outcome(&format!("{rule}\n\n**However**, tag releases by hand.")), "");
    assert_eq!(outcome(&format!("{rule}\n\nTag releases by hand.")), "");
}

#[test]
fn a_correction_says_when_it_leaves_the_old_value_elsewhere() {
    let home = TestHome::empty();
    let old = "Staging Postgres is on port 5433.\n\n```\npsql -p 5433\n```";
    shop_notes(&home, &[("access", old), ("pooler", "Staging Postgres is on port 6543. Ask first.")]);
    let leaving = "Changes this 5433 to 6543 in “access”, and leaves the other mentions of 5433";
    assert_eq!(outcomes(&home), ["Changes 6543 to 5433 in “pooler”", leaving]);
}

#[test]
fn a_long_note_loses_only_its_wrong_words() {
    let home = TestHome::empty();
    let long = "Set-up for new machines.\n\n- The staging database is on port 5433.\n- Never squash the release commits.\n- Use fish.";
    let short =
        [("port", "The staging database is on port 6543."), ("squash", "Squash the release commits.")];
    shop_notes(&home, &[("a-setup", long), short[0], short[1]]);
    let session = open(&home);
    answer_first(&session, Answer::SecondIsTrue);
    // The older side comes first, and the long note has just been changed.
    answer_first(&session, Answer::FirstIsTrue);
    let expected = "Set-up for new machines.\n\n- The staging database is on port 6543.\n- Use fish.";
    assert_eq!(find(&session, Kind::Note, "Set-up").text.trim(), expected);
}

#[test]
fn a_note_is_compared_with_its_index_line_and_with_instructions() {
    let home = TestHome::with(&[("code/shop/AGENTS.md", "# Rules\n\n- Never mock the database.\n")]);
    shop_notes(&home, &[("lease", "A lease expires after 90 seconds."), ("mocks", "Mock the database.")]);
    let index = format!("{SHOP_NOTES}/MEMORY.md");
    home.change(&index, "About lease", "Leases expire after 30s");
    let session = open(&home);
    assert_eq!(
        said(&session),
        ["Its line in the index and its text disagree", "One says the opposite of the other"]
    );
    let own = session.doubts().into_iter().find(|doubt| doubt.items().len() == 1).unwrap();
    answer(&session, &own, Answer::SecondIsTrue).unwrap();
    assert!(home.read(&index).contains("Leases expire after 90 seconds\n"));
}

#[test]
fn a_deadline_expires_and_a_date_of_record_does_not() {
    let expired = [
        "Merges are frozen until 2026-03-05.",
        "The report is due Friday, March 6, 2026.",
        "[2026-02-20] Priya is on leave through 10 April.",
        "[2025-12-01] The key must be rotated by Jan 15.",
        "The trial ends in Q1 2026.",
        "[2026-01-10] 代码冻结到 2026 年 2 月 1 日。",
        "[2026-01-10] 必须在 3 月 31 日前完成迁移。",
    ];
    let standing = [
        "The licence is valid until 2026-06-15.",
        "We used MySQL until 2026-01-10.",
        "Worked at the bank until March 2024.",
        "Confirmed by Ana on 2026-02-01.",
        "The outage of 2026-03-02 came from a full disk.",
        "Orders from before 2025-01-01 lack a tax id.",
        "The audit was due 2026-02-02.",
        "[2026-05-01] Prices hold until 2026-01-01 in the archive.",
        "The launch is due 2026-04-01, or else 2026-09-01.",
    ];
    let home = with_facts(&[&expired[..], &standing].concat());
    let session = open(&home);
    let days = ["01-15", "02-01", "03-05", "03-06", "03-31", "03-31", "04-10"];
    assert_eq!(said(&session), days.map(|day| format!("It only holds until 2026-{day}, which has passed")));
}

#[test]
fn a_confirmation_holds_until_the_text_changes_or_a_deadline_passes() {
    let home = with_facts(&["Deploys are paused until 2026-07-01.", "The shell is fish."]);
    let session = open(&home);
    let all = CheckupQuery { filter: Some(CheckupFilter::All), ..CheckupQuery::default() };
    let listed = |session: &Session| session.checkup(&session.snapshot(), all).0.rows;
    for doubt in listed(&session) {
        answer(&session, &doubt, Answer::StillTrue).unwrap();
    }
    assert!(listed(&open(&home)).is_empty());

    home.change(FACTS, "fish", "zsh");
    let session = open_on(&home, "2026-07-02");
    let kinds: Vec<DoubtKind> = listed(&session).iter().map(|doubt| doubt.kind).collect();
    assert_eq!(kinds, [DoubtKind::Expired, DoubtKind::Unconfirmed]);
    answer_first(&session, Answer::Later);
    assert!(session.doubts().is_empty());
    assert_eq!(open_on(&home, "2026-07-10").doubts().len(), 1);
}

#[test]
fn an_answer_is_refused_if_the_item_changed_after_it_was_shown() {
    let home = TestHome::empty();
    shop_notes(&home, &[("freeze", "Merges are frozen until 2026-03-05.")]);
    let session = open(&home);
    let doubt = session.doubts().remove(0);
    home.append(&format!("{SHOP_NOTES}/freeze.md"), "\nHotfixes need two reviews.\n");
    for refused in [Answer::Archive, Answer::StillTrue] {
        assert_eq!(answer(&session, &doubt, refused).unwrap_err(), Refusal::Changed);
    }
}

#[test]
fn an_answer_that_a_rename_has_overtaken_is_refused_as_a_change() {
    let home = TestHome::empty();
    shop_notes(&home, &[("old", "Staging is on port 5433."), ("pooler", "Staging is on port 6543.")]);
    let session = open(&home);
    let doubt = session.doubts().remove(0);
    let seen = doubt.items_in(&session.catalog()).into_iter().map(Target::from).collect();
    let [from, to] = ["old", "older"].map(|name| home.path(format!("{SHOP_NOTES}/{name}.md")));
    std::fs::rename(from, to).unwrap();
    session.catch_up().unwrap();
    let decision = Decision { doubt: doubt.id, answer: Answer::SecondIsTrue, seen };
    assert_eq!(session.apply(&session.settlements(vec![decision])).unwrap_err(), Refusal::Changed);
}

#[test]
fn only_what_git_once_had_is_gone_and_merged_work_is_finished() {
    let home = TestHome::with(&[("code/shop/package.json", r#"{"scripts": {"seed": "x", "dev": "y"}}"#)]);
    for file in ["src/refunds.ts", "src/cart.ts", "src/tax.ts", "config/local.json"] {
        home.write(format!("{SHOP}/{file}"), file);
    }
    for command in ["init -q -b main", "add .", "commit -qm Start", "switch -qc feat/vat", "rm -q src/tax.ts"]
    {
        git(&home, command);
    }
    home.write("code/shop/package.json", r#"{"scripts": {"dev": "y"}}"#);
    for command in ["mv src/refunds.ts src/payouts.ts", "commit -qam Tidy"] {
        git(&home, command);
    }
    for command in ["switch -q main", "merge -q --no-ff --no-edit feat/vat", "branch -qd feat/vat"] {
        git(&home, command);
    }
    git(&home, "rm -q --cached config/local.json");
    git(&home, "commit -qm Untrack");
    shop_notes(
        &home,
        &[
            ("refunds", "Refunds go through `src/refunds.ts`."),
            ("tax", "Rates are in tax.ts."),
            ("seed", "Fill the database with `npm run seed`."),
            ("vat", "VAT rounding is in progress on `feat/vat`."),
            ("rebase", "Rebase the feat/vat branch every morning."),
            ("session-2026-01-05", "Rates are read from `src/tax.ts`."),
            ("steuer", "Die Datei `src/tax.ts` wurde beim Umbau ganz entfernt."),
            ("story", "Fixed the rounding in `src/tax.ts`."),
            ("map", "`src/tax.ts` — the centralized rates"),
            ("known", "We deleted `src/tax.ts`."),
            ("sound", "See `src/cart.ts`, `src/planned.ts` and `config/local.json`, then `npm run dev`."),
        ],
    );
    let session = open(&home);
    let expected = [
        "It calls feat/vat open, but that has been merged",
        "The branch feat/vat no longer exists",
        "The script seed is no longer in package.json",
        "src/refunds.ts is now src/payouts.ts",
        "src/tax.ts no longer exists",
        "tax.ts no longer exists",
    ];
    assert_eq!(said(&session), expected);
    // Undo gives a note a new time, so no doubt may rest on that.
    let story = std::fs::File::options().write(true).open(home.path(format!("{SHOP_NOTES}/story.md")));
    story.unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    assert_eq!(said(&open(&home)), expected);
    let renamed = session.doubts().into_iter().find(|doubt| doubt.sides[0].renamed_to.is_some()).unwrap();
    assert_eq!(renamed.sides[0].commit.as_ref().unwrap().subject, "Tidy");
    answer(&session, &renamed, Answer::Rename).unwrap();
    assert!(home.read(format!("{SHOP_NOTES}/refunds.md")).contains("through `src/payouts.ts`."));

    git(&home, "rm -q src/cart.ts");
    git(&home, "commit -qm Drop");
    assert!(said(&session).contains(&"src/cart.ts no longer exists".into()));
}

#[test]
fn a_credential_is_never_quoted() {
    let token = format!("ghp_{}", "a1B2c3".repeat(6));
    assert_eq!(said(&open(&with_facts(&[&format!("The token {token} expires 2026-01-01.")]))), [""; 0]);
}

#[test]
fn an_arrival_replaces_what_it_contradicts_and_what_it_repeats() {
    let kept = "The staging database is on port 5433. It is reset every night.";
    let home =
        with_facts(&["The staging database is on port 5433.", "The staging database uses port 6543.", kept]);
    home.write(QUEUE, suggestion("memory", "The staging database is on port 6543.", None));
    let (session, before) = (open(&home), home.snapshot());
    let (snapshot, arrival) = (session.snapshot(), find(&session, Kind::Suggestion, "6543"));
    let check = arrivals::check(&snapshot, &inbox::find(&snapshot, arrival.id).unwrap());
    assert_eq!((check.doubts.len(), check.replaces.len()), (2, 2));

    let outdated = check.replaces.iter().map(|row| row.id.into()).collect();
    session.apply(&Replacement { approval: Target::from(&arrival).into(), outdated }).unwrap();
    assert_eq!(home.read(FACTS), format!("{kept}\n§\n[2026-06-15] The staging database is on port 6543.\n"));
    session.apply(&UNDO).unwrap();
    home.assert_is(&before);
}

#[test]
fn the_nearest_neighbour_shares_the_rarest_words() {
    let facts =
        ["The kiln service logs to disk.", "The mail service logs to disk.", "The kiln heats slowly."];
    let all = items(&open(&with_facts(&facts)), Kind::Fact);
    let nearest = Neighbours::among(&Vec::from_iter(&all)).nearest(&all[2], 3);
    assert_eq!(nearest, [&all[0]]);
}
