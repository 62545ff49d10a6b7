//! An index as the separate things that it says: each note's pointer, and each other line or block.
//!
//! One line may point at several notes, as in `- Infra: [A](a.md) — x · [B](b.md) — y`. Each note then has a share of
//! the line, and what comes before the first share and after the last belongs to them all.

mod nesting;
mod repeats;
mod restore;
pub mod sections;
mod shares;

use std::collections::HashMap;
use std::ops::Range;

pub use nesting::without_lines;
pub use restore::{Step, restore};
use unicode_normalization::UnicodeNormalization;

use self::nesting::{Nesting, moved_left};
use super::index::{Listed, TYPES};
use crate::model::{Id, Item};
use crate::text::blocks::{Block, BlockKind, blocks};
use crate::text::{links, splice};

/// A heading, a paragraph, a row of a table, or one bullet with the lines that it wraps onto.
pub struct Passage<'a> {
    /// Its whole lines, with the last one's ending.
    pub span: Range<usize>,
    pub line: u32,
    /// From 1, if it is a heading.
    pub heading_level: Option<usize>,
    /// What comes before the first share: the bullet's mark, perhaps a label.
    pub lead: &'a str,
    /// One for each note that it points at. Other text is a single share.
    pub shares: Vec<Share<'a>>,
    /// What follows the last share, the line's ending included.
    pub tail: &'a str,
    /// The notes that it links to in passing.
    pub mentions: Vec<String>,
}

#[derive(Clone)]
pub struct Share<'a> {
    /// The same for every pointer to one note. Other text goes by its words.
    pub id: Id,
    /// How many shares with this id come before it.
    pub nth: u32,
    /// The [`key`] of the note that it points at, and what it says of the note.
    pub note: Option<(String, Listed)>,
    /// What sets it off from the share before it.
    pub separator: &'a str,
    pub text: &'a str,
}

/// A path from the store's root, however its accents are encoded.
pub fn key(name: &str) -> String {
    if name.is_ascii() { name.into() } else { name.nfc().collect() }
}

/// The [`key`] of what a target that is written in the file `here` leads to.
pub fn key_of(here: &str, target: &str) -> Option<String> {
    if let links::Resolved::Inside(name) = links::resolve(here, target) { Some(key(&name)) } else { None }
}

/// The id of the pointers to the note with this [`key`].
pub fn pointer_id(store: Id, key: &str) -> Id {
    Item::pointer_id(store, store.item(Id::of(key)))
}

/// What follows the mark of a list item, if the line is one.
fn after_marker(line: &str) -> Option<&str> {
    let line = line.trim_start();
    let unnumbered = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let marks: &[char] = if unnumbered.len() < line.len() { &['.', ')'] } else { &['-', '*', '+'] };
    unnumbered.strip_prefix(marks).filter(|rest| rest.starts_with([' ', '\t']))
}

/// Rows that have lost their table's head are no table to Markdown, and are still told apart.
fn is_row(line: &str) -> bool {
    line.trim_start().starts_with('|')
}

/// A hash of what a passage says. Renumbering a list, or changing its marks or line endings, leaves it the same.
pub fn hash_of_words(text: &str) -> Id {
    let words = after_marker(text).unwrap_or(text);
    words.lines().fold(Id::default(), |hash, line| hash.and(line.trim()))
}

/// Whether text only lays an index out, as a rule across the page or one of the usual headings does.
pub fn is_layout(text: &str) -> bool {
    const TITLES: [&str; 5] = ["memory", "memory index", "project memory", "index", "记忆索引"];
    if !text.contains(char::is_alphanumeric) {
        return true;
    }
    let title = text.trim_start_matches('#').trim().to_lowercase();
    let names_type = TYPES.iter().any(|(english, chinese)| title == *english || title == *chinese);
    text.starts_with('#') && (names_type || TITLES.contains(&&*title))
}

impl Passage<'_> {
    /// The passage as it would read if it had no other share than this one.
    pub fn alone(&self, share: &Share) -> String {
        format!("{}{}{}", self.lead, share.text, self.tail).trim().replace("\r\n", "\n")
    }
}

fn written<'a>(lead: &str, shares: impl IntoIterator<Item = &'a Share<'a>>, tail: &str) -> String {
    let mut text = String::from(lead);
    for (nth, share) in shares.into_iter().enumerate() {
        if nth > 0 {
            text.push_str(if share.separator.is_empty() { " · " } else { share.separator });
        }
        text.push_str(share.text);
    }
    text + tail
}

