//! Adding, editing, removing and archiving a statement.

use std::path::Path;

use super::outline::{Outline, Part, Position, Shape};
use super::wording::bullet;
use super::{Bullets, Change, Conventions, Section};
use crate::engine::{Editing, ItemChange, Made, StoreTransaction, not_allowed};
use crate::model::{Can, Fields, Id, Item, OperationId, Refusal, Result};
use crate::text::{line_ending, without_bom};

/// Markdown has no place for the tags that other stores' facts have.
fn text_of(fields: &Fields) -> Result<Option<&str>> {
    if fields.fact.branches.as_ref().is_some_and(|branches| !branches.is_empty()) {
        return not_allowed(Can::SetBranches);
    }
    if fields.fact.dsh_only == Some(true) {
        return not_allowed(Can::SetDshOnly);
    }
    if fields.original.is_none() && fields.description.as_ref().is_some_and(|summary| !summary.is_empty()) {
        return Err(Refusal::invalid("part", "description"));
    }
    match fields.text.as_deref().map(|text| without_bom(text).trim()) {
        Some("") => Err(Refusal::Empty),
        text => Ok(text),
    }
}

struct Taken {
    part: Part,
    /// Those that it was in.
    sections: Vec<Section>,
    /// With one of two copies taken out, the fact still stands.
    was_only_copy: bool,
}

impl<C: Conventions> Bullets<C> {
    /// Whether a part is the statement with these words.
    fn says(&self, part: &Part, words: &str) -> bool {
        // Taking the marks off costs far more than this first look.
        part.is_statement()
            && part.text.contains(words.lines().next().unwrap_or(""))
            && self.wording(part.body()).text() == words
    }

    /// Where an item is now: the nearest to its slot, since earlier steps of a batch may have moved it.
    pub(super) fn place_of(&self, outline: &Outline, item: &Item) -> Result<usize> {
        let slot = item.slot as usize;
        let distances = 0..=slot.max(outline.parts.len());
        let mut places = distances.flat_map(|far| [slot.checked_sub(far), Some(slot + far + 1)]).flatten();
        let says_it = |&at: &usize| outline.parts.get(at).is_some_and(|part| self.says(part, &item.text));
        places.find(says_it).ok_or(Refusal::Changed)
    }

    /// The sections that some Markdown headings open, each inside the one before.
    pub(super) fn sections_named(&self, headings: &str) -> Vec<Section> {
        let outline = Outline::of(headings);
        let places = (0..outline.parts.len()).filter(|&at| !outline.parts[at].is_statement());
        self.sections(&outline, &Vec::from_iter(places))
    }

    /// Takes an item out of its file.
    fn take(&self, transaction: &mut StoreTransaction, item: &Item) -> Result<Taken> {
        self.0.check_free()?;
        let mut outline = Outline::of(&transaction.text(&item.path)?);
        let at = self.place_of(&outline, item)?;
        let part = outline.parts[at].clone();
        let sections = self.sections(&outline, &outline.headings_over(at));
        outline.remove(at);
        transaction.write(&item.path, outline.text())?;
        Ok(Taken { part, sections, was_only_copy: self.place_of(&outline, item).is_err() })
    }

    pub(super) fn put_back(
        &self,
        outline: &mut Outline,
        part: &Part,
        sections: &[Section],
        position: Position,
    ) -> usize {
        match self.0.safer_heading(sections) {
            Some(heading) => outline.insert(&self.sections_named(heading), part, Position::Last),
            None => outline.insert(sections, part, position),
        }
    }
}

/// The part that the statement at a place is read back as, unless Markdown would take it for something else, split
/// it, or run it into what follows.
fn read_back(outline: &Outline, at: usize) -> Option<Part> {
    let written = &outline.parts[at];
    let before: usize = outline.parts[..at].iter().map(|part| part.text.len()).sum();
    let mut end = 0;
    let read = Outline::of(&outline.text()).parts.into_iter().find(|part| {
        end += part.text.len();
        end >= before + written.text.trim_end().len()
    })?;
    // A comment that stood alone above it now goes with it.
    let above = read.body().strip_suffix(written.body())?.trim_end();
    let is_whole = (above.is_empty() || above.ends_with("-->")) && end <= before + written.text.len();
    let keeps_its_bullet = written.shape != Shape::Bullet || read.shape == Shape::Bullet;
    (is_whole && read.is_statement() && keeps_its_bullet).then_some(read)
}

