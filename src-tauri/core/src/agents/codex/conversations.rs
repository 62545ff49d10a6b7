//! Codex's rollouts: `sessions/YYYY/MM/DD/rollout-<start>-<thread>.jsonl`, perhaps archived or compressed.
//!
//! A rollout has most things twice: as the model saw them, and as events for the person. The events are read,
//! since only they tell a prompt from instructions and a patch that applied from one that did not.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use percent_encoding::percent_decode_str;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

use super::Codex;
use crate::disk;
use crate::engine::Survey;
use crate::engine::agent::conversations::{
    Bookmark, Conversations, Deed, Evidence, LineHash, LineReader, Recorder, Target, Transcript, Turn,
    added_by_diff, added_lines, line_hash, may_be_memory, memory_tools, parsed, shell, text_of,
};
use crate::model::{Result, Store};

const MEMORY_FOLDERS: [&str; 2] = ["memories", "memories_v2"];
const CITATIONS: &str = "<oai-mem-citation>";
/// Of what one command prints. Codex passes far fewer on to the model.
const MOST_LINES_SEEN: u64 = 10_000;
/// Codex's editor extension and app put the open files and the selection before this, and the person's words after it.
const REQUEST: &str = "## My request for Codex:";

impl Conversations for Codex {
    fn places(&self, survey: &Survey) -> Vec<PathBuf> {
        let homes = survey.homes_of(self).iter();
        homes.flat_map(|home| [home.join("sessions"), home.join("archived_sessions")]).collect()
    }

    fn transcripts(&self, _place: &Path, within: &Path) -> Vec<Transcript> {
        let is_rollout = |name: &str| {
            name.starts_with("rollout-") && (name.ends_with(".jsonl") || name.ends_with(".jsonl.zst"))
        };
        let mut rollouts = Transcript::under(within, &[], is_rollout);
        // While a file is being compressed or taken up again, it is there in both forms.
        rollouts.retain(|rollout| {
            !disk::name(&rollout.path).ends_with(".zst") || !rollout.path.with_extension("").exists()
        });
        rollouts
    }

    fn read(
        &self,
        transcript: &Transcript,
        from: Option<Bookmark>,
        recorder: &mut dyn Recorder,
    ) -> Result<Option<Bookmark>> {
        let is_sessions =
            |folder: &&Path| folder.ends_with("sessions") || folder.ends_with("archived_sessions");
        let sessions = transcript.path.ancestors().find(is_sessions).unwrap_or(&transcript.path);
        let reader = Reader { memories: sessions.with_file_name("memories"), ..Reader::default() };
        reader.read(&transcript.path, from, recorder)
    }

    fn may_use(&self, store: &Store, file: &Path) -> bool {
        store.is_owned_by(self) || disk::name(file).starts_with("AGENTS.")
    }

    fn resume_command(&self) -> Option<&'static str> {
        Some("codex resume")
    }

    fn sources(&self, file: &Path) -> Vec<(u32, String)> {
        super::sources::threads_of_lines(file)
    }
}

#[derive(Deserialize)]
struct Record<'a> {
    timestamp: &'a str,
    #[serde(rename = "type")]
    kind: &'a str,
    #[serde(borrow)]
    payload: Payload<'a>,
}

/// The fields of every sort of payload, and of the items in them, which share most names.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Payload<'a> {
    #[serde(rename = "type")]
    kind: &'a str,
    #[serde(borrow)]
    item: Option<Box<Payload<'a>>>,
    id: Option<&'a RawValue>,
    cwd: Option<&'a RawValue>,
    source: Option<&'a RawValue>,
    role: Option<&'a str>,
    #[serde(alias = "message")]
    content: Option<&'a RawValue>,
    thread_name: Option<String>,
    memory_citation: Option<&'a RawValue>,
    status: Option<&'a RawValue>,
    success: Option<bool>,
    changes: Option<&'a RawValue>,
    command: Option<&'a RawValue>,
    exit_code: Option<i64>,
    aggregated_output: Option<&'a RawValue>,
    name: Option<&'a str>,
    call_id: Option<&'a str>,
    arguments: Option<&'a RawValue>,
    output: Option<&'a RawValue>,
    tool: Option<&'a str>,
    invocation: Option<Box<Payload<'a>>>,
    result: Option<&'a RawValue>,
}

