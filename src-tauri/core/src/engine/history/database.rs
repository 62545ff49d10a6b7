//! The history's file: making it, opening it, bringing it up to the current format, and setting a damaged one aside.

use std::fs;
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use jiff::Timestamp;
use rusqlite::{Connection, OpenFlags, TransactionBehavior};

use crate::disk::lock::{self, OwnLock, Patience};
use crate::disk::{self, log, platform};
use crate::model::{At, Refusal, Result};

pub const FILE: &str = "history.sqlite";

/// Each takes a history from one format to the next. A new history goes through all of them.
const MIGRATIONS: &[&str] = &[include_str!("migrations/1.sql"), include_str!("migrations/2.sql")];
/// The format that this build writes, which is the file's `user_version`.
pub const FORMAT: u32 = MIGRATIONS.len() as u32;

/// The key in `meta` that marks a history as begun in place of one that had gone missing.
pub const REPLACES_MISSING: &str = "replaces-missing";

const SET_ASIDE: &str = "damaged-";
/// What SQLite adds to a database's name for its other files.
const SIDE_FILES: [&str; 3] = ["-wal", "-shm", "-journal"];
const BUSY_TIMEOUT: Duration = Duration::from_secs(10);

/// A history with nothing in it, to read from while there is no file.
pub fn in_memory() -> Connection {
    let db = Connection::open_in_memory().expect("memory is there");
    db.execute_batch(&MIGRATIONS.concat()).expect("the migrations are valid");
    db
}

/// Tells the file at `path` from another that has taken its place. None if there is no file.
pub fn identity(path: &Path) -> Option<u64> {
    path.metadata().ok().map(|metadata| platform::identity(&metadata)[0])
}

/// Opens a history that exists, and migrates it if it is of an earlier format.
pub fn open(path: &Path) -> Result<Connection> {
    check_header(path)?;
    let mut db = Connection::open_with_flags(path, OpenFlags::default() - OpenFlags::SQLITE_OPEN_CREATE)?;
    db.busy_timeout(BUSY_TIMEOUT)?;
    db.set_prepared_statement_cache_capacity(64);
    db.execute_batch("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA fullfsync = ON")?;
    match format_of(&db)? {
        0 => return Err(Refusal::DamagedHistory),
        FORMAT => {}
        newer if newer > FORMAT => return Err(Refusal::NewerHistory { path: path.into() }),
        _ => migrate(&mut db)?,
    }
    choose_journal(&db, platform::remote_test()(path))?;
    db.prepare("SELECT 1 FROM operation")?;
    Ok(db)
}

/// Merely opening a database can change it, so one that is newer or cut short is first known by its header.
///
/// SQLite would take an empty file for a new database. A history only ever appears whole, so an empty one was cut.
fn check_header(path: &Path) -> Result<()> {
    let mut header = [0; 64];
    match fs::File::open(path).at(path)?.read_exact(&mut header) {
        Err(error) if error.kind() == ErrorKind::UnexpectedEof => return Err(Refusal::DamagedHistory),
        read => read.at(path)?,
    }
    if !header.starts_with(b"SQLite format 3\0") {
        return Err(Refusal::DamagedHistory);
    }
    if header[60..] > FORMAT.to_be_bytes()[..] {
        return Err(Refusal::NewerHistory { path: path.into() });
    }
    Ok(())
}

fn format_of(db: &Connection) -> Result<u32> {
    Ok(db.pragma_query_value(None, "user_version", |row| row.get(0))?)
}

/// One transaction, so a migration that fails or is killed leaves the history as it was.
fn migrate(db: &mut Connection) -> Result<()> {
    let transaction = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
    // Another process may have migrated it while this one waited.
    let format = format_of(&transaction)?;
    if format < FORMAT {
        transaction.execute_batch(&MIGRATIONS[format as usize..].concat())?;
        transaction.pragma_update(None, "user_version", FORMAT)?;
    }
    Ok(transaction.commit()?)
}

/// A write-ahead log relies on shared memory, which two machines that mount one home do not have.
fn choose_journal(db: &Connection, on_network: bool) -> Result<()> {
    let wanted = if on_network { "delete" } else { "wal" };
    let current: String = db.pragma_query_value(None, "journal_mode", |row| row.get(0))?;
    if current != wanted {
        // The change needs the file to itself. While another process has it open, it is left to a later one.
        db.busy_timeout(Duration::ZERO)?;
        if let Err(error) = db.pragma_update(None, "journal_mode", wanted) {
            log::fault("changing the history's journal", &error.into());
        }
        db.busy_timeout(BUSY_TIMEOUT)?;
    }
    sync_as_usual(db)
}

