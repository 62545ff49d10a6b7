//! What the Inbox says of a row that a sync has left for the person, be it Memtend's or an agent's own.

use super::Pending;
use crate::engine::Snapshot;
use crate::features::display::diff::whole_text;
use crate::features::sync::waiting::{arrival_of, has_room_for_both, is_wipe};
use crate::model::policy::Intent;
use crate::model::sync::Holdup;
use crate::model::{ConflictDetails, Phrase, name_of};
use crate::text::{credential, invisible};

/// Whether a row is a conflict, of Memtend's sync or of an agent's own.
pub fn is_conflict(pending: &Pending) -> bool {
    let arrival = pending.proposal.and_then(arrival_of);
    pending.item.conflict().is_some() || arrival.is_some_and(|arrival| arrival.why == Holdup::Conflict)
}

/// Either answer to a conflict or a wipe takes something away, so neither is given to all rows at once.
pub fn must_be_named(pending: &Pending) -> bool {
    is_conflict(pending) || pending.proposal.is_some_and(is_wipe)
}

/// What a conflict says on this machine and on the other, fit to be shown. A side that deleted it is absent.
pub fn sides(pending: &Pending) -> Option<[Option<String>; 2]> {
    let sides = match (pending.item.conflict(), pending.proposal) {
        (Some(conflict), _) => [conflict.here.clone(), conflict.there.clone()],
        (None, Some(proposal)) if is_conflict(pending) => match proposal.intent {
            Intent::Delete => [Some(whole_text(&proposal.item)), None],
            _ => [proposal.before.as_ref().map(whole_text), Some(whole_text(&proposal.item))],
        },
        _ => return None,
    };
    Some(sides.map(|side| side.map(|text| invisible::reveal(&credential::mask(&text)))))
}

/// Why a row waits, and what each answer does.
pub fn explanation(snapshot: &Snapshot, pending: &Pending) -> Option<Phrase> {
    if pending.item.conflict().is_some() {
        let store = snapshot.catalog.store(pending.item.store).ok()?;
        return Some(Phrase::new("sync-waits-own_sync").with("agent", &*store.owner));
    }
    let proposal = pending.proposal?;
    let arrival = arrival_of(proposal)?;
    let key = match (arrival.why, proposal.intent) {
        (Holdup::Conflict, Intent::Add) => "sync-waits-deleted_here".into(),
        (Holdup::Conflict, Intent::Delete) => "sync-waits-deleted_there".into(),
        (why, _) => format!("sync-waits-{}", name_of(why)),
    };
    Some(Phrase::new(key).with("machine", &*proposal.client))
}

pub fn can_keep_both(pending: &Pending) -> bool {
    let has_both = |it: &ConflictDetails| it.to.is_some() && it.here.is_some() && it.there.is_some();
    pending.item.conflict().is_some_and(has_both) || pending.proposal.is_some_and(has_room_for_both)
}