/// A call of a tool that may touch memory. In older rollouts no event follows it, but only its output.
#[derive(Serialize, Deserialize)]
struct Call {
    id: String,
    name: String,
    arguments: Value,
}

#[derive(Default, Serialize, Deserialize)]
struct Reader {
    memories: PathBuf,
    is_identified: bool,
    is_subagent: bool,
    turn: Option<Turn>,
    calls: Vec<Call>,
    /// The numbered lines of memory that this turn has seen. A citation gives a line's number as it was that day.
    seen: HashMap<String, BTreeSet<(u64, LineHash)>>,
}

impl LineReader for Reader {
    fn line(&mut self, line: &str, recorder: &mut dyn Recorder) -> Option<()> {
        let Ok(Record { timestamp, kind, mut payload }) = serde_json::from_str(line) else { return None };
        let time = timestamp.parse().ok()?;
        if let Some(item) = payload.item.take().filter(|_| payload.kind == "item_completed") {
            payload = *item;
        }
        match (kind, payload.kind) {
            ("session_meta", _) => self.header(&payload, recorder),
            ("turn_context", _) => recorder.works_in(&text_of(payload.cwd)),
            ("event_msg", "task_started") => {
                self.turn = None;
                self.calls.clear();
                self.seen.clear();
            }
            ("event_msg", "thread_name_updated") => recorder.is_titled(&payload.thread_name?),
            ("event_msg", "UserMessage" | "user_message") if self.is_subagent => {
                recorder.agent_says(time, &text_of(payload.content));
            }
            ("event_msg", "UserMessage" | "user_message") => {
                self.turn = Some(recorder.person_says(time, typed(&text_of(payload.content))));
            }
            ("event_msg", "AgentMessage" | "agent_message") => self.reply(&payload, time, recorder),
            ("event_msg", "FileChange" | "patch_apply_end") => self.patch(&payload, time, recorder),
            ("event_msg", "CommandExecution" | "exec_command_end") => {
                let id: String = payload.call_id.map(String::from).or_else(|| parsed(payload.id))?;
                self.calls.retain(|call| call.id != id);
                let words: Vec<String> = parsed(payload.command)?;
                let script = words.last().filter(|script| shell::may_touch_memory(script))?;
                if payload.exit_code == Some(0) {
                    let folder = folder_of(&text_of(payload.cwd));
                    self.command(script, &folder, &text_of(payload.aggregated_output), time, recorder);
                }
            }
            ("event_msg", "McpToolCall" | "mcp_tool_call_end") => self.served(&payload, time, recorder)?,
            ("event_msg", "WebSearch" | "web_search_end") | ("response_item", "web_search_call") => {
                recorder.reads_the_web(self.turn);
            }
            ("response_item", "message") if payload.role != Some("assistant") => {
                self.instructions(&payload, time, recorder);
            }
            ("response_item", "function_call") => self.call(&payload)?,
            ("response_item", "function_call_output") => self.output(&payload, time, recorder)?,
            _ => {}
        }
        Some(())
    }
}

impl Reader {
    /// A fork repeats its parent's header after its own.
    fn header(&mut self, header: &Payload, recorder: &mut dyn Recorder) {
        if !std::mem::replace(&mut self.is_identified, true) {
            let source: Value = parsed(header.source).unwrap_or_default();
            let parent = source["subagent"]["thread_spawn"]["parent_thread_id"].as_str();
            self.is_subagent = !source["subagent"].is_null();
            recorder.identifies(parent.unwrap_or(&text_of(header.id)), self.is_subagent);
        }
        recorder.works_in(&text_of(header.cwd));
    }

    fn show(
        &self,
        deed: Deed,
        file: &str,
        lines: Vec<LineHash>,
        time: Timestamp,
        recorder: &mut dyn Recorder,
    ) {
        recorder.shows(Evidence { turn: self.turn, lines, ..Evidence::of(deed, file, time) });
    }

