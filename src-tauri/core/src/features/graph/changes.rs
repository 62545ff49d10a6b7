//! Changes to a knowledge graph. Each is one step: it is made whole or not at all.

use std::cell::RefCell;
use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::engine::write::{Planner, Steps};
use crate::engine::{Made, StoreTransaction};
use crate::model::{Id, Kind, Phrase, Refusal, Result};
use crate::stores::graph::editor::{Editor, edit, no_entity};
use crate::stores::graph::repair::{Repair, repair};
use crate::text::graph::{Entity, Relation};

/// The first six are the changing tools of the MCP memory server, with its names and arguments.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "change", rename_all = "snake_case", rename_all_fields = "camelCase")]
#[ts(rename = "GraphChange")]
pub enum Change {
    CreateEntities {
        entities: Vec<Entity>,
    },
    CreateRelations {
        relations: Vec<Relation>,
    },
    AddObservations {
        observations: Vec<Addition>,
    },
    /// Their relations go with them.
    DeleteEntities {
        entity_names: Vec<String>,
    },
    DeleteObservations {
        deletions: Vec<Deletion>,
    },
    DeleteRelations {
        relations: Vec<Relation>,
    },
    Rename {
        name: String,
        to: String,
    },
    Retype {
        names: Vec<String>,
        to: String,
    },
    /// `into` keeps its name and type, and gains the observations and relations of the others.
    Merge {
        names: Vec<String>,
        into: String,
    },
    EditObservation {
        name: String,
        old: String,
        new: String,
    },
    MoveObservations {
        from: String,
        to: String,
        observations: Vec<String>,
    },
    /// Retypes or reverses it.
    EditRelation {
        relation: Relation,
        to: Relation,
    },
    /// To another graph, with the relations whose two ends are then both there.
    Copy {
        names: Vec<String>,
        to: Id,
    },
    /// The same, and then they are deleted here.
    Move {
        names: Vec<String>,
        to: Id,
    },
    Repair {
        fixes: Vec<Repair>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "ObservationAddition")]
pub struct Addition {
    pub entity_name: String,
    pub contents: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "ObservationDeletion")]
pub struct Deletion {
    pub entity_name: String,
    pub observations: Vec<String>,
}

/// What a person asks for. Unlike a [`ToolCall`], it is refused if something that it names is blank, taken or missing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct GraphAction {
    pub store: Id,
    pub change: Change,
    /// Entities by name, with the versions that were shown. If one has changed since, the action is refused.
    pub seen: Option<Vec<(String, Id)>>,
    pub allow_credential: Option<bool>,
}

impl GraphAction {
    pub fn new(store: Id, change: Change) -> Self {
        Self { store, change, seen: None, allow_credential: None }
    }
}

/// What an agent asks for. As in the MCP memory server, what is already so is passed over.
pub struct ToolCall {
    action: GraphAction,
    reply: RefCell<Reply>,
}

/// The MCP memory server's structured result.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Reply {
    Entities { entities: Vec<Entity> },
    Relations { relations: Vec<Relation> },
    Observations { results: Vec<Added> },
    Done { success: bool, message: &'static str },
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Added {
    pub entity_name: String,
    pub added_observations: Vec<String>,
}

impl Reply {
    const NONE: Self = Self::Done { success: false, message: "" };

    fn done(message: &'static str) -> Self {
        Self::Done { success: true, message }
    }
}

impl ToolCall {
    pub fn new(store: Id, change: Change) -> Self {
        Self { action: GraphAction::new(store, change), reply: RefCell::new(Reply::NONE) }
    }

    /// What the call came to, once it has been applied.
    pub fn reply(self) -> Reply {
        self.reply.into_inner()
    }
}

impl Steps for ToolCall {
    fn ids(&self) -> Vec<Id> {
        self.action.ids()
    }

    fn take(&self, planner: &mut Planner, _: usize) -> Result<Made> {
        let (reply, made) = self.action.plan(planner, false)?;
        self.reply.replace(reply);
        Ok(made)
    }
}

impl Steps for GraphAction {
    fn ids(&self) -> Vec<Id> {
        vec![self.store]
    }

    fn take(&self, planner: &mut Planner, _: usize) -> Result<Made> {
        if self.change.new_texts().iter().any(|text| text.trim().is_empty()) {
            return Err(Refusal::Empty);
        }
        let (_, made) = self.plan(planner, true)?;
        Ok(made)
    }
}

/// What a change did: for the history, the name of an entity that it was about for each thing that it counts.
struct Done<'a> {
    names: Vec<&'a str>,
    strict: bool,
}

