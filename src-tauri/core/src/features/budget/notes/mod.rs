//! An index beside the notes that it lists.

mod offers;
mod overflow;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;

use super::ties::Ties;
use super::{CutOff, LastUse, Line, days_since, is_free};
use crate::disk;
use crate::engine::Snapshot;
use crate::features::budget::compact::outline::Outline;
use crate::features::companion::changes;
use crate::model::{Gauge, Id, Item, Store};
use crate::stores::notes::{INDEX, type_of};
use crate::text::invisible::reveal;
use crate::text::{index, links, without_bom};

pub struct Index<'a> {
    snapshot: &'a Snapshot,
    store: &'a Store,
    outline: Outline<'a>,
    /// Where each line starts.
    starts: Vec<usize>,
    /// The live notes that have lines of their own, with the places of their entries.
    listed: Vec<(&'a Item, Vec<usize>)>,
    /// The live notes, by their paths from the store's root.
    notes: BTreeMap<String, &'a Item>,
    ties: Ties,
    /// Days since each note was last used, for those that a conversation shows to have been.
    used: HashMap<Id, usize>,
}

impl<'a> Index<'a> {
    pub fn of(
        snapshot: &'a Snapshot,
        store: &'a Store,
        text: &'a str,
        notes: &'a [&'a Item],
        last_use: LastUse,
    ) -> Self {
        let outline = Outline::of(text);
        let mut places = HashMap::<&str, Vec<usize>>::new();
        outline
            .entries
            .iter()
            .enumerate()
            .for_each(|(at, entry)| places.entry(&entry.name).or_default().push(at));
        let mentioned: HashSet<&str> = outline.mentioned.iter().map(String::as_str).collect();
        let ties = Ties::of(&snapshot.catalog, store, notes, |name| {
            places.contains_key(name) || mentioned.contains(name)
        });
        let own = |note: &&'a Item| Some((*note, places.remove(&*disk::relative(&note.path, &store.path))?));
        let mut listed: Vec<_> = notes.iter().filter_map(own).collect();
        listed.sort_by_key(|(_, places)| places[0]);
        let starts = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        let days_ago = |time| days_since(snapshot, snapshot.now.time_zone().to_datetime(time).date());
        let used = notes.iter().filter_map(|note| Some((note.id, days_ago(last_use(note)?)))).collect();
        let notes = notes.iter().map(|note| (disk::relative(&note.path, &store.path), *note)).collect();
        Self { snapshot, store, outline, starts, listed, notes, ties, used }
    }

    fn line_at(&self, offset: usize) -> u32 {
        self.starts.partition_point(|start| *start <= offset) as u32
    }

    fn lines_of(&self, span: &Range<usize>) -> impl Iterator<Item = u32> + use<> {
        self.line_at(span.start)..=self.line_at(span.end - 1)
    }

    /// Whether some of the index's text may move into a note. It may not if it links to a note whose line must stay,
    /// or is about a hidden one: such lines are kept from agents only while they are in the index.
    fn can_leave(&self, text: &str) -> bool {
        let must_stay = |link: &links::Link| {
            let links::Resolved::Inside(name) = links::resolve(INDEX, link.target) else { return false };
            self.notes.get(&name).is_some_and(|note| {
                !is_free(self.snapshot, note) || type_of(note).is_some_and(changes::is_lasting)
            })
        };
        !links::links(text).iter().any(must_stay)
            && self.snapshot.catalog.survey().hidden_lines(self.store, text).is_empty()
    }

    pub fn lines(&self) -> Vec<Line> {
        let own = self
            .listed
            .iter()
            .flat_map(|(note, places)| places.iter().map(|at| (&self.outline.entries[*at], note.id)));
        let notes: HashMap<u32, Id> =
            own.map(|(entry, note)| (self.line_at(entry.span.start), note)).collect();
        let lines = without_bom(self.outline.text).lines().zip(1..);
        lines
            .map(|(text, number)| Line { number, text: reveal(text), item: notes.get(&number).copied() })
            .collect()
    }

    pub fn cut_off(&self, gauge: &Gauge) -> Option<CutOff> {
        let line = gauge.cut_at?;
        let pointers = index::pointers(self.outline.text).into_iter();
        let unloaded = pointers
            .filter(|pointer| self.starts.get(line - 1).is_some_and(|cut| pointer.line.start >= *cut));
        let unloaded = unloaded.map(|pointer| pointer.link.label.into()).collect();
        Some(CutOff { reader: gauge.reader.clone(), line: line as u32, resumes: None, unloaded })
    }
}
