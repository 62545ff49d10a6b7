//! Keeping the history within its bounds of age and size.
//!
//! The clock may be wrong, and a file's date says nothing of when its change was seen. So the history counts the days
//! that it has lived through. A reading of the clock adds its own day, and at most a few before it, to a set. A jump
//! of a year therefore adds no more than a week away does, and going back to days already counted adds nothing.
//! An operation is old only once that count and its own date both say so.

use std::collections::HashSet;

use jiff::{SignedDuration, Timestamp};

use super::stored::Encoded;
use super::{History, Json};
use crate::model::{Mark, OperationId, Preferences, Result};

const SECONDS_A_DAY: i64 = 24 * 3600;
/// The most days that one reading of the clock can add, and never more than a tenth of those that are kept.
const LONGEST_STEP: i64 = 7;

/// The operations that may go, given the spared ones as `?1`. What was done last can always be undone.
const DROPPABLE: &str =
    "FROM operation WHERE progress IS NULL AND id NOT IN (SELECT value FROM json_each(?1))
    AND id < (SELECT max(id) FROM operation)";

type Spared = Json<HashSet<OperationId>>;

impl History {
    /// Counts today, and the days just before it on which Memtend did not run.
    pub fn count_day(&self, now: Timestamp, preferences: &Preferences) -> Result<()> {
        let today = now.as_second().div_euclid(SECONDS_A_DAY);
        if self.one::<i64>("SELECT number FROM day WHERE since_epoch = ?", [today])?.is_some() {
            return Ok(());
        }
        let step = (i64::from(preferences.history_days) / 10).clamp(1, LONGEST_STEP);
        self.atomically(|| {
            for day in today - step + 1..=today {
                self.run("INSERT OR IGNORE INTO day (since_epoch) VALUES (?)", [day])?;
            }
            self.run("UPDATE operation SET seen_on = ? WHERE seen_on IS NULL", [self.days_counted()?])
        })
    }

    pub(super) fn days_counted(&self) -> Result<i64> {
        Ok(self.one("SELECT max(number) FROM day", [])?.unwrap_or(0))
    }

    /// Drops the oldest operations until the history is within its bounds. It spares those that are
    /// unfinished or wait in the inbox, and each file's latest version.
    pub fn trim(&mut self, now: Timestamp, preferences: &Preferences) -> Result<()> {
        let spared = self.waiting_operations()?;
        self.trim_by_age(now, preferences.history_days.into(), &spared)?;
        while self.size()? > u64::from(preferences.history_megabytes) * 1_000_000 {
            let tenth = format!(
                "SELECT id {DROPPABLE} ORDER BY id LIMIT 1 OFFSET (SELECT count(*) / 10 {DROPPABLE})"
            );
            let Some(last) = self.one(&tenth, [&spared])? else { break };
            self.drop_through(last, &spared)?;
        }
        Ok(())
    }

    fn waiting_operations(&mut self) -> Result<Spared> {
        let mut waiting: HashSet<_> = self.read_marks()?.all_saved().map(|saved| saved.operation).collect();
        // A mark that cannot be decoded may be a row of the inbox, so whatever led to it is kept too.
        if !self.unreadable_marks().is_empty() {
            let behind = "SELECT operation FROM mark_change
                WHERE key IN (SELECT key FROM mark WHERE rowid IN (SELECT value FROM json_each(?)))";
            let rows = Json(self.unreadable_marks());
            waiting.extend(self.all(behind, [rows], |row| row.get::<_, OperationId>(0))?);
        }
        Ok(Json(waiting))
    }

    fn trim_by_age(&mut self, now: Timestamp, days: i64, spared: &Spared) -> Result<()> {
        let seen_before = self.days_counted()? - days;
        let first_seen = self.one::<i64>("SELECT seen_on FROM operation ORDER BY id LIMIT 1", [])?;
        if first_seen.is_none_or(|day| day >= seen_before) {
            return Ok(());
        }
        let dated_before =
            now.checked_sub(SignedDuration::from_secs(days * SECONDS_A_DAY)).unwrap_or(Timestamp::MIN);
        let newest_old = format!("SELECT max(id) {DROPPABLE} AND seen_on < ?2 AND time < ?3");
        let Some(last) = self.one(&newest_old, (spared, seen_before, dated_before.as_millisecond()))? else {
            return Ok(());
        };
        let lapsed_before = self.operation(last)?.time;
        self.drop_through(last, spared)?;
        for (key, slot) in self.read_marks()?.iter() {
            if slot.mark().is_some_and(|mark| matches!(**mark, Mark::Until(end) if end < lapsed_before)) {
                self.run("DELETE FROM mark WHERE key = ?", [Encoded(&key)])?;
            }
        }
        Ok(())
    }

    fn drop_through(&self, last: OperationId, spared: &Spared) -> Result<()> {
        self.atomically(|| {
            self.run(&format!("DELETE {DROPPABLE} AND id <= ?2"), (spared, last))?;
            self.set_meta("trimmed", Some(last.max(self.meta("trimmed")?.unwrap_or(0))))?;
            self.sweep()
        })?;
        Ok(self.db.pragma_query(None, "incremental_vacuum", |_| Ok(()))?)
    }

    /// In bytes.
    pub fn size(&self) -> Result<u64> {
        if self.attached.is_none() {
            return Ok(0);
        }
        let used = "SELECT (page_count - freelist_count) * page_size
            FROM pragma_page_count, pragma_freelist_count, pragma_page_size";
        Ok(self.one::<i64>(used, [])?.unwrap_or(0) as u64)
    }
}
