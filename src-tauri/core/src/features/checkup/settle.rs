//! The person's answer to a doubt, as one operation that undo takes back.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::remedy::{self, Change};
use super::{Doubt, Listed, confirmed, sentences};
use crate::engine::Made;
use crate::engine::catalog::Catalog;
use crate::engine::write::{Planner, Steps};
use crate::model::{Can, Id, Mark, MarkKind, Refusal, Result, Target};
use crate::session::Session;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "CheckupAnswer")]
pub enum Answer {
    /// Of a conflict, that both are.
    StillTrue,
    /// Not for a week.
    Later,
    FirstIsTrue,
    SecondIsTrue,
    /// Gives a renamed file its new name.
    Rename,
    /// Takes the doubtful sentence out, and leaves the rest.
    TakeOut,
    Archive,
}

impl Answer {
    /// Those that change an item.
    pub const CHANGING: [Self; 5] =
        [Self::FirstIsTrue, Self::SecondIsTrue, Self::Rename, Self::TakeOut, Self::Archive];

    /// What it would do to the items of a doubt. None if it changes none, or cannot be given.
    pub(super) fn change(self, catalog: &Catalog, doubt: &Doubt) -> Option<Change> {
        if let Some(side) = self.true_side() {
            return Some(remedy::prefer(catalog, doubt, side)?.change);
        }
        let [item] = doubt.items_in(catalog)[..] else { return None };
        match (self, &doubt.sides[..]) {
            (Self::Rename, _) => remedy::follow_renames(catalog, item, doubt),
            (Self::TakeOut, [side]) => remedy::take_out(catalog, item, side),
            (Self::Archive, _) => remedy::archive(item),
            _ => None,
        }
    }

    fn true_side(self) -> Option<usize> {
        match self {
            Self::FirstIsTrue => Some(0),
            Self::SecondIsTrue => Some(1),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, Deserialize, TS)]
#[ts(rename = "CheckupDecision")]
pub struct Decision {
    pub doubt: Id,
    pub answer: Answer,
    /// Its items as the person saw them. The decision is refused if one has changed.
    pub seen: Vec<Target>,
}

struct Settlement {
    doubt: Doubt,
    answer: Answer,
    seen: Vec<Target>,
    change: Option<Change>,
    /// The items that are true as they stand, and that no other doubt is about.
    vindicated: Vec<Id>,
}

/// Decisions as one operation. Each succeeds or is refused alone.
pub struct Settlements(Vec<(Id, Result<Settlement>)>);

/// The memories that an answer calls true as a whole. To agree with one sentence of a long note is not to confirm it.
fn called_true(catalog: &Catalog, doubt: &Doubt, answer: Answer) -> Vec<Id> {
    let mut items = doubt.items_in(catalog);
    match answer.true_side() {
        Some(side) if items.len() > 1 => items.retain(|item| item.id == doubt.sides[side].item),
        _ if answer == Answer::StillTrue => {}
        _ => items.clear(),
    }
    items.retain(|item| {
        confirmed::is_memory(item) && (doubt.sides[0].is_whole() || sentences::says_one_thing(item))
    });
    items.iter().map(|item| item.id).collect()
}

impl Settlement {
    fn of(catalog: &Catalog, open: &[Doubt], decision: Decision) -> Result<Self> {
        let Decision { doubt: id, answer, seen } = decision;
        let doubt = match open.iter().find(|doubt| doubt.id == id) {
            Some(doubt) => doubt.clone(),
            None => {
                let item = catalog.item(id)?;
                if !super::is_checked(catalog.store(item.store)?) || item.archived {
                    return Err(Refusal::invalid("confirm", ""));
                }
                Doubt::unconfirmed(catalog, item)
            }
        };
        let change = answer.change(catalog, &doubt);
        if change.is_none() && Answer::CHANGING.contains(&answer) {
            // It may have been possible for the items as they were shown.
            let is_as_seen = |seen: &Target| {
                catalog.item(seen.id).is_ok_and(|item| seen.version.is_none_or(|it| it == item.version))
            };
            let is_stale = !seen.iter().all(is_as_seen);
            return Err(if is_stale { Refusal::Changed } else { Refusal::invalid("answer", "") });
        }
        let mut vindicated = called_true(catalog, &doubt, answer);
        vindicated.retain(|item| open.iter().all(|other| other.id == id || !other.items().contains(item)));
        Ok(Self { doubt, answer, seen, change, vindicated })
    }

    fn take(&self, planner: &mut Planner) -> Result<Made> {
        for &target in &self.seen {
            confirmed::as_seen(planner, target)?;
        }
        for &item in &self.vindicated {
            confirmed::confirm(planner, item.into())?;
        }
        match &self.change {
            Some(Change::Archive(target)) => {
                let changed = planner.archive(*target)?;
                return Ok(planner.count("archived", changed));
            }
            Some(Change::Edit(edit)) => {
                let changed = planner.edit(edit)?;
                return Ok(planner.count("corrected", changed));
            }
            Some(Change::Delete(target)) => planner.remove(*target, Can::Delete, "deleted")?,
            None => self.mark(planner),
        }
        Ok(Made::NOTHING)
    }

    fn mark(&self, planner: &mut Planner) {
        let Doubt { id, key, .. } = self.doubt;
        if self.answer == Answer::Later {
            planner.put_off(super::later_key(id));
        } else {
            confirmed::mark(planner, key.store, key.words);
            if self.doubt.group.is_some() {
                // So that `duplicates` and compaction leave the group alone too.
                planner.marks.set(MarkKind::Dismissed, id, Some(Mark::Set));
            }
        }
        for item in self.doubt.items_in(planner.catalog()) {
            planner.did(if self.answer == Answer::Later { "later" } else { "confirmed" }, item);
        }
    }
}

impl Steps for Settlements {
    fn ids(&self) -> Vec<Id> {
        self.0.iter().map(|(id, _)| *id).collect()
    }

    fn take(&self, planner: &mut Planner, nth: usize) -> Result<Made> {
        self.0[nth].1.as_ref().map_err(Refusal::clone)?.take(planner)
    }
}

impl Session {
    /// The steps that some decisions come to.
    pub fn settlements(&self, decisions: Vec<Decision>) -> Settlements {
        let snapshot = self.snapshot();
        let mut open = self.kept::<Listed>().0.lock().clone();
        let is_known = |id: Id| open.iter().any(|doubt| doubt.id == id) || snapshot.catalog.item(id).is_ok();
        if !decisions.iter().all(|decision| is_known(decision.doubt)) {
            open = self.unsettled(&snapshot);
        }
        let settle =
            |decision: Decision| (decision.doubt, Settlement::of(&snapshot.catalog, &open, decision));
        Settlements(decisions.into_iter().map(settle).collect())
    }
}
