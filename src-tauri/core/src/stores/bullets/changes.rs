//! Adding, editing, removing and archiving a statement.

use std::path::Path;

use super::outline::{Outline, Part, Position, Shape};
use super::{Bullets, Change, Conventions, Section, Wording};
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

impl<C: Conventions> Bullets<C> {
    /// Where an item is now. Earlier steps of a batch may have moved it, or changed the blank lines above it.
    pub(super) fn place_of(&self, outline: &Outline, item: &Item) -> Result<usize> {
        let up_to_its_slot = (0..outline.parts.len().min(item.slot as usize + 1)).rev();
        let mut places = up_to_its_slot.chain(item.slot as usize + 1..outline.parts.len());
        let says_it = |&at: &usize| {
            let part = &outline.parts[at];
            part.is_statement() && self.wording(part.body()).text() == item.text
        };
        places.find(says_it).ok_or(Refusal::Changed)
    }

    /// The sections that some Markdown headings open, each inside the one before.
    pub(super) fn sections_named(&self, headings: &str) -> Vec<Section> {
        let outline = Outline::of(headings);
        let places = (0..outline.parts.len()).filter(|&at| !outline.parts[at].is_statement());
        self.sections(&outline, &Vec::from_iter(places))
    }

    /// Takes an item out of its file. Gives it with the sections that it was in.
    fn take(&self, transaction: &mut StoreTransaction, item: &Item) -> Result<(Part, Vec<Section>)> {
        self.0.check_free(transaction)?;
        let mut outline = Outline::of(&transaction.text(&item.path)?);
        let at = self.place_of(&outline, item)?;
        let taken = (outline.parts[at].clone(), self.sections(&outline, &outline.headings()[at]));
        outline.remove(at);
        transaction.write(&item.path, outline.text())?;
        Ok(taken)
    }

    fn report_gone(&self, transaction: &mut StoreTransaction, item: &Item, part: &Part) -> Result<()> {
        // With one of two copies taken out, the fact still stands.
        if self.place_of(&Outline::of(&transaction.text(&item.path)?), item).is_ok() {
            return Ok(());
        }
        let change = Change { old: Some(&item.text), new: None, source: part.body(), folder: item.folder() };
        self.0.follow(transaction, &change)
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

fn save(transaction: &mut StoreTransaction, path: &Path, outline: &Outline, at: usize) -> Result<Made> {
    transaction.write(path, outline.text())?;
    Ok(Made::of(path, &outline.parts[at].text))
}

impl<C: Conventions> Editing for Bullets<C> {
    fn add(&self, transaction: &mut StoreTransaction, fields: &Fields) -> Result<Made> {
        let text = text_of(fields)?.ok_or(Refusal::Empty)?;
        self.0.check_free(transaction)?;
        let arrival = self.0.arrival(transaction, fields)?;
        let file = transaction.text(&arrival.path)?;
        let mut outline = Outline::of(if file.trim().is_empty() { &arrival.opening } else { &file });
        let is_there = |part: &&Part| part.is_statement() && self.wording(part.body()).text() == text;
        if let Some(known) = outline.parts.iter().find(is_there) {
            return Ok(Made::of(&arrival.path, &known.text));
        }
        let wording = Wording { before: &format!("{}- ", arrival.mark), words: "", after: "", indent: 2 };
        let gap = if arrival.mark.is_empty() { "" } else { "\n" };
        let part = Part { shape: Shape::Bullet, text: format!("{gap}{}", wording.saying(text, "\n")) };
        let at = match arrival.headings {
            "" => outline.append(&part),
            headings => outline.insert(&self.sections_named(headings), &part, Position::Last),
        };
        let made = save(transaction, &arrival.path, &outline, at)?;
        self.0.follow(transaction, &Change { old: None, new: Some(text), source: "", folder: None })?;
        Ok(made)
    }

    fn edit(&self, transaction: &mut StoreTransaction, item: &Item, fields: &Fields) -> Result<Made> {
        let Some(text) = text_of(fields)?.filter(|text| *text != item.text) else {
            return Ok(Made::item(item));
        };
        self.0.check_free(transaction)?;
        let file = transaction.text(&item.path)?;
        let mut outline = Outline::of(&file);
        let at = self.place_of(&outline, item)?;
        let old = outline.parts[at].clone();
        outline.parts[at].text = old.with_body(&self.wording(old.body()).saying(text, line_ending(&file)));
        let made = save(transaction, &item.path, &outline, at)?;
        let change =
            Change { old: Some(&item.text), new: Some(text), source: old.body(), folder: item.folder() };
        self.0.follow(transaction, &change)?;
        Ok(made)
    }

    fn remove(&self, transaction: &mut StoreTransaction, item: &Item) -> Result<()> {
        let (part, _) = self.take(transaction, item)?;
        if item.archived { Ok(()) } else { self.report_gone(transaction, item, &part) }
    }

    fn erase(&self, transaction: &mut StoreTransaction, item: &Item) -> Result<()> {
        self.take(transaction, item).map(drop)
    }

    /// The archive has the same headings as the file, so a fact goes back under its own.
    fn archive(&self, transaction: &mut StoreTransaction, item: &Item) -> Result<Made> {
        let Some(archive) = self.0.archive(transaction.store) else { return not_allowed(Can::Archive) };
        let (part, sections) = self.take(transaction, item)?;
        let mut outline = Outline::of(&transaction.text(&archive)?);
        let at = outline.insert(&sections, &part, Position::Last);
        let made = save(transaction, &archive, &outline, at)?;
        self.report_gone(transaction, item, &part)?;
        Ok(made)
    }

    fn restore(&self, transaction: &mut StoreTransaction, item: &Item, _: Option<Id>) -> Result<Made> {
        let (part, sections) = self.take(transaction, item)?;
        let path = &transaction.store.path;
        let mut outline = Outline::of(&transaction.text(path)?);
        let at = self.put_back(&mut outline, &part, &sections, Position::Last);
        let made = save(transaction, path, &outline, at)?;
        let change = Change { old: None, new: Some(&item.text), source: "", folder: item.folder() };
        self.0.follow(transaction, &change)?;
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
