//! Repairs of a graph file. None loses anything that the file says.

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;

use encoding_rs::{Encoding, UTF_8};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::disk::{self, Node};
use crate::engine::StoreTransaction;
use crate::model::{Refusal, Result};
use crate::stores::graph::editor::{Editor, edit};
use crate::text::graph::{Entity, NO_TYPE, Record, Relation, distinct, salvage, spelling};
use crate::text::{jsonl, without_bom};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "repair", rename_all = "snake_case")]
#[ts(rename = "GraphRepair")]
pub enum Repair {
    /// Saves the file as both writers read it: one record to a line, each with its `type`, and no byte order mark.
    Form,
    /// Moves the lines that are not JSON to a file beside the graph, and keeps any whole record found in them.
    CorruptLines,
    RepeatedEntities,
    RepeatedRelations,
    RepeatedObservations,
    /// Creates the entities that relations lead to, unless one exists under another spelling.
    MissingEnds,
    /// Merges entities into the one that is spelled `keep`.
    Names {
        keep: String,
        others: Vec<String>,
    },
    EntityTypes {
        keep: String,
        others: Vec<String>,
    },
    RelationTypes {
        keep: String,
        others: Vec<String>,
    },
}

/// Plans some repairs in their order, as one change to the file.
pub fn repair(transaction: &mut StoreTransaction, fixes: &[Repair]) -> Result<()> {
    let mut corrupt = Vec::new();
    if fixes.contains(&Repair::CorruptLines) {
        corrupt = take_torn_lines(transaction)?;
    }
    edit(transaction, |graph| fixes.iter().try_for_each(|fix| fix.make(graph, &mut corrupt)))?;
    if corrupt.is_empty() {
        Ok(())
    } else {
        transaction.create(&free_name(transaction), Node::file(corrupt, Node::NEW_MODE))
    }
}

/// Takes out the lines that a crash has cut inside a character or padded with NULs, and gives their bytes.
/// Until then the file is not text, and cannot be edited.
fn take_torn_lines(transaction: &mut StoreTransaction) -> Result<Vec<u8>> {
    let path = &transaction.store.path;
    let node = transaction.node(path)?;
    if !node.is_file() || node.text().is_some() {
        return Ok(Vec::new());
    }
    let other_encoding = || Refusal::NotUtf8 { path: path.clone() };
    if Encoding::for_bom(node.bytes()).is_some_and(|(encoding, _)| encoding != UTF_8) {
        return Err(other_encoding());
    }
    let mut kept = String::new();
    let mut torn = Vec::new();
    for bytes in node.bytes().split(|byte| *byte == b'\n') {
        let line = String::from_utf8_lossy(bytes);
        if line.as_bytes() == bytes && !line.contains('\0') {
            kept.extend([&*line, "\n"]);
        } else if Record::parse(without_bom(&line)) == Record::Corrupt {
            for record in bytes.utf8_chunks().flat_map(|chunk| salvage(chunk.valid())) {
                kept.extend([record, "\n"]);
            }
            torn.extend([bytes, b"\n"].concat());
        } else {
            return Err(other_encoding());
        }
    }
    transaction
        .set(path, node.holding(jsonl::join(&Vec::from_iter(jsonl::lines(&kept).map(|(line, _)| line)))))?;
    Ok(torn)
}

impl Repair {
    /// Whether it takes two spellings to mean one thing.
    pub fn merges_spellings(&self) -> bool {
        matches!(self, Self::Names { .. } | Self::EntityTypes { .. } | Self::RelationTypes { .. })
    }

    /// Whether it leaves all that the graph says as it is. A missing end may be a stray value, or deleted on purpose.
    pub fn is_safe(&self) -> bool {
        !self.merges_spellings() && *self != Self::MissingEnds
    }

