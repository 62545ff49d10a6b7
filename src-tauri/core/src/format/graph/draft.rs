//! A graph file being changed, line by line. Lines that are not touched keep their bytes.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Arc;

use super::{Entity, Graph, Record, Relation, version_of};
use crate::model::Id;

struct Row<'a> {
    record: Cow<'a, Arc<Record>>,
    text: Cow<'a, str>,
}

/// Lines are known by their slots, which stay the same while others come and go.
pub struct Draft<'a> {
    rows: Vec<Option<Row<'a>>>,
    /// By the hash of a name, the slots that have ever mentioned it: entities, then relations.
    mentions: HashMap<Id, [Vec<usize>; 2]>,
    /// How many rows the file had, and the slot before which new entities go.
    old: (usize, usize),
    pub changed: bool,
}

impl<'a> Draft<'a> {
    /// `graph` is what `text` says.
    pub fn new(graph: &'a Graph, text: &'a str) -> Self {
        let lines = &graph.lines;
        let after_entities =
            lines.iter().rposition(|line| line.record.entity().is_some()).map(|last| last + 1);
        let before_relations = || lines.iter().position(|line| line.record.relation().is_some());
        let row = |line: &'a super::Line| {
            Some(Row { record: Cow::Borrowed(&line.record), text: line.completed(text) })
        };
        let mut draft = Self {
            rows: lines.iter().map(row).collect(),
            mentions: HashMap::with_capacity(lines.len() / 2),
            old: (lines.len(), after_entities.or_else(before_relations).unwrap_or(lines.len())),
            changed: false,
        };
        for (slot, line) in lines.iter().enumerate() {
            draft.mention(slot, line.ends, line.record.relation().is_some());
        }
        draft
    }

    fn mention(&mut self, slot: usize, ends: Option<[Id; 2]>, is_relation: bool) {
        for end in ends.into_iter().flatten() {
            let slots = &mut self.mentions.entry(end).or_default()[usize::from(is_relation)];
            if let Err(at) = slots.binary_search(&slot) {
                slots.insert(at, slot);
            }
        }
    }

    fn mentioning(&self, name: &str, relations: bool) -> &[usize] {
        self.mentions.get(&Id::of(name)).map_or(&[], |slots| &slots[usize::from(relations)])
    }

    pub fn record(&self, slot: usize) -> Option<&Record> {
        self.rows[slot].as_ref().map(|row| &**row.record)
    }

    pub fn text(&self, slot: usize) -> &str {
        self.rows[slot].as_ref().map_or("", |row| &row.text)
    }

    pub fn records(&self) -> impl Iterator<Item = (usize, &Record)> {
        (0..self.rows.len()).filter_map(|slot| Some((slot, self.record(slot)?)))
    }

    fn naming(&self, name: &str, relations: bool) -> impl Iterator<Item = (usize, &Record)> {
        let records =
            self.mentioning(name, relations).iter().filter_map(|&slot| Some((slot, self.record(slot)?)));
        records.filter(move |(_, record)| record.names(name))
    }

    /// The lines of one entity. The MCP server keeps repeats, so there can be several.
    pub fn entity(&self, name: &str) -> Vec<(usize, Entity)> {
        self.naming(name, false).filter_map(|(slot, record)| Some((slot, record.entity()?.clone()))).collect()
    }

    pub fn has(&self, name: &str) -> bool {
        self.naming(name, false).next().is_some()
    }

    pub fn version(&self, name: &str) -> Option<Id> {
        version_of(self.naming(name, false).map(|(slot, _)| Id::of(self.text(slot))))
    }

    pub fn relations_of(&self, name: &str) -> Vec<(usize, Relation)> {
        self.naming(name, true)
            .filter_map(|(slot, record)| Some((slot, record.relation()?.clone())))
            .collect()
    }

    /// The slots that say a relation. They are looked for at its quieter end, so a hub costs nothing.
    pub fn relation(&self, relation: &Relation) -> Vec<usize> {
        let [from, to] = [&relation.from, &relation.to].map(|end| self.mentioning(end, true));
        let says_it = |slot: &usize| self.record(*slot).and_then(Record::relation) == Some(relation);
        if from.len() < to.len() { from } else { to }.iter().copied().filter(says_it).collect()
    }

    fn put(&mut self, slot: usize, record: Record, text: String) {
        self.changed |= self.text(slot) != text;
        self.mention(slot, record.ends().map(|ends| ends.map(Id::of)), record.relation().is_some());
        self.rows[slot] = Some(Row { record: Cow::Owned(record.into()), text: text.into() });
    }

    pub fn set(&mut self, slot: usize, record: Record) {
        let text = record.written_over(self.text(slot));
        self.put(slot, record, text);
    }

    /// Adds a line that says `record`, with the unknown keys of `source`, which may be empty.
    pub fn push(&mut self, record: Record, source: &str) {
        self.rows.push(None);
        let text = if record.is_known() { record.written_over(source) } else { source.into() };
        self.put(self.rows.len() - 1, record, text);
    }

    /// Gives a line the unknown keys of another.
    pub fn absorb(&mut self, slot: usize, source: &str) {
        if let Some(record) = self.record(slot).cloned() {
            let text = record.with_extras(self.text(slot), source);
            self.put(slot, record, text);
        }
    }

    /// Removes a line and gives its text.
    pub fn remove(&mut self, slot: usize) -> String {
        self.changed = true;
        self.rows[slot].take().map(|row| row.text.into()).unwrap_or_default()
    }

    /// The file as both writers read it, with new entities after the old ones and new relations last.
    pub fn finish(&self) -> String {
        let (old, new) = self.rows.split_at(self.old.0);
        let (first, rest) = old.split_at(self.old.1);
        let new =
            |entities| new.iter().flatten().filter(move |row| row.record.entity().is_some() == entities);
        let rows = first.iter().flatten().chain(new(true)).chain(rest.iter().flatten()).chain(new(false));
        let mut text = String::with_capacity(self.rows.iter().flatten().map(|row| row.text.len() + 1).sum());
        rows.for_each(|row| text.extend([&*row.text, "\n"]));
        text
    }
}
