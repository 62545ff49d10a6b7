//! Claude Code's transcripts: `projects/<key>/<session>.jsonl`, with its subagents' in a folder beside each.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

use super::Claude;
use crate::disk;
use crate::engine::Survey;
use crate::engine::agent::conversations::{
    Bookmark, Conversations, Deed, Evidence, LineHash, LineReader, Recorder, Target, Transcript, Turn,
    added_by_diff, added_lines, line_hashes, may_be_memory, memory_tools, parsed, shell, text_of,
};
use crate::model::{Id, Result, Role, Store};

const USUAL_DAYS_KEPT: u32 = 30;
/// A record's parent, and a result's call, are among this many of those before it.
const RECENT: usize = 128;
/// This begins the text of a skill that has been invoked.
const SKILL_FOLDER: &str = "Base directory for this skill: ";
/// Claude Code records these under the person's name, though nobody said them.
const NOT_SAID: &[&str] = &[
    "<local-command-",
    "<bash-",
    "<task-notification>",
    "<teammate-message",
    "<ide_",
    "[Request interrupted",
];

impl Conversations for Claude {
    fn places(&self, survey: &Survey) -> Vec<PathBuf> {
        survey.homes_of(self).iter().map(|config| config.join("projects")).collect()
    }

    fn transcripts(&self, _place: &Path, within: &Path) -> Vec<Transcript> {
        Transcript::under(within, &["memory", "tool-results"], |name| name.ends_with(".jsonl"))
    }

    fn read(
        &self,
        transcript: &Transcript,
        from: Option<Bookmark>,
        recorder: &mut dyn Recorder,
    ) -> Result<Option<Bookmark>> {
        Reader::default().read(&transcript.path, from, recorder)
    }

    fn may_use(&self, store: &Store, file: &Path) -> bool {
        let is_its_instructions = store.role == Role::Instructions
            && (disk::name(file).starts_with("CLAUDE") || file.iter().any(|part| part == ".claude"));
        store.is_owned_by(self) || is_its_instructions
    }

    fn resume_command(&self) -> Option<&'static str> {
        Some("claude --resume")
    }

    fn days_kept(&self, place: &Path) -> Option<u32> {
        let days = disk::json_hint(&place.with_file_name("settings.json"))["cleanupPeriodDays"].as_u64();
        Some(days.and_then(|days| days.try_into().ok()).unwrap_or(USUAL_DAYS_KEPT))
    }
}

