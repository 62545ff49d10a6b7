//! Notes' lines in an index: adding them, taking them out, and putting them back. Each goes through the index once.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;
use std::path::Path;

use super::backlog::Backlog;
use super::{HISTORY, INDEX, body_start, name_of, type_of};
use crate::engine::{StoreTransaction, parts};
use crate::model::{Id, Item, OperationId, Refusal, Result};
use crate::text::index::{Listed, Pointer, Rewording};
use crate::text::passages::Step;
pub use crate::text::passages::{key, key_of, without, without_lines};
use crate::text::{frontmatter, index, line_ending, links, passages, splice, without_bom};

/// How many operations before a note's deletion its line is looked for.
const LOOK_BACK: OperationId = 200;

/// A pointer's line, with those that it wraps onto. A mark at the start of the file belongs to the file.
pub fn span_of(text: &str, pointer: &Pointer) -> Range<usize> {
    pointer.line.start.max(text.len() - without_bom(text).len())..pointer.wrapped.end
}

/// The pointers that have a line to themselves, each with the [`key`] of its note.
pub(super) fn entries<'a>(here: &str, text: &'a str) -> impl Iterator<Item = (String, Pointer<'a>)> {
    let alone_on_line = index::pointers(text).into_iter().filter(|pointer| pointer.owns_line);
    alone_on_line.filter_map(move |pointer| Some((key_of(here, pointer.link.target)?, pointer)))
}

/// The lines of an index that are about one note alone, by its [`key`].
fn own_lines(text: &str) -> HashMap<String, Vec<&str>> {
    let mut by_note = HashMap::<_, Vec<_>>::new();
    for (name, pointer) in entries(INDEX, text) {
        by_note.entry(name).or_default().extend(text[span_of(text, &pointer)].lines());
    }
    by_note
}

/// Whether a file in the archive is a list of notes. A note's own "see also" lines are its words, and must stay.
pub(super) fn is_list(name: &str, text: &str, is_in_index: bool) -> bool {
    let lines =
        text[body_start(text)..].lines().filter(|line| !line.trim().is_empty() && !line.starts_with('#'));
    (is_in_index || !frontmatter::opens(text))
        && !name.ends_with(HISTORY)
        && entries(name, text).count() * 4 >= lines.count()
}

/// The version of each note's pointers in an index, whether they have a line to themselves or share one, by [`key`].
fn pointed_at(text: &str) -> HashMap<String, Id> {
    let mut versions = HashMap::<String, Id>::new();
    for passage in passages::passages(Id::default(), INDEX, text) {
        for share in &passage.shares {
            if let Some((note, _)) = &share.note {
                let version = versions.entry(note.clone()).or_default();
                *version = version.and(passage.alone(share));
            }
        }
    }
    versions
}

pub(super) fn insert(text: &str, note_type: Option<&str>, lines: &[String]) -> String {
    index::insert(text, note_type, &lines.join(line_ending(text)))
}

/// The index with new words for some notes, by their [`key`].
pub(super) fn reworded(text: &str, words: &HashMap<String, Rewording>) -> String {
    let mut by_note = HashMap::<_, Vec<_>>::new();
    for pointer in index::pointers(text) {
        if let Some(name) = key_of(INDEX, pointer.link.target).filter(|name| words.contains_key(name)) {
            by_note.entry(name).or_default().push(pointer);
        }
    }
    let edits = by_note.into_iter().flat_map(|(name, pointers)| index::reword(text, pointers, &words[&name]));
    splice(text, edits.collect())
}

/// The index with each line under the heading of its type.
pub(super) fn with_lines<'a>(mut text: String, lines: impl IntoIterator<Item = &'a Line>) -> String {
    let mut by_type = BTreeMap::<_, Vec<String>>::new();
    for line in lines {
        let known = index::TYPES.iter().position(|(name, _)| Some(*name) == line.note_type.as_deref());
        by_type.entry(known).or_default().push(line.text());
    }
    for (known, lines) in by_type {
        let heading = known.map(|nth| index::TYPES[nth].0);
        text = insert(&text, heading, &lines);
    }
    text
}

