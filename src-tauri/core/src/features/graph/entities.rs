//! The graphs of a home, and the entities of one as a list.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{is_limited, open};
use crate::engine::catalog::Catalog;
use crate::features::display::row::{Page, Span};
use crate::features::search::{Match, SearchQuery};
use crate::model::{Id, Item, Phrase, Refusal, Result, Role, Store, shortened};
use crate::session::Session;
use crate::stores::graph::file::source_of;
use crate::text::fold;
use crate::text::graph::limits::Field;
use crate::text::graph::{Counts, Graph, Vertex};

const EXCERPT_LENGTH: usize = 160;
const MOST_INEXACT: usize = 100;

#[derive(Clone, Debug, Serialize, TS)]
pub struct GraphRow {
    pub id: Id,
    pub name: Phrase,
    pub place: Phrase,
    pub project: Option<Id>,
    pub path: PathBuf,
    pub present: bool,
    /// The programs that are set to read it.
    pub users: Vec<&'static str>,
    pub counts: Counts,
    /// With how often each is used, the commonest first.
    pub entity_types: Vec<(String, usize)>,
    pub relation_types: Vec<(String, usize)>,
    /// dsh-tool-memory's limits apply.
    pub limited: bool,
    /// Why it cannot be shown.
    pub trouble: Option<Refusal>,
}

fn tally<'a>(texts: impl Iterator<Item = &'a str>) -> Vec<(String, usize)> {
    let mut counts = HashMap::<&str, usize>::new();
    for text in texts {
        *counts.entry(text).or_default() += 1;
    }
    let mut counts: Vec<_> = counts.into_iter().map(|(text, count)| (text.to_owned(), count)).collect();
    counts.sort_by(|a, b| (b.1, &a.0).cmp(&(a.1, &b.0)));
    counts
}

impl GraphRow {
    pub fn of(catalog: &Catalog, store: &Store) -> Self {
        let opened = open(catalog, store.id);
        let trouble = opened.as_ref().err().cloned();
        let graph = opened.unwrap_or_default();
        let format = catalog.survey().open_store(store.id).and_then(|open_store| source_of(open_store));
        Self {
            id: store.id,
            name: store.name(),
            place: store.place(),
            project: store.project_id(),
            path: store.path.clone(),
            present: store.present,
            users: format.map(|format| format.users().to_vec()).unwrap_or_default(),
            counts: graph.counts(),
            entity_types: tally(graph.web().entities().iter().map(Vertex::entity_type)),
            relation_types: tally(graph.web().links.iter().map(|link| &*link.relation().relation_type)),
            limited: is_limited(catalog, store.id, &graph),
            trouble,
        }
    }
}

