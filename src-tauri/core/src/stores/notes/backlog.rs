//! What the steps of a batch leave for its end. A step changes its own note at once; the index and the links of other
//! notes follow in one pass, so that a batch costs no more than its size and the store's.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::arrivals::Arrivals;
use super::follow::{self, Journey};
use super::listing::{self, Line, Reverted};
use super::names::Taken;
use super::{ARCHIVE, INDEX, unarchived};
use crate::disk;
use crate::engine::StoreTransaction;
use crate::model::{OperationId, Result};
use crate::text::index::{Listed, Rewording};
use crate::text::{index, line_ending};

#[derive(Default)]
pub(super) struct Backlog {
    pub journeys: Vec<Journey>,
    pub lines: Vec<Line>,
    pub reverted: BTreeMap<OperationId, Vec<Reverted>>,
    /// The notes whose repeated index lines are to go.
    pub repeated: HashSet<String>,
    /// The notes whose lines are to be under the heading of another type.
    pub retyped: HashMap<String, &'static str>,
    /// New words for the pointers of notes, and lines for those of them that had none of their own.
    pub reworded: HashMap<String, Rewording>,
    pub own_lines: Vec<Line>,
    // What every step would otherwise work out again.
    pub taken: Option<Taken>,
    pub arrivals: Option<Arrivals>,
    index: Option<Index>,
    archive: Option<String>,
}

/// The index as the batch found it.
pub struct Index {
    pub is_chinese: bool,
    pub ending: &'static str,
    pub listed: HashMap<String, Listed>,
    /// The notes that have a line to themselves.
    pub with_line: HashSet<String>,
}

impl Backlog {
    pub fn of<'a>(transaction: &'a mut StoreTransaction) -> &'a mut Self {
        transaction.files.put_off.entry(transaction.store.id).or_default().get_or_default()
    }

    /// Whether the index already says all that the plan has done.
    pub fn is_empty(&self) -> bool {
        self.journeys.is_empty()
            && self.lines.is_empty()
            && self.reverted.is_empty()
            && self.repeated.is_empty()
            && self.retyped.is_empty()
            && self.reworded.is_empty()
    }

    /// Whether the index as the batch found it may no longer be right about this note.
    pub fn may_concern(&self, name: &str) -> bool {
        !(self.journeys.is_empty() && self.lines.is_empty() && self.reverted.is_empty())
            || self.reworded.contains_key(name)
    }
}

pub fn index<'a>(transaction: &'a mut StoreTransaction) -> Result<&'a Index> {
    let index = match Backlog::of(transaction).index.take() {
        Some(known) => known,
        None => {
            let text = transaction
                .store
                .index
                .as_deref()
                .map(|path| transaction.text(path))
                .transpose()?
                .unwrap_or_default();
            Index {
                is_chinese: index::is_chinese(&text),
                ending: line_ending(&text),
                listed: index::listed(&text),
                with_line: listing::entries(INDEX, &text).map(|(name, _)| name).collect(),
            }
        }
    };
    Ok(Backlog::of(transaction).index.insert(index))
}

/// The notes that the batch brings to this store, worked out once.
pub fn arrivals<'a>(
    transaction: &'a mut StoreTransaction,
    work_out: impl FnOnce() -> Arrivals,
) -> &'a Arrivals {
    Backlog::of(transaction).arrivals.get_or_insert_with(work_out)
}

/// The archive's folder as this store spells it, with its slash.
pub fn archive_folder(transaction: &mut StoreTransaction) -> String {
    let store = transaction.store;
    let spelled = || {
        let mut names =
            disk::children(&store.path).into_iter().map(|child| format!("{}/", disk::name(&child)));
        names.find(|name| unarchived(name) == Some("")).unwrap_or_else(|| ARCHIVE.into())
    };
    Backlog::of(transaction).archive.get_or_insert_with(spelled).clone()
}

pub(super) fn catch_up(transaction: &mut StoreTransaction) -> Result<()> {
    let Backlog { journeys, mut lines, reverted, repeated, retyped, reworded, own_lines, .. } =
        std::mem::take(Backlog::of(transaction));
    if !reworded.is_empty()
        && let Some(index) = transaction.store.index.as_deref()
    {
        transaction
            .rewrite(index, |text| listing::with_lines(listing::reworded(text, &reworded), &own_lines))?;
    }
    if !retyped.is_empty()
        && let Some(index) = transaction.store.index.as_deref()
    {
        transaction.rewrite(index, |text| listing::regrouped(text, retyped))?;
    }
    if !journeys.is_empty() {
        let mut from_lists = follow::follow(transaction, &journeys)?;
        for line in &mut lines {
            line.take_words_from(&mut from_lists);
        }
    }
    if let Some(index) = transaction.store.index.as_deref() {
        for (operation, notes) in reverted.into_iter().rev() {
            listing::revert(transaction, index, operation, notes)?;
        }
        listing::drop_repeats(transaction, index, &repeated)?;
        listing::add(transaction, index, lines)?;
    }
    transaction.files.put_off.remove(&transaction.store.id);
    Ok(())
}
