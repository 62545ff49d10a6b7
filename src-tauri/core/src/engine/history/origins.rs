//! Where items and changes came from. The turn that led to an item is kept here, because transcripts expire.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{History, Json, spelled};
use crate::model::{Actor, Id, OperationId, Result, name_of, named};

/// The key in `meta` of a number that changes whenever the kept origins do.
const REVISION: &str = "origins-revision";
/// The key in `meta` of the operations that are the person's only because their editor had the file open.
const GUESSED: &str = "guessed-by-hand";
const MOST_GUESSES: usize = 100;

/// This is a stored form: a field may be added with a default, and none may change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KeptOrigin {
    pub item: Id,
    pub store: Id,
    pub path: PathBuf,
    /// Hashes of the item's text and of some of its lines, which tell it from another that takes its name.
    pub text: Id,
    pub lines: Vec<u64>,
    /// The agent's id.
    pub agent: String,
    pub conversation: String,
    pub transcript: PathBuf,
    pub folder: String,
    /// The number of the prompt among the conversation's messages.
    pub message: u32,
    pub time: Timestamp,
    pub prompt: Option<String>,
    pub after_web: bool,
    pub in_background: bool,
}

/// How items came to be, as far back as the history goes.
#[derive(Default)]
pub struct Beginnings {
    /// When each was first written, under whatever id.
    pub written: HashMap<Id, Timestamp>,
    /// The id that each had before the person edited it. A note's stays the same.
    pub edited_from: HashMap<Id, Id>,
    /// When the person made each of words that were there already, by approving, moving, renaming or restoring.
    pub brought: HashMap<Id, Timestamp>,
    /// Those that an agent may have written or proposed through Memtend.
    pub served: HashSet<Id>,
    /// Those that were removed, and that undo could bring back.
    pub removed: HashSet<Id>,
}

impl History {
    /// A row that cannot be decoded is left out. Its transcript, if that is still there, gives it again.
    pub fn origins(&self) -> Result<Vec<KeptOrigin>> {
        let rows = self.all("SELECT record FROM origin", [], |row| Ok(row.get::<_, Json<KeptOrigin>>(0)))?;
        Ok(rows.into_iter().flatten().map(|origin| origin.0).collect())
    }

    pub fn origins_revision(&self) -> Result<Option<u64>> {
        self.meta(REVISION)
    }

    /// Replaces all kept origins by what `change` makes of them. No other process can change the history meanwhile.
    pub fn change_origins(&self, change: impl FnOnce(&mut Vec<KeptOrigin>) -> Result<()>) -> Result<()> {
        let has_lost_words = self.atomically(|| {
            let mut origins = self.origins()?;
            let mut old: HashMap<Id, KeptOrigin> =
                origins.iter().map(|origin| (origin.item, origin.clone())).collect();
            change(&mut origins)?;
            let mut has_replaced = false;
            for origin in &origins {
                let was = old.remove(&origin.item);
                if was.as_ref() != Some(origin) {
                    has_replaced |= was.is_some();
                    self.run("REPLACE INTO origin VALUES (?, ?)", (origin.item, Json(origin)))?;
                }
            }
            let left: Vec<Id> = origins.iter().map(|origin| origin.item).collect();
            self.run("DELETE FROM origin WHERE item NOT IN (SELECT value FROM json_each(?))", [Json(left)])?;
            self.set_meta(REVISION, Some(fastrand::u32(..)))?;
            Ok(has_replaced || !old.is_empty())
        })?;
        if has_lost_words {
            self.empty_log()?;
        }
        Ok(())
    }

    pub fn guessed_by_hand(&self) -> Result<Vec<OperationId>> {
        Ok(self.meta(GUESSED)?.unwrap_or_default())
    }

    pub fn note_guess(&self, operation: OperationId) -> Result<()> {
        let mut guessed = self.guessed_by_hand()?;
        guessed.insert(0, operation);
        guessed.truncate(MOST_GUESSES);
        self.set_meta(GUESSED, Some(guessed))
    }

    pub fn settle_guess(&self, operation: OperationId, actor: Actor) -> Result<()> {
        self.atomically(|| {
            let mut guessed = self.guessed_by_hand()?;
            guessed.retain(|other| *other != operation);
            self.set_meta(GUESSED, Some(guessed))?;
            self.run("UPDATE operation SET actor = ? WHERE id = ?", (name_of(actor), operation))
        })
    }

    /// The time of the last operation on a file before this one.
    pub fn time_before(&self, operation: OperationId, path: &Path) -> Result<Option<Timestamp>> {
        let select = "SELECT time FROM operation WHERE id = (SELECT max(operation) FROM change WHERE path = ? AND operation < ?)";
        Ok(self
            .one(select, (spelled(path)?, operation))?
            .and_then(|time| Timestamp::from_millisecond(time).ok()))
    }

    /// The stores that the person or an agent has changed through Memtend.
    pub fn stores_changed_from_inside(&self) -> Result<Vec<Id>> {
        let select = "SELECT DISTINCT store FROM change JOIN operation ON operation.id = operation WHERE actor != 'outside'";
        self.all(select, [], |row| row.get(0))
    }

    pub fn beginnings(&self) -> Result<Beginnings> {
        let select = "SELECT before, after, time, actor, instr(summary, '\"operation-added\"') > 0
            FROM lineage JOIN operation ON operation.id = operation ORDER BY operation";
        type Step = (Option<Id>, Option<Id>, i64, String, bool);
        let mut all = Beginnings::default();
        for (before, after, time, actor, is_adding) in self.all(select, [], |row| Step::try_from(row))? {
            let time = Timestamp::from_millisecond(time).unwrap_or_default();
            let actor = named(&actor).unwrap_or(Actor::Outside);
            let by_person = actor == Actor::Person;
            // What an agent proposes is written by the person who approves it.
            if actor == Actor::Agent || by_person && !is_adding {
                all.served.extend(after);
            }
            match (before, after) {
                (None, Some(item)) if by_person && !is_adding => _ = all.brought.insert(item, time),
                (None, Some(item)) => {
                    all.written.insert(item, time);
                    all.edited_from.remove(&item);
                }
                (Some(old), Some(new)) => {
                    if let Some(&written) = all.written.get(&old) {
                        all.written.insert(new, written);
                    }
                    if by_person {
                        let first = all.edited_from.get(&old).copied().unwrap_or(old);
                        all.edited_from.insert(new, first);
                    }
                }
                (old, None) => all.removed.extend(old),
            }
        }
        Ok(all)
    }
}