/// Global ones first. The default place is among them only if it is in use, or if there is no other.
pub fn graphs(catalog: &Catalog) -> Vec<GraphRow> {
    let mut stores: Vec<&Store> = catalog.stores().filter(|store| store.role == Role::Graph).collect();
    if stores.iter().any(|store| store.present) {
        stores.retain(|store| store.present);
    }
    stores.sort_by_key(|store| store.project.as_ref().map(|project| &project.name));
    stores.into_iter().map(|store| GraphRow::of(catalog, store)).collect()
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum EntityOrder {
    /// Those with the most relations first.
    #[default]
    Connected,
    Name,
    /// The last in the file first, which is where both writers put a new one.
    Newest,
}

#[derive(Clone, Debug, Default, Deserialize, TS)]
#[ts(optional_fields)]
pub struct EntityFilter {
    pub store: Id,
    /// Words that the name, type or observations must all hold.
    pub text: Option<String>,
    pub entity_type: Option<String>,
    pub order: Option<EntityOrder>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct EntityRow {
    /// Its id as an item.
    pub id: Id,
    pub version: Id,
    /// Its name.
    pub title: String,
    pub entity_type: String,
    /// Its first observation, or the first that the search found.
    pub excerpt: String,
    pub observations: usize,
    pub relations: usize,
    /// The file has it on several lines.
    pub repeated: bool,
    /// dsh-tool-memory would cut some text of it.
    pub cut: bool,
}

impl EntityRow {
    /// `word` is folded.
    pub(super) fn of(store: Id, vertex: &Vertex, limited: bool, word: &str) -> Self {
        let observations = vertex.observations();
        let found = observations.iter().find(|text| fold(text).contains(word)).or(observations.first());
        let head = [(Field::Name, vertex.name()), (Field::Type, vertex.entity_type())];
        let mut texts = head.into_iter().chain(observations.iter().map(|text| (Field::Observation, *text)));
        Self {
            id: store.item(vertex.key),
            version: vertex.version(),
            title: vertex.name().into(),
            entity_type: vertex.entity_type().into(),
            excerpt: shortened(found.unwrap_or(&""), EXCERPT_LENGTH),
            observations: observations.len(),
            relations: vertex.links.len(),
            repeated: vertex.lines.len() > 1,
            cut: limited && texts.any(|(field, text)| !field.excess(text).is_empty()),
        }
    }
}

impl EntityFilter {
    fn folded(&self) -> String {
        fold(self.text.as_deref().unwrap_or_default().trim())
    }

    /// The places of the entities that pass, in order. A match in the name comes before one elsewhere.
    ///
    /// `inexact` names the entities that a search found without every word, which come last.
    pub(super) fn places(&self, graph: &Graph, inexact: &[String]) -> Vec<usize> {
        let web = graph.web();
        let text = self.folded();
        let mut places: Vec<usize> = match &*text {
            "" => (0..web.entities().len()).collect(),
            text => {
                let mut seen = HashSet::new();
                graph
                    .matching(text)
                    .filter_map(|name| web.place(name))
                    .filter(|at| seen.insert(*at))
                    .collect()
            }
        };
        let vertex = |at: &usize| &web.vertices[*at];
        let is_of_type =
            |at: &usize| self.entity_type.as_ref().is_none_or(|wanted| vertex(at).entity_type() == wanted);
        places.retain(is_of_type);
        match self.order.unwrap_or_default() {
            EntityOrder::Connected => places.sort_by_key(|at| Reverse(vertex(at).links.len())),
            EntityOrder::Name => places.sort_by_cached_key(|at| fold(vertex(at).name())),
            EntityOrder::Newest => places.reverse(),
        }
        if !text.is_empty() {
            places.sort_by_cached_key(|at| {
                let name = fold(vertex(at).name());
                [name != text, !name.starts_with(&text), !name.contains(&text)]
            });
        }
        for at in inexact.iter().filter_map(|name| web.place(name)).filter(is_of_type) {
            if !places.contains(&at) {
                places.push(at);
            }
        }
        places
    }
}

impl Session {
    /// The names of the entities that search finds besides those which hold every word as typed, best first.
    pub(super) fn inexact_entities(&self, catalog: &Arc<Catalog>, filter: &EntityFilter) -> Vec<String> {
        let query = SearchQuery {
            text: filter.text.clone().unwrap_or_default(),
            stores: Some(vec![filter.store]),
            item_type: filter.entity_type.clone(),
            span: Span { limit: Some(MOST_INEXACT), ..Span::default() },
            ..SearchQuery::default()
        };
        if query.text.trim().is_empty() {
            return Vec::new();
        }
        // The search box says what is wrong with the model. Here words are enough.
        let (found, _trouble) = self.found(catalog, &query);
        let is_new = |item: &Item| found.corrected || query.is_exact() || found.how(item) != Match::Exact;
        found
            .items
            .iter()
            .filter(|item| is_new(item))
            .take(MOST_INEXACT)
            .map(|item| item.title.clone())
            .collect()
    }
}

/// Those that hold every word of the filter.
pub fn entities(catalog: &Catalog, filter: &EntityFilter, span: Span) -> Result<Page<EntityRow>> {
    entities_and(catalog, filter, &[], span)
}

pub(super) fn entities_and(
    catalog: &Catalog,
    filter: &EntityFilter,
    inexact: &[String],
    span: Span,
) -> Result<Page<EntityRow>> {
    let store = filter.store;
    let graph = open(catalog, filter.store)?;
    let text = filter.folded();
    let vertices = &graph.web().vertices;
    let limited = is_limited(catalog, store, &graph);
    let word = text.split_whitespace().next().unwrap_or_default();
    let row = |at: &usize| EntityRow::of(store, &vertices[*at], limited, word);
    Ok(span.page(&filter.places(&graph, inexact), |at| store.item(vertices[*at].key), row))
}
