//! The index of conversations: one SQLite file in the cache, of which a damaged one is thrown away.

mod write;

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use jiff::Timestamp;
use rusqlite::types::FromSqlError;
use rusqlite::{Connection, ErrorCode, OpenFlags, OptionalExtension, Params, Result, Row};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
pub use write::{PackedBlock, Update};

use super::block::{self, Block};
use crate::disk::{self, platform};
use crate::engine::agent::conversations::{Deed, LineHash, Turn};
use crate::model::{At, Id, Project, Refusal, name_of, named};

/// Raised whenever the tables change, or what is read from a transcript does.
pub const FORMAT: &str = "3";
const BUSY_TIMEOUT: Duration = Duration::from_secs(10);
const PASSAGE_BITS: u32 = 8;

/// What is known of a conversation as a whole.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Conversation {
    /// The agent's id.
    pub agent: String,
    /// The agent's own id for it or, in a subagent's transcript, for the conversation that started it.
    pub id: String,
    pub is_subagent: bool,
    /// Of its transcript. That has a column of its own.
    #[serde(skip)]
    pub path: PathBuf,
    /// Empty if it is not known, as is the title.
    pub folder: String,
    pub title: String,
    pub started: Timestamp,
    pub ended: Timestamp,
    /// When its file was made. A fork repeats its parent, times and all, so only this tells which came first.
    pub created: Timestamp,
    pub messages: u32,
    /// Hashes of all its evidence and of its writes, which tell whether reading it again found anything new.
    pub evidence: Id,
    pub writes: Id,
}

impl Conversation {
    pub fn is_in(&self, project: &Project) -> bool {
        project.folder.as_ref().is_some_and(|folder| Path::new(&self.folder).starts_with(folder))
    }
}

/// One piece of evidence.
#[derive(Clone, Debug)]
pub struct Record {
    pub transcript: Id,
    pub subject: Id,
    pub deed: Deed,
    pub time: Timestamp,
    pub wording: Id,
    pub turn: Option<Turn>,
    pub prompt: Option<String>,
    pub after_web: bool,
}

impl Record {
    pub fn hash(&self) -> Id {
        let prompt = self.prompt.as_deref().unwrap_or("");
        self.subject.join(self.wording).and(name_of(self.deed)).and(self.time.to_string()).and(prompt)
    }
}

/// A block in which some passages have every term of a query.
pub struct Candidate {
    pub block: i64,
    pub transcript: Id,
    pub latest: Timestamp,
    pub passages: Vec<usize>,
}

pub struct Index(Connection);

/// Whether building the index anew would help. It would not if the disk is full, say.
pub fn is_damage(error: &rusqlite::Error) -> bool {
    use ErrorCode::{
        CannotOpen, DatabaseBusy, DiskFull, OutOfMemory, PermissionDenied, ReadOnly, SystemIoFailure,
    };
    let is_outside = |code| {
        matches!(
            code,
            CannotOpen
                | DatabaseBusy
                | DiskFull
                | OutOfMemory
                | PermissionDenied
                | ReadOnly
                | SystemIoFailure
        )
    };
    !error.sqlite_error_code().is_some_and(is_outside)
}

pub fn refusal(path: &Path, error: &rusqlite::Error) -> Refusal {
    Refusal::Io { path: path.into(), cause: error.to_string() }
}

/// An index's own file, and those that SQLite keeps beside it.
pub fn is_file_of(index: &Path, file: &Path) -> bool {
    disk::name(file).starts_with(disk::name(index))
}

pub fn discard(index: &Path) {
    for file in disk::children(&index.with_file_name("")).iter().filter(|file| is_file_of(index, file)) {
        if let Err(error) = fs::remove_file(file) {
            disk::log::error("discarding the index of conversations", error);
        }
    }
}

fn time(row: &Row, column: usize) -> Result<Timestamp> {
    Ok(Timestamp::from_millisecond(row.get(column)?).map_err(FromSqlError::other)?)
}

fn unpacked<T: DeserializeOwned>(row: &Row) -> Result<T> {
    Ok(block::unpack(row.get_ref(0)?.as_blob()?).map_err(FromSqlError::other)?)
}

fn conversation(row: &Row) -> Result<Conversation> {
    let conversation = serde_json::from_str(row.get_ref(0)?.as_str()?).map_err(FromSqlError::other)?;
    Ok(Conversation { path: row.get::<_, String>(1)?.into(), ..conversation })
}

impl Index {
    /// None if there is no index yet.
    pub fn open(path: &Path) -> Result<Option<Self>> {
        if !path.exists() {
            return Ok(None);
        }
        let db = Connection::open_with_flags(path, OpenFlags::default() - OpenFlags::SQLITE_OPEN_CREATE)?;
        db.busy_timeout(BUSY_TIMEOUT)?;
        db.set_prepared_statement_cache_capacity(32);
        db.execute_batch("PRAGMA secure_delete = ON; PRAGMA synchronous = NORMAL")?;
        Ok(Some(Self(db)))
    }

    /// It appears whole, or a reader would take it for damaged. The caller holds the indexers' lock.
    pub fn create(path: &Path) -> crate::model::Result<()> {
        discard(path);
        let staged = path.with_extension("sqlite-new");
        // SQLite gives its other files this one's mode.
        platform::private_file().create(true).truncate(true).open(&staged).at(path)?;
        // A write-ahead log lets the window read while indexing goes on, but needs memory that a network cannot share.
        let journal = if platform::remote_test()(&staged) { "delete" } else { "wal" };
        let schema = include_str!("schema.sql");
        let script = format!("PRAGMA synchronous = OFF; {schema} PRAGMA journal_mode = {journal};");
        Connection::open(&staged)
            .and_then(|db| db.execute_batch(&script))
            .map_err(|error| refusal(path, &error))?;
        fs::rename(&staged, path).at(path)
    }