impl<'a> Done<'a> {
    /// Counts what happened. What did not is refused, or for an agent passed over.
    fn count(&mut self, name: &'a str, times: usize, why_not: impl FnOnce() -> Refusal) -> Result<()> {
        self.names.extend(std::iter::repeat_n(name, times));
        if times == 0 && self.strict { Err(why_not()) } else { Ok(()) }
    }

    /// [`Self::count`] for something that happens once or not at all.
    fn count_if(&mut self, name: &'a str, happened: bool, why_not: impl FnOnce() -> Refusal) -> Result<()> {
        self.count(name, if happened { 1 } else { 0 }, why_not)
    }
}

fn about(what: &str, Relation { from, to, relation_type }: &Relation) -> Refusal {
    Refusal::invalid(what, &format!("{from} → {relation_type} → {to}"))
}

impl GraphAction {
    fn transaction<'a>(&self, planner: &'a mut Planner, store: Id) -> Result<StoreTransaction<'a>> {
        Ok(StoreTransaction {
            allow_credential: self.allow_credential == Some(true),
            ..planner.transaction(store)?
        })
    }

    fn plan(&self, planner: &mut Planner, strict: bool) -> Result<(Reply, Made)> {
        let catalog = planner.catalog();
        let mut done = Done { names: Vec::new(), strict };
        let mut store = catalog.store(self.store)?;
        let mut taken_in = Made::NOTHING;
        match &self.change {
            Change::Repair { fixes } => repair(&mut self.transaction(planner, self.store)?, fixes)?,
            Change::Copy { to, .. } | Change::Move { to, .. } if *to == self.store => {
                return Err(Refusal::invalid("same-graph", ""));
            }
            Change::Copy { names, to } | Change::Move { names, to } => {
                let text = planner.transaction(self.store)?.text(&store.path)?;
                let names = HashSet::<&str>::from_iter(names.iter().map(String::as_str));
                taken_in = edit(&mut self.transaction(planner, *to)?, |graph| {
                    graph.take_in(&text, |name| names.contains(name))?;
                    Ok(graph.made())
                })?;
                store = catalog.store(*to)?;
            }
            _ => {}
        }
        let (reply, made) = edit(&mut self.transaction(planner, self.store)?, |graph| {
            let as_seen =
                self.seen.iter().flatten().all(|(name, seen)| graph.draft.version(name) == Some(*seen));
            if !as_seen {
                return Err(Refusal::Changed);
            }
            let reply = self.change.make(graph, &mut done)?;
            Ok((reply, graph.made()))
        })?;
        let (summary, counted) = self.change.summary();
        let items = Phrase::new(counted).with("count", done.names.len());
        planner.tally.note(
            "changed",
            Kind::Entity,
            done.names.first().unwrap_or(&""),
            store.project.as_deref(),
        );
        planner.tally.instead = Some(Phrase::new(summary).with("items", items).with("place", store.place()));
        Ok((reply, taken_in.or(made)))
    }
}

