//! The changes that can be made to a graph, each with its guard.

use std::collections::{HashMap, HashSet};

use super::file::{not_a_graph, source_of};
use crate::engine::{Made, OpenGraph, StoreTransaction};
use crate::model::{Phrase, Refusal, Result, name_of};
use crate::text::graph::limits::Field;
use crate::text::graph::{Draft, Entity, Graph, Record, Relation, distinct, limits};

pub struct Editor<'a> {
    pub draft: &'a mut Draft,
    transaction: &'a StoreTransaction<'a>,
    limited: bool,
    /// The first entity that was made or changed, for the caller to go on to.
    subject: Option<String>,
}

/// A file that is not a graph is refused.
fn open(transaction: &mut StoreTransaction) -> Result<Box<OpenGraph>> {
    let format = source_of(transaction.open_store)?;
    let path = &transaction.store.path;
    if let Some(open) = transaction.files.take_graph(transaction.open_store, path)? {
        return Ok(open);
    }
    let node = transaction.node(path)?;
    if let Some(refusal) = crate::engine::misread::hindrance(transaction.open_store, path, &node) {
        return Err(refusal);
    }
    if !node.is_file() {
        transaction.text(path)?;
    }
    let graph = format.parse(&node);
    if !graph.is_graph() {
        return Err(not_a_graph(path));
    }
    Ok(Box::new(OpenGraph { limited: format.is_limited(&graph), draft: Draft::new(graph) }))
}

/// Plans a change to the graph of the transaction's store. A file that `change` leaves alone is not written.
pub fn edit<T>(
    transaction: &mut StoreTransaction,
    change: impl FnOnce(&mut Editor) -> Result<T>,
) -> Result<T> {
    let mut open = open(transaction)?;
    let path = &transaction.store.path;
    let changes_before = open.draft.changes;
    let mut editor = Editor { draft: &mut open.draft, transaction, limited: open.limited, subject: None };
    let outcome = change(&mut editor);
    let changed = open.draft.changes > changes_before;
    let size = open.draft.size;
    transaction.files.leave_graph(path, open);
    // A change that was refused halfway has still altered the draft, so the file is marked before any refusal is returned.
    let size_check = if changed { transaction.files.touch(path, size) } else { Ok(()) };
    let value = outcome?;
    size_check?;
    Ok(value)
}

pub fn no_entity(name: &str) -> Refusal {
    Refusal::invalid("no-entity", name)
}

/// The texts of all rows that name each entity, in the order that the entities are first named.
fn by_entity<'a>(rows: &[(&'a str, &[String])]) -> Vec<(&'a str, Vec<String>)> {
    let mut entities: Vec<(&str, Vec<String>)> = Vec::new();
    let mut places = HashMap::new();
    for &(name, texts) in rows {
        let place = *places.entry(name).or_insert_with(|| {
            entities.push((name, Vec::new()));
            entities.len() - 1
        });
        entities[place].1.extend_from_slice(texts);
    }
    entities
}

