//! dsh's session logs: `sessions/<key>/<id>/session.v<n>.jsonl.zstd`, in which its plugins' tools write memory.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

use super::Dsh;
use crate::agents::engramory::Engramory;
use crate::agents::evolve::Evolve;
use crate::disk;
use crate::engine::Survey;
use crate::engine::agent::conversations::{
    Bookmark, Conversations, Deed, Evidence, LineHash, LineReader, Recorder, Transcript, Turn, added_lines,
    line_hash, may_be_memory, parsed, text_of, without_tags,
};
use crate::model::{Result, Store};

impl Conversations for Dsh {
    fn places(&self, survey: &Survey) -> Vec<PathBuf> {
        super::homes(survey).iter().flat_map(|home| home.roots("session-persistence", "sessions")).collect()
    }

    /// A log that was converted to a newer format stays beside its copy.
    fn transcripts(&self, _place: &Path, within: &Path) -> Vec<Transcript> {
        let is_log =
            |name: &str| name.starts_with("session.") && name.trim_end_matches(".zstd").ends_with(".jsonl");
        let mut logs = Transcript::under(within, &[], is_log);
        logs.sort_by_cached_key(|log| {
            let format =
                disk::name(&log.path).split('.').find_map(|part| part.strip_prefix('v')?.parse::<u32>().ok());
            (log.path.with_file_name(""), std::cmp::Reverse((format, log.modified)))
        });
        logs.dedup_by(|older, newest| older.path.parent() == newest.path.parent());
        logs
    }

    fn read(
        &self,
        transcript: &Transcript,
        from: Option<Bookmark>,
        recorder: &mut dyn Recorder,
    ) -> Result<Option<Bookmark>> {
        Reader::default().read(&transcript.path, from, recorder)
    }

    fn may_use(&self, store: &Store, _file: &Path) -> bool {
        store.is_owned_by(self) || store.is_owned_by(&Evolve) || store.is_owned_by(&Engramory)
    }
}

/// An event, or the header that comes first.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Event<'a> {
    #[serde(rename = "type")]
    kind: &'a str,
    time: i64,
    #[serde(borrow)]
    data: Data<'a>,
    id: String,
    cwd: String,
    parent_session: Option<String>,
    origin: Option<&'a str>,
    is_seeded: bool,
}

/// An event's data, a message in it, or a block of a message.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Data<'a> {
    #[serde(rename = "type")]
    kind: &'a str,
    #[serde(borrow)]
    message: Option<&'a RawValue>,
    content: Option<&'a RawValue>,
    text: Option<&'a RawValue>,
    source: Option<&'a RawValue>,
    title: Option<String>,
    #[serde(alias = "toolCallId")]
    call_id: Option<&'a str>,
    name: Option<&'a str>,
    arguments: Option<&'a RawValue>,
    error: Option<&'a RawValue>,
    is_error: bool,
}

impl<'a> Data<'a> {
    fn blocks(&self) -> Vec<Data<'a>> {
        parsed(self.content).unwrap_or_default()
    }

    /// Without the model's reasoning, whose blocks have a text too.
    fn said(&self) -> String {
        let blocks = self.blocks();
        let texts: Vec<String> =
            blocks.iter().filter(|block| block.kind == "text").map(|block| text_of(block.text)).collect();
        if blocks.is_empty() { text_of(self.content) } else { texts.join("\n\n") }
    }
}

#[derive(Default, Serialize, Deserialize)]
struct Reader {
    is_subagent: bool,
    /// A fork begins with a copy of its parent, which is read there.
    is_in_seed: bool,
    turn: Option<Turn>,
    /// By the id of a call: what it will have done if it succeeds.
    calls: HashMap<String, Evidence>,
}

