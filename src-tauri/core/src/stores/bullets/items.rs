//! Which statements of a file are items, and what each is called.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use super::outline::Outline;
use super::wording::first_words;
use super::{Bullets, Conventions, Section, is_day};
use crate::disk;
use crate::model::{Can, Details, Id, Item, Store, TITLE_LENGTH, Tags, shortened};

/// A longer lead-in would leave a title no room for the fact itself.
const LONGEST_LEAD_IN: usize = 40;

/// "Hand-holding" means the opposite without the "Avoid:" above it.
fn title(caveat: Option<&str>, lead_in: Option<&str>, words: &str) -> String {
    let lead_in = lead_in.map(|lead_in| shortened(lead_in, LONGEST_LEAD_IN));
    let parts = [caveat, lead_in.as_deref(), Some(first_words(words))];
    shortened(&Vec::from_iter(parts.into_iter().flatten()).join(" "), TITLE_LENGTH)
}

impl<C: Conventions> Bullets<C> {
    fn abilities(&self, store: &Store, archived: bool) -> &'static [Can] {
        use Can::*;
        if archived {
            &[Restore, Delete, Forget]
        } else if self.0.archive(store).is_some() {
            &[Edit, Move, Archive, Delete, Forget]
        } else {
            &[Edit, Move, Delete, Forget]
        }
    }

    /// For each part, whether it lies between a program's two markers. One that is never closed hides nothing.
    fn managed(&self, outline: &Outline) -> Vec<bool> {
        let mut managed = vec![false; outline.parts.len()];
        let mut start = None;
        for (at, part) in outline.parts.iter().enumerate() {
            if part.is_statement() || !self.0.manages(part.body()) {
                continue;
            }
            if part.body().contains(":start") {
                start = Some(at);
            } else if let Some(start) = start.take() {
                managed[start..at].fill(true);
            }
        }
        managed
    }

    pub(super) fn tags(&self, sections: &[Section]) -> Arc<Tags> {
        let mut titles = sections.iter().rev().map(|section| section.heading.title());
        let section = titles.find(|title| !is_day(title)).map(String::from);
        Arc::new(Tags { section, folder: self.0.folder(sections), ..Tags::default() })
    }

    pub(super) fn items(&self, store: &Store, path: &Arc<Path>, text: &str) -> Vec<Item> {
        let archived = self.0.archive(store).is_some_and(|archive| archive == **path);
        let can = self.abilities(store, archived);
        let file = Id::of(disk::name(path)).and(if archived { "archived" } else { "" });
        let outline = Outline::of(text);
        let headings = outline.headings();
        let lead_ins = outline.lead_ins();
        let managed = self.managed(&outline);
        let mut items = Vec::new();
        let mut repeats = HashMap::new();
        let mut sections = Vec::new();
        let mut tags = self.tags(&sections);
        let mut next_line = 1;
        for (slot, part) in outline.parts.iter().enumerate() {
            let line = next_line + part.blank_lines_above();
            next_line += part.text.matches('\n').count() as u32;
            if slot > 0 && headings[slot] != headings[slot - 1] {
                sections = self.sections(&outline, &headings[slot]);
                tags = self.tags(&sections);
            }
            let statement = part.body();
            let follows_heading = headings[slot].last().is_some_and(|heading| heading + 1 == slot);
            if !part.is_statement()
                || managed[slot]
                || follows_heading && self.0.is_preamble(statement)
                || self.0.is_bookkeeping(statement, &sections)
            {
                continue;
            }
            let wording = self.wording(statement);
            let words = wording.text();
            if words.trim().is_empty() {
                continue;
            }
            let nth = *repeats.entry(Id::of(&words)).and_modify(|nth| *nth += 1).or_insert(0);
            let identity = file.join(Id::of(&words).occurrence(nth));
            items.push(Item {
                line: line + wording.before.matches('\n').count() as u32,
                slot: slot as u32,
                title: title(self.0.caveat(statement), lead_ins[slot], &words),
                archived,
                date: self.0.date(path, statement, &sections),
                can: can.into(),
                details: Details::Entry(tags.clone()),
                ..Item::new(store.id, identity, store.role.kind(), path, &part.text, words)
            });
        }
        items
    }
}