/// The index with some notes' first lines under the headings of their new types, where it goes by type.
pub(super) fn regrouped(text: &str, mut types: HashMap<String, &'static str>) -> String {
    let mut lines = Vec::new();
    let mut moved = BTreeMap::<_, Vec<String>>::new();
    let sections = index::Sections::of(text);
    for (name, pointer) in entries(INDEX, text) {
        let Some(wanted) = types.remove(&name) else { continue };
        if sections.type_at(pointer.line.start).is_some_and(|heading| heading != wanted) {
            let span = span_of(text, &pointer);
            moved.entry(wanted).or_default().push(text[span.clone()].trim_end_matches(['\r', '\n']).into());
            lines.push(span);
        }
    }
    let mut text = without_lines(text, &lines);
    for (note_type, lines) in &moved {
        text = insert(&text, Some(note_type), lines);
    }
    text
}

/// A line that the index is to have.
pub struct Line {
    /// The note's path from the store's root.
    pub name: String,
    pub note_type: Option<String>,
    pub words: Listed,
    pub why: Why,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Why {
    /// If a line already pointed at the note, it takes these words.
    New,
    Unlisted,
    /// The note returns. It gets its old line in its old place, if the history saw this operation remove that line.
    Back(Option<OperationId>),
}

impl Line {
    pub(super) fn back(name: String, note: &Item, operation: Option<OperationId>) -> Self {
        let words = Listed { title: note.title.clone(), hook: note.description().unwrap_or("").into() };
        Self { name, note_type: type_of(note).map(String::from), words, why: Why::Back(operation) }
    }

    pub(super) fn take_words_from(&mut self, lists: &mut HashMap<String, Listed>) {
        if let Some(words) = lists.remove(&self.name) {
            self.words = words;
        }
    }

