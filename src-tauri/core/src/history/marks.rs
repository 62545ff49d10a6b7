//! Reading marks. One that cannot be decoded stays in its row, and is reported.

use std::sync::Arc;

use super::History;
use super::stored::Encoded;
use crate::model::{Mark, MarkKey, Marks, Result};

/// The marks as they were last read.
pub(super) struct ReadMarks {
    /// SQLite's `data_version` then, which another process's write changes.
    version: i64,
    pub marks: Arc<Marks>,
    /// The rows that could not be decoded.
    pub unreadable: Vec<i64>,
}

impl History {
    /// The marks, for whoever must not go on without them.
    pub fn read_marks(&mut self) -> Result<Arc<Marks>> {
        self.follow_file();
        let version = self.one("PRAGMA data_version", [])?.unwrap_or(0);
        if let Some(read) = &self.marks
            && read.version == version
        {
            return Ok(read.marks.clone());
        }
        let rows = self.all("SELECT rowid, key, value FROM mark", [], |row| {
            Ok((row.get::<_, i64>(0)?, row.get::<_, Encoded<MarkKey>>(1), row.get::<_, Encoded<Mark>>(2)))
        })?;
        let mut marks = Marks::default();
        let mut unreadable = Vec::new();
        for row in rows {
            match row {
                (_, Ok(Encoded(key)), Ok(Encoded(mark))) => marks.set(key, Some(Arc::new(mark))),
                (row, ..) => unreadable.push(row),
            }
        }
        let marks = Arc::new(marks);
        self.marks = Some(ReadMarks { version, marks: marks.clone(), unreadable });
        Ok(marks)
    }

    /// The marks, to show. If they cannot be read, these are the last that could, and [`History::warnings`] says so.
    pub fn marks(&mut self) -> Arc<Marks> {
        let read = self.read_marks();
        self.failed_reads.marks.note("reading marks", read.as_ref().err());
        read.unwrap_or_else(|_| self.marks.as_ref().map(|last| last.marks.clone()).unwrap_or_default())
    }

    /// The rows of `mark` that could not be decoded when they were last read.
    pub(super) fn unreadable_marks(&self) -> &[i64] {
        self.marks.as_ref().map_or(&[], |read| &read.unreadable)
    }

    /// Sets a mark that is no part of any operation.
    pub fn set_mark(&mut self, key: MarkKey, mark: &Mark) -> Result<()> {
        self.prepare()?;
        self.marks = None;
        self.run("REPLACE INTO mark (key, value) VALUES (?, ?)", (Encoded(&key), Encoded(mark)))
    }
}
