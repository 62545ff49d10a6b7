//! The part of a graph that is worth drawing. However large the graph, a picture holds what a person can read.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{EntityFilter, EntityOrder, open};
use crate::engine::catalog::Catalog;
use crate::model::{Id, Result};
use crate::text::graph::Web;

/// The most neighbours that an entity brings into the picture at a time.
const NEIGHBOURS: usize = 14;
/// A neighbourhood smaller than this is filled up with the neighbours' neighbours, a few from each.
const FILLED: usize = 9;
const FROM_EACH: usize = 3;
/// An overview draws everything if that is no more than this, and else only the hubs.
const WHOLE: usize = 48;
const HUBS: usize = 24;
/// Expanding stops here.
const MOST: usize = 400;

#[derive(Clone, Debug, Deserialize, TS)]
#[ts(optional_fields)]
pub struct PictureQuery {
    #[serde(flatten)]
    pub filter: EntityFilter,
    /// The entity whose neighbourhood is wanted. Without one, the best connected of those that pass the filter.
    pub focus: Option<String>,
    /// Names whose neighbours are wanted too. One that is given twice brings twice as many.
    pub expanded: Vec<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Picture {
    /// It is the neighbourhood of its first node.
    pub focused: bool,
    pub nodes: Vec<PictureNode>,
    pub edges: Vec<PictureEdge>,
    /// How many entities the graph has.
    pub total: usize,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct PictureNode {
    pub id: Id,
    pub name: String,
    /// None for a name that only relations mention.
    pub entity_type: Option<String>,
    pub relations: usize,
    /// Its relations that lead out of the picture.
    pub more: usize,
}

/// Every relation from one node to another.
#[derive(Clone, Debug, Serialize, TS)]
pub struct PictureEdge {
    /// Places in `nodes`.
    pub from: usize,
    pub to: usize,
    pub types: Vec<String>,
}

/// The vertices chosen so far, in order and each with its place in that order.
struct Chosen<'a> {
    web: &'a Web,
    order: Vec<usize>,
    places: HashMap<usize, usize>,
}

impl Chosen<'_> {
    fn add(&mut self, vertex: usize) {
        if self.order.len() < MOST && !self.places.contains_key(&vertex) {
            self.places.insert(vertex, self.order.len());
            self.order.push(vertex);
        }
    }

    /// Adds the best connected of the neighbours that are not there yet.
    fn add_around(&mut self, vertex: usize, count: usize) {
        let web = self.web;
        let others = web.vertices[vertex].links.iter().map(|link| web.links[*link].beyond(vertex));
        let mut others: Vec<usize> = others.filter(|other| !self.places.contains_key(other)).collect();
        others.sort_unstable_by_key(|other| (Reverse(web.vertices[*other].links.len()), *other));
        others.dedup();
        for other in others.into_iter().take(count) {
            self.add(other);
        }
    }

    fn add_neighbourhood(&mut self, focus: usize) {
        self.add(focus);
        self.add_around(focus, NEIGHBOURS);
        for near in 1..self.order.len() {
            self.add_around(self.order[near], FILLED.saturating_sub(self.order.len()).min(FROM_EACH));
        }
    }

    fn picture(&self, store: Id, focused: bool) -> Picture {
        let web = self.web;
        let mut edges = BTreeMap::<[usize; 2], Vec<String>>::new();
        let node = |(from, &at): (usize, &usize)| {
            let vertex = &web.vertices[at];
            let mut more = 0;
            for link in vertex.links.iter().map(|link| &web.links[*link]) {
                match self.places.get(&link.beyond(at)) {
                    Some(&to) if link.ends[0] == at => {
                        edges.entry([from, to]).or_default().push(link.relation().relation_type.clone());
                    }
                    Some(_) => {}
                    None => more += 1,
                }
            }
            let entity_type = vertex.exists().then(|| vertex.entity_type().into());
            PictureNode {
                id: store.item(vertex.key),
                name: vertex.name().into(),
                entity_type,
                relations: vertex.links.len(),
                more,
            }
        };
        let nodes = self.order.iter().enumerate().map(node).collect();
        let edges = edges.into_iter().map(|([from, to], types)| PictureEdge { from, to, types }).collect();
        Picture { focused, nodes, edges, total: web.counts.entities }
    }
}

pub fn picture(catalog: &Catalog, query: &PictureQuery) -> Result<Picture> {
    picture_and(catalog, query, &[])
}

/// `inexact` is as for [`EntityFilter::places`].
pub(super) fn picture_and(catalog: &Catalog, query: &PictureQuery, inexact: &[String]) -> Result<Picture> {
    let graph = open(catalog, query.filter.store)?;
    let web = graph.web();
    let mut chosen = Chosen { web, order: Vec::new(), places: HashMap::new() };
    match &query.focus {
        Some(name) => {
            if let Some(focus) = web.place(name) {
                chosen.add_neighbourhood(focus);
            }
        }
        None => {
            let filter = EntityFilter { order: Some(EntityOrder::Connected), ..query.filter.clone() };
            let places = filter.places(&graph, inexact);
            let count = if places.len() <= WHOLE { WHOLE } else { HUBS };
            for vertex in places.into_iter().take(count) {
                chosen.add(vertex);
            }
        }
    }
    for vertex in query.expanded.iter().filter_map(|name| web.place(name)) {
        chosen.add(vertex);
        chosen.add_around(vertex, NEIGHBOURS);
    }
    Ok(chosen.picture(query.filter.store, query.focus.is_some()))
}
