//! Operations, file versions, marks and drafts, in one SQLite file that only its user can read.

mod content;
mod files;
mod query;
mod record;
mod trim;

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ValueRef};
use rusqlite::{Connection, ErrorCode, OptionalExtension, Params, Row, ToSql};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use files::Known;
pub use query::ActivityQuery;
pub use record::{Entry, Heading, MarkChange, Unfinished};
pub use trim::Scrubber;

use crate::disk::platform;
use crate::model::{At, Finding, Id, Mark, MarkKey, Marks, Refusal, Result};

const FILE: &str = "history.sqlite";
const FORMAT: u32 = 1;
const SET_ASIDE: &str = "damaged-";

pub struct History {
    /// Empty and in memory until there is a file, so that looking writes nothing.
    db: Connection,
    path: PathBuf,
    /// The inode of the file that `db` has open.
    attached: Option<u64>,
    trouble: Option<Refusal>,
    /// Where this process put a damaged history.
    pub just_set_aside: Option<PathBuf>,
    /// With the `data_version` that they were read at, which another process's write changes.
    marks: Option<(i64, Arc<Marks>)>,
}

impl From<rusqlite::Error> for Refusal {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => Self::DamagedHistory,
            _ => Self::History { cause: error.to_string() },
        }
    }
}

fn empty() -> Connection {
    let db = Connection::open_in_memory().expect("memory is there");
    db.execute_batch(include_str!("schema.sql")).expect("the schema is valid");
    db
}

impl History {
    pub fn open(data: &Path) -> Self {
        let db = Connection::open_in_memory().expect("memory is there");
        let mut history = Self {
            db,
            path: data.join(FILE),
            attached: None,
            trouble: None,
            just_set_aside: None,
            marks: None,
        };
        history.follow_file();
        if history.attached.is_none() {
            history.db = empty();
        }
        history
    }

    fn inode(&self) -> Option<u64> {
        self.path.metadata().ok().map(|metadata| platform::identity(&metadata)[0])
    }

    /// Another process may have made the file, or set it aside.
    fn follow_file(&mut self) {
        if self.inode() != self.attached && self.trouble.is_none() {
            self.detach();
            match self.inode().map(|_| self.attach()) {
                Some(Err(Refusal::DamagedHistory)) => self.set_aside(),
                opened => self.trouble = opened.and_then(Result::err),
            }
        }
    }

    fn detach(&mut self) {
        if self.attached.take().is_some() {
            self.db = empty();
        }
        self.marks = None;
    }

    fn attach(&mut self) -> Result<()> {
        let newer = || Refusal::NewerHistory { path: self.path.clone() };
        // Merely opening a database can change it, so a newer one is first known by its header.
        let mut header = [0; 64];
        let has_header = fs::File::open(&self.path).at(&self.path)?.read_exact(&mut header).is_ok();
        if has_header && header.starts_with(b"SQLite format 3\0") && header[60..] > FORMAT.to_be_bytes()[..] {
            return Err(newer());
        }
        let mut db = Connection::open(&self.path)?;
        db.busy_timeout(Duration::from_secs(30))?;
        db.set_prepared_statement_cache_capacity(64);
        db.execute_batch("PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA fullfsync = ON")?;
        let format =
            |db: &Connection| db.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0));
        if format(&db)? == 0 {
            db.execute_batch("PRAGMA auto_vacuum = INCREMENTAL; PRAGMA journal_mode = WAL")?;
            let making = db.transaction_with_behavior(rusqlite::TransactionBehavior::Immediate)?;
            if format(&making)? == 0 {
                making.execute_batch(include_str!("schema.sql"))?;
                making.pragma_update(None, "user_version", FORMAT)?;
            }
            making.commit()?;
        }
        if format(&db)? > FORMAT {
            return Err(newer());
        }
        db.prepare("SELECT 1 FROM operation")?;
        (self.db, self.attached, self.marks) = (db, self.inode(), None);
        Ok(())
    }

    /// Makes sure that there is a file to record in. No record, no write.
    pub fn prepare(&mut self) -> Result<()> {
        self.trouble = None;
        if !self.path.exists() {
            let data = self.path.with_file_name("");
            platform::create_private_folder(&data).at(&data)?;
            // SQLite gives its other files this one's mode.
            platform::private_file().create(true).truncate(false).open(&self.path).at(&self.path)?;
        }
        self.follow_file();
        self.trouble.clone().map_or(Ok(()), Err)
    }

    /// Keeps a damaged history under another name, and begins a new one.
    pub fn set_aside(&mut self) {
        self.detach();
        let name = format!("{SET_ASIDE}{}.sqlite", Timestamp::now().as_millisecond());
        let moved = fs::rename(&self.path, self.path.with_file_name(&name)).at(&self.path);
        for part in ["-wal", "-shm"] {
            let _ = fs::rename(
                self.path.with_file_name(format!("{FILE}{part}")),
                self.path.with_file_name(format!("{name}{part}")),
            );
        }
        self.just_set_aside = Some(self.path.with_file_name(name)).filter(|_| moved.is_ok());
        self.trouble = moved.and_then(|()| self.prepare()).err();
    }

    /// The damaged histories that were set aside.
    pub fn set_aside_files(&self) -> Vec<PathBuf> {
        let mut files = crate::disk::children(&self.path.with_file_name(""));
        files.retain(|file| {
            crate::disk::name(file).starts_with(SET_ASIDE) && crate::disk::name(file).ends_with(".sqlite")
        });
        files
    }

    /// Why nothing can be written, if so.
    pub fn trouble(&self) -> Option<&Refusal> {
        self.trouble.as_ref()
    }

    pub fn findings(&self) -> Result<Vec<Finding>> {
        let conflicts = "SELECT conflict FROM operation WHERE conflict IS NOT NULL AND undone_by IS NULL";
        let mut findings =
            self.all(conflicts, [], |row| Ok(Finding::issue("recovery-conflict", &path(row, 0)?)))?;
        findings.extend(
            self.set_aside_files()
                .iter()
                .map(|file| Finding::issue("history-damaged", file).with("path", &**file)),
        );
        findings.extend(
            self.trouble
                .iter()
                .map(|cause| Finding { kind: "history", ..Finding::unreadable(&self.path, cause) }),
        );
        Ok(findings)
    }

    /// In bytes.
    pub fn size(&self) -> u64 {
        let pages = "SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size";
        self.attached.and_then(|_| self.one::<i64>(pages, []).ok()?).unwrap_or(0) as u64
    }

    pub fn marks(&mut self) -> Arc<Marks> {
        self.follow_file();
        let version = self.one("PRAGMA data_version", []).ok().flatten().unwrap_or(0);
        if self.marks.as_ref().is_none_or(|(read_at, _)| *read_at != version) {
            let read =
                |row: &Row| Ok((row.get::<_, Json<MarkKey>>(0).ok(), row.get::<_, Json<Mark>>(1).ok()));
            let mut marks = Marks::default();
            for (key, mark) in self.all("SELECT key, value FROM mark", [], read).unwrap_or_default() {
                key.inspect(|key| marks.set(key.0, mark.map(|mark| Arc::new(mark.0))));
            }
            self.marks = Some((version, Arc::new(marks)));
        }
        self.marks.as_ref().map(|(_, marks)| marks.clone()).unwrap_or_default()
    }

    /// Sets a mark that is no part of any operation.
    pub fn set_mark(&mut self, key: MarkKey, mark: &Mark) -> Result<()> {
        self.prepare()?;
        self.marks = None;
        self.run("REPLACE INTO mark VALUES (?, ?)", (Json(key), Json(mark)))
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

/// A value kept in a column as JSON.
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
