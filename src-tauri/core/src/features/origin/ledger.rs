//! All the evidence of the index, in memory and ready to be looked up by file or by line.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, OnceLock};

use jiff::Timestamp;

use super::index::{Conversation, Index, Record};
use super::{MessageAddress, State};
use crate::engine::agent::conversations::{LineHash, Speaker};
use crate::model::{Id, Result, shortened};
use crate::session::Session;

/// In characters. This much of a prompt is an origin's.
pub const PROMPT_LENGTH: usize = 400;

/// What the index files evidence under that came through an MCP server.
pub fn served() -> Id {
    Id::of("mcp")
}

#[derive(Default)]
pub struct Ledger {
    pub stamp: i64,
    /// By transcript.
    pub conversations: HashMap<Id, Conversation>,
    /// The transcripts that are no subagent's, by the agent's own id for the conversation.
    main_transcripts: HashMap<String, Id>,
    /// In order of time.
    records: Vec<Record>,
    wordings: HashMap<Id, Vec<LineHash>>,
    by_subject: HashMap<Id, Vec<usize>>,
    /// For a subagent that wrote: the turn in which it was started, and that turn's prompt.
    starts: HashMap<Id, (MessageAddress, Option<String>)>,
    by_line: OnceLock<ByLine>,
    /// The subjects that each line was written to.
    written_to: OnceLock<HashMap<LineHash, HashSet<Id>>>,
}

/// Thousands of records share one wording, so a line leads to wordings, and those to records.
#[derive(Default)]
struct ByLine {
    wordings: HashMap<(Id, LineHash), Vec<Id>>,
    records: HashMap<(Id, Id), Vec<usize>>,
}

impl Ledger {
    fn load(index: &Index) -> rusqlite::Result<Self> {
        let mut ledger = Self {
            stamp: index.stamp()?,
            conversations: index.conversations()?,
            records: index.records()?,
            wordings: index.wordings()?,
            ..Self::default()
        };
        // The rest are of a transcript that is still being read for the first time.
        ledger.records.retain(|record| ledger.conversations.contains_key(&record.transcript));
        for (transcript, conversation) in ledger.conversations.iter().filter(|(_, one)| !one.is_subagent) {
            ledger.main_transcripts.insert(conversation.id.clone(), *transcript);
        }
        for (at, record) in ledger.records.iter().enumerate() {
            ledger.by_subject.entry(record.subject).or_default().push(at);
            let conversation = &ledger.conversations[&record.transcript];
            if conversation.is_subagent
                && record.deed.is_write()
                && !ledger.starts.contains_key(&record.transcript)
                && let Some(&parent) = ledger.main_transcripts.get(&conversation.id)
                && let Some(start) = turn_at(index, parent, conversation.started)?
            {
                ledger.starts.insert(record.transcript, start);
            }
        }
        Ok(ledger)
    }

    pub fn conversation_of(&self, record: &Record) -> &Conversation {
        &self.conversations[&record.transcript]
    }

    pub fn main_transcript(&self, conversation: &str) -> Option<Id> {
        self.main_transcripts.get(conversation).copied()
    }

    /// The turn that led to a write, and its prompt.
    pub fn turn_of(&self, record: &Record) -> (MessageAddress, Option<String>) {
        let own = MessageAddress { transcript: record.transcript, message: record.turn.unwrap_or(0) };
        self.starts.get(&record.transcript).cloned().unwrap_or_else(|| (own, record.prompt.clone()))
    }

    /// Sorted.
    pub fn lines_of(&self, record: &Record) -> &[LineHash] {
        self.wordings.get(&record.wording).map_or(&[], Vec::as_slice)
    }

    pub fn has_any_of(&self, record: &Record, lines: &[LineHash]) -> bool {
        let own = self.lines_of(record);
        lines.iter().any(|line| own.binary_search(line).is_ok())
    }

    /// In order of time.
    pub fn about(&self, subject: Id) -> impl DoubleEndedIterator<Item = &Record> {
        self.by_subject.get(&subject).into_iter().flatten().map(|&at| &self.records[at])
    }

    pub fn written_subjects(&self) -> HashSet<Id> {
        self.records.iter().filter(|record| record.deed.is_write()).map(|record| record.subject).collect()
    }

    /// The subjects to which more than half of some lines were written, each with how many.
    pub fn holders_of_most(&self, lines: &[LineHash]) -> HashMap<Id, usize> {
        let written_to = self.written_to.get_or_init(|| {
            let mut written_to = HashMap::<LineHash, HashSet<Id>>::new();
            for record in self.records.iter().filter(|record| record.deed.is_write()) {
                for &line in self.lines_of(record) {
                    written_to.entry(line).or_default().insert(record.subject);
                }
            }
            written_to
        });
        let mut counts = HashMap::new();
        for &subject in lines.iter().filter_map(|line| written_to.get(line)).flatten() {
            *counts.entry(subject).or_default() += 1;
        }
        counts.retain(|_, count| 2 * *count > lines.len());
        counts
    }

    /// The records about a subject that have all of some lines.
    pub fn with_lines(&self, subject: Id, lines: &[LineHash]) -> Vec<&Record> {
        let (Some(&first), true) = (lines.first(), self.by_subject.contains_key(&subject)) else {
            return Vec::new();
        };
        let by_line = self.by_line.get_or_init(|| self.index_lines());
        let wordings = by_line.wordings.get(&(subject, first)).into_iter().flatten();
        let whole = wordings
            .filter(|wording| lines.iter().all(|line| self.wordings[wording].binary_search(line).is_ok()));
        whole
            .flat_map(|wording| &by_line.records[&(subject, *wording)])
            .map(|&at| &self.records[at])
            .collect()
    }

    fn index_lines(&self) -> ByLine {
        let mut by_line = ByLine::default();
        for (at, record) in self.records.iter().enumerate() {
            let records = by_line.records.entry((record.subject, record.wording)).or_default();
            if records.is_empty() {
                for &line in self.lines_of(record) {
                    by_line.wordings.entry((record.subject, line)).or_default().push(record.wording);
                }
            }
            records.push(at);
        }
        by_line
    }
}

/// The turn that was under way at a moment, and its prompt.
fn turn_at(
    index: &Index,
    transcript: Id,
    moment: Timestamp,
) -> rusqlite::Result<Option<(MessageAddress, Option<String>)>> {
    let mut near = Some(index.message_near(transcript, moment)?);
    while let Some(number) = near
        && let Some(block) = index.block_at(transcript, number)?
    {
        near = block.first.checked_sub(1);
        let prompts =
            block.numbered().filter(|(_, one)| one.speaker == Speaker::Person && one.time <= moment);
        if let Some((message, prompt)) = prompts.last() {
            let text = prompt.text.map(|text| shortened(&text, PROMPT_LENGTH));
            return Ok(Some((MessageAddress { transcript, message }, text)));
        }
    }
    Ok(None)
}

impl Session {
    /// Empty if there is no index.
    pub(super) fn ledger(&self) -> Result<Arc<Ledger>> {
        let state = self.kept::<State>();
        let ledger = self.ask_index(|index| {
            let stamp = index.stamp()?;
            let mut held = state.ledger.lock();
            match &*held {
                Some(ledger) if ledger.stamp == stamp => Ok(ledger.clone()),
                _ => Ok(held.insert(Arc::new(Ledger::load(index)?)).clone()),
            }
        })?;
        Ok(ledger.unwrap_or_default())
    }
}
