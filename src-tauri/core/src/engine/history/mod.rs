//! Operations, file versions, marks and drafts, in one SQLite file that only its user can read.

mod checks;
mod content;
mod database;
mod erase;
mod files;
mod marks;
mod origins;
mod query;
mod record;
mod retention;
mod stored;

use std::path::{Path, PathBuf};

pub use database::FORMAT;
pub use erase::{Erased, Eraser, Verdict};
pub use files::Known;
pub use origins::{Beginnings, KeptOrigin};
pub use query::ActivityQuery;
pub use record::{Entry, Heading, MarkChange, Unfinished};
use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ValueRef};
use rusqlite::{Connection, ErrorCode, OptionalExtension, Params, Row, ToSql};
use serde::Serialize;
use serde::de::DeserializeOwned;
pub use stored::Storable;

use crate::disk::log;
use crate::model::{Id, Phrase, Refusal, Result};

pub struct History {
    /// Empty and in memory until there is a file, so that looking writes nothing.
    db: Connection,
    path: PathBuf,
    /// The inode of the file that `db` has open.
    attached: Option<u64>,
    /// Why the file could not be opened.
    trouble: Option<Refusal>,
    /// What to say if this process found the history damaged or missing, and began a new one.
    lost: Option<Phrase>,
    marks: Option<marks::ReadMarks>,
    failed_reads: checks::FailedReads,
    version_check: Option<checks::VersionCheck>,
}

impl From<rusqlite::Error> for Refusal {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => Self::DamagedHistory,
            _ => Self::History { cause: error.to_string() },
        }
    }
}

impl History {
    pub fn open(data: &Path) -> Self {
        let mut history = Self {
            db: Connection::open_in_memory().expect("memory is there"),
            path: data.join(database::FILE),
            attached: None,
            trouble: None,
            lost: None,
            marks: None,
            failed_reads: Default::default(),
            version_check: None,
        };
        history.follow_file();
        if history.attached.is_none() {
            history.db = database::in_memory();
        }
        history
    }

    /// Another process may have made the file, or set it aside.
    fn follow_file(&mut self) {
        let file = database::identity(&self.path);
        if file == self.attached || self.trouble.is_some() {
            return;
        }
        self.detach();
        if file.is_some() {
            match self.attach() {
                Err(Refusal::DamagedHistory) => self.replace_damaged(file),
                opened => self.note_trouble(opened),
            }
        }
    }

    fn note_trouble(&mut self, opened: Result<()>) {
        self.trouble = opened.err();
        if let Some(cause) = &self.trouble {
            log::fault("opening the history", cause);
        }
    }

    fn detach(&mut self) {
        if self.attached.take().is_some() {
            self.db = database::in_memory();
        }
        self.marks = None;
        self.version_check = None;
        self.failed_reads = Default::default();
    }

    fn attach(&mut self) -> Result<()> {
        let file = database::identity(&self.path);
        self.db = database::open(&self.path)?;
        self.attached = file;
        Ok(())
    }

    /// Makes sure that there is a file to record in. No record, no write.
    pub fn prepare(&mut self) -> Result<()> {
        self.trouble = None;
        if !self.path.exists() {
            // Closing a database removes its log by name, which must not hit the new one's.
            self.detach();
            if database::create(&self.path)? {
                log::error("opening the history", "it was missing, and a new one was begun");
                self.lost = Some(Phrase::new("finding-history-missing").with("path", &*self.path));
            }
        }
        self.follow_file();
        match &self.trouble {
            Some(trouble) => Err(trouble.clone()),
            None => Ok(()),
        }
    }

    /// Keeps a damaged history under another name, and begins a new one.
    pub fn set_aside(&mut self) {
        self.replace_damaged(self.attached);
    }

    fn replace_damaged(&mut self, file: Option<u64>) {
        log::fault("reading the history", &Refusal::DamagedHistory);
        self.detach();
        let replaced = database::set_aside(&self.path, file).and_then(|aside| {
            if let Some(aside) = aside {
                self.lost = Some(Phrase::new("finding-history-damaged").with("path", &*aside));
            }
            self.attach()
        });
        self.note_trouble(replaced);
    }

    /// The damaged histories that were set aside.
    pub fn set_aside_files(&self) -> Vec<PathBuf> {
        database::set_aside_files(&self.path)
    }

    pub fn drafts(&self) -> Result<Vec<(String, String)>> {
        self.all("SELECT key, text FROM draft", [], |row| row.try_into())
    }

    pub fn set_draft(&mut self, key: &str, text: Option<&str>) -> Result<()> {
        match text {
            Some(text) => {
                self.prepare().and_then(|()| self.run("REPLACE INTO draft VALUES (?, ?)", [key, text]))
            }
            None => self.run("DELETE FROM draft WHERE key = ?", [key]),
        }
    }

    pub fn meta<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>> {
        Ok(self.one::<Json<T>>("SELECT value FROM meta WHERE key = ?", [key])?.map(|value| value.0))
    }

    pub fn set_meta(&self, key: &str, value: Option<impl Serialize>) -> Result<()> {
        match value {
            Some(value) => self.run("REPLACE INTO meta VALUES (?, ?)", (key, Json(value))),
            None => self.run("DELETE FROM meta WHERE key = ?", [key]),
        }
    }

    fn run(&self, sql: &str, params: impl Params) -> Result<()> {
        self.db.prepare_cached(sql)?.execute(params)?;
        Ok(())
    }

    fn one<T: FromSql>(&self, sql: &str, params: impl Params) -> Result<Option<T>> {
        Ok(self
            .db
            .prepare_cached(sql)?
            .query_row(params, |row| row.get::<_, Option<T>>(0))
            .optional()?
            .flatten())
    }

    fn all<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        Ok(self.db.prepare_cached(sql)?.query_map(params, read)?.collect::<Result<_, _>>()?)
    }

    /// Runs `work` as one transaction.
    fn atomically<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let transaction =
            rusqlite::Transaction::new_unchecked(&self.db, rusqlite::TransactionBehavior::Immediate)?;
        let done = work()?;
        transaction.commit()?;
        Ok(done)
    }
}

fn path(row: &Row, column: usize) -> rusqlite::Result<PathBuf> {
    row.get::<_, String>(column).map(PathBuf::from)
}

/// A path that is not Unicode could not be given back as it was.
fn spelled(path: &Path) -> Result<String> {
    let text = crate::model::native(path).to_str().map(String::from);
    text.ok_or_else(|| Refusal::NotUtf8 { path: path.to_string_lossy().into_owned().into() })
}

/// Plain data kept in a column as JSON. A value of the model goes through [`stored::Encoded`] instead.
struct Json<T>(T);

impl<T: Serialize> ToSql for Json<T> {
    fn to_sql(&self, column: Assign) -> rusqlite::Result<()> {
        serde_json::to_string(&self.0)
            .map_err(|error| rusqlite::Error::ToSqlConversionFailure(error.into()))?
            .into_sql(column)
    }
}

impl<T: DeserializeOwned> FromSql for Json<T> {
    fn column_result(value: ValueRef) -> FromSqlResult<Self> {
        serde_json::from_str(value.as_str()?).map(Self).map_err(FromSqlError::other)
    }
}

impl ToSql for Id {
    fn to_sql(&self, column: Assign) -> rusqlite::Result<()> {
        self.to_string().into_sql(column)
    }
}

impl FromSql for Id {
    fn column_result(value: ValueRef) -> FromSqlResult<Self> {
        value.as_str()?.parse().map_err(FromSqlError::other)
    }
}
