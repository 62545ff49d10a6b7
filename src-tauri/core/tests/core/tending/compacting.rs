//! What compaction takes, in which order, and what it leaves to the person.

use memtend_core::Session;
use memtend_core::features::budget;
use memtend_core::features::budget::compact::{Remedy, record};
use memtend_core::features::budget::{Budget, BudgetQuery};
use memtend_core::model::{Refusal, Role};

use super::fixing::findings;
use super::{CLAUDE, claude_note, open, read, store};
use crate::support::*;

const USER: &str = ".hermes/memories/USER.md";
const MEMORY: &str = ".hermes/memories/MEMORY.md";
const OLD: &str = "2025-01-01";
const TODAY: &str = "2026-11-05";

fn proposal(session: &Session, lines: Option<usize>, size: Option<usize>) -> Budget {
    let store = budget::budgeted(&session.snapshot())[0].store;
    budget::budget(&session.snapshot(), &BudgetQuery { store, lines, size }).unwrap()
}

/// Compacts the home's one store, and gives what was proposed.
fn compact(home: &TestHome, lines: Option<usize>, size: Option<usize>) -> Budget {
    let session = open(home);
    let budget = proposal(&session, lines, size);
    session.apply(&budget.proposal()).unwrap();
    budget
}

/// Words that no other number's have.
fn subject(number: usize) -> String {
    let mut random = fastrand::Rng::with_seed(number as u64);
    let mut word = || String::from_iter((0..7).map(|_| random.lowercase()));
    format!("{} {} {}", word(), word(), word())
}

fn bullets(numbers: std::ops::Range<usize>) -> String {
    numbers.map(|number| format!("- The {}\n", subject(number))).collect()
}

/// Writes some notes, and gives their lines.
fn notes(home: &TestHome, numbers: std::ops::Range<usize>, day: &str) -> String {
    let mut lines = String::new();
    for number in numbers {
        home.write(
            format!("{CLAUDE}/n{number}.md"),
            claude_note("project", day, &subject(number), &subject(number)),
        );
        lines += &format!("- [N{number}](n{number}.md) — {}\n", subject(number));
    }
    lines
}

fn line_count(home: &TestHome) -> usize {
    read(home, "MEMORY.md").lines().count()
}

#[test]
fn a_profile_of_one_entry_is_never_emptied_unasked() {
    for percent in [72, 95, 120] {
        let home = TestHome::with(&[(USER, &"word ".repeat(1375 * percent / 500))]);
        let before = home.snapshot();
        assert_eq!(compact(&home, None, None).candidates.len(), 1);
        home.assert_is(&before);
    }
}

#[test]
fn a_store_with_room_is_left_alone() {
    let home = TestHome::empty();
    let long = format!(
        "- [Glaze](glaze.md) — APPROVED by the studio; {}; bulk dipping is BLOCKED\n",
        "tiles fired ".repeat(30)
    );
    let log: String =
        (1..=28).map(|day| format!("- 2025-01-{day:02} {}\n", "fired a tile ".repeat(40))).collect();
    home.write(
        format!("{CLAUDE}/glaze.md"),
        claude_note("project", OLD, "Glaze", &format!("Celadon.\n\n{log}")),
    );
    home.write(format!("{CLAUDE}/MEMORY.md"), long + &notes(&home, 0..150, OLD));
    let before = home.snapshot();
    let budget = compact(&home, None, None);
    home.assert_is(&before);
    assert!(budget.fits() && budget.candidates.iter().any(|one| matches!(one.step, Remedy::Split { .. })));

    let home = TestHome::with(&[(
        FACTS,
        "[2025-01-01] The cache is Redis.\n§\n[2025-01-02] The office is in Porto.\n",
    )]);
    let session = open(&home);
    let store = session.catalog().store_for(Role::GlobalFacts, None).unwrap().id;
    let budget = budget::budget(&session.snapshot(), &BudgetQuery { store, ..Default::default() }).unwrap();
    assert_eq!((budget.candidates.len(), budget.proposal().steps), (2, vec![]));
}