/// The large parts stay unparsed until it is known that they are wanted.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Record<'a> {
    #[serde(rename = "type", borrow)]
    kind: Cow<'a, str>,
    subtype: Option<&'a str>,
    uuid: Option<&'a str>,
    parent_uuid: Option<&'a str>,
    logical_parent_uuid: Option<&'a str>,
    session_id: Option<&'a str>,
    timestamp: Option<&'a str>,
    cwd: Option<String>,
    is_sidechain: bool,
    is_meta: bool,
    is_compact_summary: bool,
    message: Option<Message<'a>>,
    tool_use_result: Option<&'a RawValue>,
    attachment: Option<&'a RawValue>,
    written_paths: Vec<String>,
    verb: Option<&'a str>,
    custom_title: Option<String>,
    ai_title: Option<String>,
    summary: Option<&'a RawValue>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Message<'a> {
    #[serde(borrow)]
    content: Option<&'a RawValue>,
    stop_reason: Option<&'a str>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Block<'a> {
    #[serde(rename = "type")]
    kind: &'a str,
    text: Option<String>,
    id: &'a str,
    name: &'a str,
    #[serde(borrow)]
    input: Option<&'a RawValue>,
    tool_use_id: &'a str,
    is_error: Option<bool>,
    content: Option<&'a RawValue>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct FileInput<'a> {
    file_path: String,
    #[serde(borrow)]
    content: Option<&'a RawValue>,
    old_string: Option<&'a RawValue>,
    new_string: Option<&'a RawValue>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Attachment<'a> {
    #[serde(rename = "type")]
    kind: &'a str,
    #[serde(borrow)]
    files: Option<&'a RawValue>,
    memories: Option<&'a RawValue>,
    path: Option<String>,
    prompt: Option<&'a RawValue>,
    #[serde(rename = "commandMode")]
    command_mode: Option<&'a str>,
}

#[derive(Deserialize)]
struct GivenFile {
    path: String,
    content: Option<String>,
}

/// What Claude Code notes of a write for itself.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Outcome<'a> {
    #[serde(rename = "type")]
    kind: Value,
    staged: Value,
    saved_memories: Value,
    #[serde(borrow)]
    structured_patch: Option<&'a RawValue>,
    original_file: Option<&'a RawValue>,
    content: Option<&'a RawValue>,
}

#[derive(Deserialize)]
struct Hunk {
    lines: Vec<Box<str>>,
}

/// A tool call that waits for its result.
#[derive(Serialize, Deserialize)]
struct Call {
    id: Id,
    turn: Option<Turn>,
    /// What it will have done if it succeeds.
    evidence: Vec<Evidence>,
}

#[derive(Default, Serialize, Deserialize)]
struct Reader {
    /// The turn of each recent record. Two terminals may write to one file, so order alone does not tell.
    turns: VecDeque<(Id, Option<Turn>)>,
    latest_turn: Option<Turn>,
    /// A background job draws on this turn, though the person may have begun another since.
    answered_turn: Option<Turn>,
    calls: VecDeque<Call>,
    /// A citation gives only a file's name, so these say where the files are.
    memory_folder: Option<PathBuf>,
    seen_files: VecDeque<String>,
    /// A title of the person's beats one of the model's, which beats a summary.
    title_rank: usize,
    is_identified: bool,
}

fn push_recent<T>(recent: &mut VecDeque<T>, value: T) {
    if recent.len() == RECENT {
        recent.pop_back();
    }
    recent.push_front(value);
}

impl LineReader for Reader {
    fn line(&mut self, line: &str, recorder: &mut dyn Recorder) -> Option<()> {
        let record: Record = serde_json::from_str(line).ok()?;
        if !matches!(&*record.kind, "user" | "assistant" | "system" | "attachment") {
            self.bookkeeping(&record, recorder);
            return None;
        }
        if let Some(session) = record.session_id
            && (!record.is_sidechain || !self.is_identified)
        {
            self.is_identified = true;
            recorder.identifies(session, record.is_sidechain);
        }
        if let Some(folder) = &record.cwd {
            recorder.works_in(folder);
        }
        let time = record.timestamp?.parse().ok()?;
        let mut turn = self.turn_of_parent(&record);
        match &*record.kind {
            "user" => turn = self.user(&record, time, turn, recorder),
            "assistant" => self.assistant(&record, time, turn, recorder),
            "attachment" => turn = self.attachment(&record, time, turn, recorder),
            _ => self.system(&record, time, recorder),
        }
        push_recent(&mut self.turns, (Id::of(record.uuid?), turn));
        Some(())
    }
}

impl Reader {
    /// None if the parent's line was lost. It may have been a prompt, and then the one before it would be wrong.
    fn turn_of_parent(&self, record: &Record) -> Option<Turn> {
        let Some(parent) = record.parent_uuid.or(record.logical_parent_uuid).map(Id::of) else {
            return if record.is_sidechain { None } else { self.latest_turn };
        };
        self.turns.iter().find(|(uuid, _)| *uuid == parent)?.1
    }

    fn bookkeeping(&mut self, record: &Record, recorder: &mut dyn Recorder) {
        // Records of progress, and of sorts yet to come, may be links in the chain of parents.
        if let Some(uuid) = record.uuid {
            let turn = self.turn_of_parent(record);
            push_recent(&mut self.turns, (Id::of(uuid), turn));
        }
        let titles = [parsed(record.summary), record.ai_title.clone(), record.custom_title.clone()];
        for (rank, title) in titles.iter().enumerate() {
            if let Some(title) = title
                && rank >= self.title_rank
            {
                self.title_rank = rank;
                recorder.is_titled(title);
            }
        }
    }

    fn user(
        &mut self,
        record: &Record,
        time: Timestamp,
        mut turn: Option<Turn>,
        recorder: &mut dyn Recorder,
    ) -> Option<Turn> {
        let mut texts = Vec::new();
        let mut has_result = false;
        for block in blocks(record) {
            if block.kind == "tool_result" {
                has_result = true;
                turn = self.result(&block, record, time, recorder).or(turn);
            }
            texts.extend(block.text);
        }
        if record.is_meta
            && let Some(folder) =
                texts.first().and_then(|text| text.strip_prefix(SKILL_FOLDER)?.lines().next())
        {
            recorder.shows(Evidence::of(Deed::Read, &format!("{folder}/SKILL.md"), time));
        }
        if has_result || record.is_meta || record.is_compact_summary {
            return turn;
        }
        // What a subagent is asked, the main agent wrote.
        if record.is_sidechain {
            recorder.agent_says(time, &texts.join("\n\n"));
            return None;
        }
        let said: Vec<&str> = texts.iter().filter_map(|text| persons_words(text)).collect();
        // A picture with no words is a prompt too.
        if said.is_empty() && !texts.is_empty() {
            return None;
        }
        self.prompt(time, &typed(said.join("\n\n")), recorder)
    }

    fn prompt(&mut self, time: Timestamp, text: &str, recorder: &mut dyn Recorder) -> Option<Turn> {
        self.latest_turn = Some(recorder.person_says(time, text));
        self.latest_turn
    }

    /// Gives the turn of the call that this answers.
    fn result(
        &mut self,
        block: &Block,
        record: &Record,
        time: Timestamp,
        recorder: &mut dyn Recorder,
    ) -> Option<Turn> {
        let id = Id::of(block.tool_use_id);
        let call = self.calls.remove(self.calls.iter().position(|call| call.id == id)?)?;
        if block.is_error == Some(true) {
            return call.turn;
        }
        for intended in call.evidence {
            let evidence = match &intended.target {
                Target::File(file) => {
                    self.note_file(file);
                    as_it_turned_out(Evidence { time, ..intended }, block, record)
                }
                _ => Some(memory_tools::answered(intended, time, || text_of(block.content))),
            };
            if let Some(evidence) = evidence {
                recorder.shows(Evidence { turn: call.turn, ..evidence });
            }
        }
        call.turn
    }

    fn assistant(
        &mut self,
        record: &Record,
        time: Timestamp,
        turn: Option<Turn>,
        recorder: &mut dyn Recorder,
    ) {
        for block in blocks(record) {
            if let Some(text) = &block.text {
                let (said, cited) = without_citations(text);
                recorder.agent_says(time, &said);
                for file in cited.into_iter().filter_map(|name| self.cited_file(name)) {
                    recorder.shows(Evidence::of(Deed::Cited, &file, time));
                }
                if record.message.as_ref().is_some_and(|message| message.stop_reason != Some("tool_use")) {
                    self.answered_turn = turn;
                }
            } else if block.kind == "tool_use" {
                if matches!(block.name, "WebFetch" | "WebSearch") {
                    recorder.reads_the_web(turn);
                }
                let evidence =
                    intended(&block, record.cwd.as_deref().unwrap_or(""), time).unwrap_or_default();
                push_recent(&mut self.calls, Call { id: Id::of(block.id), turn, evidence });
            }
        }
    }

    fn attachment(
        &mut self,
        record: &Record,
        time: Timestamp,
        turn: Option<Turn>,
        recorder: &mut dyn Recorder,
    ) -> Option<Turn> {
        let attachment: Attachment = parsed(record.attachment).unwrap_or_default();
        let (deed, files): (Deed, Option<Vec<GivenFile>>) = match attachment.kind {
            "instructions" => (Deed::Loaded, parsed(attachment.files)),
            "nested_memory" => {
                (Deed::Loaded, attachment.path.map(|path| vec![GivenFile { path, content: None }]))
            }
            "relevant_memories" => (Deed::Recalled, parsed(attachment.memories)),
            // The person typed this while the agent was at work.
            "queued_command" if attachment.command_mode == Some("prompt") && !record.is_sidechain => {
                return self.prompt(time, &text_of(attachment.prompt), recorder);
            }
            _ => return turn,
        };
        for GivenFile { path, content } in files.unwrap_or_default() {
            self.note_file(&path);
            let lines = line_hashes(&content.unwrap_or_default());
            recorder.shows(Evidence { lines, ..Evidence::of(deed, &path, time) });
        }
        turn
    }

    fn system(&mut self, record: &Record, time: Timestamp, recorder: &mut dyn Recorder) {
        if record.subtype != Some("memory_saved") {
            return;
        }
        // A consolidation draws on other conversations.
        let turn = if record.verb == Some("Improved") { None } else { self.answered_turn };
        for path in &record.written_paths {
            self.note_file(path);
            recorder.shows(Evidence { turn, ..Evidence::of(Deed::SavedInBackground, path, time) });
        }
    }

    fn note_file(&mut self, file: &str) {
        let Some(folder) = Path::new(file).parent() else { return };
        let is_keyed = folder.ends_with("memory")
            && folder.ancestors().nth(2).is_some_and(|up| up.ends_with("projects"));
        if is_keyed {
            self.memory_folder.get_or_insert_with(|| folder.into());
        } else if !self.seen_files.iter().any(|seen| seen == file) {
            push_recent(&mut self.seen_files, file.into());
        }
    }

    fn cited_file(&self, name: &str) -> Option<String> {
        match &self.memory_folder {
            Some(folder) => folder.join(name).to_str().map(String::from),
            // The memory has been moved, so only a file that the conversation has met can be told.
            None => self.seen_files.iter().find(|file| Path::new(file).ends_with(name)).cloned(),
        }
    }
}

fn blocks<'a>(record: &Record<'a>) -> Vec<Block<'a>> {
    let content = record.message.as_ref().and_then(|message| message.content);
    match parsed::<String>(content) {
        Some(text) => vec![Block { text: Some(text), ..Block::default() }],
        None => parsed(content).unwrap_or_default(),
    }
}

