//! When observations were first seen. A graph has no dates, so they are worked out from the history.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use jiff::Timestamp;
use serde::Serialize;
use ts_rs::TS;

use super::open;
use crate::engine::catalog::Catalog;
use crate::engine::history::History;
use crate::model::{Id, OperationId, Refusal, Result};
use crate::text::graph::{Graph, Line};

/// No more than this many operations are looked at.
const OPERATIONS: usize = 100;

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct FirstSeen {
    #[ts(type = "string")]
    pub time: Timestamp,
    /// The operation that brought it. None if it was already there at that time.
    pub operation: Option<OperationId>,
}

fn observations<'a>(graph: &'a Graph, name: &str) -> HashSet<&'a String> {
    let lines = graph.lines.iter().filter(|line| line.name() == Some(Id::of(name)));
    lines.filter_map(Line::entity).flat_map(|entity| &entity.observations).collect()
}

/// Each of some texts with the name of every entity that has it.
fn holders<'a>(graph: &'a Graph, texts: &HashSet<&String>) -> BTreeSet<(&'a String, &'a String)> {
    if texts.is_empty() {
        return BTreeSet::new();
    }
    let pairs =
        graph.entities().flat_map(|entity| entity.observations.iter().map(|text| (text, &entity.name)));
    pairs.filter(|(text, _)| texts.contains(text)).collect()
}

/// When each of an entity's observations was first seen, by the hash of its text. Renames, merges and moves are followed.
/// An observation that is left out has been there, untouched, for as long as the history goes back.
pub fn first_seen(
    catalog: &Catalog,
    history: &History,
    store: Id,
    name: &str,
) -> Result<BTreeMap<Id, FirstSeen>> {
    let current = open(catalog, store)?;
    let texts: Vec<String> = observations(&current, name).into_iter().cloned().collect();
    let mut trails = vec![(name.to_owned(), OperationId::MAX, texts)];
    let mut budget = OPERATIONS;
    let mut earliest = HashMap::<Id, (OperationId, bool)>::new();
    while let Some((name, below, texts)) = trails.pop() {
        let operations = history.lineage(store.item(Id::of(&name)), usize::MAX)?;
        for (operation, _) in operations.into_iter().filter(|(operation, _)| *operation < below).take(budget)
        {
            budget -= 1;
            let parts = match history.changed_parts(operation, &catalog.store(store)?.path) {
                // A damaged version leaves only its own observations undated.
                Err(Refusal::NotKept) => continue,
                parts => parts?,
            };
            let [before, after] = parts.map(|part| Graph::parse(&String::from_utf8_lossy(&part)));
            let had = observations(&before, &name);
            let has = observations(&after, &name);
            let gained: HashSet<&String> =
                texts.iter().filter(|text| has.contains(text) && !had.contains(text)).collect();
            let lost: HashMap<_, _> =
                holders(&before, &gained).difference(&holders(&after, &gained)).copied().collect();
            let mut givers = BTreeMap::<&String, Vec<String>>::new();
            for text in texts.iter().filter(|text| had.contains(text) || has.contains(text)) {
                let giver = lost.get(text);
                if let Some(giver) = giver {
                    givers.entry(giver).or_default().push(text.clone());
                }
                let sighting = (operation, gained.contains(text) && giver.is_none());
                earliest
                    .entry(Id::of(text))
                    .and_modify(|known| *known = sighting.min(*known))
                    .or_insert(sighting);
            }
            trails.extend(givers.into_iter().map(|(giver, texts)| (giver.clone(), operation, texts)));
        }
    }
    let mut seen = BTreeMap::new();
    for (text, (operation, brought)) in earliest {
        let time = history.operation(operation)?.time;
        seen.insert(text, FirstSeen { time, operation: brought.then_some(operation) });
    }
    Ok(seen)
}
