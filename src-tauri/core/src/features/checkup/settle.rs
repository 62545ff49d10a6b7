//! The person's answer to a doubt, as one operation that undo takes back.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::remedy::{self, Change, Remedy};
use super::{Doubt, Listed, confirmed};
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

    /// None if the doubt cannot be answered so.
    pub(super) fn remedy(self, catalog: &Catalog, doubt: &Doubt) -> Option<Remedy> {
        let only_item = match doubt.items_in(catalog)[..] {
            [item] => Some(item),
            _ => None,
        };
        match (self, &doubt.sides[..]) {
            (Self::FirstIsTrue, _) => remedy::prefer(catalog, doubt, 0),
            (Self::SecondIsTrue, _) => remedy::prefer(catalog, doubt, 1),
            (Self::Rename, _) => remedy::follow_renames(catalog, doubt),
            (Self::TakeOut, [side]) => remedy::take_out(catalog, only_item?, side),
            (Self::Archive, _) => remedy::archive(only_item?),
            (Self::TakeOut | Self::StillTrue | Self::Later, _) => None,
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
        let change = match answer.remedy(catalog, &doubt) {
            None if Answer::CHANGING.contains(&answer) => return Err(Refusal::invalid("answer", "")),
            remedy => remedy.map(|remedy| remedy.change),
        };
        let mut vindicated = match answer {
            Answer::StillTrue => doubt.items(),
            Answer::FirstIsTrue | Answer::SecondIsTrue if doubt.items().len() > 1 => {
                vec![doubt.sides[usize::from(answer == Answer::SecondIsTrue)].item]
            }
            _ => Vec::new(),
        };
        // To have read one sentence of a long note is not to have confirmed it all.
        let was_read = |id: &Id| {
            let is_whole = |item| doubt.sides[0].text.is_empty() || remedy::says_one_thing(item);
            catalog.item(*id).is_ok_and(|item| confirmed::is_memory(item) && is_whole(item))
        };
        let is_in_other_doubt =
            |item: &Id| open.iter().any(|it| it.id != id && it.sides.iter().any(|side| side.item == *item));
        vindicated.retain(|item| was_read(item) && !is_in_other_doubt(item));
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
        let Doubt { id, key: (store, words), .. } = self.doubt;
        if self.answer == Answer::Later {
            planner.put_off(super::later_key(id));
        } else if self.doubt.group.is_some() {
            planner.marks.set(MarkKind::Dismissed, id, Some(Mark::Set));
        } else {
            confirmed::mark(planner, store, words);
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
