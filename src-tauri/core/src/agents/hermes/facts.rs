//! `MEMORY.md` and `USER.md`: bare entries under a cap in characters, with no final newline.

use std::borrow::Cow;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::scan;
use crate::disk::lock::{Lock, LockKind};
use crate::engine::{
    Capabilities, Contents, Dialect, Editing, EntryList, Listing, Made, StoreFormat, StoreTransaction,
};
use crate::model::{Can, Fields, Finding, Id, Item, Kind, Refusal, Result, Store};
use crate::stores::entries;
use crate::stores::entries::DELIMITER;
use crate::text::merge::{Identity, MergeUnit, Piece};
use crate::text::{cap, without_bom};

const MERGE_UNIT: MergeUnit =
    MergeUnit { split, join: |entries| entries.join(DELIMITER), identity: Identity::Text };

pub struct Facts;

/// What Python trims.
pub fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{1c}'..='\u{1f}')
}

/// Python reads every line ending as LF.
fn with_line_feeds(text: &str) -> Cow<'_, str> {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text.into() }
}

fn split(text: &str) -> Vec<Piece<'_>> {
    match with_line_feeds(text) {
        Cow::Borrowed(text) => entries::split_trimming(text, is_space),
        Cow::Owned(text) => {
            let pieces = entries::split_trimming(&text, is_space).into_iter();
            pieces
                .map(|Piece { key, text, line }| Piece { key, text: text.into_owned().into(), line })
                .collect()
        }
    }
}

/// The entries as Hermes itself parts them, which is only at an exact delimiter.
pub(super) fn loaded(text: &str) -> Vec<String> {
    let text = with_line_feeds(without_bom(text));
    let entries = text.split(DELIMITER).map(|entry| entry.trim_matches(is_space));
    entries.filter(|entry| !entry.is_empty()).map(String::from).collect()
}

/// Hermes has no archive. This one is Memtend's, and Hermes never reads it.
fn archive_of(store: &Store) -> PathBuf {
    store.path.with_file_name(crate::disk::name(&store.path).replace(".md", "-archive.md"))
}

/// New text as the entry that Hermes will read.
pub fn entry_of(text: &str) -> Result<String> {
    let text = with_line_feeds(without_bom(text));
    let entry = text.trim_matches(is_space);
    entries::checked(entry)?;
    Ok(entry.into())
}

/// Adding what is already there succeeds and writes nothing.
pub fn append(entry_list: &mut EntryList, entry: String) -> Made {
    if entry_list.contains(&entry) { Made::NOTHING } else { entry_list.push(entry) }
}

fn findings(store: &Store, text: &str, pieces: &[Piece]) -> Vec<Finding> {
    let path = &store.path;
    let mut found = Vec::new();
    let joined = pieces.iter().map(|piece| &*piece.text).collect::<Vec<_>>().join(DELIMITER);
    let text = with_line_feeds(without_bom(text));
    if let Some(line) = entries::padded_delimiter(&text) {
        found.push(Finding::issue("padded-delimiter", path).at(line));
    } else if text.trim_matches(is_space) != joined {
        found.push(Finding::info("hermes-drift", path));
    }
    let limit = store.readers.iter().flat_map(|reader| &reader.caps).map(|cap| cap.hard).min();
    for piece in pieces {
        if let Some(limit) = limit.filter(|limit| piece.text.chars().count() > *limit) {
            found.push(Finding::issue("hermes-long-entry", path).at(piece.line).with("cap", limit));
        }
        if let Some(threat) = super::prompt::blocking(&piece.text).into_iter().next() {
            found.push(Finding::issue("hermes-blocked", path).at(piece.line).with("found", threat.found));
        }
    }
    found
}

/// Hermes's entries have no tags.
fn text_of(fields: &Fields) -> Result<Option<&str>> {
    if fields.fact.branches.as_ref().is_some_and(|branches| !branches.is_empty()) {
        return Err(Refusal::NotAllowed { what: Can::SetBranches });
    }
    if fields.fact.dsh_only == Some(true) {
        return Err(Refusal::NotAllowed { what: Can::SetDshOnly });
    }
    Ok(fields.text.as_deref())
}

impl StoreFormat for Facts {
    fn list(&self, store: &Store) -> Listing {
        Listing::of_files([store.path.clone(), archive_of(store)])
    }

    fn holds(&self, store: &Store, path: &Path) -> bool {
        path == store.path || path == archive_of(store)
    }

    fn merge_unit(&self) -> &'static MergeUnit {
        &MERGE_UNIT
    }

    fn lock(&self, store: &Store, _: &Path) -> Option<Lock> {
        Some(Lock { rank: 2, path: store.path.with_extension("md.lock"), kind: LockKind::System })
    }

    fn read(&self, store: &Store, path: &Arc<Path>, text: &str) -> Contents {
        use Can::*;
        let archived = **path != store.path;
        let can: &'static [Can] =
            if archived { &[Restore, Delete, Forget] } else { &[Edit, Move, Archive, Delete, Forget] };
        let pieces = split(text);
        let file = Id::of(crate::disk::name(path));
        let item = |(piece, slot): (&Piece, u32)| Item {
            line: piece.line,
            slot,
            archived,
            can: can.into(),
            ..Item::new(store.id, file.join(piece.key), Kind::Fact, path, &piece.text, piece.text.to_string())
        };
        let mut contents =
            Contents { items: pieces.iter().zip(0..).map(item).collect(), ..Contents::default() };
        if !archived {
            let gauge = |reader| cap::gauge(store.id, reader, path, &self.measured(text), pieces.len());
            // Hermes loads a file that is over its cap whole, so nothing is cut.
            let uncut = |gauge| crate::model::Gauge { cut_at: None, ..gauge };
            contents.gauges = store.readers.iter().map(gauge).map(uncut).collect();
            contents.findings = findings(store, text, &pieces);
        }
        contents
    }

    fn capabilities(&self) -> Capabilities<'_> {
        Capabilities { editing: self, dialect: self, ..Capabilities::NONE }
    }
}

impl Editing for Facts {
    fn scan(&self, text: &str) -> Result<()> {
        scan::refuse(without_bom(text))
    }

    fn add(&self, transaction: &mut StoreTransaction, fields: &Fields) -> Result<Made> {
        let entry = entry_of(text_of(fields)?.unwrap_or(""))?;
        let store = transaction.store;
        Ok(append(&mut transaction.entry_list(&store.path)?, entry))
    }

    fn edit(&self, transaction: &mut StoreTransaction, item: &Item, fields: &Fields) -> Result<Made> {
        let Some(text) = text_of(fields)? else { return Ok(Made::NOTHING) };
        let entry = entry_of(text)?;
        transaction.entry_list(&item.path)?.replace(item, entry)
    }

    fn archive(&self, transaction: &mut StoreTransaction, item: &Item) -> Result<Made> {
        let entry = transaction.entry_list(&item.path)?.take(item)?;
        Ok(transaction.entry_list(&archive_of(transaction.store))?.push(entry))
    }

    fn restore(&self, transaction: &mut StoreTransaction, item: &Item, _: Option<Id>) -> Result<Made> {
        let entry = transaction.entry_list(&item.path)?.take(item)?;
        transaction.add(&Fields::text(entry))
    }
}

impl Dialect for Facts {
    fn takes_bare_cr(&self) -> bool {
        true
    }

    /// Hermes counts a repeated entry once, and no space around an entry.
    fn measured<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let mut entries = loaded(text);
        let mut seen = HashSet::new();
        entries.retain(|entry| seen.insert(entry.clone()));
        entries.join(DELIMITER).into()
    }
}