fn save(transaction: &mut StoreTransaction, path: &Path, outline: &Outline, at: usize) -> Result<Made> {
    let part =
        read_back(outline, at).ok_or_else(|| Refusal::invalid("statement", &path.to_string_lossy()))?;
    transaction.write(path, outline.text())?;
    Ok(Made::of(path, &part.text))
}

impl<C: Conventions> Editing for Bullets<C> {
    fn add(&self, transaction: &mut StoreTransaction, fields: &Fields) -> Result<Made> {
        let text = text_of(fields)?.ok_or(Refusal::Empty)?;
        self.0.check_free()?;
        let arrival = self.0.arrival(transaction, fields)?;
        let file = transaction.text(&arrival.path)?;
        let mut outline = Outline::of(if file.trim().is_empty() { &arrival.opening } else { &file });
        if let Some(known) = outline.parts.iter().find(|part| self.says(part, text)) {
            return Ok(Made::of(&arrival.path, &known.text));
        }
        let gap = if arrival.mark.is_empty() { "" } else { "\n" };
        let part =
            Part { shape: Shape::Bullet, text: format!("{gap}{}{}", arrival.mark, bullet(text, "\n")) };
        let at = match arrival.headings {
            "" => outline.append(&part),
            headings => outline.insert(&self.sections_named(headings), &part, Position::Last),
        };
        let made = save(transaction, &arrival.path, &outline, at)?;
        self.0.follow(transaction, Change::Added(text), None)?;
        Ok(made)
    }

    fn edit(&self, transaction: &mut StoreTransaction, item: &Item, fields: &Fields) -> Result<Made> {
        let Some(text) = text_of(fields)?.filter(|text| *text != item.text) else {
            return Ok(Made::item(item));
        };
        self.0.check_free()?;
        let file = transaction.text(&item.path)?;
        let mut outline = Outline::of(&file);
        let at = self.place_of(&outline, item)?;
        let old = outline.parts[at].clone();
        let wording = self.wording(old.body());
        let ending = line_ending(&file);
        outline.parts[at].text = old.with_body(&wording.saying(text, ending));
        if !wording.is_bullet() && read_back(&outline, at).is_none() {
            outline.parts[at] = Part { shape: Shape::Bullet, text: old.with_body(&bullet(text, ending)) };
        }
        let made = save(transaction, &item.path, &outline, at)?;
        let change = Change::Corrected { old: &item.text, new: text, marked: old.body() };
        self.0.follow(transaction, change, item.folder())?;
        Ok(made)
    }

    fn remove(&self, transaction: &mut StoreTransaction, item: &Item) -> Result<()> {
        if self.take(transaction, item)?.was_only_copy && !item.archived {
            self.0.follow(transaction, Change::Removed(&item.text), item.folder())?;
        }
        Ok(())
    }

    fn erase(&self, transaction: &mut StoreTransaction, item: &Item) -> Result<()> {
        self.take(transaction, item).map(drop)
    }

    /// The archive has the same headings as the file, so a fact goes back under its own.
    fn archive(&self, transaction: &mut StoreTransaction, item: &Item) -> Result<Made> {
        let Some(archive) = self.0.archive(transaction.store) else { return not_allowed(Can::Archive) };
        let Taken { part, sections, was_only_copy } = self.take(transaction, item)?;
        let mut outline = Outline::of(&transaction.text(&archive)?);
        let at = outline.insert(&sections, &part, Position::Last);
        let made = save(transaction, &archive, &outline, at)?;
        if was_only_copy {
            self.0.follow(transaction, Change::Archived(&item.text), item.folder())?;
        }
        Ok(made)
    }

    fn restore(&self, transaction: &mut StoreTransaction, item: &Item, _: Option<Id>) -> Result<Made> {
        let Taken { part, sections, .. } = self.take(transaction, item)?;
        let path = &transaction.store.path;
        let mut outline = Outline::of(&transaction.text(path)?);
        let at = self.put_back(&mut outline, &part, &sections, Position::Last);
        let made = save(transaction, path, &outline, at)?;
        self.0.follow(transaction, Change::Added(&item.text), item.folder())?;
        Ok(made)
    }

    fn revert(
        &self,
        transaction: &mut StoreTransaction,
        path: &Path,
        changes: &[&ItemChange],
        operation: OperationId,
    ) -> Result<()> {
        self.take_back(transaction, path, changes, operation)
    }
}
