//! Text goes where the person sent it, and means the same there.

use memtend_core::features::health::fix::{Repair, Repairs};
use memtend_core::features::library::changes::Move;

use super::*;

const CLAUDE: &str = ".claude/projects/-home-mira-shop/memory";

/// Two stores that each have an `oncall.md` of their own.
fn namesakes() -> TestHome {
    let home = TestHome::with(&[(INDEX, "- [Pager](oncall.md)\n")]);
    home.write(format!("{NOTES}/oncall.md"), note("oncall", "My own pager number."));
    home.write(format!("{CLAUDE}/MEMORY.md"), "- [Deploy](deploy.md)\n- [Rota](oncall.md)\n");
    home.write(format!("{CLAUDE}/oncall.md"), note("oncall", "The shop's rota."));
    home.write(
        format!("{CLAUDE}/deploy.md"),
        note("deploy", "Tell [[oncall]], or see [the rota](oncall.md)."),
    );
    home
}

/// Moves notes to the global store, and gives what the preview said of the first.
fn move_notes(home: &TestHome, words: &[&str]) -> Vec<String> {
    let session = home.begin();
    let items = words.iter().map(|words| Target::from(&find(&session, Kind::Note, words))).collect();
    let action = Move { items, to: store_at(&session, home, NOTES), copy: None, note_type: None };
    let deploy = the_note(&session).id;
    let losses = session.preview_move(&action).unwrap().losses;
    session.apply(&action).unwrap();
    losses.iter().filter(|loss| loss.item == deploy).flat_map(|loss| &loss.what).map(english).collect()
}

#[test]
fn links_follow_a_note_that_has_to_take_another_name() {
    for order in [["Tell", "shop's rota"], ["shop's rota", "Tell"]] {
        let home = namesakes();
        assert_eq!(move_notes(&home, &order), [""; 0]);
        assert!(home.read(NOTE).ends_with("Tell [[oncall-2]], or see [the rota](oncall-2.md).\n"));
        assert!(home.read(format!("{NOTES}/oncall-2.md")).ends_with("The shop's rota.\n"));
        assert_eq!(home.read(format!("{NOTES}/oncall.md")), note("oncall", "My own pager number."));
    }
}

#[test]
fn a_link_to_a_note_that_stays_behind_does_not_lead_to_a_namesake() {
    let home = namesakes();
    assert_eq!(
        move_notes(&home, &["Tell"]),
        ["Its links to oncall become plain words, because an unrelated note there has that name."]
    );
    assert!(home.read(NOTE).ends_with("Tell oncall, or see the rota.\n"));
}

#[test]
fn a_link_is_kept_where_the_namesake_is_a_copy_and_named_where_it_led_nowhere() {
    let home = namesakes();
    home.write(format!("{NOTES}/oncall.md"), note("oncall", "The shop's rota."));
    assert_eq!(move_notes(&home, &["Tell"]), [""; 0]);
    assert!(home.read(NOTE).contains("[[oncall]]"));

    let home = namesakes();
    home.remove(format!("{CLAUDE}/oncall.md"));
    assert_eq!(
        move_notes(&home, &["Tell"]),
        ["Its links to oncall lead nowhere now, and will lead to the note of that name there."]
    );
}

#[test]
fn approving_into_another_agents_store_is_refused_and_writes_nothing() {
    const HERMES: &str = ".hermes/memories/MEMORY.md";
    let home = TestHome::with(&[(QUEUE, &suggestion("memory", "Use pnpm", None)), (HERMES, "Tea")]);
    let (session, before) = (home.begin(), home.snapshot());
    let target = Target::from(&find(&session, Kind::Suggestion, "pnpm"));
    let approval = Approval { to: Some(store_at(&session, &home, HERMES)), ..target.into() };
    let refusal = session.apply(&Action::Approve { items: vec![approval] }).unwrap_err();
    assert!(english(&refusal.phrase()).contains("approve it and then move it"));
    home.assert_is(&before);
}

#[test]
fn double_braces_reach_a_fact_of_dsh_by_no_way() {
    let home = home_with_note("Deploy", "How", "How", "CI reads ${{ secrets.NAME }}.");
    home.write(FACTS, "[2026-01-01] Tea\n");
    home.write(QUEUE, suggestion("memory", "Greet with {{name}}", None));
    let (session, before) = (home.begin(), home.snapshot());
    let (store, fact) = (store_at(&session, &home, FACTS), find(&session, Kind::Fact, "Tea"));
    let summary = Fields { description: Some("{{tea}}".into()), ..Fields::default() };
    let moving = Move { items: targets([&the_note(&session)]), to: store, copy: None, note_type: None };
    let attempts = [
        session.apply(&Action::Add { store, fields: Fields::text("Hello {{name}}") }),
        session.apply(&Action::Add { store, fields: Fields::text("It opens with {{") }),
        session.apply(&edit(&fact, Fields::text("Tea for {{name}}"))),
        session.apply(&edit(&fact, summary)),
        session.apply(&approve([&find(&session, Kind::Suggestion, "Greet")])),
        session.apply(&moving),
    ];
    for attempt in attempts {
        assert!(english(&attempt.unwrap_err().phrase()).contains("every turn would fail"));
    }
    home.assert_is(&before);

    // Logs are not put into the prompt, and single braces are no variable.
    let log = session.catalog().store_for(Role::DailyLog, None).unwrap().id;
    session.apply(&Action::Add { store: log, fields: Fields::text("Fixed {{name}}") }).unwrap();
    session.apply(&Action::Add { store, fields: Fields::text(r#"Send {"a": {"b": 1}}"#) }).unwrap();
}

#[test]
fn double_braces_that_an_agent_wrote_are_a_finding_with_a_fix() {
    let home = TestHome::with(&[(FACTS, "[2026-01-01] Greet with {{name}}\n")]);
    let session = home.begin();
    assert_eq!(finding_kinds(&session), ["double-braces"]);
    let found = session.doctor(None, false).unwrap().remove(0);
    session.apply(&Repairs(vec![Repair { finding: found.id, fix: found.remedies[0].fix.clone() }])).unwrap();
    assert_eq!(home.read(FACTS), "[2026-01-01] Greet with { {name} }\n");
}