#[test]
fn a_shortened_hook_claims_nothing_that_the_rest_takes_back() {
    let filler = "The tiles came out of the kiln an even green. ".repeat(4);
    let chinese = "试片出窑后颜色均匀。".repeat(6);
    for (hook, short) in [
        (format!("APPROVED by the studio; {filler}; bulk dipping is BLOCKED"), "details in the note"),
        (format!("APPROVED by the studio. {filler}"), "details in the note"),
        (format!("The glaze suits stoneware. {filler}But it crazes."), "details in the note"),
        (format!("The glaze suits stoneware, {}", "and porcelain, ".repeat(12)), "details in the note"),
        (format!("这种釉适合炻器。{chinese}但是会开片。"), "详见笔记"),
        (format!("The glaze suits stoneware. {filler}"), "The glaze suits stoneware. …"),
        (format!("这种釉适合炻器。{chinese}"), "这种釉适合炻器。 …"),
    ] {
        let hook = hook.trim();
        let home = store(&[
            ("MEMORY.md", &format!("- [Glaze](glaze.md) — {hook}\n")),
            ("glaze.md", &claude_note("project", OLD, "Approved", "Celadon.")),
        ]);
        compact(&home, None, Some(60));
        assert_eq!(read(&home, "MEMORY.md"), format!("- [Glaze](glaze.md) — {short}\n"));
        assert!(read(&home, "glaze.md").contains(hook));
    }
}

#[test]
fn a_block_moves_whole_or_not_at_all() {
    let blocks = [
        "- The clay comes from [the pit](pit.md)\n  by the river, on a cart\n  drawn by a mule\n",
        "- The glaze is mixed\nin a blue bucket\n  - with ash\n\n  and sieved twice\n",
        "\nThe kiln starts like this:\n\n```sh\nfire --cone 6\n\n# a comment\n- a flag\n```\n",
        "\n| cone | heat |\n|---|---|\n| 6 | 1222 |\n| 10 | 1285 |\n",
        "\n1. Wedge the clay\n2. Centre the lump\n3. Pull the wall\n",
    ];
    let index = format!("# Memory\n\n## Studio\n{}\n## Shop\n{}", blocks.concat(), bullets(0..3));
    for (target, ending) in (4..index.lines().count()).zip(["\n", "\r\n"].into_iter().cycle()) {
        let home = store(&[
            ("MEMORY.md", &index.replace('\n', ending)),
            ("pit.md", &claude_note("reference", OLD, "The pit", "Red clay.")),
        ]);
        compact(&home, Some(target), None);
        assert!(line_count(&home) <= target.max(5), "{target}");
        let files = home.snapshot();
        for block in blocks {
            let holders = files.values().filter(|text| text.replace('\r', "").contains(block.trim()));
            assert_eq!(holders.count(), 1, "{target}: {block}");
        }
    }
}

#[test]
fn rules_preferences_warnings_stars_and_recent_work_go_last() {
    let precious = [
        format!("## ★ The release\n{}", bullets(0..15)),
        format!("## User Preferences\n- NEVER push to main\n{}", bullets(20..35)),
        format!("## 部署\n{}", "- 禁止在周五发布\n".repeat(9)),
        format!("## 2026-11-04\n{}", bullets(40..55)),
        format!("## Current work\n{}", bullets(60..70)),
    ];
    let ordinary =
        format!("## Layout\n{}- Warning: the kiln stays hot\n{}", bullets(100..150), bullets(150..210));
    let index = format!("{}{ordinary}", precious.concat());
    for (lines, most) in [(Some(128), 128), (Some(90), 90)] {
        let home = store(&[("MEMORY.md", &index)]);
        compact(&home, lines, None);
        let now = read(&home, "MEMORY.md");
        assert!(now.starts_with(&precious.concat()) && now.contains("the kiln stays hot"), "{now}");
        assert!((most - 20..=most).contains(&line_count(&home)), "{now}");
    }
    // A size that the person names is reached all the same, with work in hand going before rules.
    let home = store(&[("MEMORY.md", &index)]);
    compact(&home, Some(52), None);
    assert!(line_count(&home) <= 52 && read(&home, "MEMORY.md").starts_with(&precious[..3].concat()));
    compact(&home, Some(16), None);
    assert!(line_count(&home) <= 16);
}

#[test]
fn the_last_passage_to_go_is_the_smallest_that_is_enough() {
    let large = format!("## Layout\n{}", bullets(0..18));
    let home = store(&[("MEMORY.md", &format!("{large}## Ports\n{}", bullets(20..24)))]);
    compact(&home, Some(21), None);
    assert!(read(&home, "MEMORY.md").starts_with(&format!("{large}## Ports\n- [Ports](ports.md)")));
}

