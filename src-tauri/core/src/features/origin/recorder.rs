//! Turning what an agent's reader says of one transcript into updates of the index.
//!
//! All text passes through here, so this is where credentials are masked, and what is hidden or forgotten is left out.

use std::collections::{BTreeSet, VecDeque};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::mpsc::SyncSender;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::Talker;
use super::block::{self, Block, Message};
use super::index::{Conversation, Index, PackedBlock, Record, Update};
use super::ledger::{PROMPT_LENGTH, served};
use super::terms::Vocabulary;
use crate::disk::{self, log};
use crate::engine::Survey;
use crate::engine::agent::conversations::{Bookmark, Evidence, Recorder, Speaker, Target, Transcript, Turn};
use crate::features::forget::ForgottenTurns;
use crate::model::{Id, shortened};
use crate::text::credential::SeenSecrets;
use crate::text::js;

const TITLE_LENGTH: usize = 100;
/// What is longer is a pasted log.
const MESSAGE_BYTES: usize = 200_000;
/// A write belongs to one of this many latest turns.
const RECENT_TURNS: usize = 8;
/// A smaller file is read anew in a millisecond, and a bookmark would be a good part of its index.
const WORTH_A_BOOKMARK: u64 = 256 << 10;

/// A transcript that is new or has changed.
pub struct Job {
    pub key: Id,
    pub talker: Talker,
    pub transcript: Transcript,
    pub is_new: bool,
}

/// What the threads that read transcripts share.
pub struct Reading<'a> {
    pub survey: &'a Survey,
    pub forgotten: &'a ForgottenTurns,
    pub index: &'a Path,
    pub bytes_read: AtomicU64,
    pub is_stopped: AtomicBool,
}

#[derive(Serialize, Deserialize)]
struct RecentTurn {
    turn: Turn,
    prompt: Option<String>,
    has_read_the_web: bool,
}

/// What has to be known to go on later.
#[derive(Default, Serialize, Deserialize)]
struct Notes {
    conversation: Conversation,
    recent: VecDeque<RecentTurn>,
    /// The turns that wrote what has been forgotten.
    forgotten_turns: BTreeSet<Turn>,
    secrets: SeenSecrets,
}

struct Recording<'a> {
    reading: &'a Reading<'a>,
    job: &'a Job,
    updates: &'a SyncSender<(Id, Update)>,
    vocabulary: &'a mut Vocabulary,
    notes: Notes,
    block: Block,
    last_folder: String,
    is_hidden: bool,
}

/// What was noted of a transcript that has only grown since, with its last block, which may have room left.
fn resumable(reading: &Reading, job: &Job) -> Option<(Bookmark, Notes, Block)> {
    if job.is_new {
        return None;
    }
    // Whatever fails here, reading the transcript from its start is right.
    let index = Index::open(reading.index).ok()??;
    let (bookmark, notes): (Bookmark, Notes) = index.bookmark(job.key).ok()??;
    let block = index.block_at(job.key, u32::MAX).ok()?.unwrap_or_default();
    bookmark.position.has_grown(&job.transcript.path).then_some((bookmark, notes, block))
}

pub fn record(reading: &Reading, job: &Job, updates: &SyncSender<(Id, Update)>, vocabulary: &mut Vocabulary) {
    let (mut from, notes, block) = match resumable(reading, job) {
        Some((bookmark, notes, block)) => (Some(bookmark), notes, block),
        None => Default::default(),
    };
    let mut recording = Recording {
        reading,
        job,
        updates,
        vocabulary,
        notes,
        block,
        last_folder: String::new(),
        is_hidden: reading.survey.hides(&job.transcript.path),
    };
    loop {
        recording.send(Update::Begin { from: from.as_ref().map(|_| recording.block.first) });
        if recording.is_hidden {
            return recording.end(PathBuf::new(), None, None);
        }
        let forgotten_before = recording.notes.forgotten_turns.len();
        let read = job.talker.conversations.read(&job.transcript, from.take(), &mut recording);
        // A turn shows that it has to be left out only when it writes, and by then its prompt has been taken down.
        if recording.is_hidden || recording.notes.forgotten_turns.len() > forgotten_before {
            let forgotten_turns = std::mem::take(&mut recording.notes.forgotten_turns);
            recording.notes = Notes { forgotten_turns, ..Notes::default() };
            recording.block = Block::default();
            recording.last_folder.clear();
            continue;
        }
        let bookmark = read.inspect_err(|cause| log::fault("reading a transcript", cause));
        return recording.finish(bookmark.unwrap_or(None));
    }
}

