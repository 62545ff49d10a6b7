//! Sync's rows in the inbox, and what is said beside them.

use std::collections::HashSet;

use super::SUMMARY;
use crate::disk::Node;
use crate::engine::{OpenStore, Snapshot};
use crate::features::transfer::{edited, item_of};
use crate::model::policy::{AgentRequest, Intent, Proposal};
use crate::model::sync::{Arrival, ArrivalPart, Holdup};
use crate::model::{Can, Fields, Id, Item, Kind, Operation, Phrase, Saved};

/// A side of an [`ArrivalPart`].
pub fn encode(node: &Node) -> Option<String> {
    match node.text() {
        Some(text) => Some(text.into()),
        None if node.is_file() => {
            let digits = node.bytes().iter().map(|byte| format!("{byte:02x}"));
            Some(std::iter::once("\0".into()).chain(digits).collect())
        }
        None => None,
    }
}

pub(super) fn decode(side: Option<&str>, mode: u32) -> Node {
    let Some(side) = side else { return Node::Absent };
    let Some(digits) = side.strip_prefix('\0') else { return Node::of_text(side.into(), mode) };
    let byte = |pair: &[u8]| u8::from_str_radix(str::from_utf8(pair).ok()?, 16).ok();
    Node::file(digits.as_bytes().chunks(2).filter_map(byte).collect::<Vec<u8>>(), mode)
}

fn proposal(arrival: Arrival, intent: Intent, item: Item, from: &str, snapshot: &Snapshot) -> Proposal {
    let version = Id::of(serde_json::json!([&arrival, &item.text]).to_string());
    Proposal {
        item: Item { id: arrival.id, version, ..item },
        wish: AgentRequest::Sync(Box::new(arrival), Fields::default()),
        intent,
        client: from.into(),
        reason: None,
        time: snapshot.now.timestamp(),
        before: None,
        grounds: None,
        line_version: None,
    }
}

pub(super) fn row(open_store: &OpenStore, arrival: &Arrival, from: &str, snapshot: &Snapshot) -> Proposal {
    let main = &arrival.parts[0];
    let shown = |side: &Option<String>| {
        let text = side.as_deref()?;
        Some(item_of(open_store, &main.path, if text.starts_with('\0') { "" } else { text }))
    };
    let (intent, item, before) = match (shown(&main.here), shown(&main.there)) {
        (Some(here), Some(there)) => (Intent::Change, there, Some(here)),
        (Some(here), None) => (Intent::Delete, here, None),
        (None, there) => (Intent::Add, there.expect("the sides differ"), None),
    };
    let mut can = vec![Can::Approve, Can::Reject, Can::Later];
    if main.there.as_deref().is_some_and(|there| edited(there, &item, "").is_some()) {
        can.push(Can::Edit);
    }
    Proposal { before, ..proposal(arrival.clone(), intent, Item { can: can.into(), ..item }, from, snapshot) }
}

/// `lost` names some of the items, one to a line.
pub(super) fn wipe_row(
    open_store: &OpenStore,
    wipe: Arrival,
    lost: String,
    from: &str,
    snapshot: &Snapshot,
) -> Proposal {
    let store = &open_store.store;
    let item = Item::new(store.id, wipe.id, store.role.kind(), &store.path.as_path().into(), "", lost);
    let title = crate::disk::name(&store.path).into();
    let item = Item { title, can: vec![Can::Approve, Can::Reject, Can::Later].into(), ..item };
    proposal(wipe, Intent::Delete, item, from, snapshot)
}

pub fn arrival_of(proposal: &Proposal) -> Option<&Arrival> {
    if let AgentRequest::Sync(arrival, _) = &proposal.wish { Some(arrival) } else { None }
}

/// Whether a row asks about a store that has lost much of what it held.
pub fn is_wipe(proposal: &Proposal) -> bool {
    arrival_of(proposal).is_some_and(|arrival| arrival.parts.is_empty())
}

/// Given the rows that a store should have: those that it lacks or has in another form, and those that it should not.
pub(super) fn changes(snapshot: &Snapshot, store: Id, mut rows: Vec<Proposal>) -> (Vec<Proposal>, Vec<Id>) {
    let wanted: HashSet<Id> = rows.iter().map(|row| row.item.id).collect();
    let own = snapshot.marks.proposals().filter_map(arrival_of).filter(|arrival| arrival.store == store);
    let outdated = own.map(|arrival| arrival.id).filter(|id| !wanted.contains(id)).collect();
    rows.retain(|row| {
        snapshot.marks.proposal(row.item.id).is_none_or(|old| old.item.version != row.item.version)
    });
    (rows, outdated)
}

/// What to tell the person about a saved change, if a round brought it.
pub fn came_by_sync(snapshot: &Snapshot, saved: &Saved, operation: &Operation) -> Option<Phrase> {
    let machine = operation.summary.args.get("machine").filter(|_| operation.summary.key == SUMMARY)?;
    let key = if snapshot.marks.asks_to_forget(saved) { "sync-forgotten-there" } else { "sync-came-from" };
    Some(Phrase::new(key).with("machine", machine.clone()))
}

/// Two todos or entries cannot have one id, and only prose can take in another's paragraphs.
pub fn has_room_for_both(proposal: &Proposal) -> bool {
    let has_id = |part: &ArrivalPart| {
        part.there.as_deref().is_some_and(|there| crate::stores::entries::head::split_id(there).0.is_some())
    };
    let is_text = |part: &ArrivalPart| {
        ![&part.here, &part.there].into_iter().flatten().any(|side| side.starts_with('\0'))
    };
    proposal.intent == Intent::Change
        && matches!(
            proposal.item.kind,
            Kind::Fact | Kind::Log | Kind::Note | Kind::Document | Kind::Instructions
        )
        && arrival_of(proposal).is_some_and(|it| {
            it.why == Holdup::Conflict && it.parts.iter().all(|part| is_text(part) && !has_id(part))
        })
}