impl LineReader for Reader {
    fn line(&mut self, line: &str, recorder: &mut dyn Recorder) -> Option<()> {
        let event: Event = serde_json::from_str(line).ok()?;
        let time = Timestamp::from_millisecond(event.time).ok()?;
        let inner: Option<Data> = parsed(event.data.message);
        let message = inner.as_ref().unwrap_or(&event.data);
        match event.kind {
            "session" => {
                self.is_subagent = event.origin == Some("subagent");
                self.is_in_seed = event.is_seeded;
                let parent = event.parent_session.as_ref().filter(|_| self.is_subagent);
                recorder.identifies(parent.unwrap_or(&event.id), self.is_subagent);
                recorder.works_in(&event.cwd);
            }
            "session/end-seed" => self.is_in_seed = false,
            _ if self.is_in_seed => {}
            "session/title" => recorder.is_titled(event.data.title.as_ref()?),
            "turn/end" => {
                self.turn = None;
                self.calls.clear();
            }
            "user/message" | "system/message" => {
                let source: Value = parsed(message.source).unwrap_or_default();
                if event.kind == "system/message" || source["kind"] == "plugin" {
                    let lines = shown_lines(&message.said());
                    recorder.shows(Evidence { deed: Deed::Loaded, file: None, time, turn: None, lines });
                } else if self.is_subagent {
                    recorder.agent_says(time, &message.said());
                } else if source["kind"] == "user" {
                    self.turn = Some(recorder.person_says(time, &message.said()));
                }
            }
            "assistant/message" => recorder.agent_says(time, &message.said()),
            "tool/call" => {
                let name = event.data.name?;
                if name.starts_with("web_") {
                    recorder.reads_the_web(self.turn);
                }
                let (deed, file, lines) =
                    intended(name, &serde_json::from_str(&text_of(event.data.arguments)).ok()?)?;
                self.calls.insert(
                    event.data.call_id?.into(),
                    Evidence { deed, file, time, turn: self.turn, lines },
                );
            }
            "tool/result" => self.result(&event.data, message, time, recorder)?,
            _ => {}
        }
        Some(())
    }
}

impl Reader {
    fn result(
        &mut self,
        data: &Data,
        message: &Data,
        time: Timestamp,
        recorder: &mut dyn Recorder,
    ) -> Option<()> {
        let blocks = message.blocks();
        let result = blocks.iter().find(|block| block.kind == "tool-result").unwrap_or(message);
        let mut evidence = self.calls.remove(result.call_id.or(data.call_id)?)?;
        let answer = result.said();
        // Memory Evolve's tools refuse with an ordinary answer.
        let is_refused = serde_json::from_str::<Value>(&answer).is_ok_and(|answer| answer["ok"] == false);
        if data.error.is_some() || result.is_error || is_refused {
            return None;
        }
        if evidence.deed == Deed::Read && evidence.file.is_none() {
            evidence.lines = shown_lines(&answer);
        }
        recorder.shows(Evidence { time, ..evidence });
        Some(())
    }
}

fn intended(tool: &str, arguments: &Value) -> Option<(Deed, Option<String>, Vec<LineHash>)> {
    let first_of = |names: &[&str]| names.iter().find_map(|name| arguments[name].as_str()).unwrap_or("");
    let (deed, is_on_file) = match (tool, first_of(&["action", "command"])) {
        ("write", _) | ("str_replace_editor", "create") => (Deed::Created, true),
        ("edit", _) | ("str_replace_editor", "str_replace" | "insert") => (Deed::Changed, true),
        ("read", _) | ("str_replace_editor", "view") => (Deed::Read, true),
        ("memory", "add" | "replace") | ("memory_suggest", _) => (Deed::Changed, false),
        ("dtodo", "add" | "update") | ("skill_manage", "create" | "patch") => (Deed::Changed, false),
        ("memory", "list" | "expand") | ("skill_manage", "read") => (Deed::Read, false),
        _ => return None,
    };
    let file = first_of(&["file_path", "path"]);
    if is_on_file && !may_be_memory(file) {
        return None;
    }
    let written = first_of(&["content", "file_text", "new_string", "new_str", "body"]);
    let mut lines = added_lines(first_of(&["old_string", "old_str"]), written);
    for entry in arguments["entries"].as_array().into_iter().flatten() {
        lines.extend(added_lines("", entry.get("content").unwrap_or(entry).as_str().unwrap_or("")));
    }
    Some((deed, is_on_file.then(|| file.into()), lines))
}

/// Memory Evolve shows an entry behind its stamps and tags, so a line is also known without those.
fn shown_lines(text: &str) -> Vec<LineHash> {
    text.lines().flat_map(|line| [line, without_tags(line)]).filter_map(line_hash).collect()
}
