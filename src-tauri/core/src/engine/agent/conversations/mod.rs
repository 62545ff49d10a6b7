//! An agent's transcripts: where they are, what was said in them, and what they show of its memory.

mod evidence;
pub mod memory_tools;
pub mod shell;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

pub use evidence::{
    Deed, Evidence, LineHash, Target, added_by_diff, added_lines, line_hash, line_hashes, may_be_memory,
    without_tags,
};
use jiff::Timestamp;
use rayon::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;
use ts_rs::TS;

use crate::disk::Stamp;
use crate::disk::lines::{self, Position};
use crate::engine::Survey;
use crate::model::{Id, Result, Store};

/// Looking at fewer files than this is quicker than handing them to another thread.
const FILES_A_THREAD: usize = 128;

pub trait Conversations: Sync {
    /// The folders that hold its transcripts, or the databases. They need not exist.
    fn places(&self, survey: &Survey) -> Vec<PathBuf>;

    /// The transcripts in a place. If the place is a folder, only those under `within`, which is it or lies in it.
    fn transcripts(&self, place: &Path, within: &Path) -> Vec<Transcript>;

    /// Tells the recorder what a transcript holds after `from`. Without a bookmark, it is read anew next time.
    fn read(
        &self,
        transcript: &Transcript,
        from: Option<Bookmark>,
        recorder: &mut dyn Recorder,
    ) -> Result<Option<Bookmark>>;

    /// Whether the agent is given this file of a store, so that its conversations could show a use of it.
    fn may_use(&self, store: &Store, file: &Path) -> bool;

    /// The command that takes a conversation up again, less the conversation's id, which comes last.
    fn resume_command(&self) -> Option<&'static str> {
        None
    }

    /// After how many days the agent deletes the transcripts in a place, if it does.
    fn days_kept(&self, _place: &Path) -> Option<u32> {
        None
    }

    /// For a file of the agent's that names its own sources: each line, from 1, with the conversation that it came from.
    fn sources(&self, _file: &Path) -> Vec<(u32, String)> {
        Vec::new()
    }
}

/// One conversation on disk.
#[derive(Clone, Debug)]
pub struct Transcript {
    pub path: PathBuf,
    /// Which of the file's conversations it is, if the file has several.
    pub part: String,
    /// It changes whenever the conversation does.
    pub version: Id,
    pub bytes: u64,
    pub modified: Timestamp,
}

impl Transcript {
    /// None unless it is an ordinary file, since reading a pipe would never end.
    fn of_file(path: PathBuf) -> Option<Self> {
        let metadata = path.metadata().ok().filter(|metadata| metadata.is_file())?;
        let Stamp { modified, hash } = Stamp::of(&metadata);
        Some(Self { path, part: String::new(), version: hash, bytes: metadata.len(), modified })
    }

    /// A copy may have been made after its last change, and some file systems do not say.
    pub fn created(&self) -> Timestamp {
        let created = self.path.metadata().and_then(|metadata| metadata.created()).ok();
        created.and_then(|time| time.try_into().ok()).unwrap_or(Timestamp::MAX).min(self.modified)
    }

    /// The files under a folder whose names are wanted. Folders with one of the `skipped` names are not entered.
    pub fn under(folder: &Path, skipped: &[&str], is_wanted: impl Fn(&str) -> bool) -> Vec<Self> {
        let is_entered = |entry: &walkdir::DirEntry| !skipped.iter().any(|name| entry.file_name() == *name);
        let entries = walkdir::WalkDir::new(folder).into_iter().filter_entry(is_entered).flatten();
        let wanted = entries.filter(|entry| entry.file_name().to_str().is_some_and(&is_wanted));
        let paths: Vec<PathBuf> = wanted.map(walkdir::DirEntry::into_path).collect();
        paths.into_par_iter().with_min_len(FILES_A_THREAD).filter_map(Self::of_file).collect()
    }
}

/// Where reading stopped, with what the agent's reader knew by then.
#[derive(Debug, Serialize, Deserialize)]
pub struct Bookmark {
    pub position: Position,
    reader: Value,
}

/// Reads a transcript that has a record on each line. Its fields are all that it carries from line to line.
pub trait LineReader: Serialize + DeserializeOwned {
    /// None if the line is torn, or of no interest.
    fn line(&mut self, line: &str, recorder: &mut dyn Recorder) -> Option<()>;

    /// With a bookmark, the reader that it holds takes this one's place.
    fn read(
        self,
        path: &Path,
        from: Option<Bookmark>,
        recorder: &mut dyn Recorder,
    ) -> Result<Option<Bookmark>> {
        let position = from.as_ref().map(|bookmark| bookmark.position);
        let mut reader =
            from.and_then(|bookmark| serde_json::from_value(bookmark.reader).ok()).unwrap_or(self);
        let position = lines::read(path, position, &mut |line| {
            reader.line(line, recorder);
            recorder.advances(line.len())
        })?;
        let reader = serde_json::to_value(reader).ok();
        Ok(position.zip(reader).map(|(position, reader)| Bookmark { position, reader }))
    }
}

/// A part of a record that was passed over at first, if it has the shape of a `T`.
pub fn parsed<'a, T: Deserialize<'a>>(part: Option<&'a RawValue>) -> Option<T> {
    serde_json::from_str(part?.get()).ok()
}

/// The text of a message, which every agent gives as a string or as parts that have a `text`.
pub fn text_of(content: Option<&RawValue>) -> String {
    #[derive(Deserialize)]
    struct Part {
        text: Option<String>,
        #[serde(default)]
        thought: bool,
    }
    if let Some(text) = parsed::<String>(content) {
        return text;
    }
    let parts: Vec<Part> = parsed(content).or_else(|| Some(vec![parsed(content)?])).unwrap_or_default();
    let texts: Vec<String> =
        parts.into_iter().filter(|part| !part.thought).filter_map(|part| part.text).collect();
    texts.join("\n\n")
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Speaker {
    Person,
    Agent,
}

/// A turn goes by the number of the message with which the person began it.
pub type Turn = u32;

/// Takes down a conversation as an agent's reader goes through it.
pub trait Recorder {
    /// A subagent's transcript gives the id of the conversation that started it.
    fn identifies(&mut self, conversation: &str, is_subagent: bool);
    fn works_in(&mut self, folder: &str);
    fn is_titled(&mut self, title: &str);
    fn person_says(&mut self, time: Timestamp, text: &str) -> Turn;
    fn agent_says(&mut self, time: Timestamp, text: &str);
    fn reads_the_web(&mut self, turn: Option<Turn>);
    fn shows(&mut self, evidence: Evidence);
    /// Counts bytes as read, and says whether to go on.
    fn advances(&mut self, bytes: usize) -> ControlFlow<()>;
}
