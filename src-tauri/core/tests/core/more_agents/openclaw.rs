use memtend_core::features::skills::changes::SkillAction;

use super::*;

const SETTINGS: &str = ".openclaw/openclaw.json";
const MEMORY: &str = ".openclaw/workspace/MEMORY.md";
const USER: &str = ".openclaw/workspace/USER.md";

fn promoted(session: &Session) -> Item {
    items(session, Kind::Fact).into_iter().find(|fact| fact.text.contains("Vela")).unwrap()
}

#[test]
fn a_promoted_fact_is_corrected_within_its_marks_and_in_its_daily_note() {
    let home = home_of("openclaw");
    let session = home.begin();
    let before = home.read(MEMORY);
    let fact = promoted(&session);
    assert_eq!(fact.text, "The Vela contract renews on 15 January; notice is due by 15 December.");
    assert_eq!(fact.date.unwrap().to_string(), "2026-11-05");
    session.apply(&edit(&fact, Fields::text(fact.text.replace("January", "March")))).unwrap();
    assert_eq!(home.read(MEMORY), before.replace("January", "March"));
    assert!(home.read(".openclaw/workspace/memory/2026-11-02.md").contains("15 March"));

    session.apply(&Action::Delete { items: targets([&promoted(&session)]) }).unwrap();
    assert!(!home.read(MEMORY).contains("2026-11-02"));
}

#[test]
fn what_the_nightly_run_evicts_is_restored_where_it_will_not_be_evicted_again() {
    let home = home_of("openclaw");
    let session = home.begin();
    let before = home.read(MEMORY);
    let section = &before[before.find("## Promoted").unwrap()..before.find("## Consolidated").unwrap()];
    let new = "\n## Promoted From Short-Term Memory (2026-11-20)\n\n<!-- openclaw-memory-promotion:k -->\n\
        - Ordered a spare sensor. [score=0.8 source=memory/2026-11-02.md:4-4]\n";
    home.write(MEMORY, before.replace(section, "") + new);
    let managed = "\n## Light Sleep\n<!-- openclaw:dreaming:light:start -->\n- Candidate: x\n<!-- openclaw:dreaming:light:end -->\n";
    home.append(".openclaw/workspace/memory/2026-11-09.md", managed);
    revert_all(&session);
    assert_eq!(items(&session, Kind::Log).len(), 4);
    let entry = section.split_once("\n\n").unwrap().1.trim_end();
    assert_eq!(home.read(MEMORY), format!("{}\n## Kept by hand\n\n{entry}\n", before.replace(section, "")));
}

#[test]
fn a_preference_is_added_with_its_day_and_a_superseded_one_says_so() {
    let home = home_of("openclaw");
    let session = home.begin();
    let before = home.read(USER);
    let title = find(&session, Kind::Fact, "07:00").title;
    assert!(title.starts_with("[superseded] ") && title.contains("07:00"), "{title}");
    let mut fields = Fields::text("Prefer tea.");
    fields.stamp.date = Some("2026-12-01".into());
    session.apply(&Action::Add { store: store(&home, &session, USER).id, fields }).unwrap();
    assert_eq!(
        home.read(USER),
        before + "\n<!-- observed: 2026-12-01 | status: active -->\n\n- Prefer tea.\n"
    );
}

/// The numbers are those that release 2026.9.6 gives for these files.
#[test]
fn memory_gets_the_room_that_the_other_files_leave_and_loses_its_middle() {
    let home = TestHome::with(&[
        (SETTINGS, "{agents: {defaults: {bootstrapTotalMaxChars: 1500}, entries: {main: {}, 'kiln': {}}}}"),
        (".openclaw/workspace/SOUL.md", &"s".repeat(500)),
        (MEMORY, &String::from_iter((100..300).map(|nth| format!("- fact {nth}\n")))),
        (".openclaw/workspace-kiln/MEMORY.md", "- Apart\n"),
    ]);
    let session = home.open();
    let context = view(&session, "openclaw", None);
    assert_eq!(context.profiles, ["main", "kiln"]);
    assert!(context.text.contains("…(truncated MEMORY.md: kept 670+223 chars of 2199)…"), "{}", context.text);
    let memory = store(&home, &session, MEMORY);
    let gauge = session.catalog().reading(memory.id, &memory.path).unwrap().gauges[0].clone();
    assert_eq!((gauge.binding.cap, gauge.cut_at, gauge.resumes_at), (1000, Some(61), Some(181)));
    assert_eq!(context.left_out.iter().filter(|left_out| left_out.item.is_some()).count(), 120);
}

