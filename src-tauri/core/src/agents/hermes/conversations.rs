//! Hermes's conversations: the tables `sessions` and `messages` of each profile's `state.db`.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use rusqlite::{Connection, OpenFlags, Row};
use serde_json::Value;
use serde_json::value::RawValue;

use super::{Hermes, TRACKS};
use crate::disk::{self, log};
use crate::engine::Survey;
use crate::engine::agent::conversations::{
    Bookmark, Conversations, Deed, Evidence, Recorder, Target, Transcript, Turn, line_hashes, text_of,
};
use crate::model::{Id, Refusal, Result, Store};

const DATABASE: &str = "state.db";
/// This stands above and below the title of each block of the system prompt.
const RULE: &str = "══════════════════════════════════════════════";
/// Hermes puts these in the person's mouth.
const NOT_SAID: &[&str] = &["[CONTEXT COMPACTION", "[CONTEXT SUMMARY", "[SYSTEM:", "[System:", "[IMPORTANT:"];

impl Conversations for Hermes {
    fn places(&self, survey: &Survey) -> Vec<PathBuf> {
        let mut profiles = Vec::new();
        for root in survey.homes_of(self) {
            profiles.push(root.to_owned());
            profiles.extend(disk::children(&root.join("profiles")));
        }
        profiles.iter().map(|profile| profile.join(DATABASE)).collect()
    }

    fn transcripts(&self, place: &Path, _within: &Path) -> Vec<Transcript> {
        if !place.is_file() {
            return Vec::new();
        }
        sessions(place).unwrap_or_else(|error| {
            log::error("listing conversations", error);
            Vec::new()
        })
    }

    /// A session is short, and its rows can be replaced, so it is always read whole.
    fn read(
        &self,
        transcript: &Transcript,
        _from: Option<Bookmark>,
        recorder: &mut dyn Recorder,
    ) -> Result<Option<Bookmark>> {
        match read_session(transcript, recorder) {
            Ok(()) => Ok(None),
            Err(error) => Err(Refusal::Io { path: transcript.path.clone(), cause: error.to_string() }),
        }
    }

    fn may_use(&self, store: &Store, _file: &Path) -> bool {
        store.is_owned_by(self)
    }

    fn resume_command(&self) -> Option<&'static str> {
        Some("hermes --resume")
    }

    fn days_kept(&self, place: &Path) -> Option<u32> {
        let settings = disk::hint(&place.with_file_name(super::config::FILE))?;
        super::config::Config::parse(&settings).ok()?.days_sessions_are_kept()
    }
}

fn open(path: &Path) -> rusqlite::Result<Connection> {
    // Even to read, SQLite would leave a log and its index beside a database that has none.
    let has_log = path.with_file_name(format!("{DATABASE}-wal")).exists();
    let spelled = path.to_string_lossy();
    let address = format!("file:{}?immutable={}", utf8_percent_encode(&spelled, NON_ALPHANUMERIC), !has_log);
    Connection::open_with_flags(address, OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI)
}

/// Empty for a column that is null, or that this release of Hermes does not have.
fn text(row: &Row, column: &str) -> String {
    let bytes = row.get_ref(column).ok().and_then(|value| value.as_bytes().ok());
    String::from_utf8_lossy(bytes.unwrap_or_default()).into()
}

fn time(row: &Row, column: &str) -> Timestamp {
    let seconds: f64 = row.get(column).unwrap_or_default();
    Timestamp::from_millisecond((seconds * 1000.0).round() as i64).unwrap_or_default()
}

fn sessions(path: &Path) -> rusqlite::Result<Vec<Transcript>> {
    let select = "SELECT session_id, count(*) || ' ' || max(messages.id) AS rows, max(timestamp) AS latest,
            (SELECT title FROM sessions WHERE id = session_id) AS title
        FROM messages GROUP BY session_id";
    let db = open(path)?;
    let mut select = db.prepare(select)?;
    let transcripts = select.query_map([], |row| {
        Ok(Transcript {
            path: path.into(),
            part: text(row, "session_id"),
            version: Id::of(text(row, "rows")).and(text(row, "title")),
            bytes: 0,
            modified: time(row, "latest"),
        })
    })?;
    transcripts.collect()
}

fn facts_file(transcript: &Transcript, name: &str) -> String {
    transcript.path.with_file_name("memories").join(name).to_string_lossy().into()
}

