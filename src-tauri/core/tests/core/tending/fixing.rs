//! Which findings are raised about a note store, and which of their fixes are safe.

use memtend_core::agents::engramory::configure::{Configure, SettingKey};
use memtend_core::disk;
use memtend_core::features::health::fix::{Repair, Repairs};
use memtend_core::features::health::safe_repairs;

use super::{CLAUDE, claude_note, open, read, store};
use crate::support::*;

/// Each finding as `kind file`, sorted.
pub fn findings(home: &TestHome) -> Vec<String> {
    let all = open(home).doctor(None, true).unwrap();
    let mut found =
        Vec::from_iter(all.iter().map(|it| format!("{} {}", it.finding.kind, disk::name(&it.finding.path))));
    found.sort();
    found
}

/// Applies the safe fixes, and gives their number, having checked that each was done and none is left.
pub fn fix_all(home: &TestHome) -> usize {
    let session = open(home);
    let repairs = safe_repairs(&session.doctor(None, true).unwrap());
    if !repairs.0.is_empty() {
        assert_eq!(session.apply(&repairs).unwrap().refusals().next(), None);
    }
    assert_eq!(safe_repairs(&session.doctor(None, true).unwrap()).0, []);
    repairs.0.len()
}

fn fact(description: &str) -> String {
    claude_note("project", "2026-01-01", description, "Some words.")
}

fn rule(description: &str) -> String {
    claude_note("feedback", "2026-01-01", description, "Some words.")
}

#[test]
fn safe_fixes_stop_at_the_soft_cap_and_promise_no_more() {
    for (lines, fixes) in [(181, 0), (160, 0), (137, 23), (10, 41)] {
        let home = store(&[("MEMORY.md", &"- A fact\r\n".repeat(lines))]);
        for number in 0..41 {
            home.write(format!("{CLAUDE}/tool-{number}.md"), rule("A tool"));
        }
        assert_eq!((fix_all(&home), read(&home, "MEMORY.md").lines().count()), (fixes, lines + fixes));
    }
}

#[test]
fn the_heading_that_a_line_needs_counts_as_well() {
    let home = TestHome::with(&[(INDEX, &format!("## project\n{}", "x\n".repeat(147)))]);
    home.write(format!("{NOTES}/a.md"), note("a", "A"));
    assert_eq!(fix_all(&home), 0);
    home.change(INDEX, "x\n", "");
    assert_eq!((fix_all(&home), home.read(INDEX).lines().count()), (1, 150));
}

#[cfg(unix)]
#[test]
fn a_fix_that_would_be_refused_is_not_promised() {
    use std::os::unix::fs::PermissionsExt;
    let home = TestHome::with(&[(INDEX, "- [A](a.md)\n- [B](b.md)\n")]);
    for name in ["a", "b"] {
        home.write(format!("{NOTES}/{name}.md"), note(name, name).replace("type: user", "type: User"));
    }
    std::fs::set_permissions(home.path(format!("{NOTES}/a.md")), std::fs::Permissions::from_mode(0o444))
        .unwrap();
    assert_eq!(fix_all(&home), 1);
}

#[test]
fn notes_that_a_hub_lists_or_the_index_names_are_no_orphans() {
    let index = "- [Hub](hub.md)\n- [Old](archive/list.md)\n\nDone: `old-plan`, `stage-*`, glaze-tests, `logs/`, \
        `p6a-*`…`p16-*`, `cone-{six,ten}.md`，另见窑温.md。\n";
    let home = store(&[
        ("MEMORY.md", index),
        ("hub.md", "- [A](a.md)\n- [[b]]\n- `c.md`\n"),
        ("archive/list.md", "- [D](../d.md)\n"),
        ("README.md", "About this folder."),
    ]);
    let named = ["old-plan", "stage-1", "glaze-tests", "logs/monday", "p12-reports", "cone-ten", "窑温"];
    for name in ["a", "b", "c", "d", "lost", "p17-reports"].into_iter().chain(named) {
        home.write(format!("{CLAUDE}/{name}.md"), fact("Something"));
    }
    assert_eq!(findings(&home), ["orphan lost.md", "orphan p17-reports.md"]);

    // Engramory wants each note in the index, so there they are worth knowing, and left to the person.
    let home = TestHome::with(&[(INDEX, "- [Hub](hub.md)\n\nSee `old-plan`.\n")]);
    for (name, body) in [("hub", "- [A](a.md)\n- [[b]]"), ("a", "A"), ("b", "B"), ("old-plan", "C")] {
        home.write(format!("{NOTES}/{name}.md"), note(name, body));
    }
    assert_eq!(findings(&home), ["not-indexed a.md", "not-indexed b.md", "not-indexed old-plan.md"]);
    assert_eq!(fix_all(&home), 0);
}

