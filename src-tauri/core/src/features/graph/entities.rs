//! The graphs of a home, and the entities of one as a list.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{is_limited, open};
use crate::engine::catalog::Catalog;
use crate::features::display::row::{Page, Span};
use crate::model::{Id, Phrase, Refusal, Result, Role, Store, shortened};
use crate::stores::graph::file::source_of;
use crate::text::fold;
use crate::text::graph::limits::Field;
use crate::text::graph::{Counts, Graph, Vertex};

const EXCERPT_LENGTH: usize = 160;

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
    pub(super) fn places(&self, graph: &Graph) -> Vec<usize> {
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
        places.retain(|at| self.entity_type.as_ref().is_none_or(|wanted| vertex(at).entity_type() == wanted));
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
        places
    }
}

pub fn entities(catalog: &Catalog, filter: &EntityFilter, span: Span) -> Result<Page<EntityRow>> {
    let store = filter.store;
    let graph = open(catalog, filter.store)?;
    let text = filter.folded();
    let vertices = &graph.web().vertices;
    let limited = is_limited(catalog, store, &graph);
    let word = text.split_whitespace().next().unwrap_or_default();
    let row = |at: &usize| EntityRow::of(store, &vertices[*at], limited, word);
    Ok(span.page(&filter.places(&graph), |at| store.item(vertices[*at].key), row))
}
