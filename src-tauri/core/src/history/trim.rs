//! Taking what is to be forgotten out of the history.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::content::ContentId;
use super::stored::Encoded;
use super::{History, spelled};
use crate::model::{Id, Mark, OperationId, Refusal, Result};

/// What Forget asks of the history.
pub trait Scrubber {
    /// Bits of single lines. A version that holds none of them is left alone, unless its whole store is suspected.
    fn probes(&self) -> Vec<Vec<u8>>;
    fn suspects_all_of(&self, store: Id) -> bool;
    /// Files and folders whose every version goes.
    fn paths(&self) -> Vec<PathBuf>;
    /// A version of a file without the text; none if it does not hold it.
    fn version(&self, store: Id, path: &Path, bytes: &[u8]) -> Option<Vec<u8>>;
    /// A draft without the text.
    fn text(&self, text: &str) -> String;
    fn revealing_titles<'t>(&self, titles: &[&'t str]) -> HashSet<&'t str>;
    fn reveals_mark(&self, mark: &Mark) -> bool;
}

impl History {
    /// The stored versions that hold the text, each with what it would become.
    fn scrubbed(
        &self,
        scrubber: &dyn Scrubber,
        mut each: impl FnMut(ContentId, Vec<u8>) -> Result<()>,
    ) -> Result<()> {
        let suspects = self.holding(&scrubber.probes())?;
        let uses = "SELECT before, store, path FROM change UNION SELECT after, store, path FROM change
            UNION SELECT content, store, path FROM file";
        let uses = self.all(uses, [], |row| {
            Ok((row.get::<_, Option<ContentId>>(0)?, (row.get::<_, Id>(1)?, super::path(row, 2)?)))
        })?;
        let uses: HashMap<_, _> = uses
            .into_iter()
            .filter_map(|(id, place)| Some((id?, place)))
            .filter(|(id, (store, _))| suspects.contains(id) || scrubber.suspects_all_of(*store))
            .collect();
        uses.into_iter().try_for_each(|(id, (store, path))| {
            scrubber.version(store, &path, &self.bytes(id)?).map_or(Ok(()), |clean| each(id, clean))
        })
    }

    /// How many stored versions hold the text.
    pub fn count_holding(&self, scrubber: &dyn Scrubber) -> Result<usize> {
        let mut count = 0;
        self.scrubbed(scrubber, |_, _| {
            count += 1;
            Ok(())
        })?;
        Ok(count)
    }

    /// Takes a text out of every version, summary, mark and draft, and leaves none in free pages or the log.
    pub fn scrub(&mut self, scrubber: &dyn Scrubber) -> Result<()> {
        self.marks = None;
        self.atomically(|| {
            let gone: HashSet<PathBuf> = scrubber.paths().into_iter().collect();
            for table in ["change", "file"].into_iter().filter(|_| !gone.is_empty()) {
                let read = |row: &rusqlite::Row| Ok((row.get::<_, Id>(0)?, super::path(row, 1)?));
                for (store, path) in
                    self.all(&format!("SELECT DISTINCT store, path FROM {table}"), [], read)?
                {
                    if path.ancestors().any(|part| gone.contains(part)) {
                        let delete = format!("DELETE FROM {table} WHERE store = ? AND path = ?");
                        self.run(&delete, (store, spelled(&path)?))?;
                    }
                }
            }
            self.db.execute_batch("CREATE TEMP TABLE swap (old INTEGER PRIMARY KEY, new INTEGER)")?;
            self.scrubbed(scrubber, |old, clean| {
                self.run("INSERT INTO swap VALUES (?, ?)", (old, self.save(&clean)?))
            })?;
            self.db.execute_batch(
                "UPDATE change SET before = new FROM swap WHERE before = old;
                UPDATE change SET after = new FROM swap WHERE after = old;
                UPDATE file SET content = new, stamp = NULL FROM swap WHERE content = old;
                DELETE FROM change WHERE before = after;
                DROP TABLE swap",
            )?;
            let titles: Vec<(OperationId, String)> =
                self.all("SELECT id, sample FROM operation", [], |row| row.try_into())?;
            let revealing =
                scrubber.revealing_titles(&Vec::from_iter(titles.iter().map(|(_, title)| &**title)));
            for (id, _) in titles.iter().filter(|(_, title)| revealing.contains(&**title)) {
                self.run("UPDATE operation SET sample = '' WHERE id = ?", [id])?;
            }
            for (table, column) in [("mark", "value"), ("mark_change", "before"), ("mark_change", "after")] {
                let read = |row: &rusqlite::Row| {
                    Ok((
                        row.get::<_, i64>(0)?,
                        row.get::<_, Encoded<Mark>>(1).is_ok_and(|mark| scrubber.reveals_mark(&mark.0)),
                    ))
                };
                for (row, _) in self
                    .all(&format!("SELECT rowid, {column} FROM {table}"), [], read)?
                    .iter()
                    .filter(|(_, reveals)| *reveals)
                {
                    self.run(&format!("DELETE FROM {table} WHERE rowid = ?"), [row])?;
                }
            }
            for (key, text) in self.drafts()? {
                self.run("UPDATE draft SET text = ? WHERE key = ?", [scrubber.text(&text), key])?;
            }
            self.set_meta(Self::FORGETTING, None::<()>)?;
            self.sweep()
        })?;
        self.db.execute_batch("VACUUM")?;
        match self.one::<bool>("PRAGMA wal_checkpoint(TRUNCATE)", [])? {
            Some(true) => Err(Refusal::Busy { path: self.path.clone() }),
            _ => Ok(()),
        }
    }

    /// The key in `meta` of a Forget that is under way, so that a crash cannot leave it half done.
    pub const FORGETTING: &str = "forgetting";
}