#[test]
fn finished_work_of_today_is_archived_only_from_an_index_that_does_not_fit() {
    let home = TestHome::empty();
    let index = notes(&home, 0..180, TODAY) + &notes(&home, 180..190, OLD);
    home.write(format!("{CLAUDE}/MEMORY.md"), index.replace('\n', " COMPLETE\n"));
    compact(&home, None, None);
    assert_eq!(line_count(&home), 181);
    assert!((0..180).all(|number| home.path(format!("{CLAUDE}/n{number}.md")).exists()));

    let latest = notes(&home, 200..230, TODAY);
    home.append(&format!("{CLAUDE}/MEMORY.md"), &latest);
    compact(&home, None, None);
    assert!(line_count(&home) == 200 && read(&home, "MEMORY.md").contains(&latest));
}

#[test]
fn loaded_text_that_does_not_say_it_is_finished_is_only_offered() {
    let home = TestHome::empty();
    let long = notes(&home, 0..5, OLD).replace('\n', &format!(" {}\n", "clay ".repeat(60)));
    let sections = [
        format!("## Key Paths\n{}", bullets(10..150)),
        format!("## Sign-in (COMPLETE)\n{}", bullets(150..160)),
        format!("## Notes\n{long}{}", notes(&home, 160..170, OLD)),
        format!("## Durum\n{}", "- ✅ Kurulum bitti\n- Faz 1 DONE ama sırada ödeme var\n".repeat(3)),
        format!("## Kiln\n{}", "- Wiring done, the fuse is behind the shelf\n".repeat(4)),
    ];
    home.write(format!("{CLAUDE}/MEMORY.md"), sections.concat());
    let budget = compact(&home, None, None);
    assert!(!budget.fits() && !budget.candidates.is_empty());
    assert_eq!(read(&home, "MEMORY.md"), sections.concat());
}

#[test]
fn finished_work_and_blank_lines_go_unasked() {
    let kept = format!("## Layout\n{}", bullets(0..165));
    let index =
        format!("{kept}\n## Done\n{}\n## Log\n{}", bullets(200..210), "- The move is completed\n".repeat(3));
    let home = store(&[("MEMORY.md", &index)]);
    compact(&home, None, None);
    assert!(line_count(&home) == 170 && read(&home, "MEMORY.md").starts_with(&kept));
}

#[test]
fn an_index_over_its_cap_gives_up_only_what_is_past_the_cut_off() {
    let loaded = format!("## Layout\n{}\n## Ports\n\n{}", bullets(0..100), bullets(100..196));
    let home = store(&[("MEMORY.md", &format!("{loaded}## Shop\n{}", bullets(200..230)))]);
    compact(&home, None, None);
    assert!(line_count(&home) == 200 && read(&home, "MEMORY.md").starts_with(&loaded.replace("\n\n", "\n")));

    // Moving these rules would leave the index over its cap all the same.
    let index = format!("## Layout\n{}## Rules\n{}", bullets(0..199), bullets(200..230));
    assert_eq!(compact(&store(&[("MEMORY.md", &index)]), None, None).proposal().steps, []);
}

#[test]
fn blank_lines_go_before_a_rule_does_and_only_then() {
    let index = "# Memory\n\n## Rules\n\n- Never push on Fridays\n- Always squash\n- Never skip tests\n";
    let home = store(&[("MEMORY.md", index)]);
    compact(&home, Some(5), None);
    assert_eq!(read(&home, "MEMORY.md"), index.replace("\n\n", "\n"));
}

#[test]
fn lines_with_several_pointers_move_to_a_note_that_still_leads_to_them() {
    let home = TestHome::empty();
    let pairs = notes(&home, 0..20, OLD).replace("\n- [N1", " · [N1");
    home.write(
        format!("{CLAUDE}/MEMORY.md"),
        format!("## Topics\n{}", pairs.replace('\n', " · [N0](n0.md)\n")),
    );
    compact(&home, Some(2), None);
    assert_eq!(line_count(&home), 2);
    assert!(open(&home).doctor(None, true).unwrap().iter().all(|found| !found.is_issue()));
}

#[test]
fn a_full_track_gives_up_finished_work_and_keeps_its_rules() {
    let fact = |number| format!("The {} {}", subject(number), "z".repeat(170));
    let mut facts = vec!["不要在周五发布".to_owned(), "User prefers short answers".into()];
    facts.extend((0..9).map(fact));
    facts.push("The migration is completed".into());
    let home = TestHome::with(&[(MEMORY, &facts.join("\n§\n"))]);
    compact(&home, None, None);
    assert_eq!(home.read(MEMORY), facts[..11].join("\n§\n"));

    // Over its cap it is still loaded whole, so the rest is the person's to choose.
    home.append(MEMORY, &format!("\n§\n{}\n§\n{}", fact(9), fact(10)));
    assert_eq!(compact(&home, None, None).proposal().steps, []);
    compact(&home, None, Some(1700));
    assert!(home.read(MEMORY).starts_with(&[&*facts[0], &facts[1], &facts[5]].join("\n§\n")));
}

