//! A graph as a person thinks of it: one vertex to a name and one link to a triple, however often the file repeats them.

use std::collections::{HashMap, HashSet};

use serde::Serialize;
use ts_rs::TS;

use super::{Entity, Line, Relation, distinct, version_of};
use crate::model::Id;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, TS)]
#[ts(rename = "GraphCounts")]
pub struct Counts {
    pub entities: usize,
    pub relations: usize,
    pub observations: usize,
}

pub struct Vertex {
    /// The hash of its name.
    pub key: Id,
    /// The first line that names it, and which end of that it is.
    named_by: (Line, usize),
    /// None for a name that only relations mention.
    pub lines: Vec<Line>,
    /// Places in [`Web::links`].
    pub links: Vec<usize>,
}

pub struct Link {
    pub line: Line,
    /// Places in [`Web::vertices`].
    pub ends: [usize; 2],
}

#[derive(Default)]
pub struct Web {
    /// The entities in the file's order, then the names that have none.
    pub vertices: Vec<Vertex>,
    pub links: Vec<Link>,
    /// The numbers of the lines that say a relation once more.
    pub repeated_links: Vec<u32>,
    pub counts: Counts,
    places: HashMap<Id, usize>,
}

impl Vertex {
    pub fn name(&self) -> &str {
        self.named_by.0.record().ends().map_or("", |ends| ends[self.named_by.1])
    }

    pub fn exists(&self) -> bool {
        !self.lines.is_empty()
    }

    pub fn entities(&self) -> impl Iterator<Item = &Entity> {
        self.lines.iter().filter_map(Line::entity)
    }

    pub fn entity_type(&self) -> &str {
        self.entities().next().map_or("", |entity| &entity.entity_type)
    }

    pub fn observations(&self) -> Vec<&str> {
        distinct(self.entities().flat_map(|entity| &entity.observations))
    }

    pub fn version(&self) -> Id {
        version_of(self.lines.iter().map(|line| line.version)).unwrap_or_default()
    }
}

impl Link {
    pub fn relation(&self) -> &Relation {
        self.line.relation().expect("links are made of relations")
    }

    /// The end that is not `vertex`, unless both are.
    pub fn beyond(&self, vertex: usize) -> usize {
        let [from, to] = self.ends;
        if from == vertex { to } else { from }
    }
}

impl Web {
    pub(super) fn of(lines: &[Line]) -> Self {
        let mut web = Self::default();
        for line in lines.iter().filter(|line| line.entity().is_some()) {
            let at = web.vertex_at(line, 0);
            web.vertices[at].lines.push(line.clone());
        }
        let entities = web.vertices.len();
        let mut seen = HashSet::new();
        for (line, relation) in lines.iter().filter_map(|line| Some((line, line.relation()?))) {
            let ends = [0, 1].map(|end| web.vertex_at(line, end));
            if !seen.insert((ends, &relation.relation_type)) {
                web.repeated_links.push(line.number);
                continue;
            }
            let [from, to] = ends;
            web.vertices[from].links.push(web.links.len());
            if to != from {
                web.vertices[to].links.push(web.links.len());
            }
            web.links.push(Link { line: line.clone(), ends });
        }
        let observations = web.vertices.iter().map(|vertex| vertex.observations().len()).sum();
        web.counts = Counts { entities, relations: web.links.len(), observations };
        web
    }

    fn vertex_at(&mut self, line: &Line, end: usize) -> usize {
        let key = line.outline.ends[end];
        *self.places.entry(key).or_insert_with(|| {
            let named_by = (line.clone(), end);
            self.vertices.push(Vertex { key, named_by, lines: Vec::with_capacity(1), links: Vec::new() });
            self.vertices.len() - 1
        })
    }

    pub fn place(&self, name: &str) -> Option<usize> {
        self.places.get(&Id::of(name)).copied()
    }

    pub fn vertex(&self, name: &str) -> Option<&Vertex> {
        self.place(name).map(|at| &self.vertices[at])
    }

    pub fn entities(&self) -> &[Vertex] {
        &self.vertices[..self.counts.entities]
    }

    /// The names that relations lead to and no entity has.
    pub fn missing(&self) -> &[Vertex] {
        &self.vertices[self.counts.entities..]
    }
}
