//! One version with the changes of both machines, where those do not overlap.

use std::collections::HashSet;

use crate::disk::Node;
use crate::model::Kind;
use crate::stores::entries::todo;
use crate::text::graph::{Entity, Record};
use crate::text::merge::{self, Kept, LINES};
use crate::text::without_bom;

/// None if only the person can choose.
pub fn both_changes(kind: Kind, is_piece: bool, [base, here, there]: [&Node; 3]) -> Option<Node> {
    let ours = here.text()?;
    let theirs = there.text()?;
    let is_the_same = without_bom(ours).trim_end().lines().eq(without_bom(theirs).trim_end().lines())
        || kind == Kind::Fact && base.is_absent() && merge::undated(ours) == merge::undated(theirs)
        || kind == Kind::Todo && todo::is_header(ours);
    if is_the_same {
        return Some(there.clone());
    }
    let combined = match kind {
        Kind::Entity => record(base.text().unwrap_or(""), ours, theirs)?,
        _ if is_piece => return None,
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