    fn in_memories(&self, name: &str) -> String {
        self.memories.join(name).to_string_lossy().into()
    }

    fn instructions(&self, message: &Payload, time: Timestamp, recorder: &mut dyn Recorder) {
        let text = text_of(message.content);
        if message.role == Some("developer")
            && let Some((_, rest)) = text.split_once("MEMORY_SUMMARY BEGINS")
            && let Some((summary, _)) = rest.split_once("MEMORY_SUMMARY ENDS")
        {
            let lines = summary.lines().flat_map(hashes_of).collect();
            self.show(Deed::Loaded, &self.in_memories("memory_summary.md"), lines, time, recorder);
        } else if text.starts_with("# AGENTS.md instructions")
            && let Some((files, _)) = text.split_once("</INSTRUCTIONS>")
        {
            let lines = files.lines().filter_map(line_hash).collect();
            recorder.shows(Evidence::of_text(Deed::Loaded, Target::OwnMemory, lines, time));
        }
    }

    fn reply(&self, reply: &Payload, time: Timestamp, recorder: &mut dyn Recorder) {
        let text = text_of(reply.content);
        recorder.agent_says(time, text.split(CITATIONS).next().unwrap_or(""));
        let citation: Value = parsed(reply.memory_citation).unwrap_or_default();
        for entry in citation["entries"].as_array().into_iter().flatten() {
            let Some(name) = entry["path"].as_str() else { continue };
            let numbers = entry["lineStart"].as_u64().unwrap_or(0)..=entry["lineEnd"].as_u64().unwrap_or(0);
            let seen = self.seen.get(name).into_iter().flatten();
            let lines = seen.filter(|(number, _)| numbers.contains(number)).map(|(_, line)| *line);
            self.show(Deed::Cited, &self.in_memories(name), lines.collect(), time, recorder);
        }
    }

    fn patch(&self, patch: &Payload, time: Timestamp, recorder: &mut dyn Recorder) {
        #[derive(Deserialize)]
        struct Change<'a> {
            #[serde(rename = "type")]
            kind: &'a str,
            #[serde(borrow)]
            content: Option<&'a RawValue>,
            unified_diff: Option<&'a RawValue>,
        }
        if !patch.success.unwrap_or_else(|| text_of(patch.status) == "completed") {
            return;
        }
        let changes: HashMap<String, Change> = parsed(patch.changes).unwrap_or_default();
        for (file, change) in changes.iter().filter(|(file, _)| may_be_memory(file)) {
            if change.kind == "add" {
                self.show(Deed::Created, file, added_lines("", &text_of(change.content)), time, recorder);
            } else if change.kind == "update" {
                let lines = added_by_diff(text_of(change.unified_diff).lines());
                self.show(Deed::Changed, file, lines, time, recorder);
            }
        }
    }

    fn call(&mut self, call: &Payload) -> Option<()> {
        let name = call.name?;
        if name.ends_with("add_ad_hoc_note") || shell::may_touch_memory(call.arguments?.get()) {
            let arguments = serde_json::from_str(&text_of(call.arguments)).ok()?;
            self.calls.push(Call { id: call.call_id?.into(), name: name.into(), arguments });
        }
        Some(())
    }

    fn output(&mut self, output: &Payload, time: Timestamp, recorder: &mut dyn Recorder) -> Option<()> {
        let at = self.calls.iter().position(|call| Some(&*call.id) == output.call_id)?;
        let Call { name, arguments, .. } = self.calls.remove(at);
        let output = text_of(output.output);
        if name.ends_with("add_ad_hoc_note") {
            // The tool answers in JSON, unless it has failed.
            serde_json::from_str::<Value>(&output).ok()?;
            let file =
                self.in_memories(&format!("extensions/ad_hoc/notes/{}", arguments["filename"].as_str()?));
            self.show(Deed::Created, &file, added_lines("", arguments["note"].as_str()?), time, recorder);
            return Some(());
        }
        let (status, printed) = output.split_once("Output:\n")?;
        let command = arguments.get("cmd").unwrap_or(&arguments["command"]);
        let script = command.as_array().and_then(|words| words.last()).unwrap_or(command).as_str()?;
        if status.contains("exited with code 0\n") || status.contains("Exit code: 0\n") {
            self.command(script, arguments["workdir"].as_str().unwrap_or(""), printed, time, recorder);
        }
        Some(())
    }

    /// A call of an MCP server's tool. Older rollouts wrap both the call and its result.
    fn served(&self, event: &Payload, time: Timestamp, recorder: &mut dyn Recorder) -> Option<()> {
        let call = event.invocation.as_deref().unwrap_or(event);
        let evidence = memory_tools::intended(call.tool?, &parsed(call.arguments)?, Target::Served, time)?;
        let result: Value = parsed(event.result)?;
        let result = result.get("Ok").unwrap_or(&result);
        let answer = result["content"][0]["text"].as_str().filter(|_| result["isError"] != true)?;
        recorder
            .shows(Evidence { turn: self.turn, ..memory_tools::answered(evidence, time, || answer.into()) });
        Some(())
    }

    /// A shell command that succeeded. What it printed tells which entries of a file it read.
    fn command(
        &mut self,
        script: &str,
        folder: &str,
        printed: &str,
        time: Timestamp,
        recorder: &mut dyn Recorder,
    ) {
        for mut evidence in shell::intended(script, folder, time) {
            if let (Deed::Read, Target::File(file)) = (evidence.deed, &evidence.target)
                && let Some(name) = name_in_memories(file)
            {
                let lines = numbered_lines(printed, first_line_printed(script));
                evidence.lines = lines.iter().map(|(_, line)| *line).collect();
                self.seen.entry(name.into()).or_default().extend(lines);
            }
            recorder.shows(Evidence { turn: self.turn, ..evidence });
        }
    }
}

