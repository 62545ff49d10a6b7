//! Conversations, written as Claude Code and Codex record them.

use std::path::{Path, PathBuf};

use jiff::Timestamp;
use memtend_core::agents::claude;
use serde_json::{Value, json};

/// One thing that happens in a conversation.
pub enum Event {
    Prompt(String),
    Reply(String),
    Read(PathBuf),
    Create { file: PathBuf, text: String },
    Append { file: PathBuf, text: String },
}

pub struct Conversation<'a> {
    pub id: &'a str,
    pub title: &'a str,
    /// Where the agent was started.
    pub folder: PathBuf,
    pub time: Timestamp,
    pub events: Vec<Event>,
}

impl Conversation<'_> {
    /// The transcript's path from the home, and its records.
    pub fn of_claude(&self, index: &Path) -> (String, Vec<Value>) {
        let loaded = json!({ "type": "instructions", "files": [{ "path": index }] });
        let mut turns = vec![json!({ "type": "attachment", "attachment": loaded })];
        for (number, event) in self.events.iter().enumerate() {
            let message =
                |role: &str, block: Value| json!({ "type": role, "message": { "content": [block] } });
            let text = |role, text: &str| vec![message(role, json!({ "type": "text", "text": text }))];
            let tool = |name: &str, input: Value, result: &str| {
                let id = format!("toolu_{number}");
                vec![
                    message(
                        "assistant",
                        json!({ "type": "tool_use", "id": id, "name": name, "input": input }),
                    ),
                    message("user", json!({ "type": "tool_result", "tool_use_id": id, "content": result })),
                ]
            };
            turns.extend(match event {
                Event::Prompt(words) => text("user", words),
                Event::Reply(words) => text("assistant", words),
                Event::Read(file) => tool("Read", json!({ "file_path": file }), ""),
                Event::Create { file, text } => {
                    tool("Write", json!({ "file_path": file, "content": text }), "File created successfully")
                }
                Event::Append { file, text } => tool(
                    "Edit",
                    json!({ "file_path": file, "new_string": text }),
                    "The file has been updated",
                ),
            });
        }
        let uuid = |number: usize| format!("{}-{number}", self.id);
        for (number, turn) in turns.iter_mut().enumerate() {
            turn["uuid"] = json!(uuid(number));
            turn["parentUuid"] = json!(number.checked_sub(1).map(uuid));
            turn["sessionId"] = json!(self.id);
            turn["cwd"] = json!(self.folder);
            turn["timestamp"] = json!(self.time);
        }
        turns.push(json!({ "type": "ai-title", "aiTitle": self.title }));
        let key = claude::key(&self.folder.to_string_lossy());
        (format!(".claude/projects/{key}/{}.jsonl", self.id), turns)
    }

    /// The same for Codex.
    pub fn of_codex(&self) -> (String, Vec<Value>) {
        let record =
            |kind: &str, payload: Value| json!({ "timestamp": self.time, "type": kind, "payload": payload });
        let mut records = vec![
            record("session_meta", json!({ "id": self.id, "cwd": self.folder, "source": "cli" })),
            record("event_msg", json!({ "type": "thread_name_updated", "thread_name": self.title })),
        ];
        for (number, event) in self.events.iter().enumerate() {
            let patch = |file: &Path, change: Value| json!({ "type": "patch_apply_end", "success": true, "changes": { file.to_string_lossy(): change } });
            let payload = match event {
                Event::Prompt(words) => json!({ "type": "user_message", "message": words }),
                Event::Reply(words) => json!({ "type": "agent_message", "message": words }),
                Event::Read(file) => json!({
                    "type": "exec_command_end", "call_id": format!("call_{number}"), "exit_code": 0,
                    "command": ["bash", "-lc", format!("cat '{}'", file.display())],
                }),
                Event::Create { file, text } => patch(file, json!({ "type": "add", "content": text })),
                Event::Append { file, text } => {
                    patch(file, json!({ "type": "update", "unified_diff": format!("+{text}") }))
                }
            };
            records.push(record("event_msg", payload));
        }
        let start = self.time.strftime("%Y/%m/%d/rollout-%Y-%m-%dT%H-%M-%S");
        (format!(".codex/sessions/{start}-{}.jsonl", self.id), records)
    }
}