fn cut_short(text: &str) -> String {
    if text.len() <= MESSAGE_BYTES {
        return text.into();
    }
    let start = &text[..text.floor_char_boundary(MESSAGE_BYTES)];
    // The cut may fall within a secret, and what is left of that would not be known for one.
    format!("{}…", start.trim_end_matches(|c: char| c.is_ascii_graphic()))
}

/// Such as `/clear`, with which many conversations begin.
fn is_bare_command(text: &str) -> bool {
    text.starts_with('/') && !text.contains(char::is_whitespace)
}

impl Recording<'_> {
    fn send(&self, update: Update) {
        if self.updates.send((self.job.key, update)).is_err() {
            self.reading.is_stopped.store(true, Ordering::Relaxed);
        }
    }

    fn end(&self, path: PathBuf, conversation: Option<Conversation>, bookmark: Option<Vec<u8>>) {
        self.send(Update::End { path, version: self.job.transcript.version, conversation, bookmark });
    }

    fn finish(mut self, bookmark: Option<Bookmark>) {
        self.flush();
        let conversation = &mut self.notes.conversation;
        conversation.agent = self.job.talker.agent.id().into();
        conversation.messages = self.block.end();
        conversation.created = self.job.transcript.created();
        if conversation.id.is_empty() {
            conversation.id =
                self.job.transcript.path.file_stem().unwrap_or_default().to_string_lossy().into();
        }
        // A title sums the conversation up, and so may say what was forgotten in other words.
        if !self.notes.forgotten_turns.is_empty() {
            conversation.title.clear();
        }
        let is_empty = conversation.messages == 0 && conversation.evidence == Id::default();
        let conversation = (!is_empty).then(|| conversation.clone());
        let bookmark = bookmark.filter(|bookmark| bookmark.position.offset >= WORTH_A_BOOKMARK);
        let bookmark = bookmark.map(|bookmark| block::pack(&(bookmark, &self.notes)));
        self.end(self.job.transcript.path.clone(), conversation, bookmark);
    }

    fn flush(&mut self) {
        if !self.block.messages.is_empty() {
            let packed = PackedBlock::of(&self.block, self.vocabulary);
            self.send(Update::Block(packed));
            self.block = Block { first: self.block.end(), messages: Vec::new() };
        }
    }

    /// None if it holds something that was forgotten.
    fn cleaned(&mut self, text: &str) -> Option<String> {
        let text = cut_short(text.trim());
        let is_forgotten = self.reading.forgotten.are_in(&text);
        let masked = self.notes.secrets.mask(text);
        (!is_forgotten).then_some(masked)
    }

    /// The same for a message of a turn, which may have been forgotten as a whole.
    fn cleaned_in(&mut self, turn: Turn, text: &str) -> Option<String> {
        self.cleaned(text).filter(|_| !self.notes.forgotten_turns.contains(&turn))
    }

    fn add(&mut self, speaker: Speaker, time: Timestamp, text: Option<String>) {
        if self.block.is_full_before(speaker) {
            self.flush();
        }
        let conversation = &mut self.notes.conversation;
        if self.block.end() == 0 {
            conversation.started = time;
        }
        conversation.ended = conversation.ended.max(time);
        // Until it is given a title, it goes by the first thing that was asked in it.
        if conversation.title.is_empty()
            && (speaker == Speaker::Person || conversation.is_subagent)
            && let Some(text) = text.as_deref().filter(|text| !is_bare_command(text))
        {
            conversation.title = shortened(&js::collapse(text), TITLE_LENGTH);
        }
        self.block.messages.push(Message { speaker, time, text });
    }

    fn recent(&mut self, turn: Option<Turn>) -> Option<&mut RecentTurn> {
        self.notes.recent.iter_mut().find(|recent| Some(recent.turn) == turn)
    }

    /// Where a file that the transcript names is now. None if that cannot be told.
    fn locate(&self, file: &str) -> Option<PathBuf> {
        let home = &self.reading.survey.home_folder;
        let path = match file.strip_prefix("~/") {
            Some(below) => home.join(below),
            None => Path::new(&self.last_folder).join(file),
        };
        // Transcripts that were brought from another machine name the agent's folder in the home that they had there.
        let is_a_home = |folder: &&Path| folder.parent().is_some_and(|up| up == "/home" || up == "/Users");
        if let Some(old_home) = Path::new(&self.last_folder).ancestors().find(is_a_home)
            && let Ok(below) = path.strip_prefix(old_home)
            && below.to_string_lossy().starts_with('.')
            && old_home != home
            && !old_home.exists()
        {
            return Some(disk::absolute(&home.join(below)));
        }
        path.is_absolute().then(|| disk::absolute(&path))
    }

    /// What the index files some evidence under. None if it is hidden, or could never be matched to an item.
    fn subject_of(&self, evidence: &Evidence) -> Option<Id> {
        match &evidence.target {
            Target::File(file) => self
                .locate(file)
                .filter(|path| !self.reading.survey.hides(path))
                .map(|path| Id::of_path(&path)),
            _ if evidence.lines.is_empty() => None,
            Target::OwnMemory => Some(self.job.talker.subject()),
            Target::Served => Some(served()),
        }
    }
}

