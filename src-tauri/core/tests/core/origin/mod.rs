//! Origins, uses and conversations.

mod agents;
mod changes;
mod indexing;
mod privacy;
mod prompts;
mod samples;
mod tools;
mod uses;

use memtend_core::Session;
use memtend_core::features::origin::{ConversationQuery, Explanation};
use memtend_core::model::Kind;
use serde_json::{Value, json};

use crate::support::{TestHome, find};

const MEMORY: &str = ".claude/projects/shop/memory";

/// A transcript of Claude Code's, written a record at a time. Each record is a second after the last.
struct Talk<'a> {
    home: &'a TestHome,
    id: &'a str,
    project: &'a str,
    start: jiff::Timestamp,
    records: i64,
}

impl<'a> Talk<'a> {
    fn new(home: &'a TestHome, id: &'a str) -> Self {
        Self { home, id, project: "shop", start: "2026-11-02T10:00:00Z".parse().unwrap(), records: 0 }
    }

    fn on(self, day: &str) -> Self {
        Self { start: format!("{day}T10:00:00Z").parse().unwrap(), ..self }
    }

    fn file(&self) -> String {
        format!(".claude/projects/{}/{}.jsonl", self.project, self.id)
    }

    fn record(&mut self, kind: &str, mut fields: Value) -> &mut Self {
        fields["type"] = json!(kind);
        fields["parentUuid"] = json!((self.records > 0).then(|| format!("u{}", self.records - 1)));
        fields["uuid"] = json!(format!("u{}", self.records));
        fields["timestamp"] = json!(self.start + jiff::SignedDuration::from_secs(self.records));
        fields["sessionId"] = json!(self.id);
        fields["cwd"] = json!(self.home.path(self.project));
        if self.records == 0 {
            self.home.write(self.file(), "");
        }
        self.records += 1;
        self.append(&format!("{fields}\n"))
    }

    /// In place, as the agent does.
    fn append(&mut self, text: &str) -> &mut Self {
        let mut file = std::fs::OpenOptions::new().append(true).open(self.home.path(self.file())).unwrap();
        std::io::Write::write_all(&mut file, text.as_bytes()).unwrap();
        self
    }

    fn ask(&mut self, text: &str) -> &mut Self {
        self.record("user", json!({ "message": { "content": text } }))
    }

    fn answer(&mut self, text: &str) -> &mut Self {
        self.record("assistant", json!({ "message": { "content": [{ "type": "text", "text": text }] } }))
    }

    fn tool(&mut self, name: &str, input: Value, result: Value) -> &mut Self {
        let id = format!("t{}", self.records);
        let content = result.as_str().unwrap_or("");
        let call = json!({ "type": "tool_use", "id": id, "name": name, "input": input });
        self.record("assistant", json!({ "message": { "content": [call] } }));
        let answer = json!({ "type": "tool_result", "tool_use_id": id, "content": content });
        self.record("user", json!({ "message": { "content": [answer] }, "toolUseResult": result }))
    }

    /// Writes a note, both on the disk and in the transcript.
    fn save(&mut self, name: &str, body: &str) -> &mut Self {
        let file = format!("{MEMORY}/{name}.md");
        let content = format!("---\nname: {name}\ndescription: About {name}\ntype: project\n---\n\n{body}\n");
        let kind = if self.home.path(&file).exists() { "update" } else { "create" };
        self.home.write(&file, &content);
        self.tool(
            "Write",
            json!({ "file_path": self.home.path(file), "content": content }),
            json!({ "type": kind }),
        )
    }
}

/// A transcript of Codex's, with an item each second.
fn rollout(home: &TestHome, items: &[Value]) {
    let record = |kind: &str, payload: Value, second: usize| {
        let time = format!("2026-11-02T10:00:{second:02}Z");
        format!("{}\n", json!({ "timestamp": time, "type": kind, "payload": payload }))
    };
    let mut text = record("session_meta", json!({ "id": "x", "cwd": home.path("shop") }), 0);
    for (item, second) in items.iter().zip(1..) {
        text += &record("event_msg", json!({ "type": "item_completed", "item": item }), second);
    }
    home.write(".codex/sessions/rollout-x.jsonl", text);
}

/// A new session, as a command would open, that has read the transcripts.
fn indexed(home: &TestHome) -> Session {
    let session = home.open();
    session.read_conversations(&|_| {}).unwrap();
    session
}

fn why(home: &TestHome, kind: Kind, words: &str) -> Explanation {
    let session = indexed(home);
    session.why(find(&session, kind, words).id).unwrap()
}

fn prompt(home: &TestHome, kind: Kind, words: &str) -> Option<String> {
    why(home, kind, words).origin?.prompt
}

/// The ids of the conversations that a search finds.
fn found(home: &TestHome, text: &str) -> Vec<String> {
    let query = ConversationQuery { text: text.into(), ..ConversationQuery::default() };
    let hits = indexed(home).search_conversations(&query).unwrap().hits;
    hits.into_iter().map(|hit| hit.conversation).collect()
}

fn cache_files(home: &TestHome) -> Vec<std::path::PathBuf> {
    let mut files = memtend_core::disk::children(&home.home().cache().join("conversations"));
    files.retain(|file| !file.ends_with("lock"));
    files
}