#[test]
fn a_correction_stays_with_what_it_corrects() {
    for correction in [
        "- 2026-02-10 Correction: it is 5433.",
        "- 2026-02-10 The staging database listens on 5433.",
        "- 2026-02-10 更正：是 5433。",
        "## Update 2026-02-10\n\nIt is 5433.",
    ] {
        let before = "The staging database listens on 5432.\n\n- 2026-02-01 Fired a tile.";
        let after = "## 2026-02-20\n\nSwept the floor.\n\n## 2026-02-28\n\nSold a jug.";
        let (kept, gone) = record::split(&format!("{before}\n\n{correction}\n\n{after}")).unwrap();
        assert!(kept.contains(correction) && kept.ends_with("Sold a jug."), "{kept}");
        assert_eq!(gone, "- 2026-02-01 Fired a tile.\n\n## 2026-02-20\n\nSwept the floor.");
    }
}

#[test]
fn of_many_like_notes_only_as_many_are_merged_as_the_target_needs() {
    let home = TestHome::empty();
    let mut index = String::new();
    for number in 0..30 {
        home.write(
            format!("{CLAUDE}/n{number}.md"),
            claude_note("project", OLD, "The kiln", "The kiln fires on Sundays."),
        );
        index += &format!("- [Kiln](n{number}.md)\n");
    }
    home.write(format!("{CLAUDE}/MEMORY.md"), index);
    let steps = compact(&home, Some(25), None).proposal().steps;
    assert!(steps.iter().all(|step| matches!(step, Remedy::Merge { .. })));
    assert_eq!((steps.len(), line_count(&home)), (5, 25));
}

#[test]
fn an_index_in_the_middle_of_a_merge_is_not_compacted() {
    let index = format!("<<<<<<< HEAD\n{}=======\n{}>>>>>>> main\n", bullets(0..9), bullets(9..18));
    assert!(proposal(&open(&store(&[("MEMORY.md", &index)])), Some(5), None).candidates.is_empty());
}

#[test]
fn the_last_work_of_a_project_that_has_paused_stays() {
    let home = TestHome::empty();
    let index = notes(&home, 0..3, "2025-06-01").replace('\n', " COMPLETE\n");
    home.write(format!("{CLAUDE}/MEMORY.md"), index.clone() + &notes(&home, 3..170, OLD));
    compact(&home, Some(128), None);
    assert!(line_count(&home) == 128 && read(&home, "MEMORY.md").starts_with(&index));
}

#[test]
fn a_fact_that_may_still_hold_is_only_offered() {
    let mut facts = Vec::from_iter((0..12).map(|number| format!("The {}", subject(number).repeat(8))));
    facts.extend(
        [
            "Chat setup (updated 2025-04-17):\n- Home channel: 42",
            "The kiln moved to the shed on 2025-01-01",
            "Resolved the timeouts by raising the pool to 20",
            "The old glaze API is deprecated",
            "Migration done. The database is on port 5433",
            "迁移已完成，数据库端口是 5433",
        ]
        .map(String::from),
    );
    let home = TestHome::with(&[(MEMORY, &facts.join("\n§\n"))]);
    assert_eq!(compact(&home, None, None).proposal().steps, []);
    compact(&home, None, Some(1000));
    assert!(home.read(MEMORY).len() <= 1000);
}

#[test]
fn who_the_person_is_goes_after_their_preferences() {
    let who = "**Name:** Ada\n§\n**Pronouns:** she/her\n§\nTimezone: Lisbon";
    let home = TestHome::with(&[(USER, &format!("{who}\n§\nPrefers short answers\n§\nHas a cat"))]);
    compact(&home, None, Some(who.len()));
    assert_eq!(home.read(USER), who);
}

#[test]
fn stressed_words_lessons_and_loose_ends_outlast_plain_text() {
    for line in [
        "- Glaze 7.10.1 does NOT exist",
        "- Shipped; the trap is the cold shelf",
        "- Items 1 and 2 done, item 3 remains",
        "- Phase 1 SHIPPED; next: the queues",
    ] {
        let home = store(&[("MEMORY.md", &format!("## Kiln\n{line}\n{}", bullets(0..170)))]);
        compact(&home, Some(128), None);
        assert!(line_count(&home) <= 128 && read(&home, "MEMORY.md").contains(line), "{line}");
    }
}