    fn all<T, C: FromIterator<T>>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnMut(&Row) -> Result<T>,
    ) -> Result<C> {
        self.0.prepare_cached(sql)?.query_map(params, read)?.collect()
    }

    fn one<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnOnce(&Row) -> Result<T>,
    ) -> Result<Option<T>> {
        self.0.prepare_cached(sql)?.query_row(params, read).optional()
    }

    /// Runs `work` on the index as it stands at one moment.
    pub fn steadily<T>(&self, work: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        let _snapshot = self.0.unchecked_transaction()?;
        work(self)
    }

    pub fn stamp(&self) -> Result<i64> {
        self.0.query_row("SELECT stamp FROM state", [], |row| row.get(0))
    }

    pub fn kept_on(&self) -> Result<Option<String>> {
        self.0.query_row("SELECT kept_on FROM state", [], |row| row.get(0))
    }

    /// The path of each transcript, and the version that was read.
    pub fn versions(&self) -> Result<HashMap<Id, (PathBuf, Option<Id>)>> {
        let read = |row: &Row| Ok((row.get(0)?, (row.get::<_, String>(1)?.into(), row.get(2)?)));
        self.all("SELECT key, path, version FROM transcript", [], read)
    }

    pub fn conversations(&self) -> Result<HashMap<Id, Conversation>> {
        let select = "SELECT conversation, path, key FROM transcript WHERE conversation IS NOT NULL";
        self.all(select, [], |row| Ok((row.get(2)?, conversation(row)?)))
    }

    pub fn conversation(&self, transcript: Id) -> Result<Option<Conversation>> {
        let select = "SELECT conversation, path FROM transcript WHERE key = ? AND conversation IS NOT NULL";
        self.one(select, [transcript], conversation)
    }

    pub fn bookmark<T: DeserializeOwned>(&self, transcript: Id) -> Result<Option<T>> {
        self.one("SELECT packed FROM bookmark WHERE transcript = ?", [transcript], unpacked)
    }

    /// In order of time.
    pub fn records(&self) -> Result<Vec<Record>> {
        let select = "SELECT transcript, subject, deed, time, wording, turn, prompt, after_web FROM evidence";
        let mut records: Vec<Record> = self.all(select, [], |row| {
            Ok(Record {
                transcript: row.get(0)?,
                subject: row.get(1)?,
                deed: named(row.get_ref(2)?.as_str()?).ok_or(FromSqlError::InvalidType)?,
                time: time(row, 3)?,
                wording: row.get(4)?,
                turn: row.get(5)?,
                prompt: row.get(6)?,
                after_web: row.get(7)?,
            })
        })?;
        records.sort_by_key(|record| record.time);
        Ok(records)
    }

    pub fn wordings(&self) -> Result<HashMap<Id, Vec<LineHash>>> {
        self.all("SELECT id, lines FROM wording", [], |row| {
            let (hashes, _) = row.get_ref(1)?.as_blob()?.as_chunks();
            Ok((row.get(0)?, hashes.iter().copied().map(LineHash::from_le_bytes).collect()))
        })
    }

    pub fn block(&self, id: i64) -> Result<Block> {
        self.0.prepare_cached("SELECT packed FROM block_text WHERE id = ?")?.query_row([id], unpacked)
    }

    /// The block that holds a message or, past the end, the last.
    pub fn block_at(&self, transcript: Id, message: u32) -> Result<Option<Block>> {
        let select = "SELECT id FROM block WHERE transcript = ? AND first <= ? ORDER BY first DESC LIMIT 1";
        self.one(select, (transcript, message), |row| row.get(0))?.map(|id| self.block(id)).transpose()
    }

    /// The number of the first message in the block that a moment falls in, or else in the last block.
    pub fn message_near(&self, transcript: Id, moment: Timestamp) -> Result<u32> {
        let select = "SELECT first FROM block WHERE transcript = ? AND latest >= ? ORDER BY first LIMIT 1";
        Ok(self.one(select, (transcript, moment.as_millisecond()), |row| row.get(0))?.unwrap_or(u32::MAX))
    }

    /// The newest first. With no terms, every passage is one.
    pub fn candidates(&self, terms: &str) -> Result<Vec<Candidate>> {
        let passages: Vec<i64> = if terms.is_empty() {
            self.all("SELECT rowid FROM passage", [], |row| row.get(0))?
        } else {
            self.all("SELECT rowid FROM passage(?)", [terms], |row| row.get(0))?
        };
        let mut select = self.0.prepare_cached("SELECT transcript, latest FROM block WHERE id = ?")?;
        let mut candidates = Vec::new();
        for in_block in passages.chunk_by(|a, b| a >> PASSAGE_BITS == b >> PASSAGE_BITS) {
            let block = in_block[0] >> PASSAGE_BITS;
            let (transcript, latest) = select.query_row([block], |row| Ok((row.get(0)?, time(row, 1)?)))?;
            let passages =
                in_block.iter().map(|passage| (passage - (block << PASSAGE_BITS)) as usize).collect();
            candidates.push(Candidate { block, transcript, latest, passages });
        }
        candidates.sort_by_key(|candidate| std::cmp::Reverse((candidate.latest, candidate.block)));
        Ok(candidates)
    }
}
