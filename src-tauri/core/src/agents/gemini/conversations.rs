//! Gemini CLI's chats: `tmp/<slug>/chats/session-….jsonl`, with its subagents' in folders beside them.
//!
//! A later record can replace or drop an earlier one, so a chat is read to its end before any of it is told.

use std::collections::HashMap;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::Gemini;
use crate::disk::{self, lines, platform};
use crate::engine::Survey;
use crate::engine::agent::conversations::{
    Bookmark, Conversations, Deed, Evidence, Recorder, Target, Transcript, added_lines, may_be_memory,
    parsed, text_of,
};
use crate::model::{At, Result, Store};

const USUAL_DAYS_KEPT: u32 = 30;
/// Gemini CLI records these under the person's name, though nobody said them.
const NOT_SAID: &[&str] = &["<session_context>", "<hook_context>", "<state_snapshot>"];

impl Conversations for Gemini {
    fn places(&self, survey: &Survey) -> Vec<PathBuf> {
        survey.homes_of(self).iter().map(|home| home.join("tmp")).collect()
    }

    fn transcripts(&self, place: &Path, within: &Path) -> Vec<Transcript> {
        let is_chat = |name: &str| name.ends_with(".jsonl") || name.ends_with(".json");
        let mut chats = Transcript::under(within, &["memory", "tool-outputs", "checkpoints", "bin"], is_chat);
        chats.retain(|chat| {
            let is_in_chats = disk::below(&chat.path, place).and_then(|below| below.iter().nth(1))
                == Some("chats".as_ref());
            // A chat in the older format stays beside its converted copy.
            let is_converted =
                disk::name(&chat.path).ends_with(".json") && chat.path.with_extension("jsonl").exists();
            is_in_chats && !is_converted
        });
        chats
    }

    fn read(
        &self,
        transcript: &Transcript,
        _from: Option<Bookmark>,
        recorder: &mut dyn Recorder,
    ) -> Result<Option<Bookmark>> {
        let path = &transcript.path;
        let Some(chats) = path.ancestors().find(|folder| folder.ends_with("chats")) else { return Ok(None) };
        recorder.works_in(&project_folder(&chats.with_file_name("")).unwrap_or_default());
        let mut chat = Chat::default();
        if disk::name(path).ends_with(".json") {
            let file = BufReader::new(platform::open_without_waiting(path).at(path)?);
            chat.apply(serde_json::from_reader(file).unwrap_or_default());
        } else {
            lines::read(path, None, &mut |line| {
                chat.apply(serde_json::from_str(line).unwrap_or_default());
                recorder.advances(line.len())
            })?;
        }
        let parent = path.parent().filter(|folder| *folder != chats).map(disk::name);
        recorder.identifies(parent.unwrap_or(&chat.id), parent.is_some());
        chat.tell(parent.is_some(), recorder);
        Ok(None)
    }

    fn may_use(&self, store: &Store, file: &Path) -> bool {
        store.is_owned_by(self) || file.ends_with("GEMINI.md")
    }

    fn resume_command(&self) -> Option<&'static str> {
        Some("gemini --resume")
    }

    fn days_kept(&self, place: &Path) -> Option<u32> {
        let retention =
            disk::json_hint(&place.with_file_name("settings.json"))["general"]["sessionRetention"].take();
        if retention["enabled"] == false {
            return None;
        }
        let Some(age) = retention["maxAge"].as_str() else { return Some(USUAL_DAYS_KEPT) };
        let hours = [('h', 1), ('d', 24), ('w', 7 * 24), ('m', 30 * 24)]
            .into_iter()
            .find_map(|(unit, hours)| age.strip_suffix(unit)?.parse::<u32>().ok()?.checked_mul(hours))?;
        Some(hours.div_ceil(24))
    }
}

fn project_folder(slug: &Path) -> Option<String> {
    if let Some(folder) = disk::hint(&slug.join(".project_root")) {
        return Some(folder.trim().into());
    }
    let list = disk::json_hint(&slug.parent()?.with_file_name("projects.json"));
    let (folder, _) = list["projects"].as_object()?.iter().find(|(_, name)| *name == disk::name(slug))?;
    Some(folder.clone())
}

/// A header, a message or a change to either. The older format is one header with all its messages.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Record {
    session_id: Option<String>,
    summary: Option<String>,
    messages: Option<Vec<Record>>,
    #[serde(rename = "$set")]
    set: Option<Box<Record>>,
    #[serde(rename = "$rewindTo")]
    rewind_to: Option<String>,
    id: Option<String>,
    timestamp: Option<Timestamp>,
    #[serde(rename = "type")]
    kind: String,
    content: Option<Box<RawValue>>,
    display_content: Option<Box<RawValue>>,
    tool_calls: Vec<ToolCall>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct ToolCall {
    name: String,
    args: Option<Box<RawValue>>,
    status: String,
    timestamp: Option<Timestamp>,
    result_display: Option<Box<RawValue>>,
}

