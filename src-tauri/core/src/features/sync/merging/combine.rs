//! One version with the changes of both machines, where those do not overlap.

use std::collections::HashSet;

use crate::disk::Node;
use crate::engine::OpenStore;
use crate::model::Kind;
use crate::text::graph::{Entity, Record};
use crate::text::merge::{self, Kept, LINES};
use crate::text::without_bom;

/// Whether two versions differ only in their line endings, or in the space around them. A piece gains and loses such
/// space as its neighbours come and go.
pub fn say_the_same(one: &Node, other: &Node) -> bool {
    let (Some(one), Some(other)) = (one.text(), other.text()) else { return false };
    without_bom(one).trim().lines().eq(without_bom(other).trim().lines())
}

/// None if only the person can choose.
pub fn both_changes(open_store: &OpenStore, is_piece: bool, [base, here, there]: [&Node; 3]) -> Option<Node> {
    if say_the_same(here, there) || say_the_same(here, base) {
        return Some(there.clone());
    }
    if say_the_same(there, base) {
        return Some(here.clone());
    }
    let ours = here.text()?;
    let theirs = there.text()?;
    let combined = match open_store.store.role.kind() {
        Kind::Entity => record(base.text().unwrap_or(""), ours, theirs)?,
        // Each machine saved the same fact, on a day of its own.
        Kind::Fact if base.is_absent() && merge::undated(ours) == merge::undated(theirs) => theirs.into(),
        _ if is_piece => open_store.format.capabilities().dialect.reconcile(theirs, ours)?,
        _ => lines(base.text()?, ours, theirs)?,
    };
    Some(Node::of_text(combined, Node::NEW_MODE))
}

/// Every edit of a note renews its date, so that line alone is no conflict.
fn is_date_line(line: &str) -> bool {
    let Some((key, value)) = line.trim().split_once(':') else { return false };
    let day = value.trim_start_matches([' ', '"', '\'']).get(..10);
    matches!(key, "updated" | "modified") && day.and_then(crate::text::date).is_some()
}

fn lines(base: &str, ours: &str, theirs: &str) -> Option<String> {
    let mut overlaps = false;
    let merged = merge::merge_by(&LINES, base, ours, theirs, |overlap| {
        overlaps |= !is_date_line(&overlap.wanted) || !is_date_line(&overlap.current);
        if overlap.wanted > overlap.current { Kept::Wanted } else { Kept::Current }
    });
    (!overlaps).then_some(merged)
}

/// An entity merges by its observations.
fn record(base: &str, our_line: &str, their_line: &str) -> Option<String> {
    let (Record::Entity(ours), Record::Entity(theirs)) = (Record::parse(our_line), Record::parse(their_line))
    else {
        // A relation is all key, so the two differ only in spelling.
        return Some(their_line.into());
    };
    let base = match Record::parse(base) {
        Record::Entity(entity) => entity,
        _ => Entity { name: String::new(), entity_type: String::new(), observations: Vec::new() },
    };
    let entity_type = if ours.entity_type == base.entity_type || ours.entity_type == theirs.entity_type {
        &theirs.entity_type
    } else if theirs.entity_type == base.entity_type {
        &ours.entity_type
    } else {
        return None;
    };

    let [in_base, in_ours, in_theirs] =
        [&base, &ours, &theirs].map(|entity| entity.observations.iter().collect::<HashSet<_>>());
    let is_only_ours = |text: &&String| !in_base.contains(text) && !in_theirs.contains(text);
    let is_only_theirs = |text: &&String| !in_base.contains(text) && !in_ours.contains(text);
    let both_reworded_one = in_base.iter().any(|text| !in_ours.contains(text) && !in_theirs.contains(text))
        && in_ours.iter().any(is_only_ours)
        && in_theirs.iter().any(is_only_theirs);
    if both_reworded_one {
        return None;
    }
    let kept = theirs.observations.iter().filter(|text| in_ours.contains(text) || !in_base.contains(text));
    let observations = kept.chain(ours.observations.iter().filter(is_only_ours)).cloned().collect();
    let merged = Entity { name: theirs.name.clone(), entity_type: entity_type.clone(), observations };
    Some(Record::Entity(merged).written_over(their_line))
}
