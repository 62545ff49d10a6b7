//! The person's answers to sync's rows. Approving takes the other machine's side, and rejecting keeps this one's.

use std::path::Path;

use super::apply;
use super::both_texts::both_texts;
use super::decisions::approved_key;
use super::merging::{RUNNABLE, declined_key, settled_key, split};
use super::waiting::{arrival_of, decode, encode, has_room_for_both};
use crate::engine::write::{Planner, Steps};
use crate::engine::{Made, StoreTransaction};
use crate::features::transfer::{edited, item_of};
use crate::model::policy::Proposal;
use crate::model::sync::{Arrival, ArrivalPart, Holdup};
use crate::model::{Can, Fields, Id, Mark, Phrase, Refusal, Result, Target};
use crate::session::Session;
use crate::text::merge::Identity;
use crate::text::with_endings_of;

/// Puts `new` in the place of the piece `old`, or at the end if there is none.
fn replace_piece(
    transaction: &mut StoreTransaction,
    path: &Path,
    old: Option<&str>,
    new: Option<&str>,
) -> Result<()> {
    let unit = transaction.open_store.format.merge_unit();
    let own = transaction.text(path)?;
    let node = transaction.node(path)?;
    let pieces = split(unit, &node);
    let mut texts: Vec<&str> = pieces.iter().map(|piece| &*piece.text).collect();
    match old {
        Some(old) => {
            let place = texts.iter().position(|text| *text == old).ok_or(Refusal::Changed)?;
            texts.splice(place..=place, new);
        }
        None if new.is_some_and(|new| texts.contains(&new)) => return Ok(()),
        None => texts.extend(new),
    }
    let joined = (unit.join)(&texts);
    transaction
        .write(path, if unit.identity == Identity::Line { with_endings_of(&own, &joined) } else { joined })
}

fn take_part(transaction: &mut StoreTransaction, part: &ArrivalPart) -> Result<()> {
    let ArrivalPart { path, here, there, .. } = part;
    let new = there.as_deref().unwrap_or("");
    // Approving overrules a scan, but not what would break the agent. A credential has to be allowed by name.
    transaction.admit_credentials(new, here.as_deref().unwrap_or(""))?;
    transaction.open_store.format.capabilities().editing.refuse_breaking(transaction.store, path, new)?;
    if part.is_piece {
        return replace_piece(transaction, path, here.as_deref(), there.as_deref());
    }
    let current = transaction.node(path)?;
    if encode(&current) != *here {
        return Err(Refusal::Changed);
    }
    apply::put(
        transaction,
        path,
        decode(there.as_deref(), if part.is_runnable { RUNNABLE } else { current.mode() }),
    )
}

impl Planner<'_> {
    fn settle_parts(&mut self, arrival: &Arrival) {
        for id in arrival.parts.iter().map(|part| part.id).chain([arrival.id]) {
            self.marks.put(settled_key(id), Some(Mark::Set.into()));
        }
    }

    /// Takes the other machine's side, or the text that the person typed in its place.
    pub(crate) fn take_arrival(&mut self, arrival: &Arrival, fields: &Fields) -> Result<()> {
        self.restoring = true;
        let open_store = self.catalog().survey().open_store(arrival.store)?;
        let mut parts = arrival.parts.clone();
        if let Some(typed) = &fields.text {
            if typed.trim().is_empty() {
                return Err(Refusal::Empty);
            }
            let retyped = parts.first().and_then(|main| {
                let there = main.there.as_deref()?;
                edited(there, &item_of(open_store, &main.path, there), typed)
            });
            let retyped = retyped.ok_or(Refusal::NotAllowed { what: Can::Edit })?;
            if open_store.format.merge_unit().identity == Identity::Text {
                crate::stores::entries::checked(&retyped)?;
            }
            parts[0].there = Some(retyped);
        }
        let mut transaction = self.transaction_for(arrival.store, fields)?;
        for part in parts.iter().filter(|part| part.here != part.there) {
            take_part(&mut transaction, part)?;
        }
        self.settle_parts(arrival);
        if arrival.why == Holdup::Approval {
            for part in &parts {
                self.marks.put(approved_key(arrival.store, &part.path), Some(Mark::Set.into()));
            }
        }
        if let Some(proposal) = self.marks.proposal(arrival.id) {
            self.did("approved", &proposal.item);
        }
        Ok(())
    }

    /// This machine's side of a conflict goes to the others. Anything else only stays away from here.
    pub(crate) fn decline_arrival(&mut self, arrival: &Arrival) {
        if arrival.why == Holdup::Conflict {
            self.settle_parts(arrival);
        } else {
            self.marks.put(declined_key(arrival.id), Some(Mark::Set.into()));
        }
    }

    /// Keeps this machine's entry or text, and adds the other's.
    fn keep_both(&mut self, proposal: &Proposal) -> Result<()> {
        let arrival =
            arrival_of(proposal).filter(|_| has_room_for_both(proposal)).ok_or(Refusal::CannotHold)?;
        let mut parts = arrival.parts.clone();
        match &mut parts[..] {
            [ArrivalPart { is_piece: false, here: Some(here), there: Some(there), .. }, lines @ ..] => {
                *there = both_texts(here, there);
                // A note has one line in its index.
                lines
                    .iter_mut()
                    .filter(|line| line.here.is_some())
                    .for_each(|line| line.there = line.here.clone());
            }
            entries => entries.iter_mut().for_each(|entry| entry.here = None),
        }
        self.take_arrival(&Arrival { parts, ..arrival.clone() }, &Fields::default())?;
        self.marks.decided(arrival.id);
        Ok(())
    }
}

/// Settles a conflict by keeping both.
pub struct KeepBoth(pub Target);

impl Steps for KeepBoth {
    fn ids(&self) -> Vec<Id> {
        vec![self.0.id]
    }

    fn take(&self, planner: &mut Planner, _: usize) -> Result<Made> {
        if let Some(proposal) = planner.proposed(self.0)? {
            planner.keep_both(&proposal)?;
            return Ok(Made::NOTHING);
        }
        let item = planner.item(self.0, Can::Approve)?;
        let mut transaction = planner.transaction(item.store)?;
        let made =
            transaction.open_store.format.capabilities().approving.keep_both(&mut transaction, &item)?;
        planner.marks.decided(item.id);
        planner.did("approved", &item);
        Ok(made)
    }
}

/// Takes rows out of the inbox unanswered.
struct Withdraw {
    rows: Vec<Id>,
    summary: &'static str,
}

impl Steps for Withdraw {
    fn ids(&self) -> Vec<Id> {
        vec![Id::default()]
    }

    fn take(&self, planner: &mut Planner, _: usize) -> Result<Made> {
        self.rows.iter().for_each(|row| planner.marks.decided(*row));
        planner.tally.instead = Some(Phrase::new(self.summary));
        Ok(Made::NOTHING)
    }
}

impl Session {
    /// For stores that no longer sync. A round asks again if they are taken up.
    pub(super) fn withdraw_rows(
        &self,
        is_left_out: impl Fn(Id) -> bool,
        summary: &'static str,
    ) -> Result<()> {
        let marks = self.snapshot().marks;
        let arrivals = marks.proposals().filter_map(arrival_of).filter(|arrival| is_left_out(arrival.store));
        let rows: Vec<Id> = arrivals.map(|arrival| arrival.id).collect();
        if !rows.is_empty() {
            self.apply(&Withdraw { rows, summary })?;
        }
        Ok(())
    }
}
