//! How one agent's files differ from plain Markdown, and what a change to them entails.

use std::ops::Range;
use std::path::{Path, PathBuf};

use super::Section;
use crate::disk::lock::Lock;
use crate::engine::StoreTransaction;
use crate::engine::catalog::Catalog;
use crate::model::{Fields, Finding, Item, Reader, Result, Store};

/// What one agent's files have besides plain Markdown.
pub trait Conventions: Send + Sync + 'static {
    /// Whether a file in the store's folder is one of its own. A store of facts is one file, and is not asked.
    fn is_log(&self, _name: &str) -> bool {
        false
    }

    /// Where Memtend archives facts. It must be a place that the agent never reads.
    fn archive(&self, _store: &Store) -> Option<PathBuf> {
        None
    }

    fn lock(&self) -> Option<Lock> {
        None
    }

    /// Whether the paragraph below a heading only says what the section is.
    fn is_preamble(&self, _paragraph: &str) -> bool {
        false
    }

    /// Whether a statement is the agent's own bookkeeping.
    fn is_bookkeeping(&self, _statement: &str, _sections: &[Section]) -> bool {
        false
    }

    /// Whether what stands between `<!-- NAME:start -->` and `<!-- NAME:end -->` is bookkeeping too.
    fn manages(&self, _marker: &str) -> bool {
        false
    }

    /// A statement less the marks that the agent puts before and after it.
    fn unmarked(&self, statement: &str) -> Range<usize> {
        0..statement.len()
    }

    /// A word of the agent's that must go before a statement's title, lest it mislead.
    fn caveat(&self, _statement: &str) -> Option<&'static str> {
        None
    }

    /// The project folder that some sections are about.
    fn folder(&self, _sections: &[Section]) -> Option<String> {
        None
    }

    fn date(&self, _path: &Path, _statement: &str, _sections: &[Section]) -> Option<jiff::civil::Date> {
        None
    }

    /// The part of the file that the agent counts against its cap.
    fn measured<'a>(&self, text: &'a str) -> &'a str {
        text
    }

    /// The bytes that a reader leaves out of the middle of a file that is over its cap.
    fn dropped(&self, _store: &Store, _reader: &Reader, _text: &str) -> Option<Range<usize>> {
        None
    }

    fn findings(&self, _store: &Store, _text: &str) -> Vec<Finding> {
        Vec::new()
    }

    /// Where something new goes.
    fn arrival(&self, transaction: &mut StoreTransaction, _fields: &Fields) -> Result<Arrival> {
        Ok(Arrival::last_in(transaction.store.path.clone()))
    }

    /// Another heading for a statement that is put back, if the agent would drop it again from under its own.
    fn safer_heading(&self, _sections: &[Section]) -> Option<&'static str> {
        None
    }

    /// See [`crate::engine::Dialect::has_returned`].
    fn has_returned(&self, _catalog: &Catalog, _fact: &Item) -> bool {
        false
    }

    /// Refuses a change for now.
    fn check_free(&self) -> Result<()> {
        Ok(())
    }

    /// Does whatever else it takes for a change to last. `folder` is the project that the fact is about.
    fn follow(
        &self,
        _transaction: &mut StoreTransaction,
        _change: Change,
        _folder: Option<&str>,
    ) -> Result<()> {
        Ok(())
    }
}

pub struct Arrival {
    pub path: PathBuf,
    /// What the file begins with, if it has to be made.
    pub opening: String,
    /// The Markdown of the headings that it goes under. With none, it goes last.
    pub headings: &'static str,
    /// What stands before its bullet.
    pub mark: String,
}

impl Arrival {
    pub fn last_in(path: PathBuf) -> Self {
        Self { path, opening: String::new(), headings: "", mark: String::new() }
    }
}

/// What the person did to one fact, with its words.
#[derive(Clone, Copy)]
pub enum Change<'a> {
    Added(&'a str),
    /// `marked` is the old statement with the agent's marks.
    Corrected {
        old: &'a str,
        new: &'a str,
        marked: &'a str,
    },
    /// The agent's rewording was taken back.
    Reverted {
        old: &'a str,
        new: &'a str,
    },
    /// It was deleted, or moved to another store.
    Removed(&'a str),
    /// It may well be true: it made room, was said twice, or became a rule.
    Archived(&'a str),
}
