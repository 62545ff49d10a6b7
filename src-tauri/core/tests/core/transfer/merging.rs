//! Only exactly the same text is a repeat.

use super::*;

/// The file after a backup in which it is `theirs` is imported, twice, into a home in which it is `own`.
fn merged(path: &str, own: &str, theirs: &str) -> String {
    let archive = backup_of(&TestHome::with(&[(path, theirs)]));
    let home = TestHome::with(&[(path, own)]);
    let session = home.begin();
    assert!(import(&session, &archive).is_done);
    assert!(import(&session, &archive).outcome.operation.is_none());
    home.read(path)
}

#[test]
fn reattaching_keeps_a_fact_that_differs_only_in_case() {
    let home = with_shop();
    let (old, new) = (home.path("code/shop"), home.path("code/store"));
    rename(&home, "code/shop", "code/store");
    home.write(evolve_file(&old, "KEY.md"), "[2026-01-01] Clean up with git branch -D\n");
    home.write(evolve_file(&new, "KEY.md"), "[2026-02-01] Clean up with git branch -d\n");
    home.begin().reattach(project_id(&old), &new).unwrap();
    let both = "[2026-01-01] Clean up with git branch -D\n§\n[2026-02-01] Clean up with git branch -d\n";
    assert_eq!(home.read(evolve_file(&new, "KEY.md")), both);
}

#[test]
fn facts_that_differ_in_spacing_punctuation_or_summary_both_stay() {
    for (own, theirs) in [
        ("Run rm -rf ./ tmp", "Run rm -rf ./tmp"),
        ("No, deploy on Friday", "No deploy on Friday"),
        ("不，要先测试", "不要先测试"),
        ("[2026-01-01] Uses fish", "[2026-01-01] [summary:Shell] Uses fish"),
    ] {
        assert_eq!(
            merged(FACTS, &format!("{own}\n"), &format!("{theirs}\n")),
            format!("{own}\n§\n{theirs}\n")
        );
    }
    assert_eq!(
        merged(FACTS, "[2026-02-02] One\nTwo\n", "[2026-01-01] One\r\nTwo\r\n"),
        "[2026-02-02] One\nTwo\n"
    );
}

#[test]
fn a_scratch_pad_that_is_part_of_a_line_of_the_other_is_kept() {
    let pad = ".dsh/memories/scratch.md";
    assert_eq!(merged(pad, "never push to main", "push to main"), "never push to main\n\npush to main");
    assert_eq!(merged(pad, "push to main", "never push to main"), "push to main\n\nnever push to main");
    assert_eq!(merged(pad, "One\n", "One\nTwo\n"), "One\nTwo\n");
}

#[test]
fn an_index_gains_every_line_that_it_lacks_in_a_place_where_it_means_the_same() {
    let cases = [
        // Another hook for one note.
        ("- [A](a.md) — Mondays\n", "- [A](a.md) — never\n", "- [A](a.md) — Mondays\n- [A](a.md) — never\n"),
        // A title that says something.
        ("# Memory\n- a\n", "# Never deploy\n- b\n", "# Memory\n- a\n\n# Never deploy\n- b\n"),
        // The same words under another heading.
        ("## Test\n- Wipe it\n", "## Demo\n- Wipe it\n", "## Test\n- Wipe it\n\n## Demo\n- Wipe it\n"),
        // The same words under another item.
        ("- Test\n  - wipe\n", "- Demo\n  - wipe\n", "- Test\n  - wipe\n- Demo\n  - wipe\n"),
        // Code keeps its fences, and an item its wrapped end.
        ("```\na\n```\n", "```\nb\n```\n", "```\na\n```\n```\nb\n```\n"),
        ("- a\n  for now\n", "- b\n  for now\n", "- a\n  for now\n- b\n  for now\n"),
        // A row joins its table.
        ("| K |\n|---|\n| a |\n\nEnd\n", "| K |\n|---|\n| b |\n", "| K |\n|---|\n| a |\n| b |\n\nEnd\n"),
        // A section keeps its subsections.
        ("## A\n### A1\n- a\n", "## A\n## B\n- b\n", "## A\n### A1\n- a\n\n## B\n- b\n"),
        // How a file was saved makes no difference.
        ("\u{feff}- a\r\n- b", "- a\n- b\n- c", "\u{feff}- a\r\n- b\r\n- c\r\n"),
    ];
    for (own, theirs, wanted) in cases {
        assert_eq!(merged(INDEX, own, theirs), wanted);
    }
}

#[test]
fn no_line_of_either_index_is_ever_lost() {
    let pool = [
        "# Shop",
        "## Rules",
        "## rules",
        "### Notes",
        "",
        "- a",
        "- A",
        "  - a",
        "  wrapped",
        "| K |\n|---|",
        "| 1 |",
        "```\ncode\n```",
        "Prose.",
        "- [X](x.md) — one",
        "- [X](x.md) — two",
        "- 先测试",
    ];
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..40 {
        let mut index =
            || (0..random.usize(1..12)).map(|_| format!("{}\n", pool[random.usize(..pool.len())])).collect();
        let (own, theirs): (String, String) = (index(), index());
        let archive = backup_of(&TestHome::with(&[(INDEX, &theirs)]));
        let home = TestHome::with(&[(INDEX, &own)]);
        import(&home.open(), &archive);
        let text = home.read(INDEX);
        let mut in_order = text.lines();
        let own_stay = own.lines().filter(|line| !line.is_empty()).all(|line| in_order.any(|it| it == line));
        let arrived = |line: &str| line.is_empty() || text.lines().any(|it| it.trim() == line.trim());
        assert!(own_stay && theirs.lines().all(arrived), "{own:?} + {theirs:?} = {text:?}");
    }
}

#[test]
fn a_note_that_was_only_saved_in_another_way_is_no_conflict() {
    let files = [("MEMORY.md", "- [Kiln](kiln.md) — cone six\n"), ("kiln.md", "Cone six.\nOn Sundays.\n")];
    let [from, to] = [TestHome::empty(), TestHome::empty()];
    for (name, text) in files {
        from.write(format!(".claude/agent-memory/potter/{name}"), text);
        to.write(
            format!(".claude/agent-memory/potter/{name}"),
            format!("\u{feff}{}", text.replace('\n', "\r\n")),
        );
    }
    let before = to.snapshot();
    assert!(import(&to.begin(), &backup_of(&from)).is_done);
    to.assert_is(&before);
}
