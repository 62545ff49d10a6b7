use memtend_core::features::duplicates::{groups, twins};
use memtend_core::features::health::fix::{Fix, Repair, Repairs};
use memtend_core::model::{Edit, Fields, Kind};

use super::stores::project;
use super::*;

/// Precision and recall in one language, with every text of the file in one store, so that any two may be confused.
fn measure(file: &str, chinese: bool) -> (f32, f32) {
    let text = std::fs::read_to_string(repository().join("tests/data/duplicates").join(file)).unwrap();
    let lines = text.lines().filter(|line| !line.starts_with('#'));
    let pairs: Vec<(&str, bool)> = lines.map(|line| (line, line.contains(" = "))).collect();
    let facts: Vec<&str> = pairs.iter().flat_map(|(line, _)| line.split(['=', '≠']).map(str::trim)).collect();
    let session = TestHome::with(&[(FACTS, &(facts.join("\n§\n") + "\n"))]);
    let items = items(&session.open(), Kind::Fact);
    let (mut right, mut wrong) = (0.0, 0.0);
    for group in
        groups(&Vec::from_iter(&items)).iter().filter(|it| it.items[0].text.contains('。') == chinese)
    {
        for other in &group.items[1..] {
            let pair = other.slot as usize / 2;
            *if pair == group.items[0].slot as usize / 2 && pairs[pair].1 {
                &mut right
            } else {
                &mut wrong
            } += 1.0;
        }
    }
    let wanted = pairs.iter().filter(|(line, same)| *same && line.contains('。') == chinese).count();
    println!(
        "{file}, {}: {right} of {wanted} found, {wrong} wrong",
        if chinese { "Chinese" } else { "English" }
    );
    (right / (right + wrong), right / wanted as f32)
}

#[test]
fn rewordings_that_it_was_tuned_on_are_found() {
    for (precision, recall) in [false, true].map(|chinese| measure("tuning.txt", chinese)) {
        assert!(precision == 1.0 && recall >= 0.55, "{precision} {recall}");
    }
}

#[test]
fn held_out_rewordings_are_found() {
    for (precision, recall) in [false, true].map(|chinese| measure("held-out.txt", chinese)) {
        assert!(precision == 1.0 && recall >= 0.55, "{precision} {recall}");
    }
}

#[test]
fn a_merge_archives_the_other_note_and_moves_its_links() {
    let home = store(&[
        ("MEMORY.md", "- [A](refunds.md)\n- [B](refund-cap.md)\n- [C](c.md)\n"),
        ("refunds.md", &note("refunds", "A card refund never exceeds the amount captured.")),
        ("refund-cap.md", &note("refund-cap", "Card refunds never exceed the captured amount.")),
        ("c.md", &note("c", "See [[refund-cap|the cap]].")),
    ]);
    let (session, before) = (home.open(), home.snapshot());
    let mut merge = remedy(&first(&session, "near-duplicate"), "merge");
    let Fix::Merge { text, .. } = &mut merge.0[0].fix else { panic!() };
    *text = Some("Refunds stop at the capture.".into());
    session.apply(&merge).unwrap();
    assert!(home.read(format!("{NOTES}/refunds.md")).ends_with("\nRefunds stop at the capture.\n"));
    assert!(home.read(format!("{NOTES}/c.md")).contains("[[refunds|the cap]]"));
    assert!(find(&session, Kind::Note, "refund-cap").archived && found(&session).is_empty());
    session.apply(&UNDO).unwrap();
    home.assert_is(&before);
}

#[test]
fn rewording_in_a_merge_is_carried_to_the_description_and_the_index_line() {
    let said = "The staging server listens on port 8080";
    let described =
        |name: &str| format!("---\nname: {name}\ndescription: Staging is on port 8080\n---\n\n{said}.\n");
    let home = store(&[
        ("MEMORY.md", "- [A](a.md) — use port 8080\n- [B](b.md) — the same\n"),
        ("a.md", &described("a")),
        ("b.md", &described("b")),
    ]);
    let (session, before) = (home.open(), home.snapshot());
    let mut notes = items(&session, Kind::Note);
    notes.sort_by(|one, other| one.path.cmp(&other.path));
    let keep = (&notes[0]).into();
    let text = notes[0].text.replace("8080", "9090");
    let mut edit = Edit { target: keep, fields: Fields::text(&text), base: None };
    for repeat in session.repeats(&edit).unwrap() {
        repeat.add_to(&mut edit);
    }
    let repeats = Some(Box::new(edit));
    let fix = Fix::Merge { keep, others: targets(&notes[1..]), text: Some(text), repeats, to: None };
    session.apply(&Repairs(vec![Repair { finding: keep.id, fix }])).unwrap();
    assert_eq!(home.read(format!("{NOTES}/a.md")), described("a").replace("8080", "9090"));
    assert!(home.read(INDEX).starts_with("- [A](a.md) — use port 9090\n"));
    session.apply(&UNDO).unwrap();
    home.assert_is(&before);
}

#[test]
fn a_fact_of_many_projects_becomes_one_global_fact() {
    let home = TestHome::empty();
    let files = ["shop", "blog", "wiki"].map(|name| project(&home, name));
    let wordings = [
        "Install packages with pnpm, never npm.",
        "Packages: pnpm install, not npm",
        "Install with pnpm, not npm",
    ];
    files.iter().zip(wordings).for_each(|(file, text)| home.write(file, format!("[2026-01-01] {text}\n")));
    let session = home.open();
    let ids = first(&session, "repeated-fact").items;
    let cautions =
        twins(&session.catalog(), &ids, ids[0]).unwrap().into_iter().map(|it| it.caution.is_some());
    assert_eq!(cautions.collect::<Vec<_>>(), [false, true, true]);
    fix(&session, "repeated-fact", "make-global");
    assert!(home.read(FACTS).starts_with("[2026-01-01] Install") && found(&session).is_empty());
    for (file, text) in files.iter().zip(wordings) {
        assert!(home.read(file) == "\n" && home.read(file.replace("KEY", "KEY-archive")).contains(text));
    }
}

#[test]
fn a_fact_is_matched_with_the_note_that_opens_with_it() {
    let body =
        "Squash commits before merging a branch.\n\n**Why:** bisecting broke on half-done work last spring.";
    let home = store(&[("MEMORY.md", "- [A](a.md)\n"), ("a.md", &note("a", body))]);
    home.write(FACTS, "Before merging a branch, squash its commits.\n");
    assert_eq!(found(&home.open()), ["near-duplicate a.md"]);
}

#[test]
fn a_note_of_many_projects_becomes_one_global_note() {
    let home = TestHome::empty();
    for name in ["shop", "blog"] {
        home.write(format!("{name}/.gitignore"), ".engramory-memory\n");
        home.write(format!("{name}/.engramory-memory/MEMORY.md"), "- [Pnpm](pnpm.md) — not npm\n");
        home.write(format!("{name}/.engramory-memory/pnpm.md"), note("pnpm", "Install packages with pnpm."));
        project(&home, name);
    }
    let session = home.open();
    fix(&session, "repeated-fact", "make-global");
    assert!(home.read(INDEX).contains("- [Pnpm](pnpm.md) — not npm"));
    assert!(home.read(format!("{NOTES}/pnpm.md")).contains("scope: global"));
    assert!(found(&session).is_empty());
}
