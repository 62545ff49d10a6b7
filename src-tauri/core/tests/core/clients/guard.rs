//! The hook guards the indexes that some agent loads, and no other file.

use memtend_core::agents::claude::hook;
use serde_json::json;

use crate::support::*;

/// Why writing 300 lines to a file is denied, if it is.
fn denial(home: &TestHome, file: &str, variables: &[(&str, &str)]) -> Option<String> {
    let write = json!({ "tool_name": "Write", "tool_input": { "file_path": home.path(file), "content": "line\n".repeat(300) } });
    let var = |name: &str| variables.iter().find(|(set, _)| *set == name).map(|(_, value)| value.to_string());
    let answer = hook::answer(&home.home(), &var, &write.to_string())?;
    Some(answer["hookSpecificOutput"]["permissionDecisionReason"].as_str().unwrap().into())
}

#[test]
fn a_repositorys_own_files_are_left_alone() {
    let home = TestHome::empty();
    for file in [
        "shop/docs/memory.md",
        "shop/MEMORY.md",
        "shop/memory/MEMORY.md",
        "projects/shop/memory/MEMORY.md",
        "shop/agent-memory/reviewer/MEMORY.md",
        "shop/.claude/agent-memory-notes/reviewer/MEMORY.md",
        ".claude/projects/-shop/memory/topics/MEMORY.md",
        ".dsh/.engramory-memory/archive/MEMORY.md",
        ".hermes/memories/MEMORY.md",
    ] {
        assert_eq!(denial(&home, file, &[]), None, "{file}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_note_called_memory_is_not_the_index_beside_it() {
    let home = TestHome::empty();
    assert_eq!(denial(&home, ".claude/projects/-shop/memory/memory.md", &[]), None);
    assert_eq!(denial(&home, ".dsh/.engramory-memory/memory.md", &[]), None);
}

#[test]
fn claude_codes_indexes_are_guarded_in_its_own_name() {
    let home = TestHome::empty();
    for file in [
        ".claude/projects/-shop/memory/MEMORY.md",
        ".claude/agent-memory/reviewer/MEMORY.md",
        "shop/.claude/agent-memory-local/reviewer/MEMORY.md",
    ] {
        assert!(denial(&home, file, &[]).unwrap().contains("Claude Code loads no more than 200"), "{file}");
    }
    assert!(denial(&home, "shop/.engramory-memory/MEMORY.md", &[]).unwrap().contains("300 lines"));
}

#[test]
fn a_folder_is_guarded_once_the_person_adds_it_as_a_store() {
    let home = TestHome::with(&[
        ("kept/MEMORY.md", "- [Kiln](kiln.md) — Heat\n"),
        ("kept/kiln.md", &note("kiln", "Hot.")),
    ]);
    assert_eq!(denial(&home, "kept/MEMORY.md", &[]), None);
    home.open().add_path(&home.path("kept")).unwrap();
    assert!(denial(&home, "kept/MEMORY.md", &[]).is_some());
    assert_eq!(denial(&home, "kept/drafts/MEMORY.md", &[]), None);
}

#[test]
fn engramorys_variables_ask_for_every_file_of_the_name() {
    let home = TestHome::empty();
    for variable in [("ENGRAMORY_HARD", "200"), ("ENGRAMORY_INDEX_NAME", "MEMORY.md")] {
        assert!(denial(&home, "shop/docs/memory.md", &[variable]).is_some());
        assert_eq!(denial(&home, FACTS, &[variable]), None);
    }
}