#[test]
fn a_safe_fix_revives_nothing() {
    let home = store(&[
        ("MEMORY.md", "- [Deploy](deplyo.md) — how\n<!-- - [Hidden](hidden.md) -->\n"),
        ("deploy.md", &fact("Steps")),
        ("hidden.md", &fact("Taken out")),
        ("empty.md", ""),
        ("blank.md", "---\nname: blank\n---\n\n# Blank\n"),
        ("heroku.md", &fact("SUPERSEDED by the move to Fly")),
        ("tabs.md", &claude_note("feedback", "2026-01-01", "Tabs", "> Obsolete: spaces it is.")),
        ("queue.md", &fact("A queue").replace("metadata:", "status: done\nmetadata:")),
        ("cache.md", &fact("A cache").replace("metadata:", "superseded_by: redis\nmetadata:")),
        ("方案.md", &fact("已废弃的方案")),
        ("old/ports.md", &fact("Ports")),
        ("launch-plan.md", &fact("The launch")),
        ("clay.md", &fact("Clay")),
        ("archive/clay.md", &fact("Clay")),
        ("MEMORY-2025.md", "- Things."),
        ("wheel.md", &rule("The wheel")),
    ]);
    let before = read(&home, "MEMORY.md");
    // Each note has a reason of its own, and is not spared only for being one of many.
    let mut all = open(&home).doctor(None, true).unwrap();
    all.retain(|it| it.finding.message.key == "finding-orphan-left-out");
    assert_eq!(Vec::from_iter(all.iter().map(|it| disk::name(&it.finding.path))), ["MEMORY-2025.md"]);
    assert_eq!(fix_all(&home), 1);
    assert_eq!(read(&home, "MEMORY.md"), before + "- [wheel](wheel.md) — The wheel\n");

    // Nor does it put back a line that was taken out.
    home.begin();
    home.change(&format!("{CLAUDE}/MEMORY.md"), "- [wheel](wheel.md) — The wheel\n", "");
    assert_eq!(fix_all(&home), 0);
    home.begin();
    assert_eq!(fix_all(&home), 0);
}

#[test]
fn a_safe_fix_changes_no_meaning() {
    let long = format!("Approved by the studio {} but blocked", "and the guild ".repeat(14));
    let home = store(&[("MEMORY.md", ""), ("glaze.md", &fact(&long))]);
    assert_eq!((fix_all(&home), read(&home, "MEMORY.md").as_str()), (1, "- [glaze](glaze.md)\n"));

    for index in ["## Retired\n- Nothing yet\n", "## Read first\n- [A](a.md)\n## Tools\n- [A](a.md)\n"] {
        assert_eq!(fix_all(&store(&[("MEMORY.md", index), ("a.md", &fact("A"))])), 0, "{index}");
    }
}

#[test]
fn a_long_title_stands_in_for_a_description_that_does_not_fit() {
    let title = "Uploads are cut in chunks, and the last one may be no smaller than the others";
    let note = fact(&"many words ".repeat(20)).replace("metadata:", &format!("name: {title}\nmetadata:"));
    let home = store(&[("MEMORY.md", ""), ("chunks.md", &note)]);
    assert_eq!((fix_all(&home), read(&home, "MEMORY.md")), (1, format!("- [chunks](chunks.md) — {title}\n")));
}

