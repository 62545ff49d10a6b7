//! One file's items as one folded text, which a single pass can search.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use memchr::memmem::Finder;
use rayon::prelude::*;

use crate::disk;
use crate::engine::catalog::Reading;
use crate::model::{Details, Id, Item, Kind};
use crate::text::stems::is_stop_word;
use crate::text::{fold_into, is_unspaced, links, passages, statements};

/// What a match is worth in an entry's title, description, body and tags.
const WEIGHTS: [u32; 4] = [16, 10, 6, 2];
const BODY: usize = 2;
/// The length in bytes that a title counts as, whatever its own: that of a short statement.
const TITLE_LENGTH: u32 = 60;
/// What an entry gains by holding the terms side by side, as they were typed.
const PHRASE_BONUS: u32 = 12;

/// No term holds one of these but for a space in a phrase, so none matches across two fields.
pub fn is_gap(c: char) -> bool {
    c.is_whitespace() || c.is_control()
}

/// Whether it continues a word of a script that is written with spaces.
pub fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() && !is_unspaced(c)
}

/// "is" is not in "this", nor "we" in "week".
fn has_word(text: &str, term: &str) -> bool {
    let stands_alone =
        |at: usize| !text[..at].ends_with(is_in_word) && !text[at + term.len()..].starts_with(is_in_word);
    let must_stand_alone = is_stop_word(term);
    text.match_indices(term).any(|(at, _)| !must_stand_alone || stands_alone(at))
}

pub struct Entry {
    /// Its place among the file's items.
    pub item: u32,
    /// For a line of an index: the note that it stands for.
    pub points_to: Option<Box<Path>>,
    /// Of that note, or of a passage of an index, or else of the item.
    pub id: Id,
    /// A copy, since a common letter matches too many items to look at each.
    pub traits: Traits,
    /// Where each of its fields ends.
    ends: [u32; 4],
}

/// What an unfiltered search needs to know of an item.
#[derive(Clone, Copy)]
pub struct Traits {
    pub archived: bool,
    pub kind: Kind,
}

impl Traits {
    pub fn of(item: &Item) -> Self {
        Self { archived: item.archived, kind: item.kind }
    }

    /// What steers an agent comes before what only records or waits.
    pub fn standing(self) -> u32 {
        match self.kind {
            _ if self.archived => 0,
            Kind::Note | Kind::Fact | Kind::Entity | Kind::Skill => 2,
            Kind::Log | Kind::IndexText => 0,
            _ => 1,
        }
    }
}

#[derive(Default)]
pub struct Haystack {
    text: String,
    entries: Vec<Entry>,
    /// Of the bodies that have several, in order.
    passages: Vec<Passage>,
}

/// A statement, or the headings and code between two statements.
struct Passage {
    start: u32,
    /// Where the last passage starts, up to this one, that is no statement.
    heading: Option<u32>,
}

/// The passage or the field of an entry that a match is in.
#[derive(Clone, Copy, PartialEq)]
pub struct Place {
    /// None outside the body.
    start: Option<u32>,
    pub length: u32,
    pub heading: Option<u32>,
}

impl Place {
    /// A title, a description and a tag speak for each of their item's statements.
    pub fn is_title(self) -> bool {
        self.start.is_none()
    }

    pub fn is_heading(self) -> bool {
        self.start.is_some() && self.start == self.heading
    }
}

/// An item's text cut at its statements, each part with whether it is one. Only blank lines are left out.
pub fn passages_of(item: &Item) -> Vec<(&str, bool)> {
    let text = &*item.text;
    if !text.trim_end().contains('\n') {
        return vec![(text, true)];
    }
    let mut passages = Vec::new();
    let mut done = 0;
    for statement in statements::of_item(item) {
        passages.push((&text[done..statement.span.start], false));
        done = statement.span.end;
        passages.push((&text[statement.span], true));
    }
    passages.push((&text[done..], false));
    passages.retain(|(passage, _)| !passage.trim().is_empty());
    passages
}

