//! Memory that is reached with a shell, a skill or Memtend's own server.

use memtend_core::features::origin::UseKind;

use super::*;

#[test]
fn a_note_that_a_shell_made_has_an_origin_and_one_that_it_wrote_over_has_none() {
    let home = TestHome::empty();
    let save = |name: &str, text: &str| {
        home.write(format!("{MEMORY}/{name}.md"), text);
        json!({ "command": format!("cat > ~/{MEMORY}/{name}.md <<'END'\n{text}\nEND") })
    };
    let read = |name: &str| json!({ "command": format!("cd ~/{MEMORY} && cat {name}.md") });
    Talk::new(&home, "a")
        .ask("Remember the kiln")
        .tool("Bash", save("kiln", "The kiln fires on Fridays."), json!({}))
        .ask("Tidy up")
        .tool("Bash", read("kiln"), json!({}))
        .tool("Bash", read("glaze"), json!({}))
        .tool("Bash", save("glaze", "The glaze needs cone six."), json!({}))
        .tool("Bash", save("clay", "The clay is stoneware."), json!({ "savedMemories": { "added": 0 } }));

    let kiln = why(&home, Kind::Note, "Fridays");
    assert_eq!((kiln.origin.unwrap().prompt.unwrap(), kiln.usage.read), ("Remember the kiln".into(), 1));
    for words in ["cone six", "stoneware"] {
        let older = why(&home, Kind::Note, words);
        assert_eq!((older.origin, older.changed.unwrap().prompt.unwrap()), (None, "Tidy up".into()));
    }
}

#[test]
fn codex_writes_and_reads_a_note_from_the_folder_that_its_command_ran_in() {
    const NOTES: &str = ".codex/memories/extensions/ad_hoc/notes";
    let home = TestHome::empty();
    home.write(format!("{NOTES}/tea.md"), "They drink oolong tea.\n");
    let folder = format!("file://{}", home.path(NOTES).display()).replace("ad_hoc", "ad%5Fhoc");
    let run = |script: &str, code: i32| json!({ "type": "CommandExecution", "id": script, "command": ["bash", "-lc", script], "cwd": folder, "exit_code": code });
    let ask = json!({ "type": "UserMessage", "content": "I like oolong" });
    rollout(
        &home,
        &[ask, run("cat tea.md", 1), run("echo They drink oolong tea. > tea.md", 0), run("nl tea.md", 0)],
    );

    let tea = why(&home, Kind::Document, "oolong");
    assert_eq!((tea.origin.unwrap().prompt.unwrap(), tea.usage.read), ("I like oolong".into(), 1));
}

#[test]
fn invoking_a_skill_is_reading_it() {
    let home = TestHome::with(&[(
        ".claude/skills/brew/SKILL.md",
        "---\nname: brew\ndescription: Tea\n---\nSteep it.\n",
    )]);
    let text =
        format!("Base directory for this skill: {}\n\nSteep it.", home.path(".claude/skills/brew").display());
    Talk::new(&home, "a")
        .ask(&text)
        .record("user", json!({ "isMeta": true, "message": { "content": text } }));
    assert_eq!(why(&home, Kind::Skill, "Steep").usage.read, 1);
}

#[test]
fn a_fact_that_another_servers_tool_was_given_has_no_origin_but_a_recalled_one_has_a_use() {
    let home =
        TestHome::with(&[(crate::support::FACTS, "[2026-11-02] Likes tea\n§\n[2026-11-02] Likes jam\n")]);
    Talk::new(&home, "a")
        .ask("I like tea")
        .tool("mcp__other__memory", json!({ "action": "add", "content": "Likes tea" }), json!("Done."))
        .tool("mcp__memtend__recall", json!({ "query": "jam" }), json!("- [memory 2026-11-02] Likes jam"));
    let result = json!({ "content": [{ "type": "text", "text": "- [2026-11-02] Likes jam" }] });
    rollout(
        &home,
        &[
            json!({ "type": "McpToolCall", "tool": "memory", "arguments": { "action": "list" }, "result": result }),
        ],
    );

    let tea = why(&home, Kind::Fact, "tea");
    assert_eq!((tea.origin, tea.uses), (None, vec![]));
    let uses = why(&home, Kind::Fact, "jam").uses;
    let uses: Vec<_> = uses.iter().map(|one| (&*one.agent, one.how)).collect();
    assert_eq!(uses, [("Codex", UseKind::Read), ("Claude Code", UseKind::Read)]);
}
