//! Merging within one file: entry by entry, or an index line by line.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use super::Skipped;
use super::merge::{Cargo, Keep, Merge, gist, question, seek};
use crate::disk::{self, Node};
use crate::format::{cap, index, links};
use crate::model::{Id, Item, Phrase, Refusal, Result, Severity};
use crate::owner::notes::listing;
use crate::text::merge::{LINES, Piece, number_repeats};
use crate::text::{line_ending, splice, without_bom};

/// A file's pieces, and those that are to go in before some of them or at the end.
struct Union {
    own: Vec<String>,
    new: Vec<(usize, String)>,
    /// Some piece of its own has been replaced.
    changed: bool,
    /// Every piece of the other file is among the new ones, as it was.
    whole: bool,
}

impl Union {
    fn of(own: &[Piece]) -> Self {
        let own = own.iter().map(|piece| piece.text.to_string()).collect();
        Self { own, new: Vec::new(), changed: false, whole: true }
    }

    fn replace(&mut self, at: usize, piece: String) {
        self.changed |= self.own[at] != piece;
        self.own[at] = piece;
    }

    /// The pieces in order, with the first `count` of the new ones.
    fn with(&self, count: usize) -> Vec<&str> {
        let new = self.new[..count].iter().map(|(before, piece)| (2 * before, &**piece));
        let mut all: Vec<_> =
            new.chain(self.own.iter().enumerate().map(|(at, own)| (2 * at + 1, &**own))).collect();
        all.sort_by_key(|(place, _)| *place);
        all.into_iter().map(|(_, piece)| piece).collect()
    }
}

fn by_slot(items: &[Item]) -> HashMap<usize, &Item> {
    items.iter().map(|item| (item.slot as usize, item)).collect()
}

/// An index's lines, each known by the note that it points at, the type that it heads, or else its words.
fn index_lines(text: &str) -> Vec<Piece<'_>> {
    let mut lines = (LINES.split)(text);
    for line in &mut lines {
        let words = without_bom(&line.text).trim();
        let pointer = index::pointers(words).into_iter().find(|pointer| pointer.owns_line);
        line.key = match pointer.map(|pointer| links::resolve("", pointer.link.target)) {
            Some(links::Resolved::Inside(name)) => Id::of(name).and("note"),
            _ if words.starts_with("# ") => Id::of("title").and("heading"),
            _ => index::type_at(words, words.len()).map_or(Id::of(words), |name| Id::of(name).and("heading")),
        };
    }
    number_repeats(&mut lines);
    lines
}

impl Merge<'_, '_> {
    /// The items of a file, which must be of its store's format.
    fn items(&self, path: &Path, node: &Node) -> Result<Vec<Item>> {
        let contents = self.desk.shelf.contents(&path.into(), node);
        let of_whole_file =
            contents.findings.into_iter().find(|it| it.severity == Severity::Issue && it.line.is_none());
        match of_whole_file.filter(|_| contents.items.is_empty() && !node.decoded().trim().is_empty()) {
            Some(finding) => Err(Refusal::Invalid { why: finding.message }),
            None => Ok(contents.items),
        }
    }

    pub(super) fn entries(&mut self, cargo: &Cargo, path: &Path) -> Result<()> {
        let (theirs, ours, text) = (&cargo.files[path], self.desk.node(path)?, self.desk.text(path)?);
        if *theirs == ours {
            return Ok(());
        }
        let (keeper, other_text) = (&self.desk.shelf.keeper, theirs.decoded());
        let (own, other) = ((keeper.grain().split)(&text), (keeper.grain().split)(&other_text));
        let (own_items, other_items) = (self.items(path, &ours)?, self.items(path, theirs)?);
        let gists: HashSet<Id> = own_items.iter().filter_map(gist).collect();
        let (own_items, other_items) = (by_slot(&own_items), by_slot(&other_items));
        let places: HashMap<Id, usize> = own.iter().enumerate().map(|(at, piece)| (piece.key, at)).collect();
        let texts: HashSet<&str> = own.iter().map(|piece| &*piece.text).collect();
        let stamp = |item: Option<&&Item>| item.and_then(|item| Some((item.date?, item.time)));

        let (mut union, mut before) = (Union::of(&own), 0);
        for (slot, piece) in other.iter().enumerate() {
            let (item, twin) = (other_items.get(&slot), places.get(&piece.key).copied());
            if texts.contains(&*piece.text) {
                continue;
            }
            let is_held = item
                .and_then(|item| gist(item))
                .is_some_and(|it| gists.contains(&it) || cargo.held.contains(&it));
            if is_held || !self.admits(path, &piece.text, twin.map_or("", |at| &own[at].text)) {
                union.whole = false;
                continue;
            }
            if let Some(at) = twin {
                let chosen = keeper.reconcile(&own[at].text, &piece.text).or_else(|| {
                    match self.ask(question(path, piece.text.as_bytes()), path, &own[at].text, &piece.text) {
                        Keep::Current => Some(own[at].text.to_string()),
                        Keep::Imported => Some(piece.text.to_string()),
                        Keep::Both => None,
                    }
                });
                if let Some(chosen) = chosen {
                    union.replace(at, chosen);
                    continue;
                }
            }
            // Oldest first, as owners keep them. What has no date goes at the end.
            let is_later = |at: usize| stamp(item).is_some() && stamp(own_items.get(&at)) > stamp(item);
            before = (before..own.len()).find(|&at| is_later(at)).unwrap_or(own.len());
            union.new.push((before, piece.text.to_string()));
        }
        self.settle(path, union, theirs)
    }

