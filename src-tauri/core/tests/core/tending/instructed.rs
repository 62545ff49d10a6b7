//! A note that the project's instruction files lead to needs no line in an index.

use memtend_core::disk;
use memtend_core::model::Severity;

use super::fixing::fix_all;
use super::{claude_note, open};
use crate::support::*;

const NO_NOTES: [&str; 0] = [];

/// A project whose memory, in Claude Code's own folder, has three unlisted notes. Gives that folder too.
fn shop(files: &[(&str, &str)]) -> (TestHome, String) {
    let home = TestHome::with(&[("shop/.git/HEAD", "ref: refs/heads/main\n")]);
    let project = home.path("shop").to_string_lossy().into_owned();
    let key = project.replace(|c: char| !c.is_ascii_alphanumeric(), "-");
    home.write(
        format!(".claude/projects/{key}/a.jsonl"),
        format!("{}\n", serde_json::json!({ "cwd": project })),
    );
    let memory = format!(".claude/projects/{key}/memory");
    home.write(format!("{memory}/MEMORY.md"), "- A fact\n");
    for name in ["clay", "kiln", "tools/wheel"] {
        home.write(format!("{memory}/{name}.md"), claude_note("project", "2026-01-01", "A thing", "Words."));
    }
    for (name, text) in files {
        home.write(format!("shop/{name}"), text);
    }
    (home, memory)
}

/// The files that have a finding about the index, sorted.
fn unreached(home: &TestHome) -> Vec<String> {
    let mut all = open(home).doctor(None, true).unwrap();
    all.retain(|it| matches!(it.finding.kind, "orphan" | "not-indexed" | "no-index"));
    let mut names = Vec::from_iter(all.iter().map(|it| disk::name(&it.finding.path).to_owned()));
    names.sort();
    names
}

#[test]
fn a_note_that_is_named_linked_or_imported_is_no_orphan_and_gets_no_fix() {
    for file in [
        ("CLAUDE.md", "Read `.claude/memory/clay.md` first."),
        ("AGENTS.md", "\u{feff}See [clay](memory/clay.md).\r\n"),
        (".claude/CLAUDE.md", "@memory/clay.md"),
        ("CLAUDE.local.md", "先读clay.md里的内容。"),
        ("CLAUDE.md", "See **~/.claude/projects/<project>/memory/cl*.md**"),
        ("CLAUDE.md", "See ~/.claude/projects/.../memory/clay.md"),
        (".claude/rules/pots/firing.md", "See ~/.claude/…/memory/clay.md"),
        (".claude/skills/throw/SKILL.md", "Read `memory/clay.md` first."),
        (".claude/commands/throw.md", "Read clay.md first."),
        (".claude/agents/thrower.md", "Read .claude/memory/clay.md first."),
    ] {
        let (home, memory) = shop(&[file]);
        assert_eq!(unreached(&home), ["kiln.md", "wheel.md"], "{file:?}");
        assert_eq!(fix_all(&home), 2);
        assert!(!home.read(format!("{memory}/MEMORY.md")).contains("clay"));
    }
}

#[test]
fn a_subfolder_leads_to_the_notes_in_it() {
    assert_eq!(unreached(&shop(&[("CLAUDE.md", "Read memory/tools/.")]).0), ["clay.md", "kiln.md"]);
}

fn orphans(home: &TestHome) -> Vec<Severity> {
    let all = open(home).doctor(None, true).unwrap();
    all.iter().filter(|it| it.finding.kind == "orphan").map(|it| it.finding.severity).collect()
}

#[test]
fn naming_the_whole_store_makes_its_orphans_worth_knowing() {
    assert_eq!(orphans(&shop(&[]).0), [Severity::Issue; 3]);
    for text in ["Notes are in `.claude/memory/`.", "~/.claude/projects/.../memory/", "Read memory/*.md"] {
        let (home, _) = shop(&[("CLAUDE.md", text)]);
        assert_eq!((orphans(&home), fix_all(&home)), (vec![Severity::Info; 3], 0), "{text}");
    }
}