/// With a write-ahead log, a commit that was not synced can be lost but damages nothing. Without one it can.
pub fn sync_as_usual(db: &Connection) -> Result<()> {
    let journal: String = db.pragma_query_value(None, "journal_mode", |row| row.get(0))?;
    Ok(db.pragma_update(None, "synchronous", if journal == "wal" { "NORMAL" } else { "FULL" })?)
}

/// Whether there is no history although operations have been recorded here.
pub fn is_missing(path: &Path) -> bool {
    !path.exists() && OwnLock::has_signalled(&path.with_file_name(""))
}

/// Keeps two processes from making or moving the file at once. Readers do that too, so [`OwnLock`] will not do.
fn guard(path: &Path) -> Result<fs::File> {
    lock::lock_file(&path.with_extension("lock"), Patience::Full)
}

/// Makes a history unless there is one. Says whether it takes the place of one that had gone missing.
pub fn create(path: &Path) -> Result<bool> {
    let _guard = guard(path)?;
    if path.exists() {
        return Ok(false);
    }
    let was_missing = is_missing(path);
    // The log of a history that was deleted would be replayed into the new one.
    remove_side_files(path)?;
    write_new(path, was_missing)?;
    Ok(was_missing)
}

fn write_new(path: &Path, replaces_missing: bool) -> Result<()> {
    let staged = path.with_extension("new");
    remove_side_files(&staged)?;
    // SQLite gives its other files this one's mode.
    let file = platform::private_file().create(true).truncate(true).open(&staged).at(path)?;
    let mut db = Connection::open(&staged)?;
    db.execute_batch("PRAGMA synchronous = OFF; PRAGMA auto_vacuum = INCREMENTAL")?;
    migrate(&mut db)?;
    if replaces_missing {
        db.execute("INSERT INTO meta VALUES (?, 'true')", [REPLACES_MISSING])?;
    }
    choose_journal(&db, platform::remote_test()(&staged))?;
    drop(db);
    file.sync_all().at(path)?;
    drop(file);
    fs::rename(&staged, path).at(path)?;
    platform::sync_folder(&path.with_file_name("")).at(path)
}

fn side_file(path: &Path, suffix: &str) -> PathBuf {
    path.with_file_name(format!("{}{suffix}", disk::name(path)))
}

fn unless_absent(done: std::io::Result<()>) -> std::io::Result<()> {
    match done {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        done => done,
    }
}

fn remove_side_files(path: &Path) -> Result<()> {
    SIDE_FILES.iter().try_for_each(|suffix| unless_absent(fs::remove_file(side_file(path, suffix))).at(path))
}

/// Keeps the damaged file under another name, which it gives, and begins a new history.
///
/// Gives none if another process has done so already, and the file at `path` is no longer the damaged one.
pub fn set_aside(path: &Path, damaged: Option<u64>) -> Result<Option<PathBuf>> {
    let _guard = guard(path)?;
    if damaged.is_none() || identity(path) != damaged {
        return Ok(None);
    }
    let aside = path.with_file_name(format!("{SET_ASIDE}{}.sqlite", Timestamp::now().as_millisecond()));
    for suffix in SIDE_FILES {
        unless_absent(fs::rename(side_file(path, suffix), side_file(&aside, suffix))).at(path)?;
    }
    fs::rename(path, &aside).at(path)?;
    write_new(path, false)?;
    Ok(Some(aside))
}

/// The damaged histories that were set aside, beside the one at `path`.
pub fn set_aside_files(path: &Path) -> Vec<PathBuf> {
    let mut files = disk::children(&path.with_file_name(""));
    files.retain(|file| disk::name(file).starts_with(SET_ASIDE) && disk::name(file).ends_with(".sqlite"));
    files
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_history_that_has_moved_to_a_network_disk_gives_up_its_log() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(FILE);
        create(&path).unwrap();
        let db = open(&path).unwrap();
        db.execute("INSERT INTO draft VALUES ('key', 'text')", []).unwrap();
        assert!(side_file(&path, "-wal").exists());

        choose_journal(&db, true).unwrap();
        db.execute("INSERT INTO draft VALUES ('other', 'text')", []).unwrap();
        assert!(!side_file(&path, "-wal").exists() && !side_file(&path, "-shm").exists());
        let drafts: u32 = db.query_row("SELECT count(*) FROM draft", [], |row| row.get(0)).unwrap();
        assert_eq!(drafts, 2);
    }
}