/// What a call will have done if it succeeds.
fn intended(call: &Block, folder: &str, time: Timestamp) -> Option<Vec<Evidence>> {
    let deed = match call.name {
        "Write" | "Edit" | "MultiEdit" => Deed::Changed,
        "Read" => Deed::Read,
        "Bash" if shell::may_touch_memory(call.input?.get()) => {
            let input: Value = parsed(call.input)?;
            return Some(shell::intended(input["command"].as_str()?, folder, time));
        }
        name => {
            let tool = name.strip_prefix("mcp__")?.rsplit("__").next()?;
            return Some(vec![memory_tools::intended(tool, &parsed(call.input)?, Target::Served, time)?]);
        }
    };
    let input: FileInput = parsed(call.input)?;
    if !may_be_memory(&input.file_path) {
        return None;
    }
    let lines = added_lines(&text_of(input.old_string), &text_of(input.content.or(input.new_string)));
    Some(vec![Evidence { lines, ..Evidence::of(deed, &input.file_path, time) }])
}

/// Only its result tells whether a write made a new file. None if the write was only staged.
fn as_it_turned_out(mut evidence: Evidence, block: &Block, record: &Record) -> Option<Evidence> {
    if !evidence.deed.is_write() {
        return Some(evidence);
    }
    let outcome: Outcome = parsed(record.tool_use_result).unwrap_or_default();
    if !matches!(outcome.staged, Value::Null | Value::Bool(false)) {
        return None;
    }
    // A subagent's records have only the sentence.
    if outcome.kind == "create" || text_of(block.content).starts_with("File created") {
        evidence.deed = Deed::Created;
    } else if outcome.saved_memories["added"] == 0 {
        evidence.deed = Deed::Changed;
    } else if let Some(lines) = outcome.added_lines() {
        evidence.lines = lines;
    }
    Some(evidence)
}