    fn make(&self, graph: &mut Editor, corrupt: &mut Vec<u8>) -> Result<()> {
        match self {
            Self::Form => graph.draft.changes += 1,
            Self::CorruptLines => corrupt.extend(graph.take_corrupt_lines().bytes()),
            Self::RepeatedEntities => graph.fold_entities()?,
            Self::RepeatedRelations => graph.change_relations(|relation| relation),
            Self::RepeatedObservations => graph.change_entities(|entity| Entity {
                observations: distinct(&entity.observations).into_iter().map(String::from).collect(),
                ..entity
            }),
            Self::MissingEnds => graph.supply_ends(),
            Self::Names { keep, others } => {
                for name in others {
                    graph.merge_whole(name, keep)?;
                }
            }
            Self::EntityTypes { keep, others } => graph.change_entities(|entity| Entity {
                entity_type: respelled(entity.entity_type, keep, others),
                ..entity
            }),
            Self::RelationTypes { keep, others } => graph.change_relations(|relation| Relation {
                relation_type: respelled(relation.relation_type, keep, others),
                ..relation
            }),
        }
        Ok(())
    }
}

fn respelled(text: String, keep: &str, others: &[String]) -> String {
    if others.contains(&text) { keep.into() } else { text }
}

/// Either writer would erase a line that it does not know, so such lines are only safe in another file.
fn free_name(transaction: &StoreTransaction) -> PathBuf {
    let graph = &transaction.store.path;
    let mut names =
        (1..).map(|nth| graph.with_file_name(format!("{}.unreadable-{nth}.bak", disk::name(graph))));
    names.find(|name| name.symlink_metadata().is_err()).expect("the names never run out")
}

impl Editor<'_> {
    fn records_of<T: Clone>(&self, pick: fn(&Record) -> Option<&T>) -> Vec<(usize, T)> {
        self.draft.records().filter_map(|(slot, record)| Some((slot, pick(record)?.clone()))).collect()
    }

    fn change_entities(&mut self, change: impl Fn(Entity) -> Entity) {
        for (slot, old) in self.records_of(Record::entity) {
            let new = change(old.clone());
            if new != old {
                self.draft.set(slot, Record::Entity(new));
            }
        }
    }

    /// Relations that come out the same become one.
    fn change_relations(&mut self, change: impl Fn(Relation) -> Relation) {
        for (slot, old) in self.records_of(Record::relation) {
            let new = change(old.clone());
            if new != old || self.draft.relation(&new).first() != Some(&slot) {
                self.put_relation(slot, new);
            }
        }
    }

    fn take_corrupt_lines(&mut self) -> String {
        let corrupt = self.records_of(|record| (*record == Record::Corrupt).then_some(record));
        let mut taken = String::new();
        for (slot, _) in corrupt {
            let line = self.draft.remove(slot);
            for source in salvage(&line) {
                self.draft.push(Record::parse(source), source);
            }
            taken.extend([&line, "\n"]);
        }
        taken
    }

    /// A merge in which a type that would go is kept as an observation.
    fn merge_whole(&mut self, name: &str, into: &str) -> Result<()> {
        let types = self.merge(name, into)?;
        let kept = self.draft.entity(into).first().map(|(_, line)| spelling(&line.entity_type));
        let lost = types
            .iter()
            .filter(|other| !["", NO_TYPE].contains(&other.trim()) && Some(spelling(other)) != kept);
        let observations: Vec<String> = lost.map(|other| format!("entityType: {other}")).collect();
        self.append(into, &observations)?;
        Ok(())
    }

    fn fold_entities(&mut self) -> Result<()> {
        let mut names: Vec<String> =
            self.records_of(Record::entity).into_iter().map(|(_, entity)| entity.name).collect();
        names.sort_unstable();
        for same in names.chunk_by(|a, b| a == b).filter(|same| same.len() > 1) {
            self.merge_whole(&same[0], &same[0])?;
        }
        Ok(())
    }

    fn supply_ends(&mut self) {
        let named = self.records_of(Record::entity).into_iter().rev();
        let mut spellings: HashMap<_, _> =
            named.map(|(_, entity)| (spelling(&entity.name), entity.name)).collect();
        let ends = self
            .records_of(Record::relation)
            .into_iter()
            .flat_map(|(_, relation)| [relation.from, relation.to]);
        for name in ends.filter(|end| !self.draft.has(end)).collect::<BTreeSet<_>>() {
            match spellings.entry(spelling(&name)).or_insert(name.clone()) {
                meant if *meant != name => self.redirect(&name, meant),
                _ => {
                    let entity = Entity { name, entity_type: NO_TYPE.into(), observations: Vec::new() };
                    self.draft.push(Record::Entity(entity), "");
                }
            }
        }
    }
}
