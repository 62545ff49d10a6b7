//! The vectors on disk, each under the hash of its text. The text itself is not kept, but a vector gives much of it away.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::time::Duration;

use memtend_embed::{DIMENSIONS, Vector};
use rayon::prelude::*;
use rusqlite::{Connection, ErrorCode, OptionalExtension, TransactionBehavior};

use super::texts::Keys;
use crate::disk::{self, Home, Stamp, log, platform};
use crate::engine::catalog::Catalog;
use crate::model::{At, Id, Refusal, Result};
use crate::session::Session;

/// Nothing is synced, since a damaged cache is only made again. What is deleted is overwritten.
const SET_UP: &str = "PRAGMA synchronous = OFF; PRAGMA secure_delete = ON;
    CREATE TABLE IF NOT EXISTS vectors (key TEXT NOT NULL UNIQUE, vector BLOB NOT NULL);";
/// How long to wait for another of Memtend's processes.
const PATIENCE: Duration = Duration::from_secs(10);

fn path(home: &Home) -> PathBuf {
    home.cache().join("vectors.db")
}

/// Vectors in memory.
#[derive(Default)]
pub struct Vectors {
    places: HashMap<Id, u32>,
    all: Vec<Vector>,
}

impl Vectors {
    /// Changes whenever the cache does. None while there is no cache.
    pub fn version(home: &Home) -> Option<Id> {
        Stamp::at(&path(home)).map(|stamp| stamp.hash)
    }

    /// What the cache holds. This needs no model.
    pub fn cached(home: &Home) -> Result<Self> {
        if Self::version(home).is_none() {
            return Ok(Self::default());
        }
        match Cache::open(home)?.all() {
            Err(refusal) if is_damaged(&refusal) => remove(home).map(|()| Self::default()),
            read => read,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.places.is_empty()
    }

    pub fn get(&self, key: Id) -> Option<&Vector> {
        self.places.get(&key).map(|place| &self.all[*place as usize])
    }

    pub(super) fn insert(&mut self, key: Id, vector: Vector) {
        self.places.insert(key, self.all.len() as u32);
        self.all.push(vector);
    }

    /// Lets go of all but these, and says whether there were others.
    pub(super) fn keep_only(&mut self, keys: &HashSet<Id>) -> bool {
        if self.places.keys().all(|key| keys.contains(key)) {
            return false;
        }
        let old = std::mem::take(self);
        for (key, place) in old.places.into_iter().filter(|(key, _)| keys.contains(key)) {
            self.insert(key, old.all[place as usize].clone());
        }
        true
    }
}

fn damaged(path: &Path) -> Refusal {
    Refusal::invalid("vectors-damaged", &path.to_string_lossy())
}

fn is_damaged(refusal: &Refusal) -> bool {
    matches!(refusal, Refusal::Invalid { .. })
}

fn refusal(path: &Path, error: &rusqlite::Error) -> Refusal {
    match error.sqlite_error_code() {
        Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) | None => damaged(path),
        Some(ErrorCode::DiskFull) => Refusal::DiskFull { path: path.into() },
        Some(_) => Refusal::Io { path: path.into(), cause: error.to_string() },
    }
}

pub struct Cache {
    connection: Connection,
    path: PathBuf,
}

/// Grows with each Forget or hiding. One who began making vectors before that may hold words that are to be gone.
#[derive(Clone, Copy, PartialEq)]
pub struct Generation(i32);

fn generation(connection: &Connection) -> rusqlite::Result<Generation> {
    connection.pragma_query_value(None, "user_version", |row| row.get(0)).map(Generation)
}

impl Cache {
    /// A file that is no database is replaced by an empty one.
    pub fn open(home: &Home) -> Result<Self> {
        match Self::connect(home) {
            Err(refusal) if is_damaged(&refusal) => remove(home).and_then(|()| Self::connect(home)),
            connected => connected,
        }
    }

    fn connect(home: &Home) -> Result<Self> {
        let path = path(home);
        platform::create_private_folder(&home.cache()).at(&home.cache())?;
        let connection = Connection::open(&path).map_err(|error| refusal(&path, &error))?;
        let mut cache = Self { connection, path };
        cache.run(|connection| {
            connection.busy_timeout(PATIENCE).and_then(|()| connection.execute_batch(SET_UP))
        })?;
        Ok(cache)
    }

