//! A graph file being changed, line by line. Lines that are not touched keep their bytes.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use super::{Entity, Graph, Record, Relation, Sort, version_of};
use crate::model::Id;

enum Row {
    /// The graph's own line in this slot.
    Kept,
    Made(Box<(Record, String)>),
    Gone,
}

/// The slots that have ever said each relation. The graph's own lines are taken in one entity at a time, as needed.
#[derive(Default)]
struct RelationSlots {
    slots: HashMap<Relation, BTreeSet<usize>>,
    /// The hashes of the names whose relations have been taken in.
    entities_read: HashSet<Id>,
}

/// The slots that have come to mention one name.
#[derive(Default)]
struct NewMentions {
    entities: BTreeSet<usize>,
    relations: BTreeSet<usize>,
}

/// Lines are known by their slots, which stay the same while others come and go.
pub struct Draft {
    graph: Arc<Graph>,
    rows: Vec<Row>,
    /// By the hash of a name.
    mentions: HashMap<Id, NewMentions>,
    relations: RefCell<RelationSlots>,
    /// Of the finished text, in bytes.
    pub size: usize,
    /// How many changes have been made.
    pub changes: usize,
}

impl Draft {
    pub fn new(graph: Arc<Graph>) -> Self {
        let rows = graph.lines.iter().map(|_| Row::Kept).collect();
        let size = graph.lines.iter().map(|line| line.completed().len() + 1).sum();
        Self { graph, rows, mentions: HashMap::new(), relations: RefCell::default(), size, changes: 0 }
    }

    /// The slots that have ever mentioned a name, some twice.
    fn mentioning(&self, name: &str, relations: bool) -> impl Iterator<Item = usize> + use<'_> {
        static NONE: BTreeSet<usize> = BTreeSet::new();
        let made = match self.mentions.get(&Id::of(name)) {
            Some(slots) if relations => &slots.relations,
            Some(slots) => &slots.entities,
            None => &NONE,
        };
        self.graph.mentioning(Id::of(name), relations).chain(made.iter().copied())
    }

    pub fn record(&self, slot: usize) -> Option<&Record> {
        match &self.rows[slot] {
            Row::Kept => Some(self.graph.lines[slot].record()),
            Row::Made(made) => Some(&made.0),
            Row::Gone => None,
        }
    }

    pub fn text(&self, slot: usize) -> Cow<'_, str> {
        match &self.rows[slot] {
            Row::Kept => self.graph.lines[slot].completed(),
            Row::Made(made) => (&made.1).into(),
            Row::Gone => "".into(),
        }
    }

    pub fn records(&self) -> impl Iterator<Item = (usize, &Record)> {
        (0..self.rows.len()).filter_map(|slot| Some((slot, self.record(slot)?)))
    }

    fn naming(&self, name: &str, relations: bool) -> impl Iterator<Item = (usize, &Record)> {
        let slots = BTreeSet::from_iter(self.mentioning(name, relations)).into_iter();
        slots
            .filter_map(|slot| Some((slot, self.record(slot)?)))
            .filter(move |(_, record)| record.names(name))
    }

    /// The lines of one entity. The MCP server keeps repeats, so there can be several.
    pub fn entity(&self, name: &str) -> Vec<(usize, Entity)> {
        self.naming(name, false).filter_map(|(slot, record)| Some((slot, record.entity()?.clone()))).collect()
    }

    pub fn has(&self, name: &str) -> bool {
        self.naming(name, false).next().is_some()
    }

    pub fn version(&self, name: &str) -> Option<Id> {
        version_of(self.naming(name, false).map(|(slot, _)| Id::of(&*self.text(slot))))
    }

    pub fn relations_of(&self, name: &str) -> Vec<(usize, Relation)> {
        self.naming(name, true)
            .filter_map(|(slot, record)| Some((slot, record.relation()?.clone())))
            .collect()
    }

    /// The slots that say a relation. They are looked for at its quieter end, so a hub costs nothing.
    pub fn relation(&self, relation: &Relation) -> Vec<usize> {
        let [from, to] = [&relation.from, &relation.to].map(Id::of);
        let degree = |end: Id| self.graph.mentioning(end, true).len();
        let quieter = if degree(from) < degree(to) { from } else { to };
        let mut known = self.relations.borrow_mut();
        if known.entities_read.insert(quieter) {
            for slot in self.graph.mentioning(quieter, true) {
                if let Some(said) = self.graph.lines[slot].relation() {
                    known.slots.entry(said.clone()).or_default().insert(slot);
                }
            }
        }
        let still_says_it = |slot: &usize| self.record(*slot).and_then(Record::relation) == Some(relation);
        known.slots.get(relation).into_iter().flatten().copied().filter(still_says_it).collect()
    }

    /// Gives the text that the slot had.
    fn replace(&mut self, slot: usize, row: Row) -> String {
        let old = self.text(slot).into_owned();
        self.rows[slot] = row;
        let bytes_with_newline = |text: &str| if text.is_empty() { 0 } else { text.len() + 1 };
        let added = bytes_with_newline(&self.text(slot));
        self.size = self.size + added - bytes_with_newline(&old);
        if self.text(slot) != old {
            self.changes += 1;
        }
        old
    }

    fn put(&mut self, slot: usize, record: Record, text: String) {
        for end in record.ends().into_iter().flatten() {
            let mentions = self.mentions.entry(Id::of(end)).or_default();
            if record.relation().is_some() {
                mentions.relations.insert(slot);
            } else {
                mentions.entities.insert(slot);
            }
        }
        if let Some(relation) = record.relation() {
            self.relations.get_mut().slots.entry(relation.clone()).or_default().insert(slot);
        }
        self.replace(slot, Row::Made((record, text).into()));
    }

    pub fn set(&mut self, slot: usize, record: Record) {
        let text = record.written_over(&self.text(slot));
        self.put(slot, record, text);
    }

    /// Adds a line that says `record`, with the unknown keys of `source`, which may be empty.
    pub fn push(&mut self, record: Record, source: &str) {
        self.rows.push(Row::Gone);
        let text = if record.is_known() { record.written_over(source) } else { source.into() };
        self.put(self.rows.len() - 1, record, text);
    }

    /// Gives a line the unknown keys of another.
    pub fn absorb(&mut self, slot: usize, source: &str) {
        if let Some(record) = self.record(slot).cloned() {
            let text = record.with_extras(&self.text(slot), source);
            self.put(slot, record, text);
        }
    }

    /// Removes a line and gives its text.
    pub fn remove(&mut self, slot: usize) -> String {
        self.replace(slot, Row::Gone)
    }

    /// The file as both writers read it, with new entities after the old ones and new relations last.
    pub fn finish(&self) -> String {
        let lines = &self.graph.lines;
        let after_entities = lines.iter().rposition(|line| line.is(Sort::Entity)).map(|last| last + 1);
        let before_relations = || lines.iter().position(|line| line.is(Sort::Relation));
        let middle = after_entities.or_else(before_relations).unwrap_or(lines.len());
        let is_entity = |slot: usize| self.record(slot).is_some_and(|record| record.entity().is_some());
        let new = |entities| (lines.len()..self.rows.len()).filter(move |slot| is_entity(*slot) == entities);
        let slots = (0..middle).chain(new(true)).chain(middle..lines.len()).chain(new(false));
        let mut text = String::with_capacity(self.size);
        for slot in slots {
            let row = self.text(slot);
            if !row.is_empty() {
                text.extend([&*row, "\n"]);
            }
        }
        text
    }
}