/// Whether `line` begins a passage of its own, in a block whose current passage began with the line `first`.
fn begins_passage(kind: BlockKind, first: &str, previous: &str, line: &str) -> bool {
    let opens_with_link =
        |line: &str| line.trim_start().trim_start_matches(['*', '_']).starts_with('[') && line.contains("](");
    let is_indented = line.starts_with([' ', '\t']);
    match kind {
        // The line of dashes belongs to the table's head.
        _ if kind == BlockKind::Table || is_row(line) && is_row(first) => {
            line.contains(char::is_alphanumeric)
        }
        _ if is_row(line) || is_row(first) => true,
        _ if previous.trim().is_empty() || after_marker(line).is_some() => true,
        _ if line.trim_start().starts_with("<!--") => true,
        _ if opens_with_link(line) => !is_indented || after_marker(first).is_none(),
        // Markdown would join it to the line above, but it must not go when that line's note does.
        _ => !is_indented && (after_marker(first).is_some() || opens_with_link(first)),
    }
}

/// The lines of each passage of a block, with the number of the first.
fn divide(text: &str, block: &Block) -> Vec<(Range<usize>, u32)> {
    use BlockKind::{Comment, Frontmatter, Heading, Quote};
    if matches!(block.kind, Comment | Frontmatter | Heading(_) | Quote) {
        return vec![(block.span.clone(), *block.lines.start())];
    }
    let mut found: Vec<(Range<usize>, u32)> = Vec::new();
    let mut start = block.span.start;
    let mut first = "";
    let mut previous = "";
    let mut open_fence = None;
    for (line, number) in text[block.span.clone()].split_inclusive('\n').zip(block.lines.clone()) {
        let end = start + line.len();
        let fence = ["```", "~~~"].into_iter().find(|fence| line.trim_start().starts_with(fence));
        let begins =
            open_fence.is_none() && (fence.is_some() || begins_passage(block.kind, first, previous, line));
        match found.last_mut() {
            _ if line.trim().is_empty() => {}
            Some((span, _)) if !begins => span.end = end,
            _ => {
                found.push((start..end, number));
                first = line;
            }
        }
        if open_fence.is_none() {
            open_fence = fence;
        } else if open_fence == fence {
            open_fence = None;
        }
        previous = line;
        start = end;
    }
    found
}

/// The passages of the file `here`, which is an index or a list of notes. Only blank lines lie between them.
pub fn passages<'a>(store: Id, here: &str, text: &'a str) -> Vec<Passage<'a>> {
    let mut links = Vec::new();
    for link in links::links(text) {
        if let Some(note) = key_of(here, link.target).filter(|note| note != here) {
            links.push((link, note));
        }
    }
    let mut found = Vec::new();
    let mut seen = HashMap::<Id, u32>::new();
    let mut rest = &links[..];
    for block in blocks(text) {
        for (span, line) in divide(text, &block) {
            let (links_inside, later) =
                rest.split_at(rest.partition_point(|(link, _)| link.span.start < span.end));
            rest = later;
            let kind = if is_row(&text[span.clone()]) { BlockKind::Table } else { block.kind };
            let mut passage = shares::read(text, span, line, kind, links_inside);
            for share in &mut passage.shares {
                let id = match &share.note {
                    Some((note, _)) => pointer_id(store, note),
                    None => hash_of_words(share.text),
                };
                let earlier = seen.entry(id).or_default();
                if share.note.is_some() {
                    share.id = id;
                    share.nth = *earlier;
                } else {
                    share.id = store.item(id.occurrence(*earlier));
                }
                *earlier += 1;
            }
            found.push(passage);
        }
    }
    found
}

/// The file `here` without the pointers to the notes that are `leaving`, and what those pointers said. What was
/// nested under a pointer takes its place.
pub fn without(here: &str, text: &str, leaving: impl Fn(&str) -> bool) -> (String, Vec<(String, Listed)>) {
    let passages = passages(Id::default(), here, text);
    let notes = passages.iter().flat_map(|passage| &passage.shares).filter_map(|share| share.note.as_ref());
    let listed: std::collections::HashSet<&String> = notes.map(|(note, _)| note).collect();
    let mut edits = Vec::new();
    let mut taken = Vec::new();
    let mut nesting = Nesting::default();
    for passage in &passages {
        // A hook that is the only way to another note stays.
        let stays = passage.mentions.iter().any(|note| !listed.contains(note) && !leaving(note));
        let (gone, kept): (Vec<_>, Vec<_>) = passage
            .shares
            .iter()
            .partition(|share| !stays && share.note.as_ref().is_some_and(|(note, _)| leaving(note)));
        let own = &text[passage.span.clone()];
        let steps = nesting.steps(own, !gone.is_empty() && kept.is_empty());
        if gone.is_empty() {
            edits.extend((steps > 0).then(|| (passage.span.clone(), moved_left(own, steps))));
            continue;
        }
        taken.extend(gone.into_iter().filter_map(|share| share.note.clone()));
        let rest = if kept.is_empty() { String::new() } else { written(passage.lead, kept, passage.tail) };
        edits.push((passage.span.clone(), moved_left(&rest, steps)));
    }
    (splice(text, edits), taken)
}
