use memtend_core::features::budget;
use memtend_core::features::budget::compact::{Compaction, Pinning, Remedy};
use memtend_core::features::budget::{Budget, BudgetQuery};
use memtend_core::model::*;

use super::{down_to, notes, open, typed_note};
use crate::support::*;

fn home_of(index: &str, notes: &[(&str, &str, &str, &str)]) -> TestHome {
    let home = TestHome::with(&[(INDEX, index)]);
    for (name, note_type, updated, body) in notes {
        home.write(format!("{NOTES}/{name}.md"), typed_note(name, note_type, updated, body));
    }
    home
}

fn titles(budget: &Budget) -> Vec<(String, bool)> {
    budget.candidates.iter().map(|one| (english(&one.title), one.ticked)).collect()
}

fn read(home: &TestHome, name: &str) -> String {
    home.read(format!("{NOTES}/{name}"))
}

fn five_notes() -> TestHome {
    home_of(
        "## user\n- [Me](me.md)\n## feedback\n- [Rule](rule.md)\n## reference\n- [Fresh](fresh.md) — f\n- [Linked](linked.md) — l\n- [Stale](stale.md) — s\n",
        &[
            ("me", "user", "2025-01-01", "Potter."),
            ("rule", "feedback", "2025-01-01", "Ask first."),
            ("fresh", "reference", "2026-11-01", "See [[linked|this]]."),
            ("linked", "reference", "2026-01-01", "Kiln."),
            ("stale", "reference", "2026-02-01", "Glaze."),
        ],
    )
}

#[test]
fn the_coldest_notes_go_behind_one_pointer_and_the_user_comes_last() {
    let home = five_notes();
    let session = open(&home);
    let budget = down_to(&session, 7);
    let order = [("Stale", true), ("Linked", true), ("Fresh", false), ("Rule", false), ("Me", false)];
    assert_eq!(titles(&budget), order.map(|(title, ticked)| (title.into(), ticked)));
    assert_eq!(
        Vec::from_iter(budget.candidates[0].reasons.iter().map(english)),
        ["unchanged for 9 months", "no note links to it"]
    );

    let preview = session.plan(&budget.proposal()).unwrap();
    assert_eq!(budget::after(&session.catalog(), budget.store, &preview).unwrap().used[0], 7);
    session.apply(&budget.proposal()).unwrap();
    assert!(
        home.read(INDEX)
            .ends_with("— f\n- [Archived: reference](archive/reference-index.md) — 2 notes: linked, stale\n")
    );
    assert_eq!(
        read(&home, "archive/reference-index.md"),
        "# Archived: reference\n\n- [Linked](linked.md) — l\n- [Stale](stale.md) — s\n"
    );
    assert!(read(&home, "fresh.md").contains("updated: 2026-11-01\n---\n\nSee [this](archive/linked.md)."));

    session.apply(&down_to(&session, 6).proposal()).unwrap();
    assert!(home.read(INDEX).ends_with(
        "## reference\n- [Archived: reference](archive/reference-index.md) — 3 notes: linked, stale, fresh\n"
    ));
    assert!(read(&home, "archive/fresh.md").contains("See [this](linked.md)."));
}

#[test]
fn a_pinned_note_is_never_offered_and_a_changed_one_stops_it_all() {
    let home = five_notes();
    let session = open(&home);
    let (earlier, stale) = (down_to(&session, 7).proposal(), find(&session, Kind::Note, "stale").id);
    session.apply(&Pinning { items: vec![stale], pinned: true }).unwrap();
    let budget = down_to(&session, 1);
    assert!(budget.candidates.iter().all(|one| !one.items.contains(&stale)) && budget.pinned[0].id == stale);
    assert_eq!(session.apply(&earlier).unwrap_err(), Refusal::invalid("pinned", "stale"));

    home.change(&format!("{NOTES}/linked.md"), "Kiln", "Oven");
    let before = home.snapshot();
    assert_eq!(session.apply(&budget.proposal()).unwrap_err(), Refusal::Changed);
    home.assert_is(&before);
}

#[test]
fn the_default_is_four_fifths_of_the_soft_caps_and_each_cut_off_is_named() {
    let home = five_notes();
    let goals = |query| budget::budget(&open(&home).snapshot(), &query).unwrap().goals;
    let usual = BudgetQuery { store: notes(&open(&home)), ..BudgetQuery::default() };
    assert_eq!(Vec::from_iter(goals(usual).iter().map(|goal| goal.target)), [120, 16_384]);
    assert_eq!(goals(BudgetQuery { lines: Some(150), ..usual })[1].target, 20_480);

    home.write(".dsh/profiles/web/cordis.patch.yml", "- {id: engramory, config: {maxLines: 6}}");
    home.write(".dsh/profiles/headless/cordis.patch.yml", "- {id: engramory, config: {maxLines: 7}}");
    let budget = down_to(&open(&home), 5);
    let cuts: Vec<_> =
        budget.cut_offs.iter().map(|cut| (&*cut.reader, cut.line, cut.unloaded.join(" "))).collect();
    assert_eq!(cuts, [("dsh (headless)", 8, "Stale".into()), ("dsh (web)", 7, "Linked Stale".into())]);
}

