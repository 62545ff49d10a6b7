//! Reading marks. One that cannot be decoded stays in its row, and is reported.

use std::sync::Arc;

use parking_lot::Mutex;
use rusqlite::types::{FromSql, ValueRef};

use super::History;
use super::stored::Encoded;
use crate::model::{Mark, MarkKey, MarkKind, Marks, Result};

/// The marks as they were last read.
pub(super) struct ReadMarks {
    /// SQLite's `data_version` then, which another process's write changes.
    version: i64,
    pub marks: Arc<Marks>,
    /// The rows that could not be decoded. A row of the inbox joins them only once it has been asked for.
    pub unreadable: Arc<Mutex<Vec<i64>>>,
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
            let stored = row.get_ref(2)?.as_bytes().map(<[u8]>::to_vec);
            Ok((row.get::<_, i64>(0)?, row.get::<_, Encoded<MarkKey>>(1), stored))
        })?;
        let mut marks = Marks::default();
        let unreadable = Arc::new(Mutex::new(Vec::new()));
        for (row, key, stored) in rows {
            let (Ok(Encoded(key)), Ok(stored)) = (key, stored) else {
                unreadable.lock().push(row);
                continue;
            };
            let unreadable = unreadable.clone();
            let decode = move || match Encoded::<Mark>::column_result(ValueRef::Text(&stored)) {
                Ok(Encoded(mark)) => Some(Arc::new(mark)),
                Err(_) => {
                    unreadable.lock().push(row);
                    None
                }
            };
            match key {
                (MarkKind::Saved, _) => marks.set_stored(key, Box::new(decode)),
                _ => marks.set(key, decode()),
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

    /// The rows of `mark` that could not be decoded, of those that have been asked for since they were read.
    pub(super) fn unreadable_marks(&self) -> Vec<i64> {
        self.marks.as_ref().map_or(Vec::new(), |read| read.unreadable.lock().clone())
    }

    /// Sets a mark that is no part of any operation.
    pub fn set_mark(&mut self, key: MarkKey, mark: &Mark) -> Result<()> {
        self.prepare()?;
        self.marks = None;
        self.run("REPLACE INTO mark (key, value) VALUES (?, ?)", (Encoded(&key), Encoded(mark)))
    }
}