#[test]
fn its_settings_keep_their_comments_and_are_left_alone_if_they_do_not_parse() {
    let home = home_of("openclaw");
    home.write(
        ".openclaw/workspace/skills/glaze/SKILL.md",
        "---\nname: glaze\ndescription: Glazing\n---\nDip.\n",
    );
    let before = home.read(SETTINGS);
    let session = home.begin();
    connect(&session, client("openclaw"), true).unwrap();
    assert!(home.read(SETTINGS).contains("\"servers\"") && home.read(SETTINGS).starts_with("// JSON5"));
    connect(&session, client("openclaw"), false).unwrap();
    assert_eq!(home.read(SETTINGS), before);
    session.apply(&SkillAction::Disable { items: targets(&items(&session, Kind::Skill)) }).unwrap();
    let session = home.open();
    session.apply(&SkillAction::Enable { items: targets(&items(&session, Kind::Skill)) }).unwrap();
    assert_eq!(home.read(SETTINGS), before);

    home.write(SETTINGS, "{agents: {");
    let session = home.open();
    assert!(finding_kinds(&session).contains(&"bad-json"));
    assert!(connect(&session, client("openclaw"), true).is_err());
    assert_eq!(home.read(SETTINGS), "{agents: {");
}

/// The nightly run puts the heading first, and joins lines with semicolons.
#[test]
fn a_correction_reaches_each_daily_line_that_a_fact_was_joined_from() {
    const DAY: &str = ".openclaw/workspace/memory/2026-11-02.md";
    const NOTE: &str = "# 2026-11-02\n\n## Kiln\n\n- Fires  on Mondays\n  - up to cone 6\n- Cools for a day\n- Holds 40 mugs\n\
        - The lid is lifted after 12 hours, and never sooner\n";
    let joined = "Kiln: Fires on Mondays; up to cone 6; Cools for a day";
    let cases = [
        (
            joined,
            "Kiln: Fires on Mondays; up to cone 8; Cools for a week",
            NOTE.replace("cone 6", "cone 8").replace("a day", "a week"),
        ),
        (joined, "Oven: Fires on Mondays; up to cone 6; Cools for a day", NOTE.into()),
        (
            "Kiln: The lid is lifted after 12 hours, and...",
            "Kiln: The lid is lifted after 20 hours, and...",
            NOTE.replace("12", "20"),
        ),
        (joined, "Nothing is fired here", NOTE.into()),
        ("Kiln: Holds 40 mugs", "It takes 30 bowls", NOTE.replace("Holds 40 mugs", "It takes 30 bowls")),
    ];
    for (old, new, expected) in cases {
        let memory = format!("- {old} [score=0.8 source=memory/2026-11-02.md:5-7]\n");
        let home = TestHome::with(&[(MEMORY, &memory), (DAY, NOTE)]);
        let session = home.begin();
        session.apply(&edit(&find(&session, Kind::Fact, old), Fields::text(new))).unwrap();
        assert_eq!(home.read(DAY), expected);
    }
}

#[test]
fn reverting_a_replacement_leaves_the_daily_notes_as_they_are() {
    let home = home_of("openclaw");
    let session = home.begin();
    let day = ".openclaw/workspace/memory/2026-11-02.md";
    for file in [MEMORY, day] {
        home.change(file, "15 January", "20 January");
    }
    revert_all(&session);
    assert!(home.read(MEMORY).contains("15 January") && home.read(day).contains("20 January"));
}

#[test]
fn a_mark_is_no_fact_and_one_that_is_never_closed_hides_none() {
    let memory = "<!-- openclaw:dreaming:light:start -->\n- Fires on Mondays\n\
        <!-- openclaw-memory-promotion:a -->\n<!-- openclaw-memory-promotion:b -->\n";
    let home = TestHome::with(&[(MEMORY, memory)]);
    let session = home.open();
    assert_eq!(texts(&session, &store(&home, &session, MEMORY)), ["Fires on Mondays"]);
}
