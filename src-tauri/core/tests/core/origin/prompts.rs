//! Telling the person's words from what programs put around them.

use super::*;

fn title(home: &TestHome, words: &str) -> String {
    let query = ConversationQuery { text: words.into(), ..ConversationQuery::default() };
    indexed(home).search_conversations(&query).unwrap().hits.remove(0).title
}

#[test]
fn reminders_before_a_prompt_are_not_part_of_it() {
    let home = TestHome::empty();
    let reminder = "<system-reminder>You are in a worktree.</system-reminder>\n";
    Talk::new(&home, "a")
        .ask(&format!("{reminder}{reminder}Remember the kiln"))
        .save("kiln", "The kiln fires on Fridays.")
        .ask(reminder)
        .save("glaze", "The glaze needs cone six.");
    assert_eq!(prompt(&home, Kind::Note, "Fridays").unwrap(), "Remember the kiln");
    assert_eq!((prompt(&home, Kind::Note, "cone six"), found(&home, "worktree")), (None, vec![]));
}

#[test]
fn what_codexs_editor_adds_to_a_prompt_is_not_part_of_it() {
    let home = TestHome::empty();
    let text = "# Context from my IDE setup:\n\n## Active file: till.rs\n\n## My request for Codex:\nI like oolong\n";
    rollout(&home, &[json!({ "type": "UserMessage", "content": text })]);
    assert_eq!((title(&home, "oolong"), found(&home, "till")), ("I like oolong".into(), vec![]));
}

#[test]
fn an_untitled_conversation_goes_by_its_first_request() {
    let home = TestHome::empty();
    Talk::new(&home, "a")
        .ask("<command-name>/clear</command-name>")
        .ask("Fix the\nkiln")
        .ask("And the wheel");
    Talk::new(&home, "b")
        .record("user", json!({ "isSidechain": true, "message": { "content": "Survey the glazes" } }))
        .record("assistant", json!({ "isSidechain": true, "message": { "content": "One is celadon" } }));
    assert_eq!([title(&home, "wheel"), title(&home, "celadon")], ["Fix the kiln", "Survey the glazes"]);
}

#[test]
fn invisible_characters_of_a_prompt_are_spelled_out_even_once_its_transcript_has_gone() {
    let home = TestHome::empty();
    let mut talk = Talk::new(&home, "a");
    talk.ask("Remember \u{202e}the kiln").save("kiln", "The kiln fires on Fridays.");
    assert_eq!(prompt(&home, Kind::Note, "Fridays").unwrap(), "Remember ⟨U+202E⟩the kiln");
    home.remove(talk.file());
    assert_eq!(prompt(&home, Kind::Note, "Fridays").unwrap(), "Remember ⟨U+202E⟩the kiln");
}