#[test]
fn text_that_would_be_as_good_as_lost_moves_only_for_a_named_size() {
    let dead: String = (0..190).map(|n| format!("- [N{n}](n{n}.md) — {}\n", subject(n))).collect();
    for index in [format!("## Tools\n{dead}"), bullets(0..190)] {
        let home = store(&[("MEMORY.md", &index)]);
        assert_eq!(compact(&home, None, None).proposal().steps, []);
        home.append(&format!("{CLAUDE}/MEMORY.md"), &bullets(200..220));
        compact(&home, Some(180), None);
        assert!(line_count(&home) <= 180);
    }
}

#[test]
fn after_a_checkout_finished_work_still_goes_before_the_rest_is_shortened() {
    let home = TestHome::empty();
    let long = notes(&home, 0..55, TODAY).replace('\n', &format!(" {}\n", "clay ".repeat(66)));
    let finished = notes(&home, 60..140, TODAY).replace('\n', " COMPLETE\n");
    home.write(format!("{CLAUDE}/MEMORY.md"), long + &finished);
    compact(&home, None, Some(23_000));
    let index = read(&home, "MEMORY.md");
    assert!(index.chars().count() <= 23_000 && !index.contains("details in the note"), "{index}");
}

#[test]
fn a_record_of_long_lines_keeps_its_latest_days() {
    let entry = |day: usize| {
        format!(
            "- 2025-03-{day:02} {}\n",
            format!("{} ", subject(day)).repeat(if day > 26 { 30 } else { 100 })
        )
    };
    let record = |first: usize| String::from_iter((first..=28).rev().map(entry));
    let home = store(&[("MEMORY.md", &format!("## Current status\n{}", record(1)))]);
    compact(&home, None, Some(22_500));
    let index = read(&home, "MEMORY.md");
    assert!(index.len() <= 22_500 && index.contains(&record(19)), "{index}");
}

/// An index of so many sections that a heading and a pointer for each would not fit.
fn many_sections() -> String {
    (0..90).map(|number| format!("## Shelf {number}\n\n{}\n", bullets(number * 3..number * 3 + 3))).collect()
}

#[test]
fn an_end_that_is_never_loaded_moves_whole_into_one_note() {
    for ending in ["\n", "\r\n"] {
        let home = TestHome::empty();
        let index = many_sections() + &notes(&home, 300..303, OLD);
        home.write(format!("{CLAUDE}/MEMORY.md"), index.replace('\n', ending));
        let before = home.snapshot();
        compact(&home, None, None);

        let (loaded, rest) = index.split_at(index.find("## Shelf 33").unwrap());
        let now = read(&home, "MEMORY.md").replace('\r', "");
        let pointer = now.strip_prefix(&loaded.replace("\n\n", "\n")).unwrap_or_else(|| panic!("{now}"));
        assert!(
            pointer.starts_with("- [The rest of this index](index-continued.md)")
                && pointer.lines().count() == 1
        );
        assert!(read(&home, "index-continued.md").replace('\r', "").contains(rest));
        assert_eq!(findings(&home), [""; 0]);
        assert_eq!(compact(&home, None, None).proposal().steps, []);
        open(&home).apply(&UNDO).unwrap();
        home.assert_is(&before);
    }
}

#[test]
fn the_end_of_an_index_stays_if_an_agent_has_added_to_it_meanwhile() {
    let home = store(&[("MEMORY.md", &many_sections())]);
    let session = open(&home);
    let compaction = proposal(&session, None, None).proposal();
    home.append(&format!("{CLAUDE}/MEMORY.md"), "- Never fire on Fridays\n");
    let before = home.snapshot();
    assert_eq!(session.apply(&compaction).unwrap_err(), Refusal::Changed);
    home.assert_is(&before);
}

#[test]
fn nothing_is_moved_for_the_sake_of_a_cap_that_would_still_be_passed() {
    let sections: String = (0..9).map(|number| format!("## Shelf {number}\n{}", bullets(300..305))).collect();
    let home = store(&[("MEMORY.md", &format!("## Layout\n{}{sections}", bullets(0..199)))]);
    assert_eq!(compact(&home, None, None).proposal().steps, []);
}
