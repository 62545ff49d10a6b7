//! Free Markdown in which each top-level bullet or paragraph is one fact or log entry.

mod changes;
mod context;
mod outline;
mod revert;

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use context::give_shortened;
pub use outline::Section;
use outline::{MERGE_UNIT, Outline};

use crate::disk;
use crate::disk::lock::Lock;
use crate::engine::catalog::Catalog;
use crate::engine::{Capabilities, Contents, Dialect, Listing, StoreFormat, StoreTransaction};
use crate::model::{Can, Details, Fields, Finding, Id, Item, Kind, Reader, Result, Store, Tags};
use crate::text::merge::MergeUnit;
use crate::text::{self, cap};

/// What one agent's files have besides plain Markdown.
pub trait Conventions: Send + Sync + 'static {
    /// Whether a file in the store's folder is one of its own. A store of facts is one file, and is not asked.
    fn is_log(&self, _name: &str) -> bool {
        false
    }

    /// Where Memtend archives facts. It must be a place that the agent never reads.
    fn archive(&self, _store: &Store) -> Option<PathBuf> {
        None
    }

    fn lock(&self) -> Option<Lock> {
        None
    }

    /// Whether the paragraph below a heading only says what the section is.
    fn is_preamble(&self, _paragraph: &str) -> bool {
        false
    }

    /// Whether a statement is the agent's own bookkeeping.
    fn is_bookkeeping(&self, _statement: &str, _sections: &[Section]) -> bool {
        false
    }

    /// Whether what stands between `<!-- NAME:start -->` and `<!-- NAME:end -->` is bookkeeping too.
    fn manages(&self, _marker: &str) -> bool {
        false
    }

    /// A statement less the marks that the agent puts before and after it.
    fn unmarked(&self, statement: &str) -> Range<usize> {
        0..statement.len()
    }

    /// The project folder that some sections are about.
    fn folder(&self, _sections: &[Section]) -> Option<String> {
        None
    }

    fn date(&self, _path: &Path, _statement: &str, _sections: &[Section]) -> Option<jiff::civil::Date> {
        None
    }

    /// The part of the file that the agent counts against its cap.
    fn measured<'a>(&self, text: &'a str) -> &'a str {
        text
    }

    /// The bytes that a reader leaves out of the middle of a file that is over its cap.
    fn dropped(&self, _store: &Store, _reader: &Reader, _text: &str) -> Option<Range<usize>> {
        None
    }

    fn findings(&self, _store: &Store, _text: &str) -> Vec<Finding> {
        Vec::new()
    }

    /// Where something new goes.
    fn arrival(&self, transaction: &mut StoreTransaction, _fields: &Fields) -> Result<Arrival> {
        Ok(Arrival::last_in(transaction.store.path.clone()))
    }

    /// Another heading for a statement that is put back, if the agent would drop it again from under its own.
    fn safer_heading(&self, _sections: &[Section]) -> Option<&'static str> {
        None
    }

    /// See [`Dialect::has_returned`].
    fn has_returned(&self, _catalog: &Catalog, _fact: &Item) -> bool {
        false
    }

    /// Refuses a change for now.
    fn check_free(&self, _transaction: &StoreTransaction) -> Result<()> {
        Ok(())
    }

    /// Does whatever else it takes for a change to last.
    fn follow(&self, _transaction: &mut StoreTransaction, _change: &Change) -> Result<()> {
        Ok(())
    }
}

pub struct Arrival {
    pub path: PathBuf,
    /// What the file begins with, if it has to be made.
    pub opening: String,
    /// The Markdown of the headings that it goes under. With none, it goes last.
    pub headings: &'static str,
    /// What stands before its bullet.
    pub mark: String,
}

impl Arrival {
    pub fn last_in(path: PathBuf) -> Self {
        Self { path, opening: String::new(), headings: "", mark: String::new() }
    }
}

/// What the person did to one fact. One side is absent if it came or went.
pub struct Change<'a> {
    pub old: Option<&'a str>,
    pub new: Option<&'a str>,
    /// The old statement with its marks.
    pub source: &'a str,
    pub folder: Option<&'a str>,
}

pub struct Bullets<C>(pub C);

/// A statement's words, and what stands around them.
struct Wording<'a> {
    before: &'a str,
    words: &'a str,
    after: &'a str,
    /// How far a bullet's further lines are indented.
    indent: usize,
}

/// The width of the `- ` or `12. ` that a statement begins with.
fn bullet_width(statement: &str) -> usize {
    let signed = statement.trim_start_matches(' ');
    let unnumbered = signed.trim_start_matches(|c: char| c.is_ascii_digit());
    let signs: &[char] = if unnumbered == signed { &['-', '*', '+'] } else { &['.', ')'] };
    match unnumbered.strip_prefix(signs).and_then(|rest| rest.strip_prefix([' ', '\t'])) {
        Some(words) => statement.len() - words.len(),
        None => 0,
    }
}

impl Wording<'_> {
    fn text(&self) -> String {
        let mut lines = self.words.lines();
        let mut text = lines.next().unwrap_or("").to_owned();
        for line in lines {
            let spaces = line.len() - line.trim_start_matches(' ').len();
            text.extend(["\n", &line[spaces.min(self.indent)..]]);
        }
        text
    }

    /// The statement with other words.
    fn saying(&self, text: &str, ending: &str) -> String {
        let mut lines = text.trim().lines();
        let mut statement = format!("{}{}", self.before, lines.next().unwrap_or(""));
        for line in lines {
            let indent = if line.trim().is_empty() { 0 } else { self.indent };
            statement.extend([ending, &" ".repeat(indent), line]);
        }
        statement + self.after
    }
}