/// Credits each text that changed an entity to the first row that has it.
fn by_row<'a>(
    rows: &[(&'a str, &[String])],
    mut changed: HashMap<&'a str, HashSet<String>>,
) -> Vec<Vec<String>> {
    let mut results = Vec::new();
    for &(name, texts) in rows {
        let uncredited = changed.entry(name).or_default();
        results.push(texts.iter().filter_map(|text| uncredited.take(text)).collect());
    }
    results
}

impl Editor<'_> {
    /// The first entity that was made or changed, as it now stands.
    pub fn made(&self) -> Made {
        match self.subject.as_ref().and_then(|name| self.draft.version(name)) {
            Some(version) => Made::version(&self.transaction.store.path, version),
            None => Made::NOTHING,
        }
    }

    /// New text may not be over a limit, unless it replaces one that was longer still.
    fn admit(&self, field: Field, new: &str, old: &str) -> Result<()> {
        let length = limits::length(new);
        if field == Field::Name && length == 0 {
            return Err(Refusal::invalid("entity-name", ""));
        }
        if self.limited && length > field.limit().max(limits::length(old)) {
            let why = Phrase::new("invalid-graph-length").with("field", name_of(field));
            return Err(Refusal::Invalid { why: why.with("length", length).with("limit", field.limit()) });
        }
        self.transaction.admit(new, old)
    }

    fn lines(&self, name: &str) -> Result<Vec<(usize, Entity)>> {
        let lines = self.draft.entity(name);
        if lines.is_empty() {
            return Err(no_entity(name));
        }
        Ok(lines)
    }

    fn set(&mut self, slot: usize, entity: Entity) {
        self.subject.get_or_insert_with(|| entity.name.clone());
        self.draft.set(slot, Record::Entity(entity));
    }

    pub fn observations(&self, name: &str) -> Result<Vec<String>> {
        let lines = self.lines(name)?;
        Ok(distinct(lines.iter().flat_map(|(_, line)| &line.observations))
            .into_iter()
            .map(String::from)
            .collect())
    }

    /// Gives the entity as it was saved, or nothing if its name is taken.
    pub fn create(&mut self, entity: &Entity) -> Result<Option<Entity>> {
        self.create_from(entity, "")
    }

    fn create_from(&mut self, entity: &Entity, source: &str) -> Result<Option<Entity>> {
        if self.draft.has(&entity.name) {
            return Ok(None);
        }
        self.admit(Field::Name, &entity.name, "")?;
        self.admit(Field::Type, &entity.entity_type, "")?;
        let observations = distinct(&entity.observations);
        for text in &observations {
            self.admit(Field::Observation, text, "")?;
        }
        let entity =
            Entity { observations: observations.into_iter().map(String::from).collect(), ..entity.clone() };
        self.subject.get_or_insert_with(|| entity.name.clone());
        self.draft.push(Record::Entity(entity.clone()), source);
        Ok(Some(entity))
    }

    /// Adds the texts that an entity does not have yet, and gives them.
    pub fn observe(&mut self, name: &str, texts: &[String]) -> Result<Vec<String>> {
        let new = self.append(name, texts)?;
        for text in &new {
            self.admit(Field::Observation, text, "")?;
        }
        Ok(new)
    }

    /// [`Self::observe`] for each row. An entity's line is rewritten once, however many rows name it.
    pub fn observe_all(&mut self, rows: &[(&str, &[String])]) -> Result<Vec<Vec<String>>> {
        let mut added = HashMap::new();
        for (name, texts) in by_entity(rows) {
            added.insert(name, HashSet::from_iter(self.observe(name, &texts)?));
        }
        Ok(by_row(rows, added))
    }

    /// [`Self::unobserve`] for each row, also rewriting each line once.
    pub fn unobserve_all(&mut self, rows: &[(&str, &[String])]) -> Vec<Vec<String>> {
        let mut removed = HashMap::new();
        for (name, texts) in by_entity(rows) {
            removed.insert(name, HashSet::from_iter(self.unobserve(name, &texts)));
        }
        by_row(rows, removed)
    }

    /// [`Self::observe`] without its guard: for text that is in this graph already.
    pub(crate) fn append(&mut self, name: &str, texts: &[String]) -> Result<Vec<String>> {
        let mut lines = self.lines(name)?;
        let mut known: HashSet<&String> = lines.iter().flat_map(|(_, line)| &line.observations).collect();
        let new: Vec<String> = texts.iter().filter(|text| known.insert(text)).cloned().collect();
        let (slot, mut first) = lines.swap_remove(0);
        first.observations.extend(new.iter().cloned());
        self.set(slot, first);
        Ok(new)
    }

    /// Removes every equal text, and gives those that were there.
    pub fn unobserve(&mut self, name: &str, texts: &[String]) -> Vec<String> {
        let unwanted: HashSet<&String> = texts.iter().collect();
        let mut gone: Vec<String> = Vec::new();
        for (slot, mut line) in self.draft.entity(name) {
            gone.extend(line.observations.extract_if(.., |text| unwanted.contains(text)));
            self.set(slot, line);
        }
        distinct(&gone).into_iter().map(String::from).collect()
    }

    /// Makes these an entity's observations. Its repeats are left with none.
    pub fn set_observations(&mut self, name: &str, mut wanted: Vec<String>) -> Result<()> {
        let old = self.observations(name)?;
        let had: HashSet<&String> = old.iter().collect();
        let keeps: HashSet<&String> = wanted.iter().collect();
        let replaced: Vec<&str> =
            old.iter().filter(|text| !keeps.contains(text)).map(String::as_str).collect();
        let longest = replaced.iter().max_by_key(|text| limits::length(text)).unwrap_or(&"");
        for text in wanted.iter().filter(|text| !had.contains(text)) {
            // Any of the texts that went may be the one that this was made from.
            self.admit(Field::Observation, text, longest).or_else(|refusal| match refusal {
                Refusal::Credential { .. } => self.transaction.admit(text, &replaced.join("\n")),
                refusal => Err(refusal),
            })?;
        }
        for (slot, line) in self.lines(name)? {
            self.set(slot, Entity { observations: std::mem::take(&mut wanted), ..line });
        }
        Ok(())
    }

    /// Rewords an observation where it stands.
    pub fn reword(&mut self, name: &str, old: &str, new: &str) -> Result<()> {
        let observations = self.observations(name)?;
        if !observations.iter().any(|text| text == old) {
            return Err(Refusal::invalid("no-observation", old));
        }
        self.admit(Field::Observation, new, old)?;
        // Only the first copy is replaced, and none if the entity has the new words already: it must not gain a repeat.
        let would_repeat = old != new && observations.iter().any(|text| text == new);
        let mut replacement = if would_repeat { None } else { Some(new.to_owned()) };
        for (slot, line) in self.lines(name)? {
            let reworded = line
                .observations
                .into_iter()
                .filter_map(|text| if text == old { replacement.take() } else { Some(text) });
            self.set(slot, Entity { observations: reworded.collect(), ..line });
        }
        Ok(())
    }

    pub fn move_observations(&mut self, from: &str, to: &str, texts: &[String]) -> Result<usize> {
        self.lines(from)?;
        let moved = self.unobserve(from, texts);
        let found: HashSet<&String> = moved.iter().collect();
        if let Some(text) = texts.iter().find(|text| !found.contains(text)) {
            return Err(Refusal::invalid("no-observation", text));
        }
        self.append(to, &moved)?;
        Ok(moved.len())
    }

    pub fn retype(&mut self, name: &str, entity_type: &str) -> Result<()> {
        for (slot, line) in self.lines(name)? {
            self.admit(Field::Type, entity_type, &line.entity_type)?;
            self.set(slot, Entity { entity_type: entity_type.into(), ..line });
        }
        Ok(())
    }

    /// Renames an entity, in its own lines and in every relation that names it.
    pub fn rename(&mut self, name: &str, new: &str) -> Result<()> {
        if new != name && self.draft.has(new) {
            return Err(Refusal::invalid("entity-exists", new));
        }
        self.admit(Field::Name, new, name)?;
        self.subject = Some(new.into());
        for (slot, line) in self.lines(name)? {
            self.set(slot, Entity { name: new.into(), ..line });
        }
        self.redirect(name, new);
        Ok(())
    }

    /// Leads the relations of one name to another.
    pub(crate) fn redirect(&mut self, name: &str, to: &str) {
        let end = |end: String| if end == name { to.into() } else { end };
        for (slot, relation) in self.draft.relations_of(name) {
            self.put_relation(slot, Relation { from: end(relation.from), to: end(relation.to), ..relation });
        }
    }

    /// Makes a line say a relation. If another line says it already, the two become one.
    pub(crate) fn put_relation(&mut self, slot: usize, relation: Relation) {
        match self.draft.relation(&relation).first().filter(|first| **first != slot) {
            Some(&first) => {
                let source = self.draft.remove(slot);
                self.draft.absorb(first, &source);
            }
            None => self.draft.set(slot, Record::Relation(relation)),
        }
    }

    /// Gives `into` the observations, relations and unknown keys of `name`, and removes that. With the same name
    /// twice, it folds the entity's repeats into its first line. Gives the types of the lines that went.
    pub fn merge(&mut self, name: &str, into: &str) -> Result<Vec<String>> {
        let first = self.lines(into)?[0].0;
        let mut types = Vec::new();
        let mut texts = Vec::new();
        for (slot, line) in self.lines(name)?.into_iter().filter(|(slot, _)| *slot != first) {
            let source = self.draft.remove(slot);
            self.draft.absorb(first, &source);
            types.push(line.entity_type);
            texts.extend(line.observations);
        }
        self.append(into, &texts)?;
        if name != into {
            self.redirect(name, into);
        }
        Ok(types)
    }

    /// Removes an entity with every relation that names it, even if it has no line. Says whether anything went.
    pub fn delete(&mut self, name: &str) -> bool {
        let lines = self.draft.entity(name);
        let relations = self.draft.relations_of(name);
        let slots = lines.iter().map(|(slot, _)| slot).chain(relations.iter().map(|(slot, _)| slot));
        for &slot in slots {
            self.draft.remove(slot);
        }
        !lines.is_empty() || !relations.is_empty()
    }

    fn admit_relation(&self, relation: &Relation, old_type: &str) -> Result<()> {
        for end in [&relation.from, &relation.to] {
            if !self.draft.has(end) {
                return Err(Refusal::invalid("relation-end", end));
            }
        }
        self.admit(Field::Type, &relation.relation_type, old_type)
    }

    /// Says whether the relation is new.
    pub fn relate(&mut self, relation: &Relation) -> Result<bool> {
        let is_new = self.draft.relation(relation).is_empty();
        if is_new {
            self.admit_relation(relation, "")?;
            self.draft.push(Record::Relation(relation.clone()), "");
        }
        Ok(is_new)
    }

    /// Removes a relation, and says whether the graph had it.
    pub fn unrelate(&mut self, relation: &Relation) -> bool {
        let slots = self.draft.relation(relation);
        for &slot in &slots {
            self.draft.remove(slot);
        }
        !slots.is_empty()
    }

    /// Retypes or reverses a relation where it stands. Says whether it was there.
    pub fn change_relation(&mut self, relation: &Relation, new: &Relation) -> Result<bool> {
        self.admit_relation(new, &relation.relation_type)?;
        let slots = self.draft.relation(relation);
        for &slot in &slots {
            self.put_relation(slot, new.clone());
        }
        Ok(!slots.is_empty())
    }

    /// Takes in the entities of another graph's text that `wanted` accepts, with those of their relations
    /// whose other end is here too. An entity that is here already gains what it lacks.
    pub fn take_in(&mut self, text: &str, wanted: impl Fn(&str) -> bool) -> Result<()> {
        let other = Draft::new(Graph::parse(text).into());
        for (slot, entity) in other.records().filter_map(|(slot, record)| Some((slot, record.entity()?))) {
            if wanted(&entity.name) && self.create_from(entity, &other.text(slot))?.is_none() {
                self.observe(&entity.name, &entity.observations)?;
                self.draft.absorb(self.lines(&entity.name)?[0].0, &other.text(slot));
            }
        }
        for (slot, relation) in other.records().filter_map(|(slot, record)| Some((slot, record.relation()?)))
        {
            let ends = [&relation.from, &relation.to];
            if ends.iter().any(|end| wanted(end)) && ends.iter().all(|end| self.draft.has(end)) {
                self.relate(relation)?;
                self.draft.absorb(self.draft.relation(relation)[0], &other.text(slot));
            }
        }
        Ok(())
    }
}
