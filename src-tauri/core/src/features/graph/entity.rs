//! One entity, with its observations and relations.

use std::path::PathBuf;

use serde::Serialize;
use ts_rs::TS;

use super::{EntityRow, is_limited, open};
use crate::engine::catalog::Catalog;
use crate::features::display::diff::{Run, plain};
use crate::model::{Id, Phrase, Result, name_of};
use crate::stores::graph::editor::no_entity;
use crate::text::graph::limits::{Field, SHOWN_ENTITIES, SHOWN_OBSERVATIONS, SHOWN_RELATIONS};
use crate::text::graph::{Relation, Vertex};

#[derive(Clone, Debug, Serialize, TS)]
pub struct EntityView {
    pub row: EntityRow,
    pub path: PathBuf,
    pub line: u32,
    pub observations: Vec<ObservationRow>,
    /// Those that leave it, then those that reach it, by type. `row.relations` counts them all.
    pub relations: Vec<RelationRow>,
    /// What dsh-tool-memory would cut off, or a repeat in the file.
    pub warnings: Vec<Phrase>,
    /// What dsh-tool-memory leaves out when it reads the whole graph.
    pub asides: Vec<Phrase>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ObservationRow {
    /// The hash of its text.
    pub id: Id,
    pub text: String,
    /// The text, as far as every reader keeps it.
    pub kept: Vec<Run>,
    /// The rest, which dsh-tool-memory would cut off.
    pub cut: Vec<Run>,
    /// dsh-tool-memory never shows it to the model.
    pub hidden: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct RelationRow {
    pub relation: Relation,
    pub outgoing: bool,
    /// The entity at its other end, with its type. None if it dangles.
    pub other: Option<(Id, String)>,
    /// dsh-tool-memory would cut its type.
    pub cut: bool,
}

fn observation(nth: usize, text: &str, limited: bool) -> ObservationRow {
    let cut = if limited { Field::Observation.excess(text) } else { "" };
    ObservationRow {
        id: Id::of(text),
        text: text.into(),
        kept: plain(&text[..text.len() - cut.len()]),
        cut: plain(cut).into_iter().filter(|run| !run.text.is_empty()).collect(),
        hidden: limited && nth >= SHOWN_OBSERVATIONS,
    }
}

fn warnings(vertex: &Vertex, limited: bool) -> Vec<Phrase> {
    let head = [(Field::Name, vertex.name()), (Field::Type, vertex.entity_type())];
    let cut = head.into_iter().filter(|(field, text)| limited && !field.excess(text).is_empty());
    let cut = cut.map(|(field, _)| {
        Phrase::new("graph-cut").with("field", name_of(field)).with("limit", field.limit())
    });
    let repeated = Phrase::new("graph-repeated").with("count", vertex.lines.len());
    cut.chain((vertex.lines.len() > 1).then_some(repeated)).collect()
}

/// With no more than `relations` of its relations, since a hub can have thousands.
pub fn entity(catalog: &Catalog, store: Id, name: &str, relations: usize) -> Result<EntityView> {
    let graph = open(catalog, store)?;
    let web = graph.web();
    let limited = is_limited(catalog, store, &graph);
    let at = web.place(name).filter(|at| web.vertices[*at].exists()).ok_or_else(|| no_entity(name))?;
    let vertex = &web.vertices[at];
    let mut links: Vec<_> = vertex.links.iter().map(|link| &web.links[*link]).collect();
    links.sort_by_key(|link| (link.ends[0] != at, &link.relation().relation_type));
    let relations = links.into_iter().take(relations).map(|link| {
        let other = &web.vertices[link.beyond(at)];
        RelationRow {
            relation: link.relation().clone(),
            outgoing: link.ends[0] == at,
            other: other.exists().then(|| (store.item(other.key), other.entity_type().into())),
            cut: limited && !Field::Type.excess(&link.relation().relation_type).is_empty(),
        }
    });
    let late = vertex.links.iter().filter(|link| **link >= SHOWN_RELATIONS).count();
    let asides = [
        (at >= SHOWN_ENTITIES).then(|| Phrase::new("graph-late-entity").with("limit", SHOWN_ENTITIES)),
        (late > 0)
            .then(|| Phrase::new("graph-late-relations").with("count", late).with("limit", SHOWN_RELATIONS)),
    ];
    let observations = vertex.observations().into_iter().enumerate();
    Ok(EntityView {
        row: EntityRow::of(store, vertex, limited, ""),
        path: catalog.store(store)?.path.clone(),
        line: vertex.lines[0].number,
        observations: observations.map(|(nth, text)| observation(nth, text, limited)).collect(),
        relations: relations.collect(),
        warnings: warnings(vertex, limited),
        asides: if limited { asides.into_iter().flatten().collect() } else { Vec::new() },
    })
}