    fn run<T>(&mut self, work: impl FnOnce(&mut Connection) -> rusqlite::Result<T>) -> Result<T> {
        work(&mut self.connection).map_err(|error| refusal(&self.path, &error))
    }

    fn all(&mut self) -> Result<Vectors> {
        self.run(|connection| {
            let mut vectors = Vectors::default();
            let mut statement = connection.prepare("SELECT key, vector FROM vectors")?;
            let mut rows = statement.query([])?;
            while let Some(row) = rows.next()? {
                if let Ok(key) = row.get::<_, String>(0)?.parse() {
                    vectors.insert(key, Vector::from_bytes(&row.get::<_, [u8; DIMENSIONS]>(1)?));
                }
            }
            Ok(vectors)
        })
    }

    pub fn get(&mut self, key: Id) -> Result<Option<Vector>> {
        self.run(|connection| {
            let query = "SELECT vector FROM vectors WHERE key = ?";
            let bytes = connection.query_row(query, [key.to_string()], |row| row.get(0)).optional()?;
            Ok(bytes.as_ref().map(Vector::from_bytes))
        })
    }

    pub fn generation(&mut self) -> Result<Generation> {
        self.run(|connection| generation(connection))
    }

    /// Says whether they were saved, which they are not if the generation has passed.
    pub fn save(&mut self, vectors: &[(Id, Vector)], made_in: Generation) -> Result<bool> {
        self.run(|connection| {
            let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            if generation(&transaction)? != made_in {
                return Ok(false);
            }
            for (key, vector) in vectors {
                let values = (key.to_string(), vector.to_bytes());
                transaction.execute("INSERT OR IGNORE INTO vectors VALUES (?, ?)", values)?;
            }
            transaction.commit()?;
            Ok(true)
        })
    }

    pub fn keep_only(&mut self, keys: &HashSet<Id>) -> Result<()> {
        self.run(|connection| {
            let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            let all: Vec<String> = {
                let mut statement = transaction.prepare("SELECT key FROM vectors")?;
                statement.query_map([], |row| row.get(0))?.collect::<rusqlite::Result<_>>()?
            };
            for key in all.iter().filter(|key| !key.parse().is_ok_and(|key| keys.contains(&key))) {
                transaction.execute("DELETE FROM vectors WHERE key = ?", [key])?;
            }
            transaction.commit()
        })
    }

    fn end_generation(&mut self) -> Result<()> {
        self.run(|connection| {
            let Generation(now) = generation(connection)?;
            connection.pragma_update(None, "user_version", now.wrapping_add(1))
        })
    }
}

pub fn remove(home: &Home) -> Result<()> {
    disk::remove_if_present(&path(home))
}

/// The keys of every text that may be searched.
pub fn live_keys(catalog: &Catalog) -> HashSet<Id> {
    let readings = catalog.load(|_| true);
    let keys: Vec<_> = readings.par_iter().with_min_len(16).map(|reading| Keys::of(reading)).collect();
    let mut live = HashSet::new();
    for (reading, keys) in readings.iter().zip(keys) {
        let shown = keys.all().iter().filter(|text| !catalog.survey().hides_entry(text.item_in(reading)));
        live.extend(shown.map(|text| text.key));
    }
    live
}

/// Drops the vectors of whatever was forgotten or hidden. If that fails, the whole cache goes.
pub fn drop_stale_vectors(session: &Session) {
    let home = session.home();
    if Vectors::version(home).is_none() {
        return;
    }
    let live = live_keys(&session.catalog());
    if let Some(loaded) = session.meaning().if_loaded() {
        loaded.vectors.write().keep_only(&live);
        *loaded.indexed.lock() = Id::default();
    }
    let dropped =
        Cache::open(home).and_then(|mut cache| cache.end_generation().and_then(|()| cache.keep_only(&live)));
    if let Err(cause) = dropped.or_else(|_| remove(home)) {
        log::failure("dropping vectors", &cause);
    }
}
