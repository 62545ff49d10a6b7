//! What an index takes of another: every line that it lacks, in the section that the line was in.

mod blocks;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use blocks::{Shape, shape};

use super::receive::{Incoming, Keep, Receiver, question, seek};
use super::withheld::{neighbours, old_place};
use crate::disk;
use crate::model::Result;
use crate::model::policy::WithheldPart;
use crate::stores::notes::listing;
use crate::text::index::Pointer;
use crate::text::merge::{self, LINES, Piece};
use crate::text::{index, line_at, line_ending, links, splice, with_endings_of, without_bom};

/// Finds each new block its place among an index's own.
struct Layout {
    shapes: Vec<Shape>,
    /// For each block, the place after the last one of its section that is not blank.
    section_ends: Vec<usize>,
    /// The own block that the other index last had too.
    last_shared: Option<usize>,
    /// Where the last new block went, if it is after that.
    last_new: Option<usize>,
}

impl Layout {
    fn of(own: &[Piece]) -> Self {
        let shapes: Vec<Shape> = own.iter().map(|block| shape(&block.text)).collect();
        let mut section_ends = vec![0; own.len()];
        let mut end = None;
        for (at, shape) in shapes.iter().enumerate().rev() {
            if end.is_none() && *shape != Shape::Blank {
                end = Some(at + 1);
            }
            section_ends[at] = end.unwrap_or(at);
            if matches!(shape, Shape::Heading(_)) {
                end = None;
            }
        }
        Self { shapes, section_ends, last_shared: None, last_new: None }
    }

    fn passed(&mut self, shared: usize) {
        self.last_shared = Some(shared);
        self.last_new = None;
    }

    fn place(&mut self, shape: Shape) -> usize {
        let place = match (shape, self.last_new, self.last_shared) {
            (Shape::Row | Shape::Nested, Some(place), _) => place,
            // It belongs to the table or list above it.
            (Shape::Row | Shape::Nested, None, Some(shared)) => {
                shared + 1 + self.shapes[shared + 1..].iter().take_while(|next| **next == shape).count()
            }
            (_, _, None) => self.shapes.iter().rposition(|it| *it != Shape::Blank).map_or(0, |last| last + 1),
            (Shape::Heading(level), last_new, Some(shared)) => {
                self.after_subsections(self.section_ends[shared].max(last_new.unwrap_or(0)), level)
            }
            (_, last_new, Some(shared)) => self.section_ends[shared].max(last_new.unwrap_or(0)),
        };
        self.last_new = Some(place);
        place
    }

    /// A new heading must not come between a section and its subsections.
    fn after_subsections(&self, mut place: usize, level: usize) -> usize {
        while let Some(next) = (place..self.shapes.len()).find(|&at| self.shapes[at] != Shape::Blank)
            && matches!(self.shapes[next], Shape::Heading(deeper) if deeper > level)
        {
            place = self.section_ends[next];
        }
        place
    }
}

impl Receiver<'_, '_> {
    fn note_of(&self, pointer: &Pointer) -> Option<PathBuf> {
        match links::resolve("", pointer.link.target) {
            links::Resolved::Inside(name) => Some(self.transaction.store.path.join(name)),
            _ => None,
        }
    }

    /// The note that a block is about, if it is about one alone.
    fn subject(&self, block: &Piece) -> Option<PathBuf> {
        self.note_of(index::pointers(&block.text).iter().find(|pointer| pointer.owns_line)?)
    }

    /// The lines of the incoming index that are about this note alone.
    pub(super) fn index_lines_of(&self, incoming: &Incoming, note: &Path) -> Option<WithheldPart> {
        let path = self.transaction.store.index.as_ref()?;
        let text = incoming.files.get(path)?.text()?;
        let mut lines = String::new();
        let mut last_line = 0;
        for pointer in index::pointers(text) {
            if pointer.owns_line && self.note_of(&pointer).as_deref() == Some(note) {
                lines.push_str(&text[listing::span_of(text, &pointer)]);
                last_line = line_at(text, pointer.line.start);
            }
        }
        if lines.is_empty() {
            return None;
        }
        let blocks = blocks::split(text);
        let later = &blocks[blocks.partition_point(|block| block.line <= last_line)..];
        Some(WithheldPart { path: path.clone(), text: lines, precedes: neighbours(later) })
    }

