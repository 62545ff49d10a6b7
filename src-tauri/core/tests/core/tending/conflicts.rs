//! Conflict copies and merge markers.

use std::path::{Path, PathBuf};

use memtend_core::format::conflicts::{first_marker, original_of};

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