impl Outcome<'_> {
    /// A call has only parts of lines, or else the whole file.
    fn added_lines(&self) -> Option<Vec<LineHash>> {
        let hunks: Vec<Hunk> = parsed(self.structured_patch).unwrap_or_default();
        if hunks.is_empty() {
            return Some(added_lines(
                &parsed::<String>(self.original_file)?,
                &parsed::<String>(self.content)?,
            ));
        }
        Some(added_by_diff(hunks.iter().flat_map(|hunk| &hunk.lines).map(|line| &**line)))
    }
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> Option<&'a str> {
    Some(text.split_once(start)?.1.split_once(end)?.0)
}

/// None if there are none in a text. A program that drives Claude Code may put reminders of its own before them.
fn persons_words(mut text: &str) -> Option<&str> {
    while let Some(reminder) = text.trim_start().strip_prefix("<system-reminder>") {
        text = reminder.split_once("</system-reminder>")?.1;
    }
    Some(text.trim()).filter(|text| !text.is_empty() && !NOT_SAID.iter().any(|start| text.starts_with(start)))
}

/// A prompt as it was typed. A slash command is recorded in tags.
fn typed(text: String) -> String {
    match between(&text, "<command-name>", "</command-name>") {
        Some(name) if text.trim_start().starts_with("<command-") => {
            format!("{name} {}", between(&text, "<command-args>", "</command-args>").unwrap_or(""))
        }
        _ => text,
    }
}

/// A reply as the person saw it, and the names of the files that it cites.
fn without_citations(text: &str) -> (String, Vec<&str>) {
    let mut parts = text.split("<cc-memory filenames=\"");
    let mut said = String::from(parts.next().unwrap_or(""));
    let mut names = Vec::new();
    for part in parts {
        match part.split_once("\">") {
            Some((list, rest)) if rest.contains("</cc-memory>") => {
                names.extend(list.split(',').map(str::trim).filter(|name| may_be_memory(name)));
                said.push_str(&rest.replacen("</cc-memory>", "", 1));
            }
            _ => said.push_str(part),
        }
    }
    (said, names)
}
