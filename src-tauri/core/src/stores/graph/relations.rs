//! Changes to a graph's relations, as items to review.

use std::collections::{HashMap, HashSet, VecDeque};
use std::path::Path;
use std::sync::Arc;

use crate::engine::ItemChange;
use crate::model::{Details, Id, Item, Kind, PartDetails};
use crate::text::graph::{Graph, Line, Relation, Sort};

pub fn id_of(store: Id, relation: &Relation) -> Id {
    store.item(Id::of("relation").and(&relation.from).and(&relation.relation_type).and(&relation.to))
}

fn item(store: Id, path: &Arc<Path>, line: &Line) -> Option<Item> {
    let relation = line.relation()?;
    let text = format!("{} → {} → {}", relation.from, relation.relation_type, relation.to);
    let about = [&relation.from, &relation.to].map(|name| store.item(Id::of(name))).to_vec();
    Some(Item {
        id: id_of(store, relation),
        line: line.number,
        details: Details::Part(PartDetails { about, headings: Vec::new() }),
        ..Item::new(store, Id::default(), Kind::Relation, path, &text, text.clone())
    })
}

/// The relations of `graph` whose lines `other` lacks. Only those lines are parsed.
fn only_in(store: Id, path: &Arc<Path>, graph: &Graph, other: &Graph) -> Vec<Item> {
    let is_relation = |line: &&Line| line.is(Sort::Relation);
    let mut known: HashSet<Id> = other.lines.iter().filter(is_relation).map(|line| line.version).collect();
    let lines = graph.lines.iter().filter(is_relation).filter(|line| known.insert(line.version));
    lines.filter_map(|line| item(store, path, line)).collect()
}

/// A relation that gives way to another between the same two entities has changed.
pub fn changes(store: Id, path: &Arc<Path>, before: &Graph, after: &Graph) -> Vec<ItemChange> {
    let mut removed = only_in(store, path, before, after);
    let mut added = only_in(store, path, after, before);
    // Another program may write the same relation with its keys in another order.
    let old: HashSet<Id> = removed.iter().map(|item| item.id).collect();
    let new: HashSet<Id> = added.iter().map(|item| item.id).collect();
    removed.retain(|item| !new.contains(&item.id));
    added.retain(|item| !old.contains(&item.id));

    let mut changes = Vec::new();
    let mut by_ends = HashMap::<Vec<Id>, VecDeque<usize>>::new();
    for item in removed {
        by_ends.entry(item.about().to_vec()).or_default().push_back(changes.len());
        changes.push(ItemChange { before: Some(item), after: None });
    }
    for item in added {
        match by_ends.get_mut(item.about()).and_then(VecDeque::pop_front) {
            Some(place) => changes[place].after = Some(item),
            None => changes.push(ItemChange { before: None, after: Some(item) }),
        }
    }
    changes
}