fn read_session(transcript: &Transcript, recorder: &mut dyn Recorder) -> rusqlite::Result<()> {
    let db = open(&transcript.path)?;
    let is_subagent = db.query_row("SELECT * FROM sessions WHERE id = ?", [&transcript.part], |session| {
        let parent = text(session, "parent_session_id");
        let is_subagent = text(session, "source") == "subagent" && !parent.is_empty();
        recorder.identifies(if is_subagent { &parent } else { &transcript.part }, is_subagent);
        recorder.works_in(&text(session, "cwd"));
        recorder.is_titled(&text(session, "title"));
        let prompt = text(session, "system_prompt");
        let parts: Vec<&str> = prompt.split(RULE).collect();
        for track in &TRACKS {
            if let Some(block) = parts.windows(2).find(|pair| pair[0].trim_start().starts_with(track.title)) {
                let loaded = Evidence::of(
                    Deed::Loaded,
                    &facts_file(transcript, track.file),
                    time(session, "started_at"),
                );
                recorder.shows(Evidence { lines: line_hashes(block[1]), ..loaded });
            }
        }
        Ok(is_subagent)
    })?;

    let mut reader =
        Reader { transcript, is_subagent, turn: None, calls: HashMap::new(), compacted: HashSet::new() };
    let mut select = db.prepare("SELECT * FROM messages WHERE session_id = ? ORDER BY id")?;
    let mut rows = select.query([&transcript.part])?;
    while let Some(row) = rows.next()?
        && recorder.advances(0).is_continue()
    {
        reader.message(row, recorder);
    }
    Ok(())
}

struct Reader<'a> {
    transcript: &'a Transcript,
    is_subagent: bool,
    turn: Option<Turn>,
    /// By the id of a call: what it will have done if it succeeds.
    calls: HashMap<String, Evidence>,
    /// The messages that a compaction retired. It inserts the last few of them again.
    compacted: HashSet<Id>,
}

impl Reader<'_> {
    fn message(&mut self, row: &Row, recorder: &mut dyn Recorder) {
        let (role, calls, time) = (text(row, "role"), text(row, "tool_calls"), time(row, "timestamp"));
        let mut content = text(row, "content");
        if let Some(parts) = content.strip_prefix("\0json:") {
            content = text_of(serde_json::from_str::<&RawValue>(parts).ok());
        }
        let identity = Id::of(&role).and(&content).and(&calls).and(text(row, "tool_call_id"));
        if self.compacted.contains(&identity) {
            // It may also be the same words said anew, so no earlier prompt is taken for the cause of what follows.
            if role == "user" {
                self.turn = None;
            }
            return;
        }
        if row.get("compacted").unwrap_or(false) {
            self.compacted.insert(identity);
        }
        match &*role {
            _ if NOT_SAID.iter().any(|start| content.starts_with(start)) => self.turn = None,
            "user" if !self.is_subagent => self.turn = Some(recorder.person_says(time, &content)),
            "user" | "assistant" => {
                recorder.agent_says(time, &content);
                for call in serde_json::from_str::<Vec<Value>>(&calls).unwrap_or_default() {
                    self.call(&call, time, recorder);
                }
            }
            "tool" => {
                let Some(evidence) = self.calls.remove(&text(row, "tool_call_id")) else { return };
                let answer: Value = serde_json::from_str(&content).unwrap_or_default();
                let was_there =
                    answer["message"].as_str().is_some_and(|message| message.contains("already exists"));
                if answer["success"] == true && !was_there {
                    // A write that waits for approval is in the queue, and in its file only later.
                    let target = if answer["staged"] == true { Target::OwnMemory } else { evidence.target };
                    recorder.shows(Evidence { target, time, ..evidence });
                }
            }
            _ => {}
        }
    }

    fn call(&mut self, call: &Value, time: Timestamp, recorder: &mut dyn Recorder) -> Option<()> {
        let function = call.get("function").unwrap_or(call);
        let name = function["name"].as_str()?;
        if name.starts_with("web_") || name == "browser_navigate" {
            recorder.reads_the_web(self.turn);
        }
        let arguments: Value = match &function["arguments"] {
            Value::String(json) => serde_json::from_str(json).ok()?,
            arguments => arguments.clone(),
        };
        let target = match name {
            "memory" => {
                let target = arguments["target"].as_str().unwrap_or("memory");
                let track = TRACKS.iter().find(|track| track.target == target)?;
                Target::File(facts_file(self.transcript, track.file))
            }
            "skill_manage" => Target::OwnMemory,
            _ => return None,
        };
        let operations =
            arguments["operations"].as_array().map_or(std::slice::from_ref(&arguments), Vec::as_slice);
        let lines =
            operations.iter().filter_map(|operation| operation["content"].as_str()).flat_map(line_hashes);
        let evidence =
            Evidence { deed: Deed::Changed, target, time, turn: self.turn, lines: lines.collect() };
        self.calls.insert(call["id"].as_str()?.into(), evidence);
        Some(())
    }
}
