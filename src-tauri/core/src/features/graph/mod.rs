//! Knowledge graphs, as a person or an agent reads them.

pub mod calls;
pub mod changes;
mod entities;
mod entity;
mod findings;
mod picture;
mod seen;

use std::collections::HashSet;
use std::sync::Arc;

pub use entities::{EntityFilter, EntityOrder, EntityRow, GraphRow, entities, graphs};
pub use entity::{EntityView, ObservationRow, RelationRow, entity};
pub use findings::{Repairable, findings, findings_in};
pub use picture::{Picture, PictureQuery, picture};
pub use seen::{FirstSeen, first_seen};

use crate::engine::catalog::Catalog;
use crate::features::graph::changes::{Change, GraphAction};
use crate::model::{Id, Result};
use crate::stores::graph::file::source_of;
use crate::text::graph::{Graph, Link, Relation, Vertex};

/// A store's graph as its file has it now. A missing file is an empty graph.
pub fn open(catalog: &Catalog, store: Id) -> Result<Arc<Graph>> {
    let open_store = catalog.survey().open_store(store)?;
    source_of(open_store)?.current(open_store)
}

fn is_limited(catalog: &Catalog, store: Id, graph: &Graph) -> bool {
    let format = catalog.survey().open_store(store).and_then(|open_store| source_of(open_store));
    format.is_ok_and(|format| format.is_limited(graph))
}

/// The relations that would be lost with the entities that an action deletes, or moves away from their neighbours.
pub fn cascade(catalog: &Catalog, action: &GraphAction) -> Result<Vec<Relation>> {
    let (names, target) = match &action.change {
        Change::DeleteEntities { entity_names } => (entity_names, None),
        Change::Move { names, to } => (names, Some(open(catalog, *to)?)),
        _ => return Ok(Vec::new()),
    };
    let graph = open(catalog, action.store)?;
    let names: HashSet<&String> = names.iter().collect();
    let arrives = |end: &&String| {
        let is_there = |target: &Arc<Graph>| target.web().vertex(end).is_some_and(Vertex::exists);
        target.as_ref().is_some_and(|target| names.contains(end) || is_there(target))
    };
    let is_lost = |relation: &&Relation| {
        let ends = [&relation.from, &relation.to];
        ends.iter().any(|end| names.contains(end)) && !ends.iter().all(arrives)
    };
    Ok(graph.web().links.iter().map(Link::relation).filter(is_lost).cloned().collect())
}
