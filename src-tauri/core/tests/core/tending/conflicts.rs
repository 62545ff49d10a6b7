//! Conflict copies and merge markers.

use std::path::{Path, PathBuf};

use memtend_core::text::conflicts::{first_marker, original_of};

use super::fixing::{findings, fix_all};
use super::{read, store};
use crate::support::*;

#[test]
fn each_tools_copies_are_known_and_ordinary_names_are_not() {
    let original = |name: &str, exists: bool| original_of(Path::new(name), |_| exists);
    for name in [
        "plan (conflicted copy).md",
        "plan (Mira's conflicted copy 2026-01-02).md",
        "plan (conflicted copy 2026-01-02 093000).md",
        "plan (阿禾的冲突副本 2026-01-02).md",
        "plan.sync-conflict-20260102-093000-ABC1234.md",
        "plan_conflict-20260102-093000.md",
        "plan_BACKUP_4121.md",
        "plan.md.orig",
    ] {
        assert_eq!(original(name, false), Some(PathBuf::from("plan.md")), "{name}");
    }
    for name in ["plan 2.md", "plan (1).md", "plan copy.md", "plan - Copy.md", "plan-DESKTOP-A1B2C3.md"] {
        assert_eq!([original(name, true), original(name, false)], [Some("plan.md".into()), None], "{name}");
    }
    for name in
        ["plan.md", "plan-2.md", "merge-conflict-rules.md", "git (conflict resolution).md", "Plan 2026.md"]
    {
        assert_eq!(original(name, true), None, "{name}");
    }
}

#[test]
fn markers_count_unless_they_are_quoted() {
    let merge = "<<<<<<< HEAD\r\nours\r\n=======\r\ntheirs\r\n>>>>>>> main\r\n";
    assert_eq!(first_marker(&format!("Intro\r\n{merge}")), Some(2));
    assert_eq!(first_marker(&format!("```\n{merge}```\nGrep for `<<<<<<<`.")), None);
}

#[test]
fn a_conflict_copy_is_reported_and_never_listed() {
    let index = "- [Kiln](kiln.md)\n- [Plan](plan.md)\n- [Its second part](plan%202.md)\n";
    let home = store(&[
        ("MEMORY.md", index),
        ("MEMORY (conflicted copy).md", "- [Kiln](kiln.md)\n- [Other](other.md)\n"),
        ("MEMORY.md.orig", index),
        ("kiln.md", "The kiln fires on Sundays."),
        ("kiln 2.md", "The kiln fires on Mondays."),
        ("plan.md", "Build a shed."),
        ("plan 2.md", "Build a shed."),
    ]);
    home.write(FACTS, "Likes tea\n");
    home.write(".dsh/memories/MEMORY.sync-conflict-20260102-093000-ABC1234.md", "Likes coffee\n");
    assert_eq!(
        findings(&home),
        [
            "conflict-copy MEMORY (conflicted copy).md",
            "conflict-copy MEMORY.md.orig",
            "conflict-copy MEMORY.sync-conflict-20260102-093000-ABC1234.md",
            "conflict-copy kiln 2.md",
        ]
    );
    assert_eq!((fix_all(&home), read(&home, "MEMORY.md").as_str()), (0, index));
}

#[test]
fn an_unresolved_merge_is_reported_and_its_file_is_not_fixed() {
    let merge = |ours: &str, theirs: &str| format!("<<<<<<< HEAD\n{ours}\n=======\n{theirs}\n>>>>>>> main\n");
    let home = store(&[
        ("MEMORY.md", &merge("- [A](a.md)", "- [A](a.md)")),
        ("a.md", &format!("---\n{}---\nText.", merge("description: x", "description: y"))),
        ("b.md", "Unlisted."),
    ]);
    home.write(FACTS, merge("Likes tea", "Likes coffee"));
    let found = findings(&home);
    assert_eq!(
        found[..3],
        ["conflict-markers MEMORY.md", "conflict-markers MEMORY.md", "conflict-markers a.md"]
    );
    assert_eq!(fix_all(&home), 0);
}
