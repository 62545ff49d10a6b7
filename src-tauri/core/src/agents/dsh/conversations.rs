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
    Bookmark, Conversations, Deed, Evidence, LineReader, Recorder, Target, Transcript, Turn, added_lines,
    may_be_memory, memory_tools, parsed, text_of,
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
                    let lines = memory_tools::shown_lines(&message.said());
                    recorder.shows(Evidence::of_text(Deed::Loaded, Target::OwnMemory, lines, time));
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
                let arguments = serde_json::from_str(&text_of(event.data.arguments)).ok()?;
                let evidence = intended(name, &arguments, time)?;
                self.calls.insert(event.data.call_id?.into(), Evidence { turn: self.turn, ..evidence });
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
        let evidence = self.calls.remove(result.call_id.or(data.call_id)?)?;
        let answer = result.said();
        // Memory Evolve's tools refuse with an ordinary answer.
        let is_refused = serde_json::from_str::<Value>(&answer).is_ok_and(|answer| answer["ok"] == false);
        if data.error.is_some() || result.is_error || is_refused {
            return None;
        }
        recorder.shows(memory_tools::answered(evidence, time, || answer));
        Some(())
    }
}

fn intended(tool: &str, arguments: &Value, time: Timestamp) -> Option<Evidence> {
    if let Some(served) = tool.strip_prefix("mcp__") {
        return memory_tools::intended(served.rsplit("__").next()?, arguments, Target::Served, time);
    }
    let first_of = |names: &[&str]| names.iter().find_map(|name| arguments[name].as_str()).unwrap_or("");
    let deed = match (tool, first_of(&["command"])) {
        ("write", _) => Deed::Written,
        ("str_replace_editor", "create") => Deed::Created,
        ("edit", _) | ("str_replace_editor", "str_replace" | "insert") => Deed::Changed,
        ("read", _) | ("str_replace_editor", "view") => Deed::Read,
        _ => return memory_tools::intended(tool, arguments, Target::OwnMemory, time),
    };
    let file = first_of(&["file_path", "path"]);
    let written = first_of(&["content", "file_text", "new_string", "new_str"]);
    let lines = added_lines(first_of(&["old_string", "old_str"]), written);
    may_be_memory(file).then(|| Evidence { lines, ..Evidence::of(deed, file, time) })
}
