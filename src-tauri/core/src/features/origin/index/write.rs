//! Changing the index. One thread does, while others read the transcripts.

use std::path::PathBuf;

use rusqlite::{Params, Result};

use super::{Conversation, Index, PASSAGE_BITS, Record};
use crate::engine::agent::conversations::LineHash;
use crate::features::origin::block::{self, Block};
use crate::features::origin::terms::Vocabulary;
use crate::model::{Id, name_of};

/// A block with the costly work done, so that the writing thread has little left.
pub struct PackedBlock {
    first: u32,
    latest: i64,
    packed: Vec<u8>,
    /// The terms of each passage.
    passages: Vec<String>,
}

impl PackedBlock {
    pub fn of(block: &Block, vocabulary: &mut Vocabulary) -> Self {
        let passages = block.passages().map(|(_, messages)| {
            vocabulary.spell(messages.iter().filter_map(|message| message.text.as_deref()))
        });
        Self {
            first: block.first,
            latest: block.messages.iter().map(|message| message.time.as_millisecond()).max().unwrap_or(0),
            packed: block::pack(block),
            passages: passages.collect(),
        }
    }
}

/// A step in indexing one transcript.
pub enum Update {
    /// With the number of a message, it goes on from the block that begins there. Otherwise all that was known goes.
    Begin {
        from: Option<u32>,
    },
    Block(PackedBlock),
    Evidence(Record, Vec<LineHash>),
    End {
        path: PathBuf,
        version: Id,
        conversation: Option<Conversation>,
        bookmark: Option<Vec<u8>>,
    },
    /// The transcript has gone.
    Remove,
}

impl Index {
    fn run(&self, sql: &str, params: impl Params) -> Result<()> {
        self.0.prepare_cached(sql)?.execute(params).map(drop)
    }

    pub fn begin(&self) -> Result<()> {
        self.0.execute_batch("BEGIN IMMEDIATE")
    }

    /// Shows readers what has been done so far, and goes on.
    pub fn publish(&self) -> Result<()> {
        self.renew_stamp()?;
        self.0.execute_batch("COMMIT; BEGIN IMMEDIATE")
    }

    pub fn finish(&self, has_removed: bool) -> Result<()> {
        if has_removed {
            self.run("DELETE FROM wording WHERE id NOT IN (SELECT wording FROM evidence)", [])?;
        }
        // The log keeps earlier states of pages, and with them the text of what was removed.
        self.0.execute_batch("COMMIT; PRAGMA wal_checkpoint(TRUNCATE)")
    }

    fn renew_stamp(&self) -> Result<()> {
        self.run("UPDATE state SET stamp = random()", [])
    }

    /// Unless more has been indexed since the index had this stamp.
    pub fn set_kept(&self, stamp: i64, day: &str) -> Result<()> {
        // Keeping origins is housekeeping, which does not wait for another process's indexing.
        self.0.busy_timeout(std::time::Duration::ZERO)?;
        self.run("UPDATE state SET kept_on = ? WHERE stamp = ?", (day, stamp))
    }

    pub fn apply(&self, transcript: Id, update: Update) -> Result<()> {
        match update {
            Update::Begin { from } => {
                self.clear(transcript, from)?;
                let note = "INSERT INTO transcript (key, path) VALUES (?, '') ON CONFLICT DO UPDATE SET version = NULL";
                self.run(note, [transcript])
            }
            Update::Block(block) => self.add_block(transcript, &block),
            Update::Evidence(record, lines) => self.add_evidence(&record, &lines),
            Update::End { path, version, conversation, bookmark } => {
                self.note_news(transcript, conversation.as_ref())?;
                if let Some(bookmark) = bookmark {
                    self.run("INSERT INTO bookmark VALUES (?, ?)", (transcript, bookmark))?;
                }
                let json = conversation.and_then(|conversation| serde_json::to_string(&conversation).ok());
                self.run(
                    "REPLACE INTO transcript VALUES (?, ?, ?, ?)",
                    (transcript, path.to_string_lossy(), version, json),
                )
            }
            Update::Remove => {
                self.clear(transcript, None)?;
                self.run("DELETE FROM transcript WHERE key = ?", [transcript])?;
                self.renew_stamp()
            }
        }
    }

    /// Most turns touch no memory, and then nothing that was worked out from the evidence need be again.
    fn note_news(&self, transcript: Id, new: Option<&Conversation>) -> Result<()> {
        let old = self.conversation(transcript)?;
        if old.as_ref().map(|old| old.evidence) != new.map(|new| new.evidence) {
            self.renew_stamp()?;
        }
        if new.is_some_and(|new| new.writes != old.unwrap_or_default().writes) {
            self.run("UPDATE state SET kept_on = NULL", [])?;
        }
        Ok(())
    }

    fn clear(&self, transcript: Id, from: Option<u32>) -> Result<()> {
        let select = "SELECT id, passages FROM block WHERE transcript = ? AND first >= ?";
        let blocks: Vec<(i64, i64)> =
            self.all(select, (transcript, from.unwrap_or(0)), |row| row.try_into())?;
        for (block, passages) in blocks {
            for passage in 0..passages {
                self.run("DELETE FROM passage WHERE rowid = ?", [block << PASSAGE_BITS | passage])?;
            }
            self.run("DELETE FROM block_text WHERE id = ?", [block])?;
            self.run("DELETE FROM block WHERE id = ?", [block])?;
        }
        if from.is_none() {
            self.run("DELETE FROM evidence WHERE transcript = ?", [transcript])?;
        }
        self.run("DELETE FROM bookmark WHERE transcript = ?", [transcript])
    }

    fn add_block(&self, transcript: Id, block: &PackedBlock) -> Result<()> {
        let row = (transcript, block.first, block.passages.len() as i64, block.latest);
        self.run("INSERT INTO block VALUES (NULL, ?, ?, ?, ?)", row)?;
        let id = self.0.last_insert_rowid();
        self.run("INSERT INTO block_text VALUES (?, ?)", (id, &block.packed))?;
        for (rowid, terms) in (id << PASSAGE_BITS..).zip(&block.passages) {
            self.run("INSERT INTO passage (rowid, terms) VALUES (?, ?)", (rowid, terms))?;
        }
        Ok(())
    }

    fn add_evidence(&self, record: &Record, lines: &[LineHash]) -> Result<()> {
        let Record { transcript, subject, deed, time, wording, turn, prompt, after_web } = record;
        let row =
            (transcript, subject, name_of(deed), time.as_millisecond(), wording, turn, prompt, after_web);
        self.run("INSERT INTO evidence VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)?;
        let bytes: Vec<u8> = lines.iter().flat_map(|line| line.to_le_bytes()).collect();
        self.run("INSERT OR IGNORE INTO wording VALUES (?, ?)", (wording, bytes))
    }
}