#[test]
fn a_subagents_own_file_spares_no_note_by_saying_where_its_memory_is() {
    let (home, memory) = shop(&[
        (".claude/agents/potter.md", "Your memory is in `.claude/agent-memory/potter/`."),
        (".claude/agent-memory/potter/MEMORY.md", "- A fact\n"),
        (".claude/agent-memory/potter/glaze.md", "Celadon."),
    ]);
    home.write(format!("{memory}/MEMORY.md"), "See clay.md, kiln.md and wheel.md.\n");
    assert_eq!(orphans(&home), [Severity::Issue]);
}

#[test]
fn a_personal_skill_leads_to_a_note_and_a_skills_own_file_does_not() {
    let (home, _) =
        shop(&[(".claude/skills/fire/SKILL.md", "See kiln.md."), (".claude/skills/fire/kiln.md", "Cones.")]);
    home.write(".claude/skills/throw/SKILL.md", "Read ~/.claude/projects/*/memory/clay.md.");
    assert_eq!(unreached(&home), ["kiln.md", "wheel.md"]);
}

#[test]
fn imports_and_hub_notes_are_followed() {
    let (home, memory) = shop(&[("CLAUDE.md", "@docs/a.md"), ("docs/a.md", "@../CLAUDE.md and `clay.md`")]);
    home.append(&format!("{memory}/clay.md"), "- [Kiln](kiln.md)\n");
    assert_eq!(unreached(&home), ["wheel.md"]);
}

#[test]
fn other_files_and_folders_of_a_like_name_lead_nowhere() {
    let text = "Keep memory low: `src/memory/`, `memory/`, docs/clay.md, kiln.md, .claude/memory/MEMORY.md, \
        ~/.claude/projects/-other/memory/ <!-- wheel.md -->";
    let (home, _) = shop(&[("CLAUDE.md", text), ("kiln.md", "The project's own."), ("memory/heap.c", "")]);
    assert_eq!(unreached(&home), ["clay.md", "kiln.md", "wheel.md"]);
}

#[test]
fn an_index_is_needed_only_for_notes_that_nothing_leads_to() {
    let (home, memory) = shop(&[("CLAUDE.md", "Read clay.md and kiln.md.")]);
    home.remove(format!("{memory}/MEMORY.md"));
    assert_eq!(unreached(&home), ["MEMORY.md"]);
    home.append("shop/CLAUDE.md", " Then wheel.md.");
    assert_eq!(unreached(&home), NO_NOTES);
}

#[test]
fn a_store_in_a_checkout_goes_by_the_checkouts_instructions() {
    let home = TestHome::with(&[
        ("shop/.git/HEAD", "ref: refs/heads/main\n"),
        ("shop/CLAUDE.md", "@.claude/memory/clay.md"),
        ("shop/.claude/memory/MEMORY.md", "- A fact\n"),
        ("shop/.claude/memory/clay.md", "Stoneware."),
        ("shop/.claude/memory/kiln.md", "Cone six."),
    ]);
    let all = open(&home).doctor(Some(&home.path("shop/.claude/memory")), true).unwrap();
    let orphans = all.iter().filter(|it| it.finding.kind == "orphan");
    assert_eq!(Vec::from_iter(orphans.map(|it| disk::name(&it.finding.path))), ["kiln.md"]);
}

#[test]
fn engramory_still_wants_every_note_in_its_index() {
    let home = TestHome::with(&[(".git/HEAD", ""), ("AGENTS.md", "Read a.md."), (INDEX, "# Index\n")]);
    home.write(format!("{NOTES}/a.md"), note("a", "A"));
    assert_eq!(unreached(&home), ["a.md"]);
}

#[test]
fn global_instructions_lead_only_to_the_notes_that_they_name() {
    let (home, memory) = shop(&[]);
    home.write(".claude/CLAUDE.md", format!("Notes go in `memory/`.\n- [Clay](~/{memory}/clay.md)\n"));
    assert_eq!(unreached(&home), ["kiln.md", "wheel.md"]);
    assert_eq!(fix_all(&home), 2);
}