#[test]
fn an_unlisted_record_of_one_session_is_no_issue_for_claude_code() {
    let home = store(&[
        ("MEMORY.md", "- A fact\n"),
        ("LAST_SESSION.md", "We fired the kiln."),
        ("wheel.md", &fact("The wheel")),
    ]);
    assert_eq!(findings(&home), ["orphan LAST_SESSION.md", "orphan wheel.md"]);
    let found = open(&home).doctor(None, true).unwrap();
    let issues = found.iter().filter(|it| it.is_issue());
    assert_eq!(Vec::from_iter(issues.map(|it| disk::name(&it.finding.path))), ["wheel.md"]);
}

#[test]
fn a_note_that_a_listed_one_names_in_its_frontmatter_is_no_orphan() {
    for field in ["relates_to: [a.md, b.md]", "relates_to:\n  - a.md\n  - b.md"] {
        let home = store(&[
            ("MEMORY.md", "- [Kiln](kiln.md)\n"),
            ("kiln.md", &fact("The kiln").replace("metadata:", &format!("{field}\nmetadata:"))),
            ("a.md", &fact("Clay")),
            ("b.md", &fact("Glaze")),
        ]);
        assert_eq!(findings(&home), ["not-indexed a.md", "not-indexed b.md"], "{field}");
    }
}

#[test]
fn code_and_the_projects_documents_are_no_dead_links() {
    let index =
        "- [A](a.md)\n- [Guide](docs/guide.md)\n- [Rules](../../../CLAUDE.md)\n- [Gone](docs/gone.md)\n";
    let body = "grep '[[:digit:]]' in [[1, 2]], [[...slug]], [[ $a == b ]], [[MEMORY]] and [[gone]].";
    let home = TestHome::with(&[
        ("shop/.git/HEAD", "ref: refs/heads/main\n"),
        ("shop/CLAUDE.md", "Rules."),
        ("shop/docs/guide.md", "Guide."),
        ("shop/.claude/agent-memory/potter/MEMORY.md", index),
        ("shop/.claude/agent-memory/potter/a.md", body),
    ]);
    for place in ["shop", "shop/.claude/agent-memory/potter"] {
        let found = open(&home).doctor(Some(&home.path(place)), true).unwrap();
        assert_eq!(
            Vec::from_iter(found.iter().map(|it| english(&it.finding.message))),
            [
                "The index links to “docs/gone.md”, and there is no such file.",
                "The link [[gone]] leads nowhere: no note has that name, or it is archived."
            ]
        );
    }
}

#[test]
fn a_description_that_yaml_would_cut_is_offered_quotes() {
    let home = store(&[("MEMORY.md", "- [A](a.md)\n"), ("a.md", &fact("undo of change #77 and why"))]);
    let session = open(&home);
    let found = session.doctor(None, true).unwrap().remove(0);
    assert_eq!((found.finding.kind, found.finding.line), ("description-cut", Some(2)));
    session.apply(&Repairs(vec![Repair { finding: found.id, fix: found.remedies[0].fix.clone() }])).unwrap();
    assert_eq!(read(&home, "a.md"), fact("\"undo of change #77 and why\""));
    assert_eq!(findings(&home), [""; 0]);
}

#[test]
fn lowering_a_cap_below_an_index_warns() {
    let home = TestHome::with(&[(INDEX, &"x\n".repeat(40))]);
    home.write(".dsh/profiles/web/cordis.patch.yml", "- {id: engramory, config: {maxLines: 100}}\n");
    let warnings = |key, value: &str| {
        let change =
            Configure { profile: "web".into(), version: None, changes: [(key, value.into())].into() };
        let warnings = open(&home).plan(&change).unwrap().outcome.warnings;
        Vec::from_iter(warnings.iter().map(|warning| english(&warning.phrase())))
    };
    assert_eq!(warnings(SettingKey::MaxLines, "40"), [""; 0]);
    assert!(
        warnings(SettingKey::MaxLines, "39").concat().contains("has 40 lines, more than the new limit of 39")
    );
    assert!(
        warnings(SettingKey::MaxBytes, "79").concat().contains("has 80 bytes, more than the new limit of 79")
    );
}