/// An item's title, description, body and tag.
pub fn fields(item: &Item) -> [&str; 4] {
    let tag = match &item.details {
        Details::Entity(entity) => Some(&*entity.entity_type),
        Details::Todo(todo) => todo.category.as_deref(),
        Details::Suggestion(suggestion) => suggestion.reason.as_deref(),
        Details::Note(_) => {
            let name = links::stem(disk::name(&item.path));
            if name == item.title { None } else { Some(name) }
        }
        _ => None,
    };
    // Other items are titled by their first line, which is in the body anyway.
    let title = if matches!(item.kind, Kind::Note | Kind::Skill | Kind::Entity | Kind::Document) {
        &*item.title
    } else {
        ""
    };
    [title, item.description().unwrap_or(""), &item.text, tag.unwrap_or("")]
}

impl Haystack {
    /// The haystack of a file, made once and kept for as long as its reading is.
    pub fn of(reading: &Reading) -> Arc<Self> {
        reading.derived(|| Self::folded(reading))
    }

    pub fn of_each(readings: &[&Reading]) -> Vec<Arc<Self>> {
        readings.par_iter().with_min_len(16).map(|reading| Self::of(reading)).collect()
    }

    fn folded(reading: &Reading) -> Self {
        let mut haystack = Self::default();
        haystack.text.reserve(reading.items.iter().flat_map(fields).map(|field| field.len() + 2).sum());
        haystack.entries.reserve_exact(reading.items.len());
        for (item, at) in reading.items.iter().zip(0..) {
            match item.kind {
                Kind::Index => haystack.push_index(at, item),
                _ => _ = haystack.push(at, item, fields(item), &passages_of(item)),
            }
        }
        haystack.text.shrink_to_fit();
        haystack.passages.shrink_to_fit();
        haystack
    }

    /// What an index says of a note counts as that note. Each other passage is an item of its own.
    fn push_index(&mut self, at: u32, index: &Item) {
        for passage in passages::passages(index.store, disk::name(&index.path), &index.text) {
            for share in &passage.shares {
                let fields = match &share.note {
                    Some((_, listed)) => [&*listed.title, &*listed.hook, passage.lead, passage.tail],
                    None => ["", "", share.text, ""],
                };
                let entry = self.push(at, index, fields, &[]);
                entry.traits.kind = Kind::IndexText;
                entry.id = share.id;
                if let Some((name, _)) = &share.note {
                    entry.id = crate::engine::parts::note_id(index.store, name);
                    entry.points_to = Some(index.path.with_file_name(name).into());
                }
            }
        }
    }

    /// Appends the fold of `text`, with one space wherever it has several or a line break.
    fn push_text(&mut self, text: &str) {
        let start = self.text.len();
        fold_into(&mut self.text, text);
        let folded = &self.text.as_bytes()[start..];
        if memchr::memchr3(b'\n', b'\t', b'\r', folded).is_some()
            || folded.windows(2).any(|pair| pair == b"  ")
        {
            let spaced = self.text.split_off(start);
            for word in spaced.split_ascii_whitespace() {
                self.text.extend([word, " "]);
            }
        }
    }

    fn push_passages(&mut self, passages: &[(&str, bool)]) {
        let mut heading = None;
        for (text, is_statement) in passages {
            let start = self.text.len() as u32;
            if !is_statement {
                heading = Some(start);
            }
            self.passages.push(Passage { start, heading });
            self.push_text(text.trim_ascii_start());
        }
    }