impl Recorder for Recording<'_> {
    fn identifies(&mut self, conversation: &str, is_subagent: bool) {
        conversation.clone_into(&mut self.notes.conversation.id);
        self.notes.conversation.is_subagent = is_subagent;
    }

    fn works_in(&mut self, folder: &str) {
        if folder.is_empty() || folder == self.last_folder {
            return;
        }
        self.last_folder = folder.into();
        self.is_hidden |= self.reading.survey.hides_project(Path::new(folder));
        if self.notes.conversation.folder.is_empty() {
            self.notes.conversation.folder = folder.into();
        }
    }

    fn is_titled(&mut self, title: &str) {
        self.notes.conversation.title = shortened(&self.cleaned(title).unwrap_or_default(), TITLE_LENGTH);
    }

    fn person_says(&mut self, time: Timestamp, text: &str) -> Turn {
        let turn = self.block.end();
        let text = self.cleaned_in(turn, text);
        let prompt =
            text.as_deref().map(|text| shortened(text, PROMPT_LENGTH)).filter(|prompt| !prompt.is_empty());
        if let Some(prompt) = &prompt
            && self.reading.forgotten.covers_prompt(&self.notes.conversation.id, prompt)
        {
            self.notes.forgotten_turns.insert(turn);
        }
        self.notes.recent.truncate(RECENT_TURNS - 1);
        self.notes.recent.push_front(RecentTurn { turn, prompt, has_read_the_web: false });
        self.add(Speaker::Person, time, text);
        turn
    }

    fn agent_says(&mut self, time: Timestamp, text: &str) {
        if text.trim().is_empty() {
            return;
        }
        // What comes before any prompt, as all that a subagent says does, counts as turn 0.
        let turn = self.notes.recent.front().map_or(0, |recent| recent.turn);
        let text = self.cleaned_in(turn, text);
        self.add(Speaker::Agent, time, text);
    }

    fn reads_the_web(&mut self, turn: Option<Turn>) {
        if let Some(recent) = self.recent(turn) {
            recent.has_read_the_web = true;
        }
    }

    fn shows(&mut self, evidence: Evidence) {
        let Some(subject) = self.subject_of(&evidence) else { return };
        let Evidence { deed, time, turn, mut lines, .. } = evidence;
        if deed.is_write() && self.reading.forgotten.covers_write(subject, time, &lines) {
            let unasked = self.notes.recent.is_empty().then_some(0);
            self.notes.forgotten_turns.extend(turn.or(unasked));
        }
        lines.sort_unstable();
        lines.dedup();
        let wording = lines.iter().fold(Id::default(), |hash, line| hash.and(line.to_le_bytes()));
        let recent = self.recent(turn).filter(|_| deed.is_write());
        let after_web = recent.as_ref().is_some_and(|recent| recent.has_read_the_web);
        let prompt = recent.and_then(|recent| recent.prompt.clone());
        let record =
            Record { transcript: self.job.key, subject, deed, time, wording, turn, prompt, after_web };

        let conversation = &mut self.notes.conversation;
        conversation.ended = conversation.ended.max(time);
        conversation.evidence = conversation.evidence.join(record.hash());
        if deed.is_write() {
            conversation.writes = conversation.writes.join(record.hash());
        }
        self.send(Update::Evidence(record, lines));
    }

    fn advances(&mut self, bytes: usize) -> ControlFlow<()> {
        self.reading.bytes_read.fetch_add(bytes as u64, Ordering::Relaxed);
        if self.is_hidden || self.reading.is_stopped.load(Ordering::Relaxed) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }
}