impl ToolCall {
    fn evidence(&self, time: Timestamp) -> Option<Evidence> {
        if self.status != "success"
            || !matches!(&*self.name, "write_file" | "replace" | "read_file" | "save_memory")
        {
            return None;
        }
        let time = self.timestamp.unwrap_or(time);
        let arguments: Value = parsed(self.args.as_deref())?;
        let argument = |name: &str| arguments[name].as_str();
        if self.name == "save_memory" {
            let lines = added_lines("", argument("fact")?);
            return Some(Evidence::of_text(Deed::Changed, Target::OwnMemory, lines, time));
        }
        let file = argument("file_path").or(argument("absolute_path")).filter(|file| may_be_memory(file))?;
        if self.name == "read_file" {
            return Some(Evidence::of(Deed::Read, file, time));
        }
        let shown: Value = parsed(self.result_display.as_deref()).unwrap_or_default();
        let before = shown["originalContent"].as_str().or(argument("old_string")).unwrap_or("");
        let after = shown["newContent"].as_str().or(argument("new_string")).or(argument("content"))?;
        let deed = match (before.is_empty(), shown.is_object()) {
            (false, _) => Deed::Changed,
            (true, true) => Deed::Created,
            (true, false) => Deed::Written,
        };
        Some(Evidence { lines: added_lines(before, after), ..Evidence::of(deed, file, time) })
    }
}

struct Message {
    is_prompt: bool,
    time: Timestamp,
    text: String,
    reads_the_web: bool,
    evidence: Vec<Evidence>,
    is_dropped: bool,
}

#[derive(Default)]
struct Chat {
    id: String,
    title: String,
    messages: Vec<Message>,
    places: HashMap<String, usize>,
}

impl Chat {
    fn apply(&mut self, mut record: Record) {
        if let Some(set) = record.set.take() {
            return self.apply(*set);
        }
        if let Some(id) = record.session_id.take() {
            self.id = id;
        }
        if let Some(title) = record.summary.take() {
            self.title = title;
        }
        if let Some(&from) = record.rewind_to.as_ref().and_then(|id| self.places.get(id)) {
            self.drop_from(from);
        }
        if let Some(messages) = record.messages.take() {
            self.drop_from(0);
            for message in messages {
                self.put(message);
            }
        }
        self.put(record);
    }

    fn drop_from(&mut self, first: usize) {
        for message in &mut self.messages[first..] {
            message.is_dropped = true;
        }
    }

    fn put(&mut self, record: Record) {
        let (Some(id), Some(time), "user" | "gemini") = (record.id, record.timestamp, &*record.kind) else {
            return;
        };
        let text = text_of(record.display_content.or(record.content).as_deref());
        let is_prompt = record.kind == "user";
        // A tool's answer is recorded as the person's too, with no text.
        if is_prompt && (text.is_empty() || NOT_SAID.iter().any(|start| text.trim_start().starts_with(start)))
        {
            return;
        }
        let calls = &record.tool_calls;
        let message = Message {
            is_prompt,
            time,
            text,
            reads_the_web: calls.iter().any(|call| matches!(&*call.name, "web_fetch" | "google_web_search")),
            evidence: calls.iter().filter_map(|call| call.evidence(time)).collect(),
            is_dropped: false,
        };
        match self.places.get(&id) {
            Some(&place) => self.messages[place] = message,
            None => {
                self.places.insert(id, self.messages.len());
                self.messages.push(message);
            }
        }
    }

    fn tell(&self, is_subagent: bool, recorder: &mut dyn Recorder) {
        recorder.is_titled(&self.title);
        for messages in self.messages.chunk_by(|_, next| !next.is_prompt) {
            // What a dropped turn wrote may still be on disk, so such a turn stays.
            let has_written = messages
                .iter()
                .flat_map(|message| &message.evidence)
                .any(|evidence| evidence.deed.is_write());
            let mut turn = None;
            for message in messages.iter().filter(|message| has_written || !message.is_dropped) {
                if message.is_prompt && !is_subagent {
                    turn = Some(recorder.person_says(message.time, &message.text));
                } else {
                    recorder.agent_says(message.time, &message.text);
                }
                for evidence in &message.evidence {
                    recorder.shows(Evidence { turn, ..evidence.clone() });
                }
                if message.reads_the_web {
                    recorder.reads_the_web(turn);
                }
            }
        }
    }
}