impl<C: Conventions> Bullets<C> {
    fn wording<'a>(&self, statement: &'a str) -> Wording<'a> {
        let unmarked = self.0.unmarked(statement);
        let indent = bullet_width(&statement[unmarked.clone()]);
        let start = unmarked.start + indent;
        Wording {
            before: &statement[..start],
            words: &statement[start..unmarked.end],
            after: &statement[unmarked.end..],
            indent,
        }
    }

    /// The sections that the headings at some places open.
    fn sections(&self, outline: &Outline, headings: &[usize]) -> Vec<Section> {
        let section = |&at: &usize| {
            let next = outline.parts.get(at + 1);
            let preamble = next.filter(|next| next.is_statement() && self.0.is_preamble(next.body()));
            Section { heading: outline.parts[at].clone(), preamble: preamble.cloned() }
        };
        headings.iter().map(section).collect()
    }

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

    fn items(&self, store: &Store, path: &Arc<Path>, text: &str) -> Vec<Item> {
        let archived = self.0.archive(store).is_some_and(|archive| archive == **path);
        let file = Id::of(disk::name(path)).and(if archived { "archived" } else { "" });
        let outline = Outline::of(text);
        let headings = outline.headings();
        let mut items = Vec::new();
        let mut repeats = HashMap::new();
        let mut sections = Vec::new();
        let mut tags = Arc::new(Tags::default());
        let mut is_managed = false;
        let mut next_line = 1;
        for (slot, part) in outline.parts.iter().enumerate() {
            let line = next_line + part.blank_lines_above();
            next_line += part.text.matches('\n').count() as u32;
            if slot > 0 && headings[slot] != headings[slot - 1] {
                sections = self.sections(&outline, &headings[slot]);
                let section = sections.last().map(|section| section.heading.title().to_owned());
                tags = Arc::new(Tags { section, folder: self.0.folder(&sections), ..Tags::default() });
            }
            let statement = part.body();
            if !part.is_statement() {
                if self.0.manages(statement) {
                    is_managed = statement.contains(":start");
                }
                continue;
            }
            let is_preamble =
                slot > 0 && headings[slot].last() == Some(&(slot - 1)) && self.0.is_preamble(statement);
            let wording = self.wording(statement);
            let words = wording.text();
            if is_managed
                || is_preamble
                || words.trim().is_empty()
                || self.0.is_bookkeeping(statement, &sections)
            {
                continue;
            }
            let nth = *repeats.entry(Id::of(&words)).and_modify(|nth| *nth += 1).or_insert(0);
            let identity = file.join(Id::of(&words).occurrence(nth));
            items.push(Item {
                line: line + wording.before.matches('\n').count() as u32,
                slot: slot as u32,
                archived,
                date: self.0.date(path, statement, &sections),
                can: self.abilities(store, archived).into(),
                details: Details::Entry(tags.clone()),
                ..Item::new(store.id, identity, store.role.kind(), path, &part.text, words)
            });
        }
        items
    }
}

fn is_folder(store: &Store) -> bool {
    store.role.kind() == Kind::Log
}

impl<C: Conventions> StoreFormat for Bullets<C> {
    fn list(&self, store: &Store) -> Listing {
        if is_folder(store) {
            return Listing::of_folder(self, store, 1, false);
        }
        Listing::of_files([store.path.clone()].into_iter().chain(self.0.archive(store)))
    }

    fn holds(&self, store: &Store, path: &Path) -> bool {
        if is_folder(store) {
            return path.parent() == Some(&store.path) && self.0.is_log(disk::name(path));
        }
        path == store.path || self.0.archive(store).is_some_and(|archive| archive == path)
    }

    fn boundary<'a>(&self, store: &'a Store) -> Option<&'a Path> {
        is_folder(store).then_some(&store.path)
    }

    fn limit(&self) -> u64 {
        disk::NOTE_LIMIT
    }

    fn lock(&self, _: &Store, _: &Path) -> Option<Lock> {
        self.0.lock()
    }

    fn merge_unit(&self) -> &'static MergeUnit {
        &MERGE_UNIT
    }

    fn read(&self, store: &Store, path: &Arc<Path>, text: &str) -> Contents {
        let mut contents = Contents { items: self.items(store, path, text), ..Contents::default() };
        if **path == store.path {
            contents.findings = self.0.findings(store, text);
            for reader in &store.readers {
                let gauge = cap::gauge(store.id, reader, path, self.0.measured(text), contents.items.len());
                contents.gauges.push(match self.0.dropped(store, reader, text) {
                    Some(dropped) => cap::without_middle(gauge, text, dropped),
                    None => gauge,
                });
            }
        }
        contents
    }

    fn capabilities(&self) -> Capabilities<'_> {
        Capabilities { editing: self, dialect: self, ..Capabilities::NONE }
    }
}

impl<C: Conventions> Dialect for Bullets<C> {
    fn measured<'a>(&self, text: &'a str) -> Cow<'a, str> {
        self.0.measured(text).into()
    }

    fn has_returned(&self, catalog: &Catalog, item: &Item) -> bool {
        self.0.has_returned(catalog, item)
    }
}

/// The day that a text begins with.
pub fn leading_date(text: &str) -> Option<jiff::civil::Date> {
    text::date(text.get(.."YYYY-MM-DD".len())?)
}