    /// `passages` are those of the body.
    fn push(&mut self, at: u32, item: &Item, fields: [&str; 4], passages: &[(&str, bool)]) -> &mut Entry {
        let ends = std::array::from_fn(|field| {
            if field == BODY && passages.len() > 1 {
                self.push_passages(passages);
            } else {
                self.push_text(fields[field]);
            }
            self.text.push('\n');
            self.text.len() as u32
        });
        self.entries.push_mut(Entry {
            item: at,
            points_to: None,
            id: item.id,
            traits: Traits::of(item),
            ends,
        })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The number of the entry that holds an offset, and where its text is.
    pub fn entry_at(&self, at: u32) -> (u32, Range<u32>) {
        let nth = self.entries.partition_point(|entry| entry.ends[3] <= at);
        (nth as u32, self.start_of(nth)..self.entries[nth].ends[3])
    }

    fn start_of(&self, entry: usize) -> u32 {
        if entry == 0 { 0 } else { self.entries[entry - 1].ends[3] }
    }

    /// Whether one passage of an entry holds every term. Its title and description count as one.
    pub fn has_in_one_passage(&self, entry: u32, terms: &[String]) -> bool {
        let ends = self.entries[entry as usize].ends;
        let mut passage = self.start_of(entry as usize)..ends[BODY - 1];
        loop {
            let text = &self.text[passage.start as usize..passage.end as usize];
            if terms.iter().all(|term| has_word(text, term)) {
                return true;
            }
            if passage.end == ends[BODY] {
                return false;
            }
            passage = passage.end..passage.end + self.place(entry, passage.end).length;
        }
    }

    pub fn place(&self, entry: u32, at: u32) -> Place {
        let ends = self.entries[entry as usize].ends;
        let body = ends[BODY - 1]..ends[BODY];
        if !body.contains(&at) {
            return Place { start: None, length: TITLE_LENGTH, heading: None };
        }
        let (before, after) = self.passages.split_at(self.passages.partition_point(|it| it.start <= at));
        let passage = before.last().filter(|passage| passage.start >= body.start);
        let start = passage.map_or(body.start, |passage| passage.start);
        let end = after.first().map_or(body.end, |next| next.start.min(body.end));
        Place {
            start: Some(start),
            length: end - start,
            heading: passage.and_then(|passage| passage.heading),
        }
    }

    /// Calls `found` with each entry that holds every term: its number, itself and its score.
    pub fn scan(&self, terms: &[Finder], together: Option<&Finder>, mut found: impl FnMut(u32, &Entry, u32)) {
        let bytes = self.text.as_bytes();
        let mut next = 0;
        let mut from = 0;
        while next < self.entries.len() {
            // The first term is looked for in the whole text, which skips every entry that lacks it.
            let first_hit = match terms.first() {
                Some(term) => {
                    let Some(offset) = term.find(&bytes[from..]) else { return };
                    from + offset
                }
                None => from,
            };
            while self.entries[next].ends[3] as usize <= first_hit {
                next += 1;
            }
            let entry = &self.entries[next];
            let start = self.start_of(next) as usize;
            let end = entry.ends[3] as usize;
            let entry_text = &bytes[start..end];
            let scores = terms.iter().enumerate().map(|(nth, term)| {
                let at = if nth == 0 { first_hit } else { start + term.find(entry_text)? };
                Some(self.score(entry, at, term.needle().len()))
            });
            if let Some(mut score) = scores.sum::<Option<u32>>() {
                if together.is_some_and(|phrase| phrase.find(entry_text).is_some()) {
                    score += PHRASE_BONUS;
                }
                found(next as u32, entry, score);
            }
            from = end;
            next += 1;
        }
    }

    /// A whole word is worth more than the start of one, and that more than its middle.
    fn score(&self, entry: &Entry, at: usize, length: usize) -> u32 {
        let before = &self.text[..at];
        let after = &self.text[at + length..];
        let mut fit = 1;
        if !before.ends_with(is_in_word) {
            fit += if after.starts_with(is_in_word) { 1 } else { 2 };
        }
        let is_whole_field = after.starts_with('\n') && (before.is_empty() || before.ends_with('\n'));
        if is_whole_field {
            fit += 1;
        }
        let field = entry.ends.iter().take(3).filter(|end| **end as usize <= at).count();
        WEIGHTS[field] * fit
    }
}