    /// The other index as it reads once its notes are here: the lines of those that were numbered follow them,
    /// and the lines of those that did not come are gone.
    fn followed(&mut self, cargo: &Cargo, path: &Path) -> Result<String> {
        let (text, root) = (cargo.files[path].decoded(), &self.desk.store.path);
        let mut edits = Vec::new();
        for pointer in index::pointers(&text) {
            let links::Resolved::Inside(name) = links::resolve("", pointer.link.target) else { continue };
            let note = root.join(name);
            let Some(node) = cargo.files.get(&note).filter(|_| note != path) else { continue };
            match seek(&mut self.desk, &note, &[("", node)]) {
                Ok((place, true)) if place == note => {}
                Ok((place, true)) => {
                    edits.push((pointer.link.target_span, links::target("", &disk::relative(&place, root))))
                }
                _ if pointer.owns_line => edits.push((listing::span_of(&text, &pointer), String::new())),
                _ => {}
            }
        }
        Ok(splice(&text, edits))
    }

    /// Call it after the store's notes. A new line goes at the end of the section that it was in.
    pub(super) fn index(&mut self, cargo: &Cargo, path: &Path) -> Result<()> {
        let (text, other_text) = (self.desk.text(path)?, self.followed(cargo, path)?);
        let (own, other) = (index_lines(&text), index_lines(&other_text));
        let places: HashMap<Id, usize> = own.iter().enumerate().map(|(at, line)| (line.key, at)).collect();
        let is_blank = |line: &Piece| without_bom(&line.text).trim().is_empty();
        let is_heading = |line: &Piece| without_bom(&line.text).starts_with('#');
        let mut section_ends = vec![0; own.len()];
        let mut end = None;
        for (at, line) in own.iter().enumerate().rev() {
            end = end.or((!is_blank(line)).then_some(at + 1));
            section_ends[at] = end.unwrap_or(at);
            end = end.filter(|_| !is_heading(line));
        }

        let (mut union, ending) = (Union::of(&own), line_ending(&text));
        let mut before = own.iter().rposition(|line| !is_blank(line)).map_or(0, |last| last + 1);
        for line in &other {
            let worded = format!("{}{ending}", without_bom(&line.text).trim_end_matches(['\r', '\n']));
            match places.get(&line.key) {
                _ if is_blank(line) && !own.is_empty() => {}
                Some(&at) => {
                    before = section_ends[at];
                    if own[at].text.trim() != worded.trim()
                        && self.replaces_its_note(cargo, &worded)
                        && self.admits(path, &worded, "")
                    {
                        union.replace(at, worded);
                    }
                }
                None if !self.admits(path, &line.text, "") => union.whole = false,
                None if own.is_empty() => union.new.push((0, line.text.to_string())),
                None if is_heading(line) => union.new.push((before, format!("{ending}{worded}"))),
                None => union.new.push((before, worded)),
            }
        }
        self.settle(path, union, &cargo.files[path].holding(&*other_text))
    }

    /// Whether a line points at a note for which the person chose the imported version.
    fn replaces_its_note(&self, cargo: &Cargo, line: &str) -> bool {
        index::pointers(line).iter().any(|pointer| {
            let links::Resolved::Inside(name) = links::resolve("", pointer.link.target) else { return false };
            let note = self.desk.store.path.join(name);
            let asked = cargo.files.get(&note).map(|node| question(&note, node.bytes()));
            asked.is_some_and(|id| self.choices.of(id) == Some(Keep::Imported))
        })
    }

    /// Writes as many of the new pieces as the caps leave room for. A file that was not here keeps its exact bytes.
    fn settle(&mut self, path: &Path, union: Union, theirs: &Node) -> Result<()> {
        let (store, grain, old) = (self.desk.store, self.desk.shelf.keeper.grain(), self.desk.text(path)?);
        let is_capped = self.is_new && store.index.as_deref() == Some(path);
        let excess = |text: &str| {
            store
                .readers
                .iter()
                .filter(|_| is_capped)
                .find_map(|reader| cap::guard(reader, path, &old, text).err())
        };
        if union.whole && self.desk.node(path)?.is_absent() && excess(&theirs.decoded()).is_none() {
            return self.desk.set(path, theirs.clone());
        }
        let text = |count: usize| (grain.join)(&union.with(count));
        let mut count = union.new.len();
        if let Some(Refusal::OverCap { reader, .. }) = is_capped.then(|| excess(&text(count))).flatten() {
            count = Vec::from_iter(1..=count).partition_point(|&count| excess(&text(count)).is_none());
            let why =
                Phrase::new(if store.role.kind().is_file() { "import-index-full" } else { "import-full" });
            let why = why.with("count", union.new.len() - count).with("reader", reader);
            self.remarks.skipped.push(Skipped::new(path, why));
        }
        if count > 0 || union.changed { self.desk.write(path, text(count)) } else { Ok(()) }
    }
}