    pub fn text(&self) -> String {
        index::line(&self.words.title, &links::target(INDEX, &self.name), &self.words.hook)
    }
}

/// Refuses a line that is sure to break a cap. A step that is refused before it has changed anything costs its batch nothing.
pub(super) fn check_room(transaction: &mut StoreTransaction, line: &Line) -> Result<()> {
    let Some(path) = transaction.store.index.as_deref() else { return Ok(()) };
    // While other changes to the index wait, its final size is not known.
    if !Backlog::of(transaction).is_empty() {
        return Ok(());
    }
    let text = transaction.text(path)?;
    let target = links::target(INDEX, &line.name);
    if text.contains(&format!("({target})")) {
        return Ok(());
    }
    let before = transaction.files.original(transaction.open_store, path)?;
    let fits = |added: &str| {
        let longer = format!("{text}{added}\n");
        transaction.open_store.check_caps(&before.decoded(), &longer)
    };
    let Why::Back(operation) = line.why else { return fits(&line.text()) };
    let shortest_line = index::line("", &target, "");
    fits(&shortest_line)?;
    let earlier =
        operation.and_then(|operation| transaction.records.before(operation, path).ok()).unwrap_or_default();
    match own_lines(&earlier.decoded()).get(&key(&line.name)) {
        Some(old_lines) => fits(&old_lines.join("\n")),
        None => Ok(()),
    }
}

/// Gives a note a line in the index, unless it has one.
pub fn list(transaction: &mut StoreTransaction, line: Line) -> Result<()> {
    check_room(transaction, &line)?;
    Backlog::of(transaction).lines.push(line);
    Ok(())
}

fn listed_in(text: &str) -> HashMap<String, Listed> {
    index::listed(text).into_iter().map(|(name, listed)| (key(&name), listed)).collect()
}

/// Gives each returning note that the index lacks the line that the history has for it.
fn relist_returning(transaction: &mut StoreTransaction, path: &Path, lines: &[Line]) -> Result<()> {
    let mut by_operation = BTreeMap::<OperationId, Vec<String>>::new();
    let text = transaction.text(path)?;
    let in_index = std::cell::LazyCell::new(|| pointed_at(&text));
    for line in lines {
        if let Why::Back(Some(operation)) = line.why
            && !in_index.contains_key(&key(&line.name))
        {
            by_operation.entry(operation).or_default().push(key(&line.name));
        }
    }
    for (operation, names) in by_operation.into_iter().rev() {
        if transaction.records.before(operation, path).is_ok() {
            relist(transaction, path, operation, names)?;
        }
    }
    Ok(())
}

pub(super) fn add(transaction: &mut StoreTransaction, path: &Path, lines: Vec<Line>) -> Result<()> {
    if lines.is_empty() {
        return Ok(());
    }
    relist_returning(transaction, path, &lines)?;
    let text = transaction.text(path)?;
    let mut listed = listed_in(&text);
    let mut new = Vec::new();
    let mut changed = HashMap::new();
    for line @ Line { name, words, .. } in &lines {
        match listed.insert(key(name), words.clone()) {
            Some(old) if line.why == Why::New && old != *words => {
                let Listed { title, hook } = words.clone();
                changed.insert(key(name), Rewording { title: Some(title), hook: Some(hook) });
            }
            Some(_) => {}
            None => new.push(line),
        }
    }
    let text = with_lines(reworded(&text, &changed), new);
    let listed = listed_in(&text);
    if lines.iter().any(|line| line.why == Why::Unlisted && !listed.contains_key(&key(&line.name))) {
        return Err(Refusal::invalid("index-ends-in-code", ""));
    }
    transaction.rewrite(path, |_| text)
}

/// Puts notes' own lines back as and where they were before an operation. Gives the notes that had none.
fn relist(
    transaction: &mut StoreTransaction,
    index: &Path,
    operation: OperationId,
    names: Vec<String>,
) -> Result<Vec<String>> {
    if names.is_empty() {
        return Ok(names);
    }
    let before = transaction.records.before(operation, index)?;
    let had = pointed_at(before.text().unwrap_or(""));
    let (found, missing): (Vec<_>, Vec<_>) = names.into_iter().partition(|name| had.contains_key(name));
    let ids = found.iter().map(|name| Some(passages::pointer_id(transaction.store.id, name)));
    let steps: Vec<Step> = ids.map(|id| Step { wanted: id, current: id }).collect();
    if !steps.is_empty() {
        parts::restore(transaction, index, &before, &steps)?;
    }
    Ok(missing)
}

/// A note that is back as it was before an operation.
pub(super) struct Reverted {
    pub note: Item,
    pub was_deleted: bool,
}

/// Takes back what an operation did to some notes' lines. A note that had none stays unlisted.
pub(super) fn revert(
    transaction: &mut StoreTransaction,
    index: &Path,
    operation: OperationId,
    notes: Vec<Reverted>,
) -> Result<()> {
    let (deleted, changed): (Vec<_>, Vec<_>) = notes.into_iter().partition(|reverted| reverted.was_deleted);
    let records = transaction.records;
    let changed_index =
        |operation| records.paths(operation).is_ok_and(|paths| paths.iter().any(|path| path == index));
    let names = |transaction: &StoreTransaction, notes: &[Reverted]| -> Vec<String> {
        notes.iter().map(|reverted| key(&name_of(transaction, &reverted.note.path))).collect()
    };
    if !changed.is_empty() && changed_index(operation) {
        let index_after = records.before(operation + 1, index)?;
        let index_now = transaction.node(index)?;
        let after = pointed_at(&index_after.decoded());
        let now = pointed_at(&index_now.decoded());
        let mut names = names(transaction, &changed);
        // A line that has been changed again since stays.
        names.retain(|name| after.get(name) == now.get(name));
        relist(transaction, index, operation, names)?;
    }
    let mut missing = names(transaction, &deleted);
    if !missing.is_empty() {
        let in_index = pointed_at(&transaction.node(index)?.decoded());
        missing.retain(|name| !in_index.contains_key(name));
    }
    missing = relist(transaction, index, operation, missing)?;
    // An agent may take the line out well before it deletes the file.
    for earlier in ((operation - LOOK_BACK).max(1)..operation).rev() {
        if !missing.is_empty() && changed_index(earlier) {
            missing = relist(transaction, index, earlier, missing.clone()).unwrap_or(missing);
        }
    }
    Ok(())
}

/// Of some pointers, the lines that say just what an earlier one does.
pub fn repeated_lines<'a>(text: &str, pointers: impl Iterator<Item = &'a Pointer<'a>>) -> Vec<Range<usize>> {
    let mut seen = HashSet::new();
    let lines = pointers.filter(|pointer| pointer.owns_line).map(|pointer| span_of(text, pointer));
    lines.filter(|line| !seen.insert(text[line.clone()].trim())).collect()
}

/// Drops the index lines for a note that repeat an earlier one.
pub fn list_once(transaction: &mut StoreTransaction, note: &Item) {
    let name = key(&name_of(transaction, &note.path));
    Backlog::of(transaction).repeated.insert(name);
}

pub(super) fn drop_repeats(
    transaction: &mut StoreTransaction,
    index: &Path,
    names: &HashSet<String>,
) -> Result<()> {
    if names.is_empty() {
        return Ok(());
    }
    transaction.rewrite(index, |text| {
        let of_notes: Vec<_> = entries(INDEX, text).filter(|(name, _)| names.contains(name)).collect();
        let repeats = repeated_lines(text, of_notes.iter().map(|(_, pointer)| pointer));
        without_lines(text, &repeats)
    })
}