    /// The other index as it reads once its notes are here: the lines of those that were numbered follow them.
    /// A note that did not come is here in other words, is archived, or waits in the inbox, and so is its line.
    fn followed(&mut self, incoming: &Incoming, path: &Path) -> Result<String> {
        let text = incoming.files[path].decoded();
        let root = &self.transaction.store.path;
        let mut edits = Vec::new();
        for pointer in index::pointers(&text) {
            let Some(note) = self.note_of(&pointer).filter(|note| note != path) else { continue };
            let Some(node) = incoming.files.get(&note) else { continue };
            match seek(&mut self.transaction, &note, &[("", node)])? {
                (place, true) if place == note => {}
                (place, true) => {
                    edits.push((pointer.link.target_span, links::target("", &disk::relative(&place, root))));
                }
                _ if pointer.owns_line => edits.push((listing::span_of(&text, &pointer), String::new())),
                _ => {}
            }
        }
        Ok(splice(&text, edits))
    }

    /// Call it after the store's notes.
    pub(super) fn index(&mut self, incoming: &Incoming, path: &Path) -> Result<()> {
        let own_file = self.transaction.node(path)?;
        if own_file == incoming.files[path] {
            return Ok(());
        }
        let own_text = self.transaction.text(path)?;
        let other_text = self.followed(incoming, path)?;
        let own = blocks::split(&own_text);
        let own_keys: HashSet<_> = own.iter().map(|block| block.key).collect();
        let all = blocks::split(&other_text);
        let mut other = Vec::new();
        for (at, block) in all.iter().enumerate() {
            let is_here = own_keys.contains(&block.key);
            if is_here || !self.withholds(path, &block.text, &own_text, || neighbours(&all[at + 1..])) {
                other.push(block.clone());
            }
        }

        if without_bom(&own_text).trim().is_empty() {
            let text: String = other.iter().map(|block| &*block.text).collect();
            let like = if own_file.is_file() { &own_file } else { &incoming.files[path] };
            return self.transaction.set(path, like.holding(text));
        }
        let (wanted, places) = self.lacking(incoming, &own, &other, &own_text);
        if wanted.is_empty() {
            return Ok(());
        }
        let old_place = old_place(incoming, path, &own);
        let united = merge::unite(&LINES, &wanted, &own, |nth| old_place.unwrap_or(places[nth]));
        self.transaction.write(path, united)
    }

    /// The blocks of `other` to merge into `own`, and the place of each.
    fn lacking(
        &self,
        incoming: &Incoming,
        own: &[Piece],
        other: &[Piece],
        own_text: &str,
    ) -> (Vec<Piece<'static>>, Vec<usize>) {
        let by_key: HashMap<_, usize> = own.iter().enumerate().map(|(at, block)| (block.key, at)).collect();
        let mut by_note: HashMap<PathBuf, usize> =
            own.iter().enumerate().filter_map(|(at, block)| Some((self.subject(block)?, at))).collect();
        let ending = line_ending(own_text);
        let mut layout = Layout::of(own);
        let mut wanted = Vec::new();
        let mut places = Vec::new();
        let mut in_new_section = false;
        let mut follows_blank = false;
        for block in other {
            let shape = shape(&block.text);
            let stands_apart = std::mem::replace(&mut follows_blank, shape == Shape::Blank);
            if shape == Shape::Blank {
                continue;
            }
            let shared = by_key.get(&block.key).copied();
            if matches!(shape, Shape::Heading(_)) {
                in_new_section = shared.is_none();
            }
            let note = self.subject(block);
            // Under another heading, the same words may say another thing. Only a pointer means the same anywhere.
            if let Some(shared) = shared
                && (!in_new_section || note.is_some())
            {
                if !in_new_section {
                    layout.passed(shared);
                }
                continue;
            }

            let mut text =
                with_endings_of(own_text, without_bom(&block.text).trim_end_matches(['\r', '\n'])) + ending;
            let replaced =
                note.filter(|note| self.replaces_own(incoming, note)).and_then(|note| by_note.remove(&note));
            let (key, place) = match replaced {
                Some(at) => (own[at].key, at),
                None => {
                    let joins_a_list =
                        matches!(shape, Shape::Item | Shape::Nested) && layout.last_new.is_none();
                    if matches!(shape, Shape::Heading(_)) || stands_apart && !joins_a_list {
                        text.insert_str(0, ending);
                    }
                    (block.key.and("new"), layout.place(shape))
                }
            };
            if let Some(at) = replaced
                && !in_new_section
            {
                layout.passed(at);
            }
            wanted.push(Piece { key, text: text.into(), line: block.line });
            places.push(place);
        }
        (wanted, places)
    }

    /// Whether the person chose the backup's version of this note for their own, so that its line replaces theirs too.
    fn replaces_own(&self, incoming: &Incoming, note: &Path) -> bool {
        let asked = incoming.files.get(note).map(|node| question(note, node.bytes()));
        asked.is_some_and(|id| self.choices.of(id) == Some(Keep::Imported))
    }
}
