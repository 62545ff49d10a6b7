//! A graph file being changed, line by line. Lines that are not touched keep their bytes.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap};

use super::{Entity, Graph, Line, Record, Relation, Sort, version_of};
use crate::model::Id;

/// More than most changes add, so that the new text is not copied as it grows.
const ROOM: usize = 64 << 10;

enum Row<'a> {
    Kept(&'a Line),
    Made(Box<(Record, String)>),
}

impl Row<'_> {
    fn record(&self) -> &Record {
        match self {
            Self::Kept(line) => line.record(),
            Self::Made(made) => &made.0,
        }
    }

    fn text(&self) -> Cow<'_, str> {
        match self {
            Self::Kept(line) => line.completed(),
            Self::Made(made) => (&made.1).into(),
        }
    }
}

/// Lines are known by their slots, which stay the same while others come and go.
pub struct Draft<'a> {
    graph: &'a Graph,
    rows: Vec<Option<Row<'a>>>,
    /// By the hash of a name, the slots that have come to mention it: entities, then relations.
    mentions: HashMap<Id, [BTreeSet<usize>; 2]>,
    pub changed: bool,
}

impl<'a> Draft<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        let rows = graph.lines.iter().map(|line| Some(Row::Kept(line))).collect();
        Self { graph, rows, mentions: HashMap::new(), changed: false }
    }

    /// The slots that have ever mentioned a name, some twice.
    fn mentioning(&self, name: &str, relations: bool) -> impl Iterator<Item = usize> + use<'_> {
        static NONE: BTreeSet<usize> = BTreeSet::new();
        let made = self.mentions.get(&Id::of(name)).map_or(&NONE, |slots| &slots[usize::from(relations)]);
        self.graph.mentioning(Id::of(name), relations).chain(made.iter().copied())
    }

    pub fn record(&self, slot: usize) -> Option<&Record> {
        self.rows[slot].as_ref().map(Row::record)
    }

    pub fn text(&self, slot: usize) -> Cow<'_, str> {
        self.rows[slot].as_ref().map(Row::text).unwrap_or_default()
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
        let [from, to] = [&relation.from, &relation.to].map(|end| self.mentioning(end, true));
        let says_it = |slot: &usize| self.record(*slot).and_then(Record::relation) == Some(relation);
        let quieter = if from.size_hint().0 < to.size_hint().0 { from } else { to };
        BTreeSet::from_iter(quieter.filter(says_it)).into_iter().collect()
    }

    fn put(&mut self, slot: usize, record: Record, text: String) {
        self.changed |= self.text(slot) != text;
        for end in record.ends().into_iter().flatten() {
            self.mentions.entry(Id::of(end)).or_default()[usize::from(record.relation().is_some())]
                .insert(slot);
        }
        self.rows[slot] = Some(Row::Made((record, text).into()));
    }

    pub fn set(&mut self, slot: usize, record: Record) {
        let text = record.written_over(&self.text(slot));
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
            let text = record.with_extras(&self.text(slot), source);
            self.put(slot, record, text);
        }
    }

    /// Removes a line and gives its text.
    pub fn remove(&mut self, slot: usize) -> String {
        self.changed = true;
        self.rows[slot].take().map(|row| row.text().into()).unwrap_or_default()
    }

    /// The file as both writers read it, with new entities after the old ones and new relations last.
    pub fn finish(&self) -> String {
        let lines = &self.graph.lines;
        let after_entities = lines.iter().rposition(|line| line.is(Sort::Entity)).map(|last| last + 1);
        let before_relations = || lines.iter().position(|line| line.is(Sort::Relation));
        let (old, new) = self.rows.split_at(lines.len());
        let (first, rest) = old.split_at(after_entities.or_else(before_relations).unwrap_or(lines.len()));
        let new =
            |entities| new.iter().flatten().filter(move |row| row.record().entity().is_some() == entities);
        let rows = first.iter().flatten().chain(new(true)).chain(rest.iter().flatten()).chain(new(false));
        let mut text = String::with_capacity(self.graph.text.len() + ROOM);
        rows.for_each(|row| text.extend([&*row.text(), "\n"]));
        text
    }
}
