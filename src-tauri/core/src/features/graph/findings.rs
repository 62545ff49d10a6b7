//! What is wrong with a graph, each with its repair.

use std::cmp::Reverse;
use std::collections::HashMap;

use serde::Serialize;
use ts_rs::TS;

use super::open;
use crate::engine::Snapshot;
use crate::features::graph::changes::{Change, GraphAction};
use crate::model::{Finding, Id, Phrase, Role, Store, shortened};
use crate::stores::graph::repair::Repair;
use crate::text::graph::{Graph, Line, Sort, Vertex, distinct, spelling};

const NAME_LENGTH: usize = 60;

#[derive(Clone, Debug, Serialize, TS)]
pub struct Repairable {
    pub finding: Finding,
    pub fix: GraphAction,
    /// What the fix does, for its button.
    pub label: Phrase,
    /// False where the fix is a guess, which a person should see before it is made.
    pub sure: bool,
}

impl Repairable {
    pub fn repairs(&self) -> &[Repair] {
        match &self.fix.change {
            Change::Repair { fixes } => fixes,
            _ => &[],
        }
    }
}

/// Of every graph. A file that cannot be read as one is the catalog's finding.
pub fn findings(snapshot: &Snapshot) -> Vec<Repairable> {
    let graphs = snapshot.catalog.stores().filter(|store| store.role == Role::Graph);
    graphs
        .filter_map(|store| Some(findings_in(store, &*open(&snapshot.catalog, store.id).ok()?)))
        .flatten()
        .collect()
}

/// In an order that is good to fix them in.
pub fn findings_in(store: &Store, graph: &Graph) -> Vec<Repairable> {
    // Checking parses every record. It is done on a copy, so that the cached graph does not keep them all in memory.
    let graph = &graph.followed_by(graph.text.clone());
    let web = graph.web();
    let mut found = Found { store, all: Vec::new() };
    let numbers = |pick: fn(&Line) -> bool| {
        graph.lines.iter().filter(move |line| pick(line)).map(|line| (line.number, ""))
    };
    let shared = graph.lines.chunk_by(|a, b| a.number == b.number).filter(|same| same.len() > 1);
    found.lines("graph-bom", Repair::Form, graph.text.starts_with('\u{feff}').then_some((1, "")));
    found.lines("graph-joined-lines", Repair::Form, shared.map(|same| (same[0].number, "")));
    found.lines("graph-untyped", Repair::Form, numbers(lacks_keys));
    found.lines("graph-odd-values", Repair::Form, numbers(|line| line.outline.has_odd_values));
    found.lines("graph-corrupt", Repair::CorruptLines, numbers(|line| line.is(Sort::Corrupt)));

    let repeats =
        web.entities().iter().filter_map(|vertex| Some((vertex.lines.get(1)?.number, vertex.name())));
    found.lines("graph-repeated-entities", Repair::RepeatedEntities, repeats);
    let dangling = web.missing().iter().map(|vertex| (web.links[vertex.links[0]].line.number, vertex.name()));
    found.lines("graph-dangling", Repair::MissingEnds, dangling);
    let repeats = web.repeated_links.iter().map(|&number| (number, ""));
    found.lines("graph-repeated-relations", Repair::RepeatedRelations, repeats);
    let repeats = graph.lines.iter().filter_map(|line| {
        let entity = line.entity()?;
        (distinct(&entity.observations).len() < entity.observations.len())
            .then_some((line.number, &*entity.name))
    });
    found.lines("graph-repeated-observations", Repair::RepeatedObservations, repeats);

    let weight = |vertex: &Vertex| {
        vertex.links.len() + vertex.entities().map(|line| line.observations.len()).sum::<usize>()
    };
    let names = web.entities().iter().map(|vertex| (vertex.name(), weight(vertex), vertex.lines[0].number));
    found.spellings("graph-alike-names", names, |keep, others| Repair::Names { keep, others });
    let types = graph.lines.iter().filter_map(|line| Some((&*line.entity()?.entity_type, 1, line.number)));
    found.spellings("graph-alike-types", types, |keep, others| Repair::EntityTypes { keep, others });
    let types = web.links.iter().map(|link| (&*link.relation().relation_type, 1, link.line.number));
    found.spellings("graph-alike-relations", types, |keep, others| Repair::RelationTypes { keep, others });
    found.all
}

fn lacks_keys(line: &Line) -> bool {
    !line.outline.complete && !line.outline.has_odd_values
}

struct Found<'a> {
    store: &'a Store,
    all: Vec<Repairable>,
}

impl Found<'_> {
    fn push(&mut self, finding: Finding, fix: Repair) {
        self.all.push(Repairable {
            sure: fix.is_safe(),
            label: Phrase { key: format!("fix-{}", finding.kind).into(), args: finding.message.args.clone() },
            finding: Finding { store: Some(self.store.id), ..finding },
            fix: GraphAction::new(self.store.id, Change::Repair { fixes: vec![fix] }),
        });
    }

    /// One finding for all the lines that have a fault, each given with the name of its entity.
    fn lines<'n>(
        &mut self,
        kind: &'static str,
        fix: Repair,
        lines: impl IntoIterator<Item = (u32, &'n str)>,
    ) {
        let mut lines = lines.into_iter();
        let Some((first, name)) = lines.next() else { return };
        let harmless = matches!(fix, Repair::RepeatedRelations | Repair::RepeatedObservations);
        let path = &self.store.path;
        let finding = if harmless { Finding::info(kind, path) } else { Finding::issue(kind, path) };
        let finding = finding.at(first);
        self.push(finding.with("count", 1 + lines.count()).with("name", shortened(name, NAME_LENGTH)), fix);
    }

    /// One finding for each set of texts that differ only in spelling. The one with the most weight is kept.
    fn spellings<'n>(
        &mut self,
        kind: &'static str,
        uses: impl Iterator<Item = (&'n str, usize, u32)>,
        fix: fn(String, Vec<String>) -> Repair,
    ) {
        let mut texts = HashMap::<&str, (usize, u32)>::new();
        for (text, weight, line) in uses {
            let (total, _first_line) = texts.entry(text).or_insert((0, line));
            *total += weight;
        }
        let mut texts: Vec<(Id, Reverse<usize>, u32, &str)> = texts
            .into_iter()
            .map(|(text, (weight, line))| (spelling(text), Reverse(weight), line, text))
            .collect();
        texts.sort_unstable();
        let mut sets: Vec<_> = texts.chunk_by(|a, b| a.0 == b.0).filter(|set| set.len() > 1).collect();
        sets.sort_by_key(|set| set[1].2);
        for set in sets {
            let (_, _, _, keep) = set[0];
            let (_, _, line, _) = set[1];
            let others: Vec<String> = set[1..].iter().map(|&(_, _, _, text)| text.to_owned()).collect();
            let finding =
                Finding::info(kind, &self.store.path).at(line).with("keep", shortened(keep, NAME_LENGTH));
            self.push(
                finding.with("others", shortened(&others.join(", "), 2 * NAME_LENGTH)),
                fix(keep.into(), others),
            );
        }
    }
}
