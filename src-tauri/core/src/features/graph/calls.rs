//! The calls behind the Graph screen.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::engine::history::History;
use crate::features::display::diff::Forecast;
use crate::features::display::row::{Page, Span};
use crate::features::graph;
use crate::features::graph::changes::GraphAction;
use crate::features::graph::{
    EntityFilter, EntityRow, EntityView, FirstSeen, GraphRow, Picture, PictureQuery, Repairable,
};
use crate::model::{Id, Outcome};
use crate::session::calls::calls;
use crate::text::graph::Relation;

#[derive(Deserialize, TS)]
struct EntityQuery {
    #[serde(flatten)]
    filter: EntityFilter,
    #[serde(flatten)]
    span: Span,
}

#[derive(Deserialize, TS)]
#[ts(optional_fields)]
struct NamedEntity {
    store: Id,
    name: String,
    /// How many of its relations are wanted.
    relations: Option<usize>,
}

#[derive(Serialize, TS)]
struct GraphForecast {
    #[serde(flatten)]
    forecast: Forecast,
    /// The first of the relations that go with the entities, and how many there are.
    cascade: (Vec<Relation>, usize),
}

const CASCADE_SHOWN: usize = 50;

calls! {
    graphs(session, _: ()) -> Vec<GraphRow> { Ok(graph::graphs(&session.catalog())) }
    graph_entities(session, query: EntityQuery) -> Page<EntityRow> {
        let catalog = session.catalog();
        let inexact = session.inexact_entities(&catalog, &query.filter);
        super::entities::entities_and(&catalog, &query.filter, &inexact, query.span)
    }
    graph_entity(session, named: NamedEntity) -> EntityView {
        graph::entity(&session.catalog(), named.store, &named.name, named.relations.unwrap_or(usize::MAX))
    }
    /// Reads old versions of the file, so ask for it apart from the entity.
    graph_first_seen(session, named: NamedEntity) -> BTreeMap<Id, FirstSeen> {
        // A connection of its own, so that no write waits for it.
        graph::first_seen(&session.catalog(), &History::open(&session.home().data), named.store, &named.name)
    }
    graph_picture(session, query: PictureQuery) -> Picture {
        let catalog = session.catalog();
        super::picture::picture_and(&catalog, &query, &session.inexact_entities(&catalog, &query.filter))
    }
    graph_repairs(session, store: Id) -> Vec<Repairable> {
        let catalog = session.catalog();
        Ok(graph::findings_in(catalog.store(store)?, &*graph::open(&catalog, store)?))
    }
    graph_act(session, action: GraphAction) -> Outcome { session.apply(&action) }
    graph_preview(session, action: GraphAction) -> GraphForecast {
        let forecast = session.preview(&action)?;
        let lost = graph::cascade(&session.catalog(), &action)?;
        Ok(GraphForecast { forecast, cascade: (lost.iter().take(CASCADE_SHOWN).cloned().collect(), lost.len()) })
    }
}