#[test]
fn prose_moves_into_notes_before_anything_is_archived() {
    let hook = format!("The kiln fires on Sundays. {}", "It takes all day to cool down. ".repeat(7));
    let index = format!(
        "- [Kiln](kiln.md): {hook}\n  - it cracks if opened early\n\n## Ports\n\n| web | 80 |\n| db | 5433 |\n| mq | 5672 |\n"
    );
    let home = home_of(&index, &[("kiln", "reference", "2026-01-01", "Electric.")]);
    let session = open(&home);
    session.apply(&down_to(&session, 4).proposal()).unwrap();
    assert_eq!(
        home.read(INDEX),
        "- [Kiln](kiln.md): details in the note \n\n## Ports\n- [Ports](ports.md)\n"
    );
    assert!(read(&home, "kiln.md").ends_with(&format!(
        "updated: 2026-11-05\n---\n\nElectric.\n\n{}\n- it cracks if opened early\n",
        hook.trim()
    )));
    assert!(read(&home, "ports.md").ends_with("\n| web | 80 |\n| db | 5433 |\n| mq | 5672 |\n"));
}

#[test]
fn near_duplicates_become_one_note_that_says_all_that_they_did() {
    let said = "The staging database listens on port 5433 behind the bastion host";
    let (longer, shorter) =
        (format!("{said}.\n\n**Why:** it holds real orders."), format!("{said}.\n\nAsk Mira."));
    let home = home_of(
        "- [A](a.md) — one\n- [B](b.md) — two\n- [C](c.md)\n",
        &[
            ("a", "reference", "2026-01-01", &longer),
            ("b", "reference", "2026-01-01", &shorter),
            ("c", "user", "2026-01-01", "See [[b]]."),
        ],
    );
    let session = open(&home);
    session.apply(&down_to(&session, 2).proposal()).unwrap();
    assert_eq!(home.read(INDEX), "- [A](a.md) — one\n- [C](c.md)\n");
    assert!(
        read(&home, "a.md").ends_with("real orders.\n\nAsk Mira.\n\nMerged from: [B](archive/b.md) — two\n")
    );
    assert!(read(&home, "c.md").ends_with("See [[a]].\n"));
}

#[test]
fn a_bloated_note_keeps_its_conclusions() {
    let record: String =
        (1..=28).map(|day| format!("- 2026-02-{day:02} {} [x](x.md)\n", "tried again ".repeat(40))).collect();
    let body = format!("Use cone 6.\n\n{record}\n**Why:** it works");
    let home = home_of(
        "- [Log](log.md)\n- [X](x.md)\n",
        &[("log", "project", "2026-03-01", &body), ("x", "user", "2026-03-01", "x")],
    );
    let session = open(&home);
    let offered = down_to(&session, 120).candidates.pop().unwrap();
    assert!(!offered.ticked);
    session.apply(&Compaction { store: notes(&session), steps: vec![offered.step] }).unwrap();
    let (record, latest) = record.split_at(record.find("- 2026-02-28").unwrap());
    assert!(read(&home, "log.md").ends_with(&format!(
        "\nUse cone 6.\n\n{latest}\n**Why:** it works\n\n[Earlier history](archive/log_history.md)\n"
    )));
    assert!(read(&home, "archive/log_history.md").ends_with(&record.replace("(x.md)", "(../x.md)")));
    let again = Compaction {
        store: notes(&session),
        steps: vec![Remedy::Split { item: find(&session, Kind::Note, "cone 6").id.into() }],
    };
    assert_eq!(session.apply(&again).unwrap_err(), Refusal::invalid("nothing-to-move", "log"));
}

#[test]
fn tracks_with_or_without_a_cap_archive_their_oldest_facts_and_rules_last() {
    let facts = "[2026-01-01] Never push on Fridays.\n§\n[2026-03-01] The cache is Redis.\n§\n[2026-02-01] The office is in Porto.\n";
    let home =
        TestHome::with(&[(FACTS, facts), (".hermes/memories/USER.md", "Has a cat\n§\nLives in Porto")]);
    let session = open(&home);
    let stores = budget::budgeted(&session.snapshot());
    assert_eq!(Vec::from_iter(stores.iter().map(|one| one.gauge.is_some())), [true, false]);
    for (one, size) in stores.iter().zip([Some(15), Some(90)]) {
        let budget =
            budget::budget(&session.snapshot(), &BudgetQuery { store: one.store, lines: None, size })
                .unwrap();
        session.apply(&budget.proposal()).unwrap();
    }
    assert_eq!(home.read(".dsh/memories/MEMORY-archive.md"), "[2026-02-01] The office is in Porto.\n");
    assert_eq!(home.read(".hermes/memories/USER.md"), "Lives in Porto");
}

#[test]
fn a_pin_stays_with_a_note_that_is_renamed_and_a_fact_that_is_reworded() {
    let home = five_notes();
    home.write(FACTS, "[2026-01-01] The kiln fires on Sundays\n");
    let session = open(&home);
    session.catch_up().unwrap();
    let (note, fact) = (find(&session, Kind::Note, "stale"), find(&session, Kind::Fact, "kiln"));
    session.apply(&Pinning { items: vec![note.id, fact.id], pinned: true }).unwrap();
    session
        .apply(&edit(
            &note,
            Fields {
                note: NoteFields { name: Some("glaze".into()), ..NoteFields::default() },
                ..Fields::default()
            },
        ))
        .unwrap();
    home.change(FACTS, "Sundays", "Mondays");
    session.catch_up().unwrap();
    for (kind, words) in [(Kind::Note, "glaze"), (Kind::Fact, "Mondays")] {
        let item = find(&session, kind, words);
        let budget =
            budget::budget(&session.snapshot(), &BudgetQuery { store: item.store, ..Default::default() });
        assert_eq!(Vec::from_iter(budget.unwrap().pinned.iter().map(|row| row.id)), [item.id]);
    }
}