fn typed(prompt: &str) -> &str {
    prompt.split_once(REQUEST).map_or(prompt, |(_, request)| request)
}

/// Newer rollouts give a command's folder as a URL.
fn folder_of(cwd: &str) -> String {
    cwd.strip_prefix("file://")
        .map_or_else(|| cwd.into(), |path| percent_decode_str(path).decode_utf8_lossy().into())
}

/// A file's path from the top of the memory, as a citation spells it.
fn name_in_memories(file: &str) -> Option<&str> {
    MEMORY_FOLDERS.iter().find_map(|folder| Some(file.split_once(&format!("/{folder}/"))?.1))
}

/// A line is known both with and without the tags, such as `[Task 1]`, that end it.
fn hashes_of(line: &str) -> Vec<LineHash> {
    let untagged = [" [Task ", " [ad-hoc note]"].iter().filter_map(|tag| Some(line.split_once(tag)?.0));
    untagged.chain([line]).filter_map(line_hash).collect()
}

/// The number of the first line that a command prints, if it prints one stretch of one file as it stands.
fn first_line_printed(script: &str) -> Option<u64> {
    match &shlex::split(script)?[..] {
        [program, _file] if program == "cat" => Some(1),
        [program, _, range, _file] if program == "sed" => range.split(',').next()?.parse().ok(),
        _ => None,
    }
}

/// Each printed line with its number in the file: counted from `first`, or as `rg -n` and `nl` give it, or else 0.
fn numbered_lines(printed: &str, first: Option<u64>) -> Vec<(u64, LineHash)> {
    let mut lines = Vec::new();
    for (line, nth) in printed.lines().zip(0..MOST_LINES_SEEN) {
        let own_number = line.trim_start().split_once([':', '-', '\t']);
        let own_number = own_number.and_then(|(number, rest)| Some((number.parse().ok()?, rest)));
        let (number, text) =
            first.map(|first| (first.saturating_add(nth), line)).or(own_number).unwrap_or((0, line));
        lines.extend(hashes_of(text).into_iter().map(|hash| (number, hash)));
    }
    lines
}
