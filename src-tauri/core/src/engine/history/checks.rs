//! What is wrong with the history itself.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::content::ContentId;
use super::database::{self, REPLACES_MISSING};
use super::stored::Encoded;
use super::{History, Json};
use crate::disk::log;
use crate::engine::Remembered;
use crate::model::{Finding, Id, Phrase, Refusal, Result};

/// For how many days a history says that it was begun in place of a missing one.
const MISSING_IS_NEWS: i64 = 30;
/// Health is drawn again at every change, and goes through the whole history only this often.
const CHECK_EVERY: Duration = Duration::from_secs(600);

/// Why a read failed that its caller had to do without, until the same read succeeds.
#[derive(Default)]
pub(super) struct FailedRead(RefCell<Option<Refusal>>);

impl FailedRead {
    /// Notes how the read went this time. A new failure is logged.
    pub fn note(&self, doing: &'static str, failure: Option<&Refusal>) {
        let earlier = self.0.replace(failure.cloned());
        if let Some(failure) = failure
            && earlier.as_ref() != Some(failure)
        {
            log::fault(doing, failure);
        }
    }

    fn cause(&self) -> Option<Refusal> {
        self.0.borrow().clone()
    }
}

#[derive(Default)]
pub(super) struct FailedReads {
    pub marks: FailedRead,
    pub stores: FailedRead,
}

/// The versions that were found damaged when all of them were last checked.
pub(super) struct VersionCheck {
    time: Instant,
    damaged: Vec<ContentId>,
}

impl History {
    /// What a person should be told whatever they asked for, since what they are shown may be incomplete.
    pub fn warnings(&self) -> Vec<Phrase> {
        let mut warnings = Vec::from_iter(self.lost.clone());
        if database::is_missing(&self.path) {
            warnings.push(Phrase::new("finding-history-missing").with("path", &*self.path));
        }
        let failure = self.failed_reads.marks.cause().or(self.failed_reads.stores.cause());
        if let Some(cause) = self.trouble.clone().or(failure) {
            warnings.push(self.cannot_be_read(&cause).message);
        }
        if !self.unreadable_marks().is_empty() {
            warnings.push(self.unreadable_rows(self.unreadable_marks().len()).message);
        }
        warnings
    }

    fn cannot_be_read(&self, cause: &Refusal) -> Finding {
        let message = match cause {
            Refusal::History { cause } => Phrase::new("history-unread").with("cause", &**cause),
            cause => cause.phrase(),
        };
        Finding { kind: "history", message, ..Finding::unreadable(&self.path, cause) }
    }

    fn unreadable_rows(&self, count: usize) -> Finding {
        Finding::issue("history-unreadable-rows", &self.path).with("count", count)
    }

    /// What can be seen without going through the whole history.
    pub fn findings(&mut self) -> Result<Vec<Finding>> {
        let mut findings = match self.findings_in_rows() {
            Err(cause @ Refusal::History { .. }) => vec![self.cannot_be_read(&cause)],
            findings => findings?,
        };
        for file in self.set_aside_files() {
            findings.push(Finding::issue("history-damaged", &file).with("path", &*file));
        }
        if database::is_missing(&self.path) {
            findings.push(Finding::issue("history-missing", &self.path).with("path", &*self.path));
        }
        findings.extend(self.trouble.iter().map(|cause| self.cannot_be_read(cause)));
        Ok(findings)
    }

    fn findings_in_rows(&mut self) -> Result<Vec<Finding>> {
        // A damaged row shows only when it is decoded.
        self.read_marks()?.all_saved().for_each(drop);
        let conflicts = "SELECT conflict FROM operation WHERE conflict IS NOT NULL AND undone_by IS NULL";
        let mut findings =
            self.all(conflicts, [], |row| Ok(Finding::issue("recovery-conflict", &super::path(row, 0)?)))?;
        if !self.unreadable_marks().is_empty() {
            findings.push(self.unreadable_rows(self.unreadable_marks().len()));
        }
        if self.meta::<bool>(REPLACES_MISSING)?.is_some() && self.days_counted()? <= MISSING_IS_NEWS {
            findings.push(Finding::info("history-missing", &self.path).with("path", &*self.path));
        }
        Ok(findings)
    }

    /// What only going through the whole history shows: damaged versions, and other rows that cannot be decoded.
    pub fn deep_findings(&mut self) -> Result<Vec<Finding>> {
        match self.find_damage() {
            Err(cause @ Refusal::History { .. }) => Ok(vec![self.cannot_be_read(&cause)]),
            findings => findings,
        }
    }

    fn find_damage(&mut self) -> Result<Vec<Finding>> {
        let mut check = match self.version_check.take() {
            Some(check) if check.time.elapsed() < CHECK_EVERY => check,
            _ => VersionCheck { time: Instant::now(), damaged: self.suspect_versions()? },
        };
        // One may have been mended since, by a file that had the same bytes.
        check.damaged.retain(|id| self.bytes(*id) == Err(Refusal::NotKept));
        let mut findings = Vec::new();
        for ((store, path), count) in self.files_of(&check.damaged)? {
            let finding = Finding::issue("history-version-damaged", &path).with("count", count);
            findings.push(Finding { store: Some(store), ..finding });
        }
        self.version_check = Some(check);
        let records = self.count_unreadable_records()?;
        if records > 0 {
            findings.push(Finding::issue("history-unreadable-records", &self.path).with("count", records));
        }
        Ok(findings)
    }

    /// How many of these versions each file has.
    fn files_of(&self, versions: &[ContentId]) -> Result<BTreeMap<(Id, PathBuf), usize>> {
        let mut files = BTreeMap::new();
        if versions.is_empty() {
            return Ok(files);
        }
        let uses = "WITH wanted AS (SELECT value FROM json_each(?))
            SELECT store, path, before FROM change WHERE before IN wanted
            UNION SELECT store, path, after FROM change WHERE after IN wanted
            UNION SELECT store, path, content FROM file WHERE content IN wanted";
        for file in self.all(uses, [Json(versions)], |row| Ok((row.get(0)?, super::path(row, 1)?)))? {
            *files.entry(file).or_default() += 1;
        }
        Ok(files)
    }

    /// Summaries, stores and the rows of `meta`. Marks are checked whenever they are read.
    fn count_unreadable_records(&self) -> Result<usize> {
        let mut failed = self
            .all("SELECT summary FROM operation", [], |row| Ok(row.get::<_, Encoded<Phrase>>(0).is_err()))?;
        failed.extend(self.all("SELECT remembered FROM store", [], |row| {
            Ok(row.get::<_, Encoded<Remembered>>(0).is_err())
        })?);
        failed.extend(
            self.all("SELECT NOT coalesce(json_valid(value), 0) FROM meta", [], |row| row.get::<_, bool>(0))?,
        );
        Ok(failed.into_iter().filter(|failed| *failed).count())
    }
}