impl Change {
    fn make<'a>(&'a self, graph: &mut Editor, done: &mut Done<'a>) -> Result<Reply> {
        match self {
            Self::CreateEntities { entities: wanted } => {
                let mut entities = Vec::new();
                for entity in wanted {
                    let new = graph.create(entity)?;
                    done.count_if(&entity.name, new.is_some(), || {
                        Refusal::invalid("entity-exists", &entity.name)
                    })?;
                    entities.extend(new);
                }
                return Ok(Reply::Entities { entities });
            }
            Self::CreateRelations { relations: wanted } => {
                let mut relations = Vec::new();
                for relation in wanted {
                    let is_new = graph.relate(relation)?;
                    done.count_if(&relation.from, is_new, || about("relation-exists", relation))?;
                    if is_new {
                        relations.push(relation.clone());
                    }
                }
                return Ok(Reply::Relations { relations });
            }
            Self::AddObservations { observations } => {
                let rows: Vec<_> =
                    observations.iter().map(|row| (&*row.entity_name, &*row.contents)).collect();
                let mut results = Vec::new();
                for (Addition { entity_name, .. }, added) in
                    observations.iter().zip(graph.observe_all(&rows)?)
                {
                    done.count(entity_name, added.len(), || {
                        Refusal::invalid("observation-exists", entity_name)
                    })?;
                    results.push(Added { entity_name: entity_name.clone(), added_observations: added });
                }
                return Ok(Reply::Observations { results });
            }
            Self::DeleteEntities { entity_names } => {
                let mut seen = HashSet::new();
                for name in entity_names {
                    let was_there = seen.insert(name) && graph.delete(name);
                    done.count_if(name, was_there, || no_entity(name))?;
                }
                return Ok(Reply::done("Entities deleted successfully"));
            }
            Self::DeleteObservations { deletions } => {
                let rows: Vec<_> =
                    deletions.iter().map(|row| (&*row.entity_name, &*row.observations)).collect();
                for (Deletion { entity_name, observations }, gone) in
                    deletions.iter().zip(graph.unobserve_all(&rows))
                {
                    done.count(entity_name, gone.len(), || {
                        Refusal::invalid("no-observation", &observations.join("; "))
                    })?;
                }
                return Ok(Reply::done("Observations deleted successfully"));
            }
            Self::DeleteRelations { relations } => {
                for relation in relations {
                    let was_there = graph.unrelate(relation);
                    done.count_if(&relation.from, was_there, || about("no-relation", relation))?;
                }
                return Ok(Reply::done("Relations deleted successfully"));
            }
            Self::Rename { name, to } => {
                graph.rename(name, to)?;
                done.names.push(to);
            }
            Self::Retype { names, to } => {
                for name in names {
                    graph.retype(name, to)?;
                    done.names.push(name);
                }
            }
            Self::Merge { names, into } => {
                done.names.push(into);
                for name in names.iter().filter(|name| *name != into) {
                    graph.merge(name, into)?;
                    done.names.push(name);
                }
                graph.merge(into, into)?;
            }
            Self::EditObservation { name, old, new } => {
                graph.reword(name, old, new)?;
                done.names.push(name);
            }
            Self::MoveObservations { from, to, observations } => {
                done.count(to, graph.move_observations(from, to, observations)?, || Refusal::Empty)?;
            }
            Self::EditRelation { relation, to } => {
                let was_there = graph.change_relation(relation, to)?;
                done.count_if(&to.from, was_there, || about("no-relation", relation))?;
            }
            Self::Copy { names, .. } | Self::Move { names, .. } => {
                for name in names {
                    let mut found = graph.draft.has(name);
                    if found && matches!(self, Self::Move { .. }) {
                        found = graph.delete(name);
                    }
                    done.count_if(name, found, || no_entity(name))?;
                }
            }
            Self::Repair { .. } => {}
        }
        Ok(Reply::done(""))
    }

    /// The types and observations that it brings. Names are checked whoever asks.
    fn new_texts(&self) -> Vec<&String> {
        match self {
            Self::CreateEntities { entities } => entities
                .iter()
                .flat_map(|entity| entity.observations.iter().chain([&entity.entity_type]))
                .collect(),
            Self::CreateRelations { relations } => relations.iter().map(|new| &new.relation_type).collect(),
            Self::AddObservations { observations } => {
                observations.iter().flat_map(|new| &new.contents).collect()
            }
            Self::Retype { to: new, .. } | Self::EditObservation { new, .. } => vec![new],
            Self::EditRelation { to, .. } => vec![&to.relation_type],
            _ => Vec::new(),
        }
    }

    /// The messages for what was done, and for what it was done to.
    fn summary(&self) -> (&'static str, &'static str) {
        let [entities, relations, observations] = ["count-entity", "count-relation", "count-observation"];
        match self {
            Self::CreateEntities { .. } => ("operation-added", entities),
            Self::CreateRelations { .. } => ("operation-added", relations),
            Self::AddObservations { .. } => ("operation-added", observations),
            Self::DeleteEntities { .. } => ("operation-deleted", entities),
            Self::DeleteObservations { .. } => ("operation-deleted", observations),
            Self::DeleteRelations { .. } => ("operation-deleted", relations),
            Self::Rename { .. } => ("operation-graph-renamed", entities),
            Self::Retype { .. } => ("operation-graph-retyped", entities),
            Self::Merge { .. } => ("operation-graph-merged", entities),
            Self::EditObservation { .. } => ("operation-edited", observations),
            Self::MoveObservations { .. } => ("operation-graph-reassigned", observations),
            Self::EditRelation { .. } => ("operation-edited", relations),
            Self::Copy { .. } => ("operation-graph-copied", entities),
            Self::Move { .. } => ("operation-graph-moved", entities),
            Self::Repair { .. } => ("operation-graph-repaired", entities),
        }
    }
}
